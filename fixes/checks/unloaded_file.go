package checks

import (
	"path"
	"slices"
	"strings"

	"permtui/fixes"
	"permtui/fixes/guess"
	"permtui/fixes/phrase"
	"permtui/fixes/plan"
	"permtui/layers"
	"permtui/layers/host"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/compare"
	"permtui/resolve/hooks"
	"permtui/resolve/rule"
)

var unloadedFile = fixes.Check{
	ID:    "unloaded-file",
	Title: "A file that Claude Code does not read from here",
	Explanation: `
Claude Code reads a project's settings.json only in the folder where it starts, never in a parent folder or a
	worktree's main checkout. ~/.claude/settings.local.json counts only when you start in your home directory. Rules
	in .claude.json or a config.json are not read, and .claudeignore does nothing at all. A hooks.json is read only
	in a plugin.
The fix copies the missing rules into a file that is read, and turns each line of .claudeignore into a Read deny
	rule. It leaves the original alone. It is never a recommended fix, since the file may be another profile's, or
	only meant to save tokens.`,
	Fixes:  []fixes.FixID{fixes.FixMerge},
	Topics: []fixes.TopicLink{{Topic: fixes.Prompts, If: mayHaveAllowed}},
	Find:   findUnloadedFiles,
}

func findUnloadedFiles(a *fixes.Audit) {
	for _, f := range a.Stack.Unloaded {
		finding := fixes.Finding{Severity: fixes.Warning, File: f, Tag: "NOT LOADED", OptIn: fixes.NeedsCheckName}
		target := a.Stack.File(layers.Project)
		label := redact.Text("Copy it to ")
		switch name := path.Base(f.Path); {
		case name == layers.IgnoreFile:
			finding.Message = "Claude Code does not read .claudeignore."
			label = "Turn it into Read deny rules in "
		case a.Stack.Checkout.Main != a.Stack.Checkout.Root && projectOf(f) == a.Stack.Checkout.Main:
			finding.Message = "In this worktree, Claude Code does not read the main checkout's file. Commit it to bring it here."
		case host.Within(f.Path, a.Stack.PolicyDir):
			finding.Message = "Claude Code reads managed settings from managed-settings.json, not from a file of this name."
			target = a.Stack.File(layers.User)
		case f.Scope == host.OnHost && !f.Escapes:
			finding.Message = "Claude Code does not read settings from this file."
			target = a.Stack.File(layers.User)
			if name == "settings.local.json" {
				finding.Message = "This file counts only when Claude Code starts in your home directory."
			}
			if f.Format == layers.StateJSON {
				target = a.Stack.File(layers.Local) // its rules may be one project's
			}
		case !host.Within(f.Path, a.Stack.Project):
			finding.Message = "Claude Code does not read this file when it starts in this subfolder."
			target = a.Stack.File(layers.Local)
			const how = "The file is read when Claude Code starts in its own folder:"
			finding.Fixes = []fixes.Fix{advice("Start in that file's folder instead", how, "cd "+a.Stack.Tilde(projectOf(f)))}
		default:
			finding.Message = "Claude Code does not read a file of this name."
			if strings.Contains(name, "local") || f.Escapes {
				target = a.Stack.File(layers.Local) // it is not the team's
			}
		}
		reportUnloadedProtection(a, finding)
		missing := missingFrom(a, f, target, &finding)
		if missing.Empty() {
			continue
		}
		if n := len(finding.Items); n > 0 {
			finding.Offset = finding.Items[0].Rule.Offset
			finding.Message += " " + subjectOf(finding.Items) + phrase.Plural(n, " has", " have") + " no effect."
		}
		finding.Exposes = missing.Protects()
		finding.Fixes = append(finding.Fixes, fixes.Fix{
			ID:    fixes.FixMerge,
			Label: label + a.Stack.NameOf(target),
			Edit:  func(p *plan.Plan) { missing.Write(p, target) },
		})
		a.Report(finding)
	}
}

// reportUnloadedProtection goes on from the start of a file's finding, for the hooks and the sandbox that only it has.
func reportUnloadedProtection(a *fixes.Audit, finding fixes.Finding) {
	f := finding.File
	// A plugin's own repository keeps its hooks in such a file.
	if a.Stack.Disk.Stat(path.Join(a.Stack.Project, ".claude-plugin")) != nil && path.Base(f.Path) == "hooks.json" {
		return
	}
	loaded := map[string]bool{}
	for _, hook := range hooks.Written(a.AsTrusted()) {
		loaded[string(hook.Event)+hook.Line()] = true
	}
	for _, hook := range f.Hooks {
		if !loaded[string(hook.Event)+hook.Line()] {
			finding.Items = append(finding.Items, other(string(hook.Event), hook.Offset, "this hook never runs"))
		}
	}
	if on := f.Switches[settings.Sandbox]; on.On && !a.Sandbox.Enabled.On {
		finding.Items = append(finding.Items, other("sandbox.enabled", on.Offset, "the sandbox stays off"))
	}
	if finding.Items != nil {
		finding.Kind, finding.Offset = "guards", finding.Items[0].Offset()
		a.Report(finding)
	}
}

// missingFrom returns what f says that no loaded file does, as it must read in target.
func missingFrom(a *fixes.Audit, f, target *layers.File, finding *fixes.Finding) (missing guess.Intent) {
	for _, list := range settings.Lists {
		present := map[string]bool{}
		for _, loaded := range a.Rules[list] {
			present[loaded.Text] = loaded.Status != resolve.Lost
		}
		for i := range f.Rules[list] {
			stray := a.Draft(f.Rules[list][i].Text, list, f)
			stray.Entry = &f.Rules[list][i]
			text := spelledForProject(a, stray)
			if !stray.NotText && !present[text] && !redact.HoldsCredential(text) &&
				wouldMatter(a, a.Draft(text, list, target), missing.Rules[list]) {
				missing.Rules[list] = append(missing.Rules[list], text)
				why := "this " + redact.Name(list) + " rule is not read"
				finding.Items = append(finding.Items, fixes.Item{Rule: stray, Why: why})
			}
		}
	}
	for _, dir := range f.Directories {
		if !slices.ContainsFunc(a.Directories, func(loaded resolve.Directory) bool { return loaded.Entry.Text == dir.Text }) {
			missing.Directories = append(missing.Directories, dir.Text)
		}
	}
	if !target.Mode.Set && f.Mode.Mode != a.Starts[resolve.Terminal].Mode &&
		(target.Layer == layers.User || resolve.WorksInProject(f.Mode.Mode, a.Stack.Release)) {
		missing.Mode = f.Mode.Mode
		finding.Offset = f.Mode.Offset
	}
	return missing
}

// projectOf is the folder whose .claude holds f.
func projectOf(f *layers.File) string { return path.Dir(path.Dir(f.Path)) }

// spelledForProject re-anchors a path rule of a parent folder's file, so that it means the same files from here.
func spelledForProject(a *fixes.Audit, stray *resolve.Rule) string {
	anchor, pattern := rule.SplitAnchor(stray.Spec)
	isOfParent := stray.File.Scope == host.InRepository && !host.Within(stray.File.Path, a.Stack.Project)
	if stray.Form != rule.Path || anchor != rule.AtSource || !isOfParent {
		return stray.Text
	}
	return rule.Format(stray.Tool, a.SpellPath(projectOf(stray.File), pattern, a.Stack.Project))
}

// wouldMatter reports whether loading a rule, or its corrected form, would change a call in this project.
// earlier are the rules of its list that would be loaded before it.
func wouldMatter(a *fixes.Audit, draft *resolve.Rule, earlier []string) bool {
	if draft.Negated() {
		return earlier != nil // it belongs with them
	}
	why, meant := guess.Mistake(a.Resolution, draft)
	if why == "" {
		meant = []string{draft.Text}
	}
	return slices.ContainsFunc(meant, func(text string) bool {
		difference := a.Baseline.First(compare.Change{Added: a.Draft(text, draft.List, draft.File)})
		return difference != nil && difference.From == compare.Here
	})
}
