package redact

import (
	"slices"
	"strings"
)

// These find where a value ends, which a password with quotes, spaces or a shell's signs makes hard.

// noteQuote follows the outermost quotes of the text, as a shell would.
func (s *scanner) noteQuote(at int) {
	c := s.text[at]
	isEscaped := at > 0 && s.text[at-1] == '\\' && s.quote != '\''
	switch {
	case isEscaped:
	case s.quote == 0:
		s.quote, s.quotedFrom = c, at+1
	case s.quote == c:
		s.pipedString(at)
		s.quote = 0
	}
}

// quotedLength measures a value that follows an opening quote. It passes the quotes that are escaped within it.
func quotedLength(value, opening string) int {
	quote := opening[len(opening)-1]
	for at := 0; at < len(value); at++ {
		if value[at] != quote && value[at] != '\\' {
			continue
		}
		rest := value[at:]
		switch inner := innerQuote(rest); {
		case inner != "" && quote == '\'':
			at += len(inner) - 1
		case len(opening) > 1 && strings.HasPrefix(rest, `\\`+opening):
			at += len(`\\`+opening) - 1
		case strings.HasPrefix(rest, opening), rest[0] == quote:
			if at > longestPassword || !goesOn(rest[min(len(opening), len(rest)):]) {
				return at
			}
		case rest[0] == '\\' && len(opening) == 1 && (quote == '"' || !strings.HasPrefix(rest, `\' `)):
			at++
		}
	}
	return len(value)
}

// longestPassword bounds how far a quote that is not escaped may still be part of a value.
const longestPassword = 64

// goesOn reports whether a word continues after a sign. It seldom does after a closing quote.
func goesOn(after string) bool { return after != "" && (isLetter(after[0]) || isDigit(after[0])) }

// innerQuote is the way of writing ' within single quotes that text starts with, if any.
func innerQuote(text string) string {
	for _, spelling := range [...]string{`'\''`, `'\\''`, `'"'"'`} {
		if strings.HasPrefix(text, spelling) {
			return spelling
		}
	}
	if len(text) > 2 && text[:2] == "''" && isNameByte(text[2]) { // SQL's and PowerShell's
		return "''"
	}
	return ""
}

// bareLength measures a value that has no quotes of its own.
func (s *scanner) bareLength(start int, value string) int {
	if s.isOneWord && s.quote == 0 {
		return len(value)
	}
	if s.quote != 0 && s.fillsQuotes(start) {
		return quotedLength(value, string(s.quote))
	}
	if s.quote != 0 && s.isInQuotedForm(start) {
		return fieldLength(value[:quotedLength(value, string(s.quote))])
	}
	return s.wordLength(value)
}

// isInQuotedForm reports whether the value at start belongs to a quoted query or form, as in 'user=a&password=b c'.
// A variable in capitals may instead stand before a command, which must stay in view.
func (s *scanner) isInQuotedForm(start int) bool {
	if start <= s.quotedFrom || start-s.quotedFrom > nearby {
		return false
	}
	before := s.text[s.quotedFrom:start]
	return strings.HasSuffix(before, "=") && !strings.ContainsAny(before, ` |'"(`) && before != strings.ToUpper(before)
}

// fieldLength measures up to the next field, or to an operator that stands apart.
func fieldLength(value string) int {
	for at := range len(value) {
		rest := value[at+1:]
		isOperator := value[at] == ' ' && rest != "" && strings.IndexByte("&|;", rest[0]) >= 0
		if isOperator || strings.IndexByte("&; ", value[at]) >= 0 && goesOn(rest) && startsField(rest) {
			return at
		}
	}
	return len(value)
}

// wordLength measures up to the first space, quote or operator that is not escaped or in the middle of a word.
func (s *scanner) wordLength(value string) int {
	for at := 0; at < len(value); at++ {
		rest := value[at+1:]
		switch c := value[at]; c {
		case '\\':
			if rest != "" && strings.IndexByte(" '&;|", rest[0]) >= 0 {
				at++
			} else if strings.HasPrefix(rest, `"`) && (len(rest) == 1 || !isNameByte(rest[1])) {
				return at
			}
		case '"', '\'':
			if inner := innerQuote(value[at:]); inner != "" {
				at += len(inner) - 1
			} else if !goesOn(rest) {
				return at
			}
		case '&', ';', '|':
			isOperator := s.quote == 0 && c != '&' // people put a space after an & that means the background
			if isOperator || !goesOn(rest) || startsField(rest) {
				return at
			}
		case ' ', '\t', '\n':
			return at
		}
	}
	return len(value)
}

// startsField reports whether text starts as the next field of a query or of a connection string does.
func startsField(text string) bool {
	end := 0
	for end < len(text) && (isNameByte(text[end]) || text[end] == '.') {
		end++
	}
	return strings.HasPrefix(text[end:], "=")
}

// valueOptions take one NAME=VALUE or one header, and never a command.
var valueOptions = []string{
	"-e", "--env", "-H", "--header", "-var", "--set", "--build-arg", "--data-urlencode", "-F", "export", "env",
}

// fillsQuotes reports whether the value at start takes the rest of its quotes, as in -e "PASSWORD=a b".
func (s *scanner) fillsQuotes(start int) bool {
	if start <= s.quotedFrom || start-s.quotedFrom > nearby {
		return false
	}
	name := s.text[s.quotedFrom:start]
	before := strings.TrimRight(s.behind(s.quotedFrom-1), " =")
	option := before[strings.LastIndexAny(before, " (")+1:]
	isOneName := !strings.ContainsAny(name, `;&|'"(`) && (!strings.Contains(name, " ") || strings.Contains(name, ": "))
	return isOneName && (name[0] == '-' || slices.Contains(valueOptions, option))
}
