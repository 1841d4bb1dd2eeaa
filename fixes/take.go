package fixes

import (
	"errors"
	"fmt"
	"slices"

	"permtui/fixes/plan"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
)

// Take applies one of a finding's fixes. It fails the plan if the finding would stay just as it is.
func Take(p *plan.Plan, finding *Finding, fix Fix) *plan.Plan {
	return p.Do(finding.Check.ID.Shown()+": "+fix.Label, func(p *plan.Plan) {
		fix.Edit(p)
		p.Require(finding.whyItStays)
	})
}

// whyItStays is the goal of every fix. A file may hold one mistake twice, so it is enough that one of them goes.
func (f *Finding) whyItStays(before, after *resolve.Resolution) error {
	if left := f.countIn(after); left == 0 || left < f.countIn(before) {
		return nil
	}
	return fmt.Errorf("this would not solve the problem in %s", after.Stack.NameOf(f.File))
}

// countIn counts the listed findings that cannot be told from f.
func (f *Finding) countIn(r *resolve.Resolution) (count int) {
	for _, other := range Find(r, f.Check) {
		if other.Key() == f.Key() && other.Message == f.Message && slices.Equal(other.itemTexts(), f.itemTexts()) {
			count++
		}
	}
	return count
}

// TakeAgain is Take for a finding from an earlier look at the project. leftOut are items of that finding, which only
// a fix with EditOf can leave alone.
func TakeAgain(p *plan.Plan, earlier *Finding, id FixID, leftOut ...Item) *plan.Plan {
	for _, finding := range FindInOrder(p.After(), []*Check{earlier.Check}) {
		fix, offered := finding.Fix(id)
		if !offered || finding.Key() != earlier.Key() {
			continue
		}
		if len(leftOut) > 0 {
			if fix.EditOf == nil {
				p.Fail(errors.New("nothing can be left out of this fix"))
				return p
			}
			fix.Edit = fix.EditOf(finding.itemsWithout(earlier, leftOut))
		}
		return Take(p, finding, fix)
	}
	p.Fail(plan.ErrGone)
	return p
}

// itemsWithout returns the finding's items, less those that were left out of an earlier one. Their places may have
// changed, so it goes by their texts. Of equal texts, the first is still the first.
func (f *Finding) itemsWithout(earlier *Finding, leftOut []Item) (items []Item) {
	isLeftOut := map[*settings.Entry]bool{}
	for _, item := range leftOut {
		isLeftOut[item.Entry()] = true
	}
	unmatched := map[string][]*settings.Entry{}
	for _, item := range earlier.Items {
		unmatched[item.Entry().Text] = append(unmatched[item.Entry().Text], item.Entry())
	}
	for _, item := range f.Items {
		var was *settings.Entry
		if equal := unmatched[item.Entry().Text]; len(equal) > 0 {
			was, unmatched[item.Entry().Text] = equal[0], equal[1:]
		}
		if !isLeftOut[was] {
			items = append(items, item)
		}
	}
	return items
}

// A Request names a check, and perhaps one of its fixes.
type Request struct {
	Check *Check
	Fix   FixID
}

// JoinIDs lists fix ids for people.
func JoinIDs(ids []FixID) redact.Text {
	names := make([]redact.Text, len(ids))
	for i, id := range ids {
		names[i] = id.Shown()
	}
	return redact.Join(names, ", ")
}

// A Skip is a finding that a run of fixes left alone.
type Skip struct {
	Finding *Finding
	Fix     Fix // what the user could ask for; the zero value if there is no edit
	Why     redact.Text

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
	isTried := map[string]bool{}
	findings := FindInOrder(p.After(), []*Check{request.Check})
	for at := 0; at < len(findings); at++ {
		finding := findings[at]
		if isTried[finding.Key()] {
			continue
		}
		isTried[finding.Key()] = true
		if skip := takeNamed(p, finding, request.Fix); skip != nil {
			skipped = append(skipped, *skip)
			continue
		}
		left := FindInOrder(p.After(), []*Check{request.Check})
		isTried[finding.Key()] = len(left) >= len(findings) // while they get fewer, the same key is another mistake
		findings, at = left, -1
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
		return &Skip{Finding: finding, Fix: first, Why: "that fix does not apply here"}
	case finding.OptIn == NeedsFixName && id == "":
		return &Skip{Finding: finding, Fix: fix, Why: onlyByName}
	}
	return takeUnless(p, finding, fix, func(*plan.Plan) redact.Text { return "" })
}

// takeUnless tries a fix on a copy of p. It keeps that and returns nil, unless it fails or object gives a reason.
func takeUnless(p *plan.Plan, finding *Finding, fix Fix, object func(further *plan.Plan) redact.Text) *Skip {
	further := Take(p.Clone(), finding, fix)
	if further.Err != nil {
		return &Skip{Finding: finding, Fix: fix, Why: redact.Show(further.Err.Error()), Err: further.Err}
	}
	if why := object(further); why != "" {
		return &Skip{Finding: finding, Fix: fix, Why: why}
	}
	*p = *further
	return nil
}
