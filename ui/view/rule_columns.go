package view

import (
	"time"

	"permtui/fixes/phrase"
	"permtui/layers/redact"
	"permtui/resolve/history"
	"permtui/resolve/programs"
	"permtui/ui/styled"
)

// The widths of a rule's columns.
const (
	usesWidth = 6
	lastWidth = 9
	riskWidth = 13
)

// riskLabel names a risk in a word or two. Only a danger has a colour.
func riskLabel(risk programs.Risk) styled.Line {
	if risk.IsKnownDanger() {
		return styled.Danger.Of(risk.Label())
	}
	if risk.Dangerous() {
		return styled.Caution.Of(risk.Label())
	}
	return styled.Faint.Of(risk.Label())
}

// UsesColumn counts a rule's uses.
func UsesColumn(use history.Use) styled.Line {
	tone := styled.Plain
	if use.Count == 0 {
		tone = styled.Faint
	}
	return tone.Of(redact.Sprintf("%*s× ", usesWidth-2, phrase.Number(use.Count)))
}

// LastUseColumn says how long ago a use was.
func LastUseColumn(use history.Use, now time.Time) styled.Line {
	if use.Last == 0 {
		return styled.Indent(lastWidth)
	}
	return styled.Faint.Of(ago(now.Sub(time.UnixMilli(use.Last)))).Fit(lastWidth)
}

// The titles of those columns, at their widths.
var (
	UsesTitle    = styled.Plain.Of(" Uses").Fit(usesWidth)
	LastUseTitle = styled.Plain.Of("Last").Fit(lastWidth)
	RiskTitle    = styled.Plain.Of("Risk").Fit(riskWidth)
)

// UseInWords says how often a rule decided a call, and when last.
func UseInWords(use history.Use, now time.Time) redact.Text {
	if use.Count == 0 {
		return "not in any conversation that permtui has read"
	}
	return phrase.Count(use.Count, "time") + ", last " + justNowOrAgo(now.Sub(time.UnixMilli(use.Last)))
}

// RiskColumn is riskLabel at a fixed width.
func RiskColumn(risk programs.Risk) styled.Line { return riskLabel(risk).Fit(riskWidth) }
