package cli

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/mattn/go-isatty"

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
