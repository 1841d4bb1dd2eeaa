package fixes

import (
	"slices"
	"strings"

	"permtui/layers"
	"permtui/resolve"
)

// A correction is what the engine says of the rules that a faulty one was meant to be.
type correction struct {
	needed  []string // those that would change a call
	loosens bool
	// evidence is a call that the faulty rule was meant for, and what becomes of it today.
	evidence string
}

// testCorrection tries each of meant in the place of a faulty rule.
func testCorrection(trial *resolve.Trial, faulty *resolve.Rule, meant []string) correction {
	var c correction
	for _, text := range meant {
		differences := ifBeside(trial, faulty, text)
		// An ask that ends in :* counts as exact, and would beat a wildcard deny. Its other spelling does not.
		if prefix, legacy := strings.CutSuffix(text, ":*)"); legacy && faulty.List == layers.Ask {
			text = prefix + " *)"
			differences = ifBeside(trial, faulty, text)
		}
		if differences == nil {
			continue
		}
		c.needed = append(c.needed, text)
		c.loosens = c.loosens || slices.ContainsFunc(differences, func(d resolve.Difference) bool { return d.Loosens })
		if c.evidence == "" {
			c.evidence = todaysFate(&differences[0])
		}
	}
	return c
}

func ifBeside(trial *resolve.Trial, old *resolve.Rule, text string) []resolve.Difference {
	draft := trial.Draft(text, old.List, old.File)
	draft.Index = old.Index
	return trial.IfAdded(draft)
}

// todaysFate says what becomes of a difference's call before the change.
func todaysFate(d *resolve.Difference) string {
	if d.Witness == nil {
		return ""
	}
	fates := [...]string{
		resolve.Allow: " runs", resolve.Classifier: " goes to review", resolve.Ask: " asks", resolve.Deny: " is denied",
	}
	return "`" + d.Witness.Shown() + "`" + fates[d.Witness.Before] + circumstances(d)
}

// circumstances names the mode and viewpoint of a difference, unless they are Manual and this project.
func circumstances(d *resolve.Difference) string {
	words := modeOf(d.Witness)
	if d.From != resolve.Here {
		words += " " + d.From.String()
	}
	return words
}

func modeOf(w *resolve.Witness) string {
	if w.In.Mode == layers.Manual || w.In.Mode == layers.NoMode {
		return ""
	}
	return " in " + w.In.Mode.String()
}

// removalNaming lets a rule go by default only if it is an allow, and no call changes without it.
func removalNaming(trial *resolve.Trial, of *resolve.Rule) Naming {
	switch {
	case of.List != layers.Allow:
		return ByFix
	case of.Status != resolve.Inert && trial.IfRemoved(of) != nil:
		return ByCheck
	}
	return Unnamed
}

// correctionKey groups a rule whose correction is needed. A guard's is added by default where it was plainly meant.
func correctionKey(of *resolve.Rule, c correction, plainlyMeant bool) groupKey {
	key := groupKey{exposes: of.List != layers.Allow}
	if c.loosens || !plainlyMeant || of.List == layers.Allow {
		key.naming = ByCheck
	}
	return key
}

// correctionFixes are the fixes for a group whose items have Rewrites.
func (g *group) correctionFixes() []Fix {
	if !g.exposes {
		return []Fix{g.rewriteFix(FixRewrite, "Rewrite "+g.by("it", "them")), g.removeFix()}
	}
	return []Fix{
		g.addFix("Add the corrected " + g.by("rule beside it", "rules beside them")),
		g.rewriteFix(FixRewrite, "Replace "+g.by("it with the corrected rule", "them with the corrected rules")),
		g.removeFix(),
	}
}

const noCallChanges = "; the corrected rule would change no call"
