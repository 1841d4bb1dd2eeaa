//go:build !unix

package layers

import "io/fs"

func ownedByRoot(fs.FileInfo) bool { return true }
