package app

import (
	"cmp"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/fixes"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/resolve"
	"permtui/resolve/rule"
	"permtui/ui/ink"
	"permtui/ui/view"
)

// The rulesScreen lists the merged rules and edits them.
type rulesScreen struct {
	filter
	shown  []*resolve.Rule
	chosen []*resolve.Rule // ticked with space
	list   list
}

func (s *rulesScreen) refresh(m *Model) {
	s.shown = slices.Concat(m.project.Rules[:]...)
	if s.text != "" {
		wanted := strings.ToLower(s.text)
		s.shown = slices.DeleteFunc(s.shown, func(r *resolve.Rule) bool {
			// The masked text has the last word, so that the filter cannot be used to guess a secret.
			if s.matches(r.Text) && s.matches(r.Shown()) || r.List.String() == wanted {
				return false
			}
			finding := m.project.NoteOn(r).Finding
			return finding == nil || !strings.EqualFold(finding.Tag, wanted)
		})
	}
	s.chosen, _ = fixes.NewPlan(m.project.Resolution).FindAgain(s.chosen)
}

func (s *rulesScreen) typed(m *Model) {
	s.text, s.list = s.typing.text(), list{}
	s.refresh(m)
}

func (s *rulesScreen) selected() *resolve.Rule {
	if len(s.shown) == 0 {
		return nil
	}
	return s.shown[clamp(s.list.cursor, len(s.shown))]
}

// withRules runs an action on the ticked rules, or else on the one under the cursor.
func (s *rulesScreen) withRules(m *Model, act func(rules []*resolve.Rule, name string) tea.Cmd) func() tea.Cmd {
	return func() tea.Cmd {
		switch {
		case len(s.chosen) > 0:
			return act(slices.Clone(s.chosen), fixes.Count(len(s.chosen), "rule"))
		case s.selected() == nil:
			return m.cannot("There is no rule here; a adds one.")
		}
		return act([]*resolve.Rule{s.selected()}, ink.Plain.Of(s.selected().Shown()).Cut(50).String())
	}
}

func (s *rulesScreen) bindings(m *Model) []binding {
	move, filtering := s.list.moving("", len(s.shown)), s.filter.bindings(func() {
		s.chosen = nil
		s.refresh(m)
	})
	if s.typing != nil {
		return append(filtering, move)
	}
	var finding *fixes.Finding
	var f *layers.File
	var offset int
	if r := s.selected(); r != nil {
		finding, f, offset = m.project.NoteOn(r).Finding, r.File, r.Offset
	}
	return slices.Concat([]binding{
		move,
		bind("a", "add", "Add a rule, checked as you type", m.openAddRule),
		bind("d", "delete", "Delete the rule, or the ticked ones", s.withRules(m, m.deleteRules)),
		bind("m", "move", "Move to another layer", s.withRules(m, m.moveRules)),
		bind("c", "change", "Change between allow, ask and deny", s.withRules(m, m.changeList)),
		bind("space", "tick", "Tick the rule, to act on several at once", func() tea.Cmd {
			if at := slices.Index(s.chosen, s.selected()); at >= 0 {
				s.chosen = slices.Delete(s.chosen, at, at+1)
			} else if s.selected() != nil {
				s.chosen = append(s.chosen, s.selected())
			}
			return move.run("down")
		}),
		bind("*", "", "Tick every rule that the filter shows", func() tea.Cmd {
			s.chosen = slices.Clone(s.shown)
			return nil
		}),
	}, filtering, m.findingBindings(finding, f, offset))
}

// editRules previews an edit of rules, which it finds again in the project as it then is.
func (m *Model) editRules(title string, rules []*resolve.Rule, edit func(*fixes.Plan, []*resolve.Rule)) tea.Cmd {
	return m.change(title, func(p *fixes.Plan) {
		if again, all := p.FindAgain(rules); all {
			edit(p, again)
		} else {
			p.Err = fixes.ErrGone
		}
	})
}

func (m *Model) deleteRules(rules []*resolve.Rule, name string) tea.Cmd {
	return m.editRules("Delete "+name, rules, (*fixes.Plan).RemoveRules)
}

var ruleLayers = []struct {
	layer layers.Layer
	hint  string
}{{layers.Local, "only you, only this project"}, {layers.Project, "the whole team, in git"}, {layers.User, "only you, in every project"}}

func (m *Model) moveRules(rules []*resolve.Rule, name string) tea.Cmd {
	choices := &menu{title: "Move " + name + " to", intro: "A path rule is rewritten so that it still means the same files."}
	for _, to := range ruleLayers {
		choices.add(ink.Plain.Of(to.layer.String()), to.hint, func() tea.Cmd {
			return m.editRules("Move "+name+" to "+to.layer.String(), rules, func(p *fixes.Plan, rules []*resolve.Rule) {
				p.MoveRules(rules, func(r *resolve.Rule) (*layers.File, layers.List) { return p.Before.Stack.File(to.layer), r.List })
			})
		})
	}
	return m.open(choices)
}

var listHints = [...]string{layers.Deny: "never runs, in any mode", layers.Ask: "always asks, even in bypass", layers.Allow: "runs without asking"}

func (m *Model) changeList(rules []*resolve.Rule, name string) tea.Cmd {
	choices := &menu{title: "Change " + name + " to"}
	for _, to := range layers.Lists {
		choices.add(ink.Plain.Of(to.String()), listHints[to], func() tea.Cmd {
			return m.editRules("Change "+name+" to "+to.String(), rules, func(p *fixes.Plan, rules []*resolve.Rule) {
				p.MoveRules(rules, func(r *resolve.Rule) (*layers.File, layers.List) { return r.File, to })
			})
		})
	}
	return m.open(choices)
}

func (m *Model) openAddRule() tea.Cmd {
	to, layer := layers.Allow, 0
	draft := func(text string) *resolve.Rule {
		return m.project.Draft(strings.TrimSpace(text), to, m.project.Stack.File(ruleLayers[layer].layer))
	}
	d := &question{title: "Add a rule", line: newField(""), placeholder: "Bash(npm test *), Read(.env), WebFetch(domain:example.com)"}
	turn := func(lists, steps int) func() tea.Cmd {
		return func() tea.Cmd {
			to, layer = layers.Lists[(int(to)+lists)%len(layers.Lists)], (layer+steps)%len(ruleLayers)
			d.intro = "List:  " + to.String() + " (" + listHints[to] + ")\nLayer: " + ruleLayers[layer].layer.String() + " (" + ruleLayers[layer].hint + ")"
			return nil
		}
	}
	turn(0, 0)()
	d.extra = []binding{bind("tab", "list", "", turn(2, 0)), bind("down", "layer", "", turn(0, 1)).as("↑↓"), bind("up", "", "", turn(0, 2))}
	d.judge = func(text string, width int) []ink.Line { return m.judgeDraft(draft(text), width) }
	d.accept = func(text string) tea.Cmd {
		r, list, target := draft(text), to, ruleLayers[layer].layer
		texts := []string{r.Text}
		if why, meant := fixes.Vet(m.project.Resolution, r); why != "" {
			if texts = meant; meant == nil {
				return m.cannot("This would do nothing: " + why + ".")
			}
		}
		return m.change("Add "+list.String()+" "+redact.Show(strings.Join(texts, ", ")), func(p *fixes.Plan) { p.AddRules(p.Before.Stack.File(target), list, texts...) })
	}
	return m.open(d)
}

func (m *Model) judgeDraft(draft *resolve.Rule, width int) []ink.Line {
	if draft.Text == "" {
		return nil
	}
	if why, meant := fixes.Vet(m.project.Resolution, draft); why != "" {
		lines := ink.Caution.Wrap("Not yet: "+why+".", width)
		if meant != nil {
			lines = append(lines, ink.Plain.Wrap("Enter takes "+redact.Show(strings.Join(meant, ", "))+" instead.", width)...)
		}
		return lines
	}
	return slices.Concat(ink.Good.Wrap("It matches "+m.project.Reach(draft)+".", width), ink.Caution.Wrap(fixes.Caution(m.project.Resolution, draft), width))
}

func (s *rulesScreen) draw(m *Model, width, height int) []ink.Line {
	const detailHeight = 5
	inside, title := ink.Inside(width, 1), fixes.Count(len(s.shown), "rule")
	if len(s.chosen) > 0 {
		title += ", " + fixes.Number(len(s.chosen)) + " ticked"
	}
	if s.selected() == nil {
		return box(width, height, s.title(title, inside), ink.Rows(keyLine("a", "Add a rule", inside)...))
	}
	room := max(height-3-detailHeight, min(height-2, 3))
	rows := s.list.draw(len(s.shown), inside, room, func(i, width int) ink.Line {
		r, tick := s.shown[i], ""
		if slices.Contains(s.chosen, r) {
			tick = "[x] "
		}
		row := m.project.RuleRow(r)
		if width >= 60 {
			row.Mark = ink.Plain.Of(row.Mark + " " + r.File.Layer.String()).Fit(19).String()
		}
		listTone := [...]ink.Tone{layers.Deny: ink.Danger, layers.Ask: ink.Caution, layers.Allow: ink.Good}[r.List]
		return listTone.Of(r.List.String()).Fit(6).Add(ink.Key, tick).Join(row.Line(ink.Plain, width-6-len(tick)))
	})
	r := s.selected()
	return box(width, height, s.title(title+s.list.position(len(s.shown), room), inside), padded(rows, room),
		heading(m.project.Stack.Where(r.File, r.Offset)), ink.Rows(m.ruleDetail(r, inside)...))
}

func (m *Model) ruleDetail(r *resolve.Rule, width int) (lines []ink.Line) {
	note := m.project.NoteOn(r)
	if r.Flaw == rule.Sound {
		lines = ink.Hang(nil, ink.Plain.Of("Matches "+m.project.Reach(r)+".").Cut(2*width-40).Join(view.RiskOf(r)), width)
	}
	if why := map[resolve.Status]string{
		resolve.Held: "Held back until you trust this folder.", resolve.Lost: "Lost: Claude Code rejects its file.", resolve.PolicyOnly: "Policy admits only its own rules.",
	}[r.Status]; why != "" {
		lines = append(lines, ink.Caution.Of(why))
	} else if r.Suspended() && note.Finding == nil {
		lines = append(lines, ink.Faint.Of("Auto mode suspends it as too broad."))
	}
	if f := note.Finding; f != nil {
		lines = append(lines, ink.Hang(view.ToneOf(f.Severity).Of(f.Tag+"  "), ink.Plain.Of(cmp.Or(note.Item.Detail(m.project.Resolution), f.Message)).Cut(2*width-30), width)...)
		if len(f.Fixes) > 0 {
			lines = append(lines, keyLine("f", f.Fixes[0].Label+" ("+fixes.Count(len(f.Items), "rule")+")", width)...)
		}
	}
	return lines
}
