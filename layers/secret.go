package layers

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Masked stands in for a value that must not be shown.
const Masked = "•••"

// Show makes a rule, command or name safe to display: credentials are masked,
// and control characters are spelt out so that none can act on a terminal.
func Show(text string) string { return Printable(maskSecrets(text)) }

// Printable spells out control and direction-changing characters.
func Printable(text string) string {
	if strings.Contains(text, "##") { // a CI runner obeys these anywhere in a line of its log
		text = strings.NewReplacer("##[", `#\u0023[`, "##vso[", `#\u0023vso[`).Replace(text)
	}
	if !strings.ContainsFunc(text, unprintable) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		switch {
		case r == '\n':
			out.WriteString(`\n`)
		case r == '\t':
			out.WriteString(`\t`)
		case unprintable(r) && r != utf8.RuneError:
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

func unprintable(r rune) bool {
	return r < ' ' || r >= 0x7f && (r == utf8.RuneError || unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp) || r == 0xfffe || r == 0xffff)
}

// HoldsSecret reports whether text contains what looks like a credential.
func HoldsSecret(text string) bool {
	_, end := nextSecret(text, 0)
	return end > 0
}

func maskSecrets(text string) string {
	var out strings.Builder
	at := 0
	for start, end := nextSecret(text, 0); end > 0; start, end = nextSecret(text, end) {
		out.WriteString(text[at:start] + Masked)
		at = end
	}
	if at == 0 {
		return text
	}
	return out.String() + text[at:]
}

func isNameByte(c byte) bool {
	return c|0x20-'a' < 26 || c-'0' < 10 || c == '_' || c == '-'
}

// nextSecret returns the first credential at or after from; end is 0 if there is none.
// Every rule passes through here, so it is one scan and not a set of expressions.
func nextSecret(text string, from int) (start, end int) {
	var passwordFlag string
	for at := from; at < len(text); at++ {
		first := at
		for at < len(text) && isNameByte(text[at]) {
			at++
		}
		word, rest := text[first:at], text[at:]
		switch {
		case len(word) < 2:
			continue
		case len(word) >= 16 && isToken(word):
			return first, len(text) - len(strings.TrimLeftFunc(rest, func(r rune) bool { return r == '.' || r < 0x80 && isNameByte(byte(r)) }))
		case strings.HasPrefix(rest, "://"):
			start, end = passwordInURL(text, at+len("://"))
		case passwordFlag != "" && strings.HasPrefix(word, passwordFlag):
			start, end = valueAt(text, first+len(passwordFlag))
		case word == "-u" || word == "--user":
			start, end = passwordAfterUser(text, at)
		case (word == "echo" || word == "printf") && pipesPassword(rest):
			start, end = valueAt(text, at)
		case rest != "" && introducesSecret(word, rest):
			start, end = valueAt(text, at)
		case len(word) >= 5:
			passwordFlag = cmp.Or(passwordFlagOf(word), passwordFlag)
		}
		if end > 0 {
			return start, end
		}
	}
	return 0, 0
}

// pipesPassword reports whether what is printed here goes to a program that reads a credential.
func pipesPassword(rest string) bool {
	const nearby = 300
	_, reader, _ := strings.Cut(rest[:min(len(rest), nearby)], "|")
	return strings.Contains(reader, "sudo -S") || strings.Contains(reader, "--password-stdin") || strings.Contains(reader, "--with-token")
}

func passwordFlagOf(program string) string {
	switch program {
	case "mysql", "mysqldump", "mysqladmin", "mariadb", "sshpass", "mongosh", "mongo", "login":
		return "-p"
	case "redis-cli":
		return "-a"
	case "sqlcmd":
		return "-P"
	}
	return ""
}

var tokenPrefixes = []string{
	"sk-", "sk_live_", "sk_test_", "rk_live_", "whsec_", "ghp_", "gho_", "ghs_", "ghu_", "ghr_", "github_pat_", "glpat-", "xoxb-", "xoxp-",
	"xapp-", "AKIA", "ASIA", "AIza", "eyJ", "npm_", "hf_", "pypi-", "sbp_", "dop_v1_", "shpat_", "gsk_", "xai-", "lin_api_", "ntn_",
}

func isToken(word string) bool {
	// The digit or capital tells a token from a name such as npm_config_registry.
	return slices.ContainsFunc(tokenPrefixes, func(prefix string) bool {
		body, found := strings.CutPrefix(word, prefix)
		return found && strings.ContainsFunc(body, func(r rune) bool { return unicode.IsDigit(r) || unicode.IsUpper(r) })
	})
}

var secretNames = []string{
	"password", "passwd", "passphrase", "_pass", "-pass", "_pwd", "secret", "token", "apikey", "_key", "api-key", "access-key", "secret-key", "license-key", "auth-key", "subscription-key", "key_base", "secretkey", "accesskey",
	"credential", "credentials", "authorization", "_auth", "cookie", "_pat",
}

// introducesSecret reports whether word names a credential whose value follows in rest.
func introducesSecret(word, rest string) bool {
	if rest[0] == ' ' && word[0] != '-' {
		return word == "Bearer" || word == "bearer" || word == "aws_secret_access_key"
	}
	rest = strings.TrimLeft(rest, `\"'`)
	if rest == "" || rest[0] != '=' && rest[0] != ' ' && (rest[0] != ':' || !quotedName(word, rest)) {
		return false
	}
	return (rest[0] != ' ' || word[0] == '-') && slices.ContainsFunc(secretNames, func(name string) bool {
		return len(word) >= len(name) && strings.EqualFold(word[len(word)-len(name):], name)
	})
}

// quotedName tells a header or JSON field from a script name such as token:refresh.
func quotedName(word, rest string) bool {
	return strings.ContainsAny(rest[1:min(2, len(rest))], ` \"'`) || unicode.IsUpper(rune(word[0])) || strings.HasPrefix(word, "x-")
}

// valueAt spans the value that follows a name ending at offset at.
func valueAt(text string, at int) (start, end int) {
	value := strings.TrimLeft(text[at:], `\"':= `)
	lead := text[at : len(text)-len(value)]
	if strings.HasSuffix(lead, " ") && strings.Contains(lead, "=") {
		return 0, 0 // an empty assignment
	}
	for _, scheme := range []string{"Bearer ", "bearer ", "Basic ", "Token ", "token "} {
		value = strings.TrimPrefix(value, scheme)
	}
	start = len(text) - len(value)
	stops := " \t\n\"'&;|"
	if quote := strings.TrimLeft(lead, `\:= `); quote != "" && strings.ContainsAny(lead[len(lead)-1:], `"'`) {
		stops = lead[len(lead)-1:]
	}
	if stop := strings.IndexAny(value, stops); stop >= 0 {
		value = strings.TrimSuffix(value[:stop], `\`)
	} else {
		value = strings.TrimSuffix(strings.TrimSuffix(value, ")"), ":*")
	}
	if isPlaceholder(value) {
		return 0, 0
	}
	return start, start + len(value)
}

// isPlaceholder knows a value that only refers to a secret: a variable, a wildcard, a flag, a file.
func isPlaceholder(value string) bool {
	return strings.Trim(value, "*.:) ") == "" || strings.ContainsAny(value[:1], "$`<{-") || strings.HasPrefix(value, `\$`) ||
		strings.HasPrefix(value, "~/") || strings.HasPrefix(value, "./") || value == Masked || value == "true" || value == "false"
}

func passwordInURL(text string, at int) (start, end int) {
	authority := text[at:]
	if stop := strings.IndexAny(authority, "/ \"'"); stop >= 0 {
		authority = authority[:stop]
	}
	for _, hook := range []string{"hooks.slack.com/services/", "discord.com/api/webhooks/"} { // the path is the credential
		if strings.HasPrefix(text[at:], hook) {
			return valueAt(text, at+len(hook))
		}
	}
	const shortestToken = 20 // a longer name with no password is a token
	colon, sign := strings.IndexByte(authority, ':'), strings.LastIndexByte(authority, '@')
	if colon > sign {
		colon = -1
	}
	if sign < 0 || colon < 0 && sign < shortestToken || isPlaceholder(authority[colon+1:sign]) {
		return 0, 0
	}
	return at + colon + 1, at + sign
}

func passwordAfterUser(text string, at int) (start, end int) {
	start, end = valueAt(text, at)
	_, password, found := strings.Cut(text[start:end], ":")
	// Digits alone are a uid:gid pair, and a leading slash is a URL or a volume.
	if !found || isPlaceholder(password) || password[0] == '/' || strings.Trim(password, "0123456789") == "" {
		return 0, 0
	}
	return end - len(password), end
}
