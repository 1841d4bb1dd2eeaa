package project

import (
	"cmp"
	"slices"
	"sync"

	"permtui/fixes/tidy"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/session"
	"permtui/resolve"
	"permtui/resolve/history"
)

// A History is what the past calls show, with the rules that tidy would add for them.
type History struct {
	*history.Summary
	Proposals []Proposed // the most used first
}

// A Proposed is a row of tidy's that adds rules.
type Proposed struct {
	Rule  string
	Saves int // the calls that need it
	Layer layers.Layer
}

// HistoryOf replays a project's past calls.
func HistoryOf(r *resolve.Resolution, past *session.History) *History {
	r = r.ForReplay()
	forTidy, newRules := tidy.NewRules(r, past)
	h := &History{Summary: history.Summarize(r, past, forTidy)}
	// Where today's mode neither asks nor denies, no rule can save a prompt.
	isStopped := func(g *history.Group) bool { return g.Outlook == history.Denied }
	if h.Asking == 0 && !slices.ContainsFunc(h.Groups, isStopped) {
		return h
	}
	for _, row := range newRules() {
		for _, each := range row.New() {
			if row.IsTicked && row.Count > 0 {
				h.Proposals = append(h.Proposals, Proposed{each.Text, row.Count, each.File.Layer})
			}
		}
	}
	return h
}

// Histories is the past calls of many projects.
type Histories struct {
	Common   *resolve.Resolution // see [Scan]
	Projects []NamedHistory      // those that have any calls, with the most prompts first
	All      *History
}

// A NamedHistory is one project's part of many.
type NamedHistory struct {
	Path string
	Name redact.Text
	*History
}

// Histories replays the past calls of every project.
func (scan *Scan) Histories() (*Histories, error) {
	archive := sync.OnceValue(func() *session.Archive {
		return session.OpenArchive(scan.Machine, scan.Common.Stack.Consent)
	})
	if scan.Which == layers.AllKnown { // transcripts outlive their project
		scan.Which = layers.EverKnown
	}
	projects, err := Each(scan, func(r *resolve.Resolution) NamedHistory {
		h := HistoryOf(r, archive().History(r.Stack.Project, scan.Since, &layers.Progress{}))
		h.Unused, h.Usage = nil, nil // they are of no use for many, and would keep each alive
		if !r.Stack.Disk.IsDir(r.Stack.Project) {
			h.Proposals = nil
		}
		return NamedHistory{r.Stack.Project, scan.NameOf(r), h}
	})
	isListed := map[string]bool{}
	for _, p := range projects {
		isListed[p.Path] = true
	}
	projects = slices.DeleteFunc(projects, func(p NamedHistory) bool {
		owner := session.Owner(scan.Machine, p.Path)
		return p.Calls == 0 || owner != p.Path && isListed[owner] // its owner has counted it
	})
	slices.SortStableFunc(projects, func(a, b NamedHistory) int { return b.Prompts - a.Prompts })
	var summaries []*history.Summary
	saves := map[string]int{}
	for _, p := range projects {
		summaries = append(summaries, p.Summary)
		for _, each := range p.Proposals {
			saves[each.Rule] += each.Saves
		}
	}
	all := &History{Summary: history.Combine(summaries)}
	for text, count := range saves {
		all.Proposals = append(all.Proposals, Proposed{Rule: text, Saves: count})
	}
	slices.SortFunc(all.Proposals, func(a, b Proposed) int { return cmp.Or(b.Saves-a.Saves, cmp.Compare(a.Rule, b.Rule)) })
	return &Histories{scan.Common, projects, all}, err
}
