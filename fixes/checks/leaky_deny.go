package checks

import (
	"slices"
	"strings"

	"permtui/fixes"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/powershell"
	"permtui/resolve/rule"
	"permtui/resolve/spell"
)

var leakyDeny = fixes.Check{
	ID:    "leaky-deny",
	Title: "A deny rule that is easy to get around",
	Explanation: `
Bash and PowerShell rules match text. Denying git push * misses git -C . push, rm -rf * misses rm -fr, and git
	commit --no-verify * misses that option in any other place. A rule with no wildcard misses the same command with
	an argument. In PowerShell, rm -rf * and del /s * miss Remove-Item -Recurse, and curl * misses
	Invoke-WebRequest.
Denying the bare Edit tool does not stop Write. The sandbox's denyRead and denyWrite stop no file tool.
Bash deny rules do see through sudo, env, xargs, timeout and /usr/bin/. Only the sandbox or a hook can stop bash -c,
	eval or a script. permtui reach shows what still gets through.`,
	Fixes:  []fixes.FixID{fixes.FixAdd},
	Topics: []fixes.TopicLink{{Topic: fixes.Exposure}},
	Find:   findLeakyDenies,
}

func rulesForGapsOf(r *resolve.Rule) (texts []string) {
	switch {
	case r.Form == rule.WholeTool && r.Tool == rule.Edit:
		return []string{rule.Write}
	case r.Form == rule.WholeTool && r.Tool == rule.Write:
		return []string{rule.Edit}
	case !rule.IsShell(r.Tool) || r.Form == rule.WholeTool || r.Form == rule.Parameter:
		return nil
	}
	if cmdlets := forCmdlets(r); r.Tool == rule.PowerShell && r.Form != rule.Exact && cmdlets != nil {
		return cmdlets
	}
	words := strings.TrimSpace(strings.TrimSuffix(r.Words(), "*"))
	// An exact rule that names its target, such as rm -rf /, means that target only.
	if words == "" || strings.ContainsAny(words, "*/~.|&;:$\"'") ||
		r.Form == rule.Exact && (strings.Count(words, " ") > 2 || words == "env") {
		return nil
	}
	for _, form := range spell.Forms(words) {
		if form.Use == spell.Common && (form.Spec != words+" *" || r.Form == rule.Exact) {
			texts = append(texts, rule.Format(r.Tool, form.Spec))
		}
	}
	isListed := map[string]bool{}
	return slices.DeleteFunc(append(texts, withOptionsLater(r, words)...), func(text string) bool {
		wasListed := isListed[text]
		isListed[text] = true
		return wasListed
	})
}

// withOptionsLater is for a deny that ends in options, which most programs take after other arguments too.
func withOptionsLater(r *resolve.Rule, words string) (texts []string) {
	if r.Form != rule.Prefix {
		return nil
	}
	for _, form := range spell.Forms(words) {
		start, isAStart := strings.CutSuffix(form.Spec, " *")
		action, options := spell.SplitAfterAction(start)
		isOneOption := strings.HasPrefix(options, "-") && !strings.Contains(options, " ")
		if !isAStart || form.Use != spell.Common || !isOneOption {
			continue
		}
		// A program with no subcommands, such as rm, gets its short options first as a rule.
		if strings.Contains(action, " ") || strings.HasPrefix(options, "--") || powershell.StartsWithCmdlet(action) {
			texts = append(
				texts,
				rule.Format(r.Tool, action+" * "+options),
				rule.Format(r.Tool, action+" * "+options+" *"),
			)
		}
	}
	return texts
}

func findLeakyDenies(a *fixes.Audit) {
	var found groups
	for r := range written(a, settings.Deny) {
		if r.Flaw != rule.Sound {
			continue
		}
		if c := testCorrection(a, r, rulesForGapsOf(r)); c.needed != nil {
			found.add(groupKey{optIn: fixes.NeedsCheckName}, fixes.Item{Rule: r, Evidence: c.evidence, Rewrites: c.needed})
		}
	}
	for skill, r := range skillRules(a, settings.Deny) {
		if item := missedInSkill(a, skill, r, rulesForGapsOf(r)); item.Rewrites != nil {
			found.add(groupKey{optIn: fixes.NeedsCheckName}, item)
		}
	}
	for _, g := range found {
		message := g.says("misses", "miss", "other common ways to do the same thing.")
		a.Report(g.finding(fixes.Note, "HAS GAPS", message, g.addFix("Deny the other ways too")))
	}
	findPathsOpenToTools(a)
}
