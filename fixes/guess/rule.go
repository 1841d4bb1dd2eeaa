package guess

import (
	"cmp"
	"slices"
	"strings"

	"permtui/layers/redact"
	"permtui/resolve"
	"permtui/resolve/rule"
)

// WhyInert says why a rule never matches, and the sound rules that its author
// most likely meant. why is empty for a rule that can match.
func WhyInert(r *resolve.Resolution, of *resolve.Rule) (why string, meant []string) {
	if why, meant = correctOneSlip(r, of); why == "" {
		return why, meant
	}
	// One rule can hold several slips, as in " write(a) ".
	for round := 0; round < 4 && meant != nil; round++ {
		var next []string
		for _, text := range meant {
			still, better := correctOneSlip(r, r.Draft(text, of.List, of.File))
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

// correctOneSlip corrects one slip.
func correctOneSlip(r *resolve.Resolution, of *resolve.Rule) (why string, meant []string) {
	switch of.Flaw {
	case rule.Sound:
		return meantBySoundRule(of)
	case rule.Malformed:
		return meantByBrackets(of)
	case rule.StraySpace:
		return "a stray space", one(strings.Replace(strings.TrimSpace(of.Text), " (", "(", 1))
	case rule.UnknownTool:
		return "no tool has this name", meantByUnknownTool(r, of)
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
		return "WebFetch takes domain: and a host name", meantByDomain(of.Spec)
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

func meantByBrackets(of *resolve.Rule) (why string, meant []string) {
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

func meantByDomain(spec string) (meant []string) {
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

// Widens reports whether the corrections of a faulty rule reach further than it can plainly have meant.
func Widens(r *resolve.Resolution, of *resolve.Rule, meant []string) bool {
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
