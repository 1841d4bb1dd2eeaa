package layers

import (
	"bufio"
	"encoding/binary"
	"io"
	"path"
	"slices"
	"strings"
)

// A Checkout is the git work tree around a project. It is read from git's
// files, since running git would run whatever the repository configures.
type Checkout struct {
	Root string // empty outside git
	Main string // the main checkout, where Root is a linked worktree; else Root
	dir  string // Main's git directory
}

// findAbove returns the nearest folder, from project upward, that holds one of names.
func (m *Machine) findAbove(project string, names ...string) string {
	for dir := project; ; dir = path.Dir(dir) {
		if slices.ContainsFunc(names, func(name string) bool { return m.Exists(path.Join(dir, name)) }) {
			return dir
		}
		if dir == "/" {
			return ""
		}
	}
}

func (g *Gate) readCheckout(root string) Checkout {
	checkout := Checkout{Root: root, Main: root, dir: under(root, ".git")}
	if root == "" || g.IsDir(checkout.dir) {
		return checkout
	}
	pointer, _ := strings.CutPrefix(g.Read(checkout.dir, InRepository).text, "gitdir:")
	checkout.dir = g.join(root, strings.TrimSpace(pointer))
	if main, _, linked := strings.Cut(checkout.dir, "/.git/worktrees/"); linked && g.pointsBack(checkout) {
		checkout.Main, checkout.dir = g.Resolve(main), main+"/.git"
	}
	return checkout
}

// pointsBack keeps a forged .git file from borrowing another repository's trust and local file.
func (g *Gate) pointsBack(worktree Checkout) bool {
	back := g.Read(worktree.dir+"/gitdir", InRepository)
	return back.State == NotRead || g.Resolve(g.join(worktree.dir, strings.TrimSpace(back.text))) == worktree.Root+"/.git"
}

// ExcludeLocal is the pattern that keeps local files out of git.
const ExcludeLocal = "**/.claude/settings.local.json"

// readExclude returns git's private ignore file, or nil if it already names the local file or is not git's.
func (g *Gate) readExclude(checkout Checkout) *File {
	exclude := g.Read(checkout.dir+"/info/exclude", InRepository)
	if !g.Exists(checkout.dir+"/HEAD") || slices.Contains(strings.FieldsFunc(exclude.text, func(r rune) bool { return r == '\n' || r == '\r' }), ExcludeLocal) {
		return nil
	}
	return exclude
}

// tracks reports whether file is in git's index.
func (g *Gate) tracks(checkout Checkout, file string) bool {
	index, err := g.open(under(checkout.dir, "index"), InRepository)
	if err != nil {
		return false
	}
	defer index.Close()
	hashSize := 20
	if strings.Contains(g.Read(checkout.dir+"/config", InRepository).text, "objectformat = sha256") {
		hashSize = 32
	}
	return indexHolds(bufio.NewReader(index), hashSize, strings.TrimPrefix(file, checkout.Main+"/"))
}

// indexHolds scans an index of version 2, 3 or 4; see gitformat-index(5).
// Entries are sorted, so it stops near the top even in a huge repository.
func indexHolds(index *bufio.Reader, hashSize int, want string) bool {
	const statSize, flagsSize, extendedFlag = 40, 2, 0x40
	var header struct{ Magic, Version, Entries uint32 }
	if binary.Read(index, binary.BigEndian, &header) != nil {
		return false
	}
	fixed, name := make([]byte, statSize+hashSize+flagsSize), ""
	for range header.Entries {
		if _, err := io.ReadFull(index, fixed); err != nil {
			return false
		}
		size, shared := len(fixed), ""
		if fixed[statSize+hashSize]&extendedFlag != 0 {
			skipped, _ := index.Discard(flagsSize)
			size += skipped
		}
		if header.Version == 4 {
			shared = name[:len(name)-min(readOffset(index), len(name))]
		}
		rest, err := index.ReadSlice(0)
		if err != nil {
			return false
		}
		if name = shared + string(rest[:len(rest)-1]); name >= want {
			return name == want
		}
		if header.Version != 4 {
			_, _ = index.Discard(-(size + len(rest)) & 7) // padding; a short file fails at the next read
		}
	}
	return false
}

// readOffset reads git's variable-length integer.
func readOffset(index *bufio.Reader) (n int) {
	for range 3 {
		b, _ := index.ReadByte()
		if n |= int(b & 0x7f); b < 0x80 {
			break
		}
		n = (n + 1) << 7
	}
	return n
}
