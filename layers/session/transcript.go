package session

import (
	"cmp"
	"hash/maphash"
	"io"
	"slices"
	"strings"
	"time"
	"unique"

	"github.com/tidwall/gjson"

	"permtui/layers/host"
	"permtui/layers/release"
	"permtui/layers/settings"
)

// A PastCall is a tool call from a transcript. It is all that is kept of a
// conversation: of the input, only the fields that rules are matched against.
type PastCall struct {
	Tool    string
	Subject string
	Dir     unique.Handle[string]
	Time    int64 // Unix milliseconds; of equal calls, the latest
	Count   int32 // how often, where History has merged equal calls
	Mode    settings.Mode
	Outcome Outcome
	By      Decider
	Run     Run
	IsRetry bool // it asked to run outside the sandbox

	conversation  int32   // the number of the one in which it was made at Time
	conversations []int32 // the numbers of those in which it was made
}

// CountConversations says in how many conversations any of these calls of one history was made.
func CountConversations(calls []*PastCall) int {
	numbers := map[int32]bool{}
	for _, call := range calls {
		for _, number := range call.conversations {
			numbers[number] = true
		}
	}
	return len(numbers)
}

// A transcriptReader follows one transcript, record by record.
type transcriptReader struct {
	mode     settings.Mode
	modeTime int64
	changes  []modeChange
	stamp    []byte
	release  release.Version
	hasDir   bool
	open     map[string]openCall // by tool-use id
	lines    *host.LineReader
	decoded  []byte // used again for each subject

	// isWanted, unless it is nil, is asked about the folder in which the conversation started. A no ends the reading.
	isWanted  func(dir string) bool
	isForeign bool
}

type modeChange struct {
	time int64
	mode settings.Mode
}

type openCall struct {
	PastCall
	identity uint64 // the same wherever a fork or resume has copied the call
	order    int
}

var identitySeed = maphash.MakeSeed()

// read calls settled for each call whose result it meets. It skips what it does not know.
func (t *transcriptReader) read(source io.Reader, settled func(openCall)) {
	t.open = map[string]openCall{}
	var r record
	t.lines.Each(source, func(line []byte) bool {
		if r.parse(line) {
			t.follow(&r, settled)
		}
		return !t.isForeign
	})
}

func (t *transcriptReader) follow(r *record, settled func(openCall)) {
	if r.stamp != "" {
		t.stamp = append(t.stamp[:0], r.stamp...)
	}
	if !t.hasDir && r.dir != "" {
		t.hasDir, t.isForeign = true, t.isWanted != nil && !t.isWanted(strings.Clone(r.dir))
	}
	if t.release == 0 && r.version != "" {
		t.release, _ = release.Parse(r.version)
	}
	if r.mode != "" && (r.kind == "user" || r.kind == "permission-mode") {
		t.noteMode(settings.ParseMode(r.mode))
	}
	if r.kind != "assistant" && r.kind != "user" {
		return
	}
	for i := range r.blocks {
		switch b := &r.blocks[i]; b.kind {
		case "tool_use":
			t.begin(r, b)
		case "tool_result":
			call, found := t.open[b.id]
			delete(t.open, b.id)
			if found && settled != nil {
				call.settle(r, b)
				settled(call)
			}
		}
	}
}

// now is the time of the latest record that has one. It is 0 if that is not known.
func (t *transcriptReader) now() int64 {
	var parsed time.Time
	if parsed.UnmarshalText(t.stamp) != nil {
		return 0
	}
	return parsed.UnixMilli()
}

func (t *transcriptReader) noteMode(mode settings.Mode) {
	if mode == settings.NoMode {
		return
	}
	if mode != t.mode {
		t.changes = append(t.changes, modeChange{t.now(), mode})
	}
	t.mode, t.modeTime = mode, t.now()
}

// maxSubject is more than Claude Code analyses, so cutting there changes no decision.
const maxSubject = 10_100

// IsCut reports whether Subject is only the start of the call's.
func (call *PastCall) IsCut() bool { return len(call.Subject) == maxSubject }

func (t *transcriptReader) begin(r *record, b *block) {
	call := PastCall{Tool: unique.Make(b.tool).Value(), Dir: unique.Make(r.dir), Time: t.now(), Count: 1, Mode: t.mode}
	t.readInput(&call, b.input)
	identity := maphash.Comparable(identitySeed, [2]string{b.id, r.messageID})
	t.open[strings.Clone(b.id)] = openCall{PastCall: call, identity: identity, order: len(t.open)}
}

// readInput does not decode the rest of an input, which may be a whole file.
func (t *transcriptReader) readInput(call *PastCall, input string) {
	main := settings.MainParameter(call.Tool)
	if main == "" {
		subject := settings.SubjectOf(call.Tool, gjson.Parse(input))
		if call.Tool == "Skill" {
			subject, _, _ = strings.Cut(subject, " ") // its arguments are conversation text
		}
		call.Subject = strings.Clone(subject[:min(len(subject), maxSubject)])
		return
	}
	c := &cursor{rest: input}
	for key := range c.members {
		switch value := c.value(); {
		case key == main:
			t.decoded = appendText(t.decoded[:0], value)
			call.Subject = string(t.decoded[:min(len(t.decoded), maxSubject)])
		case key == settings.RetryParameter && main == "command":
			call.IsRetry = value == "true"
		}
	}
}

// unanswered returns the calls of the latest turn that have no result, oldest first.
func (t *transcriptReader) unanswered() (calls []PastCall) {
	var open []openCall
	for _, call := range t.open {
		if len(t.changes) == 0 || call.Time >= t.changes[len(t.changes)-1].time {
			open = append(open, call)
		}
	}
	slices.SortFunc(open, func(a, b openCall) int { return cmp.Or(cmp.Compare(a.Time, b.Time), a.order-b.order) })
	for _, call := range open {
		calls = append(calls, call.PastCall)
	}
	return calls
}
