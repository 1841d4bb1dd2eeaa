package resolve_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"permtui/layers"
	"permtui/layers/host"
	. "permtui/layers/layerstest"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/advise"
	"permtui/resolve/compare"
	"permtui/resolve/rule"
)

func decide(tb testing.TB, r *resolve.Resolution, typed string, in resolve.Situation) resolve.Verdict {
	tb.Helper()
	call, err := resolve.ParseCall(typed)
	Must(tb, err)
	return r.Decide(call, in)
}

// These were seen on 2.1.358 in a terminal, with plain -p, and under the VS Code extension's entry point.
func TestOnlyAnSDKHostMustApproveUnusualSyntax(t *testing.T) {
	t.Parallel()
	r := resolve.New(With(t, nil).Load())
	for in, want := range map[resolve.Situation]resolve.Decision{
		{Surface: resolve.Terminal}: resolve.Allow, {Surface: resolve.VSCode}: resolve.Allow,
		{Surface: resolve.Headless}: resolve.Ask, {Surface: resolve.Headless, Unattended: true}: resolve.Allow,
	} {
		in.Mode = settings.Manual
		if got := decide(t, r, "ls # a", in).Decision; got != want {
			t.Errorf("%+v: %s", in, got)
		}
	}
}

func TestAnswersThatRestOnTheDocs(t *testing.T) {
	t.Parallel()
	r := resolve.New(With(t, Files{User: Rules(
		[]string{
			"PowerShell(git status*)",
			"Agent(Explore)",
		},
		[]string{"Agent(model:opus)"},
		[]string{"PowerShell(Remove-Item *)", "Agent(Plan)", "Read(//c/Users/a/.ssh/**)"},
	)}).Load())
	for typed, want := range map[string]resolve.Decision{
		"PowerShell(GIT status; gci)": resolve.Allow, "PowerShell(gci | del a)": resolve.Deny,
		"PowerShell(npm test)": resolve.Ask,
		"Agent(Plan)":          resolve.Deny, "Agent(Other)": resolve.Allow, "AskUserQuestion": resolve.Ask,
		"Monitor(make)": resolve.Ask,
	} {
		if got := decide(t, r, typed, resolve.Situation{Mode: settings.Manual}).Decision; got != want {
			t.Errorf("%s: %s", typed, got)
		}
	}
	if got := r.Decide(resolve.NewCall("Task", []byte(`{"model":"opus"}`)),
		resolve.Situation{}).Decision; got != resolve.Ask {
		t.Errorf("a parameter rule gives %s", got)
	}
	windows := *r.Stack
	windows.OS = host.Windows
	if got := decide(t, resolve.New(&windows), `Read(C:\Users\a\.ssh\id)`,
		resolve.Situation{}).Decision; got != resolve.Deny {
		t.Errorf("a Windows path gives %s", got)
	}
}

func TestThePanelsStartingMode(t *testing.T) {
	t.Parallel()
	const plan, on = `{"claudeCode.initialPermissionMode": "plan"}`, `{"claudeCode.allowDangerouslySkipPermissions": true}`
	for want, cases := range map[settings.Mode][]Case{
		settings.Plan: {{Files: Files{Editor: plan, User: StartingIn(settings.Bypass)}}, {Files: Files{Workspace: plan},
			Claude: "2.1.224"}, {Files: Files{User: StartingIn(settings.Plan), Local: StartingIn(settings.DontAsk)}}},
		settings.Auto:   {{Files: Files{Workspace: plan, Shared: StartingIn(settings.Plan)}}, {Files: Files{Editor: on}}},
		settings.Bypass: {{Files: Files{Editor: on, User: StartingIn(settings.Bypass)}}},
		settings.Manual: {{Files: Files{User: StartingIn(settings.Bypass)}},
			{Files: Files{Editor: `{"claudeCode.claudeProcessWrapper": "x"}`, User: StartingIn(settings.Plan)}}},
	} {
		for _, c := range cases {
			if got := resolve.New(c.LayOut(t).Load()).Starts[resolve.VSCode].Mode; got != want {
				t.Errorf("%v: %s, want %s", c.Files, got, want)
			}
		}
	}
}

func TestAModeThatLosesToAFallbackNamesItsCause(t *testing.T) {
	t.Parallel()
	files := Files{Editor: `{"claudeCode.initialPermissionMode": "bypassPermissions"}`, User: StartingIn(settings.Bypass)}
	trace := resolve.New(With(t, files).Load()).Starts[resolve.VSCode].Trace
	if why := trace[len(trace)-1].Why; !strings.Contains(string(why), "until Bypass is enabled") {
		t.Errorf("the user file's mode loses because %s", why)
	}
}

func TestNearMissesAndCaveats(t *testing.T) {
	t.Parallel()
	r := resolve.New(With(t, Files{
		State: "{}", Shared: Allowing("Bash(make *)"),
		Local: Allowing("Bash(aws *)", "Bash(npm test)", "Bash(git status *)", "Bash(cat *)"),
		Project + "/.claude/skills/ship/SKILL.md": "---\nallowed-tools: Bash(ship *)\n---\n",
	}).Load())
	in := resolve.Situation{Mode: settings.Manual}
	for typed, want := range map[string]string{
		"AWS_PROFILE=x aws s3 ls": "would match without AWS_PROFILE=x", "npm test -- -u": "would match without -- -u",
		"git -C src status": "would match without -C src",
		"make all":          "would match, but it does not count until you trust", "cat /srv/a": "does not override this check",
		"ship it": "While the skill ship is in use, it runs without asking",
		"make":    "Once you trust this folder",
	} {
		call, _ := resolve.ParseCall(typed)
		verdict := r.Decide(call, in)
		said := advise.Caveats(r, call, verdict, in)
		for _, part := range verdict.Parts {
			said = append(said, advise.NearMiss(r, part, in, redact.Show))
		}
		if text := redact.Join(said, " "); !strings.Contains(string(text), want) {
			t.Errorf("%s: %s", typed, text)
		}
	}
}

func TestHugeAndBrokenCommandsStillMeetTheDenies(t *testing.T) {
	t.Parallel()
	r := resolve.New(With(t, Files{User: Rules([]string{"Bash(echo *)"}, nil, []string{"Bash(curl *)"})}).Load())
	for _, start := range []string{"echo " + strings.Repeat("a ", 500_000), strings.Repeat("ls;", 300_000),
		strings.Repeat("$(", 4000), strings.Repeat("sudo ", 1900), `echo "a`} {
		for ending, want := range map[string]resolve.Decision{"": resolve.Ask, "; curl x": resolve.Deny} {
			if got := decide(t, r, start+ending, resolve.Situation{Mode: settings.Manual}).Decision; got != want {
				t.Errorf("%.20q…%s: %s", start, ending, got)
			}
		}
	}
}

func FuzzDecide(f *testing.F) {
	f.Add("Bash(git * main)",
		"Read(!a/**/[b-c].{d,e})", "cd a && X=1 timeout 5 git log \"$(cat <<'E'\nx\nE\n)\" > ~/b | xargs rm -rf $A/*")
	f.Add("WebFetch(domain:*.a.*)", "PowerShell(rm *)", "for i in {1..2}; do [[ -f 'a ]]; done")
	stack := With(f, Files{Local: "{}"}).Load()
	f.Fuzz(func(t *testing.T, first, second, typed string) {
		both := []string{first, second}
		r := resolve.New(stack.With(stack.File(layers.Local).WithSource(Rules(both, both[1:], both[:1]))))
		for _, own := range slices.Concat(r.Rules[:]...) {
			if own.Flaw == rule.Sound &&
				(advise.Reach(r, own) == "" || r.MatchingAll(own, own.List, func(*resolve.Rule) bool { return true }) == own) {
				t.Errorf("%q has no reach, or covers itself", own.Text)
			}
		}
		for difference := range compare.From(resolve.New(stack)).Differences(compare.Change{After: r}) {
			if w := difference.Example; w != nil && difference.From == compare.Here &&
				r.Decide(w.Call, w.In).Decision != w.After {
				t.Errorf("the example %q is not decided as stated", w.Call.Typed())
			}
		}
		call, err := resolve.ParseCall(typed)
		if err != nil {
			return
		}
		in := resolve.Situation{Mode: settings.Manual, Surface: resolve.Headless}
		verdict := r.Decide(call, in)
		all := r.InEveryMode(call, in)
		if verdict.Cause.Refuses() && slices.Min(all[:]) != resolve.Deny {
			t.Errorf("a deny does not hold in every mode: %v", all)
		}
		for _, part := range verdict.Parts {
			if strings.ContainsAny(string(advise.NearMiss(r, part, in, redact.Show)+advise.Explain(r, call, part.Reason)), "\x1b\n") {
				t.Errorf("a control character in the answer for %q", typed)
			}
		}
		if remedy := advise.ProvenRemedy(r, call, in); remedy.Rules != nil && verdict.Decision != resolve.Ask {
			t.Errorf("%q: %v for a call that is %s", typed, remedy, verdict.Decision)
		}
	})
}

func BenchmarkDecide(b *testing.B) {
	var calls []resolve.Call
	for _, typed := range []string{
		"npm test", "git status", "go test ./... 2>&1 | tail -20", "cd src && make build", `git commit -m "fix the parser"`,
		"ls -la src", "Edit(src/a.go)", "Read(README.md)",
		`grep -rn "TODO" src`, "https://example.com/a",
	} {
		call, _ := resolve.ParseCall(typed)
		calls = append(calls, call)
	}
	for _, shape := range RuleShapes {
		for _, n := range []int{300, 10_000} {
			b.Run(fmt.Sprint(shape, "/", n), func(b *testing.B) {
				r := resolve.New(With(b, ManyRules(shape, n)).Load())
				for i := 0; b.Loop(); i++ {
					r.Decide(calls[i%len(calls)], resolve.Situation{Mode: settings.Manual})
				}
			})
		}
	}
}
