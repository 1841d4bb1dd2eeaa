package checks

import (
	"path"
	"slices"
	"strings"

	"permtui/fixes"
	"permtui/fixes/guess"
	"permtui/fixes/plan"
	"permtui/layers"
	"permtui/layers/host"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/compare"
	"permtui/resolve/rule"
	"permtui/resolve/sandbox"
)

// The parts of inert-rule, wrong-anchor and leaky-deny that judge the sandbox's lists.

// findExactExclusions finds an entry of excludedCommands that lacks its wildcard.
func findExactExclusions(a *fixes.Audit) {
	const ofProgram, ofCommand = "excluded program", "excluded command"
	var found groups
	for _, exact := range guess.ExactExclusions(a.Resolution) {
		key := groupKey{file: exact.File, kind: ofProgram, optIn: fixes.NeedsCheckName}
		// A script, or a program with its arguments, may be meant just as it stands.
		if !guess.NamesOnlyAnAction(exact.Value) {
			key.kind = ofCommand
		}
		item := other(exact.Value, exact.Offset, "with arguments it stays in the sandbox")
		item.Rewrites = []string{exact.Value + " *"}
		found.add(key, item)
	}
	for _, g := range found {
		message := g.plural("This entry", "These entries") + " of " + redact.Name(settings.Excluded) +
			g.plural(" has no wildcard, so it matches", " have no wildcard, so each matches") + " only that exact command."
		severity := fixes.Warning
		if g.kind == ofCommand {
			severity = fixes.Note
		}
		a.Report(g.finding(severity, "FAULTY", message, rewriteValuesFix(g)))
	}
}

// findUnusedSandboxSettings finds limits for a sandbox that no file switches on or off.
func findUnusedSandboxSettings(a *fixes.Audit) {
	s := a.Sandbox
	if s.Configured == nil || s.Enabled.File != nil || a.Provisional() {
		return
	}
	hasLimits := slices.ContainsFunc(settings.SandboxLists[:], func(list settings.SandboxList) bool {
		return len(s.Configured.Sandbox.Lists[list]) > 0
	})
	if !hasLimits && s.AutoAllow.File == nil {
		return
	}
	enable := func(p *plan.Plan) { p.Set(s.Configured, settings.Sandbox.Facts().Key, "true") }
	a.Report(fixes.Finding{
		Severity: fixes.Note,
		File:     s.Configured,
		Offset:   s.Configured.Document().Get(settings.KeySandbox).Index,
		Tag:      "NO EFFECT",
		Kind:     "idle sandbox",
		OptIn:    fixes.NeedsFixName,
		Message:  "These sandbox settings do nothing, since no file sets sandbox.enabled.",
		Fixes:    []fixes.Fix{{ID: fixes.FixAdd, Label: "Switch the sandbox on", Edit: enable}},
	})
}

// findSandboxForcedOn finds a sandbox that is switched off in vain. Recorded on 2.1.358: the scrub starts bubblewrap.
func findSandboxForcedOn(a *fixes.Audit) {
	off := a.Sandbox.Enabled
	if off.File == nil || off.On || !a.Scrubs() || a.Stack.OS != host.Linux {
		return
	}
	a.Report(fixes.Finding{
		Severity: fixes.Warning,
		File:     off.File,
		Offset:   off.Offset,
		Tag:      "NO EFFECT",
		Kind:     "scrubbed sandbox",
		Message: "The sandbox is switched off, but " + settings.ScrubVariable + " still runs each command in " +
			"bubblewrap. Where that cannot start, as in many containers, every command fails.",
	})
}

// findSkippedWildcards finds the entries that this machine's sandbox passes over.
func findSkippedWildcards(a *fixes.Audit) {
	if !a.Sandbox.Enabled.On || a.Sandbox.SkipsFiles.On || !a.Stack.Consent.Settings {
		return
	}
	var found groups
	absolute := func(f *layers.File, p string) string { return a.Absolute(a.SourceDir(f), strings.TrimSuffix(p, "/**")) }
	for _, list := range []settings.SandboxList{settings.Writable, settings.Unwritable} {
		for _, entry := range a.Sandbox.List(list, absolute) {
			if entry.File != nil && entry.Pattern != "" && !a.Sandbox.Enforces(list, entry) {
				item := shownItem(redact.Name(list)+" "+a.Stack.Tilde(entry.Value), entry.Offset, "")
				found.add(groupKey{file: entry.File, kind: "sandbox wildcard"}, item)
			}
		}
	}
	for _, g := range found {
		const message = "On Linux the sandbox ignores wildcards in allowWrite and denyWrite. Name each file or folder."
		a.Report(g.finding(fixes.Warning, "NO EFFECT", message))
	}
}

// findLocalDomains finds localhost among the sandbox's domains. It is only a note, since a file may serve macOS too.
func findLocalDomains(a *fixes.Audit) {
	if !a.Sandbox.Enabled.On || a.Stack.OS != host.Linux || !a.Stack.Consent.Settings {
		return
	}
	var found groups
	for _, entry := range a.SandboxLists()[settings.Domains] {
		if entry.File != nil && !entry.ByRule && settings.IsThisMachine(entry.Value) {
			found.add(groupKey{file: entry.File, kind: "local domain"}, other(entry.Value, entry.Offset, ""))
		}
	}
	for _, g := range found {
		const message = "On Linux the sandbox has a localhost of its own, so allowedDomains cannot open a server on this " +
			"machine. Name the commands that need it in excludedCommands."
		a.Report(g.finding(fixes.Note, "NO EFFECT", message))
	}
}

// findRelativeSandboxPaths finds a path in user settings that was meant for each project.
// Recorded: "sandbox list: relative in the user file".
func findRelativeSandboxPaths(a *fixes.Audit) {
	var found groups
	user := a.Stack.File(layers.User)
	for _, list := range settings.SandboxLists {
		for _, entry := range user.Sandbox.Lists[list] {
			p := a.Absolute(a.SourceDir(user), strings.TrimSuffix(entry.Text, "/**"))
			isRelative := p != a.Absolute(a.Stack.Project, strings.TrimSuffix(entry.Text, "/**"))
			isThere := p != a.SourceDir(user) && a.Stack.Disk.Stat(p) != nil
			if list.HoldsPaths() && isRelative && !isThere && user.State == layers.Loaded &&
				!strings.ContainsAny(entry.Text, "$(") {
				why := "in " + redact.Name(list) + " it means " + a.Stack.Tilde(p)
				found.add(groupKey{file: user, kind: "sandbox"}, other(entry.Text, entry.Offset, why))
			}
		}
	}
	for _, g := range found {
		const message = "In user settings, the sandbox's relative paths start from that file's folder, not from the " +
			"project. Use an absolute path, or the project's own settings."
		a.Report(g.finding(fixes.Warning, "WRONG PATH", message))
	}
}

// findPathsOpenToTools finds what the sandbox keeps from commands, and a file tool reaches without asking.
// Recorded: "sandbox list: the file tools".
func findPathsOpenToTools(a *fixes.Audit) {
	if !a.Sandbox.Enabled.On {
		return
	}
	var found groups
	lists := a.SandboxLists()
	for _, list := range []settings.SandboxList{settings.Hidden, settings.Unwritable} {
		tool := map[settings.SandboxList]string{settings.Hidden: rule.Read, settings.Unwritable: rule.Edit}[list]
		for _, entry := range lists[list] {
			if entry.File == nil || entry.ByRule || entry.Mask != settings.NoMask {
				continue
			}
			call := resolve.Call{Tool: tool, Subject: rule.Fill(entry.Value, rule.Placeholder)}
			if a.Stack.Disk.IsDir(call.Subject) {
				call.Subject = path.Join(call.Subject, rule.Placeholder)
			}
			if a.Decide(call, resolve.Situation{}).Decision != resolve.Allow {
				continue
			}
			call = compare.DecidedAlike(a.Resolution, call, resolve.Situation{})
			key := groupKey{file: entry.File, kind: "sandbox", optIn: fixes.NeedsCheckName}
			item := shownItem(redact.Name(list)+" "+a.Stack.Tilde(entry.Value), entry.Offset, "")
			item.Evidence = "`" + call.Shown(a.Stack) + "` runs without asking"
			// A deny rule has no way to open a part again.
			reopens := func(other sandbox.Item) bool { return host.Within(other.Value, entry.Value) }
			if entry.Pattern == "" && !host.Within(a.Stack.Project, entry.Value) &&
				!slices.ContainsFunc(lists[settings.Readable], reopens) {
				item.Rewrites = []string{rule.Format(tool, a.SpellPath(entry.Value, "", a.SourceDir(entry.File)))}
			}
			found.add(key, item)
		}
	}
	for _, g := range found {
		const message = "The sandbox protects these paths only from shell commands. The Read and Edit tools need deny rules."
		finding := g.finding(fixes.Note, "HAS GAPS", message)
		deny := func(p *plan.Plan, items []fixes.Item) {
			for _, item := range items {
				p.AddRules(g.file, settings.Deny, item.Rewrites...)
			}
		}
		if g.hasRewrites() {
			finding.Fixes = []fixes.Fix{g.fixOfEach(fixes.FixAdd, "Add deny rules for them", deny)}
		}
		a.Report(finding)
	}
}
