package resolvetest

import (
	_ "embed"

	"permtui/layers/layerstest"
	"permtui/resolve"
	"permtui/resolve/rule"
)

//go:embed powershell.txt
var powerShellCommands string

var powerShellShapes = []string{
	"%s; %s", "%s; %s", "%s\n%s", "%s && %s", "%s || %s", "%s 2>&1", "%s 2>$null", "%s 2>&1 | Select-Object -Last 20",
	"%s | Select-Object -First 10", "%s | Out-Null", "%s | Out-String", "%s | Measure-Object", "%s | Format-List",
	"%s | Select-String error", "%s | Tee-Object -FilePath out.log", "%s > out.log", "%s *>> docs/a.md",
	"%s | ForEach-Object { $_.Name }", "%s | Where-Object { $_ -match 'x' }", "cd src; %s", "cd /home/dev/app; %s",
	"Push-Location docs; %s; Pop-Location", "$env:CI = 'true'; %s", "$out = %s; $out", "%s; $LASTEXITCODE",
	"%s; if ($?) { %s }", "if (Test-Path package.json) { %s } else { %s }", "try { %s } catch { Write-Host $_ }",
	"foreach ($i in 1..3) { %s }", "%s; Write-Output '---'; %s", "%s # check", "# Check it\n%s", "(%s).Count",
	"%s; Write-Host \"exit: $LASTEXITCODE\"", "Start-Sleep 2; %s", "%s | %s",
}

// powerShellCase makes a case whose commands and their rules are PowerShell's.
func (g *Generator) powerShellCase(id string, calls int) layerstest.Case {
	other := NewGenerator(g.Uint64(), g.given)
	if g.given == "" {
		other = NewGenerator(g.Uint64(), powerShellCommands)
	}
	other.shell, other.shapes = rule.PowerShell, powerShellShapes
	c := other.caseAround(other.Commands(calls/2), id, calls)
	c.Env = map[string]string{resolve.PowerShellVariable: "1"}
	if g.IntN(10) == 0 {
		set(&c, layerstest.User, "permissions.allow", []string{rule.PowerShell})
	}
	return c
}
