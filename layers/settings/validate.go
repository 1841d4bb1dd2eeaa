package settings

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"permtui/layers/jsondoc"
	"permtui/layers/redact"
)

func (s *Settings) demand(value gjson.Result, shape Shape, path ...string) {
	if value.Exists() && !shape.Fits(value) {
		key := slices.Clone(path)
		s.Faults = append(
			s.Faults,
			Fault{
				Offset: value.Index,
				Key:    key,
				Want:   shape,
				Cause:  redact.Show(strings.Join(key, ".")) + " must be " + shape.String(),
			},
		)
	}
}

func (s *Settings) validate(top, permissions object, size int) {
	for key, value := range top {
		if shape, nullable := topShape(key); !nullable || value.Type != gjson.Null {
			s.demand(value, shape, key)
		}
		if words := choices(key); words != nil && value.Type == gjson.String && !slices.Contains(words, value.Str) {
			s.Faults = append(s.Faults,
				Fault{Offset: value.Index, Key: []string{key}, Cause: key + " must be " + strings.Join(words, " or ")})
		}
	}
	for _, key := range PermissionKeys {
		s.demand(permissions[key], PermissionShape(key), KeyPermissions, key)
	}
	for _, nested := range nestedShapes {
		s.demand(jsondoc.Find(top[nested.path[0]], nested.path[1:]...), nested.shape, nested.path...)
	}
	for plugin, value := range jsondoc.Members(top["enabledPlugins"]) {
		if !value.IsArray() {
			s.demand(value, BoolShape, "enabledPlugins", plugin.Str)
		}
	}
	s.validateGuards(top)
	if size > ClaudeMaxSize {
		s.Faults = append(s.Faults, Fault{Size: true, Cause: "a size over Claude Code's limit of 2 MiB"})
	}
	slices.SortFunc(s.Faults, func(a, b Fault) int { return cmp.Compare(a.Offset, b.Offset) })
}

func (s *Settings) validateGuards(top object) {
	hooks := top[KeyHooks]
	for _, event := range guardEvents {
		s.demand(jsondoc.Find(hooks, event), HookListShape, KeyHooks, event)
		if stray := top[event]; stray.Get("#").Num > 0 {
			s.Faults = append(s.Faults,
				Fault{Offset: stray.Index, Key: []string{event}, Cause: event + ` belongs under "hooks"`})
		}
	}
	if hooks.IsArray() &&
		slices.ContainsFunc(guardEvents, func(event string) bool { return strings.Contains(hooks.Raw, event) }) {
		s.demand(hooks, ObjectShape, KeyHooks)
	}
}

// enforceWhatIsValid is how policy fails: a bad value is dropped or made
// strict, and the rest of the file holds.
func (s *Settings) enforceWhatIsValid(permissions object) {
	if s.Mode.Set && s.Mode.Mode == NoMode {
		s.Mode.Mode = Manual
	}
	for _, list := range Lists {
		if value := permissions[list.String()]; value.Exists() && !value.IsArray() {
			s.Rules[list], s.Rules[Allow] = nil, nil
			if list != Allow {
				s.Directories = nil
			}
		}
	}
}
