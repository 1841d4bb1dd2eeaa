package history_test

import (
	"fmt"
	"testing"
	"time"

	. "permtui/layers/layerstest"
	"permtui/layers/session"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/history"
)

func summaryOf(t *testing.T, files Files, transcript *Transcript) *history.Summary {
	w := With(t, files)
	w.Save(transcript)
	stack := w.Load()
	past := session.OpenArchive(w.Machine, stack.Consent).History(stack.Project, time.Time{}, &session.Progress{})
	return history.Summarize(resolve.New(stack).WhereSandboxStarts(), past)
}

func startedIn(mode settings.Mode) *Transcript {
	return (&Transcript{ID: "a", Time: time.Now()}).Prompt(mode, "go")
}

func TestWhatRanWithoutAskingNamesWhatLetItThrough(t *testing.T) {
	t.Parallel()
	transcript := startedIn(settings.Manual).Call("cat .en?", "config", "").Call("ls", "config", "").
		Call("ls && git push", "config", "").Call("ls && git push", "config", "").
		Call("npm publish", "user_temporary", "").Call("git clean -f", "config", "").
		Call("head .env", "", "").Call("git stash drop", "", "").
		Settled("git reset --hard", AllowedByHook).Settled("cat .env", DeniedByRule).
		Prompt(settings.Bypass, "go").Call("scp a b:", "config", "")
	s := summaryOf(t, Files{User: Allowing("Bash(git push *)"), Project + "/.env": ""}, transcript)
	var got []string
	for _, u := range s.Unasked {
		got = append(got, fmt.Sprint(u.Count, " ", u.Call.Subject, ": ", u.By, " ", u.Reason != nil, " ", u.IsInferred))
	}
	want := []string{
		fmt.Sprint("1 head .env: ", session.NotNamed, " true true"),
		fmt.Sprint("1 cat .en?: ", session.NotNamed, " true false"),
		fmt.Sprint("1 git reset --hard: ", session.ByHook, " false false"),
		fmt.Sprint("1 git clean -f: ", session.NotNamed, " false false"), // its rule is gone
		fmt.Sprint("1 scp a b:: ", session.ByMode, " true false"),
		fmt.Sprint("2 ls && git push: ", session.ByRule, " true false"),
	}
	if fmt.Sprintf("%q", got) != fmt.Sprintf("%q", want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestTheClassifiersRefusalsGetRulesThatWork(t *testing.T) {
	t.Parallel()
	for command, want := range map[string]string{
		"git push origin fix":               "[Bash(git push origin fix)] Bash(git push origin fix)",
		"ls && make deploy":                 "[Bash(make deploy)] Bash(make deploy)",
		"touch .git/hooks/a":                "[] Bash(touch *)", // no allow rule lifts a protected path
		"python3 -c pass":                   "[Bash(python3 -c pass)] Bash(python3 -c pass)",
		"curl -H 'Token: " + Secret + "' a": "[] ",
	} {
		s := summaryOf(t, nil, startedIn(settings.Auto).Settled(command, BlockedByClassifier))
		if f := s.Refusals[0]; f.By != session.ByClassifier || fmt.Sprint(f.Allow, " ", f.Ask) != want {
			t.Errorf("%s: got %v and %s", command, f.Allow, f.Ask)
		}
	}
}

func TestOnlyAFailureThatTheSandboxExplainsIsPutDownToIt(t *testing.T) {
	t.Parallel()
	transcript := startedIn(settings.Manual).Settled("make", FailedInSandbox).Settled("cat .en?", FailedInSandbox).
		Settled("touch ~/notes/a", FailedInSandbox)
	sandbox := `{"sandbox": {"enabled": true, "autoAllowBashIfSandboxed": true, "filesystem": {"denyRead": ["~/app/.env"]}}}`
	s := summaryOf(t, Files{User: sandbox, Project + "/.env": ""}, transcript)
	got := map[string]string{}
	for _, f := range s.Refusals {
		got[f.Call.Subject] = fmt.Sprint(f.By == session.BySandbox, f.SandboxEntries(), " ", f.Lack.Obstacle)
	}
	want := map[string]string{
		"cat .en?":        "true [] reading .env",
		"touch ~/notes/a": fmt.Sprint("true [{", settings.Writable, " ~/notes}] "),
	}
	if fmt.Sprint(got) != fmt.Sprint(want) || s.Unasked != nil {
		t.Errorf("got %q, and %d that ran", got, len(s.Unasked))
	}
}

func TestPromptsAreJudgedInTodaysMode(t *testing.T) {
	t.Parallel()
	for mode, want := range map[settings.Mode]history.Outlook{
		settings.Manual: history.RuleHelps, settings.AcceptEdits: history.Ended, settings.DontAsk: history.Denied,
	} {
		s := summaryOf(t, Files{User: StartingIn(mode)}, startedIn(settings.Manual).Call("mkdir a", "user_temporary", ""))
		if s.Groups[0].Outlook != want || (s.Asking == 1) != (mode == settings.Manual) {
			t.Errorf("in %s: %s, and %d would ask", mode, s.Groups[0].Outlook, s.Asking)
		}
	}
	s := summaryOf(t, Files{User: StartingIn(settings.Auto)}, startedIn(settings.Manual).Call("make", "user_temporary", ""))
	if s.Groups[0].Outlook != history.Reviewed {
		t.Errorf("in Auto: %s", s.Groups[0].Outlook)
	}
}

func TestNoAllowRuleIsOfferedForASecret(t *testing.T) {
	t.Parallel()
	transcript := startedIn(settings.Auto).Settled("cat ~/.ssh/id_ed25519", BlockedByClassifier)
	s := summaryOf(t, Files{Home + "/.ssh/id_ed25519": ""}, transcript)
	if f := s.Refusals[0]; f.Allow != nil || !f.IsSensitive {
		t.Errorf("it offers %v", f.Allow)
	}
}

func TestANewDenyDoesNotEraseWhatRan(t *testing.T) {
	t.Parallel()
	files := Files{User: Denying("Read(.env)", "Bash(git push *)"), Project + "/.env": ""}
	for mode, want := range map[settings.Mode]int{settings.Bypass: 2, settings.DontAsk: 2, settings.Manual: 1} {
		s := summaryOf(t, files, startedIn(mode).Call("cat .env", "", "").Call("git push", "", ""))
		if len(s.Unasked) != want {
			t.Errorf("in %s, %d calls are listed", mode, len(s.Unasked))
		}
	}
}

func TestAWithheldFileHidesNoOtherRead(t *testing.T) {
	t.Parallel()
	const violation = `"sandboxViolations":["a"],` + FailedInSandbox
	transcript := startedIn(settings.Manual).Settled("cat .env ~/.ssh/id_rsa", violation).Settled("git push", violation)
	sandbox := `{"sandbox": {"enabled": true, "filesystem": {"denyRead": ["~/.ssh"]}}}`
	s := summaryOf(t, Files{User: sandbox, Project + "/.env": "", Home + "/.ssh/id_rsa": ""}, transcript)
	if len(s.Unasked) != 1 || len(s.Unasked[0].Hits) != 1 || s.Unasked[0].Hits[0].File != Project+"/.env" {
		t.Errorf("got %+v", s.Unasked)
	}
}
