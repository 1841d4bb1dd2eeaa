package snapshot

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
	"unicode"

	"permtui/layers/host"
	. "permtui/layers/layerstest"
)

func openWorld(tb testing.TB, w *World) *Repository {
	r := OpenRepository(w.Machine, Project, host.Consent{})
	tb.Cleanup(func() { _ = r.Close() }) // each read has told of its own error
	return r
}

func head(tb testing.TB, r *Repository) *Snapshot {
	tb.Helper()
	id, err := r.Commit("HEAD")
	Must(tb, err)
	s, err := r.At(id, "HEAD")
	Must(tb, err)
	return s
}

func read(s *Snapshot, name string) host.File {
	m := s.Machine(&host.Machine{}, Project, Project)
	return host.NewGate(m, Project, host.FullConsent).Read(Project+"/"+name, host.InRepository)
}

var oddNames = []string{"a b", "a\tb", "a\nb", `"a\b"`, "-a", "? a", "é/..a", "a.b/.claude/settings.json"}

func TestARevisionAndTheWorkingTreeHoldTheSameFiles(t *testing.T) {
	t.Parallel()
	SkipOnWindows(t, "no file can have these names")
	files := Files{}
	for _, name := range oddNames {
		files[Project+"/"+name] = "\ufeff" + name + "\r\n\x00"
	}
	w := Case{Files: files, Links: map[string]string{Project + "/link": "a b"}, Git: []string{"init"}}.LayOut(t)
	r := openWorld(t, w)
	untracked, err := r.WorkingTree()
	Must(t, err)
	id := strings.Repeat("1", 40)
	w.Git("add . && git update-index --add --cacheinfo 160000," + id + ",.claude --cacheinfo 160000," + id + ",lib")
	w.Git("commit -m a")
	tracked, err := r.WorkingTree()
	Must(t, err)
	for _, s := range []*Snapshot{untracked, tracked, head(t, r)} {
		for _, name := range oddNames {
			if got := read(s, name); got.Bytes != files[got.Path] {
				t.Errorf("%s has %q for %q: %v", s.Name, got.Bytes, name, got.Err)
			}
		}
		if got := read(s, "link"); got.Real != Project+"/a b" {
			t.Errorf("in %s the link leads to %s", s.Name, got.Real)
		}
		if s != untracked && (!read(s, ".claude/settings.json").Escapes || read(s, "lib").Escapes) {
			t.Errorf("in %s only the submodule .claude should lead outside", s.Name)
		}
	}
}

func TestACommittedFilePastTheLimitIsRefusedUnread(t *testing.T) {
	t.Parallel()
	files := Files{Project + "/large": strings.Repeat("a", host.MaxFileSize+1), Project + "/small": "b"}
	w := Case{Files: files, Git: []string{"init", "add .", "commit -m a"}}.LayOut(t)
	// With the object cut short, whoever reads it to the end fails.
	id := strings.TrimSpace(w.Git("rev-parse HEAD:large"))
	object := w.OnDisk(Project + "/.git/objects/" + id[:2] + "/" + id[2:])
	Must(t, errors.Join(os.Chmod(object, 0o644), os.Truncate(object, 1000)))
	s := head(t, openWorld(t, w))
	if err := read(s, "large").Err; err == nil || !strings.Contains(err.Error(), "limit of 16 MiB") {
		t.Errorf("got %v", err)
	}
	if next := read(s, "small"); next.Bytes != "b" {
		t.Errorf("the next file reads as %q: %v", next.Bytes, next.Err)
	}
}

func FuzzRevision(f *testing.F) {
	commands := []string{"init", "add .", "commit -m first", "tag -a -m a v1", "commit --allow-empty -m second"}
	w := Case{Files: Files{Project + "/a": "a"}, Git: commands}.LayOut(f)
	commits := strings.Fields(w.Git("rev-list HEAD"))
	known := map[string]string{"HEAD": commits[0], "HEAD~": commits[1], "v1": commits[1], ":/first": commits[1]}
	for name := range known {
		f.Add(name)
	}
	for _, name := range []string{
		"", "^HEAD", "HEAD:a", "HEAD^{tree}", "v1..HEAD", "HEAD^!", "--all", "--output=b", "@{u}", "HEAD\r", "\ufeffHEAD",
		"a\x00b", "\x1b[2J@{u}", strings.Repeat("1", 40),
	} {
		f.Add(name)
	}
	f.Fuzz(func(t *testing.T, name string) {
		id, err := openWorld(t, w).Commit(name)
		switch {
		case known[name] != "" && id != known[name]:
			t.Errorf("%q gives %q, %v", name, id, err)
		case err == nil && !slices.Contains(commits, id):
			t.Errorf("%q gives %q, which is no commit", name, id)
		case err != nil && strings.ContainsFunc(err.Error(), unicode.IsControl):
			t.Errorf("%q gives the error %q", name, err)
		}
	})
}

// FuzzListing gives two names as git lists them. A forged tree or index can hold any.
func FuzzListing(f *testing.F) {
	for _, name := range append(oddNames, "../.claude/a", "./a", "a//b", "/a", "a/", "a/b", "a/../..", "\xff/.mcp.json") {
		f.Add(name, "a", uint8(len(name)))
	}
	modes := []string{"100644", "100755", "120000", submoduleMode}
	r := openWorld(f, With(f, nil))
	f.Fuzz(func(t *testing.T, name, other string, choice uint8) {
		mode := modes[int(choice)%len(modes)]
		tree := r.filesOfTree(mode + " blob 1\t" + name + "\x00100644 blob 2\t" + other + "\x00")
		index := r.filesOfIndex("S " + mode + " 1 0\t" + name + "\x00S 100644 2 0\t" + other + "\x00")
		for _, files := range [][]file{tree, index} {
			s := newSnapshot("", files)
			for _, dir := range s.Projects() {
				if !host.Within(path.Join(Project, dir), Project) {
					t.Errorf("the project %q lies outside", dir)
				}
			}
			met := filesBelow(t, mount{Snapshot: s, top: Project, dir: Project}, Project)
			isOrdinary := fs.ValidPath(name) && name != "." && !strings.Contains(name+other, "\x00") && mode != submoduleMode
			if isOrdinary && !slices.Contains(met, Project+"/"+name) {
				t.Errorf("%q is not among %q", name, met)
			}
		}
	})
}

// filesBelow lists the files below dir. Each entry must be one step down, or a search could go round for ever.
func filesBelow(t *testing.T, m mount, dir string) (files []string) {
	t.Helper()
	entries, err := m.ReadDir(dir[1:])
	Must(t, err)
	for _, each := range entries {
		p := dir + "/" + each.Name()
		switch {
		case path.Clean(p) != p:
			t.Fatalf("%s holds %q", dir, each.Name())
		case each.IsDir():
			files = append(files, filesBelow(t, m, p)...)
		default:
			files = append(files, p)
		}
	}
	return files
}

func TestTheSandboxsDevicesAreNoNewFiles(t *testing.T) {
	t.Parallel()
	w := Case{Files: Files{Shared: "{}"}, Git: []string{"init -q", "add ."}}.LayOut(t)
	w.InSandbox(Shared, Project+"/.mcp.json")
	tree, err := openWorld(t, w).WorkingTree()
	Must(t, err)
	folder, err := OfFolder(w.Machine, Project, "app", host.Consent{})
	Must(t, err)
	for _, s := range []*Snapshot{tree, folder} {
		if s.holds(".mcp.json") || !s.holds(".claude/settings.json") {
			t.Errorf("%s holds %v, want only the tracked file", s.Name, s.files)
		}
	}
}
