package layers

import (
	"path"
	"slices"
	"strings"

	"permtui/layers/host"
	"permtui/layers/jsondoc"
	"permtui/layers/settings"
)

// IgnoreFile is the name of a file that people expect Claude Code to heed.
const IgnoreFile = ".claudeignore"

// projectMisplaced are the names that people give a project's settings by mistake.
var projectMisplaced = []string{
	".claude.json", "claude.json", ".claude/config.json", ".claude/permissions.json", ".claude/setting.json",
	".claude/settings.jsonc", ".claude/local.settings.json", ".claude/settings-local.json",
	".claude/.claude/settings.json", ".claude/hooks.json", ".claude/hooks/hooks.json",
}

func (g *Reader) hostMisplaced() []string {
	misplaced := []string{
		host.Under(g.ConfigDir(), "settings.local.json"), host.Under(g.ConfigDir(), "config.json"),
		host.Under(g.ConfigDir(), "hooks.json"),
		g.InHome(".claude-code/config.json"), g.InHome(".claude-code/settings.json"),
		g.InHome(".config/claude/settings.json"), g.InHome(".config/claude-code/settings.json"),
	}
	for _, name := range []string{"policies.json", "settings.json", "managed_settings.json"} {
		misplaced = append(misplaced, path.Join(g.PolicyDir(), name))
	}
	if g.OS == host.Windows {
		misplaced = append(misplaced, "/c/ProgramData/ClaudeCode/managed-settings.json")
	}
	return misplaced
}

// readMisplaced keeps the files that try to say something about permissions.
func (g *Reader) readMisplaced(scope host.Scope, paths []string) (files []*File) {
	for _, p := range paths {
		if !g.WorthAsking(scope) || !g.Exists(p) {
			continue
		}
		f := g.read(p, scope).as(NoLayer, ClaudeJSON)
		if !f.HasPermissions() { // whoever invents a file often invents its keys too
			f.ReadAsMeant()
		}
		if f.saysAnything() {
			files = append(files, f)
		}
	}
	return files
}

func (g *Reader) findUnloaded(s *Stack, common *commonFiles) []*File {
	var paths []string
	for _, name := range projectMisplaced {
		paths = append(paths, path.Join(s.Project, name))
	}
	for dir := s.Project; s.BelowGitRoot() && dir != s.Checkout.Root; {
		dir = path.Dir(dir)
		paths = append(paths, path.Join(dir, ".claude/settings.json"), path.Join(dir, ".claude/settings.local.json"))
	}
	// A linked worktree has the team's file only if that is committed.
	if main := s.Checkout.Main; main != "" && main != s.Checkout.Root && s.File(Project).State == Absent {
		paths = append(paths, path.Join(main, ".claude/settings.json"))
	}
	paths = slices.DeleteFunc(paths, func(p string) bool { return p == common.state.Path })
	files := slices.Concat(g.readMisplaced(host.InRepository, paths), common.misplaced)

	state := *common.state
	state.Settings = common.trust.Settings
	state.Rules[settings.Allow] = slices.Concat(
		state.Rules[settings.Allow],
		common.trust.AllowedTools(s.OS.Spell(s.TrustedFolder())),
	)
	if state.saysAnything() {
		files = append(files, &state)
	}
	// Its lines are shown, so a link must not pass off another kind of file as one.
	ignore := g.read(path.Join(s.Project, IgnoreFile), host.InRepository)
	if ignore.State == Loaded && !ignore.Escapes && strings.HasSuffix(ignore.Real, "ignore") {
		ignore.readPatterns()
		files = append(files, ignore)
	}
	return slices.DeleteFunc(files, func(f *File) bool {
		return !f.saysAnything() || slices.ContainsFunc(s.Files, func(loaded *File) bool { return sameFile(f, loaded) })
	})
}

// saysAnything reports whether a file has permissions or hooks, or switches the sandbox on.
func (f *File) saysAnything() bool {
	return f.HasPermissions() || f.Hooks != nil || f.Switches[settings.Sandbox].On
}

// readPatterns takes each line of an ignore file as the Read deny that it stands for.
func (f *File) readPatterns() {
	offset := 0
	for line := range strings.Lines(f.text) {
		if pattern := strings.TrimSpace(strings.TrimPrefix(line, jsondoc.ByteOrderMark)); pattern != "" && pattern[0] != '#' {
			f.Rules[settings.Deny] = append(f.Rules[settings.Deny],
				settings.Entry{Text: "Read(" + pattern + ")", Offset: offset})
		}
		offset += len(line)
	}
}
