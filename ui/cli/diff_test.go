package cli_test

import (
	"strings"
	"testing"

	. "permtui/layers/layerstest"
)

func TestWhatIsNotJudgedFailsUnlessLeftToAReviewer(t *testing.T) {
	t.Parallel()
	w := With(t, Files{"/srv/base/a": "", Shared: `{"disableSkillShellExecution": false}`})
	const diff = "diff /srv/base . "
	if got := permtui(w, diff, ""); got.code != 1 || !strings.Contains(got.text, "cannot tell the effect of 1 change") {
		t.Errorf("by default: %v", got)
	}
	got := permtui(w, diff+"--fail-on loosens --format json", "")
	if got.code != 0 || got.json("[loosens,unjudged,changes.0.loosens,changes.0.unjudged]").Raw != "[false,true,false,true]" {
		t.Errorf("with --fail-on loosens: %v", got)
	}
	if got := permtui(w, diff+"--format github", ""); !strings.HasPrefix(got.text, "::warning ") {
		t.Errorf("as an annotation: %v", got)
	}
	if got := permtui(w, diff+"--fail-on never", ""); got.code != 2 || !strings.Contains(got.text, "loosens or unjudged") {
		t.Errorf("with another word: %v", got)
	}
	w.Write(Shared, Allowing("Bash"))
	if got := permtui(w, diff+"--fail-on loosens", ""); got.code != 1 {
		t.Errorf("what loosens: %v", got)
	}
}
