package resolve_test

import (
	"fmt"
	"sync"
	"testing"

	. "permtui/layers/layerstest"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/resolvetest"
)

func TestDecidingInEveryModeAtOnceAgreesWithEachByItself(t *testing.T) {
	t.Parallel()
	generator := resolvetest.NewGenerator(1, "")
	for i := range 30 {
		setups := []resolvetest.Setup{resolvetest.RulesOnly, resolvetest.Sandbox, resolvetest.Skill, resolvetest.Subagent}
		c := generator.CaseWith(setups[i%len(setups)], fmt.Sprint(i), 30)
		r := resolve.New(c.LayOut(t).Load())
		for n, made := range c.Calls {
			call := resolve.NewCall(made.Tool, made.Input)
			in := resolve.Situation{Surface: resolve.Surfaces[n%len(resolve.Surfaces)]}
			in.Skill, in.Subagent = r.Skill(c.Skill), r.Subagent(c.Subagent)
			for at, got := range r.InEveryMode(call, in) {
				in.Mode = settings.Modes[at]
				if want := r.Decide(call, in).Decision; got != want {
					t.Errorf("case %s, %q in %s: %s, but by itself %s", c.ID, call.Typed(), in.Mode, got, want)
				}
			}
		}
	}
}

// Only go test -race can fail this. Indexing a list writes to each of its rules that repeats another.
func TestARuleCanBeTriedAloneWhileItsListIsIndexed(t *testing.T) {
	t.Parallel()
	r := resolve.New(With(t, Files{User: Rules([]string{"Bash(make *)", "Bash(make *)"}, nil, nil)}).Load())
	var indexing sync.WaitGroup
	indexing.Go(r.Index)
	if !r.RunsBy(r.Rules[settings.Allow][1], resolve.ShellCall("make all")) {
		t.Error("the rule does not let its command run")
	}
	indexing.Wait()
}
