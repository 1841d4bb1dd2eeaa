package project_test

import (
	"fmt"
	"testing"
	"time"

	"permtui/fixes/plan"
	"permtui/fixes/project"
	"permtui/fixes/tidy"
	. "permtui/layers/layerstest"
	"permtui/layers/session"
	"permtui/layers/settings"
	"permtui/resolve"
)

func approved(t *testing.T, files Files, commands ...string) (*resolve.Resolution, *session.History) {
	w := With(t, files)
	transcript := (&Transcript{ID: "a", Time: time.Now()}).Prompt(settings.Manual, "go")
	for _, command := range commands {
		transcript.Call(command, "user_temporary", "")
	}
	w.Save(transcript)
	stack := w.Load()
	return resolve.New(stack), session.OpenArchive(w.Machine, stack.Consent).History(stack.Project, time.Time{}, &session.Progress{})
}

func TestHistoryAndTidyAgree(t *testing.T) {
	t.Parallel()
	r, past := approved(t, Files{Local: Allowing("Bash(go vet ./a)")},
		"npm test", "npm test -- a | tail", "go vet ./a", "go vet ./b", "git push", "git push", "make lint")
	h, list := project.HistoryOf(r, past), tidy.Draft(r, past)
	var added []string
	for _, row := range list.Rows {
		if row.Kind == tidy.Add && row.IsTicked {
			added = append(added, fmt.Sprint("{", row.New()[0].Text, " ", row.Count, " ", row.New()[0].File.Layer, "}"))
		}
	}
	if got := fmt.Sprint(h.Proposals); got != fmt.Sprint(added) || len(added) != 3 {
		t.Errorf("history proposes %s, and tidy %s", got, added)
	}
	if asking := project.PlanTidying(plan.New(r), list).Asking; h.Asking != asking || asking != 6 {
		t.Errorf("%d would ask by history, and %d by tidy", h.Asking, asking)
	}
}

func TestNothingRiskyIsProposed(t *testing.T) {
	t.Parallel()
	commands := []string{
		"gh repo delete a", "aws s3 rm s3://a/b", "terraform apply -auto-approve", "git push origin main", "frobnicate list",
		"npm install left-pad", "make deploy", "cat ~/.ssh/id", "echo a > ~/.local/bin/a", "gh pr view 2 && rm a",
		"./run.sh --token=" + Secret, "echo hunter2 | sudo -S ./run.sh hunter2 && ./check.sh hunter2",
	}
	h := project.HistoryOf(approved(t, nil, append(commands, commands...)...))
	if len(h.Proposals) != 1 || h.Proposals[0].Rule != "Bash(gh pr view *)" {
		t.Errorf("got %v", h.Proposals)
	}
}

func TestNothingIsProposedThatTodaysModeRuns(t *testing.T) {
	t.Parallel()
	commands := []string{"mkdir a", "mkdir b", "echo a > src/a", "echo a > src/a", "npm test", "npm test"}
	for mode, want := range map[settings.Mode]int{settings.Manual: 3, settings.AcceptEdits: 1} {
		if rows := tidy.Draft(approved(t, Files{User: StartingIn(mode)}, commands...)).Rows; len(rows) != want {
			t.Errorf("in %s, tidy has %d rows", mode, len(rows))
		}
	}
	if h := project.HistoryOf(approved(t, Files{User: StartingIn(settings.Bypass)}, commands...)); h.Proposals != nil {
		t.Errorf("in Bypass, history proposes %v", h.Proposals)
	}
}
