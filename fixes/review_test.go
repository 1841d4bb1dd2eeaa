package fixes_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	. "permtui/fixes/fixestest"
	"permtui/fixes/project"
	"permtui/fixes/review"
	. "permtui/layers/layerstest"
	"permtui/layers/settings"
	"permtui/resolve/compare"
)

var pairCount = flag.Int("pairs", 100, "how many pairs of settings TestDiffSeesWhateverLoosens makes")

// edited makes one small change, so that no other can hide a miss, or now and then a whole new file.
func (m messy) edited(text string, commands, patterns []string) string {
	list := "permissions." + m.oneOf("allow", "ask", "deny", "deny")
	item := fmt.Sprint(list, ".", m.IntN(max(1, len(gjson.Get(text, list).Array()))))
	switch roll := m.IntN(16); {
	case roll < 3:
		text, _ = sjson.Set(text, list+".-1", m.rule(commands, patterns))
	case roll < 6:
		text, _ = sjson.Delete(text, item)
	case roll < 8:
		text, _ = sjson.Set(text, item, m.rule(commands, patterns))
	case roll < 10: // to the end of some list, maybe its own
		moved := gjson.Get(text, item).Str
		text, _ = sjson.Delete(text, item)
		text, _ = sjson.Set(text, "permissions."+m.oneOf("allow", "ask", "deny")+".-1", moved)
	case roll < 11:
		text, _ = sjson.Set(text, "permissions.defaultMode", settings.Modes[m.IntN(len(settings.Modes))].Value())
	case roll < 13:
		text = m.withSandbox(text, commands)
	case roll < 14:
		text, _ = sjson.Set(text, "permissions.additionalDirectories.-1", m.oneOf("/srv/data", "../other", "src", "~"))
	default:
		text = m.settings(commands, patterns)
	}
	return text
}

func (m messy) withSandbox(text string, commands []string) string {
	for _, key := range []string{"enabled", "autoAllowBashIfSandboxed"} {
		text, _ = sjson.Set(text, "sandbox."+key, m.IntN(4) > 0)
	}
	excluded, _, _ := strings.Cut(m.oneOf(commands...), " ")
	text, _ = sjson.Set(text, "sandbox.excludedCommands", m.some([]string{excluded + " *"}, m.IntN(2)))
	return text
}

// TestDiffSeesWhateverLoosens holds a review against two projects that are loaded by themselves.
func TestDiffSeesWhateverLoosens(t *testing.T) {
	t.Parallel()
	var looser, examples atomic.Int64
	t.Run("seed", func(t *testing.T) {
		for seed := range *pairCount {
			t.Run(fmt.Sprint(seed), func(t *testing.T) {
				t.Parallel()
				m := messy{rand.New(rand.NewPCG(uint64(seed), 15))}
				commands, patterns := m.some(messyCommands, 3), m.some(messyPatterns, 7)
				base := m.settings(commands, patterns)
				if m.IntN(4) == 0 {
					base = m.withSandbox(base, commands)
				}
				head := m.edited(base, commands, patterns)
				isLooser, shown := checkReview(t, base, head)
				examples.Add(int64(shown))
				if isLooser {
					looser.Add(1)
				}
				if t.Failed() {
					t.Logf("from %s\nto   %s", gjson.Get(base, "@ugly"), gjson.Get(head, "@ugly"))
				}
			})
		}
	})
	t.Logf("%d pairs; in %d a call gets looser; %d examples", *pairCount, looser.Load(), examples.Load())
	if !t.Failed() && looser.Load() < int64(*pairCount/5) {
		t.Error("too few pairs loosen to prove anything")
	}
}

func checkReview(t *testing.T, base, head string) (isLooser bool, examples int) {
	w := With(t, Files{"/srv/base/.claude/settings.json": base, Shared: head})
	found, err := review.Between(project.Source{Machine: w.Machine, Request: w.Request()}, "/srv/base", Project)
	Must(t, err)
	before, after := Resolved(With(t, Files{Shared: base})), Resolved(w)
	for _, change := range found.Changes {
		example := change.Example
		if example == nil || change.From != compare.Here {
			continue
		}
		examples++
		was, is := before.Decide(example.Call, example.In).Decision, after.Decide(example.Call, example.In).Decision
		if was != example.Before || is != example.After || (change.Verdict == review.Loosens) != is.LooserThan(was) {
			t.Errorf("%s: %s goes from %s to %s, but is shown as %+v", change.Message, example.Shown(), was, is, example)
		}
	}
	calls := fixedCalls(Project)
	here := &place{before: before, calls: calls}
	decided := here.decideAll(before.Stack)
	for i, is := range here.decideAll(after.Stack) {
		if was := decided[i]; is.isLooserThan(was) {
			if !found.Has(review.Loosens) {
				t.Errorf("%q in %s goes from %s to %s", calls[i/len(situations)].Typed(), is.Mode, was.Decision, is.Decision)
			}
			return true, examples
		}
	}
	return false, examples
}
