// Package execpolicy runs one of Codex's .rules files, which are Starlark programs, and returns what it declares.
//
// Start with [Run]. The file may be hostile: it can load nothing, and its steps and values are bounded.
package execpolicy

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/google/shlex"
	"go.starlark.net/starlark"

	"permtui/layers/redact"
)

// A Program is what one file declares.
type Program struct {
	Rules []Rule
	// Executables holds, by a program's name, the only paths to which the rules for that name apply.
	Executables map[string][]string
}

// A Rule is one call of prefix_rule.
type Rule struct {
	Pattern  Pattern
	Decision Decision
	Line     int
}

// A Decision is what a rule says.
type Decision string

// The decisions. Only requirements can say PromptUser.
const (
	Allow      Decision = "allow"
	Prompt     Decision = "prompt"
	PromptUser Decision = "prompt-user"
	Forbidden  Decision = "forbidden"
)

// A Pattern holds the alternatives for each of a command's first words.
type Pattern [][]string

// Starts reports whether a command begins as the pattern says.
func (p Pattern) Starts(words []string) bool {
	for i, alternatives := range p {
		if i >= len(words) || !slices.Contains(alternatives, words[i]) {
			return false
		}
	}
	return true
}

// StartsByName is Starts for a program that is given with its folder.
func (p Pattern) StartsByName(words []string) bool {
	return strings.Contains(words[0], "/") && slices.Contains(p[0], path.Base(words[0])) && p[1:].Starts(words[1:])
}

func (p Pattern) String() string {
	words := make([]string, len(p))
	for i, alternatives := range p {
		words[i] = strings.Join(alternatives, "|")
	}
	return strings.Join(words, " ")
}

// A Fault is why a file counts for nothing.
type Fault struct {
	Line  int
	Cause string
	// IsOurs says that Codex may well take the file, but that permtui would not run it.
	IsOurs bool
}

// Run takes the file's very bytes, since a byte-order mark breaks it.
func Run(source string) (Program, *Fault) {
	d := &declarations{Program: Program{Executables: map[string][]string{}}}
	fault := execute(source, starlark.StringDict{
		"prefix_rule":     starlark.NewBuiltin("prefix_rule", d.prefixRule),
		"host_executable": starlark.NewBuiltin("host_executable", d.hostExecutable),
		"network_rule":    starlark.NewBuiltin("network_rule", networkRule),
	})
	if fault != nil {
		fault.Cause = string(redact.Show(fault.Cause))
		return Program{}, fault
	}
	return d.Program, nil
}

type declarations struct{ Program }

func (d *declarations) prefixRule(
	thread *starlark.Thread, self *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple,
) (starlark.Value, error) {
	var items, matches, misses *starlark.List
	decision, justification := string(Allow), "none"
	err := starlark.UnpackArgs(self.Name(), args, named, "pattern", &items, "decision?", &decision,
		"match?", &matches, "not_match?", &misses, "justification?", &justification)
	if err != nil {
		return nil, err
	}
	// A rule that a function makes belongs to the line that calls the function.
	rule := Rule{Decision: Decision(decision), Line: int(thread.CallFrame(thread.CallStackDepth() - 1).Pos.Line)}
	for item := range items.Elements() {
		rule.Pattern = append(rule.Pattern, textsOf(item, func(word string) []string { return []string{word} }))
	}
	switch {
	case rule.Pattern == nil || slices.ContainsFunc(rule.Pattern, func(words []string) bool { return words == nil }):
		return nil, errors.New("a pattern is a list of words, or of lists of words, and none may be empty")
	case !slices.Contains([]Decision{Allow, Prompt, Forbidden}, rule.Decision):
		return nil, fmt.Errorf("the decision must be allow, prompt or forbidden, not %s", decision)
	case strings.TrimSpace(justification) == "":
		return nil, errors.New("the justification is empty")
	case !rule.agreesWith(matches, true) || !rule.agreesWith(misses, false):
		return nil, errors.New("an example in match or not_match disagrees with the pattern")
	}
	d.Rules = append(d.Rules, rule)
	return starlark.None, nil
}

func (r Rule) agreesWith(examples *starlark.List, want bool) bool {
	if examples == nil {
		return true
	}
	for example := range examples.Elements() {
		words := textsOf(example, func(line string) []string {
			words, err := shlex.Split(line)
			if err != nil {
				return nil
			}
			return words
		})
		if len(words) == 0 || (r.Pattern.Starts(words) || r.Pattern.StartsByName(words)) != want {
			return false
		}
	}
	return true
}

// textsOf reads a list of texts, or has split read one text. It is nil for anything else.
func textsOf(value starlark.Value, split func(string) []string) (texts []string) {
	if text, isText := value.(starlark.String); isText {
		return split(string(text))
	}
	list, isList := value.(*starlark.List)
	if !isList {
		return nil
	}
	for item := range list.Elements() {
		text, isText := item.(starlark.String)
		if !isText {
			return nil
		}
		texts = append(texts, string(text))
	}
	return texts
}

func (d *declarations) hostExecutable(
	_ *starlark.Thread, self *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple,
) (starlark.Value, error) {
	var name string
	var list *starlark.List
	if err := starlark.UnpackArgs(self.Name(), args, named, "name", &name, "paths", &list); err != nil {
		return nil, err
	}
	paths := textsOf(list, nil)
	isWrong := func(p string) bool { return !path.IsAbs(p) || path.Base(p) != name }
	if name == "" || strings.Contains(name, "/") || len(paths) != list.Len() || slices.ContainsFunc(paths, isWrong) {
		return nil, errors.New("host_executable takes a program's name, and absolute paths that end in that name")
	}
	d.Executables[name] = paths
	return starlark.None, nil
}

// networkRule only checks its call: the sandbox's network decides no command.
func networkRule(
	_ *starlark.Thread, self *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple,
) (starlark.Value, error) {
	var host, protocol, decision, justification string
	err := starlark.UnpackArgs(self.Name(), args, named,
		"host", &host, "protocol", &protocol, "decision", &decision, "justification?", &justification)
	isSound := host != "" && !strings.ContainsAny(host, "*/ ") &&
		slices.Contains([]string{"http", "https", "socks5_tcp", "socks5_udp"}, protocol) &&
		slices.Contains([]string{"allow", "deny", "prompt", "forbidden"}, decision)
	if err == nil && !isSound {
		err = errors.New("network_rule takes one host with no wildcard, a known protocol and a known decision")
	}
	return starlark.None, err
}
