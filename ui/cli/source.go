package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/google/shlex"

	"permtui/fixes/project"
	"permtui/layers"
	"permtui/layers/host"
	"permtui/layers/redact"
	"permtui/layers/release"
	"permtui/resolve"
	"permtui/resolve/agent"
	"permtui/ui/view"
)

// source settles where to look. dirs holds the DIR argument, if there was one.
func (r *run) source(dirs []string) (source project.Source, err error) {
	if r.host && r.noHost {
		return source, errors.New("--host and --no-host contradict each other, so leave one out")
	}
	source.Machine, err = host.NewMachine(r.OS, r.root, r.Dir, r.Env)
	if err != nil {
		return source, err
	}
	source.Machine.IsRoot = r.IsRoot && r.root == "" // under --root the user is someone else
	source.IsForClaude = r.isForClaude()
	if r.Environ != nil {
		source.Machine.Environ = r.Environ()
	}
	request := &source.Request
	request.Project = source.Machine.Path(cmp.Or(strings.Join(dirs, ""), r.Env("CLAUDE_PROJECT_DIR"), "."))
	request.Project = source.Machine.InTrueCase(request.Project)
	if r.policy != "" {
		request.Policy = source.Machine.Path(r.policy)
	}
	if err = r.chooseLaunch(&source); err != nil {
		return source, err
	}
	request.Agents = agent.Readers()
	request.AgentArgs = map[string][]string{}
	for id, flags := range r.agentFlags {
		if request.AgentArgs[id], err = shlex.Split(*flags); err != nil {
			return source, fmt.Errorf("--%s-flags has a quote that is not closed, or ends in a backslash", id)
		}
	}
	request.Launch, err = layers.ParseLaunch(r.launch)
	if err != nil {
		return source, err
	}
	if err = r.checkSettingsFlag(source); err != nil {
		return source, err
	}
	if r.release != "" {
		request.Release, err = release.Parse(r.release)
		if err != nil {
			return source, fmt.Errorf("--claude-version takes a version such as %s, not %q", release.NewestRecorded, r.release)
		}
	}
	if r.host {
		request.Consent = host.FullConsent
	} else if !r.noHost {
		request.Consent = source.Machine.RememberedConsent(request.Project)
	}
	switch at := slices.IndexFunc(resolve.Surfaces[:], func(s resolve.Surface) bool { return s.ID() == r.surface }); {
	case at >= 0:
		source.Surface = resolve.Surfaces[at]
	case r.surface != "":
		return source, fmt.Errorf("--surface takes terminal, vscode or headless, not %q", r.surface)
	case request.Launch.Print:
		source.Surface = resolve.Headless
	}
	return source, nil
}

// checkSettingsFlag refuses a --settings file that is missing, as Claude Code does.
func (r *run) checkSettingsFlag(source project.Source) error {
	name := source.Request.Launch.SettingsFile()
	file := source.Machine.PathFrom(source.Request.Project, name)
	if name == "" || r.allProjects || source.Machine.Exists(file) {
		return nil
	}
	return fmt.Errorf("--settings names %s, which does not exist, so Claude Code would not start",
		redact.Show(source.Machine.OnDisk(file)))
}

func (r *run) load(dirs []string) (*view.Project, error) {
	source, err := r.source(dirs)
	if err != nil {
		return nil, err
	}
	checked, err := source.Load()
	if err != nil {
		return nil, err
	}
	return view.Of(checked), nil
}
