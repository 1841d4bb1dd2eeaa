package cli

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"permtui/fixes/project"
	"permtui/layers"
	"permtui/layers/host"
	"permtui/layers/redact"
	"permtui/ui/report"
	"permtui/ui/view"
)

// acrossProjects is for a command that also takes a folder of projects, or all that Claude Code knows.
func (r *run) acrossProjects(command *cobra.Command) *cobra.Command {
	command.Flags().BoolVar(&r.allProjects, "all", false, "cover every project that you have used Claude Code in")
	return command
}

// sourceWith is source, and asks for any consent that is missing.
func (r *run) sourceWith(args []string, needed host.Consent) (project.Source, error) {
	if r.allProjects && len(args) > 0 {
		return project.Source{}, errors.New("--all covers every project, so leave out either --all or the folder")
	}
	source, err := r.source(args)
	needed.Settings = needed.Settings || r.allProjects
	has := source.Request.Consent
	if err != nil || (has.Settings || !needed.Settings) && (has.Conversations || !needed.Conversations) {
		return source, err
	}
	resolution, err := source.Resolve()
	if err == nil {
		err = r.askConsent(&source, resolution.Stack, needed)
	}
	return source, err
}

func (r *run) wantsMany(source project.Source) bool {
	return r.allProjects || layers.HoldsProjects(source.Machine, source.Request.Project)
}

// scanning shows a scan's progress until its second result is called.
func (r *run) scanning(source project.Source) (*project.Scan, func()) {
	scan := &project.Scan{Source: source, Progress: &layers.Progress{}}
	if r.allProjects {
		scan.Which = layers.AllKnown
	}
	return scan, r.showProgress("projects", scan.Progress)
}

// showProgress keeps a count on a terminal, once the work is long enough to notice, until its result is called.
func (r *run) showProgress(things redact.Text, progress *layers.Progress) (stop func()) {
	if !isTerminal(r.Stderr) {
		return func() {}
	}
	const every = 200 * time.Millisecond
	ticker, done, wiped := time.NewTicker(every), make(chan struct{}), make(chan struct{})
	go func() {
		defer close(wiped)
		defer ticker.Stop()
		for wipe := ""; ; wipe = "\r\x1b[K" {
			select {
			case <-ticker.C:
				fmt.Fprint(r.Stderr, "\r", view.Reading(things, progress))
			case <-done:
				fmt.Fprint(r.Stderr, wipe)
				return
			}
		}
	}()
	return func() {
		close(done)
		<-wiped
	}
}

func (r *run) scanCommand() *cobra.Command {
	command := onFolder(&cobra.Command{
		Use:   "scan [DIR]",
		Short: "Compare many projects in one table",
		Long: `List the projects in a folder, each with its starting mode, its worst problem
and what Claude can do there without asking. It also lists the rules that
several of them share.`,
		Example: `  permtui scan ~/code --host   The projects in a folder
  permtui scan --all --host    Every project that you have used Claude Code in`,
	})
	return r.printing(r.acrossProjects(command), textOrJSON, func(style report.Style, args []string) error {
		source, err := r.sourceWith(args, host.Consent{})
		if err != nil {
			return err
		}
		scan, stop := r.scanning(source)
		survey, err := scan.Survey()
		stop()
		if err != nil {
			return err
		}
		return r.emit(style.Survey(survey))
	})
}
