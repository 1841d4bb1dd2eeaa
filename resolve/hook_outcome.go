package resolve

import (
	"errors"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"permtui/layers/host"
	"permtui/layers/redact"
	"permtui/layers/settings"
)

// answerOf reads a hook's outcome. Recorded: the cases named "hook: …".
func answerOf(hook Hook, outcome host.Outcome) HookAnswer {
	const blocks = 2
	answer := HookAnswer{Hook: hook}
	if output := strings.TrimSpace(outcome.Output); outcome.Err == nil && gjson.Valid(output) {
		answer.read(gjson.Parse(output))
	}
	isCutShort := errors.Is(outcome.Err, host.ErrTooSlow) && (hook.Timeout == 0 || hook.Timeout > HookTimeLimit)
	failed := outcome.Err != nil || outcome.ExitCode != 0
	switch {
	case isCutShort:
		answer.Remark = "it gave no answer within permtui's limit of " + HookTimeLimit.String()
		return answer
	case hook.Event == settings.BeforeCall && outcome.ExitCode == blocks,
		failed && hook.FailureBlocks && !answer.HasDecided:
		answer.decide(Deny, strings.TrimSpace(outcome.Errors))
	case outcome.Err != nil:
		answer.Remark = host.Cause(outcome.Err)
	case failed && !answer.HasDecided:
		answer.Remark = fmt.Sprintf("it exited with %d, which blocks nothing", outcome.ExitCode)
	case strings.Contains(outcome.Output, "{") && !gjson.Valid(outcome.Output):
		answer.Remark = "its output is not one piece of JSON, so it counts for nothing"
	}
	answer.Ran = true
	return answer
}

// without masks the values of the settings' variables, which a hook may repeat.
func (a HookAnswer) without(variables []string) HookAnswer {
	const shortest = 4 // a 1 or an on is no secret, and stands in many words
	for _, variable := range variables {
		if _, value, _ := strings.Cut(variable, "="); len(value) >= shortest {
			a.Remark = strings.ReplaceAll(a.Remark, value, redact.Masked)
		}
	}
	return a
}

var hookDecisions = map[string]Decision{"allow": Allow, "ask": Ask, "deny": Deny}

// olderHookDecisions stand at the top of the output.
var olderHookDecisions = map[string]Decision{"approve": Allow, "block": Deny}

func (a *HookAnswer) read(output gjson.Result) {
	if decision, isKnown := olderHookDecisions[output.Get("decision").Str]; isKnown && a.Event == settings.BeforeCall {
		a.decide(decision, output.Get("reason").Str)
	}
	own := output.Get("hookSpecificOutput")
	if own.Get("hookEventName").Str != string(a.Event) {
		return
	}
	word, reason := own.Get("permissionDecision"), own.Get("permissionDecisionReason")
	if a.Event == settings.AtPrompt {
		word, reason = own.Get("decision.behavior"), own.Get("decision.message")
	}
	if decision, isKnown := hookDecisions[word.Str]; isKnown {
		a.decide(decision, reason.Str)
	}
	if input := own.Get("updatedInput"); input.IsObject() {
		a.Input = input.Raw
	}
}

func (a *HookAnswer) decide(decision Decision, reason string) {
	a.Decision = decision
	a.HasDecided = true
	a.Remark = reason
}
