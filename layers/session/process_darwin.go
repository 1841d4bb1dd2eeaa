package session

import (
	"time"

	"golang.org/x/sys/unix"
)

func findProcess(pid int) (process, bool) {
	info, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	if err != nil || pid <= 0 || int(info.Proc.P_pid) != pid {
		return process{}, false
	}
	return process{parent: int(info.Eproc.Ppid), started: time.Unix(info.Proc.P_starttime.Unix())}, true
}
