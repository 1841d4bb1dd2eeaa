package agent

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"permtui/layers"
	"permtui/layers/host"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/rule"
)

// kimiFreeTools never ask, unless a rule says so. Only Read is recorded.
var kimiFreeTools = strings.Fields("Read Grep Glob WebSearch FetchURL Agent Skill ReadMediaFile TodoList")

// KimiTools are the names that a rule can have, beside those of MCP tools.
var KimiTools = append([]string{rule.Bash, rule.Write, rule.Edit, "AskUserQuestion"}, kimiFreeTools...)

func kimiToolFor(tool string) string {
	if tool == rule.WebFetch {
		return "FetchURL"
	}
	return tool
}

func isKimiFileTool(tool string) bool { return tool == rule.Read || writesInKimi(tool) }

func writesInKimi(tool string) bool { return tool == rule.Write || tool == rule.Edit }

func (Kimi) decide(a *Resolved, call resolve.Call) Verdict {
	tool := kimiToolFor(call.Tool)
	reason, isRefused := a.refusalByTool(tool, call.Subject)
	if !isRefused {
		reason = a.kimiPolicy(tool, call.Subject)
	}
	verdict := Verdict{Reason: reason}
	if tool != rule.Bash && !isKimiFileTool(tool) {
		verdict.Caveats = append(verdict.Caveats, "permtui has not been tested with this tool, and follows the docs.")
	}
	if a.kimi.asksTrust {
		verdict.Caveats = append(verdict.Caveats, "It first asks you to trust this folder. This assumes that you do.")
	}
	return verdict
}

// refusalByTool finds what no rule and no mode can allow.
func (a *Resolved) refusalByTool(tool, subject string) (reason Reason, isRefused bool) {
	isRelative := !path.IsAbs(subject) && !strings.HasPrefix(subject, "~")
	switch {
	case slices.Contains(a.kimi.disabled, tool):
		return because(resolve.Deny, ToolRemoved, "the tool is listed as disabled under [tools]"), true
	case !isKimiFileTool(tool):
	case isSensitive(a.absolute(subject)):
		return because(resolve.Deny, Protected, "its file tools refuse a name such as .env, in every mode"), true
	case isRelative && !a.isInWorkspace(subject):
		return because(resolve.Deny, Outside, "a file outside the workspace must be named by its whole path"), true
	case writesInKimi(tool) && a.Choice(kimiPlan).IsOn():
		return because(resolve.Deny, PlanHolds, "plan mode changes no file"), true
	}
	return Reason{}, false
}

func (a *Resolved) isInWorkspace(file string) bool {
	return slices.ContainsFunc(a.kimi.folders, func(folder string) bool { return host.Within(a.absolute(file), folder) })
}

// kimiPolicy takes Kimi Code's steps in order. The first that answers decides.
func (a *Resolved) kimiPolicy(tool, subject string) Reason {
	first := func(isManaged bool, lists ...settings.List) *Rule {
		for _, list := range lists {
			for _, each := range a.Rules {
				if each.List == list && (each.File.Layer == layers.Managed) == isManaged && a.kimiMatches(each, tool, subject) {
					return each
				}
			}
		}
		return nil
	}
	mode := a.Choice(kimiMode).Value
	if found := cmp.Or(first(true, settings.Lists[:]...), first(false, settings.Deny)); found != nil {
		return byRule(found)
	}
	if mode == auto {
		return because(resolve.Allow, ByMode, "Never Ask approves whatever is not denied")
	}
	if found := first(false, settings.Ask, settings.Allow); found != nil {
		return byRule(found)
	}
	switch checksDanger := a.kimi.dangerCheckOff == nil; {
	case checksDanger && tool == rule.Bash && dangerOfLine(subject, 0) == dangerous:
		return because(resolve.Ask, Dangerous, "its safety check takes the command for dangerous")
	case checksDanger && isKimiFileTool(tool) && isInGit(a.absolute(subject)):
		return because(resolve.Ask, Protected, "its safety check protects git's own files")
	case mode == yolo:
		return because(resolve.Allow, ByMode, "Ask When Needed approves it")
	case slices.Contains(kimiFreeTools, tool):
		return because(resolve.Allow, FreeTool, "this tool never needs approval")
	case writesInKimi(tool) && a.isInWorkspace(subject) && a.project.Checkout.Root != "":
		return because(resolve.Allow, ByMode, "it may change files inside a git workspace")
	case tool == rule.Bash && isReadOnlyToKimi(subject):
		return because(resolve.Allow, ReadOnly, "Kimi Code takes it for a read-only command")
	}
	return because(resolve.Ask, NoRule, "no allow rule matches")
}

func isInGit(file string) bool { return strings.Contains("/"+strings.ToLower(file)+"/", "/.git/") }

// isSensitive goes by a file's name alone.
func isSensitive(file string) bool {
	name := strings.ToLower(path.Base(file))
	if variant, isEnv := strings.CutPrefix(name+".", ".env."); isEnv {
		return !slices.Contains([]string{"example.", "sample.", "template."}, variant)
	}
	copies := []string{".bak", ".backup", ".copy", ".disabled", ".key", ".old", ".orig", ".pem", ".save", ".tmp"}
	return slices.ContainsFunc([]string{"id_rsa", "id_ed25519", "id_ecdsa", "credentials"}, func(stem string) bool {
		rest, hasStem := strings.CutPrefix(name, stem)
		return hasStem && (rest == "" || rest[0] == '-' || rest[0] == '_' || slices.Contains(copies, rest))
	})
}
