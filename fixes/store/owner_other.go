//go:build !unix

package store

import (
	"io/fs"
	"os"
)

// On Windows a new file inherits its access from the folder.
func keepOwner(*os.File, fs.FileInfo) error { return nil }

func hasOtherNames(fs.FileInfo) bool { return false }
