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
	scriptNames = regexp.MustCompile(`[\w./-]+\.sh\b`)
	// permissionFlag finds Claude Code by its flags, wherever its name is hidden.
	permissionFlag = regexp.MustCompile(
		`--(dangerously-skip-permissions|permission-mode|(dis)?allowedTools|(dis)?allowed-tools)\b`)
	// claudeWord is the program, by its name or by that of its package.
	claudeWord = regexp.MustCompile(`(^|/)(claude(\.exe|\.cmd)?|@anthropic-ai/claude-code(@\S*)?)$`)
	// onlyName are the programs that may be given Claude Code's name, but do not start it.
	onlyName = []string{"echo", "printf", "grep", "git", "gh", "mkdir", "cp", "mv", "rm", "ln", "chown", "which", "test"}
)

// addScript adds the sites of a shell script, and of the repository's scripts that it names.
func (p *parser) addScript(base Site, script Word) {
	base.Kind, base.Offset = Command, script.Offset
	p.addCalls(base, script, 0)
	for _, name := range slices.Compact(slices.Sorted(slices.Values(scriptNames.FindAllString(script.Text, -1)))) {
		if text, isRead := p.open(name); isRead {
			script.Text = text
			p.addCalls(base, script, 0)
		}
	}
}

// addCalls adds a site for each call of claude. Where its flags show but no call does, it adds one that is in doubt.
func (p *parser) addCalls(base Site, script Word, depth int) {
	if !namesClaude.MatchString(script.Text) || depth > mostNested {
		return
	}
	before := len(p.sites)
	calls, isParsed := p.callsOf(script, base.Env)
	var hidden []string
	if !isParsed && (permissionFlag.MatchString(script.Text) || strings.Contains(script.Text, "claude -p")) {
		hidden = append(hidden, script.Text)
	}
	for _, call := range calls {
		texts := textsOf(call.words)
		at := slices.IndexFunc(texts, claudeWord.MatchString)
		switch inner := slices.IndexFunc(texts, isShellOption) + 1; {
		case texts[0] == "cd" && path.Clean(texts[len(texts)-1]) != ".":
			base.doubt(script.Offset, startsElsewhere, texts[len(texts)-1])
		case slices.Contains(onlyName, texts[0]):
		case at >= 0 && startsConversation(texts[at+1:]):
			site := base
			site.Words = call.words[at+1:]
			site.Env = maps.Clone(base.Env)
			maps.Copy(site.Env, call.env)
			if setsClaudeUp.MatchString(script.Text) {
				site.doubt(script.Offset, "its script changes Claude Code's settings", digestOf(script.Text))
			}
			p.sites = append(p.sites, &site)
		case inner > 1 && inner < len(texts) && strings.HasSuffix(texts[inner-2], "sh"):
			p.addCalls(base, call.words[inner], depth+1)
		case slices.ContainsFunc(texts, permissionFlag.MatchString):
			hidden = append(hidden, texts[slices.IndexFunc(texts, permissionFlag.MatchString):]...)
		}
		if !p.spend(len(base.Env)) {
			return
		}
	}
	if hidden != nil && len(p.sites) == before {
		base.doubt(script.Offset, "it starts Claude Code in a way that permtui cannot follow", digestOf(hidden...))
		p.sites = append(p.sites, &base)
	}
}

func isShellOption(word string) bool { return word == "-c" || word == "-lc" || word == "-ec" }

// startsConversation is false for claude --version, claude mcp add and the like.
func startsConversation(args []string) bool {
	isPrint := func(arg string) bool { return arg == "-p" || arg == "--print" }
	return slices.ContainsFunc(args, isPrint) || slices.ContainsFunc(args, permissionFlag.MatchString) ||
		len(args) > 0 && !IsKnown(args[0])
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
	const longest = 128 << 10 // the library follows any nesting deeper into the stack
	if len(script.Text) > longest {
		return nil, false
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(script.Text), "")
	if err != nil {
		return nil, false
	}
	shell := newShell(p, script, env, file)
	syntax.Walk(file, func(node syntax.Node) bool {
		if command, isCall := node.(*syntax.CallExpr); isCall {
			found := call{words: shell.words(command.Args), env: map[string]string{}}
			for _, assign := range command.Assigns {
				found.env[assign.Name.Value] = shell.text(assign.Value)
			}
			if found.words != nil {
				calls = append(calls, found)
			}
		}
		return p.spend(0)
	})
	return calls, true
}
