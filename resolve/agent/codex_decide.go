package agent

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"permtui/layers/host"
	"permtui/layers/redact"
	"permtui/resolve"
	"permtui/resolve/rule"
	"permtui/resolve/shell"
)

func (Codex) decide(a *Resolved, call resolve.Call) Verdict {
	var verdict Verdict
	switch family := rule.PathFamily(call.Tool); {
	case call.Tool == rule.Bash:
		verdict = a.decideLine(call.Subject, call.IsRetry())
		if verdict.IsSandboxed && a.codex.hidden != nil {
			verdict.Caveats = append(verdict.Caveats, "It fails if it opens a path that the profile denies.")
		}
		return verdict
	case family == rule.Read:
		verdict = a.decideRead(a.absolute(call.Subject))
	case family == rule.Edit:
		verdict = a.decideEdit(a.absolute(call.Subject))
	case call.Tool == rule.WebFetch:
		verdict = a.decideLine("curl "+shell.Quote(call.Subject), !a.Choice(Network).IsOn())
	default:
		verdict.Reason = because(resolve.Ask, NoRule, "permtui knows only how Codex judges commands and files")
	}
	verdict.Caveats = append(verdict.Caveats, "permtui is tested only with Codex's commands. Here it follows the docs.")
	return verdict
}

// covers reports whether any of a profile's paths is for a file.
func (a *Resolved) covers(entries []string, file string) bool {
	return slices.ContainsFunc(entries, func(entry string) bool {
		pattern := a.absolute(strings.TrimPrefix(entry, ":workspace_roots/"))
		return host.Within(file, pattern) || doublestar.MatchUnvalidated(pattern, file)
	})
}

// decideRead asks about cat, since Codex has no tool for reading.
func (a *Resolved) decideRead(file string) Verdict {
	if a.covers(a.codex.hidden, file) {
		return Verdict{Reason: because(resolve.Deny, BySandbox, "the sandbox hides this file")}
	}
	verdict := a.decideLine("cat "+shell.Quote(file), false)
	verdict.Parts = nil
	return verdict
}

func (a *Resolved) decideEdit(file string) Verdict {
	below, isInside := strings.CutPrefix(file, a.project.Project+"/")
	top, _, _ := strings.Cut(below, "/")
	// The project's own entry is narrower than one for a folder above it, and wins.
	isLimited := a.covers(a.codex.hidden, file) ||
		a.covers(a.codex.unwritable, file) && !a.covers(a.codex.unwritable, a.project.Project)
	isWritable := a.Choice(Sandbox).Value == workspaceWrite && isInside && !isLimited &&
		!slices.Contains([]string{".git", ".codex", ".agents"}, top)
	if a.Choice(Approval).Value != untrusted && (isWritable || !a.HasSandbox()) {
		return Verdict{Reason: because(resolve.Allow, ByMode, "its sandbox setting lets it write there")}
	}
	return a.settled(Verdict{Reason: because(resolve.Ask, Outside, "it may not write there by itself")})
}

// wrapper is how Codex runs a line. One that it cannot split is judged as this whole command.
func wrapper(line string) []string { return []string{"/bin/bash", "-lc", line} }

func (a *Resolved) decideLine(line string, escalates bool) Verdict {
	approval := a.Choice(Approval)
	if escalates && (approval.Value == never || approval.Value == granular && !approval.Switches[asksToLeave]) {
		return Verdict{
			Reason: because(resolve.Deny, Escalates, "its approval policy lets no command ask to leave the sandbox"),
		}
	}
	var verdict Verdict
	commands, isPlain := plainCommands(line)
	for _, command := range commands {
		verdict.Parts = append(verdict.Parts, Part{command.Text, a.decideWords(command.Values(), escalates)})
	}
	if !isPlain {
		verdict.Parts = []Part{{line, a.decideWords(wrapper(line), escalates)}}
		if whole := &verdict.Parts[0]; whole.Cause == BySandbox || whole.Cause == ByMode {
			whole.Why = "Codex cannot split the line, and " + whole.Why
		}
		verdict.Caveats = []redact.Text{"Codex splits only simple lines, so rules for single commands do not see this one."}
	}
	verdict.Reason = verdict.Parts[0].Reason
	isAllowedByRule := true
	for _, part := range verdict.Parts {
		isAsStrict := part.Decision == verdict.Decision && part.Cause != ByAllowRule && verdict.Cause != ByAskRule
		if verdict.Decision.LooserThan(part.Decision) || isAsStrict {
			verdict.Reason = part.Reason
		}
		isAllowedByRule = isAllowedByRule && part.Cause == ByAllowRule
	}
	if verdict.Decision == resolve.Allow && a.HasSandbox() {
		verdict.IsSandboxed = !isAllowedByRule || a.codex.hidden != nil
	}
	return a.settled(verdict)
}

// settled says what becomes of a prompt.
func (a *Resolved) settled(verdict Verdict) Verdict {
	approval := a.Choice(Approval)
	needsPerson := verdict.Rule != nil && verdict.Rule.needsPerson
	refuse := func(why redact.Text) {
		verdict.Decision, verdict.Why = resolve.Deny, redact.TrimPrefix(verdict.Why+", and "+why, ", and ")
	}
	switch {
	case verdict.Decision != resolve.Ask:
	case approval.Value == never:
		refuse("its approval policy is never, so nobody is asked")
	case approval.Value == granular && verdict.Cause == ByAskRule && !approval.Switches[asksByRule]:
		refuse("its granular policy refuses what a rule would ask about")
	case needsPerson && a.isHeadless:
		refuse("nobody is there to approve it")
	case a.Choice(Reviewer).Value == autoReview && approval.Value != untrusted && !needsPerson:
		verdict.Decision = resolve.Classifier
	}
	return verdict
}

func (a *Resolved) decideWords(words []string, escalates bool) Reason {
	if strictest := a.strictestRule(words); strictest != nil {
		return byRule(strictest)
	}
	switch {
	case forcesRemoval(words, 0):
		return because(resolve.Ask, Dangerous, "it removes files by force, and no rule matches")
	case a.Choice(Approval).Value == untrusted:
		return because(resolve.Ask, NoRule, "no rule matches, and the project is marked untrusted")
	case escalates && a.Choice(Sandbox).Value != FullAccess:
		return because(resolve.Ask, Escalates, "it asks to leave the sandbox, and no rule matches")
	case a.HasSandbox():
		return because(resolve.Allow, BySandbox, "no rule matches, and the sandbox limits it")
	}
	return because(resolve.Allow, ByMode, "no rule matches, and there is no sandbox")
}

// strictestRule goes by the program's bare name only where no rule names it as it is typed.
func (a *Resolved) strictestRule(words []string) *Rule {
	strictest := func(matches func(*Rule) bool) (found *Rule) {
		for _, each := range a.Rules {
			isStricter := found == nil || each.List < found.List || each.List == found.List && each.needsPerson
			if each.Status == resolve.InEffect && isStricter && matches(each) {
				found = each
			}
		}
		return found
	}
	if found := strictest(func(r *Rule) bool { return r.prefix.Starts(words) }); found != nil {
		return found
	}
	paths, isLimited := a.codex.executables[path.Base(words[0])]
	if isLimited && !slices.Contains(paths, a.absolute(words[0])) {
		return nil
	}
	return strictest(func(r *Rule) bool { return r.prefix.StartsByName(words) })
}
