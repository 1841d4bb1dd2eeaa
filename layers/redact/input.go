package redact

import (
	"path"
	"slices"
	"strings"
)

// printedText masks what echo hands to a program that reads a credential, or puts in a file that is named for one.
func (s *scanner) printedText(end int) {
	ahead := s.ahead(end)
	if line := ahead[:indexOrEnd(ahead, ";&|\n")]; writesCredentialFile(line) {
		s.printedValues(end, end+strings.LastIndex(line, " >"), weak)
	}
	printed, reader, isPiped := strings.Cut(ahead, "|")
	if !isPiped || strings.Contains(printed, "&&") {
		return
	}
	reader = reader[:indexOrEnd(reader, ";&")]
	sure := readsCredential(reader)
	isLogin := strings.Count(printed, ":") == 1 && !strings.Contains(printed, ": ") && !strings.Contains(printed, "/")
	if isLogin && strings.HasPrefix(strings.TrimSpace(reader), "base64") { // for a header of basic authentication
		sure = max(sure, weak)
	}
	s.printedValues(end, end+len(printed), sure)
}

func (s *scanner) printedValues(from, to int, sure evidence) {
	for at := from; sure != none && at < to; {
		start, stop := s.rawValueAt(at)
		value := s.text[start:stop]
		if start < to && !isPlaceholder(value) && !strings.HasPrefix(value, "%s") {
			s.add(start, stop, sure)
		}
		at = max(stop, at) + 1
	}
}

// hereText masks what <<< or a here-document hands to such a program or file.
func (s *scanner) hereText(at int) {
	before := s.behind(at)
	command := before[strings.LastIndexAny(before, ";&|(\n")+1:]
	sure := readsCredential(command)
	if strings.HasPrefix(s.text[at:], "<<<") {
		if line, _, _ := strings.Cut(s.ahead(at), "\n"); lastSecretWrite(command+line) > 0 {
			sure = max(sure, weak)
		}
		s.addValueAt(at+len("<<<"), sure)
		return
	}
	line, _, hasBody := strings.Cut(s.ahead(at), "\n")
	if !hasBody {
		return
	}
	if !s.covers(at+len(line), weak) && lastSecretWrite(command+line) > 0 {
		s.writtenDocument(at+len(line)+1, line)
	}
	if writesCredentialFile(command + line) {
		sure = max(sure, weak)
	} else if strings.Contains(before, "cat ") {
		return
	}
	s.addValueAt(at+len(line)+1, sure)
}

// writesCredentialFile reports whether a command's output goes to a file such as .pgpass or db_password.txt.
func writesCredentialFile(command string) bool {
	sign := strings.LastIndex(command, " >")
	if sign < 0 {
		return false
	}
	file := strings.TrimLeft(command[sign:], `> "'`)
	folder, name := path.Split(strings.TrimSuffix(file[:indexOrEnd(file, ` "')`)], ".txt"))
	if strings.LastIndexByte(name, '.') > 0 {
		return false // code or settings, whose values have names
	}
	return endsInPassword(name) || evidenceOfName(name) == strong || strings.HasSuffix(folder, "secrets/")
}

var textTools = []string{"grep", "rg", "sed", "awk", "jq", "tee", "cut"}

// promptingWords are programs and subcommands that often ask for a credential.
var promptingWords = []string{"login", "secrets", "kinit", "su", "cryptsetup"}

// readsCredential reports whether a command takes a credential from its input.
func readsCredential(command string) evidence {
	for word := range strings.FieldsSeq(command) {
		word = strings.Trim(word, `"'()`)
		switch {
		case (word == "-S" || word == "-kS") && strings.Contains(command, "sudo "), word == "chpasswd", word == "passwd":
			return strong
		case strings.HasPrefix(word, "--") &&
			evidenceOfName(strings.TrimSuffix(strings.TrimSuffix(word, "-stdin"), "-fd")) == strong:
			return strong
		}
	}
	program, _, _ := strings.Cut(strings.TrimSpace(command), " ")
	if slices.Contains(textTools, program) {
		return none
	}
	for word := range strings.FieldsSeq(command) {
		if slices.Contains(promptingWords, word) || word == "env" && program != "env" || evidenceOfName(word) != none {
			return weak
		}
	}
	return none
}
