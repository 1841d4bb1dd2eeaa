package app

import (
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/resolve/history"
	"permtui/ui/styled"
	"permtui/ui/view"
)

const mostNoticeLines = 3

// noticeLines stand below the panes. They say what just happened, or else what the headline does not.
func (m *Model) noticeLines() []styled.Line {
	standing := m.standingNotice()
	if m.status == nil {
		return standing
	}
	lines := view.AtMost(styled.Hang(nil, m.status, m.marginWidth()), min(mostNoticeLines, m.window.height-4))
	return append(lines, make([]styled.Line, max(len(standing)-len(lines), 0))...) // so that the panes hold still
}

// standingNotice is what is shown while there is no status. Below a dialog it is blank, or it would seem to be
// about that dialog.
func (m *Model) standingNotice() []styled.Line {
	if m.window.height < roomForNotice {
		return nil
	}
	if len(m.dialogs) > 0 {
		return blank
	}
	lines := m.notice()
	if lines == nil || m.showsHeadline() && m.window.height >= tallWindow {
		lines = append(m.exposureLines(), lines...)
	}
	if lines == nil || len(lines) > mostNoticeLines {
		return blank
	}
	return lines
}

// exposureLines say what Claude can do without asking.
func (m *Model) exposureLines() []styled.Line {
	isAboutOtherAgent := m.isOn(&m.layers) && m.layers.other != nil
	if isAboutOtherAgent || m.headlineTellsExposure() {
		return nil
	}
	var offer styled.Line
	if m.typing() == nil && !m.isOn(&m.reach) {
		offer = view.KeyOffer("X", "see why")
	}
	return m.withOffer(view.ExposureLineWithin(m.exposure, m.marginWidth()-offer.Width()-1), offer)
}

func (m *Model) headlineTellsExposure() bool {
	isAllRead := len(m.project.Stack.Unread()) == 0
	return m.headlineOffers("X") || m.headlineOffers("w") || m.headlineOffers("S") && isAllRead
}

// notice is the one thing most worth saying below the panes. It is nil if there is none.
func (m *Model) notice() []styled.Line {
	offer := func(text, key, purpose redact.Text) []styled.Line {
		return m.withOffer(styled.Caution.Of(text), view.KeyOffer(key, purpose))
	}
	stack := m.project.Stack
	switch {
	case m.typing() != nil:
	case history.Asking(m.project.Resolution) != nil && !m.isOn(&m.why) && !m.headlineOffers("A"):
		return m.withOffer(m.project.AskingLine(), view.KeyOffer("A", "see why"))
	case len(stack.Unread()) > 0 && m.terminal.NoHost:
		return styled.Caution.Wrap("Your own settings could change this, but --no-host keeps them unread.", m.marginWidth())
	case len(stack.Unread()) > 0 && !m.headlineOffers("g"):
		return offer("Your own settings could change what you see.", "g", "let permtui read them")
	case stack.Trust == layers.Untrusted && m.project.Grants != nil && !m.headlineOffers("W"):
		return offer("You have not trusted this repository yet.", "W", "see what it adds")
	case stack.BelowGitRoot():
		return offer("This is a subfolder, and the git root has other settings.", "R", "go there")
	case m.showsHeadline() && !m.headlineOffers("T") && m.project.HasManyApprovals():
		return offer(m.project.ApprovalsSentence(), "T", "tidy them")
	}
	return nil
}

// withOffer wraps a sentence, and keeps the offer of a key after it in one piece. The offer may be nil.
func (m *Model) withOffer(sentence, offer styled.Line) []styled.Line {
	lines := styled.Hang(nil, sentence, m.marginWidth())
	last := len(lines) - 1
	switch joined := lines[last].Join(styled.Indent(1), offer); {
	case offer == nil:
	case joined.Width() <= m.marginWidth():
		lines[last] = joined
	default:
		lines = append(lines, offer)
	}
	return lines
}
