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

	NeedsConsent bool
}

// Mend takes the requested fixes, or with no requests every default fix that
// needs no choice and does not loosen. It takes one at a time and finds again in
// between, since two sound fixes can add up to a wrong one.
func (p *Plan) Mend(requests []Request, intended []string) (skipped []Skip) {
	named := requests != nil
	if !named {
		for _, check := range Checks() {
			requests = append(requests, Request{Check: check})
		}
	}
	for _, request := range requests {
		tried := map[string]bool{}
		for more := true; more && p.Err == nil; {
			findings := Find(p.After(), request.Check)
			if !named {
				findings, _ = SetAside(findings, p.stack.Project, intended)
			}
			more = false
			for _, finding := range findings {
				if tried[finding.Key()] {
					continue
				}
				tried[finding.Key()] = true
				skip, taken := p.try(finding, request.Fix, named)
				if more = taken; taken {
					break
				}
				skipped = append(skipped, skip)
			}
		}
	}
	return skipped
}

func (p *Plan) try(finding *Finding, id FixID, named bool) (skip Skip, taken bool) {
	fix, found := finding.Fix(id)
	skip = Skip{Finding: finding, Fix: fix}
	switch {
	case !found:
		skip.Fix, _ = finding.Fix("")
		if skip.Why = "it has no such fix"; skip.Fix.Edit == nil {
			skip.Why = "permtui has no edit for it"
		}
		return skip, false
	case finding.Pick == Never && id == "":
		skip.Why = "it has no default fix"
		return skip, false
	case finding.Pick == WhenNamed && !named:
		skip.Why = "it needs your choice"
		return skip, false
	case named:
		p.Take(finding, fix)
		return skip, true
	}
	trial := NewPlan(p.After()).Take(finding, fix)
	switch {
	case trial.NeedsConsent():
		skip.Why, skip.NeedsConsent = "it needs your own settings", true
	case trial.Err != nil:
		skip.Why = trial.Err.Error()
	default:
		if effects := trial.Effects(); effects.Loosens() {
			skip.Why = "it loosens (" + effects.List[0].Text + ")"
			break
		}
		p.Take(finding, fix)
		return skip, true
	}
	return skip, false
}
