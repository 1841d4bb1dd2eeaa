package layers

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"permtui/layers/jsondoc"
)

// A Value is one permission key of a TOML file. Other keys, such as a provider's, never leave the file.
type Value struct {
	Key    []string // with an item's number where it lies in a list of tables
	Text   string
	List   []string
	IsBool bool
	Offset int
}

// Name is the value's own key.
func (v *Value) Name() string { return v.Key[len(v.Key)-1] }

// On reports whether the value is true.
func (v *Value) On() bool { return v != nil && v.IsBool && v.Text == "true" }

// Value returns the value at key, or nil.
func (f *File) Value(key ...string) *Value {
	if at := slices.IndexFunc(f.Values, func(v Value) bool { return slices.Equal(v.Key, key) }); at >= 0 {
		return &f.Values[at]
	}
	return nil
}

// ValuesUnder returns the values whose key starts with prefix.
func (f *File) ValuesUnder(prefix ...string) (values []*Value) {
	for i := range f.Values {
		if key := f.Values[i].Key; len(key) > len(prefix) && slices.Equal(key[:len(prefix)], prefix) {
			values = append(values, &f.Values[i])
		}
	}
	return values
}

// TopKeys are the other agents' permission keys that work only above the first table header.
var TopKeys = []string{"approval_policy", "approvals_reviewer", "sandbox_mode", "default_permissions", "default_permission_mode", "default_plan_mode"}

func isPermissionKey(key []string) bool {
	switch key[0] {
	case "permission", "permissions", "sandbox_workspace_write", "approval_policy", "profile", "project_root_markers", "workspace":
		return true
	}
	name := key[len(key)-1]
	return strings.HasPrefix(key[0], "allowed_") || slices.Contains(TopKeys, name) || name == "trust_level"
}

func (f *File) parseTOML() {
	text := []byte(jsondoc.Plain(f.text, jsondoc.Strict))
	if !f.withinLimits() {
		return
	}
	// Only decoding finds a repeated key. Its message may quote the file, so it is not passed on.
	if err := toml.Unmarshal(text, new(map[string]any)); err != nil {
		fault := Fault{Cause: "TOML that does not parse, or a key given twice"}
		if place, located := errors.AsType[*toml.DecodeError](err); located {
			line, _ := place.Position()
			fault.Offset = f.lines()[min(line, len(f.lines()))-1]
		}
		f.reject(fault)
		return
	}
	var parser unstable.Parser
	var table []string
	for parser.Reset(text); parser.NextExpression(); {
		switch node := parser.Expression(); node.Kind {
		case unstable.Table:
			table, _ = keyOf(nil, node)
		case unstable.ArrayTable:
			var offset int
			table, offset = keyOf(nil, node)
			table = append(table, strconv.Itoa(offset))
		case unstable.KeyValue:
			f.takeKeyValue(table, node)
		}
	}
}

func keyOf(parent []string, node *unstable.Node) (key []string, offset int) {
	key = slices.Clone(parent)
	for parts := node.Key(); parts.Next(); {
		key, offset = append(key, string(parts.Node().Data)), int(parts.Node().Raw.Offset)
	}
	return key, offset
}

func (f *File) takeKeyValue(table []string, pair *unstable.Node) {
	key, offset := keyOf(table, pair)
	f.takeValue(key, offset, pair.Value())
}

func (f *File) takeValue(key []string, offset int, node *unstable.Node) {
	value := Value{Key: key, Text: string(node.Data), IsBool: node.Kind == unstable.Bool, Offset: offset}
	for items, n := node.Children(), 0; items.Next(); n++ {
		switch item := items.Node(); item.Kind {
		case unstable.KeyValue:
			f.takeKeyValue(key, item)
		case unstable.InlineTable:
			f.takeValue(append(slices.Clone(key), strconv.Itoa(n)), offset, item)
		default:
			value.List = append(value.List, string(item.Data))
		}
	}
	if node.Kind != unstable.InlineTable && isPermissionKey(key) {
		f.Values = append(f.Values, value)
	}
}
