package app

import (
	"slices"
	"strings"

	"permtui/fixes/phrase"
	"permtui/layers/redact"
	"permtui/ui/styled"
	"permtui/ui/view"
)

// View paints the frame, never beyond the terminal's size.
func (m *Model) View() string {
	lines := slices.Clone(view.AtMost(m.frame, m.window.height))
	for i := range lines {
		lines[i] = lines[i].Cut(m.window.width)
	}
	return strings.TrimSuffix(m.terminal.Painter.Paint(lines), "\n")
}

// layOut makes the frame: the tabs, the screen with any dialog over it, a notice and the footer.
func (m *Model) layOut() {
	var above []styled.Line
	if m.window.height >= roomForTabs {
		above = append(above, m.header())
	}
	notices := m.noticeLines()
	const footerHeight = 1
	room := size{m.window.width, max(m.window.height-len(above)-len(notices)-footerHeight, styled.BoxHeight)}
	body := m.screen.layOut(m, room)
	if d, isDialog := m.top().(dialog); isDialog {
		body = m.shownDialog.layOver(body, m, d, room)
	}
	// The footer comes last, since which keys act depends on what is in view.
	m.frame = slices.Concat(above, body, indented(notices), indented([]styled.Line{m.footer()}))
}

// The heights from which the margins are drawn.
const (
	roomForTabs   = 8
	roomForNotice = 12
	tallWindow    = 30
)

// indented sets lines in from the edge, as a pane does its text.
func indented(lines []styled.Line) (moved []styled.Line) {
	for _, line := range lines {
		moved = append(moved, styled.Indent(1).Join(line))
	}
	return moved
}

// marginWidth is the room for a line below the panes.
func (m *Model) marginWidth() int { return m.window.width - 2 }

const appName = " permtui "

// header is the tabs and then, as far as there is room, the project.
func (m *Model) header() styled.Line {
	const shortestName = 5
	tabs := styled.Strong.Of(appName)
	for _, s := range m.screens() {
		tabs = tabs.Join(m.tab(s))
	}
	if tabs.Width() > m.window.width {
		tabs = m.tab(m.screen)
	}
	room := m.window.width - tabs.Width() - 2
	if room < shortestName {
		return tabs.Cut(m.window.width)
	}
	project := styled.Strong.Of(styled.CutStart(m.project.Stack.Tilde(m.project.Stack.Project), room))
	if m.terminal.IsDemo {
		project = styled.Caution.Of("made-up demo").Cut(room)
	}
	return styled.Spread(tabs, project, m.window.width-1)
}

func (m *Model) tab(s screen) styled.Line {
	var count styled.Line
	if findings := m.project.Findings; s == &m.findings && findings != nil {
		count = view.ToneOf(findings[0].Severity).Of(" " + phrase.Number(len(findings)))
	}
	if m.isOn(s) {
		return styled.Key.Badge(s.name() + count.Text())
	}
	return styled.Plain.Of(" "+s.name()).Join(count, styled.Indent(1))
}

func keyHint(key, label redact.Text) styled.Line {
	return styled.Key.Of("  "+key+" ").Add(styled.Plain, label)
}

// footer names as many keys as fit, the most useful first. The pinned ones stand at the right, and go last.
func (m *Model) footer() styled.Line {
	var keys, pinned []styled.Line
	for _, b := range m.hints() {
		hint := styled.Key.Of(redact.Show(b.Help().Key)).Add(styled.Faint, " "+redact.Show(b.Help().Desc))
		if b.isPinned {
			pinned = append(pinned, hint)
		} else {
			keys = append(keys, hint)
		}
	}
	const gap = 2
	join := func(hints []styled.Line, width int) (line styled.Line) {
		for _, hint := range hints {
			if line != nil {
				hint = styled.Indent(gap).Join(hint)
			}
			if line.Width()+hint.Width() > width {
				break
			}
			line = line.Join(hint)
		}
		return line
	}
	right := join(pinned, m.marginWidth())
	return styled.Spread(join(keys, m.marginWidth()-right.Width()-gap), right, m.marginWidth())
}
