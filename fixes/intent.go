package fixes

import (
	"errors"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"permtui/fixes/edit"
	"permtui/layers"
	"permtui/layers/jsondoc"
	"permtui/resolve"
	"permtui/resolve/rule"
)

// An intent is what the author of a key that does not work wanted from it.
type intent struct {
	mode         layers.Mode
	rules        [len(layers.Lists)][]string
	directories  []string
	others       []setting
	editorSwitch bool
	appState     bool
	unclear      bool // part of it has no clear translation
}

type setting struct {
	key []string
	raw string
}

func (i *intent) protects() bool {
	return len(i.rules[layers.Deny])+len(i.rules[layers.Ask]) > 0
}

func (i *intent) empty() bool {
	return i.mode == layers.NoMode && !i.protects() && len(i.rules[layers.Allow])+len(i.directories)+len(i.others) == 0 && !i.editorSwitch
}

// within is the part of the intent that f itself can hold.
func (i *intent) within(r *resolve.Resolution, f *layers.File) *intent {
	part := *i
	if part.editorSwitch = false; f.Layer.InProject() && !resolve.WorksInProject(i.mode, r.Stack.Release) {
		part.mode = layers.NoMode
	}
	return &part
}

// hint ends the sentence that says a key is not read.
func (i *intent) hint() string {
	switch {
	case i.editorSwitch:
		return ": it is a VS Code setting, " + layers.KeyEditorSwitch + "."
	case i.appState:
		return ": it keeps that in its own state file."
	case i.protects():
		return ", so it protects nothing. Rules go in permissions.deny or permissions.ask."
	case i.mode != layers.NoMode:
		return "; the key is permissions.defaultMode."
	case len(i.rules[layers.Allow]) > 0:
		return "; rules go in permissions.allow."
	case len(i.directories) > 0:
		return "; the key is permissions.additionalDirectories."
	case len(i.others) > 0:
		return "; the key is " + strings.Join(i.others[0].key, ".") + "."
	}
	return "."
}

// texts reads a list of strings, or one string.
func (i *intent) texts(value gjson.Result) (texts []string) {
	if value.Type == gjson.String {
		return splitRules(value.Str)
	}
	i.unclear = i.unclear || !layers.TextListShape.Fits(value)
	for _, item := range jsondoc.Items(value) {
		texts = append(texts, item.Str)
	}
	return texts
}

func listNamed(word string) (layers.List, bool) {
	at := slices.IndexFunc(layers.Lists[:], func(list layers.List) bool { return layers.MeaningOf(word) == layers.Meaning(list.String()) })
	return layers.List(max(at, 0)), at >= 0
}

// read takes in one key, and reports whether it is meant as a permission setting.
// nested says that it stands under "permissions".
func (i *intent) read(name string, value gjson.Result, nested bool) bool {
	meaning := layers.MeaningOf(name)
	switch list, isList := listNamed(name); {
	case layers.MeansPermissions(name) && value.IsObject():
		for key, member := range jsondoc.Members(value) {
			i.unclear = !i.read(key.Str, member, true) || i.unclear
		}
	case isList && !value.IsBool():
		i.rules[list] = append(i.rules[list], i.texts(value)...)
	case meaning == layers.KeyMode:
		i.mode = layers.GuessMode(value.Str)
		return i.mode != layers.NoMode || name != "mode"
	case meaning == layers.MeansBypass && value.Bool():
		i.mode = layers.Bypass
	case meaning == layers.MeansEditorSwitch:
		i.editorSwitch = value.Bool()
	case meaning == layers.MeansAppState:
		i.appState = true
	case meaning == layers.KeyDirectories:
		i.directories = append(i.directories, i.texts(value)...)
	case meaning == layers.MeansReadDenies:
		i.addRules(layers.Deny, rule.Read, i.texts(value))
	case meaning == layers.MeansSkipWarning:
		i.others = append(i.others, setting{[]string{string(meaning)}, value.Raw})
	case slices.Contains(layers.PermissionKeys, string(meaning)):
		i.readSwitch(string(meaning), value)
	case meaning == "":
		return nested && i.readToolKey(name, value)
	}
	return true
}

func (i *intent) readSwitch(name string, value gjson.Result) {
	shape, raw := layers.PermissionShape(name), value.Raw
	if !shape.Fits(value) {
		raw = rightValue(value, layers.Fault{Want: shape})
	}
	if raw != "" {
		i.others = append(i.others, setting{[]string{layers.KeyPermissions, name}, raw})
	}
}

func (i *intent) addRules(list layers.List, tool string, specs []string) {
	for _, spec := range specs {
		if text := rule.Format(tool, spec); spec == "" || spec == "*" && tool != rule.Edit {
			i.rules[list] = append(i.rules[list], tool)
		} else {
			i.rules[list] = append(i.rules[list], text)
		}
	}
}

// toolNamed reads the invented keys that stand for a tool, such as read or command_execution.
func toolNamed(name string) string {
	switch layers.Spelling(name) {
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
	return layers.Nearest(name, rule.Tools())
}

// listMeant reads true, "allow", "ask" and the like.
func listMeant(value gjson.Result) (layers.List, bool) {
	if value.IsBool() {
		return map[bool]layers.List{true: layers.Allow, false: layers.Deny}[value.Bool()], true
	}
	return listNamed(value.Str)
}

// readToolKey takes the shapes that people bring from other tools:
// "read": {"deny": […]}, "Read:~/x": true, "bash": {"git *": "allow"}, "file_write": "ask".
func (i *intent) readToolKey(name string, value gjson.Result) bool {
	head, spec := name, ""
	if at := strings.IndexAny(name, ":("); at >= 0 {
		head, spec = name[:at], strings.TrimSuffix(name[at+1:], ")")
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
		i.addRules(layers.Allow, tool, i.texts(value))
		return true
	}
	i.unclear = i.unclear || !value.IsObject()
	for key, member := range jsondoc.Members(value) {
		if list, isList := listNamed(key.Str); isList {
			i.addRules(list, tool, i.texts(member))
		} else if list, known := listMeant(member); known {
			i.addRules(list, tool, []string{key.Str})
		} else {
			i.unclear = true
		}
	}
	return true
}

// write puts the intent into f, or into the user's files where f cannot hold it.
func (i *intent) write(p *Plan, f *layers.File) {
	if i.editorSwitch {
		p.OfferBypassIn(p.file(layers.EditorUser))
	}
	if f.Layer.InProject() && !resolve.WorksInProject(i.mode, p.stack.Release) {
		p.StartTerminalIn(i.mode)
	} else if i.mode != layers.NoMode {
		p.SetMode(f, i.mode)
	}
	for _, list := range layers.Lists {
		p.AddRules(f, list, i.rules[list]...)
	}
	p.add(f, []string{layers.KeyPermissions, layers.KeyDirectories}, i.directories...)
	for _, other := range i.others {
		p.edit(f, func(doc *edit.Doc) error {
			if there := doc.Get(other.key...); there.Exists() && there.Raw != other.raw {
				return errors.New(strings.Join(other.key, ".") + " is set twice, to different values; choose one in an editor")
			}
			return doc.Set(other.key, other.raw)
		})
	}
}
