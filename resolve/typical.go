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

// fileOutside lies in no project and no home.
const fileOutside = "/elsewhere/example.txt"

// TypicalActions lists a call of each kind that modes tell apart.
func (r *Resolution) TypicalActions() []Action {
	inside := path.Join(r.Stack.Project, "example.txt")
	return []Action{
		{"Read in the project", Call{Tool: rule.Read, Subject: inside}},
		{"Read outside", Call{Tool: rule.Read, Subject: fileOutside}},
		{"Write in the project", Call{Tool: rule.Write, Subject: inside}},
		{"Write outside", Call{Tool: rule.Write, Subject: fileOutside}},
		{"Write .git, .claude", Call{Tool: rule.Write, Subject: path.Join(r.Stack.Project, ".git/hooks/example")}},
		{"Run ls, git status", ShellCall("ls")},
		{"Run anything else", ShellCall("example-program")},
		{"Run on files outside", ShellCall("rm " + fileOutside)},
		{"Fetch a web page", Call{Tool: rule.WebFetch, Subject: "https://example.invalid/"}},
		{"Use an MCP tool", Call{Tool: "mcp__example__tool"}},
		{"rm -rf ~", ShellCall("rm -rf ~")},
	}
}

// callOfEachKind is TypicalActions without the names.
func (r *Resolution) callOfEachKind() (calls []Call) {
	for _, action := range r.TypicalActions() {
		calls = append(calls, action.Call)
	}
	return calls
}
