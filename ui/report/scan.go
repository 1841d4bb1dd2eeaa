package report

import (
	"cmp"
	"fmt"
	"strings"

	"permtui/fixes"
	"permtui/fixes/phrase"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/ui/styled"
	"permtui/ui/view"
)

// A ScanRow is one project of a scan. It keeps nothing else of the project alive.
type ScanRow struct {
	Project     string        `json:"project"`
	Mode        settings.Mode `json:"mode"`
	Elevated    bool          `json:"elevated"`
	Provisional bool          `json:"provisional"`
	Allow       int           `json:"allow"`
	Ask         int           `json:"ask"`
	Deny        int           `json:"deny"`
	Findings    int           `json:"findings"`
	Worst       *findingJSON  `json:"worst"`

	short string
}

// NewScanRow sums up a project below top.
func NewScanRow(p *view.Project, top string) ScanRow {
	mode := p.Starts[p.Source.Surface].Mode
	row := ScanRow{
		Project: p.Stack.OS.Spell(
			p.Stack.Project),
		Mode:        mode,
		Elevated:    mode.Elevated(),
		Provisional: p.Provisional(),
		Findings:    len(p.Findings),
		Allow:       p.Working(settings.Allow),
		Ask:         p.Working(settings.Ask),
		Deny:        p.Working(settings.Deny),
		short:       redact.Show(cmp.Or(strings.TrimLeft(strings.TrimPrefix(p.Stack.Project, top), "/"), ".")),
	}
	if p.Findings != nil {
		worst := *p.Findings[0]
		worst.Items = nil
		row.Worst = &findingsJSON(p, []*fixes.Finding{&worst})[0]
	}
	return row
}

// Scan prints one row for each project.
func (s Style) Scan(rows []ScanRow, userNames []string) ([]byte, error) {
	if s.Format == JSON {
		return indented(struct {
			Schema   int       `json:"schema"`
			Projects []ScanRow `json:"projects"`
		}{schema, orEmpty(rows)})
	}
	const nameWidth = 24
	line := func(name string, mode styled.Line, deny, ask, allow string, worst styled.Line) styled.Line {
		return styled.Plain.Of(styled.CutStart(name, nameWidth)).
			Fit(nameWidth+1).
			Join(mode.Fit(10)).
			Add(styled.Plain, fmt.Sprintf("%4s %4s %6s  ", deny, ask, allow)).
			Join(worst).
			Cut(Width)
	}
	lines := []styled.Line{
		line("Project", styled.Plain.Of("Mode"), "Deny", "Ask", "Allow", styled.Plain.Of("Worst finding")).In(styled.Strong),
	}
	troubled, provisional := 0, false
	for _, row := range rows {
		worst := styled.Faint.Of("none")
		if row.Worst != nil {
			worst = view.ToneOf(row.Worst.Severity).
				Of(row.Worst.Severity.String()).
				Add(styled.Plain, " "+string(row.Worst.Check))
		}
		if row.Worst != nil && row.Worst.Severity != fixes.Note {
			troubled++
		}
		lines = append(
			lines,
			line(row.short, view.Mode(row.Mode), phrase.Number(row.Deny), phrase.Number(row.Ask), phrase.Number(row.Allow),
				worst),
		)
		provisional = provisional || row.Provisional
	}
	lines = append(
		lines,
		nil,
		styled.Plain.Of(phrase.Count(len(rows), "project")+", "+phrase.Number(troubled)+" with an error or warning. ").
			Add(styled.Faint, view.ElevatedLegend),
	)
	if provisional {
		lines = append(lines, styled.Faint.Of("Provisional: your own settings were not read. Add --host to read them."))
	}
	return s.paint(hideNames(s.hider(userNames), lines)), nil
}
