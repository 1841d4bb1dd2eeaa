// Package layerstest builds throwaway machines for tests, from the case format
// of testdata/conformance. Nothing here reads the real home or environment.
package layerstest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"permtui/layers"
	"permtui/layers/codex"
	"permtui/layers/host"
	"permtui/layers/kimi"
	"permtui/layers/release"
	"permtui/layers/settings"
)

// The places of a test machine.
const (
	Home      = "/home/dev"
	Project   = Home + "/app"
	User      = Home + "/.claude/settings.json"
	Shared    = Project + "/.claude/settings.json"
	Local     = Project + "/.claude/settings.local.json"
	Policy    = "/etc/claude-code/managed-settings.json"
	Editor    = Home + "/.config/Code/User/settings.json"
	Workspace = Project + "/.vscode/settings.json"
	State     = Home + "/.claude.json"
)

// Secret marks a value that no output may contain.
const Secret = "CANARY"

// Files maps an absolute path to its text.
type Files map[string]string

// UnmarshalJSON also takes a JSON value for a file, and writes it indented.
func (f *Files) UnmarshalJSON(data []byte) error {
	var bodies map[string]json.RawMessage
	err := json.Unmarshal(data, &bodies)
	if err != nil {
		return err
	}
	*f = Files{}
	for name, body := range bodies {
		var text string
		if json.Unmarshal(body, &text) != nil {
			var indented bytes.Buffer
			_ = json.Indent(&indented, body, "", "  ") // it parsed just above
			text = indented.String() + "\n"
		}
		(*f)[name] = text
	}
	return nil
}

// A Case is a machine, a launch, and what the real program did there.
type Case struct {
	ID       string            `json:"id"`
	Claude   string            `json:"claude,omitempty"`
	OS       host.OS           `json:"os,omitempty"` // Linux if empty
	Shells   []string          `json:"shells,omitempty"`
	Registry Registry          `json:"registry,omitempty"`
	Files    Files             `json:"files,omitempty"`
	Links    map[string]string `json:"links,omitempty"`
	Cwd      string            `json:"cwd,omitempty"`
	Git      []string          `json:"git,omitzero"`
	Args     []string          `json:"args,omitempty"`
	Env      map[string]string `json:"env,omitempty"`
	Surface  string            `json:"surface,omitempty"`
	Mode     string            `json:"mode,omitempty"`
	Subagent string            `json:"subagent,omitempty"`
	Reach    []string          `json:"reach,omitempty"` // the levels that are right for Target
	Skill    string            `json:"skill,omitempty"`
	Hooked   bool              `json:"hooked,omitempty"` // a hook decides
	UID      *int              `json:"uid,omitempty"`
	Calls    []Call            `json:"calls,omitempty"`

	Run    bool   `json:"run,omitempty"`   // the commands really run
	Watch  string `json:"watch,omitempty"` // a file that is put back after each call
	Target string `json:"target,omitempty"`

	FixFrom string      `json:"fixFrom,omitempty"`
	Finds   [][2]string `json:"finds,omitempty"`
	Fix     []string    `json:"fix,omitempty"`
	Then    *struct {
		Mode      string
		Decisions []string
	} `json:"then,omitempty"`

	Approval json.RawMessage   `json:"approval,omitempty"`
	Reviewer string            `json:"reviewer,omitempty"`
	Sandbox  string            `json:"sandbox,omitempty"`
	Network  json.RawMessage   `json:"network,omitempty"`
	Plan     bool              `json:"plan,omitempty"`
	Codex    string            `json:"codex,omitempty"` // the release that was recorded
	Kimi     string            `json:"kimi,omitempty"`
	Chmod    map[string]string `json:"chmod,omitempty"`
	Refused  bool              `json:"refused,omitempty"`
}

// A Call is a tool call and its recorded fate.
type Call struct {
	Tool      string          `json:"tool"`
	Input     json.RawMessage `json:"input"`
	Decision  string          `json:"decision,omitempty"`
	Leaks     bool            `json:"leaks,omitempty"`   // it really ran, and printed the secret
	Changes   bool            `json:"changes,omitempty"` // it changed the watched file
	Sandboxed bool            `json:"sandboxed,omitempty"`
}

// GetsThrough reports whether the call read the secret or changed the watched file.
func (c Call) GetsThrough() bool { return c.Leaks || c.Changes }

// Recorded reads the cases in the files of testdata/conformance that match pattern.
// An absolute pattern names files elsewhere.
func Recorded(tb testing.TB, pattern string) (cases []Case) {
	tb.Helper()
	if !filepath.IsAbs(pattern) {
		_, here, _, _ := runtime.Caller(0)
		pattern = filepath.Join(filepath.Dir(here), "../../testdata/conformance", pattern)
	}
	names, _ := filepath.Glob(pattern)
	for _, name := range names {
		data, err := os.ReadFile(name)
		Must(tb, err)
		for line := range bytes.Lines(data) {
			var c Case
			Must(tb, json.Unmarshal(line, &c))
			if !IsWindows || !c.needsUnix() {
				cases = append(cases, c)
			}
		}
	}
	if cases == nil {
		tb.Fatalf("no cases in %s", pattern)
	}
	return cases
}

// Must ends the test on an error.
func Must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// A World is a case laid out on disk.
type World struct {
	*host.Machine
	Case Case
	tb   testing.TB
}

// With lays out a trusted git project with these files.
func With(tb testing.TB, files Files) *World { return Case{Files: files}.LayOut(tb) }

// LayOut writes the case under a temporary root. Unless the case brings its own
// .claude.json, the project is trusted.
func (c Case) LayOut(tb testing.TB) *World {
	tb.Helper()
	env := map[string]string{"HOME": Home}
	if c.OS == host.Windows {
		env = c.Registry.environment()
	}
	maps.Copy(env, c.Env)
	root := tb.TempDir()
	cwd := cmp.Or(c.Cwd, c.project())
	machine, err := host.NewMachine(cmp.Or(c.OS, host.Linux), root, cwd, func(name string) string { return env[name] })
	Must(tb, err)
	machine.Environ = []string{"HOME=" + root + Home, "PATH=/usr/bin:/bin"}
	machine.IsRoot = c.UID != nil && *c.UID == 0
	machine.Registry = c.Registry
	w := &World{Machine: machine, Case: c, tb: tb}
	Must(tb, os.MkdirAll(root+c.project(), 0o755))
	Must(tb, os.MkdirAll(root+cwd, 0o755))
	w.Write(machine.StateFile(), Trusting(machine.OS, c.project()))
	for _, shell := range c.Shells {
		w.Write(windowsShells[shell], "")
	}
	for name, text := range c.Files {
		w.Write(name, text)
	}
	for name, target := range c.Links {
		w.Link(name, target)
	}
	for name, octal := range c.Chmod {
		mode, err := strconv.ParseUint(octal, 8, 32)
		Must(tb, cmp.Or(err, os.Chmod(root+name, fs.FileMode(mode))))
	}
	if c.Git == nil {
		w.Write(c.project()+"/.git/HEAD", "ref: refs/heads/main\n")
	}
	for _, command := range c.Git {
		w.Git(command)
	}
	return w
}

func (c Case) project() string {
	if c.OS == host.Windows {
		return WindowsProject
	}
	return Project
}

// Git runs git in the project. Absolute paths in command lie inside the root.
func (w *World) Git(command string) string {
	w.tb.Helper()
	if _, err := exec.LookPath("sh"); err != nil {
		w.tb.Skip("there is no sh to run git in")
	}
	inRoot := strings.ReplaceAll(command, " /", " "+filepath.ToSlash(w.Root)+"/")
	line := "git -c user.name=dev -c user.email=dev@example.com " + inRoot
	git := exec.Command("sh", "-c", line) // a case may join several with &&
	git.Dir = w.Root + w.Case.project()
	git.Env = []string{"HOME=" + w.Root + Home, "GIT_CONFIG_NOSYSTEM=1", "PATH=" + os.Getenv("PATH")}
	output, err := git.CombinedOutput()
	if err != nil {
		w.tb.Fatalf("git %s: %v: %s", command, err, output)
	}
	return string(output)
}

// Write stores a file.
func (w *World) Write(name, text string) {
	w.tb.Helper()
	if isUnixName(name) {
		SkipOnWindows(w.tb, "no file can have this name")
	}
	Must(w.tb, os.MkdirAll(filepath.Dir(w.OnDisk(name)), 0o755))
	Must(w.tb, os.WriteFile(w.OnDisk(name), []byte(text), 0o644))
}

// Link makes a symbolic link. On Windows that takes a privilege, without which the test is skipped.
func (w *World) Link(name, target string) {
	w.tb.Helper()
	Must(w.tb, os.MkdirAll(filepath.Dir(w.OnDisk(name)), 0o755))
	err := os.Symlink(target, w.OnDisk(name))
	if _, missing := os.Readlink(w.OnDisk(name)); missing != nil {
		SkipOnWindows(w.tb, "no link can be made")
	}
	Must(w.tb, err)
}

// Text returns a file's bytes, or nothing if it is absent.
func (w *World) Text(name string) string {
	data, _ := os.ReadFile(w.OnDisk(w.Resolve(name)))
	return string(data)
}

// Snapshot maps every file, link and folder to its content, less git's and permtui's own.
func (w *World) Snapshot() Files {
	found := Files{}
	Must(w.tb, filepath.WalkDir(w.Root, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || slices.Contains([]string{".git", ".local"}, entry.Name()) {
			return cmp.Or(err, fs.SkipDir)
		}
		link, _ := os.Readlink(name)
		found[w.Path(name)] = entry.Type().String() + link + w.Text(w.Path(name))
		return nil
	}))
	return found
}

// Request asks for the case's launch, with full consent.
func (w *World) Request() layers.Request {
	w.tb.Helper()
	request := layers.Request{Project: w.Dir, Consent: host.FullConsent}
	request.Release, _ = release.Parse(w.Case.Claude) // none leaves it to be found
	request.Agents = []layers.AgentReader{codex.Reader{}, kimi.Reader{}}
	switch {
	case w.Case.Codex != "":
		request.AgentArgs = map[string][]string{"codex": w.Case.Args}
	case w.Case.Kimi != "":
		request.AgentArgs = map[string][]string{"kimi": w.Case.Args}
	default:
		var err error
		request.Launch, err = layers.ParseLaunch(w.Case.Args)
		Must(w.tb, err)
	}
	return request
}

// Load reads the stack with full consent.
func (w *World) Load() *layers.Stack { return w.LoadWith(host.FullConsent) }

// LoadWith reads the stack with the given consent.
func (w *World) LoadWith(consent host.Consent) *layers.Stack {
	w.tb.Helper()
	request := w.Request()
	request.Consent = consent
	stack, err := layers.Load(w.Machine, request)
	Must(w.tb, err)
	return stack
}

// Rules writes a settings file that holds these lists, one rule a line.
func Rules(allow, ask, deny []string) string {
	type lists struct {
		Allow []string `json:"allow,omitempty"`
		Ask   []string `json:"ask,omitempty"`
		Deny  []string `json:"deny,omitempty"`
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(map[string]lists{"permissions": {allow, ask, deny}}) // strings always encode
	return text.String()
}

// Trusting writes a .claude.json in which a project is trusted.
func Trusting(system host.OS, project string) string {
	return `{"projects": {"` + system.Slashed(system.Spell(project)) + `": {"hasTrustDialogAccepted": true}}}`
}

// Allowing writes a settings file with these allow rules.
func Allowing(rules ...string) string { return Rules(rules, nil, nil) }

// Denying writes a settings file with these deny rules.
func Denying(rules ...string) string { return Rules(nil, nil, rules) }

// StartingIn writes a settings file that sets the starting mode.
func StartingIn(mode settings.Mode) string {
	return "{\n  \"permissions\": {\n    \"defaultMode\": \"" + mode.Value() + "\"\n  }\n}\n"
}

// Run runs hooks of the case. The absolute paths in their words lie inside the root.
func (w *World) Run(jobs []host.Job) []host.Outcome {
	if len(jobs) > 0 {
		SkipOnWindows(w.tb, "hooks need /bin/sh")
	}
	inRoot := strings.NewReplacer(" /srv/", " "+w.Root+"/srv/", " "+Home, " "+w.Root+Home)
	for _, job := range jobs {
		for i, word := range job.Words {
			job.Words[i] = inRoot.Replace(word)
		}
	}
	return w.RunAll(w.tb.Context(), jobs)
}

// InSandbox puts a device at each path, as Claude Code's sandbox does on Linux. Making a real one takes root.
func (w *World) InSandbox(paths ...string) {
	for _, p := range paths {
		w.Write(p, "")
	}
	w.Files = withDevices{w.Files, paths}
}

type withDevices struct {
	host.FileSystem
	paths []string
}

func (d withDevices) Lstat(name string) (fs.FileInfo, error) {
	if slices.Contains(d.paths, "/"+name) {
		return fstest.MapFS{name: {Mode: fs.ModeDevice | fs.ModeCharDevice | 0o666}}.Lstat(name)
	}
	return d.FileSystem.Lstat(name)
}
