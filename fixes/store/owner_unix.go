//go:build unix

package store

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
)

func keepOwner(file *os.File, like fs.FileInfo) error {
	owner := like.Sys().(*syscall.Stat_t)
	if file.Chown(int(owner.Uid), int(owner.Gid)) != nil && int(owner.Uid) != os.Geteuid() {
		return errors.New("it belongs to another user")
	}
	return nil
}

func hasOtherNames(_ string, info fs.FileInfo) bool {
	return info != nil && info.Sys().(*syscall.Stat_t).Nlink > 1
}
