package fixes

import (
	"path"
	"slices"
	"strings"

	"permtui/layers"
	"permtui/resolve"
	"permtui/resolve/rule"
	"permtui/resolve/shell"
)

// inertness says why a rule never matches, and the sound rules that its author
// most likely meant. why is empty for a rule that can match.
func inertness(r *resolve.Resolution, of *resolve.Rule) (why string, meant []string) {
	if why, meant = respell(r, of); why == "" || isAllowException(of) {
		return why, meant
	}
	// One rule can hold several slips, as in " write(a) ".
	for round := 0; round < 4 && meant != nil; round++ {
		var next []string
		for _, text := range meant {
			still, better := respell(r, r.Draft(text, of.List, of.File))
			if still == "" {
				better = []string{text}
			} else if better == nil {
				return why, nil
			}
			next = append(next, better...)
		}
		if slices.Equal(next, meant) {
			return why, meant
		}
		meant = next
	}
	return why, nil
}

func isAllowException(r *resolve.Rule) bool { return r.List == layers.Allow && r.Negated() }

func one(text string) []string { return []string{text} }

// respell corrects one slip.
func respell(r *resolve.Resolution, of *resolve.Rule) (why string, meant []string) {
	switch of.Flaw {
	case rule.Sound:
		if !isAllowException(of) {
			return misspelling(of)
		}
		if r.Excepts(of) {
			return "", nil
		}
		return "this ! takes nothing away from the allow rules above it", one(rule.Format(of.Tool, of.Spec[1:]))
	case rule.Malformed:
		return respellBrackets(of)
	case rule.StraySpace:
		return "a stray space", one(strings.Replace(strings.TrimSpace(of.Text), " (", "(", 1))
	case rule.UnknownTool:
		return "no tool has this name", respellTool(r, of)
	case rule.EmptySpecifier:
		return "empty parentheses match nothing", one(of.Tool)
	case rule.AllowGlob:
		if server, found := strings.CutSuffix(of.Tool, "*"); found && rule.IsMCP(server) && len(server) > len("mcp__") {
			meant = one(strings.TrimRight(server, "_"))
		}
		return "allow takes no wildcard in a tool's name", meant
	case rule.ServerSpecifier:
		if strings.Trim(of.Spec, "*:") == "" {
			meant = one(of.Tool)
		}
		return "an MCP rule takes no parentheses", meant
	case rule.IgnoredParameter:
		name, value, _ := strings.Cut(of.Spec, ":")
		return layers.Show(name) + ": is ignored", one(rule.Format(of.Tool, strings.TrimSpace(value)))
	case rule.WrongPathTool:
		family := rule.PathFamily(of.Tool)
		return "only " + family + " rules take a path", one(rule.Format(family, of.Spec))
	case rule.NeedsNoSpecifier:
		return of.Tool + " takes nothing in parentheses", one(of.Tool)
	case rule.MisplacedColon:
		if strings.HasSuffix(of.Spec, "* :*") { // as in git push * :*, where the colon is part of the command
			return "at the very end :* is no wildcard after a colon", one(rule.Format(of.Tool, of.Spec+"*"))
		}
		return ":* must follow a word", one(rule.Format(of.Tool, strings.TrimSpace(strings.TrimSuffix(of.Spec, ":*")+"*")))
	case rule.NotDomain:
		return "WebFetch takes domain: and a host name", respellDomain(of.Spec)
	case rule.Braces:
		before, rest, _ := strings.Cut(of.Spec, "{")
		choices, after, _ := strings.Cut(rest, "}")
		for choice := range strings.SplitSeq(choices, ",") {
			meant = append(meant, rule.Format(of.Tool, before+strings.TrimSpace(choice)+after))
		}
		if strings.Count(of.Spec, ",") > 32 {
			meant = nil // the expansions multiply
		}
	}
	return "{a,b} is not expanded", meant
}

func respellBrackets(of *resolve.Rule) (why string, meant []string) {
	inside, after, closed := strings.Cut(of.Text, ")")
	switch {
	case of.NotText:
		return "a rule must be text", nil
	case !strings.Contains(inside, "(") || of.Tool == "":
		return "it is not of the form Tool or Tool(…)", nil
	case !closed:
		return "the closing parenthesis is missing", one(of.Text + ")")
	case after == ":*" || after == " *" || after == "*":
		return "text after the closing parenthesis", one(inside + after + ")")
	case strings.Trim(after, ",; ") == "":
		return "text after the closing parenthesis", one(inside + ")")
	}
	return "text after the closing parenthesis", nil
}

// toolMeant knows the labels that Claude Code shows for its tools, and their former names.
func toolMeant(name string) string {
	switch layers.Spelling(name) {
	case "search":
		return rule.Grep
	case "list", "ls":
		return rule.GlobTool
	case "fetch":
		return rule.WebFetch
	case "update", "multiedit":
		return rule.Edit
	case "view", "notebookread", "readfile":
		return rule.Read
	case "shell", "terminal":
		return rule.Bash
	case "slashcommand":
		return rule.Skill
	}
	return layers.Nearest(name, rule.Tools())
}

func respellTool(r *resolve.Resolution, of *resolve.Rule) []string {
	text := of.Text
	name, rest := text, ""
	if at := strings.IndexAny(text, "(:"); at >= 0 {
		name, rest = text[:at], text[at:]
	}
	switch tool := toolMeant(name); {
	case rule.IsMCP(text):
		text = strings.TrimRight(strings.TrimSuffix(text, ":*"), "_")
		return one(strings.NewReplacer(":", "__", "/", "__", ".", "_", " ", "_").Replace(text))
	case strings.EqualFold(name, "mcp") && strings.Trim(rest, "(:*)") != "":
		return one("mcp__" + strings.Trim(rest, "(:*)"))
	case tool != "" && rest == ":*":
		return one(tool)
	case tool != "" && strings.HasPrefix(rest, ":"):
		return one(rule.Format(tool, strings.TrimSpace(rest[1:])))
	case tool != "" && (name != "ls" || rest != ""):
		return one(tool + rest)
	case strings.HasPrefix(text, "/") && !strings.HasPrefix(text, "// "), strings.HasPrefix(text, "~/"):
		if !strings.Contains(text, "*") && (strings.HasSuffix(text, "/") || path.Ext(text) == "") {
			text = strings.TrimSuffix(text, "/") + "/**"
		}
		if text[0] == '/' {
			text = r.SpellPath("/"+strings.TrimLeft(text, "/"), "")
		}
		return one(rule.Format(rule.Read, text))
	case strings.Contains(text, "("):
		return nil
	case !strings.Contains(text, " ") && strings.ContainsAny(text, "./"):
		return one(rule.Format(rule.Read, text))
	case text[0] >= 'a' && text[0] <= 'z':
		return one(rule.Format(rule.Bash, strings.TrimRight(text, ":* ")+" *"))
	}
	return nil
}

func respellDomain(spec string) (meant []string) {
	for address := range strings.SplitSeq(strings.TrimPrefix(spec, "domain:"), ",") {
		if _, rest, found := strings.Cut(address, "://"); found {
			address = rest
		}
		host, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimSpace(address), "domain:"), "/")
		if host, _, _ = strings.Cut(host, ":"); host != "" {
			meant = append(meant, rule.Format(rule.WebFetch, "domain:"+host))
		}
	}
	return meant
}

// misspelling finds the rules that Claude Code does try, but that no real call matches.
func misspelling(of *resolve.Rule) (why string, meant []string) {
	if of.Tool != rule.Bash || of.Form == rule.WholeTool || of.Form == rule.Parameter {
		return misplacedException(of), nil
	}
	const noBreakSpace = "\u00a0" // as pasted from a web page
	if strings.Contains(of.Spec, noBreakSpace) && !strings.ContainsAny(of.Spec, `"'`) {
		return "a no-break space stands where a space was meant", one(strings.ReplaceAll(of.Text, noBreakSpace, " "))
	}
	body, legacy := strings.CutSuffix(of.Spec, ":*")
	if !strings.ContainsAny(body, "*|&;,") && !strings.HasSuffix(body, "/") || strings.ContainsAny(body, `"'`) {
		return "", nil
	}
	again := func(spec string) []string { return one(rule.Format(rule.Bash, rule.SingleSpaced(spec))) }
	open := of.Form != rule.Exact
	switch before, after, found := strings.Cut(body, ":*"); {
	case strings.Contains(body, "), Bash(") || strings.Contains(body, "),Bash("):
		return "each rule needs its own pair of quotes", splitRules(of.Text)
	case found && !namesScript(before):
		return ":* is special only at the very end", again(before + " *" + after + map[bool]string{true: " *"}[legacy])
	case strings.HasSuffix(body, ": *") && strings.Count(body, " ") == 1:
		return "a space between : and *", again(strings.TrimSuffix(body, ": *") + " *")
	case legacy && wildcardBeforeColon(body):
		return "before :* an asterisk is no wildcard", again(strings.TrimSuffix(body, "*") + "*")
	case legacy && strings.HasSuffix(body, "/") && (!strings.Contains(body, " ") || of.List != layers.Allow && body[len(body)-2] != ' '):
		return ":* ends a word, so nothing below this folder matches", again(body + "*")
	case holdsSeveralCommands(body) && (open || of.List == layers.Ask && shell.Parse(body, "").Opaque == "") && !isFragment(of):
		if legacy && of.List == layers.Deny {
			return "", nil // it still matches this very line
		}
		return "each command of a line is matched by itself", nil
	case open && of.List == layers.Allow && strings.Contains(body, " | "):
		return "each command of a pipeline is allowed by itself", nil
	case !open && strings.Contains(body, ", ") && strings.Count(body, " ") == strings.Count(body, ","):
		for program := range strings.SplitSeq(body, ", ") {
			meant = append(meant, again(program+" *")...)
		}
		return "a rule holds one command, not a list", meant
	}
	return "", nil
}

func holdsSeveralCommands(line string) bool {
	return strings.Contains(line, " && ") || strings.Contains(line, " || ") || strings.Contains(line, "; ") && !strings.Contains(line, `\;`)
}

// namesScript reports whether a colon after these words may be part of a name, as in npm run test:* or host:*.
func namesScript(before string) bool {
	words := strings.Fields(before)
	if len(words) < 2 || strings.HasSuffix(before, " ") {
		return false
	}
	return strings.ContainsAny(words[len(words)-1], "/@.") || strings.Contains(before, "localhost") || slices.Contains(words[:len(words)-1], "run") ||
		slices.Contains([]string{"yarn", "pnpm", "rake", "rails", "mvn", "gradle", "./gradlew", "task", "nx", "php", "composer", "mise", "scp", "rsync"}, words[0])
}

// wildcardBeforeColon tells "git * push:*" from a saved approval such as "ls *.md:*".
func wildcardBeforeColon(body string) bool {
	return slices.Contains(strings.Fields(body), "*") || strings.HasPrefix(body, "*") || strings.HasSuffix(body, "*") && !strings.HasSuffix(body, "/*")
}

// misplacedException says why a ! rule has nothing to make an exception to, or is empty.
func misplacedException(of *resolve.Rule) string {
	if !of.Negated() || of.Index < 0 {
		return ""
	}
	// The rules just above are enough to look at: in a longer list an exception is given the benefit of the doubt.
	const nearby = 50
	for _, earlier := range of.File.Rules[of.List][max(0, of.Index-nearby):of.Index] {
		pattern := rule.Parse(earlier.Text, of.List)
		if anchor, _ := rule.SplitAnchor(pattern.Spec); pattern.Tool == of.Tool && pattern.Form == rule.Path && anchor == rule.AtCurrent && !pattern.Negated() {
			return ""
		}
	}
	if of.Index > nearby {
		return ""
	}
	return "! only makes an exception to a relative rule above it in the same file"
}
