//go:build !windows

package host

func ownRegistry() Registry { return nil }
