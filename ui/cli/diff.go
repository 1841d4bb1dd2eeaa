package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"permtui/fixes/review"
	"permtui/ui/report"
	"permtui/ui/view"
)

func (r *run) diffCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "diff [BASE [HEAD]]",
		Short: "Show whether a branch or commit lets Claude do more",
		Long: `Show what a change to this repository lets Claude do, for a review or for CI.
It exits with 1 if Claude can do more without asking than before. It also does
if permtui cannot tell, as when a hook's script has changed.

BASE and HEAD are git revisions or folders. Without them, it compares the last
commit with the working tree. It looks only at the repository's files, and
assumes that you trust the folder.`,
		Example: `  permtui diff                             What is not committed yet
  permtui diff main...                     This branch, since it left main
  permtui diff main... --format markdown   The same, for a pull request`,
		Args: atMost(2),
	}
	failOn := command.Flags().String("fail-on", "unjudged",
		"exit with 1 at this `LEVEL`: loosens (Claude can do more), or unjudged (also when permtui cannot tell)")
	complete(command, "fail-on", "loosens", "unjudged")
	return r.printing(command, report.ReviewFormats, func(style report.Style, args []string) error {
		if *failOn != "loosens" && *failOn != "unjudged" {
			return fmt.Errorf("--fail-on takes loosens or unjudged, not %q", *failOn)
		}
		if len(r.launch) > 0 {
			return errors.New("diff looks only at the repository's files, so leave out the flags after --")
		}
		source, err := r.source(nil)
		if err != nil {
			return err
		}
		found, err := review.Between(source, args...)
		if err != nil {
			return err
		}
		err = r.emit(style.Review(view.Review{Review: found}))
		fails := found.Has(review.Loosens) || found.Has(review.NotJudged) && *failOn == "unjudged"
		if err == nil && fails {
			return refusal("")
		}
		return err
	})
}
