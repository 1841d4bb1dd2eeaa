package app

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/fixes/project"
	"permtui/layers/redact"
	"permtui/ui/styled"
	"permtui/ui/view"
)

func (m *Model) headline() project.Headline { return m.project.Headline(m.exposure) }

// showsHeadline holds on the first screen, unless the window is so small that the layers need all of it.
func (m *Model) showsHeadline() bool {
	const narrowest, lowest = 40, 18
	return m.isOn(&m.layers) && m.layers.other == nil && m.window.width >= narrowest && m.window.height >= lowest
}

// headlineLines say how things are, and which key is most worth pressing.
func (m *Model) headlineLines() []styled.Line {
	if !m.showsHeadline() {
		return nil
	}
	headline := m.headline()
	step := m.project.NextStep(headline)
	offer := view.KeyOffer(step.Key, step.Purpose)
	if step.NeedsConsent && m.terminal.NoHost {
		offer = styled.Plain.Of("Start permtui without --no-host to " + step.Purpose + ".")
	}
	lines := indented(view.Prose{m.project.HeadlineText(headline), offer}.Lines(m.marginWidth()))
	if m.window.height >= tallWindow {
		lines = slices.Concat(blank, lines, blank)
	}
	for i := range lines {
		lines[i] = lines[i].Fit(m.window.width) // a dialog can only lie over whole lines
	}
	return lines
}

// headlineOffers reports whether the headline is in view, and offers a key.
func (m *Model) headlineOffers(key redact.Text) bool {
	return m.showsHeadline() && m.project.NextStep(m.headline()).Key == key
}

// showMainFinding shows the finding behind the headline, or else the worst.
func (m *Model) showMainFinding() tea.Cmd {
	finding := m.headline().Finding
	if finding == nil && m.project.Findings != nil {
		finding = m.project.Findings[0]
	}
	return m.findings.showFinding(m, finding)
}
