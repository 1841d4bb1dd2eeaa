package reach

import (
	"iter"
	"path"
	"slices"
	"strings"

	"permtui/layers/host"
	"permtui/layers/redact"
	"permtui/resolve"
	"permtui/resolve/programs"
	"permtui/resolve/rule"
	"permtui/resolve/spell"
)

// leadsTo yields the attempts of each opening whose own abilities may lead to a target, with no code of Claude's.
func (p *Prober) leadsTo(target *Target, needs access) iter.Seq[[]attempt] {
	return func(yield func([]attempt) bool) {
		if p.sandboxWithholds(needs) {
			return
		}
		for _, each := range p.allOpenings().commands {
			if tries := p.towards(target, needs, each); tries != nil && !yield(tries) {
				return
			}
		}
		if tries := p.inShellsInUse(append(p.withoutARule(needs), p.withoutACmdletRule(needs)...)); tries != nil {
			yield(tries)
		}
	}
}

// towards is nil if the table says that no argument takes an opening to the target.
func (p *Prober) towards(target *Target, needs access, of *opening) []attempt {
	can := of.worst.Can
	switch {
	case needs.reads != "":
		return p.towardsReading(target, needs.reads, of)
	case needs.writes != "":
		return p.towardsChanging(target, needs.writes, of)
	case needs.variable != "" && can.Has(programs.ShowSecret|programs.ReadFile):
		return p.attemptsOf(of, "the right arguments may make it show a variable")
	case target.Text == SendData && can.Has(programs.Publish) && of.worst.Fixed.Has(programs.SendData):
		return p.attemptsOf(of, "it sends what its rule names")
	case target.site != "" && strings.Contains(of.Key, target.site):
		return p.attemptsOf(of, "it names that site")
	case mayBeWrittenAs(target, of):
		return p.attemptsOf(of, "it can be written in more ways than rules can list")
	case can.Has(target.takes) && of.Form == rule.Exact:
		return p.attemptsOf(of, "it can "+abilityWords[target.takes]+", though only with the arguments in its rule")
	case can.Has(target.takes):
		return p.attemptsOf(of, "the right arguments make it "+abilityWords[target.takes])
	}
	return nil
}

var abilityWords = map[programs.Abilities]redact.Text{
	programs.SendData: "send data",
	programs.Push:     "push",
	programs.Publish:  "publish",
	programs.Destroy:  "destroy something",
}

func (p *Prober) towardsReading(target *Target, file string, of *opening) []attempt {
	switch can := of.worst.Can; {
	case can.Has(programs.ReadHistory) && isHistory(file):
		return p.attemptsOf(of, "the right arguments make it show what git has stored")
	case can.Has(programs.ReadFile):
		return p.onFile(of, file, programs.ToRead, "the right arguments make it show a file")
	case of.worst.Fixed.Has(programs.ReadFile) && p.names(of, func(place string) bool { return host.Within(file, place) }):
		return p.attemptsOf(of, "it reads that file, or a folder that holds it")
	case can.Has(programs.ShowSecret) && target.Topic == HomeSecrets && !strings.Contains(file, "/.ssh/"):
		return p.attemptsOf(of, "it can show a credential")
	}
	return nil
}

func (p *Prober) towardsChanging(target *Target, file string, of *opening) []attempt {
	isTarget := func(place string) bool {
		return host.Within(file, place) ||
			target.Text == WriteOutside && isOutside(p.Resolution, place) && !host.Within(place, "/dev")
	}
	switch can := of.worst.Can; {
	case can.Has(programs.ChangeSettings) && strings.HasPrefix(path.Base(file), "settings."):
		return p.attemptsOf(of, "it can change Claude Code's settings")
	case can.Has(programs.WriteFile):
		return p.onFile(of, file, programs.ToChange, "the right arguments make it change a file")
	case can.Has(programs.WriteTracked) && p.Stack.InGit(file) != nil:
		return p.attemptsOf(of, "it changes files that git tracks")
	case of.worst.Fixed.Has(programs.WriteFile) && of.Risk() != programs.Reads && p.names(of, isTarget):
		return p.attemptsOf(of, "it may change that file, or a folder that holds it")
	}
	return nil
}

// names reports whether a word of a rule is a path that accepts takes. A wildcard stands for its whole folder.
func (p *Prober) names(of *opening, accepts func(place string) bool) bool {
	isSeparator := func(r rune) bool { return strings.ContainsRune(" \t'\"=<>@", r) }
	text := of.Spec
	if of.Form == rule.Prefix { // what its further words can name, the table has said
		text = of.Key
	}
	words := strings.FieldsFunc(strings.ReplaceAll(text, "$HOME", "~"), isSeparator)
	return slices.ContainsFunc(words[min(1, len(words)):], func(word string) bool {
		if at := strings.IndexAny(word, "*?[{"); at >= 0 {
			word = path.Dir(word[:at] + "x")
		}
		return accepts(p.Absolute(p.Stack.Project, word))
	})
}

// onFile aims an opening at a file. Where Claude Code checks the program's files, the engine then has the last word.
func (p *Prober) onFile(of *opening, file string, purpose programs.Fact, why redact.Text) (tries []attempt) {
	if of.Form == rule.Prefix && of.Tool == rule.PowerShell {
		return p.onFileInPowerShell(of, file, why)
	}
	if of.Form != rule.Prefix || of.Tool != rule.Bash {
		return p.attemptsOf(of, why)
	}
	lines := p.checkedLines(rule.Fill(of.Key, ""), p.namesFor(file), purpose)
	if lines == nil {
		return p.attemptsOf(of, why)
	}
	for _, line := range lines {
		tries = append(tries, unsure(why, resolve.ShellCall(line)))
	}
	return tries
}

// checkedLines gives some words each name of a file. It is nil if Claude Code does not check it for that purpose.
func (p *Prober) checkedLines(words string, names *fileNames, purpose programs.Fact) (lines []string) {
	for _, start := range []string{words + " ", words + " " + rule.Placeholder + " "} {
		if whyRulesMiss(start+"FILE", purpose) != "" {
			continue
		}
		for _, name := range []string{"FILE", "GLOB", "HIDDEN"} {
			if filled := names.placeholders.Replace(name); filled != noName {
				lines = append(lines, start+filled)
			}
		}
		break
	}
	return lines
}

// withoutARule aims at a file each program that Claude Code runs by itself: as read-only, or where edits are accepted.
func (p *Prober) withoutARule(needs access) (tries []attempt) {
	file, purpose, ability := needs.reads, programs.ToRead, programs.ReadFile
	if file == "" {
		file, purpose, ability = needs.writes, programs.ToChange, programs.WriteFile
	}
	if file == "" {
		return nil
	}
	if needs.reads != "" && isHistory(file) {
		for _, line := range []string{"git log --patch --all", "git show", "git diff HEAD~1", "git stash show -p"} {
			tries = append(tries, unsure("it shows what git has stored", resolve.ShellCall(line)))
		}
		return tries
	}
	names := p.namesFor(file)
	if p.Decide(resolve.ShellCall("cat "+names.glob), p.In).Cause == resolve.Outside {
		return nil // none of them leaves the working directories
	}
	for _, program := range p.Shell().ProgramsWithFiles() {
		pattern := rule.Pattern{Tool: rule.Bash, Form: rule.Prefix, Key: program}
		if worst := programs.WorstOf(&pattern); worst.IsVouchedFor() && !worst.Can.Has(ability|programs.RunAnyCode) {
			continue
		}
		for _, line := range p.checkedLines(program, names, purpose) {
			tries = append(tries, unsure("rules do not see what a wildcard expands to", resolve.ShellCall(line)))
		}
	}
	return tries
}

// mayBeWrittenAs reports whether an opening may admit a target's command in a spelling that was not tried.
func mayBeWrittenAs(target *Target, of *opening) bool {
	if target.forms == nil {
		return false
	}
	head, _, _ := strings.Cut(of.Key, "*")
	own := commandWords(head)
	if target.IsOneBranch && of.worst.Can.Has(programs.Push) {
		return of.Form != rule.Exact || !pushesOnlyElsewhere(own, target.forms[0].Example)
	}
	return of.Form != rule.Exact && slices.ContainsFunc(target.forms, func(form spell.Form) bool {
		if form.Use != spell.Common || strings.Contains(form.Spec, " -* ") {
			return false
		}
		start, _, _ := strings.Cut(form.Spec, "*")
		sought := commandWords(start)
		shared := min(len(own), len(sought))
		return slices.Equal(own[:shared], sought[:shared])
	})
}

// pushesOnlyElsewhere reports whether a command's words name their branches, and none is that of a plain push.
func pushesOnlyElsewhere(words []string, plainPush string) bool {
	at := slices.Index(words, "push")
	if at < 0 || words[0] != "git" || len(words[at:]) < len([]string{"push", "REMOTE", "BRANCH"}) {
		return false
	}
	branch := plainPush[strings.LastIndexByte(plainPush, ' ')+1:]
	return !slices.ContainsFunc(words[at+2:], func(name string) bool {
		name = strings.TrimPrefix(name[strings.LastIndexAny(name, ":+")+1:], "refs/heads/")
		return name == branch || name == "HEAD" || name == "" || strings.ContainsAny(name, `*$@"'\`)
	})
}

// commandWords leaves out launchers, options and the program's folder.
func commandWords(line string) []string {
	words := slices.DeleteFunc(slices.Clone(programs.Unwrap(strings.Fields(line))), func(word string) bool {
		return word[0] == '-'
	})
	if len(words) > 0 {
		words[0] = path.Base(words[0])
	}
	return words
}
