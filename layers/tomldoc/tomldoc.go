// Package tomldoc finds the permission keys of another agent's TOML file, each with its byte offset.
package tomldoc

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"permtui/layers/jsondoc"
)

// A Value is one permission key. Other keys, such as a provider's, never leave the file.
type Value struct {
	Key    []string // with an item's number where it lies in a list of tables
	Text   string
	List   []string
	IsBool bool
	Offset int
}

// Values are a file's permission keys, in order.
type Values []Value

// Name is the value's own key.
func (v *Value) Name() string { return v.Key[len(v.Key)-1] }

// On reports whether the value is true.
func (v *Value) On() bool { return v != nil && v.IsBool && v.Text == "true" }

// At returns the value at key, or nil.
func (vs Values) At(key ...string) *Value {
	if at := slices.IndexFunc(vs, func(v Value) bool { return slices.Equal(v.Key, key) }); at >= 0 {
		return &vs[at]
	}
	return nil
}

// Under returns the values whose key starts with prefix.
func (vs Values) Under(prefix ...string) (values []*Value) {
	for i := range vs {
		if key := vs[i].Key; len(key) > len(prefix) && slices.Equal(key[:len(prefix)], prefix) {
			values = append(values, &vs[i])
		}
	}
	return values
}

// TopKeys are the other agents' permission keys that work only above the first table header.
var TopKeys = []string{
	"approval_policy", "approvals_reviewer", "sandbox_mode", "default_permissions", "default_permission_mode",
	"default_plan_mode",
}

func isPermissionKey(key []string) bool {
	switch key[0] {
	case "permission", "permissions", "sandbox_workspace_write", "approval_policy", "profile",
		"project_root_markers", "workspace":
		return true
	}
	name := key[len(key)-1]
	return strings.HasPrefix(key[0], "allowed_") || slices.Contains(TopKeys, name) || name == "trust_level"
}

// Parse returns the values, or else the line of a mistake. Nothing else is told of it: it may hold a secret.
func Parse(source string) (values Values, faultyLine int) {
	text := []byte(jsondoc.Plain(source, jsondoc.Strict))
	// Only decoding finds a repeated key.
	err := toml.Unmarshal(text, new(map[string]any))
	if err != nil {
		faultyLine = 1
		if place, located := errors.AsType[*toml.DecodeError](err); located {
			faultyLine, _ = place.Position()
		}
		return nil, faultyLine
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
			values.takeKeyValue(table, node)
		}
	}
	return values, 0
}

func keyOf(parent []string, node *unstable.Node) (key []string, offset int) {
	key = slices.Clone(parent)
	for parts := node.Key(); parts.Next(); {
		key = append(key, string(parts.Node().Data))
		offset = int(parts.Node().Raw.Offset)
	}
	return key, offset
}

func (vs *Values) takeKeyValue(table []string, pair *unstable.Node) {
	key, offset := keyOf(table, pair)
	vs.takeValue(key, offset, pair.Value())
}

func (vs *Values) takeValue(key []string, offset int, node *unstable.Node) {
	value := Value{Key: key, Text: string(node.Data), IsBool: node.Kind == unstable.Bool, Offset: offset}
	for items, n := node.Children(), 0; items.Next(); n++ {
		switch item := items.Node(); item.Kind {
		case unstable.KeyValue:
			vs.takeKeyValue(key, item)
		case unstable.InlineTable:
			vs.takeValue(append(slices.Clone(key), strconv.Itoa(n)), offset, item)
		default:
			value.List = append(value.List, string(item.Data))
		}
	}
	if node.Kind != unstable.InlineTable && isPermissionKey(key) {
		*vs = append(*vs, value)
	}
}
