package reach

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"permtui/layers/host"
	"permtui/layers/settings"
	"permtui/resolve/programs"
	"permtui/resolve/rule"
	"permtui/resolve/shell"
)

// follow notes what one command of a line meets.
func (l *pastLine) follow(command *shell.Command) {
	words := programs.Unwrap(shell.ValuesOf(command.Core()))
	for _, redirect := range command.Redirects {
		if redirect.Writes {
			l.writes(l.pathOf(redirect.Target))
		} else {
			l.reads(l.pathOf(redirect.Target))
		}
	}
	if how, to := command.Move(); how != shell.Stays {
		l.moveTo(to)
		return
	}
	operands := command.Operands()
	if operands == nil {
		l.followWords(words)
		return
	}
	for _, operand := range operands {
		if operand.Use&shell.Changes != 0 {
			l.writes(l.pathOf(operand.Word))
		}
		if operand.Use&shell.Reads != 0 {
			l.showsAny(words, l.secretsNamedBy(operand.Word, words))
		}
	}
	l.followAction(words)
}

// followWords is for a program whose files Claude Code does not know, so that any word may name one.
func (l *pastLine) followWords(words []string) {
	if len(words) == 0 {
		return
	}
	var named []string
	runsCode := programs.IsInterpreter(words[0])
	for _, word := range words[1:] {
		if !runsCode && strings.ContainsAny(word, " \n") { // a message
			continue
		}
		for name := range strings.FieldsFuncSeq(word, isNoPartOfPath) {
			named = append(named, l.secretsMentioned(name, words)...)
		}
	}
	l.showsAny(words, named)
	l.followAction(words)
}

func isNoPartOfPath(c rune) bool { return strings.ContainsRune(" \t\n\"'`()=@:,;<>|&", c) }

func (l *pastLine) moveTo(folder *shell.Word) {
	const longest = 4096 // each move can make the path longer
	if folder == nil || len(l.dir) > longest {
		l.dir = ""
		return
	}
	l.dir = l.pathOf(*folder)
}

// pathOf is empty where only running the line would tell.
func (l *pastLine) pathOf(word shell.Word) string {
	isRelative := !path.IsAbs(word.Value) && !strings.HasPrefix(word.Value, "~")
	if word.Unknown || word.Value == "-" || isRelative && l.dir == "" {
		return ""
	}
	return l.Absolute(l.dir, word.Value)
}

// secretsMentioned is stricter than secretsNamedBy, since a word such as process.env or user.key is seldom a file.
func (l *pastLine) secretsMentioned(name string, words []string) []string {
	if strings.HasPrefix(name, "-") || !strings.ContainsAny(name, "./~") && !takesFolders(words) {
		return nil
	}
	word := shell.Word{Value: name, Glob: rule.HasWildcard(name) && !programs.IsInterpreter(words[0])}
	return slices.DeleteFunc(l.secretsNamedBy(word, words), func(file string) bool {
		return !strings.HasPrefix(path.Base(file), ".") && !l.isSecretAtHome(file) && l.Stack.Disk.Stat(file) == nil
	})
}

// secretsNamedBy returns the secrets that a word stands for: itself, what it matches, or what lies below it.
func (l *pastLine) secretsNamedBy(word shell.Word, words []string) (files []string) {
	file := l.pathOf(word)
	if word.Unknown && strings.Contains(word.Value, "/") && !strings.Contains(path.Base(word.Value), "$") {
		file = path.Join(l.Stack.Project, path.Base(word.Value)) // as in "$ROOT/.env"
	}
	switch {
	case file == "":
		return nil
	case !word.Glob && l.isSecret(file):
		return []string{file}
	case !word.Glob && !takesFolders(words):
		return nil
	}
	// The usual name counts for a wildcard even if the file is gone.
	if usual := path.Join(path.Dir(file), ".env"); word.Glob && expandsTo(file, usual) {
		files = append(files, usual)
	}
	for _, secret := range l.secrets() {
		isBelow := !word.Glob && host.Within(secret, file) && l.searchFinds(words, secret)
		if isBelow || word.Glob && expandsTo(file, secret) {
			files = append(files, secret)
		}
	}
	return files
}

// expandsTo matches as a shell does, for which a wildcard does not stand for the dot that starts a name.
func expandsTo(glob, file string) bool {
	isHidden := func(p string) bool { return strings.HasPrefix(path.Base(p), ".") }
	return doublestar.MatchUnvalidated(glob, file) && (isHidden(glob) || !isHidden(file))
}

func isSearch(words []string) bool {
	return slices.Contains([]string{"grep", "egrep", "fgrep", "rg"}, path.Base(words[0]))
}

// takesFolders reports whether a command reads all that lies below a folder, and passes that on.
func takesFolders(words []string) bool {
	switch path.Base(words[0]) {
	case "rg", "tar", "zip", "rsync":
		return true
	case "grep", "egrep", "fgrep", "diff", "scp":
		return hasOption(words, "rR", "--recursive")
	}
	return false
}

// searchFinds reports whether a command that takes a folder comes to a secret below it.
func (l *pastLine) searchFinds(words []string, secret string) bool {
	if !isSearch(words) {
		return true
	}
	name := path.Base(secret)
	if filters := optionValues(words, "--include", "--glob", "-g", "--type", "-t"); filters != nil {
		return slices.ContainsFunc(filters, func(filter string) bool { return doublestar.MatchUnvalidated(filter, name) })
	}
	if path.Base(words[0]) != "rg" { // Claude Code's grep passes over what git ignores
		return l.ignored()[secret] == ""
	}
	seesHidden := slices.Contains(words, "--hidden") || slices.Contains(words, "-uu") || slices.Contains(words, "-uuu")
	seesIgnored := hasOption(words, "u", "--no-ignore")
	return (name[0] != '.' || seesHidden) && (seesIgnored || l.ignored()[secret] == "")
}

// showsAny notes the files as read, unless the table vouches that the command does not show what a file holds.
func (l *pastLine) showsAny(words, files []string) {
	if len(files) == 0 || isSearch(words) && hasOption(words, "lLcq", "--files", "--files-with-matches", "--count") {
		return
	}
	if !l.mayShowFiles(words) {
		return
	}
	for _, file := range files {
		l.add(Hit{Name: Secrets, File: file})
	}
}

func (l *pastLine) mayShowFiles(words []string) bool {
	program := path.Base(words[0])
	switch {
	case program == "git":
		return slices.Contains([]string{"show", "diff", "grep", "blame", "cat-file"}, gitSubcommand(words)[0])
	case program == "find":
		return slices.Contains(words, "-exec")
	case slices.Contains([]string{"wc", "du", "file", "tree", "mv", "rm", "touch", "chmod", "tee", "ln"}, program):
		return false // at most by an option that nobody uses for that
	}
	draft := l.Draft(rule.Format(rule.Bash, shell.Quote(program)+" *"), settings.Allow, l.Stack.Files[0])
	worst := programs.WorstOf(&draft.Pattern)
	return !worst.IsVouchedFor() || worst.Can.Has(programs.ReadFile|programs.RunAnyCode|programs.RunProjectCode)
}

// hasOption looks for one of some letters among the short options, or for one of the long ones.
func hasOption(words []string, letters string, long ...string) bool {
	return slices.ContainsFunc(words[1:], func(word string) bool {
		isShort := len(word) > 1 && word[0] == '-' && word[1] != '-'
		return isShort && strings.ContainsAny(word, letters) || slices.Contains(long, word)
	})
}

// optionValues returns what follows some options, as the next word or after an equals sign.
func optionValues(words []string, options ...string) (values []string) {
	for i, word := range words {
		switch name, value, isJoined := strings.Cut(word, "="); {
		case !slices.Contains(options, name):
		case isJoined:
			values = append(values, value)
		case i+1 < len(words):
			values = append(values, words[i+1])
		}
	}
	return values
}
