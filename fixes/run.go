package fixes

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Take applies one of a finding's fixes.
func (p *Plan) Take(finding *Finding, fix Fix) *Plan {
	return p.Do(string(finding.Check)+": "+fix.Label, fix.Edit)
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
	Loosens bool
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
		skip.Why = "no such edit applies"
		return skip, false
	case finding.Pick == Never && id == "":
		skip.Why = "it would change a wider file for a narrower one's sake"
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
	case errors.Is(trial.Err, ErrNeedsConsent):
		skip.Why = "it changes your own settings; add --host"
	case trial.Err != nil:
		skip.Why = trial.Err.Error()
	case trial.Effects().Loosens():
		skip.Why, skip.Loosens = "it loosens", true
	default:
		p.Take(finding, fix)
		return skip, true
	}
	return skip, false
}
