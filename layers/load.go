package layers

import (
	"fmt"
	"path"
	"slices"

	"permtui/layers/expectation"
	"permtui/layers/git"
	"permtui/layers/host"
	"permtui/layers/release"
	"permtui/layers/session"
	"permtui/layers/settings"
)

// A Request says which project to load, and how Claude Code would be started there.
type Request struct {
	Project string
	Consent host.Consent
	Release release.Version // 0 to find out
	Launch  Launch
	// Policy names a file to take in the place of managed-settings.json, or is empty.
	Policy string
	// IsCommitted says that every file comes with a clone, as in a git revision.
	IsCommitted bool
	// PutsOffHistory leaves git's history unread until [Stack.ResumeHistory], for a first frame.
	PutsOffHistory bool

	Agents    []AgentReader
	AgentArgs map[string][]string // by the agent's ID
}

// Load reads the stack for Claude Code started in the request's project. A
// broken settings file is part of the result, never an error.
func Load(m *host.Machine, request Request) (*Stack, error) {
	g, s, err := open(m, request)
	if err != nil {
		return nil, err
	}
	g.loadProject(s, g.readCommon(request), request)
	s.Looked = slices.Clone(g.Looked) // conversations change all the time, and are polled apart
	s.Conversations = session.Read(g.Gate, s.Project)
	for _, c := range s.Conversations {
		if s.ReleaseSource == ReleaseAssumed && c.Release != 0 {
			s.Release, s.ReleaseSource = c.Release, ReleaseTranscript
		}
	}
	return s, nil
}

// FindWithheld asks the gate for everything that permtui ever reads, and lists what it refused for lack of consent.
func FindWithheld(m *host.Machine, request Request) host.Withheld {
	var withheld host.Withheld
	g, s := openFolder(m, request, &withheld)
	g.loadProject(s, g.readCommon(request), request)
	for _, folder := range scriptFolders(s.ConfigDir) {
		g.MayOpenBelow(folder, host.OnHost)
	}
	session.Read(g.Gate, s.Project)
	for _, agent := range s.Agents {
		agent.Reader.LastRecording(g.Gate, agent.Home, s.Project)
	}
	return withheld
}

// Gate opens files under the stack's consent, for reading more than Load does.
func (s *Stack) Gate(m *host.Machine) *host.Gate {
	return host.NewGate(m, host.RepositoryOf(s.Project, s.Checkout.Root, s.Home), s.Consent)
}

// open finds the project's bounds, and a reader that needs consent to go beyond them.
func open(m *host.Machine, request Request) (*Reader, *Stack, error) {
	if !m.IsDir(request.Project) {
		return nil, nil, fmt.Errorf("%s is not a folder\nname a project's folder, or leave it out for the one you are in",
			m.OnDisk(request.Project))
	}
	if request.Policy != "" && (!m.Exists(request.Policy) || m.IsDir(request.Policy)) {
		return nil, nil, fmt.Errorf("--managed-settings takes a JSON file, but %s is not a file", m.OnDisk(request.Policy))
	}
	g, s := openFolder(m, request, nil)
	return g, s, nil
}

// openFolder tells withheld, unless it is nil, what the gate refuses.
func openFolder(m *host.Machine, request Request, withheld *host.Withheld) (*Reader, *Stack) {
	s := &Stack{
		OS:        m.OS,
		Home:      m.Resolve(m.Home),
		ConfigDir: m.ConfigDir(),
		StateFile: m.StateFile(),
		PolicyDir: m.PolicyDir(),
		Project:   m.Resolve(request.Project),
		UserNames: m.UserNames(),
		Disk:      m,
		Env:       m.Env,
		IsRoot:    m.IsRoot,
		Consent:   request.Consent,
		Launch:    request.Launch,
	}
	s.Launch.Restricted = s.Launch.Restricted || settings.MeansYes(m.Env("CLAUDE_CODE_RESTRICTED"))
	root := m.FindAbove(s.Project, ".git")
	repository := host.RepositoryOf(s.Project, root, s.Home)
	s.newGate = func() *host.Gate { return host.NewGate(m, repository, request.Consent) }
	s.histories = &histories{byRoot: map[string]*git.History{}, isPutOff: request.PutsOffHistory}
	gate := s.newGate()
	gate.Withheld = withheld
	s.Checkout = git.Read(gate, root)
	isTracked := func(p string) bool { return request.IsCommitted || s.InGit(p) != nil }
	return &Reader{Gate: gate, isTracked: isTracked}, s
}

func (g *Reader) loadProject(s *Stack, common *commonFiles, request Request) {
	s.Release, s.ReleaseSource, s.OtherPolicy = common.release, common.releaseSource, common.otherPolicy
	s.Files = slices.Concat(
		g.readEditors(s.Project),
		g.readWorkspaces(s.Project),
		g.readClaudeFiles(s, common.user, request.IsCommitted),
		g.readLaunch(&s.Launch, s.Project),
		common.managed,
	)
	s.Trust = common.trustOf(s)
	s.Extras = g.readExtras(s, common)
	if request.IsCommitted {
		s.add(g.readOfferedPlugins(s))
	}
	for _, reader := range request.Agents {
		agent := reader.Read(g, s, request.AgentArgs[reader.ID()])
		agent.Reader = reader
		s.Agents = append(s.Agents, agent)
	}
	s.Unloaded = g.findUnloaded(s, common)
	s.Expectations = g.read(path.Join(s.Project, expectation.FileName), host.InRepository).as(Project, ExpectationsJSON)
	s.ServerFiles = g.readServers(s, common)
	s.Sites = g.readSites(s.Project)
}
