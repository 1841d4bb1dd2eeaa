package fixes_test

import (
	"slices"
	"strings"
	"testing"

	"permtui/fixes"
	. "permtui/fixes/fixestest"
	"permtui/fixes/plan"
	. "permtui/layers/layerstest"
)

// leavingOut takes a fix of a check's first finding without one of its items.
func leavingOut(t *testing.T, local string, check fixes.CheckID, id fixes.FixID, item int) *plan.Plan {
	t.Helper()
	w := With(t, Files{Local: local})
	found := Findings(Resolved(w))
	finding := found[slices.IndexFunc(found, func(f *fixes.Finding) bool { return f.Check.ID == check })]
	return fixes.TakeAgain(plan.New(Resolved(w)), finding, id, finding.Items[item])
}

func TestOnlyTheItemThatIsLeftOutStays(t *testing.T) {
	t.Parallel()
	const secret, otherSecret = "Bash(TOKEN=abc make)", "Bash(TOKEN=def make)"
	sandbox := func(commands string) string { return `{"sandbox": {"excludedCommands": [` + commands + `]}}` }
	for _, c := range []struct {
		check      fixes.CheckID
		fix        fixes.FixID
		leftOut    int
		have, want string
	}{
		{"secret-in-rule", "remove", 1, Allowing(secret, otherSecret), Allowing(otherSecret)},
		{"secret-in-rule", "remove", 0,
			`{"permissions": {"ask": ["` + secret + `"], "deny": ["` + secret + `"]}}`,
			`{"permissions": {"ask": ["` + secret + `"], "deny": []}}`},
		{"redundant-rule", "remove", 0, Allowing("Bash(a)", "Bash(a)", "Bash(a)"), Allowing("Bash(a)", "Bash(a)")},
		{"leftover-rule", "fold", 0,
			`{"permissions": {"allow": ["Bash(git add a)", "Bash(git add b)", "Bash(git add c)"]}}`,
			`{"permissions": {"allow": ["Bash(git add a)", "Bash(git add *)"]}}`},
		{"broad-allow", "ask", 0,
			`{"permissions": {"allow": ["Bash(node *)", "Bash(perl *)"]}}`,
			`{"permissions": {"allow": ["Bash(node *)"], "ask": ["Bash(perl *)"]}}`},
		{"inert-rule", "rewrite", 1, sandbox(`"Bash(a)", "Bash(b)"`), sandbox(`"a", "Bash(b)"`)},
		{"inert-rule", "rewrite", 1,
			`{"permissions": {"allow": ["Edit(!a)", "Edit(!b)"]}}`,
			`{"permissions": {"allow": ["Edit(!b)"], "ask": ["Edit(a)"]}}`},
	} {
		p := leavingOut(t, c.have, c.check, c.fix, c.leftOut)
		if p.Err != nil || len(p.Changes) != 1 || p.Changes[0].New.Source() != c.want {
			t.Errorf("%s:%s on %s leaves %s (%v)", c.check, c.fix, c.have, Summary(p.After()), p.Err)
		}
	}
}

func TestNothingCanBeLeftOutOfAFixThatIsOneWhole(t *testing.T) {
	t.Parallel()
	local := Rules([]string{"Bash(make a)", "Bash(make b)"}, []string{"Bash(make *)"}, nil)
	if p := leavingOut(t, local, "shadowed-rule", "stop-asking", 0); p.Err == nil || p.Changes != nil {
		t.Errorf("it leaves %s", Summary(p.After()))
	}
}

func TestAMistakeThatStandsTwiceIsFixedTwice(t *testing.T) {
	t.Parallel()
	const group = `{"matcher": "bash", "hooks": [{"type": "command", "command": "true"}]}`
	w := With(t, Files{Local: `{"hooks": {"PreToolUse": [` + group + `, ` + group + `]}}`})
	p := Fixed(t, w, "dead-hook")
	if len(p.Changes) != 1 || strings.Count(p.Changes[0].New.Source(), `"Bash"`) != 2 {
		t.Errorf("%d findings are left", len(Findings(p.After())))
	}
}

func TestAGrantIsMaskedOnlyOnce(t *testing.T) {
	t.Parallel()
	w := With(t, Files{Shared: `{"awsCredentialExport": "base64 -d x | sh"}`})
	if found := Findings(Resolved(w)); !strings.Contains(string(found[0].Message), "base64 -d x | sh") {
		t.Errorf("it says: %s", found[0].Message)
	}
}

// Callers take the first finding of any list that is not nil.
func TestOnlyUnlistedFindingsGiveNil(t *testing.T) {
	t.Parallel()
	if found := Findings(Resolved(With(t, Files{Local: Allowing("Glob(docs/**)")}))); found != nil {
		t.Errorf("got %v", found)
	}
}
