// Package session reads a project's conversations: which are running and in what mode, and which calls they made.
// It keeps modes, calls and decisions, and never conversation text.
//
// Start with [Read], or [OpenArchive] for past calls.
package session

import (
	"slices"
	"time"

	"github.com/tidwall/gjson"

	"permtui/layers/host"
	"permtui/layers/release"
	"permtui/layers/settings"
)

// A Conversation is a Claude Code session in the project: a running one, or the last that ended.
type Conversation struct {
	ID      string
	Running bool
	PID     int
	Started time.Time
	Release release.Version
	Live    Sighting
	Waiting *PastCall // the call at an open prompt; its Tool is empty if the transcript does not show it

	Surface string // Claude Code's own name for where it runs, such as "cli"
}

// Read lists the running conversations, newest first, then the last ended one.
func Read(gate *host.Gate, project string) (found []Conversation) {
	if !gate.WorthAsking(host.InConversation) {
		return nil
	}
	g := reader{gate}
	transcripts := g.transcripts(project)
	if isCheckout(g.Machine, project) { // for the history of its subfolders and worktrees
		g.MayOpenBelow(g.archiveDir(), host.InConversation)
	}
	for _, name := range g.List(host.Under(g.ConfigDir(), "sessions"), ".json", host.InConversation) {
		entry := gjson.Parse(g.Read(name, host.InConversation).Bytes)
		if dir := entry.Get("cwd").Str; dir != "" && g.Resolve(g.Path(dir)) == project && isAlive(entry) {
			found = append(found, g.running(entry, transcripts))
		}
	}
	slices.SortFunc(found, func(a, b Conversation) int { return b.Started.Compare(a.Started) })
	last := g.lastEnded(transcripts, found)
	if ending := g.readEnding(last, maxEnding); ending.seen.Mode != settings.NoMode || ending.release != 0 {
		found = append(found, Conversation{ID: idOf(last), Release: ending.release, Live: ending.seen})
	}
	return found
}

// lastEnded is the newest transcript of a conversation that is not running, or is empty.
func (g reader) lastEnded(transcripts []string, running []Conversation) (last string) {
	var lastTime time.Time
	for _, transcript := range transcripts {
		changed := g.LastChange(transcript)
		isRunning := slices.ContainsFunc(running, func(c Conversation) bool { return c.ID == idOf(transcript) })
		if changed.After(lastTime) && !isRunning {
			last = transcript
			lastTime = changed
		}
	}
	return last
}

func (g reader) running(entry gjson.Result, transcripts []string) Conversation {
	c := Conversation{
		ID:      entry.Get("sessionId").Str,
		Running: true,
		PID:     int(entry.Get("pid").Int()),
		Started: time.UnixMilli(entry.Get("startedAt").Int()),
		Surface: entry.Get("entrypoint").Str,
	}
	c.Release, _ = release.Parse(entry.Get("version").Str)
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
func (g reader) pendingCall(transcript string, end ending) *PastCall {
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
