package layers

import (
	"os"
	"path"
	"slices"

	"permtui/layers/host"
)

// readClaudeFiles returns Claude Code's own files: the user's, the project's and the local ones.
func (g *Reader) readClaudeFiles(s *Stack, user *File, isCommitted bool) []*File {
	team := g.read(path.Join(s.Project, ".claude/settings.json"), host.InRepository).as(Project, ClaudeJSON)
	var locals []*File
	for _, dir := range s.localDirs() {
		f := g.read(path.Join(dir, ".claude/settings.local.json"), host.InRepository).as(Local, ClaudeJSON)
		if f.State == Absent && dir != s.localHome() {
			continue
		}
		f.Tracked = f.present && (isCommitted || s.Checkout.Tracks(g.Gate, f.Path))
		f.Linked = path.Dir(f.Real) != path.Dir(f.Path) && g.Resolve(path.Dir(f.Path)) != path.Dir(f.Path)
		locals = append(locals, f)
	}
	own := append([]*File{user, team}, locals...)
	for i, f := range own {
		own[i] = s.unlessLeftOut(f, own[:i])
	}
	return own
}

// unlessLeftOut counts a file once, however many layers lead to it, and heeds --setting-sources.
func (s *Stack) unlessLeftOut(f *File, earlier []*File) *File {
	stub := f.leftOut()
	if s.Launch.leavesOut(f.Layer) {
		stub.IfRead = f
		return stub
	}
	for _, other := range earlier {
		if other.State != Skipped && sameFile(f, other) {
			stub.State = Repeated
			stub.SameAs = other.Layer
			return stub
		}
	}
	return f
}

func sameFile(a, b *File) bool {
	return a.Real == b.Real || a.info != nil && b.info != nil && os.SameFile(a.info, b.info)
}

// localHome is the folder whose .claude holds the local file that Claude Code writes.
func (s *Stack) localHome() string {
	if s.SharesLocalFile() {
		return s.Checkout.Main
	}
	return s.Project
}

// localDirs adds the project's own folder, where a leftover local file is still read.
func (s *Stack) localDirs() []string { return slices.Compact([]string{s.Project, s.localHome()}) }
