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
	Title: "A hook that does not fire, or does not guard",
	Explanation: `
A hook that fails does not stop the call, so a broken guard looks just like one that approves. The usual causes:
- The matcher holds rule syntax, such as Bash(git commit*). It takes only tool names; the rule goes in "if".
- The matcher names no tool, or the event has another name. Both are case-sensitive. "if" takes one rule.
- The hook is not in a "hooks" list of its own under the matcher, or has no "type". In a plugin, one such
	fault at PreToolUse or PermissionRequest drops all of its hooks.
- The script is missing, or is not executable. Its path has backslashes outside quotes, or a ~ inside them.
- The script's path is relative. A hook runs in the folder that Claude is in, so it fails after the first cd.
- The command reads a variable such as $INPUT or $CLAUDE_TOOL_INPUT, which nobody sets. The call comes as JSON on
	standard input, which can be read once, and the command is in tool_input.command.
- The guard exits 1, or answers "continue": false or "decision": "deny". Only exit 2 blocks, or JSON in the right
	form.
- The guard answers allow wherever it has no objection. That skips the permission prompt.
- The guard is async, or another file switches hooks off.

A hook that is fixed starts to run, so no fix is a default one. permtui runs nothing. It reads a script that lies in
	the repository and, once it may read your files, one of your own hooks in ~/.claude/hooks or ~/.claude/scripts.`,
	Fixes:  []fixes.FixID{fixes.FixRewrite},
	Topics: []fixes.TopicLink{{Topic: fixes.Exposure, If: isWarningOrError}},
	Find:   findDeadHooks,
}

func findDeadHooks(a *fixes.Audit) {
	isReported := map[resolve.Place]bool{}
	own := slices.DeleteFunc(hooks.Written(a.AsTrusted()), func(hook hooks.Hook) bool {
		return hook.IsOwn() || hook.Plugin != nil && !hook.File.FromRepository() // somebody else's to fix
	})
	for _, hook := range own {
		fault := guess.WhyHookIsDead(a.Resolution, hook)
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
			Tag:      "DEAD HOOK",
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
	const ofGuards, ofOthers = "relative guard", "relative"
	var found groups
	repairs := map[*settings.Entry]func(*edit.Doc) error{}
	for _, hook := range all {
		script, fault := guess.WhyHookFailsAfterCd(a.Resolution, hook)
		if fault.Why == "" {
			continue
		}
		key := groupKey{file: hook.File, kind: ofOthers, optIn: fixes.NeedsCheckName}
		if hook.Decides() {
			key.kind = ofGuards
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
			" by a relative path, which leads nowhere once Claude has run cd."
		finding := g.finding(fixes.Note, "DEAD HOOK", message)
		if g.kind == ofGuards {
			finding.Severity = fixes.Warning
		}
		if slices.ContainsFunc(g.items, func(item fixes.Item) bool { return repairs[item.Other] != nil }) {
			label := "Start " + g.plural("the path", "each path") + " at $CLAUDE_PROJECT_DIR"
			finding.Fixes = ifEditable(g.file, g.fixOfEach(fixes.FixRewrite, label, anchor(g)))
		}
		a.Report(finding)
	}
}
