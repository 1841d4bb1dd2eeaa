package launchfile

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/google/shlex"
	"go.yaml.in/yaml/v4"

	"permtui/layers/redact"
	"permtui/layers/settings"
)

// These facts are from the documentation and source of anthropics/claude-code-action, at v0.0.63 and in August 2026.

// inputs are those of one step, by their names in lower case.
type inputs map[string]Word

func (in inputs) has(name string) bool { return strings.TrimSpace(in[name].Text) != "" }

// mayBeTrue takes a value that is not known for true.
func (in inputs) mayBeTrue(name string) bool {
	return in[name].Text == "true" || !IsKnown(in[name].Text)
}

var (
	// oldInputs are those of v0 that bear on permissions. v1 ignores them.
	oldInputs = []string{"allowed_tools", "disallowed_tools", "mcp_config", "claude_env"}
	// loadedInputs give Claude Code something that permtui does not interpret.
	loadedInputs = []string{
		"mcp_config", "claude_env", "plugins", "plugin_marketplaces", "path_to_claude_code_executable",
	}
	accessInputs      = []string{"allowed_non_write_users", "allowed_bots", "additional_permissions"}
	bearsOnPermission = regexp.MustCompile(`tool|permission|args|settings|mcp`)
	oldVersion        = regexp.MustCompile(`(@|# *)(beta|v0)\b`)
	newVersion        = regexp.MustCompile(`(@|# *)(main|v[1-9])`)
)

// takeAction fills in a site from a step that uses an action. It reports whether that starts Claude Code.
func (site *Site) takeAction(uses string, node *yaml.Node, in inputs) bool {
	name, _, _ := strings.Cut(strings.ToLower(uses), "@")
	isBase := name == "anthropics/claude-code-base-action" || name == "anthropics/claude-code-action/base-action"
	isFull := name == "anthropics/claude-code-action"
	if !isBase && !isFull {
		var given []string
		for _, key := range slices.Sorted(maps.Keys(in)) {
			if bearsOnPermission.MatchString(key) {
				given = append(given, key, in[key].Text)
			}
		}
		isWorkflow := strings.Contains(name, "/.github/workflows/")
		if given == nil && !isWorkflow && !strings.HasSuffix(name, "-action") {
			return false // such as one that only installs it
		}
		why := "permtui does not know what " + redact.Show(name) + " passes on to Claude Code"
		site.doubt(site.Offset, why, digestOf(given...))
	}
	site.Kind, site.Settings, site.Prompt = Action, in["settings"], in["prompt"].Text
	site.Settings.IsPasted = true
	isOld := isOldVersion(uses+" "+node.LineComment, in)
	if isFull {
		site.addDefaults(in, isOld)
		site.applyAccessCheck(in)
	} else if !isBase {
		site.Audience = min(site.Audience, Screened)
	}
	if isOld {
		site.addOldRules("--allowedTools", in["allowed_tools"])
		site.addOldRules("--disallowedTools", in["disallowed_tools"])
	}
	// The base action took claude_args before v1 did.
	if !isOld || isBase {
		site.addArguments(in["claude_args"])
	}
	site.noteInputs(in, isOld && isFull, !isOld)
	return true
}

// isOldVersion goes by the tag or by the comment beside a commit, and else by the names of the inputs.
func isOldVersion(uses string, in inputs) bool {
	if oldVersion.MatchString(uses) || newVersion.MatchString(uses) {
		return oldVersion.MatchString(uses)
	}
	return !in.has("claude_args") && (slices.ContainsFunc(oldInputs, in.has) || in.has("direct_prompt"))
}

func (site *Site) noteInputs(in inputs, ignoresNew, ignoresOld bool) {
	for _, name := range slices.Sorted(maps.Keys(in)) {
		note := Note{in[name].Offset, "the input " + redact.Show(name), strings.TrimSpace(in[name].Text)}
		switch {
		case !in.has(name), note.Value == "*" && site.Audience == Anyone: // the audience says it
		case ignoresOld && slices.Contains(oldInputs, name):
			note.Text += " is ignored since v1 of the action, so use claude_args or settings"
			site.Faults = append(site.Faults, note)
		case ignoresNew && name == "claude_args":
			note.Text += " is ignored, since this version of the action is older than v1"
			site.Faults = append(site.Faults, note)
		case slices.Contains(loadedInputs, name):
			site.Loads = append(site.Loads, note)
		case slices.Contains(accessInputs, name):
			for _, item := range itemsIn(note.Value) {
				text := redact.Show(AsWritten(item, strings.Clone)) + " in " + note.Text
				site.Access = append(slices.Clip(site.Access), Note{note.Offset, text, item})
			}
		}
	}
}

// pushScript is the action's own wrapper for git push, where a hosted runner keeps it.
const pushScript = "/home/runner/work/_actions/anthropics/claude-code-action/v1/scripts/git-push.sh"

// addDefaults adds what the full action passes by itself. It adds most when it answers a mention.
func (site *Site) addDefaults(in inputs, isOld bool) {
	add := func(words ...string) {
		for _, text := range words {
			site.Words = append(site.Words, Word{Text: text, Offset: site.Offset, End: site.Offset, IsAdded: true})
		}
	}
	answersMention := !in.has("prompt") || in.mayBeTrue("track_progress")
	if isOld {
		answersMention = in["mode"].Text != "agent"
		add("--allowedTools", "Edit,MultiEdit,Write,Glob,Grep,LS,Read")
		for _, tool := range []string{"WebSearch", "WebFetch"} {
			if !answersMention || !slices.Contains(itemsIn(in["allowed_tools"].Text), tool) {
				add("--disallowedTools", tool)
			}
		}
	}
	if !answersMention {
		return
	}
	add("--allowedTools", "mcp__github_comment__update_claude_comment")
	if !isOld {
		add("Glob,Grep,LS,Read,mcp__github_ci__get_ci_status",
			"mcp__github_ci__get_workflow_run_details,mcp__github_ci__download_job_log")
	}
	switch {
	case in["use_commit_signing"].Text == "true" && !in.has("ssh_signing_key"):
		add("mcp__github_file_ops__commit_files,mcp__github_file_ops__delete_files")
	case isOld:
		add("Bash(git add:*),Bash(git commit:*),Bash(git rm:*),Bash(git push:*)",
			"Bash(git status:*),Bash(git diff:*),Bash(git log:*)")
	default:
		add("Bash(git add:*),Bash(git commit:*),Bash(git rm:*),Bash(" + pushScript + ":*)")
	}
	if !isOld {
		add("--permission-mode", "acceptEdits")
	}
}

// applyAccessCheck applies the action's own test of who is asking.
func (site *Site) applyAccessCheck(in inputs) {
	users, bots := strings.TrimSpace(in["allowed_non_write_users"].Text), strings.TrimSpace(in["allowed_bots"].Text)
	switch {
	case users == "*" || bots == "*": // anyone can make a GitHub App
	case !IsKnown(users):
		site.Audience = min(site.Audience, Screened)
	default:
		site.Audience = min(site.Audience, Writers)
	}
	if users != "" && site.Env[settings.ScrubVariable] == "" {
		site.Env[settings.ScrubVariable], site.AddsScrub = "1", true
	}
}

var trailingComment = regexp.MustCompile(`#.+`)

// itemsIn splits an input at commas and line ends.
func itemsIn(text string) (items []string) {
	for _, item := range strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == '\n' || r == '\r' }) {
		if item = strings.TrimSpace(trailingComment.ReplaceAllString(item, "")); item != "" {
			items = append(items, item)
		}
	}
	return items
}

func (site *Site) addOldRules(flag string, input Word) {
	if rules := itemsIn(input.Text); rules != nil {
		site.addWords(input, flag, strings.Join(rules, ","))
	}
}

func (site *Site) addWords(place Word, texts ...string) {
	for _, text := range texts {
		place.Text = text
		site.Words = append(site.Words, place)
	}
}

var commentLine = regexp.MustCompile(`(?m)^\s*#.*$`)

// addArguments splits claude_args as the action does: like a shell, except that brackets and the like are plain
// text, and that a # after a flag hides all the lines that follow.
func (site *Site) addArguments(input Word) {
	text := commentLine.ReplaceAllString(input.Text, "")
	words, err := shlex.Split(strings.ReplaceAll(text, "\n", "\r")) // the library ends a comment only at \n
	if err != nil {
		site.doubt(input.Offset, "a quote in claude_args is not closed", text)
		return
	}
	if meant, _ := shlex.Split(text); len(meant) > len(words) {
		const hidden = "a comment after a flag in claude_args hides the lines below it, so move it to its own line"
		site.Faults = append(site.Faults, Note{input.Offset, hidden, text})
	}
	for i := range words {
		words[i] = strings.TrimSpace(strings.ReplaceAll(words[i], "\r", "\n"))
	}
	input.IsPasted = true
	site.addWords(input, withRulesJoined(words)...)
	if at := slices.IndexFunc(words, unclosedRule.MatchString); at >= 0 {
		start := redact.Show(unclosedRule.FindStringSubmatch(words[at])[1])
		cutOff := "the rule that starts with " + start + " has a space and no quotes, so it matches nothing"
		site.Faults = append(site.Faults, Note{input.Offset, cutOff, text})
	}
}

var unclosedRule = regexp.MustCompile(`^(?:\S*,)?([A-Z]\w+\([^\s()]*)$`)

// withRulesJoined joins the rules of each flag with commas, as the action does. That also joins the pieces of a rule
// that lacks its quotes.
func withRulesJoined(words []string) (joined []string) {
	for i := 0; i < len(words); i++ {
		flag := words[i]
		joined = append(joined, flag)
		if !strings.HasSuffix(flag, "allowedTools") && !strings.HasSuffix(flag, "allowed-tools") {
			continue
		}
		var pieces []string
		for ; i+1 < len(words) && !strings.HasPrefix(words[i+1], "--"); i++ {
			for piece := range strings.SplitSeq(words[i+1], ",") {
				pieces = append(pieces, strings.TrimSpace(piece))
			}
		}
		joined = append(joined, strings.Join(pieces, ","))
	}
	return joined
}
