package app

import (
	"cmp"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/fixes"
	"permtui/fixes/phrase"
	"permtui/fixes/plan"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/advise"
	"permtui/resolve/risk"
	"permtui/resolve/rule"
	"permtui/ui/styled"
	"permtui/ui/view"
)

// The rulesScreen lists the merged rules and edits them.
type rulesScreen struct {
	filter
	shown  []*resolve.Rule
	others []otherRule
	chosen []*resolve.Rule // ticked with space
	list   list
	order  int // in ruleOrders
}

func (s *rulesScreen) name() string           { return "Rules" }
func (s *rulesScreen) enter(m *Model) tea.Cmd { return m.history.load(m) }

func (s *rulesScreen) refresh(m *Model) {
	s.shown = slices.Concat(m.project.Rules[:]...)
	if s.text != "" {
		s.shown = slices.DeleteFunc(s.shown, func(r *resolve.Rule) bool { return !s.passes(m, r) })
	}
	ruleOrders[s.order].sort(s.shown, m.history.usage())
	s.others = s.findOthers(m)
	s.chosen, _ = plan.New(m.project.Resolution).FindAgain(s.chosen)
}

// passes reports whether the filter names part of a rule, its list or the tag of its finding.
func (s *rulesScreen) passes(m *Model, r *resolve.Rule) bool {
	// The masked text has the last word, so that the filter cannot be used to guess a secret.
	if s.matches(r.Text) && s.matches(r.Shown()) || strings.EqualFold(r.List.String(), s.text) {
		return true
	}
	finding := m.project.NoteOn(r).Finding
	return finding != nil && strings.EqualFold(finding.Tag, s.text)
}

func (s *rulesScreen) typed(m *Model) {
	s.text = s.typing.text()
	s.list = list{}
	s.refresh(m)
}

func (s *rulesScreen) selected() *resolve.Rule {
	if len(s.shown) == 0 || s.otherAt(s.list.cursor) != nil {
		return nil
	}
	return s.shown[clamp(s.list.cursor, len(s.shown))]
}

// withRules runs an action on the ticked rules, or else on the one under the cursor.
func (s *rulesScreen) withRules(m *Model, act func(rules []*resolve.Rule, name string) tea.Cmd) func() tea.Cmd {
	return func() tea.Cmd {
		switch {
		case len(s.chosen) > 0:
			return act(slices.Clone(s.chosen), phrase.Count(len(s.chosen), "rule"))
		case s.otherAt(s.list.cursor) != nil:
			return m.cannot("permtui changes no file of another agent's; e opens it.")
		case s.selected() == nil:
			return m.cannot("There is no rule here; a adds one.")
		}
		return act([]*resolve.Rule{s.selected()}, styled.Plain.Of(s.selected().Shown()).Cut(50).String())
	}
}

func (s *rulesScreen) bindings(m *Model) []binding {
	move := s.list.moving("")
	filtering := s.filter.bindings(func() {
		s.chosen = nil
		s.refresh(m)
	})
	if s.typing != nil {
		return append(filtering, move)
	}
	return slices.Concat([]binding{
		move,
		bind("a", "add", "Add a rule, checked as you type", m.openAddRule),
		bind("d", "delete", "Delete the rule, or the ticked ones", s.withRules(m, m.deleteRules)),
		bind("m", "move", "Move to another layer", s.withRules(m, m.moveRules)),
		bind("c", "change", "Change between allow, ask and deny", s.withRules(m, m.changeList)),
		bind("space", "tick", "Tick the rule, to act on several at once", does(s.tick)),
		bind("*", "", "Tick the rule's whole group, or every rule that the filter shows", does(func() { s.tickGroup(m) })),
		bind("o", "order", "Sort and group by uses, last use or risk", func() tea.Cmd { return s.nextOrder(m) }),
	}, filtering, m.findingBindings(s.findingAndPlace(m)))
}

// findingAndPlace returns the selected rule's finding, if it has one, and the rule's own line.
func (s *rulesScreen) findingAndPlace(m *Model) (*fixes.Finding, place) {
	if other := s.otherAt(s.list.cursor); other != nil {
		return nil, place{other.File, other.Offset}
	}
	r := s.selected()
	if r == nil {
		return nil, place{}
	}
	return m.project.NoteOn(r).Finding, place{r.File, r.Offset}
}

func (s *rulesScreen) tick() {
	if at := slices.Index(s.chosen, s.selected()); at >= 0 {
		s.chosen = slices.Delete(s.chosen, at, at+1)
	} else if s.selected() != nil {
		s.chosen = append(s.chosen, s.selected())
	}
	s.list.move(1)
}

func (s *rulesScreen) groupOf(m *Model, r *resolve.Rule) string {
	if s.order == 0 {
		return ""
	}
	return ruleOrders[s.order].group(r, m.history.usage()[r], m.clock.now())
}

func (s *rulesScreen) tickGroup(m *Model) {
	if s.selected() != nil {
		group := s.groupOf(m, s.selected())
		s.chosen = slices.DeleteFunc(slices.Clone(s.shown), func(r *resolve.Rule) bool { return s.groupOf(m, r) != group })
	}
}

func (s *rulesScreen) nextOrder(m *Model) tea.Cmd {
	s.order = around(s.order+1, len(ruleOrders))
	for ruleOrders[s.order].needsHistory && m.history.usage() == nil {
		s.order++
		m.tell(styled.Plain, "Sorting by uses takes your past conversations; g reads them.")
	}
	s.list = list{}
	s.refresh(m)
	return nil
}

func (s *rulesScreen) arrange(_ *Model, room size) {
	const detailHeight, fewestRules = 6, 3
	height := room.height - borders
	s.list.fit(len(s.shown)+len(s.others), max(height-detailHeight, min(height, fewestRules)))
}

func (s *rulesScreen) draw(m *Model, room size) []styled.Line {
	width := room.inside()
	title := phrase.Count(len(s.shown)+len(s.others), "rule")
	if len(s.chosen) > 0 {
		title += ", " + phrase.Number(len(s.chosen)) + " ticked"
	}
	if s.order != 0 {
		title += ", by " + ruleOrders[s.order].name
	}
	var at resolve.Place
	var detail []styled.Line
	switch own, other := s.selected(), s.otherAt(s.list.cursor); {
	case other != nil:
		at, detail = other.Place, other.detail(m, width)
	case own != nil:
		at, detail = *own.Place(), m.ruleDetail(own, width)
	default:
		return box(room, s.title(title, width), styled.Rows(keyLine("a", "Add a rule", width)...))
	}
	rows := s.list.groupedRows(width, func(i int) string { return s.groupAt(m, i) },
		func(i, width int) styled.Line { return s.line(m, i, width) })
	return box(room,
		s.title(title+s.list.position(), width),
		padded(rows, s.list.height),
		heading(m.project.Stack.Where(at.File, at.Offset)),
		styled.Rows(detail...),
	)
}

func (s *rulesScreen) groupAt(m *Model, row int) string {
	if other := s.otherAt(row); other != nil {
		return other.of.Agent.Name()
	}
	return s.groupOf(m, s.shown[row])
}

var listTones = [...]styled.Tone{
	settings.Deny:  styled.Danger,
	settings.Ask:   styled.Caution,
	settings.Allow: styled.Good,
}

func (s *rulesScreen) line(m *Model, i, width int) styled.Line {
	if other := s.otherAt(i); other != nil {
		return ruleLine(other.List, other.row(m), nil, other.Risk(), width)
	}
	const roomForLastUse = 70
	r := s.shown[i]
	var uses styled.Line
	if usage := m.history.usage(); usage != nil {
		uses = view.UsesColumn(usage[r])
		if width >= roomForLastUse {
			uses = uses.Join(view.LastUseColumn(usage[r], m.clock.now()))
		}
	}
	row := m.project.RuleRow(r)
	if slices.Contains(s.chosen, r) {
		row.Text = "[x] " + row.Text
	}
	return ruleLine(r.List, row, uses, r.Risk(), width)
}

// ruleLine shows a risk only for an allow. A guard admits nothing.
func ruleLine(list settings.List, row view.RuleRow, columns styled.Line, admitted risk.Risk, width int) styled.Line {
	const listWidth, roomForRisk, gap = 6, 50, 2
	if list != settings.Allow {
		admitted = 0
	}
	if width >= roomForRisk {
		columns = columns.Join(view.RiskColumn(admitted))
	}
	text := row.Line(styled.Plain, width-listWidth-columns.Width()-gap)
	return listTones[list].Of(list.String()).Fit(listWidth).Join(text, styled.Indent(gap), columns)
}

var whyNotInEffect = map[resolve.Status]string{
	resolve.Held:       "Held back until you trust this folder.",
	resolve.Lost:       "Lost: Claude Code rejects its file.",
	resolve.PolicyOnly: "Policy admits only its own rules.",
}

// ruleDetail keeps each of its parts to two lines.
func (m *Model) ruleDetail(r *resolve.Rule, width int) (lines []styled.Line) {
	const roomForRisk, roomForTag = 40, 30
	note := m.project.NoteOn(r)
	if r.Flaw == rule.Sound {
		reach := styled.Plain.Of("Matches " + advise.Reach(m.project.Resolution, r) + ".").Cut(2*width - roomForRisk)
		lines = styled.Hang(nil, reach.Join(view.RiskOf(r)), width)
	}
	if why := whyNotInEffect[r.Status]; why != "" {
		lines = append(lines, styled.Caution.Of(why))
	} else if r.Suspended() && note.Finding == nil {
		lines = append(lines, styled.Faint.Of("Auto mode suspends it as too broad."))
	}
	f := note.Finding
	if f == nil {
		return lines
	}
	detail := styled.Plain.Of(cmp.Or(note.Item.Detail(m.project.Resolution), f.Message)).Cut(2*width - roomForTag)
	lines = append(lines, styled.Hang(view.ToneOf(f.Severity).Of(f.Tag+"  "), detail, width)...)
	if len(f.Fixes) > 0 {
		lines = append(lines, keyLine("f", f.Fixes[0].Label+" ("+phrase.Count(len(f.Items), "rule")+")", width)...)
	}
	return lines
}
