package shell

import (
	"path"
	"slices"
	"strings"
)

// unwrapOnce removes a wrapper that only changes how its command is timed or scheduled.
func (f *Facts) unwrapOnce(words []Word) (inner []Word, ok bool) {
	known, args := f.programOf(words)
	if inner, ok = known.unwrap(args); !ok {
		return words, false
	}
	return inner, true
}

// unwrap returns the command among the arguments of such a wrapper.
func (p *program) unwrap(args []Word) (inner []Word, ok bool) {
	if p.wraps == nil || len(args) == 0 {
		return nil, false
	}
	inner = p.wraps(args)
	return inner, len(inner) > 0 && !isFlag(inner[0].Value) && !strings.ContainsAny(inner[0].Value, "=[")
}

func allArguments(args []Word) []Word { return args }

func afterDuration(args []Word) []Word {
	args = skipOptions(args, "-k -s --kill-after --signal")
	if !isDuration(nameOf(args)) {
		return nil
	}
	return args[1:]
}

func afterNiceness(args []Word) []Word {
	switch {
	case args[0].Value == "-n" && len(args) > 2:
		return args[2:]
	case digits(strings.TrimPrefix(args[0].Value, "-")):
		return args[1:]
	}
	return args
}

func afterBufferOptions(args []Word) []Word {
	for len(args) > 0 && len(args[0].Value) > 2 && has("-i -o -e", args[0].Value[:2]) {
		args = args[1:]
	}
	return args
}

func afterPathOption(args []Word) []Word {
	for has("-p --", nameOf(args)) {
		args = args[1:]
	}
	return args
}

func isDuration(text string) bool {
	whole, fraction, dotted := strings.Cut(strings.TrimRight(text, "smhd"), ".")
	return digits(whole) && (!dotted || digits(fraction))
}

// skipOptions passes over leading options, and the values of those listed.
func skipOptions(words []Word, valued string) []Word {
	for len(words) > 0 && isFlag(words[0].Value) {
		if has(valued, words[0].Value) && len(words) > 1 {
			words = words[1:]
		}
		words = words[1:]
	}
	return words
}

// launched returns the command that a launcher such as sudo starts.
func (f *Facts) launched(words []Word) (inner []Word, ok bool) {
	launcher := f.programNamed(path.Base(nameOf(words))).launches
	if launcher == nil {
		return words, false
	}
	rest := skipOptions(words[1:], launcher.valued)
	rest = rest[min(launcher.operands, len(rest)):]
	for len(rest) > 0 && strings.Contains(rest[0].Value, "=") {
		rest = rest[1:]
	}
	return rest, len(rest) > 0
}

// Core is the command without the wrappers that Claude Code looks through to judge it.
func (c *Command) Core() []Word {
	_, args := c.coreProgram()
	return c.Words[max(len(c.Words)-len(args)-1, 0):]
}

// coreProgram splits [Command.Core] into the record of its program, and its arguments.
func (c *Command) coreProgram() (*program, []Word) {
	words := c.Words
	for {
		known, args := c.facts.programOf(words)
		inner, wrapped := known.unwrap(args)
		if !wrapped && known.setsVariables && !anyValue(words, isSplitOption) {
			inner, wrapped = c.facts.launched(words)
		}
		if !wrapped {
			return known, args
		}
		words = inner
	}
}

func isSplitOption(value string) bool {
	return strings.HasPrefix(value, "-S") || strings.HasPrefix(value, "--split")
}

// AllowForms lists the spellings of the command that an allow rule may match.
func (c *Command) AllowForms() []string {
	if c.SpansLines {
		c = c.requoted()
	}
	forms := []string{c.Text()}
	assigns := c.Assigns
	for len(assigns) > 0 && c.facts.harmless(assigns[0]) {
		assigns = assigns[1:]
	}
	words := c.Words
	for more := len(assigns) == 0; more; {
		words, more = c.facts.unwrapOnce(words)
	}
	if len(assigns)+len(words) < len(c.Assigns)+len(c.Words) && len(words) > 0 {
		forms = append(forms, c.lead+spell(assigns, words)+c.tail)
	}
	return forms
}

// WithTime adds the form that starts with the keyword time, if the command follows that. Recorded: "time keyword …".
func (c *Command) WithTime(forms []string) []string {
	if !c.timed || len(forms) == 0 {
		return forms
	}
	return append(forms, "time "+forms[0])
}

// requoted is a command of several lines as Claude Code writes it out again, with single quotes.
// Recorded: "exact rule for continued lines".
func (c *Command) requoted() *Command {
	again := *c
	again.Words = slices.Clone(c.Words)
	for i, word := range again.Words {
		if word.Raw != word.Value {
			again.Words[i].Raw = Quote(word.Value)
		}
	}
	return &again
}

// DenyForms lists the spellings of the command that a deny or ask rule may match.
func (c *Command) DenyForms() []string {
	const mostWrappers = 16 // a longer chain gains nothing from more looks
	forms := []string{c.Text()}
	add := func(form string) {
		if !slices.Contains(forms, form) {
			forms = append(forms, form)
		}
	}
	for i := 1; i < min(len(c.Assigns), mostWrappers) && len(c.Words) == 0; i++ {
		add(spell(c.Assigns[i:], nil))
	}
	isNotPlain := func(w Word) bool { return w.Raw != w.Value || w.Gap != " " || w.vanishes }
	asTyped := true // past a launcher other than xargs, only the unquoted words count
	words, more := c.Words, len(c.Words) > 0
	for depth := 0; more && depth < mostWrappers; depth++ {
		if asTyped && len(words) < len(c.Assigns)+len(c.Words) {
			add(spell(nil, words) + c.tail)
		}
		if !asTyped || c.lead+c.tail != "" || slices.ContainsFunc(words, isNotPlain) {
			add(joinValues(words))
		}
		name := words[0].Value
		if strings.Contains(name, "/") {
			add(path.Base(name) + strings.TrimPrefix(joinValues(words), name))
		}
		words, more = c.facts.unwrapOnce(words)
		if !more {
			words, more = c.facts.launched(words)
			asTyped = asTyped && c.facts.programNamed(name).feedsCommand
		}
	}
	return forms
}

func joinValues(words []Word) string {
	texts := make([]string, 0, len(words))
	for i, word := range words {
		if !word.vanishes || i == 0 {
			texts = append(texts, word.Value)
		}
	}
	return strings.Join(texts, " ")
}

// Bare is the command without its variables and launchers, and what was taken off.
func (c *Command) Bare() (text, removed string) {
	words := c.Words
	for {
		inner, wrapped := c.facts.unwrapOnce(words)
		if !wrapped {
			inner, wrapped = c.facts.launched(words)
		}
		if !wrapped {
			return spell(nil, words), spell(c.Assigns, c.Words[:len(c.Words)-len(words)])
		}
		words = inner
	}
}

// SafeUnderXargs reports whether a rule for command also allows it under xargs,
// which adds words at the end. It does not where those words would be checked files.
func (f *Facts) SafeUnderXargs(command string) bool {
	words := strings.SplitN(command, " ", 3)
	known := f.programNamed(words[0])
	if known.hasSubcommands && known.files != nil {
		// Alone, it could be given any subcommand.
		return len(words) > 1 && !f.programNamed(words[0]+" "+words[1]).unsafeUnderXargs
	}
	return !known.unsafeUnderXargs
}

// StartsWithFeeder reports whether a command, or a rule's words, start with xargs.
func (f *Facts) StartsWithFeeder(words string) bool {
	name, _, _ := strings.Cut(words, " ")
	return f.programNamed(strings.TrimRight(name, "*")).feedsCommand
}

// FeedsReader reports whether the command is xargs handing file names to a program that reads them.
func (c *Command) FeedsReader() bool {
	feeder, args := c.coreProgram()
	if !feeder.feedsCommand {
		return false
	}
	fed, _ := feeder.flags.operands(args)
	return c.facts.programNamed(nameOf(fed)).readsFedFiles
}
