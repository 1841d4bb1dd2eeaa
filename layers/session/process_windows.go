package session

import (
	"time"

	"golang.org/x/sys/windows"
)

func findProcess(pid int) (process, bool) {
	handle, err := windows.OpenProcess(windows.PROCESS_QUERY_LIMITED_INFORMATION, false, uint32(pid))
	if err != nil {
		return process{}, false
	}
	defer func() { _ = windows.CloseHandle(handle) }()
	var created, exited, kernel, user windows.Filetime
	if windows.GetProcessTimes(handle, &created, &exited, &kernel, &user) != nil || exited != (windows.Filetime{}) {
		return process{}, false
	}
	return process{started: time.Unix(0, created.Nanoseconds())}, true
}
