package checks

import (
	"fmt"
	"slices"

	"permtui/fixes"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/compare"
	"permtui/resolve/hooks"
	"permtui/resolve/powershell"
	"permtui/resolve/rule"
	"permtui/resolve/spell"
)

var otherShell = fixes.Check{
	ID:    "other-shell",
	Title: "A rule for only one of Bash and PowerShell",
	Explanation: `
A rule for Bash never applies to PowerShell, nor the other way round. If Claude has both, denying Bash(git push *)
	leaves it free to push from PowerShell. On Windows without Git Bash, Bash rules do nothing.
A deny or ask rule is reported if this machine has the other shell, or a rule allows commands in it. An allow rule
	is reported if PowerShell is the only shell here, unless it approves something dangerous. The fix adds the same
	rule for the other shell and keeps the old one. A PreToolUse hook for Bash alone is reported with no fix, since
	its script must also know the cmdlets.
permtui compares the commands that both shells have, rm with Remove-Item, and curl and wget with Invoke-WebRequest
	and Invoke-RestMethod. It skips other cmdlets, a rule for rm that names a path, such as Bash(rm -rf /*), and one
	for curl or wget that names an option or an address.`,
	Fixes:  []fixes.FixID{fixes.FixAdd},
	Topics: []fixes.TopicLink{{Topic: fixes.Prompts, If: breaksAllows}, {Topic: fixes.Exposure, If: exposes}},
	Find:   findRulesForOneShell,
}

func findRulesForOneShell(a *fixes.Audit) {
	lists := settings.Restrictions[:]
	// Without consent this may be a CI runner, whose shells say nothing about anybody's machine.
	if a.Stack.Consent.Settings && slices.Equal(a.Shells(), []resolve.ShellTool{resolve.PowerShellTool}) {
		lists = settings.Lists[:]
	}
	inUse := a.ShellsInUse()
	var found groups
	for r := range written(a, lists...) {
		other := resolve.ShellTool(r.Tool).Other()
		namesCommands := rule.IsShell(r.Tool) && r.Flaw == rule.Sound && r.Form != rule.WholeTool && r.Form != rule.Parameter
		if !namesCommands || !slices.Contains(inUse, other) || r.List == settings.Allow && r.Tool != rule.Bash {
			continue
		}
		if c := testCorrection(a, r, inOtherShell(a, r)); c.needed != nil {
			key := groupKey{kind: string(other), optIn: fixes.NeedsCheckName, exposes: r.List != settings.Allow}
			found.add(key, fixes.Item{Rule: r, Evidence: c.evidence, Rewrites: c.needed})
		}
	}
	for _, g := range found {
		other := redact.Show(g.kind)
		message := g.says("does", "do", "not stop the same command in ") + other + "."
		if !g.exposes {
			message = g.says("approves", "approve", "nothing here, where the only shell is PowerShell.")
		}
		add := g.addFix("Add the same " + g.plural("rule", "rules") + " for " + other)
		a.Report(g.finding(fixes.Warning, "ONE SHELL ONLY", message, add))
	}
	findHooksForBashAlone(a)
}

// inOtherShell returns the rules that say in the other shell what a rule says in its own.
func inOtherShell(a *fixes.Audit, r *resolve.Rule) (texts []string) {
	if r.List == settings.Allow && r.Risk().IsKnownDanger() {
		return nil // permtui does not spread what it would not recommend
	}
	other := resolve.ShellTool(r.Tool).Other()
	example := compare.MatchingCall(a.Resolution, r).Subject
	if powershell.MeansTheSameInBash(example) || powershell.StartsWithCmdlet(example) && other == resolve.PowerShellTool {
		texts = append(texts, other.Rule(r.Spec))
	}
	if r.List != settings.Allow && r.Tool == rule.Bash && r.Form != rule.Exact {
		texts = append(texts, forCmdlets(r)...)
	}
	return texts
}

// forCmdlets returns the rules for the cmdlets that do what a rule says in the words of Unix or cmd.
func forCmdlets(r *resolve.Rule) (texts []string) {
	for _, form := range spell.InCmdlets(r.Spec) {
		texts = append(texts, resolve.PowerShellTool.Rule(form.Spec))
	}
	return texts
}

// findHooksForBashAlone reports a hook that can stop a command in Bash, and is not run for one in PowerShell.
func findHooksForBashAlone(a *fixes.Audit) {
	if !slices.Contains(a.ShellsInUse(), resolve.PowerShellTool) {
		return
	}
	sees := func(hook hooks.Hook, tool string) bool { return rule.MatchHook(hook.Matcher, tool) != rule.Misses }
	beforeCalls := slices.DeleteFunc(hooks.Active(a.AsTrusted()), func(hook hooks.Hook) bool {
		return hook.Event != settings.BeforeCall || !hook.Decides()
	})
	for _, hook := range beforeCalls {
		// A hook for every tool, such as one that keeps a log, says nothing about this one.
		standsIn := func(other hooks.Hook) bool {
			return sees(other, rule.PowerShell) && (other.Raw == hook.Raw || !sees(other, rule.Bash))
		}
		if !sees(hook, rule.Bash) || isSomebodyElses(hook) || slices.ContainsFunc(beforeCalls, standsIn) {
			continue
		}
		a.Report(fixes.Finding{
			Severity: fixes.Warning,
			File:     hook.File,
			Offset:   hook.Offset,
			Tag:      "ONE SHELL ONLY",
			Exposes:  true,
			Kind:     fmt.Sprint("hook ", hook.Matcher, " ", hook.Line()),
			Message: "This PreToolUse hook sees Bash commands, but none in PowerShell. " +
				"Add |PowerShell to its matcher, and make sure that it knows that shell's commands.",
		})
	}
}
