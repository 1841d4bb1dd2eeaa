package git

import (
	"slices"
	"strings"

	"permtui/layers/host"
	"permtui/layers/settings"
)

// remotes reads the addresses of the checkout's remotes.
func (c Checkout) remotes(g *host.Gate) (addresses []string) {
	for line := range strings.Lines(g.Read(host.Under(c.dir, "config"), host.InRepository).Bytes) {
		if address, isRemote := strings.CutPrefix(strings.TrimSpace(line), "url = "); isRemote {
			addresses = append(addresses, address)
		}
	}
	return addresses
}

// RemoteHosts lists the hosts of the checkout's remotes.
func (c Checkout) RemoteHosts(g *host.Gate) (hosts []string) {
	for _, address := range c.remotes(g) {
		if !strings.Contains(address, "://") { // as in git@host:path
			address, _, _ = strings.Cut(address, ":")
		}
		if name := settings.HostOf(address); name != "" && !slices.Contains(hosts, name) {
			hosts = append(hosts, name)
		}
	}
	return hosts
}

// UsesSSH reports whether git reaches some remote over SSH.
func (c Checkout) UsesSSH(g *host.Gate) bool {
	return slices.ContainsFunc(c.remotes(g), func(address string) bool {
		scheme, _, hasScheme := strings.Cut(address, "://")
		return scheme == "ssh" || !hasScheme && strings.Contains(address, ":")
	})
}
