//go:build !windows

package host

import (
	"io/fs"
	"os"
	"syscall"
)

func openToRead(name string) (fs.File, error) {
	// A pipe swapped in since the look must not hang the open.
	return os.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
}
