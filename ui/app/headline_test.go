package app

import (
	"regexp"
	"strings"
	"testing"

	"permtui/layers/host"
	. "permtui/layers/layerstest"
	"permtui/layers/settings"
	"permtui/resolve/reach"
	"permtui/ui/report"
	"permtui/ui/styled"
)

func inOneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// aboveThePanes is the text between the tabs and the first pane.
func (d *driver) aboveThePanes() string {
	above, _, _ := strings.Cut(styled.NoColour().Paint(d.frame[1:]), "╭")
	return inOneLine(above)
}

type headlineCase struct {
	files        Files
	consent      host.Consent
	says, key    string
	keyThenShows string
}

// Most cases also have a lesser trouble, which must not win.
func headlineCases() []headlineCase {
	manual, bypass, secret := StartingIn(settings.Manual), StartingIn(settings.Bypass), Project+"/.env"
	pile, harmless := Allowing(oneOffs(40)...), Denying("WebSearch")
	return []headlineCase{
		{Files{Shared: `{"a": 1,}`, Local: bypass}, all, "ignores all of .claude/settings.json", "N", "rejected-file"},
		{Files{Shared: Allowing("Bash"), State: "{}"}, all, "You have not trusted this repository", "W", repositoryQuestion},
		{Files{Shared: Denying("Write(a)"), Local: bypass}, none, "A protection in .claude/settings.json", "N", "inert-rule"},
		{Files{Local: bypass, secret: ""}, none, "ignores the Bypass mode that", "N", "ignored-mode"},
		{Files{Shared: `{"defaultMode": "plan"}`, secret: ""}, all, "ignores a setting about the mode", "N", "misplaced-key"},
		{Files{User: manual, Shared: StartingIn(settings.AcceptEdits)}, all, "disagree about the mode", "N", "mode-drift"},
		{
			Files{Home + "/.config/Code/User/settings.json": `{"claudeCode.initialPermissionMode": "bypassPermissions"}`},
			all, "Bypass is not enabled in VS Code", "N", "vscode-bypass-switch",
		},
		{Files{User: manual, Shared: Allowing("Write(a)")}, all, "found 1 warning in this project's", "N", "inert-rule"},
		{Files{secret: ""}, all, "no permission settings, and Claude can read your .env and do", "S", "Set this project up"},
		{Files{}, none, "no permission settings, and permtui has not read your own.", "S", "Read files outside"},
		{Files{User: manual, Local: pile, secret: ""}, all, "Claude can read your .env without asking.", "X", "▐Reach▌"},
		{Files{Local: pile}, none, "has not read your own settings", "g", "Read files outside"},
		{Files{User: manual, Local: pile}, all, "You have 40 allow rules", "T", "Tidy up"},
		{Files{User: bypass, Shared: harmless}, all, "other risky things without asking.", "X", "▐Reach▌"},
		{Files{User: manual, Shared: Allowing("Bash(frobnicate *)")}, all, "permtui cannot tell whether", "X", "▐Reach▌"},
		{Files{User: manual, Shared: harmless}, all, "found nothing wrong. In Manual, each risky", "w", "bothering"},
	}
}

func TestTheHeadlineSaysWhatMattersMostAndItsKeyActs(t *testing.T) {
	t.Parallel()
	for _, c := range headlineCases() {
		d := start(t, With(t, c.files), c.consent).hit("esc")
		above := d.aboveThePanes()
		sentence, _, offersKey := strings.Cut(above, " Press "+c.key+" to ")
		if !strings.Contains(sentence, c.says) || !offersKey {
			t.Errorf("want %q and the key %s, got %q", c.says, c.key, above)
			continue
		}
		text, err := report.Style{Format: report.Text}.Project(d.project)
		Must(t, err)
		step := " Run permtui "
		if c.key == "N" || c.key == "W" {
			step = " Read on to "
		}
		if !strings.Contains(inOneLine(string(text)), sentence+step) {
			t.Errorf("the report does not say %q:\n%s", sentence, text)
		}
		d.hit("1 " + c.key).sees(c.keyThenShows) // wherever the cursor is
	}
}

func TestTheFirstScreenHasAllItsPartsAndCutsNoWord(t *testing.T) {
	t.Parallel()
	cutWord := regexp.MustCompile(`\w…`)
	longRules := Rules([]string{"WebFetch(domain:documentation.example.com)", "Bash(git push origin development)"},
		[]string{"Bash(git push *)"}, []string{"Read(~/projects/customers/accounting/secrets/**)"})
	for _, c := range append(headlineCases(), headlineCase{files: Files{Shared: longRules}, consent: all}) {
		d := start(t, With(t, c.files), c.consent).hit("esc")
		d.exposure = d.project.Exposure(reach.Thorough)
		for _, window := range []size{{80, 24}, {100, 30}, {160, 45}} {
			d.sized(window.width, window.height)
			for _, layer := range strings.Fields("1 2 3 4 5 6") {
				d.hit(layer).sees("1 VS Code user", "6 In session", "Terminal ", "Headless ", "Press ", "q quit")
				if cut := cutWord.FindString(d.View()); cut != "" {
					t.Fatalf("a word is cut at %q:\n%s", cut, d.View())
				}
			}
		}
	}
}

func TestNotesOnRulesStandOnlyOnTheRulesScreen(t *testing.T) {
	t.Parallel()
	d := start(t, With(t, Files{Local: Allowing("Bash(make *)", "Bash(make lint)")}), all)
	note := d.project.Findings[0]
	if screen := d.View(); strings.Contains(screen, string(note.Tag)) || strings.Contains(screen, "note ") {
		t.Errorf("the note is on the first screen:\n%s", screen)
	}
	d.hit("]").sees(string(note.Tag))
}

func TestAStatusDoesNotMoveThePanesAndNoNoticeStandsBelowADialog(t *testing.T) {
	t.Parallel()
	files := Files{User: StartingIn(settings.Manual), Shared: Denying("Write(a)"), Local: Allowing("Bash"), Project + "/.env": ""}
	d := start(t, With(t, files), all).hit("esc").sees("other risky things without asking.", "Press X to see why.")
	panes := func() string { return d.View()[:strings.LastIndex(d.View(), "╯")] }
	before := panes()
	if d.hit("z").sees("z does nothing here"); panes() != before {
		t.Errorf("the panes have moved:\n%s", d.View())
	}
	if screen := d.hit("t").View(); strings.Contains(screen, "risky things") {
		t.Errorf("the notice stands below the dialog:\n%s", screen)
	}
}
