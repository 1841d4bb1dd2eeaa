package resolve

import (
	"slices"
	"strings"

	"permtui/layers"
	"permtui/layers/host"
	"permtui/layers/settings"
	"permtui/resolve/rule"
)

// launchRemoves reports whether the launch flags leave a tool out.
func (j *judge) launchRemoves(tool string) bool {
	launch := &j.Stack.Launch
	if launch.Tools != nil {
		return !rule.IsMCP(tool) && !slices.Contains(launch.Tools, tool)
	}
	isBasic := tool == rule.Bash || tool == rule.PowerShell || tool == rule.Read || tool == rule.Edit
	if launch.Bare && !rule.IsMCP(tool) && !isBasic {
		return true
	}
	return launch.Restricted && (tool == rule.Bash || tool == rule.PowerShell || tool == rule.WebFetch)
}

func (j *judge) examine() (Reason, []Part) {
	reason, parts := j.examineByTool()
	return j.withHooks(reason), parts
}

func (j *judge) examineByTool() (Reason, []Part) {
	tool := j.call.Tool
	if actor := j.Actor(j.Situation); actor != nil {
		if place := withheldBy(actor, tool); place != nil {
			return Reason{Cause: ToolRemoved, Place: place}, nil
		}
	}
	if j.OnThisMachine && j.lacksShell(tool) {
		return Reason{Cause: ToolRemoved, Blocker: whyNoShell[ShellTool(tool)]}, nil
	}
	if j.launchRemoves(tool) {
		return Reason{Cause: ToolRemoved}, nil
	}
	if denied := j.tool(settings.Deny, j.call); denied != nil && tool != "EndConversation" {
		if denied.Form == rule.WholeTool {
			return Reason{Cause: ToolRemoved, Rule: denied}, nil
		}
		return Reason{Cause: DenyRule, Rule: denied}, nil
	}
	var reason Reason
	var parts []Part
	switch {
	case tool == rule.Bash || tool == rule.Monitor:
		reason, parts = j.newShellJudge().examine()
	case tool == rule.PowerShell:
		reason, parts = j.examinePowerShell()
	case rule.PathFamily(tool) == rule.Read:
		reason = j.examineRead(j.pathOfTool(j.Dir, j.call.Subject))
	case rule.PathFamily(tool) == rule.Edit:
		reason = j.examineEdit(j.pathOfTool(j.Dir, j.call.Subject))
	case tool == rule.WebFetch:
		reason = j.examineFetch()
	default:
		reason = j.examineNamed()
	}
	return j.withWholeTool(reason), parts
}

// withWholeTool lets a rule for the whole tool count, after the tool's own checks.
func (j *judge) withWholeTool(reason Reason) Reason {
	if reason.Cause.Refuses() {
		return reason
	}
	if asked := j.tool(settings.Ask, j.call); asked != nil && !j.skipsAsk(asked, reason) {
		return Reason{Cause: AskRule, Rule: asked}
	}
	if reason.Cause.Runs() || reason.Cause.OutranksAllows() {
		return reason
	}
	allows := j.matcher
	if reason.Cause == Outside && rule.PathFamily(j.call.Tool) != "" {
		// For a file tool, allow reads (*) as a path, which reaches no further than the project.
		allows = j.only(func(r *Rule) bool { return r.Spec == "" })
	}
	if allowed := allows.tool(settings.Allow, j.call); allowed != nil {
		return Reason{Cause: AllowRule, Rule: allowed}
	}
	return reason
}

// skipsAsk reports whether an ask for a whole tool gives way: to the sandbox, or to policy's own list of sites.
func (j *judge) skipsAsk(asked *Rule, reason Reason) bool {
	if asked.Form != rule.WholeTool {
		return false
	}
	if j.call.Tool != rule.WebFetch || reason.Cause != AllowRule || j.SwitchedOn(settings.FetchAllowsSkipAsk) == nil {
		return j.approvedBySandbox
	}
	isFromPolicy := func(r *Rule) bool { return r.File.Layer == layers.Managed }
	othersAsk := j.only(func(r *Rule) bool { return !isFromPolicy(r) }).tool(settings.Ask, j.call) != nil
	return !othersAsk && j.only(isFromPolicy).host(settings.Allow, j.call.Host()) != nil
}

// byRule asks the three lists in order.
func byRule(find func(settings.List) *Rule) (Reason, bool) {
	causes := [...]Cause{settings.Deny: DenyRule, settings.Ask: AskRule, settings.Allow: AllowRule}
	for _, list := range settings.Lists {
		if found := find(list); found != nil {
			return Reason{Cause: causes[list], Rule: found}, true
		}
	}
	return Reason{Cause: NoRule}, false
}

func (j *judge) examineFetch() Reason {
	host := j.call.Host()
	reason, ruled := byRule(func(list settings.List) *Rule { return j.host(list, host) })
	if !ruled && isDocsSite(host, j.call.Subject) {
		return Reason{Cause: DocsSite}
	}
	return reason
}

func (j *judge) examineNamed() Reason {
	tool := j.call.Tool
	name, _, _ := strings.Cut(j.call.Subject, " ")
	forms := []string{name, j.call.Subject}
	reason, ruled := byRule(func(list settings.List) *Rule { return j.anyForm(list, tool, forms) })
	switch {
	case tool == rule.Skill:
		return j.examineSkill(reason)
	case ruled:
		return reason
	case tool == "EnterWorktree" && j.entersOtherWorktree():
		return Reason{Cause: Outside, Path: j.Absolute(j.Dir, j.call.input("path").Str)}
	case tool == "AskUserQuestion" || tool == "ExitPlanMode":
		return Reason{Cause: NeedsPerson}
	case rule.IsFree(tool):
		return Reason{Cause: FreeTool}
	case rule.IsMCP(tool) && j.inPlan():
		return Reason{Cause: PlanHolds}
	}
	return reason
}

func (j *judge) entersOtherWorktree() bool {
	named := j.call.input("path").Str
	return named != "" && !host.Within(j.Absolute(j.Dir, named), j.Stack.TrustedFolder()+"/.claude/worktrees")
}
