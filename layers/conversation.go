package layers

import (
	"cmp"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/tidwall/gjson"
)

// A Conversation is a Claude Code session in the project: a running one, or the last that ended.
type Conversation struct {
	ID      string
	Running bool
	PID     int
	Started time.Time
	Release Release
	Live    Sighting
	Waiting *PastCall // the call at an open prompt; its Tool is empty if the transcript does not show it

	Surface string // Claude Code's own name for where it runs, such as "cli"
}

// A Sighting is evidence of a conversation's mode. Mode is NoMode where there is none.
type Sighting struct {
	Mode   Mode
	Source Evidence
	Time   time.Time
}

// Evidence is where a live mode was seen.
type Evidence string

// The sources of a live mode.
const (
	FromHook       Evidence = "hook"
	FromTranscript Evidence = "transcript"
	FromFooter     Evidence = "tmux footer"
)

func freshest(sightings ...Sighting) (best Sighting) {
	for _, sighting := range sightings {
		if sighting.Mode != NoMode && (best.Mode == NoMode || sighting.Time.After(best.Time)) {
			best = sighting
		}
	}
	return best
}

// A LiveRecord is what permtui hook stores.
type LiveRecord struct {
	Versioned
	Conversation string    `json:"conversation"`
	Mode         Mode      `json:"mode"`
	Time         time.Time `json:"time"`
}

func isID(id string) bool {
	return id != "" && len(id) <= 100 && !strings.ContainsFunc(id, func(r rune) bool { return !isAlphanumeric(r) && r != '-' && r != '_' })
}

// LiveFile is where a conversation's record lies in permtui's own folder. It is empty for a malformed id.
func LiveFile(own, conversation string) string {
	if !isID(conversation) {
		return ""
	}
	return under(own, "live/"+conversation+".json")
}

func (m *Machine) hookSighting(conversation string) Sighting {
	var record LiveRecord
	if name := LiveFile(m.StateDir(), conversation); name == "" || ReadOwn(m, name, &record) != nil {
		return Sighting{}
	}
	return Sighting{record.Mode, FromHook, record.Time}
}

// LiveMode is the freshest of the hook's record and, with consent, the end of the transcript.
func LiveMode(m *Machine, consent Consent, conversation, transcript string) Sighting {
	gate := &Gate{Machine: m, Consent: consent}
	return freshest(m.hookSighting(conversation), gate.readEnding(transcript, 1<<20).seen)
}

// transcriptDir is named after the project, with a dash for each character that is not a letter or digit.
func (m *Machine) transcriptDir(project string) string {
	name := strings.Map(func(r rune) rune {
		if !isAlphanumeric(r) {
			return '-'
		}
		return r
	}, m.OS.Spell(project))
	if m.Env("CLAUDE_CONFIG_DIR") != "" {
		name = path.Base(cmp.Or(m.Env("CLAUDE_CODE_PROJECT_DIR_NAME"), name))
	}
	return under(m.ConfigDir(), "projects/"+name)
}

// transcriptDirs allows for a long name, which Claude Code cuts and ends with a hash.
func (g *Gate) transcriptDirs(project string) []string {
	const longest = 200
	parent, name := path.Split(g.transcriptDir(project))
	if len(name) <= longest {
		return []string{g.transcriptDir(project)}
	}
	return slices.DeleteFunc(g.list(parent, "", InConversation), func(dir string) bool { return !strings.HasPrefix(path.Base(dir), name[:longest]) })
}

func (g *Gate) transcripts(project string) (paths []string) {
	for _, dir := range g.transcriptDirs(project) {
		paths = append(paths, g.list(dir, ".jsonl", InConversation)...)
	}
	return paths
}

func idOf(transcript string) string { return strings.TrimSuffix(path.Base(transcript), ".jsonl") }

// Conversations reads the project's conversations afresh, without loading its settings again.
func Conversations(m *Machine, s *Stack) []Conversation {
	return NewGate(m, repositoryOf(s.Project, s.Checkout.Root, s.Home), s.Consent).readConversations(s)
}

// maxEnding bounds the search back through a transcript whose last lines are huge.
const maxEnding = 32 << 20

// readConversations lists the running conversations, newest first, then the last ended one.
func (g *Gate) readConversations(s *Stack) (found []Conversation) {
	if !g.Consent.Conversations && g.withheld == nil {
		return nil
	}
	defer func(settings []string) { g.looked = settings }(g.looked) // these files change all the time, and are polled apart
	transcripts := g.transcripts(s.Project)
	for _, name := range g.list(under(g.ConfigDir(), "sessions"), ".json", InConversation) {
		entry := gjson.Parse(g.Read(name, InConversation).text)
		if dir := entry.Get("cwd").Str; dir != "" && g.Resolve(g.Path(dir)) == s.Project && isAlive(entry) {
			found = append(found, g.running(entry, transcripts))
		}
	}
	slices.SortFunc(found, func(a, b Conversation) int { return b.Started.Compare(a.Started) })
	var last string
	var lastTime time.Time
	for _, transcript := range transcripts {
		info := g.Stat(transcript)
		if info != nil && info.ModTime().After(lastTime) && !slices.ContainsFunc(found, func(c Conversation) bool { return c.ID == idOf(transcript) }) {
			last, lastTime = transcript, info.ModTime()
		}
	}
	if ending := g.readEnding(last, maxEnding); ending.seen.Mode != NoMode || ending.release != 0 {
		found = append(found, Conversation{ID: idOf(last), Release: ending.release, Live: ending.seen})
	}
	return found
}

func (g *Gate) running(entry gjson.Result, transcripts []string) Conversation {
	c := Conversation{
		ID: entry.Get("sessionId").Str, Running: true, PID: int(entry.Get("pid").Int()),
		Started: time.UnixMilli(entry.Get("startedAt").Int()), Surface: entry.Get("entrypoint").Str,
	}
	c.Release, _ = ParseRelease(entry.Get("version").Str)
	var end ending
	if at := slices.IndexFunc(transcripts, func(transcript string) bool { return idOf(transcript) == c.ID }); at >= 0 {
		end = g.readEnding(transcripts[at], maxEnding)
		if entry.Get("waitingFor").Str == "permission prompt" {
			c.Waiting = g.pendingCall(transcripts[at], end)
		}
	}
	c.Live = freshest(g.hookSighting(c.ID), end.seen, g.footerSighting(entry.Get("tmux").Str, c.PID))
	return c
}

// pendingCall is the call at the prompt. If the conversation waits for a subagent, it is that one's.
func (g *Gate) pendingCall(transcript string, end ending) *PastCall {
	if len(end.pending) > 0 && end.pending[0].Tool != "Agent" && end.pending[0].Tool != "Task" {
		return &end.pending[0]
	}
	call := &PastCall{}
	for _, subagent := range g.subagentTranscripts(transcript) {
		if pending := g.readEnding(subagent, maxEnding).pending; len(pending) > 0 && pending[0].Time > call.Time {
			call = &pending[0]
		}
	}
	return call
}

func (g *Gate) subagentTranscripts(transcript string) []string {
	return g.list(strings.TrimSuffix(transcript, ".jsonl")+"/subagents", ".jsonl", InConversation)
}

// An ending is what the last lines of a transcript show.
type ending struct {
	seen    Sighting
	release Release
	pending []PastCall // calls with no result yet, oldest first
}

// readEnding looks at ever more of a transcript's end until it finds a mode.
func (g *Gate) readEnding(transcript string, most int64) (end ending) {
	file, err := g.open(transcript, InConversation)
	if err != nil {
		return end
	}
	defer file.Close()
	size, _ := file.Seek(0, io.SeekEnd)
	for window := int64(32 << 10); ; window *= 32 {
		var t transcriptReader
		// The first line may be cut, and then does not parse; the rest are whole.
		t.read(io.NewSectionReader(file, max(size-window, 0), window), nil)
		end = ending{release: t.release, pending: t.unanswered()}
		if t.mode != NoMode {
			end.seen = Sighting{t.mode, FromTranscript, time.UnixMilli(t.modeTime)}
		}
		if t.mode != NoMode && t.modeTime != 0 || window >= min(size, most) {
			return end
		}
	}
}

func (s *Stack) transcriptRelease() Release {
	for _, c := range s.Conversations {
		if c.Release != 0 {
			return c.Release
		}
	}
	return 0
}

// Age writes how long ago something was, in one unit.
func Age(since time.Duration) string {
	switch {
	case since < 5*time.Second:
		return "now"
	case since < 2*time.Minute:
		return fmt.Sprintf("%ds ago", since/time.Second)
	case since < 2*time.Hour:
		return fmt.Sprintf("%dm ago", since/time.Minute)
	case since < 48*time.Hour:
		return fmt.Sprintf("%dh ago", since/time.Hour)
	}
	return fmt.Sprintf("%dd ago", since/(24*time.Hour))
}

func isAlphanumeric(r rune) bool {
	return r <= unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r))
}
