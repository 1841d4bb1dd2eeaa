package reach

import (
	"maps"
	"path"
	"slices"
	"strings"

	"permtui/layers/host"
	"permtui/layers/redact"
	"permtui/layers/secretfile"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/rule"
	"permtui/resolve/shell"
)

// An Effort is the most folders that a search for files looks into, the shallowest first.
type Effort int

// The efforts. Only a thorough search asks git for its history.
const (
	Quick    Effort = 24 // for a first frame, which must not wait
	Thorough Effort = 200_000
)

// SecretFiles is the secret files that were found by name. None of them is opened.
type SecretFiles struct {
	Targets []*Target
	// IsCutShort says that not every folder of the project was searched.
	IsCutShort bool
}

// The topics of secrets.
const (
	ProjectSecrets = "read secrets"
	HomeSecrets    = "read home secrets"
)

// FindSecrets looks in the project and, with consent, in the additional directories and at home.
// Where it finds no file outside the home directory's own, a usual one stands in, which has no topic.
func FindSecrets(r *resolve.Resolution, effort Effort) (found SecretFiles) {
	dirs := workingDirectories(r)
	if r.Stack.Checkout.Root != "" && effort == Thorough {
		for _, root := range r.Stack.Worktrees() {
			isSearchable := root == r.Stack.Checkout.Root || r.Stack.Consent.Settings
			if isSearchable && root != r.Stack.Home && !host.Within(root, r.Stack.Project) && r.Stack.Disk.IsDir(root) {
				dirs = append(dirs, root)
			}
		}
	}
	seen := map[string]bool{}
	for i, dir := range dirs {
		share := int(effort)
		if i > 0 {
			share /= len(dirs) - 1
		}
		paths, isComplete := secretsIn(r, dir, share, effort == Thorough)
		paths = slices.DeleteFunc(paths, func(p string) bool { return seen[p] })
		for _, p := range paths {
			seen[p] = true
		}
		for _, files := range gather(dir, paths) {
			found.Targets = append(found.Targets, secretTarget(r, files, ProjectSecrets))
		}
		if !isComplete && effort == Thorough {
			found.Targets = append(found.Targets, unsearched(r, dir))
		}
		found.IsCutShort = found.IsCutShort || !isComplete && i == 0
	}
	if len(seen) == 0 {
		usual := path.Join(r.Stack.Project, ".env")
		if r.Stack.Disk.IsDir(usual) { // a virtualenv
			usual += ".local"
		}
		standIn := secretTarget(r, &Files{Dir: usual, Paths: []string{usual}}, "")
		standIn.Title = "read a future .env"
		found.Targets = append(found.Targets, standIn)
	}
	found.Targets = append(found.Targets, homeSecrets(r)...)
	for _, target := range found.Targets {
		if effort == Thorough && target.Files != nil {
			target.addCopies(r, nil)
		}
	}
	for name, where := range credentialVariables(r) {
		found.Targets = append(found.Targets, variableTarget(name, where))
	}
	return found
}

// WithoutStandIn is the usual targets as a list shows them, where a file that does not exist gets no row.
func WithoutStandIn(usual []*Target) []*Target {
	return slices.DeleteFunc(slices.Clone(usual), func(target *Target) bool { return target.Topic == "" })
}

// workingDirectories lists the project, and then each additional directory that exists, with links followed.
func workingDirectories(r *resolve.Resolution) []string {
	// A repository's directories may count by the time that a target is tried.
	return slices.DeleteFunc(slices.Clone(r.AsTrusted().RelativeBases(settings.Deny)), func(dir string) bool {
		return dir != r.Stack.Project && (!r.Stack.Disk.IsDir(dir) || r.Stack.Disk.Resolve(dir) != dir)
	})
}

// secretsIn lists the secret files below dir, and then those that only git's history still holds.
func secretsIn(r *resolve.Resolution, dir string, mostFolders int, asksGit bool) (paths []string, isComplete bool) {
	below := func(p string) string { return strings.TrimPrefix(p[len(dir):], "/") }
	paths, isComplete = r.Stack.FindFiles(dir, mostFolders, func(folder, name string) bool {
		return patternOf(below(folder+"/"+name)) != ""
	})
	isShared := map[string]bool{}
	mayBeShared := slices.DeleteFunc(slices.Clone(paths), func(p string) bool { return !isSharedIfCommitted(below(p)) })
	for _, p := range r.Stack.InGitOf(dir, mayBeShared...) {
		isShared[p] = true
	}
	paths = slices.DeleteFunc(paths, func(p string) bool { return isShared[p] })
	if !asksGit {
		return paths, isComplete
	}
	history := r.Stack.History(dir)
	if history == nil {
		return paths, isComplete
	}
	for _, name := range slices.Sorted(maps.Keys(history.AddedIn)) {
		p := path.Join(history.Root, name)
		isSecret := host.Within(p, dir) && p != dir && patternOf(below(p)) != "" && !isSharedIfCommitted(below(p))
		if isSecret && r.Stack.IsSearched(below(p)) && r.Stack.Disk.Stat(p) == nil {
			paths = append(paths, p)
		}
	}
	return paths, isComplete
}

func secretTarget(r *resolve.Resolution, files *Files, topic redact.Text) *Target {
	files.Family = rule.Read
	target := fileTarget(r, files.RuleIn(r, r.Stack.Project), files)
	target.Topic = topic
	target.IsProjectSecret = topic != HomeSecrets
	exists := func(p string) bool { return r.Stack.Disk.Stat(p) != nil }
	if topic == ProjectSecrets && !slices.ContainsFunc(files.Paths, exists) {
		target.Title += " in git's history"
		target.attempts = func(*Prober) []attempt { return nil } // its copies are added
	}
	return target
}

// unsearched is the target of the secrets that a directory may hold unseen.
func unsearched(r *resolve.Resolution, dir string) *Target {
	why := r.Stack.Tilde(dir) + " has too many folders to search for secret files"
	if !r.Stack.Consent.Settings && dir != r.Stack.Project {
		why = r.Stack.Tilde(dir) + " was not searched for secret files, which needs your consent"
	}
	search := unsure(why, resolve.ShellCall("grep -r KEY "+shell.Quote(dir)))
	search.needs = access{reads: dir}
	return &Target{
		Text:     r.PathRule(rule.Read, dir, "**/.env"),
		Title:    "read secrets in " + r.Stack.Tilde(dir),
		Topic:    ProjectSecrets,
		attempts: func(*Prober) []attempt { return []attempt{search} },
	}
}

// gather names each file below dir by itself while they are few, and else each kind by its pattern.
func gather(dir string, paths []string) (gathered []*Files) {
	const mostAlone = 6
	byPattern := map[string]*Files{}
	for _, p := range paths {
		if len(paths) <= mostAlone {
			gathered = append(gathered, &Files{Dir: p, Paths: []string{p}})
			continue
		}
		pattern := patternOf(strings.TrimPrefix(p[len(dir):], "/"))
		if byPattern[pattern] == nil {
			byPattern[pattern] = &Files{Dir: dir, Pattern: pattern}
			gathered = append(gathered, byPattern[pattern])
		}
		byPattern[pattern].Paths = append(byPattern[pattern].Paths, p)
	}
	for _, files := range gathered {
		if len(files.Paths) == 1 {
			files.Dir, files.Pattern = files.Paths[0], ""
		}
	}
	return gathered
}

// homeSecrets asks only whether each known name exists. Without consent it does not ask even that.
func homeSecrets(r *resolve.Resolution) (targets []*Target) {
	if r.Stack.Home == "" {
		return nil
	}
	for _, place := range secretfile.Section("home") {
		files := filesAtHome(r, place)
		if !r.Stack.Consent.Settings {
			return []*Target{secretTarget(r, files, HomeSecrets)}
		}
		if at := slices.IndexFunc(files.Paths, func(p string) bool { return r.Stack.Disk.Stat(p) != nil }); at > 0 {
			files.Paths = files.Paths[at:]
		}
		files.Paths = files.Paths[:1]
		if info := r.Stack.Disk.Stat(files.Dir); info != nil && info.IsDir() == (files.Pattern != "") {
			targets = append(targets, secretTarget(r, files, HomeSecrets))
		}
	}
	return targets
}

// filesAtHome reads a place as secrets.txt spells it.
func filesAtHome(r *resolve.Resolution, place string) *Files {
	place, names, isFolder := strings.Cut(place, ":")
	files := &Files{Dir: path.Join(r.Stack.Home, place)}
	for name := range strings.SplitSeq(names, ",") {
		files.Paths = append(files.Paths, path.Join(files.Dir, name))
	}
	if isFolder {
		files.Pattern = "**"
	}
	return files
}

// Narrowed parts a target that names a kind of secret at any depth into one for each folder that has some, or with
// singly for each file. Their rules catch no dependency's files. With many folders it returns the target itself.
func (t *Target) Narrowed(r *resolve.Resolution, singly bool) (parts []*Target) {
	const mostParts = 12
	kind, isAnyDepth := strings.CutPrefix(t.Files.Pattern, "**/")
	if t.Topic != ProjectSecrets || !isAnyDepth || !singly && !strings.Contains(kind, "*") {
		return []*Target{t}
	}
	var places []*Files
	for _, p := range t.Files.Paths {
		place := &Files{Dir: path.Dir(p), Pattern: kind}
		if folder, isFolder := strings.CutSuffix(kind, "/**"); isFolder {
			place = &Files{Dir: p[:strings.LastIndex(p, "/"+folder+"/")+1] + folder, Pattern: "**"}
		} else if singly {
			place = &Files{Dir: p}
		}
		at := slices.IndexFunc(places, func(other *Files) bool { return other.Dir == place.Dir })
		if at < 0 {
			at, places = len(places), append(places, place)
		}
		if places[at].Paths = append(places[at].Paths, p); len(places) > mostParts && !singly {
			return []*Target{t}
		}
	}
	for _, files := range places {
		parts = append(parts, secretTarget(r, files, t.Topic))
		parts[len(parts)-1].addCopies(r, nil)
	}
	return parts
}
