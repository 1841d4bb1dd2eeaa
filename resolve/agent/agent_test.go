package agent_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"permtui/layers"
	. "permtui/layers/layerstest"
	"permtui/resolve/agent"
)

func TestCodexAgreesWithRecordings(t *testing.T) {
	t.Parallel()
	for _, c := range Recorded(t, "codex*.jsonl") {
		codex := agent.ResolveOne(agent.Codex{}, c.LayOut(t).Load())
		if refused := codex.Refusal != nil; refused || c.Refused {
			if refused != c.Refused {
				t.Errorf("%s: refused is %v, recorded %v", c.ID, refused, c.Refused)
			}
			continue
		}
		for name, want := range map[string]string{
			agent.Approval: c.Approval, agent.Reviewer: c.Reviewer, agent.Sandbox: c.Sandbox,
			agent.Network: strconv.FormatBool(c.Network),
		} {
			if got := codex.Choice(name).Value; got != want {
				t.Errorf("%s: %s is %s, recorded %s", c.ID, name, got, want)
			}
		}
	}
}

// Kimi Code's cases come from its docs; no recording covers it.
func TestKimiFromItsDocs(t *testing.T) {
	t.Parallel()
	const user, project = Home + "/.kimi-code/config.toml", Project + "/.kimi-code/local.toml"
	const rules = "[[permission.rules]]\ndecision = 'allow'\npattern = 'Read'\n"
	for want, c := range map[string]Case{
		"Always Ask false []":     {},
		"Never Ask, plan true []": {Files: Files{user: "default_permission_mode = 'auto'\ndefault_plan_mode = true"}},
		"Ask When Needed true [allow Read held]": {Files: Files{user: "default_permission_mode = 'yolo'",
			project: "default_permission_mode = 'auto'\n" + rules}},
		"Always Ask false [allow Read in effect]": {Files: Files{project: rules},
			Env: map[string]string{"KIMI_CODE_TRUST_WORKSPACE": "1"}},
		"Always Ask false [deny Bash(rm) in effect]":  {Files: Files{user: "[[permission.deny]]\ntool = 'Bash'\nmatch = 'rm'"}},
		"Always Ask false [allow Read inert]":         {Files: Files{user: rules + "scope = 'turn'"}},
		"does not start false [allow Read in effect]": {Files: Files{user: "default_permission_mode = 'default'\n" + rules}},
	} {
		kimi := agent.ResolveOne(agent.Kimi{}, c.LayOut(t).Load())
		listed := []string{}
		for _, r := range kimi.Rules {
			listed = append(listed, fmt.Sprint(r.List, " ", r.Pattern, " ", r.Status))
		}
		if got := fmt.Sprint(kimi.Mode, " ", kimi.Elevated, " ", listed); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestCodexFlagsAndRecordings(t *testing.T) {
	t.Parallel()
	w := With(t, Files{
		Home + "/.codex/work.config.toml": "approval_policy = 'never'\nsandbox_mode = 'read-only'",
		Home + "/.codex/sessions/2027/01/01/rollout-1.jsonl": `{"type":"session_meta","payload":{"cwd":"/home/dev/app"}}` +
			"\n" +
			`{"type":"turn_context","payload":{"approval_policy":"on-request","sandbox_policy":{"type":"read-only"}}}` + "\n" +
			`{"type":"event_msg","payload":{"type":"thread_settings_applied","thread_settings":{"approval_policy":"never","permission_profile":{"type":"disabled"}}}}` + "\n",
		Home + "/.codex/sessions/2027/01/02/rollout-2.jsonl": `{"type":"session_meta","payload":{"cwd":"/srv"}}` + "\n" +
			`{"type":"turn_context","payload":{}}` + "\n",
	})
	request := w.Request()
	flags := strings.Fields(
		"-p work -s workspace-write -c sandbox_mode=read-only -c sandbox_workspace_write.network_access=true")
	request.AgentArgs = map[string][]string{agent.Codex{}.ID(): flags}
	stack, err := layers.Load(w.Machine, request)
	Must(t, err)
	codex := agent.ResolveOne(agent.Codex{}, stack)
	recording := codex.Agent.LastRecording(stack.Gate(w.Machine), codex.Stack.Home, stack.Project)
	got := []string{codex.Choices[0].Value, codex.Choices[1].Value, codex.Choices[2].Value, codex.Agent.ModeOf(recording)}
	if !slices.Equal(got, []string{"never", "workspace-write", "true", "Full Access"}) {
		t.Errorf("got %v", got)
	}
}
