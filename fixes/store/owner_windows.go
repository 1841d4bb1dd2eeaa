package store

import (
	"io/fs"
	"os"
	"syscall"
)

// On Windows a new file inherits its access from the folder.
func keepOwner(*os.File, fs.FileInfo) error { return nil }

func hasOtherNames(name string, _ fs.FileInfo) bool {
	wide, err := syscall.UTF16PtrFromString(name)
	if err != nil {
		return false
	}
	// A handle that asks for no access keeps nobody from replacing the file.
	const shareAll = syscall.FILE_SHARE_READ | syscall.FILE_SHARE_WRITE | syscall.FILE_SHARE_DELETE
	handle, err := syscall.CreateFile(wide, 0, shareAll, nil, syscall.OPEN_EXISTING, 0, 0)
	if err != nil {
		return false
	}
	defer os.NewFile(uintptr(handle), name).Close()
	var details syscall.ByHandleFileInformation
	return syscall.GetFileInformationByHandle(handle, &details) == nil && details.NumberOfLinks > 1
}
