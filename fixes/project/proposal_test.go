package project_test

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"strings"
	"testing"

	. "permtui/fixes/fixestest"
	"permtui/fixes/plan"
	"permtui/fixes/project"
	"permtui/layers"
	"permtui/layers/host"
	. "permtui/layers/layerstest"
	"permtui/layers/settings"
	"permtui/resolve"
)

func sourceOf(w *World) project.Source {
	return project.Source{Machine: w.Machine, Request: w.Request()}
}

// write says yes to everything.
func write(t *testing.T, proposal *project.Proposal) {
	t.Helper()
	if proposal.Step() == project.NothingToChange {
		return
	}
	proposal.Confirm()
	proposal.Confirm()
	Must(t, proposal.Write())
}

func TestNoStepCanBeLeftOut(t *testing.T) {
	t.Parallel()
	w := With(t, Files{Local: StartingIn(settings.Bypass)})
	before := w.Snapshot()
	proposal := sourceOf(w).Propose(Fixed(t, w, "ignored-mode"))
	for _, step := range []project.Step{project.NeedsConfirmation, project.NeedsSecondConfirmation} {
		err := proposal.Write()
		if proposal.Step() != step || !errors.Is(err, project.ErrNotConfirmed) || !maps.Equal(w.Snapshot(), before) {
			t.Fatalf("want step %d and no write; got step %d and %v", step, proposal.Step(), err)
		}
		proposal.Confirm()
	}
	Must(t, proposal.Write())
	if !strings.Contains(w.Text(User), "bypassPermissions") {
		t.Errorf("got %s", w.Text(User))
	}
}

func TestConfirmingDoesNotStandInForConsent(t *testing.T) {
	t.Parallel()
	w := With(t, Files{Local: StartingIn(settings.Bypass)})
	unread := plan.New(resolve.New(w.LoadWith(host.Consent{})))
	proposal := sourceOf(w).Propose(TakeFixes(t, unread, "ignored-mode:remove"))
	proposal.Confirm()
	proposal.Confirm()
	if proposal.Step() != project.NeedsConsent || proposal.Write() == nil {
		t.Errorf("it came to step %d", proposal.Step())
	}
}

func TestOneFileSeenAsTwoLayersLosesNothing(t *testing.T) {
	t.Parallel()
	const text = `{"permissions": {"defaultMode": "bypassPermissions", "deny": ["Read(.env)"], "allow": ["Bash(a)"]}}`
	for _, c := range []Case{{Cwd: Home}, {Links: map[string]string{Shared: User}},
		{Links: map[string]string{Project + "/.claude": Home + "/.claude"}}} {
		c.Files = Files{User: text}
		w := c.LayOut(t)
		p := Fixed(t, w, "ignored-mode:move-to-user", "redundant-rule", "mode-drift")
		r := p.After()
		p.MoveRules(r.Rules[settings.Deny],
			func(rule *resolve.Rule) (*layers.File, settings.List) { return r.Stack.File(layers.Project), rule.List })
		write(t, sourceOf(w).Propose(p))
		if w.Text(User) != text {
			t.Errorf("%+v leaves %s", c, w.Text(User))
		}
	}
}

func TestLinksModesAndHardLinksSurvive(t *testing.T) {
	t.Parallel()
	w := Case{
		Links: map[string]string{User: "../dotfiles/claude.json"},
		Files: Files{Home + "/dotfiles/claude.json": "{}", Local: StartingIn(settings.Bypass)},
	}.LayOut(t)
	Must(t, os.Chmod(w.OnDisk(Home+"/dotfiles/claude.json"), 0o640))
	Must(t, os.Link(w.OnDisk(Local), w.OnDisk(Home+"/twin.json")))
	write(t, sourceOf(w).Propose(Fixed(t, w, "ignored-mode")))
	if w.Resolve(User) != Home+"/dotfiles/claude.json" || w.Stat(User).Mode() != 0o640 ||
		!strings.Contains(w.Text(User), "bypass") ||
		w.Text(Home+"/twin.json") != w.Text(Local) {
		t.Errorf("got %v", w.Snapshot())
	}
}

func TestANewLocalFileStaysOutOfGit(t *testing.T) {
	t.Parallel()
	w := Case{Git: []string{"init -q"}}.LayOut(t)
	before := w.Snapshot()
	exclude := w.Text(Project + "/.git/info/exclude")
	write(t, allowingMake(t, sourceOf(w), layers.Local))
	if status := w.Git("status --porcelain"); status != "" || w.Text(Local) == "" {
		t.Errorf("git sees %q", status)
	}
	undo, err := sourceOf(w).ProposeUndo()
	Must(t, err)
	write(t, undo)
	if fmt.Sprint(w.Snapshot()) != fmt.Sprint(before) || w.Text(Project+"/.git/info/exclude") != exclude {
		t.Errorf("undo leaves %v", w.Snapshot())
	}
}

// allowingMake previews one more rule in a file.
func allowingMake(t *testing.T, source project.Source, layer layers.Layer) *project.Proposal {
	t.Helper()
	r, err := source.Resolve()
	Must(t, err)
	p := plan.New(r)
	p.AddRules(p.File(layer), settings.Allow, "Bash(make)")
	return source.Propose(p)
}

func TestAWriteGoesAheadWhileNoFileChanges(t *testing.T) {
	t.Parallel()
	const onTrial = Home + "/policy.json"
	for _, c := range []Case{
		{Args: []string{"--settings", `{"model": "a"}`, "--allowedTools", "Read"}},
		{Args: []string{"--settings", "more.json", "--setting-sources", "user"}},
		{Links: map[string]string{Shared: User}},
		{Links: map[string]string{Project + "/.claude": Home + "/.claude"}},
		{Cwd: Home},
		{Cwd: Project + "/web"},
	} {
		c.Files = Files{User: Denying("Read(a)"), onTrial: Denying("Read(b)"), Project + "/more.json": Denying("Read(c)")}
		w := c.LayOut(t)
		source := sourceOf(w)
		source.Request.Policy = onTrial
		write(t, allowingMake(t, source, layers.User))
		if c.Cwd != Home {
			source.Request.Project = Project
		}
		undo, err := source.ProposeUndo()
		Must(t, err)
		write(t, undo)
	}
}

func TestAWriteStopsIfAFileThatThePreviewRestsOnChanges(t *testing.T) {
	t.Parallel()
	for what, files := range map[string]Files{
		"edited":   {User: Denying("Bash(make)")},
		"made":     {},
		"repaired": {User: `{"permissions": {"allow": ["Bash"]},}`},
	} {
		w := With(t, files)
		proposal := allowingMake(t, sourceOf(w), layers.Local)
		w.Write(User, Allowing("Bash"))
		proposal.Confirm()
		proposal.Confirm()
		if err := proposal.Write(); !errors.As(err, new(*project.OutdatedError)) || w.Text(Local) != "" {
			t.Errorf("after the user file is %s: %v", what, err)
		}
	}
}

func TestAnInterruptedWriteWaitsForAPerson(t *testing.T) {
	t.Parallel()
	w := With(t, Files{Local: StartingIn(settings.Bypass)})
	source := sourceOf(w)
	write(t, source.Propose(Fixed(t, w, "ignored-mode")))
	runs, err := source.Runs()
	Must(t, err)
	record := runs[0].Dir() + "/run.json"
	w.Write(record, strings.Replace(w.Text(record), `"done"`, `"writing"`, 1))
	Must(t, os.Remove(w.OnDisk(User)))
	for _, isForClaude := range []bool{true, false} {
		source.IsForClaude = isForClaude
		_, err = source.Recover()
		if err != nil || w.Exists(User) == isForClaude {
			t.Errorf("for Claude: %v; %v, leaving %v", isForClaude, err, w.Snapshot())
		}
	}
}
