package redact

import (
	"slices"
	"strings"
)

// credentialEndings end a name that is given to nothing but a credential.
var credentialEndings = []string{
	"password", "passwd", "passphrase", "secret", "token", "apikey", "accesskey", "secretkey", "privatekey", "keybase",
	"accountkey", "masterkey", "licensekey", "authkey", "subscriptionkey", "credential", "credentials", "authorization",
	"cookie", "storepass", "keypass", "sshpass", "requirepass",
}

// credentialWords are parts of a name that often holds a credential, and often something else.
var credentialWords = []string{
	"pass", "pw", "pwd", "key", "keys", "auth", "jwt", "pat", "sig", "signature", "session", "sessionid", "sid",
	"appid", "salt", "pin", "otp", "dsn", "bearer", "cred", "creds", "psk", "seed", "mnemonic", "webhook", "hmac",
	"passcode",
}

// neutralWords end a name that is about a credential without being one, as TOKEN_FILE is.
var neutralWords = []string{
	"file", "path", "dir", "name", "type", "mode", "method", "url", "uri", "stdin", "env", "ttl", "length", "limit",
	"count", "timeout", "provider", "user", "username", "enabled", "id",
}

// neutralStarts begin a name that switches a credential off, or that means another kind of token.
var neutralStarts = []string{"no", "eos", "bos", "pad", "unk", "page"}

// evidenceOfName says how surely a variable, option, header or field of this name holds a credential.
func evidenceOfName(name string) evidence {
	const longest = 64
	if len(name) < 2 || len(name) > longest {
		return none
	}
	words := nameWords(name)
	if len(words) == 0 || slices.Contains(neutralWords, words[len(words)-1]) && !slices.Contains(words, "session") {
		return none
	}
	if slices.Contains(neutralStarts, words[0]) {
		return none
	}
	joined := strings.Join(words, "")
	last := words[len(words)-1]
	switch {
	case endsInAny(joined, credentialEndings):
		return strong
	case len(words) > 1 && (last == "pass" || last == "pwd" || last == "pw" || last == "pat"):
		return strong
	case endsInPassword(joined) || strings.HasSuffix(joined, "key") && joined != "hotkey":
		return weak
	}
	for _, word := range words {
		if slices.Contains(credentialWords, word) || slices.Contains(credentialEndings, word) {
			return weak
		}
	}
	return none
}

// passwordEndings end the name of what a person chose, and so may be a short, plain word.
var passwordEndings = []string{"password", "passwd", "passphrase", "passcode", "pass", "pwd", "pw", "psk"}

func endsInPassword(name string) bool {
	return endsInAny(name, passwordEndings) && !hasEnding(name, "bypass")
}

// namesPassword also takes a name that goes on, such as password_hash.
func namesPassword(name string) bool {
	return endsInPassword(name) || strings.Contains(strings.ToLower(name), "password")
}

func endsInAny(name string, endings []string) bool {
	return slices.ContainsFunc(endings, func(ending string) bool { return hasEnding(name, ending) })
}

// hasStart is strings.HasPrefix in any case.
func hasStart(text, start string) bool {
	return len(text) >= len(start) && strings.EqualFold(text[:len(start)], start)
}

// hasEnding is strings.HasSuffix in any case.
func hasEnding(name, ending string) bool {
	return hasStart(name[max(len(name)-len(ending), 0):], ending)
}

// nameWords splits API_KEY_2, x-api-key and apiKey into lower-case words, less any numbers.
func nameWords(name string) []string {
	var words []string
	for rest := name; rest != ""; {
		if !isLetter(rest[0]) {
			rest = rest[1:]
			continue
		}
		piece := firstPiece(rest)
		words = append(words, strings.ToLower(piece))
		rest = rest[len(piece):]
	}
	return words
}

// NamesCredential reports whether a variable's name, or one in a pattern such as proxy|token, is a credential's.
func NamesCredential(pattern string) bool {
	for name := range strings.FieldsFuncSeq(pattern, func(c rune) bool { return c > 'z' || !isNameByte(byte(c)) }) {
		if sure := evidenceOfName(name); sure == strong || sure == weak && hasEnding(name, "key") {
			return true
		}
	}
	return false
}
