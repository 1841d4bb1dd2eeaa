package tidy_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	. "permtui/fixes/fixestest"
	"permtui/fixes/plan"
	"permtui/fixes/tidy"
	"permtui/layers"
	"permtui/layers/host"
	. "permtui/layers/layerstest"
	"permtui/layers/session"
	"permtui/layers/settings"
)

func TestRulesAreForTheShellThatMadeTheCalls(t *testing.T) {
	t.Parallel()
	w := With(t, Files{Local: Allowing("PowerShell(dotnet test --filter A)", "PowerShell(dotnet test --filter B)",
		`PowerShell(git commit -m "Fix the form")`, "PowerShell(python *)")})
	past := (&Transcript{ID: "a", Time: time.Now()}).Prompt(settings.Manual, "go")
	for i := range 4 {
		for _, shape := range []string{
			"npm run build 2>&1 | Select-Object -Last %d", "gps -Id %d", "Get-ChildItem src%d", "Remove-Item -Recurse b%d",
			"Import-Csv a%d.csv", "iwr https://a.test/%d", "python -m pytest t%d.py",
		} {
			past.Call(fmt.Sprintf(shape, i), "user_temporary", "")
		}
	}
	w.Write(Transcripts+"/a.jsonl", strings.ReplaceAll(past.String(), `"name":"Bash"`, `"name":"PowerShell"`))
	r := Resolved(w)
	list := tidy.Draft(r, session.OpenArchive(w.Machine, host.FullConsent).History(Project, time.Time{}, &session.Progress{}))
	p := plan.New(r).Do(tidy.Title, list.Edit)
	Must(t, p.Err)
	want := []string{"PowerShell(Get-Process *)", "PowerShell(dotnet test *)", "PowerShell(npm run build *)", "PowerShell(python -m pytest *)"}
	if got := slices.Sorted(slices.Values(settings.Texts(p.File(layers.Local).Rules[settings.Allow]))); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
