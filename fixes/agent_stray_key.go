package fixes

import (
	"fmt"
	"slices"
	"strings"

	"permtui/layers"
	"permtui/layers/redact"
)

var agentStrayKey = Check{
	ID:    "agent-stray-key",
	Title: "A Codex or Kimi Code key under the wrong table",
	Explanation: `In TOML every key below a [table] header belongs to that table. Codex appends [projects."…"] tables to its config, so a line added at the end of the file lands in one of them and does nothing. Move it above the first header.

Codex also no longer reads [profiles.NAME] tables. Their keys go in NAME.config.toml beside config.toml, chosen with --profile NAME.`,
	find: findStrayAgentKeys,
}

func findStrayAgentKeys(a *audit) {
	for _, agent := range a.Agents {
		for _, f := range agent.Stack.Files {
			for _, value := range f.Values {
				name := value.Name()
				finding := Finding{Severity: Warning, File: f, Offset: value.Offset, Tag: "IGNORED", kind: strings.Join(value.Key, ".")}
				switch {
				case !slices.Contains(layers.TopKeys, name):
					continue
				case len(value.Key) == 3 && value.Key[0] == "profiles":
					profile := redact.Show(value.Key[1])
					finding.Message = fmt.Sprintf("Codex no longer reads [profiles.%s]. Move %s to %s.config.toml and start with --profile %[1]s.", profile, name, profile)
				case len(value.Key) > 1:
					finding.Message = fmt.Sprintf("%s stands under a [%s…] header, where %s does not read it. Move it above the first header.", name, redact.Show(value.Key[0]), agent.Stack.Agent)
				case agent.Stack.Agent == layers.Kimi && f.Layer == layers.Project:
					finding.Message = "A Kimi Code project file cannot set " + name + ". Move it to your own config.toml."
				default:
					continue
				}
				a.report(finding)
			}
		}
	}
}
