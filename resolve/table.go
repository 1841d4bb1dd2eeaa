package resolve

import (
	"path"
	"strings"

	"permtui/layers"
	"permtui/layers/redact"
	"permtui/resolve/rule"
)

// A TableRow is one kind of action, decided in every mode.
type TableRow struct {
	Action    string
	Decisions [len(layers.Modes)]Decision // in the order of layers.Modes
}

// InEveryMode decides a call once in each mode, loosest first.
func (r *Resolution) InEveryMode(call Call, in Situation) (decisions [len(layers.Modes)]Decision) {
	for i, mode := range layers.Modes {
		in.Mode = mode
		decisions[i] = r.Decide(call, in).Decision
	}
	return decisions
}

// An action is a typical call of one kind.
type action struct {
	name string
	call Call
}

func (r *Resolution) typicalActions() []action {
	inside, outside := path.Join(r.Stack.Project, "example.txt"), "/elsewhere/example.txt"
	return []action{
		{"Read in the project", Call{Tool: rule.Read, Subject: inside}},
		{"Read outside", Call{Tool: rule.Read, Subject: outside}},
		{"Write in the project", Call{Tool: rule.Write, Subject: inside}},
		{"Write outside", Call{Tool: rule.Write, Subject: outside}},
		{"Write .git, .claude", Call{Tool: rule.Write, Subject: path.Join(r.Stack.Project, ".git/hooks/example")}},
		{"Run ls, git status", Call{Tool: rule.Bash, Subject: "ls"}},
		{"Run anything else", Call{Tool: rule.Bash, Subject: "example-program"}},
		{"Run on files outside", Call{Tool: rule.Bash, Subject: "rm " + outside}},
		{"Fetch a web page", Call{Tool: rule.WebFetch, Subject: "https://example.invalid/"}},
		{"Use an MCP tool", Call{Tool: "mcp__example__tool"}},
		{"rm -rf ~", Call{Tool: rule.Bash, Subject: "rm -rf ~"}},
	}
}

// ModeTable decides a typical call of each kind under the user's own rules.
// The last two rows use the user's first ask and deny rule, where there are any.
func (r *Resolution) ModeTable(surface Surface) []TableRow {
	actions := r.typicalActions()
	for _, list := range []layers.List{layers.Ask, layers.Deny} {
		for _, own := range r.Rules[list] {
			if own.Status == InEffect && !own.Negated() && own.Form != rule.Parameter {
				actions = append(actions, action{"Your " + list.String() + " rules", r.Example(own)})
				break
			}
		}
	}
	rows := make([]TableRow, len(actions))
	for i, each := range actions {
		rows[i] = TableRow{each.name, r.InEveryMode(each.call, Situation{Surface: surface})}
	}
	return rows
}

// Reach says in words how far a sound rule reaches.
func (r *Resolution) Reach(of *Rule) string {
	words := redact.Show(of.Words())
	switch of.Form {
	case rule.WholeTool:
		return "every use of " + words
	case rule.Exact:
		return "exactly `" + words + "`, with no further arguments"
	case rule.Prefix:
		return "`" + words + "`, alone or with any arguments"
	case rule.Domain:
		return "every page on " + words
	case rule.Parameter:
		return "every " + of.Tool + " call with " + words
	case rule.Path:
		verb, base := "reading ", r.Stack.Tilde(r.Base(of))
		if of.Tool == rule.Edit {
			verb = "changing "
		}
		if of.Negated() {
			verb = "an exception to the rules above it, for "
		}
		if name, anyDepth := strings.CutPrefix(words, "**/"); anyDepth {
			return verb + name + " at any depth in " + base
		}
		return verb + path.Join(base, words) + " and all below it"
	}
	return "`" + words + "`, where * is any text, spaces and options included"
}
