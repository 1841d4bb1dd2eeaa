package app

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/fixes/review"
	"permtui/layers/redact"
	"permtui/ui/styled"
	"permtui/ui/view"
)

// A reviewDialog shows what the uncommitted change, or that from a branch, lets Claude do.
type reviewDialog struct{ page }

// openReview takes no name for the uncommitted change.
func (m *Model) openReview(names ...string) tea.Cmd {
	d := &reviewDialog{page{title: "Change"}}
	d.lines = func(int) []styled.Line { return []styled.Line{styled.Faint.Of("Comparing…")} }
	m.open(d)
	source := m.project.Source
	return func() tea.Msg {
		found, err := review.Between(source, names...)
		return event(func(*Model) tea.Cmd {
			d.show(found, err)
			return nil
		})
	}
}

func (d *reviewDialog) show(found *review.Review, err error) {
	const most = 100
	if err != nil {
		d.lines = func(width int) []styled.Line {
			return styled.Caution.Wrap(sentence(redact.Printable(err.Error())), width)
		}
		return
	}
	shown := view.Review{Review: found}
	d.title = "Change: " + shown.Span()
	d.lines = func(width int) []styled.Line { return shown.Lines(width, most) }
}

func (d *reviewDialog) bindings(m *Model) []binding {
	branch := bind("/", "from a branch", "", func() tea.Cmd { return askForBranch(m) })
	return slices.Insert(d.page.bindings(m), 1, branch)
}

func askForBranch(m *Model) tea.Cmd {
	return m.open(&question{
		title:       "Change from a branch",
		intro:       "Which branch or commit? permtui shows what has changed here since the two parted.",
		line:        newField(""),
		placeholder: "main, origin/main or HEAD~3",
		judge:       func(string, int) []styled.Line { return nil },
		accept: func(text string) tea.Cmd {
			m.dialogs = nil
			if text = strings.TrimSpace(text); text == "" {
				return m.openReview()
			}
			return m.openReview(text + "...")
		},
	})
}
