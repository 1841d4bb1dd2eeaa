package fixes

import (
	"slices"

	"permtui/fixes/plan"
	"permtui/layers"
	"permtui/layers/expectation"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/agent"
	"permtui/resolve/compare"
	"permtui/resolve/parallel"
)

// An Audit is one run of one check over a resolution.
type Audit struct {
	*resolve.Resolution
	Agents []*agent.Resolved
	// Baseline tests what adding or removing a rule would change.
	Baseline *compare.Baseline

	checked  *layers.File // its rules were checked already; nil for none
	accepted map[expectation.Subject]bool
	check    *Check
	findings []*Finding
}

// Report adds a finding.
func (a *Audit) Report(finding Finding) {
	finding.Check = a.check
	if finding.Exposes {
		finding.Severity = Error
	}
	if !plan.Owned(finding.File) {
		finding.Fixes = slices.DeleteFunc(finding.Fixes, func(fix Fix) bool { return fix.Edit != nil })
	}
	finding.IsAccepted = len(a.accepted) > 0 && a.acceptsAll(finding.Subjects(a.Stack))
	a.findings = append(a.findings, &finding)
}

// Find runs checks, and returns the findings that are listed, worst first.
func Find(r *resolve.Resolution, checks ...*Check) []*Finding { return listed(FindInOrder(r, checks)) }

// FindWithAgents is Find for a caller that has resolved the other agents already.
func FindWithAgents(r *resolve.Resolution, agents []*agent.Resolved, checks ...*Check) []*Finding {
	return listed(run(r, agents, checks, nil))
}

// FindBeside is FindWithAgents for one of many projects. It takes over what was found in the rules of the user file,
// which they share, and does not check those again.
func FindBeside(r *resolve.Resolution, agents []*agent.Resolved, earlier []*Finding, checks ...*Check) []*Finding {
	findings := slices.DeleteFunc(run(r, agents, checks, r.Stack.File(layers.User)), (*Finding).IsOfUserRules)
	for _, f := range earlier {
		if f.IsOfUserRules() {
			findings = append(findings, f)
		}
	}
	return listed(findings)
}

// IsOfUserRules reports whether the finding lists rules of the user file.
func (f *Finding) IsOfUserRules() bool {
	return f.File.Layer == layers.User && f.Items != nil && f.Items[0].Rule != nil
}

// Agent returns one of Agents, or nil.
func (a *Audit) Agent(which agent.Agent) *agent.Resolved {
	for _, other := range a.Agents {
		if other.Agent == which {
			return other
		}
	}
	return nil
}

// RulesToCheck returns the rules of a list, weakest file first.
func (a *Audit) RulesToCheck(list settings.List) []*resolve.Rule {
	rules := a.Rules[list]
	if len(rules) > 0 && rules[0].File == a.checked { // the user file is the weakest
		return rules[len(a.checked.Rules[list]):]
	}
	return rules
}

// listed is nil if no finding is left.
func listed(all []*Finding) (findings []*Finding) {
	for _, f := range all {
		if !f.Unlisted {
			findings = append(findings, f)
		}
	}
	slices.SortStableFunc(findings, func(a, b *Finding) int { return b.rank() - a.rank() })
	return findings
}

// rank puts a restriction that does not protect above any other error.
func (f *Finding) rank() int {
	if f.Exposes {
		return int(Error) + 1
	}
	return int(f.Severity)
}

// FindInOrder is Find with every finding that is open to a fix, in the order of the checks.
func FindInOrder(r *resolve.Resolution, checks []*Check) []*Finding {
	return slices.DeleteFunc(run(r, agent.Resolve(r), checks, nil), func(f *Finding) bool { return f.IsAccepted })
}

func run(r *resolve.Resolution, agents []*agent.Resolved, checks []*Check, checked *layers.File) []*Finding {
	baseline, accepted := compare.From(r.WithoutSizeLimit()), acceptedIn(r.Stack)
	return slices.Concat(parallel.Map(checks, func(check *Check) []*Finding {
		audit := Audit{Resolution: r, Agents: agents, Baseline: baseline, checked: checked, accepted: accepted, check: check}
		check.Find(&audit)
		return audit.findings
	})...)
}
