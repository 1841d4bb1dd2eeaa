package guess

import (
	"slices"
	"strings"

	"permtui/layers/redact"
	"permtui/resolve"
	"permtui/resolve/rule"
)

// WhyRuleFails says why a rule never matches, and the sound rules that its author
// most likely meant. why is empty for a rule that can match.
func WhyRuleFails(r *resolve.Resolution, of *resolve.Rule) (why redact.Text, meant []string) {
	why, meant = correctOneMistake(r, of)
	if why == "" {
		return "", nil
	}
	// One rule can hold several mistakes, as in " write(a) ".
	const mostMistakes = 4
	for range mostMistakes {
		further := correctFurther(r, of, meant)
		if slices.Equal(further, meant) {
			return why, meant
		}
		meant = further
	}
	return why, nil
}

// correctFurther corrects one more mistake in each text. It is nil if any has one with no correction.
func correctFurther(r *resolve.Resolution, of *resolve.Rule, texts []string) (further []string) {
	for _, text := range texts {
		mistake, better := correctOneMistake(r, r.Draft(text, of.List, of.File))
		switch {
		case mistake == "":
			further = append(further, text)
		case better == nil:
			return nil
		default:
			further = append(further, better...)
		}
	}
	return further
}

func correctOneMistake(r *resolve.Resolution, of *resolve.Rule) (why redact.Text, meant []string) {
	switch of.Flaw {
	case rule.Sound:
		if why, meant = meantBySoundRule(of); why != "" {
			return why, meant
		}
		if of.Tool == rule.PowerShell {
			return unapprovable(r, of)
		}
		return uncheckedCommand(r, of)
	case rule.Malformed:
		return meantByBrackets(of)
	case rule.StraySpace:
		return "it has a stray space", one(strings.Replace(strings.TrimSpace(of.Text), " (", "(", 1))
	case rule.UnknownTool:
		return "no tool has this name", meantByUnknownTool(r, of)
	case rule.EmptySpecifier:
		return "empty parentheses match nothing", one(of.Tool)
	case rule.AllowGlob:
		if server, found := strings.CutSuffix(of.Tool, "*"); found && rule.IsMCP(server) && len(server) > len("mcp__") {
			meant = one(strings.TrimRight(server, "_"))
		}
		return "an allow rule takes no wildcard in a tool's name", meant
	case rule.ServerSpecifier:
		if strings.Trim(of.Spec, "*:") == "" {
			meant = one(of.Tool)
		}
		return "an MCP rule takes no parentheses", meant
	case rule.IgnoredParameter:
		name, value, _ := strings.Cut(of.Spec, ":")
		why = "a rule that starts with " + redact.Show(name) + ": is ignored"
		return why, one(rule.Format(of.Tool, strings.TrimSpace(value)))
	case rule.WrongPathTool:
		family := rule.PathFamily(of.Tool)
		return "only " + redact.Show(family) + " rules take a path", one(rule.Format(family, of.Spec))
	case rule.NeedsNoSpecifier:
		return redact.Show(of.Tool) + " takes nothing in parentheses", one(of.Tool)
	case rule.MisplacedColon:
		if strings.HasSuffix(of.Spec, "* :*") { // as in git push * :*, where the colon is part of the command
			return "the final :* does not match a colon here", one(rule.Format(of.Tool, of.Spec+"*"))
		}
		plain := strings.TrimSpace(strings.TrimSuffix(of.Spec, ":*") + "*")
		return ":* must come right after a word", one(rule.Format(of.Tool, plain))
	case rule.NotDomain:
		return "a WebFetch rule must have the form WebFetch(domain:example.com)", meantByDomain(of.Spec)
	}
	unescaped := strings.NewReplacer(`\?`, "?", "[?]", "?", "[*]", `\*`, "[]]", "]").Replace(of.Spec)
	return `\?, [?], [*] and []] match nothing`, one(rule.Format(of.Tool, unescaped))
}

// unexpandedBraces finds a path with {a,b} in it, which matches only a name with those very braces.
func unexpandedBraces(of *resolve.Rule) (why redact.Text, meant []string) {
	const mostExpansions = 64
	before, rest, _ := strings.Cut(of.Spec, "{")
	choices, after, closed := strings.Cut(rest, "}")
	if !closed || !strings.Contains(choices, ",") || strings.HasSuffix(before, `\`) {
		return "", nil
	}
	why = "{a,b} is not expanded"
	expansions := 1
	for group := range strings.SplitSeq(rest, "{") {
		expansions *= strings.Count(group, ",") + 1
		if expansions > mostExpansions {
			return why, nil
		}
	}
	for choice := range strings.SplitSeq(choices, ",") {
		meant = append(meant, rule.Format(of.Tool, before+strings.TrimSpace(choice)+after))
	}
	return why, meant
}

const textAfterParenthesis = "there is text after the closing parenthesis"

func meantByBrackets(of *resolve.Rule) (why redact.Text, meant []string) {
	inside, after, closed := strings.Cut(of.Text, ")")
	switch {
	case of.NotText:
		return "a rule must be a string", nil
	case !strings.Contains(inside, "(") || of.Tool == "":
		return "it is not of the form Tool or Tool(…)", nil
	case !closed:
		return "the closing parenthesis is missing", one(of.Text + ")")
	case after == "*" && strings.HasSuffix(inside, "*"):
		return textAfterParenthesis, one(inside + ")")
	case after == ":*" || after == " *" || after == "*":
		return textAfterParenthesis, one(inside + after + ")")
	case strings.Trim(after, ",; ") == "":
		return textAfterParenthesis, one(inside + ")")
	}
	return textAfterParenthesis, nil
}

func meantByDomain(spec string) (meant []string) {
	for address := range strings.SplitSeq(strings.TrimPrefix(spec, "domain:"), ",") {
		if _, rest, found := strings.Cut(address, "://"); found {
			address = rest
		}
		host, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimSpace(address), "domain:"), "/")
		host, _, _ = strings.Cut(host, ":")
		if host != "" {
			meant = append(meant, rule.Format(rule.WebFetch, "domain:"+host))
		}
	}
	return meant
}
