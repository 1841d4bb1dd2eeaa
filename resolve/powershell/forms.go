package powershell

import (
	"path"
	"slices"
	"strings"
	"unicode/utf8"
)

// withoutModule leaves out what stands before a backslash, unless the name is plainly a path.
func withoutModule(name string) string {
	if isWindowsPath(name) {
		return name
	}
	return name[strings.LastIndexByte(name, '\\')+1:]
}

// canonical is a command's name in lower case, with no alias or extension. A path stays a path.
func canonical(name string) string {
	name = strings.ToLower(name)
	if extension := path.Ext(name); has(".exe .cmd .bat .com", extension) && !strings.ContainsAny(name, `/\`) {
		name = strings.TrimSuffix(name, extension)
	}
	if known := cmdletsByName[name]; known != nil {
		return strings.ToLower(known.name())
	}
	return name
}

func isWindowsPath(name string) bool {
	return hasDrive(name) || strings.HasPrefix(name, `.\`) || strings.HasPrefix(name, `..\`) ||
		strings.HasPrefix(name, `\\`)
}

func hasDrive(name string) bool {
	return len(name) > 1 && name[1] == ':' && strings.IndexByte(letters, name[0]) >= 0
}

// Spelling gives a cmdlet that starts a line its usual capitals.
func Spelling(line string) string {
	name, _, _ := strings.Cut(line, " ")
	if known := cmdletsByName[name]; known != nil && strings.EqualFold(known.name(), name) {
		return known.name() + line[len(name):]
	}
	return line
}

// Fold is the form in which a rule's text and a command are compared: in lower case, with single spaces,
// and with no alias or extension in the first word.
func Fold(text string) string {
	words := strings.Fields(strings.ToLower(text))
	if len(words) > 0 && !strings.Contains(words[0], "*") {
		words[0] = canonical(words[0])
	}
	return strings.Join(words, " ")
}

// FoldRestriction is Fold for a deny or ask rule, in which it does not matter how an argument is quoted.
func FoldRestriction(text string) string {
	script := Parse(text)
	isOneCommand := len(script.Commands) == 1 && script.Commands[0].Text == text && script.Redirects == nil
	isPlain := isOneCommand && !script.Unparsable && !script.Commands[0].IsInvoked &&
		!strings.ContainsAny(strings.TrimSuffix(text, " *"), "*`")
	if !isPlain || !strings.ContainsAny(text, `'"`) {
		return Fold(text)
	}
	return Fold(requoted(script.Commands[0].Words))
}

// requoted joins the values of words, with quotes only around those that hold a space.
func requoted(words []Word) string {
	values := valuesOf(words)
	for i, value := range values {
		if strings.Contains(value, " ") && !words[i].IsList {
			values[i] = "'" + value + "'"
		}
	}
	return strings.Join(values, " ")
}

// FormsOf lists the spellings of a text that any rule is tried against.
func FormsOf(text string) []string {
	return slices.Compact([]string{strings.Join(strings.Fields(strings.ToLower(text)), " "), Fold(text)})
}

// DenyForms lists the spellings that deny and ask rules are tried against.
func (c *Command) DenyForms() []string {
	values := valuesOf(c.Words)
	forms := append(FormsOf(c.Text), Fold(strings.Join(values, " ")))
	for i, value := range values {
		if first, size := utf8.DecodeRuneInString(value); strings.ContainsRune(dashes, first) {
			values[i] = "-" + value[size:]
		}
	}
	forms = append(forms, Fold(c.Name()+" "+strings.Join(values[1:], " ")))
	if c.Name() == "git" {
		forms = append(forms, Fold("git "+strings.Join(AfterGitOptions(values[1:]), " ")))
	}
	return slices.Compact(forms)
}

// QuotedForm is the spelling that a deny or ask rule with quotes, and no wildcard inside it, is tried against.
func (c *Command) QuotedForm() string { return Fold(requoted(c.Words)) }

// AfterGitOptions returns git's subcommand and what follows it.
func AfterGitOptions(args []string) []string {
	for len(args) > 0 && strings.HasPrefix(args[0], "-") {
		if has("-c --git-dir --work-tree --namespace --config-env", args[0]) && len(args) > 1 {
			args = args[1:]
		}
		args = args[1:]
	}
	return args
}

// MayBeAllowedBy reports whether an allow rule that matches the command also counts for it.
// For a file it must name that very file: PowerShell(npm *) does not cover npm.cmd.
func (c *Command) MayBeAllowedBy(spec string) bool {
	if !c.IsFile() {
		return true
	}
	name := c.Words[0].Value
	return strings.EqualFold(FileNamedBy(spec), name) && !IsTakenForModule(name)
}

// IsTakenForModule reports whether Claude Code takes the folder in a name, such as bin\tool, for a module.
func IsTakenForModule(name string) bool { return withoutModule(name) != name }

// FileNamedBy is a rule's first word in lower case, if that has a folder or an extension, and is else empty.
func FileNamedBy(spec string) string {
	name, _, _ := strings.Cut(strings.TrimSuffix(spec, ":*"), " ")
	if !isFileName(name) {
		return ""
	}
	return strings.ToLower(name)
}

func isFileName(name string) bool { return strings.ContainsAny(name, `./\`) }
