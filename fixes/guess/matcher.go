package guess

import (
	"slices"
	"strings"

	"permtui/fixes/edit"
	"permtui/layers/jsondoc"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/hooks"
	"permtui/resolve/rule"
)

// wrongMatcher finds a matcher that selects no tool.
func wrongMatcher(r *resolve.Resolution, hook hooks.Hook) HookFault {
	if !hook.Event.IsAboutATool() {
		return wrongEventMatcher(hook)
	}
	if selectsATool(hook.Matcher) {
		return miscasedName(hook)
	}
	matcher := redact.Show(hook.Matcher)
	fault := HookFault{Why: "never runs, because its matcher " + matcher + " matches no tool", IsOfGroup: true}
	condition := r.Draft(hook.Matcher, settings.Deny, hook.File)
	if name, _, _ := strings.Cut(hook.Matcher, "("); rule.IsTool(condition.Tool) && condition.Spec != "" {
		fault.Why += `. A rule belongs in "if"`
		isOneRule := strings.Count(hook.Matcher, "(") == 1 &&
			(condition.Flaw == rule.Sound || condition.Flaw == rule.WrongPathTool)
		if isOneRule {
			fault.Label = "Match " + redact.Show(name) + `, and move the rule to "if"`
			fault.Repair = movingRuleToCondition(hook, name)
		}
		return fault
	}
	if name, _, hasMore := strings.Cut(hook.Matcher, ":"); hasMore && rule.IsTool(name) {
		fault.Why += `. A matcher takes only tool names. A rule for a file or command belongs in "if"`
	}
	meant := matcherMeant(hook.Matcher)
	if meant == "" && looksLikeToolName(hook.Matcher) {
		fault.Why = "may never run, because its matcher " + matcher + " names no tool that permtui knows"
		fault.IsUnsure = true
	}
	if meant != "" {
		fault.Label = "Change the matcher to " + redact.Show(meant)
		fault.Repair = settingMatcher(hook, meant)
	}
	return fault
}

// eventMatchers are what the matcher selects at two events that are not about a tool, by the docs.
var eventMatchers = map[settings.Event][]string{
	"SessionStart": {"startup", "resume", "clear", "compact", "fork"},
	"PreCompact":   {"manual", "auto"},
}

func wrongEventMatcher(hook hooks.Hook) HookFault {
	known := eventMatchers[hook.Event]
	if known == nil ||
		slices.ContainsFunc(known, func(name string) bool { return rule.MatchHook(hook.Matcher, name) != rule.Misses }) {
		return HookFault{}
	}
	why := "never runs, because at this event the matcher must be one of " + redact.Show(strings.Join(known, ", "))
	return HookFault{Why: why, IsOfGroup: true}
}

// miscasedName finds one name of a list, as in Edit|write, that misses its tool only by its case.
func miscasedName(hook hooks.Hook) HookFault {
	names := strings.Split(hook.Matcher, "|")
	for i, name := range names {
		tool := settings.Nearest(name, rule.Tools())
		if !strings.EqualFold(name, tool) || name == "" || rule.MatchHook(hook.Matcher, tool) != rule.Misses {
			continue
		}
		names[i] = tool
		meant := strings.Join(names, "|")
		return HookFault{
			Why:       "does not run for " + redact.Show(tool) + ", because a matcher is case-sensitive",
			IsOfGroup: true,
			Label:     "Change the matcher to " + redact.Show(meant),
			Repair:    settingMatcher(hook, meant),
		}
	}
	return HookFault{}
}

// selectsATool cannot list the MCP tools, so any matcher that could name one counts.
func selectsATool(matcher string) bool {
	isOnlyAServer := rule.IsMCP(matcher) && strings.Count(matcher, "__") == 1 && !strings.ContainsAny(matcher, ".*|")
	if strings.Contains(matcher, "mcp") && !isOnlyAServer ||
		strings.Contains(matcher, "__") && strings.Contains(matcher, ".*") {
		return true
	}
	isSelected := func(tool string) bool { return rule.MatchHook(matcher, tool) != rule.Misses }
	return slices.ContainsFunc(rule.Tools(), isSelected)
}

func looksLikeToolName(matcher string) bool {
	return matcher[0] >= 'A' && matcher[0] <= 'Z' && !strings.ContainsAny(matcher, " :./*(=")
}

// matcherMeant corrects each name of a list. It is empty if any has no clear correction.
func matcherMeant(matcher string) string {
	if rule.IsMCP(matcher) {
		return matcher + "__.*"
	}
	var tools []string
	for name := range strings.SplitSeq(matcher, "|") {
		tool := ToolMeant(strings.TrimSpace(name))
		if tool == "" {
			return ""
		}
		tools = append(tools, tool)
	}
	return strings.Join(slices.Compact(tools), "|")
}

func settingMatcher(hook hooks.Hook, matcher string) func(*edit.Doc) error {
	return func(doc *edit.Doc) error { return doc.SetIn(hook.GroupOffset, "matcher", jsondoc.Quote(matcher)) }
}

func movingRuleToCondition(hook hooks.Hook, tool string) func(*edit.Doc) error {
	return func(doc *edit.Doc) error {
		// The last hook goes first, so that the offsets before it stay true.
		for _, each := range slices.Backward(hook.File.Hooks) {
			if each.GroupOffset != hook.GroupOffset || each.If != "" {
				continue
			}
			if err := doc.SetIn(each.Offset, "if", jsondoc.Quote(hook.Matcher)); err != nil {
				return err
			}
		}
		return settingMatcher(hook, tool)(doc)
	}
}

// wrongCondition finds an "if" that no call meets. Recorded: the cases named "hook if: …".
func wrongCondition(r *resolve.Resolution, hook hooks.Hook) HookFault {
	tool, _, _ := strings.Cut(hook.If, "(")
	switch {
	case hook.If == "" || rule.IsMCP(tool):
		return HookFault{}
	case !hook.Event.IsAboutATool():
		return HookFault{Why: `never runs, because "if" works only at events that are about a tool`}
	case severalRules().MatchString(hook.If) || strings.ContainsAny(tool, "|,"):
		return HookFault{Why: `never runs, because "if" takes only one rule. Give each rule a hook of its own`}
	case rule.IsTool(rule.Canonical(tool)) && rule.MatchHook(hook.Matcher, rule.Canonical(tool)) == rule.Misses:
		return HookFault{Why: `never runs, because its "if" is for ` + redact.Show(tool) + " and its matcher is not"}
	}
	condition := r.Draft(hook.If, settings.Deny, hook.File)
	why, meant := WhyRuleFails(r, condition)
	if why == "" || condition.Flaw == rule.WrongPathTool || len(meant) != 1 { // here Write(path) works
		return HookFault{}
	}
	return HookFault{
		Why:    `misses calls because of a mistake in its "if" (` + why + ")",
		Label:  `Change "if" to ` + redact.Show(meant[0]),
		Repair: func(doc *edit.Doc) error { return doc.SetIn(hook.Offset, "if", jsondoc.Quote(meant[0])) },
	}
}

var severalRules = pattern(`\)\s*(\|\|?|,|&&|or|OR)?\s*[A-Z]\w+\(`)
