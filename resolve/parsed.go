package resolve

import (
	"sync"

	"permtui/resolve/shell"
)

// A ParsedCall is a call to decide many times, under any resolutions of one machine. It parses its command once.
// It is not safe for concurrent use.
type ParsedCall struct {
	Call
	facts   *shell.Facts
	scripts map[string]*shell.Script
}

// Decide is [Resolution.Decide] in a situation in which no hook rewrites the call.
func (c *ParsedCall) Decide(r *Resolution, in Situation) Verdict {
	j := r.newJudge(&c.Call, in)
	if facts := r.Shell(); c.facts != facts {
		c.facts, c.scripts = facts, j.scripts
	}
	j.scripts = c.scripts
	return j.decide(in)
}

// ForReplay is the resolution for deciding a long history. It looks at each file on disk only once, so it should not
// outlive that work.
func (r *Resolution) ForReplay() *Resolution {
	if r.keepsFiles {
		return r
	}
	same := *r
	same.links, same.keepsFiles = &sync.Map{}, true
	return &same
}
