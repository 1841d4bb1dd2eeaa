package session

import (
	"context"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"permtui/layers/settings"
)

var footers = [...]string{
	settings.Bypass:      "⏵⏵ bypass permissions on",
	settings.Auto:        "⏵⏵ auto mode on",
	settings.AcceptEdits: "⏵⏵ accept edits on",
	settings.Manual:      "⏸ manual mode on",
	settings.DontAsk:     "⏵⏵ don't ask on",
	settings.Plan:        "⏸ plan mode on",
}

// footerMode reads the mode off a screen, if exactly one footer stands below the input box.
// The same words higher up may be conversation text.
func footerMode(screen string) settings.Mode {
	lines := strings.Split(strings.TrimRight(screen, " \n"), "\n")
	mode := settings.NoMode
	for _, line := range slices.Backward(lines[max(len(lines)-8, 0):]) {
		if strings.HasPrefix(line, "────") {
			return mode
		}
		for _, candidate := range settings.Modes {
			if strings.HasPrefix(strings.TrimSpace(line), footers[candidate]) {
				if mode != settings.NoMode {
					return settings.NoMode
				}
				mode = candidate
			}
		}
	}
	return settings.NoMode
}

// footerSighting looks at the tmux pane that the registry names, as in "0:@0.%3".
func (g reader) footerSighting(place string, pid int) Sighting {
	_, number, _ := strings.Cut(place, "%")
	if _, err := strconv.ParseUint(number, 10, 32); err != nil {
		return Sighting{}
	}
	pane := "%" + number
	owner, screen, _ := strings.Cut(
		g.tmux("display-message", "-p", "-t", pane, "#{pane_pid}", ";", "capture-pane", "-p", "-t", pane), "\n")
	// Another tmux server may have a pane of the same number.
	if shell, err := strconv.Atoi(owner); err != nil || !descendsFrom(pid, shell) {
		return Sighting{}
	}
	return Sighting{footerMode(screen), FromFooter, time.Now()}
}

// tmux runs the user's own tmux, never one from the repository, and returns its output.
func (g reader) tmux(args ...string) string {
	for _, dir := range filepath.SplitList(g.Env("PATH")) {
		program, err := exec.LookPath(filepath.Join(dir, "tmux"))
		if err != nil || !filepath.IsAbs(dir) || g.InRepository(g.Resolve(g.Path(program))) {
			continue
		}
		ctx, cancel := context.WithTimeout(context.Background(), 500*time.Millisecond)
		defer cancel()
		command := exec.CommandContext(ctx, program, append([]string{"-u"}, args...)...)
		command.Env = []string{"TMUX=" + g.Env("TMUX"), "TMUX_TMPDIR=" + g.Env("TMUX_TMPDIR")}
		command.WaitDelay = 100 * time.Millisecond
		output, _ := command.Output() // a failure leaves no footer to read
		return string(output)
	}
	return ""
}
