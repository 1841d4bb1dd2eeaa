package plan

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"permtui/fixes/edit"
	"permtui/layers/expectation"
	"permtui/layers/jsondoc"
	"permtui/layers/redact"
)

// Expect records an expectation. A call leaves the other lists of calls, which would contradict it.
func (p *Plan) Expect(kind expectation.Kind, text string) {
	f := p.stack.Expectations
	p.refuseFaultyExpectations(text)
	if !f.Present() {
		p.Set(f, []string{expectation.KeyVersion}, strconv.Itoa(expectation.Version))
	}
	for _, other := range expectation.Kinds {
		if other == kind || slices.Contains([]expectation.Kind{kind, other}, expectation.Never) {
			continue
		}
		p.Edit(f, func(doc *edit.Doc) error {
			removals := map[int][]string{}
			for at, item := range jsondoc.Items(doc.Get(other.String())) {
				if item.Str == text {
					removals[at] = nil
				}
			}
			doc.Replace([]string{other.String()}, removals)
			return nil
		})
	}
	p.Add(f, []string{kind.String()}, text)
}

// Accept adds subjects to the findings that the team intends. reason may be empty.
func (p *Plan) Accept(subjects []expectation.Subject, reason string) {
	f := p.stack.Expectations
	p.refuseFaultyExpectations(reason)
	have := f.Expected.AcceptedSubjects()
	var entries []string
	for _, subject := range subjects {
		if !have[subject] {
			entries = append(entries, subject.Entry(reason))
			have[subject] = true
		}
	}
	if entries != nil {
		p.Set(f, []string{expectation.KeyVersion}, strconv.Itoa(expectation.AcceptingVersion))
		p.Edit(f, func(doc *edit.Doc) error { return doc.Append([]string{expectation.KeyAccepted}, entries...) })
	}
}

// refuseFaultyExpectations fails the plan unless a text may go into the team's file.
func (p *Plan) refuseFaultyExpectations(text string) {
	f := p.stack.Expectations
	if faults := f.Expected.Faults; faults != nil {
		p.Fail(fmt.Errorf("first fix %s: %s", p.stack.Where(f, faults[0].Offset), faults[0].Cause))
	}
	if redact.HoldsCredential(text) {
		p.Fail(errors.New("that would put a credential into the team's file"))
	}
}
