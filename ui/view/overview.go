package view

import (
	"cmp"
	"slices"

	"permtui/fixes"
	"permtui/fixes/phrase"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve/agent"
	"permtui/ui/styled"
)

// An Overview is one agent's layers, modes and rules: what the Layers screen and the reports show.
type Overview struct {
	Agent       redact.Text // its name
	Layers      []LayerRow
	Starts      []StartRow
	Remark      redact.Text // on a starting mode that acts without asking; may be empty
	Deciders    []Decider
	Provisional bool
	Rules       []RuleRow // strongest list first
	counts      [len(settings.Lists)]int
}

// A LayerRow is one layer of the stack.
type LayerRow struct {
	Layer    layers.Layer
	Key      redact.Text // the digit that selects it, if any
	Name     redact.Text
	State    styled.Line // its mode, or why it has none
	Extra    styled.Line // what is wrong with it, or else how many rules it has
	Problem  styled.Line // the severity of what is wrong, for where Extra does not fit; may be nil
	File     *layers.File
	Offset   int
	Findings []*fixes.Finding
	About    []redact.Text // sentences on what it does here

	Unread        bool // consent does not reach it
	SetsSomething bool // State is a mode, or says that another agent's file sets one
}

// A StartRow is a starting mode, or another agent's setting, with its cause in a few words.
type StartRow struct {
	Name  redact.Text
	Value styled.Line
	Why   redact.Text
	Brief redact.Text // stands for Why where that does not fit; may be empty
}

// Line draws the layer in width cells. Where that is little it says less, and cuts no word.
func (row *LayerRow) Line(width int) styled.Line {
	const keyWidth, stateWidth = 2, 8
	nameWidth := min(max(18, width/3), 24, width/2)
	name := styled.Plain.Of(row.Name).CutAtWord(nameWidth - 1).Fit(nameWidth)
	line := styled.Faint.Of(row.Key).Fit(keyWidth).Join(name)
	space := styled.Indent(1)
	choices := []styled.Line{row.State.Pad(stateWidth).Join(space, row.Extra), row.State.Join(space, row.Extra)}
	if row.Problem != nil && row.SetsSomething {
		choices = append(choices, row.State.Join(space, row.Problem))
	} else if row.Problem != nil {
		choices = append(choices, row.Extra, row.Problem)
	}
	for _, choice := range choices {
		if longer := line.Join(choice); longer.Width() <= width {
			return longer
		}
	}
	return line.Join(row.State).CutAtWord(width)
}

// showProblem puts a finding's tag beside the layer. A note is not worth the room.
func (row *LayerRow) showProblem(f *fixes.Finding) {
	if f.Tag != "" && f.Severity != fixes.Note {
		row.Extra, row.Problem = ToneOf(f.Severity).Of(f.Tag), Severity(f.Severity)
	}
}

// lines draws the value in width cells. A cause that does not fit beside it goes below.
func (row *StartRow) lines(width int) []styled.Line {
	const nameWidth, valueWidth = 8, 7
	space := styled.Indent(1)
	label := styled.Plain.Of(row.Name).Pad(nameWidth).Join(space, row.Value.Pad(valueWidth), space)
	for _, why := range []redact.Text{row.Why, cmp.Or(row.Brief, row.Why)} {
		if line := label.Add(styled.Faint, why); line.Width() <= width {
			return []styled.Line{line}
		}
	}
	why := styled.Hang(styled.Indent(2), styled.Faint.Of(row.Why), width)
	return append(styled.Hang(nil, label.Trimmed(), width), why...)
}

// startsTitle heads the starting modes.
func (o *Overview) startsTitle() redact.Text {
	if o.Provisional {
		return o.Agent + " probably starts in"
	}
	return o.Agent + " starts in"
}

// NoRules stands in for the three lists where all are empty.
func (o *Overview) NoRules() redact.Text {
	return "permtui found no deny, ask or allow rules for " + o.Agent + "."
}

// ListTitle heads one list.
func (o *Overview) ListTitle(list settings.List) redact.Text {
	return phrase.Count(o.counts[list], redact.Name(list)+" rule")
}

// takeRules picks one agent's rules, or with nil those of Claude Code.
func (o *Overview) takeRules(rows []RuleRow, of *agent.Resolved) {
	for _, row := range rows {
		if row.Agent == of {
			o.Rules = append(o.Rules, row)
			o.counts[row.List]++
		}
	}
	slices.SortStableFunc(o.Rules, func(a, b RuleRow) int { return cmp.Compare(a.List, b.List) })
}

// ListWord names a list, in the tone of what it does to a call.
func ListWord(list settings.List) styled.Line {
	tones := [...]styled.Tone{settings.Deny: styled.No, settings.Ask: styled.Caution, settings.Allow: styled.Yes}
	return tones[list].Of(redact.Name(list))
}

// StartsPane holds the starting modes.
func (o *Overview) StartsPane(width int) styled.Pane {
	var lines []styled.Line
	for _, start := range o.Starts {
		lines = append(lines, start.lines(width)...)
	}
	if o.Remark != "" {
		lines = append(lines, styled.Caution.Wrap(o.Remark, width)...)
	}
	return styled.Titled(o.startsTitle(), lines...)
}

// MostDigits is how many rows of a list can have a digit for a key.
const MostDigits = 9

// Digit is the key of the row with an index, or empty.
func Digit(i int) redact.Text {
	if i >= MostDigits {
		return ""
	}
	return redact.Number(i + 1)
}
