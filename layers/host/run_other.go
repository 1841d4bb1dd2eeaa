//go:build !unix

package host

import "os/exec"

func runInOwnGroup(command *exec.Cmd) error { return command.Run() }
