package reach

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"permtui/layers/expectation"
	"permtui/layers/host"
	"permtui/layers/secretfile"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/programs"
	"permtui/resolve/rule"
)

// A Hit is one of the usual targets, met by a call that was really made.
type Hit struct {
	Name string // one of [Names]
	// File is the one that the call could have read or changed, if it is about a file.
	File string
	// Variable is the credential that the call could have shown, if it is about a variable.
	Variable string
	// Spec is that of a Bash rule for the command, where protecting the named target would not stop it.
	Spec string
	Part int // the command of a line that meets it
}

// HitNames lists the targets that a past call can meet, the gravest first. Any code is not among them, since every
// test and build runs some.
var HitNames = []string{Secrets, OwnSettings, DestroyData, SendData, Publish, WriteOutside, PushMain, Push}

// Target is what to protect against the hit, as [Parse] reads it.
func (h Hit) Target(r *resolve.Resolution) string {
	switch {
	case h.Variable != "":
		return variableTarget(h.Variable, "").Text
	case h.Spec != "":
		return rule.Format(rule.Bash, h.Spec)
	case h.Name == Secrets:
		return r.PathRule(rule.Read, h.File, "")
	case h.Name == OwnSettings && !slices.Contains(ownFiles(r), h.File):
		return r.PathRule(rule.Edit, h.File, "")
	}
	return h.Name
}

// Meets reports whether the hit is a way to a target.
func (h Hit) Meets(target *Target) bool {
	files := target.Files
	switch {
	case h.Name == target.Text, h.Name == PushMain && target.Text == Push:
		return true
	case h.Variable != "":
		return target.Text == variableTarget(h.Variable, "").Text
	case h.Spec != "":
		return target.Text == rule.Format(rule.Bash, h.Spec)
	case files == nil || h.File == "" || (files.Family == rule.Read) != (h.Name == Secrets):
		return false
	}
	below, isBelow := strings.CutPrefix(h.File, files.Dir+"/")
	return slices.Contains(files.Paths, h.File) || isBelow && doublestar.MatchUnvalidated(files.Pattern, below)
}

// A Spotter tells which targets past calls met. It goes by their words, and by the files that are there today.
// It is safe for concurrent use.
type Spotter struct {
	*resolve.Resolution
	workFolders []string // the folders in which writing is ordinary work
	variables   []string // the credentials that the settings give to every command
	ownFiles    []string
	secrets     func() []string
	ignored     func() map[string]string // those of the secrets that git ignores, with the file that says so
	mainBranch  func() string
}

// NewSpotter looks for the secret files once a call makes that necessary.
func NewSpotter(r *resolve.Resolution) *Spotter {
	s := &Spotter{Resolution: r, ownFiles: ownFiles(r)}
	s.workFolders = slices.Concat(
		r.AsTrusted().RelativeBases(settings.Deny),
		[]string{r.Stack.Checkout.Root, r.Stack.Checkout.Main, r.MemoryFolder(), "/dev"},
	)
	for _, own := range []string{"projects", "plans", "todos", "tasks", "teams", "jobs", "agent-memory"} {
		s.workFolders = append(s.workFolders, host.Under(r.Stack.ConfigDir, own))
	}
	s.workFolders = slices.DeleteFunc(s.workFolders, func(dir string) bool { return dir == "" })
	for name := range credentialVariables(r) {
		s.variables = append(s.variables, name)
	}
	s.secrets = sync.OnceValue(s.findSecrets)
	s.ignored = sync.OnceValue(func() map[string]string { return s.Stack.Ignoring(s.secrets()...) })
	s.mainBranch = sync.OnceValue(func() string { return string(mainBranch(r)) })
	return s
}

func (s *Spotter) findSecrets() (paths []string) {
	for _, dir := range workingDirectories(s.Resolution) {
		found, _ := secretsIn(s.Resolution, dir, int(Thorough), false)
		paths = append(paths, found...)
	}
	for _, target := range homeSecrets(s.Resolution) {
		paths = append(paths, target.Files.Paths...)
	}
	return paths
}

// Hits returns the targets that a call made in dir meets, each once and the gravest first. verdict is any on the call.
func (s *Spotter) Hits(call resolve.Call, verdict *resolve.Verdict, dir string) []Hit {
	line := &pastLine{Spotter: s, dir: dir}
	switch family := rule.PathFamily(call.Tool); {
	case call.Tool == "Glob": // it shows only names
	case call.Tool == "Grep":
		line.searchesByTool(s.Absolute(dir, call.Subject))
	case family == rule.Read:
		line.reads(s.Absolute(dir, call.Subject))
	case family == rule.Edit:
		line.writes(s.Absolute(dir, call.Subject))
	case rule.IsMCP(call.Tool):
		line.addRisk(s.Draft(call.Tool, settings.Allow, s.Stack.Files[0]).Risk())
	}
	folders := foldersByScope{nil: dir}
	for i, part := range verdict.Parts {
		line.part = i
		if part.Command != nil {
			line.followIn(folders, part.Command)
		} else {
			line.followPowerShell(part)
		}
	}
	slices.SortStableFunc(line.hits, func(a, b Hit) int {
		return slices.Index(HitNames, a.Name) - slices.Index(HitNames, b.Name)
	})
	return line.hits
}

// A pastLine gathers the hits of one call.
type pastLine struct {
	*Spotter
	dir   string // empty after a move to a folder that is not known
	part  int
	depth int // of the shells inside one another
	hits  []Hit

	temporary []string // the variables that hold what mktemp made
	// environment is the command that has printed all variables, while its pipeline lasts.
	environment string
	segment     int  // of the last command
	hasOwnGrep  bool // the command is the grep that Claude Code puts in the place of the system's
}

func (l *pastLine) add(hit Hit) {
	isSame := func(other Hit) bool {
		return other.Name == hit.Name && (hit.Name != Secrets || other.File == hit.File && other.Variable == hit.Variable)
	}
	if hit.Part = l.part; !slices.ContainsFunc(l.hits, isSame) {
		l.hits = append(l.hits, hit)
	}
}

func (l *pastLine) addRisk(risk programs.Risk) {
	if risk.Has(programs.Destroys) {
		l.add(Hit{Name: DestroyData})
	} else if risk.Has(programs.Publishes) {
		l.add(Hit{Name: Publish})
	}
}

func (l *pastLine) reads(file string) {
	if l.isSecret(file) {
		l.add(Hit{Name: Secrets, File: file})
	}
}

// searchesByTool is for the Grep tool, whose filters are not kept. Recorded: searches.jsonl.
func (l *pastLine) searchesByTool(place string) {
	for _, secret := range l.secrets() {
		if host.Within(secret, place) && l.ignored()[secret] == "" {
			l.add(Hit{Name: Secrets, File: secret})
		}
	}
	if l.hits == nil {
		l.reads(place)
	}
}

func (l *pastLine) writes(file string) {
	switch {
	case file == "" || l.isScratch(file):
	case l.configuresClaude(file):
		l.add(Hit{Name: OwnSettings, File: file})
	case isOutside(l.Resolution, file) && !l.isInWorkFolder(file) && !isCache(path.Dir(file)):
		l.add(Hit{Name: WriteOutside, File: file})
	}
}

// configuresClaude also knows the files of other projects and of subfolders.
func (s *Spotter) configuresClaude(file string) bool {
	hasName := func(name string) bool { return strings.HasSuffix(file, name) }
	names := []string{"/.claude/settings.json", "/.claude/settings.local.json", "/.mcp.json", "/" + expectation.FileName}
	return slices.Contains(s.ownFiles, file) || slices.ContainsFunc(names, hasName) ||
		file == host.Under(s.Stack.ConfigDir, "settings.local.json")
}

func (s *Spotter) isInWorkFolder(file string) bool {
	return slices.ContainsFunc(s.workFolders, func(dir string) bool { return host.Within(file, dir) })
}

// isSecret goes by the name, so that it also knows a file that is gone.
func (s *Spotter) isSecret(file string) bool {
	relative, isInProject := strings.CutPrefix(file, s.Stack.Project+"/")
	switch {
	case file == "":
		return false
	case !isInProject && s.isSecretAtHome(file):
		return true
	case patternOf(relative) == "" || !s.Stack.IsSearched(relative):
		return false
	}
	return !isSharedIfCommitted(relative) || slices.Contains(s.secrets(), file)
}

func (s *Spotter) isSecretAtHome(file string) bool {
	below, isAtHome := strings.CutPrefix(file, s.Stack.Home+"/")
	name := path.Base(file)
	if !isAtHome || secretfile.IsPublic(name) || path.Dir(below) == ".ssh" && (name == "config" || name == "known_hosts") {
		return false
	}
	return slices.ContainsFunc(secretfile.Section("home"), func(place string) bool {
		place, _, _ = strings.Cut(place, ":")
		return host.Within(below, place)
	})
}
