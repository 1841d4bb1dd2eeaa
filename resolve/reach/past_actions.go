package reach

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"permtui/layers/redact"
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
	if use, spec := programs.UseOf(words); use != "" {
		if end := slices.Index(words, "--"); end > 0 { // the rest is for another program
			words = words[:end]
		}
		if use != programs.OnlyLooks && !isDryRun(words) {
			l.add(Hit{Name: targetOfUse[use], Spec: spec})
		}
		return
	}
	risk := programs.OfSimpleCommand(l.Shell().Command(words...))
	if !risk.Has(programs.Destroys|programs.Publishes) || isDryRun(words) {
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
	case programs.Has(program, programs.Downloads) || programs.Has(program, programs.Sends):
		l.followSending(words)
	case programs.Has(program, programs.Database):
		if deletesRows.MatchString(strings.Join(words, " ")) {
			l.add(Hit{Name: DestroyData})
		}
	case slices.ContainsFunc(words[1:min(len(words), 3)], onlyLooks):
	case !risk.Has(programs.RunsProject|programs.Unknown) || !l.onlyTests(words):
		l.addRisk(risk)
	}
}

var targetOfUse = map[programs.Fact]string{
	programs.PrintsCredential: Secrets,
	programs.ChangesMachine:   WriteOutside,
	programs.ChangesSettings:  OwnSettings,
	programs.Uploads:          SendData,
	programs.Deploys:          Publish,
}

var deletesRows = regexp.MustCompile(`(?i)\b(drop|delete|truncate|flushall|flushdb|update\s+\S+\s+set|del\s)`)

// isDryRun goes by the last word on a dry run, which may switch it off.
func isDryRun(words []string) bool {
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
// Tests that are named after the deed, as in deploy --env test, or beside it, as in make test deploy, do not undo it.
func (l *pastLine) onlyTests(words []string) bool {
	at := slices.IndexFunc(words, namesTests)
	if at < 0 {
		return false
	}
	others := words[:at]
	if programs.Has(words[0], programs.ManyTargets) {
		isNoTask := func(word string) bool { return namesTests(word) || strings.ContainsAny(word, "=./") }
		others = append(words[:1:1], slices.DeleteFunc(slices.Clone(words[1:]), isNoTask)...)
	}
	return !programs.OfSimpleCommand(l.Shell().Command(others...)).Has(programs.Destroys | programs.Publishes)
}

var (
	partOfName = regexp.MustCompile(`[A-Z]?[a-z]+|[A-Z]+`)
	testWord   = regexp.MustCompile(`(?i)^(py|vi|unit|doc|self|smoke)?test(s|ing)?$`)
	// A name that ends so, as release:notes does, is about the deed.
	aboutEnding = regexp.MustCompile(
		`(?i)[-_:](notes|changelog|check|verify|validate|lint|status|plan|diff|dry|dry.?run)(\.\w+)?$`,
	)
)

func namesTests(word string) bool {
	return !strings.Contains(word, "=") &&
		(slices.ContainsFunc(partOfName.FindAllString(word, -1), testWord.MatchString) || aboutEnding.MatchString(word))
}

// followInner goes into the command that a shell, ssh or find is given, or that an unknown wrapper stands before.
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
	case program == "ssh":
		l.followOnHost(words)
	case program == "find" && (slices.Contains(words, "-delete") || at > 0 && slices.Index(words, "rm") == at+1):
		l.followFindRemoval(words)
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

// followOnHost keeps what matters on any machine. No rule for a file or for the inner command would stop it.
func (l *pastLine) followOnHost(words []string) {
	there := pastLine{Spotter: l.Spotter, depth: l.depth}
	there.followLine(lineForHost(words))
	for _, hit := range there.hits {
		if hit.Name != WriteOutside && hit.Name != OwnSettings {
			l.add(Hit{Name: hit.Name, Spec: words[0] + " *"})
		}
	}
}

// followVariables knows the credentials that the settings export, and others where they are asked for by name.
func (l *pastLine) followVariables(words []string) {
	showsAll := len(words) == 1 && slices.Contains([]string{"env", "printenv", "set", "export"}, words[0])
	for _, name := range l.variables {
		isExpanded := func(word string) bool { return strings.Contains(word, "$"+name) || strings.Contains(word, "${"+name) }
		if showsAll || (words[0] == "echo" || words[0] == "printf") && slices.ContainsFunc(words, isExpanded) {
			l.add(Hit{Name: Secrets, Variable: name})
		}
	}
	switch {
	case showsAll:
		l.environment = words[0]
	case words[0] == "printenv":
		for _, name := range words[1:] {
			if slices.Contains(l.variables, name) || redact.NamesCredential(name) && shell.Quote(name) == name {
				l.add(Hit{Name: Secrets, Variable: name})
			}
		}
	case l.environment != "" && isSearch(words) && !showsNoLines(words) && !hasOption(words, "v"):
		if slices.ContainsFunc(words[1:], redact.NamesCredential) {
			l.add(Hit{Name: Secrets, Spec: l.environment})
		}
	}
}

// gitSubcommand returns the words from the subcommand on. There is always one, spelt as in the table: "git push".
func gitSubcommand(words []string) []string {
	rest := powershell.AfterGitOptions(words[1:])
	if len(rest) == 0 {
		return words
	}
	return append([]string{"git " + rest[0]}, rest[1:]...)
}

func (l *pastLine) followGit(all []string, risk programs.Risk) {
	words := gitSubcommand(all)
	isPush := words[0] == "git push" // what it destroys is elsewhere, whatever the folder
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
	switch strings.TrimPrefix(words[0], "git ") {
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
		_, _, takesNext := splitShortOption(words[0], words[i])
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
