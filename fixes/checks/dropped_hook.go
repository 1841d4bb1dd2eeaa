package checks

import (
	"slices"

	"github.com/tidwall/gjson"

	"permtui/fixes"
	"permtui/layers"
	"permtui/layers/jsondoc"
	"permtui/layers/redact"
	"permtui/layers/schema"
	"permtui/layers/settings"
)

// findDroppedHooks is the part of dead-hook for what Claude Code passes over for its shape. At an event that decides
// calls, the same shape rejects the whole file.
func findDroppedHooks(a *fixes.Audit) {
	var found groups
	for _, f := range a.Stack.Files {
		if f.Format != layers.ClaudeJSON || f.State != layers.Loaded || f.Layer == layers.Managed {
			continue
		}
		key := groupKey{file: f, kind: "shape"}
		events := jsondoc.Find(f.Document(), settings.KeyHooks)
		if events.IsArray() && !isEmpty(events) {
			found.add(key, other(settings.KeyHooks, events.Index, "must be an object in { }"))
		}
		for event, list := range jsondoc.Members(events) {
			isReportedByName := func(hook settings.Hook) bool {
				return string(hook.Event) == event.Str && !slices.Contains(settings.Events, event.Str)
			}
			if isRemark(event.Str) || isComment(event.Str) || isEmpty(list) || list.Type == gjson.Null ||
				slices.ContainsFunc(f.Hooks, isReportedByName) {
				continue
			}
			for _, wrong := range schema.Check(list, settings.KeyHooks, event.Str) {
				found.add(key, other(wrong.Name, wrong.Offset, redact.Show(wrong.Cause)))
			}
		}
	}
	for _, plugin := range a.Stack.Plugins {
		if plugin.HookFault != nil && isJudged(a, plugin) {
			a.Report(droppedPlugin(plugin))
			continue
		}
		for _, f := range plugin.Files[1:] { // the first is its manifest
			for key, value := range jsondoc.Members(jsondoc.Root(jsondoc.Plain(f.Source(), jsondoc.Strict))) {
				if slices.Contains(settings.Events, key.Str) && f.State == layers.Loaded && isJudged(a, plugin) {
					found.add(groupKey{file: f, kind: "shape"}, other(key.Str, value.Index, `belongs under "hooks"`))
				}
			}
		}
	}
	for _, g := range found {
		const shape = `"hooks": {"EVENT": [{"matcher": "…", "hooks": [{"type": "command", "command": "…"}]}]}`
		message := "Claude Code ignores " + g.plural("this hook", "these hooks") + ". The right form is " + shape + "."
		a.Report(g.finding(fixes.Warning, "BROKEN HOOK", message))
	}
}

func droppedPlugin(plugin *layers.Plugin) fixes.Finding {
	fault := plugin.HookFault
	return fixes.Finding{
		Severity: fixes.Warning,
		File:     fault.File,
		Offset:   fault.Offset,
		Tag:      "BROKEN HOOK",
		Exposes:  true,
		Kind:     "plugin",
		Message:  "No hook of the plugin " + redact.Show(plugin.Name) + " runs, because " + fault.Cause + ".",
	}
}
