package session_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"permtui/layers/host"
	. "permtui/layers/layerstest"
	"permtui/layers/session"
)

func TestACheckoutsHistoryIncludesItsSubfoldersAndWorktrees(t *testing.T) {
	t.Parallel()
	w := With(t, Files{Project + "/.git/HEAD": "", Project + "/own/.claude/settings.json": "{}", Project + "/lib/.git/HEAD": ""})
	for _, end := range []string{"", "/src", "/.claude/worktrees/gone", "/own", "/lib/a", "-2"} {
		transcript := (&Transcript{ID: "a"}).Call("make app"+end, "config", "").String()
		transcript = strings.ReplaceAll(transcript, `"cwd":"`+Project, `"cwd":"`+Project+end)
		transcript = strings.ReplaceAll(transcript, "toolu_", "toolu"+end)
		w.Write(Home+"/.claude/projects/"+session.FolderName(host.Linux, Project+end)+"/a.jsonl", transcript)
	}
	var got []string
	for _, call := range session.OpenArchive(w.Machine, host.FullConsent).History(Project, time.Time{}, &session.Progress{}).Calls {
		got = append(got, call.Subject)
	}
	slices.Sort(got)
	if want := []string{"make app", "make app/.claude/worktrees/gone", "make app/src"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestCallsThatAreNotReadWholeAreCounted(t *testing.T) {
	t.Parallel()
	w := With(t, nil)
	w.Save((&Transcript{ID: "a"}).Call("ls", "config", "").Call(strings.Repeat("a ", 6000), "config", "").Attempt("git push"))
	if h := session.OpenArchive(w.Machine, host.FullConsent).History(Project, time.Time{}, &session.Progress{}); h.Unread != 2 {
		t.Errorf("%d are counted", h.Unread)
	}
}

func TestACallThatMayStillRunIsNotCountedAsUnread(t *testing.T) {
	t.Parallel()
	w := With(t, nil)
	w.Save((&Transcript{ID: "a", Time: time.Now().Add(-time.Minute)}).Call("ls", "config", "").Attempt("permtui history"))
	h := session.OpenArchive(w.Machine, host.FullConsent).History(Project, time.Time{}, &session.Progress{})
	if h.Total != 1 || h.Unread != 0 {
		t.Errorf("of %d calls, %d are counted as unread", h.Total, h.Unread)
	}
}
