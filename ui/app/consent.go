package app

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/layers"
	"permtui/ui/ink"
)

// The consentDialog lists the files outside the repository, and asks whether to read them.
type consentDialog struct {
	why                     string
	settings, conversations []string
	withConversations       bool
	next                    func() tea.Cmd
	files                   scroll
}

func (m *Model) offerConsent() tea.Cmd {
	if m.project.Stack.Consent == layers.FullConsent {
		return m.cannot("Everything has been read. permtui consent revoke forgets an \"always\".")
	}
	return m.askConsent("So far permtui has opened only what you agreed to.", func() tea.Cmd { return m.show(m.screen) })
}

// askConsent goes on with next once the files are read.
func (m *Model) askConsent(why string, next func() tea.Cmd) tea.Cmd {
	if m.terminal.NoHost {
		return m.cannot("This needs your own files, and permtui was started with --no-host.")
	}
	stack := m.project.Stack
	// Conversations start ticked only where they are the very thing asked for.
	d := &consentDialog{why: why, next: next, withConversations: stack.Consent != layers.Consent{} || m.screen == onHistory}
	d.settings, d.conversations = m.project.Source.Withheld(stack)
	return m.open(d)
}

func (d *consentDialog) bindings(m *Model) []binding {
	grant := func(always bool) tea.Cmd {
		source := m.project.Source
		source.Request.Consent = layers.Consent{Settings: true, Conversations: d.withConversations}
		if m.close(); always {
			if err := source.Remember(source.Request.Consent); err != nil {
				m.fail(err)
			}
		}
		return m.reload(source, d.next)
	}
	// No key that opens this dialog, or that confirms a preview, answers it.
	return []binding{
		bind("o", "once", "", func() tea.Cmd { return grant(false) }).deliberate(),
		bind("r", "remember: always", "", func() tea.Cmd { return grant(true) }).deliberate(),
		bind("space c", "tick", "", func() tea.Cmd {
			d.withConversations = !d.withConversations
			return nil
		}),
		d.files.moving(),
		bind("esc q n", "no", "", m.close),
	}
}

func (d *consentDialog) draw(_ *Model, width, height int) []ink.Line {
	inside := ink.Inside(width, 1)
	paths := func(names []string) (lines []ink.Line) {
		for _, name := range names {
			lines = append(lines, ink.Hang(ink.Indent(4), ink.Plain.Of(name), inside)...)
		}
		if lines == nil {
			lines = []ink.Line{ink.Faint.Of("    there are no more")}
		}
		return lines
	}
	tick := map[bool]string{true: "[x] ", false: "[ ] "}[d.withConversations]
	files := slices.Concat(
		ink.Plain.Wrap(d.why, inside),
		[]ink.Line{nil, ink.Strong.Of("[x] Settings").Add(ink.Faint, "  only their permission keys are shown")},
		paths(d.settings),
		[]ink.Line{ink.Strong.Of(tick+"Conversations").Add(ink.Faint, "  modes, tool calls and tmux footers; no text  ").Add(ink.Key, "space")},
		paths(d.conversations),
	)
	keys := slices.Concat(
		[]ink.Line{nil},
		keyLine("o", "Read them, this once", inside),
		keyLine("r", "Read them, and remember: always", inside),
	)
	room := max(height-2-len(keys), 1)
	return box(width, height, heading("Read files outside this repository?"), d.files.lines(files, room), ink.Rows(keys...))
}
