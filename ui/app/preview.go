package app

import (
	"errors"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/fixes/phrase"
	"permtui/fixes/plan"
	"permtui/fixes/project"
	"permtui/layers/redact"
	"permtui/resolve/history"
	"permtui/ui/styled"
	"permtui/ui/view"
)

// A stage is how far a preview has come. Each that takes a key takes a different
// one, so a key that is held down cannot carry a preview from one to the next.
type stage uint8

const (
	showing   stage = iota // y applies
	loosening              // ! applies
	writing
	outdated // Enter previews again
)

// A preview shows a proposal's diff and effects, and takes the user's answer to it.
type preview struct {
	// propose starts from the project as it is now: again after consent, and after a file has changed.
	propose func(*view.Project) (*project.Proposal, error)
	untick  func() tea.Cmd // lets the user leave parts out; nil where the change is one whole
	stage   stage
	shown   *view.Preview
	replay  redact.Text
	changed *project.OutdatedError
	scroll  previewScroll
	fits    bool // there is room to read it
}

// propose previews the plan that build makes.
func (m *Model) propose(build func(*view.Project) *plan.Plan) tea.Cmd {
	return previewOf(build).start(m)
}

func previewOf(build func(*view.Project) *plan.Plan) *preview {
	return &preview{propose: func(p *view.Project) (*project.Proposal, error) { return p.Source.Propose(build(p)), nil }}
}

func (m *Model) undo() tea.Cmd {
	d := &preview{propose: func(p *view.Project) (*project.Proposal, error) { return p.Source.ProposeUndo() }}
	return d.start(m)
}

func (d *preview) start(m *Model) tea.Cmd {
	*d = preview{propose: d.propose, untick: d.untick}
	current := m.project
	return m.await("Preview", func() event { return d.workOut(current) })
}

// workOut runs off the main loop, and returns what to do on it.
func (d *preview) workOut(current *view.Project) event {
	proposal, err := d.propose(current)
	if err != nil {
		return cancelWith(phrase.Sentence(redact.Show(err.Error())))
	}
	switch proposal.Step() {
	case project.Impossible:
		return cancelWith(phrase.Sentence(redact.Show(proposal.Plan.Err.Error())))
	case project.NothingToChange:
		return cancelWith(alreadySo)
	case project.NeedsConsent:
		return func(m *Model) tea.Cmd {
			return m.askConsent("What this change does depends on your own settings.", func() tea.Cmd { return d.start(m) })
		}
	}
	shown := view.NewPreview(proposal)
	_ = proposal.Refusal() // worked out here, so that drawing does not wait
	return func(m *Model) tea.Cmd {
		d.shown = shown
		m.open(d)
		return d.replayHistory(m)
	}
}

const alreadySo = "It is already set that way, so there is nothing to change."

func cancelWith(why redact.Text) event {
	return func(m *Model) tea.Cmd { return m.cannot(why) }
}

func (d *preview) replayHistory(m *Model) tea.Cmd {
	past, shown := m.history.past, d.shown
	if past == nil || past.Total == 0 || !shown.Plan.ChangesRules() || shown.Plan.Lead != nil {
		return nil
	}
	d.replay = "Trying it on your past calls…"
	before := shown.Plan.Before
	after := shown.Plan.After()
	return func() tea.Msg {
		replay := view.ReplaySentence(history.Compare(before, after, past))
		return event(func(*Model) tea.Cmd {
			if d.shown == shown {
				d.replay = replay
			}
			return nil
		})
	}
}

func (d *preview) bindings(m *Model) []binding {
	switch d.stage {
	case writing:
		return nil
	case outdated:
		return []binding{bind("enter", "preview again", "", func() tea.Cmd { return d.startAgain(m) }), m.decline()}
	}
	bindings := []binding{d.answering(m), d.scroll.moving(), m.decline()}
	if d.untick != nil {
		bindings = append(bindings, bind("space", "leave some out", "", d.untick))
	}
	return bindings
}

// answering is the key that says yes, or that says why it cannot yet.
func (d *preview) answering(m *Model) binding {
	refuse := func(why redact.Text) binding { return bind("y !", "", "", func() tea.Cmd { return m.cannot(why) }) }
	switch {
	case d.shown.Refusal() != nil:
		return refuse(notForClaude)
	case !d.fits:
		return refuse(tooSmall)
	case d.scroll.whatIsUnseen() != "":
		return refuse(d.scrollFirst())
	case d.stage == loosening:
		return bind("!", "confirm", "", d.confirm).deliberate()
	}
	return bind("y", "yes", "", d.confirm).deliberate()
}

func (d *preview) startAgain(m *Model) tea.Cmd {
	m.close()
	return m.reload(m.project.Source, func() tea.Cmd { return d.start(m) })
}

func (d *preview) confirm() tea.Cmd {
	d.shown.Confirm()
	if d.shown.Step() == project.NeedsSecondConfirmation {
		d.stage = loosening
		return nil
	}
	d.stage = writing
	return func() tea.Msg {
		err := d.shown.Write()
		return event(func(m *Model) tea.Cmd { return d.written(m, err) })
	}
}

func (d *preview) written(m *Model, err error) tea.Cmd {
	if changed, isOutdated := errors.AsType[*project.OutdatedError](err); isOutdated {
		d.stage = outdated
		d.changed = changed
		return nil
	}
	m.dialogs = nil
	if err != nil {
		return m.tell(styled.Danger, phrase.Sentence(redact.Show(err.Error())))
	}
	done := redact.Text("Saved. Press u to undo it. ")
	if d.shown.Plan.Undoes() != nil {
		done = "Undone. "
	}
	if len(d.shown.Plan.Conflicts) > 0 {
		done = "Undone, except for what you have edited since. "
	}
	// The dialog stays until the files are read again, so that no key acts on what is gone.
	m.open(d)
	return m.reload(m.project.Source, func() tea.Cmd {
		m.dialogs = nil
		m.rules.chosen = nil
		return m.tell(styled.Strong, done+redact.Join(d.shown.Effects().Notes, " "))
	})
}
