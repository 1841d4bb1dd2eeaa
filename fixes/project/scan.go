package project

import (
	"sync"

	"permtui/fixes"
	"permtui/fixes/checks"
	"permtui/layers"
	"permtui/resolve"
	"permtui/resolve/agent"
)

// A Scan is one pass over many projects.
type Scan struct {
	Source
	Which    layers.Selection
	Progress *layers.Progress
	// Common is a project that has no files of its own, and so shows what all have from the user. Each sets it.
	Common *resolve.Resolution

	commonFindings func() []*fixes.Finding
	marks          func() []string
}

// Each resolves every project, and returns what judge makes of each. The user's rules are parsed and indexed once.
func Each[T any](scan *Scan, judge func(*resolve.Resolution) T) ([]T, error) {
	begin := func(stack *layers.Stack) {
		scan.Common = scan.ResolveStack(stack)
		scan.commonFindings = sync.OnceValue(func() []*fixes.Finding { return fixes.Find(scan.Common, checks.All()...) })
		scan.marks = sync.OnceValue(scan.Marks)
	}
	return layers.Scan(scan.Machine, scan.Request, scan.Which, scan.Progress, begin, func(stack *layers.Stack) T {
		return judge(scan.Common.Again(stack))
	})
}

// Check is [Source.Check] for a project that Each gives.
func (scan *Scan) Check(r *resolve.Resolution) *Checked {
	c := &Checked{Resolution: r, Source: scan.Source, Agents: agent.Resolve(r), Marks: scan.marks()}
	c.Source.Request.Project = r.Stack.Project
	found := fixes.FindBeside(r, c.Agents, scan.commonFindings(), checks.All()...)
	c.Findings, c.Intended = fixes.SetAside(found, r.Stack.Project, c.Marks)
	c.Accepted = fixes.Accepted(found)
	return c
}
