package powershell

import (
	"slices"
	"strings"

	"permtui/resolve/shell"
)

// IsEdit reports whether accept-edits mode runs the command, given that its files are in the working directories.
func (c *Command) IsEdit() bool { return c.cmdlet().isEdit && !c.IsFile() }

// MayBesideEdit reports whether the command may share a pipeline with an edit that the mode approves.
func (c *Command) MayBesideEdit() bool { return c.IsEdit() || c.cmdlet().shapesOutput }

// IsProgram reports whether the command is no cmdlet that Claude Code knows.
func (c *Command) IsProgram() bool { return c.IsFile() || cmdletsByName[c.Name()] == nil }

// Moves reports whether the command changes what relative paths mean.
func (c *Command) Moves() bool { return c.cmdlet().moves }

// ReadOnly reports whether Claude Code runs the command without a rule, provided that its files may be read.
// Of git and docker it believes what it does in Bash.
func (c *Command) ReadOnly(facts *shell.Facts, onWindows bool) bool {
	args := c.Args()
	if strings.EqualFold(c.Words[0].Value, "where.exe") {
		return true
	}
	if c.IsFile() || anyWord(args, Word.MayBeComputed) {
		return false
	}
	if known := c.cmdlet(); known.readOnlyWith != "" {
		return known.readOnlyWith == anyParameter || !anyWord(args, func(arg Word) bool {
			name, _ := arg.parameter()
			return arg.IsParameter && !has(known.readOnlyWith+" "+commonSwitches+" "+commonValued, name)
		})
	}
	values := valuesOf(args)
	switch name := c.Name(); name {
	case "git", "docker":
		for name == "git" && len(values) > 0 && slices.Contains(harmlessGitOptions, values[0]) {
			values = values[1:]
		}
		if len(values) > 0 {
			values[0] = strings.ToLower(values[0])
		}
		isOdd := func(arg Word) bool { return arg.IsList || strings.ContainsAny(arg.Value, `$"`) }
		return len(values) == 0 || !anyWord(args, isOdd) && facts.OnlyReads(append([]string{name}, values...))
	default:
		known, isKnown := readOnlyPrograms[name]
		return isKnown && known.takes(values, onWindows)
	}
}

var harmlessGitOptions = []string{"--no-pager", "-P", "--paginate", "-p", "--no-optional-locks", "--version"}

// A readOnlyProgram is one of those, mostly of Windows, that need no rule.
type readOnlyProgram struct {
	options  string // those that start with a dash
	slashes  bool   // it takes any option that starts with a slash, except on Windows
	windows  string // the options with a slash that it takes there
	operands bool
	needs    string // one of these words
}

var readOnlyPrograms = map[string]readOnlyProgram{
	"whoami":     {slashes: true, windows: "/all /user /groups /priv", operands: true},
	"systeminfo": {slashes: true, operands: true},
	"tasklist":   {slashes: true, operands: true},
	"getmac":     {slashes: true, operands: true},
	"ver":        {slashes: true, operands: true},
	"tree":       {slashes: true, operands: true},
	"findstr":    {slashes: true, operands: true},
	"ipconfig":   {slashes: true, windows: "/all /displaydns"},
	"hostname":   {options: "-a -d -f -i -s"},
	"arp":        {options: "-a -g -n -v"},
	"netstat":    {options: "-a -b -e -f -n -o -p -q -r -s -t -x -y", slashes: true, operands: true},
	"route":      {options: "-4 -6", operands: true, needs: "print"},
	"dotnet":     {options: "--list-sdks --list-runtimes", needs: "--list-sdks --list-runtimes"},
}

func (p readOnlyProgram) takes(args []string, onWindows bool) bool {
	isRefused := func(arg string) bool {
		switch {
		case strings.HasPrefix(arg, "-"):
			return !has(p.options, arg)
		case strings.HasPrefix(arg, "/") && onWindows:
			return !has(p.windows, arg)
		case strings.HasPrefix(arg, "/"):
			return !p.slashes || strings.HasPrefix(strings.ToLower(arg), "/f:") // which names a list of files
		}
		return !p.operands
	}
	isNeeded := func(arg string) bool { return has(p.needs, arg) }
	return !slices.ContainsFunc(args, isRefused) && (p.needs == "" || slices.ContainsFunc(args, isNeeded))
}

// providers are PowerShell's drives that hold no files.
const providers = "env hklm hkcu function alias variable cert wsman registry"

// WhyUnchecked says why only a rule for the whole tool approves the command. It is empty if another rule can.
func (c *Command) WhyUnchecked(onWindows bool) string {
	name, args := c.Name(), c.Args()
	given := func(words string) bool { return anyWord(args, func(arg Word) bool { return has(words, arg.Value) }) }
	switch known := c.cmdlet(); {
	case c.Words[0].Unknown:
		return "the name of the command is only known when it runs"
	case known.unchecked != "" && (name != "foreach-object" || len(args) > 0):
		return known.name() + " " + known.unchecked
	case name == "start-process" && given("RunAs pwsh pwsh.exe powershell powershell.exe"):
		return "it starts another PowerShell or an elevated program"
	case name == "certutil" && given("-urlcache /urlcache"), name == "schtasks" && given("/create /change"):
		return name + " can download or schedule code"
	case name == "new-item" && given("SymbolicLink Junction HardLink"):
		return "it creates a link that could lead anywhere"
	}
	for i, arg := range args {
		parameter, value := arg.parameter()
		drive, _, isOnDrive := strings.Cut(value, ":")
		if value == "" && i+1 < len(args) {
			value = args[i+1].Value
		}
		switch {
		case isOnDrive && has(providers, drive):
			return arg.Raw + " is on one of PowerShell's own drives and is not a file"
		case onWindows && !arg.IsParameter && isShare(arg.Value):
			return arg.Raw + " could be a network share"
		case len(parameter) > 1 && len(startingWith(commonActions, parameter)) > 0 && isHarmful(value):
			return arg.Raw + " could stop in the debugger or ask a question"
		}
	}
	return ""
}

func isHarmful(action string) bool {
	return action != "" && !has("SilentlyContinue Stop Continue Ignore 0 1 2 4", action)
}

func isShare(name string) bool { return strings.HasPrefix(name, `\\`) || strings.HasPrefix(name, "//") }

// Unpacks reports whether the command takes files out of an archive.
func (c *Command) Unpacks() bool {
	return has("tar bsdtar unzip 7z 7za gzip gunzip expand-archive", c.Name())
}

// starters run whatever they are given.
const starters = "pwsh powershell cmd wsl invoke-expression invoke-command start-process start-job start-threadjob " +
	"enter-pssession new-pssession register-objectevent add-type new-object"

// IsBroad reports whether auto mode sets aside an allow rule, besides those that it does for Bash.
func IsBroad(key string, hasWildcard bool) bool {
	name, rest, _ := strings.Cut(key, " ")
	if start, _, isCut := strings.Cut(name, "*"); isCut {
		return startingWith(starters, start) != nil
	}
	if name == "py" {
		return rest == "" || hasWildcard && rest[0] == '-'
	}
	return has(starters, name) && (hasWildcard || rest == "")
}
