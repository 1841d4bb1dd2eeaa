package hooks_test

import (
	"testing"

	"permtui/layers/settings"
	"permtui/resolve/hooks"
)

func TestEitherShellIsARiskyTool(t *testing.T) {
	t.Parallel()
	for matcher, want := range map[string]bool{"Bash": true, "PowerShell": true, "Glob": false} {
		if got := hooks.SeesRiskyTools(hooks.Hook{Hook: &settings.Hook{Matcher: matcher}}); got != want {
			t.Errorf("%s: %v", matcher, got)
		}
	}
}
