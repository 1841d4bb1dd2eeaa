package sandbox

import (
	"slices"
	"strings"

	"permtui/layers"
	"permtui/layers/host"
	"permtui/layers/redact"
	"permtui/layers/settings"
)

// A Doubt is a reason why the sandbox may protect less than its lists say.
type Doubt struct {
	Why    redact.Text
	File   *layers.File // nil where no setting is the cause
	Offset int
	// IsOnlyOfHosts says that files stay as protected as the lists say.
	IsOnlyOfHosts bool
}

// A weakening is a key that removes isolation, by the types of the Agent SDK.
type weakening struct {
	effect        redact.Text
	only          host.OS // empty for every system
	isNotProjects bool    // a project's files cannot set it
	isOnlyOfHosts bool
}

// weakenings is by key, below sandbox.
var weakenings = map[string]weakening{
	"allowNestedUserNamespaces": {
		effect: "lets a command get around the limits on files", only: host.Linux, isNotProjects: true,
	},
	"allowAppleEvents": {
		effect: "lets a command start programs outside the sandbox", only: host.MacOS, isNotProjects: true,
	},
	"allowNewRepositories": {
		effect: "lets a command add git hooks, which run outside the sandbox", only: host.MacOS, isNotProjects: true,
	},
	"limits":                      {effect: "leaves most files unprotected", only: host.MacOS},
	"network.allowAllUnixSockets": {effect: "lets a command use services outside the sandbox, such as Docker"},
	"network.allowUnixSockets":    {effect: "lets a command use a service outside the sandbox", only: host.MacOS},
	"network.allowMachLookup":     {effect: "lets a command use a service outside the sandbox", only: host.MacOS},
	"network.allowLocalPorts":     {effect: "lets a command use a service outside the sandbox", only: host.MacOS},
	"network.httpProxyPort":       {effect: "lets another proxy decide which hosts are allowed", isOnlyOfHosts: true},
	"network.socksProxyPort":      {effect: "lets another proxy decide which hosts are allowed", isOnlyOfHosts: true},
	"enableWeakerNetworkIsolation": {
		effect: "lets a command send data to hosts that are not on the list", only: host.MacOS, isOnlyOfHosts: true,
	},
}

// accountedKeys are the other keys, with all below them. Either Merge reads them, or they open nothing.
var accountedKeys = strings.Fields(`
	failIfUnavailable allowUnsandboxedCommands excludedCommands allowManagedExcludedCommandsOnly enabledPlatforms
	ignoreViolations enableWeakerNestedSandbox ripgrep bwrapPath socatPath
	filesystem.allowWrite filesystem.denyWrite filesystem.denyRead filesystem.allowRead filesystem.allow filesystem.deny
	filesystem.ask filesystem.allowManagedReadPathsOnly filesystem.disabled
	network.allowedDomains network.deniedDomains network.allow network.ask network.deny network.covers
	network.strictAllowlist network.allowManagedDomainsOnly network.allowLocalBinding network.trustGitOverSsh
	network.tlsTerminate
	credentials.preset credentials.files credentials.envVars credentials.allowPlaintextInject credentials.awsPairs
	credentials.sigv4`)

func (s *Sandbox) findDoubts() (doubts []Doubt) {
	seen := map[string]bool{} // the strongest file that sets a key decides
	for _, f := range slices.Backward(s.stack.Files) {
		if f.State != layers.Loaded {
			continue
		}
		for _, tuning := range f.Tunings {
			key, isOurs := strings.CutPrefix(tuning.Key, settings.KeySandbox+".")
			if !isOurs || seen[key] || isAccounted(key) {
				continue
			}
			doubt := Doubt{File: f, Offset: tuning.Offset}
			switch weak, isKnown := weakenings[key]; {
			case !isKnown:
				doubt.Why = "permtui does not know what " + redact.Show(tuning.Key) + " does"
			case tuning.Value == "false" || tuning.Value == `"all"`:
				seen[key] = true
				continue
			case s.ignores(weak, f):
				continue
			default:
				doubt.Why, doubt.IsOnlyOfHosts = redact.Show(tuning.Key)+" "+weak.effect, weak.isOnlyOfHosts
			}
			seen[key] = true
			doubts = append(doubts, doubt)
		}
	}
	return doubts
}

func (s *Sandbox) ignores(weak weakening, f *layers.File) bool {
	isForOtherSystem := weak.only != "" && s.isOnLinux() != (weak.only == host.Linux)
	return isForOtherSystem || f.Layer.InProject() && (weak.isNotProjects || s.shutsOutProject)
}

// isAccounted also passes the keys in which people keep comments.
func isAccounted(key string) bool {
	name := key[strings.LastIndexByte(key, '.')+1:]
	isComment := strings.HasPrefix(name, "//") || strings.HasPrefix(strings.TrimLeft(name, "_$"), "comment")
	return isComment || slices.ContainsFunc(accountedKeys, func(known string) bool {
		return key == known || strings.HasPrefix(key, known+".")
	})
}
