package needs

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/programs"
	"permtui/resolve/reach"
	"permtui/resolve/scripts"
)

// A Project is what a project's manifests say of its work.
type Project struct {
	// Tools are the programs that it builds and installs with.
	Tools []string
	// Commands are those of its ordinary work, its scripts included.
	Commands []Command
	// UsesSSH says that git reaches a remote over SSH.
	UsesSSH bool
	// Files lists the files of the checkout, those of its dependencies included. It looks when it is first called.
	Files func() []string

	names    map[string]bool // of its files, down to where manifests lie
	fitting  []string        // the programs for which it has a manifest
	sawWhole bool            // no folder was left out
	remotes  []string
}

// A Command is one line of a project's ordinary work.
type Command struct {
	Line string
	// Loads is a secret file that it reads, or is empty.
	Loads string
	// Risk is that of its script's own text, if it starts one.
	Risk programs.Risk
}

// Read looks for manifests by name, and opens only those that hold scripts.
func Read(r *resolve.Resolution) *Project {
	const mostFolders = 2000
	p := &Project{names: map[string]bool{}, remotes: r.Stack.RemoteHosts(), UsesSSH: r.Stack.UsesSSH()}
	_, p.sawWhole = r.Stack.FindFiles(r.Stack.Project, mostFolders, func(_, name string) bool {
		p.names[name] = true
		return false
	})
	p.Files = sync.OnceValue(func() []string { return r.Stack.AllFiles(int(reach.Thorough)) })
	p.chooseTools()
	finder := reach.NewFinder(r)
	for _, tool := range p.Tools {
		for _, line := range commandsOf(r, finder, tool) {
			p.Commands = append(p.Commands, commandOf(r, finder, line))
		}
	}
	return p
}

// has reports whether the project has a file that a fact of a program names.
func (p *Project) has(program string, fact programs.Fact) bool {
	return slices.ContainsFunc(programs.List(program, fact), func(pattern string) bool {
		if !strings.Contains(pattern, "*") {
			return p.names[pattern]
		}
		for name := range p.names {
			if matches, _ := path.Match(pattern, name); matches {
				return true
			}
		}
		return false
	})
}

// chooseTools takes, for each kind of manifest, the programs whose lock files are there, or else the usual one.
func (p *Project) chooseTools() {
	var locked []string
	for _, program := range programs.Having(programs.Manifests) {
		if !p.has(program, programs.Manifests) {
			continue
		}
		p.fitting = append(p.fitting, program)
		if p.has(program, programs.LockFiles) {
			locked = append(locked, program)
		}
	}
	p.Tools = locked
	for _, program := range p.fitting {
		isAlike := func(other string) bool {
			return programs.Value(other, programs.Manifests) == programs.Value(program, programs.Manifests)
		}
		hasUse := programs.Value(program, programs.Caches) != "" || scripts.HasTasks(program)
		if hasUse && programs.Value(program, programs.LockFiles) == "" && !slices.ContainsFunc(p.Tools, isAlike) {
			p.Tools = append(p.Tools, program)
		}
	}
}

// Lacks reports whether a program is for projects with a manifest, and this project has none.
func (p *Project) Lacks(program string) bool {
	return p.sawWhole && programs.Value(program, programs.Manifests) != "" && !p.has(program, programs.Manifests)
}

// OfTools is what the project's tools lack to build it and to download what it depends on.
func (p *Project) OfTools(r *resolve.Resolution) []Need {
	var lack Lack
	for _, tool := range p.Tools {
		lack.addHosts(r, programs.List(tool, programs.Registries)...)
		lack.addFilesOf(r, tool, true)
	}
	for _, other := range p.fitting { // a cache shows that the user has the program
		for _, cache := range cachesOf(r, other) {
			if need := (Need{settings.Writable, cache}); r.Stack.Disk.IsDir(r.Absolute("/", cache)) && !need.IsMetIn(r) {
				lack.add(need.List, need.Value)
			}
		}
	}
	return lack.Needs
}

// OfGit is what git lacks to work with the project's remotes. A push that asks anyway may as well leave the sandbox,
// where it could not sign in and would ask a second time.
func (p *Project) OfGit(r *resolve.Resolution) []Need {
	var lack Lack
	push := Need{settings.Excluded, "git push *"}
	if p.remotes != nil && !push.IsMetIn(r) && r.Decide(push.Example(), resolve.Situation{}).Cause == resolve.AskRule {
		lack.add(push.List, push.Value)
	}
	if !p.UsesSSH {
		lack.addHosts(r, p.remotes...)
	}
	return lack.Needs
}

func commandsOf(r *resolve.Resolution, finder *scripts.Finder, tool string) (lines []string) {
	const mostTasks = 40
	start := tool + " "
	if r.Stack.Disk.Stat(path.Join(r.Stack.Project, tool)) != nil &&
		slices.Contains(programs.List(tool, programs.LockFiles), tool) {
		start = "./" + start // a wrapper that the project brings
	}
	for _, command := range programs.List(tool, programs.UsualCommands) {
		lines = append(lines, start+command)
	}
	tasks := finder.TasksOf(tool)
	for _, task := range tasks[:min(len(tasks), mostTasks)] {
		if programs.RunsNamedScripts(tool) && !programs.EndsWithAction([]string{tool, task}) ||
			tool == "npm" && task != "test" {
			task = "run " + task
		}
		lines = append(lines, start+task)
	}
	return lines
}

var (
	envFileName = regexp.MustCompile(`[\w./-]*\.env\b[\w.-]*`)
	// loadsEnvFile matches code that reads .env without naming it.
	loadsEnvFile = regexp.MustCompile(`dotenv|env-cmd|\b(next|nuxt|vite|astro|prisma) `)
)

func commandOf(r *resolve.Resolution, finder *scripts.Finder, line string) Command {
	pieces := finder.RunBy(scripts.Command{Line: line})
	command := Command{Line: line, Loads: secretLoadedBy(r, finder, pieces)}
	for _, piece := range pieces {
		if piece.Tasks != "" {
			for text := range strings.Lines(finder.ContentOf(piece).Text) {
				command.Risk |= programs.OfCommand(strings.TrimLeft(text, "\t @-"))
			}
			break
		}
	}
	return command
}

// SecretLoadedBy returns the secret file that a command's script reads, or is empty.
func SecretLoadedBy(r *resolve.Resolution, line string) string {
	return commandOf(r, reach.NewFinder(r), line).Loads
}

// secretLoadedBy looks at a task itself and at the first files that it runs.
func secretLoadedBy(r *resolve.Resolution, finder *scripts.Finder, pieces []scripts.Piece) string {
	const mostPieces = 5
	for _, piece := range pieces[:min(len(pieces), mostPieces)] {
		text := finder.ContentOf(piece).Text
		names := envFileName.FindAllString(text, -1)
		if loadsEnvFile.MatchString(text) {
			names = append(names, ".env", ".env.local")
		}
		for _, name := range names {
			if file := r.Absolute(r.Stack.Project, name); reach.IsSecret(r, file) && r.Stack.Disk.Stat(file) != nil {
				return file
			}
		}
	}
	return ""
}

// loadedBy returns the secret file that a command of the project's ordinary work reads, or is empty.
func (p *Project) loadedBy(words []string) string {
	line := strings.Join(words, " ") + " "
	for _, command := range p.Commands {
		if command.Loads != "" && strings.HasPrefix(line, command.Line+" ") {
			return command.Loads
		}
	}
	return ""
}
