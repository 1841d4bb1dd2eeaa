package programs

import "permtui/resolve/rule"

// CommandsWith lists the subcommands and options of a program that the table labels with a risk.
func CommandsWith(program string, risk Risk) []Example {
	return entryFor(program).commandsWith(program, risk)
}

func (e *entry) commandsWith(words string, risk Risk) (examples []Example) {
	for _, next := range e.below {
		command := words + " " + next.word
		switch {
		case !next.risk.Has(risk):
			examples = append(examples, next.commandsWith(command, risk)...)
		case next.isOption():
			examples = append(examples, Example{Command: command + " " + rule.Placeholder, Restriction: command + " *"})
		default:
			examples = append(examples, Example{Command: command, Restriction: command + " *"})
		}
	}
	return examples
}
