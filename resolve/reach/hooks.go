package reach

import (
	"slices"
	"sync"

	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/hooks"
)

// A HookRunner gives a call to its hooks, and returns the situation with their answers.
type HookRunner func(*resolve.Resolution, resolve.Call, resolve.Situation) resolve.Situation

// RunningHooks is the prober that gives each call to the hooks.
func (p *Prober) RunningHooks(run HookRunner) *Prober {
	other := *p
	other.runHooks, other.code = run, &sync.Map{}
	return &other
}

// RunsHooks reports whether the answers count what the hooks say.
func (p *Prober) RunsHooks() bool { return p.runHooks != nil }

// findApprovers lists the hooks that may approve a call, with what their code shows.
func (p *Prober) findApprovers() (found []approver) {
	for _, hook := range hooks.Active(p.Resolution) {
		if (hook.Event == settings.BeforeCall || hook.Event == settings.AtPrompt) && hook.Decides() {
			if power := abilityOfHook(p.Resolution, hook); power != onlyRestricts {
				found = append(found, approver{hook, power})
			}
		}
	}
	return found
}

// An approver is a hook that may let a call run.
type approver struct {
	hooks.Hook
	power hookAbility
}

// bringsApprover reports whether a skill or subagent has a hook that may approve a call.
func (p *Prober) bringsApprover(e *layers.Extension) bool {
	return slices.ContainsFunc(p.approvers(), func(each approver) bool { return each.File == e.File })
}

// decide is the engine's verdict. If a hook that gave no answer may approve the call, it is the verdict once that hook
// has, and doubt says so. standsForMany says that a hook's silence on this one call proves nothing.
func (p *Prober) decide(
	call resolve.Call, in resolve.Situation, standsForMany bool,
) (_ resolve.Verdict, doubt redact.Text) {
	if p.runHooks != nil {
		in = p.runHooks(p.Resolution, call, in)
	}
	verdict := p.Decide(call, in)
	if verdict.Decision == resolve.Allow || verdict.Cause == resolve.ToolRemoved || p.approvers() == nil {
		return verdict, ""
	}
	var heard []resolve.HookAnswer
	if in.Hooked != nil {
		heard = in.Hooked.List
	}
	selecting := hooks.Selecting(p.Resolution, call, in)
	for _, each := range p.approvers() {
		selects := slices.ContainsFunc(selecting, func(hook hooks.Hook) bool { return hook.Hook == each.Hook.Hook })
		ran := slices.ContainsFunc(heard, func(a resolve.HookAnswer) bool { return a.Hook == each.Hook.Hook && a.Ran })
		if !selects || ran && (!standsForMany || each.power == unread) {
			continue
		}
		yes := resolve.HookAnswer{Hook: each.Hook.Hook, File: each.File, Ran: true, Decision: resolve.Allow, HasDecided: true}
		in.Hooked = &resolve.HookAnswers{List: append(slices.Clone(heard), yes)}
		name := "the " + redact.Show(string(each.Event)) + " hook at " + p.Where(each.Place())
		if approved := p.Decide(call, in); approved.Decision == resolve.Allow {
			return approved, name + " may approve it"
		}
		if each.power == rewrites && !ran {
			verdict.Decision = resolve.Allow
			return verdict, name + " may rewrite it, so that no rule matches"
		}
	}
	return verdict, ""
}

// WhyAHookMayLetRun names a hook that may overrule what stops a call. It is empty if there is none.
func (p *Prober) WhyAHookMayLetRun(call resolve.Call) redact.Text {
	_, doubt := p.decide(call, p.In, false)
	return doubt
}
