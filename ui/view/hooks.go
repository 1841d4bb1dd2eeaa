package view

import (
	"cmp"

	"permtui/fixes/phrase"
	"permtui/fixes/project"
	"permtui/layers/redact"
	"permtui/resolve"
	"permtui/resolve/hooks"
	"permtui/ui/styled"
)

// HookRemark says what came of giving the call to a hook. It is empty if that was not done.
func HookRemark(a *project.Answer, hook hooks.Hook) redact.Text {
	const longest = 300
	answer := a.HookAnswer(hook)
	if answer == nil {
		return ""
	}
	var said []redact.Text
	if answer.Defers {
		said = append(said, "it says defer, so the run stops here until it is resumed")
	} else if answer.HasDecided {
		said = append(said, "it says "+redact.Name(answer.Decision))
	}
	if answer.Input != "" {
		rewritten := resolve.NewCall(a.Call.Tool, []byte(answer.Input))
		said = append(said, "it rewrites the call to "+rewritten.Shown(a.Stack))
	}
	if answer.Remark != "" {
		said = append(said, a.Show(answer.Remark))
	}
	return styled.Plain.Of(cmp.Or(redact.Join(said, ": "), "it leaves the decision to Claude Code")).Cut(longest).Text()
}

func hookList(a *project.Answer) (list List) {
	const most = 10
	for _, hook := range AtMost(a.Hooks, most) {
		list.add(styled.Key.Of("hook").Fit(partIndent), hookTitle(a.Resolution, hook).Add(styled.Plain, " sees this call"))
		if remark := HookRemark(a, hook); remark != "" {
			list.add(styled.Indent(partIndent), styled.Plain.Of(remark))
		}
	}
	if more := len(a.Hooks) - most; more > 0 {
		list.add(nil, styled.Faint.Of("and "+phrase.Count(more, "more hook")))
	}
	return list
}

func hookTitle(r *resolve.Resolution, hook hooks.Hook) styled.Line {
	title := redact.Show(string(hook.Event))
	if hook.Plugin != nil {
		title += " of the plugin " + redact.Show(hook.Plugin.Name)
	}
	return styled.Strong.Of(title).Add(styled.Plain, " ("+r.Where(hook.Place())+")")
}

// HookCommands shows what running the hooks of a call would run.
func HookCommands(a *project.Answer) (list List) {
	for _, hook := range hooks.Selecting(a.Resolution, a.Call, a.In) {
		command := styled.Key.Of(hook.ShownCommand())
		if why := hooks.WhyNotRun(a.Resolution, hook, a.Call); why != "" {
			command = styled.Faint.Of("permtui will not run this one, because " + why + ".")
		}
		list.add(nil, hookTitle(a.Resolution, hook))
		list.add(styled.Indent(2), command)
	}
	return list
}
