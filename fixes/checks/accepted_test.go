package checks_test

import (
	"strings"
	"testing"

	"permtui/fixes"
	. "permtui/fixes/fixestest"
	"permtui/layers/expectation"
	. "permtui/layers/layerstest"
)

func TestAcceptingAFindingHidesNoOther(t *testing.T) {
	t.Parallel()
	open := ScriptWorkflow("claude -p go --allowedTools Bash")
	screened := strings.Replace(open, "    steps", "    if: github.actor == 'ann'\n    steps", 1)
	const reading = "claude -p go --allowedTools Read"
	for _, c := range []struct {
		check                 fixes.CheckID
		file, accepted, later string
	}{
		{"open-workflow", Workflow, screened, open},
		{"open-workflow", Workflow, open, open + "  other:\n    steps: [{run: claude -p go --allowedTools Bash}]\n"},
		{"allow-as-limit", Workflow, ScriptWorkflow(reading), ScriptWorkflow(reading + " --dangerously-skip-permissions")},
		{"launch-fault", Workflow, ScriptWorkflow("claude -p go $A"), ScriptWorkflow("claude -p go $A\nclaude -p on $A")},
		{"inert-rule", Shared, Denying(""), Denying("", "Write(.env)")},
	} {
		w := With(t, Files{c.file: c.accepted})
		r := Resolved(w)
		var entries []string
		for _, finding := range findingsOf(r, c.check) {
			for _, subject := range finding.Subjects(r.Stack) {
				entries = append(entries, subject.Entry(""))
			}
		}
		w.Write(Project+"/"+expectation.FileName, `{"version": 2, "accepted": [`+strings.Join(entries, ",")+"]}")
		if entries == nil || len(findingsOf(Resolved(w), c.check)) > 0 {
			t.Errorf("%s: %v does not accept %s", c.check, entries, c.accepted)
		}
		w.Write(c.file, c.later)
		if len(findingsOf(Resolved(w), c.check)) == 0 {
			t.Errorf("%s: %v also hides %s", c.check, entries, c.later)
		}
	}
}
