package host

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// uncPrefix starts the path of a network share: \\server\share is /UNC/server/share.
const uncPrefix = "/UNC/"

// Slashed turns the system's separators into slashes, and changes nothing else.
func (system OS) Slashed(native string) string {
	if system != Windows {
		return native
	}
	return strings.ReplaceAll(native, `\`, "/")
}

// fromWindows respells a path of Windows or Git Bash with slashes. It stays relative if it starts at dir.
func fromWindows(dir, native string) string {
	p := Windows.Slashed(native)
	if share, isRemote := strings.CutPrefix(p, "//"); isRemote {
		return uncPrefix + share
	}
	if DriveOf(p) != "" {
		return strings.ToLower(p[:2]) + p[2:]
	}
	if len(p) < 2 || p[1] != ':' {
		return p
	}
	drive, rest := "/"+strings.ToLower(p[:1]), p[2:]
	if !strings.HasPrefix(rest, "/") && drive == DriveOf(dir) {
		return "./" + rest // C:name starts at the current folder of that drive
	}
	return drive + "/" + rest
}

// DriveOf is the top folder of a path on Windows, such as /c, or is empty if that is no drive.
func DriveOf(p string) string {
	if len(p) < 2 || p[0] != '/' || len(p) > 2 && p[2] != '/' {
		return ""
	}
	if letter := p[1] | 0x20; letter < 'a' || letter > 'z' {
		return ""
	}
	return p[:2]
}

// InURL is a path as it follows file://.
func (system OS) InURL(p string) string {
	if system != Windows {
		return p
	}
	spelt := system.Slashed(system.Spell(p))
	if DriveOf(p) != "" {
		return "/" + spelt
	}
	return spelt
}

// WithoutUNC is a path on a network share as rules spell it, /server/share. isRemote says whether p is on one.
func (system OS) WithoutUNC(p string) (spelt string, isRemote bool) {
	if system != Windows || len(p) < len(uncPrefix) || !strings.EqualFold(p[:len(uncPrefix)], uncPrefix) {
		return p, false
	}
	return p[len(uncPrefix)-1:], true
}

var (
	// These lead to a drive: \\?\C:, \\.\C:, \\localhost\c$ and /C:.
	otherDriveNames = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:/UNC(?:/\?)?)?/(?i:([a-z]):|localhost/([a-z])\$)(/|$)`)
	})
	// Windows drops the dots and spaces that end a name. After a colon comes a stream of the same file.
	droppedEndings = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`[. ]*(:[^/]*)?(/|$)`)
	})
)

// Opened is the file that Windows opens for a path, which may be spelt in many ways. dir gives the current drive.
func Opened(dir, p string) string {
	if found := otherDriveNames().FindStringSubmatch(p); found != nil {
		p = "/" + strings.ToLower(found[1]+found[2]) + "/" + p[len(found[0]):]
	}
	if DriveOf(p) == "" && !strings.HasPrefix(p, uncPrefix) {
		p = DriveOf(dir) + p
	}
	if strings.ContainsAny(p, ": ") || strings.Contains(p+"/", "./") {
		p = droppedEndings().ReplaceAllString(p, "$2")
	}
	return path.Clean(p)
}

// InTrueCase spells a path as the disk does, as far as it exists. Windows takes a name in any case,
// but Claude Code compares folders letter for letter.
func (m *Machine) InTrueCase(p string) string {
	if m.OS != Windows || DriveOf(p) == "" {
		return p
	}
	spelt := strings.ToLower(DriveOf(p))
	for name := range strings.SplitSeq(p[len(spelt):], "/") {
		names := m.Names(spelt)
		isAlike := func(other string) bool { return strings.EqualFold(other, name) }
		if at := slices.IndexFunc(names, isAlike); at >= 0 && !slices.Contains(names, name) {
			name = names[at]
		}
		spelt = path.Join(spelt, name)
	}
	return spelt
}

// serverOf is the computer that a path on a network share names, in lower case, or is empty.
func (m *Machine) serverOf(p string) string {
	share, isRemote := m.OS.WithoutUNC(p)
	if !isRemote {
		return ""
	}
	server, _, _ := strings.Cut(share[1:], "/")
	return strings.ToLower(server)
}

// mayLookAt is false on a server that only a file names. Even a look would connect to it, and offer the user's login.
func (m *Machine) mayLookAt(p string) bool {
	server := m.serverOf(p)
	if server == "" {
		return true
	}
	_, isNamed := m.servers.Load(server)
	return isNamed
}
