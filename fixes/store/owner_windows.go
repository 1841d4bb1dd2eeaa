package store

import (
	"io/fs"
	"os"
	"syscall"

	"permtui/layers/host"
)

// On Windows a new file inherits its access from the folder.
func keepOwner(*os.File, fs.FileInfo) error { return nil }

func hasOtherNames(name string, _ fs.FileInfo) bool {
	file, err := host.OpenShared(name)
	if err != nil {
		return false
	}
	defer file.Close()
	var details syscall.ByHandleFileInformation
	return syscall.GetFileInformationByHandle(syscall.Handle(file.Fd()), &details) == nil && details.NumberOfLinks > 1
}
