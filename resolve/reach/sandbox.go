package reach

import (
	"slices"

	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/programs"
	"permtui/resolve/sandbox"
)

// An access is what a call takes beyond approval, and what the sandbox may withhold.
type access struct {
	reads, writes string // a file
	variable      string // an exported one
	host          string // anyHost where the command does not name one
	noSandbox     bool
}

// anyHost is a service that the command does not name. It may be one on the sandbox's list.
const anyHost = "*"

// contain says how far the sandbox lets a call come.
func (p *Prober) contain(needs access, mode settings.Mode) (level Level, why redact.Text) {
	if level, why = p.containByLists(needs, mode); level == Open {
		return level, why
	}
	for _, doubt := range p.Sandbox.Doubts {
		if !doubt.IsOnlyOfHosts || needs.host != "" {
			return Unsure, doubt.Why + p.cite(&sandbox.Item{File: doubt.File, Offset: doubt.Offset})
		}
	}
	return level, why
}

// containByLists takes the sandbox to be as tight as its lists say.
func (p *Prober) containByLists(needs access, mode settings.Mode) (level Level, why redact.Text) {
	switch {
	case needs.noSandbox:
		return Closed, "it stays inside the sandbox"
	case needs.reads != "":
		if by, hides := p.SandboxHides(needs.reads); hides {
			return Closed, "the sandbox hides the file" + p.cite(by)
		}
	case needs.writes != "":
		if by, stops := p.SandboxStopsWrite(needs.writes); stops {
			return Closed, "the sandbox stops the write" + p.cite(by)
		}
	case needs.variable != "":
		if p.Sandbox.WithholdsVariable(needs.variable) {
			return Closed, "the sandbox withholds the variable"
		}
	case needs.host != "":
		return p.containNetwork(needs.host, mode)
	}
	return Open, ""
}

func (p *Prober) cite(item *sandbox.Item) redact.Text {
	if item == nil || item.File == nil {
		return ""
	}
	return " (" + p.Stack.Where(item.File, item.Offset) + ")"
}

func (p *Prober) containNetwork(host string, mode settings.Mode) (level Level, why redact.Text) {
	lists := p.SandboxLists()
	if host == programs.GitRemote {
		host = anyHost
		for _, remote := range p.openings().remotes {
			if host == anyHost || lists.HasHost(settings.Domains, remote) {
				host = remote
			}
		}
	}
	name, decision := redact.Show(host), p.DecideHost(host, mode)
	if host == anyHost {
		name = "the host"
		if slices.ContainsFunc(lists[settings.Domains], mayBeAnyService) && !lists.HasHost(settings.DeniedDomains, host) {
			decision = resolve.Allow
		}
	}
	return levelOf(decision), [...]redact.Text{
		resolve.Classifier: "the docs say that the classifier decides whether the sandbox reaches " + name,
		resolve.Ask:        "the sandbox asks before it reaches " + name,
		resolve.Deny:       "the sandbox blocks " + name,
	}[decision]
}

// mayBeAnyService is false for a registry of packages. The programs that can publish there have it as their server.
func mayBeAnyService(domain sandbox.Item) bool {
	return !slices.Contains(slices.Concat(programs.Lists(programs.Registries)...), domain.Value)
}
