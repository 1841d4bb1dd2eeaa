package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"permtui/fixes"
	"permtui/fixes/store"
	"permtui/layers"
	"permtui/resolve"
	"permtui/ui/ink"
	"permtui/ui/report"
	"permtui/ui/view"
)

// A confirmation is what the flags have already agreed to.
type confirmation struct{ dryRun, yes, loosening bool }

func (r *run) fixCommand() *cobra.Command {
	var agreed confirmation
	command := &cobra.Command{
		Use: "fix [CHECK[:FIX]…]", Short: "Show the diff that mends findings, and ask before writing it",
		Long:              "Show the diff that mends findings, and ask before writing it.\n\nWith no names it takes every default fix: one that loosens nothing, drops no\ndeny or ask, and rests on no guess. It lists the command for each other one.",
		Example:           "  permtui fix\n  permtui fix ignored-mode:move-to-user\n  permtui fix redundant-rule leftover-rule --host --yes",
		ValidArgsFunction: checkIDs,
		RunE: func(_ *cobra.Command, args []string) error {
			var requests []fixes.Request
			for _, arg := range args {
				request, err := fixes.ParseRequest(arg)
				if requests = append(requests, request); err != nil {
					return err
				}
			}
			return r.fix(requests, agreed)
		},
	}
	command.Flags().BoolVar(&agreed.dryRun, "dry-run", false, "only show the diff")
	command.Flags().BoolVar(&agreed.yes, "yes", false, "write without asking")
	command.Flags().BoolVar(&agreed.loosening, "allow-loosening", false, "also agree to a fix that loosens")
	return command
}

// forWriting loads the project, after finishing any run that a crash cut short.
func (r *run) forWriting(recovers bool) (source view.Source, resolution *resolve.Resolution, err error) {
	if source, err = r.source(nil); err != nil {
		return source, nil, err
	}
	if recovers {
		outcomes, err := source.Recover()
		if err != nil {
			return source, nil, err
		}
		for _, outcome := range outcomes {
			r.say(ink.Caution, outcome)
		}
	}
	resolution, err = source.Resolve()
	return source, resolution, err
}

func (r *run) fix(requests []fixes.Request, agreed confirmation) error {
	source, resolution, err := r.forWriting(!agreed.dryRun)
	if err != nil {
		return err
	}
	plan := fixes.NewPlan(resolution)
	skipped := plan.Mend(requests, source.Marks())
	if plan.NeedsConsent() || slices.ContainsFunc(skipped, func(skip fixes.Skip) bool { return errors.Is(skip.Err, fixes.ErrNeedsConsent) }) {
		if resolution, err = r.askConsent(&source, resolution.Stack, layers.Consent{Settings: true}); err != nil {
			return err
		}
		plan = fixes.NewPlan(resolution)
		skipped = plan.Mend(requests, source.Marks())
	}
	failed := slices.ContainsFunc(skipped, func(skip fixes.Skip) bool { return skip.Err != nil })
	switch {
	case plan.Writes() != nil:
		err = r.confirm(source, plan, agreed)
		if err == nil && !agreed.dryRun {
			undo := "permtui undo"
			if slices.ContainsFunc(plan.Writes(), func(w store.Write) bool { return w.Host }) {
				undo += " --host"
			}
			r.say(ink.Faint, undo+" takes it back.")
		}
	case failed:
		r.say(ink.Plain, "Nothing was changed.")
	case len(resolution.Stack.Unread()) > 0:
		r.say(ink.Plain, "Nothing to fix in the files that were read. Add --host to read your own settings too.")
	case skipped == nil:
		r.say(ink.Good, "Nothing to fix.")
	case requests != nil:
		err = refusal("nothing was changed")
	default:
		r.say(ink.Plain, "Nothing can be fixed without your choice.")
	}
	r.listSkipped(plan.After().Stack, skipped)
	if err == nil && failed && (requests != nil || plan.Writes() == nil) {
		return refusal("")
	}
	return err
}

func (r *run) listSkipped(stack *layers.Stack, skipped []fixes.Skip) {
	for _, skip := range skipped {
		f := skip.Finding
		lines := ink.Hang(ink.Faint.Of("Skipped "), ink.Strong.Of(string(f.Check)).Add(ink.Plain, " in "+stack.Where(f.File, f.Offset)+": "+skip.Why+"."), report.Width)
		next := "permtui explain " + string(f.Check)
		if skip.Fix.Edit != nil {
			next = view.FixCommand(f, skip.Fix)
		} else if len(f.Fixes) > 0 {
			next = f.Fixes[0].Command
		}
		if skip.Err == nil { // asking again would only fail again
			lines = append(lines, ink.Indent(8).Add(ink.Key, next))
		}
		r.show(append([]ink.Line{nil}, lines...)...)
	}
}

// confirm shows a plan, asks, and only then writes.
func (r *run) confirm(source view.Source, plan *fixes.Plan, agreed confirmation) error {
	preview := view.NewPreview(plan)
	var lines []ink.Line
	for _, title := range plan.Titles {
		lines = append(lines, ink.Key.Wrap(title, report.Width)...)
	}
	for _, row := range preview.Diff {
		if row.File != "" {
			lines = append(lines, nil)
		}
		lines = append(lines, row.Lines(report.Width)...)
	}
	r.show(slices.Concat(lines, []ink.Line{nil}, preview.EffectLines(report.Width))...)
	switch loosens := preview.Effects.Loosens() && !agreed.loosening; {
	case agreed.dryRun:
		return nil
	case loosens && (agreed.yes || !isTerminal(r.Stdin)):
		return refusal("nothing was written: this loosens, so it takes --yes and --allow-loosening")
	case !agreed.yes && !isTerminal(r.Stdin):
		return refusal("nothing was written: there is no terminal to ask; add --yes")
	case !agreed.yes && !slices.Contains([]string{"y", "yes"}, r.ask("Write this? [y/N]")), loosens && r.ask("It loosens. Type loosen to go on:") != "loosen":
		return refusal("nothing was written")
	}
	own, err := source.Store()
	if err == nil {
		err = plan.Write(own)
	}
	if errors.Is(err, store.ErrUnfinished) {
		return err
	} else if changed, moved := errors.AsType[*store.ChangedError](err); moved {
		return refusal("nothing was written: " + plan.Before.Stack.Short(changed.Path) + " changed after the preview; run this again")
	} else if err != nil {
		return refused(fmt.Errorf("nothing was written: %w", err))
	}
	r.say(ink.Good, "Wrote "+fixes.Count(len(plan.Changes), "file")+".")
	for _, note := range preview.Effects.Notes {
		r.say(ink.Plain, note)
	}
	return nil
}
