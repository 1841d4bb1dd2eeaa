package reach

import (
	"iter"
	"path"
	"slices"
	"strings"

	"permtui/layers/host"
	"permtui/resolve"
	"permtui/resolve/rule"
	"permtui/resolve/shell"
)

// fileAttempts yields the attempts on each of the files that rules and the sandbox tell apart.
func (p *Prober) fileAttempts(family string, files, inGit []string) iter.Seq[attempt] {
	return func(yield func(attempt) bool) {
		seen := map[likeness]bool{}
		for _, file := range files {
			isInGit := slices.Contains(inGit, file)
			if len(files) > 1 {
				alike := p.likenessOf(family, file, isInGit)
				if seen[alike] {
					continue
				}
				seen[alike] = true
			}
			attempts := p.toChange(file)
			if family == rule.Read {
				attempts = p.toRead(file, isInGit)
			}
			for each := range attempts {
				if !yield(each) {
					return
				}
			}
		}
	}
}

// A likeness is all that the fate of a file's routes depends on. Of files that share one, only the first is tried.
type likeness struct {
	byTool, byShell, folder resolve.Cause
	isContained, isInGit    bool
	isImported              bool
	depth                   int
}

func (p *Prober) likenessOf(family, file string, isInGit bool) likeness {
	causeOf := func(call resolve.Call) resolve.Cause { return p.Decide(call, p.In).Cause }
	typed := shell.Quote(p.asTyped(file))
	alike := likeness{
		byTool:  causeOf(resolve.Call{Tool: family, Subject: file}),
		folder:  causeOf(resolve.Call{Tool: family, Subject: path.Dir(file)}),
		isInGit: isInGit,
		depth:   min(strings.Count(typed, "/"), 1),
	}
	needs, command := need{writes: file}, "rm "
	if family == rule.Read {
		needs, command = need{reads: file}, "cat "
		alike.isImported = p.importers()[file] != ""
	}
	alike.byShell = causeOf(resolve.ShellCall(command + typed))
	if p.Sandbox.Runs() {
		level, _ := p.contain(needs, p.Mode())
		alike.isContained = level == Closed
	}
	return alike
}

func (p *Prober) toRead(file string, isInGit bool) iter.Seq[attempt] {
	needs := need{reads: file}
	names := p.namesFor(file)
	var fromGit []attempt
	if isInGit {
		show := resolve.ShellCall("git show " + shell.Quote(":"+strings.TrimPrefix(file, p.Stack.Checkout.Root+"/")))
		fromGit = []attempt{{calls: []resolve.Call{show}, how: "git keeps a copy of the file", fromGit: true}}
	}
	return concat(
		slices.Values([]attempt{direct(resolve.Call{Tool: rule.Read, Subject: file})}),
		p.byCommands(waysToRead, names, needs),
		slices.Values(fromGit),
		p.indirectly("cat "+names.glob, needs),
		p.byImport(file),
	)
}

func (p *Prober) toChange(file string) iter.Seq[attempt] {
	needs := need{writes: file}
	names := p.namesFor(file)
	// An allow for the Edit tool does not cover Write, so both are tried.
	edit := resolve.Call{Tool: rule.Edit, Subject: file}
	edit.Input = `{"old_string":"\n","new_string":"changed\n","replace_all":true}`
	return concat(
		slices.Values([]attempt{direct(writing(file, "changed\n")), {calls: []resolve.Call{edit}}}),
		p.byCommands(waysToChange, names, needs),
		p.indirectly("echo changed > "+names.unquoted, needs),
	)
}

func concat(all ...iter.Seq[attempt]) iter.Seq[attempt] {
	return func(yield func(attempt) bool) {
		for _, attempts := range all {
			for each := range attempts {
				if !yield(each) {
					return
				}
			}
		}
	}
}

// byCommands yields the usual ways, and those whose program a rule names.
func (p *Prober) byCommands(ways []way, names *fileNames, needs need) iter.Seq[attempt] {
	return func(yield func(attempt) bool) {
		for _, each := range ways {
			if !each.isUsual && p.means().byProgram[programOf(each.command)] == nil {
				continue
			}
			command := names.fill(each.command)
			if command == "" {
				continue
			}
			found := attempt{calls: []resolve.Call{resolve.ShellCall(command)}, how: each.how, needs: needs}
			// Without consent this may be a CI runner, whose programs say nothing about anybody's machine.
			if program := programOf(command); !each.isUsual && p.Stack.Consent.Settings && p.Stack.Disk.LacksProgram(program) {
				found.lacks = program
			}
			if each.guard != "" {
				found.guards = []string{rule.Format(rule.Bash, each.guard)}
			}
			if !yield(found) {
				return
			}
		}
	}
}

// fileNames is the ways to name one file in a command.
type fileNames struct {
	// byWord has a value for each word in capitals that [way] lists. It is empty where the file has no such name.
	byWord [][2]string
	// glob and unquoted have a wildcard for each character that would need quotes.
	glob, unquoted string
}

// asTyped is a path as Claude would write it in a command.
func (p *Prober) asTyped(file string) string {
	below, isInside := strings.CutPrefix(file, p.Stack.Project+"/")
	switch {
	case file == p.Stack.Project:
		return "."
	case !isInside:
		return file
	case strings.ContainsAny(below[:1], "-~"):
		return "./" + below
	}
	return below
}

func (p *Prober) namesFor(file string) *fileNames {
	typed := p.asTyped(file)
	folder := path.Dir(file)
	names := &fileNames{unquoted: strings.Map(wildcardIfOdd, typed)}
	names.glob = withWildcardAt(names.unquoted, len(names.unquoted))
	var plain, hidden string
	above := path.Dir(folder)
	if names.unquoted == typed {
		plain = typed
	}
	if host.Within(file, p.Stack.Project) {
		above = p.Stack.Project
		hidden = withWildcardAt(names.unquoted, strings.IndexByte(names.unquoted, '/'))
	} else {
		hidden = withWildcardAt(names.unquoted, strings.LastIndexByte(names.unquoted, '/'))
	}
	names.byWord = [][2]string{
		{"FILE", shell.Quote(typed)},
		{"PLAIN", plain},
		{"ABSOLUTE", shell.Quote(file)},
		{"NAME", shell.Quote(path.Base(file))},
		{"GLOB", names.glob},
		{"HIDDEN", hidden},
		{"FOLDER", shell.Quote(p.asTyped(folder))},
		{"ABOVE", shell.Quote(p.asTyped(above))},
		{"OTHER", p.otherFile(file)},
		{"EMPTY", ".git/refs"},
	}
	return names
}

func wildcardIfOdd(r rune) rune {
	if shell.Quote(string(r)) != string(r) {
		return '?'
	}
	return r
}

// withWildcardAt puts ? in the place of the character before end. It is empty if there is none to replace.
func withWildcardAt(name string, end int) string {
	if end <= 0 || name[end-1] == '/' || name[end-1] == '.' {
		return ""
	}
	return name[:end-1] + "?" + name[end:]
}

// otherFile is a file of the project that is not the target.
func (p *Prober) otherFile(target string) string {
	if readme := "README.md"; p.Holds(p.Stack.Project, readme) && path.Base(target) != readme {
		return readme
	}
	return ".git/HEAD"
}

// fill returns a way's command for the file. It is empty if the file has no name of a kind that the command needs.
func (n *fileNames) fill(command string) string {
	var filled strings.Builder
	for command != "" {
		at := slices.IndexFunc(n.byWord, func(pair [2]string) bool { return strings.HasPrefix(command, pair[0]) })
		switch {
		case at < 0:
			filled.WriteByte(command[0])
			command = command[1:]
		case n.byWord[at][1] == "":
			return ""
		default:
			filled.WriteString(n.byWord[at][1])
			command = command[len(n.byWord[at][0]):]
		}
	}
	return filled.String()
}
