// Package app is the terminal app. There is one Bubble Tea model; each screen
// and dialog is an ordinary struct in a file of its own.
package app

import (
	"context"
	"errors"
	"io"
	"os/signal"
	"runtime/debug"
	"syscall"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/layers/redact"
	"permtui/ui/ink"
	"permtui/ui/view"
)

// A Terminal is where the app runs.
type Terminal struct {
	In      io.Reader
	Out     io.Writer
	Painter *ink.Painter
	Dir     string // where reports are saved
	Editor  string // the user's $VISUAL or $EDITOR
	NoHost  bool   // --no-host: never offer to read the user's own files
}

// A pane is a screen or a dialog.
type pane interface {
	// draw fills the room between the tabs and the footer.
	draw(m *Model, width, height int) []ink.Line
	bindings(m *Model) []binding
}

// A Model is the whole app.
type Model struct {
	terminal      Terminal
	project       *view.Project
	width, height int

	layers   layersScreen
	rules    rulesScreen
	why      whyScreen
	findings findingsScreen
	history  historyScreen
	agents   agentsScreen
	screen   int
	dialogs  []pane

	status  ink.Line // what just happened; the next key clears it
	stamp   string   // of the files as last read
	reading int      // counts the reads, so that a stale one is dropped
	copy    func(text string)
	pace    pace
	clock   clock
}

// The screens, in the order of their tabs.
const (
	onLayers = iota
	onRules
	onWhy
	onFindings
	onHistory
	onAgents
)

var screenNames = []string{"Layers", "Rules", "Why", "Findings", "History", "Agents"}

func (m *Model) screens() []pane {
	return []pane{&m.layers, &m.rules, &m.why, &m.findings, &m.history, &m.agents}
}

// New loads the project, after finishing any write that a crash cut short.
func New(source view.Source, terminal Terminal) (*Model, error) {
	m := &Model{terminal: terminal, width: 80, height: 24, clock: realClock, copy: func(text string) { copyText(terminal.Out, text) }}
	if outcomes, err := source.Recover(); err != nil {
		m.fail(err)
	} else if outcomes != nil {
		m.tell(ink.Caution, outcomes[0])
	}
	project, err := source.Load()
	if err != nil {
		return nil, err
	}
	m.adopt(project, stampOf(project))
	m.layers.selectWorst(m)
	return m, nil
}

// Run shows the app until the user quits.
func Run(source view.Source, terminal Terminal) error {
	m, err := New(source, terminal)
	if err != nil {
		return err
	}
	debug.SetGCPercent(100) // unlike a command, the app stays
	program := tea.NewProgram(m, tea.WithAltScreen(), tea.WithMouseCellMotion(), tea.WithInput(terminal.In), tea.WithOutput(terminal.Out))

	// Bubble Tea restores the terminal on SIGINT and SIGTERM, but not on a hang-up.
	hungUp, stopListening := signal.NotifyContext(context.Background(), syscall.SIGHUP)
	defer stopListening()
	defer context.AfterFunc(hungUp, program.Quit)()

	_, err = program.Run()
	if errors.Is(err, tea.ErrInterrupted) {
		return nil
	}
	return err
}

// An event is the result of work done off the main loop. It changes the model when it arrives.
type event func(*Model) tea.Cmd

// Init starts watching the files.
func (m *Model) Init() tea.Cmd { return nextPoll() }

// Update handles one message.
func (m *Model) Update(message tea.Msg) (tea.Model, tea.Cmd) {
	switch message := message.(type) {
	case tea.WindowSizeMsg:
		if message.Width > 0 && message.Height > 0 { // a bare pty reports none
			m.width, m.height = message.Width, message.Height
		}
	case event:
		return m, message(m)
	case pollTick:
		return m, tea.Sequence(m.poll(), nextPoll())
	case tea.ResumeMsg:
		return m, tea.EnableMouseCellMotion
	case tea.MouseMsg:
		return m, m.wheel(message)
	case tea.KeyMsg:
		return m, m.keys(message)
	}
	return m, nil
}

// top is the pane that has the keys.
func (m *Model) top() pane {
	if len(m.dialogs) > 0 {
		return m.dialogs[len(m.dialogs)-1]
	}
	return m.screens()[m.screen]
}

func (m *Model) open(dialog pane) tea.Cmd {
	m.dialogs = append(m.dialogs, dialog)
	return nil
}

func (m *Model) close() tea.Cmd {
	m.dialogs = m.dialogs[:max(len(m.dialogs)-1, 0)]
	return nil
}

func (m *Model) show(screen int) tea.Cmd {
	m.screen, m.dialogs = (screen+len(screenNames))%len(screenNames), nil
	switch m.screen {
	case onWhy:
		return m.why.enter(m)
	case onHistory:
		return m.history.load(m)
	case onAgents:
		return m.agents.load(m)
	}
	return nil
}

func (m *Model) tell(tone ink.Tone, text string) tea.Cmd {
	m.status = tone.Of(text)
	return nil
}

// cannot says why a key does nothing here.
func (m *Model) cannot(why string) tea.Cmd { return m.tell(ink.Caution, why) }

func (m *Model) fail(err error) tea.Cmd { return m.tell(ink.Danger, redact.Printable(err.Error())) }
