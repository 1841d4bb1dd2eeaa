package checks

import (
	"slices"
	"strings"

	"permtui/fixes"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/compare"
	"permtui/resolve/powershell"
	"permtui/resolve/programs"
	"permtui/resolve/rule"
)

var otherShell = fixes.Check{
	ID:    "other-shell",
	Title: "A rule for only one of Bash and PowerShell",
	Explanation: `
Bash and PowerShell are two tools, and a rule for one never applies to the other. Where Claude has both, a
	deny of Bash(git push *) leaves it free to push from PowerShell. On Windows without Git Bash there is no Bash
	tool, so Bash rules neither approve nor stop anything.

A deny or ask is reported if this machine has the other shell, or if a rule allows commands in it. An allow is
	reported if PowerShell is the only shell here, unless it approves something dangerous. Only commands that both
	shells have are compared, and Remove-Item with rm. The fix adds the same rule for the other shell and keeps the
	old one, since the file may serve other machines too.`,
	Fixes:  []fixes.FixID{fixes.FixAdd},
	Topics: []fixes.TopicLink{{Topic: fixes.Prompts, If: breaksAllows}, {Topic: fixes.Exposure, If: restricts}},
	Find:   findRulesForOneShell,
}

func restricts(finding *fixes.Finding) bool { return finding.Exposes }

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
		message := g.subject() + g.plural(" does", " do") + " not stop the same command in " + other + "."
		if !g.exposes {
			message = g.subject() + g.plural(" approves", " approve") + " nothing here, where the only shell is PowerShell."
		}
		add := g.addFix("Add the same " + g.plural("rule", "rules") + " for " + other)
		a.Report(g.finding(fixes.Warning, "ONE SHELL", message, add))
	}
}

// inOtherShell returns the rules that say in the other shell what a rule says in its own.
func inOtherShell(a *fixes.Audit, r *resolve.Rule) (texts []string) {
	other := resolve.ShellTool(r.Tool).Other()
	example := compare.Example(a.Resolution, r).Subject
	program, _, _ := strings.Cut(example, " ")
	switch isCmdlet := powershell.StartsWithCmdlet(example); {
	case r.List == settings.Allow && r.Risk().IsKnownDanger():
		return nil // permtui does not spread what it would not recommend
	case powershell.MeansTheSameInBash(example), isCmdlet && other == resolve.PowerShellTool:
		return []string{other.Rule(r.Spec)}
	case r.List == settings.Allow || r.Tool != rule.Bash || r.Form == rule.Exact || program != "rm":
		return nil
	case strings.TrimRight(r.Key, "* ") == "rm":
		return []string{other.Rule("Remove-Item *")}
	case isRecursive(r.Key):
		for _, removal := range programs.PowerShellExamples(programs.ToDestroy) {
			texts = append(texts, other.Rule(removal.Restriction))
		}
	}
	return texts
}

// isRecursive reports whether a rule's key is rm and one option that removes folders, with no file named.
func isRecursive(key string) bool {
	option := strings.TrimRight(strings.TrimPrefix(key, "rm "), "* ")
	return strings.HasPrefix(option, "-") && strings.ContainsAny(option, "rR") && !strings.Contains(option, " ")
}
