// Package schema knows the types of Claude Code's settings and of hooks' output, and the parameters of its tools.
//
// settings.txt and tools.txt are generated from the published types; quirks.txt says where the real program
// departs from them. hook_output.json, the type of what a hook prints, is kept by hand. Start with [Check].
package schema

import (
	_ "embed"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"permtui/layers/jsondoc"
)

var (
	//go:embed settings.txt
	settingsTable string
	//go:embed tools.txt
	toolTable string
)

// lineOf returns what follows a name in a table. Most runs need a few lines, so no table is parsed whole.
func lineOf(table, name string) string {
	if strings.ContainsAny(name, " \n") {
		return ""
	}
	_, rest, _ := strings.Cut(table, "\n"+name+" ")
	rest, _, _ = strings.Cut(rest, "\n")
	return rest
}

// Parameters lists a tool's parameters. It is empty for a tool that has none, or whose input is not published.
func Parameters(tool string) []string {
	return strings.Fields(lineOf(toolTable, tool))
}

// Keys yields the top-level keys of a settings file.
func Keys(yield func(key string) bool) {
	for line := range strings.Lines(settingsTable) {
		key, _, _ := strings.Cut(line, " ")
		if key != "#" && !yield(key) {
			return
		}
	}
}

// A Type is what Claude Code demands of the value at one path. The zero value admits anything.
type Type struct {
	path   string // as in quirks.txt
	schema gjson.Result
	source string // the "source" of the object that holds the value, if it has one
}

// Of returns the type at a path of keys.
func Of(key ...string) Type {
	line := lineOf(settingsTable, key[0])
	t := Type{path: key[0], schema: gjson.Parse(line)}
	for _, name := range key[1:] {
		t = t.Member(name)
	}
	return t
}

// Member is the type of one key of an object.
func (t Type) Member(name string) Type {
	if named := jsondoc.Find(t.schema, "properties", name); named.Exists() {
		return Type{path: t.path + "." + name, schema: named}
	}
	return Type{path: t.path + ".*", schema: t.schema.Get("additionalProperties")}
}

// Item is the type of a list's items.
func (t Type) Item() Type { return Type{path: t.path + ".*", schema: t.schema.Get("items")} }

// Choices lists the types of which a value may have any one. Most types are their own only choice.
func (t Type) Choices() (choices []Type) {
	for _, choice := range t.schema.Get("anyOf").Array() {
		choices = append(choices, Type{t.path, choice, t.source})
	}
	if choices == nil {
		return []Type{t}
	}
	return choices
}

// Members yields an object's keys with their types. "*" stands for any other key.
func (t Type) Members(yield func(string, Type) bool) {
	for name := range jsondoc.Members(t.schema.Get("properties")) {
		if !yield(name.Str, t.Member(name.Str)) {
			return
		}
	}
	if t.schema.Get("additionalProperties").Exists() {
		yield("*", t.Member("*"))
	}
}

// Required lists the keys that an object must have.
func (t Type) Required() []string { return texts(t.schema.Get("required")) }

// Words lists the values of a type that takes only certain ones.
func (t Type) Words() []string { return texts(t.schema.Get("enum")) }

func texts(list gjson.Result) (all []string) {
	for _, item := range list.Array() {
		all = append(all, item.String())
	}
	return all
}

// A Kind is a sort of JSON value.
type Kind string

// The kinds, as JSON Schema names them.
const (
	AnyKind Kind = ""
	Text    Kind = "string"
	Number  Kind = "number"
	Boolean Kind = "boolean"
	List    Kind = "array"
	Object  Kind = "object"
	null    Kind = "null"
)

// Kind is AnyKind for a type with Words or with several Choices.
func (t Type) Kind() Kind { return Kind(t.schema.Get("type").Str) }

func kindOf(value gjson.Result) Kind {
	switch {
	case value.Type == gjson.String:
		return Text
	case value.Type == gjson.Number:
		return Number
	case value.IsBool():
		return Boolean
	case value.IsArray():
		return List
	case value.IsObject():
		return Object
	}
	return null
}

// String says what a value must be, for people.
func (t Type) String() string {
	var ways []string
	if choices := t.Choices(); len(choices) > 1 {
		for _, choice := range choices {
			ways = append(ways, choice.String())
		}
	}
	for _, word := range t.Words() {
		ways = append(ways, strconv.Quote(word))
	}
	ways = slices.Compact(ways)
	if len(ways) > 1 {
		return strings.Join(ways[:len(ways)-1], ", ") + " or " + ways[len(ways)-1]
	}
	if len(ways) == 1 {
		return ways[0]
	}
	return t.describeKind()
}

func (t Type) describeKind() string {
	switch t.Kind() {
	case Text:
		return t.describeText()
	case Number:
		return t.describeNumber()
	case Boolean:
		return "true or false"
	case List:
		if t.Item().Kind() == Text && !t.Item().has(dropped) {
			return "a list of strings"
		}
		return "a list in [ ]"
	case Object:
		if t.Required() != nil {
			return "an object with " + strings.Join(t.Required(), " and ")
		}
		return "an object in { }"
	}
	return "anything"
}

func (t Type) describeText() string {
	switch {
	case t.has(filled):
		return "text that is not empty"
	case t.has(address):
		return "a full URL, such as https://example.com/a"
	case t.has(npmPackage):
		return "the name of an npm package, with no version"
	}
	return "text in quotes"
}

func (t Type) describeNumber() string {
	words := "a number"
	if t.has(whole) {
		words = "a whole number"
	}
	switch {
	case t.has(port):
		return words + " from 1 to 65535"
	case t.has(fraction) && t.has(positive):
		return words + " above 0, up to 1"
	case t.has(fraction):
		return words + " from 0 to 1"
	case t.has(positive):
		return words + " above 0"
	case t.has(unsigned):
		return words + " from 0 up"
	}
	return words
}
