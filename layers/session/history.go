package session

import (
	"cmp"
	"hash/maphash"
	"iter"
	"runtime"
	"slices"
	"sync"
	"unique"

	"permtui/layers/host"
	"permtui/layers/settings"
)

// History is the project's past calls, each counted once however often it was copied.
type History struct {
	Calls         []PastCall // equal calls are merged
	Total         int
	Conversations int
	First, Last   int64 // the times of the earliest and the latest call, in Unix milliseconds

	mutex   sync.Mutex
	counted map[uint64]struct{} // the identities of the calls so far
	places  map[uint64]int32    // where each distinct call stands in Calls, by its hash
}

// ReadHistory reads the project's transcripts, subagents' included. Without consent it is empty.
func ReadHistory(m *host.Machine, project string, consent host.Consent, progress *Progress) *History {
	h := &History{counted: map[uint64]struct{}{}, places: map[uint64]int32{}}
	transcripts := reader{host.NewGate(m, "", consent)}.transcripts(project)
	readers := min(runtime.GOMAXPROCS(0), 3) // each may hold one huge line
	progress.Share(len(transcripts), readers, func(turns iter.Seq[int]) {
		var t transcriptReader
		g := reader{host.NewGate(m, "", consent)}
		for i := range turns {
			h.readConversation(g, project, transcripts[i], int32(i), &t)
		}
	})
	h.counted, h.places = nil, nil
	return h
}

// batchSize is how many calls a reader gathers before it takes the lock.
const batchSize = 256

func (h *History) readConversation(g reader, project, transcript string, number int32, t *transcriptReader) {
	var parentModes []modeChange
	for i, name := range append([]string{transcript}, g.subagentTranscripts(transcript)...) {
		file, err := g.Open(name, host.InConversation)
		if err != nil {
			continue
		}
		*t = transcriptReader{lines: t.lines, batch: t.batch[:0]}
		// Two projects can share a folder name, such as a/b-c and a/b/c.
		foreign := func() bool { return i == 0 && t.firstDir != "" && !host.Within(g.Path(t.firstDir), project) }
		t.read(file, func(call openCall) {
			call.conversation = number
			if call.Mode == settings.NoMode {
				call.Mode = modeAt(parentModes, call.Time)
			}
			if !foreign() {
				t.batch = append(t.batch, call)
				if len(t.batch) == batchSize {
					h.add(t.batch)
					t.batch = t.batch[:0]
				}
			}
		})
		h.add(t.batch)
		_ = file.Close() // it was only read
		if foreign() {
			return
		}
		if i == 0 {
			parentModes = t.changes
			h.mutex.Lock()
			h.Conversations++
			h.mutex.Unlock()
		}
	}
}

func modeAt(changes []modeChange, time int64) settings.Mode {
	for _, change := range slices.Backward(changes) {
		if change.time <= time {
			return change.mode
		}
	}
	return settings.NoMode
}

func (h *History) add(calls []openCall) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	for _, call := range calls {
		h.count(call)
	}
}

func (h *History) count(call openCall) {
	if _, copied := h.counted[call.identity]; copied {
		return
	}
	h.counted[call.identity] = struct{}{}
	h.Total++
	if call.Time > 0 {
		h.First, h.Last = min(cmp.Or(h.First, call.Time), call.Time), max(h.Last, call.Time)
	}
	key := call.hash()
	at, isKnown := h.places[key]
	if !isKnown {
		h.places[key] = int32(len(h.Calls))
		call.conversations = []int32{call.conversation}
		h.Calls = append(h.Calls, call.PastCall)
		return
	}
	known := &h.Calls[at]
	known.Count++
	known.Time = max(known.Time, call.Time)
	if known.conversations[len(known.conversations)-1] != call.conversation {
		known.conversations = append(known.conversations, call.conversation)
	}
}

// hash is the same for calls that differ only in when and in which conversation they were made.
func (c *PastCall) hash() uint64 {
	type likeness struct {
		tool, subject string
		dir           unique.Handle[string]
		mode          settings.Mode
		outcome       Outcome
		isRetry       bool
	}
	return maphash.Comparable(identitySeed, likeness{c.Tool, c.Subject, c.Dir, c.Mode, c.Outcome, c.IsRetry})
}
