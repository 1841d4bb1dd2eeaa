package checks_test

import (
	"slices"
	"strings"
	"testing"

	. "permtui/fixes/fixestest"
	. "permtui/layers/layerstest"
)

func TestSpellingsThatWorkOnWindowsAreLeftAlone(t *testing.T) {
	t.Parallel()
	for _, spec := range []string{
		`C:\Users\dev\.ssh\**`, `C:\\Users\\dev\\.ssh\\**`, `c:/users/dev/.ssh/**`, `~\.ssh\**`, `//c/Users/dev/.ssh/**`,
		`D:\**`, `C:\work\*.pem`, `//server/share/**`, `\\\\server\\share\\**`, `//**/.ssh/**`, `C:\work\\`,
	} {
		w := OnWindows(t, Files{WindowsUser: Denying("Read(" + spec + ")")}, "pwsh")
		for _, finding := range Findings(Resolved(w)) {
			if id := finding.Check.ID; id == "wrong-anchor" || id == "inert-rule" {
				t.Errorf("%s: %s", spec, finding.Message)
			}
		}
	}
}

func TestSpellingsThatMatchNothingOnWindows(t *testing.T) {
	t.Parallel()
	for spec, want := range map[string]string{
		`//C:/work/**`:          "//c/work/**",
		`/C:/work/**`:           "//c/work/**",
		`/c/work/**`:            "//c/work/**",
		`/c/Users/dev/.ssh/**`:  "~/.ssh/**",
		`//Users/dev/.ssh/**`:   "~/.ssh/**",
		`//mnt/d/data/**`:       "//d/data/**",
		`%USERPROFILE%\.ssh\**`: "~/.ssh/**",
		`%APPDATA%\tool\**`:     "~/AppData/Roaming/tool/**",
		`secrets\**`:            "secrets/**",
		`.\.env`:                "./.env",
		`**\*.pem`:              "**/*.pem",
		`~/work\keys\**`:        "~/work/keys/**",
		`C:\work\`:              "//c/work",
		`D:/`:                   "//d/**",
		`\\server\share\**`:     "//server/share/**",
	} {
		faulty := "Read(" + spec + ")"
		got := prove(t, OnWindows(t, Files{WindowsLocal: Denying(faulty)}, "pwsh"), "wrong-anchor")
		rules := strings.Split(got, "; ")
		if !slices.Contains(rules, "deny Read("+want+")") || !slices.Contains(rules, "deny "+faulty) {
			t.Errorf("%s becomes %s", spec, got)
		}
	}
}

func TestADriveInWSL(t *testing.T) {
	t.Parallel()
	w := Case{Env: map[string]string{"WSL_DISTRO_NAME": "Ubuntu"}, Files: Files{User: Denying(`Read(D:\data\**)`)}}
	if got := prove(t, w.LayOut(t), "wrong-anchor"); !strings.Contains(got, "deny Read(//mnt/d/data/**)") {
		t.Error(got)
	}
}

func TestADriveInTheTeamsFileIsNoMistakeOnLinux(t *testing.T) {
	t.Parallel()
	for spec, mistakes := range map[string]int{`C:\Users\dev\.ssh\**`: 0, `//C:/Users/dev/.ssh/**`: 1} {
		r := Resolved(With(t, Files{Shared: Denying("Read(" + spec + ")")}))
		if found := findingsOf(r, "wrong-anchor"); len(found) != mistakes {
			t.Errorf("%s: %d findings", spec, len(found))
		}
	}
}

func TestWindowsIsOnlyToldThatItHasNoSandbox(t *testing.T) {
	t.Parallel()
	const user = `{"sandbox": {"enabled": true}, "permissions": {"deny": ["Read(.env)"]}}`
	found := findingsOf(Resolved(OnWindows(t, Files{WindowsUser: user}, "bash")), "sandbox-gap")
	if len(found) != 1 || !strings.Contains(string(found[0].Message), "WSL") {
		t.Errorf("%d findings", len(found))
	}
}

func TestADirectoryAtHomeNeedsASlash(t *testing.T) {
	t.Parallel()
	for _, dir := range []string{`~\\notes`, `%USERPROFILE%\\notes`} {
		w := OnWindows(t, Files{WindowsLocal: `{"permissions": {"additionalDirectories": ["` + dir + `"]}}`}, "pwsh")
		if got := prove(t, w, "wrong-anchor"); got != "dir "+WindowsHome+"/notes" {
			t.Errorf("%s becomes %s", dir, got)
		}
	}
}
