package view

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"permtui/fixes"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/resolve"
	"permtui/ui/ink"
)

// A Board is one agent's layers, modes and rules: what the Layers screen and the reports show.
type Board struct {
	Layers      []LayerRow
	Starts      []StartRow
	Provisional bool
	HasRules    bool // false for Codex, whose rules permtui does not read
	Lists       [len(layers.Lists)]RuleList
}

// A LayerRow is one layer of the stack.
type LayerRow struct {
	Layer    layers.Layer
	Mark     string
	Name     string
	State    ink.Line // its mode, or why it has none
	Extra    ink.Line // what is wrong with it, or else how many rules it has
	File     *layers.File
	Offset   int
	Findings []*fixes.Finding
	About    []string // sentences on what it does here
}

// A StartRow is one resolved value, and its cause in a few words.
type StartRow struct {
	Name  string
	Value ink.Line
	Why   string
}

// A RuleList lends its rows one at a time, so that a long list costs only what is drawn.
type RuleList struct {
	Len int
	Row func(i int) RuleRow
}

// A RuleRow is one rule.
type RuleRow struct {
	Text   string
	Tag    ink.Line
	File   *layers.File
	Mark   string
	Offset int
}

// Line draws the layer in width cells.
func (row *LayerRow) Line(width int) ink.Line {
	nameWidth := min(max(18, width/3), width/2)
	line := ink.Faint.Of(row.Mark+" ").Join(ink.Plain.Of(row.Name).Fit(nameWidth), ink.Indent(1))
	if row.Extra == nil {
		return line.Join(row.State).Cut(width)
	}
	return line.Join(row.State.Fit(max(row.State.Width(), 9)), ink.Indent(1), row.Extra).Cut(width)
}

// Line draws the value in width cells.
func (row *StartRow) Line(width int) ink.Line {
	return ink.Plain.Of(row.Name).Fit(9).Join(row.Value.Fit(max(row.Value.Width(), 8))).Add(ink.Faint, " "+row.Why).Cut(width)
}

// Line draws the rule in width cells.
func (row *RuleRow) Line(tone ink.Tone, width int) ink.Line {
	return ink.Spread(tone.Of(row.Text), row.Tag.Add(ink.Faint, " "+row.Mark), width)
}

// StartsTitle heads the starting modes.
func (b *Board) StartsTitle() string {
	if b.Provisional {
		return "Starts in (provisional)"
	}
	return "Starts in"
}

// ListTitle heads one list.
func ListTitle(list layers.List, n int) string {
	return strings.ToUpper(list.String()[:1]) + list.String()[1:] + " " + fixes.Number(n)
}

// Board lays out an agent's stack.
func (p *Project) Board(agent layers.Agent) *Board {
	if agent != layers.Claude {
		return p.agentBoard(p.Agents[agent-layers.Codex])
	}
	board := &Board{Provisional: p.Provisional(), HasRules: true}
	for _, f := range p.Stack.Files {
		// One row for each of the six, and more only where there is more to say.
		if f == p.Stack.File(f.Layer) || f.Layer != layers.EditorUser && (f.Layer != layers.EditorWorkspace || f.Editor.Configured) || p.FindingsIn(f) != nil {
			board.Layers = append(board.Layers, p.layerRow(f))
		}
	}
	board.Layers = append(board.Layers, p.sessionRow())
	for _, surface := range resolve.Surfaces {
		board.Starts = append(board.Starts, p.startRow(surface))
	}
	for list, rules := range p.Rules {
		board.Lists[list] = RuleList{len(rules), func(i int) RuleRow { return p.RuleRow(rules[i]) }}
	}
	return board
}

// RuleRow describes one of Claude Code's rules.
func (p *Project) RuleRow(r *resolve.Rule) RuleRow {
	row := RuleRow{Text: r.Shown(), Tag: statusTag(r.Status), File: r.File, Mark: r.File.Layer.Mark(), Offset: r.Offset}
	if finding := p.NoteOn(r).Finding; finding != nil && (r.Status == resolve.InEffect || r.Status == resolve.Inert) {
		row.Tag = ToneOf(finding.Severity).Of(finding.Tag)
	}
	return row
}

func statusTag(status resolve.Status) ink.Line {
	if status == resolve.InEffect {
		return nil
	}
	return ink.Caution.Of(strings.ToUpper(status.String()))
}

// stateOf is a file's state in a word, where it is not simply loaded.
func stateOf(f *layers.File) ink.Line {
	switch f.State {
	case layers.Loaded:
		return nil
	case layers.Rejected, layers.Unreadable:
		return ink.Danger.Of(f.State.String())
	case layers.NotRead:
		return ink.Caution.Of(f.State.String())
	case layers.Repeated:
		return ink.Faint.Of("same as " + f.SameAs.Mark())
	}
	return ink.Faint.Of(f.State.String())
}

func (p *Project) fileRow(f *layers.File, mark, name string, rules int) LayerRow {
	row := LayerRow{Layer: f.Layer, Mark: mark, Name: name, State: stateOf(f), File: f, Offset: f.Mode.Offset, Findings: p.FindingsIn(f)}
	if rules > 0 {
		row.Extra = ink.Faint.Of(fixes.Count(rules, "rule"))
	}
	// A rule's own tag stands beside the rule; here stands what is wrong with the layer.
	if at := slices.IndexFunc(row.Findings, func(f *fixes.Finding) bool { return f.Tag != "" && (f.Items == nil || f.Severity == fixes.Error) }); at >= 0 && row.State == nil {
		row.Extra = ToneOf(row.Findings[at].Severity).Of(row.Findings[at].Tag)
	}
	if about := stateSentence(f); about != "" {
		row.About = []string{about}
	}
	return row
}

func stateSentence(f *layers.File) string {
	switch f.State {
	case layers.Absent:
		return "There is no such file."
	case layers.NotRead:
		return "It lies outside this repository, so permtui opens it only when you agree."
	case layers.Repeated:
		return "From here this is the very file of layer " + f.SameAs.Mark() + ", and counts once."
	case layers.Skipped:
		return "It is left out, so nothing in it counts."
	}
	return ""
}

var layerPurposes = [...]string{
	layers.EditorUser:      "It sets the chat panel's mode, in every project. The terminal never reads it.",
	layers.EditorWorkspace: "The extension ignores a mode that is set here.",
	layers.User:            "Your own settings for every project, and the only one of the three that can start in bypass or auto.",
	layers.Project:         "The team's settings, kept in git.",
	layers.Local:           "Your own settings for this project, where \"don't ask again\" saves its rules.",
	layers.Flags:           "What you passed after --.",
	layers.Managed:         "An administrator's policy, which beats every other file.",
}

func (p *Project) layerRow(f *layers.File) LayerRow {
	name := f.Layer.String()
	if f.Layer == layers.EditorUser {
		name = f.Name + " user"
	}
	row := p.fileRow(f, f.Layer.Mark(), name, f.RuleCount())
	mode := f.Mode.Mode
	if f.Name == layers.NameFlags {
		mode = p.Starts[resolve.Terminal].Trace[0].Mode
		if p.Starts[resolve.Terminal].Trace[0].File != f {
			mode = layers.NoMode
		}
	}
	switch {
	case row.State != nil:
	case mode != layers.NoMode:
		row.State = Mode(mode)
	case f.Mode.Set:
		row.State = ink.Caution.Of("invalid")
	default:
		row.State = ink.Plain.Of("not set")
	}
	for _, surface := range resolve.Surfaces[:resolve.Headless] {
		if candidate, bid := p.Starts[surface].FateOf(f); bid {
			row.About = append(row.About, surface.String()+": "+Candidacy(candidate)+".")
		}
	}
	if row.About = append(row.About, layerPurposes[f.Layer]); f.Layer == layers.EditorUser {
		row.About = append(row.About, p.StartCaveats(resolve.VSCode)...)
	}
	return row
}

// Candidacy says what became of one bid for the starting mode.
func Candidacy(c resolve.Candidate) string {
	return c.Mode.String() + " " + [...]string{"wins", "is overridden", "is ignored", "is locked", "needs the switch", "is lost"}[c.Fate] + " (" + c.Why + ")"
}

func (p *Project) startRow(surface resolve.Surface) StartRow {
	start := &p.Starts[surface]
	row := StartRow{Name: surface.String(), Value: Mode(start.Mode), Why: "by default"}
	switch first := slices.IndexFunc(start.Trace, func(c resolve.Candidate) bool { return c.Fate != resolve.Overridden }); {
	case start.Refusal != "":
		row.Value, row.Why = ink.Danger.Of("fails"), start.Refusal
	case start.Mode == layers.NoMode:
		row.Value, row.Why = ink.Caution.Of("unknown"), "needs 1 and 3"
	case start.Winner().File != nil:
		row.Why = "set by " + start.Winner().Layer().Mark()
	case start.Trace[first].File != nil:
		row.Why = start.Trace[first].Layer().Mark() + [...]string{resolve.Ignored: " is ignored", resolve.Locked: " is locked", resolve.NeedsSwitch: " needs switch", resolve.FileOff: " is rejected"}[start.Trace[first].Fate]
	}
	return row
}

func (p *Project) agentBoard(agent *resolve.Agent) *Board {
	board := &Board{Provisional: agent.Provisional(), HasRules: agent.Stack.Agent == layers.Kimi, Starts: []StartRow{{Name: "Mode", Value: AgentMode(agent)}}}
	marks := map[*layers.File]string{}
	for i, f := range slices.Concat(agent.Stack.Files, agent.Stack.Limits) {
		marks[f] = strconv.Itoa(i + 1)
		board.Layers = append(board.Layers, p.agentRow(agent, f, marks[f]))
	}
	for _, choice := range agent.Choices {
		why := "by default"
		if choice.Replaced != "" {
			why = "required"
		} else if choice.Source.File != nil {
			why = "set by " + marks[choice.Source.File]
		}
		board.Starts = append(board.Starts, StartRow{Name: choice.Name, Value: ink.Plain.Of(ChoiceValue(choice)), Why: why})
	}
	for _, list := range layers.Lists {
		rules := slices.DeleteFunc(slices.Clone(agent.Rules), func(r resolve.AgentRule) bool { return r.List != list })
		board.Lists[list] = RuleList{len(rules), func(i int) RuleRow {
			r := rules[i]
			return RuleRow{Text: redact.Show(r.Pattern), Tag: statusTag(r.Status), File: r.Source.File, Mark: marks[r.Source.File], Offset: r.Source.Offset}
		}}
	}
	return board
}

func (p *Project) agentRow(agent *resolve.Agent, f *layers.File, mark string) LayerRow {
	rules := 0
	for _, r := range agent.Rules {
		if r.Source.File == f {
			rules++
		}
	}
	row := p.fileRow(f, mark, f.Name, rules)
	for _, value := range f.Values {
		if len(value.Key) > 1 && value.Key[0] != "sandbox_workspace_write" && !strings.HasPrefix(value.Name(), "allow") || value.Name() == "project_root_markers" {
			continue
		}
		fate := cmp.Or(agent.Ignored[f], "not in force")
		if slices.ContainsFunc(agent.Choices, func(c resolve.Choice) bool {
			return c.Source.File == f && c.Source.Offset == value.Offset && c.Replaced == ""
		}) {
			fate = "wins"
		} else if slices.Contains(agent.Stack.Limits, f) {
			fate = "a limit"
		}
		row.About, row.Offset = append(row.About, redact.Show(value.Name()+" = "+cmp.Or(value.Text, strings.Join(value.List, ", ")))+" ("+fate+")"), value.Offset
		if row.State == nil {
			row.State = ink.Strong.Of("set")
		}
	}
	if row.State == nil {
		row.State = ink.Plain.Of("not set")
	}
	if agent.DocsOnly {
		row.About = append(row.About, agent.Stack.Agent.String()+"'s behaviour is known from its docs only.")
	}
	return row
}

// RiskOf is a sentence on the worst that a rule admits or guards against, to follow another.
func RiskOf(r *resolve.Rule) ink.Line {
	admitted := r.Risk()
	switch {
	case admitted == 0:
		return nil
	case r.List != layers.Allow:
		return ink.Faint.Of(" What it guards: " + admitted.String() + ".")
	case admitted.Dangerous():
		return ink.Danger.Of(" Risk: " + admitted.String() + ".")
	}
	return ink.Faint.Of(" Risk: " + admitted.String() + ".")
}
