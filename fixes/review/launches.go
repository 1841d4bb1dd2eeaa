package review

import (
	"fmt"
	"slices"

	"permtui/layers"
	"permtui/layers/launchfile"
)

// ofLaunches compares the workflows and dev containers that start Claude Code. Both sides of each get the
// repository's settings as they are afterwards, since a change to those is listed already.
func (s *sides) ofLaunches() (changes []*Change) {
	for _, pair := range pairSites(s.before.Stack.Sites, s.after.Stack.Sites) {
		was, is := pair[0], pair[1]
		switch {
		case is != nil:
			s.filesAfter[is.File.Path] = is.File
			changes = append(changes, s.ofLaunch(was, is)...)
		case was.Kind != launchfile.Panel:
			gone := s.changeAt(was, was.Offset, DoesNotLoosen, "Claude Code will no longer be started")
			gone.Launch = was.Shown()
			changes = append(changes, gone)
		default:
			changes = append(changes, s.ofLaunch(was, bare(was))...)
		}
	}
	return changes
}

// pairSites matches each site with what it was, even where its file or job has another name. Either may be nil.
func pairSites(before, after []*layers.Site) (pairs [][2]*layers.Site) {
	before, after = slices.Clone(before), slices.Clone(after)
	for _, keyOf := range []func(*layers.Site) string{
		func(site *layers.Site) string { return site.File.Path + site.Job + contentOf(site) },
		func(site *layers.Site) string { return site.Name },
		contentOf,
		func(site *layers.Site) string { return site.File.Path },
		func(site *layers.Site) string { return site.Job },
	} {
		waiting := map[string][]int{}
		for i, was := range before {
			if was != nil {
				key := was.Kind.String() + keyOf(was)
				waiting[key] = append(waiting[key], i)
			}
		}
		after = slices.DeleteFunc(after, func(is *layers.Site) bool {
			key := is.Kind.String() + keyOf(is)
			if len(waiting[key]) == 0 {
				return false
			}
			at := waiting[key][0]
			pairs = append(pairs, [2]*layers.Site{before[at], is})
			before[at], waiting[key] = nil, waiting[key][1:]
			return true
		})
	}
	for _, is := range after {
		pairs = append(pairs, [2]*layers.Site{nil, is})
	}
	for _, was := range before {
		if was != nil {
			pairs = append(pairs, [2]*layers.Site{was, nil})
		}
	}
	return pairs
}

func contentOf(site *layers.Site) string {
	return fmt.Sprint(site.Launch, site.Settings.Text, site.Editor.Text, site.Audience)
}

// bare is a site of the same kind that gives Claude Code nothing.
func bare(like *layers.Site) *layers.Site {
	site := &layers.Site{File: like.File, Name: like.Name, Launch: layers.Launch{Print: like.Launch.Print}}
	site.Kind, site.Offset = like.Kind, like.Offset
	return site
}
