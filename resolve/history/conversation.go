package history

import (
	"strings"

	"permtui/layers/session"
	"permtui/layers/settings"
	"permtui/resolve"
)

// SurfaceOf is where a conversation runs.
func SurfaceOf(c *session.Conversation) resolve.Surface {
	switch {
	case strings.Contains(c.Surface, "vscode"):
		return resolve.VSCode
	case strings.HasPrefix(c.Surface, "sdk"):
		return resolve.Headless
	}
	return resolve.Terminal
}

// Asking returns the conversation that waits at a prompt, or nil.
func Asking(r *resolve.Resolution) *session.Conversation {
	for i := range r.Stack.Conversations {
		if c := &r.Stack.Conversations[i]; c.Waiting != nil {
			return c
		}
	}
	return nil
}

// Prompt is the call that a conversation waits on, in its present situation.
func Prompt(r *resolve.Resolution, c *session.Conversation) (resolve.Call, resolve.Situation) {
	if c.Waiting.Tool == "" {
		return resolve.Call{}, resolve.Situation{}
	}
	in := SituationOf(r, c.Waiting)
	in.Surface = SurfaceOf(c)
	in.Mode = c.Live.Mode
	return resolve.CallOf(c.Waiting), in
}

// SituationOf is the mode and directory that a transcript recorded for a call.
func SituationOf(r *resolve.Resolution, past *session.PastCall) resolve.Situation {
	return resolve.Situation{Mode: past.Mode, Dir: r.Stack.OS.Join(r.Stack.Project, past.Dir.Value())}
}

// SituationToday is the situation in which a past call is replayed under today's settings. Its mode is the one that a
// new conversation starts in. Where nothing sets that mode, people choose one by hand, so the recorded mode stands.
func SituationToday(r *resolve.Resolution, past *session.PastCall) resolve.Situation {
	in := SituationOf(r, past)
	in.Surface = r.Surface
	start := &r.Starts[r.Surface]
	isSet := start.Winner().File != nil || r.Scrubs()
	if isSet || in.Mode == settings.NoMode || r.LockOn(in.Mode) != nil {
		in.Mode = start.Intended()
	}
	return in
}
