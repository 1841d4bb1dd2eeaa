// Package git reads what permtui needs of a checkout from git's own files.
// Most git commands run whatever the repository configures, so only plumbing is started, by [Command].
package git

import (
	"bufio"
	"errors"
	"path"
	"slices"
	"strings"

	"permtui/layers/host"
)

// A Checkout is the git work tree around a project.
type Checkout struct {
	Root string // empty outside git
	Main string // the main checkout, where Root is a linked worktree; else Root
	dir  string // Main's git directory
}

// Read describes the checkout whose top folder is root, which is empty outside git.
func Read(g *host.Gate, root string) Checkout {
	checkout := Checkout{Root: root, Main: root, dir: host.Under(root, ".git")}
	if root == "" || g.IsDir(checkout.dir) {
		return checkout
	}
	pointer, _ := strings.CutPrefix(g.Read(checkout.dir, host.InRepository).Bytes, "gitdir:")
	checkout.dir = g.PathFrom(root, strings.TrimSpace(pointer))
	if main, _, linked := strings.Cut(checkout.dir, "/.git/worktrees/"); linked && pointsBack(g, checkout) {
		checkout.Main = g.Resolve(main)
		checkout.dir = main + "/.git"
	} else if isBareWorktree(g, checkout) && pointsBack(g, checkout) {
		checkout.Main = g.Resolve(checkout.dir + "/../..") // Recorded: "bare-wt".
	}
	return checkout
}

// isBareWorktree reports whether a checkout's git directory lies in a real bare repository, outside the checkout.
func isBareWorktree(g *host.Gate, checkout Checkout) bool {
	shared, folder := path.Split(path.Dir(checkout.dir))
	isOwn := host.Within(g.Resolve(checkout.dir), checkout.Root)
	return folder == "worktrees" && !isOwn && g.Exists(shared+"HEAD") && g.IsDir(shared+"objects")
}

// pointsBack keeps a forged .git file from borrowing another repository's trust and local file.
func pointsBack(g *host.Gate, worktree Checkout) bool {
	back := g.Read(worktree.dir+"/gitdir", host.InRepository)
	return errors.Is(back.Err, host.ErrNoConsent) ||
		g.Resolve(g.PathFrom(worktree.dir, strings.TrimSpace(back.Bytes))) == worktree.Root+"/.git"
}

// ExcludeLocal is the pattern that keeps local files out of git.
const ExcludeLocal = "**/.claude/settings.local.json"

// Tracks reports whether file is in git's index.
func (c Checkout) Tracks(g *host.Gate, file string) bool {
	return c.TrackedAmong(g, c.Main, []string{file}) != nil
}

// TrackedAmong returns those of the files below top that are in git's index.
func (c Checkout) TrackedAmong(g *host.Gate, top string, files []string) (tracked []string) {
	var names []string
	for _, file := range files {
		if name, isBelow := strings.CutPrefix(file, top+"/"); isBelow {
			names = append(names, name)
		}
	}
	if names == nil {
		return nil
	}
	slices.Sort(names)
	hashSize := 20
	if strings.Contains(g.Read(c.dir+"/config", host.InRepository).Bytes, "objectformat = sha256") {
		hashSize = 32
	}
	// A split index keeps most entries in a shared one. A file that has since been removed from it still counts,
	// which errs toward distrust.
	for _, indexName := range g.Names(c.dir) {
		if indexName != "index" && !strings.HasPrefix(indexName, "sharedindex.") {
			continue
		}
		index, err := g.Open(host.Under(c.dir, indexName), host.InRepository)
		if err != nil {
			continue
		}
		for _, name := range heldByIndex(bufio.NewReader(index), hashSize, names) {
			tracked = append(tracked, top+"/"+name)
		}
		index.Close()
	}
	return tracked
}
