package launchfile

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

var (
	// shellFile leaves out a variable at the start of the path, such as $GITHUB_WORKSPACE.
	shellFile = regexp.MustCompile(`(?:\$\w+/)?([\w./-]+\.sh)\b`)
	// bareProgram has no extension. It counts only where it is started, since an argument may be a secret file.
	bareProgram = regexp.MustCompile(`^\./([\w.-]+/)*[\w-]+$`)
	starters    = []string{"exec", "source", "."}
)

const longestPath = 256

// A scriptFile is a file of the repository that a script runs.
type scriptFile struct{ name, text string }

// filesRunBy reads the scripts that a script names, and those that they start in turn. Since a path may start with
// a variable, each is looked for at the top of the repository, in folders, and beside the script that names it.
func (p *parser) filesRunBy(script string, folders ...string) []scriptFile {
	files := []scriptFile{{".", script}}
	isTried := map[string]bool{}
	for i := 0; i < len(files); i++ {
		places := append([]string{".", path.Dir(files[i].name)}, folders...)
		names := startedBy(files[i].text)
		if i == 0 { // a step may start its file through any program
			names = append(names, shellFilesIn(script)...)
		}
		for _, written := range names {
			for _, folder := range places {
				name := path.Join(folder, written)
				if isTried[name] {
					continue
				}
				isTried[name] = true
				if text, isRead := p.open(name); isRead {
					files = append(files, scriptFile{name, text})
				}
			}
		}
	}
	return files[1:]
}

func shellFilesIn(text string) (names []string) {
	for _, match := range shellFile.FindAllStringSubmatch(text, -1) {
		names = append(names, match[1])
	}
	return names
}

// startedBy names the files that a script starts by themselves or with a shell, and not those that it only mentions.
func startedBy(script string) (names []string) {
	if !strings.Contains(script, "./") && !strings.Contains(script, ".sh") {
		return nil
	}
	file := parseScript(script)
	if file == nil {
		return nil
	}
	syntax.Walk(file, func(node syntax.Node) bool {
		command, isCall := node.(*syntax.CallExpr)
		if !isCall || command.Args == nil {
			return true
		}
		program := command.Args[0]
		if len(command.Args) > 1 && (shellWord.MatchString(program.Lit()) || slices.Contains(starters, program.Lit())) {
			program = command.Args[1]
		}
		written := sourceOf(script, program)
		written = written[max(len(written)-longestPath, 0):] // commands may nest within the word
		if bareProgram.MatchString(written) {
			names = append(names, written)
		}
		names = append(names, shellFilesIn(written)...)
		return true
	})
	return names
}
