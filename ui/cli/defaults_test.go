package cli_test

import (
	"strings"
	"testing"

	"permtui/layers"
	. "permtui/layers/layerstest"
)

// A plain fix leaves every call stopped that was stopped, or was meant to be.
func TestDefaultFixesKeepProtection(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name   string
		files  Files
		denied []string
	}{
		{"a folder that the project may grow", Files{Shared: Denying("Read(/private/**)")}, []string{"private/key.pem", "/private/key.pem"}},
		{"a home folder in the user file", Files{User: Denying("Read(/.aws/**)")}, []string{"~/.aws/credentials"}},
		{"a name in both places", Files{User: Denying("Read(/keys/**)"), Home + "/keys/a": ""}, []string{"~/keys/a.pem", "keys/a.pem"}},
		{"denies beside a mode", Files{Shared: `{"permission":{"defaultMode":"auto","deny":["Read(.env)"]}}`}, []string{".env"}},
		{"a repeated key with a bypass", Files{Shared: `{"permissions":{"defaultMode":"bypassPermissions","deny":["Read(.env)"]},"permissions":{}}`}, []string{".env"}},
		{"a repeated globstar", Files{Shared: Denying("Read(a/**/**/b.pem)")}, []string{"a/b.pem"}},
	} {
		w := With(t, c.files)
		permtui(w, "fix --host --yes", "")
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

func TestFixesThatMustNotWrite(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name, line string
		Case
	}{
		{"a flag hides the loosening", "fix ignored-mode --host --yes -- --permission-mode plan", Case{Files: Files{Local: StartingIn(layers.Bypass)}}},
		{"the local deny serves subfolders", "fix --host --yes", Case{Files: Files{Shared: Denying("Bash(terraform *)"), Local: Denying("Bash(terraform *)")}}},
		{"a merge would lose a value", "fix --host --yes", Case{Files: Files{Shared: `{"permissions":{"deny":["Read(.env)"],"env":{"A":"b"}},"permissions":{}}`}}},
		{"the rewrite fits one checkout", "fix --host --yes", Case{Files: Files{Shared: Denying("Read(../secrets/**)")}}},
		{"the repair approves servers", "fix --host --yes", Case{Files: Files{Shared: `{"enabledMcpjsonServers":["a"],}`}}},
		{"policy behind a link", "fix inert-rule --host --yes", Case{
			Files: Files{"/opt/policy/managed-settings.json": Denying("Write(.env)")},
			Links: map[string]string{"/etc/claude-code": "/opt/policy", User: "/opt/policy/managed-settings.json"},
		}},
	} {
		w := c.LayOut(t)
		before, got := w.Snapshot(), permtui(w, c.line, "")
		for name, text := range w.Snapshot() {
			if before[name] != text {
				t.Errorf("%s: %s was written:\n%s", c.name, name, got.text)
			}
		}
	}
}

func TestHiddenCredentialsStayHidden(t *testing.T) {
	t.Parallel()
	w := Case{
		Files: Files{
			Project + "/.env": "PW=" + Secret,
			Local:             Allowing("Bash(gh auth login <<EOF\nghp_0123456789abcdef"+Secret+"\nEOF)", "Bash(echo "+Secret+" | sudo -S apt update)"),
		},
		Links: map[string]string{Project + "/.claudeignore": Project + "/.env"},
	}.LayOut(t)
	for _, line := range []string{"check --format json", "report", "fix --dry-run"} {
		if got := permtui(w, line+" --host", ""); strings.Contains(got.text, Secret) || !strings.Contains(got.text, "secret-in-rule") {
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
		{Files{Shared: `{"permissions":{"deny":["Read(.env)"],}}`}, ".env", "missed", "rejects that file"},
		{Files{Shared: `{"permissions":{"allow":["Bash(make)"],}}`}, "make", "noFix", "First mend .claude/settings.json"},
		{Files{Shared: Allowing("Bash(make)"), State: "{}"}, "make", "noFix", "trust dialog"},
		{nil, "bin/rails", "fix", "Allow Bash(bin/rails *)"},
	} {
		if got := permtui(With(t, c.files), "why --host --mode default --format json|"+c.call, ""); !strings.Contains(got.json(c.field).Str, c.want) {
			t.Errorf("%s: no %q in %s", c.call, c.want, got.text)
		}
	}
}
