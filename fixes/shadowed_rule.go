package fixes

import (
	"permtui/layers"
	"permtui/resolve"
	"permtui/resolve/rule"
)

// FixStopAsking removes the ask rules that beat some allows.
const FixStopAsking FixID = "stop-asking"

var shadowedRule = Check{
	ID:    "shadowed-rule",
	Title: "An allow or ask that a stronger rule always beats",
	Explanation: `Deny comes before ask, and ask before allow, whichever file each is in and however specific it is. An allow cannot carve a hole in a deny or an ask. To let one command through, narrow the rule that beats it.

Recordings show one exception: an ask that spells out a whole command beats a deny with a wildcard. Such an ask is not reported.`,
	Fixes: []FixID{FixRemove, FixStopAsking},
	find:  findShadowedRules,
}

// shadowOf returns the deny or ask that always beats a rule, or nil.
func shadowOf(r *resolve.Resolution, of *resolve.Rule) *resolve.Rule {
	for _, list := range layers.Lists[:of.List] {
		if by := r.Covering(of, list, func(wide *resolve.Rule) bool { return works(wide, of) }); by != nil && (by.Form == rule.WholeTool || !r.Contested(of)) {
			return by
		}
	}
	return nil
}

func findShadowedRules(a *audit) {
	var found groups
	for r := range a.written(layers.Ask, layers.Allow) {
		by := shadowOf(a.Resolution, r)
		if by == nil {
			continue
		}
		key := groupKey{pick: pickFor(r.File, by.File), kind: r.List.String()}
		// A path allow also serves shell commands and reading, which an ask or an Edit deny leaves alone.
		if r.Form == rule.Path && r.List == layers.Allow && (by.List == layers.Ask || r.Tool == rule.Edit && !a.StaysInProject(r)) {
			key.pick = max(key.pick, WhenNamed)
		}
		found.add(key, Item{Rule: r, Because: by, Why: "beaten by " + by.List.String()})
	}
	for _, g := range found {
		severity := Warning
		if g.kind == layers.Ask.String() {
			severity = Note // the deny is stricter still
		}
		finding := g.finding(severity, "SHADOWED", g.subject()+g.by(" has", " have")+" no effect: a stronger rule always wins.", g.removeFix())
		if asks := asksBehind(g); asks != nil {
			finding.Fixes = append(finding.Fixes, Fix{ID: FixStopAsking, Label: "Remove the ask rule" + by(len(asks), "", "s") + " instead", Edit: func(p *Plan) { p.RemoveRules(asks) }})
		}
		a.report(finding)
	}
}

// asksBehind returns the rules that beat a group's, if all are asks that the user can edit.
func asksBehind(g *group) (asks []*resolve.Rule) {
	seen := map[*resolve.Rule]bool{}
	for _, item := range g.items {
		if item.Because.List != layers.Ask || !editable(item.Because.File) {
			return nil
		}
		if !seen[item.Because] {
			asks, seen[item.Because] = append(asks, item.Because), true
		}
	}
	return asks
}
