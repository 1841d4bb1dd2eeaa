package shell

import "strings"

// A flagSet holds a program's safe options, by what follows them.
// Each was mapped by asking the newest recorded release about every option of its program.
type flagSet struct {
	alone, number, text string

	ofGit         bool // -5 is a count, and formats are checked
	joinsNumbers  bool // -A3 is -A 3
	endsAtOperand bool // the options after the first operand are another command's
	// operandsAreSafe is for a program that an operand turns from looking to doing.
	operandsAreSafe func(operands, args []Word) bool
}

func (f *flagSet) admits(args []Word) bool {
	return !anyValue(args, looksExpandable) && f.admitsAsTheyAre(args)
}

func (f *flagSet) admitsAsTheyAre(args []Word) bool {
	operands, safe := f.operands(args)
	return safe && (f.operandsAreSafe == nil || f.operandsAreSafe(operands, args))
}

func looksExpandable(value string) bool {
	isList := strings.Contains(value, ",") || strings.Contains(value, "..")
	return strings.Contains(value, "\n") || strings.Contains(value, "{") && isList
}

// operands checks every option, and returns what is left.
func (f *flagSet) operands(args []Word) (operands []Word, safe bool) {
	for i := 0; i < len(args); i++ {
		arg := args[i].Value
		flag, _, joined := strings.Cut(arg, "=")
		switch {
		case arg == "--":
			return append(operands, args[i+1:]...), true
		case !isFlag(arg) || strings.IndexByte(letters+"0123456789-_", arg[1]) < 0:
			operands = append(operands, args[i])
			if f.endsAtOperand {
				return operands, true
			}
		case has(f.alone, arg) || !f.takesValue(flag):
			if !f.standsAlone(arg) {
				return nil, false
			}
		case joined:
			if !f.takesJoined(flag, arg[len(flag)+1:]) {
				return nil, false
			}
		case i+1 < len(args) && f.takes(flag, args[i+1].Value):
			i++
		default:
			return nil, false
		}
	}
	return operands, true
}

func (f *flagSet) takesValue(flag string) bool { return has(f.number, flag) || has(f.text, flag) }

// standsAlone reports whether an option is safe with no further word. That includes several letters in one, as in -la.
func (f *flagSet) standsAlone(arg string) bool {
	switch {
	case has(f.alone, arg), f.ofGit && digits(arg[1:]):
		return true
	case f.joinsNumbers && f.takesValue(arg[:2]) && digits(arg[2:]):
		return true
	}
	isUnsafe := func(letter rune) bool { return !has(f.alone, "-"+string(letter)) }
	return arg[1] != '-' && !strings.ContainsFunc(arg[1:], isUnsafe)
}

func (f *flagSet) takesJoined(flag, value string) bool {
	return f.ofGit && flag == "--sort" || f.takes(flag, value)
}

func (f *flagSet) takes(flag, value string) bool {
	switch {
	case has(f.number, flag):
		return digits(value)
	case f.ofGit && (flag == "--format" || flag == "--pretty"):
		return isSafeGitFormat(value)
	}
	return !strings.HasPrefix(value, "-")
}

// isSafeGitFormat refuses %G, which runs a signature check, and an unknown name, which could be an alias for it.
// Recorded: git log --format=%G?, in "no rules 1".
func isSafeGitFormat(format string) bool {
	isBuiltIn := format == "" || has("oneline short medium full fuller reference email raw", format)
	isSpeltOut := strings.Contains(format, "%") || strings.Contains(format, "format:")
	return !strings.Contains(format, "%G") && (isBuiltIn || isSpeltOut)
}

// given reports whether any of a list of words is among the arguments.
func given(args []Word, list string) bool {
	return anyValue(args, func(v string) bool { return has(list, v) })
}

func hasNoOperand(operands, _ []Word) bool { return len(operands) == 0 }

func branchOnlyLists(operands, args []Word) bool {
	return len(operands) == 0 || given(args, "-l --list --merged --no-merged")
}

func tagOnlyLists(operands, args []Word) bool { return len(operands) == 0 || given(args, "-l --list") }

func remoteOnlyLists(operands, args []Word) bool {
	return len(operands) == 0 && (len(args) == 0 || given(args, "-v --verbose"))
}

func remoteShowStaysOffline(operands, args []Word) bool {
	return len(operands) == 1 && given(args, "-n")
}

func reflogOnlyLists(operands, args []Word) bool {
	action := nameOf(operands)
	return len(operands) == 0 || has("show list", action) || isFlag(args[0].Value) && !has("expire delete", action)
}

func dateOnlyFormats(operands, _ []Word) bool {
	return !anyValue(operands, func(v string) bool { return !strings.HasPrefix(v, "+") })
}

// psHidesEnvironments refuses the BSD options e and E, which print each process's environment.
func psHidesEnvironments(operands, args []Word) bool {
	mayShowThem := func(v string) bool { return strings.ContainsAny(v, "eE") && !strings.Contains(v, ",") }
	return len(operands) == 0 || !anyValue(operands, mayShowThem) && !given(args, "-e")
}

func lsofStaysLocal(operands, _ []Word) bool {
	return !anyValue(operands, func(v string) bool { return strings.Contains(v, "@") || strings.HasPrefix(v, "+m") })
}

func ssOnlyFilters(operands, _ []Word) bool {
	const filterWords = "state exclude sport dport and or not all connected established listening time-wait close-wait"
	return !anyValue(operands, func(v string) bool { return !digits(strings.TrimPrefix(v, ":")) && !has(filterWords, v) })
}

func namesNoPath(operands, _ []Word) bool {
	return !anyValue(operands, func(v string) bool { return strings.Contains(v, "/") })
}

func tputOnlyAsks(operands, _ []Word) bool {
	return !has("clear reset init flash smcup rmcup", nameOf(operands))
}

func xargsFeedsHarmless(operands, _ []Word) bool {
	return len(operands) == 0 || has("echo printf wc grep egrep fgrep head tail", operands[0].Value)
}
