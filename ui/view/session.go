package view

import (
	"time"

	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/session"
	"permtui/layers/settings"
	"permtui/resolve/history"
	"permtui/ui/styled"
)

// Running returns the conversations that are running, newest first.
func (p *Project) Running() (running []session.Conversation) {
	for _, c := range p.Stack.Conversations {
		if c.Running {
			running = append(running, c)
		}
	}
	return running
}

func (p *Project) sessionRow() LayerRow {
	row := LayerRow{
		Layer: layers.Session,
		Key:   layerKeys[layers.Session],
		Name:  redact.Name(layers.Session),
		About: p.conversations(time.Now()),
	}
	for _, finding := range p.Findings {
		if finding.Check.OfConversation {
			row.Findings = append(row.Findings, finding)
		}
	}
	switch running := p.Running(); {
	case !p.Stack.Consent.Conversations:
		row.State = styled.Caution.Of("not read")
		row.Unread = true
	case running == nil:
		row.State = styled.Faint.Of("none running")
	case running[0].Live.Mode == settings.NoMode:
		row.State = styled.Plain.Of("running")
		row.Extra = styled.Faint.Of("mode unknown")
	default:
		row.State, row.SetsSomething = Mode(running[0].Live.Mode), true
		row.Extra = styled.Faint.Of(justNowOrAgo(age(running[0].Live, time.Now())))
	}
	if history.Asking(p.Resolution) != nil {
		row.Extra = styled.Caution.Of("asking")
	} else if len(row.Findings) > 0 {
		row.showProblem(row.Findings[0])
	}
	return row
}

// conversations describes the project's conversations, a sentence each.
func (p *Project) conversations(now time.Time) (sentences []redact.Text) {
	if !p.Stack.Consent.Conversations {
		return []redact.Text{"permtui has not read your conversations."}
	}
	if p.Running() == nil {
		sentences = []redact.Text{"permtui sees no running conversation."}
	}
	for i := range p.Stack.Conversations {
		switch c := &p.Stack.Conversations[i]; {
		case c.Running:
			sentences = append(sentences, liveSentence(c, now))
		case c.Live.Mode != settings.NoMode:
			const ended = "The last one ended in %s, and claude --continue would resume it in %s."
			sentences = append(sentences, redact.Sprintf(ended, c.Live.Mode, p.Continued(c.Live.Mode)))
		}
	}
	return sentences
}

// seenBy says how a conversation's mode is known.
var seenBy = map[session.Evidence]redact.Text{
	session.FromHook:       "permtui's hook recorded",
	session.FromTranscript: "its transcript showed",
	session.FromFooter:     "its tmux pane showed",
}

func liveSentence(c *session.Conversation, now time.Time) redact.Text {
	running := redact.Sprintf("A conversation (process %d) is running", c.PID)
	mode := c.Live.Mode
	if mode == settings.NoMode {
		return running + ", but permtui cannot see its mode yet."
	}
	when := justNowOrAgo(age(c.Live, now))
	sentence := redact.Sprintf("%s in %s %s, as %s %s.", running, mode, mode.Badge(), seenBy[c.Live.Source], when)
	if mode.Elevated() {
		sentence += " That is an elevated risk, because Claude can act without asking."
	}
	return sentence
}

// age is how old a sighting is. A footer is read afresh all the time.
func age(seen session.Sighting, now time.Time) time.Duration {
	if seen.Source == session.FromFooter {
		return 0
	}
	return now.Sub(seen.Time)
}
