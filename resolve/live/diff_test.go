package live_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"slices"
	"sync/atomic"
	"testing"

	"permtui/layers/layerstest"
	"permtui/resolve/resolvetest"
)

var pairs = flag.Int("pairs", 20, "how many pairs of settings TestDiffExamples makes")

// A shownChange is one of permtui diff's.
type shownChange struct {
	Call *struct {
		Tool  string          `json:"tool_name"`
		Input json.RawMessage `json:"tool_input"`
	}
	Before, After, From string
	conversation
}

type conversation struct{ Mode, Surface string }

// TestDiffExamples puts each call that permtui diff shows to the real program, before the change and after it.
func TestDiffExamples(t *testing.T) {
	program := realProgram(t)
	permtui := buildPermtui(t)
	var shown, held atomic.Int64
	t.Cleanup(func() { t.Logf("%d of %d examples hold", held.Load(), shown.Load()) })
	generator := resolvetest.NewGenerator(*seed, "")
	for i := range *pairs {
		c, head := generator.Pair(fmt.Sprintf("pair %d/%d", *seed, i))
		t.Run("", func(t *testing.T) {
			t.Parallel()
			world := c.LayOut(t)
			world.Write("/srv/base/.claude/settings.json", c.Files[layerstest.Shared])
			world.Write(layerstest.Shared, head)
			var review struct{ Changes []shownChange }
			layerstest.Must(t, json.Unmarshal(permtui(world, "diff", "/srv/base", ".", "--format", "json"), &review))
			groups := map[conversation][]shownChange{}
			for _, change := range review.Changes {
				if change.Call != nil && change.From == "" {
					groups[change.conversation] = append(groups[change.conversation], change)
				}
			}
			for _, changes := range groups {
				before := decisionsOn(t, program, c, c.Files[layerstest.Shared], changes)
				after := decisionsOn(t, program, c, head, changes)
				for at, change := range changes {
					shown.Add(1)
					if before[at].Decision == change.Before && after[at].Decision == change.After {
						held.Add(1)
						continue
					}
					t.Errorf("%s: %s goes from %s to %s, but is shown as %s to %s in %v\nfrom %s\nto %s", c.ID,
						change.Call.Input, before[at].Decision, after[at].Decision, change.Before, change.After,
						change.conversation, c.Files[layerstest.Shared], head)
				}
			}
		})
	}
}

// decisionsOn asks about changes that share a mode and a surface.
func decisionsOn(t *testing.T, program string, c layerstest.Case, shared string, changes []shownChange) []layerstest.Call {
	c.Files = maps.Clone(c.Files)
	c.Files[layerstest.Shared] = shared
	if changes[0].Mode != "" {
		c.Args = []string{"--permission-mode", changes[0].Mode}
	}
	if changes[0].Surface == "terminal" {
		c.Surface = "terminal"
	}
	c.Calls = []layerstest.Call{firstCommand}
	for _, change := range changes {
		c.Calls = append(slices.Clip(c.Calls), layerstest.Call{Tool: change.Call.Tool, Input: change.Call.Input})
	}
	return ask(t, program, c).Calls[1:]
}
