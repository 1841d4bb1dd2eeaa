package checks

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"permtui/fixes"
	"permtui/fixes/guess"
	"permtui/fixes/phrase"
	"permtui/fixes/plan"
	"permtui/layers"
	"permtui/layers/jsondoc"
	"permtui/layers/redact"
	"permtui/layers/schema"
	"permtui/layers/settings"
	"permtui/resolve"
)

const fixRepair fixes.FixID = "repair"

var rejectedFile = fixes.Check{
	ID:    "rejected-file",
	Title: "A mistake makes Claude Code ignore a whole file",
	Explanation: `
Claude Code reads strict JSON. A comment, a trailing comma, an unknown mode or one value of the wrong type, even
	"model": 5, makes it ignore the whole file, deny rules included. So does a size over 2 MiB. With -p nothing
	tells you. A byte-order mark, CRLF, unknown keys and single bad rules do no harm.
In managed settings, a bad value is dropped or made strict, and bad syntax stops Claude Code from starting.
A project's .mcp.json is strict JSON too, with its servers under "mcpServers". A malformed server is skipped.
A skill, command or subagent loses all of its frontmatter if that does not parse or is too large. This is a warning
	if the frontmatter names tools, hooks or a mode. A file that permtui cannot read is an error.
permtui repairs a file if it is clear what was meant. Otherwise it gives the line, column and cause.`,
	Fixes:  []fixes.FixID{fixRepair, fixes.FixRemove},
	Topics: []fixes.TopicLink{{Topic: fixes.Prompts}, {Topic: fixes.BrokenFiles}},
	Find:   findRejectedFiles,
}

func findRejectedFiles(a *fixes.Audit) {
	for _, f := range a.Stack.Files {
		if len(f.Faults) == 0 || f.Layer.IsEditors() && f.State == layers.Rejected && !f.Editor.Configured {
			continue
		}
		fault := faultToName(f)
		finding := fixes.Finding{
			Severity: fixes.Error,
			File:     f,
			Offset:   fault.Offset,
			Tag:      "REJECTED",
			Message:  rejection(f, fault),
		}
		if f.State == layers.Loaded || f.Layer.IsEditors() {
			finding.Severity = fixes.Warning
		}
		for _, r := range slices.Concat(a.Rules[settings.Deny], a.Rules[settings.Ask]) {
			if r.File == f && r.Status == resolve.Lost {
				finding.Items = append(finding.Items, fixes.Item{Rule: r, Why: "this " + redact.Name(r.List) + " rule is ignored"})
				finding.Exposes = true
			}
		}
		if _, isLone := lone(finding.Items); isLone {
			finding.Message += " " + subjectOf(finding.Items) + " protects nothing."
		} else if n := len(finding.Items); n > 0 {
			finding.Message += redact.Sprintf(" Its %s %s nothing.",
				phrase.Count(n, "deny or ask rule"), phrase.Plural(n, "protects", "protect"))
		}
		finding.Fixes, finding.OptIn = rejectionFixes(f, fault)
		a.Report(finding)
	}
	findUnreadableExtras(a)
	findSkippedServers(a)
	findUnparsedFrontmatter(a)
}

func rejection(f *layers.File, fault settings.Fault) redact.Text {
	place := redact.Sprintf("line %d, column %d", f.Line(fault.Offset), f.Column(fault.Offset))
	switch {
	case f.State == layers.Unreadable:
		return "permtui cannot read this file, so its answers may be wrong: " + fault.Cause + "."
	case f.State == layers.Loaded:
		return "Claude Code ignores one of these managed settings, or uses a stricter value, because " + fault.Cause + "."
	case f.IsMandatory():
		return "Claude Code does not start, because this managed settings file has " + fault.Cause + " (" + place + ")."
	case f.Layer.IsEditors():
		return "The editor's settings do not parse: " + fault.Cause + " (" + place + ")."
	case fault.Size:
		return "Claude Code ignores this whole file, because it has " + fault.Cause + "."
	case fault.Key != nil:
		return "Claude Code ignores this whole file, because " + fault.Cause + " (" + place + ")."
	}
	return "Claude Code ignores this whole file, because it has " + fault.Cause + " (" + place + ")."
}

func rejectionFixes(f *layers.File, fault settings.Fault) ([]fixes.Fix, fixes.OptIn) {
	_, repairable := repairs(f)
	switch {
	case repairable:
		edit := func(p *plan.Plan) { repairFile(p, f) }
		return []fixes.Fix{{ID: fixRepair, Label: "Repair it", Edit: edit}}, fixes.Automatic
	case dispensable(fault):
		const label = "Remove that value, so that the file loads"
		edit := func(p *plan.Plan) { removeWrongValues(p, f) }
		return []fixes.Fix{{ID: fixes.FixRemove, Label: label, Edit: edit}}, fixes.NeedsCheckName
	}
	return nil, fixes.Automatic
}

// removeWrongValues removes those that can be spared and have no repair, and repairs what it can of the rest.
func removeWrongValues(p *plan.Plan, f *layers.File) {
	for _, fault := range f.Faults {
		if dispensable(fault) && repairOf(f, fault) == nil {
			p.Delete(f, fault.Key)
		}
	}
	repairFile(p, f)
}

// dispensable reports whether a wrong value may be removed: it holds nothing that was meant to protect.
func dispensable(fault settings.Fault) bool {
	if fault.Key == nil || settings.IsDecidingEvent(fault.Key[0]) {
		return false
	}
	last := fault.Key[len(fault.Key)-1]
	return !slices.Contains([]string{settings.KeyHooks, settings.KeySandbox, settings.KeyAutoMode}, fault.Key[0]) &&
		!slices.Contains([]string{"deny", "ask", settings.KeyPermissions}, last)
}

// repairs reports whether the file's syntax, or else every wrong value, has one clear reading.
func repairs(f *layers.File) (repaired string, repairable bool) {
	if f.State != layers.Rejected || f.Format != layers.ClaudeJSON {
		return "", false
	}
	if !f.Document().Exists() {
		_, repaired = jsondoc.Diagnose(f.Source())
		return repaired, repaired != "" && !strings.Contains(repaired, "\x00")
	}
	return "", !slices.ContainsFunc(f.Faults, func(fault settings.Fault) bool { return repairOf(f, fault) == nil })
}

// repairFile repairs the syntax, and then the values that this brings to light.
func repairFile(p *plan.Plan, f *layers.File) {
	if repaired, _ := repairs(p.Current(f)); repaired != "" {
		p.SetText(f, repaired)
	}
	f = p.Current(f)
	for _, fault := range f.Faults {
		if repair := repairOf(f, fault); repair != nil {
			repair(p)
		}
	}
}

// repairOf returns the edit for a wrong value, or nil if its meaning is not clear.
func repairOf(f *layers.File, fault settings.Fault) func(*plan.Plan) {
	if fault.Key == nil {
		return nil
	}
	value := jsondoc.Find(f.Document(), fault.Key...)
	isUnsetLock := guess.IsLock(fault.Want) && value.Type == gjson.False
	if value.Type == gjson.Null || isUnsetLock || fault.Want.Words() != nil && value.Raw == `""` {
		return func(p *plan.Plan) { p.Delete(f, fault.Key) }
	}
	if raw := guess.RightValue(value, fault.Key...); raw != "" && raw != value.Raw {
		return func(p *plan.Plan) { p.Set(f, fault.Key, raw) }
	}
	underHooks := []string{settings.KeyHooks, fault.Key[0]}
	isStrayHook := len(fault.Key) == 1 && settings.IsDecidingEvent(fault.Key[0]) && schema.Of(underHooks...).Fits(value)
	if isStrayHook && !jsondoc.Find(f.Document(), underHooks...).Exists() {
		return func(p *plan.Plan) {
			p.Set(f, underHooks, value.Raw)
			p.Delete(f, fault.Key)
		}
	}
	return nil
}

// faultToName is the first fault if all can be repaired, and else one that stands in the way of that.
func faultToName(f *layers.File) settings.Fault {
	if _, repairable := repairs(f); repairable {
		return f.Faults[0]
	}
	for _, fault := range f.Faults {
		if fault.Key != nil && repairOf(f, fault) == nil {
			return fault
		}
	}
	if f.Faults[0].Key == nil {
		return f.Faults[len(f.Faults)-1]
	}
	return f.Faults[0]
}
