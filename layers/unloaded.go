package layers

import (
	"path"
	"slices"
	"strings"

	"permtui/layers/jsondoc"
)

// IgnoreFile is the name of a file that people expect Claude Code to heed.
const IgnoreFile = ".claudeignore"

// projectStrays are the names that people give a project's settings by mistake.
var projectStrays = []string{
	".claude.json", "claude.json", ".claude/config.json", ".claude/permissions.json", ".claude/setting.json",
	".claude/settings.jsonc", ".claude/local.settings.json", ".claude/settings-local.json", ".claude/.claude/settings.json",
}

func (m *Machine) hostStrays() []string {
	strays := []string{
		under(m.ConfigDir(), "settings.local.json"), under(m.ConfigDir(), "config.json"),
		m.inHome(".claude-code/config.json"), m.inHome(".claude-code/settings.json"),
		m.inHome(".config/claude/settings.json"), m.inHome(".config/claude-code/settings.json"),
	}
	if m.OS == Windows {
		strays = append(strays, "/c/ProgramData/ClaudeCode/managed-settings.json")
	}
	return strays
}

// readStrays keeps the files that try to say something about permissions.
func (g *Gate) readStrays(scope Scope, paths []string) (files []*File) {
	for _, p := range paths {
		if !g.permits(scope) && g.withheld == nil || !g.Exists(p) {
			continue
		}
		f := g.Read(p, scope).as(NoLayer, ClaudeJSON)
		if !f.hasPermissions() { // whoever invents a file often invents its keys too
			meant := object{}
			for key, value := range jsondoc.Members(f.document) {
				meant[string(MeaningOf(key.Str))] = value
			}
			f.readPermissions(meant)
		}
		if f.hasPermissions() {
			files = append(files, f)
		}
	}
	return files
}

func (f *File) hasPermissions() bool { return f.RuleCount()+len(f.Directories) > 0 || f.Mode.Set }

func (g *Gate) findUnloaded(s *Stack, h *host) []*File {
	var paths []string
	for _, name := range projectStrays {
		paths = append(paths, path.Join(s.Project, name))
	}
	for dir := s.Project; s.BelowGitRoot() && dir != s.Checkout.Root; {
		dir = path.Dir(dir)
		paths = append(paths, path.Join(dir, ".claude/settings.json"), path.Join(dir, ".claude/settings.local.json"))
	}
	paths = slices.DeleteFunc(paths, func(p string) bool { return p == h.state.Path })
	files := slices.Concat(g.readStrays(InRepository, paths), h.strays)

	state := *h.state
	state.Rules[Allow] = slices.Concat(state.Rules[Allow], entriesOf(h.entryOf(s)["allowedTools"]))
	if state.hasPermissions() {
		files = append(files, &state)
	}
	// Its lines are shown, so a link must not pass off another kind of file as one.
	if ignore := g.Read(path.Join(s.Project, IgnoreFile), InRepository); ignore.State == Loaded && !ignore.Escapes && strings.HasSuffix(ignore.Real, "ignore") {
		ignore.readPatterns()
		files = append(files, ignore)
	}
	return slices.DeleteFunc(files, func(f *File) bool {
		return !f.hasPermissions() || slices.ContainsFunc(s.Files, func(loaded *File) bool { return sameFile(f, loaded) })
	})
}

// readPatterns takes each line of an ignore file as the Read deny that it stands for.
func (f *File) readPatterns() {
	offset := 0
	for line := range strings.Lines(f.text) {
		if pattern := strings.TrimSpace(strings.TrimPrefix(line, "\ufeff")); pattern != "" && pattern[0] != '#' {
			f.Rules[Deny] = append(f.Rules[Deny], Entry{Text: "Read(" + pattern + ")", Offset: offset})
		}
		offset += len(line)
	}
}
