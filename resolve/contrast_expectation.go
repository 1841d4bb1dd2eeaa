package resolve

import (
	"permtui/layers"
	"permtui/layers/expectation"
	"permtui/layers/redact"
	"permtui/layers/settings"
)

// A promise is one expectation, however it is spelt.
type promise struct {
	kind expectation.Kind
	call Call // for a target, its text stands as the subject
}

func promiseOf(kind expectation.Kind, entry settings.Entry) promise {
	if kind == expectation.Never {
		return promise{kind, Call{Subject: entry.Text}}
	}
	call, _ := ParseCall(entry.Text) // the text is not empty
	return promise{kind, call}
}

// promises leaves out all of a file that has a fault, since check then stops at the fault.
func (r *Resolution) promises() map[promise]bool {
	made := map[promise]bool{}
	f := r.Stack.Expectations
	for _, kind := range expectation.Kinds {
		for _, entry := range f.Expected.Lists[kind] {
			made[promiseOf(kind, entry)] = f.Expected.Faults == nil
		}
	}
	return made
}

// ofExpectations returns the expectations that came or went. Losing one that holds Claude back loosens.
func (c contrast) ofExpectations() (differences []Difference) {
	had, has := c.before.promises(), c.after.promises()
	add := func(f *layers.File, own, other map[promise]bool, gained bool) {
		for _, kind := range expectation.Kinds {
			for _, entry := range f.Expected.Lists[kind] {
				made := promiseOf(kind, entry)
				if !own[made] || other[made] {
					continue
				}
				isNowStricter := kind == expectation.Asks && has[promise{expectation.Denies, made.call}]
				differences = append(differences, Difference{
					Kind:    OfGrant,
					Gained:  gained,
					Loosens: !gained && kind != expectation.Runs && !isNowStricter,
					Subject: "the expectation " + kind.String() + " " + redact.Show(entry.Text),
					Place:   &Place{f, entry.Offset},
				})
			}
		}
	}
	add(c.before.Stack.Expectations, had, has, false)
	add(c.after.Stack.Expectations, has, had, true)
	return differences
}
