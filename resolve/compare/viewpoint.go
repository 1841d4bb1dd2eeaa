package compare

import (
	"path"
	"slices"

	"permtui/layers"
	"permtui/resolve"
)

// A Viewpoint is a place where Claude Code may be started that reads some of a project's files.
// A rule that adds nothing from one viewpoint may be the only restriction from another.
type Viewpoint uint8

// The viewpoints, nearest first. All but Here and Untrusted have no launch flags.
const (
	Here           Viewpoint = iota // this project, once it is trusted
	Untrusted                       // this project, until it is trusted
	WithoutFlags                    // this project
	WithoutSandbox                  // this project, where the sandbox does not start
	GitRoot                         // where the project is a subfolder
	Subfolder                       // it loads the local file, but not the team's
	OtherProject                    // in the home directory
	OutsideHome                     // another project
	AtHome
	Teammate // the repository checked out elsewhere, with no personal files and no policy
)

var viewpointWords = [...]string{
	Here:           "in this project",
	Untrusted:      "until this folder is trusted",
	WithoutFlags:   "without your launch flags",
	WithoutSandbox: "where the sandbox cannot start",
	GitRoot:        "from the top of the repository",
	Subfolder:      "from a subfolder",
	OtherProject:   "in other projects",
	OutsideHome:    "in projects outside your home",
	AtHome:         "from your home directory",
	Teammate:       "for your team",
}

func (v Viewpoint) String() string { return viewpointWords[v] }

// A view is a resolution as seen from a viewpoint.
type view struct {
	from Viewpoint
	*resolve.Resolution
}

// viewsOf resolves the stack from every viewpoint that exists for it.
func viewsOf(r *resolve.Resolution) []view {
	trusted := r.AsTrusted()
	views := []view{{Here, trusted}}
	add := func(from Viewpoint, stack *layers.Stack) {
		views = append(views, view{from, trusted.Again(stack)})
	}
	if r != trusted {
		views = append(views, view{Untrusted, r})
	}
	s := trusted.Stack.WithoutLaunch()
	if r.Stack.Launch.Given() {
		add(WithoutFlags, s)
	}
	if trusted.Sandbox.Runs() {
		views = append(views, view{WithoutSandbox, trusted.WithoutSandbox()})
	}
	if s.SharesLocalFile() {
		sharedLocal := path.Join(s.Checkout.Main, ".claude/settings.local.json")
		readInCheckout := func(f *layers.File) bool { return readEverywhere(f) || f.Path == sharedLocal }
		if s.BelowGitRoot() {
			add(GitRoot, s.StartedIn(s.Checkout.Root, readInCheckout))
		}
		add(Subfolder, s.StartedIn(path.Join(s.Project, "subfolder"), readInCheckout))
	}
	add(OtherProject, s.StartedIn(path.Join("/", s.Home, "other-project"), readEverywhere))
	add(OutsideHome, s.StartedIn("/elsewhere/other-project", readEverywhere))
	if s.Home != "" && s.Project != s.Home {
		add(AtHome, s.StartedIn(s.Home, readEverywhere))
	}
	checkout := s.StartedIn("/elsewhere/checkout", (*layers.File).ComesWithClone)
	checkout.Home = "/home/teammate"
	checkout.ConfigDir = "/home/teammate/.claude"
	add(Teammate, checkout)
	return views
}

func readEverywhere(f *layers.File) bool {
	return f.Layer == layers.User || f.Layer == layers.EditorUser || f.Layer == layers.Managed
}

// seesNoChange is a quick test. Two revisions may differ in a hook's script alone, which no stack holds.
func (v Viewpoint) seesNoChange(before, after *resolve.Resolution) bool {
	mayDifferInScripts := v == Here && before.Stack.Disk != after.Stack.Disk
	return !mayDifferInScripts && sameFiles(before.Stack, after.Stack)
}

// sameFiles reports whether a viewpoint reads the same settings, extensions and servers on both sides.
func sameFiles(before, after *layers.Stack) bool {
	return slices.EqualFunc(before.Files, after.Files, sameFile) && sameFile(before.Expectations, after.Expectations) &&
		slices.EqualFunc(before.ServerFiles, after.ServerFiles, sameFile) &&
		slices.EqualFunc(before.Extensions, after.Extensions, func(a, b *layers.Extension) bool {
			return sameFile(a.File, b.File)
		}) &&
		slices.EqualFunc(before.Plugins, after.Plugins, func(a, b *layers.Plugin) bool {
			return slices.EqualFunc(a.Files, b.Files, sameFile)
		})
}

func sameFile(a, b *layers.File) bool {
	return a == b || a.Format != layers.PlainText && a.Path == b.Path && a.State == b.State && a.Bytes() == b.Bytes()
}

// counterpartOf finds a file of another stack in this one, or returns nil.
func counterpartOf(r *resolve.Resolution, f *layers.File) *layers.File {
	for _, there := range r.Stack.Files {
		if there.Path == f.Path && there.Layer == f.Layer {
			return there
		}
	}
	return nil
}

// Of returns a resolution as it is from the viewpoint, or nil where there is no such place.
func (v Viewpoint) Of(r *resolve.Resolution) *resolve.Resolution {
	for _, each := range viewsOf(r) {
		if each.from == v {
			return each.Resolution
		}
	}
	return nil
}
