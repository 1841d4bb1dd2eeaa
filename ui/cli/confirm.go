package cli

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"permtui/fixes/phrase"
	"permtui/fixes/plan"
	"permtui/fixes/project"
	"permtui/fixes/store"
	"permtui/layers/host"
	"permtui/layers/redact"
	"permtui/ui/report"
	"permtui/ui/styled"
	"permtui/ui/view"
)

// A confirmation is what the flags have already agreed to.
type confirmation struct{ dryRun, yes, loosening bool }

// A proposer makes a proposal from the project as a source reads it.
type proposer func(project.Source) (*project.Proposal, error)

// propose finishes any run that a crash cut short, and then proposes: again after consent, if that is needed.
// A change that is not possible is an error.
func (r *run) propose(source project.Source, agreed confirmation, makeProposal proposer) (*project.Proposal, error) {
	if !agreed.dryRun {
		outcomes, err := source.Recover()
		for _, outcome := range outcomes {
			r.say(styled.Caution, outcome)
		}
		if err != nil {
			return nil, err
		}
	}
	proposal, err := makeProposal(source)
	if err == nil && proposal.Step() == project.NeedsConsent {
		if err = r.askConsent(&source, proposal.Plan.Before.Stack, host.Consent{Settings: true}); err == nil {
			proposal, err = makeProposal(source)
		}
	}
	if err == nil && proposal.Plan.Err != nil {
		return nil, refused(proposal.Plan.Err)
	}
	return proposal, err
}

// confirm shows a proposal, asks, and only then writes.
func (r *run) confirm(proposal *project.Proposal, agreed confirmation) error {
	r.show(previewLines(view.NewPreview(proposal))...)
	if agreed.dryRun {
		return nil
	}
	err := proposal.Refusal()
	if err == nil {
		err = r.gatherConfirmations(proposal, agreed)
	}
	if err != nil {
		return err
	}
	err = proposal.Write()
	switch {
	case errors.Is(err, store.ErrUnfinished):
		return err
	case errors.As(err, new(*project.OutdatedError)):
		return refusal(err.Error() + ", so run this again")
	case err != nil:
		return refused(err)
	}
	r.say(styled.Strong, "Wrote "+phrase.Count(len(proposal.Plan.Changes), "file")+".")
	for _, note := range proposal.Effects().Notes {
		r.say(styled.Plain, note)
	}
	return nil
}

// previewLines leads with the effect. After a diff that scrolls it out of sight, it repeats the headline.
func previewLines(preview *view.Preview) []styled.Line {
	const screenful = 24
	first, rest := preview.EffectLists()
	lines := styled.Key.Wrap(preview.Title(), report.Width)
	lines = append(lines, slices.Concat(first, rest, preview.Steps()).Lines(report.Width)...)
	for _, file := range preview.Files {
		lines = slices.Concat(lines, []styled.Line{nil}, styled.Hang(nil, file.Title, report.Width))
		for _, line := range file.Lines {
			lines = append(lines, view.DiffLines(line, report.Width)...)
		}
	}
	lines = append(lines, nil)
	if len(lines) <= screenful {
		return lines
	}
	headline := preview.Title() + "."
	if preview.Plan.Lead != nil {
		headline = preview.Plan.Lead[0]
	}
	recap := styled.Strong.Of("In short: " + headline)
	if preview.Effects().Loosens() {
		recap = recap.Add(styled.Danger, " "+view.DoesMore+", as listed above the diff.")
	}
	return append(lines, styled.Hang(nil, recap, report.Width)...)
}

// gatherConfirmations takes each yes from the flags, or else from the person at the terminal.
func (r *run) gatherConfirmations(proposal *project.Proposal, agreed confirmation) error {
	const declined = refusal("nothing was written")
	canAsk := isTerminal(r.Stdin)
	mustAskTwice := proposal.AsksTwice() && !agreed.loosening
	switch {
	case mustAskTwice && (agreed.yes || !canAsk):
		return declined + ", because this lets Claude do more without asking. " +
			"To agree, add --yes and --allow-loosening"
	case !agreed.yes && !canAsk:
		return declined + ", because there is no terminal to ask you in. To agree, add --yes"
	}
	if !agreed.yes {
		if answer := r.ask("Write this? [y/N]"); answer != "y" && answer != "yes" {
			return declined
		}
	}
	proposal.Confirm()
	if proposal.Step() != project.NeedsSecondConfirmation {
		return nil
	}
	if mustAskTwice && r.ask(view.DoesMore+". To agree, type loosen:") != "loosen" {
		return declined
	}
	proposal.Confirm()
	return nil
}

func (c *confirmation) addFlags(command *cobra.Command) {
	command.Flags().BoolVar(&c.dryRun, "dry-run", false, "show the change, but write nothing")
	command.Flags().BoolVar(&c.yes, "yes", false, "write the change without asking you first")
	command.Flags().BoolVar(&c.loosening, "allow-loosening", false,
		"agree even if the change lets Claude do more without asking")
}

// confirmUndoable is confirm, and then says how to take the change back.
func (r *run) confirmUndoable(proposal *project.Proposal, agreed confirmation) error {
	err := r.confirm(proposal, agreed)
	if err == nil && !agreed.dryRun {
		r.say(styled.Faint, "To take it back, run "+undoCommandFor(proposal.Plan)+".")
	}
	return err
}

func undoCommandFor(p *plan.Plan) redact.Text {
	if slices.ContainsFunc(p.Writes(), func(w store.Write) bool { return w.Host }) {
		return "permtui undo --host"
	}
	return "permtui undo"
}
