package session_test

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"permtui/layers/host"
	. "permtui/layers/layerstest"
	"permtui/layers/session"
	"permtui/layers/settings"
)

func TestOnlyTheVeryProcessCountsAsRunning(t *testing.T) {
	t.Parallel()
	w := With(t, nil)
	w.Register("alive", time.Now(), "")
	w.Write(Home+"/.claude/sessions/reused.json",
		fmt.Sprintf(`{"pid":%d,"sessionId":"reused","cwd":%q,"startedAt":1000,"procStart":"1"}`, os.Getpid(), Project))
	w.Write(Home+"/.claude/sessions/dead.json",
		fmt.Sprintf(`{"pid":2147483000,"sessionId":"dead","cwd":%q,"startedAt":%d}`, Project, time.Now().UnixMilli()))
	w.Register("elsewhere", time.Now(), `"cwd":"/srv",`)
	if got := w.Load().Conversations; len(got) != 1 || got[0].ID != "alive" || got[0].Live.Mode != settings.NoMode {
		t.Errorf("got %+v", got)
	}
}

func TestTheFreshestSightingWins(t *testing.T) {
	t.Parallel()
	now := time.Now()
	for hookAge, want := range map[time.Duration]settings.Mode{time.Hour: settings.AcceptEdits, 0: settings.Plan} {
		w := With(
			t,
			Files{
				Home + "/.local/state/permtui/live/a.json": fmt.Sprintf(`{"version":1,"mode":"plan","time":%q}`,
					now.Add(-hookAge).Format(time.RFC3339)),
			},
		)
		w.Save(
			(&Transcript{ID: "a", Time: now.Add(-time.Minute)}).Prompt(settings.Manual, "x").
				Prompt(settings.AcceptEdits, "y").
				Call("ls", "config", strings.Repeat("x", 200_000)).
				Attempt("npm test"),
		)
		w.Register("a", now, `"waitingFor":"permission prompt",`)
		if c := w.Load().Conversations[0]; c.Live.Mode != want || c.Waiting.Subject != "npm test" {
			t.Errorf("with a hook record %s old: %+v, waiting on %+v", hookAge, c.Live, c.Waiting)
		}
	}
}

func TestAFooterIsReadOnlyWhenUnmistakable(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("there is no tmux")
	}
	const box = "──────────\n❯ \n──────────\n"
	for _, c := range []struct {
		owner  int
		screen string
		want   settings.Mode
	}{
		{os.Getpid(), box + "  ⏵⏵ accept edits on (shift+tab to cycle)\n\n", settings.AcceptEdits},
		{os.Getppid(), box + "  my status line\n  ⏸ plan mode on\n", settings.Plan},
		{os.Getpid(), "⏵⏵ bypass permissions on\n" + box, settings.NoMode},
		{os.Getpid(), box + "⏵⏵ auto mode on\n⏸ plan mode on\n", settings.NoMode},
		{os.Getpid(), "$ cat notes\n⏵⏵ auto mode on\n", settings.NoMode},
		{2147483000, box + "⏵⏵ auto mode on\n", settings.NoMode},
	} {
		programs := t.TempDir()
		Must(t, os.WriteFile(programs+"/tmux", fmt.Appendf(nil, "#!/bin/sh\nprintf '%d\n%s'\n", c.owner, c.screen), 0o755))
		w := Case{Env: map[string]string{"PATH": programs}}.LayOut(t)
		w.Register("a", time.Now(), `"tmux":"0:@0.%3",`)
		if got := w.Load().Conversations[0].Live.Mode; got != c.want {
			t.Errorf("%q reads as %s", c.screen, got)
		}
	}
}

func TestHistoryCountsEachCallOnce(t *testing.T) {
	t.Parallel()
	w := With(t, nil)
	first := (&Transcript{ID: "a", Time: time.Now()}).Prompt(settings.Plan, Secret).
		Call("make", "user_temporary", Secret).
		Call("make", "user_temporary", "").
		Call("rm x", "user_reject", "")
	w.Write(Transcripts+"/a.jsonl", first.String()+"{\"type\":\"new-kind\"}\nnot JSON\n"+first.String())
	w.Write(Transcripts+"/a/subagents/agent-1.jsonl",
		(&Transcript{ID: "sub", Time: first.Time}).Call("go vet", "", "").String())
	cut := (&Transcript{ID: "cut"}).Call("half", "config", "").String()
	w.Write(Transcripts+"/fork.jsonl", first.String()+cut[:len(cut)-20])
	w.Write(Transcripts+"/other.jsonl",
		strings.ReplaceAll((&Transcript{ID: "other"}).Call("x", "config", "").String(), Project, "/home/dev-app"))
	h := session.OpenArchive(w.Machine, host.FullConsent).History(Project, time.Time{}, &session.Progress{})
	got := map[string]string{}
	for _, call := range h.Calls {
		got[call.Subject] = fmt.Sprint(call.Count, call.Mode, call.Outcome)
	}
	want := map[string]string{
		"make":   fmt.Sprint(2, settings.Plan, session.Approved),
		"rm x":   fmt.Sprint(1, settings.Plan, session.Refused),
		"go vet": fmt.Sprint(1, settings.Plan, session.Unrecorded),
	}
	if h.Total != 4 || fmt.Sprint(got) != fmt.Sprint(want) || strings.Contains(fmt.Sprint(h.Calls), Secret) {
		t.Errorf("%d calls: %v", h.Total, got)
	}
}

func FuzzTranscript(f *testing.F) {
	f.Add((&Transcript{ID: "a"}).Prompt(settings.Auto, "x").Call("ls", "config", "").Attempt("make").String())
	w := With(f, nil)
	w.Register("a", time.Now(), `"waitingFor":"permission prompt",`)
	stack := w.Load()
	f.Fuzz(func(t *testing.T, text string) {
		Must(t, os.MkdirAll(w.OnDisk(Transcripts), 0o755))
		Must(t, os.WriteFile(w.OnDisk(Transcripts+"/a.jsonl"), []byte(text), 0o644))
		if h := session.OpenArchive(w.Machine, stack.Consent).History(stack.Project, time.Time{}, &session.Progress{}); h.Total < len(h.Calls) ||
			len(session.Read(stack.Gate(w.Machine), stack.Project)) != 1 {
			t.Errorf("%d calls merged into %d", h.Total, len(h.Calls))
		}
	})
}
