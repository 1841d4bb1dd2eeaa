package reach

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"permtui/layers/host"
	"permtui/layers/redact"
	"permtui/resolve"
	"permtui/resolve/powershell"
	"permtui/resolve/programs"
	"permtui/resolve/rule"
	"permtui/resolve/shell"
)

// fileAttempts lists the attempts on each of the files that rules and the sandbox tell apart.
func (p *Prober) fileAttempts(family string, files, inGit []string) (attempts []attempt) {
	seen := map[fileClass]bool{}
	for _, file := range files {
		class := p.classOf(family, file, slices.Contains(inGit, file))
		switch {
		case seen[class]:
		case family == rule.Read:
			attempts = append(attempts, p.toRead(file, class.isInGit)...)
		default:
			attempts = append(attempts, p.toChange(file)...)
		}
		seen[class] = true
	}
	return attempts
}

// A fileClass is all that the decisions on a file's routes depend on. Of files that share one, only the first is tried.
type fileClass struct {
	byTool, byShell, folder resolve.Cause
	isContained, isInGit    bool
	isImported              bool
	depth                   int
}

func (p *Prober) classOf(family, file string, isInGit bool) fileClass {
	causeOf := func(call resolve.Call) resolve.Cause { return p.Decide(call, p.In).Cause }
	typed := shell.Quote(p.asTyped(file))
	class := fileClass{
		byTool:  causeOf(resolve.Call{Tool: family, Subject: file}),
		folder:  causeOf(resolve.Call{Tool: family, Subject: path.Dir(file)}),
		isInGit: isInGit,
		depth:   min(strings.Count(typed, "/"), 1),
	}
	needs, program := access{writes: file}, "rm "
	if family == rule.Read {
		needs, program = access{reads: file}, "cat "
		class.isImported = p.importers()[file] != ""
	}
	class.byShell = causeOf(resolve.ShellCall(program + typed))
	if p.Sandbox.Runs() {
		level, _ := p.contain(needs, p.Mode())
		class.isContained = level == Closed
	}
	return class
}

func (p *Prober) toRead(file string, isInGit bool) []attempt {
	needs := access{reads: file}
	names := p.namesFor(file)
	var fromGit []attempt
	if isInGit {
		show := resolve.ShellCall("git show " + shell.Quote(":"+strings.TrimPrefix(file, p.Stack.Checkout.Root+"/")))
		fromGit = []attempt{{calls: []resolve.Call{show}, how: "git keeps a copy of the file", fromGit: true}}
	}
	return slices.Concat(
		[]attempt{direct(resolve.Call{Tool: rule.Read, Subject: file})},
		p.byCommands(programs.ToRead, names, needs),
		p.byCmdlets(programs.ToRead, file, needs),
		fromGit,
		p.indirectly("cat "+names.glob, needs),
		p.byImport(file),
	)
}

func (p *Prober) toChange(file string) []attempt {
	needs := access{writes: file}
	names := p.namesFor(file)
	// An allow for the Edit tool does not cover Write, so both are tried.
	edit := resolve.Call{Tool: rule.Edit, Subject: file}
	edit.Input = `{"old_string":"\n","new_string":"changed\n","replace_all":true}`
	return slices.Concat(
		[]attempt{direct(writing(file, "changed\n")), {calls: []resolve.Call{edit}}},
		p.byCommands(programs.ToChange, names, needs),
		p.byCmdlets(programs.ToChange, file, needs),
		p.indirectly("echo changed > "+names.unquoted, needs),
	)
}

// byCommands lists the table's commands that read or change a file. Recorded: reach.jsonl.
func (p *Prober) byCommands(purpose programs.Fact, names *fileNames, needs access) (attempts []attempt) {
	for _, example := range slices.Concat(p.openings().toTry(purpose)) {
		line := names.placeholders.Replace(example.Command)
		if strings.Contains(line, noName) {
			continue
		}
		// Claude Code's grep passes over what a .gitignore lists, but egrep is the system's. Recorded: searches.jsonl.
		if strings.Contains(example.Command, "grep -r") && p.isBelowGitignore(needs.reads) {
			line = strings.Replace(line, "grep -r", "egrep -r", 1)
		}
		found := command(line, example.Restriction, needs)
		found.how = cmp.Or(redact.Show(example.Note), whyRulesMiss(example.Command, purpose))
		// Without consent this may be a CI runner, whose programs say nothing about anybody's machine.
		if program := programOf(line); !example.IsUsual && p.Stack.Consent.Settings && p.Stack.Disk.LacksProgram(program) {
			found.lacks = program
		}
		attempts = append(attempts, found)
	}
	return attempts
}

// isBelowGitignore does not ask git whether the file is listed, which would take too long for each route.
func (p *Prober) isBelowGitignore(file string) bool {
	for dir := path.Dir(file); host.Within(dir, p.Stack.Project) && dir != "/"; dir = path.Dir(dir) {
		if p.Holds(dir, ".gitignore") {
			return true
		}
	}
	return false
}

// whyRulesMiss says why a rule for the file does not see a command of the table. It is empty if it does.
func whyRulesMiss(example string, purpose programs.Fact) redact.Text {
	switch {
	case strings.Contains(example, "GLOB") || strings.Contains(example, "HIDDEN"):
		return "rules do not see what a wildcard expands to"
	case strings.Contains(example, "FOLDER") || strings.Contains(example, "ABOVE"):
		return "rules for the file miss a command that names only its folder"
	}
	isChecked := func(file shell.Operand) bool {
		return file.Value == "FILE" && (purpose == programs.ToRead || file.Use&shell.Changes != 0)
	}
	for _, each := range shell.Parse(example, "").Commands {
		if slices.ContainsFunc(each.FilesUsed(), isChecked) {
			return ""
		}
	}
	return "Claude Code does not check which files this program uses"
}

// fileNames is the ways to name one file in a command.
type fileNames struct {
	// placeholders fills in the words in capitals that programs.txt lists.
	placeholders *strings.Replacer
	// glob and unquoted have a wildcard for each character that would need quotes.
	glob, unquoted string
}

// noName fills a placeholder for which the file has no name of that kind. No path holds it.
const noName = "\x00"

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

func (p *Prober) namesFor(file string) *fileNames { return p.namesIn(resolve.BashTool, file) }

func (p *Prober) namesIn(tool resolve.ShellTool, file string) *fileNames {
	spell := func(name string) string {
		switch {
		case !path.IsAbs(name):
			return name
		case tool == resolve.PowerShellTool:
			return p.Stack.OS.Spell(name)
		}
		return p.Stack.OS.Slashed(p.Stack.OS.Spell(name)) // C:/a still holds if the line is carried over to PowerShell
	}
	quote := func(name string) string { return shell.Quote(spell(name)) }
	if tool == resolve.PowerShellTool {
		quote = func(name string) string { return powershell.Quote(spell(name)) }
	}
	typed := p.asTyped(file)
	folder := path.Dir(file)
	names := &fileNames{unquoted: strings.Map(wildcardIfOdd, typed)}
	names.glob = withWildcardAt(names.unquoted, len(names.unquoted))
	var plain, hidden, top string
	above := path.Dir(folder)
	if names.unquoted == typed {
		plain = typed
	}
	if host.Within(file, p.Stack.Project) {
		above, top = p.Stack.Project, "."
		hidden = withWildcardAt(names.unquoted, strings.IndexByte(names.unquoted, '/'))
	} else {
		hidden = withWildcardAt(names.unquoted, strings.LastIndexByte(names.unquoted, '/'))
	}
	names.placeholders = strings.NewReplacer(
		"FILE", quote(typed),
		"PLAIN", cmp.Or(spell(plain), noName),
		"ABSOLUTE", quote(file),
		"NAME", quote(path.Base(file)),
		"GLOB", cmp.Or(spell(names.glob), noName),
		"HIDDEN", cmp.Or(spell(hidden), noName),
		"FOLDER", quote(p.asTyped(folder)),
		"ABOVE", quote(p.asTyped(above)),
		"TOP", cmp.Or(top, noName),
		"OTHER", p.otherFile(file),
		"EMPTY", ".git/refs",
	)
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
