package view_test

import (
	"strings"
	"testing"

	"permtui/fixes/fixestest"
	"permtui/fixes/plan"
	"permtui/fixes/project"
	"permtui/layers"
	"permtui/layers/host"
	. "permtui/layers/layerstest"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/reach"
	"permtui/ui/styled"
	"permtui/ui/view"
)

func TestEveryAnswerSaysThatRootIsRefusedBypass(t *testing.T) {
	t.Parallel()
	r := resolve.New(Case{UID: new(0), Files: Files{User: StartingIn(settings.Bypass)}}.LayOut(t).Load())
	prober := reach.NewProber(r, resolve.Situation{})
	findings := fixestest.Findings(r)
	if len(findings) == 0 {
		t.Fatal("check finds nothing")
	}
	why := styled.NoColour().Paint(view.Draw(200, view.AnswerBlocks(project.Ask(r, resolve.ShellCall("make"), resolve.Situation{}))...))
	for _, text := range []string{why, string(findings[0].Message), string(redact.Join(view.ReachLimits(&project.Reach{Prober: prober}), " "))} {
		if strings.Count(text, "does not start: it refuses Bypass for the root user") != 1 {
			t.Errorf("the refusal does not stand once in %q", text)
		}
	}
	if !strings.Contains(why, "It runs without asking in Bypass") || prober.Mode() != settings.Bypass {
		t.Errorf("reach answers for %s, and why says %q", prober.Mode(), why)
	}
}

func TestARepositoryAloneIsNotJudgedForRoot(t *testing.T) {
	t.Parallel()
	// In this release a project file can still set bypass.
	w := Case{UID: new(0), Claude: "2.1.252", Files: Files{Shared: StartingIn(settings.Bypass)}}.LayOut(t)
	if start := resolve.New(w.LoadWith(host.Consent{})).Starts[resolve.Terminal]; start.Mode != settings.Bypass {
		t.Errorf("it starts in %s: %s", start.Mode, start.Refusal)
	}
}

func TestCardsListsAndPreviewsSayThatItDoesNotStart(t *testing.T) {
	t.Parallel()
	w := Case{UID: new(0), Files: Files{User: StartingIn(settings.Bypass)}}.LayOut(t)
	source := project.Source{Machine: w.Machine, Request: w.Request()}
	source.Request.Consent = host.FullConsent
	checked, err := source.Load()
	Must(t, err)
	survey, err := (&project.Scan{Source: source, Progress: &layers.Progress{}}).Survey()
	Must(t, err)
	change := plan.New(checked.Resolution).Do("Deny", func(p *plan.Plan) {
		p.AddRules(p.File(layers.Local), settings.Deny, "Bash(make)")
	})
	effects, _ := view.NewPreview(source.Propose(change)).EffectLists()
	for _, lines := range [][]styled.Line{
		view.Of(checked).AgentLines(nil, 80), view.SurveyLines(survey, 80), effects.Lines(80),
	} {
		if text := styled.NoColour().Paint(lines); !strings.Contains(text, "does not start") || strings.Contains(text, "unknown") {
			t.Errorf("it does not say so:\n%s", text)
		}
	}
}
