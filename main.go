// Permtui tells you why Claude Code does or does not ask for permission, and fixes the cause.
package main

import (
	"fmt"
	"os"
	"runtime"

	"permtui/layers/host"
	"permtui/ui/cli"
	"permtui/ui/noquery"
)

// version is set by a release build.
var version string

func main() {
	noquery.Restore()
	collectSeldom()

	dir, err := os.Getwd()
	if err != nil {
		fmt.Fprintln(os.Stderr, "permtui: the working directory is gone:", err)
		os.Exit(2)
	}
	os.Exit(cli.Run(cli.Process{
		Args:    os.Args[1:],
		Env:     os.Getenv,
		Environ: os.Environ,
		IsRoot:  os.Geteuid() == 0,
		Dir:     dir,
		OS:      host.OS(runtime.GOOS),
		Version: version,
		Stdin:   os.Stdin,
		Stdout:  os.Stdout,
		Stderr:  os.Stderr,
	}))
}

// headroom is never touched, so it takes no memory.
var headroom []byte

// collectSeldom makes a small heap look larger to the garbage collector. With fewer collections, a scan or a history
// takes a third less time. A higher GOGC would do that too, but would also multiply the heap of a long history.
func collectSeldom() {
	headroom = make([]byte, 32<<20)
	runtime.KeepAlive(headroom)
}
