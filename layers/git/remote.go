package git

import (
	"slices"
	"strings"

	"permtui/layers/host"
	"permtui/layers/settings"
)

// RemoteHosts reads the hosts of the checkout's remotes.
func (c Checkout) RemoteHosts(g *host.Gate) (hosts []string) {
	for line := range strings.Lines(g.Read(host.Under(c.dir, "config"), host.InRepository).Bytes) {
		address, isRemote := strings.CutPrefix(strings.TrimSpace(line), "url = ")
		if !strings.Contains(address, "://") { // as in git@host:path
			address, _, _ = strings.Cut(address, ":")
		}
		if name := settings.HostOf(address); isRemote && name != "" && !slices.Contains(hosts, name) {
			hosts = append(hosts, name)
		}
	}
	return hosts
}
