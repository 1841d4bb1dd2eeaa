package layers

import (
	"cmp"
	"path"
	"strings"

	"permtui/layers/host"
	"permtui/layers/redact"
)

// Short writes a path for people: relative to the project, else to ~.
func (s *Stack) Short(p string) redact.Text {
	holdsUsersFiles := host.Within(s.Home, s.Project) || host.Within(s.ConfigDir, s.Project)
	if p != s.Project && host.Within(p, s.Project) && !holdsUsersFiles {
		return redact.Show(strings.TrimPrefix(p, s.Project+"/"))
	}
	return s.Tilde(p)
}

// Tilde writes a path with the home directory shortened away.
func (s *Stack) Tilde(p string) redact.Text {
	if host.Within(p, s.Home) && s.Home != "/" {
		return redact.Show(path.Join("~", strings.TrimPrefix(p, s.Home)))
	}
	return redact.Show(s.OS.Spell(p))
}

// NameOf is how people know a file: its short path, or the flag that it came from.
func (s *Stack) NameOf(f *File) redact.Text {
	if f.Path == "" {
		return cmp.Or(f.Name, redact.Name(f.Layer))
	}
	return s.Short(f.Path)
}

// Where names a place in a file, as path:line.
func (s *Stack) Where(f *File, offset int) redact.Text {
	if f.Path == "" || !f.present || f.FromDevice {
		return s.NameOf(f)
	}
	return s.NameOf(f) + ":" + redact.Number(f.Line(offset))
}

// Portable writes a path so that it holds in any checkout and for any user. It is not masked.
func (s *Stack) Portable(p string) string {
	if below, isInside := strings.CutPrefix(p, s.Project+"/"); isInside {
		return below
	}
	if below, isAtHome := strings.CutPrefix(p, s.Home+"/"); isAtHome && s.Home != "" {
		return "~/" + below
	}
	return p
}

// Absolute makes a path whole, from dir or, after a tilde, from home.
func (s *Stack) Absolute(dir, p string) string {
	if p == "~" || strings.HasPrefix(p, "~/") || s.OS == host.Windows && strings.HasPrefix(p, `~\`) {
		return s.OS.Join(s.Home, "."+p[1:])
	}
	return s.OS.Join(dir, p)
}
