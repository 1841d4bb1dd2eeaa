package app

import (
	"maps"
	"strings"
	"testing"

	. "permtui/layers/layerstest"
	"permtui/layers/settings"
)

func TestASetupTakesAtMostTenKeysAndOneUndo(t *testing.T) {
	t.Parallel()
	w := Case{Git: []string{"init -q", "remote add origin https://github.com/a/b"}, Files: Files{
		User: StartingIn(settings.Manual), Project + "/.env": Secret, Project + "/go.mod": "",
		Local: Allowing("Bash(python3 *)", "Bash(kill 123)"),
	}}.LayOut(t)
	w.Save((&Transcript{ID: "a"}).Prompt(settings.Manual, "go").Call("go test ./...", "user_temporary", ""))
	before := w.Snapshot()
	d := start(t, w, none).hit("w enter o").sees("recommends quiet", "Prompts you would get   1            0")
	d.hit("enter").sees("[x] Commands may reach proxy.golang.org", "[ ] Commands may reach github.com")
	d.sees("What will work differently").hit("enter pgdown y !").sees("Saved")
	if d.pressed > 10 || !strings.Contains(d.Text(Local), "acceptEdits") || strings.Contains(d.Text(Local), "github.com") {
		t.Errorf("after %d keys: %s", d.pressed, d.Text(Local))
	}
	start(t, w, all).hit("u pgdown pgdown y !").sees("Undone")
	if !maps.Equal(w.Snapshot(), before) {
		t.Error("one undo does not take it all back")
	}
	d = start(t, w, all).hit("S enter").sees("gives Claude a way to push").hit("space enter pgdown y !")
	if !strings.Contains(d.Text(Local), "github.com") {
		t.Errorf("the tick was dropped: %s", d.Text(Local))
	}
}

func TestTheSkillIsInstalledFromTheSetups(t *testing.T) {
	t.Parallel()
	w := With(t, Files{})
	start(t, w, all).hit("S").sees("add permtui as a skill").hit("K y").sees("Saved")
	if !w.Exists(Home + "/.claude/skills/permtui/SKILL.md") {
		t.Error("there is no skill")
	}
}

func TestClaudeCannotLoosenInTheApp(t *testing.T) {
	t.Parallel()
	w := With(t, Files{Local: StartingIn(settings.Bypass)})
	before := w.Snapshot()
	d := start(t, w, all)
	d.project.Source.IsForClaude = true
	d.hit("f y !").sees("outside Claude Code")
	shown := d.top().(*preview).shown
	shown.Confirm()
	shown.Confirm()
	if shown.Write() == nil {
		t.Error("a confirmation overrides the refusal")
	}
	d.hit("esc i").sees("Claude Code started permtui")
	if !maps.Equal(w.Snapshot(), before) {
		t.Errorf("it wrote %v", w.Snapshot())
	}
}
