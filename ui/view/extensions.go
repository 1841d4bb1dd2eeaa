package view

import (
	"slices"
	"strings"

	"permtui/fixes/phrase"
	"permtui/layers"
	"permtui/layers/extension"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
)

// Summary says what an extension changes. It is empty for one that changes nothing.
func Summary(r *resolve.Resolution, e *layers.Extension) redact.Text {
	if e.Kind == extension.Subagent {
		return subagentSummary(r, e)
	}
	return skillSummary(r, e)
}

// skillSummary says what a skill changes while it runs. It is empty for one that changes nothing.
func skillSummary(r *resolve.Resolution, skill *layers.Extension) redact.Text {
	var clauses clauseList
	for _, list := range []settings.List{settings.Allow, settings.Deny} {
		var shown []redact.Text
		for _, each := range r.SkillRules(skill, list) {
			if each.Status == resolve.InEffect {
				shown = append(shown, each.Shown())
			} else {
				shown = append(shown, each.Shown()+" ("+statusWords[each.Status]+")")
			}
		}
		clauses.add(listVerbs[list], shown)
	}
	return clauses.endFor(skill)
}

// subagentSummary says how a subagent differs from the conversation. It is empty for one that does not.
func subagentSummary(r *resolve.Resolution, subagent *layers.Extension) redact.Text {
	var clauses clauseList
	if subagent == r.MainAgent {
		clauses = append(clauses, "runs the whole conversation")
	}
	if subagent.SelectsTools && subagent.Tools == nil {
		clauses = append(clauses, "has no tools")
	} else if subagent.SelectsTools {
		clauses.add("can use only", toolNames(subagent.Tools))
	}
	clauses.add("cannot use", toolNames(subagent.Denied))
	switch mode := subagent.Mode.Mode; {
	case !subagent.Mode.Set:
	case mode != settings.NoMode && r.ModeIn(subagent, settings.NoMode) == mode:
		clauses = append(clauses, "works in "+redact.Name(mode))
	default:
		clauses = append(clauses, "has a permissionMode that is ignored")
	}
	return clauses.endFor(subagent)
}

// toolNames drops what stands in parentheses, as Claude Code does for a subagent.
func toolNames(entries []settings.Entry) (names []redact.Text) {
	for _, entry := range entries {
		name, _, _ := strings.Cut(entry.Text, "(")
		names = append(names, redact.Show(name))
	}
	return slices.Compact(names)
}

var listVerbs = [...]redact.Text{settings.Allow: "allows", settings.Deny: "denies"}

type clauseList []redact.Text

func (c *clauseList) add(verb redact.Text, names []redact.Text) {
	const most = 12
	if names != nil {
		*c = append(*c, verb+" "+phrase.Listed(names, most))
	}
}

// endFor adds what holds for any extension, and joins the clauses.
func (c *clauseList) endFor(e *layers.Extension) redact.Text {
	switch {
	case e.File.State == layers.NotRead:
		return "was not read, because it links outside this repository"
	case e.File.State == layers.Unreadable:
		return "could not be read: " + e.File.Faults[0].Cause
	case e.Fault != "":
		return "changes nothing, because " + e.Fault
	case e.Hooks != nil:
		*c = append(*c, "adds "+phrase.Count(len(e.Hooks), "hook"))
	}
	return phrase.Listed(*c, len(*c))
}
