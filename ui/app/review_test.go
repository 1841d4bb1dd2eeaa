package app

import (
	"strings"
	"testing"

	"permtui/layers/expectation"
	. "permtui/layers/layerstest"
	"permtui/layers/settings"
)

func TestTheChangeKey(t *testing.T) {
	t.Parallel()
	w := Case{Files: Files{Shared: Denying("Bash(rm *)")}, Git: []string{"init -q -b main", "add -A", "commit -qm a"}}.LayOut(t)
	w.Git("checkout -qb topic")
	w.Write(Shared, "{}")
	w.Git("commit -qam b")
	start(t, w, all).hit("C").sees("main to the working tree", "1 change lets Claude do more", "Bash(rm *)")
	w.Write(Shared, Allowing("Bash(make)"))
	d := start(t, w, all).hit("C").sees("HEAD to the working tree", "1 change lets Claude do more", "Bash(make)")
	d.hit("/").paste("main").hit("enter").sees("main to the working tree", "2 changes let Claude do more", "Bash(rm *)")
	d.hit("/").paste("mian").hit("enter").sees(`no revision "mian"`)
}

func TestAnAnswerBecomesAnExpectation(t *testing.T) {
	t.Parallel()
	w := With(t, Files{Shared: Denying("Bash(rm *)"), User: StartingIn(settings.Manual), Local: Allowing("Bash(make)")})
	start(t, w, all).hit("] ]").paste("rm -r a").hit("enter E").sees(".claude/permtui.json (new file)").hit("y")
	file := Project + "/" + expectation.FileName
	if got := strings.Join(strings.Fields(w.Text(file)), ""); got != `{"version":1,"denies":["rm-ra"]}` {
		t.Errorf("it holds %s", got)
	}
	start(t, w, all).hit("] ]").paste("make").hit("enter E").sees("CI would fail")
	start(t, w, all).hit("] ]").paste("rm --token ghp_0123456789abcdefghijklmnopqrstuvwxyz").hit("enter E").sees("credential")
	if strings.Contains(w.Text(file), "make") {
		t.Error("what a personal rule allows was promised for the team")
	}
}
