package git

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os/exec"
	"strings"

	"permtui/layers/host"
	"permtui/layers/redact"
)

// A History is the names of all files that a checkout ever committed: on any branch or tag, in the stash or the reflog.
type History struct {
	Root string
	// AddedIn has, for each path below Root, a commit that holds the file.
	AddedIn map[string]string
	// Gap says why there may be more, or is empty.
	Gap redact.Text
}

// ReadHistory lists names until ctx is done. It reads no file's content.
func (c Checkout) ReadHistory(ctx context.Context, g *host.Gate) *History {
	h := &History{Root: c.Root, AddedIn: map[string]string{}}
	shared := c.sharedDir(g)
	switch {
	case !g.IsDir(shared + "/objects"): // git takes it for no repository
	case !g.InRepository(g.Resolve(shared)) && !g.Consent.Settings:
		h.Gap = "it is outside the project, and is not read without your consent"
	default:
		h.Gap = whyUnread(ctx, h.list(ctx, g.OnDisk(c.Root)))
		if h.Gap == "" && g.Exists(shared+"/shallow") {
			h.Gap = "this is a shallow clone (run git fetch --unshallow, or give actions/checkout fetch-depth: 0)"
		}
	}
	return h
}

func whyUnread(ctx context.Context, err error) redact.Text {
	switch {
	case err == nil:
		return ""
	case errors.Is(err, exec.ErrNotFound):
		return "git is not on the PATH"
	case ctx.Err() != nil, errors.Is(err, errTooLong):
		return "it is too long to search"
	}
	return "git cannot read all of it (run git fsck to see why)"
}

// list compares each commit with its parents. A listing of objects would be faster, but it names equal files only once.
func (h *History) list(ctx context.Context, top string) error {
	commits := Command(ctx, top, "rev-list", "--all", "--reflog")
	changes := Command(ctx, top, "diff-tree", "--stdin", "-z", "-r", "-c", "--root", "--raw", "--diff-filter=A",
		"--no-renames", "--no-ext-diff", "--no-textconv", "--ignore-submodules")
	ids, err := commits.StdoutPipe()
	if err != nil {
		return err
	}
	changes.Stdin = ids
	if err := commits.Start(); err != nil {
		return err
	}
	output, err := changes.StdoutPipe()
	if err == nil {
		err = changes.Start()
	}
	_ = ids.Close() // so that the first git ends if the second does
	if err == nil {
		err = h.take(output)
		_ = output.Close()
		err = errors.Join(err, changes.Wait())
	}
	return errors.Join(err, commits.Wait())
}

// mostListed bounds the bytes of names, since a tiny repository can spell billions of them.
const mostListed = 64 << 20

var errTooLong = errors.New("too many names")

// take reads fields that end in a zero byte: a commit's id, and then for each file its modes and its name.
func (h *History) take(output io.Reader) error {
	fields := bufio.NewReader(output)
	commit, isName := "", false
	for size := 0; size < mostListed; {
		field, err := fields.ReadString(0)
		if errors.Is(err, io.EOF) {
			return nil // git's exit code says whether that was all
		} else if err != nil {
			return err
		}
		switch field = field[:len(field)-1]; {
		case isName:
			h.AddedIn[field], isName = commit, false
			size += len(field)
		case strings.HasPrefix(field, ":"):
			isName = true
		default:
			commit = field
		}
	}
	return errTooLong
}
