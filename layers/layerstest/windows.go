package layerstest

import (
	"io/fs"
	"maps"
	"testing"

	"permtui/layers/host"
)

// The places of a test machine that runs Windows.
const (
	WindowsHome    = "/c/Users/dev"
	WindowsProject = WindowsHome + "/app"
	WindowsUser    = WindowsHome + "/.claude/settings.json"
	WindowsShared  = WindowsProject + "/.claude/settings.json"
	WindowsLocal   = WindowsProject + "/.claude/settings.local.json"
)

var windowsShells = map[string]string{
	"pwsh": "/c/Program Files/PowerShell/7/pwsh.exe",
	"bash": "/c/Program Files/Git/bin/bash.exe",
}

// OnWindows lays out a trusted git project on Windows, with these files and shells: pwsh, bash or both.
func OnWindows(tb testing.TB, files Files, shells ...string) *World {
	return Case{OS: host.Windows, Files: files, Shells: shells}.LayOut(tb)
}

// A Registry maps a key, with its hive, to its values by name.
type Registry map[string]Files

// Has reports whether a key is there.
func (r Registry) Has(hive host.Hive, key string) bool { return r[string(hive)+`\`+key] != nil }

// Text returns a value.
func (r Registry) Text(hive host.Hive, key, name string) (string, error) {
	text, isSet := r[string(hive)+`\`+key][name]
	if !isSet {
		return "", fs.ErrNotExist
	}
	return text, nil
}

// environment holds the variables that Windows gives the user's programs.
func (r Registry) environment() map[string]string {
	env := map[string]string{
		"USERPROFILE":  `C:\Users\dev`,
		"APPDATA":      `C:\Users\dev\AppData\Roaming`,
		"LOCALAPPDATA": `C:\Users\dev\AppData\Local`,
		"TEMP":         `C:\Users\dev\AppData\Local\Temp`,
	}
	maps.Copy(env, r[`HKCU\Environment`])
	return env
}
