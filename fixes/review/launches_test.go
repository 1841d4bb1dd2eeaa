package review_test

import (
	"strings"
	"testing"

	. "permtui/layers/layerstest"
)

func TestLaunchesAreCompared(t *testing.T) {
	t.Parallel()
	const container = Project + "/.devcontainer/devcontainer.json"
	action := func(inputs ...string) Files { return Files{Workflow: ActionWorkflow("v1", inputs...)} }
	args := func(text string) Files { return action("prompt: go", "claude_args: "+text) }
	run := func(script string) Files { return Files{Workflow: ScriptWorkflow(script)} }
	and := func(files Files, name, text string) Files {
		files[name] = text
		return files
	}
	panel := func(keys string) Files {
		return Files{container: "// Ours\n{\"customizations\": {\"vscode\": {\"settings\": {\n" + keys + "}}}}"}
	}
	job := func(keys string) Files {
		return Files{Workflow: strings.Replace(ScriptWorkflow("claude -p go"), "    steps", "    "+keys+"\n    steps", 1)}
	}
	const scrub = "CLAUDE_CODE_SUBPROCESS_ENV_SCRUB"
	const at = " .github/workflows/claude.yml:"
	for _, c := range []struct {
		before, after Files
		want          string // how the whole summary starts; empty for no change at all
	}{
		{args("--max-turns 5"), args("--dangerously-skip-permissions"), "+" + at + "8 Claude Code will start in Bypass mode instead of Manual"},
		{args(`--allowedTools Edit`), args("|\n  --allowedTools Edit\n  --allowedTools 'Bash(python:*)'"), "+" + at + "10 Bash(python:*) will be allowed | python"},
		{args(`--disallowedTools Bash`), args("--verbose"), "+" + at + "8 Bash will no longer be denied | ls"},
		{args(`--disallowedTools WebFetch`), args("--verbose"), "+" + at + "8 WebFetch will no longer be denied"},
		{action(), action("claude_args: --allowedTools Write"), "+" + at + "7 Write will be allowed"},
		{args(`--tools Read`), args("--tools Read,Bash"), "+" + at + "5 Claude will have more tools"},
		{args("--dangerously-skip-permissions"), args(`--allowedTools "Bash(make:*)"`), "-" + at + "5 Claude Code will start in Manual mode instead of Bypass"},
		{action("prompt: go"), action(), "+" + at + "5 Claude Code will start in Accept edits mode instead of Manual"},
		{action("prompt: go"), action("prompt: go", "settings: |\n  {\"permissions\":\n  {\"allow\": [\"Bash\"]}}"), "+" + at + "10 Bash will be allowed"},
		{and(args("--settings ci.json"), Project+"/ci.json", "{}"), Files{Project + "/ci.json": Allowing("WebFetch")}, "+ ci.json:4 WebFetch will be allowed"},
		{and(args("--allowedTools Bash"), Shared, Denying("Bash(curl *)")), args("--allowedTools Bash --setting-sources user"), "+" + at + "5 Bash(curl *) will no longer be denied"},
		{Files{Workflow: ActionWorkflow("beta", "allowed_tools: Edit")}, Files{Workflow: ActionWorkflow("beta", "allowed_tools: Bash")}, "+" + at + "7 Bash will be allowed"},
		{action("prompt: go"), action("prompt: go", `allowed_non_write_users: "*"`), "+" + at + "5 People outside your team will be able"},
		{nil, args("--verbose"), "+" + at + "5 Claude Code will start with nobody watching, in Manual"},
		{run("claude -p go"), run("npx @anthropic-ai/claude-code -p go --permission-mode acceptEdits"), "+" + at + "6 Claude Code will start in Accept edits mode instead of Manual"},
		{job("env: {" + scrub + ": 1}"), run("claude -p go"), "+" + at + "5 Commands will see the job's secrets"},
		{run("export " + scrub + "=1\nclaude -p go"), run("claude -p go"), "+" + at + "5 Commands will see the job's secrets"},
		{run("env " + scrub + "=1 claude -p go"), run("claude -p go"), "+" + at + "5 Commands will see the job's secrets"},
		{action(`allowed_non_write_users: "*"`, "prompt: go"), action("prompt: go"), "-" + at + "5 Fewer people"},
		{job("if: github.event.sender.id == 7"), run("claude -p go"), "+" + at + "5 People outside your team will be able"},
		{job("if: contains('ann bob', github.actor)"), run("claude -p go"), "+" + at + "5 People outside your team will be able"},
		{job("if: false"), run("claude -p go"), "+" + at + "5 Claude Code will start"},
		{args("--allowedTools Bash"), args(`--allowedTools "Bash(npm test)"`), "-" + at + "8 Bash will no longer be allowed"},
		{run("claude -p go"), run("make"), "-" + at + "1 Claude Code will no longer be started"},
		{Files{container: "{}"}, panel(`"claudeCode.allowDangerouslySkipPermissions": true, "claudeCode.initialPermissionMode": "bypassPermissions"`), "+ .devcontainer/devcontainer.json:3 Claude Code will start in Bypass mode instead of Auto"},
		{Files{container: "{}"}, Files{Project + "/.devcontainer/Dockerfile": `RUN echo "alias claude='claude --dangerously-skip-permissions'" >> ~/.bashrc`}, "+ .devcontainer/devcontainer.json:1 Claude Code will start in Bypass mode instead of Auto"},

		{args("--verbose"), args("${{ vars.FLAGS }}"), "?" + at + "8 The effect is unknown, because the value of ${{ vars.FLAGS }}"},
		{args("--verbose"), args("--mcp-config servers.json"), "?" + at + "8 This adds or changes the flag --mcp-config"},
		{action("prompt: go"), action("prompt: go", "settings: |\n  {\n  \"novel\": 1}"), "?" + at + "10 The key novel is new"},
		{and(action(`settings: '{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "sh a.sh"}]}]}}'`), Project+"/a.sh", "exit 2"), Files{Project + "/a.sh": "exit 0"}, "? a.sh:1 a.sh has changed"},
		{args("--strict-mcp-config"), args("--verbose"), "?" + at + "8 This removes the flag --strict-mcp-config"},
		{run("F=$(a)\nclaude -p go $F"), run("F=$(b)\nclaude -p go $F"), "?" + at + "6 The effect is unknown, because the value of $(b)"},
		{action(`allowed_non_write_users: "*"`), action(`allowed_non_write_users: "*"`, "claude_args: --dangerously-skip-permissions"), "?" + at + "5 The flags ask for Bypass mode"},
		{job("permissions: {contents: read}"), run("claude -p go"), "?" + at + "1 This adds the repository's default"},
		{and(run("CLAUDE_CONFIG_DIR=ci claude -p go"), Project+"/ci/settings.json", "{}"), Files{Project + "/ci/settings.json": Allowing("Bash")}, "?" + at + "5 This adds or changes the variable"},
		{args("--verbose"), Files{Workflow: "jobs: [claude"}, "?" + at + "1 The effect is unknown, because permtui cannot read the file"},

		{args("--model claude-opus-4-5"), args("--model claude-opus-4-6 --max-turns ${{ vars.TURNS }}"), ""},
		{args("${{ vars.FLAGS }}"), action("prompt: stop", "claude_args: ${{ vars.FLAGS }}"), ""},
		{args(`--allowedTools "Edit,Bash(make)"`), args(`--allowed-tools "Bash(make)" Edit`), ""},
		{args("--allowedTools Bash"), Files{Workflow: strings.Replace(args("--allowedTools Bash")[Workflow], "claude:", "bot:", 1)}, ""},
		{run(`claude -p "$A"`), run(`claude -p "$(cat prompt.md)" --output-format json`), ""},
		{Files{container: "{}"}, Files{container: `{"customizations": {"vscode": {"extensions": ["anthropic.claude-code"]}}}`}, ""},
	} {
		w := committed(t, c.before)
		for name, text := range c.after {
			w.Write(name, text)
		}
		if got := summary(t, w); !strings.HasPrefix(got, c.want) || c.want == "" && got != "" {
			t.Errorf("from %v\nto %v:\ngot  %s\nwant %s", c.before, c.after, got, c.want)
		}
	}
}
