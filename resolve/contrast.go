package resolve

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve/rule"
	"permtui/resolve/shell"
)

// A contrast is both sides of a change, from one viewpoint. It looks for calls that tell them apart.
type contrast struct {
	from          Viewpoint
	before, after *Resolution
	filler        string
	// lacksProjectFiles says that the viewpoint stands for a real project whose own settings were not read.
	lacksProjectFiles bool
}

// ofRule returns a call that a changed rule makes looser, one that it makes tighter, or both.
func (c contrast) ofRule(changed changedRule) []Difference {
	if c.isStillApproved(changed) {
		return nil
	}
	found, whole := c.witnessesOf(changed)
	about := Difference{From: c.from, Rule: changed.Rule, Gained: changed.gained}
	switch {
	case found.any():
		return found.differences(about)
	case !whole:
		about.Kind, about.Loosens = Untested, changed.seeks() != tighterCall
		return []Difference{about}
	case changed.Form == rule.Domain && changed.List == settings.Allow:
		return c.ofSandboxNetwork(changed)
	}
	return nil
}

// witnessesOf prefers calls with a word for their wildcards, but only the fresh filler can show that there is none.
// It starts with whichever is likelier to settle it: most new rules matter, and most rules tried for removal do not.
func (c contrast) witnessesOf(changed changedRule) (found witnesses, whole bool) {
	found.sought = changed.seeks()
	fresh := found
	if !changed.gained {
		if whole = c.search(&fresh, changed, c.filler); !fresh.any() {
			return fresh, whole
		}
	}
	whole = c.search(&found, changed, readableFiller)
	if changed.gained && !found.suffice() {
		c.search(&fresh, changed, c.filler)
	}
	found.looser, found.tighter = cmp.Or(found.looser, fresh.looser), cmp.Or(found.tighter, fresh.tighter)
	return found, whole
}

// A direction is what a search for witnesses must find before it may stop.
type direction uint8

const (
	tighterCall direction = iota
	looserCall
	bothCalls
)

// seeks is the direction in which a changed rule can move a call. Another rule that changed
// with it may move the same call the other way, so the first difference is not enough.
func (changed changedRule) seeks() direction {
	switch {
	// An exact ask beats a wildcard deny, and what an exception does depends on the order of its list.
	case changed.Negated(), changed.List == settings.Ask && changed.CountsAsExact():
		return bothCalls
	case changed.gained == (changed.List == settings.Allow):
		return looserCall
	}
	return tighterCall
}

// witnesses holds the first call found in each direction.
type witnesses struct {
	sought          direction
	looser, tighter *Witness
}

func (w *witnesses) any() bool { return w.looser != nil || w.tighter != nil }

func (w *witnesses) suffice() bool {
	return (w.looser != nil || w.sought == tighterCall) && (w.tighter != nil || w.sought == looserCall)
}

func (w *witnesses) add(witness *Witness) {
	if witness.Loosens() {
		w.looser = cmp.Or(w.looser, witness)
	} else {
		w.tighter = cmp.Or(w.tighter, witness)
	}
}

func (w *witnesses) differences(about Difference) []Difference {
	var differences []Difference
	for _, witness := range []*Witness{w.looser, w.tighter} {
		if witness != nil {
			about.Witness, about.Loosens = witness, witness.Loosens()
			differences = append(differences, about)
		}
	}
	return differences
}

// sideWithout is the side that lacks a changed rule.
func (c contrast) sideWithout(changed changedRule) *Resolution {
	if changed.gained {
		return c.before
	}
	return c.after
}

// isStillApproved reports whether other allow rules approve all that a changed Bash rule does, in each mode.
// A simple command meets the allow list only through that question, so this spares deciding the commonest case.
func (c contrast) isStillApproved(changed changedRule) bool {
	isCommandRule := changed.Tool == rule.Bash && changed.Form != rule.WholeTool
	if !isCommandRule || changed.List != settings.Allow || strings.HasPrefix(changed.Key, "xargs") {
		return false
	}
	r := c.sideWithout(changed)
	m := matcher{Resolution: r, counts: func(other *Rule) bool {
		return r.counts(other) && (!r.suspends(other) || r.suspends(changed.Rule))
	}}
	for _, command := range changed.Texts(c.filler) {
		if m.command(settings.Allow, rule.Bash, command) == nil || shell.ParseSimple(command) == nil {
			return false
		}
	}
	return true
}

// search tries the calls on which a changed rule has a say. whole is as for pathsOf.
func (c contrast) search(found *witnesses, changed changedRule, filler string) (whole bool) {
	of := changed.Rule
	if of.Form != rule.Path {
		c.tryAll(found, c.before.callsOf(of, filler))
		return true
	}
	paths, whole := c.before.pathsOf(of, filler)
	if of.Negated() {
		more, allTried := c.after.pathsOf(of, filler)
		paths, whole = append(paths, more...), whole && allTried
	}
	for _, p := range paths {
		if !found.suffice() && c.hasSayOn(changed, p) {
			c.tryAll(found, c.before.callsOnPath(of.Tool, p, filler))
		}
	}
	if !found.any() && of.Tool == rule.Read && of.List != settings.Allow {
		// Any Read guard at all makes this ask, even one that matches no path.
		c.try(found, &Call{Tool: rule.Bash, Subject: "ls | xargs grep " + filler})
	}
	return whole
}

// hasSayOn reports whether a changed path rule can matter to p. Calls ask a list only whether any rule of it matches.
func (c contrast) hasSayOn(changed changedRule, p string) bool {
	if changed.Negated() {
		return c.before.matchesPath(changed.Rule, p) != c.after.matchesPath(changed.Rule, p)
	}
	return !c.sideWithout(changed).matchesPath(changed.Rule, p)
}

// matchesPath reports whether the list and family of a rule have any rule in effect for p.
func (r *Resolution) matchesPath(like *Rule, p string) bool {
	return matcher{Resolution: r, counts: r.counts}.spelledPath(like.List, like.Tool, p) != nil
}

func (c contrast) tryAll(found *witnesses, calls []Call) {
	for i := 0; i < len(calls) && !found.suffice(); i++ {
		c.try(found, &calls[i])
	}
}

// modesByUse puts the modes in the order in which people would like a witness.
var modesByUse = [...]settings.Mode{
	settings.Manual, settings.AcceptEdits, settings.Auto, settings.Bypass, settings.Plan, settings.DontAsk,
}

// try decides a call on both sides in every mode, with a person and with an SDK host to answer.
func (c contrast) try(found *witnesses, call *Call) {
	first := Situation{Mode: modesByUse[0]}
	was, is := c.before.newHearing(call, first), c.after.newHearing(call, first)
	if was.cause == is.cause && !was.askedSituation && !is.askedSituation {
		return
	}
	for _, surface := range []Surface{Terminal, Headless} {
		for _, mode := range modesByUse {
			in := Situation{Surface: surface, Mode: mode}
			if witness := c.witnessIn(in, &was, &is); witness != nil {
				found.add(witness)
			}
			if found.suffice() {
				return
			}
		}
	}
}

// witnessIn is nil where both sides decide alike.
func (c contrast) witnessIn(in Situation, was, is *hearing) *Witness {
	before, wasUnanswered := was.decideIn(in)
	after, isUnanswered := is.decideIn(in)
	// A prompt that nobody may answer is still that prompt.
	if before == after || wasUnanswered && after == Ask || before == Ask && isUnanswered {
		return nil
	}
	return &Witness{Call: *was.call, In: in, Before: before, After: after, Stack: c.after.Stack}
}

// A hearing decides one call in several situations, and examines it again only if the situation mattered.
type hearing struct {
	*judge
	examinedIn Situation
	cause      Cause
}

func (r *Resolution) newHearing(call *Call, in Situation) hearing {
	j := r.newJudge(call, in)
	j.matched = nil // no verdict will list the rules
	reason, _ := j.examine()
	return hearing{judge: j, examinedIn: in, cause: reason.Cause}
}

func (h *hearing) decideIn(in Situation) (decision Decision, unanswered bool) {
	h.enter(in)
	if h.askedSituation && in != h.examinedIn {
		reason, _ := h.examine()
		h.examinedIn, h.cause = in, reason.Cause
	}
	return h.settle(h.cause)
}

// ofDirectories yields a call for each working directory that came or went and that matters.
func (c contrast) ofDirectories(yield func(Difference) bool) bool {
	was, is := c.before.workingDirectories(), c.after.workingDirectories()
	for _, dir := range slices.Concat(c.after.Directories, c.before.Directories) {
		key := directoryKey{dir.Path, dir.File.FromRepository()}
		if was[key] == is[key] {
			continue
		}
		about := Difference{Kind: OfDirectory, From: c.from, Gained: is[key], Subject: c.after.Stack.Tilde(dir.Path)}
		was[key] = is[key] // a repeated directory is one change
		file := path.Join(dir.Path, readableFiller)
		// Removing a working directory is critical, so losing one can loosen.
		removal := Call{Tool: rule.Bash, Subject: "rm -r " + shell.Quote(dir.Path)}
		found := witnesses{sought: tighterCall}
		if about.Gained {
			found.sought = looserCall
		}
		c.tryAll(&found, c.after.callsOnPath(rule.Read, file, readableFiller))
		c.tryAll(&found, c.after.callsOnPath(rule.Edit, file, readableFiller))
		if !about.Gained {
			found.sought = bothCalls
			c.try(&found, &removal)
		}
		for _, difference := range found.differences(about) {
			if !yield(difference) {
				return false
			}
		}
	}
	return true
}

// A directoryKey tells a repository's directory from the user's, since the block keys do.
type directoryKey struct {
	path           string
	fromRepository bool
}

func (r *Resolution) workingDirectories() map[directoryKey]bool {
	dirs := map[directoryKey]bool{}
	for _, dir := range r.Directories {
		if dir.Status == InEffect {
			dirs[directoryKey{dir.Path, dir.File.FromRepository()}] = true
		}
	}
	return dirs
}

// ofSandboxNetwork is for an allowed domain that changes no call: it still opens the sandbox's network.
func (c contrast) ofSandboxNetwork(changed changedRule) []Difference {
	reaches := func(r *Resolution, host string) bool {
		j := r.newJudge(&Call{}, Situation{})
		return r.SwitchedOn(settings.Sandbox) != nil && j.host(settings.Allow, host) != nil
	}
	for _, host := range changed.Texts(c.filler) {
		if is := reaches(c.after, host); is != reaches(c.before, host) {
			subject := "the sandbox's access to " + redact.Show(changed.Key)
			return []Difference{{Kind: OfGrant, From: c.from, Loosens: is, Gained: is, Subject: subject}}
		}
	}
	return nil
}
