package app

import (
	"slices"
	"strings"

	"permtui/fixes"
	"permtui/layers"
	"permtui/ui/ink"
)

// View draws the app, never beyond the terminal's size.
func (m *Model) View() string {
	lines := m.draw()
	lines = lines[:min(len(lines), m.height)]
	for i := range lines {
		lines[i] = lines[i].Cut(m.width)
	}
	return strings.TrimSuffix(m.terminal.Painter.Paint(lines), "\n")
}

func (m *Model) draw() []ink.Line {
	above, below := m.linesAbove(), append(m.noticeLines(), footer(m.hinted(), m.width-2))
	for _, margin := range [][]ink.Line{above, below} {
		for i := range margin {
			margin[i] = ink.Indent(1).Join(margin[i])
		}
	}
	return slices.Concat(above, m.top().draw(m, m.width, m.paneHeight()), below)
}

// paneHeight is the room between the tabs and the notice.
func (m *Model) paneHeight() int {
	const footerHeight = 1
	return max(m.height-len(m.linesAbove())-len(m.noticeLines())-footerHeight, 2)
}

// The heights from which the margins are drawn.
const (
	roomForTitle = 12
	roomForTabs  = 8
)

func (m *Model) linesAbove() (lines []ink.Line) {
	if m.height >= roomForTitle {
		lines = append(lines, m.project.Title(m.width-2))
	}
	if m.height >= roomForTabs {
		lines = append(lines, m.tabs(m.width-2))
	}
	return lines
}

func (m *Model) noticeLines() []ink.Line {
	const mostLines = 3
	notice := m.notice()
	switch {
	case notice != nil && (m.status != nil || m.height >= roomForTitle):
		lines := ink.Hang(nil, notice, m.width-2)
		return lines[:min(len(lines), mostLines, max(m.height-4, 0))]
	case m.height >= roomForTitle:
		return []ink.Line{nil}
	}
	return nil
}

func (m *Model) tabs(width int) ink.Line {
	var all, current ink.Line
	for screen, name := range screenNames {
		if count := len(m.project.Findings); screen == onFindings && count > 0 {
			name += " " + fixes.Number(count)
		}
		tab := ink.Plain.Of(name)
		if screen == m.screen {
			tab = ink.Key.Of("[" + name + "]")
			current = tab
		}
		all = all.Join(tab, ink.Indent(2))
	}
	if all.Width()-2 > width {
		return current
	}
	return all
}

// notice is the one thing most worth saying below the panes.
func (m *Model) notice() ink.Line {
	offer := func(text, key, label string) ink.Line {
		action := ink.Key.Of("  "+key+"  ").Add(ink.Plain, label)
		return ink.Caution.Of(text).Cut(max(m.width-2-action.Width(), 10)).Join(action)
	}
	switch stack := m.project.Stack; {
	case m.status != nil || len(m.dialogs) > 0 || m.typing() != nil:
		return m.status
	case m.project.Asking() != nil && m.screen != onWhy:
		call, _ := m.project.AskingNow()
		return offer("Claude is asking right now: "+call, "A", "Why, and stop it")
	case len(stack.Unread()) > 0 && m.terminal.NoHost:
		return ink.Caution.Of("Your own settings could change this answer; --no-host keeps them unread.")
	case len(stack.Unread()) > 0:
		return offer("Your own settings could change this answer.", "g", "Read them")
	case stack.Trust == layers.Untrusted && m.project.Brings() != nil:
		return offer(m.project.BringsInShort(), "W", "See all")
	case stack.BelowGitRoot():
		return offer("This folder is below the git root, whose settings differ.", "R", "Look from there")
	}
	return nil
}

// footer drops hints from the middle until they fit; the way to help and out comes last and stays.
func footer(bindings []binding, width int) ink.Line {
	var hints []ink.Line
	for _, b := range bindings {
		if b.hint != "" {
			hints = append(hints, ink.Key.Of(b.shown()).Add(ink.Faint, " "+b.hint+"  "))
		}
	}
	for len(hints) > 1 && ink.Line.Join(nil, hints...).Width()-2 > width {
		drop := max(len(hints)-3, 0)
		hints = slices.Delete(hints, drop, drop+1)
	}
	if hints == nil {
		return nil
	}
	line := ink.Line.Join(nil, hints...)
	last := &line[len(line)-1]
	last.Text = strings.TrimRight(last.Text, " ")
	return line.Cut(width)
}
