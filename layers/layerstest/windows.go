package layerstest

import (
	"io/fs"
	"maps"
	"runtime"
	"strings"
	"testing"
	"unicode"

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

// IsWindows says that the tests themselves run on Windows, whatever machine they lay out.
const IsWindows = runtime.GOOS == "windows"

// SkipOnWindows ends a test that needs something of Unix.
func SkipOnWindows(tb testing.TB, why string) {
	tb.Helper()
	if IsWindows {
		tb.Skip("on Windows: " + why)
	}
}

// needsUnix reports whether a recorded case cannot be laid out or replayed on Windows.
func (c Case) needsUnix() bool {
	seen := map[string]bool{}
	for name := range c.Files {
		folded := strings.ToLower(name)
		if seen[folded] || isUnixName(name) {
			return true
		}
		seen[folded] = true
	}
	return c.Links != nil || c.Chmod != nil || len(c.Git) > 0 || c.Hooked
}

// isUnixName reports whether a path has a name that Windows refuses.
func isUnixName(p string) bool {
	return strings.ContainsAny(p, `\:*?"<>|`) || strings.ContainsFunc(p, unicode.IsControl) ||
		strings.Contains(p+"/", " /")
}
