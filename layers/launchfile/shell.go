package launchfile

import (
	"regexp"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// A shell works out the words of one script, as far as that can be done without running it.
type shell struct {
	*parser
	script Word
	digest string
	// values has each variable that is known: one text, or the items of an array.
	values map[string][]string
}

// newShell knows a variable of the environment, and one that the script sets once, at its top level.
func newShell(p *parser, script Word, env map[string]string, file *syntax.File) *shell {
	s := &shell{parser: p, script: script, digest: digestOf(script.Text), values: map[string][]string{}}
	s.values["GITHUB_WORKSPACE"] = []string{"."}
	for name, value := range env {
		s.values[name] = []string{value}
	}
	times := map[string]int{}
	syntax.Walk(file, func(node syntax.Node) bool {
		var name *syntax.Lit
		switch node := node.(type) {
		case *syntax.Assign:
			name = node.Name
		case *syntax.WordIter: // a for loop
			name = node.Name
		}
		if name != nil {
			times[name.Value]++
			delete(s.values, name.Value)
		}
		return true
	})
	for _, statement := range file.Stmts {
		for _, assign := range assignmentsOf(statement) {
			if assign.Name != nil && times[assign.Name.Value] == 1 && !assign.Append && assign.Index == nil {
				s.set(assign)
			}
		}
	}
	return s
}

func assignmentsOf(statement *syntax.Stmt) []*syntax.Assign {
	switch command := statement.Cmd.(type) {
	case *syntax.DeclClause:
		return command.Args
	case *syntax.CallExpr:
		if command.Args == nil {
			return command.Assigns
		}
	}
	return nil
}

func (s *shell) set(assign *syntax.Assign) {
	if assign.Array == nil {
		s.values[assign.Name.Value] = []string{s.text(assign.Value)}
		return
	}
	var items []*syntax.Word
	for _, item := range assign.Array.Elems {
		if item.Value != nil {
			items = append(items, item.Value)
		}
	}
	s.values[assign.Name.Value] = textsOf(s.words(items))
}

var wholeArray = regexp.MustCompile(`^"?\$\{(\w+)\[@\]\}"?$`)

// words expands arrays, and splits a variable that stands alone with no quotes.
func (s *shell) words(args []*syntax.Word) (words []Word) {
	for _, arg := range args {
		word := s.script
		texts := []string{s.text(arg)}
		_, isVariable := arg.Parts[0].(*syntax.ParamExp)
		_, word.IsQuoted = arg.Parts[0].(*syntax.DblQuoted)
		if _, isSingleQuoted := arg.Parts[0].(*syntax.SglQuoted); isSingleQuoted {
			word.IsQuoted = true
		}
		word.IsPasted = !IsKnown(s.source(arg))
		array := wholeArray.FindStringSubmatch(s.source(arg))
		switch {
		case array != nil && s.values[array[1]] != nil && s.spend(len(strings.Join(s.values[array[1]], " "))):
			texts = s.values[array[1]]
		case array != nil || s.source(arg) == `"$@"`:
			word.IsQuoted = false
		case isVariable:
			texts = strings.Fields(texts[0])
		}
		for _, word.Text = range texts {
			words = append(words, word)
		}
	}
	return words
}

func (s *shell) source(node syntax.Node) string { return sourceOf(s.script.Text, node) }

func sourceOf(script string, node syntax.Node) string {
	end := min(int(node.End().Offset()), len(script))
	return script[min(int(node.Pos().Offset()), end):end]
}

// parseScript is nil for a script that does not parse.
func parseScript(script string) *syntax.File {
	const longest = 128 << 10 // the library follows any nesting deeper into the stack
	if len(script) > longest {
		return nil
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(script), "")
	if err != nil {
		return nil
	}
	return file
}

func (s *shell) text(word *syntax.Word) string {
	if word == nil {
		return ""
	}
	return s.joined(word.Parts, escapes)
}

var (
	escapes         = regexp.MustCompile(`\\(.)`)
	escapesInQuotes = regexp.MustCompile("\\\\([$\"\\\\`])")
)

func (s *shell) joined(parts []syntax.WordPart, escaped *regexp.Regexp) string {
	var text strings.Builder
	for _, part := range parts {
		var piece string
		switch part := part.(type) {
		case *syntax.Lit:
			piece = escaped.ReplaceAllString(part.Value, "$1")
		case *syntax.SglQuoted:
			piece = part.Value
		case *syntax.DblQuoted:
			piece = s.joined(part.Parts, escapesInQuotes)
		default:
			piece = s.valueOf(s.source(part))
		}
		if s.spend(len(piece)) {
			text.WriteString(piece)
		}
	}
	return text.String()
}

// valueOf evaluates $NAME and ${NAME}, and leaves a mark for any other expansion.
func (s *shell) valueOf(written string) string {
	name := strings.Trim(written, "${}")
	if values := s.values[name]; len(values) == 1 {
		return unlessSecret(written, name, values[0])
	}
	return unknown(AsWritten(written, strings.Clone), s.digest)
}

// callOf has no words for a statement that is neither a command nor an export.
func (s *shell) callOf(statement *syntax.Stmt) call {
	found := call{env: map[string]string{}}
	var assigns []*syntax.Assign
	switch command := statement.Cmd.(type) {
	case *syntax.CallExpr:
		found.words, assigns = s.words(command.Args), command.Assigns
	case *syntax.DeclClause:
		found.words, assigns = []Word{{Text: command.Variant.Value}}, command.Args
	}
	for _, assign := range assigns {
		if assign.Name != nil && !assign.Naked {
			found.env[assign.Name.Value] = s.text(assign.Value)
		}
	}
	// To a shell, a here-document is a script like that of -c.
	endsInShell := found.words != nil && shellWord.MatchString(found.words[len(found.words)-1].Text)
	for _, redirect := range statement.Redirs {
		if redirect.Hdoc != nil && endsInShell {
			script := s.script
			script.Text = s.joined(redirect.Hdoc.Parts, escapesInQuotes)
			found.words = append(found.words, Word{Text: "-c"}, script)
		}
	}
	return found
}
