package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/mattn/go-isatty"
	"github.com/spf13/cobra"

	"permtui/fixes/project"
	"permtui/fixes/store"
	"permtui/layers/redact"
	"permtui/ui/report"
	"permtui/ui/styled"
)

func isTerminal[T any](stream T) bool {
	file, isFile := any(stream).(*os.File)
	return isFile && (isatty.IsTerminal(file.Fd()) || isatty.IsCygwinTerminal(file.Fd()))
}

func (r *run) painter() *styled.Painter {
	if r.output == "" && isTerminal(r.Stdout) && r.Env("NO_COLOR") == "" && r.Env("TERM") != "dumb" {
		return styled.Colours()
	}
	return styled.NoColour()
}

func (r *run) show(lines ...styled.Line) { fmt.Fprint(r.Stdout, r.painter().Paint(lines)) }

func (r *run) say(tone styled.Tone, text redact.Text) { r.show(tone.Wrap(text, report.Width)...) }

// printing gives a command the output flags, and runs render with the style that they choose.
func (r *run) printing(
	command *cobra.Command, formats []report.Format, render func(report.Style, []string) error,
) *cobra.Command {
	names := strings.Split(report.Names(formats), "|")
	command.Flags().StringVar(&r.format, "format", "", "print in this `FORMAT`: "+strings.Join(names, ", "))
	command.Flags().StringVarP(&r.output, "output", "o", "", "save to `FILE`, in the format that its ending names")
	command.Flags().BoolVar(&r.keepNames, "keep-names", false, "do not hide your user name")
	complete(command, "format", names...)
	command.RunE = func(_ *cobra.Command, args []string) error {
		for _, format := range slices.Concat(formats, report.Shareable, []report.Format{report.SARIF}) {
			if r.format == "" && strings.HasSuffix(r.output, format.Extension()) {
				r.format = string(format)
				if !slices.Contains(formats, format) {
					return fmt.Errorf("%s cannot save a %s file\nits formats are %s",
						command.Name(), format.Extension(), strings.Join(names, ", "))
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

// ask puts a question to the person at the terminal. With nobody there, the answer is empty.
// So is an answer that more text follows at once: it was pasted, not typed.
func (r *run) ask(question string) string {
	if !isTerminal(r.Stdin) {
		return ""
	}
	if r.typed == nil {
		r.typed = readLines(r.Stdin)
	}
	fmt.Fprint(r.Stderr, question+" ")
	answer := <-r.typed // the end of input is a no
	const pasteGap = 30 * time.Millisecond
	select {
	case _, more := <-r.typed:
		if more {
			fmt.Fprintln(r.Stderr, "That looked like pasted text, so it counts as no.")
			return ""
		}
	case <-time.After(pasteGap):
	}
	return strings.ToLower(strings.TrimSpace(answer))
}

func readLines(input io.Reader) <-chan string {
	lines := make(chan string)
	go func() {
		defer close(lines)
		for scanner := bufio.NewScanner(input); scanner.Scan(); {
			lines <- scanner.Text()
		}
	}()
	return lines
}
