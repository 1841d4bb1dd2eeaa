package layers

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"permtui/layers/extension"
	"permtui/layers/host"
	"permtui/layers/jsondoc"
	"permtui/layers/redact"
	"permtui/layers/settings"
)

// An Extension is a skill, a command or a subagent.
type Extension struct {
	extension.Definition
	Kind extension.Kind
	// Names are what it can be called by, the usual one first.
	Names []string
	// File holds a skill's rules and any hooks. Its layer says whose the extension is.
	File   *File
	Plugin *Plugin // nil unless one brings it
}

// Shown is the extension's name, ready for display.
func (e *Extension) Shown() string { return redact.Show(e.Names[0]) }

// A shelf is a folder that may hold skills, commands and subagents.
type shelf struct {
	dir    string
	layer  Layer
	scope  host.Scope
	plugin *Plugin
}

// Extras are the extensions and plugins of some shelves, strongest first.
type Extras struct {
	Extensions []*Extension
	Plugins    []*Plugin
}

func (x *Extras) add(more Extras) {
	x.Extensions = append(x.Extensions, more.Extensions...)
	x.Plugins = append(x.Plugins, more.Plugins...)
}

// readHostExtras reads what is the same for every project.
func (g *Reader) readHostExtras() (managed, user Extras) {
	managed = g.readShelf(shelf{dir: g.PolicyDir() + "/.claude", layer: Managed, scope: host.OnHost})
	user = g.readShelf(shelf{dir: g.ConfigDir(), layer: User, scope: host.OnHost})
	return managed, user
}

func (g *Reader) readExtras(s *Stack, common *commonFiles) (all Extras) {
	for _, definition := range extension.ParseAgents(s.Launch.Agents) {
		f := &File{Layer: Flags, Format: Markdown, State: Loaded, Name: "--agents"}
		all.Extensions = append(all.Extensions, newExtension(f, definition, extension.Subagent, definition.Name))
	}
	for _, dir := range s.Launch.PluginDirs {
		all.add(g.readPlugin(shelf{dir: g.PathFrom(s.Project, dir), layer: Flags}, &Plugin{Source: FromFlag}))
	}
	if s.Launch.SkipsExtensions {
		return all
	}
	all.add(common.managedExtras)
	if !s.Launch.leavesOut(User) {
		all.add(common.userExtras)
	}
	if !s.Launch.leavesOut(Project) {
		for _, dir := range g.projectShelves(s) {
			all.add(g.readShelf(shelf{dir: path.Join(dir, ".claude"), layer: Project}))
		}
	}
	all.add(g.readInstalledPlugins(s))
	return all
}

// projectShelves lists the project, the folders above it as far as its checkout or home, and those of --add-dir.
func (g *Reader) projectShelves(s *Stack) (dirs []string) {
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

func (g *Reader) readShelf(from shelf) (found Extras) {
	if from.dir == "" || !g.IsDir(from.dir) {
		return found
	}
	for _, kind := range []extension.Kind{extension.Skill, extension.Command, extension.Subagent} {
		found.add(g.readKind(from, kind, path.Join(from.dir, kind.Folder())))
	}
	return found
}

// readKind reads a folder of skills, commands or subagents.
func (g *Reader) readKind(from shelf, kind extension.Kind, dir string) (found Extras) {
	if kind != extension.Skill {
		found.Extensions = g.readTree(from, kind, dir, nil)
		return found
	}
	if !g.isFirstVisit(from, kind, dir) {
		return found
	}
	for _, folder := range g.List(dir, "", from.scope) {
		found.Extensions = append(found.Extensions, g.readSkill(from, folder)...)
		if from.plugin == nil && g.Exists(folder+manifestPath) && g.isFirstVisit(from, kind, folder) {
			inSkills := shelf{dir: folder, layer: from.layer, scope: from.scope}
			found.add(g.readPlugin(inSkills, &Plugin{Source: FromSkillsFolder}))
		}
	}
	return found
}

func (g *Reader) readSkill(from shelf, folder string) []*Extension {
	return g.readExtension(from, extension.Skill, folder+"/SKILL.md", path.Base(folder))
}

// readTree reads the Markdown files in and below dir. A command's name holds the folders that lead to it.
func (g *Reader) readTree(from shelf, kind extension.Kind, dir string, folders []string) (found []*Extension) {
	const deepest = 8
	if len(folders) > deepest || !g.isFirstVisit(from, kind, dir) {
		return nil
	}
	for _, p := range g.List(dir, "", from.scope) {
		name, isMarkdown := strings.CutSuffix(path.Base(p), ".md")
		names := append(slices.Clip(folders), name)
		if isMarkdown {
			found = append(found, g.readExtension(from, kind, p, strings.Join(names, ":"))...)
		} else if g.IsDir(p) {
			found = append(found, g.readTree(from, kind, p, names)...)
		}
	}
	return found
}

// A visit is one folder, read for one kind of extension.
type visit struct {
	kind   extension.Kind
	plugin *Plugin
	target string
}

// isFirstVisit keeps links and repeated paths from multiplying the work.
func (g *Reader) isFirstVisit(from shelf, kind extension.Kind, p string) bool {
	if g.visited == nil {
		g.visited = map[visit]bool{}
	}
	this := visit{kind, from.plugin, g.Resolve(p)}
	isFirst := !g.visited[this]
	g.visited[this] = true
	return isFirst
}

// readExtension returns one extension, or none if the file is absent or is no subagent.
func (g *Reader) readExtension(from shelf, kind extension.Kind, p, name string) []*Extension {
	f := g.read(p, from.scope).as(from.layer, Markdown)
	if f.State == Absent {
		return nil
	}
	definition := extension.Parse(f.text, kind)
	if definition.PastLimits {
		f.refuse(definition.Fault)
	}
	if kind == extension.Subagent && f.State == Loaded {
		isComplete := definition.Name != "" && definition.Described
		switch {
		case isComplete || from.plugin != nil || definition.Fault != "":
		case strings.HasPrefix(strings.TrimPrefix(f.text, jsondoc.ByteOrderMark), "---"):
			definition.Fault = "it needs both a name and a description"
		default:
			return nil // a note among the subagents
		}
		name = cmp.Or(definition.Name, name)
	}
	found := newExtension(f, definition, kind, name)
	if from.plugin != nil {
		found.Plugin = from.plugin
		found.Names = append([]string{from.plugin.Name + ":" + name}, found.Names...)
	}
	return []*Extension{found}
}

func newExtension(f *File, definition extension.Definition, kind extension.Kind, name string) *Extension {
	f.Hooks = definition.Hooks
	if kind != extension.Subagent {
		f.Rules[settings.Allow] = definition.Allowed
		f.Rules[settings.Deny] = definition.Denied
	}
	names := []string{name}
	if definition.Name != "" && definition.Name != name && kind == extension.Skill {
		names = append(names, definition.Name)
	}
	return &Extension{Definition: definition, Kind: kind, Names: names, File: f}
}

// extrasIn keeps what lies in the files that are still read.
func (x Extras) extrasIn(stillRead func(*File) bool) Extras {
	return Extras{
		Extensions: slices.DeleteFunc(slices.Clone(x.Extensions), func(e *Extension) bool { return !stillRead(e.File) }),
		Plugins:    slices.DeleteFunc(slices.Clone(x.Plugins), func(p *Plugin) bool { return !stillRead(p.Files[0]) }),
	}
}
