package resolve

import (
	"hash/maphash"
	"sync/atomic"

	"permtui/resolve/shell"
)

// recentLines keeps the command lines that were read last, since one answer decides a call many times:
// in each mode, on both sides of a change and from each viewpoint. It is safe for concurrent use.
type recentLines struct {
	seed  maphash.Seed
	slots [64]atomic.Pointer[parsedLine] // picked by a line's hash; it takes the place of any line there
}

// A parsedLine is a command line, read. Nothing may change it, since many judges share it.
type parsedLine struct {
	*shell.Script
	source, home string
	denyForms    [][]string // of each command
}

func newRecentLines() *recentLines { return &recentLines{seed: maphash.MakeSeed()} }

func (recent *recentLines) parse(source, home string) *parsedLine {
	slot := &recent.slots[maphash.String(recent.seed, source)%uint64(len(recent.slots))]
	line := slot.Load()
	if line == nil || line.source != source || line.home != home {
		line = &parsedLine{Script: shell.Parse(source, home), source: source, home: home}
		line.denyForms = make([][]string, len(line.Commands))
		for i := range line.Commands {
			line.denyForms[i] = line.Commands[i].DenyForms()
		}
		slot.Store(line)
	}
	return line
}
