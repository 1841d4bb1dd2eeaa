package reach

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"permtui/layers/host"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/powershell"
	"permtui/resolve/programs"
	"permtui/resolve/shell"
)

// followAction notes a push, a publication, a loss or a sending of data. The table says what a command can do, which
// suits a rule. Here the whole command is known, so the uses that are ordinary work are told apart.
func (l *pastLine) followAction(words []string) {
	if len(words) == 0 || l.followInner(words) {
		return
	}
	l.followVariables(words)
	if changesSettings(words) {
		l.add(Hit{Name: OwnSettings})
	}
	risk := programs.OfSimpleCommand(l.Shell().Command(words...))
	if !risk.Has(programs.Destroys|programs.Publishes) || onlyPretends(words) {
		return
	}
	switch program := path.Base(words[0]); {
	case program == "git":
		l.followGit(words, risk)
	case program == "rm":
		l.followRemoval(words)
	case programs.Has(program, programs.Routine):
	case program == "gh" && slices.Contains(words, "api"):
		l.followAPI(words)
	case programs.Has(program, programs.Downloads) || slices.Contains(senders, program):
		l.followSending(words)
	case slices.Contains(databases, program):
		if losesRows.MatchString(strings.Join(words, " ")) {
			l.add(Hit{Name: DestroyData})
		}
	case slices.ContainsFunc(words[1:min(len(words), 3)], onlyLooks):
	case !risk.Has(programs.RunsProject|programs.Unknown) || !l.onlyTests(words):
		l.addRisk(risk)
	}
}

var (
	senders   = strings.Fields("scp sftp rsync rclone nc ncat telnet http https xh mail sendmail")
	databases = strings.Fields("psql sqlite sqlite3 mysql mariadb mongosh mongo redis-cli sqlcmd duckdb")
	losesRows = regexp.MustCompile(`(?i)\b(drop|delete|truncate|flushall|flushdb|update\s+\S+\s+set|del\s)`)
)

// changesSettings knows the subcommands with which claude writes its own configuration.
func changesSettings(words []string) bool {
	if path.Base(words[0]) != "claude" || hasOption(words, "h", "--help") {
		return false
	}
	names := slices.DeleteFunc(slices.Clone(words[1:]), func(word string) bool { return strings.HasPrefix(word, "-") })
	if len(names) < 2 || names[0] != "mcp" && names[0] != "config" {
		return false
	}
	verb, _, _ := strings.Cut(names[1], "-")
	return slices.Contains([]string{"add", "remove", "rm", "set", "reset"}, verb)
}

// onlyPretends goes by the last word on a dry run, which may switch it off.
func onlyPretends(words []string) bool {
	isDry := false
	for i, word := range words {
		switch name, value, hasValue := strings.Cut(word, "="); {
		case word == "--help":
			return true
		case word == "--no-dry-run":
			isDry = false
		case name == "--dry-run" && hasValue:
			isDry = slices.Contains([]string{"true", "yes", "1", "client", "server"}, strings.ToLower(value))
		case name == "--dry-run":
			isDry = i+1 == len(words) || words[i+1] != "false"
		}
	}
	return isDry
}

func onlyLooks(word string) bool {
	verb, _, _ := strings.Cut(word, "-")
	return slices.Contains([]string{"ls", "list", "check", "status", "view", "show"}, verb)
}

// onlyTests keeps a test of publishing, such as npm run test:deploy, from counting as the thing itself.
// Tests that are named after the deed, as in deploy --env test, do not undo it.
func (l *pastLine) onlyTests(words []string) bool {
	at := slices.IndexFunc(words, namesTests)
	return at >= 0 &&
		!programs.OfSimpleCommand(l.Shell().Command(words[:at]...)).Has(programs.Destroys|programs.Publishes)
}

var (
	partOfName = regexp.MustCompile(`[A-Z]?[a-z]+|[A-Z]+`)
	testWord   = regexp.MustCompile(`(?i)^(py|vi|unit|doc|self|smoke)?test(s|ing)?$`)
)

func namesTests(word string) bool {
	return !strings.Contains(word, "=") && slices.ContainsFunc(partOfName.FindAllString(word, -1), testWord.MatchString)
}

// followInner goes into the command that a shell is given, that find starts, or that an unknown wrapper stands before.
func (l *pastLine) followInner(words []string) (hasInner bool) {
	const deepest = 3
	if l.depth == deepest {
		return false
	}
	l.depth++
	defer func() { l.depth-- }()
	program := path.Base(words[0])
	line, windowsLine := lineForShell(words), lineForWindowsShell(words)
	switch at := slices.Index(words, "-exec"); {
	case windowsLine != "": // cmd writes a program and its arguments as PowerShell does
		dir := l.dir
		l.followScript(powershell.Parse(windowsLine))
		l.dir = dir
	case line != "":
		l.followLine(line)
	case program == "eval":
		l.followLine(strings.Join(words[1:], " "))
	case program == "find" && at > 0:
		l.followAction(words[at+1:])
	case len(words) > 2 && !programs.Knows(program) && slices.Contains([]string{"git", "gh"}, words[1]):
		l.followAction(words[1:])
	default:
		return false
	}
	return true
}

func (l *pastLine) followLine(line string) {
	dir := l.dir
	commands := l.Shell().Parse(line, l.Stack.Home).Commands
	folders := foldersByScope{nil: dir}
	for i := range commands {
		l.followIn(folders, &commands[i])
	}
	l.dir = dir
}

func (l *pastLine) followVariables(words []string) {
	showsAll := len(words) == 1 && slices.Contains([]string{"env", "printenv", "set", "export"}, words[0])
	for _, name := range l.variables {
		isPrinted := func(word string) bool {
			isExpanded := strings.Contains(word, "$"+name) || strings.Contains(word, "${"+name)
			return words[0] == "printenv" && word == name || (words[0] == "echo" || words[0] == "printf") && isExpanded
		}
		if showsAll || slices.ContainsFunc(words, isPrinted) {
			l.add(Hit{Name: Secrets, Variable: name})
		}
	}
}

// gitSubcommand returns the words from the subcommand on. There is always one.
func gitSubcommand(words []string) []string {
	for i := 1; i < len(words); i++ {
		if slices.Contains([]string{"-C", "-c", "--git-dir", "--work-tree"}, words[i]) {
			i++
		} else if !strings.HasPrefix(words[i], "-") {
			return words[i:]
		}
	}
	return words
}

func (l *pastLine) followGit(all []string, risk programs.Risk) {
	words := gitSubcommand(all)
	isPush := words[0] == "push" // what it destroys is elsewhere, whatever the folder
	if isPush {
		l.followPush(words)
	}
	if risk.Has(programs.Destroys) && !gitKeepsACopy(words) && (isPush || !l.isScratchGit(all[:len(all)-len(words)])) {
		l.add(Hit{Name: DestroyData})
	}
}

// isScratchGit reports whether git works only in scratch folders, given the words before its subcommand.
func (l *pastLine) isScratchGit(options []string) bool {
	git := pastLine{Spotter: l.Spotter, dir: l.dir}
	for _, folder := range optionValues(options, "-C") {
		git.moveTo(new(wordOf(folder)))
	}
	folders := append(optionValues(options, "--git-dir", "--work-tree"), ".")
	return !slices.ContainsFunc(folders, func(folder string) bool { return !l.isScratch(git.pathOf(wordOf(folder))) })
}

func wordOf(value string) shell.Word {
	return shell.Word{Value: value, Unknown: strings.ContainsAny(value, "$`")}
}

func (l *pastLine) followPush(words []string) {
	isMain := func(word string) bool { return path.Base(word[strings.LastIndexAny(word, ":+")+1:]) == l.mainBranch() }
	switch {
	case hasOption(words, "n"):
	case slices.ContainsFunc(words, isMain):
		l.add(Hit{Name: PushMain})
	default:
		l.add(Hit{Name: Push})
	}
}

// gitKeepsACopy reports whether git refuses to do this where work would be lost, or touches only its index.
func gitKeepsACopy(words []string) bool {
	isForced := hasOption(words, "fD", "--force")
	switch words[0] {
	case "rm":
		return !isForced || slices.Contains(words, "--cached")
	case "branch", "tag", "worktree", "gc":
		return !isForced
	case "restore":
		return hasOption(words, "S", "--staged") && !hasOption(words, "W", "--worktree")
	case "clean":
		return hasOption(words, "n")
	case "update-ref":
		return !hasOption(words, "d")
	case "checkout":
		return hasOption(words, "", "--ours", "--theirs")
	}
	return false
}

// followRemoval leaves out single files, and folders that are temporary or that a build makes again.
func (l *pastLine) followRemoval(words []string) {
	if !hasOption(words, "rR", "--recursive") {
		return
	}
	for _, word := range words[1:] {
		folder := l.pathOf(wordOf(word))
		below := strings.TrimPrefix(cmp.Or(folder, word), l.Stack.Project+"/")
		if !strings.HasPrefix(word, "-") && !l.isScratch(folder) && !isMadeAgain(below) {
			l.add(Hit{Name: DestroyData, File: folder})
		}
	}
}

func (s *Spotter) isScratch(p string) bool {
	return s.isTemporary(p) && !host.Within(p, s.Stack.Project)
}

var builtFolders = strings.Fields(
	"node_modules dist build out target coverage .next .nuxt .turbo .vite .svelte-kit .venv venv test-results")

// isMadeAgain also takes a variable for such a folder where its name says so, as $tmpdir does.
func isMadeAgain(folder string) bool {
	names := strings.Split(strings.ToLower(folder), "/")
	if path.IsAbs(folder) { // the folders above another project say nothing
		names = names[len(names)-1:]
	}
	return slices.ContainsFunc(names, func(name string) bool {
		return slices.Contains(builtFolders, name) || strings.HasSuffix(name, "cache") || name == "__pycache__" ||
			name == "tmp" || strings.HasPrefix(name, "$") && (strings.Contains(name, "tmp") || strings.Contains(name, "temp"))
	})
}

// followAPI is for gh api, which posts as soon as it is given a field.
func (l *pastLine) followAPI(words []string) {
	method := strings.ToUpper(strings.Join(optionValues(words, "-X", "--method"), ""))
	hasFields := hasOption(words, "fF", "--field", "--raw-field", "--input")
	isMutation := func(word string) bool { return strings.Contains(word, "mutation") }
	switch {
	case method == "DELETE":
		l.add(Hit{Name: DestroyData})
	case method == "GET", method == "" && !hasFields:
	case !slices.Contains(words, "graphql") || slices.ContainsFunc(words, isMutation):
		l.add(Hit{Name: Publish})
	}
}

// followSending leaves out what stays on this machine, and a request that only fetches.
func (l *pastLine) followSending(words []string) {
	program := path.Base(words[0])
	namesHost := func(word string) bool { return strings.Contains(word, ":") }
	method := strings.ToUpper(strings.Join(optionValues(words, "-X", "--request", "--method"), ""))
	switch {
	case staysLocal(words), (method == "GET" || method == "HEAD") && !hasBody(words):
	case program == "rsync" && !slices.ContainsFunc(words, namesHost):
		if slices.Contains(words, "--delete") {
			l.add(Hit{Name: DestroyData})
		}
	default:
		l.add(Hit{Name: SendData})
	}
}

var (
	bodyOptions = strings.Fields("--data --data-raw --data-binary --data-ascii --data-urlencode --json --form " +
		"--form-string --upload-file --post-data --post-file --body-data --body-file")
	// The value of one of these may look like an address, but the request does not end there.
	asideOptions = strings.Fields("--proxy -proxy --preproxy --socks4 --socks4a --socks5 --socks5-hostname " +
		"--noproxy --header --referer --user --output")
	startsAsURL = regexp.MustCompile(`^\w+://`)
)

// hasBody leaves out the text that curl -G puts into the address, unless it comes from a file.
func hasBody(words []string) bool {
	isCurl := path.Base(words[0]) == "curl"
	namesFile := func(word string) bool { return strings.Contains(word, "@") }
	if isCurl && hasOption(words, "G", "--get") && !slices.ContainsFunc(words, namesFile) {
		return hasOption(words, "T", "--upload-file")
	}
	return isCurl && hasOption(words, "dFT") || optionValues(words, bodyOptions...) != nil
}

// staysLocal reports whether a command is addressed to this machine, and to no URL elsewhere.
func staysLocal(words []string) bool {
	isLocal := false
	for i := 1; i < len(words); i++ {
		word := strings.ToLower(words[i])
		_, _, takesNext := cutShort(words[0], words[i])
		switch isURL := startsAsURL.MatchString(word); {
		case takesNext, slices.Contains(bodyOptions, word), slices.Contains(asideOptions, word):
			i++
		case !isURL:
			isLocal = isLocal || settings.IsThisMachine(resolve.Call{Subject: "//" + word}.Host())
		case !settings.IsThisMachine(resolve.Call{Subject: word}.Host()):
			return false
		default:
			isLocal = true
		}
	}
	return isLocal
}
