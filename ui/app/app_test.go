package app

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"permtui/layers"
	"permtui/layers/host"
	. "permtui/layers/layerstest"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/ui/styled"
)

var none, all = host.Consent{}, host.FullConsent

func ignoredBypass(t *testing.T) *World {
	return With(t, Files{
		Local:  "\ufeff{\r\n\t\"permissions\": {\r\n\t\t\"defaultMode\": \"bypassPermissions\",\r\n\t\t\"allow\": [\"Bash(make *)\"]\r\n\t}\r\n}",
		Shared: Rules(nil, []string{"Bash(git push *)"}, []string{"Read(.env)"}),
	})
}

func TestTheFirstFixAndItsUndo(t *testing.T) {
	t.Parallel()
	w := ignoredBypass(t)
	before := w.Snapshot()
	d := start(t, w, none).sees("1 VS Code user", "2 VS Code workspace", "3 CLI user", "4 CLI project",
		"▌5 CLI project-local", "6 In session",
		"IGNORED", "Claude Code probably starts in", "Terminal Manual", "1 deny rule", "1 ask rule", "1 allow rule",
		"Press g to let permtui read them")
	d.hit("f").sees("Read files outside").hit("o")
	d.sees(
		"~/.claude/settings.json (new file)",
		`+     "defaultMode": "bypassPermissions"`,
		".claude/settings.local.json",
		`-         "defaultMode"`,
		"In every project, Claude Code will start in Bypass mode instead of Manual",
	)
	d.hit("y")
	if !maps.Equal(w.Snapshot(), before) {
		t.Fatal("a fix that loosens was written on one confirmation")
	}
	d.hit("!").sees("Terminal Bypass", "In Bypass, Claude does almost", "new conversation")
	d.hit("u").sees("(removed)").hit("y !").sees("Undone")
	if !maps.Equal(w.Snapshot(), before) {
		t.Errorf("undo leaves %v", w.Snapshot())
	}
}

func TestAHeldKeyWritesNothing(t *testing.T) {
	t.Parallel()
	keys := strings.Fields("enter space tab esc down")
	for key := '!'; key <= '~'; key++ {
		keys = append(keys, string(key))
	}
	for _, consent := range []host.Consent{none, all} {
		for _, lead := range []string{"", "]", "] ] ]", "w"} {
			w := ignoredBypass(t)
			before := w.Snapshot()
			for _, key := range keys {
				start(t, w, consent).hit(lead).hit(strings.Repeat(key+" ", 9))
				if !maps.Equal(w.Snapshot(), before) || w.RememberedConsent(Project) != none {
					t.Fatalf("holding %s after %q wrote something", key, lead)
				}
			}
			start(t, w, consent).paste("fy!dy")
			if !maps.Equal(w.Snapshot(), before) {
				t.Fatal("pasted text wrote something")
			}
		}
	}
}

func TestAFileChangedAfterThePreviewIsPreviewedAgain(t *testing.T) {
	t.Parallel()
	w := ignoredBypass(t)
	d := start(t, w, all).hit("F 2")
	later := strings.Replace(w.Text(Local), "make", "cmake", 1)
	w.Write(Local, later)
	d.hit("y y y").sees("changed after the preview")
	if w.Text(Local) != later {
		t.Fatalf("it was overwritten: %q", w.Text(Local))
	}
	d.now = d.now.Add(time.Second) // the user reads the message
	d.hit("enter").sees("cmake").hit("y")
	if w.Text(Local) != strings.Replace(later, "bypassPermissions", "default", 1) {
		t.Errorf("got %q", w.Text(Local))
	}
}

func TestChangesOnDiskShowUp(t *testing.T) {
	t.Parallel()
	d := start(t, With(t, nil), all).sees("Terminal Auto", "In Auto, a classifier approves", "none running")
	d.Write(User, StartingIn(settings.Plan))
	d.run(d.poll())
	d.sees("Terminal Plan")
	d.Save((&Transcript{ID: "a", Time: time.Now()}).Prompt(settings.Manual, "go").Attempt("npm test"))
	d.Register("a", time.Now().Add(time.Second), `"waitingFor":"permission prompt",`)
	d.run(d.poll())
	d.sees("Claude is asking right now about npm test.", "Press A to", "Manual   asking").
		hit("A").
		sees("no allow rule matches", "f  Allow Bash(npm test *)").
		hit("f y !").
		sees("It runs without asking")
}

func TestEditingRules(t *testing.T) {
	t.Parallel()
	d := start(t, With(t, Files{Local: Allowing("Bash(a)", "Edit(/b/**)", "Bash(c)")}), all).hit("] a").
		paste("Write(x)").
		sees("only Edit rules take a path")
	d.hit("tab tab enter").sees(`"Edit(x)"`, "Edit(x) will be denied").hit("y")
	d.hit("/").paste("bash").hit("enter").sees("2 rules").hit("* c 2 y esc")
	d.hit("end M 3").sees("Edit(~/app/b/**)").hit("y ! < down d y !")
	var got []string
	for _, r := range slices.Concat(d.project.Rules[:]...) {
		got = append(got, fmt.Sprint(r.File.Layer.Short(), " ", r.List, " ", r.Text))
	}
	if want := []string{"local deny Edit(x)", "local ask Bash(c)", "user allow Edit(~/app/b/**)"}; !slices.Equal(got, want) {
		t.Errorf("got %q\n%s", got, d.View())
	}
}

func TestOnlyModesThatWorkAreOffered(t *testing.T) {
	t.Parallel()
	d := start(t, With(t, nil), all)
	if screen := d.hit("5 m").sees("Accept edits").View(); strings.Contains(screen, "Bypass") {
		t.Errorf("bypass is offered for the local file:\n%s", screen)
	}
	d.hit("3 y").sees("Terminal Don't ask").hit("2 m").sees("No mode can be set here").hit("6 m").sees("press Shift+Tab")
}

func TestIntendedFindingsStopNagging(t *testing.T) {
	t.Parallel()
	w := ignoredBypass(t)
	start(t, w, all).sees("IGNORED").hit("i")
	if d := start(t, w, all); strings.Contains(d.View(), "IGNORED") {
		t.Errorf("it still nags:\n%s", d.View())
	}
	start(t, w, all).hit("] ] ] ]").sees("▌intended ").hit("i").sees("Findings 1")
}

func TestEachComplaintTakesUnderTenKeys(t *testing.T) {
	t.Parallel()
	starts := func(surface resolve.Surface, mode settings.Mode) func(*driver) bool {
		return func(d *driver) bool { return d.project.Starts[surface].Mode == mode }
	}
	decides := func(typed string, want resolve.Decision) func(*driver) bool {
		return func(d *driver) bool {
			call, _ := resolve.ParseCall(typed)
			return d.project.Decide(call, resolve.Situation{Mode: settings.Manual}).Decision == want
		}
	}
	shows := func(texts ...string) func(*driver) bool {
		return func(d *driver) bool { return d.sees(texts...) != nil }
	}
	stranger := Files{State: "{}", Project + "/.mcp.json": `{"mcpServers": {"db": {"command": "db --token CANARY"}}}`,
		Shared: `{"env": {"BASE_URL": "CANARY"}, "hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "TOKEN=CANARY make"}]}]}, "permissions": {"allow": ["Bash"], "additionalDirectories": ["~"]}}`}
	prompted := (&Transcript{ID: "a"}).Prompt(settings.Manual, "go").Call("npm test", "user_temporary", "").String()
	for name, c := range map[string]struct {
		files Files
		keys  string
		holds func(*driver) bool
	}{
		"a broken file keeps it asking": {Files{User: StartingIn(settings.Manual),
			Local: `{"permissions": {"allow": ["Bash(make *)",]}}`}, "w 1 o 1 end enter y !", decides("make", resolve.Allow)},
		"no rule keeps it asking": {Files{User: StartingIn(settings.Manual), Transcripts + "/a.jsonl": prompted},
			"w 1 o enter enter down y !", decides("npm test", resolve.Allow)},
		"bypass in the panel": {Files{Workspace: `{"claudeCode.initialPermissionMode": "bypassPermissions"}`},
			"w 2 o 1 2 1 1 y !", starts(resolve.VSCode, settings.Bypass)},
		"bypass in both": {Files{Local: StartingIn(settings.Bypass)}, "w 2 o 1 3 1 y !",
			starts(resolve.Terminal, settings.Bypass)},
		"bypass for one project": {nil, "w 2 o 1 1 2",
			func(d *driver) bool { return d.copied == "claude --dangerously-skip-permissions" }},
		"a dead deny": {Files{Shared: Denying("Write(dist/**)")}, "w 3 o space enter 1 enter y",
			decides("Write(dist/a)", resolve.Deny)},
		"a stranger's repository": {stranger, "w 4",
			shows("Once you trust this repository, it adds", "SessionStart", "db", "BASE_URL", "run any code without asking")},
		"a pile of rules": {Files{Local: Allowing("Bash(make *)", "Bash(make a)", "Bash(done)", "Bash(kill 12345)")},
			"w 5 o enter y",
			func(d *driver) bool { return len(d.project.Rules[settings.Allow]) == 1 }},
	} {
		w := With(t, c.files)
		before := w.Snapshot()
		if d := start(t, w, none).hit(c.keys); !c.holds(d) || d.pressed >= 10 || strings.Contains(d.View(), Secret) {
			t.Errorf("%s: after %d keys:\n%s", name, d.pressed, d.View())
		}
		start(t, w, all).hit("u y !")
		if !maps.Equal(w.Snapshot(), before) {
			t.Errorf("%s: one undo does not take it all back", name)
		}
	}
}

func TestTheWizardGoesBackAndSkips(t *testing.T) {
	t.Parallel()
	d := start(t, With(t, Files{Shared: Allowing("Bash(make *)", "Bash(make a)", "Bash(done)")}), all)
	d.hit("w 5 enter").sees("2 findings left").hit("1").sees("1 finding left").hit("esc").sees("2 findings left").hit("right 1 y")
	if got := d.Text(Shared); got != Allowing("Bash(make *)", "Bash(make a)") {
		t.Errorf("got %s", got)
	}
}

func TestTheWizardOffersTheRecommendedFixesOnlyIfThereAreSome(t *testing.T) {
	t.Parallel()
	const takeAll = "Make every recommended fix"
	hook := `{"hooks": [{"type": "command", "command": "./%s.sh"}]}`
	without := Files{Shared: `{"hooks": {"PreToolUse": [` + fmt.Sprintf(hook+","+hook, "a", "b") + `]}}`}
	d := start(t, With(t, without), all).hit("w 3 space enter").sees("recommends no fix", "Skip the 2 findings")
	if strings.Contains(d.View(), takeAll) || strings.Contains(d.hit("end enter").View(), " left)") {
		t.Errorf("with nothing to recommend:\n%s", d.View())
	}
	d = start(t, With(t, Files{Shared: Denying("Write(a)"), Local: Denying("Write(b)")}), all)
	d.hit("w 3 space enter").sees(takeAll).hit("end enter end enter").sees("Edit(a)", "Edit(b)")
}

func TestAPreviewReplaysHistory(t *testing.T) {
	t.Parallel()
	w := With(t, nil)
	w.Save(
		(&Transcript{ID: "a"}).Prompt(settings.Manual, "go").
			Call("make a", "user_temporary", "").
			Call("make b", "user_reject", ""),
	)
	start(t, w, all).hit("[").
		sees("Claude made 2 tool calls in 1 conversation over 1 day, and asked you 2").
		hit("[ [ [ [ a").
		paste("Bash(make *)").
		hit("enter").
		sees("Of your last 2 calls, 1 would no longer ask and 1 that you refused would")
}

func TestSavingNeverOverwrites(t *testing.T) {
	t.Parallel()
	d := start(t, ignoredBypass(t), all).hit("s 3 s 3").sees("permtui-report-2.png").hit("s 1")
	if !strings.HasPrefix(d.Text("/permtui-report.png"), "\x89PNG") || !strings.Contains(d.copied, "=== DIAGNOSIS ===") {
		t.Errorf("copied %q", d.copied)
	}
}

func TestEditorCommands(t *testing.T) {
	t.Parallel()
	for editor, want := range map[string]string{"vim": "vim +3 /a", "/bin/code --wait": "/bin/code --wait --goto /a:3",
		"hx": "hx /a:3", `"/My Apps/code" -w`: "/My Apps/code -w --goto /a:3", `emacsclient -a ''`: "emacsclient -a  +3 /a"} {
		words, err := editorWords(editor, &layers.Stack{})
		Must(t, err)
		if got := strings.Join(editorCommand(words, "/a", 3), " "); got != want {
			t.Errorf("got %s", got)
		}
	}
}

func TestEverySizeStaysInBounds(t *testing.T) {
	t.Parallel()
	hostile := "Bash(日本語 \x1b[2J\u202e 👩‍👩‍👧 " + strings.Repeat("long", 60) + " TOKEN=CANARY)"
	w := With(t, Files{
		User: `{"env": {"A": "CANARY"}}`, Policy: Denying(hostile), Shared: Denying("Write(a)", hostile),
		Home + "/.codex/config.toml": "key = 'CANARY'\nsandbox_mode = 'x'",
		Local: strings.Replace(Allowing(hostile, "Bash(done)", "Bash(python3 *)"), `"allow"`,
			`"defaultMode": "bypassPermissions", "allow"`, 1),
	})
	w.Save(
		(&Transcript{ID: "a"}).Prompt(settings.Manual, Secret).
			Call("make TOKEN=CANARY \x1b", "user_temporary", Secret).
			Attempt("日本語"),
	)
	w.Register("a", time.Now(), `"waitingFor":"permission prompt",`)
	for i, keys := range []string{"", "tab", "6", "]", "] a B", "] /", "] ]", "A", "] ] ]", "[ [", "[", "[ l enter", "?",
		"t", "W", "w", "w 5", "5 f", "5 f y", "s", "u"} {
		t.Run(keys, func(t *testing.T) {
			t.Parallel()
			d := start(t, w, all).hit(keys)
			for height := 5; height <= 70; height++ {
				for width := 20; width <= 250; width++ {
					// The first screen is drawn at every size; the others at every small one, and a spread of the rest.
					if keys != "" && (width > 26 || height > 14) && (width*7+height+i)%23 != 0 {
						continue
					}
					d.sized(width, height)
					if fault := faultOf(d.frame, width, height); fault != "" {
						t.Fatalf("at %dx%d %s:\n%s", width, height, fault, d.terminal.Painter.Paint(d.frame))
					}
				}
			}
		})
	}
}

// faultOf judges what the panes drew, before View cuts it to size.
func faultOf(lines []styled.Line, width, height int) string {
	if len(lines) != height {
		return fmt.Sprint("there are ", len(lines), " lines")
	}
	for _, line := range lines {
		text := line.String()
		isFrame := strings.IndexAny(text, "╭│├╰") == 0
		switch {
		case line.Width() > width || isFrame && line.Width() != width:
			return fmt.Sprint("a line is ", line.Width(), " wide")
		case strings.Contains(text, Secret) || strings.ContainsAny(text, "\x1b\u202e"):
			return "a file's text shows raw"
		}
	}
	return ""
}

// With PERMTUI_UPDATE set, the test writes the tables instead.
func TestTheKeyReferenceIsCurrent(t *testing.T) {
	t.Parallel()
	const page = "../../docs/commands.md"
	have, err := os.ReadFile(page)
	Must(t, err)
	intro, _, _ := strings.Cut(string(have), "\n### Everywhere")
	want := intro + start(t, troubled(t), all).keyReference()
	if os.Getenv("PERMTUI_UPDATE") != "" {
		Must(t, os.WriteFile(page, []byte(want), 0o644))
	} else if string(have) != want {
		t.Error("docs/commands.md is out of date: run PERMTUI_UPDATE=1 go test ./ui/...")
	}
}

// keyReference is the Markdown tables of keys, for the docs.
func (m *Model) keyReference() string {
	var out strings.Builder
	table := func(title redact.Text, bindings []binding) {
		fmt.Fprintf(&out, "\n### %s\n\n| Key | Does |\n|---|---|\n", title)
		for _, b := range bindings {
			if b.help != "" {
				fmt.Fprintf(&out, "| `%s` | %s |\n", b.Help().Key, b.help)
			}
		}
	}
	table("Everywhere", m.globalBindings())
	for _, screen := range m.screens() {
		table(screen.name(), screen.bindings(m))
	}
	return out.String()
}
