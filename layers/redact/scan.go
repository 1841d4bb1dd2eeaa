package redact

import (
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
	storesSecrets   bool   // as "gh secret set" does, so that any value may be one
	isProse         bool   // a commit message follows
	takesLogin      bool   // USER/PASSWORD@HOST, or -a USER:PASSWORD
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
	word := s.text[start:end]
	rest := s.text[end:]
	if len(word) >= shortestRandom {
		s.randomWord(start, end)
	}
	if rest != "" && (rest[0] == '+' || rest[0] == '/') && (start == 0 || !isBase64(s.text[start-1])) {
		s.base64(start)
	}
	startsArgument := start == 0 || s.text[start-1] == ' '
	if startsArgument {
		s.command.justSet = s.command.previous == "set" || s.command.previous == "config" ||
			s.command.justSet && s.command.previous[0] == '-'
	}
	switch {
	case strings.HasPrefix(rest, "://"):
		s.address(end + len("://"))
	case s.command.storesSecrets && (word == "--body" || word == "-b" || word == "--value" || word == "--secret-string"),
		s.command.storesSecrets && strings.HasPrefix(rest, "=") && word[0] != '-',
		word == "p" && strings.HasPrefix(rest, ":") && strings.HasSuffix(s.text[:start], " /"): // FreeRDP's /p:
		from, to := s.valueAt(end)
		s.add(from, to, weak)
	case word == "-a" && s.command.takesLogin:
		s.userAndPassword(end)
	case startsArgument && len(word) >= 2 && word[0] == '-' && word[1] != '-':
		s.shortOption(start, end)
	case word == "--user" || word == "--proxy-user" || word == "--username" || word == "--auth":
		s.userAndPassword(end)
	case word[0] != '-':
		s.plainWord(word, end)
	}
	standsFirst := startsArgument || strings.IndexByte(`"'=`, s.text[start-1]) >= 0
	if standsFirst && (strings.HasPrefix(rest, ":") || s.command.takesLogin && strings.HasPrefix(rest, "/")) {
		s.login(end)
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

// plainWord notes what a program or subcommand says about the words after it.
func (s *scanner) plainWord(word string, end int) {
	switch word {
	case "git", "gh":
		s.command.program = "git"
	case "docker", "podman":
		s.command.program = "docker"
	case "set", "setx", "setenv", "config", "configure", "put", "add":
		s.command.setsValues = true
	case "secret", "secrets", "vault", "ssm", "secretsmanager":
		s.command.storesSecrets = true
	case "sqlplus", "sqlldr", "impdp", "expdp", "http", "https", "xh":
		s.command.takesLogin = true
	case "commit":
		s.command.isProse = true
	case "htpasswd":
		s.command.endsWithSecret = true
	case "echo", "printf":
		s.pipedText(end)
	case "Bearer", "bearer", "BY", "by", "PASSWORD", "password", "AUTH":
		s.afterKeyword(word, end)
	case "nmcli", "mysqladmin":
		s.command.namesUser = true
	case "login", "auth", "authenticate", "unlock", "unseal", "passwd":
		if strings.HasPrefix(s.text[end:], "(") { // db.auth("USER", "PASSWORD")
			s.secondArgument(end)
		}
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
		s.command.passwordOptions = options
		s.command.mustBeAttached = attached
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
	start, stop := s.valueAt(end)
	isLikely := s.command.namesUser || looksLikePassword(s.text[start:stop])
	if quoted {
		s.add(start, stop, strong)
	} else if word == "password" && strings.HasPrefix(rest, " ") && isLikely {
		s.add(start, stop, weak)
	}
}

// secondArgument masks what follows the first comma of a call whose bracket opens at open.
func (s *scanner) secondArgument(open int) {
	const nearby = 300
	arguments, _, _ := strings.Cut(s.text[open:min(len(s.text), open+nearby)], ")")
	if comma := strings.IndexByte(arguments, ','); comma >= 0 {
		start, stop := s.valueAt(open + comma + 1)
		s.add(start, stop, weak)
	}
}

// shortOption finds -pPASSWORD, -p PASSWORD and -u USER:PASSWORD.
func (s *scanner) shortOption(start, end int) {
	letter := s.text[start+1 : start+2]
	word := s.text[start:end]
	attached := len(word) > 2 || end < len(s.text) && s.text[end] != ' '
	switch {
	case strings.Contains(s.command.passwordOptions, letter) && (attached || !s.command.mustBeAttached):
		from, to := s.valueAt(start + 2)
		s.add(from, to, strong)
	case letter == "u" || letter == "U":
		s.userAndPassword(start + 2)
	case strings.HasSuffix(word, "u") && (len(word) <= 5 || s.command.passwordOptions == "b"): // curl -fsSLu
		s.userAndPassword(end)
	case letter == "D":
		s.command.namesUser = true
	case strings.Contains("pPwak", letter) && s.command.program != "git":
		// Ports, paths and package names go in these too.
		from, to := s.valueAt(start + 2)
		value := s.text[from:to]
		isPassword := looksLikePassword(value) && (!attached || s.command.namesUser) && !strings.ContainsAny(value, "-_.")
		if isPassword ||
			s.command.namesUser && s.command.program != "docker" && !s.command.mustBeAttached && letter != "a" &&
				mayBePassword(value) {
			s.add(from, to, weak)
		}
	}
}

func mayBePassword(value string) bool {
	return strings.Trim(value, "0123456789:.") != "" && !strings.HasPrefix(value, "/")
}

// userAndPassword reads USER:PASSWORD, Samba's USER%PASSWORD or lftp's USER,PASSWORD,
// after the option that ends at end.
func (s *scanner) userAndPassword(end int) {
	s.command.namesUser = true
	start, stop := s.valueAt(end)
	separator := strings.IndexAny(s.text[start:stop], ":%,")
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
		if value := s.text[start:stop]; !isPlaceholder(value) && !strings.HasPrefix(value, "%s") && value != "-n" &&
			value != "-e" {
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
		return
	}
	line := strings.IndexByte(s.text[at:min(at+nearby, len(s.text))], '\n')
	if line >= 0 && !strings.Contains(before, "cat ") {
		start, stop := s.valueAt(at + line + 1)
		s.add(start, stop, sure)
	}
}
