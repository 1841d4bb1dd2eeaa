package view

import (
	"strings"

	"permtui/fixes"
	"permtui/fixes/phrase"
	"permtui/layers"
	"permtui/layers/settings"
	"permtui/ui/styled"
)

// A Board is one agent's layers, modes and rules: what the Layers screen and the reports show.
type Board struct {
	Layers      []LayerRow
	Starts      []StartRow
	Deciders    []Decider
	Provisional bool
	Lists       [len(settings.Lists)]RuleList
}

// A LayerRow is one layer of the stack.
type LayerRow struct {
	Layer    layers.Layer
	Mark     string
	Name     string
	State    styled.Line // its mode, or why it has none
	Extra    styled.Line // what is wrong with it, or else how many rules it has
	File     *layers.File
	Offset   int
	Findings []*fixes.Finding
	About    []string // sentences on what it does here

	Unread        bool // consent does not reach it
	SetsSomething bool // a mode, or another agent's setting
}

// A StartRow is one resolved value, and its cause in a few words.
type StartRow struct {
	Name  string
	Value styled.Line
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
	Tag    styled.Line
	File   *layers.File
	Mark   string
	Offset int
}

// Line draws the layer in width cells.
func (row *LayerRow) Line(width int) styled.Line {
	nameWidth := min(max(18, width/3), width/2)
	line := styled.Faint.Of(row.Mark+" ").Join(styled.Plain.Of(row.Name).Fit(nameWidth), styled.Indent(1))
	if row.Extra == nil {
		return line.Join(row.State).Cut(width)
	}
	return line.Join(row.State.Fit(max(row.State.Width(), 9)), styled.Indent(1), row.Extra).Cut(width)
}

// Line draws the value in width cells.
func (row *StartRow) Line(width int) styled.Line {
	return styled.Plain.Of(row.Name).
		Fit(9).
		Join(row.Value.Fit(max(row.Value.Width(), 8))).
		Add(styled.Faint, " "+row.Why).
		Cut(width)
}

// Line draws the rule in width cells.
func (row *RuleRow) Line(tone styled.Tone, width int) styled.Line {
	return styled.Spread(tone.Of(row.Text), row.Tag.Add(styled.Faint, " "+row.Mark), width)
}

// StartsTitle heads the starting modes.
func (b *Board) StartsTitle() string {
	if b.Provisional {
		return "Starts in (provisional)"
	}
	return "Starts in"
}

// ListTitle heads one list.
func ListTitle(list settings.List, n int) string {
	return strings.ToUpper(list.String()[:1]) + list.String()[1:] + " " + phrase.Number(n)
}

// DeciderRows draws one row for each decider under a title, or nothing where there is none.
func (b *Board) DeciderRows(title string, width int) []styled.Row {
	if b.Deciders == nil {
		return nil
	}
	rows := []styled.Row{styled.Heading(styled.Strong.Of(title))}
	for _, decider := range b.Deciders {
		rows = append(rows, styled.Row{Line: decider.Line(width)})
	}
	return rows
}
