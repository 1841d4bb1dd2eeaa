package review

import (
	"maps"
	"slices"
	"strings"

	"permtui/layers"
	"permtui/layers/jsondoc"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
)

// A value is what a key holds, where permtui does not know what the key does.
type value struct {
	resolve.Place
	text    string
	isExtra bool // it stands in a skill, subagent or plugin
}

// A keyID is one key of one file.
type keyID struct{ file, key string }

// ofKeys names each key that has changed, and whose effect permtui does not know.
func (s *sides) ofKeys() (changes []*Change) {
	had, has := s.before.unknownKeys(), s.after.unknownKeys()
	all := maps.Clone(had)
	maps.Copy(all, has)
	byName := func(a, b keyID) int { return strings.Compare(a.file+a.key, b.file+b.key) }
	for _, id := range slices.SortedFunc(maps.Keys(all), byName) {
		was, isOld := had[id]
		is, isNew := has[id]
		what := redact.Text(" has changed")
		switch now := s.filesAfter[id.file]; {
		case was.text == is.text, s.isAbove(all[id].File):
			continue
		case !isNew && all[id].isExtra && (now == nil || !now.Present()):
			continue // the skill or plugin is gone, and all that it brought
		case !isNew:
			what = " was removed"
		case !isOld:
			what = " is new"
		}
		message := "The key " + redact.Show(id.key) + what + ", and permtui does not know what it does"
		changes = append(changes, s.unjudgedAt(all[id].Place, message))
	}
	return changes
}

func (s *side) unknownKeys() map[keyID]value {
	values := map[keyID]value{}
	add := func(f *layers.File, members []settings.Member, isExtra bool) {
		for _, member := range members {
			text := member.Raw
			if f.Format != layers.Markdown {
				text = jsondoc.Canonical(text)
			}
			values[keyID{f.Path, member.Key}] = value{resolve.Place{File: f, Offset: member.Offset}, text, isExtra}
		}
	}
	for _, f := range s.Stack.Files {
		if f.State == layers.Loaded {
			add(f, f.UnknownKeys(), false)
		}
	}
	for _, plugin := range s.Stack.Plugins {
		if s.PluginIsOn(plugin) {
			add(plugin.Files[0], plugin.UnknownKeys, true)
		}
	}
	for _, e := range s.Stack.Extensions {
		add(e.File, e.UnknownKeys, true)
	}
	return values
}
