package host

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// ErrSandboxed is why a file can be neither read nor written where [IsSandboxStandIn].
var ErrSandboxed = errors.New("the sandbox blocks it, so run permtui in a terminal outside Claude Code")

// IsSandboxStandIn reports whether a path that has no links in it is a device among ordinary files. On Linux,
// Claude Code's sandbox mounts /dev/null over each file that it hides, and at each protected path that is missing.
func IsSandboxStandIn(target string, info fs.FileInfo) bool {
	return info != nil && info.Mode()&fs.ModeCharDevice != 0 && !Within(target, "/dev")
}

func (m *Machine) openRegular(target string, info fs.FileInfo) (fs.File, error) {
	switch mode := info.Mode(); {
	case IsSandboxStandIn(target, info):
		return nil, ErrSandboxed
	case mode.IsDir():
		return nil, errors.New("it is a folder, not a file")
	case mode&(fs.ModeNamedPipe|fs.ModeSocket) != 0:
		return nil, errors.New("it is a pipe or socket, not a file")
	case mode&fs.ModeDevice != 0:
		return nil, errors.New("it is a device, not a file")
	}
	m.opening(target)
	return m.Files.Open(nameOf(target))
}

func (m *Machine) opening(p string) {
	if m.OnOpen != nil {
		m.OnOpen(p)
	}
}

func (m *Machine) contents(target string, info fs.FileInfo, limit int64) (string, error) {
	if info.Size() > limit {
		return "", fmt.Errorf("it is over permtui's limit of %d MiB", limit>>20)
	}
	file, err := m.openRegular(target, info)
	if err != nil {
		return "", err
	}
	defer file.Close()
	raw, err := io.ReadAll(io.LimitReader(file, limit))
	return string(raw), err
}

// Cause is an error's reason without the path on disk, which callers name their own way.
func Cause(err error) string {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err.Error()
	}
	if linkError, ok := errors.AsType[*os.LinkError](err); ok {
		return linkError.Err.Error()
	}
	return err.Error()
}
