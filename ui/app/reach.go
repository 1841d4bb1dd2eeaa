package app

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/fixes/phrase"
	"permtui/fixes/project"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/history"
	"permtui/resolve/reach"
	"permtui/ui/styled"
)

// The reachScreen lists what Claude can do without a person, and the routes to the selected target.
type reachScreen struct {
	mode  settings.Mode // NoMode for the starting one
	typed []string      // the user's own targets, newest first
	// found is nil until the first search is over, and then stays while the next one runs.
	found    *project.Reach
	searches int // counts them, so that a stale one is dropped

	targets  list
	routes   list
	onRoutes bool
	routesOf *reach.Answer

	// taken holds the past calls that met each target, as takenIn has them.
	taken   map[*reach.Target][]*history.Unasked
	takenIn *history.Summary
}

func (s *reachScreen) name() redact.Text { return "Reach" }

// enter searches the folders again, since no setting says when a secret file comes.
func (s *reachScreen) enter(m *Model) tea.Cmd { return tea.Batch(s.search(m), m.history.load(m)) }

// refresh leaves the work to search, which runs off the main loop.
func (s *reachScreen) refresh(*Model) {}

func (s *reachScreen) search(m *Model) tea.Cmd {
	s.searches++
	this, p, typed := s.searches, m.project, slices.Clone(s.typed)
	in := resolve.Situation{Surface: p.Source.Surface, Mode: s.mode}
	return func() tea.Msg {
		exposure := p.Exposure(reach.Thorough)
		var targets []*reach.Target
		for _, text := range typed {
			own, _ := reach.Parse(p.Resolution, text) // it parsed when it was typed
			targets = append(targets, own...)
		}
		targets = append(targets, reach.WithoutStandIn(exposure.Targets)...)
		found := project.ReachOf(reach.NewProber(p.Resolution, in), targets)
		found.IsCutShort = found.IsCutShort || exposure.IsCutShort
		return event(func(m *Model) tea.Cmd {
			if s.searches == this && s.found == nil { // it opens on what the first screen warns of
				s.targets.cursor = max(slices.IndexFunc(found.Answers, isOpen), 0)
			}
			if s.searches == this {
				s.found, s.takenIn, m.exposure = found, nil, exposure
			}
			return nil
		})
	}
}

func isOpen(answer *reach.Answer) bool { return answer.Level == reach.Open }

func (s *reachScreen) selected() *reach.Answer {
	if s.found == nil {
		return nil
	}
	return s.found.Answers[clamp(s.targets.cursor, len(s.found.Answers))]
}

func (s *reachScreen) bindings(m *Model) []binding {
	move, enterName := s.targets.moving(), "details"
	if s.onRoutes {
		move, enterName = s.routes.moving(), "why"
	}
	switchPane := func() { s.onRoutes = !s.onRoutes }
	return []binding{
		move,
		bind("p", "protect", "Choose what to protect, and preview the change", func() tea.Cmd { return s.protect(m) }),
		bind("enter", enterName, "Go to the ways to do it, or explain the selected one", func() tea.Cmd { return s.open(m) }),
		bind("m shift+tab", "mode", nextModeHelp, func() tea.Cmd { return s.nextMode(m) }),
		bind("/", "check another", "Check a file or a command of your choice", func() tea.Cmd { return s.askForTarget(m) }),
		bind("tab left right h l", "", "Switch between the two lists", does(switchPane)),
		bind("esc", "", "", does(func() { s.onRoutes = false })),
	}
}

func (s *reachScreen) nextMode(m *Model) tea.Cmd {
	in := resolve.Situation{Surface: m.project.Source.Surface, Mode: s.mode}
	s.mode = reach.NewProber(m.project.Resolution, in).Mode().Next()
	return s.search(m)
}

func (s *reachScreen) open(m *Model) tea.Cmd {
	answer := s.selected()
	if answer == nil || !s.onRoutes {
		s.onRoutes = answer != nil
		return nil
	}
	rows := s.routeRows(m, answer)
	row := rows[clamp(s.routes.cursor, len(rows))]
	route := row.route
	if route == nil {
		return m.why.showCall(m, row.taken.Call, row.taken.In)
	}
	if route.Calls == nil {
		return m.cannot("This happens without any call, so there is none to explain.")
	}
	return m.why.showCall(m, route.Decisive, route.In)
}

const targetPlaceholder = "a file, Edit(infra/**), Bash(git push *) or a URL"

func (s *reachScreen) askForTarget(m *Model) tea.Cmd {
	return m.open(&question{
		title:       "Check something else",
		intro:       "What should Claude not do without asking? Write it like a rule. For reading a file, give its path.",
		line:        newField(""),
		placeholder: targetPlaceholder,
		feedback: func(text string, width int) []styled.Line {
			if err := reach.Check(m.project.Resolution, text); err != nil && text != "" {
				return failureLines(err, width)
			}
			return nil
		},
		accept: func(text string) tea.Cmd {
			if err := reach.Check(m.project.Resolution, text); err != nil {
				return m.cannot(phrase.Sentence(redact.Show(err.Error())))
			}
			s.typed = slices.Insert(slices.DeleteFunc(s.typed, func(other string) bool { return other == text }), 0, text)
			s.targets.cursor, s.onRoutes = 0, false
			return m.backToScreen()
		},
	})
}

func (s *reachScreen) protect(m *Model) tea.Cmd {
	answer := s.selected()
	if answer == nil {
		return m.cannot("Wait until permtui has finished checking.")
	}
	return m.protect(answer.Target)
}

// protect opens the dialog with a target ticked.
func (m *Model) protect(target *reach.Target) tea.Cmd {
	begin := func() tea.Cmd {
		return askWhatToProtect(m.newWizard("Protect"), target, func(w wizard) tea.Cmd {
			return w.finish("There is nothing to change.")
		})
	}
	if len(m.project.Stack.Unread()) > 0 {
		return m.askConsent("What protects you depends on your own settings.", begin)
	}
	return begin()
}
