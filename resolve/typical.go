package resolve

import (
	"path"

	"permtui/resolve/rule"
)

// An Action is a typical call of one kind.
type Action struct {
	Name string
	Call Call
}

// TypicalActions lists a call of each kind that modes tell apart.
func (r *Resolution) TypicalActions() []Action {
	inside := path.Join(r.Stack.Project, "example.txt")
	outside := "/elsewhere/example.txt"
	return []Action{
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
