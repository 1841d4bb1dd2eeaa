// Package rule reads permission rules and matches text against them.
package rule

import (
	"strings"

	"permtui/layers/settings"
	"permtui/resolve/powershell"
)

// A Form says how a rule selects calls.
type Form uint8

// The forms of rules.
const (
	WholeTool Form = iota // Bash, mcp__server, or a glob over tool names
	Exact                 // a command or name, letter for letter
	Prefix                // a command's first words: "git log *" or "git log:*"
	Wildcard              // any other use of *
	Path
	Domain
	Parameter // name:value, over the call's input
)

// A Flaw is the reason why a rule can never match.
type Flaw uint8

// The flaws of rules.
const (
	Sound            Flaw = iota
	Malformed             // empty, unbalanced, or text after the closing parenthesis
	StraySpace            // around the rule or before its parenthesis
	UnknownTool           // a misspelt, invented or retired name
	EmptySpecifier        // Bash()
	AllowGlob             // allow takes no glob over tool names
	ServerSpecifier       // mcp__server(…)
	IgnoredParameter      // command:, file_path: and the like
	WrongPathTool         // Write(path), Glob(path)
	NeedsNoSpecifier      // WebSearch(…)
	MisplacedColon        // :* anywhere but right after the last word
	NotDomain             // WebFetch without domain:host
	EscapedWildcard       // \?, [?], [*] or []] in a path
)

// A Pattern is a parsed rule.
type Pattern struct {
	Tool string
	Spec string // between the parentheses, unescaped
	Key  string // what is matched: see Form. * is a wildcard and LiteralStar is not.
	Form Form
	Flaw Flaw

	Anchor Anchor // of a Path
}

// LiteralStar stands for an asterisk that is no wildcard. It is not valid UTF-8, so no rule holds it.
const LiteralStar = "\xff"

// Literal prepares text for matching against keys.
func Literal(text string) string { return strings.ReplaceAll(text, "*", LiteralStar) }

var (
	unescape = strings.NewReplacer(`\(`, "(", `\)`, ")", `\\`, `\`)
	escape   = strings.NewReplacer("(", `\(`, ")", `\)`, `\`, `\\`)
)

// Format writes a rule so that Parse gives spec back.
func Format(tool, spec string) string {
	if strings.Contains(spec, `\`) || strings.Count(spec, "(") != strings.Count(spec, ")") {
		spec = escape.Replace(spec)
	}
	return tool + "(" + spec + ")"
}

// Parse reads a rule as Claude Code reads it in list.
func Parse(text string, list settings.List) Pattern {
	tool, spec, specified := strings.Cut(text, "(")
	spec, closed := strings.CutSuffix(spec, ")")
	spec = unescape.Replace(spec)
	p := Pattern{Tool: Canonical(tool), Spec: spec}
	switch {
	case text != "" && (text[0] == ' ' || text[len(text)-1] == ' ' || strings.HasSuffix(tool, " ")):
		p.Flaw = StraySpace
	case tool == "" || specified != closed || strings.Contains(tool, ")"):
		p.Flaw = Malformed
	case IsMCP(tool) && specified:
		p.Flaw = ServerSpecifier
	case specified && spec == "":
		p.Flaw = EmptySpecifier
	case !specified || spec == "*":
		p.parseWholeTool(list)
	default:
		p.parseSpecifier(list)
	}
	return p
}

func (p *Pattern) parseWholeTool(list settings.List) {
	p.Key = p.Tool
	server, name, hasName := strings.Cut(strings.TrimPrefix(p.Tool, mcpPrefix), "__")
	switch glob := strings.Contains(p.Tool, "*"); {
	case IsMCP(p.Tool) && (server == "" || hasName && name == "" || strings.ContainsAny(p.Tool, ":. /")):
		p.Flaw = UnknownTool
	case glob && strings.ContainsAny(p.Tool, ": /."), !glob && !IsMCP(p.Tool) && !IsTool(p.Tool):
		p.Flaw = UnknownTool
	case glob && list == settings.Allow && (!IsMCP(p.Tool) || strings.Contains(server, "*")):
		p.Flaw = AllowGlob
	case IsMCP(p.Tool) && !hasName && !glob:
		p.Key += "__*"
	}
}

func (p *Pattern) parseSpecifier(list settings.List) {
	name, value, isPair := strings.Cut(p.Spec, ":")
	name = strings.TrimSpace(name)
	switch {
	case isPair && name == settings.MainParameter(p.Tool) && value != "*":
		p.Flaw = IgnoredParameter
	case isPair && list != settings.Allow && takesParameter(p.Tool, name):
		p.Form = Parameter
		p.Key = name + ":" + strings.TrimSpace(value)
	case p.Tool == Bash:
		p.parseCommand(p.Spec)
	case p.Tool == PowerShell:
		p.parsePowerShell(list)
	case p.Tool == Read || p.Tool == Edit || p.Tool == Cd:
		p.parsePath(list)
	case p.Tool == WebFetch:
		p.parseDomain()
	case p.Tool == Agent || p.Tool == Skill:
		p.parseCommand(strings.TrimPrefix(p.Spec, "/"))
	case PathFamily(p.Tool) != "":
		p.Flaw = WrongPathTool
	case IsTool(p.Tool):
		p.Flaw = NeedsNoSpecifier
	default:
		p.Flaw = UnknownTool
	}
}

func (p *Pattern) parsePowerShell(list settings.List) {
	fold := powershell.FoldRestriction
	if list == settings.Allow {
		fold = powershell.Fold
	}
	prefix, isLegacy := strings.CutSuffix(p.Spec, ":*")
	switch {
	case isLegacy && strings.HasSuffix(prefix, " "):
		p.parseCommand(p.Spec)
	case isLegacy:
		p.parseCommand(fold(prefix) + ":*")
	default:
		p.parseCommand(fold(p.Spec))
	}
}

func (p *Pattern) parseCommand(spec string) {
	if prefix, legacy := strings.CutSuffix(spec, ":*"); legacy {
		p.Form = Prefix
		p.Key = Literal(SingleSpaced(prefix))
		if prefix == "" || strings.HasSuffix(prefix, " ") {
			p.Flaw = MisplacedColon
		}
		return
	}
	stars := strings.Count(spec, "*")
	if stars == 0 || stars == strings.Count(spec, `\*`) {
		p.Form = Exact
		p.Key = Literal(spec)
		return
	}
	p.Form = Wildcard
	p.Key = strings.ReplaceAll(SingleSpaced(strings.TrimSpace(spec)), `\*`, LiteralStar)
	if prefix, open := strings.CutSuffix(p.Key, " *"); open && !strings.Contains(prefix, "*") {
		p.Form, p.Key = Prefix, prefix
	}
}

// SingleSpaced turns each run of spaces and tabs into one space.
func SingleSpaced(text string) string {
	if !strings.Contains(text, "  ") && !strings.Contains(text, "\t") {
		return text
	}
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || r == '\t' }), " ")
}

func (p *Pattern) parseDomain() {
	host, prefixed := strings.CutPrefix(p.Spec, "domain:")
	p.Form = Domain
	p.Key = strings.ToLower(strings.TrimSuffix(host, "."))
	if !prefixed || host == "" || strings.ContainsAny(host, "/ ,") || strings.Contains(host, ":") && host[0] != '[' {
		p.Flaw = NotDomain
	}
}

// MatchesHost reports whether a Domain rule covers a lower-case host name.
func (p *Pattern) MatchesHost(host string) bool {
	if p.Key == "*" {
		return true
	}
	pattern, anyDepth := strings.CutPrefix(p.Key, "*.")
	want := strings.Split(pattern, ".")
	labels := strings.Split(host, ".")
	extra := len(labels) - len(want)
	if extra < 0 || (extra > 0) != anyDepth {
		return false
	}
	for i, label := range want {
		if !Glob(label, labels[extra+i]) {
			return false
		}
	}
	return true
}

// Glob matches text against a key in which * is any text.
func Glob(key, text string) bool {
	head, key, open := strings.Cut(key, "*")
	text, matched := strings.CutPrefix(text, head)
	if !open {
		return matched && text == ""
	}
	for matched {
		head, key, open = strings.Cut(key, "*")
		if !open {
			return strings.HasSuffix(text, head)
		}
		_, text, matched = strings.Cut(text, head)
	}
	return false
}
