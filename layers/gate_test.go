package layers_test

import (
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"permtui/layers"
	"permtui/layers/codex"
	"permtui/layers/host"
	. "permtui/layers/layerstest"
	"permtui/layers/session"
	"permtui/layers/settings"
)

func hostFiles() Files {
	return Files{
		User: Allowing("Bash(user)"), Policy: Allowing("Bash(policy)"), Editor: "{}",
		Home + "/.claude/settings.local.json": Allowing("Bash(stray)"),
		Home + "/.codex/config.toml":          "", Home + "/.kimi-code/config.toml": "",
		Home + "/.vscode/settings.json": "{}",
		"/srv/outside.json":             Allowing("Bash(outside)"),
		Transcripts + "/a.jsonl":        "{}\n", Home + "/.claude/sessions/1.json": "{}",
	}
}

func opened(w *World, consent host.Consent) (paths []string) {
	w.OnOpen = func(p string) { paths = append(paths, p) }
	stack := w.LoadWith(consent)
	session.OpenArchive(w.Machine, stack.Consent).History(stack.Project, time.Time{}, &session.Progress{})
	codex.Reader{}.LastRecording(stack.Gate(w.Machine), stack.Agents[0].Home, stack.Project)
	return paths
}

func TestNothingOutsideIsOpenedWithoutConsent(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]Case{
		"plain": {},
		"file links out": {Links: map[string]string{Shared: "/srv/outside.json",
			Local: "../../.claude/settings.json"}},
		"folder links out": {Links: map[string]string{Project + "/.claude": Home + "/.claude",
			Project + "/.codex": Home + "/.codex"}},
		"launch flag points out": {Args: []string{"--settings", "/srv/outside.json"}},
		"home directory":         {Cwd: Home},
		"config directory":       {Cwd: Home + "/.claude"},
		"file system's root":     {Cwd: "/"},
	} {
		c.Files = hostFiles()
		for _, p := range opened(c.LayOut(t), host.Consent{}) {
			if !host.Within(p, Project) {
				t.Errorf("%s: opened %s", name, p)
			}
		}
	}
}

func TestHomeKeptInGitIsStillTheHost(t *testing.T) {
	t.Parallel()
	w := Case{Files: hostFiles(), Git: []string{}, Links: map[string]string{Shared: User}}.LayOut(t)
	w.Write(Home+"/.git/HEAD", "ref: refs/heads/main\n")
	if paths := opened(w, host.Consent{}); !slices.Equal(paths, []string{Project}) {
		t.Errorf("opened %v", paths)
	}
}

func TestConversationsNeedTheirOwnConsent(t *testing.T) {
	t.Parallel()
	isConversation := func(p string) bool { return strings.Contains(p, "/projects/") || strings.Contains(p, "/sessions") }
	if paths := opened(With(t, hostFiles()), host.Consent{Settings: true}); !slices.Contains(paths, User) ||
		slices.ContainsFunc(paths, isConversation) {
		t.Errorf("with consent to settings, opened %v", paths)
	}
	if paths := opened(With(t, hostFiles()), host.FullConsent); !slices.ContainsFunc(paths, isConversation) {
		t.Errorf("with full consent, opened only %v", paths)
	}
}

func TestARepositoryCannotGrantConsent(t *testing.T) {
	t.Parallel()
	const always = `{"version":1,"settings":true,"conversations":true}`
	for state, want := range map[string]host.Consent{Project + "/state": {}, "state": {}, "/srv/state": host.FullConsent} {
		w := Case{
			Env:   map[string]string{"XDG_STATE_HOME": state},
			Files: Files{Project + "/state/permtui/consent.json": always, "/srv/state/permtui/consent.json": always},
		}.LayOut(
			t)
		if got := w.RememberedConsent(Project); got != want {
			t.Errorf("XDG_STATE_HOME=%s gives %+v", state, got)
		}
	}
}

func TestLinksStayInsideTheRoot(t *testing.T) {
	t.Parallel()
	w := Case{
		Links: map[string]string{Shared: "../../../../../../../srv/a.json"},
		Files: Files{"/srv/a.json": Allowing("Bash(a)")},
	}.LayOut(
		t)
	if f := w.Load().File(layers.Project); f.Real != "/srv/a.json" || f.RuleCount() != 1 || !f.Escapes {
		t.Errorf("got %s with %d rules", f.Real, f.RuleCount())
	}
}

func TestOneFileCountsOnce(t *testing.T) {
	t.Parallel()
	hardLinked := With(t, Files{User: Allowing("Bash(a)"), Local: "{}"})
	Must(t, os.Link(hardLinked.OnDisk(User), hardLinked.OnDisk(Shared)))
	for _, w := range []*World{hardLinked, Case{Cwd: Home, Files: Files{User: Allowing("Bash(a)")}}.LayOut(t)} {
		if s := w.Load(); s.File(layers.Project).State != layers.Repeated || s.File(layers.User).RuleCount() != 1 {
			t.Errorf("in %s the project file is %s", w.Dir, s.File(layers.Project).State)
		}
	}
}

func TestScanReadsHostFilesOnce(t *testing.T) {
	t.Parallel()
	files := hostFiles()
	for _, dir := range []string{"/srv/a", "/srv/b/c", "/srv/b/node_modules/d", "/srv/.hidden/e"} {
		files[dir+"/.claude/settings.json"] = "{}"
	}
	w := With(t, files)
	opens := make(chan string, 1000)
	w.OnOpen = func(p string) { opens <- p }
	request := w.Request()
	request.Project = "/srv"
	projects, err := layers.Scan(w.Machine, request, layers.BelowTheFolder, new(layers.Progress), func(*layers.Stack) {},
		func(s *layers.Stack) string { return s.Project })
	Must(t, err)
	close(opens)
	counts := map[string]int{}
	for p := range opens {
		counts[p]++
	}
	if !slices.Equal(projects, []string{"/srv/a", "/srv/b/c"}) || counts[User] != 1 || counts[Editor] != 1 ||
		counts[State] != 1 {
		t.Errorf("found %v, opening %v", projects, counts)
	}
}

func TestReleaseIsFoundWithoutRunningClaude(t *testing.T) {
	t.Parallel()
	transcript := (&Transcript{ID: "a", Time: time.Now()}).Prompt(settings.Manual, "go").String()
	for want, c := range map[string]Case{
		"2.1.283 installed": {Links: map[string]string{"/usr/bin/claude": Home + "/.local/share/claude/versions/2.1.283"},
			Files: Files{Home + "/.local/share/claude/versions/2.1.283": ""}},
		"2.1.252 installed": {Links: map[string]string{"/usr/bin/claude": "../lib/pkg/bin/claude.exe"},
			Files: Files{"/usr/lib/pkg/bin/claude.exe": "",
				"/usr/lib/pkg/package.json": `{"name":"@anthropic-ai/claude-code","version":"2.1.252"}`}},
		"2.1.340 transcript": {Files: Files{Transcripts + "/a.jsonl": transcript}},
		"2.1.358 assumed":    {},
	} {
		c.Env = map[string]string{"PATH": "/usr/bin"}
		if s := c.LayOut(t).Load(); s.Release.String()+" "+string(s.ReleaseSource) != want {
			t.Errorf("got %s %s, want %s", s.Release, s.ReleaseSource, want)
		}
	}
}

func TestConsentIsAskedForExactlyWhatIsOpened(t *testing.T) {
	t.Parallel()
	files := hostFiles()
	maps.Copy(files, Files{
		"/etc/claude-code/managed-settings.d/a.json":           "{}",
		Home + "/.config/Code/User/profiles/p/settings.json":   "{}",
		Home + "/.codex/sessions/2027/01/01/rollout.jsonl":     "{}\n",
		Home + "/.claude/remote-settings.json":                 "{}",
		Home + "/.config/Code/User/globalStorage/storage.json": `{"profileAssociations": {"workspaces": {"file:///home/dev/app": "p"}}, "userDataProfiles": [{"location": "p"}]}`,
	})
	w := Case{Files: files, Links: map[string]string{Shared: "/srv/outside.json"}}.LayOut(t)
	request := w.Request()
	request.Consent = host.Consent{}
	w.OnOpen = func(p string) {
		if !host.Within(p, Project) {
			t.Errorf("listing them opens %s", p)
		}
	}
	withheld := layers.FindWithheld(w.Machine, request)
	for consent, listed := range map[host.Consent][]string{
		{Settings: true}: withheld.Settings,
		host.FullConsent: slices.Concat(withheld.Settings, withheld.Conversations),
	} {
		paths := opened(w, consent)
		covers := func(name, p string) bool {
			return name == p || strings.HasSuffix(name, "/") && strings.HasPrefix(p+"/", name)
		}
		for _, p := range paths {
			if !host.Within(p, Project) && !slices.ContainsFunc(listed, func(name string) bool { return covers(name, p) }) {
				t.Errorf("%s is opened, but not listed", p)
			}
		}
		for _, name := range listed {
			// The default profile's settings are listed too: only the storage file says that they are not needed.
			if name != Editor && !slices.ContainsFunc(paths, func(p string) bool { return covers(name, p) }) {
				t.Errorf("%s is listed, but not opened", name)
			}
		}
	}
}

func TestAnotherFileSystemCanStandInForTheDisk(t *testing.T) {
	t.Parallel()
	w := With(t, Files{Shared: Allowing("Bash(disk)")})
	w.Files = fstest.MapFS{
		Shared[1:]:                  {Data: []byte("../rules.json"), Mode: fs.ModeSymlink},
		Project[1:] + "/rules.json": {Data: []byte(Allowing("Bash(memory)"))},
		Local[1:]:                   {Data: []byte("/srv/a.json"), Mode: fs.ModeSymlink},
		"srv/a.json":                {Data: []byte(Allowing("Bash(user)"))},
	}
	stack := w.LoadWith(host.Consent{})
	if allows := stack.File(layers.Project).Rules[settings.Allow]; len(allows) != 1 || allows[0].Text != "Bash(memory)" {
		t.Errorf("got %v", allows)
	}
	if state := stack.File(layers.Local).State; state != layers.NotRead {
		t.Errorf("a link that leaves the repository is %s", state)
	}
}

func TestTheSandboxsDevicesAreMissingFilesUnlessOneMustBeThere(t *testing.T) {
	t.Parallel()
	w := Case{Files: Files{Shared: Denying("Read(.claude/settings.json)")}, Git: []string{"init -q", "add ."}}.LayOut(t)
	w.Link(Workspace, "/dev/null")
	w.InSandbox(User, Shared, Local, Project+"/.mcp.json", Project+"/.claude/permtui.json", "/dev/null")
	stack := w.Load()
	for layer, want := range map[layers.Layer]layers.State{
		layers.Local:           layers.Absent,
		layers.Project:         layers.Unreadable, // git tracks it
		layers.User:            layers.Unreadable, // outside the project, only a file that exists gets a device
		layers.EditorWorkspace: layers.Unreadable, // a link is the repository's doing
	} {
		if got := stack.File(layer).State; got != want {
			t.Errorf("%s is %s, want %s", layer, got, want)
		}
	}
	if stack.ServerFiles != nil || stack.Expectations.State != layers.Absent {
		t.Errorf("the servers are in %v, and the expectations are %s", stack.ServerFiles, stack.Expectations.State)
	}
	if why := w.WhyUnwritable(Local); !strings.Contains(why, "sandbox") {
		t.Errorf("a write is refused with %q", why)
	}
}
