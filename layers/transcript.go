package layers

import (
	"cmp"
	"hash/maphash"
	"io"
	"slices"
	"strings"
	"time"
	"unique"
	"unsafe"

	"github.com/tidwall/gjson"

	"permtui/layers/jsondoc"
)

// An Outcome is who settled a past call.
type Outcome uint8

// The outcomes of calls.
const (
	Unrecorded Outcome = iota // an old transcript, which does not say
	RanUnasked
	Blocked
	Approved // at a prompt
	Refused  // at a prompt
)

// A PastCall is a tool call from a transcript. It is all that is kept of a
// conversation: of the input, only the field that rules are matched against.
type PastCall struct {
	Tool    string
	Subject string
	Dir     unique.Handle[string]
	Time    int64 // Unix milliseconds
	Count   int32 // how often, where History has merged equal calls
	Mode    Mode
	Outcome Outcome
}

// SubjectOf extracts the field of a tool's input that rules are matched against.
func SubjectOf(tool string, input gjson.Result) string {
	field := func(name string) string { return jsondoc.Find(input, name).Str }
	switch tool {
	case "Agent", "Task":
		return cmp.Or(field("subagent_type"), "general-purpose")
	case "Skill":
		return strings.TrimSpace(strings.TrimPrefix(field("skill"), "/") + " " + field("args"))
	}
	if name := MainParameter(tool); name != "" {
		return field(name)
	}
	return ""
}

// MainParameter is the input field that a tool's ordinary rules are matched against.
func MainParameter(tool string) string {
	switch tool {
	case "Bash", "PowerShell", "Monitor":
		return "command"
	case "Read", "Edit", "Write", "MultiEdit":
		return "file_path"
	case "NotebookEdit":
		return "notebook_path"
	case "Grep", "Glob":
		return "path"
	case "WebFetch":
		return "url"
	}
	return ""
}

// A transcriptReader follows one transcript, record by record.
type transcriptReader struct {
	mode     Mode
	modeTime int64
	changes  []modeChange
	now      int64
	release  Release
	firstDir string
	open     map[string]openCall // by tool-use id
	lines    lineReader
	batch    []openCall // settled, and not yet counted
}

type modeChange struct {
	time int64
	mode Mode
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
	t.lines.each(source, func(line []byte) bool {
		t.record(unsafe.String(&line[0], len(line)), settled) // no copy: record clones the few strings that outlive the buffer
		return true
	})
}

type record struct {
	kind, mode, dir, stamp, version, denial string
	message, decision                       gjson.Result
}

func parseRecord(line string) (r record) {
	gjson.Parse(line).ForEach(func(key, value gjson.Result) bool {
		switch key.Str {
		case "type":
			r.kind = value.Str
		case "permissionMode":
			r.mode = value.Str
		case "cwd":
			r.dir = value.Str
		case "timestamp":
			r.stamp = value.Str
		case "version":
			r.version = value.Str
		case "toolDenialKind":
			r.denial = value.Str
		case "message":
			r.message = value
		case "permissionDecision":
			r.decision = value
		}
		return true
	})
	return r
}

func (t *transcriptReader) record(line string, settled func(openCall)) {
	r := parseRecord(line)
	if stamp, err := time.Parse(time.RFC3339, r.stamp); err == nil {
		t.now = stamp.UnixMilli()
	}
	if t.firstDir == "" {
		t.firstDir = strings.Clone(r.dir)
	}
	if t.release == 0 && r.version != "" {
		t.release, _ = ParseRelease(r.version)
	}
	if mode := ParseMode(r.mode); mode != NoMode && (r.kind == "user" || r.kind == "permission-mode") {
		if mode != t.mode {
			t.changes = append(t.changes, modeChange{t.now, mode})
		}
		t.mode, t.modeTime = mode, t.now
	}
	if r.kind != "assistant" && r.kind != "user" {
		return
	}
	for _, block := range jsondoc.Items(r.message.Get("content")) {
		switch block.Get("type").Str {
		case "tool_use":
			t.begin(&r, block)
		case "tool_result":
			id := block.Get("tool_use_id").Str
			call, found := t.open[id]
			if delete(t.open, id); found && settled != nil {
				call.Outcome = outcomeOf(&r, block)
				settled(call)
			}
		}
	}
}

// maxSubject is more than Claude Code analyses, so cutting there changes no decision.
const maxSubject = 10_100

func (t *transcriptReader) begin(r *record, block gjson.Result) {
	id, tool := strings.Clone(block.Get("id").Str), block.Get("name").Str
	subject := SubjectOf(tool, block.Get("input"))
	if tool == "Skill" {
		subject, _, _ = strings.Cut(subject, " ") // its arguments are conversation text
	}
	t.open[id] = openCall{
		PastCall: PastCall{
			Tool: unique.Make(tool).Value(), Subject: strings.Clone(subject[:min(len(subject), maxSubject)]),
			Dir: unique.Make(r.dir), Time: t.now, Count: 1, Mode: t.mode,
		},
		identity: maphash.Comparable(identitySeed, [2]string{id, r.message.Get("id").Str}),
		order:    len(t.open),
	}
}

func outcomeOf(r *record, result gjson.Result) Outcome {
	switch source := r.decision.Get("source").Str; {
	case source == "user_reject" || r.denial == "user-rejected":
		return Refused
	case source == "user_temporary" || source == "user_permanent":
		return Approved
	case r.denial != "" || r.decision.Get("decision").Str == "reject":
		return Blocked
	case source != "":
		return RanUnasked
	case result.Get("is_error").Bool() && strings.Contains(result.Raw[:min(len(result.Raw), 400)], "The user doesn't want to proceed"):
		return Refused
	}
	return Unrecorded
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
