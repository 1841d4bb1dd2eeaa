package compare

import (
	"path"
	"slices"

	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/grants"
	"permtui/resolve/rule"
	"permtui/resolve/shell"
)

// ofDirectories returns a call for each working directory that came or went and that matters.
func (c sides) ofDirectories() (differences []Difference) {
	was := workingDirectories(c.before)
	is := workingDirectories(c.after)
	for _, dir := range slices.Concat(c.after.Directories, c.before.Directories) {
		key := directoryKey{dir.Path, dir.File.FromRepository()}
		if was[key] == is[key] {
			continue
		}
		about := Difference{Kind: OfDirectory, Gained: is[key], Subject: c.after.Stack.Tilde(dir.Path)}
		about.Place = resolve.Place{File: dir.File, Offset: dir.Entry.Offset}
		about.Grant = grants.OfDirectory(c.after, dir)
		was[key] = is[key] // a repeated directory is one change
		found := c.examplesIn(dir.Path, about.Gained)
		differences = append(differences, found.differences(about)...)
	}
	return differences
}

// examplesIn tries the calls that a directory bears on.
func (c sides) examplesIn(dir string, gained bool) examples {
	found := examples{sought: tighterCall}
	with := c.before
	if gained {
		found.sought = looserCall
		with = c.after
	}
	for _, filler := range []string{rule.Placeholder, c.filler} {
		c.tryAll(&found, callsOnPath(rule.Read, path.Join(dir, filler), filler))
		c.tryAll(&found, callsOnPath(rule.Edit, path.Join(dir, filler), filler))
	}
	if gained && found.any() {
		return found
	}
	// Emptying a working directory is critical, and relative denies and asks hold in it, so losing one can loosen.
	found.sought = looserCall
	if gained {
		found.sought = tighterCall
	}
	for _, restriction := range slices.Concat(with.Rules[settings.Deny], with.Rules[settings.Ask]) {
		if restriction.Form != rule.Path || restriction.Anchor != rule.AtCurrent || restriction.Negated() ||
			!with.Counts(restriction) {
			continue
		}
		for _, filler := range []string{rule.Placeholder, c.filler} {
			for _, below := range restriction.Paths(filler) {
				c.tryAll(&found, callsOnPath(restriction.Tool, path.Join(dir, below), filler))
			}
		}
		if found.suffice() {
			return found
		}
	}
	c.tryAll(&found, []resolve.Call{resolve.ShellCall("rm -r " + shell.Quote(dir) + "/*")})
	return found
}

// A directoryKey tells a repository's directory from the user's, since the block keys do.
type directoryKey struct {
	path           string
	fromRepository bool
}

func workingDirectories(r *resolve.Resolution) map[directoryKey]bool {
	dirs := map[directoryKey]bool{}
	for _, dir := range r.Directories {
		if dir.Status == resolve.InEffect {
			dirs[directoryKey{dir.Path, dir.File.FromRepository()}] = true
		}
	}
	return dirs
}
