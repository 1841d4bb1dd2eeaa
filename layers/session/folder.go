package session

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"permtui/layers/host"
)

// A reader finds conversations through the gate.
type reader struct{ *host.Gate }

// FolderName is what Claude Code calls a project's folder: its path, with a dash for all but letters and digits.
func FolderName(system host.OS, project string) string {
	return strings.Map(func(r rune) rune {
		if !isAlphanumeric(r) {
			return '-'
		}
		return r
	}, system.Spell(project))
}

func (g reader) transcriptDir(project string) string {
	name := FolderName(g.OS, project)
	if g.Env("CLAUDE_CONFIG_DIR") != "" {
		name = path.Base(cmp.Or(g.Env("CLAUDE_CODE_PROJECT_DIR_NAME"), name))
	}
	return host.Under(g.ConfigDir(), "projects/"+name)
}

// transcriptDirs allows for a long name, which Claude Code cuts and ends with a hash.
func (g reader) transcriptDirs(project string) []string {
	const longest = 200
	parent, name := path.Split(g.transcriptDir(project))
	if len(name) <= longest {
		return []string{g.transcriptDir(project)}
	}
	return slices.DeleteFunc(g.List(parent, "", host.InConversation),
		func(dir string) bool { return !strings.HasPrefix(path.Base(dir), name[:longest]) })
}

func (g reader) transcripts(project string) (paths []string) {
	for _, dir := range g.transcriptDirs(project) {
		paths = append(paths, g.List(dir, ".jsonl", host.InConversation)...)
	}
	return paths
}

func idOf(transcript string) string { return strings.TrimSuffix(path.Base(transcript), ".jsonl") }

func (g reader) subagentTranscripts(transcript string) []string {
	return g.List(strings.TrimSuffix(transcript, ".jsonl")+"/subagents", ".jsonl", host.InConversation)
}
