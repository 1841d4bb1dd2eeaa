package app

import (
	"slices"
	"strconv"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/ui/styled"
	"permtui/ui/view"
)

// A page is a dialog of text to read.
type page struct {
	title string
	lines func(width int) []styled.Line
	final bool // the end of the wizard: Enter leaves it
	text  prose
}

func (d *page) bindings(m *Model) []binding {
	if d.final {
		return []binding{d.text.moving(), bind("enter q", "done", "", m.backToScreen), bind("esc", "back", "", m.close)}
	}
	return []binding{d.text.moving(), bind("esc q enter ?", "back", "", m.close)}
}

func (d *page) arrange(m *Model, room size) {
	d.text.fit(m, d.lines(room.inside()), size{room.inside(), room.height - borders})
}

func (d *page) draw(_ *Model, room size) []styled.Line {
	return box(room, heading(d.title), d.text.rows())
}

const modeTableTitle = "The six modes, loosest first, under your rules"

func (m *Model) openModeTable() tea.Cmd {
	return m.open(&page{
		title: modeTableTitle,
		lines: func(width int) []styled.Line {
			return view.ModeTable(m.project.Resolution, m.project.Source.Surface, width)
		},
	})
}

func (m *Model) openDeciders() tea.Cmd {
	if m.project.Board().Deciders == nil {
		return m.cannot("No sandbox, hook, skill or subagent decides calls in the files that were read.")
	}
	const most = 200
	return m.open(&page{
		title: view.DecidersTitle,
		lines: func(width int) []styled.Line { return m.project.DeciderLines(width, most) },
	})
}

// A menu is a dialog of choices. A digit takes one at once.
type menu struct {
	title   string
	intro   string
	details func(width int) []styled.Line // more about the question; may be nil
	choices []choice
	extra   []binding
	list    list
	text    []styled.Line // as much of the intro and details as leaves room for the choices
	care    care          // for a menu whose choices write or copy at once
}

type choice struct {
	label styled.Line
	hint  string
	take  func() tea.Cmd
}

func (d *menu) add(label styled.Line, hint string, take func() tea.Cmd) {
	d.choices = append(d.choices, choice{label, hint, take})
}

func (d *menu) bindings(m *Model) []binding {
	takeNumbered := func(pressed tea.KeyMsg) tea.Cmd {
		if digitOf(pressed) > len(d.choices) {
			return nil
		}
		d.list.cursor = digitOf(pressed) - 1
		return d.takeSelected()
	}
	label := "enter 1-" + strconv.Itoa(min(len(d.choices), 9))
	return slices.Concat([]binding{
		d.list.moving("move"),
		bind("enter", "choose", "", d.takeSelected).as(label).with(d.care),
		bindEach(digitKeys, "", "", takeNumbered).with(d.care),
	}, d.extra, []binding{
		bind("esc left h backspace", "back", "", m.close),
		bind("q", "leave", "", m.backToScreen),
	})
}

func (d *menu) takeSelected() tea.Cmd { return d.choices[d.list.cursor].take() }

func (d *menu) arrange(_ *Model, room size) {
	d.text = nil
	if d.intro != "" {
		d.text = styled.Plain.Paragraphs(d.intro, room.inside())
	}
	if d.details != nil {
		d.text = append(d.text, d.details(room.inside())...)
	}
	d.text = atMost(d.text, room.height-borders-len(blank)-len(d.choices))
	if len(d.text) > 0 {
		d.text = slices.Concat(d.text, blank)
	}
	d.list.fit(len(d.choices), room.height-borders-len(d.text))
}

func (d *menu) draw(_ *Model, room size) []styled.Line {
	widest := 0
	for _, c := range d.choices {
		widest = max(widest, c.label.Width())
	}
	choices := d.list.rows(room.inside(), func(i, _ int) styled.Line {
		number := styled.Indent(3) // only a digit is a key
		if i < 9 {
			number = styled.Key.Of(strconv.Itoa(i+1) + "  ")
		}
		return number.Join(d.choices[i].label.Fit(widest+2)).Add(styled.Faint, d.choices[i].hint)
	})
	return box(room, heading(d.title), styled.Rows(d.text...), choices)
}

// A question is a dialog with a line to type in, which is judged as it is typed.
type question struct {
	title, intro, placeholder string
	line                      *field
	judge                     func(text string, width int) []styled.Line
	accept                    func(text string) tea.Cmd
	extra                     []binding
}

func (d *question) field() *field { return d.line }
func (d *question) typed(*Model)  {}

func (d *question) bindings(m *Model) []binding {
	accept := bind("enter", "go on", "", func() tea.Cmd { return d.accept(d.line.text()) })
	return slices.Concat([]binding{accept}, d.extra, []binding{bind("esc", "back", "", m.close)})
}

func (d *question) arrange(*Model, size) {}

func (d *question) draw(_ *Model, room size) []styled.Line {
	width := room.inside()
	prompt := styled.Key.Of("> ").Join(d.line.line(width-2, d.placeholder))
	lines := append(styled.Plain.Paragraphs(d.intro, width), nil, prompt, nil)
	// In a low pane the intro gives way to the line.
	hidden := max(len(lines)-(room.height-1), 0)
	judgement := d.judge(d.line.text(), width)
	return box(room, heading(d.title), styled.Rows(lines[hidden:]...), styled.Rows(judgement...))
}
