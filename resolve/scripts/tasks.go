package scripts

import (
	"encoding/json"
	"path"
	"regexp"
	"slices"
	"strings"

	"permtui/layers/jsondoc"
)

const (
	packageFile = "package.json"
	pythonFile  = "pyproject.toml"
)

var composeFiles = []string{"compose.yaml", "compose.yml", "docker-compose.yaml", "docker-compose.yml"}

// taskFiles are where each runner finds its tasks. Those of package.json, pyproject.toml, make and just are told
// apart, so that a change to one task leaves the others alone.
var taskFiles = map[string][]string{
	"npm": {packageFile}, "pnpm": {packageFile}, "yarn": {packageFile}, "bun": {packageFile},
	"turbo": {packageFile}, "nx": {packageFile}, "lerna": {packageFile},
	"run-p": {packageFile}, "run-s": {packageFile}, "npm-run-all": {packageFile},
	"lint-staged": {packageFile, ".lintstagedrc", ".lintstagedrc.json", "lint-staged.config.js"},
	"uv":          {pythonFile}, "poetry": {pythonFile}, "pdm": {pythonFile}, "poe": {pythonFile},
	"compose": composeFiles, "docker-compose": composeFiles,
	"cargo": {"Cargo.toml"},
	"make":  {"GNUmakefile", "Makefile", "makefile"},
	"just":  {"justfile", "Justfile", ".justfile"},
	"task":  {"Taskfile.yml", "Taskfile.yaml"},
	"mise":  {"mise.toml", ".mise.toml"},
	"deno":  {"deno.json", "deno.jsonc"},
	"rake":  {"Rakefile"}, "invoke": {"tasks.py"}, "nox": {"noxfile.py"}, "tox": {"tox.ini"},
	"pre-commit": {".pre-commit-config.yaml"}, "lefthook": {"lefthook.yml"},
}

var (
	taskWord = regexp.MustCompile(`[\w:.@/*-]+`)
	// inWorkspaces matches a line that may run a task in any package of the repository.
	inWorkspaces = regexp.MustCompile(`\s(--filter|-F|-r|--recursive|-ws|(--)?workspaces?)\b|\b(turbo|nx|lerna)\b`)
)

// addTasks takes each word after a runner's name for a task.
func (s *search) addTasks(line string) {
	const mostWords = 12
	words := taskWord.FindAllString(line, -1)
	for at, runner := range words {
		tasks := strings.Join(words[at:min(len(words), at+mostWords)], " ")
		for _, name := range taskFiles[runner] {
			paths := s.paths(name)
			if name == packageFile && inWorkspaces.MatchString(line) {
				paths = s.packageFiles()
			}
			for _, p := range paths {
				if options := path.Join(path.Dir(p), ".npmrc"); name == packageFile && s.exists(options) {
					s.note(Piece{Path: options}, true) // it can choose the shell
				}
				s.note(Piece{Path: p, Tasks: tasks}, false)
			}
		}
	}
}

// tasksIn returns what a piece's tasks consist of.
func tasksIn(piece Piece, text string) string {
	words := strings.Fields(piece.Tasks)
	switch runner := words[0]; {
	case path.Base(piece.Path) == packageFile:
		return packageScripts(text, runner, words[1:])
	case path.Base(piece.Path) == pythonFile:
		return pythonScripts(text, words[1:])
	case runner == "make" || runner == "just":
		return recipes(text, words[1:])
	}
	return text
}

// packageScripts includes those that run before and after each, and the runner's own key, as lint-staged has one.
func packageScripts(text, runner string, names []string) string {
	plain := jsondoc.Plain(text, jsondoc.Strict)
	if !json.Valid([]byte(plain)) {
		return text // npm then runs none, so a mistake anywhere changes each
	}
	root := jsondoc.Root(plain)
	var lines []string
	if runner == "lint-staged" {
		lines = append(lines, jsondoc.Canonical(jsondoc.Find(root, runner).Raw))
	}
	for key, script := range jsondoc.Members(jsondoc.Find(root, "scripts")) {
		isNamed := func(name string) bool {
			matches, _ := path.Match(name, key.Str)
			return matches && name != "*" || key.Str == "pre"+name || key.Str == "post"+name
		}
		if slices.ContainsFunc(names, isNamed) {
			lines = append(lines, script.Str)
		}
	}
	slices.Sort(lines)
	return strings.Join(lines, "\n")
}

// pythonScripts gives each script as the import that it stands for.
func pythonScripts(text string, names []string) (lines string) {
	table := ""
	for line := range strings.Lines(text) {
		if strings.HasPrefix(line, "[") {
			table = strings.TrimSpace(line)
		}
		key, value, _ := strings.Cut(line, "=")
		holdsScripts := strings.HasSuffix(table, ".scripts]") || strings.HasSuffix(table, ".tasks]")
		if holdsScripts && slices.Contains(names, strings.Trim(key, `" `)) {
			lines += "import " + value
		}
	}
	return lines
}

// HasTasks reports whether [Finder.TasksOf] knows a runner.
func HasTasks(runner string) bool {
	return runner == "make" || runner == "just" || slices.Contains(taskFiles[runner], packageFile)
}

// TasksOf lists the names of a runner's tasks at the top of the project.
func (f *Finder) TasksOf(runner string) (names []string) {
	if !HasTasks(runner) {
		return nil
	}
	for _, file := range taskFiles[runner] {
		text := f.stack.TextInRepository(path.Join(f.stack.Project, file))
		if file == packageFile {
			for key := range jsondoc.Members(jsondoc.Find(jsondoc.Root(jsondoc.Plain(text, jsondoc.Strict)), "scripts")) {
				names = append(names, key.Str)
			}
			continue
		}
		for _, each := range blocksOf(text) {
			if each.isRecipe {
				names = append(names, each.names[0])
			}
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return !plainTask.MatchString(name) })
}

var plainTask = regexp.MustCompile(`^\w[\w:-]*$`)
