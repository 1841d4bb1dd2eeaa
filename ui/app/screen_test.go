package app

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	tea "github.com/charmbracelet/bubbletea"

	. "permtui/layers/layerstest"
	"permtui/ui/styled"
)

// tour leads to every screen and most dialogs of the troubled project.
var tour = []string{
	"", "tab", "5 F", "5 f", "5 f y", "g", "]", "] a", "] M", "] c", "] ] make", "] ] make enter", "] ] make enter I", "S", "X", "X p",
	"X /", "] ] ] ]", "[ [", "[", "w", "w 1", "w 2", "w 3", "T", "T enter", "P", "C", "s", "?", "t", "W",
}

func TestALetterMeansOneThing(t *testing.T) {
	t.Parallel()
	names := map[string]string{}
	for _, keys := range tour {
		d := start(t, troubled(t), all)
		if keys == "g" {
			d = start(t, troubled(t), none)
		}
		for _, b := range d.hit(keys).activeBindings() {
			letter, name := b.Keys()[0], b.Help().Desc
			if len(letter) != 1 || !unicode.IsLetter(rune(letter[0])) || name == "" {
				continue
			}
			if names[letter] != "" && names[letter] != name {
				t.Errorf("after %q, %s is %q; elsewhere it is %q", keys, letter, name, names[letter])
			}
			names[letter] = name
		}
	}
	if len(names) < 25 {
		t.Errorf("only %d letters were met", len(names))
	}
}

func TestAKeyThatCannotActSaysWhy(t *testing.T) {
	t.Parallel()
	for keys, why := range map[string]string{
		"M": "M only works on the Rules screen: Move the rule to another layer.", "z": "z does nothing here", "w z": "nothing in this dialog",
	} {
		start(t, troubled(t), all).hit(keys).sees(why)
	}
}

func TestEveryFixOfAFindingHasAKey(t *testing.T) {
	t.Parallel()
	for keys, title := range map[string]string{
		"f": "Move it to your user settings", "d": "Remove it", "F 1": "Use it in this project only", "F 2": "Start in Manual",
	} {
		start(t, ignoredBypass(t), all).hit(keys).sees("╭─ " + title)
	}
}

func TestTheFooterFitsAndKeepsTheWayOut(t *testing.T) {
	t.Parallel()
	for _, keys := range tour {
		d := start(t, troubled(t), all).hit(keys)
		footer := d.frame[len(d.frame)-1].String()
		hasWayOut := strings.HasSuffix(footer, "q quit") || strings.HasSuffix(footer, "esc back") || d.typing() != nil
		if strings.Contains(footer, "…") || !hasWayOut {
			t.Errorf("after %q: %s", keys, footer)
		}
	}
}

func TestWidthBuysADetailPaneAndNoGap(t *testing.T) {
	t.Parallel()
	gap := regexp.MustCompile(`[^ │╭╮╰╯├┤─] {48,}[^ │╭╮╰╯├┤─]`)
	for _, keys := range []string{"", "]", "X", "] ] ] ]", "[ [", "] ] make", "5 T"} {
		d := start(t, troubled(t), all)
		d.sized(200, 45)
		d.hit(keys)
		if strings.Count(d.frame[1+len(d.headlineLines())].String(), "╭") < 2 {
			t.Errorf("after %q there is one column:\n%s", keys, d.View())
		}
		for _, line := range d.frame[1 : len(d.frame)-1] {
			if gap.MatchString(line.String()) {
				t.Errorf("after %q there is a gap in %s", keys, line)
			}
		}
	}
}

func TestADialogIsAsLargeAsItsContent(t *testing.T) {
	t.Parallel()
	d := start(t, troubled(t), all)
	d.sized(160, 45)
	if box := d.hit("w").shownDialog.size; box.height != 10 || box.width > 80 {
		t.Errorf("the wizard takes %v:\n%s", box, d.View())
	}
}

func TestOneRowIsABarAndItsPaneHasTheColouredEdge(t *testing.T) {
	t.Parallel()
	for _, keys := range []string{"", "tab", "]", "X", "X tab", "] ] ] ]", "[ [", "w", "T", "X p"} {
		d := start(t, troubled(t), all).hit(keys)
		bars := 0
		for _, line := range d.frame {
			if at := slices.IndexFunc(line, func(span styled.Span) bool { return span.Background == styled.Bar }); at > 0 {
				bars++
				if line[at-1].Tone != styled.Focus {
					t.Errorf("after %q the bar is in a pane without the keys", keys)
				}
			}
		}
		if bars != 1 {
			t.Errorf("after %q there are %d bars", keys, bars)
		}
	}
}

func TestGreenMeansSafe(t *testing.T) {
	t.Parallel()
	for _, keys := range append([]string{"] ] go space test", "] a Bash(rm space *)", "5 f y !"}, tour...) {
		for _, line := range start(t, troubled(t), all).hit(keys).frame {
			for _, span := range line {
				isSafe := span.Text == "closed" || strings.HasPrefix(span.Text, "No mode changes")
				if span.Tone == styled.Good && !isSafe {
					t.Errorf("after %q this is green: %s", keys, span.Text)
				}
			}
		}
	}
}

func TestMovingStartsOnAnotherLayer(t *testing.T) {
	t.Parallel()
	d := start(t, With(t, Files{Local: Allowing("Bash(make)")}), all).hit("] M").sees("▌2  CLI project", "as it is now")
	d.hit("1").sees(alreadySo).hit("esc c").sees("▌1  deny")
}

func TestAClickPicksATab(t *testing.T) {
	t.Parallel()
	d := start(t, troubled(t), all)
	for _, name := range []string{"Findings", "Rules", "Layers"} {
		before, _, _ := strings.Cut(d.frame[0].String(), name)
		d.send(tea.MouseMsg{X: styled.Width(before) + len(name) - 1, Button: tea.MouseButtonLeft})
		d.sees("▐" + name)
	}
}

func TestAnOlderReadDoesNotReplaceANewer(t *testing.T) {
	t.Parallel()
	d := start(t, ignoredBypass(t), none)
	marking := d.markIntended(d.project.Findings[0])()
	_, older := d.Update(marking)
	late := older()
	d.hit("g o")
	if d.send(late); !d.project.Stack.Consent.Settings {
		t.Error("an older read replaced a newer one, and the consent is gone")
	}
}

func TestAFilterThatHoldsIsShown(t *testing.T) {
	t.Parallel()
	d := start(t, With(t, Files{Local: Allowing("Bash(make *)", "Bash(ls *)")}), all).hit("] / make enter [ /")
	if screen := d.View(); !strings.Contains(screen, "/make") && !strings.Contains(screen, "Bash(ls *)") {
		t.Errorf("the field is empty, but the old filter still holds:\n%s", screen)
	}
}

func TestNoDriftNeverStandsAlone(t *testing.T) {
	t.Parallel()
	d := start(t, Case{Cwd: Project + "/sub"}.LayOut(t), all).hit("[ [")
	if screen := d.View(); !strings.Contains(screen, "No layer drift detected. There are no permission settings") ||
		!strings.Contains(screen, "without asking") {
		t.Error(screen)
	}
}
