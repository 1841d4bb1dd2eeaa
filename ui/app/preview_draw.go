package app

import (
	"slices"

	"permtui/fixes/phrase"
	"permtui/layers/redact"
	"permtui/ui/styled"
)

const (
	tooSmall     = "Enlarge the terminal to see this change."
	notForClaude = "To make this change, run permtui yourself, outside Claude Code."
)

func (d *preview) content(_ *Model, most size) styled.Pane {
	const narrowest, fewestRows = 30, 2
	width := most.inside()
	if d.stage == outdated {
		return styled.Titled("Nothing was written", paragraphs(
			styled.Caution.Wrap(redact.Show(d.changed.Error())+".", width),
			keyLine("enter", "Preview again, on the file as it is now", width),
		)...)
	}
	// The question keeps to one row, so that answering it moves nothing.
	height := most.rows() - len(divider) - 1
	if d.fits = most.width >= narrowest && height >= fewestRows; !d.fits {
		return styled.Titled("Preview", styled.Caution.Wrap(tooSmall, width)...)
	}
	first, rest := d.shown.EffectLists()
	effects := first.Lines(width)
	if d.shown.AsksTwice() {
		d.scroll.linesToSee = len(effects)
	}
	effects = append(effects, rest.Lines(width)...)
	if d.replay != "" {
		effects = append(effects, styled.Plain.Wrap(d.replay, width)...)
	}
	rows := d.scroll.show(append(effects, d.shown.Steps().Lines(width)...), d.shown.Files, size{width, height})
	return styled.Pane{
		Title: styled.Strong.Of(d.shown.Title()),
		Rows:  slices.Concat(rows, divider, styled.Rows(d.question(width))),
		Foot:  d.scroll.foot(),
	}
}

func (d *preview) scrollFirst() redact.Text {
	if d.scroll.hasSkippedLoosening() {
		return "You skipped part of the warning. Scroll down from the top."
	}
	return "Scroll down to see " + d.scroll.whatIsUnseen() + " first."
}

func (d *preview) question(width int) styled.Line {
	switch {
	case d.shown.Refusal() != nil:
		return styled.Caution.Of(notForClaude)
	case d.stage == writing:
		return styled.Faint.Of("Writing…")
	case d.scroll.whatIsUnseen() != "":
		return styled.Caution.Of(d.scrollFirst())
	case d.stage == loosening:
		yes := styled.Key.Of("!  ").Add(styled.Danger, "Yes, let Claude do more without asking.")
		if whole := yes.Add(styled.Strong, "  Nothing is saved until then."); whole.Width() <= width {
			return whole
		}
		return yes
	}
	verb := redact.Text("Save the change to ")
	if d.shown.Plan.Undoes() != nil {
		verb = "Undo the change in "
	}
	return styled.Key.Of("y  ").Add(styled.Strong, verb+phrase.Count(len(d.shown.Files), "file"))
}

// failureLines say in a dialog what went wrong.
func failureLines(err error, width int) []styled.Line {
	return styled.Caution.Wrap(phrase.Sentence(redact.Show(err.Error())), width)
}
