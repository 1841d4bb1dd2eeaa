// Package sandbox merges what the settings say of Claude Code's sandbox: whether it is on and can start,
// what it approves, and what commands inside it may read, write and reach.
//
// Start with [Merge]. Whether a given call runs inside it is a step of package resolve.
package sandbox

import (
	"slices"

	"permtui/layers"
	"permtui/layers/host"
	"permtui/layers/redact"
	"permtui/layers/release"
	"permtui/layers/settings"
)

// A Sandbox is the sandbox as the settings leave it.
type Sandbox struct {
	// Configured is the strongest file that has the key, or nil. Where it is nil, so is all else.
	Configured *layers.File

	Enabled     Setting
	AutoAllow   Setting
	Required    Setting // Claude Code does not start without it
	AllowsRetry Setting // a command may ask to run outside it
	SkipsFiles  Setting
	HidesStores Setting
	// RefusesHosts says that a host on no list is refused, and not asked about.
	RefusesHosts bool

	// Doubts are the reasons why it may protect less than its lists say.
	Doubts []Doubt

	// Obstacle says why it cannot start here, or is empty.
	Obstacle redact.Text

	stack *layers.Stack
	// shutsOutProject says that a stricter layer has taken the project's power to loosen.
	shutsOutProject    bool
	shutsOutExclusions bool // the same for excludedCommands, which came first
}

// A Setting is a merged switch, with the place that decides it.
type Setting struct {
	On     bool
	File   *layers.File // nil for the default
	Offset int
}

// A switchReader picks one switch from a file.
type switchReader func(*layers.File) settings.Switch

func enabled(f *layers.File) settings.Switch      { return f.Switches[settings.Sandbox] }
func autoAllow(f *layers.File) settings.Switch    { return f.Switches[settings.SandboxAutoAllow] }
func required(f *layers.File) settings.Switch     { return f.Sandbox.Required }
func allowsRetry(f *layers.File) settings.Switch  { return f.Sandbox.AllowsRetry }
func skipsFiles(f *layers.File) settings.Switch   { return f.Sandbox.SkipsFiles }
func refusesHosts(f *layers.File) settings.Switch { return f.Sandbox.RefusesHosts }
func hidesStores(f *layers.File) settings.Switch  { return f.Sandbox.HidesStores }

func fromAbove(l layers.Layer) bool { return l == layers.Managed || l == layers.Flags }
func inPolicy(l layers.Layer) bool  { return l == layers.Managed }

// Merge combines the stack's files.
func Merge(stack *layers.Stack) *Sandbox {
	s := &Sandbox{stack: stack}
	for _, f := range stack.Files {
		if f.State == layers.Loaded && f.Sandbox.Configured {
			s.Configured = f
		}
	}
	if s.Configured == nil {
		return s
	}
	isLocked := s.strongest(allowsRetry, fromAbove).isSetOff() || s.takesOnlyManaged(settings.Domains)
	s.shutsOutProject = isLocked && stack.Release >= release.SandboxShutsOutProject
	s.shutsOutExclusions = isLocked && stack.Release >= release.ProjectExclusionsIgnored

	s.Enabled = s.strongest(enabled, layers.Layer.IsClaudes)
	if own := s.strongest(enabled, layers.Layer.IsBeyondProject); own.On && s.shutsOutProject {
		s.Enabled = own
	}
	s.AllowsRetry = s.strongest(allowsRetry, layers.Layer.IsClaudes).orDefaultOn()
	if own := s.strongest(allowsRetry, layers.Layer.IsBeyondProject); own.isSetOff() {
		s.AllowsRetry = own
	}
	s.AutoAllow = s.strongest(autoAllow, layers.Layer.IsClaudes)
	if stack.Release < release.SandboxAutoAllowOptIn {
		s.AutoAllow = s.AutoAllow.orDefaultOn()
	}
	s.Required = s.strongest(required, layers.Layer.IsClaudes)
	if stack.Release >= release.SandboxSkipsFiles {
		s.SkipsFiles = s.strongest(skipsFiles, s.maySkipFiles())
	}
	if stack.Release >= release.SandboxHidesStores && !s.scrubsVariables() {
		s.HidesStores = s.strongest(hidesStores, layers.Layer.IsBeyondProject).orDefaultOn()
	}
	s.RefusesHosts = s.takesOnlyManaged(settings.Domains) ||
		stack.Release >= release.SandboxRefusesHosts && s.strongest(refusesHosts, layers.Layer.IsBeyondProject).On
	s.Doubts = s.findDoubts()
	if s.Enabled.On {
		s.Obstacle = obstacleIn(stack)
		s.Required.On = s.Required.On && whyNotForThisSystem(stack) == ""
	}
	return s
}

func (s *Sandbox) strongest(read switchReader, counts func(layers.Layer) bool) Setting {
	f := lastThat(s.stack, counts, func(f *layers.File) bool { return read(f).Set })
	if f == nil {
		return Setting{}
	}
	return Setting{On: read(f).On, File: f, Offset: read(f).Offset}
}

// maySkipFiles says which layers can switch the limits on files off: only policy, once it hides something itself.
func (s *Sandbox) maySkipFiles() func(layers.Layer) bool {
	hides := func(f *layers.File) bool {
		return slices.ContainsFunc(f.Sandbox.Lists[settings.Hidden], func(entry settings.SandboxEntry) bool {
			return entry.Mask == settings.NoMask
		})
	}
	if lastThat(s.stack, inPolicy, hides) != nil {
		return inPolicy
	}
	return layers.Layer.IsBeyondProject
}

// scrubsVariables reports a way of running in which, by the SDK's types, Linux hides no store of credentials.
// It counts the variable in any file, a project's too, so that the sandbox is never credited with too much.
func (s *Sandbox) scrubsVariables() bool {
	const name = settings.ScrubVariable
	sets := func(f *layers.File) bool {
		return slices.ContainsFunc(f.Env, func(v settings.Variable) bool {
			return v.Name == name && settings.MeansYes(v.Value)
		})
	}
	isSet := settings.MeansYes(s.stack.Env(name)) || lastThat(s.stack, layers.Layer.IsClaudes, sets) != nil
	return isSet && s.isOnLinux()
}

func (s *Sandbox) isOnLinux() bool { return s.stack.OS != host.MacOS && s.stack.OS != host.Windows }

// takesOnlyManaged reports whether policy ignores the other layers' entries on a list.
func (s *Sandbox) takesOnlyManaged(list settings.SandboxList) bool {
	if list == settings.Excluded && s.stack.Release < release.ManagedExclusionsOnly {
		return false
	}
	return s.strongest(func(f *layers.File) settings.Switch { return f.Sandbox.OnlyManaged[list] }, inPolicy).On
}

func (s Setting) isSetOff() bool { return s.File != nil && !s.On }

func (s Setting) orDefaultOn() Setting {
	s.On = s.On || s.File == nil
	return s
}

// Runs reports whether commands go into the sandbox.
func (s *Sandbox) Runs() bool { return s.Enabled.On && s.Obstacle == "" }

// StopsTheStart reports whether Claude Code refuses to start because the sandbox cannot.
func (s *Sandbox) StopsTheStart() bool { return s.Enabled.On && s.Obstacle != "" && s.Required.On }

// Approves reports whether commands that fit in the sandbox run without asking, in the modes with no classifier.
func (s *Sandbox) Approves() bool { return s.Runs() && s.AutoAllow.On }

// WhyUnavailable says why the sandbox could not start here even if it were switched on, or is empty.
func (s *Sandbox) WhyUnavailable() redact.Text { return obstacleIn(s.stack) }
