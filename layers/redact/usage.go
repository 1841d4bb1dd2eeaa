package redact

import (
	"slices"
	"strings"
)

// usages says where else a program takes a password that no name gives away. Each word of a usage stands for:
//
//	§      the next argument, which is the password
//	_      the next argument, which is something else
//	…§     the last argument that is no option
//	-p§    a later argument that starts so, and goes on with the password
//	_:§    a later argument with the password after that sign
//	+b     a later group of short options that includes this one
//	other  a later argument that is this very word; a short option may end a group, as in -rP
func usages(program string) []string {
	switch program {
	case "7za", "7zr", "7zz", "rar", "unrar":
		return []string{"-p§", "-hp§"}
	case "PASSWORD": // SQL's
		return []string{"for _ = §", "from _ to §"}
	case "ConvertTo-SecureString":
		return []string{"§", "-String §"}
	case "ab":
		return []string{"-A _:§", "-P _:§"}
	case "ansible-vault":
		return []string{"encrypt_string §"}
	case "bundle":
		return []string{"config _ _:§"}
	case "bw":
		return []string{"unlock §", "login _ §"}
	case "caddy":
		return []string{"--plaintext §"}
	case "cf":
		return []string{"auth _ §"}
	case "certutil", "cqlsh", "cypher-shell", "useradd", "usermod", "unlock-keychain", "create-keychain":
		return []string{"-p §"}
	case "curl":
		return []string{"--cert _:§", "-E _:§"}
	case "db2":
		return []string{"user _ using §"}
	case "dev-certs":
		return []string{"-ep _ -p §"}
	case "drush":
		return []string{"user:password _ §", "upwd _ §"}
	case "dscl":
		return []string{"-passwd …§"}
	case "expect":
		return []string{"password: send §"}
	case "grafana-cli", "grafana":
		return []string{"reset-admin-password §"}
	case "htpasswd", "mosquitto_passwd":
		return []string{"+b …§"}
	case "http-basic": // a setting of Composer and Poetry
		return []string{"_ §"}
	case "isql":
		return []string{"_ _ §"}
	case "keytool":
		return []string{"-new §"}
	case "ldappasswd", "slappasswd":
		return []string{"-s §", "-a §"}
	case "mc":
		return []string{"alias set _ _ _ §", "user add _ _ §"}
	case "mkpasswd":
		return []string{"…§"}
	case "neo4j-admin":
		return []string{"set-initial-password §"}
	case "net":
		return []string{"user _ §", "use _ _ …§"}
	case "networksetup":
		return []string{"-setairportnetwork _ _ §"}
	case "nmcli":
		return []string{"wifi-sec.psk §"}
	case "openssl":
		return []string{"passwd …§", "-k §", "-hmac §"}
	case "pdftk":
		return []string{"input_pw §", "user_pw §", "owner_pw §"}
	case "pihole":
		return []string{"-p §", "setpassword §"}
	case "pk12util":
		return []string{"-W §", "-K §"}
	case "rabbitmqctl":
		return []string{"add_user _ §", "change_password _ §", "authenticate_user _ §"}
	case "rclone":
		return []string{"obscure §"}
	case "redis-cli", "valkey-cli":
		return []string{"auth …§", "setuser >§", "masterauth §"}
	case "samba-tool":
		return []string{"user create _ §", "user add _ §"}
	case "schtasks":
		return []string{"/rp §", "/p §"}
	case "security":
		return []string{"import -P §", "set-key-partition-list -k §"}
	case "signtool":
		return []string{"/p §"}
	case "snmpget", "snmpset", "snmpwalk", "snmpbulkwalk":
		return []string{"-c §", "-A §", "-X §"}
	case "sqlplus", "sqlldr", "sqlcl", "impdp", "expdp", "rman":
		return []string{"_/§"}
	case "swaks":
		return []string{"-ap §"}
	case "wpa_passphrase":
		return []string{"_ §"}
	case "zip", "unzip":
		return []string{"-P §"}
	}
	return nil
}

// byUsage masks the passwords that usages finds after a program, whose name ends at end.
func (s *scanner) byUsage(program string, end int) {
	known := usages(program)
	if known == nil || s.command.onlyMentions {
		return
	}
	arguments := s.argumentsAt(end)
	for _, usage := range known {
		if password, isFound := follow(usage, arguments); isFound && !strings.HasPrefix(password.text, "/") {
			s.addArgument(password)
		}
	}
}

// follow goes through the arguments as a usage says.
func follow(usage string, rest []argument) (password argument, isFound bool) {
	for word := range strings.FieldsSeq(usage) {
		if word == "…§" {
			return lastOperand(rest)
		}
		at := slices.IndexFunc(rest, func(each argument) bool { return each.fits(word) })
		mustBeNext := word == "_" || word == "§"
		if at < 0 || mustBeNext && at > 0 {
			break
		}
		if lead, isPassword := strings.CutSuffix(word, "§"); isPassword {
			return rest[at].after(strings.TrimPrefix(lead, "_")), true
		}
		rest = rest[at+1:]
	}
	return argument{}, false
}

func lastOperand(arguments []argument) (argument, bool) {
	for _, each := range slices.Backward(arguments) {
		if !each.isOption() && !strings.HasPrefix(each.text, "/") {
			return each, true
		}
	}
	return argument{}, false
}

// fits compares the argument with one word of a usage.
func (a argument) fits(word string) bool {
	lead, isPassword := strings.CutSuffix(word, "§")
	switch {
	case word == "_" || word == "§":
		return !a.isOption()
	case isPassword && lead[0] == '_':
		return strings.Index(a.text, lead[1:]) > 0 && a.text[0] != '@' // SQL*Plus runs the file after an @
	case isPassword:
		return strings.HasPrefix(a.text, lead)
	case word[0] == '+':
		return a.isShortOptions() && strings.Contains(a.text, word[1:])
	case word[0] == '-' && len(word) == 2:
		return a.isShortOptions() && strings.HasSuffix(a.text, word[1:])
	}
	return strings.EqualFold(a.text, word)
}

// after is what follows lead in the argument.
func (a argument) after(lead string) argument {
	_, text, _ := strings.Cut(a.text, lead)
	start := a.start + len(a.text) - len(text)
	if host := strings.LastIndexByte(text, '@'); lead == "/" && host >= 0 {
		text = text[:host]
	}
	return argument{start, text}
}
