package layers

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"permtui/layers/jsondoc"
	"permtui/layers/redact"
)

// The keys of Claude Code's VS Code extension.
const (
	KeyEditorMode   = "claudeCode.initialPermissionMode"
	KeyEditorSwitch = "claudeCode.allowDangerouslySkipPermissions"
)

// EditorSettings holds the extension's keys other than the mode.
type EditorSettings struct {
	Configured  bool // it has a key of the extension's
	AllowBypass Switch
	Wrapper     bool
	UseTerminal bool
	MovesConfig bool // it gives the panel its own CLAUDE_CONFIG_DIR
}

// EditorKey is where the file keeps one of the editor's settings.
func (f *File) EditorKey(name string) []string {
	if f.Format == WorkspaceJSON {
		return []string{"settings", name}
	}
	return []string{name}
}

// EditorDocument is the object that holds the editor's settings.
func (f *File) EditorDocument() gjson.Result {
	key := f.EditorKey("")
	return jsondoc.Find(f.document, key[:len(key)-1]...)
}

func (f *File) parseEditor() {
	f.parseJSON()
	settings := objectOf(f.EditorDocument())
	f.Mode = modeOf(settings[KeyEditorMode])
	allow := settings[KeyEditorSwitch]
	f.Editor = EditorSettings{
		AllowBypass: Switch{Set: allow.Exists(), On: allow.Type == gjson.True, Offset: allow.Index},
		Wrapper:     settings["claudeCode.claudeProcessWrapper"].Str != "",
		UseTerminal: settings["claudeCode.useTerminal"].Type == gjson.True,
		MovesConfig: settings["claudeCode.environmentVariables"].Get(`#(name=="CLAUDE_CONFIG_DIR")`).Exists(),
	}
	f.Editor.Configured = strings.Contains(f.text, `"claudeCode.`) && f.State == Rejected
	for key := range settings {
		f.Editor.Configured = f.Editor.Configured || strings.HasPrefix(key, "claudeCode.")
	}
}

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
func (g *Gate) readEditors(project string) (files []*File) {
	base := g.pick(
		g.envPath("XDG_CONFIG_HOME", g.inHome(".config")),
		g.inHome("Library/Application Support"),
		g.envPath("APPDATA", g.inHome("AppData/Roaming")))
	add := func(name, settings string) {
		f := *g.readAs(settings, OnHost, EditorUser, EditorJSON)
		f.Name = name
		files = append(files, &f)
	}
	for _, editor := range editors {
		if user := under(base, editor.folder+"/User"); g.Exists(user) {
			profile, settings := g.profileFor(user, project)
			add(editor.name+profile, settings)
		}
		if server := g.inHome(editor.server); editor.server != "" && g.Exists(server) {
			add(editor.name+" remote", server+"/data/Machine/settings.json")
		}
	}
	if files == nil {
		add(editors[0].name, under(base, editors[0].folder+"/User/settings.json"))
	}
	if first := slices.IndexFunc(files, func(f *File) bool { return f.Editor.Configured }); first > 0 {
		files[0], files[first] = files[first], files[0]
	}
	return files
}

// profileFor returns the settings of the profile that the editor opens project with.
func (g *Gate) profileFor(user, project string) (label, settings string) {
	if g.Exists(user + "/profiles") {
		storage := gjson.Parse(g.readAs(user+"/globalStorage/storage.json", OnHost, NoLayer, PlainText).text)
		g.mayOpenBelow(user+"/profiles", OnHost)
		for uri, id := range jsondoc.Members(storage.Get("profileAssociations.workspaces")) {
			if !g.opens(uri.Str, project) {
				continue
			}
			for _, profile := range jsondoc.Items(storage.Get("userDataProfiles")) {
				if profile.Get("location").Str == id.Str && !profile.Get("useDefaultFlags.settings").Bool() {
					return " (" + redact.Show(profile.Get("name").Str) + ")", path.Join(user, "profiles", path.Base(id.Str), "settings.json")
				}
			}
		}
	}
	return "", user + "/settings.json"
}

// opens reports whether uri names the project's folder or a workspace file in it.
func (g *Gate) opens(uri, project string) bool {
	parsed, err := url.Parse(uri)
	if err != nil || parsed.Scheme != "file" {
		return false
	}
	opened := g.OS.Join("/", strings.TrimPrefix(parsed.Path, "/"))
	return opened == project || path.Ext(opened) == workspaceExtension && path.Dir(opened) == project
}

const workspaceExtension = ".code-workspace"

func (g *Gate) readWorkspaces(project string) []*File {
	files := []*File{g.Read(path.Join(project, ".vscode/settings.json"), InRepository).as(EditorWorkspace, EditorJSON)}
	for _, workspace := range g.list(project, workspaceExtension, InRepository) {
		files = append(files, g.Read(workspace, InRepository).as(EditorWorkspace, WorkspaceJSON))
	}
	return files
}
