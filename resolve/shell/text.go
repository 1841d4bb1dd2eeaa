package shell

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"mvdan.cc/sh/v3/syntax"
)

// A textScan finds what counts by its characters alone, whatever the tree makes of them.
type textScan struct {
	*reader
	quote, previous                rune
	escaped, afterBrace, inComment bool
}

func (r *reader) scanText() {
	scan := textScan{reader: r}
	for rest := r.source; rest != ""; {
		if length := ordinaryLength(rest); length > 0 && !scan.escaped {
			scan.previous, rest = rune(rest[length-1]), rest[length:]
			continue
		}
		c, length := utf8.DecodeRuneInString(rest)
		scan.next(c)
		scan.previous, rest = c, rest[length:]
	}
	trimmed := strings.TrimSpace(r.source)
	if strings.HasSuffix(trimmed, ";") && !strings.HasSuffix(trimmed, `\;`) {
		r.hostMustApprove("a ; at the end")
	}
	if scan.escaped {
		r.oddWord("a backslash at the end")
	}
}

// isOrdinary holds for most of any line: letters, digits, spaces, and the signs of paths and options.
var isOrdinary = func() (table [256]bool) {
	for _, c := range []byte(letters + "0123456789 %&()+,-./:;<>@_") {
		table[c] = true
	}
	return table
}()

// ordinaryLength counts the ordinary characters that a text starts with.
func ordinaryLength(text string) int {
	length := 0
	for length < len(text) && isOrdinary[text[length]] {
		length++
	}
	return length
}

func (s *textScan) next(c rune) {
	switch {
	case isInvisible(c):
		s.oddWord("an invisible character")
	case s.escaped:
		if c == '\n' {
			s.hostMustApprove("several lines")
		}
		s.escaped = false
	case c == '\\' && s.quote != '\'':
		s.escaped = true
	case s.quote != 0:
		if c == s.quote {
			s.quote = 0
		}
	default:
		s.outsideQuotes(c)
	}
}

func (s *textScan) outsideQuotes(c rune) {
	switch {
	case c == '"' || c == '\'':
		// Recorded: # it's, in "heredoc 2".
		if !s.inComment {
			s.quote = c
		}
		if s.afterBrace {
			s.opaque("a quote after an opening brace")
			s.Syntax |= QuoteAfterBrace
		}
	case c == '{' || c == '}':
		s.afterBrace = c == '{' && s.previous != '$'
		s.hostMustApprove("braces")
	case c == '\n':
		s.inComment = false
		s.hostMustApprove("several lines")
	case c == '#':
		s.inComment = s.inComment || s.previous == 0 || unicode.IsSpace(s.previous)
		if !unicode.IsLetter(s.previous) && !unicode.IsDigit(s.previous) {
			s.hostMustApprove("# outside quotes")
		}
	case strings.ContainsRune("[]!$`", c) || c > unicode.MaxASCII:
		s.hostMustApprove(string(c) + " outside quotes")
	case c == '=' && s.previous == ' ', c == '~' && strings.ContainsRune(" =:", s.previous):
		s.hostMustApprove(string(c) + " at the start of a word")
	}
}

func isInvisible(c rune) bool {
	isOddSpace := c > unicode.MaxASCII && (unicode.IsSpace(c) || c == '\u200b' || c == '\ufeff')
	return isOddSpace || unicode.IsControl(c) && c != '\n' && c != '\t'
}

// findPipes cuts the line at every pipe, as Claude Code does. A pipe inside other syntax leaves pieces
// that no rule matches. Recorded: if make | grep -q a; then make; fi, in "line continuation, rule for each part".
func (r *reader) findPipes(file *syntax.File) {
	if !strings.Contains(r.source, "|") {
		r.Segments = []string{strings.TrimSpace(strings.Trim(r.source, " \t&"))}
		return
	}
	ancestors := make([]syntax.Node, 0, 16)
	syntax.Walk(file, func(node syntax.Node) bool {
		if node == nil {
			ancestors = ancestors[:len(ancestors)-1]
			return true
		}
		if call, isCall := node.(*syntax.CallExpr); isCall && !strings.Contains(r.raw(call), "|") {
			return false
		}
		if pipe, isBinary := node.(*syntax.BinaryCmd); isBinary && isPipe(pipe) {
			r.pipes = append(r.pipes, int(pipe.OpPos.Offset()))
			if slices.ContainsFunc(ancestors, holdsCommands) {
				r.Grouped = "a pipe inside a loop, a condition or brackets"
			}
		}
		ancestors = append(ancestors, node)
		return true
	})
	slices.Sort(r.pipes)
	start := 0
	for _, pipe := range append(slices.Clip(r.pipes), len(r.source)) {
		segment := strings.Trim(r.source[start:pipe], " \t&")
		if r.pipes != nil && (strings.HasPrefix(segment, "\\\n") || strings.HasSuffix(segment, "\\\n")) {
			r.Grouped = "a line break escaped beside a pipe"
		}
		r.Segments = append(r.Segments, strings.TrimSpace(segment))
		start = min(pipe+1, len(r.source))
	}
}

func holdsCommands(node syntax.Node) bool {
	switch node.(type) {
	case *syntax.IfClause, *syntax.WhileClause, *syntax.ForClause, *syntax.CmdSubst, *syntax.Subshell:
		return true
	}
	return false
}

// segmentOf counts the pipes before a node.
func (r *reader) segmentOf(node syntax.Node) int {
	before, _ := slices.BinarySearch(r.pipes, int(node.Pos().Offset()))
	return before
}
