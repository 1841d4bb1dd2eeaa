// Package cli is permtui's command line.
//
// Results go to standard output; questions, progress and errors to standard
// error. Exit 0 is success, 1 is a finding or a change that was not made, and 2
// is a wrong call or a failure of permtui's own.
package cli

import (
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"slices"
	"strings"

	"permtui/fixes/project"
	"permtui/fixes/store"
	"permtui/layers/host"
	"permtui/layers/redact"
)

// A Process is all that permtui takes from the operating system.
type Process struct {
	Args           []string
	Env            func(name string) string
	Environ        func() []string
	IsRoot         bool
	Dir            string
	OS             host.OS
	Version        string
	Stdin          io.Reader
	Stdout, Stderr io.Writer
}

// A refusal ends a command with exit 1. An empty one has been explained already.
type refusal string

func (r refusal) Error() string { return string(r) }

// refused makes a refusal of an error, unless permtui's own folder is at fault.
func refused(err error) error {
	if errors.As(err, new(*store.OwnFolderError)) {
		return err
	}
	return refusal(err.Error())
}

// A run is one call of permtui.
type run struct {
	Process
	launch []string // what follows --

	host, noHost  bool
	root, release string
	surface       string
	policy        string
	site          string // the value of --launch
	allProjects   bool
	agentFlags    map[string]*string // by the agent's ID

	format, output string
	keepNames      bool
	typed          <-chan string // the lines from the terminal
}

// Run carries out the command line and returns the exit code.
func Run(process Process) int {
	r := &run{Process: process}
	own := process.Args
	if at := slices.Index(own, "--"); at >= 0 {
		own, r.launch = own[:at], own[at+1:]
	}
	root := r.commands()
	root.SetArgs(append([]string{}, own...)) // nil would make cobra read os.Args
	root.SetIn(r.Stdin)
	root.SetOut(r.Stdout)
	root.SetErr(r.Stderr)
	err := root.Execute()
	if err == nil {
		return 0
	}
	if needsPerson, isRefused := errors.AsType[*project.NeedsPersonError](err); isRefused {
		r.handOver(needsPerson)
		return 1
	}
	for line := range strings.Lines(err.Error()) {
		fmt.Fprintln(r.Stderr, "permtui:", redact.Printable(strings.TrimSuffix(line, "\n")))
	}
	if errors.As(err, new(refusal)) {
		return 1
	}
	return 2
}

// version is that of a release, or else the commit that the program was built from.
func (r *run) version() string {
	const shortID = 7
	if r.Version != "" {
		return r.Version
	}
	r.Version = "(devel)"
	if info, found := debug.ReadBuildInfo(); found {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" && len(setting.Value) >= shortID {
				r.Version = "devel-" + setting.Value[:shortID]
			}
		}
	}
	return r.Version
}
