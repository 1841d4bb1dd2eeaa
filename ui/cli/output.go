package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"permtui/fixes/project"
	"permtui/fixes/store"
	"permtui/ui/report"
)

// printing gives a command the output flags, and runs render with the style that they choose.
func (r *run) printing(
	command *cobra.Command, formats []report.Format, render func(report.Style, []string) error,
) *cobra.Command {
	command.Flags().StringVar(&r.format, "format", "", "print in this `FORMAT`: "+report.Choices(formats))
	command.Flags().StringVarP(&r.output, "output", "o", "", "save to `FILE`, in the format that its ending names")
	command.Flags().BoolVar(&r.keepNames, "keep-names", false, "show your user name in rules and commands")
	complete(command, "format", report.Names(formats)...)
	command.RunE = func(_ *cobra.Command, args []string) error {
		for _, format := range slices.Concat(formats, report.Shareable, []report.Format{report.SARIF}) {
			if r.format == "" && strings.HasSuffix(r.output, format.Extension()) {
				r.format = string(format)
				if !slices.Contains(formats, format) {
					return fmt.Errorf("%s cannot save a %s file\nit can save as %s",
						command.Name(), format.Extension(), report.Choices(formats))
				}
			}
		}
		format, err := report.ParseFormat(cmp.Or(r.format, string(report.Text)), formats)
		if err != nil {
			return err
		}
		if format == report.PNG && r.output == "" && isTerminal(r.Stdout) {
			return errors.New("the terminal cannot show a PNG, so add -o report.png to save it")
		}
		if r.output != "" && r.output != "-" && r.isForClaude() {
			return &project.NeedsPersonError{Why: "-o could overwrite a settings file, so Claude must redirect with > instead"}
		}
		style := report.Style{Format: format, Painter: r.painter(), Version: r.version(), KeepNames: r.keepNames}
		return render(style, args)
	}
	return command
}

// emit sends a printer's result where the flags say.
func (r *run) emit(data []byte, err error) error {
	if err != nil {
		return err
	}
	if r.output == "" || r.output == "-" {
		_, err = r.Stdout.Write(data)
		return err
	}
	if !filepath.IsAbs(r.output) {
		r.output = filepath.Join(r.Dir, r.output)
	}
	return store.Export(r.output, data)
}
