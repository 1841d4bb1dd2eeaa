package layerstest

import "strings"

// Workflow is where tests put a workflow.
const Workflow = Project + "/.github/workflows/claude.yml"

const workflowStart = "on: issue_comment\njobs:\n  claude:\n    steps:\n"

// ActionWorkflow uses a version of the official action on line 5. Its inputs start on line 7.
func ActionWorkflow(version string, inputs ...string) string {
	return workflowStart + "      - uses: anthropics/claude-code-action@" + version + "\n        with:" + setIn(inputs...)
}

// ScriptWorkflow runs a script, which starts on line 6.
func ScriptWorkflow(script string) string { return workflowStart + "      - run: |" + setIn(script) }

func setIn(lines ...string) string {
	return strings.ReplaceAll("\n"+strings.Join(lines, "\n"), "\n", "\n          ") + "\n"
}
