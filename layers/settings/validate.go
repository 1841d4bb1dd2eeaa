package settings

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"permtui/layers/jsondoc"
	"permtui/layers/redact"
	"permtui/layers/schema"
)

func (s *Settings) validate(top object, size int) {
	for key, value := range top {
		s.checkType(value, key)
	}
	s.validateDecidingHooks(top)
	s.validateMarketplaces(top)
	s.validatePlugins(top)
	if size > ClaudeMaxSize {
		s.Faults = append(s.Faults, Fault{Size: true, Cause: "a size over Claude Code's limit of 2 MiB"})
	}
	slices.SortFunc(s.Faults, func(a, b Fault) int { return cmp.Compare(a.Offset, b.Offset) })
}

// checkType checks the value at a path of keys against its type.
func (s *Settings) checkType(value gjson.Result, key ...string) {
	for _, wrong := range schema.Check(value, key...) {
		isOldName := slices.Equal(wrong.Key, []string{KeyPermissions, KeyMode}) && s.Mode.Mode != NoMode
		if !isOldName {
			cause := redact.Show(wrong.Name) + " " + redact.Show(wrong.Cause)
			s.Faults = append(s.Faults, Fault{Offset: wrong.Offset, Key: wrong.Key, Want: wrong.Want, Cause: cause})
		}
	}
}

// DecidingHookFaultsInFile returns what is wrong with the hooks that decide calls, in a plugin's file of hooks.
func DecidingHookFaultsInFile(root gjson.Result) []Fault {
	var s Settings
	s.validateDecidingHooks(objectOf(root))
	return s.Faults
}

// DecidingHookFaults is DecidingHookFaultsInFile for the object that lists the events.
func DecidingHookFaults(events gjson.Result) []Fault {
	var s Settings
	for _, event := range decidingEvents {
		if groups := jsondoc.Find(events, event); groups.Type != gjson.Null {
			s.checkType(groups, KeyHooks, event)
		}
	}
	return s.Faults
}

func (s *Settings) validateDecidingHooks(top object) {
	hooks := top[KeyHooks]
	s.Faults = append(s.Faults, DecidingHookFaults(hooks)...)
	for _, event := range decidingEvents {
		if misplaced := top[event]; misplaced.Get("#").Num > 0 {
			cause := event + ` belongs under "hooks"`
			s.Faults = append(s.Faults, Fault{Offset: misplaced.Index, Key: []string{event}, Cause: redact.Show(cause)})
		}
	}
	namesEvent := func(event string) bool { return strings.Contains(hooks.Raw, event) }
	if hooks.IsArray() && slices.ContainsFunc(decidingEvents, namesEvent) {
		cause := redact.Text("hooks must be an object in { }")
		s.Faults = append(s.Faults, Fault{Offset: hooks.Index, Key: []string{KeyHooks}, Cause: cause})
	}
}

// validateMarketplaces finds a kind of source that does not exist. Any other wrong marketplace is merely dropped.
func (s *Settings) validateMarketplaces(top object) {
	const key = "extraKnownMarketplaces"
	for name, marketplace := range jsondoc.Members(top[key]) {
		kind := jsondoc.Find(marketplace, "source", "source")
		var kinds []string
		for _, choice := range schema.Of(key, name.Str, "source").Choices() {
			kinds = append(kinds, choice.Member("source").Words()...)
		}
		if kind.Type == gjson.String && !slices.Contains(kinds, kind.Str) {
			cause := redact.Show(key+"."+name.Str) + ".source.source must be one of " + redact.Show(strings.Join(kinds, ", "))
			s.Faults = append(s.Faults, Fault{Offset: kind.Index, Key: []string{key, name.Str}, Cause: cause})
		}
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

// validatePlugins refuses an object for a plugin, which only the published type admits.
func (s *Settings) validatePlugins(top object) {
	const key = "enabledPlugins"
	for name, value := range jsondoc.Members(top[key]) {
		if value.IsObject() {
			cause := redact.Show(key+"."+name.Str) + " must be true or false"
			s.Faults = append(s.Faults, Fault{Offset: value.Index, Key: []string{key, name.Str}, Cause: cause})
		}
	}
}
