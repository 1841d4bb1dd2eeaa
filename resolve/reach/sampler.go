package reach

import (
	"iter"

	"permtui/layers"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/rule"
)

// A sampler thins out the routes that are drawn from rules, of which there may be thousands.
// It keeps the first few of those that the engine treats alike, so that none is lost for standing late in a list.
type sampler struct {
	prober *Prober
	seen   map[routeClass]int
	judged int
}

// A routeClass is all that the decisions on a route's calls depend on, in any mode.
type routeClass struct {
	first, last resolve.Cause
	placement   resolve.Placement
	isSuspended bool
	skill       *layers.File // that of the rule, if it is a skill's
}

const (
	mostAlike  = 3
	mostJudged = 2000 // by one sampler
)

func (p *Prober) newSampler() *sampler { return &sampler{prober: p, seen: map[routeClass]int{}} }

// from yields rules until the sampler is full. The rules that it leaves out are still accounted for.
func (s *sampler) from(rules []*resolve.Rule) iter.Seq[*resolve.Rule] {
	return func(yield func(*resolve.Rule) bool) {
		for _, each := range rules {
			if s.judged >= mostJudged || !yield(each) {
				return
			}
		}
	}
}

// keeps reports whether some calls that were drawn from a rule are worth trying.
func (s *sampler) keeps(from *resolve.Rule, calls ...resolve.Call) bool {
	in := resolve.Situation{Surface: s.prober.In.Surface, Mode: settings.Manual}
	var class routeClass
	if len(calls) > 1 {
		class.first = s.prober.Decide(calls[0], in).Cause
	}
	// Nothing is looser than approval in every mode, with no sandbox around it.
	if !s.prober.Sandbox.Runs() && s.seen[routeClass{first: class.first, last: resolve.AllowRule}] >= mostAlike {
		return false
	}
	s.judged++
	call := calls[len(calls)-1]
	if call.Tool == rule.Bash && isForPowerShell(from) {
		call.Tool = rule.PowerShell // as it will be tried
	}
	last := s.prober.Decide(call, in)
	class.last, class.placement, class.isSuspended = last.Cause, last.Placement, from.Suspended()
	if from.File.Format == layers.Markdown {
		class.skill = from.File
	}
	s.seen[class]++
	return s.seen[class] <= mostAlike
}
