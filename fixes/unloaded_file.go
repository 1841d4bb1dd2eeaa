package fixes

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"permtui/layers"
	"permtui/layers/redact"
	"permtui/resolve"
	"permtui/resolve/rule"
)

var unloadedFile = Check{
	ID:    "unloaded-file",
	Title: "A file that Claude Code does not read from here",
	Explanation: `Claude Code reads the shared settings.json only in the folder where it starts, never a parent's. There is no user-wide settings.local.json: the one in ~/.claude counts only when you start in your home directory. Rules in .claude.json or a config.json are not read, and .claudeignore, though widely recommended, does nothing at all.

The fix copies what is missing into a file that is read, and turns each line of .claudeignore into a Read deny. It leaves the original alone. It is never a default: such a file may be another profile's, or only meant to save tokens.`,
	Fixes: []FixID{FixMerge},
	find:  findUnloadedFiles,
}

func findUnloadedFiles(a *audit) {
	for _, f := range a.Stack.Unloaded {
		finding := Finding{Severity: Warning, File: f, Tag: "NOT LOADED", Naming: ByCheck}
		target, label := a.Stack.File(layers.Project), "Copy it to "
		switch name := path.Base(f.Path); {
		case name == layers.IgnoreFile:
			finding.Message, label = "Claude Code does not read .claudeignore.", "Turn it into Read denies in "
		case f.Scope == layers.OnHost && !f.Escapes:
			finding.Message, target = "Claude Code does not read settings from this file.", a.Stack.File(layers.User)
			if name == "settings.local.json" {
				finding.Message = "This file counts only when Claude Code starts in your home directory."
			}
			if f.Format == layers.StateJSON {
				target = a.Stack.File(layers.Local) // its rules may be one project's
			}
		case !layers.Within(f.Path, a.Stack.Project):
			finding.Message, target = "Started in this subfolder, Claude Code does not read this file.", a.Stack.File(layers.Local)
			finding.Fixes = []Fix{advice("Start from the root instead", "The file is read when Claude Code starts in its own folder:", "cd "+a.Stack.Tilde(path.Dir(path.Dir(f.Path))))}
		default:
			if finding.Message = "Claude Code does not read a file of this name."; strings.Contains(name, "local") || f.Escapes {
				target = a.Stack.File(layers.Local) // it is not the team's
			}
		}
		missing := a.missingFrom(f, target, &finding)
		if missing.empty() {
			continue
		}
		if n := len(finding.Items); n > 0 {
			finding.Offset = finding.Items[0].Rule.Offset
			finding.Message += fmt.Sprintf(" %s %s no effect.", Count(n, "rule"), by(n, "has", "have"))
		}
		finding.Exposes = missing.protects()
		finding.Fixes = append(finding.Fixes, Fix{ID: FixMerge, Label: label + a.Stack.NameOf(target), Edit: func(p *Plan) { missing.write(p, target) }})
		a.report(finding)
	}
}

// missingFrom returns what f says that no loaded file does, as it must read in target.
func (a *audit) missingFrom(f, target *layers.File, finding *Finding) (missing intent) {
	for _, list := range layers.Lists {
		present := map[string]bool{}
		for _, loaded := range a.Rules[list] {
			present[loaded.Text] = loaded.Status != resolve.Lost
		}
		for i := range f.Rules[list] {
			stray := a.Draft(f.Rules[list][i].Text, list, f)
			stray.Entry = &f.Rules[list][i]
			text := stray.Text
			if anchor, pattern := rule.SplitAnchor(stray.Spec); stray.Form == rule.Path && anchor == rule.AtSource && f.Scope == layers.InRepository && !layers.Within(f.Path, a.Stack.Project) {
				text = rule.Format(stray.Tool, a.SpellPath(path.Dir(path.Dir(f.Path)), pattern, a.Stack.Project))
			}
			if !stray.NotText && !present[text] && !redact.HoldsCredential(text) && a.wouldMatter(a.Draft(text, list, target), missing.rules[list]) {
				missing.rules[list] = append(missing.rules[list], text)
				finding.Items = append(finding.Items, Item{Rule: stray, Why: "this " + list.String() + " is not loaded"})
			}
		}
	}
	for _, dir := range f.Directories {
		if !slices.ContainsFunc(a.Directories, func(loaded resolve.Directory) bool { return loaded.Entry.Text == dir.Text }) {
			missing.directories = append(missing.directories, dir.Text)
		}
	}
	if !target.Mode.Set && f.Mode.Mode != a.Starts[resolve.Terminal].Mode && (target.Layer == layers.User || resolve.WorksInProject(f.Mode.Mode, a.Stack.Release)) {
		missing.mode, finding.Offset = f.Mode.Mode, f.Mode.Offset
	}
	return missing
}

// wouldMatter reports whether loading a rule, or its corrected form, would change a call in this project.
// earlier are the rules of its list that would be loaded before it.
func (a *audit) wouldMatter(draft *resolve.Rule, earlier []string) bool {
	if draft.Negated() {
		return earlier != nil // it belongs with them
	}
	why, meant := slip(a.Resolution, draft)
	if why == "" {
		meant = one(draft.Text)
	}
	return slices.ContainsFunc(meant, func(text string) bool {
		differences := a.trial.IfAdded(a.Draft(text, draft.List, draft.File))
		return differences != nil && differences[0].From == resolve.Here
	})
}
