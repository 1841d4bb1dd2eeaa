package programs

import (
	"path"
	"slices"
	"strings"

	"permtui/resolve/rule"
	"permtui/resolve/shell"
)

const setsVariable = "it sets a variable that may change what the program does"

// WorstOf is the most that a command rule admits, by any option in the manuals. It is never less than [OfRule].
// What the shell adds in the place of a wildcard, such as a redirection or a variable, is not counted.
// For a rule that admits no command, the result is the zero value.
func WorstOf(p *rule.Pattern) Worst {
	switch {
	case p.Flaw != rule.Sound:
		return Worst{}
	case p.Form == rule.WholeTool && OfRule(p).Has(RunsAnything) && !rule.IsMCP(p.Key):
		return Worst{Can: RunAnyCode}
	case !isCommandTool(p.Tool):
		return Worst{}
	case p.Form == rule.Parameter:
		return Worst{Can: RunAnyCode}
	case p.Form == rule.Exact:
		return worstOfLine(parse(p.Tool, p.Spec), closed).atLeast(OfRule(p), closed)
	}
	return worstOfOpenRule(p).atLeast(OfRule(p), open)
}

// atLeast adds what an everyday risk implies.
func (w Worst) atLeast(risk Risk, more tail) Worst {
	for each, ability := range map[Risk]Abilities{
		RunsAnything: RunAnyCode, RunsProject: RunProjectCode, Publishes: Publish, Destroys: Destroy,
	} {
		if risk.Has(each) {
			w.Can |= ability
		}
	}
	if risk.Has(Writes) && !w.Can.Has(WriteFile) {
		w.Fixed |= WriteFile
	}
	switch {
	case w.Can.Has(RunAnyCode) && more == open:
		return Worst{Can: w.Can, Fixed: w.Fixed} // nothing that is not known could be worse
	case w.Can.Has(RunAnyCode):
		return w.and(Worst{Doubt: "it can run code that permtui has not read"})
	case risk.Has(Installs):
		return w.and(Worst{Doubt: "it runs the code of a package that it downloads"})
	case risk.Has(Unknown):
		return w.and(Worst{Doubt: "permtui cannot tell everything that it does"})
	}
	return w
}

// worstOfOpenRule reads a rule up to its first wildcard, which may stand for anything.
func worstOfOpenRule(p *rule.Pattern) Worst {
	head, _ := splitAtWildcard(p)
	if start := strings.TrimSpace(head); start == "" || strings.ContainsAny(start[len(start)-1:], ";&|") {
		return Worst{Can: RunAnyCode}
	}
	worst := worstOfLine(parse(p.Tool, shell.CloseQuotes(head)), open)
	if strings.HasSuffix(head, " ") {
		return worst
	}
	return worst.and(worstOfCutWord(Unwrap(strings.Fields(head))))
}

// worstOfCutWord is for a wildcard inside the last word, as in "git diff*", which also admits git difftool.
func worstOfCutWord(words []string) (worst Worst) {
	before, start := words[:len(words)-1], words[len(words)-1]
	if len(before) == 0 {
		worst.Doubt = "it matches every program whose name starts with " + start
	} else {
		before = slices.Concat(before[:1], entryFor(before[0]).afterGlobalOptions(before[1:]))
		worst.Can = worstOfWords(append(slices.Clip(before), start+rule.Placeholder), open).Can
	}
	for _, word := range waysToFinish(before, start) {
		worst = worst.and(worstOfWords(append(slices.Clip(before), word), open))
	}
	return worst
}

// worstOfLine joins the commands of a line. More words can follow only the last.
func worstOfLine(script *shell.Script, more tail) (worst Worst) {
	for i := range script.Commands {
		command := &script.Commands[i]
		isLast := i == len(script.Commands)-1
		worst = worst.and(worstOfWords(shell.ValuesOf(command.Words), more && tail(isLast)))
		worst = worst.and(worstOfShellSyntax(command))
	}
	if script.Opaque != "" || len(script.Commands) == 0 {
		return worst.and(Worst{Doubt: "permtui cannot tell which commands it runs"})
	}
	return worst
}

// worstOfShellSyntax is what a command's variables and redirections add.
func worstOfShellSyntax(command *shell.Command) (worst Worst) {
	for _, redirect := range command.Redirects {
		if redirect.Writes {
			worst.Fixed |= WriteFile
		} else {
			worst.Fixed |= ReadFile
		}
	}
	switch {
	case !command.SetsOnlyHarmlessVariables():
		worst.Doubt = setsVariable
	case slices.ContainsFunc(command.Words, isComputed):
		worst.Doubt = "one of its arguments is only known when it runs"
	}
	return worst
}

// isComputed also counts a quoted substitution, which printf -v and test -v would run.
func isComputed(word shell.Word) bool {
	return word.Unknown || strings.Contains(word.Value, "[") && strings.ContainsAny(word.Value, "$`")
}

func worstOfWords(words []string, more tail) Worst {
	if len(words) == 0 {
		if more == open {
			return Worst{Can: RunAnyCode}
		}
		return Worst{}
	}
	program, known := words[0], lookUp(words[0])
	hasPath := strings.Contains(program, "/")
	switch {
	case hasPath && (known == nil || !isInstalledPath(program)):
		return worstOfScript(program)
	case known == nil:
		return unknownProgram(program)
	}
	worst := call{name: known.word, program: known, args: words[1:], more: more}.worstAt(known)
	worst = worst.atLeast(read(words, more).risk, more) // behind xargs it gets more words than the rule shows
	switch {
	case hasPath && isProjectFile(program): // as ./gradlew
		worst.Can |= RunProjectCode
	case hasPath && !isSystemFolder(path.Dir(program)):
		return worst.and(worstOfScript(program))
	case !known.isNamedBy(program):
		return unknownProgram(program).and(worst)
	}
	return worst
}

func unknownProgram(name string) Worst {
	return Worst{Doubt: "permtui does not know the program " + name}
}

func isSystemFolder(folder string) bool {
	return slices.Contains([]string{"/bin", "/usr/bin", "/usr/local/bin", "/opt/homebrew/bin"}, folder)
}

// isNamedBy is stricter than lookUp, to which id3 is a version of id.
func (e *entry) isNamedBy(program string) bool {
	name := strings.TrimSuffix(strings.ToLower(path.Base(program)), ".exe")
	return name == e.word || e.kind == interpreter || slices.Contains(e.traits, versioned)
}

func worstOfScript(file string) Worst {
	worst := Worst{Doubt: "it runs " + file + ", which permtui has not read"}
	if isProjectFile(file) {
		worst.Can, worst.IsScript = RunProjectCode, true
	}
	return worst
}
