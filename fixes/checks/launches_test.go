package checks_test

import (
	"fmt"
	"strings"
	"testing"

	"permtui/fixes"
	. "permtui/fixes/fixestest"
	. "permtui/layers/layerstest"
)

func TestChecksOfLaunches(t *testing.T) {
	t.Parallel()
	const everyone = `allowed_non_write_users: "*"`
	action := func(inputs ...string) string { return ActionWorkflow("v1", inputs...) }
	args := func(text string) string { return action("prompt: go", "claude_args: "+text) }
	bypass := ScriptWorkflow("claude -p go --dangerously-skip-permissions")
	asking := func(rule string) string { return Rules(nil, []string{rule}, nil) }
	for _, c := range []struct {
		check            fixes.CheckID
		workflow, shared string
		want             string // the severity and line of each finding
	}{
		{"open-workflow", bypass, "", "warning:6"},
		{"open-workflow", action(everyone, `claude_args: --allowedTools "Read,Bash(python:*)"`), "", "warning:8"},
		{"open-workflow", action(everyone, "claude_args: --permission-mode bypassPermissions"), "", "warning:8"},
		{"open-workflow", action(`allowed_bots: "*"`, `settings: '{"permissions": {"allow": ["Bash"]}}'`), "", "warning:8"},
		{"open-workflow", action(everyone, "prompt: /triage 1"), "", "warning:5"},
		{"open-workflow", strings.Replace(bypass, "    steps", "    if: github.actor == 'ann'\n    steps", 1), "", "note:7"},
		{"open-workflow", strings.Replace(bypass, "    steps", "    if: github.actor != 'a-bot'\n    steps", 1), "", "warning:7"},
		{"open-workflow", args("--dangerously-skip-permissions"), "", "note:8"},
		{"open-workflow", args(`--allowedTools "Bash(python:*)"`), "", ""},
		{"open-workflow", action(everyone, `claude_args: --allowedTools "Bash(gh issue view:*)"`), "", ""},
		{"open-workflow", action(everyone, "claude_args: --allowedTools Bash --disallowedTools Bash"), "", ""},
		{"open-workflow", action(everyone), Allowing("Bash"), ""}, // a runner's checkout is not trusted
		{"open-workflow", strings.Replace(bypass, "issue_comment", "[push, pull_request]", 1), "", ""},
		{"open-workflow", strings.Replace(bypass, "issue_comment", "{issues: {types: [labeled]}}", 1), "", ""},

		{"ask-in-workflow", args(`--allowedTools "Bash(git push:*)"`), asking("Bash(git push *)"), "warning:4"},
		{"ask-in-workflow", args(`--allowedTools "Bash(git:*)"`), asking("Bash(git push *)"), "warning:4"},
		{"ask-in-workflow", action(), asking("Bash(git *)"), "warning:4"}, // the action commits by itself
		{"ask-in-workflow", action(), asking("Edit"), "warning:4"},
		{"ask-in-workflow", bypass, asking("Bash(rm -rf *)"), "note:4"},
		{"ask-in-workflow", bypass + "      - run: claude -p go --allowedTools 'Bash(git:*)'\n", asking("Bash(git push *)"), "warning:4"},
		{"ask-in-workflow", args(`--allowedTools "Bash(make)"`), asking("Bash(git push *)"), ""},
		{"ask-in-workflow", args(`--allowedTools "Bash(git:*)" --setting-sources user`), asking("Bash(git push *)"), ""},

		{"allow-as-limit", args(`--allowedTools "Bash(make)" --dangerously-skip-permissions`), "", "warning:8"},
		{"allow-as-limit", action("claude_args: --allowedTools Read,Grep"), "", "warning:7"},
		{"allow-as-limit", ActionWorkflow("beta", "allowed_tools: Read,Grep"), "", "warning:7"},
		{"allow-as-limit", args("--allowedTools Read"), `{"permissions": {"defaultMode": "acceptEdits"}}`, "warning:8"},
		{"allow-as-limit", args("--allowedTools Read"), "", "note:8"},
		{"allow-as-limit", action("claude_args: --allowedTools Read --tools Read"), "", ""},
		{"allow-as-limit", action(`claude_args: --allowedTools "Bash(npm test)"`), "", ""},

		{"launch-fault", args("--allowedTools Edit,Bash(gh pr view:*)"), "", "warning:8"},
		{"launch-fault", args("|\n  --max-turns 5 # enough\n  --disallowedTools Bash"), "", "warning:8"},
		{"launch-fault", action("disallowed_tools: Bash"), "", "warning:7"},
		{"launch-fault", action(`settings: '{"permissions": {},}'`), "", "warning:7"},
		{"launch-fault", args("--permission-mode yolo"), "", "warning:8"},
		{"launch-fault", args("--disallowedTools bash"), "", "warning:8"},
		{"launch-fault", action(everyone, "claude_args: --permission-mode auto"), "", "warning:8"},
		{"launch-fault", args("${{ inputs.flags }}"), "", "note:8"},
		{"launch-fault", action(everyone), "", ""},
		{"launch-fault", args("--disallowedTools MultiEdit,LS"), "", ""},
		{"launch-fault", args("|\n  # Ours\n  --allowedTools Bash(make:*)"), "", ""},
	} {
		w := With(t, Files{
			Workflow: c.workflow, Shared: c.shared,
			Project + "/.claude/commands/triage.md": "---\nallowed-tools: Bash(node:*)\n---\n",
		})
		var got []string
		for _, f := range findingsOf(Resolved(w), c.check) {
			got = append(got, fmt.Sprint(f.Severity, ":", f.Line()))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s on %s%s\ngot %v, want %q", c.check, c.workflow, c.shared, got, c.want)
		}
	}
}

func TestADevContainersModeThatDoesNotStart(t *testing.T) {
	t.Parallel()
	for mode, want := range map[string]int{"acceptEdits": 0, "AcceptEdits": 1, "bypassPermissions": 1} {
		text := `{"customizations": {"vscode": {"settings": {"claudeCode.initialPermissionMode": "` + mode + `"}}}}`
		if got := findingsOf(Resolved(With(t, Files{Project + "/.devcontainer.json": text})), "launch-fault"); len(got) != want {
			t.Errorf("%s has %d findings", mode, len(got))
		}
	}
}

func TestLaunchesWithTheSameDoubtAreOneNote(t *testing.T) {
	t.Parallel()
	w := With(t, Files{Workflow: ScriptWorkflow("claude -p a $A\nclaude -p b $A\nclaude -p c $A")})
	found := findingsOf(Resolved(w), "launch-fault")
	if len(found) != 1 || !strings.Contains(string(found[0].Message), "2 other places") {
		t.Errorf("there are %d findings", len(found))
	}
}
