package checks_test

import (
	"strings"
	"testing"

	. "permtui/fixes/fixestest"
	. "permtui/layers/layerstest"
)

func TestAnAllowForAllOfBashNeedsAWholeSandbox(t *testing.T) {
	t.Parallel()
	const tight = `"enabled": true, "allowUnsandboxedCommands": false`
	for sandbox, want := range map[string]string{
		tight: "",
		tight + `, "excludedCommands": ["docker *"]`:     "because of excludedCommands",
		tight + `, "network": {"allowedDomains": ["*"]}`: "every host",
		`"enabled": true`:  "",
		`"enabled": false`: "the sandbox is off",
	} {
		got := ""
		local := `{"permissions": {"allow": ["Bash"]}, "sandbox": {` + sandbox + `}}`
		for _, f := range Findings(Resolved(With(t, Files{Local: local}))) {
			if f.Kind == "all of Bash" {
				got = string(f.Items[0].Why)
			}
		}
		if !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("under %s: %q", sandbox, got)
		}
	}
}
