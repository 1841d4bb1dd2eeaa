// Package live_test asks a real Claude Code what it does, and compares permtui's
// answers. It is off unless PERMTUI_CLAUDE names the program; see docs/architecture.md.
package live_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"permtui/layers/layerstest"
	"permtui/layers/schema"
	"permtui/resolve"
	"permtui/resolve/resolvetest"
)

var (
	files    = flag.String("cases", "*.jsonl", "which files of testdata/conformance to ask again")
	seed     = flag.Uint64("seed", 1, "seed of the random cases")
	calls    = flag.Int("calls", 2000, "how many random calls to make")
	commands = flag.String("commands", "", "a file of shell commands, one a line, to build the random cases from")
	setups   = flag.String("setups", "rules,sandbox,skill,subagent,hooks,terminal", "what the random cases hold, in turn")
	keys     = flag.String("keys", "", "probe only the keys of settings that start with this")
	keepAll  = flag.Bool("all", false, "append every case to the file of misses")
	misses   = flag.String("misses", "", "append each case that permtui gets wrong to this file")
)

const insideFlag = "--inside-jail"

func TestMain(m *testing.M) {
	if len(os.Args) == 2 && os.Args[1] == insideFlag {
		if err := answerInside(); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		return
	}
	m.Run()
}

func TestRecordedCases(t *testing.T) {
	cases := layerstest.Recorded(t, *files)
	compare(t, slices.DeleteFunc(cases, func(c layerstest.Case) bool { return c.Claude == "" }))
}

func TestRandomCases(t *testing.T) {
	const callsPerCase = 40
	var vocabulary []byte
	if *commands != "" {
		var err error
		vocabulary, err = os.ReadFile(*commands)
		layerstest.Must(t, err)
	}
	generator := resolvetest.NewGenerator(*seed, string(vocabulary))
	var cases []layerstest.Case
	for i := range *calls / callsPerCase {
		inTurn := strings.Split(*setups, ",")
		setup := resolvetest.Setup(inTurn[i%len(inTurn)])
		cases = append(cases, generator.CaseWith(setup, fmt.Sprintf("random %s %d/%d", setup, *seed, i), callsPerCase))
	}
	compare(t, cases)
}

func compare(t *testing.T, cases []layerstest.Case) {
	program := realProgram(t)
	var tally sync.Mutex
	var asked, missed int
	t.Cleanup(func() { t.Logf("%d of %d calls agree, in %d cases", asked-missed, asked, len(cases)) })
	for _, c := range cases {
		t.Run("", func(t *testing.T) {
			t.Parallel()
			answer := ask(t, program, c)
			calls, wrong := resolvetest.Replay(t, answer)
			tally.Lock()
			defer tally.Unlock()
			asked += calls
			missed += wrong
			if (t.Failed() || *keepAll) && *misses != "" {
				keep(t, answer)
			}
		})
	}
}

func keep(t *testing.T, c layerstest.Case) {
	file, err := os.OpenFile(*misses, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o644)
	layerstest.Must(t, err)
	encoder := json.NewEncoder(file)
	encoder.SetEscapeHTML(false)
	layerstest.Must(t, cmp.Or(encoder.Encode(c), file.Close()))
}

// ask runs this test binary in a bubblewrap jail, which has no network and
// nothing of this machine but its programs, to put the case to program.
func ask(t *testing.T, program string, c layerstest.Case) (answer layerstest.Case) {
	bare := c
	bare.Git = []string{} // git runs inside, where the paths are the case's own
	world := bare.LayOut(t)
	world.Write("/etc/passwd", "dev:x:1000:1000::"+layerstest.Home+":/bin/bash\n")
	self, err := os.Executable()
	layerstest.Must(t, err)
	args := []string{
		"--unshare-all", "--die-with-parent", "--clearenv", "--uid", "1000", "--gid", "1000", "--proc", "/proc",
		"--dev", "/dev",
	}
	for _, name := range []string{"bin", "lib", "lib64"} {
		args = append(args, "--ro-bind-try", "/usr/"+name, "/usr/"+name, "--symlink", "usr/"+name, "/"+name)
	}
	for _, name := range []string{"/home", "/etc", "/srv", "/tmp"} {
		layerstest.Must(t, os.MkdirAll(filepath.Join(world.Root, name), 0o755))
		args = append(args, "--bind", filepath.Join(world.Root, name), name)
	}
	if c.Env[resolve.PowerShellVariable] != "" {
		prefix := os.Getenv("PERMTUI_POWERSHELL")
		if prefix == "" {
			t.Skip("set PERMTUI_POWERSHELL to a folder that holds bin/pwsh")
		}
		args = append(args, "--ro-bind", prefix, jailedPowerShell)
		world.Write("/etc/bin/pwsh", dryPowerShell)
		layerstest.Must(t, os.Chmod(filepath.Join(world.Root, "/etc/bin/pwsh"), 0o755))
	}
	question, err := json.Marshal(c)
	layerstest.Must(t, err)
	var complaints bytes.Buffer
	jail := exec.CommandContext(
		t.Context(),
		"bwrap",
		append(args, "--ro-bind", program, jailedProgram, "--ro-bind", self, "/opt/asker", "/opt/asker", insideFlag)...)
	jail.Stdin = bytes.NewReader(question)
	jail.Stderr = &complaints
	output, err := jail.Output()
	if err != nil {
		t.Fatalf("%s: %v: %s", c.ID, err, &complaints)
	}
	layerstest.Must(t, json.Unmarshal(output, &answer))
	return answer
}

// TestSchema gives each key a value of the wrong kind, beside a deny that shows whether the file still counts.
func TestSchema(t *testing.T) {
	var cases []layerstest.Case
	var probe func(key string, of schema.Type)
	probe = func(key string, of schema.Type) {
		for _, value := range []string{"null", "5", `"x"`} {
			if text, _ := sjson.SetRaw(layerstest.Denying("Bash(pwd)"), key, value); !of.Fits(gjson.Parse(value)) {
				cases = append(cases, layerstest.Case{
					ID:    key + " " + value,
					Files: layerstest.Files{layerstest.User: text},
					Calls: []layerstest.Call{{Tool: "Bash", Input: []byte(`{"command":"pwd"}`)}},
				})
			}
		}
		for name, member := range of.Members {
			probe(key+"."+name, member)
		}
	}
	for key := range schema.Keys {
		if strings.HasPrefix(key, *keys) {
			probe(key, schema.Of(key))
		}
	}
	compare(t, cases)
}
