package fixes

import (
	"slices"
	"strings"

	"permtui/fixes/plan"
)

// Take applies one of a finding's fixes.
func Take(p *plan.Plan, finding *Finding, fix Fix) *plan.Plan {
	return p.Do(string(finding.Check.ID)+": "+fix.Label, fix.Edit)
}

// TakeAgain is Take for a finding from an earlier look at the project. Only a fix with EditOf can leave items out.
func TakeAgain(p *plan.Plan, earlier *Finding, id FixID, leftOut ...Item) *plan.Plan {
	for _, finding := range FindInOrder(p.After(), []*Check{earlier.Check}) {
		fix, offered := finding.Fix(id)
		if !offered || finding.Key() != earlier.Key() {
			continue
		}
		if len(leftOut) > 0 {
			fix.Edit = fix.EditOf(without(finding.Items, leftOut))
		}
		return Take(p, finding, fix)
	}
	p.Fail(plan.ErrGone)
	return p
}

// without knows an item by its text, since its place may have changed.
func without(items, leftOut []Item) []Item {
	isLeftOut := map[string]bool{}
	for _, item := range leftOut {
		isLeftOut[item.entry().Text] = true
	}
	return slices.DeleteFunc(slices.Clone(items), func(item Item) bool { return isLeftOut[item.entry().Text] })
}

// A Request names a check, and perhaps one of its fixes.
type Request struct {
	Check *Check
	Fix   FixID
}

// JoinIDs lists fix ids for people.
func JoinIDs(ids []FixID) string {
	names := make([]string, len(ids))
	for i, id := range ids {
		names[i] = string(id)
	}
	return strings.Join(names, ", ")
}

// A Skip is a finding that a run of fixes left alone.
type Skip struct {
	Finding *Finding
	Fix     Fix // what the user could ask for; the zero value if there is no edit
	Why     string

	Err error // why the fix failed, if it was tried and did
}

// TakeRequested takes the fixes that the user named. What it cannot take it skips, and goes on.
func TakeRequested(p *plan.Plan, requests []Request) (skipped []Skip) {
	for _, request := range requests {
		skipped = append(skipped, takeAll(p, request)...)
	}
	return skipped
}

// takeAll takes one fix at a time and finds again in between, since two sound fixes can add up to a wrong one.
func takeAll(p *plan.Plan, request Request) (skipped []Skip) {
	tried := map[string]bool{}
	findings := FindInOrder(p.After(), []*Check{request.Check})
	for len(findings) > 0 {
		finding := findings[0]
		findings = findings[1:]
		if tried[finding.Key()] {
			continue
		}
		tried[finding.Key()] = true
		if skip := takeNamed(p, finding, request.Fix); skip != nil {
			skipped = append(skipped, *skip)
		} else {
			findings = FindInOrder(p.After(), []*Check{request.Check})
		}
	}
	return skipped
}

// takeNamed returns nil if it took the fix.
func takeNamed(p *plan.Plan, finding *Finding, id FixID) *Skip {
	fix, offered := finding.Fix(id)
	first, hasEdit := finding.Fix("")
	switch {
	case !hasEdit:
		return &Skip{Finding: finding, Why: noEdit}
	case !offered:
		return &Skip{Finding: finding, Fix: first, Why: "it has no such fix"}
	case finding.OptIn == NeedsFixName && id == "":
		return &Skip{Finding: finding, Fix: fix, Why: onlyByName}
	}
	further := Take(p.Clone(), finding, fix)
	if further.Err != nil {
		return &Skip{Finding: finding, Fix: fix, Why: further.Err.Error(), Err: further.Err}
	}
	*p = *further
	return nil
}
