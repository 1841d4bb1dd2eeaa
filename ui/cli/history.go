package cli

import (
	"fmt"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"permtui/fixes/project"
	"permtui/layers"
	"permtui/layers/host"
	"permtui/layers/redact"
	"permtui/layers/session"
	"permtui/resolve"
	"permtui/ui/report"
)

func (r *run) historyCommand() *cobra.Command {
	command := onFolder(&cobra.Command{
		Use:   "history [DIR]",
		Short: "List what asked, what ran without asking and what was refused",
		Long: `Go through your past conversations in this project. It lists the risky things
that ran without asking, what was refused, and what Claude asked you about most.
It needs your consent to read the conversations, which --host gives.`,
		Example: `  permtui history --host              Every conversation in this project
  permtui history --host --since 7d   Only the last week
  permtui history ~/code --host       Every project in a folder

  To see whether past work would get stuck in a run that nobody watches:
  permtui history --host -- -p --allowedTools Edit`,
	})
	since := command.Flags().String("since", "", "go back only to `WHEN`, such as 7d, 12h or 2026-01-31")
	return r.printing(r.acrossProjects(command), report.Shareable, func(style report.Style, args []string) error {
		now := time.Now()
		start, err := parseSince(*since, now)
		if err != nil {
			return err
		}
		source, err := r.sourceWith(args, host.FullConsent)
		if err != nil {
			return err
		}
		source.Since = start
		if r.wantsMany(source) {
			return r.emit(r.histories(style, source, now))
		}
		resolution, err := source.Resolve()
		if err != nil {
			return err
		}
		return r.emit(style.History(resolution, project.HistoryOf(resolution, r.pastCalls(source, resolution)), now))
	})
}

// parseSince reads a number of hours, days or weeks before now, or a date in now's zone. No text is the zero time.
func parseSince(text string, now time.Time) (time.Time, error) {
	if text == "" {
		return time.Time{}, nil
	}
	hoursIn := map[byte]int{'h': 1, 'd': 24, 'w': 7 * 24}
	hours := hoursIn[text[len(text)-1]]
	if count, err := strconv.ParseUint(text[:len(text)-1], 10, 16); err == nil && hours > 0 {
		return time.Unix(now.Unix()-int64(count)*int64(hours)*3600, 0), nil
	}
	for _, layout := range []string{time.DateOnly, time.RFC3339} {
		if date, err := time.ParseInLocation(layout, text, now.Location()); err == nil {
			return date, nil
		}
	}
	return time.Time{}, fmt.Errorf("--since takes an age such as 12h, 7d or 2w, or a date such as 2026-01-31, not %q",
		redact.Show(text))
}

func (r *run) histories(style report.Style, source project.Source, now time.Time) ([]byte, error) {
	scan, stop := r.scanning(source)
	defer stop()
	histories, err := scan.Histories()
	if err != nil {
		return nil, err
	}
	return style.Histories(histories, now)
}

// pastCalls is nil without consent.
func (r *run) pastCalls(source project.Source, resolution *resolve.Resolution) *session.History {
	if !resolution.Stack.Consent.Conversations {
		return nil
	}
	progress := &layers.Progress{}
	defer r.showProgress("conversations", progress)()
	return source.History(resolution, progress)
}
