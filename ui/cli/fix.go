package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"permtui/fixes"
	"permtui/fixes/checks"
	"permtui/fixes/project"
	"permtui/layers"
	"permtui/ui/report"
	"permtui/ui/styled"
	"permtui/ui/view"
)

func (r *run) fixCommand() *cobra.Command {
	var agreed confirmation
	command := &cobra.Command{
		Use:   "fix [CHECK[:FIX]…]",
		Short: "Fix the problems that check finds",
		Long: `Fix the problems that permtui check finds. You see the change before anything
is written, and permtui undo takes it back.

With no arguments it makes only the safe fixes. These let Claude do nothing new,
keep every deny and ask rule, and involve no guessing. For each other problem,
it prints the command that fixes it.`,
		Example: `  permtui fix                             Make all the safe fixes
  permtui fix --dry-run                   Only show what would change
  permtui fix redundant-rule              Fix what one check has found
  permtui fix ignored-mode:move-to-user   Choose one of a check's fixes`,
		ValidArgsFunction: checkIDs,
		RunE: func(_ *cobra.Command, args []string) error {
			var requests []fixes.Request
			for _, arg := range args {
				request, err := checks.ParseRequest(arg)
				if err != nil {
					return err
				}
				requests = append(requests, request)
			}
			return r.fix(requests, agreed)
		},
	}
	agreed.addFlags(command)
	return command
}

func (r *run) fix(requests []fixes.Request, agreed confirmation) error {
	source, err := r.source(nil)
	if err != nil {
		return err
	}
	var skipped []fixes.Skip
	proposal, err := r.propose(source, agreed, func(source project.Source) (proposal *project.Proposal, err error) {
		resolution, err := source.Resolve()
		if err == nil {
			proposal, skipped = source.ProposeFixes(resolution, requests)
		}
		return proposal, err
	})
	if err != nil {
		return err
	}
	resolution := proposal.Plan.Before

	hasChanges := proposal.Step() == project.NeedsConfirmation
	failed := slices.ContainsFunc(skipped, func(skip fixes.Skip) bool { return skip.Err != nil })
	switch {
	case hasChanges:
		err = r.confirmUndoable(proposal, agreed)
	case failed:
		r.say(styled.Plain, "Nothing was changed.")
	case len(resolution.Stack.Unread()) > 0:
		r.say(styled.Plain, "Nothing to fix in the files that were read. Add --host to read your own settings too.")
	case skipped == nil:
		r.say(styled.Plain, "Nothing to fix.")
	case requests != nil:
		err = refusal("nothing was changed")
	default:
		r.say(styled.Plain, "None of these problems has a fix that is safe to make without your choice.")
	}
	r.listSkipped(proposal.Plan.Stack(), skipped)
	if err == nil && failed && (requests != nil || !hasChanges) {
		return refusal("")
	}
	return err
}

func (r *run) listSkipped(stack *layers.Stack, skipped []fixes.Skip) {
	for _, skip := range skipped {
		f := skip.Finding
		why := styled.Plain.Of("Skipped ").Add(styled.Strong, f.Check.ID.Shown()).
			Add(styled.Plain, " in "+stack.Where(f.File, f.Offset)+": "+skip.Why+".")
		r.show(append([]styled.Line{nil}, styled.Hang(nil, why, report.Width)...)...)
		if skip.Err != nil { // asking again would only fail again
			continue
		}
		r.show(view.FixCommands(stack, f).Lines(report.Width)...)
		if len(f.Fixes) == 0 {
			r.show(styled.Faint.Of("  To learn more, run ").Add(styled.Key, "permtui explain "+f.Check.ID.Shown()))
		}
	}
}
