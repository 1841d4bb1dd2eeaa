package checks

import (
	"slices"
	"strings"

	"permtui/fixes"
	"permtui/layers"
	"permtui/layers/redact"
)

var agentStrayKey = fixes.Check{
	ID:    "agent-stray-key",
	Title: "A Codex or Kimi Code key under the wrong table",
	Explanation: `
In TOML every key below a [table] header belongs to that table. Codex appends [projects."…"] tables to its config,
	so a line added at the end lands in one of them and does nothing. Move it above the first header.
Codex no longer reads [profiles.NAME] tables. Put their keys in NAME.config.toml beside config.toml, and start with
	--profile NAME.`,
	Find: findStrayAgentKeys,
}

func findStrayAgentKeys(a *fixes.Audit) {
	for _, other := range a.Agents {
		traits := other.Agent.Traits()
		for _, f := range other.Stack.Files {
			for _, value := range f.Values {
				name := value.Name()
				finding := fixes.Finding{
					Severity: fixes.Warning,
					File:     f,
					Offset:   value.Offset,
					Tag:      "IGNORED",
					Kind:     strings.Join(value.Key, "."),
				}
				switch {
				case !slices.Contains(traits.TopKeys, name):
					continue
				case len(value.Key) == 3 && value.Key[0] == string(traits.RetiredTable):
					profile := redact.Show(value.Key[1])
					finding.Message = redact.Sprintf(
						"%s no longer reads [%s.%s]. Move %s to %[3]s.config.toml and start with --profile %[3]s.",
						other.Agent.Name(), traits.RetiredTable, profile, name)
				case len(value.Key) > 1:
					finding.Message = redact.Sprintf(
						"%s is under a [%s…] header, where %s does not read it. Move it above the first header.",
						name, value.Key[0], other.Agent.Name())
				case !traits.ProjectSetsMode && f.Layer == layers.Project:
					finding.Message = "A " + other.Agent.Name() + " project file cannot set " + name +
						". Move it to your own config.toml."
				default:
					continue
				}
				a.Report(finding)
			}
		}
	}
}
