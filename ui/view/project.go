// Package view puts results into words. It plans, probes and replays nothing: package project does that.
//
// A report is a [Document], and the screens draw the same blocks. Start with [Of] for a project, [AnswerDocument] for
// a call and [NewPreview] for a change.
package view

import (
	"permtui/fixes"
	"permtui/fixes/project"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/launch"
	"permtui/ui/styled"
)

// A Project is a checked project, with the rows that every screen and report draws from.
type Project struct {
	*project.Checked
	Deciders []Decider
	Launches []*launch.Launch
	Grants   []GrantGroup // what the repository's own files put into effect once the folder is trusted
	RuleRows []RuleRow    // Claude Code's, strongest list first, and then those of the other agents
}

// Of makes the view of a checked project.
func Of(checked *project.Checked) *Project {
	p := &Project{Checked: checked, Grants: grantGroups(checked.Resolution), RuleRows: ruleRows(checked)}
	p.Launches = launch.All(checked.Resolution)
	p.Deciders = p.findDeciders()
	return p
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
func Release(s *layers.Stack) redact.Text {
	name := "Claude Code " + redact.Name(s.Release)
	if s.ReleaseSource == layers.ReleaseAssumed {
		name += " (assumed)"
	}
	return name
}

// ToneOf is a severity's tone.
func ToneOf(severity fixes.Severity) styled.Tone {
	return [...]styled.Tone{fixes.Note: styled.Faint, fixes.Warning: styled.Caution, fixes.Error: styled.Danger}[severity]
}

// Severity names a severity, in its tone.
func Severity(severity fixes.Severity) styled.Line { return ToneOf(severity).Of(redact.Name(severity)) }

const doesNotStart = "does not start"

// startMode names the mode that Claude Code starts in, or says that it does not start.
func startMode(start *resolve.Start) styled.Line {
	if start.Refusal != "" {
		return styled.Danger.Of(doesNotStart)
	}
	return Mode(start.Mode)
}

// Mode names a mode. One that acts without asking stands out.
func Mode(mode settings.Mode) styled.Line {
	if mode.Elevated() {
		return styled.Danger.Of(redact.Name(mode))
	}
	return styled.Strong.Of(redact.Name(mode))
}
