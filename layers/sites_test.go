package layers_test

import (
	"fmt"
	"strings"
	"testing"

	"permtui/layers"
	. "permtui/layers/layerstest"
	"permtui/layers/settings"
)

// sitesOf has a line for each site: its job, its own allow rules, any mode, and its first doubt.
func sitesOf(stack *layers.Stack) string {
	var lines []string
	for _, site := range stack.Sites {
		line := fmt.Sprint(site.Job, " ", settings.Texts(site.Allowed))
		if site.Launch.SkipPrompts {
			line += " bypass"
		}
		if len(site.Doubts) > 0 {
			line += " ? " + string(site.Doubts[0].Text)
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

func TestSites(t *testing.T) {
	t.Parallel()
	const container = Project + "/.devcontainer/devcontainer.json"
	run := func(script string) Files { return Files{Workflow: ScriptWorkflow(script)} }
	args := func(text string) Files { return Files{Workflow: ActionWorkflow("v1", "claude_args: "+text)} }
	withStep := func(step string, files Files) Files {
		files[Workflow] = strings.Replace(files[Workflow], "steps:\n", "steps:\n      - "+step+"\n", 1)
		return files
	}
	withEnv := func(files Files) Files {
		files[Workflow] = "env: {TOOLS: 'Edit,Write'}\n" + files[Workflow]
		return files
	}
	const composite = "inputs: {tools: {default: Read}}\nruns:\n  steps:\n    - uses: anthropics/claude-code-action@v1\n" +
		"      with: {claude_args: '--allowedTools ${{ inputs.tools }}'}\n"
	for _, c := range []struct {
		files Files
		want  string // how the summary starts; empty for no site
	}{
		{args(`>-` + "\n  --allowedTools \"Bash(a b), Edit\" Write\n  --allowed-tools=Read"), "claude [Bash(a b) Edit Write Read]"},
		{args(`--allowedTools Bash(a b)`), "claude [Bash(a,b)]"},
		{withEnv(args("--allowedTools ${{ env.TOOLS }}")), "claude [Edit Write]"},
		{withStep(`run: echo TOOLS=Bash >> $GITHUB_ENV`, withEnv(args("--allowedTools ${{ env.TOOLS }}"))), "claude [] ? the value of $TOOLS"},
		{args(`--allowedTools "Edit,Bash(a ${{ vars.B }})"`), "claude [Edit] ? the value of ${{ vars.B }}"},
		{args(`--append-system-prompt "${{ github.event.comment.body }}"`), "claude [] ? the value of ${{ github.event.comment.body }}"},
		{args(`--settings /home/dev/.claude/settings.json`), "claude [] ? its settings file"},
		{withStep("run: cp ci.json ~/.claude/settings.json", args("--verbose")), "claude [] ? an earlier step"},
		{Files{Workflow: ActionWorkflow("0123abc # v0.0.63", "allowed_tools: |\n  Edit # ours\n  Bash(a b)")}, "claude [Edit Bash(a b)]"},
		{Files{Workflow: ActionWorkflow("0123abc", "allowed_tools: Edit")}, "claude [Edit]"},
		{Files{Workflow: "\ufeff" + strings.ReplaceAll(args("|\n  --allowedTools Edit\n  --dangerously-skip-permissions")[Workflow], "\n", "\r\n")}, "claude [Edit] bypass"},
		{Files{Workflow: "jobs: {a: {steps: [{uses: ./bot, with: {tools: Bash}}, {uses: ./bot}]}}", Project + "/bot/action.yml": composite}, "a [Bash]\na [Read]"},
		{Files{Workflow: "jobs: {a: {steps: [{uses: ann/claude-bot@v1, with: {allowed_tools: Bash}}]}}"}, "a [] ? permtui does not know what ann/claude-bot"},

		{run("cat a | timeout 60 claude -p \"$PROMPT\" \\\n  --allowedTools 'Bash(a b)' Edit > out"), "claude [Bash(a b) Edit]"},
		{run(`OUT=$(claude --dangerously-skip-permissions --print "$(cat a)")`), "claude [] bypass"},
		{run("FLAGS=(--allowedTools 'Bash(a b)')\nclaude -p go \"${FLAGS[@]}\""), "claude [Bash(a b)]"},
		{run("F=-p\nif a; then F=$G; fi\nclaude -p go $F"), "claude [] ? the value of $F"},
		{withEnv(run(`claude -p go --allowedTools "$TOOLS"`)), "claude [Edit Write]"},
		{run(`docker run a bash -c 'claude -p go --allowedTools Edit'`), "claude [Edit]"},
		{run("DB_PASSWORD=opensesame\nclaude -p go --allowedTools \"Bash(a $DB_PASSWORD)\""), "claude [] ? the value of $DB_PASSWORD"},
		{Files{Workflow: "env: {DB_PASSWORD: opensesame}\n" + args(`--allowedTools "Bash(a ${{ env.DB_PASSWORD }})"`)[Workflow]}, "claude [] ? the value of ${{ env.DB"},
		{run(`cd web && claude -p go`), "claude [] ? it starts in another folder"},
		{run(`$CLAUDE_BIN -p go --dangerously-skip-permissions # claude`), "claude [] ? it starts Claude Code in a way"},
		{Files{Workflow: ScriptWorkflow("./ci/ask.sh"), Project + "/ci/ask.sh": "claude -p go --allowedTools Edit"}, "claude [Edit]"},
		{Files{Workflow: ScriptWorkflow("./bin/ask"), Project + "/bin/ask": "claude -p go --allowedTools Edit"}, "claude [Edit]"},
		{Files{Workflow: ScriptWorkflow("source ./.env\ncat ./token"), Project + "/.env": "claude -p go", Project + "/token": "claude -p go"}, ""},
		{Files{
			Workflow:             ScriptWorkflow(`bash "$GITHUB_WORKSPACE/ci/a.sh"`),
			Project + "/ci/a.sh": `"$(dirname "$0")/b.sh"`, Project + "/ci/b.sh": "claude -p go --allowedTools Edit # see a.sh",
		}, "claude [Edit]"},
		{Files{
			Workflow:                    "jobs: {a: {steps: [{uses: ./bot}]}}",
			Project + "/bot/action.yml": "runs: {steps: [{run: '${{ github.action_path }}/a.sh'}]}", Project + "/bot/a.sh": "claude -p go",
		}, "a []"},
		{Files{Workflow: "jobs: {a: {steps: [{run: ./a.sh, working-directory: web}]}}", Project + "/web/a.sh": "claude -p go"}, "a [] ? it starts in another folder"},
		{Files{Workflow: ScriptWorkflow("./a.sh"), Project + "/a.sh": "FILES=(\nb.sh\n)\nshellcheck b.sh", Project + "/b.sh": "claude -p go"}, ""},
		{run("cat a | claude --settings '{}'\nclaude -cp go"), "claude []\nclaude []"},
		{run("docker run -i a bash <<'END'\nclaude -p go --allowedTools Edit\nEND"), "claude [Edit]"},
		{run("claude -p go\n$TOOL --dangerously-skip-permissions"), "claude []\nclaude [] ? it starts Claude Code in a way"},
		{run("F=--verbose\nfor F in a b; do claude -p go $F; done"), "claude [] ? the value of $F"},
		{run(`claude -p "${{ github.event.commits[0].message }}"`), "claude [] ? the value of ${{ github.event.commits"},
		{run(`claude -p "${{ github.event.pull_request.head.ref }}"`), "claude [] ? the value of ${{ github.event.pull"},
		{Files{Workflow: ActionWorkflow("v1", `settings: '{"env": {"A": "${{ github.event.issue.title }}"}}'`)}, "claude [] ? the value of"},
		{Files{Workflow: "jobs: {a: {uses: ann/ci/.github/workflows/ai.yml@v1, with: {allowed_tools: Bash}}}"}, "a [] ? permtui does not know what ann/ci"},
		{Files{Workflow: "jobs: {a: {uses: ann/ci/.github/workflows/claude.yml@v1}}"}, "a [] ? permtui does not know what ann/ci"},
		{run(strings.Repeat("claude -p go --allowedTools $T\n", 100) + "T=" + strings.Repeat("Edit,", 3000)), " [] ? permtui cannot read the file"},
		{run("sudo mkdir /opt/claude -p\npnpm add -g @anthropic-ai/claude-code $FLAGS\nclaude mcp add a -- b -p 80"), ""},
		{run("npm i -g @anthropic-ai/claude-code\nclaude --version\nmkdir -p claude\necho claude -p go"), ""},

		{Files{container: `{"postStartCommand": {"a": ["claude", "-p", "go", "--allowedTools", "Bash(a b)"]},}`}, " []\npostStartCommand [Bash(a b)]"},
		{Files{container: "{}", Project + "/.devcontainer/up.py": `s["defaultMode"] = mode`}, " [] ? .devcontainer/up.py sets up"},
		{Files{container: "{}", Project + "/.devcontainer/.zshrc": "alias yolo='claude --dangerously-skip-permissions'"}, "yolo [] bypass"},
		{Files{container: `{"build": {"dockerfile": "../Dockerfile"}}`, Project + "/Dockerfile": `RUN echo "alias c='claude --allowedTools Edit'" >> a`}, "c [Edit]"},
		{Files{container: "{}", Project + "/.devcontainer/Dockerfile": `RUN echo 'c() { claude --allowedTools Bash "$@"; }' >> a`}, " [] ? .devcontainer/Dockerfile sets up"},
		{Files{container: `{"image": "a"}`, Workflow: "jobs: [not yaml"}, ""},
	} {
		got := sitesOf(With(t, c.files).Load())
		hasOtherDoubt := strings.Contains(got, "?") != strings.Contains(c.want, "?")
		if !strings.HasPrefix(got, c.want) || c.want == "" && got != "" || hasOtherDoubt {
			t.Errorf("%v:\ngot  %s\nwant %s", c.files, got, c.want)
		}
	}
}

func TestAWorkflowThatMultipliesIsRefused(t *testing.T) {
	t.Parallel()
	calls := strings.Repeat("{uses: ./bot},", 20)
	w := With(t, Files{
		Workflow:                    "jobs: {a: {steps: [" + calls + "]}}",
		Project + "/bot/action.yml": "runs: {steps: [" + calls + "]}",
	})
	if got := sitesOf(w.Load()); !strings.Contains(got, "past permtui's limit") {
		t.Error(got)
	}
}
