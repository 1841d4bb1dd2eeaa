package checks

import (
	"fmt"
	"slices"

	"permtui/fixes"
	"permtui/fixes/edit"
	"permtui/fixes/guess"
	"permtui/fixes/phrase"
	"permtui/fixes/plan"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/hooks"
)

var deadHook = fixes.Check{
	ID:    "dead-hook",
	Title: "A hook that never runs, or cannot stop a call",
	Explanation: `
A hook that fails does not stop the call, so you may never notice. The usual causes are:
- The matcher is a rule, such as Bash(git commit*). It takes only tool names. One rule may go in "if".
- The name of the tool or event is wrong. Both are case-sensitive.
- The hook has no "type", or is not in a "hooks" list under the matcher. In a plugin, one such mistake at PreToolUse
	or PermissionRequest disables all of its hooks.
- The script is missing or not executable, or its path has backslashes outside quotes or a ~ inside them.
- The script's path is relative. A hook runs in Claude's current folder, so it fails after the first cd.
- The command reads a variable that is never set, such as $CLAUDE_TOOL_INPUT. The call arrives as JSON on standard
	input, which can be read once. The command is in tool_input.command.
- The hook exits 1, or answers "continue": false or "decision": "deny". Only exit 2 or the right JSON blocks a call.
- The hook answers allow whenever it has no objection, which skips the permission prompt.
- The hook is async, or another file switches hooks off.
A fixed hook starts to run, so there is no recommended fix. permtui runs nothing here. It reads scripts in the
	repository and, with your consent, those in ~/.claude/hooks and ~/.claude/scripts.`,
	Fixes:  []fixes.FixID{fixes.FixRewrite},
	Topics: []fixes.TopicLink{{Topic: fixes.Exposure, If: isWarningOrError}},
	Find:   findDeadHooks,
}

// isSomebodyElses reports whether a hook is permtui's or an installed plugin's, which the user cannot fix.
func isSomebodyElses(hook hooks.Hook) bool {
	return hook.IsOwn() || hook.Plugin != nil && !hook.File.FromRepository()
}

func findDeadHooks(a *fixes.Audit) {
	isReported := map[resolve.Place]bool{}
	own := slices.DeleteFunc(hooks.Written(a.AsTrusted()), isSomebodyElses)
	for _, hook := range own {
		fault := guess.WhyHookFails(a.Resolution, hook)
		place := resolve.Place{File: hook.File, Offset: hook.Offset}
		if fault.IsOfGroup && hook.File.Format != layers.Markdown {
			place.Offset = hook.GroupOffset
		}
		if fault.Why == "" || isReported[place] {
			continue
		}
		isReported[place] = true
		finding := fixes.Finding{
			Severity: fixes.Warning,
			File:     hook.File,
			Offset:   place.Offset,
			Tag:      "BROKEN HOOK",
			Exposes:  fault.MeantToBlock,
			OptIn:    fixes.NeedsCheckName,
			Kind:     fmt.Sprint(hook.Event, " ", hook.Matcher, " ", hook.Line()),
			Message:  "This " + redact.Show(string(hook.Event)) + " hook " + fault.Why + ".",
		}
		if fault.IsUnsure {
			finding.Severity, finding.Exposes = fixes.Note, false
		}
		if fault.Repair != nil {
			repair := func(p *plan.Plan) { p.EditAsFound(hook.File, fault.Repair) }
			finding.Fixes = ifEditable(hook.File, fixes.Fix{ID: fixes.FixRewrite, Label: fault.Label, Edit: repair})
		}
		a.Report(finding)
	}
	findRelativeScripts(a, own)
	findDroppedHooks(a)
}

// findRelativeScripts gives each file one finding, and another for the hooks that cannot decide a call.
func findRelativeScripts(a *fixes.Audit, all []hooks.Hook) {
	const ofDeciding, ofOthers = "relative guard", "relative"
	var found groups
	repairs := map[*settings.Entry]func(*edit.Doc) error{}
	for _, hook := range all {
		script, fault := guess.WhyHookFailsAfterCd(a.Resolution, hook)
		if fault.Why == "" {
			continue
		}
		key := groupKey{file: hook.File, kind: ofOthers, optIn: fixes.NeedsCheckName}
		if hook.Decides() {
			key.kind = ofDeciding
		}
		item := other(string(hook.Event)+": "+script, hook.Offset, fault.Why)
		repairs[item.Other] = fault.Repair
		found.add(key, item)
	}
	anchor := func(g *group) func(*plan.Plan, []fixes.Item) {
		return func(p *plan.Plan, items []fixes.Item) {
			// The last goes first, so that the offsets before it stay true.
			p.EditAsFound(g.file, func(doc *edit.Doc) (err error) {
				for _, item := range slices.Backward(items) {
					if repair := repairs[item.Other]; repair != nil && err == nil {
						err = repair(doc)
					}
				}
				return err
			})
		}
	}
	for _, g := range found {
		message := g.plural("This hook names its script", phrase.Count(len(g.items), "hook")+" name their scripts") +
			" by a relative path, which stops working once Claude changes folder with cd."
		finding := g.finding(fixes.Note, "BROKEN HOOK", message)
		if g.kind == ofDeciding {
			finding.Severity = fixes.Warning
		}
		if slices.ContainsFunc(g.items, func(item fixes.Item) bool { return repairs[item.Other] != nil }) {
			label := "Start " + g.plural("the path", "each path") + " at $CLAUDE_PROJECT_DIR"
			finding.Fixes = ifEditable(g.file, g.fixOfEach(fixes.FixRewrite, label, anchor(g)))
		}
		a.Report(finding)
	}
}
