package settings

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"permtui/layers/jsondoc"
)

// SubjectOf extracts the field of a tool's input that rules are matched against.
func SubjectOf(tool string, input gjson.Result) string {
	field := func(name string) string { return jsondoc.Find(input, name).Str }
	switch tool {
	case "Agent", "Task":
		return cmp.Or(field("subagent_type"), "general-purpose")
	case "Skill":
		return strings.TrimSpace(strings.TrimPrefix(field("skill"), "/") + " " + field("args"))
	}
	if name := MainParameter(tool); name != "" {
		return field(name)
	}
	return ""
}

// MainParameter is the input field that a tool's ordinary rules are matched against.
func MainParameter(tool string) string {
	switch tool {
	case "Bash", "PowerShell", "Monitor":
		return "command"
	case "Read", "Edit", "Write", "MultiEdit":
		return "file_path"
	case "NotebookEdit":
		return "notebook_path"
	case "Grep", "Glob":
		return "path"
	case "WebFetch":
		return "url"
	}
	return ""
}

// RetryParameter is the input with which a call asks to run outside the sandbox.
const RetryParameter = "dangerouslyDisableSandbox"
