package reach

import (
	"slices"
	"strings"

	"permtui/resolve/programs"
	"permtui/resolve/shell"
)

// splitShortOption parts a word such as -iefoo into its options, ie, and the value of the last one.
// It has no letters if it is no short option.
func splitShortOption(program, word string) (letters, value string, takesNext bool) {
	if len(word) < 2 || word[0] != '-' || word[1] == '-' {
		return "", "", false
	}
	at := strings.IndexAny(word, programs.Value(program, programs.ValueLetters))
	if at < 0 {
		return word[1:], "", false
	}
	return word[1 : at+1], word[at+1:], at+1 == len(word)
}

// hasOption looks for one of some letters among the short options, or for one of the long ones.
func hasOption(words []string, letters string, long ...string) bool {
	for i := 1; i < len(words) && words[i] != "--"; i++ {
		given, _, takesNext := splitShortOption(words[0], words[i])
		if strings.ContainsAny(given, letters) || slices.Contains(long, words[i]) {
			return true
		}
		if takesNext {
			i++
		}
	}
	return false
}

// optionValues returns what follows some options, as the next word, after an equals sign, or joined as in -XGET.
func optionValues(words []string, options ...string) (values []string) {
	for i, word := range words {
		switch name, value, isJoined := strings.Cut(word, "="); {
		case len(word) > 2 && word[2] != '=' && slices.Contains(options, word[:2]):
			values = append(values, word[2:])
		case !slices.Contains(options, name):
		case isJoined:
			values = append(values, value)
		case i+1 < len(words):
			values = append(values, words[i+1])
		}
	}
	return values
}

// withPatternsApart spells a search's -efoo as -e foo. Otherwise its first file is taken for the pattern.
func withPatternsApart(command shell.Command) *shell.Command {
	core := command.Core()
	if len(core) == 0 || !programs.Has(core[0].Value, programs.Searches) {
		return &command
	}
	command.Words = nil
	for _, word := range core {
		letters, value, _ := splitShortOption(core[0].Value, word.Value)
		if value == "" || !strings.ContainsAny(letters, "ef") {
			command.Words = append(command.Words, word)
			continue
		}
		last := len(letters) - 1
		for _, text := range []string{"-" + letters[:last], "-" + letters[last:], value} {
			if text != "-" {
				command.Words = append(command.Words, shell.Word{Raw: text, Value: text})
			}
		}
	}
	return &command
}

// lineForShell returns the line that a shell is given with -c, or is empty. It is the first word after the options.
func lineForShell(words []string) string {
	if !programs.Has(words[0], programs.Shell) {
		return ""
	}
	hasLine := false
	for i := 1; i < len(words); i++ {
		switch word := words[i]; {
		case word == "--rcfile", word == "--init-file":
			i++
		case strings.HasPrefix(word, "--"):
		case strings.HasPrefix(word, "-"), strings.HasPrefix(word, "+"):
			hasLine = hasLine || strings.Contains(word, "c")
			i += strings.Count(strings.ToLower(word), "o") // each takes a name, such as pipefail
		case hasLine:
			return word
		default:
			return ""
		}
	}
	return ""
}

// lineForHost returns the line that ssh runs on another machine, or is empty. Options may also follow the host.
func lineForHost(words []string) string {
	hasHost := false
	for i := 1; i < len(words); i++ {
		switch _, _, takesNext := splitShortOption(words[0], words[i]); {
		case takesNext:
			i++
		case strings.HasPrefix(words[i], "-"):
		case hasHost:
			return strings.Join(words[i:], " ")
		default:
			hasHost = true
		}
	}
	return ""
}
