package session

import (
	"cmp"
	"hash/maphash"
	"iter"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"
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
	// Unread counts the calls that have no readable result or are cut short, and the transcripts that did not open.
	Unread   int
	IsPeriod bool // earlier calls were left out

	transcripts []string // by the conversation's number
}

// ConversationOf is the id of the conversation in which a call was last made.
func (h *History) ConversationOf(call *PastCall) string {
	if h.transcripts == nil {
		return ""
	}
	return idOf(h.transcripts[call.conversation])
}

// History reads a project's transcripts, subagents' included. It leaves out the calls before since, unless that is
// the zero time.
func (a *Archive) History(project string, since time.Time, progress *Progress) *History {
	transcripts, folders := a.reader().transcriptsAndFolders(a.dirsOf(project))
	all := newTally(transcripts)
	h := all.History
	h.IsPeriod = !since.IsZero()
	readers := min(runtime.GOMAXPROCS(0), 4) // each may hold one huge line
	progress.Share(len(h.transcripts), readers, func(turns iter.Seq[int]) {
		r := historyReader{reader: a.reader(), tally: all, folders: folders, project: project, since: since}
		for number := range turns {
			r.readConversation(int32(number))
		}
	})
	return h
}

// ReadLatestHistory reads whole conversations, the newest first, until it has enough calls.
func ReadLatestHistory(enough int, m *host.Machine, project string, consent host.Consent) *History {
	archive := OpenArchive(m, consent)
	g := archive.reader()
	transcripts, folders := g.transcriptsAndFolders(archive.dirsOf(project))
	changed := map[string]time.Time{}
	for _, transcript := range transcripts {
		changed[transcript] = g.LastChange(transcript)
	}
	slices.SortStableFunc(transcripts, func(a, b string) int { return changed[b].Compare(changed[a]) })
	r := historyReader{reader: g, tally: newTally(transcripts), folders: folders, project: project}
	for number := 0; number < len(transcripts) && r.tally.Total < enough; number++ {
		r.readConversation(int32(number))
	}
	return r.tally.History
}

// A historyReader reads one conversation after another.
type historyReader struct {
	reader
	tally   *tally
	folders map[string]bool // those beside the transcripts
	project string
	since   time.Time
	lines   host.LineReader
	batch   []openCall // settled, and not yet counted
}

func (r *historyReader) readConversation(number int32) {
	transcript := r.tally.transcripts[number]
	names := []string{transcript}
	if r.folders[strings.TrimSuffix(transcript, ".jsonl")] {
		names = append(names, r.subagentTranscripts(transcript)...)
	}
	if !slices.ContainsFunc(names, r.mayHoldRecentCalls) {
		return
	}
	counts, unread := false, 0
	var parentModes []modeChange
	for i, name := range names {
		file, err := r.Open(name, host.InConversation)
		if err != nil {
			unread++
			continue
		}
		t := transcriptReader{lines: &r.lines}
		if i == 0 {
			t.isWanted = func(dir string) bool { return r.belongs(transcript, r.Path(dir)) }
		}
		t.read(file, func(call openCall) {
			if r.isTooOld(&call) {
				return
			}
			if call.Mode == settings.NoMode {
				call.Mode = modeAt(parentModes, call.Time)
			}
			call.conversation = number
			counts = true
			r.add(call)
		})
		_ = file.Close() // it was only read
		if t.isForeign {
			return
		}
		for _, call := range t.open {
			mayStillRun := time.Since(time.UnixMilli(call.Time)) < time.Hour
			if !r.isTooOld(&call) && !mayStillRun {
				unread++
			}
		}
		if i == 0 {
			parentModes = t.changes
			counts = counts || r.since.IsZero()
		}
	}
	r.flush()
	r.tally.Lock()
	defer r.tally.Unlock()
	r.tally.Unread += unread
	if counts {
		r.tally.Conversations++
	}
}

// belongs reports whether a conversation that started in dir is the project's. The name of its folder does not tell,
// since a/b-c and a/b/c have the same.
func (r *historyReader) belongs(transcript, dir string) bool {
	isInOwnFolder := !strings.HasPrefix(transcript, r.transcriptDir(r.project)+"-")
	return host.Within(dir, r.project) && (isInOwnFolder || Owner(r.Machine, dir) == r.project)
}

func (r *historyReader) isTooOld(call *openCall) bool {
	return !r.since.IsZero() && call.Time < r.since.UnixMilli()
}

func (r *historyReader) mayHoldRecentCalls(transcript string) bool {
	return r.since.IsZero() || !r.LastChange(transcript).Before(r.since)
}

func modeAt(changes []modeChange, time int64) settings.Mode {
	for _, change := range slices.Backward(changes) {
		if change.time <= time {
			return change.mode
		}
	}
	return settings.NoMode
}

// add gathers calls, so that the readers seldom take the lock.
func (r *historyReader) add(call openCall) {
	const batchSize = 256
	if r.batch = append(r.batch, call); len(r.batch) == batchSize {
		r.flush()
	}
}

func (r *historyReader) flush() {
	r.tally.Lock()
	defer r.tally.Unlock()
	for i := range r.batch {
		r.tally.count(&r.batch[i])
	}
	r.batch = r.batch[:0]
}

// A tally is a history while it is being read.
type tally struct {
	*History
	sync.Mutex
	counted map[uint64]struct{} // the identities of the calls so far
	places  map[uint64]int32    // where each distinct call stands in Calls, by its hash
}

func newTally(transcripts []string) *tally {
	return &tally{History: &History{transcripts: transcripts}, counted: map[uint64]struct{}{}, places: map[uint64]int32{}}
}

func (t *tally) count(call *openCall) {
	_, isCopy := t.counted[call.identity]
	key := call.hash()
	at, isKnown := t.places[key]
	if isCopy && !isKnown {
		return
	}
	if !isKnown {
		at = int32(len(t.Calls))
		t.places[key] = at
		t.Calls = append(t.Calls, call.PastCall)
		t.Calls[at].Count = 0
	}
	known := &t.Calls[at]
	// The same conversation is named, whichever reader came first.
	if cmp.Or(cmp.Compare(call.Time, known.Time), cmp.Compare(known.conversation, call.conversation)) > 0 {
		known.Time, known.conversation = call.Time, call.conversation
	}
	if isCopy {
		return
	}
	t.counted[call.identity] = struct{}{}
	t.Total++
	known.Count++
	if call.IsCut() {
		t.Unread++
	}
	if !isKnown || known.conversations[len(known.conversations)-1] != call.conversation {
		known.conversations = append(known.conversations, call.conversation)
	}
	if call.Time > 0 {
		t.First, t.Last = min(cmp.Or(t.First, call.Time), call.Time), max(t.Last, call.Time)
	}
}

// hash is the same for calls that differ only in when and in which conversation they were made.
func (call *PastCall) hash() uint64 {
	type likeness struct {
		tool, subject string
		dir           unique.Handle[string]
		mode          settings.Mode
		outcome       Outcome
		by            Decider
		run           Run
		isRetry       bool
	}
	same := likeness{call.Tool, call.Subject, call.Dir, call.Mode, call.Outcome, call.By, call.Run, call.IsRetry}
	return maphash.Comparable(identitySeed, same)
}
