package layers_test

import (
	"fmt"
	"slices"
	"testing"

	"permtui/layers"
	"permtui/layers/host"
	. "permtui/layers/layerstest"
	"permtui/layers/settings"
)

// policyOf lists each source of policy with its state and its first deny.
func policyOf(stack *layers.Stack) (sources []string) {
	for _, f := range stack.FilesOf(layers.Managed) {
		sources = append(sources, fmt.Sprint(f.State, settings.Texts(f.Rules[settings.Deny])))
	}
	return sources
}

func TestAProfileTakesThePlaceOfThePolicyFile(t *testing.T) {
	t.Parallel()
	const denies = `<key>permissions</key><dict><key>deny</key><array><string>WebFetch</string></array></dict>`
	const merges = `<key>managedSourcesBehavior</key><string>merge</string>`
	profile := func(keys string) string {
		return `<?xml version="1.0"?><plist version="1.0"><dict>` + keys + `</dict></plist>`
	}
	for text, want := range map[string][]string{
		profile(denies):          {"left out []", "loaded [WebFetch]"},
		profile(denies + merges): {"loaded [Bash]", "loaded [WebFetch]"},
		profile(""):              {"loaded [Bash]"},
		"bplist00 broken":        {"loaded [Bash]", "unreadable []"},
	} {
		w := With(t, Files{
			"/Library/Application Support/ClaudeCode/managed-settings.json": Denying("Bash"),
			"/Library/Managed Preferences/com.anthropic.claudecode.plist":   text,
		})
		w.OS = host.MacOS
		if got := policyOf(w.Load()); !slices.Equal(got, want) {
			t.Errorf("%s: %q", text, got)
		}
	}
}

type fakeRegistry map[host.Hive]string

func (r fakeRegistry) Has(hive host.Hive, key string) bool {
	return r[hive] != "" && key == `SOFTWARE\Policies\ClaudeCode`
}

func (r fakeRegistry) Text(hive host.Hive, _, _ string) (string, error) { return r[hive], nil }

func TestTheRegistryNeedsConsentAndTheUsersKeyComesLast(t *testing.T) {
	t.Parallel()
	w := With(t, nil)
	w.OS = host.Windows
	w.Registry = fakeRegistry{host.UserHive: Denying("Read")}
	if got := policyOf(w.Load()); !slices.Equal(got, []string{"loaded [Read]"}) {
		t.Errorf("the user's key alone: %q", got)
	}
	w.Registry = fakeRegistry{host.UserHive: Denying("Read"), host.MachineHive: Denying("Bash")}
	if got := policyOf(w.Load()); !slices.Equal(got, []string{"loaded [Bash]"}) {
		t.Errorf("both keys: %q", got)
	}
	if got := policyOf(w.LoadWith(host.Consent{})); !slices.Equal(got, []string{"not read []"}) {
		t.Errorf("without consent: %q", got)
	}
}

func TestEditorsThatLiveElsewhere(t *testing.T) {
	t.Parallel()
	for name, settingsFile := range map[string]string{
		"code-server":      Home + "/.local/share/code-server/User/settings.json",
		"VS Code Flatpak":  Home + "/.var/app/com.visualstudio.code/config/Code/User/settings.json",
		"Portable VS Code": "/opt/code/data/user-data/User/settings.json",
	} {
		// The comma is missing, and the editor keeps the value all the same.
		files := Files{settingsFile: `{"a": 1 "claudeCode.initialPermissionMode": "plan"}`, "/opt/code/bin/code": ""}
		f := Case{Files: files, Env: map[string]string{"PATH": "/opt/code/bin"}}.LayOut(t).Load().File(layers.EditorUser)
		if string(f.Name) != name || f.Mode.Mode != settings.Plan {
			t.Errorf("%s: %s has %s", name, f.Name, f.Mode.Mode)
		}
	}
}

func TestExtensionsOutsideTheRepositoryNeedConsent(t *testing.T) {
	t.Parallel()
	const skill = "---\nallowed-tools: Bash\n---\n"
	w := Case{
		Files: Files{
			Home + "/.claude/skills/own/SKILL.md": skill,
			"/srv/SKILL.md":                       skill,
			Project + "/.claude/commands/a/b.md":  skill,
		},
		Links: map[string]string{
			Project + "/.claude/skills/linked/SKILL.md": "/srv/SKILL.md",
			Project + "/.claude/commands/a/loop":        "..",
		},
	}.LayOut(t)
	for consent, want := range map[host.Consent]string{{}: "linked 0, a:b 1, ", host.FullConsent: "own 1, linked 1, a:b 1, "} {
		got := ""
		for _, e := range w.LoadWith(consent).Extensions {
			got += fmt.Sprintf("%s %d, ", e.Names[0], len(e.Allowed))
		}
		if got != want {
			t.Errorf("%+v: %s", consent, got)
		}
	}
}
