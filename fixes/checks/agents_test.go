package checks_test

import (
	"regexp"
	"strings"
	"testing"

	"permtui/fixes"
	. "permtui/fixes/fixestest"
	. "permtui/layers/layerstest"
	"permtui/layers/redact"
	"permtui/resolve"
	"permtui/resolve/agent"
)

const (
	kimiUser   = Home + "/.kimi-code/config.toml"
	codexUser  = Home + "/.codex/config.toml"
	codexRules = Home + "/.codex/rules/default.rules"
)

func kimiWith(mode, decision, pattern string) Files {
	return Files{kimiUser: "default_permission_mode = '" + mode + "'\n[[permission." + decision + "]]\npattern = '" + pattern + "'\n"}
}

func TestTheOtherAgentsRules(t *testing.T) {
	t.Parallel()
	const forbid = `prefix_rule(["git", "push"], "forbidden")` + "\n"
	for _, c := range []struct {
		check string
		files Files
		want  string // the severity, and words of the finding; empty for none
	}{
		{"agent-dropped", Files{codexRules: forbid + `prefix_rule(["a"], "deny")`}, "error ignores 2 rules"},
		{"agent-dropped", Files{codexRules: forbid}, ""},
		{"agent-dropped", Files{kimiUser: "[[permission.deny]]\npattern = 'Bash'\n[[permission.allow]]\npattern = 'Bash(a'"}, "error ignores 1 rule"},
		{"agent-dropped", Files{kimiUser: "default_permission_mode = 'default'"}, "warning must be manual"},
		{"codex-rule", Files{codexRules: `prefix_rule(["git push"], "forbidden")`}, "error can never match"},
		{"codex-rule", Files{codexRules: forbid}, "note git push 2>&1"},
		{"codex-rule", Files{codexRules: forbid, codexUser: `sandbox_mode = "danger-full-access"`}, "warning with no sandbox"},
		{"codex-rule", Files{codexRules: forbid + `prefix_rule(["/bin/bash", "-lc"], "prompt")`}, ""},
		{"codex-rule", Files{codexRules: `prefix_rule(["python3"])`}, "warning outside the sandbox"},
		{"codex-rule", Files{codexRules: `prefix_rule(["go", "test"])`}, "note outside the sandbox"},
		{"kimi-rule", kimiWith("yolo", "deny", "Bash(git push:*)"), "error :* works only in Claude Code"},
		{"kimi-rule", kimiWith("yolo", "deny", "Bash(git push *)"), "warning `git push src/app` runs"},
		{"kimi-rule", kimiWith("manual", "deny", "Bash(git push *)"), "note `git push src/app` asks"},
		{"kimi-rule", kimiWith("yolo", "deny", "Bash(git push*([^/]|/))"), "warning `ls && git push src` runs"},
		{"kimi-rule", kimiWith("yolo", "deny", "Bash(*([^/]|/)git push*([^/]|/))"), ""},
		{"kimi-rule", kimiWith("manual", "deny", "Read(conf/**)"), "warning conf/.hidden-file"},
		{"kimi-rule", kimiWith("manual", "deny", "Read(conf/*([^/]|/))"), ""},
		{"kimi-rule", kimiWith("manual", "allow", "Bash(make *)"), "warning make src && rm -rf build"},
		{"kimi-rule", kimiWith("manual", "allow", "Bash(make)"), ""},
		{"kimi-rule", kimiWith("manual", "deny", "Read(*.pem)"), "warning src/app.pem"},
		{"kimi-rule", kimiWith("manual", "deny", "Read(*([^/]|/).pem)"), ""},
		{"kimi-rule", kimiWith("manual", "deny", "Bash(time A=1)"), "note ls && time A=1"},
		{"kimi-rule", Files{kimiUser: "[[permission.deny]]\npattern = 'Bash(+(+(?|?))+(*)X)'\n" +
			"[[permission.deny]]\npattern = 'Bash(" + strings.Repeat("long ", 20) + "*)'"}, "warning takes too long"},
		{"codex-rule", Files{codexRules: `prefix_rule([["ls", "bash"]])`}, "warning outside the sandbox"},
		{"codex-rule", Files{codexRules: forbid + `prefix_rule(["git", "push", "a"])`}, "note loses to a stricter one"},
		{"codex-rule", Files{codexRules: "for i in range(501):\n  prefix_rule(['ls', str(i)])"}, "warning first 500"},
		{"agent-refuses", Files{"/etc/codex/requirements.toml": "[a" + strings.Repeat(".a", 40) + "]"}, "warning 32 parts"},
		{"agent-refuses", Files{"/etc/codex/requirements.toml": "default_permissions = 'k3Jd8Wq1Zx5Rt7M'\n" +
			"[allowed_permission_profiles]\nk3Jd8Wq1Zx5Rt7M = true\n[permissions.k3Jd8Wq1Zx5Rt7M]\nextends = ':workspace'"}, ""},
		{"agent-gap", Files{User: Denying("Read(.env)"), kimiUser: "default_permission_mode = 'yolo'"}, "warning `cat "},
		{"agent-gap", Files{User: Denying("Edit(/a/**)"), codexUser: "sandbox_mode = 'read-only'"}, ""},
		{"agent-gap", Files{Shared: Denying("Edit(/a/**)"), codexUser: "sandbox_mode = 'workspace-write'"}, `warning ":workspace"`},
		{"kimi-guard-off", Files{kimiUser: "default_permission_mode = 'yolo'\n[permission]\ndangerous_command_guard = false"}, "warning rm -rf build"},
		{"agent-gap", Files{User: Denying("Bash(git push *)")}, ""},
		{"agent-gap", Files{User: Denying("Bash(git push *)"), codexRules: forbid}, ""},
		{"agent-gap", Files{User: Denying("Bash(git push *)"), codexUser: ""}, `note ["git", "push"]`},
	} {
		r := Resolved(With(t, c.files))
		got := redact.Text("")
		for _, finding := range findingsOf(r, fixes.CheckID(c.check)) {
			got += redact.Name(finding.Severity) + " " + finding.Message
			for _, item := range finding.Items {
				got += " " + item.Detail(r)
			}
		}
		severity, words, _ := strings.Cut(c.want, " ")
		if !strings.HasPrefix(string(got), severity) || !strings.Contains(string(got), words) || (c.want == "") != (got == "") {
			t.Errorf("%s in %v: got %q", c.check, c.files, got)
		}
	}
}

func TestTheLinesForAnotherAgentCloseTheGap(t *testing.T) {
	t.Parallel()
	files := Files{
		User: Denying("Bash(git push *)", "Bash(make clean)", "Bash(* --force)", "Read(secrets/**)", "Read(**/*.pem)",
			"Edit(~/notes/**)", "Edit(docs/**)", "WebFetch(domain:a.test)", "WebSearch"),
		kimiUser:   "default_permission_mode = 'yolo'\n",
		codexUser:  "default_permissions = 'p'\n[permissions.p]\nextends = ':workspace'\n[permissions.p.filesystem]\n",
		codexRules: "",
	}
	lines := 0
	before := Resolved(With(t, files))
	for _, finding := range findingsOf(before, "agent-gap") {
		file := Home + regexp.MustCompile(`~(\S+?)[,.]?(?: |$)`).FindStringSubmatch(string(finding.Message))[1]
		for _, item := range finding.Items {
			_, line, _ := strings.Cut(string(item.Detail(before)), " Suggested: ")
			if file == kimiUser {
				line = "[[permission.deny]]\n" + line
			}
			files[file] += line + "\n"
			lines++
		}
	}
	r := Resolved(With(t, files))
	if left := findingsOf(r, "agent-gap"); lines != 16 || len(left) > 0 || len(findingsOf(r, "kimi-rule")) > 0 {
		t.Errorf("after %d lines, %d findings are left: %v", lines, len(left), files)
	}
	for _, other := range agent.Resolve(r) {
		if verdict := other.Decide(resolve.Call{Tool: "Bash", Subject: "make"}); verdict.Decision != resolve.Allow {
			t.Errorf("%s no longer runs make: %+v", other.Agent.Name(), verdict)
		}
	}
}

func TestAPasswordAfterAlternativesIsMasked(t *testing.T) {
	t.Parallel()
	r := Resolved(With(t, Files{codexRules: `prefix_rule(["mysql", ["--password", "-p"], "Hunter5secret"], "forbidden")`}))
	item := findingsOf(r, "codex-rule")[0].Items[0]
	if shown := item.Shown() + item.Detail(r); strings.Contains(string(shown), "Hunter") || !strings.Contains(string(shown), "mysql") {
		t.Error(shown)
	}
}

func TestCodexDoesNotStartWithRulesThatAreNotUTF8(t *testing.T) {
	t.Parallel()
	w := With(t, nil)
	w.Write(codexRules, "prefix_rule([\"caf\xe9\"])")
	if found := findingsOf(Resolved(w), "agent-refuses"); len(found) != 1 || !strings.Contains(string(found[0].Message), "UTF-8") {
		t.Errorf("got %v", found)
	}
}
