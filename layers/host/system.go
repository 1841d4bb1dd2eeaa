package host

import (
	"cmp"
	"path"
	"strings"

	"permtui/layers/redact"
)

// An OS is an operating system, spelt as in runtime.GOOS.
type OS string

// The systems whose paths differ. Any other is treated as Linux.
const (
	Linux   OS = "linux"
	MacOS   OS = "darwin"
	Windows OS = "windows"
)

// Join resolves a path, spelt the system's way, against dir.
func (system OS) Join(dir, native string) string {
	if system == Windows {
		native = fromWindows(dir, native)
	}
	if path.IsAbs(native) {
		return path.Clean(native)
	}
	return path.Join(dir, native)
}

// Spell writes a path the system's way.
func (system OS) Spell(p string) string {
	if system != Windows {
		return p
	}
	if share, remote := strings.CutPrefix(p, uncPrefix); remote {
		p = "//" + share
	} else if drive, rest, _ := strings.Cut(strings.TrimPrefix(p, "/"), "/"); len(drive) == 1 {
		p = strings.ToUpper(drive) + ":/" + rest
	}
	return strings.ReplaceAll(p, "/", `\`)
}

// Within reports whether p is dir or lies below it.
func Within(p, dir string) bool {
	rest, prefixed := strings.CutPrefix(p, dir)
	return dir != "" && prefixed && (rest == "" || rest[0] == '/' || dir == "/")
}

// Under joins a name to a folder. It is empty if the folder is.
func Under(dir, name string) string {
	if dir == "" {
		return ""
	}
	return path.Join(dir, name)
}

// Name is the system's name for people.
func (system OS) Name() redact.Text {
	return cmp.Or(
		map[OS]redact.Text{Linux: "Linux", MacOS: "macOS", Windows: "Windows"}[system],
		redact.Show(string(system)),
	)
}

// WSLDrives is the folder in which WSL shows the drives of Windows.
const WSLDrives = "/mnt"

// IsWSL reports whether a system is Linux inside Windows.
func IsWSL(system OS, env func(name string) string) bool {
	return system == Linux && env("WSL_DISTRO_NAME") != ""
}
