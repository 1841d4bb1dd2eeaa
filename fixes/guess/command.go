package guess

import (
	"slices"
	"strings"

	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/grants"
	"permtui/resolve/programs"
	"permtui/resolve/rule"
	"permtui/resolve/shell"
)

// meantBySoundRule guesses whether a rule that Claude Code does try was meant to match something else.
// It is only a guess at intent: what either reading matches is for the engine to say.
func meantBySoundRule(of *resolve.Rule) (why redact.Text, meant []string) {
	if of.Form == rule.Path {
		if why, meant = negatedClass(of); why != "" {
			return why, meant
		}
		return unexpandedBraces(of)
	}
	if !rule.IsShell(of.Tool) || of.Form == rule.WholeTool || of.Form == rule.Parameter {
		return "", nil
	}
	if of.List != settings.Allow && strings.Contains(of.Spec, `\:`) {
		return "a colon needs no backslash", one(rule.Format(of.Tool, strings.ReplaceAll(of.Spec, `\:`, ":")))
	}
	const noBreakSpace = "\u00a0" // as pasted from a web page
	if strings.Contains(of.Spec, noBreakSpace) && !strings.ContainsAny(of.Spec, `"'`) {
		return "it has a no-break space in place of a normal one", one(strings.ReplaceAll(of.Text, noBreakSpace, " "))
	}
	if why, meant = colonBeforeArgument(of); why != "" {
		return why, meant
	}
	body, legacy := strings.CutSuffix(of.Spec, ":*")
	if strings.ContainsAny(body, `"'`) {
		return "", nil
	}
	again := func(spec string) []string { return one(rule.Format(of.Tool, rule.SingleSpaced(spec))) }
	open := of.Form != rule.Exact
	before, after, found := strings.Cut(body, ":*")
	if legacy {
		after += " *"
	}
	switch {
	case strings.Contains(body, "), "+of.Tool+"(") || strings.Contains(body, "),"+of.Tool+"("):
		return "each rule needs its own pair of quotes", splitRules(of.Text)
	case found && colonIsMisplaced(before):
		return ":* is a wildcard only at the very end", again(before + " *" + after)
	case strings.HasSuffix(body, ": *") && strings.Count(body, " ") == 1:
		return "there is a space between : and *", again(strings.TrimSuffix(body, ": *") + " *")
	case legacy && wildcardBeforeColon(body):
		return "* is not a wildcard in a rule that ends in :*", again(strings.TrimSuffix(body, "*") + "*")
	case legacy && strings.HasSuffix(body, "/") &&
		(!strings.Contains(body, " ") || of.List != settings.Allow && body[len(body)-2] != ' '):
		return ":* ends a word, so nothing below this folder matches", again(body + "*")
	case holdsSeveralCommands(body) && (open || of.List == settings.Ask && shell.Parse(body, "").Opaque == "") &&
		!IsFragment(of):
		if legacy && of.List == settings.Deny {
			return "", nil // it still matches this very line
		}
		return "each command of a line is matched by itself", nil
	case open && of.List == settings.Allow && strings.Contains(body, " | "):
		return "each command of a pipeline needs its own rule", nil
	case !open && strings.Contains(body, ", ") && strings.Count(body, " ") == strings.Count(body, ","):
		for program := range strings.SplitSeq(body, ", ") {
			meant = append(meant, again(program+" *")...)
		}
		return "a rule takes one command, not a list", meant
	}
	return "", nil
}

func holdsSeveralCommands(line string) bool {
	return strings.Contains(line, " && ") || strings.Contains(line, " || ") ||
		strings.Contains(line, "; ") && !strings.Contains(line, `\;`)
}

// colonIsMisplaced reports whether a :* after these words was meant as "and any arguments". After an operand the colon
// is part of the command, as in git push origin HEAD:* or npm run test:*.
func colonIsMisplaced(before string) bool { return programs.EndsWithAction(strings.Fields(before)) }

// wildcardBeforeColon tells "git * push:*" from a saved approval such as "ls *.md:*".
func wildcardBeforeColon(body string) bool {
	return slices.Contains(strings.Fields(body), "*") || strings.HasPrefix(body, "*") ||
		strings.HasSuffix(body, "*") && !strings.HasSuffix(body, "/*")
}

// IsFragment reports whether an allow rule is a piece of shell syntax, such as done or do echo *.
func IsFragment(r *resolve.Rule) bool {
	return r.Tool == rule.Bash && r.List == settings.Allow && r.Form != rule.WholeTool && shell.IsFragment(r.Words())
}

// uncheckedCommand finds an allow such as Bash(source x:*), for a command that no wildcard approves.
func uncheckedCommand(r *resolve.Resolution, of *resolve.Rule) (why redact.Text, meant []string) {
	if of.List != settings.Allow || of.Tool != rule.Bash || of.Form != rule.Prefix || IsFragment(of) {
		return "", nil
	}
	words := of.Words()
	longer := r.Shell().Parse(words+" example", r.Stack.Home).Commands
	if len(longer) != 1 || longer[0].WhyUnchecked() == "" {
		return "", nil
	}
	_, approvesCode := grants.AnyCodeCall(r, of)
	if approvesCode || r.RunsBy(of, resolve.ShellCall(words)) || r.RunsBy(of, resolve.ShellCall(words+" example")) {
		return "", nil
	}
	exact := r.Draft(rule.Format(rule.Bash, words), of.List, of.File)
	if strings.Contains(words, " ") && r.RunsBy(exact, resolve.ShellCall(words)) {
		meant = one(exact.Text)
	}
	return "only an exact rule approves this command, since it cannot be checked before it runs", meant
}
