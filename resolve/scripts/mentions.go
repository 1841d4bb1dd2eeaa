package scripts

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"permtui/layers/host"
)

// A source is a text that may name files: a command line, or the content of file.
type source struct {
	Command
	file string
}

// A search reads one source.
type search struct {
	*Finder
	source
	// dirs are the folders from which a name may start. Each folder that the text names joins them, as after cd.
	dirs  []string
	found []mention
}

var (
	// expansion matches what the shell fills in, where that holds no name itself.
	expansion = regexp.MustCompile(`\$\{[^{}/]*\}|\$\w+|%\w+%`)
	// word matches what could be a path. A * stands for a wildcard, and for what is filled in.
	word = regexp.MustCompile(`[\p{L}\p{N}_@+*./-]+`)
	// quoted matches a path with a space in it.
	quoted = regexp.MustCompile(`"[^"]* [^"]*\.\w+"|'[^']* [^']*\.\w+'`)
	// importing matches a line on which a module may be named without its ending.
	importing = regexp.MustCompile(`\b(import|from|require|require_relative|use|mod|node|tsx)\b|\s(-m|--bin)\s`)
	// onlyText matches a comment, and a line that prints a plain message.
	onlyText = regexp.MustCompile(`^\s*(# |// )|^\s*echo "[^"$]*"\s*(>&2)?\s*$`)
	// runsFolder matches a line on which a folder stands for the code in it.
	runsFolder = regexp.MustCompile(`\b(go run|run-parts)\b`)
)

func (f *Finder) mentionsIn(from source) []mention {
	if strings.Contains(from.Line, "\x00") {
		return nil // a compiled program
	}
	s := &search{Finder: f, source: from}
	for _, dir := range []string{s.ownFolder(), from.PluginDir, f.stack.Project, f.stack.Checkout.Root} {
		s.enter(dir)
	}
	for line := range strings.Lines(from.Line) {
		if !onlyText.MatchString(line) {
			s.readLine(expansion.ReplaceAllString(line, "*"))
		}
	}
	return s.found
}

// ownFolder is empty for a command line.
func (s *search) ownFolder() string {
	if s.file == "" {
		return ""
	}
	return path.Dir(s.file)
}

func (s *search) enter(dir string) {
	const mostFolders = 24
	if dir != "" && len(s.dirs) < mostFolders && !slices.Contains(s.dirs, dir) {
		s.dirs = append(s.dirs, dir)
	}
}

func (s *search) readLine(line string) {
	if s.file == "" || slices.Contains(windowsEndings, path.Ext(s.file)) {
		line = strings.ReplaceAll(line, `\`, "/") // elsewhere it is likelier part of a regular expression
	}
	words := word.FindAllString(line, -1)
	for _, text := range quoted.FindAllString(line, -1) {
		words = append(words, text[1:len(text)-1])
	}
	words = slices.DeleteFunc(words, isRepeated())
	mayImport := importing.MatchString(line) || path.Ext(s.file) == ".go" && len(words) <= 2 // as in a list of imports
	takesFolders := runsFolder.MatchString(line)
	for _, each := range words {
		name := afterUnknownFolders(each)
		if strings.Contains(name, "*") {
			s.addMatches(name, strings.Contains(each, "/"))
			continue
		}
		s.add(name, takesFolders)
		if mayImport {
			s.addModule(name)
		}
	}
	s.addTasks(line)
}

// isRepeated returns a test that holds for each word that it has been given before.
func isRepeated() func(string) bool {
	isSeen := map[string]bool{}
	return func(word string) bool {
		wasSeen := isSeen[word]
		isSeen[word] = true
		return wasSeen
	}
}

// afterUnknownFolders drops the start of a path that is filled in, such as the project's folder.
func afterUnknownFolders(name string) string {
	if at := strings.LastIndex(name, "*/"); at >= 0 {
		name = name[at:][len("*/"):]
	}
	return strings.TrimLeft(name, "/@-") // make puts the last two before a command
}

// paths lists what a name could mean.
func (s *search) paths(name string) (paths []string) {
	top := cmp.Or(s.stack.Checkout.Root, s.stack.Project)
	for _, dir := range s.dirs {
		if p := path.Join(dir, name); name != "" && host.Within(p, top) && s.exists(p) {
			paths = append(paths, s.stack.Disk.Resolve(p))
		}
	}
	return paths
}

func (s *search) add(name string, takesFolders bool) {
	for _, p := range s.paths(name) {
		switch {
		case s.stack.Disk.IsDir(p):
			s.enter(p)
			if takesFolders {
				s.addCodeIn(p, "*")
			}
		case s.IsCode(p), s.mayBeScript(p):
			s.note(Piece{Path: p}, false)
		case s.ReadsData && isList(p), s.isNear(p) && path.Ext(p) != ".md":
			s.note(Piece{Path: p}, true)
		}
	}
}

func (s *search) note(piece Piece, isData bool) {
	s.found = append(s.found, mention{Piece: piece, pluginDir: s.PluginDir, readsData: s.ReadsData, isData: isData})
}

// mayBeScript finds a file with no ending, which an interpreter needs no permission to run. Those at the top that a
// script names, such as Dockerfile, are likelier files that it protects.
func (s *search) mayBeScript(p string) bool {
	return path.Ext(p) == "" && (s.file == "" || path.Dir(p) != s.stack.Project)
}

// isList finds a file that a hook may take its rules from. It names a lock file or a manifest only to protect it.
func isList(p string) bool {
	name := path.Base(p)
	isManifest := strings.Contains(name, "lock.") ||
		slices.Contains([]string{packageFile, pythonFile, "tsconfig.json"}, name)
	return !isManifest &&
		slices.Contains(strings.Fields(".json .jsonc .yaml .yml .toml .txt .conf .cfg .ini .list .rego .env"), path.Ext(p))
}

// isNear reports whether a file is kept with the code.
func (s *search) isNear(p string) bool {
	dir := s.ownFolder()
	hasOwnFolder := dir != "" && !host.Within(s.stack.Project, dir)
	return hasOwnFolder && host.Within(p, dir) || host.Within(p, s.stack.Project+"/.claude")
}

// addMatches takes a name such as hooks.d/* or $DIR/$1.sh. Most other patterns are about the files that Claude edits.
func (s *search) addMatches(name string, hasFolder bool) {
	if !hasFolder || !slices.Contains(codeEndings, path.Ext(name)) && !strings.HasSuffix(name, "/*") {
		return
	}
	for _, dir := range s.paths(path.Dir(name)) {
		if s.isNear(dir) || path.Ext(name) == ".sh" || path.Ext(name) == ".mk" {
			s.addCodeIn(dir, path.Base(name))
		}
	}
}

func (s *search) addCodeIn(dir, pattern string) {
	for _, name := range s.stack.Disk.Names(dir) {
		if matches, _ := path.Match(pattern, name); matches && s.IsCode(path.Join(dir, name)) {
			s.note(Piece{Path: s.stack.Disk.Resolve(path.Join(dir, name))}, false)
		}
	}
}
