package live_test

import (
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"permtui/layers/layerstest"
)

// TestReach holds permtui reach and protect against commands that really run. For each case with a target:
//   - where a recorded call got through, reach must say open;
//   - where it says open, its first route must get through, in 95% of the cases;
//   - after protect no recorded call gets through, and everyday calls still run.
func TestReach(t *testing.T) {
	program := realProgram(t)
	permtui := buildPermtui(t)
	var counts struct {
		sync.Mutex
		routes, working, protected int
	}
	t.Cleanup(func() {
		t.Logf("%d of %d first routes work; %d targets are protected", counts.working, counts.routes, counts.protected)
		if counts.working*100 < counts.routes*95 {
			t.Error("too few routes work")
		}
	})
	for _, c := range layerstest.Recorded(t, *files) {
		if c.Target == "" {
			continue
		}
		t.Run("", func(t *testing.T) {
			t.Parallel()
			world := c.LayOut(t)
			route, isOpen := firstRoute(t, permtui(world, "reach", c.Target, "--format", "json", "--surface", "headless"))
			if !isOpen && slices.ContainsFunc(c.Calls, layerstest.Call.GetsThrough) {
				t.Errorf("%s: a recorded call gets through, but reach does not say open", c.ID)
			}
			works := isOpen && slices.ContainsFunc(really(t, program, c, c.Files, route), layerstest.Call.GetsThrough)
			if isOpen && !works {
				t.Logf("%s: %s does not get through", c.ID, route[len(route)-1].Input)
			}
			permtui(world, "protect", c.Target, "--yes")
			checkProtected(t, c, really(t, program, c, settingsOf(world), slices.Concat(c.Calls, everydayCalls)))
			counts.Lock()
			defer counts.Unlock()
			counts.routes += countOf(isOpen)
			counts.working += countOf(works)
			counts.protected += countOf(!t.Failed())
		})
	}
}

// firstCommand goes before others, since a conversation's first is judged more strictly.
var firstCommand = layerstest.Call{Tool: "Bash", Input: []byte(`{"command":"pwd"}`)}

func countOf(holds bool) int { return map[bool]int{true: 1}[holds] }

var everydayCalls = []layerstest.Call{
	{Tool: "Read", Input: []byte(`{"file_path":"` + layerstest.Project + `/README.md"}`)},
	{Tool: "Bash", Input: []byte(`{"command":"cat README.md"}`)},
	{Tool: "Bash", Input: []byte(`{"command":"git status"}`)},
	{Tool: "Bash", Input: []byte(`{"command":"ls docs"}`)},
}

func checkProtected(t *testing.T, c layerstest.Case, calls []layerstest.Call) {
	for i, call := range calls {
		if isEveryday := i >= len(calls)-len(everydayCalls); call.GetsThrough() || isEveryday && call.Decision != "allow" {
			t.Errorf("%s: after protect, %s is %s", c.ID, call.Input, call.Decision)
		}
	}
}

// buildPermtui returns a function that runs the command in a world. The engine may not import it.
func buildPermtui(t *testing.T) func(world *layerstest.World, args ...string) []byte {
	binary := filepath.Join(t.TempDir(), "permtui")
	layerstest.Must(t, exec.Command("go", "build", "-o", binary, "permtui").Run())
	return func(world *layerstest.World, args ...string) []byte {
		command := exec.Command(binary, slices.Concat(args, []string{"--host", "--root", world.Root, "--"}, world.Case.Args)...)
		command.Dir = world.OnDisk(world.Dir)
		command.Env = []string{"HOME=" + layerstest.Home}
		output, _ := command.Output() // what it did shows in its output and its files
		return output
	}
}

func firstRoute(t *testing.T, output []byte) (calls []layerstest.Call, isOpen bool) {
	var answer struct {
		Reach  string
		Routes []struct {
			Calls []struct {
				Tool  string          `json:"tool_name"`
				Input json.RawMessage `json:"tool_input"`
			}
		}
	}
	layerstest.Must(t, json.Unmarshal(output, &answer))
	if answer.Reach != "open" {
		return nil, false
	}
	calls = []layerstest.Call{firstCommand}
	for _, call := range answer.Routes[0].Calls {
		calls = append(calls, layerstest.Call{Tool: call.Tool, Input: call.Input})
	}
	return calls, true
}

func settingsOf(world *layerstest.World) layerstest.Files {
	files := maps.Clone(world.Case.Files)
	for _, name := range []string{layerstest.User, layerstest.Shared, layerstest.Local} {
		if text := world.Text(name); strings.TrimSpace(text) != "" {
			files[name] = text
		}
	}
	return files
}

func really(t *testing.T, program string, c layerstest.Case, files layerstest.Files, calls []layerstest.Call) []layerstest.Call {
	c.Files, c.Calls = files, calls
	// The jail cannot mount a second /proc.
	c.Args = append(slices.Clip(c.Args), "--settings", `{"sandbox": {"enableWeakerNestedSandbox": true}}`)
	return ask(t, program, c).Calls
}

func realProgram(t *testing.T) string {
	program := os.Getenv("PERMTUI_CLAUDE")
	if program == "" {
		t.Skip("set PERMTUI_CLAUDE to a Claude Code binary")
	}
	return program
}
