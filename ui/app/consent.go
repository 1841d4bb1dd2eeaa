package app

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/layers/host"
	"permtui/layers/redact"
	"permtui/ui/styled"
	"permtui/ui/view"
)

// The consentDialog lists the files outside the repository, and asks whether to read them.
type consentDialog struct {
	why                     redact.Text
	settings, conversations []redact.Text
	withConversations       bool
	next                    func() tea.Cmd
	files                   scroll
	fits                    bool // there is room to read the list, if only by scrolling
}

func (m *Model) offerConsent() tea.Cmd {
	if m.project.Stack.Consent == host.FullConsent {
		return m.cannot("permtui has read everything. To make it ask again, run permtui consent revoke.")
	}
	return m.askConsent("These files also decide when Claude asks. Nothing leaves this machine.", m.backToScreen)
}

// askConsent goes on with next once the files are read.
func (m *Model) askConsent(why redact.Text, next func() tea.Cmd) tea.Cmd {
	if m.terminal.NoHost {
		return m.cannot("This needs your own files, and permtui was started with --no-host.")
	}
	stack := m.project.Stack
	// Conversations start ticked only where they are the very thing asked for.
	ticked := stack.Consent != host.Consent{} || m.isOn(&m.history)
	d := &consentDialog{why: why, next: next, withConversations: ticked}
	d.settings, d.conversations = m.project.Source.Withheld(stack)
	return m.open(d)
}

// askConsentForHistory is askConsent where conversations are part of what is asked for.
func (m *Model) askConsentForHistory(why redact.Text, next func() tea.Cmd) tea.Cmd {
	command := m.askConsent(why, next)
	if d, isOpen := m.top().(*consentDialog); isOpen {
		d.withConversations = true
	}
	return command
}

func (d *consentDialog) bindings(m *Model) []binding {
	leave := m.decline()
	if !d.fits {
		return []binding{bind("o r", "", "", func() tea.Cmd { return m.cannot(tooSmallForFiles) }), leave}
	}
	// No key that opens this dialog, or that confirms a preview, answers it.
	return []binding{
		bind("o", "once", "", func() tea.Cmd { return d.read(m) }).deliberate(),
		bind("r", "remember", "", func() tea.Cmd { return d.readAndRemember(m) }).deliberate(),
		bind("space", "tick", "", does(func() { d.withConversations = !d.withConversations })),
		d.files.moving(),
		leave,
	}
}

func (d *consentDialog) consent() host.Consent {
	return host.Consent{Settings: true, Conversations: d.withConversations}
}

func (d *consentDialog) read(m *Model) tea.Cmd {
	source := m.project.Source
	source.Request.Consent = d.consent()
	m.close()
	return m.reload(source, d.next)
}

func (d *consentDialog) readAndRemember(m *Model) tea.Cmd {
	err := m.project.Source.Remember(d.consent())
	if err != nil {
		m.fail(err)
	}
	return d.read(m)
}

const tooSmallForFiles = "Enlarge the terminal to see the files."

func pathLines(paths []redact.Text, width int) (lines []styled.Line) {
	if paths == nil {
		return []styled.Line{styled.Faint.Of("      permtui found no such files.")}
	}
	for _, path := range paths {
		lines = append(lines, styled.Hang(styled.Indent(6), styled.Plain.Of(path), width)...)
	}
	return lines
}

func (d *consentDialog) content(_ *Model, most size) styled.Pane {
	const fewestRows = 3
	width := most.inside()
	settingsTitle := styled.Indent(4).Add(styled.Strong, "Settings").
		Add(styled.Faint, " (only the parts about permissions are shown)")
	conversationsTitle := view.TickBox(d.withConversations).Add(styled.Strong, "Conversations").
		Add(styled.Faint, " (for their modes and tool calls, not your messages)")
	const aboutTmux = "If Claude Code runs in tmux, permtui also reads the mode there."
	listed := slices.Concat(
		[]styled.Line{settingsTitle},
		pathLines(d.settings, width),
		[]styled.Line{conversationsTitle},
		pathLines(d.conversations, width),
		styled.Hang(styled.Indent(6), styled.Faint.Of(aboutTmux), width),
	)
	files := paragraphs(styled.Plain.Wrap(d.why, width), listed)
	offers := slices.Concat(
		keyLine("o    ", "Read them this time only", width),
		keyLine("r    ", "Read them, and remember that I agreed", width),
		keyLine("space", "Include conversations, or leave them out", width),
	)
	keys := slices.Concat(divider, styled.Rows(offers...))
	pane := styled.Titled("Read files outside this repository?", styled.Caution.Wrap(tooSmallForFiles, width)...)
	if d.fits = most.rows()-len(keys) >= fewestRows; d.fits {
		pane.Rows = append(d.files.show(styled.Rows(files...), most.rows()-len(keys)), keys...)
		pane.Foot = d.files.more()
	}
	return pane
}
