package app

import (
	"encoding/json"
	"fmt"
	"maps"
	"strings"
	"testing"

	. "permtui/layers/layerstest"
	"permtui/ui/view"
)

func oneOffs(count int) (rules []string) {
	for i := range count {
		rules = append(rules, fmt.Sprintf("Bash(kill %d)", 10000+i))
	}
	return rules
}

// looseningsOn counts the effects that a screen lists below the warning.
func looseningsOn(screen string) int {
	_, below, _ := strings.Cut(screen, view.DoesMore+":")
	for _, end := range []string{"Other effects:", "The steps:", "├─ "} {
		below, _, _ = strings.Cut(below, end)
	}
	return strings.Count(below, "│ • ") - strings.Count(below, "• Claude will be able to")
}

func TestALongPreviewLeadsWithItsEffectAndShowsEachFile(t *testing.T) {
	t.Parallel()
	w := With(t, Files{Local: Allowing(oneOffs(200)...), User: Allowing("Bash(done)")})
	d := start(t, w, all).hit("T enter")
	d.sees("│ You will have 0 allow rules instead of 201", `-       "Bash(kill 10000)"`, `-       "Bash(done)"`, "more lines of this file", "Save the change to 2 files")
	screen := d.View()
	if strings.Index(screen, "instead of 201") > strings.Index(screen, "settings") {
		t.Errorf("the diff comes first:\n%s", screen)
	}
	d.hit("end").sees("Save the change to 2 files").hit("y").sees("Saved")
}

func TestYWaitsUntilEachFileHasBeenInView(t *testing.T) {
	t.Parallel()
	w := ignoredBypass(t)
	before := w.Snapshot()
	d := start(t, w, all)
	d.sized(80, 10)
	if d.hit("f y !").sees("see 2 more files"); !maps.Equal(w.Snapshot(), before) {
		t.Fatal("it wrote what was not shown")
	}
	d.hit("end").sees("see 1 more file")
	d.hit("< pgdown pgdown pgdown pgdown").sees("Save the change to 2 files").hit("y !").sees("Saved")
}

func TestAChangeToAOneLineListShowsItsItems(t *testing.T) {
	t.Parallel()
	rules, _ := json.Marshal(append(oneOffs(40), "Bash(deploy --token "+Secret+")"))
	w := With(t, Files{Local: `{"permissions": {"allow": ` + string(rules) + `}, "env": {"A": "` + Secret + `"}}`})
	d := start(t, w, all).hit("] down down d").sees(`1 - "Bash(kill 10002)",`, "a long line, shown item by item", " -1 ")
	if screen := d.hit("esc end d").sees(`1 - "Bash(deploy --token`).View(); strings.Contains(screen, Secret) ||
		strings.Contains(screen, `"Bash(kill 10020)"`) {
		t.Errorf("it shows too much:\n%s", screen)
	}
}

func TestUndoSaysWhatItTakesBack(t *testing.T) {
	t.Parallel()
	d := start(t, ignoredBypass(t), all).hit("F 2 y u")
	d.sees("Undo the last change, made just now", "This takes back:", "• A project file", ": Start in")
}

func TestOneChangeToAHookIsOneEffect(t *testing.T) {
	t.Parallel()
	hook := `{"hooks": {"PreToolUse": [{"matcher": "Bash(git *)", "hooks": [{"type": "command", "command": "exit 2"}]}]}}`
	if screen := start(t, With(t, Files{Shared: hook}), all).hit("f").sees("For you and").View(); looseningsOn(screen) != 1 {
		t.Error(screen)
	}
}

func TestAChangeToAnotherFileOutdatesAPreview(t *testing.T) {
	t.Parallel()
	w := With(t, Files{User: Denying("Bash(rm *)"), Local: Rules([]string{"Bash"}, nil, []string{"Bash(rm *)"})})
	d := start(t, w, all).hit("]")
	for d.rules.selected().File.Path != Local {
		d.hit("down")
	}
	d.hit("d").sees("nothing is newly allowed")
	w.Write(User, "{}\n") // edited in another window
	d.run(d.poll())
	if d.hit("y"); !strings.Contains(w.Text(Local), "rm *") {
		t.Errorf("y alone removed the last deny; local is now %s", w.Text(Local))
	}
}

func TestAllThatLoosensIsShownBeforeAWrite(t *testing.T) {
	t.Parallel()
	for _, height := range []int{16, 24} {
		w := With(t, Files{Shared: Rules(nil, []string{"Bash(git push *)"}, []string{"Read(.env)", "Bash(rm *)"}),
			User:  Rules([]string{"Bash(curl *)"}, []string{"Bash(npm publish *)"}, []string{"Read(~/.aws/**)"}),
			Local: Rules(nil, []string{"Bash(terraform apply *)"}, []string{"Bash(sudo *)"})})
		before := w.Snapshot()
		d := start(t, w, all).sized(80, height).hit("] * c 3")
		p := d.top().(*preview)
		want := 0
		for _, effect := range p.shown.Effects().List {
			if effect.Loosens {
				want++
			}
		}
		first := d.View()
		second := d.hit("y").View()
		seen := max(looseningsOn(first), looseningsOn(second))
		if d.hit("!"); seen < want && !maps.Equal(before, w.Snapshot()) {
			t.Errorf("80x%d: written with %d of %d loosening effects shown\n%s", height, seen, want, second)
		}
	}
}

func TestAJumpPastWhatLoosensSaysWhereToGo(t *testing.T) {
	t.Parallel()
	w := With(t, Files{Shared: Rules(nil, []string{"Bash(git push *)"}, []string{"Read(.env)", "Bash(rm *)"}),
		User:  Rules([]string{"Bash(curl *)"}, []string{"Bash(npm publish *)"}, []string{"Read(~/.aws/**)"}),
		Local: Rules(nil, []string{"Bash(terraform apply *)"}, []string{"Bash(sudo *)"})})
	start(t, w, all).sized(80, 14).hit("] * c 3 end y").sees("Scroll down from the top")
}

func TestAnUndoThatLoosensTakesTheSecondKey(t *testing.T) {
	t.Parallel()
	w := With(t, Files{Local: Allowing("Bash(rm *)")})
	d := start(t, w, all).hit("] c 1 y").sees("Saved").hit("u").sees(view.DoesMore).hit("y")
	if strings.Contains(d.View(), "Undone") {
		t.Error("an undo that loosens was written by y alone")
	}
}

func TestACommaIsNotTheChangeThatIsShown(t *testing.T) {
	t.Parallel()
	w := With(t, Files{Local: "{\n  \"permissions\": {\n    \"allow\": [\n      \"Bash(make lint)\"\n    ]\n  }\n}\n"})
	d := start(t, w, all).sized(80, 12).hit("] a").paste("Bash(curl *)").hit("enter")
	if screen := d.View(); strings.Contains(screen, "Save the change to 1 file") && !strings.Contains(screen, `+       "Bash(curl *)"`) {
		t.Errorf("y is live, and the diff shows only a removal:\n%s", screen)
	}
}

func TestAnItemOfALongLineNamesItsList(t *testing.T) {
	t.Parallel()
	var denies []string
	for i := range 12 {
		denies = append(denies, fmt.Sprintf("Bash(tool%d *)", i))
	}
	deny, _ := json.Marshal(denies)
	allow, _ := json.Marshal(oneOffs(12))
	w := With(t, Files{Local: `{"permissions":{"deny":` + string(deny) + `,"allow":` + string(allow) + `}}`})
	d := start(t, w, all).sized(80, 30).hit("] down down down c 3")
	if screen := d.View(); !strings.Contains(screen, "(in the allow list)") {
		t.Errorf("no list is named in the diff:\n%s", screen)
	}
}

func TestJumpingToTheEndDoesNotSkipWhatLoosens(t *testing.T) {
	t.Parallel()
	for height := 8; height <= 16; height++ {
		w := With(t, Files{Local: Allowing(oneOffs(3)...)})
		transcript := (&Transcript{ID: "a"})
		for range 9 {
			transcript.Call("make lint", "user_temporary", "")
		}
		w.Save(transcript)
		before := w.Snapshot()
		d := start(t, w, all).sized(80, height).hit("T enter")
		seen := d.View()
		for _, key := range []string{"end", "y"} {
			seen += d.hit(key).View()
		}
		if d.stageIs(loosening) && !strings.Contains(seen, view.DoesMore) && !maps.Equal(before, d.hit("!").Snapshot()) {
			t.Errorf("80x%d: ! wrote, and the warning was never shown", height)
		}
	}
}

func TestIndentationIsNotTheChangeThatIsShown(t *testing.T) {
	t.Parallel()
	w := With(t, Files{Local: Allowing("Read(//srv/"+strings.Repeat("a", 54)+")", "Bash(ls *)")})
	for height := 10; height <= 13; height++ {
		d := start(t, w, all).sized(80, height).hit("] d")
		_, diff, _ := strings.Cut(d.View(), "├─ .claude/settings.local.json")
		if strings.Contains(diff, "Save the change to 1 file") && !strings.Contains(diff, "aaa") {
			t.Errorf("80x%d:%s", height, diff)
		}
	}
}

func TestARepairOfALongLineShowsItsComma(t *testing.T) {
	t.Parallel()
	long := `"Bash(` + strings.Repeat("word ", 30) + `)"`
	w := With(t, Files{Local: "{\"permissions\": {\"allow\": [\n" + long + "\n'Bash(ls)'\n]}}\n"})
	d := start(t, w, all).sized(80, 40).hit("f")
	if screen := d.View(); !strings.Contains(screen, `+ "Bash(word`) && !strings.Contains(screen, `+ "Bash(w`) {
		t.Errorf("the comma added to line 2 is not shown as a change:\n%s", screen)
	}
}

func (d *driver) stageIs(s stage) bool {
	p, isPreview := d.top().(*preview)
	return isPreview && p.stage == s
}

func TestSomeRulesCanBeLeftOutOfAFix(t *testing.T) {
	t.Parallel()
	w := With(t, Files{Local: Allowing(oneOffs(3)...)})
	d := start(t, w, all).hit("] f").sees("space leave some out").hit("space down space").sees("[ ] Bash(kill 10001)")
	d.hit("enter space").sees("[ ] Bash(kill 10001)").hit("enter y")
	if got := w.Text(Local); got != Allowing("Bash(kill 10001)") {
		t.Errorf("got %s", got)
	}
}
