package checks

import (
	"slices"
	"strings"

	"permtui/fixes"
	"permtui/fixes/plan"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/compare"
	"permtui/resolve/rule"
)

// A correction is what the engine says of the rules that a faulty one was meant to be.
type correction struct {
	needed  []string // those that would change a call
	loosens bool
	// evidence is a call that the faulty rule was meant for, and what becomes of it today.
	evidence redact.Text
}

// testCorrection tries each of meant in the place of a faulty rule.
func testCorrection(a *fixes.Audit, faulty *resolve.Rule, meant []string) correction {
	var c correction
	for _, text := range meant {
		differences := ifBeside(a, faulty, text)
		// An ask rule that ends in :* counts as exact, and would beat a wildcard deny rule. With " *" it does not.
		if prefix, legacy := strings.CutSuffix(text, ":*)"); legacy && faulty.List == settings.Ask {
			text = prefix + " *)"
			differences = ifBeside(a, faulty, text)
		}
		if differences == nil {
			continue
		}
		c.needed = append(c.needed, text)
		c.loosens = c.loosens || slices.ContainsFunc(differences, func(d compare.Difference) bool { return d.Loosens })
		if c.evidence == "" {
			c.evidence = presentDecision(&differences[0])
		}
	}
	return c
}

func ifBeside(a *fixes.Audit, old *resolve.Rule, text string) []compare.Difference {
	draft := a.Draft(text, old.List, old.File)
	draft.Index = old.Index
	differences := slices.Collect(a.Baseline.Differences(compare.Change{Added: draft}))
	// An allow rule that ends in :* hides the exact rule for its own words, so that one works only in its place.
	if differences == nil && old.List == settings.Allow && old.CountsAsExact() && draft.Form == rule.Exact {
		without := a.Without(func(other *resolve.Rule) bool { return other == old })
		return slices.Collect(compare.From(without).Differences(compare.Change{Added: draft}))
	}
	return differences
}

// presentDecision says what becomes of a difference's call before the change.
func presentDecision(d *compare.Difference) redact.Text {
	if d.Example == nil {
		return ""
	}
	return "Today `" + d.Example.Shown() + "` " + d.Example.Before.Fate() + circumstances(d)
}

// circumstances names the mode and the starting folder of a difference, unless they are Manual and this project.
func circumstances(d *compare.Difference) redact.Text {
	words := plan.InMode(d.Example)
	if d.From != compare.Here {
		words += " " + redact.Name(d.From)
	}
	return words
}

// optInForRemoval recommends removing only an allow rule, and only if no call changes without it.
func optInForRemoval(a *fixes.Audit, of *resolve.Rule) fixes.OptIn {
	switch {
	case of.List != settings.Allow:
		return fixes.NeedsFixName
	case of.Status != resolve.Inert && a.Baseline.First(compare.Change{Removed: of}) != nil:
		return fixes.NeedsCheckName
	}
	return fixes.Automatic
}

// groupKey groups a rule whose correction is needed. Only that of a deny or ask rule can be recommended.
func (c correction) groupKey(faulty *resolve.Rule) groupKey {
	key := groupKey{exposes: faulty.List != settings.Allow}
	if c.loosens || faulty.List == settings.Allow {
		key.optIn = fixes.NeedsCheckName
	}
	return key
}

// correctionFixes are the fixes for a group whose items have Rewrites.
func (g *group) correctionFixes() []fixes.Fix {
	if !g.exposes {
		return []fixes.Fix{g.rewriteFix(fixes.FixRewrite, "Correct "+g.them()), g.removeFix()}
	}
	return []fixes.Fix{
		g.addFix("Add the corrected " + g.plural("rule beside it", "rules beside them")),
		g.rewriteFix(fixes.FixRewrite, "Replace "+g.plural("it with the corrected rule", "them with the corrected rules")),
		g.removeFix(),
	}
}

const noCallChanges = ". Correcting it would change nothing"
