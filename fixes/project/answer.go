package project

import (
	"slices"

	"permtui/fixes"
	"permtui/fixes/guess"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/advise"
	"permtui/resolve/history"
	"permtui/resolve/hooks"
	"permtui/resolve/needs"
	"permtui/resolve/rule"
	"permtui/resolve/typed"
)

// An Answer is all that permtui can say about one call.
type Answer struct {
	*resolve.Resolution
	Call    resolve.Call
	In      resolve.Situation
	Verdict resolve.Verdict
	ByMode  [len(settings.Modes)]resolve.Decision
	Hooks   []hooks.Hook // those that would see the call
	Caveats []redact.Text
	Missed  redact.Text   // a deny or ask rule that was meant to stop the call
	Causes  []redact.Text // what else was meant to give another answer
	Fix     fixes.Fix     // ends the prompt; its Edit is nil if nothing does, or nothing need
	NoFix   redact.Text

	// Show is for any text made from the call: a part alone may give no sign that it holds a credential.
	Show func(string) redact.Text
}

// Ask decides a call.
func Ask(r *resolve.Resolution, call resolve.Call, in resolve.Situation) *Answer {
	call = typed.InItsShell(r, typed.AsMeant(r, call))
	in.OnThisMachine = r.Stack.Site == nil
	a := &Answer{Resolution: r, Call: call, In: in, Verdict: r.Decide(call, in), ByMode: r.InEveryMode(call, in)}
	a.Show = redact.PartsOf(call.Subject)
	a.Hooks = hooks.For(r, call, in)
	a.Caveats = advise.Caveats(r, call, a.Verdict, in)
	if a.Verdict.Placement == resolve.Sandboxed && !a.Verdict.Cause.Refuses() {
		a.Caveats = append(a.Caveats, hiddenFromScript(r, call)...)
	}
	if !a.Verdict.Cause.Refuses() {
		a.Missed = guess.MissedRestriction(r, call, in)
	}
	a.Causes = guess.Causes(r, call, a.Verdict, in)
	if r.Stack.Site != nil {
		a.NoFix = advise.SiteRemedy(r, call, a.Verdict, in)
		return a
	}
	a.Fix, a.NoFix = fixes.EndPrompt(r, call, in)
	return a
}

// Explain puts the reason for the call, or for one of its parts, into words.
func (a *Answer) Explain(reason resolve.Reason) redact.Text {
	return advise.ExplainFor(a.Resolution, a.Show, reason)
}

// NearMiss names an allow rule that almost matches a part.
func (a *Answer) NearMiss(part resolve.Part) redact.Text {
	return advise.NearMiss(a.Resolution, part, a.In, a.Show)
}

// RulesToCopy returns the rules of the fix as they stand in a file. It is nil if one may hold a credential.
func (a *Answer) RulesToCopy() []string {
	isMasked := func(text string) bool { return string(a.Show(text)) != redact.Printable(text) }
	if slices.ContainsFunc(a.Fix.Rules, isMasked) {
		return nil
	}
	return a.Fix.Rules
}

// HookAnswer returns what a hook said about the call, or nil if it was not asked.
func (a *Answer) HookAnswer(hook hooks.Hook) *resolve.HookAnswer {
	if a.In.Hooked == nil {
		return nil
	}
	for i, answer := range a.In.Hooked.List {
		if answer.Hook == hook.Hook {
			return &a.In.Hooked.List[i]
		}
	}
	return nil
}

// HooksMayDiffer reports whether a hook whose answer is not known could change the decision.
func (a *Answer) HooksMayDiffer() bool {
	return !a.Verdict.Cause.Refuses() && slices.ContainsFunc(a.Hooks, func(hook hooks.Hook) bool {
		answer := a.HookAnswer(hook)
		return answer == nil || !answer.Ran
	})
}

// CanAskHooks reports whether running the hooks is possible, and could change the answer.
func (a *Answer) CanAskHooks() bool {
	return a.HooksMayDiffer() && a.In.Hooked == nil && hooks.WhyOff(a.Resolution) == nil
}

// AskingNow is the call at an open prompt with the reason for it, or empty.
func (c *Checked) AskingNow() (call, why redact.Text) {
	conversation := history.Asking(c.Resolution)
	if conversation == nil {
		return "", ""
	}
	asked, in := history.Prompt(c.Resolution, conversation)
	if asked.Tool == "" {
		return "a call that the transcript does not show yet", ""
	}
	verdict := c.Decide(asked, in)
	if verdict.Decision != resolve.Ask {
		return asked.Shown(c.Stack), "your current settings would not ask, so the cause may be a hook or an older setting"
	}
	return asked.Shown(c.Stack), "it asks because " + advise.Explain(c.Resolution, asked, verdict.Reason)
}

// hiddenFromScript warns that a sandboxed command starts a script which needs a hidden secret.
func hiddenFromScript(r *resolve.Resolution, call resolve.Call) []redact.Text {
	file := needs.SecretLoadedBy(r, call.Subject)
	if file == "" || !r.SandboxHolds(rule.Read, file) {
		return nil
	}
	next := redact.Text(".")
	if r.Sandbox.AllowsRetry.On {
		next = ", and Claude may then try it outside the sandbox."
	}
	return []redact.Text{"Its script reads " + r.Stack.Short(file) + ", which the sandbox hides. So it may fail" + next}
}
