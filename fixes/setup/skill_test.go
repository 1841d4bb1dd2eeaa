package setup

import (
	"os"
	"strings"
	"testing"

	"permtui/fixes/fixestest"
	"permtui/fixes/plan"
	. "permtui/layers/layerstest"
)

func TestALaterReleaseWillKnowThePresentSkill(t *testing.T) {
	t.Parallel()
	if !isShipped(skillText) {
		t.Error("add the SHA-256 of SKILL.md to shippedSkills, and keep the others")
	}
}

func TestAnEarlierSkillIsUpdatedUnlessItWasEdited(t *testing.T) {
	t.Parallel()
	data, err := os.ReadFile("testdata/first-skill.md")
	Must(t, err)
	earlier := string(data)
	for text, isUpdated := range map[string]bool{
		earlier: true,
		strings.ReplaceAll(earlier, "\n", "\r\n"): true,
		earlier + "Answer in French.\n":           false,
	} {
		w := With(t, Files{Home + "/.claude/skills/permtui/SKILL.md": text})
		p := plan.New(fixestest.Resolved(w)).Do(SkillTitle, InstallSkill)
		if got := len(p.Changes) == 1 && p.Changes[0].New.Source() == skillText; got != isUpdated || got != (p.Err == nil) {
			t.Errorf("updated is %v (%v) for %q", got, p.Err, text)
		}
	}
}
