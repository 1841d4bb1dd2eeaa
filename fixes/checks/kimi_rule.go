package checks

import (
	"slices"
	"strings"

	"permtui/fixes"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/agent"
	"permtui/resolve/rule"
)

var kimiRule = fixes.Check{
	ID:    "kimi-rule",
	Title: "A Kimi Code rule that matches the wrong calls",
	Explanation: `
Kimi Code's rules look like Claude Code's but are file globs, matched against the whole line. The git:* form does
	not work, WebFetch is called FetchURL, and a path does not start with two slashes.
A * stops at a slash, and ** at a name that starts with a dot. So Bash(rm -rf *) misses rm -rf /srv/x, and */**
	still misses rm -rf src/.git. The pattern *([^/]|/) matches any text. Put it before the command too, or the rule
	misses ls && rm -rf src.
An allow rule that ends in a wildcard also approves whatever follows &&.`,
	Topics: []fixes.TopicLink{{Topic: fixes.OtherAgentsReach, If: isWarningOrError}},
	Find:   func(a *fixes.Audit) { reportAgentRules(a, agent.Kimi{}, judgeKimiRule) },
}

func judgeKimiRule(kimi *agent.Resolved, r *agent.Rule) ruleFault {
	tool, spec := r.Parts()
	isPlainName := !strings.ContainsAny(tool, "*?{[") && !rule.IsMCP(tool)
	isMisspelt := func(known string) bool { return known != tool && strings.EqualFold(known, tool) }
	namesScript := strings.Contains(spec, " run ") // which may be test:unit
	switch {
	case r.Status == resolve.Inert:
		return neverMatches(r, "this file cannot have this scope or form. Write [[permission.rules]] with no scope")
	case r.Status != resolve.InEffect:
		return ruleFault{}
	case tool == rule.WebFetch || strings.HasPrefix(spec, "domain:"):
		return neverMatches(r, "the tool is called FetchURL, and its pattern must match the whole address")
	case isPlainName && slices.ContainsFunc(agent.KimiTools, isMisspelt):
		return neverMatches(r, "tool names are case-sensitive")
	case tool == rule.Bash && strings.HasSuffix(spec, ":*") && !namesScript:
		better := strings.TrimSuffix(spec, ":*") // a wildcard would let an allow approve whatever follows
		if r.List != settings.Allow {
			better = agent.AnyText + better + agent.AnyText
		}
		return neverMatches(r, ":* works only in Claude Code. Write "+redact.Show("Bash("+better+")"))
	case tool == rule.Bash:
		return judgeKimiCommand(kimi, r, spec)
	case strings.HasPrefix(spec, "//"):
		return neverMatches(r, "in Kimi Code an absolute path starts with one slash")
	case strings.HasSuffix(spec, "/"):
		return neverMatches(r, "no file's name ends in a slash. After it, add "+agent.AnyText)
	}
	ending, isEnding := strings.CutPrefix(spec, "*")
	if isEnding && ending != "" && r.List != settings.Allow && isPlainName && !strings.ContainsAny(ending, "*?[{(/") {
		inAFolder := resolve.Call{Tool: tool, Subject: "src/app" + ending}
		return kimiGap(kimi, r, tool+"("+agent.AnyText+ending+")", inAFolder)
	}
	folder, isFolder := strings.CutSuffix(spec, "/**")
	if !isFolder || r.List == settings.Allow || !isPlainName || strings.ContainsAny(folder, "*?[{(!") {
		return ruleFault{}
	}
	hiddenFile := resolve.Call{Tool: tool, Subject: folder + "/.hidden-file"}
	return kimiGap(kimi, r, tool+"("+folder+"/"+agent.AnyText+")", hiddenFile)
}

func judgeKimiCommand(kimi *agent.Resolved, r *agent.Rule, spec string) ruleFault {
	start := strings.TrimRight(strings.TrimSuffix(spec, agent.AnyText), "*/")
	if start == "" || strings.ContainsAny(start, `*?[{(!\`) {
		return ruleFault{}
	}
	command := strings.TrimSpace(start)
	if r.List == settings.Allow {
		compound := command + " src && rm -rf build"
		if kimi.Decide(resolve.ShellCall(compound)).Rule != r {
			return ruleFault{}
		}
		why := quoted(compound) + " runs without asking. Allow each whole command instead"
		return ruleFault{fixes.Warning, "TOO BROAD", "approves a whole line, whatever follows its command", why}
	}
	better := "Bash(" + agent.AnyText + command + agent.AnyText + ")"
	if start == spec {
		return kimiGap(kimi, r, better, resolve.ShellCall("ls && "+command))
	}
	withSlash, withDot := resolve.ShellCall(command+" src/app"), resolve.ShellCall(command+" src/.cache")
	return kimiGap(kimi, r, better, withSlash, withDot, resolve.ShellCall("ls && "+command+" src"))
}

// kimiGap finds a call that a restriction is meant for, and that no rule stops. It is a note if the call still asks.
func kimiGap(kimi *agent.Resolved, r *agent.Rule, better string, calls ...resolve.Call) ruleFault {
	for _, call := range calls {
		verdict := kimi.Decide(call)
		if verdict.Decision == resolve.Deny || r.List == settings.Ask && verdict.Decision == resolve.Ask {
			continue
		}
		if r.List == settings.Ask && kimi.SkipsAsks() {
			return ruleFault{}
		}
		why := quoted(call.Typed()) + " " + verdict.Decision.Fate() + ". Write " + redact.Show(better)
		fault := ruleFault{fixes.Note, "HAS GAPS", "misses some calls that it is meant for", why}
		if verdict.Decision == resolve.Allow {
			fault.severity = fixes.Warning
		}
		return fault
	}
	return ruleFault{}
}
