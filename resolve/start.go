package resolve

import (
	"cmp"
	"slices"

	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/release"
	"permtui/layers/settings"
)

// A Surface is a way to run Claude Code. Each has its own starting mode.
type Surface uint8

// The surfaces.
const (
	Terminal Surface = iota
	VSCode
	Headless
)

// Surfaces lists every surface.
var Surfaces = [...]Surface{Terminal, VSCode, Headless}

// InteractiveSurfaces are those where a person sits in front of Claude Code.
var InteractiveSurfaces = [...]Surface{Terminal, VSCode}

func (s Surface) String() string { return [...]string{"Terminal", "VS Code", "Headless"}[s] }

// ID is the surface's name on the command line and in JSON.
func (s Surface) ID() string { return [...]string{"terminal", "vscode", "headless"}[s] }

// A Fate is what became of a value that could have set the mode.
type Fate uint8

// The fates of candidates.
const (
	Won         Fate = iota
	Overridden       // a stronger source decided
	Ignored          // this value does not work in this file
	Locked           // a lock turns the mode off
	NeedsSwitch      // the panel's bypass switch is off
	FileOff          // its file is rejected
)

func (f Fate) String() string {
	return [...]string{"won", "overridden", "ignored", "locked", "needs the switch", "file rejected"}[f]
}

// A Candidate is one source's bid for the starting mode.
type Candidate struct {
	File *layers.File // nil for the built-in default
	Mode settings.Mode
	Fate Fate
	Why  redact.Text
}

// Layer is the candidate's layer; NoLayer for the built-in default.
func (c Candidate) Layer() layers.Layer {
	if c.File == nil {
		return layers.NoLayer
	}
	return c.File.Layer
}

// A Start is the mode that a new conversation begins in, and how that came about.
type Start struct {
	Mode        settings.Mode // NoMode if it is unknown, or if Claude Code does not start
	Trace       []Candidate   // strongest first
	Refusal     redact.Text   // why Claude Code does not start
	Provisional bool          // a file that was not read could change it
}

// Intended is the mode that Claude Code starts in, or would but for its refusal. Calls are decided in it.
func (s *Start) Intended() settings.Mode {
	if s.Refusal != "" {
		return s.Winner().Mode
	}
	return s.Mode
}

// Winner is the candidate that decided.
func (s *Start) Winner() Candidate {
	for _, candidate := range s.Trace {
		if candidate.Fate == Won {
			return candidate
		}
	}
	return Candidate{}
}

// NeedsSwitch reports whether a bypass failed for want of the panel's switch.
func (s *Start) NeedsSwitch() bool {
	return slices.ContainsFunc(s.Trace, func(c Candidate) bool { return c.Fate == NeedsSwitch })
}

// FateOf returns what became of f's mode, if it was a candidate.
func (s *Start) FateOf(f *layers.File) (Candidate, bool) {
	at := slices.IndexFunc(s.Trace, func(c Candidate) bool { return c.File == f })
	if at < 0 {
		return Candidate{}, false
	}
	return s.Trace[at], true
}

// A contest weighs candidates from the strongest down.
type contest struct {
	Start
	r        *Resolution
	isForced bool
}

func (r *Resolution) newContest() *contest {
	c := &contest{r: r}
	if r.Scrubs() {
		c.offer(nil, settings.Manual, settings.ScrubVariable+" forces Manual")
		c.isForced = true
	}
	return c
}

func (c *contest) decided() bool { return c.Mode != settings.NoMode }

func (c *contest) note(f *layers.File, mode settings.Mode, fate Fate, why redact.Text) {
	c.Trace = append(c.Trace, Candidate{File: f, Mode: mode, Fate: fate, Why: why})
}

// offer lets mode win, unless the contest is over or a lock forbids it.
func (c *contest) offer(f *layers.File, mode settings.Mode, why redact.Text) {
	whyOff := c.r.whyOff(mode)
	switch {
	case c.decided():
		if c.isForced && f != nil && mode != c.Mode {
			c.note(f, mode, Locked, c.Winner().Why)
		} else if f != nil && !c.isForced {
			c.note(f, mode, Overridden, c.whyWinnerComesFirst())
		}
	case whyOff == "":
		c.Mode = mode
		c.note(f, mode, Won, why)
	default:
		c.note(f, mode, Locked, whyOff)
		if mode == settings.Auto {
			c.offer(nil, settings.Manual, "auto mode is turned off")
		}
	}
}

// whyWinnerComesFirst names the file that won, or else what made Claude Code fall back to a mode of its own.
func (c *contest) whyWinnerComesFirst() redact.Text {
	winner := c.Winner()
	if winner.File == nil {
		return winner.Why
	}
	return redact.Name(winner.Layer()) + " comes first"
}

func (c *contest) finish(surface Surface) Start {
	switch s := c.r.Stack; {
	case surface == Headless:
		c.offer(nil, settings.Manual, "the default with -p or the SDK")
	case s.Release < release.AutoByDefault:
		c.offer(nil, settings.Manual, "the default before "+redact.Name(release.AutoByDefault))
	default:
		c.offer(nil, settings.Auto, "the default, where the model and account allow it")
	}
	c.Refusal = c.r.refusal(c.Mode, surface)
	if c.Refusal != "" {
		c.Mode = settings.NoMode
	}
	for _, f := range c.r.Stack.Files {
		isOutOfSight := f.IsRemoteHalf && f == c.r.Stack.File(layers.EditorUser)
		isUnknown := f.State == layers.NotRead || f.State == layers.Unreadable || isOutOfSight
		bearsOnStart := f.Layer.IsClaudes() || surface == VSCode && f.Layer == layers.EditorUser
		c.Provisional = c.Provisional || isUnknown && bearsOnStart
	}
	return c.Start
}

// modeFiles returns the files that set a mode, strongest first.
func (r *Resolution) modeFiles(reads func(layers.Layer) bool) (files []*layers.File) {
	for _, f := range slices.Backward(r.Stack.Files) {
		if f.Mode.Set && f.Layer.IsClaudes() && reads(f.Layer) {
			files = append(files, f)
		}
	}
	return files
}

func (r *Resolution) startFromShell(surface Surface) Start {
	c, launch := r.newContest(), &r.Stack.Launch
	flags := r.Stack.File(layers.Flags)
	if launch.SkipPrompts {
		c.offer(flags, settings.Bypass, "--dangerously-skip-permissions")
	}
	if launch.Mode != settings.NoMode {
		c.offer(flags, launch.Mode, "--permission-mode")
	}
	c.offerFiles(r.modeFiles(func(layers.Layer) bool { return true }))
	return c.finish(surface)
}

// offerFiles consults only the strongest file that sets a mode. The user's file
// gets a second chance where that one is a project file with an ignored value.
func (c *contest) offerFiles(files []*layers.File) {
	var strongest *layers.File
	for _, f := range files {
		mode := f.Mode.Mode
		switch {
		case f.State != layers.Loaded:
			c.note(f, mode, FileOff, "Claude Code rejects the whole file")
			continue
		case c.r.ProjectCannotSet(f):
			c.note(f, mode, Ignored, "a project file cannot set "+redact.Name(mode))
		case strongest == nil || c.decided():
			c.offer(f, mode, "the strongest file that sets a mode")
		case f.Layer == layers.User && c.r.fallsToUser(strongest, mode):
			c.offer(f, mode, "it applies because the project's mode is ignored")
		default:
			c.note(f, mode, Overridden, redact.Name(strongest.Layer)+" comes first, even though its mode is ignored")
		}
		strongest = cmp.Or(strongest, f)
	}
	if strongest != nil && strongest.Mode.Mode == settings.Bypass && c.r.ProjectCannotSet(strongest) {
		c.offer(nil, settings.Manual, "Claude Code falls back to Manual when it ignores Bypass")
	}
}

// ProjectCannotSet reports whether f is a project file with a mode that only the user may choose.
func (r *Resolution) ProjectCannotSet(f *layers.File) bool {
	return f.Layer.InProject() && !WorksInProject(f.Mode.Mode, r.Stack.Release)
}

// WorksInProject reports whether a project file can set mode.
func WorksInProject(mode settings.Mode, version release.Version) bool {
	switch mode {
	case settings.Bypass:
		return version < release.ProjectBypassIgnored
	case settings.Auto:
		return version < release.ProjectAutoIgnored
	}
	return true
}

func (r *Resolution) fallsToUser(strongest *layers.File, userMode settings.Mode) bool {
	standsIn := r.Stack.Release >= release.IgnoredModeFallsToUser && userMode != settings.Bypass
	return r.ProjectCannotSet(strongest) && (standsIn || userMode == strongest.Mode.Mode)
}

// Continued is the mode that claude --continue gives a conversation that ended in saved. It rests on the docs.
func (r *Resolution) Continued(saved settings.Mode) settings.Mode {
	start := &r.Starts[Terminal]
	winner := start.Winner()
	switch {
	case saved == settings.NoMode,
		saved == settings.Bypass,
		r.LockOn(saved) != nil,
		winner.File != nil && winner.File.FromArguments:
		return start.Mode
	case saved == settings.Manual && winner.File != nil,
		saved == settings.Plan && r.SwitchedOn(settings.DenyPrompts) != nil:
		return start.Mode
	}
	return saved
}
