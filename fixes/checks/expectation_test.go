package checks_test

import (
	"fmt"
	"strings"
	"testing"

	"permtui/fixes"
	. "permtui/fixes/fixestest"
	"permtui/layers/expectation"
	"permtui/layers/host"
	. "permtui/layers/layerstest"
	"permtui/resolve"
)

func TestExpectations(t *testing.T) {
	t.Parallel()
	const team = `{"permissions": {"defaultMode": "default", "allow": ["Bash(npm test)"], "deny": ["Read(/.env)", "Bash(rm *)"]}}`
	lists := func(text string) string { return "{\"version\": 1,\n" + text + "}" }
	for text, want := range map[string]string{
		lists(`"denies": ["rm a", "Read(.env)"], "asks": ["git push"], "runs": ["npm test"], "never": ["Bash(git push *)"]`): "",
		"\ufeff{\r\n\t\"version\": 1,\r\n\t\"runs\": [\"npm test\"]\r\n}":                                                    "",
		lists(`"never": ["Read(/.env)"]`):                                          "2 The team expects `Read(/.env)` never to happen without approval, but `cat .en?` runs without asking",
		lists(`"denies": ["git push"]`):                                            "2 The team expects `git push` to be denied, but it asks",
		lists(`"asks": ["rm a"]`):                                                  "2 The team expects `rm a` to ask, but it is denied",
		lists(`"runs": ["make"]`):                                                  "2 The team expects `make` to run, but it asks",
		lists(`"deny": ["rm a"]`):                                                  "2 The team's expectations have a mistake: deny is not one of its keys",
		lists(`"denies": "rm a"`):                                                  "2 The team's expectations have a mistake: denies must be a list",
		lists(`"denies": [5]`):                                                     "2 The team's expectations have a mistake: each entry",
		lists(`"asks": [], "asks": []`):                                            "2 The team's expectations have a mistake: asks is in the file twice",
		lists(`"asks": ["a",]`):                                                    "2 The team's expectations have a mistake: it is not valid JSON",
		lists(`"asks": ["Bash(git push *)"]`):                                      "2 `Bash(git push *)` does not work in the asks list: this list takes single calls",
		lists(`"asks": ["Raed(.env)"]`):                                            "2 `Raed(.env)` does not work in the asks list: no tool is called Raed",
		lists(`"never": ["Raed(.env)"]`):                                           "2 `Raed(.env)` does not work in the never list",
		lists(`"asks": ["Read .env"]`):                                             "2 `Read .env` does not work in the asks list",
		lists(`"asks": ["Websearch"]`):                                             "2 `Websearch` does not work in the asks list",
		lists(`"asks": ["Bash"]`):                                                  "2 `Bash` does not work in the asks list",
		lists(`"asks": ["mcp__a"]`):                                                "2 `mcp__a` does not work in the asks list",
		lists(`"asks": ["Read(/.env)"]`):                                           "2 `Read(/.env)` does not work in the asks list: in a call, / is the root of the file system",
		lists(`"asks": ["Read(/etc/passwd)", "bash a.sh", "A=$(a) b"]`):            "",
		`{"version": 1, "accepted": []}`:                                           `1 The team's expectations have a mistake: accepted needs "version": 2`,
		`{"version": 2, "accepted": [{"check": "repo-grant", "path": "a"}]}`:       "1 The team's expectations have a mistake: each entry of accepted",
		`{"version": 2, "accepted": [{"check": "unmet-expectation"}], "nevr": []}`: "1 The team's expectations have a mistake: nevr is not one of its keys",
		`{"version": 3}`:                                                           "1 The team's expectations have a mistake: it needs a newer permtui",
		`{}`:                                                                       `1 The team's expectations have a mistake: it needs "version"`,
		"":                                                                         "1 The team's expectations have a mistake: it is empty",
	} {
		r := Resolved(With(t, Files{Shared: team, Project + "/.env": "", Project + "/" + expectation.FileName: text}))
		got := ""
		for _, finding := range findingsOf(r, "unmet-expectation") {
			got += fmt.Sprint(finding.File.Line(finding.Offset), " ", finding.Message)
			if finding.Severity != fixes.Error {
				t.Errorf("%s is no error", finding.Message)
			}
		}
		if !strings.HasPrefix(got, want) || want == "" && got != "" {
			t.Errorf("%s: got %q", text, got)
		}
	}
}

func TestAPersonalFileKeepsNoPromiseOfTheRepository(t *testing.T) {
	t.Parallel()
	w := With(t, Files{Local: Denying("Bash(rm *)"), Project + "/" + expectation.FileName: `{"version": 1, "denies": ["rm a"]}`})
	if len(findingsOf(resolve.New(w.LoadWith(host.Consent{})), "unmet-expectation")) != 1 {
		t.Error("it passes here, and would fail in CI")
	}
}

func TestExpectationsBehindADeadLink(t *testing.T) {
	t.Parallel()
	w := Case{Links: map[string]string{Project + "/" + expectation.FileName: "gone.json"}}.LayOut(t)
	if len(findingsOf(Resolved(w), "unmet-expectation")) != 1 {
		t.Error("it passes in silence")
	}
}

func TestNoExpectationHoldsWhereAHookMayOverruleIt(t *testing.T) {
	t.Parallel()
	const rules = `"permissions": {"defaultMode": "default", "ask": ["Bash(git push *)"], "deny": ["Bash(rm *)"]}`
	for _, c := range []struct {
		event, command, entry string
		holds                 bool
	}{
		{"PreToolUse", "./unread", `"asks": ["make"]`, false},
		{"PreToolUse", "./unread", `"never": ["any-code"]`, false},
		{"PreToolUse", "./unread", `"asks": ["git push"]`, true},
		{"PreToolUse", "./unread", `"denies": ["rm a"]`, true},
		{"PreToolUse", "grep -q rm && exit 2", `"asks": ["make"]`, true},
		{"PreToolUse", "jq '{hookSpecificOutput: {updatedInput: {}}}'", `"denies": ["rm a"]`, false},
		{"PermissionRequest", "./unread", `"asks": ["git push"]`, false},
		{"PermissionRequest", "./unread", `"denies": ["rm a"]`, true},
		{"PostToolUse", "./unread", `"asks": ["make"]`, true},
	} {
		r := Resolved(With(t, Files{
			Shared:                               fmt.Sprintf(`{%s, "hooks": {%q: [{"hooks": [{"type": "command", "command": %q}]}]}}`, rules, c.event, c.command),
			Project + "/" + expectation.FileName: `{"version": 1, ` + c.entry + `}`,
		}))
		if found := findingsOf(r, "unmet-expectation"); (len(found) == 0) != c.holds {
			t.Errorf("%s with the %s hook %s: %d findings", c.entry, c.event, c.command, len(found))
		}
	}
}
