package fixes

import (
	"slices"

	"permtui/layers"
	"permtui/resolve"
	"permtui/resolve/rule"
)

var redundantRule = Check{
	ID:    "redundant-rule",
	Title: "A duplicate, or a rule that another covers",
	Explanation: `Removing these changes no decision, in any mode. That is stricter than comparing text. An exact rule can approve what a wildcard cannot, such as find . -delete. A narrow rule keeps working in auto mode while a broad one such as npm run * is suspended. Rules like those are not reported.

A rule in the team's file that only your own file covers has no default fix, and neither has one in your user file that only this project covers. Nor has a local deny or ask that the team's file covers, since that file is not read from a subfolder.`,
	Fixes: []FixID{FixRemove},
	find:  findRedundantRules,
}

func findRedundantRules(a *audit) {
	a.Index()
	var found groups
	for _, list := range layers.Lists {
		dropped := map[*resolve.Rule]bool{}
		// From the end, so that of two equal rules the first stays.
		for _, r := range slices.Backward(a.Rules[list]) {
			if r.Status == resolve.Lost && !onlyTooLarge(r.File) || r.File.Layer == layers.Flags {
				continue
			}
			if by, pick := a.coverOf(r, dropped); by != nil {
				why := "covered by"
				if dropped[r] = pick == Always; by.Key == r.Key && by.Form == r.Form {
					why, dropped[r] = "the same as", true
				}
				found.add(groupKey{pick: pick}, Item{Rule: r, Because: by, Why: why})
			}
		}
	}
	for _, g := range found {
		a.report(g.finding(Note, "REDUNDANT", g.subject()+g.by(" adds", " add")+" nothing to the others.", g.removeFix()))
	}
}

// coverOf prefers a cover that lets r go by default.
func (a *audit) coverOf(r *resolve.Rule, dropped map[*resolve.Rule]bool) (by *resolve.Rule, pick Pick) {
	if by = r.Twin; by != nil && by.Text == r.Text {
		return by, Always
	}
	var elsewhere *resolve.Rule
	if by == nil {
		by = a.Covering(r, r.List, func(wide *resolve.Rule) bool {
			if !works(wide, r) || wide.Suspended() && !r.Suspended() || dropped[wide] ||
				r.Form == rule.Domain && wide.Form == rule.WholeTool && a.SwitchedOn(layers.Sandbox) != nil {
				return false
			}
			// Started in a subfolder, Claude Code reads the local file but not the team's.
			if pickFor(r.File, wide.File) == Never || r.List != layers.Allow && wide.File != r.File && wide.File.Layer == layers.Project {
				elsewhere = wide
			}
			return elsewhere != wide
		})
	}
	if by == nil {
		by, pick = elsewhere, Never
	}
	if by == nil || a.Contested(r) {
		return nil, Always
	}
	return by, pick
}
