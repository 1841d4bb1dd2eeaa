// Package app is the terminal app. There is one Bubble Tea model; each screen
// and dialog is an ordinary struct in a file of its own.
package app

import (
	"context"
	"errors"
	"io"
	"os/signal"
	"runtime/debug"
	"slices"
	"sync"
	"syscall"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/fixes/project"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/ui/styled"
)

// A Terminal is where the app runs.
type Terminal struct {
	In      io.Reader
	Out     io.Writer
	Painter *styled.Painter
	Dir     string // where reports are saved
	Editor  string // the user's $VISUAL or $EDITOR
	Version string // permtui's own, for reports
	NoHost  bool   // --no-host: never offer to read the user's own files
	IsDemo  bool   // the project and the machine are made up
}

// A keyHandler is a screen or a dialog: something that can have the keys.
type keyHandler interface{ bindings(m *Model) []binding }

// A screen fills the room between the tabs and the footer.
type screen interface {
	keyHandler
	// layOut fits the screen's lists to its room, and draws it. It runs after every message.
	layOut(m *Model, room size) []styled.Line
	name() redact.Text
	// enter runs when the screen is shown.
	enter(m *Model) tea.Cmd
	// refresh runs when the project has been read again.
	refresh(m *Model)
}

// A Model is the whole app.
type Model struct {
	snapshot
	terminal    Terminal
	window      size
	firstFolder string // the one that the app began in

	layers   layersScreen
	rules    rulesScreen
	why      whyScreen
	reach    reachScreen
	findings findingsScreen
	history  historyScreen
	agents   agentsScreen
	screen   screen // one of those above
	dialogs  []dialog

	frame       []styled.Line // what View paints
	shownDialog dialogBox

	status           styled.Line // what just happened; the next key clears it
	stamp            string      // of the files as last read
	reads            int         // counts the reads, so that a poll that one overtakes is dropped
	reloads, adopted int         // the number of the last reload that began, and of the one on screen
	copy             func(text string)
	paste            pasteDetector
	clock            clock

	lifetime     context.Context // done when the app ends, which ends any hook
	runningHooks sync.RWMutex    // held for reading by each run of hooks
}

// screens lists the screens in the order of their tabs.
func (m *Model) screens() []screen {
	screens := []screen{&m.layers, &m.rules, &m.why, &m.reach, &m.findings, &m.history}
	if m.isOn(&m.agents) || len(m.project.OtherAgents()) > 0 {
		screens = append(screens, &m.agents)
	}
	return screens
}

// New loads the project, after finishing any write that a crash cut short.
func New(source project.Source, terminal Terminal) (*Model, error) {
	m := &Model{
		terminal:    terminal,
		window:      size{80, 24},
		firstFolder: source.Request.Project,
		clock:       realClock,
		lifetime:    context.Background(),
		copy:        func(text string) { copyText(terminal.Out, text) },
	}
	m.screen = &m.layers
	outcomes, err := source.Recover()
	if err != nil {
		m.fail(err)
	} else if outcomes != nil {
		m.tell(styled.Caution, outcomes[0])
	}
	source.Request.PutsOffHistory = true
	loaded, err := load(source)
	if err != nil {
		return nil, err
	}
	loaded.project.Source.Request.PutsOffHistory = false
	m.setProject(loaded, loaded.project.Stamp())
	if m.project.Stack.ResumeHistory() {
		m.stamp = "" // so that the first poll reads the project again, with git's history
	}
	m.layers.selectWorst(m)
	if m.project.Stack.Trust == layers.Untrusted && m.project.AddsSweepingGrant() {
		m.openRepository()
	}
	m.layOut()
	return m, nil
}

// Run shows the app until the user quits.
func Run(source project.Source, terminal Terminal) error {
	m, err := New(source, terminal)
	if err != nil {
		return err
	}
	var end context.CancelFunc
	m.lifetime, end = context.WithCancel(m.lifetime)
	defer m.runningHooks.Lock() // waits until the hooks are gone
	defer end()
	debug.SetGCPercent(100) // unlike a command, the app stays
	program := tea.NewProgram(m,
		tea.WithAltScreen(), tea.WithMouseCellMotion(), tea.WithInput(terminal.In), tea.WithOutput(terminal.Out))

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

// Init starts watching the files, and the search that the first frame does not wait for.
func (m *Model) Init() tea.Cmd { return tea.Batch(nextPoll(), m.reach.search(m)) }

// Update handles one message.
func (m *Model) Update(message tea.Msg) (tea.Model, tea.Cmd) {
	command := m.handle(message)
	m.layOut()
	return m, command
}

func (m *Model) handle(message tea.Msg) tea.Cmd {
	switch message := message.(type) {
	case tea.WindowSizeMsg:
		if message.Width > 0 && message.Height > 0 { // a bare pty reports none
			m.window = size{message.Width, message.Height}
		}
	case event:
		return message(m)
	case pollTick:
		return tea.Sequence(m.poll(), nextPoll())
	case tea.ResumeMsg:
		return tea.EnableMouseCellMotion
	case tea.MouseMsg:
		return m.mouse(message)
	case tea.KeyMsg:
		return m.keys(message)
	}
	return nil
}

// top is what has the keys.
func (m *Model) top() keyHandler {
	if len(m.dialogs) > 0 {
		return m.dialogs[len(m.dialogs)-1]
	}
	return m.screen
}

func (m *Model) open(d dialog) tea.Cmd {
	m.dialogs = append(m.dialogs, d)
	return nil
}

func (m *Model) close() tea.Cmd {
	m.dialogs = m.dialogs[:max(len(m.dialogs)-1, 0)]
	return nil
}

// show closes every dialog, and goes to a screen.
func (m *Model) show(next screen) tea.Cmd {
	m.screen = next
	m.dialogs = nil
	return next.enter(m)
}

// backToScreen closes every dialog.
func (m *Model) backToScreen() tea.Cmd { return m.show(m.screen) }

func (m *Model) isOn(s screen) bool { return m.screen == s }

// showNeighbour goes a number of tabs to the right, and round the ends.
func (m *Model) showNeighbour(steps int) tea.Cmd {
	screens := m.screens()
	return m.show(screens[wrapIndex(slices.Index(screens, m.screen)+steps, len(screens))])
}

func (m *Model) tell(tone styled.Tone, text redact.Text) tea.Cmd {
	m.status = tone.Of(text)
	return nil
}

// cannot says why a key does nothing here.
func (m *Model) cannot(why redact.Text) tea.Cmd { return m.tell(styled.Caution, why) }

func (m *Model) fail(err error) tea.Cmd {
	return m.tell(styled.Danger, redact.Show(err.Error()))
}
