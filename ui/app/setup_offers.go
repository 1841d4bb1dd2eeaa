package app

import (
	"maps"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/fixes/protect"
	"permtui/fixes/setup"
	"permtui/layers/redact"
	"permtui/ui/styled"
	"permtui/ui/view"
)

// The offersDialog puts the choices of one setup to the user, and says what will work differently.
type offersDialog struct {
	base    wizard
	planner *setup.Planner
	shown   *setup.Setup
	choices map[string]bool // ahead of shown while isStale
	list    list
	replanning
}

// An offerRow is one choice, of a setup or of a protection.
type offerRow struct {
	value         string
	label, remark redact.Text
	isTicked      bool
}

func offerRows(offers []protect.Offer, choices map[string]bool) (rows []offerRow) {
	for _, offer := range offers {
		row := offerRow{value: offer.Value, isTicked: offer.IsTicked}
		row.label, row.remark = view.Offer(offer)
		rows = append(rows, row.asChosen(choices))
	}
	return rows
}

// asChosen is the row with the user's own tick, if there is one.
func (r offerRow) asChosen(choices map[string]bool) offerRow {
	if isTicked, isChosen := choices[r.value]; isChosen {
		r.isTicked = isTicked
	}
	return r
}

// toggled returns the choices with one turned round. The old ones may still be in use off the main loop.
func (r offerRow) toggled(choices map[string]bool) map[string]bool {
	toggled := map[string]bool{}
	maps.Copy(toggled, choices)
	toggled[r.value] = !r.isTicked
	return toggled
}

func (r offerRow) line() styled.Line { return view.TickBox(r.isTicked).Add(styled.Plain, r.label) }

func (d *offersDialog) rows() []offerRow {
	rows := offerRows(d.shown.Offers, d.choices)
	if d.shown.OffersEdits {
		row := offerRow{value: setup.AcceptEdits, isTicked: d.shown.AcceptsEdits()}
		row.label, row.remark = view.EditsOffer()
		rows = append(rows, row.asChosen(d.choices))
	}
	return rows
}

func (d *offersDialog) bindings(m *Model) []binding {
	end := func() tea.Cmd {
		if d.mustWait() {
			return nil
		}
		return d.base.previewSetup(d.shown)
	}
	toggle := func() tea.Cmd {
		if d.rows() == nil {
			return m.cannot("There is nothing to tick here.")
		}
		d.choices = d.rows()[d.list.cursor].toggled(d.choices)
		d.wantsToEnd = false
		request := d.shown.Request
		request.Choices = d.choices
		return d.replan(d, func() func() {
			planned := d.planner.Plan(request)
			return func() {
				if planned.Plan.Err != nil {
					m.fail(planned.Plan.Err)
					d.choices, d.wantsToEnd = d.shown.Choices, false
				} else {
					d.shown = planned
				}
			}
		}, end)
	}
	return []binding{
		d.list.moving().unhinted(),
		bind("enter", "preview", "", end),
		bind("space", "tick", "", toggle),
		m.back(),
		m.leave(),
	}
}

func (d *offersDialog) content(_ *Model, most size) styled.Pane {
	const widest, fewestChoices = 76, 6
	width := min(most.inside(), widest)
	tone := styled.Strong
	if d.isStale {
		tone = styled.Faint
	}
	forecast := tone.Wrap(redact.Join(view.ForecastSentences(d.shown.Outcome), " "), width)
	pane := styled.Titled("The "+redact.Name(d.shown.Name)+" setup", forecast...)
	costs := view.Costs(d.shown.Costs).Lines(width)
	if rows := d.rows(); rows != nil {
		const remarkRows = 2
		pane.Rows = append(pane.Rows, styled.Rows(styled.Plain.Of("Tick what you want to allow:"))...)
		d.list.fit(len(rows), max(most.rows()-len(pane.Rows)-remarkRows-len(divider)-len(costs), fewestChoices))
		pane.Rows = append(pane.Rows, d.list.rows(true, func(i int) styled.Line { return rows[i].line() })...)
		pane.Foot = d.list.position()
		if row := rows[d.list.cursor]; row.remark != "" {
			pane.Rows = append(pane.Rows, styled.Rows(selectedRemark(row.remark, width)...)...)
		}
	}
	if costs == nil {
		return pane
	}
	return pane.With(styled.Pane{Rows: styled.Rows(withinRows(costs, most.rows()-len(pane.Rows)-len(divider))...)})
}

func selectedRemark(remark redact.Text, width int) []styled.Line {
	if rest := redact.TrimPrefix(remark, "this "); rest != remark {
		return styled.Caution.Wrap("The selected choice "+rest+".", width)
	}
	return styled.Caution.Wrap("With the selected choice, "+remark+".", width)
}

// withinRows ends some sentences that do not fit with a line that says where the rest is.
// It cuts off no sentence, and leaves no heading alone.
func withinRows(lines []styled.Line, height int) []styled.Line {
	if len(lines) <= height {
		return lines
	}
	end := max(height-1, 0)
	for end > 0 && (continuesSentence(lines[end]) || strings.HasSuffix(lines[end-1].String(), ":")) {
		end--
	}
	return append(lines[:end:end], styled.Faint.Of("The preview lists the rest."))
}

// continuesSentence reports whether a line is the wrapped rest of a list's item.
func continuesSentence(line styled.Line) bool { return strings.HasPrefix(line.String(), " ") }
