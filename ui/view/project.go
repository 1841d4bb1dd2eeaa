// Package view puts a resolution into words and lines. The screens and every
// report print these same values. Start with [Load] for a project, [Ask] for a call and [NewPreview] for a change.
package view

import (
	"slices"
	"sync"

	"permtui/fixes"
	"permtui/fixes/project"
	"permtui/layers"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/reach"
	"permtui/ui/styled"
)

// A Project is a checked project, with the means to put it into words.
type Project struct {
	*project.Checked

	deciders func() []Decider
	grants   func() []GrantGroup
	exposure func() *Exposure
	listing  func() []ListedRule
	notes    func() map[*resolve.Rule]Note
}

// Of makes the view of a checked project.
func Of(checked *project.Checked) *Project {
	p := &Project{Checked: checked}
	p.deciders = sync.OnceValue(p.findDeciders)
	p.grants = sync.OnceValue(p.findGrants)
	p.exposure = p.searching(reach.Quick)
	p.listing = sync.OnceValue(p.listRules)
	p.notes = sync.OnceValue(p.indexNotes)
	return p
}

// Load reads and checks a project, and makes its view.
func Load(source project.Source) (*Project, error) {
	checked, err := source.Load()
	if err != nil {
		return nil, err
	}
	return Of(checked), nil
}

// Prepare works out, side by side, what is otherwise left until a frame first needs it.
func (p *Project) Prepare() {
	var work sync.WaitGroup
	work.Go(func() { p.exposure() })
	p.deciders()
	p.grants()
	p.notes()
	work.Wait()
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

// NoteOnRow is NoteOn for a rule of any agent's.
func (p *Project) NoteOnRow(row RuleRow) (*fixes.Finding, *fixes.Item) {
	if row.Rule == nil {
		return p.noteAt(row.Place)
	}
	note := p.NoteOn(row.Rule)
	return note.Finding, note.Item
}

// noteAt is for another agent's rule, which is known by its place.
func (p *Project) noteAt(place resolve.Place) (*fixes.Finding, *fixes.Item) {
	for _, finding := range p.findingsIn(place.File) {
		for i := range finding.Items {
			if finding.Items[i].Offset() == place.Offset {
				return finding, &finding.Items[i]
			}
		}
	}
	return nil, nil
}

// findingsIn returns the findings about a file, worst first.
func (p *Project) findingsIn(f *layers.File) (found []*fixes.Finding) {
	for _, finding := range p.Findings {
		if finding.File == f {
			found = append(found, finding)
		}
	}
	return found
}

// Release names the release, and says if it is only assumed.
func Release(s *layers.Stack) string {
	name := "Claude Code " + s.Release.String()
	if s.ReleaseSource == layers.ReleaseAssumed {
		name += " (assumed)"
	}
	return name
}

// Title is the first line of a report.
func (p *Project) Title(width int) styled.Line {
	const name = "permtui  "
	release := styled.Faint.Of(Release(p.Stack))
	return styled.Spread(
		styled.Strong.Of(name).
			Add(styled.Plain, styled.CutStart(p.Stack.Tilde(p.Stack.Project), width-len(name)-release.Width()-2)),
		release,
		width,
	)
}

// ToneOf is a severity's tone.
func ToneOf(severity fixes.Severity) styled.Tone {
	return [...]styled.Tone{fixes.Note: styled.Faint, fixes.Warning: styled.Caution, fixes.Error: styled.Danger}[severity]
}

// Mode names a mode. Both elevated modes get the same mark.
func Mode(mode settings.Mode) styled.Line {
	if mode.Elevated() {
		return styled.Danger.Of(mode.String() + Elevated)
	}
	return styled.Strong.Of(mode.String())
}

// Elevated is the one mark for a mode that acts without asking, in any agent.
const Elevated = "!"

// ElevatedLegend explains the mark.
const ElevatedLegend = Elevated + " acts without asking: elevated risk"
