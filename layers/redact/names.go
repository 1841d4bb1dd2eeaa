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
	isEnding := func(ending string) bool { return strings.HasSuffix(joined, ending) }
	switch {
	case slices.ContainsFunc(credentialEndings, isEnding):
		return strong
	case len(words) > 1 && (last == "pass" || last == "pwd" || last == "pw" || last == "pat"):
		return strong
	case isEnding("pass") && joined != "bypass" || isEnding("pwd") || isEnding("key") && joined != "hotkey":
		return weak
	}
	for _, word := range words {
		if slices.Contains(credentialWords, word) || slices.Contains(credentialEndings, word) {
			return weak
		}
	}
	return none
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

// mayNameCredential is a quick test that lets most words skip evidenceOfName: each name above holds one of these pairs.
func mayNameCredential(name string) bool {
	for i := 1; i < len(name); i++ {
		if first, second := name[i-1]|0x20, name[i]|0x20; isLower(first) && isLower(second) &&
			namePairs[first-'a']&(1<<(second-'a')) != 0 {
			return true
		}
	}
	return false
}

var namePairs = func() (pairs [26]uint32) {
	for _, name := range slices.Concat(credentialEndings, credentialWords) {
		pairs[name[0]-'a'] |= 1 << (name[1] - 'a')
	}
	return pairs
}()

// passwordOptions are the short options in which a program takes a password. With a space after it,
// the -p of MySQL's programs asks for one instead, and what follows is the database.
func passwordOptions(program string) (options string, mustBeAttached bool) {
	isOneOf := func(names ...string) bool { return slices.Contains(names, program) }
	switch {
	case strings.HasPrefix(program, "mysql") || strings.HasPrefix(program, "mariadb"):
		return "p", true
	case strings.HasPrefix(program, "mongo"), isOneOf("sshpass", "login", "twine", "7z"):
		return "p", false
	case program == "redis-cli" || program == "valkey-cli":
		return "a", false
	case strings.HasPrefix(program, "mosquitto"), isOneOf("sqlcmd", "bcp", "zip", "unzip"):
		return "P", false
	case strings.HasPrefix(program, "ldap") || strings.HasSuffix(program, "-password"):
		return "w", false
	case program == "ssh-keygen":
		return "NP", false
	case program == "curl":
		return "b", false
	}
	return "", false
}

// readsCredential reports whether a command takes a credential from its input.
func readsCredential(command string) evidence {
	for word := range strings.FieldsSeq(command) {
		word = strings.Trim(word, `"'()`)
		switch {
		case word == "-S" && strings.Contains(command, "sudo "), word == "chpasswd", word == "passwd":
			return strong
		case strings.HasPrefix(word, "--") &&
			evidenceOfName(strings.TrimSuffix(strings.TrimSuffix(word, "-stdin"), "-fd")) == strong:
			return strong
		}
	}
	program, rest, _ := strings.Cut(strings.TrimSpace(command), " ")
	if slices.Contains([]string{"grep", "rg", "sed", "awk", "jq", "tee", "cut"}, program) {
		return none
	}
	for word := range strings.FieldsSeq(program + " " + rest) {
		if word == "login" || word == "env" && program != "env" || word == "secrets" || word == "kinit" || word == "su" ||
			evidenceOfName(word) != none {
			return weak
		}
	}
	return none
}
