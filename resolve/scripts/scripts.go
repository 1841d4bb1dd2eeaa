// Package scripts finds the code in a repository that a command can run: the scripts that it names, the tasks of a
// package.json or Makefile, and what those name in turn.
//
// Start with [NewFinder]. It goes by the names in the text and runs nothing, so it may find too much, and misses a
// name that is computed.
package scripts

import (
	"bytes"
	"encoding/json"
	"math"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"permtui/layers"
	"permtui/layers/host"
	"permtui/resolve/shell"
)

// A Piece is a file, or the tasks in one that a command starts.
type Piece struct {
	Path string // absolute, with links followed
	// Tasks are the words that may name a task, with spaces between. It is empty for a whole file.
	Tasks string
}

// A Content is all of a piece that bears on what it does. Comments and layout are left out where that is safe.
type Content struct {
	Text         string // never for display
	Exists       bool
	IsTooLarge   bool
	IsSecret     bool // by its name, so it was not opened
	IsExecutable bool
	HasCRLF      bool
}

// A Finder looks into one repository. It reads each file once.
type Finder struct {
	stack    *layers.Stack
	isSecret func(p string) bool
	listings map[string]map[string]bool
	contents map[Piece]Content
	named    map[mention][]mention
	// packageFiles lists every package.json of the project.
	packageFiles func() []string
}

// NewFinder takes the test for a secret file, which it never opens.
func NewFinder(stack *layers.Stack, isSecret func(p string) bool) *Finder {
	return &Finder{
		stack:    stack,
		isSecret: isSecret,
		listings: map[string]map[string]bool{},
		contents: map[Piece]Content{},
		named:    map[mention][]mention{},
		packageFiles: sync.OnceValue(func() []string {
			paths, _ := stack.FindFiles(stack.Project, math.MaxInt, func(_, name string) bool { return name == packageFile })
			return paths
		}),
	}
}

// A Command is where a search starts.
type Command struct {
	Line      string
	PluginDir string // empty unless a plugin brings it
	// ReadsData says that the lists and settings which it names count too, as they do for a guard hook.
	ReadsData bool
}

// A mention is a piece that some text names. Data is compared, but the names in it are not followed.
type mention struct {
	Piece
	pluginDir string
	readsData bool
	isData    bool
}

// RunBy lists the pieces that a command can run or is steered by, nearest first.
func (f *Finder) RunBy(command Command) []Piece {
	return f.follow(f.mentionsIn(source{Command: command}))
}

// From lists a file and what it can run.
func (f *Finder) From(p, pluginDir string) []Piece {
	return f.follow([]mention{{Piece: Piece{Path: f.stack.Disk.Resolve(p)}, pluginDir: pluginDir}})
}

func (f *Finder) follow(pending []mention) (pieces []Piece) {
	isSeen := map[Piece]bool{}
	for i := 0; i < len(pending); i++ {
		next := pending[i]
		if isSeen[next.Piece] {
			continue
		}
		isSeen[next.Piece] = true
		pieces = append(pieces, next.Piece)
		if next.isData {
			continue
		}
		if _, isKnown := f.named[next]; !isKnown {
			text := Command{Line: f.ContentOf(next.Piece).Text, PluginDir: next.pluginDir, ReadsData: next.readsData}
			f.named[next] = f.mentionsIn(source{Command: text, file: next.Path})
		}
		pending = append(pending, f.named[next]...)
	}
	return pieces
}

// ContentOf reads a piece.
func (f *Finder) ContentOf(piece Piece) Content {
	if _, isKnown := f.contents[piece]; !isKnown {
		f.contents[piece] = f.read(piece)
	}
	return f.contents[piece]
}

// shellScript matches the line that names a shell as a file's interpreter.
var shellScript = regexp.MustCompile(`^#![^\n]*\b(ba|da)?sh\b`)

func (f *Finder) read(piece Piece) Content {
	info := f.stack.Disk.Stat(piece.Path)
	if info == nil || info.IsDir() {
		return Content{}
	}
	if f.isSecret(piece.Path) {
		return Content{Exists: true, IsSecret: true}
	}
	text, isWhole := f.stack.ReadInRepository(piece.Path, host.MaxFileSize)
	content := Content{Exists: true, IsTooLarge: !isWhole, Text: strings.ReplaceAll(text, "\r\n", "\n")}
	ending := path.Ext(piece.Path)
	isOnWindows := f.stack.OS == host.Windows // git converts line ends there, and nothing is executable
	switch {
	case piece.Tasks != "":
		content.Text = tasksIn(piece, content.Text)
		return content
	case ending == ".json":
		var compact bytes.Buffer
		if json.Compact(&compact, []byte(text)) == nil {
			content.Text = compact.String()
		}
		return content
	case shellScript.MatchString(text) || !strings.HasPrefix(text, "#!") && (ending == ".sh" || ending == ".bash"):
		content.Text = shell.WithoutComments(content.Text)
	}
	content.IsExecutable = !isOnWindows && info.Mode()&0o111 != 0
	content.HasCRLF = !isOnWindows && strings.Contains(text, "\r\n") && !slices.Contains(windowsEndings, ending)
	return content
}

var (
	windowsEndings = []string{".ps1", ".psm1", ".bat", ".cmd"}
	codeEndings    = slices.Concat(windowsEndings, []string{
		".sh", ".bash", ".zsh", ".fish", ".nu", ".py", ".js", ".mjs", ".cjs", ".ts", ".mts", ".cts", ".rb",
		".pl", ".php", ".lua", ".go", ".rs", ".java", ".kts", ".cs", ".swift", ".exs", ".awk", ".jq", ".mk",
		".just", ".jar", ".wasm", ".exe",
	})
)

// IsCode reports whether a file is a program or a script, by its name and its permissions.
func (f *Finder) IsCode(p string) bool {
	info := f.stack.Disk.Stat(p)
	if info == nil || info.IsDir() {
		return false
	}
	return slices.Contains(codeEndings, path.Ext(p)) || path.Ext(p) == "" && info.Mode()&0o111 != 0
}

// exists goes by the folder's listing, since most words of a script name nothing.
func (f *Finder) exists(p string) bool {
	dir := path.Dir(p)
	if f.listings[dir] == nil {
		f.listings[dir] = map[string]bool{}
		for _, name := range f.stack.Disk.Names(dir) {
			f.listings[dir][name] = true
		}
	}
	return f.listings[dir][path.Base(p)]
}
