// Package needs says what commands take from the sandbox: hosts, folders, and the files that they sign in with.
//
// Start with [Read], which learns a project's tools from its manifests. It goes by the table of programs and by the
// words of a command, so it misses what a program does by itself.
package needs

import (
	"path"
	"slices"
	"strings"

	"permtui/layers"
	"permtui/layers/host"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/programs"
	"permtui/resolve/rule"
)

// A Need is an entry of one of the sandbox's lists that some work lacks.
type Need struct {
	List  settings.SandboxList // Domains, Writable, Readable or Excluded
	Value string               // as a settings file spells it
}

// A Lack is all that the sandbox withholds from some work.
type Lack struct {
	Needs []Need
	// Obstacle names something that no entry should give, such as a secret. It is empty if there is none.
	Obstacle redact.Text
}

// WhyItFails is empty if the work lacks hosts at most, which the sandbox asks about.
func (l *Lack) WhyItFails() redact.Text {
	for _, need := range l.Needs {
		switch {
		case l.Obstacle != "":
		case need.List == settings.Writable:
			return "writing to " + redact.Show(need.Value)
		case need.List == settings.Readable:
			return "reading " + redact.Show(need.Value)
		}
	}
	return l.Obstacle
}

func (l *Lack) add(list settings.SandboxList, value string) {
	if need := (Need{list, value}); !slices.Contains(l.Needs, need) {
		l.Needs = append(l.Needs, need)
	}
}

func (l *Lack) addHosts(r *resolve.Resolution, names ...string) {
	for _, name := range names {
		if !r.SandboxLists().HasHost(settings.Domains, name) {
			l.add(settings.Domains, name)
		}
	}
}

// addFilesOf adds the caches and the files to sign in with that a program lacks.
func (l *Lack) addFilesOf(r *resolve.Resolution, program string, usesNetwork bool) {
	if usesNetwork || programs.AlwaysUses(program, programs.Caches) {
		for _, cache := range cachesOf(r, program) {
			if !(Need{settings.Writable, cache}).IsMetIn(r) {
				l.add(settings.Writable, cache)
			}
		}
	}
	if usesNetwork || programs.AlwaysUses(program, programs.SignsInWith) {
		if file := HiddenSignIn(r, program); file != "" && !programs.SignInNamesRegistry(program) {
			l.add(settings.Readable, file)
		}
	}
}

// cachesOf leaves out those of macOS elsewhere. On macOS it leaves out the others that have a twin there.
func cachesOf(r *resolve.Resolution, program string) []string {
	all := programs.List(program, programs.Caches)
	isOfMacOS := func(cache string) bool { return strings.HasPrefix(cache, "~/Library/") }
	return slices.DeleteFunc(slices.Clone(all), func(cache string) bool {
		if r.Stack.OS != host.MacOS {
			return isOfMacOS(cache)
		}
		isTwin := func(other string) bool {
			return isOfMacOS(other) && strings.EqualFold(path.Base(other), path.Base(cache))
		}
		return !isOfMacOS(cache) && slices.ContainsFunc(all, isTwin)
	})
}

// HiddenSignIn returns the file that a program signs in with, if it exists and the sandbox hides it.
func HiddenSignIn(r *resolve.Resolution, program string) string {
	for _, file := range programs.List(program, programs.SignsInWith) {
		p := r.Absolute("/", file)
		if _, hides := r.SandboxHides(p); hides && r.Stack.Disk.Stat(p) != nil {
			return file
		}
	}
	return ""
}

// MissingCache returns the first of a program's caches if none exists. On Linux the sandbox cannot open such a folder.
func MissingCache(r *resolve.Resolution, program string) string {
	caches := cachesOf(r, program)
	exists := func(cache string) bool { return cache != temporaryFolder && r.Stack.Disk.IsDir(r.Absolute("/", cache)) }
	if r.Stack.OS == host.MacOS || len(caches) == 0 || slices.ContainsFunc(caches, exists) {
		return ""
	}
	return caches[0]
}

// IsMetIn reports whether the sandbox gives what is needed.
func (n Need) IsMetIn(r *resolve.Resolution) bool {
	switch n.List {
	case settings.Domains:
		return r.DecideHost(n.Value, settings.Manual) == resolve.Allow
	case settings.Excluded:
		return r.Decide(n.Example(), resolve.Situation{}).Placement == resolve.Excluded
	case settings.Readable:
		return !r.SandboxHolds(rule.Read, r.Absolute("/", n.Value))
	default:
		return !r.SandboxHolds(rule.Edit, r.Absolute("/", n.Value))
	}
}

// Example is a call that an entry of excludedCommands stands for.
func (n Need) Example() resolve.Call { return resolve.ShellCall(strings.TrimSuffix(n.Value, " *")) }

// IsRoutine reports whether a need is one that work has everywhere: a registry, a cache or the temporary folder.
func (n Need) IsRoutine() bool {
	fact := programs.Caches
	if n.List == settings.Domains {
		fact = programs.Registries
	}
	return n.Value == temporaryFolder || slices.Contains(slices.Concat(programs.Lists(fact)...), n.Value)
}

// Verbs say what commands may do with an entry of a list.
var Verbs = map[settings.SandboxList]redact.Text{
	settings.Domains: "reach ", settings.Writable: "write to ", settings.Readable: "read ",
}

// Shown says what the sandbox would allow, in a sentence with no full stop.
func (n Need) Shown() redact.Text {
	if n.List == settings.Excluded {
		return "`" + redact.Show(n.Example().Subject) + "` may run outside the sandbox"
	}
	return "Commands may " + Verbs[n.List] + redact.Show(n.Value)
}

// ChosenIn lists the entries of a file that a user may have chosen although they open a way to a secret.
func ChosenIn(r *resolve.Resolution, f *layers.File) (chosen []Need) {
	for _, entry := range f.Sandbox.Lists[settings.Excluded] {
		if mayLeaveSandbox(r, entry.Text) {
			chosen = append(chosen, Need{settings.Excluded, entry.Text})
		}
	}
	for _, entry := range f.Sandbox.Lists[settings.Readable] {
		if slices.Contains(slices.Concat(programs.Lists(programs.SignsInWith)...), entry.Text) {
			chosen = append(chosen, Need{settings.Readable, entry.Text})
		}
	}
	return chosen
}
