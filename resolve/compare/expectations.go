package compare

import (
	"slices"
	"sync"

	"permtui/layers"
	"permtui/layers/expectation"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/rule"
)

// expected is one entry of the expectations file.
type expected struct {
	kind expectation.Kind
	call resolve.Call // for a target, its text stands as the subject
}

func expectedOf(kind expectation.Kind, entry settings.Entry) expected {
	if kind == expectation.Never {
		return expected{kind, resolve.Call{Subject: entry.Text}}
	}
	call, _ := resolve.ParseCall(entry.Text) // the text is not empty
	return expected{kind, call}
}

// expectedIn leaves out all of a file that has a fault, since check then stops at the fault.
func expectedIn(r *resolve.Resolution) map[expected]bool {
	entries := map[expected]bool{}
	f := r.Stack.Expectations
	for _, kind := range expectation.Kinds {
		for _, entry := range f.Expected.Lists[kind] {
			entries[expectedOf(kind, entry)] = f.Expected.Faults == nil
		}
	}
	return entries
}

// ofExpectations returns the expectations that came or went. Losing one that holds Claude back loosens.
func (c sides) ofExpectations() (differences []Difference) {
	had, has := expectedIn(c.before), expectedIn(c.after)
	isCovered := c.coveredByNever()
	add := func(f *layers.File, own, other map[expected]bool, gained bool) {
		for _, kind := range expectation.Kinds {
			for _, entry := range f.Expected.Lists[kind] {
				each := expectedOf(kind, entry)
				if !own[each] || other[each] || !gained && kind == expectation.Never && isCovered(entry.Text) {
					continue
				}
				isNowStricter := kind == expectation.Asks && has[expected{expectation.Denies, each.call}]
				differences = append(differences, Difference{
					Kind:    OfGrant,
					Gained:  gained,
					Loosens: !gained && kind != expectation.Runs && !isNowStricter,
					Subject: "the expectation " + redact.Name(kind) + " " + redact.Show(entry.Text),
					Place:   resolve.Place{File: f, Offset: entry.Offset},
				})
			}
		}
	}
	add(c.before.Stack.Expectations, had, has, false)
	add(c.after.Stack.Expectations, has, had, true)
	return slices.Concat(differences, onlyAcceptedIn(c.before, c.after, false), onlyAcceptedIn(c.after, c.before, true))
}

// onlyAcceptedIn returns the findings that one side accepts and the other does not. Accepting one more loosens.
func onlyAcceptedIn(own, other *resolve.Resolution, gained bool) (differences []Difference) {
	f := own.Stack.Expectations
	inOther := other.Stack.Expectations.Expected.AcceptedSubjects()
	for _, entry := range f.Expected.Accepted {
		isInOther := slices.ContainsFunc(entry.Widenings(), func(wide expectation.Subject) bool { return inOther[wide] })
		if !isInOther && f.Expected.Faults == nil {
			differences = append(differences, Difference{
				Kind:    OfGrant,
				Gained:  gained,
				Loosens: gained,
				Subject: "the acceptance of " + entry.Shown(),
				Place:   resolve.Place{File: f, Offset: entry.Offset},
			})
		}
	}
	return differences
}

// coveredByNever returns a test for a lost target of never: whether those that remain name all of its files.
func (c sides) coveredByNever() func(target string) bool {
	r := c.after
	team := r.Stack.File(layers.Project).Gone()
	remaining := sync.OnceValue(func() *resolve.Resolution {
		var drafts []*resolve.Rule
		for _, entry := range r.Stack.Expectations.Expected.Lists[expectation.Never] {
			drafts = append(drafts, r.Draft(entry.Text, settings.Deny, team))
		}
		return r.WithOnly(settings.Deny, drafts)
	})
	return func(target string) bool {
		lost := r.Draft(target, settings.Deny, team)
		if lost.Form != rule.Path || lost.Flaw != rule.Sound || r.Stack.Expectations.Expected.Faults != nil {
			return false
		}
		paths, isCovered := pathsOf(remaining(), lost, c.filler)
		for p := range paths {
			isCovered = isCovered && remaining().MatchesPath(lost, p)
		}
		return isCovered
	}
}
