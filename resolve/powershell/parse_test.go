package powershell_test

import (
	"slices"
	"strings"
	"testing"

	"permtui/resolve/powershell"
	"permtui/resolve/shell"
)

func TestFindsEveryCommand(t *testing.T) {
	t.Parallel()
	for line, want := range map[string]string{
		`a 'b; c' | d # ; e`:                        `a,d`,
		"a `\n b\r\nc\n  | d":                       `a,c,d`,
		`$x = @{k = a; l = "$(b (c))"}`:             `a,b,c`,
		`if (a) { b } else { c } d`:                 `a,b,c,d`,
		`foreach ($i in a) { & "b.exe" 1 }`:         `a,b`,
		"a @'\n'; b\n'@; c <# d #>":                 `a,c`,
		`a “b; c” ‘d’’; e’; 7z x; 1..2 | % { sls }`: `a,7z,foreach-object,select-string`,
		`Mod\RM a > b; a 'b; c`:                     `remove-item,a,c`,
	} {
		var names []string
		for _, command := range powershell.Parse(line).Commands {
			names = append(names, command.Name())
		}
		if got := strings.Join(names, ","); got != want {
			t.Errorf("%q holds %s, want %s", line, got, want)
		}
	}
}

func TestDeepNestingStillShowsItsCommands(t *testing.T) {
	t.Parallel()
	for _, opening := range []string{"(", "$x = ", `"$(`, "@{a="} {
		script := powershell.Parse(strings.Repeat(opening, 100_000) + "; git push")
		isPush := func(command powershell.Command) bool { return command.Text == "git push" }
		if !script.Unparsable || !slices.ContainsFunc(script.Commands, isPush) {
			t.Errorf("after many %s, the line parses or the push is lost", opening)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"gci -Path:'a' -r | sls x,y 2>&1 > b", `if ($a.b) { & "c$(d)" @e } # f`, "a @\"\n$b\n\"@ `\n --% |\n c &",
		"git -C", "cmd /c rd /s ‘a’", "$env:a = @{b=[c]::d()}", "–a @",
	} {
		f.Add(seed)
	}
	facts := shell.FactsIn(0)
	f.Fuzz(func(t *testing.T, line string) {
		for _, command := range powershell.Parse(line).Commands {
			command.DenyForms()
			command.ReadOnly(facts, true)
			command.WhyUnchecked(true)
			command.ProgramFiles()
			command.Removals(true)
			command.Files(false)
			command.AsProgram()
		}
		powershell.FoldRestriction(line)
		line = strings.ToValidUTF8(line, "")
		quoted := powershell.Parse("a " + powershell.Quote(line))
		if len(quoted.Commands) != 1 || len(quoted.Commands[0].Words) != 2 || quoted.Commands[0].Words[1].Value != line {
			t.Errorf("%q does not come back from its quotes", line)
		}
	})
}
