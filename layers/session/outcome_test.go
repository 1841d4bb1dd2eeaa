package session_test

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"permtui/layers/host"
	. "permtui/layers/layerstest"
	"permtui/layers/session"
	"permtui/layers/settings"
)

var (
	outcomes = map[string]session.Outcome{
		"ran": session.RanWithoutAsking, "blocked": session.Blocked, "approved": session.Approved,
		"refused": session.Refused, "invalid": session.Invalid,
	}
	deciders = map[string]session.Decider{
		"rule": session.ByRule, "mode": session.ByMode, "hook": session.ByHook, "sandbox": session.BySandbox,
		"classifier": session.ByClassifier, "no verdict": session.ByNoVerdict, "safety check": session.BySafetyCheck,
		"nobody": session.ByNobody,
	}
)

// callsOf reads a transcript in which a result follows one call.
func callsOf(t *testing.T, command, result string) []session.PastCall {
	w := With(t, nil)
	w.Write(Transcripts+"/a.jsonl", (&Transcript{ID: "a"}).Attempt(command).String()+result+"\n")
	return session.OpenArchive(w.Machine, host.FullConsent).History(Project, time.Time{}, &session.Progress{}).Calls
}

func TestRecordedResultsSayWhoSettledACall(t *testing.T) {
	t.Parallel()
	recorded, err := os.ReadFile("testdata/outcomes.jsonl")
	Must(t, err)
	for line := range strings.Lines(string(recorded)) {
		c := gjson.Parse(line)
		outcome, by, record := outcomes[c.Get("outcome").Str], deciders[c.Get("by").Str], c.Get("record").Raw
		got := callsOf(t, "make", record)[0]
		if got.Outcome != outcome || got.By != by || got.Run.Has(session.MetSandbox) != c.Get("metSandbox").Bool() {
			t.Errorf("%s: got %+v", c.Get("id"), got)
		}
		// Without the fields of recent releases, a refusal may go unseen, but it is never put down to the wrong party.
		record, _ = sjson.Delete(record, "permissionDecision")
		record, _ = sjson.Delete(record, "toolDenialKind")
		if old := callsOf(t, "make", record)[0]; old.Outcome == session.Blocked && old.By != by {
			t.Errorf("%s, by its words alone: got %+v", c.Get("id"), old)
		}
	}
}

func TestNoTextInAResultIsTakenForAField(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{`"`, `\`, `{`, `}`, `[`, `]`, `,`, `:`, "\n", "é", `"permissionDecision":{"source":"user_reject"}`}
	text := func() (text string) {
		for range random.IntN(6) {
			text += pieces[random.IntN(len(pieces))]
		}
		return text
	}
	for range 200 {
		command := "make " + text()
		record, err := json.Marshal(map[string]any{
			"a":    []any{text(), map[string]any{text(): text(), "permissionDecision": map[string]any{"source": "hook"}}, 1, nil},
			"type": "user",
			"message": map[string]any{
				"content": []any{5, map[string]any{"type": "tool_result", "tool_use_id": "toolu_a_1", "content": text()}},
			},
			"permissionDecision": map[string]any{"source": "user_temporary"},
			"toolUseResult":      text(),
		})
		Must(t, err)
		if got := callsOf(t, command, string(record)); len(got) != 1 || got[0].Subject != command ||
			got[0].Outcome != session.Approved {
			t.Fatalf("%s gives %+v", record, got)
		}
		if cut := record[:random.IntN(len(record))]; callsOf(t, command, string(cut)) != nil {
			t.Fatalf("%s is taken for whole", cut)
		}
	}
}

func TestEarlierCallsCanBeLeftOut(t *testing.T) {
	t.Parallel()
	w, now := With(t, nil), time.Now()
	w.Save((&Transcript{ID: "old", Time: now.Add(-72 * time.Hour)}).Call("make", "config", ""))
	long := (&Transcript{ID: "long", Time: now.Add(-96 * time.Hour)}).Prompt(settings.Plan, "go").Call("ls", "config", "")
	long.Time = now.Add(-time.Hour)
	w.Save(long.Call("make", "config", ""))
	h := session.OpenArchive(w.Machine, host.FullConsent).History(Project, now.Add(-24*time.Hour), &session.Progress{})
	if h.Total != 1 || h.Conversations != 1 || h.ConversationOf(&h.Calls[0]) != "long" || h.Calls[0].Mode != settings.Plan {
		t.Errorf("got %+v", h)
	}
}

func TestAMergedCallNamesItsLatestConversation(t *testing.T) {
	t.Parallel()
	w, now := With(t, nil), time.Now()
	for id, age := range map[string]time.Duration{"a": 3, "b": 1, "c": 2} {
		w.Save((&Transcript{ID: id, Time: now.Add(-age * time.Hour)}).Call("make", "config", ""))
	}
	h := session.OpenArchive(w.Machine, host.FullConsent).History(Project, time.Time{}, &session.Progress{})
	if len(h.Calls) != 1 || h.ConversationOf(&h.Calls[0]) != "b" {
		t.Errorf("got %+v", h)
	}
}

func TestTheLatestHistoryIsWholeConversationsFromTheNewest(t *testing.T) {
	t.Parallel()
	w := With(t, nil)
	for age, id := range []string{"b", "c", "a"} {
		w.Save((&Transcript{ID: id}).Call("make "+id, "config", "").Call("make "+id, "config", ""))
		when := time.Now().Add(-time.Duration(age) * time.Hour)
		Must(t, os.Chtimes(w.Root+Transcripts+"/"+id+".jsonl", when, when))
	}
	past := session.ReadLatestHistory(3, w.Machine, Project, host.FullConsent)
	if past.Total != 4 || past.Calls[0].Subject != "make b" || past.Calls[1].Subject != "make c" {
		t.Errorf("got %+v", past.Calls)
	}
}
