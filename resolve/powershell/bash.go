package powershell

import (
	"cmp"
	"slices"
	"strings"

	"permtui/resolve/shell"
)

// AsProgram is the command in the form in which package programs reads one.
func (c *Command) AsProgram() *shell.Command {
	name := strings.ReplaceAll(c.Words[0].Value, `\`, "/")
	if !strings.Contains(name, "/") {
		name = Spelling(c.Name())
	}
	words := []shell.Word{{Raw: name, Value: name, Unknown: c.Words[0].Unknown}}
	for _, arg := range c.Args() {
		words = append(words, shell.Word{Raw: arg.Raw, Value: arg.Value, Gap: " ", Unknown: arg.Unknown})
	}
	return shell.CommandOf(words)
}

// AsPrograms is AsProgram for a whole line. Its first command has all the redirects.
func (s *Script) AsPrograms() *shell.Script {
	script := &shell.Script{Opaque: cmp.Or(s.Opaque, s.Computed)}
	for i := range s.Commands {
		script.Commands = append(script.Commands, *s.Commands[i].AsProgram())
	}
	for _, target := range s.Redirects {
		if script.Commands != nil {
			redirect := shell.Redirect{Target: shell.Word{Raw: target.Raw, Value: target.Value}, Writes: true}
			script.Commands[0].Redirects = append(script.Commands[0].Redirects, redirect)
		}
	}
	return script
}

// MeansTheSameInBash reports whether both shells run the same programs with the same words for a line.
func MeansTheSameInBash(line string) bool {
	own, inBash := Parse(line), shell.Parse(line, "")
	isPlain := own.Opaque == "" && own.Computed == "" && own.Redirects == nil && len(own.Commands) > 0
	return isPlain && slices.EqualFunc(own.Commands, inBash.Commands, func(a Command, b shell.Command) bool {
		isCmdlet := !a.IsProgram() && a.cmdlet().name() != a.Words[0].Value || StartsWithCmdlet(a.Text)
		return !isCmdlet && !anyWord(a.Words, Word.IsGlob) && slices.Equal(valuesOf(a.Words), shell.ValuesOf(b.Words))
	})
}

// StartsWithCmdlet reports whether a line's first word is the full name of a cmdlet that Claude Code knows,
// or is written as one is, such as Clear-Disk.
func StartsWithCmdlet(line string) bool {
	name, _, _ := strings.Cut(line, " ")
	verb, noun, _ := strings.Cut(name, "-")
	isCapital := func(word string) bool { return word != "" && word[0] >= 'A' && word[0] <= 'Z' }
	return noun != "" && cmdletsByName[strings.ToLower(name)] != nil || isCapital(verb) && isCapital(noun)
}
