package rule

import (
	"slices"
	"strings"

	"permtui/layers/schema"
)

// The tools that rules and the engine name.
const (
	Bash         = "Bash"
	PowerShell   = "PowerShell"
	Monitor      = "Monitor"
	Read         = "Read"
	Edit         = "Edit"
	Write        = "Write"
	NotebookEdit = "NotebookEdit"
	GlobTool     = "Glob"
	Grep         = "Grep"
	WebFetch     = "WebFetch"
	WebSearch    = "WebSearch"
	Agent        = "Agent"
	Skill        = "Skill"
	Cd           = "Cd"
)

// askingTools need approval in Manual mode.
var askingTools = []string{
	Bash, Edit, Write, WebFetch, WebSearch, PowerShell, Monitor, NotebookEdit, "Artifact", "ExitPlanMode",
	"ShareOnboardingGuide", "Workflow",
}

// freeTools need none, though the file readers do outside the working directories.
var freeTools = []string{
	Read, GlobTool, Grep, Agent, Skill, Cd, "AskUserQuestion", "CronCreate", "CronDelete", "CronList",
	"EndConversation", "EnterPlanMode", "EnterWorktree", "ExitWorktree", "ListAgents", "ListMcpResourcesTool",
	"ListPlugins", "ListSkills", "LSP", "propose_skills", "PushNotification", "ReadMcpResourceTool", "RemoteTrigger",
	"REPL", "ReportFindings", "ScheduleWakeup", "SearchPlugins", "SearchSkills", "SendFeedback", "SendMessage",
	"SendUserFile", "SubagentHandback", "SuggestPluginInstall", "SuggestSkills", "TaskCreate", "TaskGet", "TaskList",
	"TaskStop", "TaskUpdate", "TodoWrite", "ToolSearch", "WaitForMcpServers",
}

// Tools lists the built-in tools.
func Tools() []string { return slices.Concat(askingTools, freeTools) }

// IsTool reports whether name is a built-in tool.
func IsTool(name string) bool { return slices.Contains(askingTools, name) || IsFree(name) }

// IsShell reports whether name is one of the two tools whose rules name commands.
func IsShell(name string) bool { return name == Bash || name == PowerShell }

// IsFree reports whether a tool runs without approval.
func IsFree(name string) bool { return slices.Contains(freeTools, name) }

const mcpPrefix = "mcp__"

// IsMCP reports whether name is an MCP server's or tool's.
func IsMCP(name string) bool { return strings.HasPrefix(name, mcpPrefix) }

// Canonical follows the renamings that Claude Code still honours.
func Canonical(tool string) string {
	switch tool {
	case "Task":
		return Agent
	case "KillShell", "KillBash":
		return "TaskStop"
	}
	return tool
}

// PathFamily is Read or Edit, whichever's path rules govern tool. It is empty for other tools.
func PathFamily(tool string) string {
	switch tool {
	case Read, Grep, GlobTool, "LSP":
		return Read
	case Edit, Write, NotebookEdit, "MultiEdit":
		return Edit
	}
	return ""
}

// takesParameter tells Bash(timeout:600000), which names an input, from Bash(npm run test:unit), which does not.
func takesParameter(tool, name string) bool {
	switch tool {
	case PowerShell:
		return takesParameter(Bash, name)
	case Skill: // its input is not among the published types
		return name == "skill" || name == "args"
	case Cd:
		return false
	}
	if names := schema.Parameters(tool); len(names) > 0 {
		return slices.Contains(names, name)
	}
	// The parentheses of any other tool can hold nothing but a parameter.
	return IsTool(tool) && name != "" && !strings.ContainsAny(name, " /*")
}
