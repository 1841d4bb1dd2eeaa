package tidy

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"permtui/fixes/phrase"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/session"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/compare"
	"permtui/resolve/rule"
)

// A Shared is an allow rule that stands in the personal files of several projects.
type Shared struct {
	Copies []*resolve.Rule
	Files  int
}

// Own holds the allow rules in a project's personal file that would mean the same in any project.
type Own struct {
	Project *layers.Stack // nil where that file has no allow rules at all
	Rules   []*resolve.Rule
}

// OwnRules picks them out.
func OwnRules(r *resolve.Resolution) (own Own) {
	for _, f := range r.Stack.FilesOf(layers.Local) {
		if !f.Personal() || f.State != layers.Loaded || f.Escapes {
			continue
		}
		if len(f.Rules[settings.Allow]) > 0 {
			own.Project = r.Stack
		}
		for _, each := range r.Rules[settings.Allow] {
			if each.File == f && canBeShared(each) {
				own.Rules = append(own.Rules, each)
			}
		}
	}
	return own
}

func canBeShared(r *resolve.Rule) bool {
	isPathInProject := r.Form == rule.Path && r.Anchor != rule.AtRoot && r.Anchor != rule.AtHome
	runsProjectFile := rule.IsShell(r.Tool) && strings.Contains(" "+strings.ReplaceAll(r.Key, `\`, "/"), " ./")
	return r.Flaw == rule.Sound && !isPathInProject && !runsProjectFile && !r.Negated() && !redact.HoldsCredential(r.Text)
}

// A meaning is a rule as the engine parses it, however it is spelt.
type meaning struct {
	tool, key string
	form      rule.Form
	anchor    rule.Anchor
}

func meaningOf(r *resolve.Rule) meaning { return meaning{r.Tool, r.Key, r.Form, r.Anchor} }

// FindShared groups the [OwnRules] of many projects, the most shared first. It also counts their files.
func FindShared(projects []Own) (shared []*Shared, files int) {
	byMeaning := map[meaning]*Shared{}
	reader := map[string]*layers.File{} // of the projects that read one file, the first speaks for it
	for _, own := range projects {
		if own.Project != nil && own.Rules == nil {
			files++
		}
		for _, each := range own.Rules {
			reader[each.File.Real] = cmp.Or(reader[each.File.Real], each.File)
			if reader[each.File.Real] != each.File {
				continue
			}
			found := byMeaning[meaningOf(each)]
			if found == nil {
				found = &Shared{}
				byMeaning[meaningOf(each)] = found
				shared = append(shared, found)
			}
			if len(found.Copies) == 0 || found.Copies[len(found.Copies)-1].File != each.File {
				found.Files++
			}
			found.Copies = append(found.Copies, each)
		}
	}
	slices.SortStableFunc(shared, func(a, b *Shared) int { return b.Files - a.Files })
	return shared, files + len(reader)
}

// DraftShared proposes moving to the user file what at least half of the projects have, and removing the copies of
// what is there already. r is any resolution that has read the user file.
func DraftShared(r *resolve.Resolution, projects []Own) *List {
	user := r.Stack.File(layers.User)
	list := &List{Past: &session.History{}}
	list.Before = len(user.Rules[settings.Allow])
	for _, own := range projects {
		if own.Rules != nil {
			list.projects = append(list.projects, own.Project)
		}
	}
	shared, files := FindShared(projects)
	for _, each := range shared {
		list.Before += len(each.Copies)
		row := &Row{Kind: Share, Old: each.Copies, Why: "in " + phrase.Count(each.Files, "project")}
		draft := r.Draft(each.Copies[0].Text, settings.Allow, user)
		isInUserFile := func(wide *resolve.Rule) bool { return wide.File == user && canStandFor(wide, draft) }
		switch {
		case r.MatchingAll(draft, settings.Allow, isInUserFile) != nil:
			row.Kind, row.IsTicked = Remove, true
			row.Why += ", and your user settings cover it"
			list.Rows = append(list.Rows, row)
			continue
		case each.Files < routine:
			continue
		case !mayPropose(r, draft):
			row.Why += ", but too risky for all of them"
		case 2*each.Files < files:
			row.Why += ", which is fewer than half"
		default:
			row.IsTicked = true
		}
		row.Options = [][]*resolve.Rule{{draft}}
		list.Rows = append(list.Rows, row)
	}
	return list
}

// keepsApprovals is the goal of sharing: whatever ran without asking in a project still does.
func keepsApprovals(before, after *resolve.Resolution) error {
	isHere := func(from compare.Viewpoint) bool { return from == compare.Here }
	for d := range compare.From(before).Differences(compare.Change{After: after, From: isHere}) {
		if d.Example != nil && !d.Loosens && !d.Gained {
			return fmt.Errorf("this would not work: in %s, %s would no longer run without asking",
				after.Stack.Tilde(after.Stack.Project), d.Example.Shown())
		}
	}
	return nil
}
