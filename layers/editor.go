package layers

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"permtui/layers/host"
	"permtui/layers/jsondoc"
	"permtui/layers/redact"
)

// editors lists the VS Code family: each one's folder on a desktop and on a remote host.
var editors = []struct{ name, folder, server string }{
	{"VS Code", "Code", ".vscode-server"},
	{"Insiders", "Code - Insiders", ".vscode-server-insiders"},
	{"VSCodium", "VSCodium", ".vscodium-server"},
	{"Cursor", "Cursor", ".cursor-server"},
	{"Windsurf", "Windsurf", ".windsurf-server"},
	{"Code OSS", "Code - OSS", ""},
	{"Kiro", "Kiro", ""},
}

// readEditors returns the user settings of each installed editor, those that
// configure the extension first. With none installed it returns VS Code's absent file.
func (g *Reader) readEditors(project string) (files []*File) {
	base := g.ByOS(
		g.EnvPath("XDG_CONFIG_HOME", g.InHome(".config")),
		g.InHome("Library/Application Support"),
		g.EnvPath("APPDATA", g.InHome("AppData/Roaming")))
	add := func(name, settings string) {
		f := *g.readShared(settings, host.OnHost, EditorUser, EditorJSON)
		f.Name = name
		files = append(files, &f)
	}
	for _, editor := range editors {
		if user := host.Under(base, editor.folder+"/User"); g.Exists(user) {
			profile, settings := g.profileFor(user, project)
			add(editor.name+profile, settings)
		}
		if server := g.InHome(editor.server); editor.server != "" && g.Exists(server) {
			add(editor.name+" remote", server+"/data/Machine/settings.json")
		}
	}
	if files == nil {
		add(editors[0].name, host.Under(base, editors[0].folder+"/User/settings.json"))
	}
	if first := slices.IndexFunc(files, func(f *File) bool { return f.Editor.Configured }); first > 0 {
		files[0], files[first] = files[first], files[0]
	}
	return files
}

// profileFor returns the settings of the profile that the editor opens project with.
func (g *Reader) profileFor(user, project string) (label, settings string) {
	if g.Exists(user + "/profiles") {
		storage := gjson.Parse(g.readShared(user+"/globalStorage/storage.json", host.OnHost, NoLayer, PlainText).text)
		g.MayOpenBelow(user+"/profiles", host.OnHost)
		for uri, id := range jsondoc.Members(storage.Get("profileAssociations.workspaces")) {
			if !g.opens(uri.Str, project) {
				continue
			}
			for _, profile := range jsondoc.Items(storage.Get("userDataProfiles")) {
				if profile.Get("location").Str == id.Str && !profile.Get("useDefaultFlags.settings").Bool() {
					return " (" + redact.Show(
							profile.Get("name").Str,
						) + ")", path.Join(
							user,
							"profiles",
							path.Base(id.Str),
							"settings.json",
						)
				}
			}
		}
	}
	return "", user + "/settings.json"
}

// opens reports whether uri names the project's folder or a workspace file in it.
func (g *Reader) opens(uri, project string) bool {
	parsed, err := url.Parse(uri)
	if err != nil || parsed.Scheme != "file" {
		return false
	}
	opened := g.OS.Join("/", strings.TrimPrefix(parsed.Path, "/"))
	return opened == project || path.Ext(opened) == workspaceExtension && path.Dir(opened) == project
}

const workspaceExtension = ".code-workspace"

func (g *Reader) readWorkspaces(project string) []*File {
	files := []*File{
		g.read(path.Join(project, ".vscode/settings.json"), host.InRepository).as(EditorWorkspace, EditorJSON),
	}
	for _, workspace := range g.List(project, workspaceExtension, host.InRepository) {
		files = append(files, g.read(workspace, host.InRepository).as(EditorWorkspace, WorkspaceJSON))
	}
	return files
}
