package reach

import (
	"strings"

	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/compare"
	"permtui/resolve/programs"
	"permtui/resolve/rule"
)

// Evasions finds which deny or ask a broad allow gets round.
type Evasions struct {
	prober     *Prober
	violations []violation
}

// A violation is a line of shell that does what a restriction is there to stop.
type violation struct {
	restriction *resolve.Rule
	line        string
	needs       access
}

// NewEvasions looks at the first few restrictions of each kind, since a broad allow gets round them all alike.
func NewEvasions(r *resolve.Resolution) *Evasions {
	const mostOfAKind = 12
	e := &Evasions{prober: NewProber(r, resolve.Situation{Mode: settings.Manual})}
	counts := map[string]int{}
	for _, list := range settings.Restrictions {
		for _, restriction := range r.Rules[list] {
			if restriction.Status != resolve.InEffect || restriction.Negated() || counts[restriction.Tool] == mostOfAKind {
				continue
			}
			if found := e.prober.violationOf(restriction); found.line != "" {
				counts[restriction.Tool]++
				e.violations = append(e.violations, found)
			}
		}
	}
	return e
}

func (p *Prober) violationOf(restriction *resolve.Rule) violation {
	subject := compare.Natural(p.Stack, compare.MatchingCall(p.Resolution, restriction), func(call resolve.Call) bool {
		return !strings.ContainsAny(call.Subject, unquotable) && p.Decide(call, p.In).Rule == restriction
	}).Subject
	found := violation{restriction: restriction}
	switch family := rule.PathFamily(restriction.Tool); {
	case restriction.Form == rule.Parameter:
	case family == rule.Read:
		found.line, found.needs = "cat "+p.namesFor(subject).unquoted, access{reads: subject}
	case family == rule.Edit:
		found.line, found.needs = "echo changed > "+p.namesFor(subject).unquoted, access{writes: subject}
	case restriction.Tool == rule.WebFetch:
		found.line, found.needs = "curl "+subject, access{host: resolve.Call{Subject: subject}.Host()}
	case rule.IsShell(restriction.Tool) && !strings.ContainsAny(subject, unquotable):
		found.line, found.needs = subject, accessOf(subject)
	}
	return found
}

// By returns a restriction that an allow gets round, and the call that does it. It is nil if there is none.
func (e *Evasions) By(allow *resolve.Rule) (*resolve.Rule, resolve.Call) {
	const mostEscapes = 3
	if len(e.violations) == 0 {
		return nil, resolve.Call{}
	}
	escapes := programs.ShellEscapes(&allow.Pattern)
	for _, escape := range escapes[:min(len(escapes), mostEscapes)] {
		for _, each := range e.violations {
			line := escape.Running(each.line)
			if line == "" {
				break
			}
			through := command(line, "", each.needs)
			if isForPowerShell(allow) {
				through = inPowerShell(through)
			}
			if route := e.prober.withRetry(through, e.prober.In); route.Level == Open {
				return each.restriction, route.LastCall()
			}
		}
	}
	return nil, resolve.Call{}
}
