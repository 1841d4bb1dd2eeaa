package checks

import (
	"slices"

	"github.com/tidwall/gjson"

	"permtui/fixes"
	"permtui/fixes/plan"
	"permtui/layers"
	"permtui/layers/jsondoc"
	"permtui/layers/redact"
	"permtui/layers/settings"
)

// The rest of rejected-file: skills, commands, subagents, plugins and MCP servers.

// findUnreadableExtras reports each file that may grant anything, since permtui could not read it.
func findUnreadableExtras(a *fixes.Audit) {
	files := slices.Clone(a.Stack.ServerFiles)
	for _, plugin := range a.Stack.Plugins {
		if isJudged(a, plugin) {
			files = append(files, plugin.Files...)
		}
	}
	for _, e := range a.Stack.Extensions {
		if isJudged(a, e.Plugin) {
			files = append(files, e.File)
		}
	}
	for _, f := range files {
		finding := fixes.Finding{Severity: fixes.Error, File: f, Tag: "NOT READ"}
		switch {
		case f.State == layers.Unreadable:
			finding.Message = rejection(f, f.Faults[0])
		case f.State == layers.NotRead && f.Escapes && f.Format == layers.Markdown:
			finding.Severity = fixes.Warning
			finding.Message = "This is a link that leads out of the repository, so permtui cannot tell what it allows " +
				"until you let it read your own files."
		case f.State == layers.Rejected && slices.Contains(a.Stack.ServerFiles, f):
			finding = rejectedServers(f)
		case f.State == layers.Rejected:
			finding.Severity = fixes.Warning
			finding.Tag = "REJECTED"
			finding.Message = "Claude Code ignores this file of a plugin, because " + f.Faults[0].Cause + "."
		default:
			continue
		}
		a.Report(finding)
	}
}

func findUnparsedFrontmatter(a *fixes.Audit) {
	for _, e := range a.Stack.Extensions {
		if e.Unparsed == "" || !isJudged(a, e.Plugin) {
			continue
		}
		finding := fixes.Finding{Severity: fixes.Note, File: e.File, Tag: "REJECTED"}
		finding.Message = "Claude Code misreads this " + redact.Name(e.Kind) + ", because " + e.Unparsed + "."
		if e.LosesPermissions {
			finding.Severity = fixes.Warning
			finding.Message += " What it says about permissions is probably ignored, but permtui cannot be sure."
		}
		a.Report(finding)
	}
}

// isJudged leaves out a plugin that is off. One that the repository brings counts, as it only waits for trust.
func isJudged(a *fixes.Audit, plugin *layers.Plugin) bool {
	return plugin == nil || a.PluginIsOn(plugin) || plugin.Files[0].FromRepository()
}

func rejectedServers(f *layers.File) fixes.Finding {
	fault := f.Faults[0]
	finding := fixes.Finding{
		Severity: fixes.Error,
		File:     f,
		Offset:   fault.Offset,
		Tag:      "REJECTED",
		OptIn:    fixes.NeedsCheckName, // its servers begin to start
		Message:  rejection(f, fault) + " None of its MCP servers starts.",
	}
	var repair func(*plan.Plan)
	const editorsKey = "servers" // as VS Code's mcp.json has it
	if _, repaired := jsondoc.Diagnose(f.Source()); repaired != "" && !f.Document().Exists() {
		repair = func(p *plan.Plan) { p.SetText(f, repaired) }
	} else if f.Document().Get(editorsKey).IsObject() {
		repair = func(p *plan.Plan) { p.Move(f, []string{editorsKey}, f, []string{settings.KeyServers}) }
	}
	if repair != nil {
		finding.Fixes = []fixes.Fix{{ID: fixRepair, Label: "Repair it", Edit: repair}}
	}
	return finding
}

// findSkippedServers finds the servers of a sound .mcp.json that Claude Code leaves out for their shape.
func findSkippedServers(a *fixes.Audit) {
	var found groups
	for _, server := range a.Stack.Servers() {
		if why := whyServerIsSkipped(gjson.Parse(server.Raw)); why != "" && server.File.Format == layers.ServersJSON {
			found.add(groupKey{file: server.File, kind: "servers"}, other(server.Name, server.Offset, why))
		}
	}
	for _, g := range found {
		message := "Claude Code does not start " + g.plural("this MCP server.", "these MCP servers.")
		a.Report(g.finding(fixes.Warning, "NOT STARTED", message))
	}
}

func whyServerIsSkipped(server gjson.Result) redact.Text {
	kind, args := server.Get("type").Str, server.Get("args")
	isNotText := func(value gjson.Result) bool { return value.Type != gjson.String }
	switch {
	case kind != "" && kind != "stdio":
		return ""
	case kind == "" && server.Get("url").Exists() && !server.Get("command").Exists():
		return `its "url" needs "type": "http" beside it`
	case server.Get("command").Str == "":
		return `it needs a "command" that is a string`
	case args.Exists() && (!args.IsArray() || slices.ContainsFunc(args.Array(), isNotText)):
		return `its "args" must be a list of strings`
	}
	return ""
}
