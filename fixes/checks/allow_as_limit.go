package checks

import (
	"path"
	"slices"
	"strings"

	"permtui/fixes"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/advise"
	"permtui/resolve/compare"
	"permtui/resolve/launch"
	"permtui/resolve/rule"
)

var allowAsLimit = fixes.Check{
	ID:    "allow-as-limit",
	Title: "--allowedTools used as if it were a limit",
	Explanation: `
--allowedTools only adds to what runs without asking. It takes no tool away, and in Bypass mode it changes nothing.
	A list of Read, Grep and Glob does not make a run read-only: when Claude Code's GitHub Action answers a mention or
	tracks its progress, it accepts edits and allows commits by itself.
To take tools away, use --tools or --disallowedTools. To run only the listed commands, also leave Bypass mode.
	permtui checks workflows, dev containers, and the flags that you give it after --.`,
	Topics: []fixes.TopicLink{{Topic: fixes.Exposure, If: isWarningOrError}},
	Find:   findAllowsAsLimits,
}

func findAllowsAsLimits(a *fixes.Audit) {
	for _, l := range launch.All(a.Resolution) {
		if finding, isFound := allowAsLimitIn(l.Resolution, l.In, l.Site.Allowed, " in "+l.Site.Shown()); isFound {
			finding.File, finding.Kind = l.Site.File, l.Site.Name+" "+finding.Severity.String()
			a.Report(finding)
		}
	}
	if flags := a.Stack.File(layers.Flags); flags != nil && flags.FromArguments {
		in := resolve.Situation{Surface: a.Surface}
		if finding, isFound := allowAsLimitIn(a.Resolution, in, flags.Rules[settings.Allow], ""); isFound {
			finding.File = flags
			a.Report(finding)
		}
	}
}

// allowAsLimitIn looks for a call that the list leaves out and that runs all the same.
func allowAsLimitIn(
	r *resolve.Resolution, in resolve.Situation, list []settings.Entry, where redact.Text,
) (finding fixes.Finding, isFound bool) {
	texts := settings.Texts(list)
	names := func(tools ...string) bool {
		return slices.ContainsFunc(texts, func(text string) bool {
			tool, _, _ := strings.Cut(text, "(")
			return slices.Contains(tools, tool)
		})
	}
	// Nobody lists a tool that needs no approval, unless to leave out the others.
	spellsOutTools := names(rule.Read, "Grep", "Glob")
	mode := r.Starts[in.Surface].Intended()
	if !spellsOutTools && (list == nil || mode != settings.Bypass) {
		return finding, false
	}
	calls := []resolve.Call{resolve.ShellCall(compare.AnyProgram)}
	if !names(rule.Edit, rule.Write, "MultiEdit") {
		calls = append(calls, resolve.Call{Tool: rule.Write, Subject: path.Join(r.Stack.Project, compare.AnyFile)})
	}
	if !names(rule.WebFetch) {
		calls = append(calls, resolve.Call{Tool: rule.WebFetch, Subject: compare.AnyAddress})
	}
	if !names(rule.Bash) {
		calls = append(calls, resolve.ShellCall("git status"))
	}
	for _, call := range calls {
		verdict := r.Decide(call, in)
		if verdict.Decision != resolve.Allow || call.Tool == rule.Bash && slices.Contains(texts, rule.Bash) ||
			verdict.Rule != nil && slices.Contains(texts, verdict.Rule.Text) {
			continue
		}
		why := advise.Explain(r, call, verdict.Reason)
		if verdict.Cause == resolve.ByMode || mode == settings.Bypass {
			why = "the run starts in " + redact.Name(mode)
		}
		finding = fixes.Finding{Severity: fixes.Warning, Offset: list[0].Offset, Tag: "NOT A LIMIT"}
		if verdict.Cause == resolve.ReadOnly && mode != settings.Bypass {
			finding.Severity = fixes.Note
		}
		finding.Message = "--allowedTools" + where + " does not limit what Claude can do. `" + call.Shown(r.Stack) +
			"` is not in the list, but runs anyway (" + why + "). Only --tools and --disallowedTools take tools away."
		const how = "Name the tools that may stay with --tools, or those that must go with --disallowedTools. " +
			"To run only the commands in the list, also leave Bypass mode."
		finding.Fixes = []fixes.Fix{advice("See how to limit the tools", how, "permtui explain allow-as-limit")}
		return finding, true
	}
	return finding, false
}
