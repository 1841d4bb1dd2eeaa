package app

import (
	"cmp"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/fixes/project"
	"permtui/fixes/review"
	"permtui/ui/styled"
	"permtui/ui/view"
)

// A reviewDialog shows what the uncommitted change, or that from a branch, lets Claude do.
type reviewDialog struct{ page }

// openReview takes no name for the uncommitted change, or if there is none for that of the whole branch.
func (m *Model) openReview(names ...string) tea.Cmd {
	d := &reviewDialog{page{title: "Changes"}}
	d.lines = func(int) []styled.Line { return []styled.Line{styled.Faint.Of("Comparing…")} }
	m.open(d)
	source := m.project.Source
	return func() tea.Msg {
		found, err := review.Between(source, names...)
		if err == nil && names == nil && len(found.Changes) == 0 {
			found = cmp.Or(sinceMainBranch(source), found)
		}
		return event(func(*Model) tea.Cmd {
			d.show(found, err)
			return nil
		})
	}
}

// sinceMainBranch is nil unless something has changed since the checkout left the main branch.
func sinceMainBranch(source project.Source) *review.Review {
	for _, branch := range []string{"main", "master", "origin/HEAD"} {
		found, err := review.Between(source, branch+"...")
		if err != nil {
			continue // the main branch may have another name
		}
		if len(found.Changes) == 0 {
			return nil
		}
		return found
	}
	return nil
}

func (d *reviewDialog) show(found *review.Review, err error) {
	const most = 100
	if err != nil {
		d.lines = func(width int) []styled.Line { return failureLines(err, width) }
		return
	}
	shown := view.Review{Review: found}
	d.title = "Changes " + shown.Span()
	d.lines = func(width int) []styled.Line { return view.Draw(width, shown.Blocks(most)...) }
}

func (d *reviewDialog) bindings(m *Model) []binding {
	branch := bind("/", "compare with a branch", "", func() tea.Cmd { return askForBranch(m) })
	return slices.Insert(d.page.bindings(m), 1, branch)
}

func askForBranch(m *Model) tea.Cmd {
	return m.open(&question{
		title:       "Compare with a branch",
		intro:       "Which branch or commit? permtui shows what has changed since you branched from it.",
		line:        newField(""),
		placeholder: "main, origin/main or HEAD~3",
		feedback:    func(string, int) []styled.Line { return nil },
		accept: func(text string) tea.Cmd {
			m.dialogs = nil
			if text = strings.TrimSpace(text); text == "" {
				return m.openReview()
			}
			return m.openReview(text + "...")
		},
	})
}
