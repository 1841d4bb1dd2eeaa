package cli_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"image/png"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"permtui/fixes"
	"permtui/fixes/checks"
	"permtui/layers/host"
	. "permtui/layers/layerstest"
	"permtui/layers/settings"
	"permtui/ui/cli"
	"permtui/ui/styled"
)

type result struct {
	code int
	text string
}

func (r result) json(path string) gjson.Result { return gjson.Get(r.text, path) }

// permtui runs a command line in the world, with no terminal. Words after a | are one argument.
func permtui(w *World, line, input string) result {
	words, last, quoted := strings.Cut(line, "|")
	args := strings.Fields(words)
	if quoted {
		args = append(args, last)
	}
	var out bytes.Buffer
	code := cli.Run(cli.Process{
		Args: append(
			[]string{"--root", w.Root},
			args...), Env: w.Env, Dir: w.OnDisk(w.Dir), OS: host.Linux, Stdin: strings.NewReader(input), Stdout: &out,
		Stderr: &out,
	})
	return result{code, out.String()}
}

func TestReportedTroubles(t *testing.T) {
	t.Parallel()
	for _, c := range slices.Concat(Recorded(t, "trouble.jsonl"), Recorded(t, "guards.jsonl"), Recorded(t, "reported*.jsonl")) {
		w := c.LayOut(t)
		run := func(line, input string) result {
			got := permtui(w, line+" --host --claude-version "+c.Claude+" -- "+strings.Join(c.Args, " "), input)
			if got.code > 1 || strings.Contains(got.text, Secret) {
				t.Errorf("%s: %s: exit %d: %s", c.ID, line, got.code, got.text)
			}
			return got
		}
		before := w.Snapshot()
		findings := run("report --format json", "").json("findings").Array()
		for _, want := range c.Finds {
			if !slices.ContainsFunc(findings,
				func(f gjson.Result) bool { return f.Get("check").Str == want[0] && f.Get("file").Str == want[1] }) {
				t.Errorf("%s: no %s in %s", c.ID, want[0], want[1])
			}
		}
		fix := "fix " + strings.Join(c.Fix, " ")
		if got := run("check", ""); len(c.Finds) == 0 && got.code != 0 {
			t.Errorf("%s: a false alarm: %s", c.ID, got.text)
		}
		run("fix --dry-run", "")
		if c.Fix != nil && run(fix, "y\n").code != 1 || !maps.Equal(w.Snapshot(), before) {
			t.Errorf("%s: written without confirmation", c.ID)
		}
		if c.Then == nil {
			continue
		}
		run(fix+" --yes --allow-loosening", "")
		if mode := run("report --format json",
			"").json("mode." + cmp.Or(c.Surface, "headless") + ".value").Str; c.Then.Mode != "" &&
			mode != c.Then.Mode {
			t.Errorf("%s: after the fix it starts in %s", c.ID, mode)
		}
		for i, want := range c.Then.Decisions {
			call, _ := json.Marshal(map[string]any{"tool_name": c.Calls[i].Tool, "tool_input": c.Calls[i].Input})
			if got := run("why - --format json --surface headless", string(call)).json("decision").Str; got != want {
				t.Errorf("%s: after the fix %s is %s", c.ID, call, got)
			}
		}
		run("undo --yes", "")
		if !maps.Equal(w.Snapshot(), before) {
			t.Errorf("%s: undo leaves %v", c.ID, w.Snapshot())
		}
	}
}

var everyOutput = []string{
	"report", "report --format json", "report --format markdown", "report --format svg", "check", "check --format json",
	"check --format sarif", "check --format github",
	"fix --dry-run", "fix rejected-file misplaced-key secret-in-rule ignored-mode --dry-run", "agents",
	"reach", "reach any-code --format json", "protect secrets any-code --dry-run",
	"agents --format json", "history", "history --format json",
	"scan /home", "scan /home --format json", "why|TOKEN=CANARY make", "why --format json|curl -u a:CANARY x",
	"why --format markdown|a", "why --format svg|a",
}

func TestNoValueOutsideThePermissionKeysIsShown(t *testing.T) {
	t.Parallel()
	const secrets = `"env": {"A": "CANARY"}, "apiKeyHelper": "CANARY", "hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "TOKEN=CANARY make"}]}]}`
	w := With(t, Files{
		User:   `{` + secrets + `, "allowedTools": ["Read"], "permissions": {"model": "CANARY"}}`,
		Local:  `{` + secrets + `, "permissions": {"defaultMode": "bypassPermissions", "allow": ["Bash(API_KEY=CANARY x)", {"a": "CANARY"}]}}`,
		Shared: "{ // CANARY\n" + secrets + `, 'x': 'CANARY', "permissions": {"deny": ["Bash(mysql -pCANARY)",]}}`,
		Editor: `{"claudeCode.environmentVariables": [{"name": "A", "value": "CANARY"}], "claudeCode.initialPermissionMode": "x"}`, Policy: `{"model": ["CANARY"]}`,
		State:                            `{"oauthAccount": "CANARY", "projects": {}}`,
		Project + "/.mcp.json":           `{"mcpServers": {"a": {"env": {"A": "CANARY"}}}}`,
		Home + "/.codex/config.toml":     "[model_providers.a]\nexperimental_bearer_token = 'CANARY'\nsandbox_mode = 'read-only'",
		Project + "/.codex/config.toml":  "api_key = CANARY",
		Home + "/.kimi-code/config.toml": "default_permission_mode = 'CANARY'\n[providers.a]\napi_key = 'CANARY'",
	})
	w.Save(
		(&Transcript{ID: "a"}).Prompt(settings.Manual, Secret).
			Call("PASSWORD=CANARY x", "user_temporary", Secret).
			Attempt("x --token CANARY"),
	)
	w.Register("a", time.Now(), `"waitingFor":"permission prompt",`)
	for _, line := range append(everyOutput, `report -- --settings|{"env":{"A":"CANARY"},"b":CANARY}`) {
		if got := permtui(w, "--host "+line, ""); got.code > 1 || strings.Contains(got.text, Secret) {
			t.Errorf("%s: exit %d: %s", line, got.code, got.text)
		}
	}
}

func TestRuleTextStaysText(t *testing.T) {
	t.Parallel()
	const markup = "a`b```|<script>&[x](y)\n::error::z\r\x1b[2J%0A##[error]\ufffe" +
		" 0123456789 ::a 0123456789 ::b 0123456789 ::c 0123456789 ::d 0123456789 ::e 0123456789 ::f"
	w := With(
		t,
		Files{
			Shared: Rules([]string{"Bash(" + markup + ")", "Read(/home/dev/x)"}, nil,
				[]string{"Write(" + markup + ")"}),
			Project + "/a,b:\n.code-workspace": `{"settings": {"claudeCode.initialPermissionMode": "plan"}}`,
		},
	)
	for _, line := range everyOutput {
		text := permtui(w, "--host "+line, "").text
		if strings.ContainsAny(text, "\x1b\r") {
			t.Errorf("%s has a control character", line)
		}
		switch {
		case strings.Contains(line, "json") || strings.Contains(line, "sarif"):
			if !json.Valid([]byte(text)) {
				t.Errorf("%s is not JSON", line)
			}
		case strings.Contains(line, "svg"):
			checkSVG(t, text)
		case strings.Contains(line, "github"):
			for annotation := range strings.Lines(text) {
				if !strings.Contains(annotation, " file=") || strings.Contains(annotation, "%0A") ||
					strings.Contains(annotation, "##[") ||
					strings.Contains(annotation, "a,b") {
					t.Errorf("a stray annotation: %s", annotation)
				}
			}
		case strings.Contains(line, "markdown"):
			checkMarkdown(t, text)
		default:
			for row := range strings.Lines(text) {
				// A CI runner takes a line that starts with :: or holds ##[ for a command.
				if styled.Width(strings.TrimSuffix(row, "\n")) > 80 || strings.HasPrefix(strings.TrimSpace(row), "::") ||
					strings.Contains(row, "##[") {
					t.Errorf("%s: %s", line, row)
				}
			}
		}
	}
	if text := permtui(w, "report", "").text; strings.Contains(text, "home/dev") ||
		!strings.Contains(permtui(w, "report --keep-names", "").text, "home/dev") {
		t.Errorf("the user's name is not hidden by default: %s", text)
	}
	if picture, err := png.Decode(strings.NewReader(permtui(w, "report --format png", "").text)); err != nil ||
		picture.Bounds().Dx() != 1872 {
		t.Errorf("the picture is not 100 columns wide: %v", err)
	}
}

func checkSVG(t *testing.T, text string) {
	for decoder := xml.NewDecoder(strings.NewReader(text)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return
		}
		Must(t, err)
		if element, starts := token.(xml.StartElement); starts &&
			!slices.Contains([]string{"svg", "rect", "path", "text"}, element.Name.Local) {
			t.Errorf("the SVG has a %s", element.Name.Local)
		}
	}
}

func checkMarkdown(t *testing.T, text string) {
	fence := ""
	for row := range strings.Lines(text) {
		row = strings.TrimSpace(row)
		switch {
		case fence != "" && strings.HasPrefix(row, fence):
			fence = ""
		case fence != "":
		case strings.HasPrefix(row, "```"):
			fence = strings.TrimSuffix(row, "text")
		case strings.Contains(row, "<script>") || strings.Contains(row, "[x](") || strings.Contains(row, "a`b"):
			t.Errorf("live markup: %s", row)
		}
	}
	if fence != "" {
		t.Error("a fence is not closed")
	}
}

func TestHookAndStatusLine(t *testing.T) {
	t.Parallel()
	w := With(t, nil)
	const status = `{"session_id": "a", "transcript_path": "` + Transcripts + `/a.jsonl"}`
	if got := permtui(w, "statusline --host", status); got != (result{}) {
		t.Errorf("with no evidence: %+v", got)
	}
	w.Save((&Transcript{ID: "a", Time: time.Now().Add(-time.Hour)}).Prompt(settings.Plan, "go"))
	if without, with := permtui(w, "statusline", status), permtui(w, "statusline --host", status); without.text != "" ||
		with.text != "[PLAN]\n" {
		t.Errorf("from the transcript: %q without consent, %q with", without.text, with.text)
	}
	for _, input := range []string{"", "{", `{"session_id": "../../x", "permission_mode": "auto"}`,
		`{"session_id": "a", "permission_mode": "acceptEdits", "prompt": "CANARY"}`} {
		if got := permtui(w, "hook", input); got != (result{}) {
			t.Errorf("%s: %+v", input, got)
		}
	}
	stored, _ := os.ReadDir(w.OnDisk(Home + "/.local/state/permtui/live"))
	if got := permtui(w, "statusline --host", status).text; got != "[AUTO-EDIT]\n" || len(stored) != 1 ||
		strings.Contains(w.Text(Home+"/.local/state/permtui/live/a.json"), Secret) {
		t.Errorf("from the hook: %q, with %d records", got, len(stored))
	}
}

// With PERMTUI_UPDATE set, the test writes the page instead.
func TestTheCheckReferenceIsCurrent(t *testing.T) {
	t.Parallel()
	const page = "../../docs/checks.md"
	want := "# Checks\n\nThis page is generated from the checks themselves. `permtui explain CHECK` prints the same text.\n\n" +
		"A deny or ask rule that does not protect is an error, and is listed first. By itself, `permtui fix` applies only the recommended fixes. `permtui fix CHECK` applies the first fix that the finding offers, and `CHECK:FIX` names another.\n"
	for _, check := range checks.All() {
		want += fmt.Sprintf("\n## %s\n\n**%s.**\n\n%s\n",
			check.ID, string(check.Title), strings.NewReplacer("*", `\*`, "_", `\_`, "[", `\[`).Replace(string(check.Paragraphs())))
		if check.Fixes != nil {
			want += "\nFixes: `" + strings.ReplaceAll(string(fixes.JoinIDs(check.Fixes)), ", ", "`, `") + "`.\n"
		}
	}
	if os.Getenv("PERMTUI_UPDATE") != "" {
		Must(t, os.WriteFile(page, []byte(want), 0o644))
	}
	if have, _ := os.ReadFile(page); string(have) != want {
		t.Error("docs/checks.md is out of date: run PERMTUI_UPDATE=1 go test ./ui/...")
	}
}

func TestTidyNamesAFileThatItLeavesOut(t *testing.T) {
	t.Parallel()
	got := permtui(With(t, Files{Local: "{,"}), "tidy --dry-run --host", "")
	if !strings.Contains(strings.Join(strings.Fields(got.text), " "), "rejects .claude/settings.local.json") {
		t.Errorf("got %v", got)
	}
}
