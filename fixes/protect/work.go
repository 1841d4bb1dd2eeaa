package protect

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"permtui/fixes/plan"
	"permtui/layers"
	"permtui/layers/host"
	"permtui/layers/settings"
	"permtui/resolve/reach"
	"permtui/resolve/rule"
	"permtui/resolve/sandbox"
)

// A hiddenFile is a file of the checkout that the sandbox keeps from commands.
type hiddenFile struct {
	path string
	by   *sandbox.Item
	// isProtected says that it is a secret by its name, or one of the targets.
	isProtected bool
}

// hiddenFiles asks the engine only about the files that have a name which some entry ends in.
func (p *planner) hiddenFiles() (hidden []hiddenFile) {
	r := p.After()
	isTarget := map[string]bool{}
	for _, target := range p.request.Targets {
		for _, file := range cmp.Or(target.Files, &reach.Files{}).Paths {
			isTarget[file] = true
		}
	}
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
	for _, file := range p.request.Project.Files() {
		if !slices.ContainsFunc(strings.Split(file, "/"), mayBeHidden) {
			continue
		}
		// Hiding what a link leads to leaves the link itself as git knows it.
		if by, _ := r.SandboxHides(file); by != nil && r.Stack.Disk.Resolve(file) == file {
			hidden = append(hidden, hiddenFile{file, by, isTarget[file] || reach.IsSecret(r, file)})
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

func (p *planner) trackedAmong(files []string) map[string]bool {
	isTracked := map[string]bool{}
	for _, file := range p.Stack().InGit(files...) {
		isTracked[file] = true
	}
	return isTracked
}

// packageFolders hold only what a package manager has downloaded. Others, such as target, may hold a copy of a secret.
var packageFolders = []string{"node_modules", "site-packages"}

// reopenDependencies reopens what a rule for the project's own files hides in a dependency, such as its cacert.pem.
func (p *planner) reopenDependencies() {
	top := cmp.Or(p.Stack().Checkout.Root, p.Stack().Project)
	var entries, wholeFolders []string
	for _, file := range p.hiddenFiles() {
		name := strings.TrimPrefix(file.path, top+"/")
		folder := layers.DependencyFolder(name)
		start, _, _ := strings.Cut(file.path, "/"+folder+"/")
		_, ending, isAnyDepth := strings.Cut(file.by.Pattern, "/**/")
		at := slices.IndexFunc(packageFolders, func(each string) bool { return strings.Contains("/"+name, "/"+each+"/") })
		switch {
		case folder == "" || rule.HasWildcard(start):
		case ending == folder || file.by.Value == start+"/"+folder:
			wholeFolders = append(wholeFolders, p.sandboxPath(start, folder))
		case isAnyDepth && at >= 0 && matchesName(ending, file.path):
			entries = append(entries, p.sandboxPath(top, "**/"+packageFolders[at]+"/**/"+ending))
		case isAnyDepth && at >= 0:
			entries = append(entries, p.sandboxPath(top, "**/"+packageFolders[at]+"/**/"+ending+"/**"))
		case isAnyDepth && !file.isProtected && !rule.HasWildcard(path.Base(name)) && matchesName(ending, file.path):
			entries = append(entries, p.sandboxPath(top, "**/"+folder+"/**/"+path.Base(name)))
		}
	}
	p.addToSandbox(settings.Readable, entries...)
	p.reopenFolders(wholeFolders)
}

// reopenFolders also lets commands write there, which allowRead alone does not. Secrets inside stay hidden.
func (p *planner) reopenFolders(folders []string) {
	p.addToSandbox(settings.Readable, folders...)
	p.addToSandbox(settings.Writable, folders...)
}

// matchesName reports whether a pattern ends at a file itself, and not at a folder above it.
func matchesName(pattern, file string) bool {
	matches, _ := path.Match(path.Base(pattern), path.Base(file))
	return matches
}

// reopenTrackedFiles reopens each file that git tracks. Hidden, it would break git diff and git commit -a, and git
// would show it all the same. Recorded: "a tracked file is reopened".
func (p *planner) reopenTrackedFiles() {
	const mostSingleFiles = 20
	hidden := p.hiddenFiles()
	isTracked := p.trackedAmong(pathsOf(hidden))
	byEntry := map[*sandbox.Item][]hiddenFile{}
	for _, file := range hidden {
		byEntry[file.by] = append(byEntry[file.by], file)
	}
	var entries, wholeFolders []string
	for by, files := range byEntry {
		isOfOtherKind := func(file hiddenFile) bool { return !isTracked[file.path] || file.isProtected }
		isOfMany := len(files) > mostSingleFiles && !slices.ContainsFunc(files, isOfOtherKind)
		if isOfMany && by.Pattern == "" && host.Within(by.Value, p.Stack().Checkout.Root) {
			wholeFolders = append(wholeFolders, p.sandboxPath(by.Value, ""))
			continue
		}
		for _, file := range files {
			if isTracked[file.path] && !strings.ContainsAny(file.path, "*?") { // such a name would be a pattern
				entries = append(entries, p.sandboxPath(file.path, ""))
			}
		}
	}
	p.addToSandbox(settings.Readable, slices.Sorted(slices.Values(entries))...)
	p.reopenFolders(slices.Sorted(slices.Values(wholeFolders)))
}

// SandboxPath writes a path for one of the sandbox's own keys. Only the team's file may rest on where it lies.
func (r Request) SandboxPath(stack *layers.Stack, p string) string {
	switch {
	case r.Team && host.Within(p, stack.Project):
		return strings.TrimPrefix(p, stack.Project+"/")
	case stack.Home != "" && host.Within(p, stack.Home):
		return "~" + strings.TrimPrefix(p, stack.Home)
	}
	return p
}

func (p *planner) sandboxPath(dir, pattern string) string {
	return p.request.SandboxPath(p.Stack(), path.Join(dir, pattern))
}

func (p *planner) addToSandbox(list settings.SandboxList, entries ...string) {
	if entries != nil {
		p.Add(p.file(), list.Key(), entries...)
	}
}

// unignored lists those of the hidden files that git neither tracks nor ignores. git add -A fails on them.
func (p *planner) unignored(hidden []hiddenFile) []hiddenFile {
	isTracked, ignored := p.trackedAmong(pathsOf(hidden)), p.Stack().Ignoring(pathsOf(hidden)...)
	return slices.DeleteFunc(slices.Clone(hidden), func(file hiddenFile) bool {
		by, _ := p.After().SandboxHides(path.Dir(file.path)) // a hidden folder is empty to git, which is no fault
		return by != nil || ignored[file.path] != "" || isTracked[file.path] || p.Stack().Checkout.Root == ""
	})
}

// keepHiddenFilesOutOfGit is only for secrets. Any other file may be the user's work, and must not vanish.
func (p *planner) keepHiddenFilesOutOfGit() {
	var lines []string
	for _, file := range p.unignored(p.hiddenFiles()) {
		if file.isProtected {
			lines = append(lines, p.Stack().Checkout.PatternFor(file.path))
		}
	}
	p.Exclude(hiddenHeading, lines...)
}

const hiddenHeading = "# permtui: secrets that Claude Code's sandbox hides, and on which git add -A would fail."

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
