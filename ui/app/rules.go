package app

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/fixes/phrase"
	"permtui/fixes/plan"
	"permtui/layers/redact"
	"permtui/resolve"
	"permtui/ui/styled"
	"permtui/ui/view"
)

// The rulesScreen lists the merged rules and edits them. Other agents' rules follow Claude Code's, and are only read.
type rulesScreen struct {
	filter
	sorted []view.RuleRow
	shown  []view.RuleRow  // those of sorted that pass the filter
	chosen []*resolve.Rule // ticked with space
	list   list
	order  int // in ruleOrders
}

func (s *rulesScreen) name() redact.Text { return "Rules" }

func (s *rulesScreen) enter(m *Model) tea.Cmd { return m.history.load(m) }

func (s *rulesScreen) refresh(m *Model) {
	s.sorted = ruleOrders[s.order].sorted(m.project.RuleRows, m.history.usage())
	s.chosen, _ = plan.New(m.project.Resolution).FindAgain(s.chosen)
	s.applyFilter()
}

// applyFilter searches the masked text, so that a filter cannot be used to guess a secret.
func (s *rulesScreen) applyFilter() {
	s.shown = slices.DeleteFunc(slices.Clone(s.sorted), func(row view.RuleRow) bool {
		hasTag := row.Finding != nil && strings.EqualFold(string(row.Finding.Tag), s.text)
		isOfAgent := row.Agent != nil && s.matches(string(row.Agent.Agent.Name()))
		return !s.matches(string(row.Text)) && !strings.EqualFold(row.List.String(), s.text) && !hasTag && !isOfAgent
	})
}

func (s *rulesScreen) typed(*Model) {
	s.text = s.typing.text()
	s.list = list{}
	s.applyFilter()
}

// selected is the empty row where there is none.
func (s *rulesScreen) selected() *view.RuleRow {
	if len(s.shown) == 0 {
		return &view.RuleRow{}
	}
	return &s.shown[clamp(s.list.cursor, len(s.shown))]
}

// withRules runs an action on the ticked rules, or else on the one under the cursor.
func (s *rulesScreen) withRules(m *Model, act func(rules []*resolve.Rule, name redact.Text) tea.Cmd) func() tea.Cmd {
	return func() tea.Cmd {
		row := s.selected()
		switch {
		case len(s.chosen) > 0:
			return act(slices.Clone(s.chosen), phrase.Count(len(s.chosen), "rule"))
		case row.Agent != nil:
			return m.cannot(onlyRead)
		case row.Rule == nil:
			return m.cannot("There is no rule here. Press a to add one.")
		}
		return act([]*resolve.Rule{row.Rule}, nameOf(row.Rule))
	}
}

func (s *rulesScreen) bindings(m *Model) []binding {
	move := s.list.moving().unhinted()
	filtering := s.filter.bindings(func() {
		s.chosen = nil
		s.refresh(m)
	})
	if s.typing != nil {
		return append(filtering, move)
	}
	ticking := func(tick func()) func() tea.Cmd {
		if s.selected().Rule == nil {
			return func() tea.Cmd { return m.cannot("You can only tick Claude Code's rules.") }
		}
		return does(tick)
	}
	tickGroup := ticking(func() { s.tickGroup(m) })
	canEdit := s.selected().Rule != nil || len(s.chosen) > 0
	return slices.Concat([]binding{
		move,
		bind("a", "add", "Add a rule, checked as you type", m.openAddRule),
		bind("d", "delete", "Delete the rule, or the ticked ones", s.withRules(m, m.deleteRules)).hintedIf(canEdit),
		bind("c", "change", "Change the rule to allow, ask or deny", s.withRules(m, m.changeList)).hintedIf(canEdit),
		bind("M", "move", "Move the rule to another layer", s.withRules(m, m.moveRules)).hintedIf(canEdit),
	}, filtering, []binding{
		bind("O", "sort", "Sort and group by uses, last use or risk", func() tea.Cmd { return s.nextOrder(m) }),
		bind("space", "tick", "Tick the rule, to act on several at once", ticking(s.tick)).hintedIf(canEdit),
		bind("*", "tick all", "Tick the rule's whole group, or all that the filter shows", tickGroup).hintedIf(canEdit),
	}, m.findingBindings(s.selected().Finding, s.selected().Place))
}

func (s *rulesScreen) tick() {
	if at := slices.Index(s.chosen, s.selected().Rule); at >= 0 {
		s.chosen = slices.Delete(s.chosen, at, at+1)
	} else {
		s.chosen = append(s.chosen, s.selected().Rule)
	}
	s.list.move(1)
}

func (s *rulesScreen) groupOf(m *Model, row *view.RuleRow) redact.Text {
	switch {
	case row.Agent != nil:
		return row.Agent.Agent.Name()
	case s.order == 0:
		return view.ClaudeCode
	}
	return ruleOrders[s.order].group(row, m.history.usage()[row.Rule], m.clock.now())
}

func (s *rulesScreen) tickGroup(m *Model) {
	group := s.groupOf(m, s.selected())
	s.chosen = nil
	for _, row := range s.shown {
		if s.groupOf(m, &row) == group {
			s.chosen = append(s.chosen, row.Rule)
		}
	}
}

func (s *rulesScreen) nextOrder(m *Model) tea.Cmd {
	s.order = wrapIndex(s.order+1, len(ruleOrders))
	for ruleOrders[s.order].needsHistory && m.history.usage() == nil {
		s.order++
		if !m.project.Stack.Consent.Conversations {
			m.tell(styled.Plain, "To sort by use, press g and let permtui read your conversations.")
		}
	}
	s.list = list{}
	s.refresh(m)
	return nil
}
