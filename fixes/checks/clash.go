package checks

import (
	"path"
	"slices"
	"strings"

	"permtui/fixes"
	"permtui/fixes/guess"
	"permtui/layers"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/rule"
)

// withoutRecommendingClashes leaves it to the user to correct a deny or ask rule, if the correction goes
// against something else that they wrote or need.
func withoutRecommendingClashes(a *fixes.Audit, found groups) groups {
	clashes := findClashes(a, found)
	var sorted groups
	for _, g := range found {
		for _, item := range g.items {
			key := g.groupKey
			if clashes[item.Rule] {
				key.optIn = fixes.NeedsCheckName
			}
			sorted.add(key, item)
		}
	}
	return sorted
}

// findClashes returns the faulty restrictions whose corrections would be recommended, and must not be.
func findClashes(a *fixes.Audit, found groups) map[*resolve.Rule]bool {
	clashes := map[*resolve.Rule]bool{}
	for _, list := range settings.Restrictions {
		drafts, faultyOf := draftCorrections(a, found, list)
		if drafts == nil {
			continue
		}
		deadExceptions := lastDeadExceptions(a, list)
		for _, draft := range drafts {
			faulty := faultyOf[draft]
			lacksException := draft.Form == rule.Path && deadExceptions[faulty.File] > faulty.Index
			if lacksException || stopsAllWork(a, draft) || mayBeatUnseenDeny(a, draft) {
				clashes[faulty] = true
			}
		}
		for _, draft := range draftsOverAllows(a, list, drafts) {
			clashes[faultyOf[draft]] = true
		}
	}
	return clashes
}

func draftCorrections(
	a *fixes.Audit, found groups, list settings.List,
) ([]*resolve.Rule, map[*resolve.Rule]*resolve.Rule) {
	var drafts []*resolve.Rule
	faultyOf := map[*resolve.Rule]*resolve.Rule{}
	for _, g := range found {
		for _, item := range g.items {
			if g.optIn != fixes.Automatic || item.Rule.List != list {
				continue
			}
			for _, text := range item.Rewrites {
				draft := a.Draft(text, list, g.file)
				drafts = append(drafts, draft)
				faultyOf[draft] = item.Rule
			}
		}
	}
	return drafts, faultyOf
}

// lastDeadExceptions gives the place of each file's last ! rule that does not work, as Write(!.env.example) does not.
func lastDeadExceptions(a *fixes.Audit, list settings.List) map[*layers.File]int {
	last := map[*layers.File]int{}
	for _, r := range a.Rules[list] {
		if r.Flaw != rule.Sound && strings.HasPrefix(r.Spec, "!") {
			last[r.File] = r.Index
		}
	}
	return last
}

// stopsAllWork reports whether a rule covers the ordinary files of a project.
// Whoever writes Write(~/*) means the files at the top of their home.
func stopsAllWork(a *fixes.Audit, draft *resolve.Rule) bool {
	if draft.Form != rule.Path {
		return false
	}
	projects := []string{a.Stack.Project, path.Join(a.Stack.Home, "other-project")}
	return slices.ContainsFunc(projects, func(project string) bool {
		return a.CoversPath(draft, project+"/example/example.example")
	})
}

// mayBeatUnseenDeny reports whether an ask rule would count in a folder whose own settings were not read.
// An exact ask rule beats a wildcard deny rule there.
func mayBeatUnseenDeny(a *fixes.Audit, draft *resolve.Rule) bool {
	reachesFurther := draft.File.Layer == layers.User || draft.File.Layer == layers.Local && a.Stack.BelowGitRoot()
	return reachesFurther && draft.List == settings.Ask && draft.CountsAsExact()
}

// draftsOverAllows returns the drafts that would beat all of a working allow rule.
// Whoever allows Edit(src/**) and denies Write(src/**) wants edits, and no new files.
func draftsOverAllows(a *fixes.Audit, list settings.List, drafts []*resolve.Rule) (over []*resolve.Rule) {
	alone := a.WithOnly(list, drafts)
	for _, allow := range a.Rules[settings.Allow] {
		if allow.Status != resolve.InEffect && allow.Status != resolve.Held {
			continue
		}
		if draft := alone.MatchingAll(allow, list, func(*resolve.Rule) bool { return true }); draft != nil {
			over = append(over, draft)
		}
	}
	return over
}

// overrulesAllows reports whether restrictions that were meant for f would beat all of a working allow rule.
func overrulesAllows(a *fixes.Audit, f *layers.File, meant *guess.Intent) bool {
	return slices.ContainsFunc(settings.Restrictions[:], func(list settings.List) bool {
		var drafts []*resolve.Rule
		for _, text := range meant.Rules[list] {
			drafts = append(drafts, a.Draft(text, list, f))
		}
		return drafts != nil && draftsOverAllows(a, list, drafts) != nil
	})
}
