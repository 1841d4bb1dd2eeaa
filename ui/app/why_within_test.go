package app

import (
	"strings"
	"testing"

	. "permtui/layers/layerstest"
)

func withDeciders(t *testing.T) *World {
	return With(t, Files{
		User: `{"permissions": {"defaultMode": "default"}, "sandbox": {"enabled": true}, "hooks": {"PreToolUse": [
			{"matcher": "Bash", "hooks": [{"type": "command", "if": "Bash(git *)", "command": ": > ran; exit 2"}]}]}}`,
		Project + "/.claude/skills/ship/SKILL.md": "---\nallowed-tools: Bash(make *)\n---\n",
	})
}

func TestWhatAlsoDecidesIsOnTheFirstScreen(t *testing.T) {
	t.Parallel()
	start(t, withDeciders(t), all).sees("(D for details)", "The sandbox is on", "1 hook", "skill can", "found no deny, ask or").
		hit("D").sees("if Bash(git *)", "allows Bash(make *)", "cannot read")
}

func TestACallIsDecidedInsideASkill(t *testing.T) {
	t.Parallel()
	d := start(t, withDeciders(t), all).hit("] ] make enter").sees("It asks you first").
		hit("I").sees("allows Bash(make *)").hit("2").sees("It runs without asking", "skill ship")
	d.hit("I 1").sees("It asks you first")
}

func TestHooksRunOnlyAfterTheirCommandsWereShown(t *testing.T) {
	t.Parallel()
	d := start(t, withDeciders(t), all).hit("] ] git space push enter").sees("unless a hook").
		hit("x").sees(": > ran; exit 2").hit("esc")
	if d.Exists(Project + "/ran") {
		t.Fatal("the hook ran without a yes")
	}
	d.hit("x y").sees("It is denied", "it says deny")
	if strings.Contains(d.View(), "more command") {
		t.Errorf("one command is counted twice:\n%s", d.View())
	}
	if !d.Exists(Project + "/ran") {
		t.Error("the hook did not run in the project")
	}
}
