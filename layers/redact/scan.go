package redact

import (
	"slices"
	"strings"
)

// A scanner finds credentials by where they stand and by how they look.
// Every rule passes through it, so it is one walk over the words and not a set of expressions.
type scanner struct {
	text  string
	found []secret

	// What the words of the present command have shown so far.
	command commandSoFar
}

type commandSoFar struct {
	passwordOptions string
	mustBeAttached  bool
	namesUser       bool   // a password is likely to follow
	setsValues      bool   // as "config set NAME VALUE" does
	justSet         bool   // the present argument follows such a word
	endsWithSecret  bool   // as "htpasswd -b FILE USER PASSWORD" does
	program         string // the last of git and docker that was named
	previous        string
}

func (s *scanner) scan() {
	for at := 0; at < len(s.text); {
		if !isNameByte(s.text[at]) {
			if c := s.text[at]; c == '|' || c == ';' || c == '\n' || c == '&' && strings.HasPrefix(s.text[at:], "&&") {
				s.command = commandSoFar{}
			} else if c == '<' && strings.HasPrefix(s.text[at:], "<<") {
				s.hereText(at)
			}
			at++
			continue
		}
		start := at
		for at < len(s.text) && isNameByte(s.text[at]) {
			at++
		}
		s.word(start, at)
		s.command.previous = s.text[start:at]
	}
}

func (s *scanner) word(start, end int) {
	word, rest := s.text[start:end], s.text[end:]
	if len(word) >= shortestRandom {
		s.randomWord(start, end)
	}
	if rest != "" && (rest[0] == '+' || rest[0] == '/') && (start == 0 || !isBase64(s.text[start-1])) {
		s.base64(start)
	}
	startsArgument := start == 0 || s.text[start-1] == ' '
	if startsArgument {
		s.command.justSet = s.command.previous == "set" || s.command.previous == "config" || s.command.justSet && s.command.previous[0] == '-'
	}
	switch {
	case strings.HasPrefix(rest, "://"):
		s.address(end + len("://"))
	case startsArgument && len(word) >= 2 && word[0] == '-' && word[1] != '-':
		s.shortOption(start, end)
	case word == "--user" || word == "--proxy-user" || word == "--username" || word == "--auth":
		s.userAndPassword(end)
	case word[0] != '-':
		s.plainWord(word, end)
	}
	if rest != "" && mayNameCredential(word) {
		s.namedValue(start, end)
	}
}

func (s *scanner) add(start, end int, sure evidence) {
	if sure != none && end > start {
		s.found = append(s.found, secret{start, end, sure})
	}
}

// randomWord masks a word that looks like a key, with whatever is joined to it.
func (s *scanner) randomWord(start, end int) {
	word := s.text[start:end]
	sure := weak
	switch last := len(s.found) - 1; {
	case last >= 0 && s.found[last].end >= end && s.found[last].evidence == strong:
		return
	case isKnownToken(word):
		sure = strong
	case strings.HasPrefix(word, "mcp__") || word[0] == '-' && len(word) > 1 && word[1] == '-':
		return
	case isHex(word) && (s.command.program != "" || s.command.previous == "sha256"):
		return // the id of a commit or an image
	case !looksRandom(word) || s.inPath(start, end):
		return
	}
	// Base64 and signed tokens hold these, and the pieces between them may be short.
	const joiners, mostJoined = "+/.=", 4096
	for limit := end + mostJoined; end < min(len(s.text), limit) && (isNameByte(s.text[end]) || strings.IndexByte(joiners, s.text[end]) >= 0); {
		end++
	}
	for limit := start - mostJoined; sure == weak && start > max(limit, 0) && (isNameByte(s.text[start-1]) || s.text[start-1] == '+'); {
		start--
	}
	s.add(start, end, sure)
}

// inPath reports whether a word is part of a file's name. Such names are often random, and no secret.
func (s *scanner) inPath(start, end int) bool {
	const nearby = 300
	before := s.text[max(start-nearby, 0):start]
	argument := before[strings.LastIndexAny(before, ` "'=(`)+1:]
	switch {
	case strings.Contains(argument, "://"):
		return false
	case argument != "" && strings.ContainsAny(argument[:1], `/~.$`), strings.Contains(argument, `\`):
		return true
	}
	after := s.text[end:min(end+nearby, len(s.text))]
	if stop := strings.IndexAny(after, ` "'):`); stop >= 0 {
		after = after[:stop]
	}
	// An extension is short; what follows the dot in a signed token is not.
	dot := strings.LastIndexByte(after, '.')
	return dot >= 0 && len(after)-dot <= 6 && len(after)-dot > 1
}

// plainWord notes what a program or subcommand says about the words after it.
func (s *scanner) plainWord(word string, end int) {
	switch word {
	case "git", "gh":
		s.command.program = "git"
	case "docker", "podman":
		s.command.program = "docker"
	case "set", "setx", "setenv", "config", "configure", "put", "add":
		s.command.setsValues = true
	case "htpasswd":
		s.command.endsWithSecret = true
	case "echo", "printf":
		s.pipedText(end)
	case "Bearer", "bearer", "BY", "by", "PASSWORD", "password", "AUTH":
		s.afterKeyword(word, end)
	case "login", "auth", "authenticate", "unlock", "unseal", "passwd":
		start, stop := s.valueAt(end)
		value := s.text[start:stop]
		likely := looksLikePassword(value) || word == "login" && s.command.previous == "vault"
		if likely && s.text[end] == ' ' && !strings.Contains(value, ".") {
			s.add(start, stop, weak)
		}
	}
	if s.command.endsWithSecret && strings.HasPrefix(s.text[end:], " ") {
		if start, stop := s.valueAt(end); strings.Trim(s.text[stop:], `"')*: `) == "" {
			s.add(start, stop, weak)
		}
	}
	if options, attached := passwordOptions(word); options != "" {
		s.command.passwordOptions, s.command.mustBeAttached = options, attached
	}
}

// afterKeyword is for "Bearer X", and SQL's "IDENTIFIED BY 'X'" and "PASSWORD 'X'".
func (s *scanner) afterKeyword(word string, end int) {
	rest := s.text[end:]
	quoted := strings.HasPrefix(rest, " '") || strings.HasPrefix(rest, ` \"`) || strings.HasPrefix(rest, ` \'`)
	switch strings.ToLower(word) {
	case "by":
		quoted = quoted && strings.EqualFold(s.command.previous, "identified")
	case "bearer":
		quoted = strings.HasPrefix(rest, " ")
	case "auth":
		quoted = s.command.passwordOptions == "a"
	}
	if quoted {
		start, stop := s.valueAt(end)
		s.add(start, stop, strong)
	}
}

// shortOption finds -pPASSWORD, -p PASSWORD and -u USER:PASSWORD.
func (s *scanner) shortOption(start, end int) {
	letter, word := s.text[start+1:start+2], s.text[start:end]
	attached := len(word) > 2 || end < len(s.text) && s.text[end] != ' '
	switch {
	case strings.Contains(s.command.passwordOptions, letter) && (attached || !s.command.mustBeAttached):
		from, to := s.valueAt(start + 2)
		s.add(from, to, strong)
	case letter == "u" || letter == "U":
		s.userAndPassword(start + 2)
	case len(word) <= 5 && strings.HasSuffix(word, "u"): // curl -su
		s.userAndPassword(end)
	case letter == "D":
		s.command.namesUser = true
	case strings.Contains("pPwak", letter) && s.command.program != "git":
		// Ports, paths and package names go in these too.
		from, to := s.valueAt(start + 2)
		value := s.text[from:to]
		isPassword := looksLikePassword(value) && (!attached || s.command.namesUser) && !strings.ContainsAny(value, "-_.")
		if isPassword || s.command.namesUser && s.command.program != "docker" && !s.command.mustBeAttached && letter != "a" && mayBePassword(value) {
			s.add(from, to, weak)
		}
	}
}

func mayBePassword(value string) bool {
	return strings.Trim(value, "0123456789:.") != "" && !strings.HasPrefix(value, "/")
}

// userAndPassword reads USER:PASSWORD, or Samba's USER%PASSWORD, after the option that ends at end.
func (s *scanner) userAndPassword(end int) {
	s.command.namesUser = true
	start, stop := s.valueAt(end)
	separator := strings.IndexAny(s.text[start:stop], ":%")
	if separator < 0 || s.command.program == "docker" && s.command.passwordOptions == "" {
		return // docker's -u names a user and a group
	}
	// Digits alone are a uid:gid pair, and a leading slash is a URL or a volume.
	password := s.text[start+separator+1 : stop]
	if isPlaceholder(password) || password[0] == '/' || isNumber(password) && isNumber(s.text[start:start+separator]) {
		return
	}
	sure := weak
	if s.command.passwordOptions == "b" { // curl
		sure = strong
	}
	s.add(stop-len(password), stop, sure)
}

// pipedText masks what echo hands to a program that reads a credential.
func (s *scanner) pipedText(end int) {
	const nearby = 300
	printed, reader, piped := strings.Cut(s.text[end:min(len(s.text), end+nearby)], "|")
	if !piped || strings.Contains(printed, "&&") {
		return
	}
	if stop := strings.IndexAny(reader, ";&"); stop >= 0 {
		reader = reader[:stop]
	}
	sure := readsCredential(reader)
	for at := end; sure != none && at < end+len(printed); {
		start, stop := s.rawValueAt(at)
		if value := s.text[start:stop]; !isPlaceholder(value) && !strings.HasPrefix(value, "%s") && value != "-n" && value != "-e" {
			s.add(start, stop, sure)
		}
		at = max(stop, at) + 1
	}
}

// hereText masks what <<< or a here-document hands to a program that reads a credential.
func (s *scanner) hereText(at int) {
	const nearby = 300
	before := s.text[max(at-nearby, 0):at]
	sure := readsCredential(before[strings.LastIndexAny(before, ";&|(\n")+1:])
	if strings.HasPrefix(s.text[at:], "<<<") {
		start, stop := s.valueAt(at + len("<<<"))
		s.add(start, stop, sure)
	} else if line := strings.IndexByte(s.text[at:min(at+nearby, len(s.text))], '\n'); line >= 0 && !strings.Contains(before, "cat ") {
		start, stop := s.valueAt(at + line + 1)
		s.add(start, stop, sure)
	}
}

// webhookStarts are addresses whose path is the credential.
var webhookStarts = []string{"hooks.slack.com/services/", "discord.com/api/webhooks/", "discordapp.com/api/webhooks/"}

// address finds a password or token in a URL, whose authority starts at start.
func (s *scanner) address(start int) {
	const longest = 2048
	url := s.text[start:min(len(s.text), start+longest)]
	if stop := strings.IndexAny(url, " \"'\n"); stop >= 0 {
		url = url[:stop]
	}
	for _, webhook := range webhookStarts {
		if strings.HasPrefix(url, webhook) {
			from, to := s.valueAt(start + len(webhook))
			s.add(from, to, strong)
		}
	}
	// A chat bot's token stands in the path, after its number.
	if bot := strings.Index(url, "/bot"); bot >= 0 {
		if number, token, found := strings.Cut(url[bot+len("/bot"):], ":"); found && isNumber(number) {
			from := start + len(url) - len(token)
			token, _, _ = strings.Cut(token, "/")
			s.add(from, from+len(token), strong)
		}
	}
	sign := strings.LastIndexByte(url, '@')
	if sign < 0 {
		return
	}
	user, password, hasPassword := strings.Cut(url[:sign], ":")
	port, _, _ := strings.Cut(password, "/")
	switch {
	case strings.Contains(user, "/") || hasPassword && (isPlaceholder(password) || isNumber(port) && port != password):
	case hasPassword:
		s.add(start+len(user)+1, start+sign, strong)
	case isPlaceholder(user):
	case len(user) >= 20:
		s.add(start, start+sign, strong) // so long a name is a token
	case looksLikePassword(user) || strings.HasSuffix(s.text[:start], "https://"):
		s.add(start, start+sign, weak)
	}
}

// namedValue masks the value that follows a name such as API_KEY, --token, "password": or X-Auth:.
func (s *scanner) namedValue(start, end int) {
	name := s.text[start:end]
	after := strings.TrimLeft(s.text[end:min(end+8, len(s.text))], `\"']`)
	switch {
	case strings.HasPrefix(after, "=") || strings.HasPrefix(after, " = ") || strings.HasPrefix(after, " => "):
	case strings.HasPrefix(after, ":"):
		if !s.isField(start, end, after) {
			return
		}
	case !strings.HasPrefix(after, " "):
		return
	case name[0] != '-' && !s.setsValue(name):
		return
	}
	sure := evidenceOfName(name)
	if sure == none {
		return
	}
	from, to := s.valueAt(end)
	if strings.HasSuffix(strings.ToLower(name), "authorization") {
		from, to = s.afterScheme(from, to)
	}
	spaced := after[0] == ' ' && name[0] != '-' && !strings.Contains(after, "=")
	s.add(from, to, weigh(sure, s.text[from:to], spaced))
}

// setsValue reports whether a bare name is one whose value follows it, as in "config set NAME VALUE", and no word of a sentence.
func (s *scanner) setsValue(name string) bool {
	isIdentifier := strings.Contains(name, "_") || strings.ToUpper(name) == name
	return s.command.setsValues && isIdentifier || s.command.justSet || strings.Contains(name, "authtoken") || name == "requirepass"
}

// isField tells a header, a JSON field or OpenSSL's pass: from a script name such as token:refresh.
func (s *scanner) isField(start, end int, after string) bool {
	inQuotes := start > 0 && strings.IndexByte(`"'{`, s.text[start-1]) >= 0
	name := s.text[start:end]
	return len(after) > 1 && strings.IndexByte(` \"'`, after[1]) >= 0 ||
		inQuotes || isUpper(name[0]) || name == "pass" || strings.HasPrefix(name, "x-") || s.command.previous == "-H"
}

// afterScheme passes over the Bearer, Basic or the like before a header's credential.
func (s *scanner) afterScheme(from, to int) (start, end int) {
	value := s.text[from:to]
	scheme, _, _ := strings.Cut(value, " ")
	if looksLikePassword(scheme) || !strings.HasPrefix(s.text[from+len(scheme):], " ") {
		return from, to
	}
	return s.valueAt(from + len(scheme))
}

// settingWords are values that switch something, whatever its name.
var settingWords = []string{"yes", "no", "on", "off", "none", "null", "auto", "default", "disabled", "enabled", "required"}

// weigh adds what the value looks like to what its name says. spaced means that only a space stands between them.
func weigh(ofName evidence, value string, spaced bool) evidence {
	const shortestUnderWeakName = 6
	isFile := strings.HasPrefix(value, "/") && strings.Count(value, "/") > 1 || slices.Contains(fileEndings, value[max(len(value)-4, 0):])
	isOptionList := strings.HasPrefix(value, "id=") || strings.HasPrefix(value, "type=") // docker build --secret id=npm
	isVariableName := strings.Contains(value, "_") && strings.Trim(value, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_") == ""
	switch {
	case isFile, isOptionList, slices.Contains(settingWords, value), isNumber(value) && len(value) < 4:
		return none
	case spaced && (isVariableName || strings.Contains(value, "=")):
		return none
	case looksRandom(value) && !spaced && !strings.ContainsAny(value, ` \`):
		return strong
	case ofName == weak && len(value) < shortestUnderWeakName:
		return none
	case spaced || isVariableName:
		return weak
	}
	return ofName
}

var fileEndings = []string{".pem", ".key", ".crt", ".pub", ".txt", "json", ".env", ".p12", ".jks", "yaml", ".yml"}

// valueAt spans the value that follows a name ending at offset at. It is empty if that only refers to a secret.
func (s *scanner) valueAt(at int) (start, end int) {
	start, end = s.rawValueAt(at)
	value := s.text[start:end]
	// In single quotes a $ is no variable, and in any quotes a dash starts no option.
	quote := s.text[max(start-1, 0):start]
	literal := quote == "'" && strings.HasPrefix(value, "$") && !isVariable(value) || strings.ContainsAny(quote, `'"=`) && strings.HasPrefix(value, "-")
	if !literal && isPlaceholder(value) {
		return start, start
	}
	return start, end
}

func isVariable(value string) bool {
	return strings.Trim(value, "${}ABCDEFGHIJKLMNOPQRSTUVWXYZ_") == "" && strings.Contains(value, "_") || strings.HasPrefix(value, "${{")
}

func (s *scanner) rawValueAt(at int) (start, end int) {
	const longest = 8192
	rest := s.text[at:min(len(s.text), at+longest)]
	value := strings.TrimLeft(strings.TrimPrefix(strings.TrimLeft(rest, `\"']:= `), "> "), `\"' `)
	lead := rest[:len(rest)-len(value)]
	start = at + len(lead)
	if strings.HasSuffix(lead, "= ") && !strings.HasPrefix(lead, " ") || strings.HasSuffix(lead, `"" `) || strings.HasSuffix(lead, "'' ") {
		return start, start // an empty value
	}
	stops := " \t\n\"'&;|"
	if quote := lead[max(len(lead)-1, 0):]; quote == `"` || quote == "'" {
		stops = quote
	}
	if stop := strings.IndexAny(value, stops); stop >= 0 {
		value = strings.TrimSuffix(value[:stop], `\`)
	} else {
		value = strings.TrimSuffix(strings.TrimSuffix(value, ")"), ":*")
	}
	return start, start + len(value)
}

// isPlaceholder knows a value that only refers to a secret: a variable, a wildcard, an option, a file.
func isPlaceholder(value string) bool {
	if strings.Trim(value, "*.:) ") == "" || value == Masked || value == "true" || value == "false" {
		return true
	}
	return strings.ContainsAny(value[:1], "$`<{-") || slices.ContainsFunc([]string{`\$`, "~/", "./"}, func(start string) bool {
		return strings.HasPrefix(value, start)
	})
}

// base64 finds a key whose + and / cut it into words too short to judge.
func (s *scanner) base64(start int) {
	const shortest = 16
	end := start
	for end < len(s.text) && isBase64(s.text[end]) {
		end++
	}
	key := s.text[start:end]
	mixed := strings.ToLower(key) != key && strings.ToUpper(key) != key
	standsAlone := start == 0 || strings.IndexByte(` "'=`, s.text[start-1]) >= 0
	if len(key) >= shortest && mixed && standsAlone && looksRandom(key) && !s.inPath(start, end) {
		s.add(start, end, weak)
	}
}

func isBase64(c byte) bool { return isLetter(c) || isDigit(c) || c == '+' || c == '/' }
