package launchfile

import (
	"errors"
	"path"
)

// Aliases, variables and actions that call each other can multiply a small file, so all work counts against a limit.
const (
	mostWork      = 64 << 20 // in bytes
	stepCost      = 1 << 10  // also that of looking for a file
	keyCost       = 16
	mostSites     = 200
	mostArguments = 1 << 20 // in bytes, of all sites together
	mostNested    = 10
)

var errTooLarge = errors.New(
	"it is past permtui's limit of 200 starts of Claude Code, 1 MiB of arguments or 64 MiB once expanded",
)

// A parser gathers the sites of one file.
type parser struct {
	read      ReadFunc
	sites     []*Site
	work      int
	arguments int
}

// spend reports false once the limit is passed.
func (p *parser) spend(bytes int) bool {
	p.work += bytes
	return p.work <= mostWork && len(p.sites) <= mostSites && p.arguments <= mostArguments
}

func (p *parser) add(site *Site) {
	p.sites = append(p.sites, site)
	p.arguments += len(site.Settings.Text)
	for _, word := range site.Words {
		p.arguments += len(word.Text)
	}
}

// open reads a file of the repository, within the limit.
func (p *parser) open(name string) (text string, isRead bool) {
	if p.spend(stepCost) {
		text, isRead = p.read(path.Clean("./" + name))
	}
	return text, isRead && p.spend(len(text))
}

func (p *parser) result() ([]*Site, error) {
	if !p.spend(0) {
		return nil, errTooLarge
	}
	return p.sites, nil
}
