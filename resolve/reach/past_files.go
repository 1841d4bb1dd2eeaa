package reach

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"permtui/layers/host"
	"permtui/layers/settings"
	"permtui/resolve/programs"
	"permtui/resolve/rule"
	"permtui/resolve/shell"
)

// foldersByScope holds where a line's shell and each of its subshells have moved to.
type foldersByScope map[*shell.Scope]string

// followIn is follow in the folder of the command's own shell. A subshell starts where the one around it is.
func (l *pastLine) followIn(folders foldersByScope, command *shell.Command) {
	for scope := command.Scope; ; scope = scope.Outer {
		if dir, hasStarted := folders[scope]; hasStarted {
			l.dir = dir
			break
		}
	}
	l.follow(l.withVariables(command))
	l.noteTemporary(command)
	folders[command.Scope] = l.dir
}

var bracedHome = regexp.MustCompile(`\$\{HOME(:?[-?][^{}]*)?\}`)

// withVariables fills in ${HOME}, which Claude Code knows only as $HOME, and the folders that mktemp made.
func (l *pastLine) withVariables(command *shell.Command) *shell.Command {
	isUnknown := func(word shell.Word) bool { return word.Unknown }
	goesToUnknown := func(redirect shell.Redirect) bool { return redirect.Target.Unknown }
	if !slices.ContainsFunc(command.Words, isUnknown) && !slices.ContainsFunc(command.Redirects, goesToUnknown) {
		return command
	}
	filled := *command
	filled.Words, filled.Redirects = slices.Clone(command.Words), slices.Clone(command.Redirects)
	for i := range filled.Words {
		l.fillIn(&filled.Words[i])
	}
	for i := range filled.Redirects {
		l.fillIn(&filled.Redirects[i].Target)
	}
	return &filled
}

func (l *pastLine) fillIn(word *shell.Word) {
	if !word.Unknown {
		return
	}
	first, below, _ := strings.Cut(word.Value, "/")
	switch name := strings.Trim(first, "${:?}"); {
	case strings.HasPrefix(first, "$") && slices.Contains(l.temporary, name):
		word.Value, word.Unknown = "/tmp/made/"+below, false
	case bracedHome.MatchString(word.Value):
		word.Unknown = strings.ContainsAny(bracedHome.ReplaceAllString(word.Value, ""), "$`(")
		word.Value = bracedHome.ReplaceAllLiteralString(word.Value, l.Stack.Home)
	}
}

func (l *pastLine) noteTemporary(command *shell.Command) {
	for _, assign := range command.Assigns {
		name, value, _ := strings.Cut(assign.Raw, "=")
		l.temporary = slices.DeleteFunc(l.temporary, func(other string) bool { return other == name })
		if strings.HasPrefix(strings.TrimLeft(value, "\"$(`"), "mktemp") {
			l.temporary = append(l.temporary, name)
		}
	}
}

// follow notes what one command of a line meets.
func (l *pastLine) follow(command *shell.Command) {
	words := programs.Unwrap(shell.ValuesOf(command.Core()))
	l.hasOwnGrep = command.Name() == "grep" && l.depth == 0
	if command.Segment == l.segment { // no pipe leads here
		l.environment = ""
	}
	l.segment = command.Segment
	for _, redirect := range command.Redirects {
		if redirect.Writes {
			l.writes(l.pathOf(redirect.Target))
		} else {
			l.reads(l.likelyPathOf(redirect.Target))
		}
	}
	if how, to := command.Move(); how != shell.Stays {
		l.moveTo(to)
		return
	}
	operands := withPatternsApart(*command).Operands()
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
		for name := range strings.FieldsFuncSeq(word, endsPath) {
			named = append(named, l.secretsMentioned(name, words)...)
		}
	}
	l.showsAny(words, named)
	l.followAction(words)
}

func endsPath(c rune) bool { return strings.ContainsRune(" \t\n\"'`()=@:,;<>|&", c) }

func (l *pastLine) moveTo(folder *shell.Word) {
	const longest = 4096 // each move can make the path longer
	if folder == nil || len(l.dir) > longest {
		l.dir = ""
		return
	}
	l.dir = l.pathOf(*folder)
}

func (l *pastLine) pathOf(word shell.Word) string { return l.PathOf(l.dir, word) }

// likelyPathOf is pathOf, but a file in an unknown folder, as in "$ROOT/.env", is placed by the names that are known.
// That is in the project, unless they are those of a place at home, such as .ssh/id_rsa.
func (l *pastLine) likelyPathOf(word shell.Word) string {
	if file := l.pathOf(word); file != "" {
		return file
	}
	known := word.Value
	if at := strings.LastIndexAny(known, "$`)"); word.Unknown && at >= 0 {
		_, known, _ = strings.Cut(known[at:], "/")
	} else if word.Unknown { // the line has set the variable
		known = path.Base(known)
	}
	known = path.Clean("/" + known)
	switch {
	case known == "/":
		return ""
	case path.Dir(known) != "/" && l.isSecretAtHome(l.Stack.Home+known):
		return l.Stack.Home + known
	}
	return path.Join(l.Stack.Project, known)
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
	file := l.likelyPathOf(word)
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
		isBelow := !word.Glob && host.Within(secret, file) && l.searchFinds(words, file, secret)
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

func isSearch(words []string) bool { return programs.Has(words[0], programs.Searches) }

// showsNoLines is for a search.
func showsNoLines(words []string) bool {
	return hasOption(words, "lLcq", "--files", "--files-with-matches", "--count")
}

// takesFolders reports whether a command reads all that lies below a folder, and passes that on.
func takesFolders(words []string) bool {
	return programs.Has(words[0], programs.TakesFolders) ||
		programs.Has(words[0], programs.CanRecurse) && hasOption(words, "rR", "--recursive")
}

// searchFinds reports whether a command that takes a folder comes to a secret below it. Recorded: searches.jsonl.
func (l *pastLine) searchFinds(words []string, folder, secret string) bool {
	if !isSearch(words) {
		return true
	}
	name := path.Base(secret)
	filters := optionValues(words, "--include", "--glob", "-g", "--type", "-t")
	isWanted := slices.ContainsFunc(filters, func(filter string) bool { return doublestar.MatchUnvalidated(filter, name) })
	switch {
	case filters != nil && !isWanted:
		return false
	case l.hasOwnGrep: // it heeds each .gitignore that it comes by, and nothing else of git's
		list := l.Absolute(l.Stack.Checkout.Root, l.ignored()[secret])
		return path.Base(list) != ".gitignore" || !host.Within(list, folder) || slices.Contains(words, "--no-ignore-files")
	case isWanted || path.Base(words[0]) != "rg":
		return true
	}
	seesHidden := slices.Contains(words, "--hidden") || slices.Contains(words, "-uu") || slices.Contains(words, "-uuu")
	seesIgnored := hasOption(words, "u", "--no-ignore")
	return (name[0] != '.' || seesHidden) && (seesIgnored || l.ignored()[secret] == "")
}

// showsAny notes the files as read, unless the table vouches that the command does not show what a file holds.
func (l *pastLine) showsAny(words, files []string) {
	if len(files) == 0 || isSearch(words) && showsNoLines(words) || !l.mayShowFiles(words) {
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
		return programs.Has(gitSubcommand(words)[0], programs.ShowsFiles)
	case program == "ssh": // the files that it names are its keys, or elsewhere
		return false
	case program == "find":
		return slices.Contains(words, "-exec")
	case programs.Has(program, programs.HidesContent):
		return false
	}
	draft := l.Draft(rule.Format(rule.Bash, shell.Quote(program)+" *"), settings.Allow, l.Stack.Files[0])
	worst := programs.WorstOf(&draft.Pattern)
	return !worst.IsVouchedFor() || worst.Can.Has(programs.ReadFile|programs.RunAnyCode|programs.RunProjectCode)
}
