package checks

import (
	"permtui/fixes"
	"permtui/fixes/phrase"
	"permtui/fixes/plan"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/compare"
	"permtui/resolve/rule"
)

// FixStopAsking removes the ask rules that beat some allows.
const FixStopAsking fixes.FixID = "stop-asking"

var shadowedRule = fixes.Check{
	ID:    "shadowed-rule",
	Title: "An allow that a deny or ask always beats",
	Explanation: `
Deny comes before ask, and ask before allow, whichever file each is in and however specific it is. An allow
	cannot carve a hole in a deny or an ask. To let one command through, narrow the rule that beats it.

An allow that is beaten here but works elsewhere, as in a subfolder or for your team, has no default fix. An
	ask under a deny is taken as deliberate, and is not reported.`,
	Fixes:  []fixes.FixID{fixes.FixRemove, FixStopAsking},
	Topics: []fixes.TopicLink{{Topic: fixes.Prompts, If: breaksAllows}, {Topic: fixes.Clutter}},
	Find:   findShadowedRules,
}

// restrictionOver returns a deny or ask that matches all that a rule does, or nil.
func restrictionOver(r *resolve.Resolution, of *resolve.Rule) *resolve.Rule {
	for _, list := range of.List.StrongerLists() {
		if restriction := r.MatchingAll(of, list, countsBeside(of)); restriction != nil {
			return restriction
		}
	}
	return nil
}

func findShadowedRules(a *fixes.Audit) {
	var found groups
	for r := range written(a, settings.Allow) {
		restriction := restrictionOver(a.Resolution, r)
		if restriction == nil || r.Status == resolve.PolicyOnly {
			continue
		}
		key := groupKey{kind: r.List.String()}
		item := fixes.Item{Rule: r, Because: restriction, Why: "beaten by " + redact.Name(restriction.List)}
		if difference := a.Baseline.First(compare.Change{Removed: r}); difference != nil {
			// A path allow also serves shell commands, which an ask leaves alone. Its author still expects no prompt.
			if difference.From == compare.Here && (r.Form != rule.Path || restriction.Form != rule.Path) {
				continue
			}
			key.optIn = fixes.NeedsFixName
			item.Evidence = whereNeeded(difference)
		}
		found.add(key, item)
	}
	for _, g := range found {
		message := g.subject() + g.plural(" has", " have") + " no effect: a stronger rule always wins."
		if g.optIn == fixes.NeedsFixName {
			message = g.subject() + g.plural(" loses", " lose") + " to a stronger rule here, though not everywhere."
		}
		finding := g.finding(fixes.Warning, "SHADOWED", message, g.removeFix())
		if asks := asksBehind(g); asks != nil {
			finding.Fixes = append(finding.Fixes, fixes.Fix{
				ID:    FixStopAsking,
				Label: "Remove the ask rule" + phrase.Plural(len(asks), "", "s") + " instead",
				Edit:  func(p *plan.Plan) { p.RemoveRules(asks) },
			})
		}
		a.Report(finding)
	}
	findShadowedSkillRules(a)
}

// findShadowedSkillRules only notes them: a skill is often written for other projects too.
func findShadowedSkillRules(a *fixes.Audit) {
	var found groups
	for _, r := range skillRules(a, settings.Allow) {
		if by := restrictionOver(a.Resolution, r); by != nil {
			item := fixes.Item{Rule: r, Because: by, Why: "beaten by " + redact.Name(by.List)}
			found.addAcrossFiles(a, groupKey{file: r.File}, item)
		}
	}
	for _, g := range found {
		message := g.subject() + g.plural(" has", " have") + " no effect here: a stronger rule of the settings wins."
		a.Report(g.finding(fixes.Note, "SHADOWED", message))
	}
}

// asksBehind returns the rules that beat a group's, if all are asks that the user can edit.
func asksBehind(g *group) (asks []*resolve.Rule) {
	seen := map[*resolve.Rule]bool{}
	for _, item := range g.items {
		if item.Because.List != settings.Ask || !plan.Editable(item.Because.File) {
			return nil
		}
		if !seen[item.Because] {
			asks = append(asks, item.Because)
			seen[item.Because] = true
		}
	}
	return asks
}
