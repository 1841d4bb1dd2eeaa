package fixes

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"permtui/layers"
	"permtui/resolve"
)

// Take applies one of a finding's fixes.
func (p *Plan) Take(finding *Finding, fix Fix) *Plan {
	return p.Do(string(finding.Check)+": "+fix.Label, fix.Edit)
}

// ErrGone says that what a change was aimed at is no longer in the files.
var ErrGone = errors.New("that is no longer there: the files have changed")

// TakeAgain is Take for a finding from an earlier look at the project.
func (p *Plan) TakeAgain(earlier *Finding, id FixID) *Plan {
	check, _ := Lookup(earlier.Check) // it made the finding
	for _, finding := range Find(p.After(), check) {
		if fix, offered := finding.Fix(id); offered && finding.Key() == earlier.Key() {
			return p.Take(finding, fix)
		}
	}
	p.fail(ErrGone)
	return p
}

// Again returns the file that is now where one from an earlier look was.
func (p *Plan) Again(earlier *layers.File) *layers.File {
	if at := slices.IndexFunc(p.stack.Files, func(f *layers.File) bool { return f.Path == earlier.Path && f.Layer == earlier.Layer }); at >= 0 {
		return p.stack.Files[at]
	}
	p.fail(ErrGone)
	return earlier
}

// FindAgain returns the rules that are now where those from an earlier look were, and whether all are.
func (p *Plan) FindAgain(earlier []*resolve.Rule) (found []*resolve.Rule, all bool) {
	if len(earlier) == 0 {
		return nil, true
	}
	type identity struct {
		path, text string
		list       layers.List
	}
	// Of equal rules, the one in the same place is meant, if it is still there.
	candidates := map[identity][]*resolve.Rule{}
	for _, r := range slices.Concat(p.After().Rules[:]...) {
		key := identity{r.File.Path, r.Text, r.List}
		candidates[key] = append(candidates[key], r)
	}
	for _, r := range earlier {
		if equal := candidates[identity{r.File.Path, r.Text, r.List}]; equal != nil {
			at, _ := slices.BinarySearchFunc(equal, r.Index, func(other *resolve.Rule, index int32) int { return int(other.Index - index) })
			found = append(found, equal[min(at, len(equal)-1)])
		}
	}
	return found, len(found) == len(earlier)
}

// A Request names a check, and perhaps one of its fixes.
type Request struct {
	Check *Check
	Fix   FixID
}

// ParseRequest reads CHECK or CHECK:FIX.
func ParseRequest(text string) (Request, error) {
	id, fix, _ := strings.Cut(text, ":")
	check, err := Lookup(CheckID(id))
	if err == nil && fix != "" && !slices.Contains(check.Fixes, FixID(fix)) {
		err = fmt.Errorf("%s has no fix %q; it has %s", id, fix, cmp.Or(JoinIDs(check.Fixes), "none"))
	}
	return Request{check, FixID(fix)}, err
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

// Mend takes the requested fixes, or with no requests every default fix. What it cannot take it skips, and goes on.
// intended holds the marks of the findings that a run with no requests leaves alone.
func (p *Plan) Mend(requests []Request, intended []string) (skipped []Skip) {
	if requests == nil {
		return p.takeDefaults(intended)
	}
	for _, request := range requests {
		skipped = append(skipped, p.takeRequested(request)...)
	}
	return skipped
}

// takeRequested takes one fix at a time and finds again in between, since two sound fixes can add up to a wrong one.
func (p *Plan) takeRequested(request Request) (skipped []Skip) {
	tried := map[string]bool{}
	findings := Find(p.After(), request.Check)
	for len(findings) > 0 {
		finding := findings[0]
		findings = findings[1:]
		if tried[finding.Key()] {
			continue
		}
		tried[finding.Key()] = true
		if skip := p.takeNamed(finding, request.Fix); skip != nil {
			skipped = append(skipped, *skip)
		} else {
			findings = Find(p.After(), request.Check)
		}
	}
	return skipped
}

// takeNamed returns nil if it took the fix.
func (p *Plan) takeNamed(finding *Finding, id FixID) *Skip {
	fix, offered := finding.Fix(id)
	first, hasEdit := finding.Fix("")
	switch {
	case !hasEdit:
		return &Skip{Finding: finding, Why: noEdit}
	case !offered:
		return &Skip{Finding: finding, Fix: first, Why: "it has no such fix"}
	case finding.Naming == ByFix && id == "":
		return &Skip{Finding: finding, Fix: fix, Why: onlyByName}
	}
	further := p.Clone().Take(finding, fix)
	if further.Err != nil {
		return &Skip{Finding: finding, Fix: fix, Why: further.Err.Error(), Err: further.Err}
	}
	*p = *further
	return nil
}
