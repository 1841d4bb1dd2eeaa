package app

import (
	"encoding/json"
	"fmt"
	"maps"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	. "permtui/layers/layerstest"
)

func oneOffs(count int) (rules []string) {
	for i := range count {
		rules = append(rules, fmt.Sprintf("Bash(kill %d)", 10000+i))
	}
	return rules
}

func TestALongPreviewLeadsWithItsEffectAndShowsEachFile(t *testing.T) {
	t.Parallel()
	w := With(t, Files{Local: Allowing(oneOffs(200)...), User: Allowing("Bash(done)")})
	d := start(t, w, all).hit("T enter")
	d.sees("│ 201 rules → 0", `-       "Bash(kill 10000)"`, `-       "Bash(done)"`, "more lines of this file", "Write 2 files")
	screen := d.View()
	if strings.Index(screen, "201 rules") > strings.Index(screen, "settings") {
		t.Errorf("the diff comes first:\n%s", screen)
	}
	d.hit("end").sees("Write 2 files").hit("y").sees("Written")
}

func TestYWaitsUntilEachFileHasBeenInView(t *testing.T) {
	t.Parallel()
	w := ignoredBypass(t)
	before := w.Snapshot()
	d := start(t, w, all)
	d.send(tea.WindowSizeMsg{Width: 80, Height: 10})
	if d.hit("f y !").sees("2 files not yet shown"); !maps.Equal(w.Snapshot(), before) {
		t.Fatal("it wrote what was not shown")
	}
	d.hit("end").sees("1 file not yet shown")
	d.hit("< pgdown pgdown pgdown pgdown").sees("Write 2 files").hit("y !").sees("Written")
}

func TestAChangeToAOneLineListShowsItsItems(t *testing.T) {
	t.Parallel()
	rules, _ := json.Marshal(append(oneOffs(40), "Bash(deploy --token "+Secret+")"))
	w := With(t, Files{Local: `{"permissions": {"allow": ` + string(rules) + `}, "env": {"A": "` + Secret + `"}}`})
	d := start(t, w, all).hit("] down down d").sees(`1 - "Bash(kill 10002)",`, "a long line, item by item", " -1 ")
	if screen := d.hit("esc end d").sees(`1 - "Bash(deploy --token`).View(); strings.Contains(screen, Secret) ||
		strings.Contains(screen, `"Bash(kill 10020)"`) {
		t.Errorf("it shows too much:\n%s", screen)
	}
}

func TestUndoSaysWhatItTakesBack(t *testing.T) {
	t.Parallel()
	d := start(t, ignoredBypass(t), all).hit("F 2 y u")
	d.sees("Undo the last change, made just now", "Undoes   Keep asking: set Manual (Bypass or auto in a project file)")
}

func TestOneChangeToAHookIsOneEffect(t *testing.T) {
	t.Parallel()
	hook := `{"hooks": {"PreToolUse": [{"matcher": "Bash(git *)", "hooks": [{"type": "command", "command": "exit 2"}]}]}}`
	if screen := start(t, With(t, Files{Shared: hook}), all).hit("f").sees("for you and").View(); strings.Count(screen, "LOOSENS") != 1 {
		t.Error(screen)
	}
}
