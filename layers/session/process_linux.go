package session

import (
	"os"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// findProcess reads /proc/PID/stat; see proc_pid_stat(5). Processes belong to
// the running system, so --root does not apply.
func findProcess(pid int) (process, bool) {
	const state, parent, startTime, tick = 0, 1, 19, 10 * time.Millisecond
	stat, err := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/stat")
	fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
	if err != nil || len(fields) <= startTime || fields[state] == "Z" {
		return process{}, false
	}
	p := process{stamp: fields[startTime]}
	p.parent, _ = strconv.Atoi(fields[parent])
	p.domain, _ = os.Readlink("/proc/self/ns/pid")
	var uptime unix.Timespec
	if ticks, err := strconv.ParseInt(p.stamp, 10, 64); err == nil &&
		unix.ClockGettime(unix.CLOCK_BOOTTIME, &uptime) == nil {
		p.started = time.Now().Add(time.Duration(ticks)*tick - time.Duration(uptime.Nano()))
	}
	return p, true
}
