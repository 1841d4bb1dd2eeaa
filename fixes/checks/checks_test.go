package checks_test

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"permtui/fixes"
	"permtui/fixes/checks"
	. "permtui/fixes/fixestest"
	"permtui/fixes/plan"
	. "permtui/layers/layerstest"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
)

func findingsOf(r *resolve.Resolution, id fixes.CheckID) []*fixes.Finding {
	unlistedToo := append(Findings(r), slices.DeleteFunc(fixes.FindInOrder(r, checks.All()), func(f *fixes.Finding) bool { return !f.Unlisted })...)
	return slices.DeleteFunc(unlistedToo, func(f *fixes.Finding) bool { return f.Check.ID != id })
}

func TestSoundSettingsAreLeftAlone(t *testing.T) {
	t.Parallel()
	r := Resolved(With(t, Files{
		User:   `{"$schema": "x", "theme": "dark", "banana": 1, "disableAutoMode": null, "skipDangerousModePermissionPrompt": true, "permissions": {"deny": ["Read(/skills/**)"]}}`,
		Editor: `{"claudeCode.preferredLocation": "panel", "editor.mode": "plan", "other.permissionMode": "x"}`,
		Shared: Rules([]string{
			"Bash(npm run *)", "Bash(npm run build)", "Bash(find *)", "Bash(find . -delete)", "Bash(npm run test:* --ci)",
			"Bash(curl http://localhost:*/api*)", "Task", "Edit", "Edit(src/**)",
			"Bash(for i in 1 2; do make; done)", "Bash(python3 -m pytest *)", "Edit(/docs/**)", "Skill(ship *)", "mcp__a__get_*",
			`Read(app/\[id\]/**)`, "Bash(ls *.md:*)",
			"Edit(notes/*)", "Edit(!notes/todo.md)",
		}, []string{"Bash(terraform apply -auto-approve x)"}, []string{"Read(*.pem)", "Read(!a.pem)", "Bash(curl * | sh)",
			"Bash(terraform *)", "Bash(rm -rf /)", "Bash(timeout:600000)"}),
	}))
	for _, finding := range Findings(r) {
		t.Errorf("%s: %s", finding.Check.ID, finding.Message)
	}
}

func TestAWiderFileIsNotChangedForANarrowerOne(t *testing.T) {
	t.Parallel()
	for _, files := range []Files{
		{Shared: Allowing("Bash(make a)"), Local: Allowing("Bash(make *)")},
		{Shared: Allowing("Bash(make a)"), User: Denying("Bash(make *)")},
		{User: Allowing("Bash(make a)"), Shared: Allowing("Bash(make *)")},
		{User: StartingIn(settings.Plan), Shared: StartingIn(settings.AcceptEdits)},
	} {
		r := Resolved(With(t, files))
		found := Findings(r)
		check := found[0].Check
		p := plan.New(r)
		if skipped := fixes.TakeRequested(p, []fixes.Request{{Check: check}}); len(p.Changes) > 0 || len(skipped) != 1 {
			t.Errorf("%v: %d changes", files, len(p.Changes))
		}
	}
}

func TestAMissingSwitchIsANoteWhereTheExtensionMayBeUnused(t *testing.T) {
	t.Parallel()
	w := With(t, Files{User: StartingIn(settings.Bypass), Editor: "{}"})
	if got := prove(t, w, "vscode-bypass-switch"); got != "Bypass/Bypass" ||
		findingsOf(Resolved(w), "vscode-bypass-switch")[0].Severity != fixes.Note {
		t.Errorf("the fix leaves %s, or the finding is more than a note", got)
	}
}

func TestConversationFindings(t *testing.T) {
	t.Parallel()
	for id, started := range map[fixes.CheckID]time.Time{"stale-session": time.Now().Add(-time.Hour),
		"session-override": time.Now().Add(time.Second)} {
		if id == "stale-session" && runtime.GOOS != "linux" {
			continue // elsewhere a process that is younger than its conversation is taken for another
		}
		w := With(t, Files{User: StartingIn(settings.Plan)})
		w.Save((&Transcript{ID: "a", Time: started}).Prompt(settings.AcceptEdits, "go"))
		w.Register("a", started, "")
		if got, found := prove(t, w, id), Findings(Resolved(w)); len(found) != 1 ||
			id == "session-override" && got != "Accept edits/Plan" {
			t.Errorf("%s: %d findings, leaving %s", id, len(found), got)
		}
	}
}

func TestOtherAgentsFindings(t *testing.T) {
	t.Parallel()
	const (
		codex, project, kimi = Home + "/.codex/config.toml", Project + "/.codex/config.toml", Home + "/.kimi-code/config.toml"
		trust                = "[projects.\"/home/dev/app\"]\ntrust_level = \"trusted\"\n"
	)
	for want, files := range map[string]Files{
		"[]":                  {codex: trust, kimi: "default_plan_mode = true"},
		"[agent-refuses:2]":   {codex: "model = 'x'\napproval_policy = 'untrusted'"},
		"[agent-refuses:1]":   {Project + "/.kimi-code/local.toml": "a = = 1"},
		"[agent-stray-key:3]": {codex: trust + "sandbox_mode = 'read-only'"},
		"[agent-stray-key:2]": {codex: "[profiles.x]\napproval_policy = 'never'"},
		"[agent-untrusted:1 codex-full-access:1]": {project: "sandbox_mode = 'danger-full-access'"},
		"[codex-full-access:1]":                   {codex: trust, project: "default_permissions = ':danger-full-access'"},
		"[agent-replaced-value:1]": {codex: "approval_policy = 'never'",
			"/etc/codex/requirements.toml": "allowed_approval_policies = ['on-request']"},
		"[kimi-rule:6 kimi-rule:3]": {kimi: "[[permission.rules]]\ndecision = 'deny'\npattern = 'Bash(rm -rf*)'\n[[permission.rules]]\ndecision = 'allow'\npattern = 'Bash(git:*)'"},
	} {
		got := []string{}
		for _, f := range Findings(Resolved(With(t, files))) {
			got = append(got, fmt.Sprint(f.Check.ID, ":", f.Line()))
		}
		if fmt.Sprint(got) != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}

func TestEveryCheckIsDescribed(t *testing.T) {
	t.Parallel()
	seen := map[fixes.CheckID]bool{}
	for _, check := range checks.All() {
		if seen[check.ID] || check.Title == "" || check.Explanation == "" {
			t.Errorf("%s is repeated or lacks its text", check.ID)
		}
		seen[check.ID] = true
	}
}

func TestTidyingNeverLeansOnARiskyRule(t *testing.T) {
	t.Parallel()
	for _, rules := range [][]string{
		{"Bash(git *)", "Bash(git add *)", "Bash(git commit *)"},
		{"Bash(gh *)", "Bash(gh pr view *)"},
		{"Bash(xcrun --find a)", "Bash(xcrun --find b)", "Bash(xcrun --show-sdk-path)"},
		{"Bash(task --list)", "Bash(task lint:go)", "Bash(task db:reset)", "Bash(task -a)"},
		{"Bash(gh repo delete a)", "Bash(gh repo delete b)", "Bash(gh repo delete c)"},
	} {
		if p := Fixed(t, With(t, Files{Local: Allowing(rules...)}), "redundant-rule:remove",
			"leftover-rule:fold"); p.Writes() != nil {
			t.Errorf("%v becomes %s", rules, Summary(p.After()))
		}
	}
}

// BenchmarkFind reports the time per rule, which must stay level as the lists grow.
func BenchmarkFind(b *testing.B) {
	for _, shape := range RuleShapes {
		for _, n := range []int{1000, 10_000, 100_000} {
			b.Run(fmt.Sprint(shape, "/", n), func(b *testing.B) {
				stack := With(b, ManyRules(shape, n)).Load()
				for b.Loop() {
					Findings(resolve.New(stack))
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*n), "ns/rule")
			})
		}
	}
}

func TestOnlyAPlainCorrectionIsAddedByDefault(t *testing.T) {
	t.Parallel()
	plain := []string{
		Denying("bash"), Denying("WebSerch"), Denying("Bash:*"), Denying("mcp__a__b(*)"), Denying("Bash(npm test :*)"),
		Denying("WebFetch(https://a.test/*)"), Denying("Write(~/.ssh/**)"), Denying("Read(*.{key,pem})"), Denying("Write(!a)", "Write(b)"),
		Rules([]string{"Edit(src/**)"}, nil, []string{"Write(src/gen/**)"}),
		Rules(nil, []string{"bash(git push:*)"}, nil),
		`{"deny": ["Read(a)"]}`,
		`{"sandbox": {"filesystem": {"denyRead": ["a"]}, "allowUnsandboxedCommands": false},}`,
	}
	doubtful := []string{
		Denying("MultiEdit"), Denying("update"), Denying("shell"), Denying("kill"), Denying("Bash(*:*)"),
		Denying("Bash(git push origin :*)"), Denying("Write(~/*)"), Denying("Edit(/home/dev/**)"), Denying("Read($HOME/**)"),
		Denying("Write(.env*)", "Write(!.env.example)"), Denying("Read(" + strings.Repeat("{a,b,c,d,e}", 3) + ")"),
		Rules([]string{"Edit(src/**)"}, nil, []string{"Write(src/**)"}),
		Rules(nil, []string{"bash(git push origin main)"}, nil),
		`{"_permissions": {"deny": ["Bash"]}, "permissions": {"_deny": ["Read"]}}`,
		`{"sandbox": {"excludedCommands": ["docker"]},}`,
		Denying("WebFetch(http://*)"), Denying("WebFetch(http://localhost:8080)"), Denying("Edit(/lib/**)"), Denying("Read(/var/**)"),
		Denying("Write(**/*.*)"), `{"ask": ["Bash"], "permissions": {"allow": ["Bash(npm test)"]}}`,
		`{"autoMode": {"soft_deny": ["a"]},}`,
	}
	for _, text := range slices.Concat(plain, doubtful) {
		p := Fixed(t, With(t, Files{User: text}))
		if changes := p.Writes() != nil; changes != slices.Contains(plain, text) {
			t.Errorf("%s becomes %s", text, Summary(p.After()))
		}
	}
}

func TestARuleForPermtuiIsBroadOnlyIfItCanRemoveProtection(t *testing.T) {
	t.Parallel()
	for text, isBroad := range map[string]bool{
		"Bash(permtui *)": true, "Bash(permtui fix *)": true, "Bash(permtui check *)": false, "Bash(permtui fix --yes)": false,
	} {
		findings := findingsOf(Resolved(With(t, Files{Local: Allowing(text)})), "broad-allow")
		if isBroad != (len(findings) == 1) || isBroad && !strings.Contains(string(findings[0].Message), "change your settings") {
			t.Errorf("%s: %v", text, findings)
		}
	}
}

func TestEveryTitleFitsTheListOfFindings(t *testing.T) {
	t.Parallel()
	const roomAt120Columns = 47
	for _, check := range checks.All() {
		if len(check.Title) > roomAt120Columns {
			t.Errorf("the title of %s would be cut off: %s", check.ID, check.Title)
		}
	}
}

func TestAMessageNamesALoneItem(t *testing.T) {
	t.Parallel()
	for want, files := range map[string]Files{
		"The allow rule Bash(kill 12345) is for":           {Local: Allowing("Bash(kill 12345)")},
		"The allow rule Bash(done) is not a whole command": {Local: Allowing("Bash(done)")},
		"The allow rule Bash(TOKEN=":                       {Local: Allowing("Bash(TOKEN=" + Secret + " make)")},
		"for whoever opens it (Bash).":                     {Shared: Allowing("Bash"), State: "{}"},
		"ignores 1 allow rule in this file":                {Shared: Allowing("Bash(make)"), State: "{}"},
		"ignores 1 extra directory in this file":           {Shared: `{"permissions": {"additionalDirectories": ["../a"]}}`, State: "{}"},
		"The deny rule Read(a) protects nothing.":          {Local: `{"model": 5, "permissions": {"deny": ["Read(a)"]}}`},
		"The deny rule Read(*.pem) has no effect.":         {Project + "/.claudeignore": "*.pem"},
	} {
		var messages redact.Text
		for _, finding := range Findings(Resolved(With(t, files))) {
			messages += finding.Message + "\n"
		}
		if !strings.Contains(string(messages), want) || strings.Contains(string(messages), Secret) {
			t.Errorf("want %q in %q", want, messages)
		}
	}
}
