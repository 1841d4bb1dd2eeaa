package app

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/fixes/phrase"
	"permtui/fixes/plan"
	"permtui/fixes/protect"
	"permtui/layers/redact"
	"permtui/layers/session"
	"permtui/resolve"
	"permtui/resolve/reach"
	"permtui/ui/styled"
	"permtui/ui/view"
)

// The protectDialog lets the user tick what to protect, and shows the before and after of each.
type protectDialog struct {
	base  wizard
	next  func(wizard) tea.Cmd
	extra []binding

	choices []targetChoice // nil until the secrets are found
	past    *session.History
	offers  []protect.Offer // of the last plan
	ticks   map[string]bool // that the user gave to offers
	replanning
	planned *plannedProtection // nil while it is being worked out
	list    list
}

// A targetChoice is some targets that are ticked together.
type targetChoice struct {
	label    redact.Text
	targets  []*reach.Target
	level    reach.Level // the loosest, as things stand
	isTicked bool
}

type plannedProtection struct {
	wizard  wizard
	outcome *protect.Outcome
}

// askWhatToProtect starts with first ticked, or if that is nil with the project's secrets.
func askWhatToProtect(w wizard, first *reach.Target, next func(wizard) tea.Cmd, extra ...binding) tea.Cmd {
	d := &protectDialog{base: w, next: next, extra: extra}
	r, in := w.plan.After(), d.situation()
	w.m.open(d)
	source := w.m.project.Source
	return func() tea.Msg {
		choices, past := targetChoices(reach.NewProber(r, in), first), source.LatestHistory(r)
		return event(func(*Model) tea.Cmd {
			d.choices, d.past = choices, past
			d.list.cursor = slices.IndexFunc(choices, func(choice targetChoice) bool { return choice.isTicked })
			return d.planAgain()
		})
	}
}

func (d *protectDialog) situation() resolve.Situation {
	return resolve.Situation{Surface: d.base.m.project.Source.Surface}
}

func targetChoices(prober *reach.Prober, first *reach.Target) (choices []targetChoice) {
	usual := reach.Usual(prober.Resolution, reach.FindSecrets(prober.Resolution, reach.Thorough))
	isFirst := func(target *reach.Target) bool { return first != nil && target.Text == first.Text }
	offer := func(label redact.Text, belongs func(*reach.Target) bool) {
		targets := slices.DeleteFunc(slices.Clone(usual), func(target *reach.Target) bool { return !belongs(target) })
		if len(targets) > 0 {
			isTicked := slices.ContainsFunc(targets, isFirst)
			choices = append(choices, targetChoice{label: label, targets: targets, isTicked: isTicked})
		}
	}
	named := func(name string) func(*reach.Target) bool {
		return func(target *reach.Target) bool { return target.Text == name }
	}
	offer("Reading secrets in this project", func(target *reach.Target) bool { return target.IsProjectSecret })
	offer("Reading secrets in your home", func(target *reach.Target) bool { return target.Topic == reach.HomeSecrets })
	offer("Pushing to the main branch", named(reach.PushMain))
	offer("Destroying data", named(reach.DestroyData))
	offer("Sending data out", named(reach.SendData))
	switch {
	case first == nil:
		choices[0].isTicked = true
	case !slices.ContainsFunc(choices, func(choice targetChoice) bool { return choice.isTicked }):
		label := phrase.Capitalised(first.Title)
		choices = append(choices, targetChoice{label: label, targets: []*reach.Target{first}, isTicked: true})
	}
	for i := range choices {
		choices[i].level = reach.Closed
		for _, target := range choices[i].targets {
			choices[i].level = min(choices[i].level, prober.Level(target))
		}
	}
	return choices
}

func (d *protectDialog) request() protect.Request {
	request := protect.Request{In: d.situation(), Choices: d.ticks}
	for _, choice := range d.choices {
		if choice.isTicked {
			request.Targets = append(request.Targets, choice.targets...)
		}
	}
	return request
}

func (d *protectDialog) planAgain() tea.Cmd {
	d.planned = nil
	request, past := d.request(), d.past
	return d.replan(d, func() func() {
		planned := planProtection(d.base, request, past)
		return func() { d.planned, d.offers = planned, planned.outcome.Offers }
	}, d.end)
}

func planProtection(w wizard, request protect.Request, past *session.History) *plannedProtection {
	apply := func(p *plan.Plan) *protect.Outcome {
		outcome := request.Apply(p, past)
		if request.Targets != nil {
			p.Lead, p.Costs = view.ProtectionLead(outcome), outcome.Costs
		}
		return outcome
	}
	w.plan = w.plan.Clone()
	w.steps = append(slices.Clip(w.steps), func(p *plan.Plan) { apply(p) })
	return &plannedProtection{w, apply(w.plan)}
}

func (d *protectDialog) end() tea.Cmd {
	if d.mustWait() {
		return nil
	}
	return d.planned.wizard.then(d.next)
}

func (d *protectDialog) toggle() tea.Cmd {
	switch at := d.list.cursor; {
	case d.choices == nil:
		return nil
	case at < len(d.choices):
		d.choices[at].isTicked = !d.choices[at].isTicked
	default:
		d.ticks = offerRows(d.offers, d.ticks)[at-len(d.choices)].toggled(d.ticks)
	}
	d.wantsToEnd = false
	return d.planAgain()
}

func (d *protectDialog) bindings(m *Model) []binding {
	return slices.Concat([]binding{
		d.list.moving().unhinted(),
		bind("enter", "go on", "", d.end),
		bind("space", "tick", "", d.toggle),
	}, d.extra, []binding{
		m.back(),
		m.leave(),
	})
}

func (d *protectDialog) content(_ *Model, most size) styled.Pane {
	const rowsForTheRest, easyWidth = 9, 76
	width := min(most.inside(), easyWidth)
	d.list.fitGroups(len(d.choices)+len(d.offers), most.rows()-rowsForTheRest, d.questionOf)
	rest := []styled.Line{workingItOut}
	if d.planned != nil {
		rest = view.ProtectionRemarks(d.planned.outcome).Lines(width)
	}
	if at := d.list.cursor - len(d.choices); at >= 0 && at < len(d.offers) && d.offers[at].Conflict != "" {
		rest = append(selectedRemark(d.offers[at].Conflict, width), rest...)
	}
	if d.planned != nil && d.planned.wizard.plan.Err != nil {
		rest = failureLines(d.planned.wizard.plan.Err, width)
	}
	pane := d.list.groups(true, d.questionOf, d.row)
	if rest == nil {
		return pane
	}
	return pane.With(styled.Pane{Rows: styled.Rows(withinRows(rest, most.rows()-len(pane.Rows)-len(divider))...)})
}

// questionOf parts the ticks that forbid something from those that allow something.
func (d *protectDialog) questionOf(row int) redact.Text {
	if row < len(d.choices) || d.choices == nil {
		return "What should Claude not do without asking you?"
	}
	return "What should the sandbox still allow?"
}

func (d *protectDialog) row(i int) styled.Line {
	const labelWidth = 34
	if i >= len(d.choices) {
		return offerRows(d.offers, d.ticks)[i-len(d.choices)].line()
	}
	choice := d.choices[i]
	state := view.ProtectionNow(choice.level)
	if choice.isTicked && d.planned != nil {
		state = view.ProtectionAfter(d.planned.outcome.LoosestOf(choice.targets))
	}
	return view.TickBox(choice.isTicked).Join(styled.Plain.Of(choice.label).Fit(labelWidth), state)
}
