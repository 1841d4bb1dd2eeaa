package fixes

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"permtui/layers"
	"permtui/resolve"
	"permtui/resolve/rule"
)

var wrongAnchor = Check{
	ID:    "wrong-anchor",
	Title: "A path that leads somewhere its author did not mean",
	Explanation: `In Read and Edit rules one leading slash is not the root of the disk. /x is measured from the project, or in user settings from ~/.claude. An absolute path needs two slashes, //etc/**, and the home directory is ~/. On Windows, C:\Users is //c/Users.

Variables such as $HOME are not expanded, a backslash is an escape and not a separator, and a pattern never reaches above its anchor with ../.`,
	Fixes: []FixID{FixRewrite, FixRemove},
	find:  findWrongAnchors,
}

func findWrongAnchors(a *audit) {
	var found groups
	for r := range a.written(layers.Lists[:]...) {
		if why, meant := misanchoring(a.Resolution, r); why != "" {
			key := groupKey{exposes: r.List != layers.Allow}
			if strings.HasPrefix(r.Spec, "../") && r.File.Layer != layers.Local {
				key.pick = WhenNamed // the rewrite holds only for where this checkout lies
			}
			if !slices.ContainsFunc(meant, func(text string) bool { return !providedBy(a.Resolution, text, r) }) {
				key, why, meant = groupKey{kind: kindHarmless}, why+"; another rule already does the job", nil
			}
			found.add(key, Item{Rule: r, Why: why, Rewrites: meant})
		}
	}
	for _, g := range found {
		message := g.subject() + g.by(" points", " point") + " to the wrong place"
		switch {
		case g.kind == kindHarmless:
			a.report(g.finding(Note, "MISAIMED", message+", which does no harm.", g.removeFix()))
			continue
		case g.exposes:
			message += ", so " + g.by("it protects", "they protect") + " nothing"
		}
		a.report(g.finding(Warning, "MISAIMED", message+".", g.rewriteFix(FixRewrite, "Rewrite "+g.by("it", "them"))))
	}
	for _, dir := range a.Directories {
		if rest, found := cutAny(dir.Entry.Text, homeVariables); found && dir.Status != resolve.Lost {
			a.report(Finding{
				Severity: Warning, File: dir.File, Offset: dir.Entry.Offset, Tag: "MISAIMED", kind: dir.Entry.Text,
				Message: "Variables are not expanded, so the directory " + layers.Show(dir.Entry.Text) + " adds nothing.",
				Fixes:   []Fix{directoryFix(FixRewrite, "Rewrite it with ~", dir, "~"+rest)},
			})
		}
	}
}

var (
	homeVariables    = []string{"$HOME", "${HOME}", "%USERPROFILE%", "$env:USERPROFILE"}
	projectVariables = []string{"$CLAUDE_PROJECT_DIR", "${CLAUDE_PROJECT_DIR}", "$PWD", "${PWD}", "$(pwd)", "${workspaceFolder}"}
	// systemFolders leaves out lib, bin and dev, which projects have too.
	systemFolders = []string{"home", "Users", "etc", "tmp", "var", "usr", "opt", "srv", "mnt", "root", "private", "Volumes", "Library", "Applications", "proc", "sys"}
	// scratchFolders are the system folders that a project may grow later.
	scratchFolders = []string{"tmp", "var", "private"}
	homeNames      = []string{".aws", ".ssh", ".gnupg", ".kube", ".docker", ".config", ".netrc", ".azure", ".bashrc", ".zshrc"}
	// configNames are what a user rule may really mean inside ~/.claude.
	configNames = []string{"settings", "skills", "commands", "agents", "hooks", "plans", "projects", "plugins", "rules", "CLAUDE", ".credentials"}
)

func cutAny(text string, prefixes []string) (rest string, found bool) {
	for _, prefix := range prefixes {
		if rest, found = strings.CutPrefix(text, prefix); found && (rest == "" || rest[0] == '/') {
			return rest, true
		}
	}
	return text, false
}

// misanchoring says why a path rule misses what its author meant, and the rule that would not.
func misanchoring(r *resolve.Resolution, of *resolve.Rule) (why string, meant []string) {
	if of.Form != rule.Path || of.Flaw != rule.Sound || of.Negated() {
		return "", nil
	}
	spec := of.Spec
	if usesBackslashes(spec) {
		why, spec = "a backslash is not a separator", strings.ReplaceAll(spec, `\`, "/")
	}
	if strings.ContainsAny(spec[:1], "$%/.~") || len(spec) > 2 && spec[1] == ':' {
		if more, better := meantAnchor(r, of.File, spec); more != "" {
			why, spec = more, better
		}
	}
	if why == "" {
		return "", nil
	}
	meant = one(rule.Format(of.Tool, spec))
	// Where the name may as well be a project's own, a deny or ask covers both.
	if top := topOf(of.Spec); of.List != layers.Allow && (spec == "/"+of.Spec && slices.Contains(scratchFolders, top) || spec == "~"+of.Spec && !slices.Contains(homeNames, top)) {
		meant = append(meant, rule.Format(of.Tool, "."+of.Spec))
	}
	return why, meant
}

func topOf(spec string) string {
	top, _, _ := strings.Cut(strings.TrimPrefix(spec, "/"), "/")
	return top
}

// usesBackslashes tells a Windows path from an escaped character.
func usesBackslashes(spec string) bool {
	_, after, found := strings.Cut(spec, `\`)
	return found && after != "" && (!strings.ContainsAny(after[:1], `[]*?!# (){}`) || strings.HasPrefix(after, "**"))
}

func meantAnchor(r *resolve.Resolution, f *layers.File, spec string) (why, better string) {
	bare := strings.TrimLeft(spec, "/")
	if rest, found := cutAny(bare, homeVariables); found {
		return "variables are not expanded", "~" + cmp.Or(rest, "/**")
	}
	if rest, found := cutAny(bare, projectVariables); found {
		return "variables are not expanded", "." + cmp.Or(rest, "/**")
	}
	switch anchor, pattern := rule.SplitAnchor(spec); {
	case len(bare) > 2 && bare[1] == ':' && bare[2] == '/':
		return "a drive is written //c/", "/" + layers.Windows.Join("/", bare)
	case spec == "~":
		return "~ needs a slash after it", "~/**"
	case strings.HasPrefix(bare, "~/") && bare != spec:
		return "~ counts only at the very start", bare
	case anchor == rule.AtCurrent && strings.HasPrefix(pattern, "../"):
		return "a pattern cannot reach above its anchor", r.SpellPath(path.Join(r.Stack.Project, pattern), "")
	case anchor == rule.AtSource:
		return meantBySlash(r, f, spec)
	}
	return "", ""
}

func meantBySlash(r *resolve.Resolution, f *layers.File, spec string) (why, better string) {
	top, source := topOf(spec), r.SourceDir(f)
	absolute := slices.Contains(systemFolders, top) || layers.Within(spec, r.Stack.Home) || layers.Within(spec, r.Stack.Project)
	inConfig := f.Layer == layers.User && !slices.ContainsFunc(configNames, func(name string) bool { return strings.HasPrefix(top, name) })
	if !absolute && !inConfig || r.Holds(source, top) {
		return "", ""
	}
	why = "one slash means " + r.Stack.Tilde(source)
	switch {
	case absolute:
		return why, r.SpellPath(spec, "")
	case slices.Contains(homeNames, top) || r.Holds(r.Stack.Home, top):
		return why, "~" + spec
	}
	return why, "." + spec
}
