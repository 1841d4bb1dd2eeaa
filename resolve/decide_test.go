package resolve_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"permtui/layers"
	. "permtui/layers/layerstest"
	"permtui/layers/redact"
	"permtui/resolve"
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
		in.Mode = layers.Manual
		if got := decide(t, r, "ls # a", in).Decision; got != want {
			t.Errorf("%+v: %s", in, got)
		}
	}
}

func TestAnswersThatRestOnTheDocs(t *testing.T) {
	t.Parallel()
	r := resolve.New(With(t, Files{User: Rules(
		[]string{"PowerShell(git status*)", "Agent(Explore)"}, []string{"Agent(model:opus)"}, []string{"PowerShell(Remove-Item *)", "Agent(Plan)", "Read(//c/Users/a/.ssh/**)"},
	)}).Load())
	for typed, want := range map[string]resolve.Decision{
		"PowerShell(GIT status; gci)": resolve.Allow, "PowerShell(gci | del a)": resolve.Deny, "PowerShell(npm test)": resolve.Ask,
		"Agent(Plan)": resolve.Deny, "Agent(Other)": resolve.Allow, "AskUserQuestion": resolve.Ask, "Monitor(make)": resolve.Ask,
	} {
		if got := decide(t, r, typed, resolve.Situation{Mode: layers.Manual}).Decision; got != want {
			t.Errorf("%s: %s", typed, got)
		}
	}
	if got := r.Decide(resolve.NewCall("Task", []byte(`{"model":"opus"}`)), resolve.Situation{}).Decision; got != resolve.Ask {
		t.Errorf("a parameter rule gives %s", got)
	}
	windows := *r.Stack
	windows.OS = layers.Windows
	if got := decide(t, resolve.New(&windows), `Read(C:\Users\a\.ssh\id)`, resolve.Situation{}).Decision; got != resolve.Deny {
		t.Errorf("a Windows path gives %s", got)
	}
}

func TestThePanelsStartingMode(t *testing.T) {
	t.Parallel()
	const plan, on = `{"claudeCode.initialPermissionMode": "plan"}`, `{"claudeCode.allowDangerouslySkipPermissions": true}`
	for want, cases := range map[layers.Mode][]Case{
		layers.Plan:   {{Files: Files{Editor: plan, User: StartingIn(layers.Bypass)}}, {Files: Files{Workspace: plan}, Claude: "2.1.224"}, {Files: Files{User: StartingIn(layers.Plan), Local: StartingIn(layers.DontAsk)}}},
		layers.Auto:   {{Files: Files{Workspace: plan, Shared: StartingIn(layers.Plan)}}, {Files: Files{Editor: on}}},
		layers.Bypass: {{Files: Files{Editor: on, User: StartingIn(layers.Bypass)}}},
		layers.Manual: {{Files: Files{User: StartingIn(layers.Bypass)}}, {Files: Files{Editor: `{"claudeCode.claudeProcessWrapper": "x"}`, User: StartingIn(layers.Plan)}}},
	} {
		for _, c := range cases {
			if got := resolve.New(c.LayOut(t).Load()).Starts[resolve.VSCode].Mode; got != want {
				t.Errorf("%v: %s, want %s", c.Files, got, want)
			}
		}
	}
}

func TestNearMissesAndCaveats(t *testing.T) {
	t.Parallel()
	r := resolve.New(With(t, Files{
		State: "{}", Shared: Allowing("Bash(make *)"), Local: Allowing("Bash(aws *)", "Bash(npm test)", "Bash(git status *)", "Bash(cat *)"),
		User: `{"hooks": {"PreToolUse": [{"matcher": "Edit|Write", "hooks": [{"type": "command", "command": "x"}]}]}}`,
	}).Load())
	in := resolve.Situation{Mode: layers.Manual}
	for typed, want := range map[string]string{
		"AWS_PROFILE=x aws s3 ls": "would match without AWS_PROFILE=x", "npm test -- -u": "would match without -- -u", "git -C src status": "would match without -C src",
		"make all": "would match, but it is held", "cat /srv/a": "does not lift this check", "Write(a)": "A PreToolUse hook", "make": "Once you trust this folder",
	} {
		call, _ := resolve.ParseCall(typed)
		verdict := r.Decide(call, in)
		said := r.Caveats(call, verdict, in.Surface)
		for _, part := range verdict.Parts {
			said = append(said, r.NearMiss(part, in, redact.Show))
		}
		if text := strings.Join(said, " "); !strings.Contains(text, want) || call.Tool == rule.Bash && strings.Contains(text, "hook") {
			t.Errorf("%s: %s", typed, text)
		}
	}
}

// Kimi Code's cases come from its docs; no recording covers it.
func TestKimiFromItsDocs(t *testing.T) {
	t.Parallel()
	const user, project = Home + "/.kimi-code/config.toml", Project + "/.kimi-code/local.toml"
	const rules = "[[permission.rules]]\ndecision = 'allow'\npattern = 'Read'\n"
	for want, c := range map[string]Case{
		"Always Ask false []":                         {},
		"Never Ask, plan true []":                     {Files: Files{user: "default_permission_mode = 'auto'\ndefault_plan_mode = true"}},
		"Ask When Needed true [allow Read held]":      {Files: Files{user: "default_permission_mode = 'yolo'", project: "default_permission_mode = 'auto'\n" + rules}},
		"Always Ask false [allow Read in effect]":     {Files: Files{project: rules}, Env: map[string]string{"KIMI_CODE_TRUST_WORKSPACE": "1"}},
		"Always Ask false [deny Bash(rm) in effect]":  {Files: Files{user: "[[permission.deny]]\ntool = 'Bash'\nmatch = 'rm'"}},
		"Always Ask false [allow Read inert]":         {Files: Files{user: rules + "scope = 'turn'"}},
		"does not start false [allow Read in effect]": {Files: Files{user: "default_permission_mode = 'default'\n" + rules}},
	} {
		kimi, listed := resolve.New(c.LayOut(t).Load()).Agents[1], []string{}
		for _, r := range kimi.Rules {
			listed = append(listed, fmt.Sprint(r.List, " ", r.Pattern, " ", r.Status))
		}
		if got := fmt.Sprint(kimi.Name, " ", kimi.Elevated, " ", listed); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestCodexFlagsAndRecordings(t *testing.T) {
	t.Parallel()
	w := With(t, Files{
		Home + "/.codex/work.config.toml": "approval_policy = 'never'\nsandbox_mode = 'read-only'",
		Home + "/.codex/sessions/2027/01/01/rollout-1.jsonl": `{"type":"session_meta","payload":{"cwd":"/home/dev/app"}}` + "\n" +
			`{"type":"turn_context","payload":{"approval_policy":"on-request","sandbox_policy":{"type":"read-only"}}}` + "\n" +
			`{"type":"event_msg","payload":{"type":"thread_settings_applied","thread_settings":{"approval_policy":"never","permission_profile":{"type":"disabled"}}}}` + "\n",
		Home + "/.codex/sessions/2027/01/02/rollout-2.jsonl": `{"type":"session_meta","payload":{"cwd":"/srv"}}` + "\n" + `{"type":"turn_context","payload":{}}` + "\n",
	})
	request := w.Request()
	request.CodexArgs = strings.Fields("-p work -s workspace-write -c sandbox_mode=read-only -c sandbox_workspace_write.network_access=true")
	stack, err := layers.Load(w.Machine, request)
	Must(t, err)
	codex := resolve.New(stack).Agents[0]
	got := []string{codex.Choices[0].Value, codex.Choices[1].Value, codex.Choices[2].Value, codex.Describe(layers.LastRecording(w.Machine, stack, codex.Stack))}
	if !slices.Equal(got, []string{"never", "workspace-write", "true", "Full Access"}) {
		t.Errorf("got %v", got)
	}
}

func TestHugeAndBrokenCommandsStillMeetTheDenies(t *testing.T) {
	t.Parallel()
	r := resolve.New(With(t, Files{User: Rules([]string{"Bash(echo *)"}, nil, []string{"Bash(curl *)"})}).Load())
	for _, start := range []string{"echo " + strings.Repeat("a ", 500_000), strings.Repeat("ls;", 300_000), strings.Repeat("$(", 4000), strings.Repeat("sudo ", 1900), `echo "a`} {
		for ending, want := range map[string]resolve.Decision{"": resolve.Ask, "; curl x": resolve.Deny} {
			if got := decide(t, r, start+ending, resolve.Situation{Mode: layers.Manual}).Decision; got != want {
				t.Errorf("%.20q…%s: %s", start, ending, got)
			}
		}
	}
}

func FuzzDecide(f *testing.F) {
	f.Add("Bash(git * main)", "Read(!a/**/[b-c].{d,e})", "cd a && X=1 timeout 5 git log \"$(cat <<'E'\nx\nE\n)\" > ~/b | xargs rm -rf $A/*")
	f.Add("WebFetch(domain:*.a.*)", "PowerShell(rm *)", "for i in {1..2}; do [[ -f 'a ]]; done")
	stack := With(f, Files{Local: "{}"}).Load()
	f.Fuzz(func(t *testing.T, first, second, typed string) {
		both := []string{first, second}
		r := resolve.New(stack.With(stack.File(layers.Local).WithSource(Rules(both, both[1:], both[:1]))))
		for _, own := range slices.Concat(r.Rules[:]...) {
			if own.Flaw == rule.Sound && (r.Reach(own) == "" || r.MatchingAll(own, own.List, func(*resolve.Rule) bool { return true }) == own) {
				t.Errorf("%q has no reach, or covers itself", own.Text)
			}
		}
		for difference := range resolve.Compare(resolve.New(stack), r) {
			if w := difference.Witness; w != nil && difference.From == resolve.Here && r.Decide(w.Call, w.In).Decision != w.After {
				t.Errorf("the witness %q is not decided as stated", w.Call.Typed())
			}
		}
		call, err := resolve.ParseCall(typed)
		if err != nil {
			return
		}
		in := resolve.Situation{Mode: layers.Manual, Surface: resolve.Headless}
		verdict, all := r.Decide(call, in), r.InEveryMode(call, in)
		if verdict.Cause >= resolve.DenyRule && slices.Min(all[:]) != resolve.Deny {
			t.Errorf("a deny does not hold in every mode: %v", all)
		}
		for _, part := range verdict.Parts {
			if strings.ContainsAny(r.NearMiss(part, in, redact.Show)+r.Explain(call, part.Reason), "\x1b\n") {
				t.Errorf("a control character in the answer for %q", typed)
			}
		}
		if remedy := r.ProvenRemedy(call, in); remedy.Rules != nil && verdict.Decision != resolve.Ask {
			t.Errorf("%q: %v for a call that is %s", typed, remedy, verdict.Decision)
		}
	})
}

func BenchmarkDecide(b *testing.B) {
	var calls []resolve.Call
	for _, typed := range []string{
		"npm test", "git status", "go test ./... 2>&1 | tail -20", "cd src && make build", `git commit -m "fix the parser"`, "ls -la src", "Edit(src/a.go)", "Read(README.md)",
		`grep -rn "TODO" src`, "https://example.com/a",
	} {
		call, _ := resolve.ParseCall(typed)
		calls = append(calls, call)
	}
	for _, shape := range RuleShapes {
		for _, n := range []int{300, 10_000} {
			b.Run(fmt.Sprint(shape, "/", n), func(b *testing.B) {
				r := resolve.New(With(b, ManyRules(shape, n)).Load())
				r.Index()
				for i := 0; b.Loop(); i++ {
					r.Decide(calls[i%len(calls)], resolve.Situation{Mode: layers.Manual})
				}
			})
		}
	}
}
