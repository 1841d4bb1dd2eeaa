package git

import (
	"context"
	"os/exec"
)

// noFile is an empty file to git on every system. Git for Windows does not take NUL for one.
const noFile = "/dev/null"

// Command is git with nothing to run and nowhere to fetch from, whatever the repository configures. It is only for
// plumbing that applies no filter and starts no hook. It gets none of the user's configuration or environment.
// top is the checkout's top folder on the disk.
func Command(ctx context.Context, top string, args ...string) *exec.Cmd {
	own := []string{
		"--git-dir", top + "/.git", "--work-tree", top, "--no-pager",
		"-c", "core.fsmonitor=false", "-c", "core.excludesFile=" + noFile,
	}
	command := exec.CommandContext(ctx, "git", append(own, args...)...)
	command.Dir = top
	command.Env = []string{
		"GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=none", "GIT_NO_REPLACE_OBJECTS=1", "GIT_OPTIONAL_LOCKS=0",
		"GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL=" + noFile, "GIT_TERMINAL_PROMPT=0", "LC_ALL=C",
	}
	return command
}
