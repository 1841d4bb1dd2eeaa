package checks

import (
	"slices"
	"strings"

	"permtui/fixes"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/rule"
)

var leakyDeny = fixes.Check{
	ID:    "leaky-deny",
	Title: "A deny that common spellings slip past",
	Explanation: `
Bash rules match text. A deny of git push * misses git -C . push, one of rm -rf * misses rm -fr, and one
	with no wildcard misses the same command with an argument. A deny of the bare Edit tool leaves the Write
	tool alone.

Denies do see through sudo, env, xargs, timeout and /usr/bin/. No list of spellings stops bash -c, eval or a
	script; only the sandbox or a hook can.`,
	Fixes:  []fixes.FixID{fixes.FixAdd},
	Topics: []fixes.Bearing{{Topic: fixes.Exposure}},
	Find:   findLeakyDenies,
}

// synonyms lists spellings of one command, less the trailing wildcard.
var synonyms = [][]string{
	{"rm -rf", "rm -fr", "rm -r -f", "rm -f -r", "rm -Rf"},
	{"git push --force", "git push -f", "git push * --force", "git push * -f"},
	{"npm install", "npm i", "npm add"},
	{"pip install", "pip3 install", "python -m pip install", "python3 -m pip install"},
	{"python", "python3"},
	{"docker compose", "docker-compose"},
	{"chmod 777", "chmod -R 777"},
}

// takeLeadingOptions are the programs whose options may come before the subcommand.
var takeLeadingOptions = []string{"git", "kubectl", "terraform", "helm", "aws", "docker"}

// spellings returns the rules that together stop what a deny of words means to stop.
func spellings(words string) (specs []string) {
	forms := []string{words}
	if at := slices.IndexFunc(synonyms, func(set []string) bool { return slices.Contains(set, words) }); at >= 0 {
		forms = synonyms[at]
	}
	for _, form := range forms {
		specs = append(specs, form+" *")
		if strings.Contains(form, "*") {
			specs = append(specs, form)
		}
	}
	if program, action, _ := strings.Cut(words, " "); slices.Contains(takeLeadingOptions, program) && action != "" &&
		!strings.ContainsAny(action, " -") &&
		len(forms) == 1 {
		specs = append(specs, program+" -* "+action+" *", program+" -* "+action)
	}
	return specs
}

func leaksOf(r *resolve.Rule) (texts []string) {
	switch {
	case r.Form == rule.WholeTool && r.Tool == rule.Edit:
		return []string{rule.Write}
	case r.Form == rule.WholeTool && r.Tool == rule.Write:
		return []string{rule.Edit}
	case r.Tool != rule.Bash || r.Form == rule.WholeTool || r.Form == rule.Parameter:
		return nil
	}
	words := strings.TrimSuffix(r.Words(), "*")
	// An exact rule that names its target, such as rm -rf /, means that target only.
	if strings.ContainsAny(words, "*/~.|&;:$\"'") ||
		r.Form == rule.Exact && (strings.Count(words, " ") > 2 || words == "env") {
		return nil
	}
	for _, spec := range spellings(words) {
		if spec != words+" *" || r.Form == rule.Exact {
			texts = append(texts, rule.Format(rule.Bash, spec))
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
		if c := testCorrection(a.Trial, r, leaksOf(r)); c.needed != nil {
			found.add(groupKey{optIn: fixes.NeedsCheckName}, fixes.Item{Rule: r, Evidence: c.evidence, Rewrites: c.needed})
		}
	}
	for _, g := range found {
		message := g.subject() + g.plural(" misses", " miss") + " common spellings of the same thing."
		a.Report(g.finding(fixes.Note, "LEAKY", message, g.addFix("Deny those too")))
	}
}
