package cli_test

import (
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	. "permtui/layers/layerstest"
	"permtui/resolve/reach"
)

func TestTheHelpFitsAndShowsOtherAgentsFlagsOnlyWhereTheyMatter(t *testing.T) {
	t.Parallel()
	w := With(t, nil)
	commands := regexp.MustCompile(`(?m)^  ([a-z]+)  +[A-Z]`).FindAllStringSubmatch(permtui(w, "--help", "").text, -1)
	for _, match := range commands {
		name := strings.TrimPrefix(match[1], "permtui")
		help := permtui(w, name+" --help", "").text
		if isShown := strings.Contains(help, "--kimi-flags"); isShown != (name == "agents") {
			t.Errorf("the help of %q is wrong about --kimi-flags:\n%s", name, help)
		}
		if name == "demo" && strings.Contains(help, "--host") || name == "check" && !strings.Contains(help, "  --host  ") {
			t.Errorf("the help of %q is wrong about --host:\n%s", name, help)
		}
		for line := range strings.Lines(help) {
			if utf8.RuneCountInString(strings.TrimSuffix(line, "\n")) > 80 {
				t.Errorf("the help of %q is too wide: %s", name, line)
			}
		}
	}
	if got := permtui(w, "report --kimi-flags=--yolo", "").text; !strings.Contains(got, "PERMISSION STATE") {
		t.Errorf("a flag that the help leaves out gives %s", got)
	}
}

func TestTheHelpExplainsEveryNamedTarget(t *testing.T) {
	t.Parallel()
	help := permtui(With(t, nil), "reach --help", "").text
	for _, name := range reach.Names {
		if !strings.Contains(help, "\n  "+name+"  ") {
			t.Errorf("%s is missing", name)
		}
	}
}
