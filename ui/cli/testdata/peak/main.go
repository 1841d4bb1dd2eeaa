// Peak runs a command and prints the most memory that it used, in KiB.
package main

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"
)

func main() {
	command := exec.Command(os.Args[1], os.Args[2:]...)
	_ = command.Run() // a finding is exit 1
	fmt.Println(command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
}
