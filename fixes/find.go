package fixes

import (
	"slices"
	"sync"

	"permtui/fixes/plan"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/agent"
)

// An Audit is one run of one check over a resolution.
type Audit struct {
	*resolve.Resolution
	Agents []*agent.Resolved
	// Trial tests what adding or removing a rule would change. Each check has its own.
	Trial *resolve.Trial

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
	a.findings = append(a.findings, &finding)
}

// Find runs checks, and returns the findings that are listed, worst first.
func Find(r *resolve.Resolution, checks ...*Check) []*Finding {
	findings := slices.DeleteFunc(FindInOrder(r, checks), func(f *Finding) bool { return f.Unlisted })
	slices.SortStableFunc(findings, func(a, b *Finding) int { return b.gravity() - a.gravity() })
	return findings
}

// gravity puts a guard that does not protect above any other error.
func (f *Finding) gravity() int {
	if f.Exposes {
		return Error.rank() + 1
	}
	return f.Severity.rank()
}

// FindInOrder is Find with every finding, in the order of the checks.
func FindInOrder(r *resolve.Resolution, checks []*Check) []*Finding {
	const manyRules = 500 // from here, running the checks side by side repays starting a thread
	agents := agent.Resolve(r.Stack)
	audits := make([]Audit, len(checks))
	var running sync.WaitGroup
	for i, check := range checks {
		audits[i] = Audit{Resolution: r, Agents: agents, Trial: r.NewTrial(), check: check}
		if len(r.Rules[settings.Allow]) >= manyRules {
			running.Go(func() { check.Find(&audits[i]) })
		} else {
			check.Find(&audits[i])
		}
	}
	running.Wait()
	var findings []*Finding
	for _, a := range audits {
		findings = append(findings, a.findings...)
	}
	return findings
}
