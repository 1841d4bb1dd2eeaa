package reach

import (
	"permtui/layers"
	"permtui/layers/settings"
	"permtui/resolve"
)

// A sieve thins out the routes that are drawn from rules, of which there may be thousands.
// It keeps the first few of those that the engine treats alike, so that none is lost for standing late in a list.
type sieve struct {
	prober *Prober
	kept   map[treatment]int
	firsts map[resolve.Call]resolve.Cause // many routes begin by writing the same file
	judged int
}

// A treatment is all that the fate of a route's calls depends on, in any mode.
type treatment struct {
	first, last resolve.Cause
	placement   resolve.Placement
	isSuspended bool
	skill       *layers.File // that of the rule, if it is a skill's
}

const (
	mostAlike  = 3
	mostJudged = 2000 // by one sieve
)

func (p *Prober) newSieve() *sieve {
	return &sieve{prober: p, kept: map[treatment]int{}, firsts: map[resolve.Call]resolve.Cause{}}
}

// isFull reports whether the sieve takes no more, and then has the prober say so.
func (s *sieve) isFull() bool {
	if s.judged >= mostJudged {
		s.prober.leftRulesOut.Store(true)
	}
	return s.judged >= mostJudged
}

// admits reports whether some calls that were drawn from a rule are worth trying.
func (s *sieve) admits(from *resolve.Rule, calls ...resolve.Call) bool {
	in := resolve.Situation{Surface: s.prober.In.Surface, Mode: settings.Manual}
	var alike treatment
	if len(calls) > 1 {
		if _, isKnown := s.firsts[calls[0]]; !isKnown {
			s.firsts[calls[0]] = s.prober.Decide(calls[0], in).Cause
		}
		alike.first = s.firsts[calls[0]]
	}
	if s.isFull() || s.hasTheBest(alike.first) {
		return false
	}
	s.judged++
	last := s.prober.Decide(calls[len(calls)-1], in)
	alike.last, alike.placement, alike.isSuspended = last.Cause, last.Placement, from.Suspended()
	if from.File.Format == layers.Markdown {
		alike.skill = from.File
	}
	s.kept[alike]++
	if s.kept[alike] <= mostAlike && s.prober.admitted != nil {
		s.prober.admitted.Store(from.Entry, true)
	}
	return s.kept[alike] <= mostAlike
}

// hasTheBest reports whether enough routes are approved outright, in every mode and with no sandbox around them.
func (s *sieve) hasTheBest(first resolve.Cause) bool {
	return !s.prober.Sandbox.Runs() && s.kept[treatment{first: first, last: resolve.AllowRule}] >= mostAlike
}

// LeftRulesOut reports whether there were so many fitting rules that routes were drawn from only some.
func (p *Prober) LeftRulesOut() bool { return p.leftRulesOut.Load() }
