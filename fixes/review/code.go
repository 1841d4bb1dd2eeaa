package review

import (
	"path"
	"slices"
	"strings"

	"permtui/layers"
	"permtui/layers/expectation"
	"permtui/layers/extension"
	"permtui/layers/redact"
	"permtui/resolve/grants"
	"permtui/resolve/hooks"
	"permtui/resolve/scripts"
)

// ofCode names each file that Claude Code runs or loads, that has changed, and that permtui does not interpret.
func (s *sides) ofCode() []*Change { return s.ofCodeWith(s.after.parts()) }

// ofCodeWith covers the code that the grants run, and some parts of skills and plugins.
func (s *sides) ofCodeWith(parts []part) (changes []*Change) {
	// These are judged by what they say.
	isCovered := map[string]bool{path.Join(s.after.Stack.Project, expectation.FileName): true}
	for _, f := range s.filesAfter {
		isCovered[f.Path], isCovered[f.Real] = true, true
	}
	note := func(piece scripts.Piece, role redact.Text) *Change {
		if isCovered[piece.Path] || s.isSame(piece) {
			return nil
		}
		isCovered[piece.Path] = true
		what := whatHappened(s.before.code.ContentOf(piece), s.after.code.ContentOf(piece))
		changes = append(changes, s.unjudgedIn(piece.Path, describe(piece)+what+". "+role))
		return changes[len(changes)-1]
	}
	for _, grant := range s.after.grants {
		if grant.Runs.Line == "" {
			continue
		}
		earlier, later := s.before.code.RunBy(grant.Runs), s.after.code.RunBy(grant.Runs)
		for _, piece := range slices.Concat(later, earlier) {
			if change := note(piece, "It is used by "+grant.Title()); change != nil {
				s.warnIfDisabled(change, grant)
			}
		}
		changes = append(changes, s.ofLinks(grant, earlier, later)...)
	}
	for _, part := range parts {
		for _, piece := range s.after.code.From(part.path, part.pluginDir) {
			if s.after.code.ContentOf(piece).Exists {
				note(piece, part.role)
			}
		}
	}
	return changes
}

// ofLinks finds a command that leads to other files though none of them has changed, as when a link points elsewhere.
func (s *sides) ofLinks(grant *grants.Grant, earlier, later []scripts.Piece) []*Change {
	hasChanged := func(piece scripts.Piece) bool { return !s.isSame(piece) }
	if slices.Equal(earlier, later) || slices.ContainsFunc(slices.Concat(earlier, later), hasChanged) {
		return nil
	}
	return []*Change{s.unjudgedAt(grant.Place, "Different files will be used by "+grant.Title())}
}

func (s *sides) isSame(piece scripts.Piece) bool {
	was, is := s.before.code.ContentOf(piece), s.after.code.ContentOf(piece)
	if was != is || !is.IsTooLarge && !is.IsSecret {
		return was == is
	}
	// git's name for the content stands in for what was not read.
	earlier, later := s.before.files.ID(s.nameOf(piece.Path)), s.after.files.ID(s.nameOf(piece.Path))
	return earlier == later && (later != "" || is.IsSecret)
}

func whatHappened(was, is scripts.Content) redact.Text {
	switch {
	case !was.Exists:
		return " is new"
	case !is.Exists:
		return " was removed"
	case is.IsTooLarge:
		return " is too large to compare"
	}
	return " has changed"
}

func describe(piece scripts.Piece) redact.Text {
	name := redact.Show(path.Base(piece.Path))
	if piece.Tasks != "" {
		return "The list of tasks in " + name
	}
	return name
}

// warnIfDisabled finds a guard hook whose script can no longer start. Claude Code then lets the call go on.
func (s *sides) warnIfDisabled(change *Change, grant *grants.Grant) {
	if grant.Hook == nil || !grant.Hook.Decides() {
		return
	}
	script := hooks.ScriptOf(s.after.Resolution, *grant.Hook)
	if !script.IsProgram || s.after.Stack.Disk.Resolve(script.Path) != change.File {
		return
	}
	piece := scripts.Piece{Path: change.File}
	was, is := s.before.code.ContentOf(piece), s.after.code.ContentOf(piece)
	switch {
	case !was.IsExecutable || was.HasCRLF:
		return
	case !is.Exists:
		change.Warning = "the hook cannot start without it"
	case !is.IsExecutable:
		change.Warning = "it is no longer executable, so the hook cannot start"
	case is.HasCRLF && strings.HasPrefix(is.Text, "#!"):
		change.Warning = "its lines now end in CRLF, so the hook cannot start"
	default:
		return
	}
	change.Verdict, change.gravity = Loosens, ofLostRestriction
}

// A part is a file that Claude Code may load or run because of where it lies.
type part struct {
	path, pluginDir string
	role            redact.Text // a sentence on why it matters, without the full stop
}

func (s *side) parts() (parts []part) {
	add := func(dir, pluginDir string, role redact.Text, wants func(name string) bool) {
		const mostFolders = 5000
		paths, _ := s.Stack.FindFiles(dir, mostFolders, func(string, string) bool { return true })
		for _, p := range paths {
			if wants(strings.TrimPrefix(p, dir+"/")) {
				parts = append(parts, part{p, pluginDir, role})
			}
		}
	}
	for _, plugin := range s.Stack.Plugins {
		if plugin.Dir != "" && s.PluginIsOn(plugin) {
			wants := func(name string) bool { return s.isPartOf(plugin, name) }
			add(s.Stack.Disk.Resolve(plugin.Dir), plugin.Dir, "It is part of the plugin "+redact.Show(plugin.ID), wants)
		}
	}
	for _, skill := range s.Skills() {
		if dir := s.Stack.Disk.Resolve(path.Dir(skill.File.Path)); skill.Kind == extension.Skill {
			wants := func(name string) bool { return s.code.IsCode(dir + "/" + name) }
			add(dir, "", "It is part of the skill "+skill.Shown(), wants)
		}
	}
	add(s.Stack.Disk.Resolve(s.Stack.Project+"/.claude"), "", "Claude Code may load or run it", s.isPartOfProject)
	return parts
}

// isPartOf takes a name below the plugin's folder, which may be the whole repository.
func (s *side) isPartOf(plugin *layers.Plugin, name string) bool {
	folder, _, isInFolder := strings.Cut(name, "/")
	if isInFolder {
		return slices.Contains([]string{"bin", "monitors", "hooks", "workflows"}, folder) && path.Ext(name) != ".md"
	}
	return name == ".lsp.json" || name == "settings.json" || plugin.Dir != s.Stack.Project && path.Ext(name) == ".json"
}

// isPartOfProject takes a name below .claude.
func (s *side) isPartOfProject(name string) bool {
	folder, _, isInFolder := strings.Cut(name, "/")
	if !isInFolder && path.Ext(name) == ".json" {
		return !strings.HasPrefix(name, "settings.") // a sample or a backup
	}
	return folder != extension.Skill.Folder() && s.code.IsCode(s.Stack.Project+"/.claude/"+name)
}
