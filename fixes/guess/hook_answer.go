package guess

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"permtui/layers/jsondoc"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/hooks"
	"permtui/resolve/shell"
)

// These find why a hook's answer does not do what it was meant to. Recorded: the cases named "hook answer: …".

var exitsOne = pattern(`\bexit( +|\()1\b`)

// exitsByName finds an exit whose code cannot be read off, as in sys.exit(BLOCK).
var exitsByName = pattern(`\bexit( +"?\$|\([A-Za-z_])`)

// cannotBlock finds a hook that tries to block a call in a way that Claude Code does not act on.
func cannotBlock(hook hooks.Hook, code string) HookFault {
	if hook.Event != settings.BeforeCall || !hook.IsCommand() {
		return HookFault{}
	}
	blocks := containsAny(code, "exit 2", "exit(2)", "permissionDecision", `"decision"`, `\"decision\"`, "return 2")
	exits := shell.LinesWith(code, "exit")
	scriptBlocks := containsAny(strings.TrimPrefix(code, hook.Line()), "exit 2", "exit(2)")
	switch {
	case swallowsExit(hook) && scriptBlocks && !strings.Contains(code, "permissionDecision"):
		return HookFault{Why: "cannot block a call, because its command hides the script's exit code 2", MeantToBlock: true}
	case hook.InBackground && blocks:
		return HookFault{Why: "cannot block a call, because Claude Code does not wait for an async hook", MeantToBlock: true}
	case blocks || hook.InBackground || hook.FailureBlocks:
		return HookFault{}
	case !exitsOne().MatchString(exits) || exitsByName().MatchString(exits):
		return HookFault{}
	}
	fault := HookFault{Why: "cannot block a call, because it exits with code 1 instead of 2", MeantToBlock: true}
	if !exitsOne().MatchString(hook.Command) {
		// A script also exits 1 for its own errors.
		if !containsAny(strings.ToLower(strings.TrimPrefix(code, hook.Line())), "block", "denied", "not allowed", "forbid") {
			return HookFault{}
		}
		return fault
	}
	return fault.withCommand(hook, "Exit with code 2 instead", exitsOne().ReplaceAllString(hook.Command, "exit${1}2"))
}

var endsInSuccess = pattern(`(\|\||;)\s*(true|:|exit 0)$`)

// swallowsExit reports whether a hook's line ends with exit code 0, whatever came before.
func swallowsExit(hook hooks.Hook) bool {
	return endsInSuccess().MatchString(hook.Command) &&
		!containsAny(hook.Command, "exit 2", "exit $", "exec ", "$?", "|| exit;", "set -e")
}

// unquoted drops comment lines and quotes, so that an answer reads alike in JSON, jq, Python and JavaScript.
func unquoted(code string) string {
	return strings.NewReplacer(`\"`, "", `"`, "", "'", "").Replace(commentLine().ReplaceAllString(code, ""))
}

// These match unquoted code.
var (
	commentLine  = pattern(`(?m)^[ \t]*(#|//|\* ).*$`)
	stopsTheTurn = pattern(`[{,]\s*continue\s*:\s*(?i:false)\b`)
	inventedWord = pattern(`[{,]\s*(?:` +
		`(?:decision|action|behavior|permission|result)\s*:\s*(deny|denied|reject|allow|ask)|` +
		`(?:action|behavior|permission|result)\s*:\s*block|` +
		`(?:block|blocked|deny)\s*:\s*(?i:true)|(?:allow|allowed|approved)\s*:\s*(?i:false))\s*[,}]`)
	ownOutput      = pattern(`hookSpecificOutput\s*:\s*\{`)
	olderAnswer    = pattern(`[{,]\s*decision\s*:\s*(block|approve)\b`)
	presentAnswer  = pattern(`[{,]\s*permissionDecision\s*:\s*(\w*)`)
	blockingExit   = pattern(`\b(exit|return|exitCode =)[ (]+2\b`)
	approvalInCode = pattern(`permissionDecision\s*:\s*allow\b|\bdecision\s*:\s*approve\b`)
	refusalInCode  = pattern(`permissionDecision\s*:\s*(deny|ask)\b|\bdecision\s*:\s*block\b|\bexit[ (]+2\b`)
)

// wrongAnswer finds JSON that was meant to decide a call, in a form that decides nothing.
func wrongAnswer(hook hooks.Hook, code string) HookFault {
	if !hook.IsCommand() || hook.InBackground || importsOwnCode().MatchString(code) {
		return HookFault{}
	}
	plain := unquoted(code)
	why, meant := whyAnswerFails(hook.Event, plain)
	lacksEvent := ownOutput().MatchString(plain) && !strings.Contains(code, "hookEventName")
	if why == "" && lacksEvent && !blockingExit().MatchString(code) {
		return HookFault{Why: "prints JSON that Claude Code ignores, because hookSpecificOutput has no hookEventName"}
	}
	if why == "" {
		return HookFault{}
	}
	fault := HookFault{Why: why, MeantToBlock: meant != resolve.Allow}
	line := hook.Command
	for _, word := range printedObjects(hook) {
		if why, meant := whyAnswerFails(hook.Event, unquoted(word.Value)); why != "" {
			line = strings.ReplaceAll(line, word.Raw, shell.Quote(rightAnswer(hook.Event, meant, gjson.Parse(word.Value))))
		}
	}
	if line == hook.Command || hook.Event == settings.AtPrompt && meant == resolve.Ask {
		return fault
	}
	return fault.withCommand(hook, "Answer in the form that Claude Code reads", line)
}

func whyAnswerFails(event settings.Event, code string) (why redact.Text, meant resolve.Decision) {
	present, older := presentAnswer().FindStringSubmatch(code), olderAnswer().FindStringSubmatch(code)
	invented := inventedWord().FindStringSubmatch(code)
	isWrapped := strings.Contains(code, "hookSpecificOutput")
	if event == settings.AtPrompt {
		const form = "The answer must be in hookSpecificOutput.decision.behavior, with hookEventName"
		isRight := isWrapped && strings.Contains(code, "behavior") && strings.Contains(code, "hookEventName")
		if words := slices.Concat(present, older, invented); words != nil && !isRight {
			return "gives an answer that Claude Code ignores. " + form, decisionIn(words)
		}
		return "", meant
	}
	switch {
	case event != settings.BeforeCall || older != nil:
	case blockingExit().MatchString(code) && decisionIn(present) == resolve.Deny: // that blocks, whatever is printed
	case present != nil && !isWrapped:
		why = "its permissionDecision is not inside hookSpecificOutput"
	case present != nil && !strings.Contains(code, "hookEventName"):
		why = `its hookSpecificOutput lacks "hookEventName": "PreToolUse"`
	case present != nil && slices.Contains([]string{"block", "approve", "reject", "denied"}, present[1]):
		why = "permissionDecision must be allow, ask or deny"
	case strings.Contains(code, "permissionDecision"):
	case invented != nil:
		why = "it is not in hookSpecificOutput.permissionDecision"
	case stopsTheTurn().MatchString(code):
		return `cannot block a call, because "continue": false stops Claude only after the call has run`, resolve.Deny
	}
	if why == "" {
		return "", meant
	}
	return "gives an answer that Claude Code ignores, because " + why, decisionIn(slices.Concat(present, invented))
}

// decisionIn reads the words of a wrong answer. Whatever is not a plain yes or a question was meant to refuse.
func decisionIn(words []string) resolve.Decision {
	switch {
	case slices.Contains(words, "allow") || slices.Contains(words, "approve"):
		return resolve.Allow
	case slices.Contains(words, "ask"):
		return resolve.Ask
	}
	return resolve.Deny
}

// printedObjects returns the JSON objects that a hook's own line prints just as they are written.
func printedObjects(hook hooks.Hook) (words []shell.Token) {
	if !isShellLine(hook) {
		return nil
	}
	for _, command := range shell.OutlineOf(hook.Command).Commands {
		if len(command.Words) != 2 || command.Redirects != nil || command.Words[0].Value != "echo" {
			continue
		}
		if word := command.Words[1]; !word.Expands && gjson.Valid(word.Value) && gjson.Parse(word.Value).IsObject() {
			words = append(words, word)
		}
	}
	return words
}

// rightAnswer keeps the reason of a wrong answer, and what else in it did work.
func rightAnswer(event settings.Event, decision resolve.Decision, wrong gjson.Result) string {
	own := fmt.Sprintf(`"permissionDecision": %q`, decision)
	var reason string
	for _, key := range []string{
		"hookSpecificOutput.permissionDecisionReason", "permissionDecisionReason", "reason", "stopReason", "message",
	} {
		reason = cmp.Or(reason, wrong.Get(key).Raw)
	}
	switch {
	case event == settings.AtPrompt && decision == resolve.Deny && reason != "":
		own = `"decision": {"behavior": "deny", "message": ` + reason + "}"
	case event == settings.AtPrompt:
		own = fmt.Sprintf(`"decision": {"behavior": %q}`, decision)
	case reason != "":
		own += `, "permissionDecisionReason": ` + reason
	}
	var kept string
	for _, key := range []string{"continue", "stopReason", "systemMessage", "suppressOutput"} {
		if value := jsondoc.Find(wrong, key); value.Exists() {
			kept += fmt.Sprintf("%q: %s, ", key, value.Raw)
		}
	}
	return fmt.Sprintf(`{%s"hookSpecificOutput": {"hookEventName": %q, %s}}`, kept, event, own)
}

// approvesTheRest finds a blocking hook that says allow where it has no objection, which skips the permission prompt.
func approvesTheRest(r *resolve.Resolution, hook hooks.Hook, code string) HookFault {
	plain := unquoted(code)
	if hook.Event != settings.BeforeCall || !hook.Decides() || !hooks.SeesRiskyTools(hook) ||
		!refusalInCode().MatchString(plain) || !approvalInCode().MatchString(plain) || leavesSilently(plain) {
		return HookFault{}
	}
	fault := HookFault{Why: "approves every call that it does not deny, so those run without asking. " +
		"To leave a call to the rules, it must exit 0 and print nothing"}
	const mostFunctions = 3
	parsed := shellCodeOf(r, hook)
	for _, each := range parsed {
		last := each.fallback(each.Stmts, mostFunctions)
		if last == nil || !approvalInCode().MatchString(unquoted(each.textOf(last))) {
			continue
		}
		if !each.isLine || last.Redirs != nil || strings.Contains(each.textOf(last), "updatedInput") {
			return fault
		}
		line := hook.Command[:last.Cmd.Pos().Offset()] + "true" + hook.Command[last.Cmd.End().Offset():]
		return fault.withCommand(hook, "Leave the other calls to the rules", line)
	}
	hasOtherScript := !slices.ContainsFunc(parsed, func(each shellCode) bool { return !each.isLine }) &&
		hooks.Scripts(r, hook) != nil
	if hasOtherScript && endsWithApproval(plain) {
		return fault
	}
	return HookFault{}
}

var (
	silentExit = pattern(`\b(exit[ (]+0\b|return\s*(0|None)?;?\s*$)`)
	// ofNoConcern matches the tests by which a hook passes over input that is not its business.
	ofNoConcern = pattern(`(?i)tool|except|catch|-z |not (command|cmd)\b|!(command|cmd)\b|command -v`)
)

// leavesSilently reports whether code may end with no answer before its last approval, so that it approves only some
// of what it does not deny.
func leavesSilently(code string) bool {
	const testLines = 3
	approvals := approvalInCode().FindAllStringIndex(code, -1)
	lines := strings.Split(code[:approvals[len(approvals)-1][0]], "\n")
	hasAnswered := false
	for i, line := range lines {
		hasAnswered = hasAnswered || refusalInCode().MatchString(line) || approvalInCode().MatchString(line)
		if !silentExit().MatchString(line) {
			continue
		}
		if !hasAnswered && !ofNoConcern().MatchString(strings.Join(lines[max(i-testLines, 0):i+1], "\n")) {
			return true
		}
		hasAnswered = false
	}
	return false
}

var (
	opensCondition = pattern(`^(\} )?(if|elif|else if|for|while|except|catch|case)\b|\?|&&`)
	opensFunction  = pattern(`^(?:async )?(?:def|function) (\w+)`)
)

// endsWithApproval reports whether the last approval of a script is under no condition. It goes by indentation, so
// that it serves Python and JavaScript alike.
func endsWithApproval(code string) bool {
	lines := strings.Split(code, "\n")
	at := lastLineWith(lines, approvalInCode().MatchString)
	if refusalInCode().MatchString(strings.Join(lines[at:], "\n")) {
		return false
	}
	for depth := len(lines[at]); at >= 0 && depth > 0; at-- {
		text := strings.TrimLeft(lines[at], " \t")
		if indent := len(lines[at]) - len(text); text != "" && indent < depth {
			depth = indent
			function := opensFunction().FindStringSubmatch(text)
			if opensCondition().MatchString(text) || function != nil && function[1] != "main" {
				return false
			}
		}
	}
	return true
}

func lastLineWith(lines []string, matches func(string) bool) int {
	for i, line := range slices.Backward(lines) {
		if matches(line) {
			return i
		}
	}
	return 0
}
