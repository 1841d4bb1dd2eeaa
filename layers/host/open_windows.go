package host

import (
	"io/fs"
	"os"

	"golang.org/x/sys/windows"
)

func openToRead(name string) (fs.File, error) { return OpenShared(name) }

// OpenShared lets others rename or delete the file meanwhile, which os.Open forbids on Windows.
func OpenShared(name string) (*os.File, error) {
	const shareAll = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	wide, err := windows.UTF16PtrFromString(name)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	handle, err := windows.CreateFile(wide, windows.GENERIC_READ, shareAll, nil, windows.OPEN_EXISTING, 0, 0)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	return os.NewFile(uintptr(handle), name), nil
}
