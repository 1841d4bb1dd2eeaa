package compare

import (
	"path"
	"slices"
	"sync"

	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/grants"
	"permtui/resolve/sandbox"
)

// servesSandbox reports whether a sandbox may read a rule. On Windows only a teammate's can.
func servesSandbox(r *resolve.Resolution, changed changedRule) bool {
	return r.Sandbox.Enabled.On && (r.Sandbox.Obstacle != sandbox.NotOnWindows || changed.File.ComesWithClone())
}

// ofSandboxNetwork is for an allowed domain that changes no call: it still opens the sandbox's network.
func (c sides) ofSandboxNetwork(changed changedRule) []Difference {
	reaches := func(r *resolve.Resolution, host string) bool {
		return servesSandbox(r, changed) && r.MatchesHost(settings.Allow, host)
	}
	for _, host := range changed.Texts(c.filler) {
		if is := reaches(c.after, host); is != reaches(c.before, host) {
			subject := "the sandbox's access to " + redact.Show(changed.Key)
			return []Difference{{Kind: OfGrant, Loosens: is, Gained: is, Subject: subject, Place: *changed.Place()}}
		}
	}
	return nil
}

// ofSandboxFiles is for a path rule that changes no call. The sandbox reads rules more narrowly than the tools do,
// so it may be the only one that the sandbox enforces.
func (c sides) ofSandboxFiles(changed changedRule) []Difference {
	with := c.sideWith(changed)
	if !servesSandbox(with, changed) || changed.List == settings.Ask || changed.Negated() {
		return nil
	}
	for _, below := range changed.Paths(c.filler) {
		p := path.Join(with.Base(changed.Rule), below)
		if with.SandboxTakes(changed.Rule, p) && !c.sideWithout(changed).SandboxTakesAny(changed.Rule, p) {
			return []Difference{{
				Kind:    OfGrant,
				Gained:  changed.gained,
				Loosens: changed.gained == (changed.List == settings.Allow),
				Subject: changed.Shown() + " in the sandbox",
				Place:   *changed.Place(),
			}}
		}
	}
	return nil
}

// sandboxCovers returns a test for a side's grants: whether one is an entry of the sandbox's lists that a wider
// entry of the other side covers.
func sandboxCovers(side, other *resolve.Resolution) func(*grants.Grant) bool {
	covered := sync.OnceValue(func() map[resolve.Place]bool {
		own, others := side.SandboxLists(), other.SandboxLists()
		places := map[resolve.Place]bool{}
		for _, list := range settings.SandboxLists {
			for _, item := range own[list] {
				// An entry may stand on several lists, and each must cover it.
				place := resolve.Place{File: item.File, Offset: item.Offset}
				if soFar, isKnown := places[place]; !item.ByRule && (soFar || !isKnown) {
					places[place] = other.Sandbox.Covers(others, list, item)
				}
			}
		}
		return places
	})
	return func(g *grants.Grant) bool { return g.File != nil && covered()[g.Place] }
}

// onlyKeepsWhatWasThere finds a personal entry that opens a sandbox which was off until now and approves nothing.
// The team's file is left out, since a teammate's own sandbox may be on.
func (c sides) onlyKeepsWhatWasThere(g *grants.Grant) bool {
	if g.File == nil || !g.File.Personal() || g.File.Layer != layers.Local {
		return false
	}
	if c.before.Sandbox.Enabled.On || !c.after.Sandbox.Enabled.On || c.after.Sandbox.AutoAllow.On {
		return false
	}
	isThis := func(entry settings.SandboxEntry) bool { return entry.Offset == g.Offset }
	return slices.ContainsFunc(slices.Concat(g.File.Sandbox.Lists[:]...), isThis)
}
