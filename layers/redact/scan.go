package redact

import (
	"slices"
	"strings"
)

// A scanner finds credentials by where they stand and by how they look.
// It reads the words in order, since what came before says what a word is.
type scanner struct {
	text      string
	isOneWord bool // no shell reads it, so a value runs to its end
	masksIDs  bool
	found     []secret

	quote      byte // the quote that is open, or 0
	quotedFrom int

	knowsWrites bool
	mayRunText  bool // see runsText
	writesUpTo  int  // see lastSecretWrite
	writtenUpTo int  // how far writtenArguments has come

	// What the words of the present command have shown so far.
	command commandSoFar
}

type commandSoFar struct {
	client          string // the last program that has passwordOptions
	passwordOptions string
	mustBeAttached  bool
	namesUser       bool   // a password is likely to follow
	setsValues      bool   // as "config set NAME VALUE" does
	justSet         bool   // the present argument follows such a word
	storesSecrets   bool   // as "gh secret set" does, so that any value may be one
	isProse         bool   // a commit message follows
	takesLogin      bool   // USER/PASSWORD@HOST, or -a USER:PASSWORD
	onlyMentions    bool   // as grep does, so that no program or function after it is called
	searches        bool   // what follows is a pattern
	takesIDs        bool   // the program names things by UUIDs
	identifies      bool   // SQL's IDENTIFIED has come
	hasInput        bool   // it has had its << or <<<
	program         string // the last of git and docker that was named
	previous        string
}

func (s *scanner) scan() {
	for at := 0; at < len(s.text); {
		if !isNameByte(s.text[at]) {
			s.sign(at)
			at++
			continue
		}
		start := at
		for at < len(s.text) && isNameByte(s.text[at]) {
			at++
		}
		if length := integrityLength(s.text[start:at], s.ahead(start)); length > 0 {
			at = max(at, start+length)
			continue
		}
		s.word(start, at)
		s.command.previous = s.text[start:at]
	}
}

func (s *scanner) sign(at int) {
	switch c := s.text[at]; {
	case c == '"' || c == '\'':
		s.noteQuote(at)
	case c == '|' && s.quote != 0 && s.command.searches && s.text[at-1] != ' ': // part of the pattern
	case c == '|' || c == ';' || c == '\n' || c == '&' && strings.HasPrefix(s.text[at:], "&&"):
		s.command = commandSoFar{}
	case c == '<' && strings.HasPrefix(s.text[at:], "<<") && !s.command.hasInput:
		s.command.hasInput = true
		s.hereText(at)
	}
}

func (s *scanner) word(start, end int) {
	word := s.text[start:end]
	rest := s.text[end:]
	s.randomWord(start, end)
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
	case s.command.storesSecrets && givesValue(word, rest), word == "p" && s.isPasswordP(start, end):
		s.addValueAt(end, weak)
	case word == "-a" && s.command.takesLogin:
		s.userAndPassword(end)
	case startsArgument && len(word) >= 2 && word[0] == '-' && word[1] != '-':
		s.shortOption(start, end)
	case word == "--user" || word == "--proxy-user" || word == "--username" || word == "--auth":
		s.userAndPassword(end)
	case word[0] != '-':
		s.plainWord(word, end)
	}
	standsFirst := startsArgument || strings.IndexByte(`"'=`, s.text[start-1]) >= 0 ||
		strings.HasSuffix(s.text[:start], " //")
	if standsFirst && (strings.HasPrefix(rest, ":") || s.command.takesLogin && strings.HasPrefix(rest, "/")) {
		s.login(end)
	}
	s.namedValue(start, end)
	if endsInPassword(word) {
		s.afterLabel(start, end)
		s.afterHint(word, end)
	}
}

// givesValue reports whether a word, with rest after it, brings the value of something that is being stored.
func givesValue(word, rest string) bool {
	return word == "--body" || word == "-b" || word == "--value" || word == "--secret-string" ||
		strings.HasPrefix(rest, "=") && word[0] != '-'
}

// isPasswordP knows FreeRDP's /p:, and the p= that follows a u= in a query or in a DSN of Percona's tools.
func (s *scanner) isPasswordP(start, end int) bool {
	before, rest := s.behind(start), s.text[end:]
	followsUser := strings.Contains(before, "?u=") || strings.Contains(before, "&u=") ||
		strings.Contains(before, ",u=")
	return strings.HasPrefix(rest, ":") && strings.HasSuffix(before, " /") ||
		strings.HasPrefix(rest, "=") && followsUser
}

func (s *scanner) add(start, end int, sure evidence) {
	if sure != none && end > start {
		s.found = append(s.found, secret{start, end, sure})
	}
}

// covers reports whether the latest secret reaches as far as end, and is at least so sure.
func (s *scanner) covers(end int, sure evidence) bool {
	last := len(s.found) - 1
	return last >= 0 && s.found[last].end >= end && s.found[last].evidence >= sure
}

func (s *scanner) addValueAt(at int, sure evidence) {
	start, end := s.valueAt(at)
	s.add(start, end, sure)
}

// nearby bounds each look around a word, so that the time stays linear in a hostile text.
const nearby = 300

func (s *scanner) ahead(at int) string  { return s.text[at:min(at+nearby, len(s.text))] }
func (s *scanner) behind(at int) string { return s.text[max(at-nearby, 0):at] }

// plainWord notes what a program, subcommand or keyword says about the words after it.
func (s *scanner) plainWord(word string, end int) {
	rest := s.text[end:]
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
	case "grep", "egrep", "rg":
		s.command.onlyMentions, s.command.searches = true, true
	case "which", "man", "apt", "apt-get", "brew":
		s.command.onlyMentions = true
	case "nmcli", "mysqladmin":
		s.command.namesUser = true
	case "IDENTIFIED", "identified":
		s.command.identifies = hasStart(rest, " by ") || hasStart(rest, " with ")
	case "echo", "printf", "yes":
		s.printedText(end)
		s.writtenArguments(end)
	case "sed", "Set-Content", "Add-Content", "set-content", "add-content", "Write-Output":
		s.writtenArguments(end)
	case "VALUES", "values":
		s.row(end)
	case "BY", "by":
		s.afterBy(end)
	case "PASSWORD", "Password", "password", "npassword": // the last follows a \n
		s.afterPassword(word, end)
	case "Bearer", "bearer":
		if strings.HasPrefix(rest, " ") {
			s.addValueAt(end, strong)
		}
	case "AUTH":
		if s.command.client == "redis-cli" || s.command.client == "valkey-cli" {
			s.addValueAt(end, strong)
		}
	case "login", "auth", "authenticate", "unlock", "unseal", "passwd":
		s.afterLogin(word, end)
	}
	switch {
	case end == len(word) && strings.HasPrefix(rest, "("): // a rule's tool
	case strings.HasPrefix(rest, " "), strings.HasPrefix(rest, "."):
		s.byUsage(word, end)
	case strings.HasPrefix(rest, "("), strings.HasPrefix(rest, "=("):
		s.call(word, end+strings.IndexByte(rest, '('))
	}
	s.command.takesIDs = s.command.takesIDs || slices.Contains(idPrograms, word)
	if options, attached := passwordOptions(word); options != "" {
		s.command.client = word
		s.command.passwordOptions = options
		s.command.mustBeAttached = attached
	}
}

// afterLogin is for a subcommand that may be given a password, or a host, or another subcommand.
func (s *scanner) afterLogin(word string, end int) {
	s.afterHint(word, end)
	start, stop := s.valueAt(end)
	value := s.text[start:stop]
	isLikely := looksLikePassword(value) || word == "login" && s.command.previous == "vault"
	if isLikely && strings.HasPrefix(s.text[end:], " ") && !strings.Contains(value, ".") {
		s.add(start, stop, weak)
	}
}

// afterHint masks the arguments that look like passwords, where a script or subcommand is named for logging in or
// for a password: "./login.sh ann hunter2".
func (s *scanner) afterHint(name string, end int) {
	if name[0] == '-' || name == "sshpass" || s.command.isProse || s.command.onlyMentions {
		return
	}
	for _, each := range s.argumentsAt(end) {
		if looksLikePassword(each.text) && !strings.ContainsAny(each.text, "-_.$") {
			s.addArgument(each)
		}
	}
}
