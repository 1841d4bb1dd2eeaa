package rule

import (
	"regexp"
	"strings"
	"sync"

	"permtui/layers/settings"
)

var (
	// Only a specifier that starts with a drive, ~\ or \ has its backslashes read as separators.
	windowsStart = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^([A-Za-z]:[\\/]|~?\\)`)
	})
	driveStart = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^[A-Za-z]:/`)
	})
	driveAlone = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^//[A-Za-z]/$`)
	})
	slashes = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`//+`)
	})
)

// OnWindows is a rule as the Windows build reads it. A path such as C:\Users\** is given the Spec //c/Users/**, which
// means the same. text is the whole rule as written. Recorded: "windows spellings".
func (p *Pattern) OnWindows(text string, list settings.List) Pattern {
	if p.Form != Path || p.Negated() || escapesItsParenthesis(text) {
		return *p
	}
	spec := p.Spec
	if windowsStart().MatchString(spec) {
		spec = strings.ReplaceAll(spec, `\`, "/")
	}
	if driveStart().MatchString(spec) {
		spec = "//" + strings.ToLower(spec[:1]) + spec[2:]
	}
	if below, isAtRoot := strings.CutPrefix(spec, "//"); isAtRoot {
		spec = "//" + strings.TrimPrefix(slashes().ReplaceAllString(below, "/"), "/")
	}
	if driveAlone().MatchString(spec) {
		spec = strings.ToUpper(spec[2:3]) + ":/" // a drive with nothing after its slash matches nothing
	}
	read := Pattern{Tool: p.Tool, Spec: spec}
	read.parsePath(list)
	return read
}

// escapesItsParenthesis reports whether a rule ends in \), as when its path ends in one backslash.
func escapesItsParenthesis(text string) bool {
	open := strings.TrimSuffix(text, ")")
	return (len(open)-len(strings.TrimRight(open, `\`)))%2 == 1
}
