package view

import (
	"slices"

	"permtui/fixes"
	"permtui/fixes/phrase"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/advise"
	"permtui/ui/styled"
)

// Overview lays out Claude Code's stack.
func (p *Project) Overview() *Overview {
	overview := &Overview{Agent: ClaudeCode, Provisional: p.Provisional(), Deciders: p.Deciders}
	for _, f := range p.Stack.Files {
		// One row for each of the six, and more only where there is more to say.
		isMain := f == p.Stack.File(f.Layer)
		isIdle := f.Layer == layers.EditorUser || f.Layer == layers.EditorWorkspace && !f.Editor.Configured
		if isMain || !isIdle || p.findingsIn(f) != nil {
			overview.Layers = append(overview.Layers, p.layerRow(f))
		}
	}
	overview.Layers = append(overview.Layers, p.sessionRow())
	for _, surface := range resolve.Surfaces {
		overview.Starts = append(overview.Starts, p.startRow(surface))
	}
	overview.Remark = p.elevatedRemark()
	overview.takeRules(p.RuleRows, nil)
	return overview
}

// elevatedRemark explains a starting mode that acts without asking. It is empty if there is none.
func (p *Project) elevatedRemark() redact.Text {
	startsIn := func(mode settings.Mode) bool {
		return slices.ContainsFunc(p.Starts[:], func(start resolve.Start) bool { return start.Mode == mode })
	}
	switch auto, bypass := startsIn(settings.Auto), startsIn(settings.Bypass); {
	case auto && bypass:
		return "In Auto and Bypass, Claude can act without asking you."
	case auto:
		return "In Auto, a classifier approves actions instead of you."
	case bypass:
		return "In Bypass, Claude does almost anything without asking you."
	}
	return ""
}

// stateOf is a file's state in a word, where it is not simply loaded.
func stateOf(f *layers.File) styled.Line {
	switch f.State {
	case layers.Loaded:
		return nil
	case layers.Absent:
		return styled.Faint.Of("no file")
	case layers.Rejected, layers.Unreadable:
		return styled.Danger.Of(redact.Name(f.State))
	case layers.NotRead:
		return styled.Caution.Of(redact.Name(f.State))
	case layers.Repeated:
		return styled.Faint.Of("same as " + f.SameAs.Short())
	}
	return styled.Faint.Of(redact.Name(f.State))
}

func (p *Project) fileRow(f *layers.File, key, name redact.Text, rules int) LayerRow {
	row := LayerRow{
		Layer:    f.Layer,
		Key:      key,
		Name:     name,
		State:    stateOf(f),
		File:     f,
		Offset:   f.Mode.Offset,
		Findings: slices.DeleteFunc(p.findingsIn(f), isNoteOnRules),
		Unread:   f.State == layers.NotRead,
	}
	if rules > 0 {
		row.Extra = styled.Faint.Of(phrase.Count(rules, "rule"))
	}
	// A rule's own tag stands beside the rule; here stands what is wrong with the layer.
	isAboutLayer := func(f *fixes.Finding) bool { return f.Tag != "" && (f.Items == nil || f.Severity == fixes.Error) }
	if at := slices.IndexFunc(row.Findings, isAboutLayer); at >= 0 && row.State == nil {
		row.showProblem(row.Findings[at])
	}
	if about := stateSentence(f); about != "" {
		row.About = []redact.Text{about}
	}
	return row
}

// isNoteOnRules tells the findings that the first screen leaves to the Rules screen.
func isNoteOnRules(f *fixes.Finding) bool {
	return f.Severity == fixes.Note && f.Items != nil && f.Items[0].Rule != nil
}

func stateSentence(f *layers.File) redact.Text {
	switch f.State {
	case layers.Absent:
		return "This file does not exist."
	case layers.NotRead:
		return "This file is outside the repository, so permtui reads it only if you agree."
	case layers.Repeated:
		return "In this folder it is the same file as " + redact.Name(f.SameAs) + ", so it counts only once."
	case layers.Skipped:
		return "Claude Code does not load this file, so nothing in it counts."
	}
	return ""
}

// layerKeys numbers the six layers.
var layerKeys = map[layers.Layer]redact.Text{
	layers.EditorUser:      "1",
	layers.EditorWorkspace: "2",
	layers.User:            "3",
	layers.Project:         "4",
	layers.Local:           "5",
	layers.Session:         "6",
}

var layerPurposes = [...]redact.Text{
	layers.EditorUser:      "It can set the mode of the editor's Claude panel. It has no effect in the terminal.",
	layers.EditorWorkspace: "Claude Code's extension ignores a mode that is set here.",
	layers.User: "It is for your own settings, in every project. Unlike a project's files, " +
		"it can set Bypass or Auto.",
	layers.Project: "It is for the settings that your team shares in git.",
	layers.Local:   `It is for your own settings in this project. "Don't ask again" saves its rules here.`,
	layers.Flags:   "These are the flags for Claude Code that you gave permtui after --.",
	layers.Managed: "An administrator manages these settings, and they override every other file.",
}

func (p *Project) layerRow(f *layers.File) LayerRow {
	name := redact.Name(f.Layer)
	if f.Layer == layers.EditorUser {
		name = f.Name + " user"
	}
	row := p.fileRow(f, layerKeys[f.Layer], name, f.RuleCount())
	mode := f.Mode.Mode
	if f.FromArguments {
		mode = p.Starts[resolve.Terminal].Trace[0].Mode
		if p.Starts[resolve.Terminal].Trace[0].File != f {
			mode = settings.NoMode
		}
	}
	row.SetsSomething = mode != settings.NoMode || f.Mode.Set
	switch {
	case row.State != nil:
	case mode != settings.NoMode:
		row.State = Mode(mode)
	case f.Mode.Set:
		row.State = styled.Caution.Of("invalid")
	default:
		row.State = styled.Plain.Of("no mode")
	}
	for _, surface := range resolve.InteractiveSurfaces {
		if candidate, setsMode := p.Starts[surface].FateOf(f); setsMode {
			row.About = append(row.About, describeCandidate(surface, candidate))
		}
	}
	row.About = append(row.About, layerPurposes[f.Layer])
	if f.Layer == layers.EditorUser {
		row.About = append(row.About, advise.StartCaveats(p.Resolution, resolve.VSCode)...)
	}
	return row
}

// fateWords says what became of a mode that a file sets.
var fateWords = [...]redact.Text{
	resolve.Won:         "applies",
	resolve.Overridden:  "is overridden",
	resolve.Ignored:     "is ignored",
	resolve.Locked:      "is disabled",
	resolve.NeedsSwitch: "is not enabled",
	resolve.FileOff:     "is ignored",
}

var onSurface = [len(resolve.Surfaces)]redact.Text{
	resolve.Terminal: "in the terminal",
	resolve.VSCode:   "in VS Code",
	resolve.Headless: "with claude -p",
}

func describeCandidate(surface resolve.Surface, c resolve.Candidate) redact.Text {
	sentence := redact.Name(c.Mode) + " " + fateWords[c.Fate] + " " + onSurface[surface]
	if c.Fate == resolve.Won || c.Fate == resolve.NeedsSwitch {
		return sentence + "."
	}
	return sentence + " (" + c.Why + ")."
}

func (p *Project) startRow(surface resolve.Surface) StartRow {
	start := &p.Starts[surface]
	row := StartRow{Name: redact.Name(surface), Value: Mode(start.Mode), Why: "by default"}
	first := slices.IndexFunc(start.Trace, func(c resolve.Candidate) bool { return c.Fate != resolve.Overridden })
	switch {
	case start.Refusal != "":
		row.Value = styled.Danger.Of("fails")
		row.Why = start.Refusal
	case start.Mode == settings.NoMode:
		row.Value = styled.Caution.Of("unknown")
		row.Why, row.Brief = "until your own settings are read", "not read yet"
	case p.Scrubs():
		row.Why = "forced by an environment variable"
	case start.Winner().File != nil:
		layer := start.Winner().Layer()
		row.Why = "set in " + redact.Name(layer)
		if key := layerKeys[layer]; key != "" {
			row.Brief = "set in layer " + key
		}
	case start.Trace[first].File != nil:
		lost := start.Trace[first]
		row.Why = redact.Name(lost.Mode) + " in " + redact.Name(lost.Layer()) + " " + fateWords[lost.Fate]
		row.Brief = redact.Name(lost.Mode) + " " + fateWords[lost.Fate]
		if lost.Fate == resolve.NeedsSwitch {
			row.Why = row.Brief + " there"
		}
	}
	return row
}
