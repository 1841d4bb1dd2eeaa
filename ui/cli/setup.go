package cli

import (
	"cmp"
	"errors"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"permtui/fixes/plan"
	"permtui/fixes/project"
	"permtui/fixes/setup"
	"permtui/layers"
	"permtui/layers/host"
	"permtui/layers/redact"
	"permtui/ui/report"
	"permtui/ui/styled"
	"permtui/ui/view"
)

// A setupCall is what the flags and arguments of setup say.
type setupCall struct {
	setup.Request
	agreed  confirmation
	shared  sharedFlags
	isJSON  bool
	isSkill bool
}

func (r *run) setupCommand() *cobra.Command {
	var wanted setupCall
	command := &cobra.Command{
		Use:   "setup [quiet|auto|careful|unattended|skill]",
		Short: "Set Claude Code up to ask rarely and keep your secrets safe",
		Long: `Set Claude Code up to ask rarely and keep your secrets safe in this project.
You see the change before anything is written, and permtui undo takes it back.

With no name, permtui compares the first three setups and recommends one.

  quiet        Claude edits files and runs sandboxed commands without asking.
  auto         Auto mode's classifier decides on commands, which are sandboxed.
  careful      There is no sandbox. Rules allow this project's usual commands.
  unattended   For runs that nobody watches. It is a file for claude --settings.

Each one protects your secrets, and stops the usual commands that push, publish
or destroy data from running without asking.

permtui setup skill does something else: it installs or updates a skill, so that
you can ask Claude itself why it keeps asking.`,
		Example: `  permtui setup                           Compare the setups
  permtui setup quiet                     Preview one, then decide
  permtui setup quiet --with github.com   Also let the sandbox reach GitHub
  permtui setup quiet --team              Share it with your team`,
		Args:      atMost(1),
		ValidArgs: []string{"quiet", "auto", "careful", "unattended", "skill"},
		RunE: func(_ *cobra.Command, args []string) (err error) {
			format, err := report.ParseFormat(cmp.Or(r.format, string(report.Text)), []report.Format{report.Text, report.JSON})
			wanted.isSkill = slices.Equal(args, []string{"skill"})
			if err == nil && len(args) > 0 && !wanted.isSkill {
				wanted.Name, err = setup.ParseName(args[0])
			}
			if err != nil {
				return err
			}
			wanted.isJSON = format == report.JSON
			wanted.Team, wanted.Strict, wanted.Choices = wanted.shared.team, wanted.shared.strict, wanted.shared.choices()
			return r.setUp(&wanted)
		},
	}
	wanted.agreed.addFlags(command)
	wanted.shared.addFlags(command)
	command.Flags().StringVar(&r.format, "format", "", "print in this `FORMAT`: text or json")
	complete(command, "format", "text", "json")
	return command
}

func (r *run) setUp(wanted *setupCall) error {
	source, err := r.source(nil)
	if err != nil {
		return err
	}
	if wanted.isSkill {
		return r.installSkill(source, wanted)
	}
	if wanted.Name == setup.Unattended {
		if source.Request.Launch.Given() {
			return errors.New("setup unattended writes the file for --settings, so leave out Claude Code's flags")
		}
		source.Request.Launch.Settings = layers.UnattendedFile
	}
	resolution, err := source.Resolve()
	if err == nil && len(resolution.Stack.Unread()) > 0 && !wanted.Team {
		err = r.askConsent(&source, resolution.Stack, host.FullConsent)
	}
	if err != nil {
		return err
	}
	if wanted.Name == setup.NoName {
		return r.compareSetups(source, wanted)
	}
	return r.takeSetup(source, wanted)
}

func (r *run) comparison(source project.Source, request setup.Request, names ...setup.Name) (*setup.Comparison, error) {
	resolution, err := source.Resolve()
	if err != nil {
		return nil, err
	}
	planner := source.SetupPlanner(plan.New(resolution), source.LatestHistory(resolution))
	return planner.Compare(request, names...), nil
}

func (r *run) compareSetups(source project.Source, wanted *setupCall) error {
	c, err := r.comparison(source, wanted.Request, setup.Daily...)
	switch {
	case err != nil:
		return err
	case wanted.isJSON:
		return r.emit(report.SetupsJSON(c, report.Outcome{}))
	}
	next := styled.Plain.Of("Nothing was changed.")
	if c.Recommended != setup.NoName {
		next = next.Add(styled.Plain, " To preview it, run ").
			Add(styled.Key, view.WithConsent(c.Stack, "permtui setup "+redact.Name(c.Recommended)))
	}
	if wanted.Team && c.Recommended != setup.NoName {
		next = next.Add(styled.Key, " --team")
	}
	r.show(view.Draw(report.Width,
		view.SetupChoices(c),
		view.SetupTable(c),
		belowSetupTable(c),
		view.Prose{styled.Strong.Of(view.Recommendation(c)), next},
	)...)
	return nil
}

// makeRoomForJSON keeps the text off standard output if JSON was asked for, and returns where that is to go.
func (r *run) makeRoomForJSON(wanted *setupCall) (results io.Writer) {
	results = r.Stdout
	if wanted.isJSON { // a person may still have to read the diff
		r.Stdout = r.Stderr
		if wanted.agreed.yes || wanted.agreed.dryRun {
			r.Stdout = io.Discard
		}
	}
	return results
}

// outcomeOf says for JSON what came of a proposal. It is nil where err leaves nothing to print.
func (r *run) outcomeOf(proposal *project.Proposal, err error) *report.Outcome {
	if needsPerson, isRefused := errors.AsType[*project.NeedsPersonError](err); isRefused {
		return &report.Outcome{Refusal: &report.Refusal{Reason: needsPerson.Why, Command: r.commandForUser()}}
	}
	if err != nil {
		return nil
	}
	return &report.Outcome{Written: proposal.Step() == project.Confirmed}
}

func (r *run) takeSetup(source project.Source, wanted *setupCall) error {
	results := r.makeRoomForJSON(wanted)
	wanted.InsistsOnChoices = true
	var c *setup.Comparison
	proposal, err := r.propose(source, wanted.agreed, func(source project.Source) (_ *project.Proposal, err error) {
		if c, err = r.comparison(source, wanted.Request, wanted.Name); err != nil {
			return nil, err
		}
		return source.ProposeSetup(c.Setups[0], view.SetupLead(c.Setups[0])), nil
	})
	if err != nil {
		return err
	}
	r.showSetup(c)
	if proposal.Step() == project.NeedsConfirmation {
		err = r.confirmUndoable(proposal, wanted.agreed)
	} else {
		r.say(styled.Plain, "This project already has that setup, so there is nothing to change.")
	}
	r.Stdout = results
	if outcome := r.outcomeOf(proposal, err); wanted.isJSON && outcome != nil {
		return cmp.Or(r.emit(report.SetupsJSON(c, *outcome)), err)
	}
	return err
}

func (r *run) showSetup(c *setup.Comparison) {
	chosen := c.Setups[0]
	offers := offerList(chosen.Offers)
	if chosen.OffersEdits {
		label, remark := view.EditsOffer()
		offers = append(offers, offerEntry(chosen.AcceptsEdits(), label, remark, setup.AcceptEdits))
	}
	r.show(append(view.Draw(report.Width,
		view.SetupTable(c),
		belowSetupTable(c),
		offersHeading(offers),
		offers,
	), nil)...)
}

func belowSetupTable(c *setup.Comparison) (notes view.Prose) {
	for _, note := range view.SetupNotes(c) {
		notes = append(notes, styled.Faint.Of(note))
	}
	return notes
}
