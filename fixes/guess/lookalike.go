package guess

import (
	"strings"

	"permtui/layers/redact"
	"permtui/resolve"
	"permtui/resolve/programs"
	"permtui/resolve/rule"
)

// colonBeforeArgument finds Bash(git push:main), whose author took the colon of :* for a separator.
func colonBeforeArgument(of *resolve.Rule) (why redact.Text, meant []string) {
	before, after, hasColon := strings.Cut(strings.TrimSuffix(of.Spec, ":*"), ":")
	if !hasColon || after == "" || strings.ContainsAny(after[:1], " :") || after == "*" || strings.HasPrefix(after, "* ") {
		return "", nil
	}
	words := strings.Fields(before)
	// Their scripts have colons in their names, as in yarn test:unit.
	namesScripts := len(words) > 1 && programs.RunsNamedScripts(words[0])
	if len(words) == 0 || namesScripts || strings.HasPrefix(words[len(words)-1], "-") || strings.HasSuffix(before, " ") ||
		!programs.Knows(words[0]) || !programs.EndsWithAction(words) {
		return "", nil
	}
	specs := []string{before + " " + after}
	if !strings.HasSuffix(after, "*") {
		specs[0] += " *"
		if before == "git push" {
			specs = append(specs, before+" * "+after, before+" * "+after+" *")
		}
	}
	for _, spec := range specs {
		meant = append(meant, rule.Format(of.Tool, spec))
	}
	return "the colon matches a real colon, not a space", meant
}

// negatedClass finds [!e] in a path, which matches ! and e, and not everything else.
func negatedClass(of *resolve.Rule) (why redact.Text, meant []string) {
	start := max(strings.Index(of.Spec, "[!"), strings.Index(of.Spec, "[^"))
	if start < 0 || start > 0 && of.Spec[start-1] == '\\' {
		return "", nil
	}
	members, rest, isClosed := strings.Cut(of.Spec[start+len("[!"):], "]")
	if !isClosed || members == "" {
		return "", nil
	}
	why = "[!…] matches the characters in it, not all the others"
	if strings.Contains(members, "-") {
		return why, nil
	}
	others := rangesWithout('a', 'z', members) + rangesWithout('0', '9', members)
	for _, mark := range "._-" {
		if !strings.ContainsRune(members, mark) {
			others += string(mark)
		}
	}
	return why, one(rule.Format(of.Tool, of.Spec[:start]+"["+others+"]"+rest))
}

// rangesWithout writes the characters from first to last, less some, as a class does.
func rangesWithout(first, last byte, leftOut string) (ranges string) {
	start := first
	for next := first; next <= last+1; next++ {
		if next <= last && !strings.Contains(strings.ToLower(leftOut), string(next)) {
			continue
		}
		if next > start {
			ranges += string(start) + "-" + string(next-1)
		}
		start = next + 1
	}
	return ranges
}

func hasColonBeforeArgument(of *resolve.Rule) bool {
	why, _ := colonBeforeArgument(of)
	return why != ""
}
