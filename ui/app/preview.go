package app

import (
	"errors"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/fixes"
	"permtui/fixes/store"
	"permtui/layers/redact"
	"permtui/resolve/history"
	"permtui/ui/ink"
	"permtui/ui/view"
)

// A stage is how far a preview has come. Each that takes a key takes a different
// one, so a key that is held down cannot carry a preview from one to the next.
type stage uint8

const (
	working   stage = iota
	showing         // y applies
	loosening       // ! applies
	writing
	outdated // r previews again
)

// A preview shows a plan's diff and effects, and is the only way to write from the app.
type preview struct {
	// build makes the plan from the project as it is now: again after consent, and after a file has changed.
	build   func(*view.Project) *fixes.Plan
	undoing bool

	stage   stage
	shown   *view.Preview
	replay  string
	changed string // the file that made it outdated
	diff    scroll
}

func (m *Model) propose(build func(*view.Project) *fixes.Plan) tea.Cmd {
	return (&preview{build: build}).start(m)
}

func (d *preview) start(m *Model) tea.Cmd {
	*d = preview{build: d.build, undoing: d.undoing}
	m.open(d)
	project := m.project
	return func() tea.Msg {
		plan := d.build(project)
		needsConsent := errors.Is(plan.Err, fixes.ErrNeedsConsent) || !d.undoing && plan.NeedsConsent()
		var shown *view.Preview
		if !needsConsent && plan.Err == nil && len(plan.Changes) > 0 {
			shown = view.NewPreview(plan)
		}
		return event(func(m *Model) tea.Cmd {
			if m.top() != pane(d) {
				return nil
			}
			if shown != nil {
				d.stage, d.shown = showing, shown
				return d.replayHistory(m)
			}
			switch m.close(); {
			case needsConsent:
				return m.askConsent("What this change does depends on your own settings.", func() tea.Cmd { return d.start(m) })
			case plan.Err != nil:
				return m.cannot(sentence(plan.Err.Error()))
			}
			return m.cannot("That is how it is already; there is nothing to change.")
		})
	}
}

func sentence(text string) string { return strings.ToUpper(text[:1]) + text[1:] + "." }

func (d *preview) replayHistory(m *Model) tea.Cmd {
	past, plan := m.history.past, d.shown.Plan
	if past == nil || past.Total == 0 || !plan.ChangesRules() {
		return nil
	}
	d.replay = "Replaying your past calls…"
	before, after := plan.Before, plan.After()
	return func() tea.Msg {
		replay := view.ReplaySentence(history.Compare(before, after, past))
		return event(func(*Model) tea.Cmd {
			if d.shown != nil && d.shown.Plan == plan {
				d.replay = replay
			}
			return nil
		})
	}
}

func (d *preview) bindings(m *Model) []binding {
	leave := bind("esc q n", "leave", "", m.close)
	if (d.stage == showing || d.stage == loosening) && !d.fits(m.width, m.paneHeight()) {
		return []binding{bind("y !", "", "", func() tea.Cmd { return m.cannot(tooSmall) }), leave}
	}
	switch d.stage {
	case showing:
		return []binding{d.diff.moving(), bind("y", "apply", "", func() tea.Cmd {
			if d.shown.Effects.Loosens() && !d.undoing {
				d.stage = loosening
				return nil
			}
			return d.write(m)
		}).deliberate(), leave}
	case loosening:
		return []binding{d.diff.moving(), bind("!", "loosen", "", func() tea.Cmd { return d.write(m) }).deliberate(), leave}
	case writing:
		return nil
	case outdated:
		return []binding{bind("r", "preview again", "", func() tea.Cmd {
			m.close()
			return m.reload(m.project.Source, func() tea.Cmd { return d.start(m) })
		}), leave}
	}
	return []binding{leave}
}

func (d *preview) write(m *Model) tea.Cmd {
	d.stage = writing
	source, shown := m.project.Source, d.shown
	return func() tea.Msg {
		own, err := source.Store()
		if err == nil {
			err = shown.Plan.Write(own)
		}
		return event(func(m *Model) tea.Cmd {
			if changed, moved := errors.AsType[*store.ChangedError](err); moved {
				d.stage, d.changed = outdated, m.project.Stack.Short(changed.Path)
				return nil
			}
			if m.dialogs = nil; errors.Is(err, store.ErrUnfinished) {
				return m.tell(ink.Danger, sentence(redact.Printable(err.Error())))
			} else if err != nil {
				return m.tell(ink.Danger, "Nothing was written: "+redact.Printable(err.Error()))
			}
			// The dialog stays until the files are read again, so that no key acts on what is gone.
			m.open(d)
			return m.reload(source, func() tea.Cmd {
				done := "Written; u undoes it. "
				if m.dialogs, m.rules.chosen = nil, nil; d.undoing {
					done = "Undone. "
				}
				return m.tell(ink.Good, done+strings.Join(shown.Effects.Notes, " "))
			})
		})
	}
}

func (d *preview) draw(_ *Model, width, height int) []ink.Line {
	inside := ink.Inside(width, 1)
	switch d.stage {
	case working:
		return box(width, height, heading("Preview"), ink.Rows(ink.Faint.Of("Working it out…")))
	case outdated:
		return box(width, height, heading("Nothing was written"), ink.Rows(ink.Caution.Wrap(d.changed+" changed after the preview.", inside)...),
			ink.Rows(nil), ink.Rows(keyLine("r", "Preview again, on the file as it is now", inside)...))
	}
	if !d.fits(width, height) {
		return box(width, height, heading("Preview"), ink.Rows(ink.Caution.Wrap(tooSmall, inside)...))
	}
	parts := d.layOut(inside, height)
	diff := padded(d.diffRows(inside, parts.room, parts.overflow), parts.room)
	return box(width, height, heading(d.title()), diff, heading("In effect"), ink.Rows(parts.effects...), ink.Rows(parts.question...))
}

const tooSmall = "Enlarge the terminal to see this change."

// A previewLayout shares a preview's height among its parts.
type previewLayout struct {
	effects, question []ink.Line
	overflow          []ink.Line // all the effects again, to follow the diff
	room              int        // for the diff
}

func (d *preview) layOut(width, height int) previewLayout {
	parts := previewLayout{effects: d.shown.EffectLines(width), question: d.question(width)}
	if d.replay != "" {
		parts.effects = append(parts.effects, ink.Plain.Wrap(d.replay, width)...)
	}
	// Effects get up to half the room. If they need more, they follow the diff in full as well.
	if most := max(height/2-len(parts.question), 2); len(parts.effects) > most {
		parts.overflow = append([]ink.Line{nil}, parts.effects...)
		parts.effects = append(parts.effects[:most-1:most-1], ink.Caution.Of("More effects follow the diff."))
	}
	parts.room = height - 3 - len(parts.effects) - len(parts.question)
	return parts
}

// fits reports whether a pane of this size shows the first changed line of the diff.
func (d *preview) fits(width, height int) bool {
	const narrowest = 30
	inside := ink.Inside(width, 1)
	needed := 2 // the start of the changed line, and the count of those below
	for _, row := range d.shown.Diff {
		if row.Mark == '+' || row.Mark == '-' {
			break
		}
		needed += len(row.Lines(inside))
	}
	return width >= narrowest && d.layOut(inside, height).room >= needed
}

func (d *preview) title() string {
	if titles := d.shown.Plan.Titles; len(titles) > 1 {
		return fixes.Count(len(titles), "change") + " to " + fixes.Count(len(d.shown.Plan.Changes), "file")
	}
	return d.shown.Plan.Title()
}

func (d *preview) question(width int) []ink.Line {
	switch d.stage {
	case loosening:
		return ink.Hang(ink.Key.Of("!  "), ink.Danger.Of("Yes, let more run unasked.").Add(ink.Plain, "  Escape leaves everything as it is."), width)
	case writing:
		return []ink.Line{ink.Faint.Of("Writing…")}
	}
	return keyLine("y", "Write "+fixes.Count(len(d.shown.Plan.Changes), "file"), width)
}

// diffRows wraps only the rows in view.
func (d *preview) diffRows(width, height int, extra []ink.Line) (rows []ink.Row) {
	diff := d.shown.Diff
	count := len(diff) + len(extra)
	d.diff.count, d.diff.top = count, clamp(d.diff.top, count)
	next := d.diff.top
	for ; next < count && len(rows) < height; next++ {
		if next < len(diff) {
			rows = append(rows, ink.Rows(diff[next].Lines(width)...)...)
		} else {
			rows = append(rows, ink.Row{Line: extra[next-len(diff)]})
		}
	}
	if d.diff.page = next - d.diff.top; (next < count || len(rows) > height) && height > 1 {
		d.diff.page = max(d.diff.page-1, 1)
		rows = slices.Concat(rows[:height-1], ink.Rows(ink.Faint.Of("↓ "+fixes.Number(count-next+1)+" more")))
	}
	return rows
}
