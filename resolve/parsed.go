package resolve

import (
	"sync"

	"permtui/resolve/powershell"
	"permtui/resolve/shell"
)

// A ParsedCall is a call to decide many times, under any resolutions of one machine. It parses its command once.
// It is not safe for concurrent use.
type ParsedCall struct {
	Call
	parsed parsedScript
}

// A parsedScript is the latest reading of a call's command.
type parsedScript struct {
	*shell.Script
	facts  *shell.Facts
	source string

	powerShell *powershell.Script // for a call of that tool
}

// parse reads the command again only if it, or the release, differs from the last time.
func (j *judge) parse(source string) *shell.Script {
	if j.parsed == nil {
		j.parsed = &parsedScript{}
	}
	if facts := j.Shell(); j.parsed.facts != facts || j.parsed.source != source {
		*j.parsed = parsedScript{Script: facts.Parse(source, j.Stack.Home), facts: facts, source: source}
	}
	return j.parsed.Script
}

// parsePowerShell is parse for PowerShell, which every release reads alike.
func (j *judge) parsePowerShell() *powershell.Script {
	if j.parsed == nil {
		j.parsed = &parsedScript{}
	}
	if j.parsed.powerShell == nil || j.parsed.source != j.call.Subject {
		*j.parsed = parsedScript{powerShell: powershell.Parse(j.call.Subject), source: j.call.Subject}
	}
	return j.parsed.powerShell
}

// Decide is [Resolution.Decide] in a situation in which no hook rewrites the call.
func (c *ParsedCall) Decide(r *Resolution, in Situation) Verdict {
	j := r.newJudge(&c.Call, in)
	j.parsed = &c.parsed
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
