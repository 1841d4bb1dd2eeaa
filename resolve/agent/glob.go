package agent

import (
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/dlclark/regexp2"
)

// Kimi Code's patterns are the globs of picomatch, which it turns into regular expressions that look ahead.
const (
	exactCase = regexp2.None
	anyCase   = regexp2.IgnoreCase

	inOneName = `[^/]*?`
	// inAnyNames stops at a name that starts with a dot, and at a line's end.
	inAnyNames = `(?:(?!(?:^|/)\.).)*?`
	noDot      = `(?!\.)`
)

type globKey struct {
	pattern string
	options regexp2.RegexOptions
}

var compiledGlobs sync.Map

// globMatches fails only where it takes too long.
func globMatches(pattern, text string, options regexp2.RegexOptions) (bool, error) {
	const longest = 10_000
	if pattern == text || len(pattern) > longest {
		return pattern == text, nil
	}
	key := globKey{pattern, options}
	known, isKnown := compiledGlobs.Load(key)
	if !isKnown {
		source := (&globReader{pattern: strings.TrimPrefix(pattern, "./")}).read()
		compiled, _ := regexp2.Compile(`^(?:`+source+`)\z`, options) // a broken pattern matches only its own text
		if compiled != nil {
			compiled.MatchTimeout = 100 * time.Millisecond
		}
		known, _ = compiledGlobs.LoadOrStore(key, compiled)
	}
	compiled := known.(*regexp2.Regexp)
	if compiled == nil || text == "" {
		return false, nil
	}
	return compiled.MatchString(text)
}

func escapeGlob(text string) string {
	var escaped strings.Builder
	for _, c := range text {
		if strings.ContainsRune(`*?[]{}()\|`, c) {
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(c)
	}
	return escaped.String()
}

// A globReader translates one pattern.
type globReader struct {
	pattern string
	at      int
	out     strings.Builder
	closers []string // for each open bracket, what ends it
}

func (g *globReader) read() string {
	for g.at < len(g.pattern) {
		g.step()
	}
	// A folder matches with a slash at its end, but for the simplest patterns.
	isSimplest := !strings.ContainsAny(g.pattern, `/()[]{}"`) && !strings.HasPrefix(g.pattern, "*")
	if strings.HasSuffix(g.pattern, "*") && !isSimplest {
		g.out.WriteString("/?")
	}
	return g.out.String()
}

func (g *globReader) emit(source string, length int) {
	g.out.WriteString(source)
	g.at += length
}

func (g *globReader) startsName() bool { return g.at == 0 || g.pattern[g.at-1] == '/' }

func (g *globReader) step() {
	rest := g.pattern[g.at:]
	isInside := func(closer string) bool {
		return len(g.closers) > 0 && strings.HasPrefix(g.closers[len(g.closers)-1], closer)
	}
	switch c := rest[0]; {
	case c == '\\' && len(rest) > 1:
		g.emit(regexp2.Escape(rest[1:2]), 2)
	case len(rest) > 1 && rest[1] == '(' && strings.Contains("*?+@!", rest[:1]) && strings.Contains(rest, ")"):
		g.openGroup(c)
	case c == '(' && strings.Contains(rest, ")"):
		g.closers = append(g.closers, ")")
		g.emit("(?:", 1)
	case c == '{' && strings.Contains(rest[:max(strings.Index(rest, "}"), 0)], ","):
		g.closers = append(g.closers, "})")
		g.emit("(?:", 1)
	case c == ')' && isInside(")"), c == '}' && isInside("}"):
		g.emit(strings.TrimPrefix(g.closers[len(g.closers)-1], "}"), 1)
		g.closers = g.closers[:len(g.closers)-1]
	case c == ',' && isInside("}"),
		c == '|' && strings.ContainsAny(g.pattern, `/()[]{}"`),
		c == '|' && g.pattern[0] == '*':
		g.emit("|", 1)
	case c == '[' && strings.Index(rest, "]") > 1:
		g.class(rest[:strings.Index(rest, "]")+1])
	case strings.HasPrefix(rest, "/**") && g.endsName(len("/**")):
		g.belowFolder()
	case c == '*':
		g.stars(len(rest) - len(strings.TrimLeft(rest, "*")))
	case c == '?' && g.startsName():
		g.emit(`[^./]`, 1)
	case c == '?':
		g.emit(`[^/]`, 1)
	case c >= utf8.RuneSelf:
		g.emit(rest[:1], 1)
	default:
		g.emit(regexp2.Escape(rest[:1]), 1)
	}
}

// endsName reports whether a name of the pattern ends after some more characters.
func (g *globReader) endsName(length int) bool {
	next := g.at + length
	return next == len(g.pattern) || g.pattern[next] == '/' ||
		len(g.closers) > 0 && strings.ContainsRune(",}|)", rune(g.pattern[next]))
}

// openGroup begins one of *(a), ?(a), +(a), @(a) and !(a).
func (g *globReader) openGroup(kind byte) {
	opening, closer := "(?:", map[byte]string{'*': ")*", '?': ")?", '+': ")+", '@': ")"}[kind]
	if kind == '!' {
		opening, closer = "(?:(?!(?:", "))"+inOneName+")"
		if strings.Index(g.pattern[g.at:], ")") == len(g.pattern)-g.at-1 {
			closer = `)\z)` + inOneName + ")"
		}
	}
	g.closers = append(g.closers, closer)
	g.emit(opening, 2)
}

func (g *globReader) class(text string) {
	inside := strings.ReplaceAll(text[1:len(text)-1], "[", `\[`)
	if strings.HasPrefix(inside, "^") {
		inside += "/"
	}
	g.emit("(?:["+inside+"]|"+regexp2.Escape(text)+")", len(text))
}

// belowFolder is for /**, which also matches the folder itself, unless a star names that.
func (g *globReader) belowFolder() {
	below := "/" + noDot + inAnyNames
	switch next := g.at + len("/**"); {
	case next < len(g.pattern) && g.pattern[next] == '/':
		g.emit("(?:"+below+"/|/)", len("/**/"))
	case next < len(g.pattern) || g.at > 0 && g.pattern[g.at-1] == '*':
		g.emit(below, len("/**"))
	default:
		g.emit("(?:"+below+`|\z)`, len("/**"))
	}
}

func (g *globReader) stars(count int) {
	switch isGlobstar := count == 2 && g.at == 0 && g.endsName(count); {
	case isGlobstar && count < len(g.pattern):
		g.emit("(?:^|/|"+inAnyNames+"/)", len("**/"))
	case isGlobstar:
		g.emit(noDot+inAnyNames, count)
	case g.startsName():
		g.emit(noDot+"(?=.)"+inOneName, count)
	case g.at+count < len(g.pattern) && g.pattern[g.at+count] == '(' && count > 1:
		g.emit(inOneName, count-1)
	default:
		g.emit(inOneName, count)
	}
}
