package session

import (
	"path"
	"slices"
	"strings"
	"sync"

	"permtui/layers/host"
)

// An Archive is the transcripts of all projects. It is safe for concurrent use.
type Archive struct {
	machine *host.Machine
	consent host.Consent
	folders func() []string // sorted, and listed once however many projects are read
}

// OpenArchive opens nothing yet. Without consent every history in it is empty.
func OpenArchive(m *host.Machine, consent host.Consent) *Archive {
	a := &Archive{machine: m, consent: consent}
	a.folders = sync.OnceValue(func() []string {
		g := a.reader()
		return g.List(g.archiveDir(), "", host.InConversation)
	})
	return a
}

func (a *Archive) reader() reader { return reader{host.NewGate(a.machine, "", a.consent)} }

// dirsOf lists a project's own folder, and those that by their names may be of its subfolders and worktrees.
func (a *Archive) dirsOf(project string) []string {
	dirs := a.reader().transcriptDirs(project)
	if !isCheckout(a.machine, project) {
		return dirs
	}
	prefix := a.reader().transcriptDir(project) + "-"
	folders := a.folders()
	for at, _ := slices.BinarySearch(folders, prefix); at < len(folders) && strings.HasPrefix(folders[at], prefix); at++ {
		if !slices.Contains(dirs, folders[at]) {
			dirs = append(dirs, folders[at])
		}
	}
	return dirs
}

// isCheckout leaves out a home directory that is kept in git, since the projects below it are no part of it.
func isCheckout(m *host.Machine, dir string) bool { return dir != m.Home && m.Exists(dir+"/.git") }

// Owner is the project in whose history a conversation that started in dir counts. That is the checkout around dir,
// also for a worktree that Claude Code made in it, unless a folder on the way has settings of its own.
func Owner(m *host.Machine, dir string) string {
	if checkout, _, isWorktree := strings.Cut(dir, "/.claude/worktrees/"); isWorktree && isCheckout(m, checkout) {
		return checkout
	}
	for above := dir; above != path.Dir(above); above = path.Dir(above) {
		if isCheckout(m, above) {
			return above
		}
		if m.Exists(above + "/.claude") {
			break
		}
	}
	return dir
}
