package protect

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"permtui/fixes/plan"
	"permtui/layers"
	"permtui/layers/host"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/needs"
	"permtui/resolve/sandbox"
)

// A hiddenFile is a file of the checkout that the sandbox keeps from commands.
type hiddenFile struct {
	path string
	by   *sandbox.Item
}

// hiddenFiles asks the engine only about the files that have a name which some entry ends in.
func hiddenFiles(r *resolve.Resolution, project *needs.Project) (hidden []hiddenFile) {
	var endings []string
	for _, item := range r.SandboxLists()[settings.Hidden] {
		if item.File != nil && !slices.Contains(endings, path.Base(cmp.Or(item.Pattern, item.Value))) {
			endings = append(endings, path.Base(cmp.Or(item.Pattern, item.Value)))
		}
	}
	isEnding := map[string]bool{}
	mayBeHidden := func(name string) bool {
		if _, isKnown := isEnding[name]; !isKnown {
			isEnding[name] = slices.ContainsFunc(endings, func(ending string) bool {
				matches, _ := path.Match(ending, name)
				return matches || ending == name
			})
		}
		return isEnding[name]
	}
	for _, file := range project.Files() {
		if !slices.ContainsFunc(strings.Split(file, "/"), mayBeHidden) {
			continue
		}
		// Hiding what a link leads to leaves the link itself as git knows it.
		if by, _ := r.SandboxHides(file); by != nil && r.Stack.Disk.Resolve(file) == file {
			hidden = append(hidden, hiddenFile{file, by})
		}
	}
	return hidden
}

func pathsOf(files []hiddenFile) (paths []string) {
	for _, file := range files {
		paths = append(paths, file.path)
	}
	return paths
}

// spareDependencies reopens what a rule for the project's own files hides in a dependency, such as its cacert.pem.
func (p *planner) spareDependencies() {
	top := cmp.Or(p.Stack().Checkout.Root, p.Stack().Project)
	var entries []string
	for _, file := range hiddenFiles(p.After(), p.request.Project) {
		folder := layers.DependencyFolder(strings.TrimPrefix(file.path, top+"/"))
		start, _, _ := strings.Cut(file.path, "/"+folder+"/")
		_, below, isAnyDepth := strings.Cut(file.by.Pattern, "/**/")
		switch {
		case folder == "" || p.isTarget(file.path):
		case isAnyDepth && below != folder && !matchesName(below, file.path):
			entries = append(entries, p.spellForSandbox(top, "**/"+folder+"/**/"+below+"/**"))
		case isAnyDepth && below != folder:
			entries = append(entries, p.spellForSandbox(top, "**/"+folder+"/**/"+below))
		case file.by.Pattern != "" || file.by.Value == start+"/"+folder:
			entries = append(entries, p.spellForSandbox(start+"/"+folder, ""))
		}
	}
	p.addToSandbox(settings.Readable, entries...)
}

// matchesName reports whether a pattern ends at a file itself, and not at a folder above it.
func matchesName(pattern, file string) bool {
	matches, _ := path.Match(path.Base(pattern), path.Base(file))
	return matches
}

func (p *planner) isTarget(file string) bool {
	for _, target := range p.request.Targets {
		if target.Files != nil && slices.Contains(target.Files.Paths, file) {
			return true
		}
	}
	return false
}

// spareTrackedFiles reopens each file that git tracks. Hidden, it would break git diff and git commit -a, and git
// would show it all the same. Recorded: "a tracked file is reopened".
func (p *planner) spareTrackedFiles() {
	const mostSingleFiles = 20
	hidden := hiddenFiles(p.After(), p.request.Project)
	tracked := slices.Sorted(slices.Values(p.Stack().InGit(pathsOf(hidden)...)))
	byEntry := map[*sandbox.Item][]string{}
	for _, file := range hidden {
		byEntry[file.by] = append(byEntry[file.by], file.path)
	}
	var entries []string
	for by, files := range byEntry {
		spared := slices.DeleteFunc(slices.Clone(files), func(file string) bool {
			_, isTracked := slices.BinarySearch(tracked, file)
			return !isTracked
		})
		if len(spared) == len(files) && len(files) > mostSingleFiles {
			spared = []string{by.Value}
		}
		for _, file := range spared {
			entries = append(entries, p.spellForSandbox(file, ""))
		}
	}
	slices.Sort(entries)
	p.addToSandbox(settings.Readable, entries...)
}

// SpellForSandbox writes a path for one of the sandbox's own keys. Only the team's file may rest on where it lies.
func (r Request) SpellForSandbox(stack *layers.Stack, p string) string {
	switch {
	case r.Team && host.Within(p, stack.Project):
		return strings.TrimPrefix(p, stack.Project+"/")
	case stack.Home != "" && host.Within(p, stack.Home):
		return "~" + strings.TrimPrefix(p, stack.Home)
	}
	return p
}

func (p *planner) spellForSandbox(dir, pattern string) string {
	return p.request.SpellForSandbox(p.Stack(), path.Join(dir, pattern))
}

func (p *planner) addToSandbox(list settings.SandboxList, entries ...string) {
	if entries != nil {
		p.Add(p.file(), list.Key(), entries...)
	}
}

// keepHiddenFilesOutOfGit is for a secret that git neither tracks nor ignores. Hidden, it makes git add -A fail.
func (p *planner) keepHiddenFilesOutOfGit() {
	hidden := pathsOf(hiddenFiles(p.After(), p.request.Project))
	tracked, ignored := p.Stack().InGit(hidden...), p.Stack().Ignoring(hidden...)
	lines := map[string]bool{}
	for _, file := range hidden {
		// A hidden folder is empty to git, which is no fault.
		by, _ := p.After().SandboxHides(path.Dir(file))
		if by == nil && ignored[file] == "" && !slices.Contains(tracked, file) {
			lines[p.Stack().Checkout.PatternFor(file)] = true
		}
	}
	p.Exclude(hiddenHeading, slices.Sorted(maps.Keys(lines))...)
}

const hiddenHeading = "# permtui: files that Claude Code's sandbox hides, and on which git add -A would fail."

// keepPlaceholdersOutOfGit has git ignore each placeholder. A second line lets a real folder of skills through.
func (p *planner) keepPlaceholdersOutOfGit() {
	all := p.After().Sandbox.Placeholders(p.After().SandboxLists())
	var paths, lines []string
	for _, each := range all {
		paths = append(paths, each.Path)
	}
	ignored := p.Stack().Ignoring(paths...)
	for _, each := range all {
		isWritten := slices.ContainsFunc(p.Changes, func(change plan.Change) bool { return change.New.Path == each.Path })
		if ignored[each.Path] != "" || isWritten || p.Stack().Disk.Stat(each.Path) != nil {
			continue
		}
		pattern := p.Stack().Checkout.PatternFor(each.Path)
		lines = append(lines, pattern)
		if each.IsClaudesFolder {
			lines = append(lines, "!"+pattern+"/")
		}
	}
	p.Exclude(plan.PlaceholderHeading, lines...)
}
