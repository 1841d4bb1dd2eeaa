package compare

import (
	"path"

	"permtui/layers/redact"
	"permtui/resolve"
	"permtui/resolve/rule"
)

// An Action is a typical call of one kind.
type Action struct {
	Name redact.Text
	Call resolve.Call
}

// These stand for whatever no rule names.
const (
	AnyProgram  = "any-program"
	AnyFile     = "any-file.txt"
	AnyFolder   = "any-folder"
	AnyAddress  = "https://any-site.invalid/"
	fileOutside = "/elsewhere/" + AnyFile // it lies in no project and no home
)

// TypicalActions lists a call of each kind that modes tell apart.
func TypicalActions(r *resolve.Resolution) []Action {
	inside := path.Join(r.Stack.Project, AnyFile)
	return []Action{
		{"Read in the project", resolve.Call{Tool: rule.Read, Subject: inside}},
		{"Read outside", resolve.Call{Tool: rule.Read, Subject: fileOutside}},
		{"Write in the project", resolve.Call{Tool: rule.Write, Subject: inside}},
		{"Write outside", resolve.Call{Tool: rule.Write, Subject: fileOutside}},
		{"Write .git, .claude", resolve.Call{Tool: rule.Write, Subject: path.Join(r.Stack.Project, ".git/hooks/any-hook")}},
		{"Run ls, git status", resolve.ShellCall("ls")},
		{"Run anything else", resolve.ShellCall(AnyProgram)},
		{"Run on files outside", resolve.ShellCall("rm " + fileOutside)},
		{"Fetch a web page", resolve.Call{Tool: rule.WebFetch, Subject: AnyAddress}},
		{"Use an MCP tool", resolve.Call{Tool: "mcp__any-server__any-tool"}},
		{"rm -rf ~", resolve.ShellCall("rm -rf ~")},
	}
}

// callOfEachKind is TypicalActions without the names.
func callOfEachKind(r *resolve.Resolution) (calls []resolve.Call) {
	for _, action := range TypicalActions(r) {
		calls = append(calls, action.Call)
	}
	return calls
}
