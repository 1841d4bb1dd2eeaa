//go:build !linux && !darwin && !windows

package session

// With no way to tell which process has an id, no conversation counts as running.
func findProcess(int) (process, bool) { return process{}, false }
