package settings

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"permtui/layers/jsondoc"
)

// A Tuning is one value of the sandbox's or auto mode's settings that is no [Switch]. A list gives one for each item.
type Tuning struct {
	Key    string // with dots between its parts
	Value  string // as JSON; mask it before display
	Offset int
	// Permits and Guards say whether having it can let more run, and less.
	Permits, Guards bool
}

// tunedKeys are the top-level keys that hold tunings.
var tunedKeys = []string{KeySandbox, KeyAutoMode, string(MeansSkipWarning)}

// guardingKeys restrict where they are true or list something. Any other key permits.
var guardingKeys = []string{
	"denyRead", "denyWrite", "deniedDomains", "failIfUnavailable", "allowManagedDomainsOnly", "allowManagedReadPathsOnly",
	"strictAllowlist",
}

func (s *Settings) readTunings(top object) {
	for _, key := range tunedKeys {
		if top[key].Exists() {
			s.addTunings([]string{key}, top[key])
		}
	}
}

func (s *Settings) addTunings(key []string, value gjson.Result) {
	isSwitch := slices.ContainsFunc(switches[:], func(facts SwitchFacts) bool { return slices.Equal(facts.Key, key) })
	switch {
	case isSwitch:
	case value.IsObject():
		for name, member := range jsondoc.Members(value) {
			s.addTunings(append(slices.Clip(key), name.Str), member)
		}
	case value.IsArray():
		for _, item := range jsondoc.Items(value) {
			s.addTunings(key, item)
		}
	default:
		guards := slices.Contains(guardingKeys, key[len(key)-1]) == (value.Type != gjson.False)
		// A list for auto mode takes the place of the built-in one, so it can work either way.
		eitherWay := key[0] == KeyAutoMode
		s.Tunings = append(s.Tunings, Tuning{
			Key:     strings.Join(key, "."),
			Value:   value.Raw,
			Offset:  value.Index,
			Permits: !guards || eitherWay,
			Guards:  guards || eitherWay,
		})
	}
}
