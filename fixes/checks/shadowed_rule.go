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

// FixStopAsking removes the ask rules that beat some allow rules.
const FixStopAsking fixes.FixID = "stop-asking"

var shadowedRule = fixes.Check{
	ID:    "shadowed-rule",
	Title: "An allow rule that a deny or ask rule overrules",
	Explanation: `
Deny rules beat ask rules, and both beat allow rules, whichever file each is in and however specific it is. So an
	allow rule cannot make an exception. To let one command through, narrow the rule that beats it.
A rule that still works elsewhere, as in a subfolder or for your team, has no recommended fix. An ask rule that a deny
	rule beats is not reported.`,
	Fixes:  []fixes.FixID{fixes.FixRemove, FixStopAsking},
	Topics: []fixes.TopicLink{{Topic: fixes.Prompts, If: breaksAllows}, {Topic: fixes.Clutter}},
	Find:   findShadowedRules,
}

// restrictionOver returns a deny or ask rule that matches all that a rule does, or nil.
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
		item := overruledItem(r, restriction)
		if difference := a.Baseline.First(compare.Change{Removed: r}); difference != nil {
			// An allow rule for a path also serves shell commands, which an ask rule leaves alone.
			// Its author still expects no prompt.
			if difference.From == compare.Here && (r.Form != rule.Path || restriction.Form != rule.Path) {
				continue
			}
			key.optIn = fixes.NeedsFixName
			item.Evidence = whereNeeded(difference)
		}
		found.add(key, item)
	}
	for _, g := range found {
		message := g.says("has", "have", "no effect, because a deny or ask rule always wins.")
		if g.optIn == fixes.NeedsFixName {
			message = g.says("is", "are", "overruled by a deny or ask rule, but still needed in some cases.")
		}
		remove := g.removeFix()
		remove.Label = "Remove the allow " + g.plural("rule", "rules")
		finding := g.finding(fixes.Warning, "OVERRULED", message, remove)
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

func overruledItem(r, by *resolve.Rule) fixes.Item {
	return fixes.Item{Rule: r, Because: by, Why: "it loses to the " + redact.Name(by.List) + " rule"}
}

// findShadowedSkillRules only notes them: a skill is often written for other projects too.
func findShadowedSkillRules(a *fixes.Audit) {
	var found groups
	for _, r := range skillRules(a, settings.Allow) {
		if by := restrictionOver(a.Resolution, r); by != nil {
			found.addAcrossFiles(a, groupKey{file: r.File}, overruledItem(r, by))
		}
	}
	for _, g := range found {
		message := g.says("has", "have", "no effect here, because a deny or ask rule wins.")
		a.Report(g.finding(fixes.Note, "OVERRULED", message))
	}
}

// asksBehind returns the rules that beat a group's, if all are ask rules that the user can edit.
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
