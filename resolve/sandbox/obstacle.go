package sandbox

import (
	"path"
	"slices"
	"strings"

	"permtui/layers"
	"permtui/layers/host"
	"permtui/layers/redact"
	"permtui/layers/settings"
)

// NotOnPath starts the obstacle that installing a program removes.
const NotOnPath = "your PATH has no "

// NotOnWindows is the obstacle on Windows itself.
const NotOnWindows = "on Windows it only works inside WSL 2"

// obstacleIn says why the sandbox cannot start on the stack's machine, or is empty.
func obstacleIn(stack *layers.Stack) redact.Text {
	if why := whyNotForThisSystem(stack); why != "" || stack.OS == host.MacOS {
		return why // macOS brings its own programs
	}
	if stack.OS == host.Windows && stack.Disk.IsOnDisk() { // a revision is for teammates on other systems too
		return NotOnWindows
	}
	var notOnPath []string
	for i, name := range settings.SandboxPrograms {
		f := lastThat(stack, inPolicy, func(f *layers.File) bool { return f.Sandbox.Programs[i] != "" })
		switch {
		case f == nil && stack.Disk.LacksProgram(name):
			notOnPath = append(notOnPath, name)
		case f != nil && !isProgram(stack, f.Sandbox.Programs[i]):
			return noProgramAt(stack, f.Sandbox.Programs[i], redact.Show(name)+"Path", f)
		}
	}
	if notOnPath != nil {
		return NotOnPath + redact.Show(strings.Join(notOnPath, " or "))
	}
	f := lastThat(stack, layers.Layer.IsBeyondProject, func(f *layers.File) bool { return f.Sandbox.Ripgrep != "" })
	if f != nil && path.IsAbs(f.Sandbox.Ripgrep) && !isProgram(stack, f.Sandbox.Ripgrep) {
		return noProgramAt(stack, f.Sandbox.Ripgrep, "ripgrep", f)
	}
	return ""
}

// whyNotForThisSystem is empty unless policy keeps the sandbox to other systems. It is then not required either.
func whyNotForThisSystem(stack *layers.Stack) redact.Text {
	f := lastThat(stack, inPolicy, func(f *layers.File) bool { return f.Sandbox.NamesPlatforms })
	platform := redact.ToLower(stack.OS.Name())
	if host.IsWSL(stack.OS, stack.Env) {
		platform = "wsl"
	}
	if f == nil ||
		slices.ContainsFunc(f.Sandbox.Platforms, func(e settings.Entry) bool { return e.Text == string(platform) }) {
		return ""
	}
	return "enabledPlatforms in " + stack.NameOf(f) + " leaves out " + platform
}

// lastThat returns the strongest file, among the layers that count, that has a setting. It may be nil.
func lastThat(stack *layers.Stack, counts func(layers.Layer) bool, has func(*layers.File) bool) *layers.File {
	for _, f := range slices.Backward(stack.Files) {
		if f.State == layers.Loaded && counts(f.Layer) && has(f) {
			return f
		}
	}
	return nil
}

func isProgram(stack *layers.Stack, p string) bool {
	info := stack.Disk.Stat(p)
	return info != nil && !info.IsDir() && info.Mode().Perm()&0o111 != 0
}

func noProgramAt(stack *layers.Stack, p string, key redact.Text, f *layers.File) redact.Text {
	return key + " in " + stack.NameOf(f) + " points to " + stack.Tilde(p) + ", which is not a program"
}

// HowToGetIt says in a sentence what to install. It is empty where installing would not help.
func (s *Sandbox) HowToGetIt() redact.Text {
	switch why := s.WhyUnavailable(); {
	case strings.HasPrefix(string(why), NotOnPath):
		return "Install bubblewrap and socat. On Debian or Ubuntu, run `" + InstallCommand + "`."
	case s.stack.OS == host.Windows:
		return "Run Claude Code in WSL 2, with bubblewrap and socat installed there."
	}
	return ""
}

// InstallCommand installs what the sandbox needs on Debian and Ubuntu.
const InstallCommand = "sudo apt-get install bubblewrap socat"
