package app

import (
	"slices"
	"strconv"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/ui/ink"
	"permtui/ui/view"
)

// A page is a dialog of text to read.
type page struct {
	title  string
	lines  func(width int) []ink.Line
	final  bool // the end of the wizard: Enter leaves it
	scroll scroll
}

func (d *page) bindings(m *Model) []binding {
	if d.final {
		return []binding{d.scroll.moving(), bind("enter q", "done", "", func() tea.Cmd { return m.show(m.screen) }), bind("esc", "back", "", m.close)}
	}
	return []binding{d.scroll.moving(), bind("esc q enter ?", "back", "", m.close)}
}

func (d *page) draw(_ *Model, width, height int) []ink.Line {
	return box(width, height, heading(d.title), d.scroll.lines(d.lines(ink.Inside(width, 1)), height-2))
}

func (m *Model) openModeTable() tea.Cmd {
	return m.open(&page{title: "The six modes, loosest first, under your rules", lines: func(width int) []ink.Line {
		return view.ModeTable(m.project.Resolution, m.project.Source.Surface, width)
	}})
}

// A menu is a dialog of choices. A digit takes one at once.
type menu struct {
	title   string
	intro   string
	details func(width int) []ink.Line // more about the question; may be nil
	choices []choice
	extra   []binding
	list    list
	care    care // for a menu whose choices write or copy at once
}

type choice struct {
	label ink.Line
	hint  string
	take  func() tea.Cmd
}

func (d *menu) add(label ink.Line, hint string, take func() tea.Cmd) {
	d.choices = append(d.choices, choice{label, hint, take})
}

func (d *menu) bindings(m *Model) []binding {
	choose := bind("enter", "choose", "", d.choices[clamp(d.list.cursor, len(d.choices))].take)
	choose.label, choose.care = "enter 1-"+strconv.Itoa(min(len(d.choices), 9)), d.care
	return slices.Concat([]binding{
		d.list.moving("move", len(d.choices)),
		choose,
		{keys: "1 2 3 4 5 6 7 8 9", care: d.care, run: func(key string) tea.Cmd {
			if at := int(key[0] - '1'); at < len(d.choices) {
				d.list.cursor = at
				return d.choices[at].take()
			}
			return nil
		}},
	}, d.extra, []binding{
		bind("esc left h backspace", "back", "", m.close),
		bind("q", "leave", "", func() tea.Cmd { return m.show(m.screen) }),
	})
}

func (d *menu) draw(_ *Model, width, height int) []ink.Line {
	inside, labels := ink.Inside(width, 1), 0
	for _, c := range d.choices {
		labels = max(labels, c.label.Width())
	}
	var text []ink.Line
	if d.intro != "" {
		text = ink.Plain.Paragraphs(d.intro, inside)
	}
	if d.details != nil {
		text = append(text, d.details(inside)...)
	}
	if text = text[:max(min(len(text), height-3-len(d.choices)), 0)]; len(text) > 0 {
		text = append(text, nil)
	}
	return box(width, height, heading(d.title), ink.Rows(text...), d.list.draw(len(d.choices), inside, height-2-len(text), func(i, _ int) ink.Line {
		return ink.Key.Of(strconv.Itoa(i+1)+"  ").Join(d.choices[i].label.Fit(labels+2)).Add(ink.Faint, d.choices[i].hint)
	}))
}

// A question is a dialog with a line to type in, which is judged as it is typed.
type question struct {
	title, intro, placeholder string
	line                      *field
	judge                     func(text string, width int) []ink.Line
	accept                    func(text string) tea.Cmd
	extra                     []binding
}

func (d *question) field() *field { return d.line }
func (d *question) typed(*Model)  {}

func (d *question) bindings(m *Model) []binding {
	return slices.Concat([]binding{bind("enter", "go on", "", func() tea.Cmd { return d.accept(d.line.text()) })}, d.extra, []binding{bind("esc", "back", "", m.close)})
}

func (d *question) draw(_ *Model, width, height int) []ink.Line {
	inside := ink.Inside(width, 1)
	lines := append(ink.Plain.Paragraphs(d.intro, inside), nil, ink.Key.Of("> ").Join(d.line.line(inside-2, d.placeholder)), nil)
	return box(width, height, heading(d.title), ink.Rows(lines[max(len(lines)-(height-1), 0):]...), ink.Rows(d.judge(d.line.text(), inside)...))
}
