package resolve

import (
	"cmp"
	"sync"
	"sync/atomic"

	"permtui/resolve/shell"
)

// A ParsedCall is a call to decide many times, under any resolutions of one machine. It parses its command once.
// It is not safe for concurrent use.
type ParsedCall struct {
	Call
	key     parseKey
	scripts scripts
}

// scripts holds parsed lines by their text.
type scripts = map[string]*shell.Script

// A parseKey is all that the parse of a call's command depends on.
type parseKey struct {
	facts     *shell.Facts
	dir, line string
}

// Decide is [Resolution.Decide] in a situation in which no hook rewrites the call.
func (c *ParsedCall) Decide(r *Resolution, in Situation) Verdict {
	j := r.newJudge(&c.Call, in)
	if key := (parseKey{r.Shell(), cmp.Or(in.Dir, r.Stack.Project), c.Subject}); c.key != key {
		c.key, c.scripts = key, r.parses.load(key)
	}
	if c.scripts != nil {
		j.scripts = c.scripts
		return j.decide(in)
	}
	verdict := j.decide(in)
	if len(j.scripts) > 0 {
		c.scripts = j.scripts
		r.parses.store(c.key, c.scripts)
	}
	return verdict
}

// ForReplay is the resolution for deciding a long history. It, and those made from it, look at each file on disk only
// once, so none of them should outlive that work.
func (r *Resolution) ForReplay() *Resolution {
	same := *r
	same.links, same.keepsFiles = &sync.Map{}, true
	return &same
}

// ForManyReplays is [Resolution.ForReplay] that also keeps the commands parsed, which is half the work of deciding.
func (r *Resolution) ForManyReplays() *Resolution {
	same := r.ForReplay()
	same.parses = &parses{}
	return same
}

// parses keeps parsed lines up to a limit. A nil one keeps none.
type parses struct {
	byKey sync.Map
	size  atomic.Int64
}

func (p *parses) load(key parseKey) scripts {
	if p == nil {
		return nil
	}
	known, _ := p.byKey.Load(key)
	parsed, _ := known.(scripts)
	return parsed
}

func (p *parses) store(key parseKey, parsed scripts) {
	const mostBytes, perLine, perCharacter = 64 << 20, 1000, 6 // roughly what a parsed line takes
	if p != nil && p.size.Add(int64(perLine+perCharacter*len(key.line))) < mostBytes {
		p.byKey.Store(key, parsed)
	}
}
