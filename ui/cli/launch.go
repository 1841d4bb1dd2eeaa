package cli

import (
	"cmp"
	"errors"
	"path"
	"strings"

	"github.com/spf13/cobra"

	"permtui/fixes/project"
)

// forLaunch lets a command answer for a workflow or a dev container.
func (r *run) forLaunch(command *cobra.Command) *cobra.Command {
	const usage = "answer for Claude Code as the workflow or dev container in `FILE[:JOB]` starts it"
	command.Flags().StringVar(&r.site, "launch", "", usage)
	return command
}

// chooseLaunch takes the file from the working directory, or else from the project. The folder that holds its
// .github or .devcontainer becomes the project, since Claude Code starts there.
func (r *run) chooseLaunch(source *project.Source) error {
	if r.site == "" {
		return nil
	}
	if len(r.launch) > 0 || r.surface != "" || r.policy != "" || r.allProjects {
		return errors.New("a workflow or dev container says for itself how Claude Code starts, so --launch " +
			"does not go with --surface, --managed-settings, --all or flags after --")
	}
	m := source.Machine
	file, job := r.site, ""
	if at := strings.LastIndexByte(file, ':'); at > len("C") && !m.Exists(m.Path(file)) {
		file, job = file[:at], file[at:]
	}
	top := cmp.Or(m.FindAbove(source.Request.Project, ".git"), source.Request.Project)
	source.Launch = r.site
	for _, dir := range []string{m.Dir, source.Request.Project, top, path.Join(top, ".github/workflows")} {
		p := m.PathFrom(dir, file)
		at := max(strings.LastIndex(p, "/.github/workflows/"), strings.LastIndex(p, "/.devcontainer"))
		if at >= 0 && m.Exists(p) {
			source.Request.Project, source.Launch = cmp.Or(p[:at], "/"), p[at+1:]+job
			break
		}
	}
	return nil
}
