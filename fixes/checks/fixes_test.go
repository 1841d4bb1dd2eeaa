package checks_test

import (
	"slices"
	"strings"
	"testing"

	"permtui/fixes"
	. "permtui/fixes/fixestest"
	"permtui/fixes/plan"
	. "permtui/layers/layerstest"
	"permtui/layers/settings"
)

// prove takes every fix of a check in turn, and resolves again: the finding is
// gone, no new error has come, and there is nothing left to do. It returns what the first fix leaves.
func prove(t *testing.T, w *World, id fixes.CheckID) string {
	t.Helper()
	before := Resolved(w)
	findings := findingsOf(before, id)
	first := ""
	if len(findings) == 0 {
		t.Errorf("no %s in %v", id, w.Case.Files)
		return ""
	}
	const longestTag = 14
	if tag := findings[0].Tag; len(tag) > longestTag {
		t.Errorf("the tag of %s is too long for a list: %s", id, tag)
	}
	check := findings[0].Check
	for _, fix := range findings[0].Fixes {
		if fix.Edit == nil {
			continue
		}
		p := fixes.Take(plan.New(before), findings[0], fix)
		if p.Err != nil || len(p.Writes()) == 0 || !slices.Contains(check.Fixes, fix.ID) {
			t.Errorf("%s:%s on %v: %d writes, %v", id, fix.ID, w.Case.Files, len(p.Writes()), p.Err)
			continue
		}
		for _, left := range Findings(p.After()) {
			isNew := !slices.ContainsFunc(Findings(before), func(old *fixes.Finding) bool { return old.Key() == left.Key() })
			if left.Key() == findings[0].Key() || isNew && left.Severity == fixes.Error {
				t.Errorf("%s:%s on %v leaves: %s", id, fix.ID, w.Case.Files, left.Message)
			}
		}
		again := plan.New(p.After())
		fixes.TakeRequested(again, []fixes.Request{{Check: check, Fix: fix.ID}})
		if len(findings) == 1 && len(again.Changes) > 0 {
			t.Errorf("%s:%s on %v changes more when run twice", id, fix.ID, w.Case.Files)
		}
		if first == "" {
			first = Summary(p.After())
		}
	}
	return first
}

func TestMisplacedKeys(t *testing.T) {
	t.Parallel()
	for typed, want := range map[string]string{
		`{"defaultMode": "plan"}`:                                                  "Plan/Plan",
		`{"permission-mode": "acceptEdits"}`:                                       "Accept edits/Accept edits",
		`{"permissionMode": "plan"}`:                                               "Plan/Plan",
		`{"permissions.defaultMode": "plan"}`:                                      "Plan/Plan",
		`{"permissions": {"default_mode": "plan"}}`:                                "Plan/Plan",
		`{"dangerouslySkipPermissions": true}`:                                     "Bypass/Manual",
		`{"permissions": {"dangerously-skip-permissions": true}}`:                  "Bypass/Manual",
		`{"bypassPermissionsMode": true}`:                                          "Bypass/Manual",
		`{"allowDangerouslySkipPermissions": true}`:                                "Auto/Auto",
		`{"bypassPermissionsModeAccepted": true}`:                                  "Auto/Auto",
		`{"permissions": {"skipDangerousModePermissionPrompt": true}}`:             "Auto/Auto",
		`{"disableBypassPermissionsMode": "enforce"}`:                              "Auto/Auto",
		`{"allowedTools": ["Bash(a)"], "permissions": {"allow": ["Bash(b)"]}}`:     "allow Bash(b); allow Bash(a)",
		`{"allow": ["Read"]}`:                                                      "allow Read",
		`{"disallowedTools": "Bash(a), Bash(b)"}`:                                  "deny Bash(a); deny Bash(b)",
		`{"additionalDirectories": ["/srv"]}`:                                      "dir /srv",
		`{"permissions": {"allowed_tools": ["Read"]}}`:                             "allow Read",
		`{"permissions": {"require_approval": ["Bash"]}}`:                          "ask Bash",
		`{"permissions": {"dney": ["Bash"]}}`:                                      "deny Bash",
		`{"permissions": {"write": {"deny": ["dist/**"]}}}`:                        "deny Edit(dist/**)",
		`{"permissions": {"Read:~/.claude/**": true}}`:                             "allow Read(~/.claude/**)",
		`{"permissions": {"file_write": "ask"}}`:                                   "ask Edit(**)",
		`{"permissions": {"command_execution": {"git *": "deny"}}}`:                "deny Bash(git *)",
		`{"Permissions": {"deny": ["Read(.env)"]}}`:                                "deny Read(.env)",
		`{"ignorePatterns": ["*.pem"]}`:                                            "deny Read(*.pem)",
		`{"permissions": {"deny": ["Bash(a)"]}, "permissions": {"ask": ["Read"]}}`: "deny Bash(a); ask Read",
		`{"permissions": {"deny": ["Bash(a)"], "deny": ["Bash(b)"]}}`:              "deny Bash(b); deny Bash(a)",
		`{"permissions": {"hooks": {"Stop": []}}}`:                                 "Auto/Auto",
		`{"mcpServers": {"a": {}}}`:                                                "",
	} {
		if got := prove(t, With(t, Files{User: typed}), "misplaced-key"); got != want {
			t.Errorf("%s: got %q, want %q", typed, got, want)
		}
	}
}

func TestRepairs(t *testing.T) {
	t.Parallel()
	for typed, want := range map[string]string{
		`{"permissions": {"deny": ["Read(a)",],},}`:                                   "deny Read(a)",
		"{\"permissions\": {\"deny\": [\"Read(a)\"\n\"Read(b)\"]}}":                   "deny Read(a); deny Read(b)",
		"// c\n{\"permissions\": /* c */ {\"deny\": [\"Read(a)\"]}}":                  "deny Read(a)",
		"{“permissions”: {'deny':\u00a0[\"Read(a)\"], defaultMode: \"Plan\"}}":        "Plan/Plan; deny Read(a)",
		`{"permissions": {"allow": ["Bash(dir C:\Users\new)"]}}`:                      `allow Bash(dir C:\Users\new)`,
		`{"permissions": {"defaultMode": "allowEdits"}}`:                              "Accept edits/Accept edits",
		`{"permissions": {"deny": "Read(a)", "ask": null}}`:                           "deny Read(a)",
		`{"permissions": {"disableAutoMode": true}, "cleanupPeriodDays": "30"}`:       "Manual/Manual",
		`{"permissions": {"disableBypassPermissionsMode": false}, "statusLine": "x"}`: "Auto/Auto",
		`{"permissions": ["Bash(a)"]}`:                                                "allow Bash(a)",
		`{"model": 5, "permissions": {"deny": ["Read(a)"]}}`:                          "deny Read(a)",
		`{"permissions": {"deny": ["Read(a)"]}`:                                       "",
		`{"permissions": {"allow": ["Bash(echo "a")"]}}`:                              "",
	} {
		if got := prove(t, With(t, Files{User: typed}), "rejected-file"); got != want {
			t.Errorf("%s: got %q, want %q", typed, got, want)
		}
	}
}

// Each row is a rule as people type it, and the rules that the first fix leaves.
var rewrites = map[fixes.CheckID][][2]string{
	"inert-rule": {
		{
			"deny Write(dist/**)",
			"deny Edit(dist/**)",
		}, {"deny MultiEdit(a)", "deny Edit(a)"}, {"allow NotebookEdit(a)", "allow Edit(a)"},
		{"deny Glob(a)", "deny Read(a)"},
		{
			"allow *",
			"Auto/Auto",
		}, {"allow mcp__*", "Auto/Auto"}, {"allow mcp__git*", "allow mcp__git"}, {"deny mcp__a__b(*)", "deny mcp__a__b"},
		{"deny mcp__a:*", "deny mcp__a"},
		{
			"deny MCP(a)",
			"deny mcp__a",
		}, {"allow Bash:*", "allow Bash"}, {"allow MultiEdit:*", "allow Edit"}, {"allow Edit(!dist)", "ask Edit(dist)"},
		{
			"deny Bash(git:*push*)",
			"deny Bash(git *push*)",
		}, {"allow Bash(git -C :* diff:*)", "allow Bash(git -C * diff *)"}, {"deny Bash(make :*)", "deny Bash(make *)"},
		{
			"deny Bash(make: *)",
			"deny Bash(make *)",
		}, {"deny Bash(git * push:*)", "deny Bash(git * push*)"}, {"allow Bash(./scripts/:*)", "allow Bash(./scripts/*)"},
		{
			"allow /my/path",
			"allow Read(//my/path/**)",
		}, {"deny .env", "deny Read(.env)"}, {"deny git push", "deny Bash(git push *)"}, {"allow Search", "allow Grep"},
		{
			"allow Fetch",
			"allow WebFetch",
		}, {"deny WebSerch", "deny WebSearch"}, {"allow LS", "Auto/Auto"}, {"allow TodoRead", "Auto/Auto"},
		{"deny SlashCommand", "deny Skill"},
		{
			"deny bash(rm *)",
			"deny Bash(rm *)",
		}, {"deny Bash (rm *) ", "deny Bash(rm *)"}, {"deny Bash(rm *", "deny Bash(rm *)"},
		{"deny Bash(rm):*", "deny Bash(rm:*)"},
		{
			"deny Bash()",
			"deny Bash",
		}, {"deny Bash(command:rm *)", "deny Bash(rm *)"}, {"deny Read(file_path:.env)", "deny Read(.env)"},
		{"deny WebSearch(a)", "deny WebSearch"},
		{
			"deny WebFetch(https://a.com/*)",
			"deny WebFetch(domain:a.com)",
		}, {"deny WebFetch(url:a.com)", "deny WebFetch(domain:a.com)"},
		{
			"deny write(*.{key,pem})",
			"deny Edit(*.key); deny Edit(*.pem)",
		}, {"deny Bash(curl, wget)", "deny Bash(curl *); deny Bash(wget *)"},
		{
			"allow Bash(a), Bash(b)",
			"allow Bash(a); allow Bash(b)",
		}, {"allow Bash(cd * && make)", "Auto/Auto"}, {"ask Bash(make && make install)", "Auto/Auto"},
		{"deny Bash(make\u00a0*)", "deny Bash(make *)"}, {"deny Read(!a)", "Auto/Auto"},
		{`deny Bash(del C\:/:*)`, "deny Bash(del C:/*)"}, {`deny Read(a\?b)`, "deny Read(a?b)"},
	},
	"wrong-anchor": {
		{
			"deny Read(/home/dev/.ssh/**)",
			"deny Read(~/.ssh/**)",
		}, {"deny Edit(/etc/**)", "deny Edit(//etc/**)"}, {"deny Read($HOME/.aws/**)", "deny Read(~/.aws/**)"},
		{
			"deny Read(${CLAUDE_PROJECT_DIR}/.env)",
			"deny Read(./.env)",
		}, {`deny Read(src\lib\**)`, "deny Read(src/lib/**)"}, {`deny Read(C:\Users\a\**)`, "deny Read(//c/Users/a/**)"},
		{"allow Read(../notes/**)", "allow Read(~/notes/**)"}, {"deny Read(/secrets/**)", "deny Read(./secrets/**)"},
	},
	"leaky-deny": {
		{
			"deny Bash(git push *)",
			"deny Bash(git push *); deny Bash(git -* push *); deny Bash(git -* push)",
		}, {"deny Bash(sudo)", "deny Bash(sudo); deny Bash(sudo *)"},
		{
			"deny Edit",
			"deny Edit; deny Write",
		}, {"deny Bash(npm install:*)", "deny Bash(npm install:*); deny Bash(npm i *); deny Bash(npm add *)"},
	},
	"broad-allow": {
		{
			"allow Bash",
			"Auto/Auto",
		}, {"allow Bash(python3:*)", "allow Bash(python3 -m pytest *); allow Bash(python3 -m unittest *)"},
		{"allow Bash(timeout *)", "Auto/Auto"},
		{"allow Bash(permtui *)", "allow Bash(permtui check *); allow Bash(permtui why *); allow Bash(permtui reach *)"},
		{"allow Bash(permtui undo:*)", "Auto/Auto"},
		{
			"allow Bash(git * status *)",
			"allow Bash(git status *)",
		}, {"allow Bash(* --version)", "Auto/Auto"},
		{"allow Bash(uv run *)", "allow Bash(uv run pytest *); allow Bash(uv run ruff *)"},
		{"allow Bash(git *)", "allow Bash(git add *); allow Bash(git commit *); allow Bash(git fetch *)"},
		{"allow Bash(npm *)", "allow Bash(npm test *); allow Bash(npm run build *); allow Bash(npm run lint *)"},
		{"allow Bash(uv *)", "allow Bash(uv sync *); allow Bash(uv run pytest *); allow Bash(uv run ruff *)"},
		{"allow Bash(pnpx tsx *)", "Auto/Auto"}, {"allow Bash(node -e ' *)", "Auto/Auto"},
		{
			"allow Bash(php artisan tinker *)",
			"Auto/Auto",
		}, {"allow Bash(cmd /c *)", "Auto/Auto"}, {"allow Bash(sqlite3 *)", "Auto/Auto"},
		{"allow Bash(python3 - *)", "Auto/Auto"},
	},
	"leftover-rule": {
		{"allow Bash(done)", "Auto/Auto"},
		{"allow Bash(for f in *.go)", "Auto/Auto"},
		{"allow Bash(kill 12345)", "Auto/Auto"},
		{"allow Bash(git commit -m 'a')", "Auto/Auto"},
	},
	"secret-in-rule": {{"allow Bash(TOKEN=abc make)", "Auto/Auto"}},
}

func withRule(row string) string {
	list, text, _ := strings.Cut(row, " ")
	lists := map[string][]string{list: {text}}
	return Rules(lists["allow"], lists["ask"], lists["deny"])
}

func TestRuleFixes(t *testing.T) {
	t.Parallel()
	for id, rows := range rewrites {
		for _, row := range rows {
			w := With(t, Files{User: withRule(row[0])})
			dead := id == "inert-rule" || id == "wrong-anchor"
			want := row[1]
			if dead && strings.HasPrefix(want, "deny") {
				want = row[0] + "; " + want // a deny or ask rule stays beside its correction
			}
			if got := prove(t, w, id); got != want {
				t.Errorf("%s: got %q, want %q", row[0], got, want)
			}
			if found := findingsOf(Resolved(w), id); dead && strings.HasPrefix(row[1], "deny") &&
				(len(found) == 0 || found[0].Severity != fixes.Error) {
				t.Errorf("%s protects nothing, but is no error", row[0])
			}
		}
	}
}

func TestFixesAcrossFiles(t *testing.T) {
	t.Parallel()
	const panelBypass = `{"claudeCode.initialPermissionMode": "bypassPermissions"}`
	for _, c := range []struct {
		id    fixes.CheckID
		files Files
		want  string
	}{
		{"ignored-mode", Files{Local: StartingIn(settings.Bypass)}, "Bypass/Manual"},
		{"ignored-mode", Files{Local: StartingIn(settings.Bypass), Shared: StartingIn(settings.Plan)}, "Bypass/Manual"},
		{"ignored-mode", Files{Shared: StartingIn(settings.Bypass)}, "Manual/Auto"},
		{"mode-drift", Files{User: StartingIn(settings.Plan), Local: StartingIn(settings.AcceptEdits)}, "Plan/Plan"},
		{"mode-disabled", Files{User: StartingIn(settings.Auto), Policy: `{"disableAutoMode": "disable"}`}, "Manual/Manual"},
		{"surface-drift", Files{Editor: `{"claudeCode.initialPermissionMode": "plan"}`}, "Auto/Auto"},
		{"surface-drift", Files{Editor: `{"claudeCode.x": 1}`, User: StartingIn(settings.Bypass)}, "Bypass/Bypass"},
		{"vscode-bypass-switch", Files{Editor: panelBypass}, "Auto/Bypass"},
		{"vscode-ignored-value", Files{Workspace: `{"claudeCode.initialPermissionMode": "plan"}`}, "Auto/Plan"},
		{"vscode-ignored-value", Files{Workspace: panelBypass}, "Auto/Auto"},
		{"vscode-ignored-value", Files{Editor: `{"claudeCode.initialPermissionMode": "dontAsk"}`}, "Don't ask/Don't ask"},
		{"vscode-ignored-value", Files{Editor: `{"claude-code.dangerously": true}`}, "Auto/Bypass"},
		{"vscode-ignored-value", Files{Editor: panelBypass[:len(panelBypass)-1] +
			`, "allowDangerouslySkipPermissions": true}`}, "Auto/Bypass"},
		{"unloaded-file", Files{Project + "/.claudeignore": "# c\r\n*.pem\r\n!a.pem\r\n/dist/\r\n"},
			"deny Read(*.pem); deny Read(!a.pem); deny Read(/dist/)"},
		{"unloaded-file", Files{Home + "/.claude-code/config.json": StartingIn(settings.Plan)}, "Plan/Plan"},
		{"unloaded-file", Files{Home + "/.claude-code/config.json": `{"allowedTools": ["Bash(a)"]}`}, "allow Bash(a)"},
		{"unloaded-file", Files{State: `{"projects": {"/home/dev/app": {"allowedTools": ["Bash(a)"]}}}`}, "allow Bash(a)"},
		{"inert-rule", Files{User: `{"permissions": {"additionalDirectories": ["/srv/**"]}}`}, "dir /srv"},
		{"wrong-anchor", Files{User: `{"permissions": {"additionalDirectories": ["$HOME/a"]}}`}, "dir /home/dev/a"},
		{"shadowed-rule", Files{User: Denying("Read(~/a/**)"), Local: Allowing("Read(~/a/b/*.go)")}, "deny Read(~/a/**)"},
		{"redundant-rule", Files{Local: Allowing("Bash(git log:*)", "Bash(git log *)", "Bash(git log -1)", "Edit(src/**)",
			"Edit(src/a/*.go)", "mcp__a__b", "mcp__a")},
			"allow Bash(git log:*); allow Edit(src/**); allow mcp__a"},
		{"leftover-rule", Files{Local: Allowing("Bash(git add a)", "Bash(git add b)", "Bash(git add -A)", "Bash(rm a)",
			"Bash(rm b)", "Bash(rm c)", "Bash(node a)", "Bash(node b)", "Bash(node c)")},
			"allow Bash(git add *); allow Bash(rm a); allow Bash(rm b); allow Bash(rm c); allow Bash(node a); allow Bash(node b); allow Bash(node c)"},
	} {
		if got := prove(t, With(t, c.files), c.id); got != c.want {
			t.Errorf("%s on %v: got %q, want %q", c.id, c.files, got, c.want)
		}
	}
}
