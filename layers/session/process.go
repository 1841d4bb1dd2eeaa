package session

import (
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

// A process is what the system knows of a running program.
type process struct {
	parent  int
	stamp   string    // on Linux, the start time as the registry spells it
	domain  string    // on Linux, its process-id namespace
	started time.Time // elsewhere
}

// isAlive reports whether the very process that wrote a registry entry still runs.
// After a crash the entry stays, and the id may pass to another program.
func isAlive(entry gjson.Result) bool {
	p, found := findProcess(int(entry.Get("pid").Int()))
	if !found {
		return false
	}
	if stamp := entry.Get("procStart").String(); p.stamp != "" && stamp != "" {
		domain := entry.Get("pidDomain").Str
		return stamp == p.stamp && (domain == "" || strings.HasSuffix(domain, p.domain))
	}
	return p.started.Before(time.UnixMilli(entry.Get("startedAt").Int()).Add(2 * time.Second))
}

func descendsFrom(pid, ancestor int) bool {
	for depth := 0; pid != ancestor; depth++ {
		p, found := findProcess(pid)
		if !found || depth > 32 {
			return false
		}
		pid = p.parent
	}
	return true
}
