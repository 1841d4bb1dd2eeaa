package app

import (
	"os"
	"testing"

	"permtui/layers/host"
	. "permtui/layers/layerstest"
	"permtui/layers/settings"
	"permtui/ui/styled"
)

func troubled(t *testing.T) *World {
	w := With(t, Files{
		User: Allowing("Bash(go test *)"),
		Shared: Rules([]string{"Bash(npm test *)", "Edit(/src/**)"}, []string{"Bash(git push *)"},
			[]string{"Write(dist/**)"}),
		Local: `{
  "permissions": {
    "defaultMode": "bypassPermissions",
    "allow": [
      "Bash(git push origin dev)",
      "Bash(python3 *)"
    ]
  }
}
`,
		Home + "/.codex/config.toml": "approval_policy = 'never'\n",
	})
	w.Save((&Transcript{ID: "a"}).Prompt(settings.Manual, "go").
		Call("make lint", "user_temporary", "").Call("gh repo delete a", "user_temporary", ""))
	return w
}

// With PERMTUI_UPDATE set, the test writes the screens instead. Read them before you commit.
func TestGoldenScreens(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name, keys    string
		consent       host.Consent
		width, height int
		colour        bool
	}{
		{"layers", "", all, 80, 24, false},
		{"layers-narrow", "", none, 50, 20, false},
		{"layers-wide", "", all, 160, 30, false},
		{"wizard", "w", all, 100, 24, false},
		{"consent", "g", none, 80, 24, false},
		{"rules", "] end", all, 80, 24, false},
		{"why", "] ] git space push space && space make enter", all, 80, 24, false},
		{"reach", "X", all, 80, 24, false},
		{"protect", "X p", all, 80, 24, false},
		{"findings", "] ] ] ]", all, 120, 30, false},
		{"history", "[ [", all, 80, 24, false},
		{"help", "?", all, 80, 24, false},
		{"preview-colour", "5 f", all, 80, 24, true},
	} {
		d := start(t, troubled(t), c.consent)
		if c.colour {
			d.terminal.Painter = styled.Colours()
		}
		d.sized(c.width, c.height)
		screen := d.hit(c.keys).View() + "\n"
		name := "testdata/" + c.name + ".golden"
		if os.Getenv("PERMTUI_UPDATE") != "" {
			Must(t, os.WriteFile(name, []byte(screen), 0o644))
		}
		if golden, _ := os.ReadFile(name); screen != string(golden) {
			t.Errorf("%s is now:\n%s\nIf that is right, run PERMTUI_UPDATE=1 go test ./ui/...", name, screen)
		}
	}
}
