package cli_test

import (
	"maps"
	"strings"
	"testing"

	. "permtui/layers/layerstest"
	"permtui/layers/settings"
)

// A plain fix leaves every call stopped that was stopped, or was meant to be.
func TestDefaultFixesKeepProtection(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name   string
		files  Files
		denied []string
	}{
		{"a folder that the project may grow", Files{Shared: Denying("Read(/private/**)")}, []string{"private/key.pem"}},
		{"a home folder in the user file", Files{User: Denying("Read(/.aws/**)")}, []string{"~/.aws/credentials"}},
		{"a name in both places", Files{User: Denying("Read(/keys/**)"), Home + "/keys/a": ""},
			[]string{"~/keys/a.pem", "keys/a.pem"}},
		{"denies beside a mode", Files{Shared: `{"permission":{"defaultMode":"auto","deny":["Read(.env)"]}}`},
			[]string{".env"}},
		{"a repeated key with a bypass",
			Files{Shared: `{"permissions":{"defaultMode":"bypassPermissions","deny":["Read(.env)"]},"permissions":{}}`},
			[]string{".env"}},
		{"a repeated globstar", Files{Shared: Denying("Read(a/**/**/b.pem)")}, []string{"a/b.pem"}},
	} {
		w := With(t, c.files)
		if got := permtui(w, "fix --host --yes", ""); got.code != 0 {
			t.Errorf("%s: exit %d: %s", c.name, got.code, got.text)
		}
		for _, call := range c.denied {
			if got := permtui(w, "why --host --format json|"+call, ""); got.json("decision").Str != "deny" {
				t.Errorf("%s: %s", c.name, got.text)
			}
		}
		if strings.Contains(w.Text(User), "defaultMode") {
			t.Errorf("%s: a mode reached the user file", c.name)
		}
	}
}

func TestHiddenCredentialsStayHidden(t *testing.T) {
	t.Parallel()
	w := Case{
		Files: Files{
			Project + "/.env": "PW=" + Secret,
			Local: Allowing("Bash(gh auth login <<EOF\nghp_0123456789abcdef"+Secret+"\nEOF)",
				"Bash(echo "+Secret+" | sudo -S apt update)"),
		},
		Links: map[string]string{Project + "/.claudeignore": Project + "/.env"},
	}.LayOut(t)
	for _, line := range []string{"check --format json", "report", "fix --dry-run"} {
		if got := permtui(w, line+" --host", ""); strings.Contains(got.text, Secret) ||
			!strings.Contains(got.text, "secret-in-rule") {
			t.Errorf("%s:\n%s", line, got.text)
		}
	}
}

func TestWhyPointsAtTheRealCause(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		files             Files
		call, field, want string
	}{
		{Files{Shared: Denying("Write(secrets/**)")}, "Edit(secrets/k)", "missed", "only Edit rules take a path"},
		{Files{Shared: `{"permissions":{"deny":["Read(.env)"],}}`}, ".env", "missed", "ignores that whole file"},
		{Files{Shared: `{"permissions":{"allow":["Bash(make)"],}}`}, "make", "noFix", "First repair .claude/settings.json"},
		{Files{Shared: Allowing("Bash(make)"), State: "{}"}, "make", "noFix", "trust dialog"},
		{nil, "bin/rails", "fix", "Allow Bash(bin/rails)"},
	} {
		if got := permtui(With(t, c.files), "why --host --mode default --format json|"+c.call,
			""); !strings.Contains(got.json(c.field).Str, c.want) {
			t.Errorf("%s: no %q in %s", c.call, c.want, got.text)
		}
	}
}

func TestABareFixLeavesTheRecordedDecisionsAlone(t *testing.T) {
	t.Parallel()
	for _, c := range Recorded(t, "harm*.jsonl") {
		w := c.LayOut(t)
		asked := w.Dir
		w.Dir = c.FixFrom
		if got := permtui(w, "fix --yes --host", ""); got.code != 0 {
			t.Errorf("%s: exit %d: %s", c.ID, got.code, got.text)
		}
		w.Dir = asked
		for _, call := range c.Calls {
			line := `{"tool_name": "` + call.Tool + `", "tool_input": ` + string(call.Input) + "}"
			if got := permtui(w, "why - --host --format json --surface headless",
				line); got.json("decision").Str != call.Decision {
				t.Errorf("%s: after the fix, %s", c.ID, got.text)
			}
		}
	}
}

func TestJSONCallsDefaultWhatABareFixTakes(t *testing.T) {
	t.Parallel()
	for want, files := range map[bool][]Files{
		true: {{Shared: Denying("Write(a)")}, {Local: Allowing("Bash(make *)", "Bash(make a)")},
			{Local: Allowing("Bash(done)")}},
		false: {
			{Shared: Allowing("Write(a)")}, {Local: Allowing("Bash(kill 12345)")}, {Local: Allowing("Bash(TOKEN=abc make)")},
			{Local: StartingIn(settings.Bypass)}, {User: `{"defaultMode": "plan"}`},
			{Local: `{"permissions": {"allow": ["Bash(a)",]}}`},
			{Project + "/.claudeignore": "*.md"}, {Shared: Denying("Grep(dist/**)")},
		},
	} {
		for _, files := range files {
			w := With(t, files)
			before := w.Snapshot()
			said := permtui(w, "check --host --format json", "").json("findings.0.fixes.0.default")
			permtui(w, "fix --host --yes", "")
			if taken := !maps.Equal(w.Snapshot(), before); taken != want || !said.Exists() || said.Bool() != want {
				t.Errorf("%v: default is %s, and taken is %v", files, said, taken)
			}
		}
	}
}

func TestACorrectionThatSaysDeniedIsDenied(t *testing.T) {
	t.Parallel()
	const project = Home + "/a[1]/app"
	for typed, call := range map[string]string{
		"Read(../secrets/**)":           Home + "/a[1]/secrets/k",
		"Read(" + project + "/keys/**)": project + "/keys/k",
		"Read(pages/[id]/**)":           project + "/pages/[id]/k",
	} {
		w := Case{Cwd: project, Files: Files{project + "/.claude/settings.local.json": Denying(typed), call: ""}}.LayOut(t)
		fixed := permtui(w, "fix --host --yes", "")
		if got := permtui(w, "why --host --format json|Read("+call+")", ""); got.json("decision").Str != "deny" ||
			!strings.Contains(strings.Join(strings.Fields(fixed.text), " "), "will be denied") {
			t.Errorf("%s: %s%s", typed, fixed.text, got.text)
		}
	}
}

func TestWhyMasksPartsAndListsThemAll(t *testing.T) {
	t.Parallel()
	w := With(t, Files{User: Allowing("Bash(tool)", "Bash(echo *)")})
	for _, command := range []string{"echo CANARY | sudo -S ls", "tool --token CANARY",
		"echo CANARY | npx wrangler secret put A"} {
		for _, format := range []string{"text", "json"} {
			if got := permtui(w, "why --host --format "+format+"|"+command, ""); strings.Contains(got.text, Secret) {
				t.Errorf("got %s", got.text)
			}
		}
	}
	if got := permtui(w, "why --format json|"+strings.Repeat("ls && ", 99)+"ls", "").json("parts.#").Int(); got != 100 {
		t.Errorf("%d of 100 parts", got)
	}
}

func TestSharedOutputHidesTheUsersName(t *testing.T) {
	t.Parallel()
	const home = "/home/wilhelmina"
	rules := []string{
		"Write(/Users/wilhelmina/a)",
		"Write(" + strings.Repeat("x", 55) + "/home/wilhelmina/a)",
		"bash(psql -U wilhelmina)",
	}
	w := Case{
		Env:   map[string]string{"HOME": home},
		Files: Files{Shared: Denying(rules...), home + "/.claude/settings.json": Denying("Write(a)")},
	}.LayOut(
		t)
	for _, line := range []string{"report", "report --format markdown", "report --format svg", "check",
		"check --format sarif", "check --format github"} {
		if text := permtui(w, line+" --host", "").text; strings.Contains(text, "/wil") || strings.Contains(text, "lmina") {
			t.Errorf("%s:\n%s", line, text)
		}
		if !strings.Contains(permtui(w, line+" --host --keep-names", "").text, "wilhelmina") {
			t.Errorf("%s does not keep the name when asked to", line)
		}
	}
}
