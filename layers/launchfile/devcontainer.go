package launchfile

import (
	"cmp"
	"errors"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"permtui/layers/jsondoc"
	"permtui/layers/redact"
	"permtui/layers/settings"
)

var lifecycleKeys = []string{
	"initializeCommand", "onCreateCommand", "updateContentCommand", "postCreateCommand", "postStartCommand",
	"postAttachCommand",
}

// IsBuildFile reports whether a file beside a devcontainer.json may set Claude Code up. An .env file is none.
func IsBuildFile(name string) bool {
	name = strings.ToLower(path.Base(name))
	isSettings := strings.HasSuffix(name, ".json") && strings.Contains(name, "settings")
	isScript := slices.Contains([]string{".sh", ".bash", ".zsh", ".py"}, path.Ext(name))
	if strings.HasPrefix(name, ".") || strings.HasSuffix(name, "shrc") {
		return slices.Contains([]string{"bashrc", "zshrc", "bash_aliases", "profile"}, strings.TrimPrefix(name, "."))
	}
	return isImageRecipe(name) || isSettings || isScript
}

func isImageRecipe(name string) bool {
	return strings.Contains(strings.ToLower(name), "dockerfile") || strings.EqualFold(path.Base(name), "Containerfile")
}

// ParseDevContainer finds the sites of a devcontainer.json in a folder. beside names the build files there.
// A file that does not parse is an error only if it names Claude.
func ParseDevContainer(text, folder string, beside []string, read ReadFunc) ([]*Site, error) {
	if limit := settings.LimitPassed(text); limit != "" {
		return nil, errors.New(string(limit))
	}
	plain := jsondoc.Plain(text, jsondoc.Commented)
	if !gjson.Valid(plain) {
		if namesClaude.MatchString(text) {
			return nil, errors.New("it is not valid JSON, even with comments")
		}
		return nil, nil
	}
	root := jsondoc.Root(plain)
	p := &parser{read: read}
	panel := panelOf(root)
	scripts := map[string]Word{}
	if recipe := cmp.Or(
		jsondoc.Find(root, "build", "dockerfile").Str,
		jsondoc.Find(root, "dockerFile").Str,
	); recipe != "" {
		beside = append(slices.Clip(beside), path.Join(folder, recipe))
	}
	for _, name := range beside {
		if text, isRead := p.open(name); isRead {
			scripts[name] = Word{Text: text, Offset: panel.Offset}
		}
	}
	for _, key := range lifecycleKeys {
		command := jsondoc.Find(root, key)
		script := Word{Text: scriptOf(command), Offset: command.Index, End: command.Index + len(command.Raw)}
		scripts[key] = script
		files := p.filesRunBy(script.Text)
		p.addScript(Site{Job: key, Env: panel.Env}, script, files)
		for _, file := range files {
			scripts[file.name] = Word{Text: file.text, Offset: script.Offset}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(scripts)) {
		p.addSetUp(&panel, name, scripts[name])
	}
	if panel.Doubts != nil || namesClaude.MatchString(plain) {
		p.sites = append([]*Site{&panel}, p.sites...)
	}
	return p.result()
}

func panelOf(root gjson.Result) Site {
	panel := Site{Kind: Panel, Env: map[string]string{}}
	editor := jsondoc.Find(root, "customizations", "vscode", "settings")
	if !editor.Exists() {
		editor = jsondoc.Find(root, "settings") // its older place
	}
	panel.Editor = Word{Text: editor.Raw, Offset: editor.Index}
	panel.Offset = editor.Index
	for _, key := range []string{"claudeCode.claudeProcessWrapper", "claudeCode.environmentVariables"} {
		if value := jsondoc.Find(editor, key); value.Exists() {
			panel.Loads = append(panel.Loads, Note{value.Index, "the setting " + redact.Show(key), jsondoc.Canonical(value.Raw)})
		}
	}
	for _, key := range []string{"containerEnv", "remoteEnv"} {
		for name, value := range jsondoc.Members(jsondoc.Find(root, key)) {
			panel.Env[name.Str] = value.String()
		}
	}
	for _, mount := range jsondoc.Items(jsondoc.Find(root, "mounts")) {
		if strings.Contains(mount.Raw, ".claude") || strings.Contains(mount.Raw, "/etc/claude-code") {
			note := Note{mount.Index, "a mount of Claude Code's own files", jsondoc.Canonical(mount.Raw)}
			panel.Loads = append(panel.Loads, note)
		}
	}
	return panel
}

// scriptOf takes a command in any of its three forms: a line, a list of words, or several of those by name.
func scriptOf(command gjson.Result) string {
	var lines, words []string
	for _, word := range jsondoc.Items(command) {
		words = append(words, "'"+strings.ReplaceAll(word.String(), "'", `'\''`)+"'")
	}
	for _, each := range jsondoc.Members(command) {
		lines = append(lines, scriptOf(each))
	}
	return command.Str + strings.Join(words, " ") + strings.Join(lines, "\n")
}

var (
	aliases = regexp.MustCompile(`(?m)^[^#\n]*?\balias ([\w-]+)=\\?` +
		`(?:'([^'\n]*claude [^'\n]*)'|"([^"\n]*claude [^"\n]*?)\\?")`)
	settingsLines = regexp.MustCompile(`(?m)^[^#\n]*(bypassPermissions|defaultMode|"permissions"|\.claude/settings|` +
		`managed-settings|--dangerously-skip-permissions|\bclaude --.*\$@).*`)
)

// addSetUp adds the aliases that a script defines. Any other sign that it sets permissions puts the panel in doubt.
func (p *parser) addSetUp(panel *Site, name string, script Word) {
	for _, match := range aliases.FindAllStringSubmatch(script.Text, -1) {
		alias := script
		alias.Text = match[2] + match[3]
		p.addCalls(Site{Kind: Alias, Job: match[1], Offset: script.Offset, Env: panel.Env}, alias, 0)
	}
	lines := settingsLines.FindAllString(aliases.ReplaceAllString(script.Text, ""), -1)
	if lines == nil {
		return
	}
	if !isImageRecipe(name) { // there a line stands by itself, and the others change often
		lines = []string{script.Text}
	}
	panel.doubt(script.Offset, redact.Show(name)+" sets up Claude Code's permissions", digestOf(lines...))
}
