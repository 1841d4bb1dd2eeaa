package layers

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"permtui/layers/jsondoc"
)

// A Request says which project to load, and how Claude Code would be started there.
type Request struct {
	Project string
	Consent Consent
	Release Release // 0 to find out
	Launch  Launch

	CodexArgs, KimiArgs []string
}

// Load reads the stack for Claude Code started in the request's project. A
// broken settings file is part of the result, never an error.
func Load(m *Machine, request Request) (*Stack, error) {
	gate, stack, err := open(m, request)
	if err != nil {
		return nil, err
	}
	gate.loadProject(stack, gate.readHost(request), request)
	stack.Conversations = gate.readConversations(stack)
	if stack.ReleaseSource == ReleaseAssumed {
		if release := stack.transcriptRelease(); release != 0 {
			stack.Release, stack.ReleaseSource = release, ReleaseTranscript
		}
	}
	stack.Looked = gate.looked
	return stack, nil
}

// open finds the project's bounds, and a gate that guards them.
func open(m *Machine, request Request) (*Gate, *Stack, error) {
	if !m.IsDir(request.Project) {
		return nil, nil, fmt.Errorf("%s is not a folder", m.OnDisk(request.Project))
	}
	gate, stack := openFolder(m, request, nil)
	return gate, stack, nil
}

// openFolder tells withheld, unless it is nil, what the gate refuses.
func openFolder(m *Machine, request Request, withheld *Withheld) (*Gate, *Stack) {
	s := &Stack{
		OS: m.OS, Home: m.Resolve(m.Home), ConfigDir: m.ConfigDir(), PolicyDir: m.PolicyDir(), Project: m.Resolve(request.Project),
		UserNames: m.UserNames(), Disk: m, Consent: request.Consent, Launch: request.Launch,
	}
	s.Launch.Restricted = s.Launch.Restricted || m.Env("CLAUDE_CODE_RESTRICTED") == "1"
	root := m.findAbove(s.Project, ".git")
	gate := NewGate(m, repositoryOf(s.Project, root, s.Home), request.Consent)
	gate.withheld = withheld
	s.Checkout = gate.readCheckout(root)
	return gate, s
}

// repositoryOf is the folder whose files need no consent. A home directory
// kept in git does not make the user's own files the project's.
func repositoryOf(project, gitRoot, home string) string {
	if gitRoot == "" || Within(home, gitRoot) {
		return project
	}
	return gitRoot
}

// A host holds the files that are the same for every project.
type host struct {
	release       Release
	releaseSource ReleaseSource
	user          *File
	managed       []*File
	otherPolicy   []string
	state         *File
	projects      object
	strays        []*File
}

// maxStateSize is generous because .claude.json grows with use.
const maxStateSize = 128 << 20

func (g *Gate) readHost(request Request) *host {
	h := &host{release: request.Release, releaseSource: ReleaseGiven}
	if h.release == 0 {
		h.release, h.releaseSource = g.installedRelease(), ReleaseInstalled
	}
	if h.release == 0 {
		h.release, h.releaseSource = NewestRecorded, ReleaseAssumed
	}
	h.user = g.Read(under(g.ConfigDir(), "settings.json"), OnHost).as(User, ClaudeJSON)
	h.managed, h.otherPolicy = g.readPolicy()
	h.state = g.readUpTo(g.StateFile(), OnHost, maxStateSize).as(NoLayer, StateJSON)
	state := objectOf(jsondoc.Root(jsondoc.Plain(h.state.text, jsondoc.Strict)))
	h.projects = objectOf(state["projects"])
	h.state.readPermissions(objectOf(state[KeyPermissions]))
	h.strays = g.readStrays(OnHost, g.hostStrays())
	return h
}

// StateFile is Claude Code's .claude.json, which holds trust.
func (m *Machine) StateFile() string {
	return under(m.envPath("CLAUDE_CONFIG_DIR", m.Home), ".claude.json")
}

// PolicyDir is the folder of managed settings.
func (m *Machine) PolicyDir() string {
	return m.pick("/etc/claude-code", "/Library/Application Support/ClaudeCode", "/c/Program Files/ClaudeCode")
}

func (g *Gate) readPolicy() (files []*File, other []string) {
	dir := g.PolicyDir()
	for _, p := range append([]string{dir + "/managed-settings.json"}, g.list(dir+"/managed-settings.d", ".json", OnHost)...) {
		if f := g.Read(p, OnHost).as(Managed, ClaudeJSON); f.State != Absent && (f.State != NotRead || g.Exists(dir)) {
			files = append(files, f)
			if jsondoc.Find(f.document, "policyHelper").Exists() {
				other = append(other, "a policy helper program")
			}
		}
	}
	if cached := g.Read(under(g.ConfigDir(), "remote-settings.json"), OnHost); strings.Contains(cached.text, ":") {
		other = append(other, "your organisation's server policy")
	}
	if g.OS == MacOS && g.Exists("/Library/Managed Preferences/com.anthropic.claudecode.plist") {
		other = append(other, "this Mac's device policy")
	}
	return files, other
}

func (g *Gate) loadProject(s *Stack, h *host, request Request) {
	s.Release, s.ReleaseSource, s.OtherPolicy = h.release, h.releaseSource, h.otherPolicy
	own := []*File{h.user, g.Read(path.Join(s.Project, ".claude/settings.json"), InRepository).as(Project, ClaudeJSON)}
	for _, dir := range s.localDirs() {
		f := g.Read(path.Join(dir, ".claude/settings.local.json"), InRepository).as(Local, ClaudeJSON)
		if f.State == Absent && dir != s.localHome() {
			continue
		}
		f.Tracked = f.present && g.tracks(s.Checkout, f.Path)
		f.Linked = path.Dir(f.Real) != path.Dir(f.Path) && g.Resolve(path.Dir(f.Path)) != path.Dir(f.Path)
		own = append(own, f)
	}
	for i, f := range own {
		own[i] = s.admit(f, own[:i])
	}
	s.Files = slices.Concat(g.readEditors(s.Project), g.readWorkspaces(s.Project), own, g.readLaunch(&s.Launch, s.Project), h.managed)
	s.Trust = h.trustOf(s)
	s.Agents = [...]*AgentStack{g.readCodex(s, request.CodexArgs), g.readKimi(s, request.KimiArgs)}
	if s.Checkout.Root != "" && !s.File(Local).present {
		s.GitExclude = g.readExclude(s.Checkout)
	}
	s.Unloaded = g.findUnloaded(s, h)
	servers := g.Read(path.Join(s.Project, ".mcp.json"), InRepository)
	for name := range jsondoc.Members(jsondoc.Find(jsondoc.Root(jsondoc.Plain(servers.text, jsondoc.Strict)), "mcpServers")) {
		s.MCPServers = append(s.MCPServers, name.Str)
	}
}

// admit counts a file once, however many layers lead to it, and heeds --setting-sources.
func (s *Stack) admit(f *File, earlier []*File) *File {
	stub := &File{Layer: f.Layer, Format: f.Format, Scope: f.Scope, Path: f.Path, Real: f.Real, State: Skipped}
	if s.Launch.leavesOut(f.Layer) {
		return stub
	}
	for _, other := range earlier {
		if other.State != Skipped && sameFile(f, other) {
			stub.State, stub.SameAs = Repeated, other.Layer
			return stub
		}
	}
	return f
}

func sameFile(a, b *File) bool {
	return a.Real == b.Real || a.info != nil && b.info != nil && os.SameFile(a.info, b.info)
}

// localAtGitRoot is the release that moved the local file to the repository's root.
const localAtGitRoot = Series21 + 211

// localHome is the folder whose .claude holds the local file that Claude Code writes.
func (s *Stack) localHome() string {
	if s.SharesLocalFile() {
		return s.Checkout.Main
	}
	return s.Project
}

// localDirs adds the project's own folder, where a leftover local file is still read.
func (s *Stack) localDirs() []string { return slices.Compact([]string{s.Project, s.localHome()}) }

// TrustedFolder is the folder whose trust counts; a trusted parent does not.
func (s *Stack) TrustedFolder() string { return cmp.Or(s.Checkout.Main, s.Project) }

func (h *host) entryOf(s *Stack) object {
	native := s.OS.Spell(s.TrustedFolder())
	if entry, found := h.projects[strings.ReplaceAll(native, `\`, "/")]; found {
		return objectOf(entry)
	}
	return objectOf(h.projects[native])
}

func (h *host) trustOf(s *Stack) Trust {
	switch {
	case h.state.State == NotRead || h.state.State == Unreadable:
		return TrustUnknown
	case h.entryOf(s)["hasTrustDialogAccepted"].Bool():
		return Trusted
	}
	return Untrusted
}
