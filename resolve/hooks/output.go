package hooks

import (
	"strings"

	"github.com/tidwall/gjson"

	"permtui/layers/jsondoc"
	"permtui/layers/schema"
	"permtui/layers/settings"
	"permtui/resolve"
)

var hookDecisions = map[string]resolve.Decision{"allow": resolve.Allow, "ask": resolve.Ask, "deny": resolve.Deny}

// read takes the answer from what a hook printed. fault says why Claude Code counts that as a failure, or is empty.
// Recorded: the cases named "hook output …", "hook fields: …" and "request output …".
func (a *answer) read(printed string, surface resolve.Surface) (fault string) {
	printed = strings.TrimSpace(strings.TrimPrefix(printed, jsondoc.ByteOrderMark))
	output := gjson.Parse(printed)
	switch {
	case goesToBackground(printed):
		a.Remark = `it says "async", so Claude Code ignores its answer`
		return ""
	case !gjson.Valid(printed) && looksLikeAnswer(printed):
		return "its output is not one piece of JSON"
	case !gjson.Valid(printed) || !output.IsObject():
		if strings.Contains(printed, "{") {
			a.Remark = "its output is not one JSON object, so Claude Code ignores it"
		}
		return ""
	}
	if mismatches := schema.CheckHookOutput(output); mismatches != nil {
		return strings.TrimPrefix(mismatches[0].Name, "output.") + " " + mismatches[0].Cause
	}
	own := jsondoc.Find(output, "hookSpecificOutput")
	event := jsondoc.Find(own, "hookEventName").Str
	switch {
	case a.Event == settings.BeforeCall && jsondoc.Find(output, "decision").Str == "block": // the older form
		a.decide(resolve.Deny, jsondoc.Find(output, "reason").Str)
	case own.Exists() && event != string(a.Event):
		return "hookEventName must be " + string(a.Event)
	case a.Event == settings.BeforeCall:
		a.readBeforeCall(output, own, surface)
	default:
		a.readAtPrompt(jsondoc.Find(own, "decision"))
	}
	return ""
}

func (a *answer) readBeforeCall(output, own gjson.Result, surface resolve.Surface) {
	word := jsondoc.Find(own, "permissionDecision").Str
	reason := jsondoc.Find(own, "permissionDecisionReason").Str
	switch {
	case word == "defer" && surface == resolve.Headless:
		a.decide(resolve.Deny, reason)
		a.Defers = true
		return
	case word == "defer":
		a.Remark = "it says defer, which counts only in a headless run"
		return
	case word != "":
		a.decide(hookDecisions[word], reason)
	case jsondoc.Find(output, "decision").Str == "approve": // the older form
		a.decide(resolve.Allow, jsondoc.Find(output, "reason").Str)
	case jsondoc.Find(output, "permissionDecision").Exists():
		a.Remark = "its permissionDecision is ignored, since it is not inside hookSpecificOutput"
	}
	a.Input = jsondoc.Find(own, "updatedInput").Raw
}

func (a *answer) readAtPrompt(decision gjson.Result) {
	switch jsondoc.Find(decision, "behavior").Str {
	case "deny":
		a.decide(resolve.Deny, jsondoc.Find(decision, "message").Str)
	case "allow":
		a.decide(resolve.Allow, "")
		if input := jsondoc.Find(decision, "updatedInput"); len(jsondoc.LastMembers(input)) > 0 {
			a.Input = input.Raw
		}
	}
}

// goesToBackground reports whether the output, or its first line, is JSON that says "async": true.
func goesToBackground(printed string) bool {
	return saysAsync(printed) || saysAsync(firstLineOf(printed))
}

func saysAsync(text string) bool {
	return gjson.Valid(text) && jsondoc.Find(gjson.Parse(text), "async").Type == gjson.True
}

func firstLineOf(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}

// looksLikeAnswer tells faulty JSON from plain text, and from a log with a piece of JSON on each line.
func looksLikeAnswer(printed string) bool {
	if !strings.HasPrefix(printed, "{") || !strings.HasSuffix(printed, "}") {
		return false
	}
	for line := range strings.Lines(printed) {
		if strings.TrimSpace(line) != "" && (!gjson.Valid(line) || schema.IsHookAnswer(gjson.Parse(line))) {
			return true
		}
	}
	return false
}
