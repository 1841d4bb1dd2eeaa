package view

import (
	"permtui/fixes/phrase"
	"permtui/fixes/project"
	"permtui/layers/redact"
	"permtui/resolve/reach"
	"permtui/ui/styled"
)

// ExposureLine says in one sentence what runs without asking.
func ExposureLine(e *project.Exposure) styled.Line { return exposureLineNaming(e, len(e.Targets)) }

// ExposureLineWithin is ExposureLine with as many topics as fit in width cells.
func ExposureLineWithin(e *project.Exposure, width int) styled.Line {
	most := len(e.Targets)
	for most > 1 && exposureLineNaming(e, most).Width() > width {
		most--
	}
	return exposureLineNaming(e, most).Cut(width)
}

func exposureLineNaming(e *project.Exposure, most int) styled.Line {
	open, reviewed := e.TopicsAt(reach.Open), e.TopicsAt(reach.Review)
	line := styled.Strong.Of("Unasked in " + redact.Name(e.Prober.Mode()) + ": ")
	if unsure := e.TopicsAt(reach.Unsure); open == nil && unsure != nil {
		return line.Add(styled.Caution, "unsure whether it can "+phrase.Listed(unsure, most)).Add(styled.Plain, ".")
	}
	if open == nil {
		line = line.Add(styled.Plain, "none of the risky actions that were tried")
	} else {
		line = line.Add(styled.Danger, phrase.Listed(open, most))
	}
	if unsure := e.TopicsAt(reach.Unsure); unsure != nil {
		line = line.Add(styled.Plain, "; ").Add(styled.Caution, "unsure of "+phrase.Number(len(unsure)))
	}
	if reviewed != nil {
		line = line.Add(styled.Plain, "; ").Add(styled.Caution, phrase.Number(len(reviewed))+" more up to the classifier")
	}
	return line.Add(styled.Plain, ".")
}
