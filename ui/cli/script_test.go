package cli_test

import (
	"maps"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"permtui/layers/host"
	. "permtui/layers/layerstest"
	"permtui/ui/cli"
)

// TestScripts runs each script in testdata/scripts. Its files are a machine whose project is home/dev/app.
// With the folder c/Users/dev/app it runs Windows, and that is the project.
// Besides testscript's own, a script has these commands:
//
//	permtui ARGS…          run it, and require exit 0
//	exits CODE ARGS…       run it, and require that exit code
//	input FILE             give the next run this input
//	unchanged              require that every file is as the script began with it, but for permtui's own
func TestScripts(t *testing.T) {
	t.Parallel()
	testscript.Run(t, testscript.Params{
		Dir:   "testdata/scripts",
		Setup: setUpScript,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"permtui": func(ts *testscript.TestScript, _ bool, args []string) { runInScript(ts, 0, args) },
			"exits": func(ts *testscript.TestScript, _ bool, args []string) {
				code, err := strconv.Atoi(args[0])
				ts.Check(err)
				runInScript(ts, code, args[1:])
			},
			"input": func(ts *testscript.TestScript, _ bool, args []string) { stateOf(ts).input = ts.ReadFile(args[0]) },
			"unchanged": func(ts *testscript.TestScript, _ bool, _ []string) {
				if now := snapshotOf(ts.Getenv("WORK")); !maps.Equal(now, stateOf(ts).began) {
					ts.Fatalf("the files are now %v", now)
				}
			},
		},
	})
}

type scriptState struct {
	began Files
	input string
	os    host.OS
}

type stateKey struct{}

func stateOf(ts *testscript.TestScript) *scriptState { return ts.Value(stateKey{}).(*scriptState) }

func setUpScript(env *testscript.Env) error {
	system, project := host.Linux, Project
	if _, err := os.Stat(env.WorkDir + WindowsProject); err == nil {
		system, project = host.Windows, WindowsProject
	}
	defaults := Files{
		project + "/.git/HEAD":              "ref: refs/heads/main\n",
		path.Dir(project) + "/.claude.json": Trusting(system, project),
	}
	for name, text := range defaults {
		if _, err := os.Stat(env.WorkDir + name); err == nil {
			continue
		}
		if err := os.MkdirAll(filepath.Dir(env.WorkDir+name), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(env.WorkDir+name, []byte(text), 0o644); err != nil {
			return err
		}
	}
	env.Cd = env.WorkDir + project
	env.Values[stateKey{}] = &scriptState{began: snapshotOf(env.WorkDir), os: system}
	return nil
}

// snapshotOf leaves out links, which a script makes after it has begun. What they lead to counts.
func snapshotOf(root string) Files {
	found := Files{}
	_ = filepath.WalkDir(root, func(name string, entry os.DirEntry, err error) error {
		if err != nil || entry.Name() == ".local" {
			return filepath.SkipDir
		}
		if entry.Type().IsRegular() {
			text, _ := os.ReadFile(name) // what cannot be read compares as empty
			found[name] = string(text)
		}
		return nil
	})
	return found
}

func runInScript(ts *testscript.TestScript, want int, args []string) {
	state := stateOf(ts)
	env := map[string]string{"HOME": Home, "USERPROFILE": WindowsHome}
	for _, name := range []string{"CLAUDECODE", "CLAUDE_CONFIG_DIR"} {
		env[name] = ts.Getenv(name)
	}
	code := cli.Run(cli.Process{
		Args:   append([]string{"--root", ts.Getenv("WORK")}, args...),
		Env:    func(name string) string { return env[name] },
		Dir:    ts.MkAbs("."),
		OS:     state.os,
		Stdin:  strings.NewReader(state.input),
		Stdout: ts.Stdout(),
		Stderr: ts.Stderr(),
	})
	state.input = ""
	if code != want {
		ts.Fatalf("exit %d, want %d", code, want)
	}
}
