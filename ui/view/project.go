// Package view puts a resolution into words and lines. The screens and every
// report print these same values.
package view

import (
	"slices"
	"strings"
	"sync"

	"permtui/fixes"
	"permtui/fixes/store"
	"permtui/layers"
	"permtui/resolve"
	"permtui/ui/ink"
)

// A Source says where to look, and can look again.
type Source struct {
	Machine *layers.Machine
	Request layers.Request
	Surface resolve.Surface
	Editor  string // the chosen one of several; empty for the first
}

// A Project is one look at a project: resolved and checked.
type Project struct {
	*resolve.Resolution
	Source   Source
	Findings []*fixes.Finding
	Intended []*fixes.Finding // set aside by the user
	Marks    []string

	notes func() map[*resolve.Rule]Note
}

// Store opens permtui's own folder.
func (s Source) Store() (*store.Store, error) { return store.Open(s.Machine, s.Request.Project) }

// Recover finishes the runs that a crash cut short, as far as consent reaches.
func (s Source) Recover() (outcomes []string, err error) {
	if own, unusable := s.Store(); unusable == nil {
		return own.Recover(s.Request.Consent)
	}
	return nil, nil
}

// UndoPlan shows what taking back a run would do, as seen from the folder where it was made.
func (s Source) UndoPlan(own *store.Store, run *store.Run) (*fixes.Plan, error) {
	if s.Machine.IsDir(run.Project) {
		s.Request.Project = run.Project
	}
	r, err := s.Resolve()
	if err != nil {
		return nil, err
	}
	return fixes.UndoPlan(r, own, run), nil
}

// Remember stores consent for every later run.
func (s Source) Remember(consent layers.Consent) error {
	own, err := s.Store()
	if err != nil {
		return err
	}
	return own.Remember(consent)
}

// Withheld names what more consent would let permtui open, ready for display.
func (s Source) Withheld(stack *layers.Stack) (settings, conversations []string) {
	name := func(paths []string) (names []string) {
		for _, p := range paths {
			if folder, isFolder := strings.CutSuffix(p, "/"); isFolder {
				names = append(names, stack.Tilde(folder)+"/*")
			} else {
				names = append(names, stack.Tilde(p))
			}
		}
		return names
	}
	withheld := layers.FindWithheld(s.Machine, s.Request)
	return name(withheld.Settings), name(withheld.Conversations)
}

// Resolve reads and resolves the project, without checking it.
func (s Source) Resolve() (*resolve.Resolution, error) {
	stack, err := layers.Load(s.Machine, s.Request)
	if err != nil {
		return nil, err
	}
	return resolve.New(stack.WithEditor(s.Editor)), nil
}

// Marks lists the findings marked as intended. With no folder of its own, or a damaged one, permtui hides none.
func (s Source) Marks() []string {
	if !s.Machine.Exists(s.Machine.StateDir()) {
		return nil
	}
	own, err := s.Store()
	if err != nil {
		return nil
	}
	marks, _ := own.Intended()
	return marks
}

// Load reads, resolves and checks the project.
func (s Source) Load() (*Project, error) {
	r, err := s.Resolve()
	if err != nil {
		return nil, err
	}
	return s.Check(r, s.Marks()), nil
}

// Check finds a resolution's faults.
func (s Source) Check(r *resolve.Resolution, marks []string) *Project {
	p := &Project{Resolution: r, Source: s, Marks: marks}
	p.Findings, p.Intended = fixes.SetAside(fixes.Find(r), r.Stack.Project, marks)
	p.notes = sync.OnceValue(p.indexNotes)
	return p
}

// A Note ties a rule to the worst finding about it.
type Note struct {
	Finding *fixes.Finding
	Item    *fixes.Item
}

func (p *Project) indexNotes() map[*resolve.Rule]Note {
	count := 0
	for _, finding := range p.Findings {
		count += len(finding.Items)
	}
	notes := make(map[*resolve.Rule]Note, count)
	for _, finding := range slices.Backward(p.Findings) {
		for i := range finding.Items {
			if item := &finding.Items[i]; item.Rule != nil {
				notes[item.Rule] = Note{finding, item}
			}
		}
	}
	return notes
}

// NoteOn returns the worst finding about a rule; its Finding is nil if there is none.
func (p *Project) NoteOn(r *resolve.Rule) Note { return p.notes()[r] }

// FindingsIn returns the findings about a file, worst first.
func (p *Project) FindingsIn(f *layers.File) (found []*fixes.Finding) {
	for _, finding := range p.Findings {
		if finding.File == f {
			found = append(found, finding)
		}
	}
	return found
}

// Release names the release, and says if it is only assumed.
func (p *Project) Release() string {
	name := "Claude Code " + p.Stack.Release.String()
	if p.Stack.ReleaseSource == layers.ReleaseAssumed {
		name += " (assumed)"
	}
	return name
}

// Title is the first line of a screen or report.
func (p *Project) Title(width int) ink.Line {
	const name = "permtui  "
	release := ink.Faint.Of(p.Release())
	if width < 60 {
		release = nil
	}
	return ink.Spread(ink.Strong.Of(name).Add(ink.Plain, ink.CutStart(p.Stack.Tilde(p.Stack.Project), width-len(name)-release.Width()-2)), release, width)
}

// ToneOf is a severity's tone.
func ToneOf(severity fixes.Severity) ink.Tone {
	return [...]ink.Tone{fixes.Note: ink.Faint, fixes.Warning: ink.Caution, fixes.Error: ink.Danger}[severity]
}

// Mode names a mode. Both elevated modes get the same mark.
func Mode(mode layers.Mode) ink.Line { return Risk(mode.String(), mode.Elevated()) }

// Elevated is the one mark for a mode that acts without asking, in any agent.
const Elevated = "!"

// Risk names any agent's mode.
func Risk(name string, elevated bool) ink.Line {
	if elevated {
		return ink.Danger.Of(name + Elevated)
	}
	return ink.Strong.Of(name)
}
