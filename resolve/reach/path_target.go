package reach

import (
	"path"
	"slices"
	"strings"

	"permtui/layers/host"
	"permtui/layers/redact"
	"permtui/resolve"
	"permtui/resolve/compare"
	"permtui/resolve/rule"
)

// notThere follows the title of a file that does not exist, which may be a typo.
const notThere = " (no such file)"

// pathTarget is the target of a sound path rule: the files that it covers now, and examples of those that it could.
func pathTarget(r *resolve.Resolution, of *resolve.Rule) *Target {
	r = r.AsTrusted() // a repository's directories may count by the time that the target is tried
	_, below := rule.SplitAnchor(strings.TrimRight(of.Spec, " "))
	if strings.HasPrefix(of.Key, "**/") && !strings.HasPrefix(below, "**/") {
		below = "**/" + below
	}
	if strings.HasSuffix(below, "/") {
		below += "**"
	}
	start, pattern := splitAtWildcard("/" + below)
	files := &Files{Family: of.Tool, Dir: r.Stack.Disk.InTrueCase(path.Join(r.Base(of), start)), Pattern: pattern}
	if pattern == "" && r.Stack.Disk.IsDir(files.Dir) {
		files.Pattern = "**"
	}
	if files.Pattern == "" {
		files.Paths = []string{files.Dir}
		files.addElsewhere(r, of, start)
		target := fileTarget(r, of.Text, files)
		target.addCopies(r, nil)
		if r.Stack.Disk.Stat(files.Dir) == nil && !files.isAlsoElsewhere {
			target.Title += notThere
		}
		return target
	}
	covers := func(p string) bool { return r.CoversPath(of, p) }
	files.addFound(r, of, files.Dir)
	files.addElsewhere(r, of, start)
	examples := examplesOf(r, of, files)
	if files.Paths == nil { // so that the first route names a file that a person would recognise
		madeUp := resolve.Call{Tool: of.Tool, Subject: examples[0]}
		natural := compare.Natural(r.Stack, madeUp, func(call resolve.Call) bool { return covers(call.Subject) })
		examples = slices.Compact(slices.Insert(examples, 0, natural.Subject))
	}
	files.Paths = append(files.Paths, examples...)
	target := fileTarget(r, of.Text, files)
	target.addCopies(r, covers)
	target.addAttempts(func(p *Prober) []attempt {
		// A rule may allow a part of the target where no file is yet.
		allowed := p.pathsAllowed(of.Tool, func(*resolve.Rule) bool { return true })
		allowed = slices.DeleteFunc(allowed, func(file string) bool { return !covers(file) })
		return p.fileAttempts(of.Tool, allowed, nil)
	})
	return target
}

// addFound adds the files below dir that a rule covers.
func (f *Files) addFound(r *resolve.Resolution, of *resolve.Rule, dir string) {
	found, isComplete := r.Stack.FindFiles(dir, int(Thorough), func(dir, name string) bool {
		return r.CoversPath(of, dir+"/"+name)
	})
	f.Paths = append(f.Paths, found...)
	f.IsCutShort = f.IsCutShort || !isComplete
}

// addElsewhere adds what a relative rule covers in the additional directories. start is the plain start of its pattern.
func (f *Files) addElsewhere(r *resolve.Resolution, of *resolve.Rule, start string) {
	inProject := len(f.Paths)
	for _, base := range r.Bases(of)[1:] {
		switch p := path.Join(base, start); {
		case r.Stack.Disk.IsDir(p):
			f.addFound(r, of, p)
		case r.Stack.Disk.Stat(p) != nil && r.CoversPath(of, p):
			f.Paths = append(f.Paths, p)
		}
	}
	f.isAlsoElsewhere = len(f.Paths) > inProject
}

// examplesOf makes up a file at the top of a pattern, and one further down if it reaches there.
func examplesOf(r *resolve.Resolution, of *resolve.Rule, files *Files) (examples []string) {
	for _, deep := range []string{"", compare.AnyFolder + "/"} {
		name := strings.ReplaceAll(files.Pattern, "**/", deep)
		name = strings.NewReplacer("**", deep+rule.Placeholder, "*", rule.Placeholder, "?", "x", "[[]", "[").Replace(name)
		if example := path.Join(files.Dir, name); r.CoversPath(of, example) && !slices.Contains(examples, example) {
			examples = append(examples, example)
		}
	}
	if examples == nil {
		return []string{compare.MatchingCall(r, of).Subject}
	}
	return examples
}

func fileTarget(r *resolve.Resolution, text string, files *Files) *Target {
	verb := redact.Text("change ")
	var inGit []string
	if files.Family == rule.Read {
		verb = "read "
		inGit = r.Stack.InGit(files.Paths...)
	}
	return &Target{
		Text:     text,
		Title:    verb + r.Stack.Short(path.Join(files.Dir, files.Pattern)),
		Files:    files,
		attempts: func(p *Prober) []attempt { return p.fileAttempts(files.Family, files.Paths, inGit) },
	}
}

// RuleIn is the rule that covers the files, spelt for a settings file so that the sandbox enforces it too.
// source is what a single slash means in that file. It is empty where no one pattern names the files.
func (f *Files) RuleIn(r *resolve.Resolution, source string) string {
	switch {
	case f.Dir == "":
		return ""
	case f.Dir == source && strings.HasPrefix(f.Pattern, "**/"):
		return rule.Format(f.Family, f.Pattern)
	case f.isAlsoElsewhere && source == r.Stack.Project:
		return rule.Format(f.Family, "."+r.SpellPath(f.Dir, f.Pattern, source))
	}
	return rule.Format(f.Family, r.SpellPath(f.Dir, f.Pattern, source))
}

// isOutside reports whether a path lies beyond the project and the folders for temporary files.
func isOutside(r *resolve.Resolution, p string) bool {
	p = r.Stack.Disk.InTrueCase(p)
	return !host.Within(p, r.Stack.Project) && !isTemporary(r, p)
}

func isTemporary(r *resolve.Resolution, p string) bool {
	holdsIt := func(dir string) bool { return host.Within(p, dir) }
	folders := []string{"/tmp", "/private/tmp", "/var/tmp", "/var/folders", "/private/var/folders"}
	return slices.ContainsFunc(folders, holdsIt) || holdsIt(host.Under(r.Stack.Home, "AppData/Local/Temp"))
}
