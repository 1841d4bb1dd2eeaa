package fixes

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"permtui/layers"
	"permtui/layers/redact"
	"permtui/resolve"
	"permtui/resolve/risk"
	"permtui/resolve/rule"
	"permtui/resolve/shell"
)

// inertness says why a rule never matches, and the sound rules that its author
// most likely meant. why is empty for a rule that can match.
func inertness(r *resolve.Resolution, of *resolve.Rule) (why string, meant []string) {
	if why, meant = respell(r, of); why == "" {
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

func one(text string) []string { return []string{text} }

// respell corrects one slip.
func respell(r *resolve.Resolution, of *resolve.Rule) (why string, meant []string) {
	switch of.Flaw {
	case rule.Sound:
		return misspelling(of)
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
		return redact.Show(name) + ": is ignored", one(rule.Format(of.Tool, strings.TrimSpace(value)))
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
	}
	unescaped := strings.NewReplacer(`\?`, "?", "[?]", "?", "[*]", `\*`).Replace(of.Spec)
	return `\?, [?] and [*] match nothing`, one(rule.Format(of.Tool, unescaped))
}

// unexpandedBraces finds a path with {a,b} in it, which matches only a name with those very braces.
func unexpandedBraces(of *resolve.Rule) (why string, meant []string) {
	const mostChoices = 32 // the expansions multiply
	before, rest, _ := strings.Cut(of.Spec, "{")
	choices, after, closed := strings.Cut(rest, "}")
	if !closed || !strings.Contains(choices, ",") || strings.HasSuffix(before, `\`) {
		return "", nil
	}
	if strings.Count(of.Spec, ",") <= mostChoices {
		for choice := range strings.SplitSeq(choices, ",") {
			meant = append(meant, rule.Format(of.Tool, before+strings.TrimSpace(choice)+after))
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
			text = spellAbsolute(r, "/"+strings.TrimLeft(text, "/"))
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

// misspelling guesses whether a rule that Claude Code does try was meant to match something else.
// It is only a guess at intent: what either reading matches is for the engine to say.
func misspelling(of *resolve.Rule) (why string, meant []string) {
	if of.Form == rule.Path {
		return unexpandedBraces(of)
	}
	if of.Tool != rule.Bash || of.Form == rule.WholeTool || of.Form == rule.Parameter {
		return "", nil
	}
	if of.List != layers.Allow && strings.Contains(of.Spec, `\:`) {
		return "a colon needs no backslash", one(rule.Format(of.Tool, strings.ReplaceAll(of.Spec, `\:`, ":")))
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
	case found && colonIsMisplaced(before):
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

// colonIsMisplaced reports whether a :* after these words was meant as "and any arguments". After an operand the colon
// is part of the command, as in git push origin HEAD:* or npm run test:*.
func colonIsMisplaced(before string) bool { return risk.EndsWithAction(strings.Fields(before)) }

// widens reports whether the corrections of a faulty rule reach further than it can plainly have meant.
func widens(r *resolve.Resolution, of *resolve.Rule, meant []string) bool {
	_, afterHost, _ := strings.Cut(strings.TrimPrefix(of.Spec[strings.Index(of.Spec, "//")+1:], "/"), "/")
	switch tool := cmp.Or(toolMeant(of.Tool), of.Tool); {
	case of.Flaw == rule.NotDomain:
		return strings.Trim(afterHost, "/*") != "" // a page, and not its whole site
	case of.Spec != "" && (tool == rule.GlobTool || tool == rule.Grep || tool == rule.NotebookEdit):
		return true // their path rules also govern reading, or every other edit
	case of.Tool == "SlashCommand" || of.Flaw == rule.EmptySpecifier:
		return true
	}
	hadSpecifier := strings.Trim(of.Spec, "*:") != "" && !strings.EqualFold(of.Tool, "mcp")
	return hadSpecifier && slices.ContainsFunc(meant, func(text string) bool {
		return r.Draft(text, of.List, of.File).Form == rule.WholeTool
	})
}

// wildcardBeforeColon tells "git * push:*" from a saved approval such as "ls *.md:*".
func wildcardBeforeColon(body string) bool {
	return slices.Contains(strings.Fields(body), "*") || strings.HasPrefix(body, "*") || strings.HasSuffix(body, "*") && !strings.HasSuffix(body, "/*")
}
