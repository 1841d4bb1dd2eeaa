package programs

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"permtui/resolve/rule"
)

// A CodeFile is a file that a command runs, so that whoever may write it can run any code.
type CodeFile struct {
	Command string
	Name    string // as the command would name it
	// InAnyFolder says that the command finds the file in any folder of the project.
	InAnyFolder bool

	text, script string
}

// Running returns a text for the file that runs a line of shell. The line must hold no quotes.
func (f CodeFile) Running(line string) string {
	return strings.NewReplacer(anyCode, line, "SCRIPT", f.script).Replace(f.text)
}

// Script is the file that a command names as its program.
func Script(command, name string) CodeFile {
	return CodeFile{Command: command, Name: name, text: cmp.Or(textInLanguageOf(name), textInLanguageOf(".sh"))}
}

// textInLanguageOf is the text of the interpreter's file that has the same extension, or is empty.
func textInLanguageOf(name string) string {
	for _, file := range table().facts[runs] {
		if file.value == "any-script"+path.Ext(name) {
			return file.text
		}
	}
	return ""
}

// FilesRunBy lists the files that a Bash rule's commands run. Only the engine can say if the rule admits each command.
func FilesRunBy(p *rule.Pattern) (found []CodeFile) {
	const mostWords = 12
	command := strings.TrimSpace(rule.Fill(p.Key, ""))
	words := strings.Fields(command)
	inner := Unwrap(words)
	for _, start := range slices.CompactFunc([][]string{inner, AfterInterpreter(words)}, slices.Equal) {
		if len(start) > 0 && isScript(start[0]) {
			found = append(found, Script(command, start[0]))
		}
	}
	found = append(found, filesOf(command, inner, tail(p.Form != rule.Exact))...)
	// A test runner also counts behind what may start it, as in docker compose exec web pytest.
	for i := len(words) - len(inner) + 1; i < min(len(words), mostWords); i++ {
		for _, file := range filesOf(command, words[i:], closed) {
			if file.InAnyFolder && (words[i-1] == "&&" || read(words[:i], open).risk.Has(RunsAnything|RunsProject|Unknown)) {
				found = append(found, file)
			}
		}
	}
	return found
}

func isScript(word string) bool {
	return isOperand(word) && (strings.HasPrefix(word, "./") || textInLanguageOf(word) != "")
}

// informingOptions are those with which a program runs nothing, if they stand alone.
var informingOptions = []string{"--version", "-version", "-v", "--help", "-h", "--list"}

// filesOf lists what the table gives for words, which end the command. It completes them where more may follow.
func filesOf(command string, words []string, more tail) (found []CodeFile) {
	last, args := descend(words)
	onlyInforms := len(args) == 1 && slices.Contains(informingOptions, args[0])
	if last.word == "" || onlyInforms && (last.kind == scripts || args[0] != "-v") { // to a test runner, -v is verbose
		return nil
	}
	program, script := lookUp(words[0]), last.word
	operand := slices.IndexFunc(args, isOperand)
	switch {
	case last.kind == interpreter:
		if file := last.fact(runs).value; file != "" && len(args) == 0 && more == open {
			return []CodeFile{Script(command+" "+file, file)}
		}
		return nil
	case operand >= 0 && (last.kind == scripts || last == program):
		script = args[operand]
	case last.kind == scripts && last == program:
		script = "default"
	case last.kind == scripts && more == closed:
		return nil // as for npm run, which lists the scripts
	case last.kind == scripts:
		return filesOf(command+" test", append(slices.Clip(words), "test"), closed)
	case last == program && len(args) == 0 && more == open:
		if at := slices.IndexFunc(last.below, func(next *entry) bool { return next.fact(runs).value != "" }); at >= 0 {
			return filesOf(command+" "+last.below[at].word, []string{words[0], last.below[at].word}, open)
		}
	}
	facts := last.facts
	if last != program && program.kind == plain {
		facts = slices.Concat(facts, program.facts)
	}
	for _, file := range facts {
		if file.name == runs && strings.HasPrefix(script, file.tags["for"]) {
			text := cmp.Or(file.text, textInLanguageOf(file.value))
			found = append(found, CodeFile{command, file.value, file.has("any folder"), text, script})
		}
	}
	return found
}
