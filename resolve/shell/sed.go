package shell

import (
	"slices"
	"strings"
)

func sedMayWrite(args []Word) bool { return !sedOnlyPrints(args) }

func sedOnlyReads(args []Word) bool {
	namesNoFile := len(positional(args, "")) == 1
	return sedOnlyPrints(args) || namesNoFile && sedSubstitutes(args, "-E -r --regexp-extended --posix")
}

func sedIsPlainEdit(args []Word) bool {
	return sedOnlyPrints(args) || sedSubstitutes(args, "-E -r -i --in-place --regexp-extended --posix")
}

// sedOnlyPrints knows sed -n '1,5p' and nothing more elaborate.
func sedOnlyPrints(args []Word) bool {
	if slices.ContainsFunc(args, isUnknown) {
		return false
	}
	quiet := false
	for _, arg := range args {
		flag := arg.Value
		if !isFlag(flag) {
			continue
		}
		if !has("--quiet --silent --regexp-extended --posix", flag) && strings.Trim(flag[1:], "nErz") != "" {
			return false
		}
		quiet = quiet || has("--quiet --silent", flag) || flag[1] != '-' && strings.Contains(flag, "n")
	}
	for step := range strings.SplitSeq(nameOf(positional(args, "")), ";") {
		lines, prints := strings.CutSuffix(strings.TrimSpace(step), "p")
		first, last, isRange := strings.Cut(lines, ",")
		if !prints || lines != "" && (!digits(first) || isRange && !digits(last)) {
			return false
		}
	}
	return quiet
}

// sedSubstitutes knows one s/a/b/, with none but the given options.
func sedSubstitutes(args []Word, options string) bool {
	operands := positional(args, "")
	if anyValue(args, func(v string) bool { return isFlag(v) && !has(options, v) }) {
		return false
	}
	if !isPlainSubstitution(nameOf(operands)) || anyValue(operands, looksLikeTransliteration) {
		return false
	}
	// Recorded: sed -i s/a/b/ ws/ci.txt, in "sed and the letter y".
	startsLikeCommand := strings.IndexAny(nameOf(operands[1:]), "weWE") == 0
	return !startsLikeCommand && !anyValue(operands[1:], looksLikeSedCommand)
}

// looksLikeTransliteration reports whether Claude Code takes a word for sed's y command beside a w or e,
// as it does style.css. Recorded: "sed and the letter y".
func looksLikeTransliteration(word string) bool {
	return len(word) > 1 && strings.Contains(word[:len(word)-1], "y") && strings.ContainsAny(word, "weWE")
}

func isPlainSubstitution(script string) bool {
	parts := strings.Split(script, "/")
	if len(parts) != 4 || parts[0] != "s" || strings.HasSuffix(parts[1], `\`) {
		return false
	}
	// Recorded: sed 's/a/ w b/', in "no rules 6".
	for _, command := range []string{"/ w", "/ e", "/ W", "/ E"} {
		if strings.Contains(script, command) {
			return false
		}
	}
	hasPlainFlags := strings.Trim(parts[3], "gpiImM123456789") == ""
	isASCII := !strings.ContainsFunc(script, func(r rune) bool { return r > '~' })
	return hasPlainFlags && isASCII && !strings.ContainsAny(script, "$`;{}!\n")
}

// looksLikeSedCommand is for a file's name, which Claude Code reads as one text with the script.
// Recorded: sed -i s/a/b/ e, in "sed 1".
func looksLikeSedCommand(file string) bool {
	if strings.Contains(file, `\`) { // Recorded: "sed and a backslash in a name".
		return true
	}
	if len(file) <= 2 {
		return file == "e" || file == "w"
	}
	separator := file[1:2]
	return file[0] == 's' && strings.ContainsAny(separator, "ewEW") && strings.Count(file, separator) >= 3
}
