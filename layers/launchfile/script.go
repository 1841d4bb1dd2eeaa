package launchfile

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

var (
	// permissionFlag finds Claude Code by its flags, wherever its name is hidden.
	permissionFlag = regexp.MustCompile(
		`--(dangerously-skip-permissions|permission-mode|(dis)?allowedTools|(dis)?allowed-tools)\b`)
	// claudeWord is the program, by its name or by that of its package.
	claudeWord = regexp.MustCompile(`(^|/)(claude(\.exe|\.cmd)?|@anthropic-ai/claude-code(@\S*)?)$`)
	shellWord  = regexp.MustCompile(`(^|/)[a-z]{0,2}sh$`)
	// onlyName are the programs that may be given Claude Code's name, but do not start it.
	onlyName = []string{"echo", "printf", "grep", "git", "gh", "mkdir", "cp", "mv", "rm", "ln", "chown", "which", "test"}
	// installing are the words of a package manager that only fetch it.
	installing = []string{"install", "i", "add"}
	// otherTask is a first argument such as mcp, update or --version.
	otherTask = regexp.MustCompile(`^([a-z][a-z-]*|--version|-v|--help|-h)$`)
)

// addScript adds the sites of a shell script, and of the files that it runs.
func (p *parser) addScript(base Site, script Word, files []scriptFile) {
	base.Kind, base.Offset = Command, script.Offset
	p.addCalls(base, script, 0)
	for _, file := range files {
		script.Text = file.text
		p.addCalls(base, script, 0)
	}
}

// addCalls adds a site for each call of claude. For its flags in any other command, it adds one that is in doubt.
func (p *parser) addCalls(base Site, script Word, depth int) {
	if !namesClaude.MatchString(script.Text) || depth > mostNested {
		return
	}
	base.Env = maps.Clone(base.Env)
	calls, isParsed := p.callsOf(script, base.Env)
	var hidden []string
	if !isParsed && (permissionFlag.MatchString(script.Text) || strings.Contains(script.Text, "claude -p")) {
		hidden = append(hidden, script.Text)
	}
	for _, call := range calls {
		texts := textsOf(call.words)
		if len(texts) > 1 && texts[0] == "sudo" {
			texts, call.words = texts[1:], call.words[1:]
		}
		at := slices.IndexFunc(texts, claudeWord.MatchString)
		switch inner := slices.IndexFunc(texts, isShellOption) + 1; {
		case texts[0] == "export":
			maps.Copy(base.Env, call.env)
		case (texts[0] == "cd" || texts[0] == "pushd") && path.Clean(texts[len(texts)-1]) != ".":
			base.doubt(script.Offset, startsElsewhere, texts[len(texts)-1])
		case slices.Contains(onlyName, texts[0]):
		case at >= 0 && startsConversation(texts[:at], texts[at+1:]):
			site := base
			site.Words = call.words[at+1:]
			site.Env = maps.Clone(base.Env)
			maps.Copy(site.Env, call.env)
			for _, word := range texts[:at] { // as after env
				if name, value, isVariable := strings.Cut(word, "="); isVariable {
					site.Env[name] = value
				}
			}
			if setsClaudeUp.MatchString(script.Text) {
				site.doubt(script.Offset, "its script changes Claude Code's settings", digestOf(script.Text))
			}
			p.add(&site)
		case inner > 1 && inner < len(texts) && shellWord.MatchString(texts[inner-2]):
			p.addCalls(base, call.words[inner], depth+1)
		case slices.ContainsFunc(texts, permissionFlag.MatchString):
			hidden = append(hidden, texts[slices.IndexFunc(texts, permissionFlag.MatchString):]...)
		}
		if !p.spend(len(base.Env)) {
			return
		}
	}
	if hidden != nil {
		base.doubt(script.Offset, "it starts Claude Code in a way that permtui cannot follow", digestOf(hidden...))
		p.add(&base)
	}
}

func isShellOption(word string) bool { return word == "-c" || word == "-lc" || word == "-ec" }

// startsConversation takes the words before and after Claude Code's name.
// It is false for claude --version, claude mcp add and the like.
func startsConversation(before, args []string) bool {
	isPrint := func(arg string) bool { return arg == "-p" || arg == "--print" }
	switch {
	case slices.ContainsFunc(args, permissionFlag.MatchString):
		return true
	case len(args) == 0, len(before) > 1 && slices.Contains(installing, before[1]):
		return false
	case otherTask.MatchString(args[0]):
		return len(args) > 1 && isPrint(args[1]) // then that word is the prompt
	}
	// After another program, the name may be that of a file or a user.
	return len(before) == 0 || slices.ContainsFunc(args, isPrint) || !IsKnown(args[0])
}

func textsOf(words []Word) (texts []string) {
	for _, word := range words {
		texts = append(texts, word.Text)
	}
	return texts
}

// A call is one command of a script, with the variables that are set for it alone.
type call struct {
	words []Word
	env   map[string]string
}

func (p *parser) callsOf(script Word, env map[string]string) (calls []call, isParsed bool) {
	file := parseScript(script.Text)
	if file == nil {
		return nil, false
	}
	shell := newShell(p, script, env, file)
	syntax.Walk(file, func(node syntax.Node) bool {
		if statement, isStatement := node.(*syntax.Stmt); isStatement {
			if found := shell.callOf(statement); found.words != nil {
				calls = append(calls, found)
			}
		}
		return p.spend(0)
	})
	return calls, true
}
