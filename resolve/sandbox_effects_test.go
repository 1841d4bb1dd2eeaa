package resolve_test

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	. "permtui/layers/layerstest"
	"permtui/resolve"
)

func TestTheSandboxActsAsRecorded(t *testing.T) {
	t.Parallel()
	text, err := os.ReadFile("../testdata/sandbox-effects.jsonl")
	Must(t, err)
	for line := range strings.Lines(string(text)) {
		var c Case
		var recorded struct {
			Hosts        map[string]string
			Readable     map[string]bool
			Placeholders []string
		}
		Must(t, json.Unmarshal([]byte(line), &c))
		Must(t, json.Unmarshal([]byte(line), &recorded))
		r := resolve.New(c.LayOut(t).Load())
		for name, want := range recorded.Hosts {
			if got := r.DecideHost(name, r.Starts[resolve.Headless].Mode); got.String() != want {
				t.Errorf("%s: %s is %s", c.ID, name, got)
			}
		}
		for name, isReadable := range recorded.Readable {
			if _, hides := r.SandboxHides(Project + "/" + name); hides == isReadable {
				t.Errorf("%s: %s is hidden: %v", c.ID, name, hides)
			}
		}
		var missing []string
		for _, each := range r.Sandbox.Placeholders(r.SandboxLists()) {
			if r.Stack.Disk.Stat(each.Path) == nil {
				missing = append(missing, strings.TrimPrefix(each.Path, Project+"/"))
			}
		}
		if slices.Sort(missing); recorded.Placeholders != nil && !slices.Equal(missing, recorded.Placeholders) {
			t.Errorf("%s: the placeholders are %q", c.ID, missing)
		}
	}
}
