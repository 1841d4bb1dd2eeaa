package guess

import (
	"path"
	"slices"
	"strings"

	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/programs"
	"permtui/resolve/rule"
	"permtui/resolve/sandbox"
)

// exclusionRules reads excludedCommands as rules, whose syntax its entries have.
func exclusionRules(r *resolve.Resolution) (items []sandbox.Item, rules []*resolve.Rule) {
	items = r.Sandbox.List(settings.Excluded, nil)
	for _, item := range items {
		rules = append(rules, r.Draft(rule.Format(rule.Bash, item.Value), settings.Allow, item.File))
	}
	return items, rules
}

// ExactExclusions lists the entries of excludedCommands whose command, given an argument, no entry matches.
func ExactExclusions(r *resolve.Resolution) (exact []sandbox.Item) {
	items, rules := exclusionRules(r)
	matching := r.MatcherOf(rules)
	for i, item := range items {
		isInRuleSyntax := strings.Contains(item.Value, "(")
		if rules[i].Form == rule.Exact && !isInRuleSyntax && matching(item.Value+" example") == nil {
			exact = append(exact, item)
		}
	}
	return exact
}

// NamesOnlyAnAction reports whether a command is a program or a subcommand, which is seldom run with nothing more.
func NamesOnlyAnAction(command string) bool {
	words := strings.Fields(command)
	if len(words) == 1 {
		return path.Ext(command) == ""
	}
	return len(words) > 1 && programs.EndsWithAction(words)
}

// missedExclusion says why a command that excludedCommands names stays in the sandbox, or is empty.
func missedExclusion(r *resolve.Resolution, call resolve.Call, verdict resolve.Verdict) redact.Text {
	if verdict.Placement != resolve.Sandboxed {
		return ""
	}
	items, rules := exclusionRules(r)
	matching, exact := r.MatcherOf(rules), ExactExclusions(r)
	show := redact.PartsOf(call.Subject)
	cite := func(item sandbox.Item) redact.Text {
		return "The entry `" + show(item.Value) + "` of excludedCommands (" + r.Stack.Where(item.File, item.Offset) + ")"
	}
	for _, part := range verdict.Parts {
		if part.Command == nil {
			continue
		}
		bare, _ := part.Command.Bare()
		if at := slices.Index(rules, matching(bare)); at >= 0 {
			return cite(items[at]) + " matches, but the line stays in the sandbox. It leaves only if every command in it " +
				"is excluded, with no cd, redirect, variable, nested command or option that runs other code."
		}
		for _, item := range exact {
			if strings.HasPrefix(bare, item.Value+" ") {
				return cite(item) + " matches only that exact command, so this stays in the sandbox. Write `" +
					show(item.Value) + " *`."
			}
		}
	}
	return ""
}
