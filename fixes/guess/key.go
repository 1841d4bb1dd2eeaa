package guess

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"permtui/fixes/edit"
	"permtui/fixes/plan"
	"permtui/layers"
	"permtui/layers/jsondoc"
	"permtui/layers/redact"
	"permtui/layers/schema"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/rule"
)

// An Intent is what the author of a key that does not work wanted from it.
type Intent struct {
	Mode         settings.Mode
	Rules        [len(settings.Lists)][]string
	Directories  []string
	others       []setting
	EditorSwitch bool
	appState     bool
	Unclear      bool // part of it has no clear translation
}

type setting struct {
	key []string
	raw string
}

// Protects reports whether it holds a deny or ask.
func (i *Intent) Protects() bool {
	return len(i.Rules[settings.Deny])+len(i.Rules[settings.Ask]) > 0
}

// Empty reports whether there is nothing to write.
func (i *Intent) Empty() bool {
	count := len(i.Rules[settings.Allow]) + len(i.Directories) + len(i.others)
	return count == 0 && i.Mode == settings.NoMode && !i.Protects() && !i.EditorSwitch
}

// A Level is the object in which a key stands.
type Level uint8

// The levels.
const (
	AtTop Level = iota
	UnderPermissions
)

// MoveToTop takes in a top-level key that a misplaced brace has put elsewhere.
func (i *Intent) MoveToTop(name string, value gjson.Result) {
	i.others = append(i.others, setting{[]string{name}, value.Raw})
}

// Within is the part of the intent that f itself can hold.
func (i *Intent) Within(r *resolve.Resolution, f *layers.File) *Intent {
	part := *i
	part.EditorSwitch = false
	if f.Layer.InProject() && !resolve.WorksInProject(i.Mode, r.Stack.Release) {
		part.Mode = settings.NoMode
	}
	return &part
}

// Hint ends the sentence that says a key is not read.
func (i *Intent) Hint() redact.Text {
	switch {
	case i.EditorSwitch:
		return ". It belongs in VS Code's settings, as " + settings.KeyEditorSwitch + "."
	case i.appState:
		return ". It keeps that in its own state file."
	case i.Protects():
		return ", so it protects nothing. Rules go in permissions.deny or permissions.ask."
	case i.Mode != settings.NoMode:
		return ". The right key is permissions.defaultMode."
	case len(i.Rules[settings.Allow]) > 0:
		return ". Allow rules go in permissions.allow."
	case len(i.Directories) > 0:
		return ". The right key is permissions.additionalDirectories."
	case len(i.others) > 0:
		return ". The right key is " + redact.Show(strings.Join(i.others[0].key, ".")) + "."
	}
	return "."
}

// texts reads a list of strings, or one string.
func (i *Intent) texts(value gjson.Result) (texts []string) {
	if value.Type == gjson.String {
		return splitRules(value.Str)
	}
	i.Unclear = i.Unclear || !isTextList(value)
	for _, item := range jsondoc.Items(value) {
		texts = append(texts, item.Str)
	}
	return texts
}

func listNamed(word string) (settings.List, bool) {
	at := slices.IndexFunc(settings.Lists[:],
		func(list settings.List) bool { return settings.MeaningOf(word) == settings.Meaning(list.String()) })
	return settings.List(max(at, 0)), at >= 0
}

// Read takes in one key, and reports whether it is meant as a permission setting.
func (i *Intent) Read(name string, value gjson.Result, level Level) bool {
	meaning := settings.MeaningOf(name)
	switch list, isList := listNamed(name); {
	case settings.MeansPermissions(name) && value.IsObject():
		for key, member := range jsondoc.Members(value) {
			i.Unclear = !i.Read(key.Str, member, UnderPermissions) || i.Unclear
		}
	case isList && !value.IsBool():
		i.Rules[list] = append(i.Rules[list], i.texts(value)...)
	case meaning == settings.KeyMode:
		i.Mode = settings.GuessMode(value.Str)
		return i.Mode != settings.NoMode || name != "mode"
	case meaning == settings.MeansBypass && value.Bool():
		i.Mode = settings.Bypass
	case meaning == settings.MeansEditorSwitch:
		i.EditorSwitch = value.Bool()
	case meaning == settings.MeansAppState:
		i.appState = true
	case meaning == settings.KeyDirectories:
		i.Directories = append(i.Directories, i.texts(value)...)
	case meaning == settings.MeansReadDenies:
		i.addRules(settings.Deny, rule.Read, i.texts(value))
	case meaning == settings.MeansSkipWarning:
		i.others = append(i.others, setting{[]string{string(meaning)}, value.Raw})
	case slices.Contains(settings.PermissionKeys, string(meaning)):
		i.readSwitch(string(meaning), value)
	case meaning == "":
		return level == UnderPermissions && i.ReadToolKey(name, value)
	}
	return true
}

func (i *Intent) readSwitch(name string, value gjson.Result) {
	key := []string{settings.KeyPermissions, name}
	raw := value.Raw
	if !schema.Of(key...).Fits(value) {
		raw = RightValue(value, key...)
	}
	if raw != "" {
		i.others = append(i.others, setting{key, raw})
	}
}

func (i *Intent) addRules(list settings.List, tool string, specs []string) {
	for _, spec := range specs {
		text := rule.Format(tool, spec)
		if spec == "" || spec == "*" && tool != rule.Edit {
			text = tool
		}
		i.Rules[list] = append(i.Rules[list], text)
	}
}

// toolNamed reads the invented keys that stand for a tool, such as read or command_execution.
func toolNamed(name string) string {
	switch settings.Spelling(name) {
	case "read", "fileread", "readfiles":
		return rule.Read
	case "write", "edit", "filewrite", "fileedit", "writefiles":
		return rule.Edit
	case "bash", "commandexecution", "commands", "shell", "execute", "exec":
		return rule.Bash
	}
	if rule.IsMCP(name) {
		return name
	}
	return settings.Nearest(name, rule.Tools())
}

// listMeant reads true, "allow", "ask" and the like.
func listMeant(value gjson.Result) (settings.List, bool) {
	switch value.Type {
	case gjson.True:
		return settings.Allow, true
	case gjson.False:
		return settings.Deny, true
	}
	return listNamed(value.Str)
}

// ReadToolKey takes the shapes that people bring from other tools:
// "read": {"deny": […]}, "Read:~/x": true, "bash": {"git *": "allow"}, "file_write": "ask".
func (i *Intent) ReadToolKey(name string, value gjson.Result) bool {
	head, spec := name, ""
	if at := strings.IndexAny(name, ":("); at >= 0 {
		head = name[:at]
		spec = strings.TrimSuffix(name[at+1:], ")")
	}
	tool := toolNamed(head)
	if tool == "" {
		return false
	}
	if list, known := listMeant(value); known {
		if tool == rule.Edit && spec == "" {
			spec = "**" // a bare Edit would leave the Write tool out
		}
		i.addRules(list, tool, []string{spec})
		return true
	}
	if value.IsArray() {
		i.addRules(settings.Allow, tool, i.texts(value))
		return true
	}
	i.Unclear = i.Unclear || !value.IsObject()
	for key, member := range jsondoc.Members(value) {
		if list, isList := listNamed(key.Str); isList {
			i.addRules(list, tool, i.texts(member))
		} else if list, known := listMeant(member); known {
			i.addRules(list, tool, []string{key.Str})
		} else {
			i.Unclear = true
		}
	}
	return true
}

// Write puts the intent into f, or into the user's files where f cannot hold it.
func (i *Intent) Write(p *plan.Plan, f *layers.File) {
	if i.EditorSwitch {
		p.OfferBypassIn(p.File(layers.EditorUser))
	}
	if f.Layer.InProject() && !resolve.WorksInProject(i.Mode, p.Stack().Release) {
		p.StartTerminalIn(i.Mode)
	} else if i.Mode != settings.NoMode {
		p.SetMode(f, i.Mode)
	}
	for _, list := range settings.Lists {
		p.AddRules(f, list, i.Rules[list]...)
	}
	p.Add(f, []string{settings.KeyPermissions, settings.KeyDirectories}, i.Directories...)
	for _, other := range i.others {
		p.Edit(f, func(doc *edit.Doc) error { return doc.Merge(other.key, gjson.Parse(other.raw)) })
	}
}
