package programs

import (
	"slices"
	"strings"

	"permtui/resolve/rule"
	"permtui/resolve/shell"
)

// OfRule is the worst that a rule admits. For a deny or ask, that is what it is there to stop.
func OfRule(p *rule.Pattern) Risk {
	switch {
	case p.Flaw != rule.Sound:
		return 0
	case p.Form == rule.WholeTool:
		return ofTools(p.Key)
	case !isCommandTool(p.Tool) || p.Form == rule.Parameter:
		return ofTools(p.Tool)
	case p.Form == rule.Exact:
		return OfLine(p.Tool, p.Spec)
	}
	return readOpenRule(p).risk
}

func isCommandTool(tool string) bool {
	return tool == rule.Bash || tool == rule.PowerShell || tool == rule.Monitor
}

// splitAtWildcard returns the text before and after a command rule's first wildcard.
func splitAtWildcard(p *rule.Pattern) (head, rest string) {
	if p.Form == rule.Prefix {
		return rule.Fill(p.Key, "") + " ", ""
	}
	head, rest, _ = strings.Cut(p.Key, "*")
	return rule.Fill(head, ""), rest
}

// readOpenRule reads a rule up to its first wildcard, which may stand for anything.
func readOpenRule(p *rule.Pattern) reading {
	head, _ := splitAtWildcard(p)
	words := strings.Fields(head)
	if p.Tool == rule.PowerShell {
		words = strings.Fields(strings.ReplaceAll(strings.TrimPrefix(head, "& "), `\`, "/"))
	}
	var before Risk // of the variables and commands in front of the last program
	for len(words) > 0 && strings.Contains(words[0], "=") {
		if len(words) == 1 && !strings.HasSuffix(head, " ") {
			return reading{risk: RunsAnything, toAnyCode: []continuation{{text: "1 " + anyCommand}}}
		}
		words, before = words[1:], Unknown
	}
	if strings.ContainsAny(head, ";&|") && shell.CloseQuotes(head) == head {
		before |= OfLine(p.Tool, head)
	}
	var found reading
	if len(words) == 0 || strings.HasSuffix(head, " ") {
		found = read(words, open)
	} else {
		found = readCutWord(words[:len(words)-1], words[len(words)-1])
	}
	found.risk |= before
	return found
}

// readCutWord is for a wildcard inside a word, as in "git st*" or "py*": it admits each way to finish that word.
func readCutWord(words []string, start string) reading {
	var all reading
	for _, word := range append(waysToFinish(words, start), start) {
		found := read(append(slices.Clip(words), word), open)
		all.risk |= found.risk
		for _, further := range found.toAnyCode {
			all.toAnyCode = append(all.toAnyCode, further.after(word[len(start):]))
		}
	}
	if len(words) == 0 {
		all.risk |= Unknown
	}
	return all
}

func waysToFinish(words []string, start string) []string {
	var known []string
	if len(words) == 0 {
		folder := start[:strings.LastIndexByte(start, '/')+1]
		if folder != "" && !strings.Contains(folder, "bin/") {
			return nil
		}
		for _, name := range slices.Sorted(slices.Values(table().names)) {
			if strings.HasPrefix(name, start[len(folder):]) {
				known = append(known, folder+name)
			}
		}
	} else {
		for _, next := range entryFor(strings.Join(words, " ")).below {
			if strings.HasPrefix(next.word, start) {
				known = append(known, next.word)
			}
		}
	}
	return known
}

// ofTools is the risk of every tool that a name, or a glob over names, stands for.
func ofTools(name string) Risk {
	if !strings.Contains(name, "*") {
		return ofTool(name)
	}
	risk := Unknown
	if rule.IsMCP(name) {
		// In mcp__hub__get_* the verb comes before the wildcard.
		head, _, _ := strings.Cut(name, "*")
		return ofTool(head)
	}
	for _, tool := range rule.Tools() {
		if rule.Glob(name, tool) {
			risk |= ofTool(tool)
		}
	}
	return risk
}

func ofTool(name string) Risk {
	switch {
	case isCommandTool(name):
		return RunsAnything
	case rule.PathFamily(name) == rule.Read:
		return Reads
	case rule.PathFamily(name) == rule.Edit:
		return Writes
	case name == rule.WebFetch || name == rule.WebSearch:
		return Network
	case rule.IsMCP(name):
		_, action, _ := strings.Cut(strings.TrimPrefix(name, "mcp__"), "__")
		if risk := ofRemoteAction(action); risk != 0 {
			return risk
		}
	case rule.IsFree(name) && name != rule.Skill:
		return 0
	}
	return Unknown
}
