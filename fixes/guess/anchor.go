package guess

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"permtui/layers"
	"permtui/layers/host"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/rule"
	"permtui/resolve/typed"
)

var (
	homeVariables    = []string{"$HOME", "${HOME}", "%USERPROFILE%", "$env:USERPROFILE", "$USERPROFILE"}
	projectVariables = []string{
		"$CLAUDE_PROJECT_DIR", "${CLAUDE_PROJECT_DIR}", "$PWD", "${PWD}", "$(pwd)", "${workspaceFolder}",
	}
	// systemFolders leaves out lib, bin and dev, which projects have too.
	systemFolders = []string{
		"home", "Users", "etc", "tmp", "var", "usr", "opt", "srv", "mnt", "root", "private", "Volumes", "Library",
		"Applications", "proc", "sys",
	}
	// scratchFolders are the system folders that a project may grow later.
	scratchFolders = []string{"tmp", "var", "private"}
	// commonFolders are at the top of most disks, and of many projects.
	commonFolders = []string{"bin", "sbin", "lib", "dev", "run", "boot"}
	homeNames     = []string{
		".aws", ".ssh", ".gnupg", ".kube", ".docker", ".config", ".netrc", ".azure", ".bashrc", ".zshrc",
	}
	// configNames are what a user rule may really mean inside ~/.claude.
	configNames = []string{
		"settings", "skills", "commands", "agents", "hooks", "plans", "projects", "plugins", "rules", "CLAUDE",
		".credentials",
	}
)

// hasTwoReadings reports whether /top may be the disk's as well as a project's.
func hasTwoReadings(top string) bool {
	return slices.Contains(scratchFolders, top) || slices.Contains(commonFolders, top)
}

func cutAny(text string, prefixes []string) (rest string, found bool) {
	for _, prefix := range prefixes {
		rest, found = strings.CutPrefix(text, prefix)
		if found && (rest == "" || rest[0] == '/') {
			return rest, true
		}
	}
	return text, false
}

// WhyPathIsWrong says why a path rule misses what its author meant, and the rule that would not.
func WhyPathIsWrong(r *resolve.Resolution, of *resolve.Rule) (why redact.Text, meant []string) {
	if of.Form != rule.Path || of.Flaw != rule.Sound || of.Negated() {
		return "", nil
	}
	spec := of.Spec
	if isForTeammatesOnWindows(r, of) {
		return "", nil
	}
	if typed.UsesBackslashes(spec) {
		why = whyBackslashFails(r, spec)
		spec = strings.ReplaceAll(spec, `\`, "/")
	}
	if more, better := meantAnchor(r, of, spec); more != "" {
		if !strings.HasSuffix(of.Spec, `\`) || why == "" {
			why = more
		}
		spec = better
	}
	if better := typed.WithRealBrackets(r, of); why == "" && better != of.Spec {
		why, spec = "square brackets match one character, not a name that has brackets", better
	}
	if why == "" {
		return "", nil
	}
	meant = one(rule.Format(of.Tool, spec))
	// Where the name may as well be a project's own, a deny or ask covers both.
	top := topOf(of.Spec)
	mayBeProjects := spec == "/"+of.Spec && hasTwoReadings(top) || spec == "~"+of.Spec && !slices.Contains(homeNames, top)
	if of.List != settings.Allow && mayBeProjects {
		meant = append(meant, rule.Format(of.Tool, "."+of.Spec))
	}
	return why, meant
}

// spellAbsolute writes a pattern that starts at the root of the disk as a rule must.
// The part that is the project's or the home's own path is no pattern.
func spellAbsolute(r *resolve.Resolution, pattern string) string {
	for _, dir := range []string{r.Stack.Project, r.Stack.Home} {
		if host.Within(pattern, dir) && dir != "/" {
			return r.SpellPath(dir, strings.TrimPrefix(pattern[len(dir):], "/"), "")
		}
	}
	return "/" + pattern
}

// spellAbove writes a pattern that starts with ../ from where it leads.
func spellAbove(r *resolve.Resolution, pattern string) string {
	dir := r.Stack.Project
	for strings.HasPrefix(pattern, "../") {
		dir = path.Dir(dir)
		pattern = pattern[len("../"):]
	}
	return r.SpellPath(dir, cmp.Or(pattern, "**"), "")
}

func topOf(spec string) string {
	top, _, _ := strings.Cut(strings.TrimPrefix(spec, "/"), "/")
	return top
}

func meantAnchor(r *resolve.Resolution, of *resolve.Rule, spec string) (why redact.Text, better string) {
	bare := strings.TrimLeft(spec, "/")
	if rest, found := cutAny(bare, homeVariables); found {
		return "variables are not expanded in a rule", "~" + cmp.Or(rest, "/**")
	}
	for folder, names := range windowsVariables {
		if rest, found := cutAny(bare, names); found {
			return "variables are not expanded in a rule", folder + cmp.Or(rest, "/**")
		}
	}
	if rest, found := cutAny(bare, projectVariables); found {
		return "variables are not expanded in a rule", "." + cmp.Or(rest, "/**")
	}
	switch anchor, pattern := rule.SplitAnchor(spec); {
	case namesDrive().MatchString(bare):
		return meantByDrive(r, spec)
	case spec == "~":
		return "~ needs a slash after it", "~/**"
	case strings.HasPrefix(bare, "~/") && bare != spec:
		return "~ works only at the very start of a path", bare
	case anchor == rule.AtCurrent && strings.HasPrefix(pattern, "../"):
		return "../ does not work in a rule", spellAbove(r, pattern)
	case r.Stack.OS == host.Windows && strings.HasPrefix(spec, "/"):
		return meantOnWindows(r, of, spec)
	case anchor == rule.AtSource:
		return meantBySlash(r, of, spec)
	}
	return "", ""
}

func meantBySlash(r *resolve.Resolution, of *resolve.Rule, spec string) (why redact.Text, better string) {
	f := of.File
	top, source := topOf(spec), r.SourceDir(f)
	isSystems := slices.Contains(systemFolders, top) || f.Layer == layers.User && hasTwoReadings(top)
	absolute := isSystems || host.Within(spec, r.Stack.Home) || host.Within(spec, r.Stack.Project)
	inConfig := f.Layer == layers.User &&
		!slices.ContainsFunc(configNames, func(name string) bool { return strings.HasPrefix(top, name) })
	if !absolute && !inConfig || r.Holds(source, top) || of.List != settings.Allow && matchesEntryOf(r, of, source) {
		return "", ""
	}
	why = whereOneSlashLeads(r, of)
	switch {
	case absolute:
		return why, spellAbsolute(r, spec)
	case slices.Contains(homeNames, top) || r.Holds(r.Stack.Home, top):
		return why, "~" + spec
	}
	return why, "." + spec
}

func whereOneSlashLeads(r *resolve.Resolution, of *resolve.Rule) redact.Text {
	return "a path with one leading slash starts from " + r.Stack.Tilde(r.SourceDir(of.File))
}

// HomeDirectory rewrites a directory that starts with a variable for the home directory, or with ~\.
func HomeDirectory(text string) (meant string, found bool) {
	slashed := host.Windows.Slashed(text)
	if strings.HasPrefix(text, `~\`) {
		return slashed, true
	}
	rest, found := cutAny(slashed, homeVariables)
	return "~" + rest, found
}

// matchesEntryOf reports whether a path rule with a wildcard at its top covers
// something that is now in dir, its anchor.
func matchesEntryOf(r *resolve.Resolution, of *resolve.Rule, dir string) bool {
	top, _, _ := strings.Cut(of.Key, "/")
	if !strings.ContainsAny(top, "*?[") {
		return false
	}
	covers := func(name string) bool { return r.CoversPath(of, path.Join(dir, name)) }
	return slices.ContainsFunc(r.Names(dir), covers)
}
