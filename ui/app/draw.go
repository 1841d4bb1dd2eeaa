package app

import (
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/help"

	"permtui/fixes/phrase"
	"permtui/layers"
	"permtui/ui/styled"
)

// View draws the app, never beyond the terminal's size.
func (m *Model) View() string {
	lines := m.draw()
	lines = lines[:min(len(lines), m.window.height)]
	for i := range lines {
		lines[i] = lines[i].Cut(m.window.width)
	}
	return strings.TrimSuffix(m.terminal.Painter.Paint(lines), "\n")
}

func (m *Model) draw() []styled.Line {
	above := m.linesAbove()
	below := append(m.noticeLines(), m.footer())
	return slices.Concat(indented(above), m.top().draw(m, m.paneRoom()), indented(below))
}

// indented sets lines in from the edge, as the frame does for the panes.
func indented(lines []styled.Line) (moved []styled.Line) {
	for _, line := range lines {
		moved = append(moved, styled.Indent(1).Join(line))
	}
	return moved
}

// marginWidth is the room for a line above or below the panes.
func (m *Model) marginWidth() int { return m.window.width - 2 }

// paneRoom is the room between the tabs and the notice.
func (m *Model) paneRoom() size {
	const footerHeight = 1
	height := m.window.height - len(m.linesAbove()) - len(m.noticeLines()) - footerHeight
	return size{m.window.width, max(height, 2)}
}

// The heights from which the margins are drawn.
const (
	roomForTitle = 12
	roomForTabs  = 8
)

func (m *Model) linesAbove() (lines []styled.Line) {
	if m.window.height >= roomForTitle {
		lines = append(lines, m.project.Title(m.marginWidth()))
	}
	if m.window.height >= roomForTabs {
		lines = append(lines, m.tabs())
	}
	return lines
}

func (m *Model) noticeLines() []styled.Line {
	const mostLines = 3
	notice := m.notice()
	switch {
	case notice != nil && (m.status != nil || m.window.height >= roomForTitle):
		lines := styled.Hang(nil, notice, m.marginWidth())
		return lines[:min(len(lines), mostLines, max(m.window.height-4, 0))]
	case m.window.height >= roomForTitle:
		return []styled.Line{nil}
	}
	return nil
}

// tabs shows only the current one where they do not all fit.
func (m *Model) tabs() styled.Line {
	var all, current styled.Line
	for _, s := range m.screens() {
		title := s.name()
		if counted, counts := s.(counter); counts && counted.count(m) > 0 {
			title += " " + phrase.Number(counted.count(m))
		}
		tab := styled.Plain.Of(title)
		if m.isOn(s) {
			tab = styled.Key.Of("[" + title + "]")
			current = tab
		}
		all = all.Join(tab, styled.Indent(2))
	}
	all = all.Trimmed()
	if all.Width() > m.marginWidth() {
		return current
	}
	return all
}

// A counter is a screen whose tab shows a number.
type counter interface{ count(m *Model) int }

// notice is the one thing most worth saying below the panes.
func (m *Model) notice() styled.Line {
	offer := func(text, key, label string) styled.Line {
		action := styled.Key.Of("  "+key+"  ").Add(styled.Plain, label)
		return styled.Caution.Of(text).Cut(max(m.marginWidth()-action.Width(), 10)).Join(action)
	}
	stack := m.project.Stack
	switch {
	case m.status != nil || len(m.dialogs) > 0 || m.typing() != nil:
		return m.status
	case m.project.Asking() != nil && !m.isOn(&m.why):
		call, _ := m.project.AskingNow()
		return offer("Claude is asking right now: "+call, "A", "Why, and stop it")
	case len(stack.Unread()) > 0 && m.terminal.NoHost:
		return styled.Caution.Of("Your own settings could change this answer; --no-host keeps them unread.")
	case len(stack.Unread()) > 0:
		return offer("Your own settings could change this answer.", "g", "Read them")
	case stack.Trust == layers.Untrusted && m.project.RepositoryGrants() != nil:
		return offer(m.project.GrantsInShort(), "W", "See all")
	case stack.BelowGitRoot():
		return offer("This folder is below the git root, whose settings differ.", "R", "Look from there")
	}
	return nil
}

// footer drops hints from the middle until they fit; the way to help and out comes last and stays.
func (m *Model) footer() styled.Line {
	const keptAtTheEnd = 2
	bar := help.Model{
		ShortSeparator: "  ",
		Styles: help.Styles{
			ShortKey:       m.terminal.Painter.Style(styled.Key),
			ShortDesc:      m.terminal.Painter.Style(styled.Faint),
			ShortSeparator: m.terminal.Painter.Style(styled.Plain),
		},
	}
	hints := m.hints()
	line := styled.Painted.Of(bar.ShortHelpView(hints))
	for len(hints) > 1 && line.Width() > m.marginWidth() {
		drop := max(len(hints)-keptAtTheEnd-1, 0)
		hints = slices.Delete(hints, drop, drop+1)
		line = styled.Painted.Of(bar.ShortHelpView(hints))
	}
	return line.Cut(m.marginWidth())
}
