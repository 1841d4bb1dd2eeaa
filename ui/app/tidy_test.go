package app

import (
	"maps"
	"strings"
	"testing"
	"time"

	. "permtui/layers/layerstest"
	"permtui/layers/settings"
)

func withPile(t *testing.T) *World {
	w := With(t, Files{
		User:  StartingIn(settings.Manual),
		Local: Allowing("Bash(go test ./a -v)", "Bash(go test ./a -x)", "Bash(rm a)", "Bash(make *)", "Bash(jq *)"),
	})
	past := (&Transcript{ID: "a", Time: time.Now()}).Prompt(settings.Manual, "go")
	w.Save(past.Call("go test ./a -v", "config", "").Call("go test ./a -z", "user_temporary", "").Call("make", "config", ""))
	return w
}

func TestEachRowOfATidyingCanBeUntickedOrNarrowed(t *testing.T) {
	t.Parallel()
	w := withPile(t)
	before := w.Snapshot()
	d := start(t, w, all).hit("T").sees("3 allow rules instead of 5. That saves 1 of your 1 past", "based on 3 tool calls", "[x] add    Bash(go test *)")
	d.hit("-").sees("Bash(go test ./a *)").hit("down down space").sees("drop   Bash(jq *)", "2 allow rules instead of 5")
	d.hit("down space").sees("3 allow rules instead of 5").hit("enter").sees("3 allow rules instead of 5").hit("y !")
	if got := w.Text(Local); got != Allowing("Bash(rm a)", "Bash(make *)", "Bash(go test ./a *)") {
		t.Errorf("got %s", got)
	}
	if d.hit("u y !"); !maps.Equal(w.Snapshot(), before) {
		t.Error("one undo does not take it back")
	}
}

func TestRulesAreGroupedByUseAndDeletedTogether(t *testing.T) {
	t.Parallel()
	d := start(t, withPile(t), all).hit("] O").sees("by uses", "Used once", "Never used", "1× now")
	d.hit("end *").sees("3 ticked").hit("d y")
	if got := d.Text(Local); got != Allowing("Bash(go test ./a -v)", "Bash(make *)") {
		t.Errorf("got %s", got)
	}
}

func TestTheProjectListOpensAProject(t *testing.T) {
	t.Parallel()
	const other = Home + "/other"
	w := With(t, Files{
		State:                                  `{"projects": {"` + Project + `": {}, "` + other + `": {}, "/gone": {}}}`,
		Local:                                  Allowing("Bash(git add *)"),
		other + "/.claude/settings.local.json": Allowing("Bash(git add:*)", "Bash(make)"),
	})
	d := start(t, w, all).hit("P").sees("2 projects", "in 2 of 2").hit("T").sees("2 allow rules instead of 3").hit("enter y !")
	if got := w.Text(User); got != Allowing("Bash(git add *)") {
		t.Errorf("the user file is %s", got)
	}
	d.hit("P down enter").sees(" ~/other", "Bash(make)")
}

func TestATidyingNamesTheSideDoorThatItOpens(t *testing.T) {
	t.Parallel()
	w := With(t, Files{User: StartingIn(settings.Manual), Local: Allowing("Bash(go test ./a)", "Bash(go test ./b)", "Bash(go test ./c)")})
	d := start(t, w, all).hit("T").sees("give Claude a way to", "run any code, such as `go test -exec").hit("enter").sees("Claude will be able to run any code", "go test -exec")
	d.hit("esc space").sees("Nothing risky is added")
}

func TestAllRowsOfAKindAreUntickedTogether(t *testing.T) {
	t.Parallel()
	start(t, With(t, Files{Local: Allowing(oneOffs(3)...)}), all).hit("T").sees("0 allow rules instead of 3").hit("*").sees("still have 3 allow rules")
}

func TestACopyOfAKeptUserRuleGoes(t *testing.T) {
	t.Parallel()
	w := With(t, Files{User: Allowing("Bash(make lint)"), Local: Allowing("Bash(make lint)")})
	start(t, w, all).hit("T").sees("1 allow rule instead of 2").hit("enter y")
	if !strings.Contains(w.Text(User), "lint") || strings.Contains(w.Text(Local), "lint") {
		t.Errorf("got %s and %s", w.Text(User), w.Text(Local))
	}
}
