//go:build unix

package host

import (
	"os/exec"
	"syscall"
)

// runInOwnGroup gives the program a session with no terminal, and ends all that is in it afterwards.
func runInOwnGroup(command *exec.Cmd) error {
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	err := command.Run()
	if command.Process != nil {
		_ = syscall.Kill(-command.Process.Pid, syscall.SIGKILL) // it fails where nothing is left
	}
	return err
}
