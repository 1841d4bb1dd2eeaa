package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Where a word's value exists only at run time, Claude Code still follows these, inside longer quoted text.
const followedVariables = "? $ # PWD OLDPWD USER LOGNAME PATH SHELL TMPDIR HOSTNAME UID EUID RANDOM SECONDS " +
	"LINENO PPID SHLVL"

// A role is what a word is to its command.
type role uint8

const (
	anyWord     role = iota
	optionValue      // as after -m, where one line of quoted text is harmless
)

func (r *reader) word(word *syntax.Word) Word { return r.wordAs(anyWord, word) }

func (r *reader) wordAs(as role, word *syntax.Word) Word {
	w := Word{Raw: r.raw(word), Gap: " "}
	if ordinaryLength(w.Raw) == len(w.Raw) && word.Lit() == w.Raw { // most words have nothing to look into
		w.Value = w.Raw
		return w
	}
	for _, part := range word.Parts {
		switch part := part.(type) {
		case *syntax.Lit:
			w.Value += r.unquoted(part, &w)
		case *syntax.SglQuoted:
			w.Value += part.Value
			if part.Dollar {
				r.opaque("text with escape codes")
				w.Value, w.Unknown = w.Raw, true
			}
		case *syntax.DblQuoted:
			if len(word.Parts) > 1 {
				as = optionValue // as in --message="…"
			}
			w.Value += r.quoted(as, part, &w)
		default:
			text, known := r.expansion(part)
			w.Value += text
			if !known {
				r.opaque(describe(part))
				_, tracked := r.variableAt(part, strings.TrimPrefix(w.Raw, "$"))
				w.Unknown = true
				w.vanishes = len(word.Parts) == 1 && !tracked
			}
		}
	}
	r.checkShape(word, &w)
	return w
}

func describe(part syntax.WordPart) string {
	switch part.(type) {
	case *syntax.ParamExp:
		return "a variable"
	case *syntax.CmdSubst, *syntax.ProcSubst:
		return "a command inside $(…) or backquotes"
	}
	return "an expansion"
}

func (r *reader) unquoted(literal *syntax.Lit, w *Word) string {
	text := literal.Value
	if strings.Contains(r.raw(literal), "\\\n") || strings.Contains(text, `\ `) {
		r.oddWord("a backslash before a space or line break")
	}
	if strings.IndexByte(text, '\\') < 0 {
		w.Glob = w.Glob || strings.ContainsAny(text, "*?[") && text != "["
		return text
	}
	var value strings.Builder
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' && i+1 < len(text) {
			i++
		} else if strings.IndexByte("*?[", text[i]) >= 0 && text != "[" {
			w.Glob = true
		}
		value.WriteByte(text[i])
	}
	return value.String()
}

// checkShape finds the words that a shell would split or rewrite.
func (r *reader) checkShape(word *syntax.Word, w *Word) {
	if len(w.Raw) > 1 && w.Raw[0] == '=' && isLetter(w.Raw[1]) || strings.HasPrefix(w.Raw, "~[") {
		r.oddWord("an expansion that zsh would make")
	}
	if w.HasOddTilde() {
		r.Syntax |= OddWord
	}
	if len(w.Raw) > 1 && strings.HasSuffix(w.Raw, "$") && isLetter(w.Raw[len(w.Raw)-2]) {
		r.opaque("a $ at the end of a word")
	}
	var bare string
	for _, part := range word.Parts {
		if literal, unquoted := part.(*syntax.Lit); unquoted {
			bare += literal.Value
		}
	}
	hasBraces := strings.Contains(w.Raw, "{") && strings.ContainsAny(bare, "{}")
	if hasBraces && (strings.Contains(bare, ",") || strings.Contains(bare, "..")) {
		r.Syntax |= BraceExpansion
		r.opaque("brace expansion")
	}
}

func unescapeQuoted(text string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	return quotedEscapes.Replace(text)
}

var quotedEscapes = strings.NewReplacer(`\"`, `"`, `\\`, `\`, `\$`, "$", "\\`", "`")

func (r *reader) quoted(as role, quoted *syntax.DblQuoted, w *Word) (value string) {
	oneLineIsText := as == optionValue && len(quoted.Parts) == 1
	if quoted.Dollar || strings.Contains(r.raw(quoted), "\\\n") {
		r.opaque("quoted text that the shell rewrites")
	}
	literal, followed := 0, false
	for _, part := range quoted.Parts {
		if text, isText := part.(*syntax.Lit); isText {
			value += unescapeQuoted(text.Value)
			literal += len(text.Value)
			continue
		}
		r.hostMustApprove("an expansion")
		if body, isText := r.hereText(part); isText {
			lines := strings.Contains(body, "\n")
			switch {
			// The text could be meant for awk. Recorded: new system (a), in "words in a commit message".
			case mayEscapeAwk(body) || readsEnvironment(body):
				r.opaque("a command inside $(…) or backquotes")
			case !lines && (!oneLineIsText || strings.HasPrefix(body, "-")):
				r.opaque("a command inside $(…) or backquotes")
			case !lines:
				value += body
			}
			continue
		}
		text, known := r.expansion(part)
		value += text
		if !known {
			w.Unknown, followed = true, true
			if !r.follows(part) {
				r.opaque(describe(part))
			}
		}
	}
	if followed && literal < 2 {
		r.opaque("quoted text that is only known at run time")
	}
	return value
}

// expansion returns a part's value if that is known beforehand, and else something to show.
func (r *reader) expansion(part syntax.WordPart) (text string, known bool) {
	text = r.raw(part)
	switch part.(type) {
	case *syntax.ArithmExp:
		r.Syntax |= Arithmetic
		return text, strings.Trim(text[1:], "0123456789+-*/%() ") == ""
	case *syntax.ParamExp:
		if text == "$HOME" {
			return r.home, true
		}
		if set, _ := r.variableAt(part, text[1:]); set.value != "" && !set.followed {
			return set.value, false
		}
	}
	return text, false
}

func (r *reader) follows(part syntax.WordPart) bool {
	switch part := part.(type) {
	case *syntax.CmdSubst:
		return true
	case *syntax.ParamExp:
		set, _ := r.variableAt(part, part.Param.Value)
		return part.Short && (has(r.facts.followedVariables, part.Param.Value) || set.followed) && !r.zshWouldModify(part)
	}
	return false
}

// zshWouldModify finds "$a:t" and "$a[1]".
func (r *reader) zshWouldModify(variable *syntax.ParamExp) bool {
	after := r.source[min(int(variable.End().Offset()), len(r.source)):]
	return strings.HasPrefix(after, "[") || len(after) > 1 && after[0] == ':' && (isLetter(after[1]) || after[1] == '&')
}

// hereText returns the text of $(cat <<'EOF' … EOF), the usual way to pass a commit message.
func (r *reader) hereText(part syntax.WordPart) (string, bool) {
	nested, isNested := part.(*syntax.CmdSubst)
	if !isNested || len(nested.Stmts) != 1 || len(nested.Stmts[0].Redirs) != 1 {
		return "", false
	}
	call, isCall := nested.Stmts[0].Cmd.(*syntax.CallExpr)
	document := nested.Stmts[0].Redirs[0]
	if !isCall || r.raw(call) != "cat" || document.Hdoc == nil || !strings.ContainsAny(r.raw(document.Word), `'"\`) {
		return "", false
	}
	r.literalText = append(r.literalText, nested)
	return strings.TrimRight(document.Hdoc.Lit(), "\n"), true
}

func soleSubstitution(word *syntax.Word) *syntax.CmdSubst {
	if word == nil || len(word.Parts) != 1 {
		return nil
	}
	nested, _ := word.Parts[0].(*syntax.CmdSubst)
	return nested
}

func isLetter(c byte) bool { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }

// mayEscapeAwk tries the pattern only where it could start, since that is many times faster on a long text.
func mayEscapeAwk(text string) bool {
	for _, sign := range []string{"system", "extension", "@", "|"} {
		for at := 0; strings.Contains(text[at:], sign); at += len(sign) {
			at += strings.Index(text[at:], sign)
			isInWord := isLetter(sign[0]) && at > 0 && isWordCharacter(text[at-1])
			if !isInWord && awkEscape.MatchString(text[at:]) {
				return true
			}
		}
	}
	return false
}

func isWordCharacter(c byte) bool {
	return isLetter(c) || '0' <= c && c <= '9' || c == '_'
}
