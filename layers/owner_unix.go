//go:build unix

package layers

import (
	"io/fs"
	"syscall"
)

func ownedByRoot(info fs.FileInfo) bool { return info.Sys().(*syscall.Stat_t).Uid == 0 }
