package resolve

import (
	"strings"

	"permtui/layers/session"
	"permtui/layers/settings"
)

// SurfaceOf is where a conversation runs.
func SurfaceOf(c *session.Conversation) Surface {
	switch {
	case strings.Contains(c.Surface, "vscode"):
		return VSCode
	case strings.HasPrefix(c.Surface, "sdk"):
		return Headless
	}
	return Terminal
}

// Continued is the mode that claude --continue gives a conversation that ended in saved. It rests on the docs.
func (r *Resolution) Continued(saved settings.Mode) settings.Mode {
	start := &r.Starts[Terminal]
	winner := start.Winner()
	switch {
	case saved == settings.NoMode,
		saved == settings.Bypass,
		r.LockOn(saved) != nil,
		winner.File != nil && winner.File.FromArguments:
		return start.Mode
	case saved == settings.Manual && winner.File != nil,
		saved == settings.Plan && r.SwitchedOn(settings.DenyPrompts) != nil:
		return start.Mode
	}
	return saved
}

// Asking returns the conversation that waits at a prompt, or nil.
func (r *Resolution) Asking() *session.Conversation {
	for i := range r.Stack.Conversations {
		if c := &r.Stack.Conversations[i]; c.Waiting != nil {
			return c
		}
	}
	return nil
}

// Prompt is the call that a conversation waits on, in its present situation.
func (r *Resolution) Prompt(c *session.Conversation) (Call, Situation) {
	if c.Waiting.Tool == "" {
		return Call{}, Situation{}
	}
	in := r.SituationOf(c.Waiting)
	in.Surface = SurfaceOf(c)
	in.Mode = c.Live.Mode
	return CallOf(c.Waiting), in
}
