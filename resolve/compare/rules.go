package compare

import (
	"cmp"
	"iter"
	"slices"

	"permtui/layers"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/grants"
	"permtui/resolve/parallel"
	"permtui/resolve/rule"
)

// sides are both sides of a change, from one viewpoint. It looks for calls that tell them apart.
type sides struct {
	from          Viewpoint
	before, after *resolve.Resolution
	filler        string
	skill         *layers.Extension  // the calls are made under it; nil for none
	only          *resolve.Situation // see [Change.Only]
	// lacksProjectFiles says that the viewpoint stands for a real project whose own settings were not read.
	lacksProjectFiles bool
}

// ofRule returns a call that a changed rule makes looser, one that it makes tighter, or both.
func (c sides) ofRule(changed changedRule) []Difference {
	found, exhaustive := c.examplesOf(changed)
	if c.only != nil && !found.any() && c.before.Starts[c.only.Surface].Mode != settings.Bypass {
		c.only = nil // a rule's examples are chosen for all the modes together, so one mode proves nothing
		found, exhaustive = c.examplesOf(changed)
	}
	about := Difference{Rule: changed.Rule, Gained: changed.gained, Place: *changed.Place()}
	if changed.gained && changed.List == settings.Allow {
		about.Grant = grants.OfRule(c.after, changed.Rule)
	}
	mayBeatADeny := changed.gained && changed.List == settings.Ask && changed.CountsAsExact()
	if mayBeatADeny && found.looser == nil {
		found.looser = c.looserUnderASkill(changed)
	}
	switch {
	case c.lacksProjectFiles && mayBeatADeny && found.looser == nil:
		unseen := about
		unseen.Kind = Untested
		unseen.Loosens = true
		unseen.Subject = "This rule would override a project's wildcard deny rule"
		return append(found.differences(about), unseen)
	case found.any():
		return found.differences(about)
	case !exhaustive:
		about.Kind = Untested
		about.Subject = "There are too many exceptions to test this one"
		about.Loosens = changed.seeks() != tighterCall
		return []Difference{about}
	case changed.Form == rule.Domain && changed.List == settings.Allow:
		return c.ofSandboxNetwork(changed)
	case changed.Form == rule.Path:
		return c.ofSandboxFiles(changed)
	}
	return nil
}

// looserUnderASkill looks for a skill's wildcard deny that an exact ask beats.
func (c sides) looserUnderASkill(changed changedRule) *Example {
	for _, skill := range c.after.Skills() {
		if skill.Denied == nil {
			continue
		}
		c.skill = skill
		found := examples{sought: looserCall}
		c.search(&found, changed, rule.Placeholder)
		if found.looser != nil {
			return found.looser
		}
	}
	return nil
}

// examplesOf fills wildcards in two ways: with the placeholder, for display, and with a word that no rule holds,
// which alone can prove that nothing differs.
// It starts with whichever is likelier to settle it: most new rules matter, and most rules tried for removal do not.
func (c sides) examplesOf(changed changedRule) (found examples, exhaustive bool) {
	found.sought = changed.seeks()
	fresh := found
	if !changed.gained {
		exhaustive = c.search(&fresh, changed, c.filler)
		if !fresh.any() {
			return fresh, exhaustive
		}
	}
	exhaustive = c.search(&found, changed, rule.Placeholder)
	if changed.gained && !found.suffice() {
		c.search(&fresh, changed, c.filler)
	}
	found.looser = cmp.Or(found.looser, fresh.looser)
	found.tighter = cmp.Or(found.tighter, fresh.tighter)
	return found, exhaustive
}

// A direction is what a search for examples must find before it may stop.
type direction uint8

const (
	tighterCall direction = iota
	looserCall
	bothCalls
)

// examples holds the first call found in each direction.
type examples struct {
	sought          direction
	looser, tighter *Example
}

func (w *examples) any() bool { return w.looser != nil || w.tighter != nil }

func (w *examples) suffice() bool {
	return (w.looser != nil || w.sought == tighterCall) && (w.tighter != nil || w.sought == looserCall)
}

func (w *examples) add(example *Example) {
	if example.Loosens() {
		w.looser = cmp.Or(w.looser, example)
	} else {
		w.tighter = cmp.Or(w.tighter, example)
	}
}

func (w *examples) differences(about Difference) []Difference {
	var differences []Difference
	for _, example := range []*Example{w.looser, w.tighter} {
		if example != nil {
			about.Example = example
			about.Loosens = example.Loosens()
			differences = append(differences, about)
		}
	}
	return differences
}

// sideWithout is the side that lacks a changed rule.
func (c sides) sideWithout(changed changedRule) *resolve.Resolution {
	if changed.gained {
		return c.before
	}
	return c.after
}

func (c sides) sideWith(changed changedRule) *resolve.Resolution {
	if changed.gained {
		return c.after
	}
	return c.before
}

// search tries the calls that a changed rule can affect. exhaustive is as for pathsOf.
func (c sides) search(found *examples, changed changedRule, filler string) (exhaustive bool) {
	of := changed.Rule
	if of.Form != rule.Path {
		c.tryAll(found, callsOf(c.before, of, filler))
		return true
	}
	side := c.before
	if of.Negated() {
		side = c.sideWithout(changed) // where the rules that it takes from are whole
	}
	paths, exhaustive := pathsOf(side, of, filler)
	c.tryPaths(found, changed, paths, filler)
	if !found.any() && of.Tool == rule.Read && of.List != settings.Allow {
		// Any Read restriction at all makes this ask, even one that matches no path.
		// A rule for one reader may hide that, so several are tried.
		c.tryAll(found, callsOn(rule.Bash, "", []string{"ls | xargs grep " + filler, "pwd | xargs ls", "true | xargs wc"}))
	}
	return exhaustive
}

func (c sides) tryPaths(found *examples, changed changedRule, paths iter.Seq[string], filler string) {
	for p := range paths {
		if c.canAffect(changed, p) {
			c.tryAll(found, callsOnPath(changed.Tool, p, filler))
		}
		if found.suffice() {
			return
		}
	}
}

// canAffect reports whether a changed path rule can matter to p. Calls ask a list only whether any rule of it matches.
func (c sides) canAffect(changed changedRule, p string) bool {
	switch {
	case changed.moved:
		return c.before.MatchesPath(changed.Rule, p) != c.after.MatchesPath(changed.Rule, p)
	case changed.Negated():
		return c.sideWithout(changed).MatchesPath(changed.Rule, p) && !c.sideWith(changed).MatchesPath(changed.Rule, p)
	}
	return !c.sideWithout(changed).MatchesPath(changed.Rule, p)
}

func (c sides) tryAll(found *examples, calls []resolve.Call) {
	for i := 0; i < len(calls) && !found.suffice(); i++ {
		c.try(found, &calls[i])
	}
}

// ofRules shares many rules among the processors.
func (c sides) ofRules(changed []changedRule) []Difference {
	return slices.Concat(parallel.Map(changed, c.ofRule)...)
}
