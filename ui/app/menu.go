package app

import (
	"slices"
	"strconv"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/layers/redact"
	"permtui/ui/styled"
	"permtui/ui/view"
)

// A menu is a dialog of choices. A digit takes one at once.
type menu struct {
	title      redact.Text
	intro      redact.Text
	details    func(width int) []styled.Line // more about the question; may be nil
	choices    []choice
	extra      []binding
	list       list
	pasteCheck pasteCheck // for a menu whose choices write or copy at once
}

type choice struct {
	label styled.Line
	hint  redact.Text
	take  func() tea.Cmd
}

func (d *menu) add(label styled.Line, hint redact.Text, take func() tea.Cmd) {
	d.choices = append(d.choices, choice{label, hint, take})
}

// addPresent lists what is so already. The cursor does not start on it, and choosing it says so.
func (d *menu) addPresent(m *Model, label styled.Line) {
	if d.list.cursor == len(d.choices) {
		d.list.cursor++
	}
	d.add(label.In(styled.Faint), "as it is now", func() tea.Cmd { return m.cannot(alreadySo) })
}

func (d *menu) bindings(m *Model) []binding {
	takeNumbered := func(pressed tea.KeyMsg) tea.Cmd {
		if digitOf(pressed) > len(d.choices) {
			return m.cannot("There is no choice " + redact.Show(pressed.String()) + ".")
		}
		d.list.cursor = digitOf(pressed) - 1
		return d.takeSelected()
	}
	return slices.Concat([]binding{
		bind("enter", "choose", "", d.takeSelected).with(d.pasteCheck),
		d.list.moving(),
		bindEach(digitKeys, "pick", "", takeNumbered).as(digitsUpTo(len(d.choices))).with(d.pasteCheck),
	}, d.extra, []binding{
		m.back(),
		bind("left h backspace", "", "", m.close),
		m.leave(),
	})
}

func (d *menu) takeSelected() tea.Cmd { return d.choices[d.list.cursor].take() }

func (d *menu) content(_ *Model, most size) styled.Pane {
	const easyWidth = 72
	width := min(most.inside(), easyWidth)
	var text []styled.Line
	if d.intro != "" {
		text = styled.Plain.Paragraphs(d.intro, width)
	}
	if d.details != nil {
		text = append(text, d.details(width)...)
	}
	// The text gives way to the choices.
	if text = view.AtMost(text, most.rows()-len(blank)-len(d.choices)); len(text) > 0 {
		text = slices.Concat(text, blank)
	}
	d.list.fit(len(d.choices), most.rows()-len(text))
	pane := styled.Titled(d.title, text...)
	pane.Rows = append(pane.Rows, d.list.rows(true, func(i int) styled.Line { return d.line(i, most.inside()) })...)
	pane.Foot = d.list.position()
	return pane
}

// line lines the hints up, unless that would push one out of width cells.
func (d *menu) line(i, width int) styled.Line {
	const keyWidth, gap = 3, 2
	line := styled.Key.Of(view.Digit(i)).Fit(keyWidth).Join(d.choices[i].label)
	hint := styled.Faint.Of(d.choices[i].hint)
	if hint.Width() == 0 {
		return line
	}
	column := 0
	for _, c := range d.choices {
		if c.hint != "" {
			column = max(column, keyWidth+c.label.Width()+gap)
		}
	}
	return line.Fit(max(min(column, width-hint.Width()), line.Width()+gap)).Join(hint)
}

// digitsUpTo names the keys for count choices.
func digitsUpTo(count int) string { return "1-" + strconv.Itoa(min(count, view.MostDigits)) }
