package fixes

import (
	"cmp"
	"maps"
	"slices"

	"permtui/layers"
	"permtui/layers/expectation"
	"permtui/layers/redact"
)

// Subjects names the finding for the team's list of accepted ones: once for each item, so that a new item shows again.
// It is nil for what is not the team's to accept: a personal file, or the team's own expectations.
func (f *Finding) Subjects(stack *layers.Stack) (subjects []expectation.Subject) {
	if !f.File.ComesWithClone() || f.File.Format == layers.ExpectationsJSON || f.Check.OfConversation {
		return nil
	}
	if f.Items == nil {
		return []expectation.Subject{subjectOf(stack, f.Check, f.File, cmp.Or(redact.Show(f.Kind), storedTags[f.Tag], f.Tag))}
	}
	for _, item := range f.Items {
		subjects = append(subjects, subjectOf(stack, f.Check, f.FileOf(&item), item.Shown()))
	}
	return subjects
}

// subjectOf never leaves the item empty, which would stand for any.
func subjectOf(stack *layers.Stack, check *Check, f *layers.File, item redact.Text) expectation.Subject {
	return expectation.Subject{
		Check: string(check.ID),
		File:  stack.Portable(f.Path),
		Item:  cmp.Or(check.ID.storedName(string(item)), "(no name)"),
	}
}

// acceptedIn is empty for a folder that the user has not trusted, which could otherwise hide what it brings.
func acceptedIn(stack *layers.Stack) map[expectation.Subject]bool {
	if stack.Trust == layers.Untrusted {
		return nil
	}
	accepted := stack.Expectations.Expected.AcceptedSubjects()
	// An item is stored as it was shown, and an earlier release may have masked less of it.
	for subject, holds := range maps.Clone(accepted) {
		subject.Item = string(redact.Show(subject.Item))
		accepted[subject] = holds
	}
	return accepted
}

// Accepts reports whether the team accepts one item in a file, for a check that groups such items apart.
func (a *Audit) Accepts(f *layers.File, item *Item) bool {
	return a.acceptsAll([]expectation.Subject{subjectOf(a.Stack, a.check, f, item.Shown())})
}

func (a *Audit) acceptsAll(subjects []expectation.Subject) bool {
	isOpen := func(subject expectation.Subject) bool {
		return !slices.ContainsFunc(subject.Widenings(), func(wide expectation.Subject) bool { return a.accepted[wide] })
	}
	return subjects != nil && !slices.ContainsFunc(subjects, isOpen)
}

// Accepted returns those of the findings that the team accepts.
func Accepted(findings []*Finding) (accepted []*Finding) {
	for _, f := range findings {
		if f.IsAccepted {
			accepted = append(accepted, f)
		}
	}
	return accepted
}
