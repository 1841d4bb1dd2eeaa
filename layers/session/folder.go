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
	return host.Under(g.archiveDir(), name)
}

func (g reader) archiveDir() string { return host.Under(g.ConfigDir(), "projects") }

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

func (g reader) transcripts(project string) []string {
	paths, _ := g.transcriptsAndFolders(g.transcriptDirs(project))
	return paths
}

// transcriptsAndFolders also returns the paths of all else that lies beside the transcripts.
func (g reader) transcriptsAndFolders(dirs []string) (transcripts []string, folders map[string]bool) {
	folders = map[string]bool{}
	for _, dir := range dirs {
		for _, p := range g.List(dir, "", host.InConversation) {
			if strings.HasSuffix(p, ".jsonl") {
				transcripts = append(transcripts, p)
			} else {
				folders[p] = true
			}
		}
	}
	return transcripts, folders
}

func idOf(transcript string) string { return strings.TrimSuffix(path.Base(transcript), ".jsonl") }

func (g reader) subagentTranscripts(transcript string) []string {
	return g.List(strings.TrimSuffix(transcript, ".jsonl")+"/subagents", ".jsonl", host.InConversation)
}
