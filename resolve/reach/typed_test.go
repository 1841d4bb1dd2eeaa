package reach_test

import (
	"strings"
	"testing"

	. "permtui/layers/layerstest"
	"permtui/resolve"
	"permtui/resolve/reach"
)

func TestAVariableForHomeMeansHome(t *testing.T) {
	t.Parallel()
	r := resolve.New(OnWindows(t, Files{}, "pwsh").Load())
	for _, text := range []string{`%USERPROFILE%\.aws\config`, `$env:userprofile\.aws\config`, "$HOME/.aws/config"} {
		targets, err := reach.Parse(r, text)
		if err != nil || targets[0].Text != "Read(~/.aws/config)" {
			t.Errorf("%s is taken for %v (%v)", text, targets, err)
		}
	}
}

func TestHalfOfATargetsNameIsNoCommand(t *testing.T) {
	t.Parallel()
	err := reach.Check(resolve.New(With(t, Files{}).Load()), "destroy")
	if err == nil || !strings.Contains(err.Error(), "destroy-data") {
		t.Errorf("the answer is %v", err)
	}
}
