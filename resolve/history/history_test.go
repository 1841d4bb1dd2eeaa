package history_test

import (
	"fmt"
	"strings"
	"testing"
	"time"
	"unique"

	. "permtui/layers/layerstest"
	"permtui/layers/session"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/history"
)

func past(t *testing.T) (*resolve.Resolution, *session.History) {
	w := With(t, Files{User: Rules([]string{"Bash(go test *)", "Bash(never *)"}, []string{"Bash(git push *)"}, nil)})
	transcript := (&Transcript{ID: "a", Time: time.Now()}).Prompt(settings.Manual, "go")
	for _, call := range [][2]string{
		{"npm test", "user_temporary"}, {"npm test -- a | tail", "user_permanent"}, {"npm test", ""},
		{"make lint", "user_temporary"}, {"go test ./...", "user_temporary"},
		{"make check a", "user_temporary"}, {"make check b && ls", "user_reject"}, {"git push", "user_temporary"},
		{"python3 -c a", "user_temporary"},
		{"touch .git/a", "user_temporary"}, {"ls", "config"}, {"ls", ""},
	} {
		transcript.Call(call[0], call[1], "")
	}
	w.Save(transcript.Prompt(settings.Bypass, "go").Call("cargo build", "", ""))
	stack := w.Load()
	return resolve.New(stack), session.OpenArchive(w.Machine, stack.Consent).History(stack.Project, time.Time{}, &session.Progress{})
}

func TestSummary(t *testing.T) {
	t.Parallel()
	s := history.Summarize(past(t))
	var groups []string
	for _, g := range s.Groups {
		groups = append(groups, fmt.Sprintf("%d %s: %s", g.Count, string(g.Label), g.Outlook))
	}
	for got, want := range map[string]string{
		fmt.Sprint(s.Calls, s.Prompts, s.Inferred):       "13 10 1",
		fmt.Sprint(len(s.Unused), " ", s.Unused[0].Text): "1 Bash(never *)",
		fmt.Sprintf("%q", groups): `["3 Bash(npm test *): a rule can end it" "1 Bash(git push *): an ask rule wants it" ` +
			`"1 Bash(make check *): a rule can end it" "1 Bash(make check *): you refused it" "1 Bash(make lint *): a rule can end it" ` +
			`"1 python3 …: runs any code" "1 touch …: no rule can end it" "1 Bash(go test *): no longer asks"]`,
	} {
		if got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestReplay(t *testing.T) {
	t.Parallel()
	r, calls := past(t)
	if got := history.Compare(r, r.Allowing("Bash(make *)", "Bash(cargo *)"),
		calls); got != (history.Replay{Calls: 13, Asking: 8, NoLongerAsk: 2, RunsRefused: 1}) {
		t.Errorf("got %+v", got)
	}
}

func TestPastCallsAreVisitedInOrder(t *testing.T) {
	t.Parallel()
	r, calls := past(t)
	call := session.PastCall{Tool: "Bash", Dir: calls.Calls[0].Dir, Count: 1}
	many := &session.History{}
	for i := range 3000 {
		call.Subject = fmt.Sprint("make ", i)
		many.Calls = append(many.Calls, call)
	}
	next := 0
	history.Observe(many, func(visited *history.Replayed) func() {
		verdict := visited.Today(r)
		return func() {
			if visited.Subject != many.Calls[next].Subject || verdict.Parts[0].Text != visited.Subject {
				t.Fatalf("%q comes at place %d", visited.Subject, next)
			}
			next++
		}
	})
	if next != len(many.Calls) {
		t.Errorf("%d calls were visited", next)
	}
}

func TestACallIsReplayedInTheModeThatStartsToday(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		user           string
		recorded, want settings.Mode
	}{
		{`{}`, settings.Manual, settings.Manual},
		{`{}`, settings.NoMode, settings.Auto},
		{`{"permissions":{"defaultMode":"acceptEdits"}}`, settings.Manual, settings.AcceptEdits},
		{`{"permissions":{"disableBypassPermissionsMode":"disable"}}`, settings.Bypass, settings.Auto},
	} {
		r := resolve.New(With(t, Files{User: c.user}).Load())
		call := &session.PastCall{Dir: unique.Make(Project), Mode: c.recorded}
		if got := history.SituationToday(r, call).Mode; got != c.want {
			t.Errorf("under %s, a call made in %s is replayed in %s", c.user, c.recorded, got)
		}
	}
}

func TestRetriesAndConversationsAreRemembered(t *testing.T) {
	t.Parallel()
	w := With(t, nil)
	w.Save((&Transcript{ID: "a"}).Call("make", "config", "").Call("make", "config", ""))
	w.Save((&Transcript{ID: "b"}).Call("make", "config", ""))
	retry := (&Transcript{ID: "c"}).Call("make", "config", "").String()
	w.Write(Transcripts+"/c.jsonl", strings.Replace(retry, `"make"`, `"make","dangerouslyDisableSandbox":true`, 1))
	past := session.OpenArchive(w.Machine, w.Load().Consent).History(Project, time.Time{}, &session.Progress{})
	conversations := map[bool]int{}
	for _, each := range past.Calls {
		call := resolve.CallOf(&each)
		conversations[call.IsRetry()] = session.CountConversations([]*session.PastCall{&each, &each})
	}
	if conversations[false] != 2 || conversations[true] != 1 {
		t.Errorf("got %v", conversations)
	}
}
