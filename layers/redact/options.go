package redact

import "strings"

// shortOption finds -pPASSWORD, -p PASSWORD and -u USER:PASSWORD.
func (s *scanner) shortOption(start, end int) {
	letter := s.text[start+1 : start+2]
	word := s.text[start:end]
	attached := len(word) > 2 || end < len(s.text) && s.text[end] != ' '
	switch {
	case strings.Contains(s.command.passwordOptions, letter) && (attached || !s.command.mustBeAttached):
		s.addValueAt(start+2, strong)
	case letter == "u" || letter == "U":
		s.userAndPassword(start + 2)
	case strings.HasSuffix(word, "u") && (len(word) <= 5 || s.command.client == "curl"): // as in -fsSLu
		s.userAndPassword(end)
	case letter == "D":
		s.command.namesUser = true
	case strings.Contains("pPwak", letter) && s.command.program != "git":
		// Ports, paths and package names go in these too.
		from, to := s.valueAt(start + 2)
		value := s.text[from:to]
		isPassword := looksLikePassword(value) && (!attached || s.command.namesUser) && !strings.ContainsAny(value, "-_.")
		followsUser := s.command.namesUser && s.command.program != "docker" && !s.command.mustBeAttached && letter != "a"
		if isPassword || followsUser && mayBePassword(value) {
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
	if separator < 0 || s.command.program == "docker" && s.command.client == "" {
		return // docker's -u names a user and a group
	}
	// Digits alone are a uid:gid pair, and a leading slash is a URL or a volume.
	password := s.text[start+separator+1 : stop]
	if isPlaceholder(password) || password[0] == '/' || isNumber(password) && isNumber(s.text[start:start+separator]) {
		return
	}
	sure := weak
	if s.command.client == "curl" {
		sure = strong
	}
	s.add(stop-len(password), stop, sure)
}

// passwordOptions are the short options in which a program surely takes a password. With a space after it,
// the -p of MySQL's programs asks for one instead, and what follows is the database.
func passwordOptions(program string) (options string, mustBeAttached bool) {
	switch program {
	case "sshpass", "login", "twine", "7z":
		return "p", false
	case "redis-cli", "valkey-cli":
		return "a", false
	case "sqlcmd", "bcp", "zip", "unzip":
		return "P", false
	case "ssh-keygen":
		return "NP", false
	case "curl":
		return "b", false
	}
	switch {
	case strings.HasPrefix(program, "mysql") || strings.HasPrefix(program, "mariadb"):
		return "p", true
	case strings.HasPrefix(program, "mongo"):
		return "p", false
	case strings.HasPrefix(program, "mosquitto"):
		return "P", false
	case strings.HasPrefix(program, "ldap") || strings.HasSuffix(program, "-password"):
		return "w", false
	}
	return "", false
}
