package layers

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"permtui/layers/git"
	"permtui/layers/host"
)

// These look into the repository only when a question needs it, since most need none of it.

// maxTextSize is the most that is read of a script or another small file.
const maxTextSize = 1 << 20

// TextInRepository returns a small file of the repository, such as a hook's script. It is empty for any other.
func (s *Stack) TextInRepository(p string) string {
	text, _ := s.ReadInRepository(p, maxTextSize)
	return text
}

// ReadInRepository returns a file of the repository that has no more than largest bytes.
func (s *Stack) ReadInRepository(p string, largest int64) (text string, isRead bool) {
	gate := s.newGate()
	if !gate.InRepository(gate.Resolve(p)) {
		return "", false
	}
	file := gate.ReadUpTo(p, host.InRepository, largest)
	return file.Bytes, file.Err == nil
}

// InGit returns those of the paths that git tracks.
func (s *Stack) InGit(paths ...string) []string {
	if s.Checkout.Root == "" {
		return nil
	}
	return s.Checkout.TrackedAmong(s.newGate(), s.Checkout.Root, paths)
}

// InGitOf is InGit for the checkout around dir, which need not be the project's.
func (s *Stack) InGitOf(dir string, paths ...string) []string {
	gate := s.newGate()
	root := gate.FindAbove(dir, ".git")
	if root == "" || len(paths) == 0 {
		return nil
	}
	return git.Read(gate, root).TrackedAmong(gate, root, paths)
}

// IsSearched reports whether FindFiles comes to a relative path.
func (s *Stack) IsSearched(file string) bool { return DependencyFolder(file) == "" }

func isSearched(folder string) bool {
	return folder != ".git" && folder != ".venv" && !slices.Contains(dependencyFolders, folder)
}

// FindFiles lists the wanted files below dir by their names alone. It leaves out git's folder and dependencies.
func (s *Stack) FindFiles(dir string, mostFolders int, wants func(dir, name string) bool) ([]string, bool) {
	return s.newGate().FindFiles(dir, host.Search{Enters: isSearched, Wants: wants, MostFolders: mostFolders})
}

// RemoteHosts lists the hosts of git's remotes.
func (s *Stack) RemoteHosts() []string { return s.Checkout.RemoteHosts(s.newGate()) }

// UsesSSH reports whether git reaches some remote over SSH.
func (s *Stack) UsesSSH() bool { return s.Checkout.UsesSSH(s.newGate()) }

// GitExclude reads git's private ignore file. It is nil outside git.
func (s *Stack) GitExclude() *File {
	if s.gitExclude != nil {
		return s.gitExclude
	}
	gate := s.newGate()
	if p := s.Checkout.ExcludeFile(gate); p != "" {
		return fileOf(gate.Read(p, host.InRepository))
	}
	return nil
}

// Ignoring returns, for each of the files that git ignores by the repository's own patterns, the file that says so.
func (s *Stack) Ignoring(files ...string) map[string]string {
	gate := s.newGate()
	if s.Checkout.Root == "" || !gate.IsOnDisk() || files == nil {
		return nil
	}
	return s.Checkout.Ignoring(gate, files)
}

// AllFiles lists the files of the checkout, or else of the project, with those of its dependencies.
func (s *Stack) AllFiles(mostFolders int) []string {
	files, _ := s.newGate().FindFiles(cmp.Or(s.Checkout.Root, s.Project), host.Search{
		Enters:      func(folder string) bool { return folder != ".git" },
		Wants:       func(_, _ string) bool { return true },
		MostFolders: mostFolders,
	})
	return files
}

// DependencyFolder returns the first folder of a relative path that holds dependencies, or is empty.
func DependencyFolder(file string) string {
	for name := range strings.SplitSeq(path.Dir(file), "/") {
		if !isSearched(name) {
			return name
		}
	}
	return ""
}

// Worktrees lists the top folders of the repository's checkouts, which share one local file.
func (s *Stack) Worktrees() []string { return s.Checkout.Worktrees(s.newGate()) }
