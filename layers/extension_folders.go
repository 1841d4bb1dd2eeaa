package layers

import (
	"path"
	"slices"
	"strings"

	"permtui/layers/extension"
	"permtui/layers/host"
)

// A sourceFolder may hold skills, commands and subagents.
type sourceFolder struct {
	dir    string
	layer  Layer
	scope  host.Scope
	plugin *Plugin
}

func (g *Reader) readExtras(s *Stack, common *commonFiles) (all Extras) {
	for _, definition := range extension.ParseAgents(s.Launch.Agents) {
		f := &File{Layer: Flags, Format: Markdown, State: Loaded, Name: "--agents"}
		agent := &Extension{Kind: extension.Subagent, File: f}
		agent.define(definition, definition.Name)
		all.Extensions = append(all.Extensions, agent)
	}
	for _, dir := range s.Launch.PluginDirs {
		all.add(g.readPlugin(sourceFolder{dir: g.PathFrom(s.Project, dir), layer: Flags}, &Plugin{Source: FromFlag}))
	}
	if s.Launch.SkipsExtensions {
		return all
	}
	all.add(common.managedExtras)
	if !s.Launch.leavesOut(User) {
		all.add(common.userExtras)
	}
	if !s.Launch.leavesOut(Project) {
		for _, dir := range g.projectFolders(s) {
			all.add(g.readExtensions(sourceFolder{dir: path.Join(dir, ".claude"), layer: Project}))
		}
	}
	all.add(g.readInstalledPlugins(s))
	return all
}

// projectFolders lists the project, the folders above it as far as its checkout or home, and those of --add-dir.
func (g *Reader) projectFolders(s *Stack) (dirs []string) {
	for dir := s.Project; dir != s.Home && dir != "/"; dir = path.Dir(dir) {
		dirs = append(dirs, dir)
		if dir == s.Checkout.Root {
			break
		}
	}
	for _, dir := range s.Launch.Directories {
		dirs = append(dirs, g.PathFrom(s.Project, dir))
	}
	return dirs
}

func (g *Reader) readExtensions(from sourceFolder) (found Extras) {
	if from.dir == "" || !g.IsDir(from.dir) {
		return found
	}
	for _, kind := range extension.Kinds {
		found.add(g.readKind(from, kind, path.Join(from.dir, kind.Folder())))
	}
	return found
}

// readKind reads a folder of skills, commands or subagents.
func (g *Reader) readKind(from sourceFolder, kind extension.Kind, dir string) (found Extras) {
	if kind != extension.Skill {
		found.Extensions = g.readTree(from, kind, dir, nil)
		return found
	}
	if !g.isFirstVisit(from, kind, dir) {
		return found
	}
	var folders []string
	folders, found.Extensions = g.listFolder(from, kind, dir)
	for _, folder := range folders {
		found.Extensions = append(found.Extensions, g.readSkill(from, folder)...)
		if from.plugin == nil && g.Exists(folder+manifestPath) && g.isFirstVisit(from, kind, folder) {
			inSkills := sourceFolder{dir: folder, layer: from.layer, scope: from.scope}
			found.add(g.readPlugin(inSkills, &Plugin{Source: FromSkillsFolder}))
		}
	}
	return found
}

// PersonalSkill reads the file of one of the user's own skills, which need not exist.
func (s *Stack) PersonalSkill(name string) *File {
	p := host.Under(s.ConfigDir, path.Join(extension.Skill.Folder(), name, "SKILL.md"))
	return fileOf(s.newGate().Read(p, host.OnHost)).as(User, Markdown)
}

func (g *Reader) readSkill(from sourceFolder, folder string) []*Extension {
	return g.readExtension(from, extension.Skill, folder+"/SKILL.md", path.Base(folder))
}

// readTree reads the Markdown files in and below dir. A command's name holds the folders that lead to it.
func (g *Reader) readTree(from sourceFolder, kind extension.Kind, dir string, folders []string) (found []*Extension) {
	if !g.isFirstVisit(from, kind, dir) {
		return nil
	}
	paths, found := g.listFolder(from, kind, dir)
	// A folder of commands that has a SKILL.md is one command, and its other files are none.
	isSkillFile := func(p string) bool { return strings.EqualFold(path.Base(p), "SKILL.md") }
	isOneCommand := kind == extension.Command && folders != nil && slices.ContainsFunc(paths, isSkillFile)
	for _, p := range paths {
		name, isMarkdown := strings.CutSuffix(path.Base(p), ".md")
		switch {
		case !isMarkdown || g.IsDir(p):
			found = append(found, g.readTree(from, kind, p, append(slices.Clip(folders), path.Base(p)))...)
		case !isOneCommand:
			found = append(found, g.readExtension(from, kind, p, strings.Join(append(slices.Clip(folders), name), ":"))...)
		case isSkillFile(p):
			found = append(found, g.readExtension(from, kind, p, strings.Join(folders, ":"))...)
		}
	}
	return found
}

// listFolder lists a folder, hidden names too, as Claude Code does. A folder that cannot be listed, or that a link
// leads out of the repository to, could hold anything, so it stands as one extension that was not read.
func (g *Reader) listFolder(from sourceFolder, kind extension.Kind, dir string) (paths []string, unread []*Extension) {
	paths, folder := g.ReadFolder(dir, from.scope)
	if folder.Err == nil || folder.Info != nil && !folder.Info.IsDir() {
		return paths, nil
	}
	f := fileOf(folder).as(from.layer, Markdown)
	if f.State == Unreadable || f.State == NotRead && f.Escapes && g.InRepository(g.Resolve(path.Dir(dir))) {
		placeholder := &Extension{Kind: kind, File: f, Plugin: from.plugin}
		placeholder.parse(path.Base(dir))
		unread = append(unread, placeholder)
	}
	return paths, unread
}

// A visit is one folder, read for one kind of extension.
type visit struct {
	kind   extension.Kind
	plugin *Plugin
	target string
}

// isFirstVisit keeps links and repeated paths from multiplying the work.
func (g *Reader) isFirstVisit(from sourceFolder, kind extension.Kind, p string) bool {
	if g.visited == nil {
		g.visited = map[visit]bool{}
	}
	this := visit{kind, from.plugin, g.Resolve(p)}
	isFirst := !g.visited[this]
	g.visited[this] = true
	return isFirst
}

// readExtension returns the extension at p, or nothing where the file is absent or a mere note.
func (g *Reader) readExtension(from sourceFolder, kind extension.Kind, p, name string) []*Extension {
	found := &Extension{Kind: kind, File: g.read(p, from.scope).as(from.layer, Markdown), Plugin: from.plugin}
	if found.File.State != Absent {
		found.parse(name)
	}
	if found.Names == nil {
		return nil
	}
	return []*Extension{found}
}
