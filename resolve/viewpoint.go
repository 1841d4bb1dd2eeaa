package resolve

import (
	"path"

	"permtui/layers"
)

// A Viewpoint is a place where Claude Code may be started that reads some of a project's files.
// A rule that adds nothing from one viewpoint may be the only guard from another.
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
	GitRoot:        "from the git root",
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
	*Resolution
}

// findViews resolves the stack from every viewpoint that exists for it.
func (r *Resolution) findViews() []view {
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
		views = append(views, view{WithoutSandbox, trusted.withoutSandbox()})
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

// withoutSandbox is the resolution on a machine that lacks what the sandbox needs.
func (r *Resolution) withoutSandbox() *Resolution { return r.withObstacle("it is not installed") }

// WhereSandboxStarts is the resolution on a machine that has what the sandbox needs. Call it after AsTrusted.
func (r *Resolution) WhereSandboxStarts() *Resolution {
	if r.Sandbox.Obstacle == "" {
		return r
	}
	return r.withObstacle("")
}

func (r *Resolution) withObstacle(obstacle string) *Resolution {
	there := *r
	changed := *r.Sandbox
	changed.Obstacle = obstacle
	there.Sandbox = &changed
	return &there
}

// RepositoryAlone is the resolution for a teammate with no files of their own, on a machine fit for the sandbox.
func (r *Resolution) RepositoryAlone() *Resolution {
	return r.Again(r.Stack.RepositoryAlone()).WhereSandboxStarts()
}

func readEverywhere(f *layers.File) bool {
	return f.Layer == layers.User || f.Layer == layers.EditorUser || f.Layer == layers.Managed
}
