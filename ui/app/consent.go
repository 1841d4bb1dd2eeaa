package app

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/layers/host"
	"permtui/ui/styled"
)

// The consentDialog lists the files outside the repository, and asks whether to read them.
type consentDialog struct {
	why                     string
	settings, conversations []string
	withConversations       bool
	next                    func() tea.Cmd
	files                   prose
}

func (m *Model) offerConsent() tea.Cmd {
	if m.project.Stack.Consent == host.FullConsent {
		return m.cannot("Everything has been read. permtui consent revoke forgets an \"always\".")
	}
	return m.askConsent("So far permtui has opened only what you agreed to.", m.backToScreen)
}

// askConsent goes on with next once the files are read.
func (m *Model) askConsent(why string, next func() tea.Cmd) tea.Cmd {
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
func (m *Model) askConsentForHistory(why string, next func() tea.Cmd) tea.Cmd {
	command := m.askConsent(why, next)
	if d, isOpen := m.top().(*consentDialog); isOpen {
		d.withConversations = true
	}
	return command
}

func (d *consentDialog) bindings(m *Model) []binding {
	leave := bind("esc q n", "no", "", m.close)
	if !d.fits() {
		return []binding{bind("o r", "", "", func() tea.Cmd { return m.cannot(tooSmallForFiles) }), leave}
	}
	// No key that opens this dialog, or that confirms a preview, answers it.
	return []binding{
		bind("o", "once", "", func() tea.Cmd { return d.read(m) }).deliberate(),
		bind("r", "remember: always", "", func() tea.Cmd { return d.readAndRemember(m) }).deliberate(),
		bind("space c", "tick", "", does(func() { d.withConversations = !d.withConversations })),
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

// fits reports whether there is room to read the list, if only by scrolling.
func (d *consentDialog) fits() bool {
	const fewestLines = 3
	return d.files.viewport.Height >= fewestLines
}

func (d *consentDialog) arrange(m *Model, room size) {
	width := room.inside()
	tick := "[ ] "
	if d.withConversations {
		tick = "[x] "
	}
	settingsTitle := styled.Strong.Of("[x] Settings").Add(styled.Faint, "  only their permission keys are shown")
	conversationsTitle := styled.Strong.Of(tick+"Conversations").
		Add(styled.Faint, "  modes, tool calls and tmux footers; no text  ").
		Add(styled.Key, "space")
	lines := slices.Concat(
		styled.Plain.Wrap(d.why, width),
		blank,
		[]styled.Line{settingsTitle},
		pathLines(d.settings, width),
		[]styled.Line{conversationsTitle},
		pathLines(d.conversations, width),
	)
	d.files.fit(m, lines, size{width, room.height - borders - len(consentKeyLines(width))})
}

func pathLines(paths []string, width int) (lines []styled.Line) {
	if paths == nil {
		return []styled.Line{styled.Faint.Of("    there are no more")}
	}
	for _, path := range paths {
		lines = append(lines, styled.Hang(styled.Indent(4), styled.Plain.Of(path), width)...)
	}
	return lines
}

func consentKeyLines(width int) []styled.Line {
	return slices.Concat(
		blank,
		keyLine("o", "Read them, this once", width),
		keyLine("r", "Read them, and remember: always", width),
	)
}

func (d *consentDialog) draw(_ *Model, room size) []styled.Line {
	title := heading("Read files outside this repository?")
	if !d.fits() {
		return box(room, title, styled.Rows(styled.Caution.Wrap(tooSmallForFiles, room.inside())...))
	}
	return box(room, title, d.files.rows(), styled.Rows(consentKeyLines(room.inside())...))
}
