package app

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/fixes/project"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/resolve/history"
	"permtui/ui/styled"
	"permtui/ui/view"
)

func (m *Model) headline() project.Headline { return m.project.Headline(m.exposure) }

// showsHeadline holds on the first screen, unless the window is so small that the layers need all of it.
func (m *Model) showsHeadline() bool {
	const narrowest, lowest = 40, 18
	return m.isOn(&m.layers) && m.layers.other == nil && m.window.width >= narrowest && m.window.height >= lowest
}

// headlineLines say how things are, and which key is most worth pressing.
func (m *Model) headlineLines() []styled.Line {
	if !m.showsHeadline() {
		return nil
	}
	headline := m.headline()
	step := m.project.NextStep(headline)
	offer := step.KeyLine()
	if step.NeedsConsent && m.terminal.NoHost {
		offer = styled.Plain.Of("Start permtui without --no-host to " + step.Purpose + ".")
	}
	lines := indented(view.Prose{m.project.HeadlineText(headline), offer}.Lines(m.marginWidth()))
	if m.window.height >= tallWindow {
		lines = slices.Concat(blank, lines, blank)
	}
	for i := range lines {
		lines[i] = lines[i].Fit(m.window.width) // a dialog can only lie over whole lines
	}
	return lines
}

// headlineOffers reports whether the headline is in view, and offers a key.
func (m *Model) headlineOffers(key redact.Text) bool {
	return m.showsHeadline() && m.project.NextStep(m.headline()).Key == key
}

// showMainFinding shows the finding behind the headline, or else the worst.
func (m *Model) showMainFinding() tea.Cmd {
	finding := m.headline().Finding
	if finding == nil && m.project.Findings != nil {
		finding = m.project.Findings[0]
	}
	return m.findings.showFinding(m, finding)
}

// noticeLines stand below the panes. They say what just happened, or else what the headline does not.
func (m *Model) noticeLines() []styled.Line {
	const mostLines = 3
	if m.status != nil {
		return view.AtMost(styled.Hang(nil, m.status, m.marginWidth()), min(mostLines, m.window.height-4))
	}
	if m.window.height < roomForNotice {
		return nil
	}
	lines := m.notice()
	if lines == nil || m.showsHeadline() && m.window.height >= tallWindow {
		lines = append(m.exposureLines(), lines...)
	}
	if lines == nil || len(lines) > mostLines {
		return blank // the panes keep their height when a status comes
	}
	return lines
}

func (m *Model) exposureLines() []styled.Line {
	isAboutOtherAgent := m.isOn(&m.layers) && m.layers.other != nil
	if isAboutOtherAgent || m.headlineTellsExposure() {
		return nil
	}
	var hint styled.Line
	if m.takesGlobalKeys() && !m.isOn(&m.reach) {
		hint = keyHint("X", "More")
	}
	return m.withHint(view.ExposureLineWithin(m.exposure, m.marginWidth()-hint.Width()), hint)
}

func (m *Model) headlineTellsExposure() bool {
	isAllRead := len(m.project.Stack.Unread()) == 0
	return m.headlineOffers("X") || m.headlineOffers("w") || m.headlineOffers("S") && isAllRead
}

func (m *Model) takesGlobalKeys() bool { return len(m.dialogs) == 0 && m.typing() == nil }

// notice is the one thing most worth saying below the panes. It is nil if there is none.
func (m *Model) notice() []styled.Line {
	offer := func(text, key, label redact.Text) []styled.Line {
		return m.withHint(styled.Caution.Of(text), keyHint(key, label))
	}
	stack := m.project.Stack
	switch {
	case !m.takesGlobalKeys():
	case history.Asking(m.project.Resolution) != nil && !m.isOn(&m.why) && !m.headlineOffers("A"):
		return m.withHint(m.project.AskingLine(), keyHint("A", "See why"))
	case len(stack.Unread()) > 0 && m.terminal.NoHost:
		return styled.Caution.Wrap("Your own settings could change this, but --no-host keeps them unread.", m.marginWidth())
	case len(stack.Unread()) > 0 && !m.headlineOffers("g"):
		return offer("Your own settings could change this answer.", "g", "Read them")
	case stack.Trust == layers.Untrusted && m.project.Grants != nil && !m.headlineOffers("W"):
		return offer("You have not trusted this repository yet.", "W", "See what it adds")
	case stack.BelowGitRoot():
		return offer("This folder is below the git root, whose settings differ.", "R", "Go to the root")
	case m.showsHeadline() && !m.headlineOffers("T") && m.project.HasManyApprovals():
		return offer(m.project.ApprovalsSentence(), "T", "Tidy them")
	}
	return nil
}

// withHint wraps a sentence, and keeps the hint after it in one piece.
func (m *Model) withHint(sentence, hint styled.Line) []styled.Line {
	lines := styled.Hang(nil, sentence, m.marginWidth())
	last := len(lines) - 1
	if lines[last].Width()+hint.Width() > m.marginWidth() {
		return append(lines, hint)
	}
	lines[last] = lines[last].Join(hint)
	return lines
}
