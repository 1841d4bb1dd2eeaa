package guess

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"permtui/layers/jsondoc"
	"permtui/layers/schema"
	"permtui/layers/settings"
)

// RightValue is the JSON that a wrong value at a path of keys clearly stands for, or empty.
func RightValue(value gjson.Result, key ...string) string {
	want := schema.Of(key...)
	right := guessValue(value, want, key)
	if right == "" || !want.Fits(gjson.Parse(right)) {
		return ""
	}
	return right
}

func guessValue(value gjson.Result, want schema.Type, key []string) string {
	text := strings.ToLower(value.String())
	switch {
	case slices.Equal(key, []string{settings.KeyPermissions, settings.KeyMode}):
		return jsondoc.Quote(settings.GuessMode(value.Str).Value())
	case IsLock(want) && slices.Contains([]string{"true", "disable", "disabled", "enforce"}, text):
		return `"disable"`
	case want.Words() != nil:
		return jsondoc.Quote(settings.Nearest(value.Str, want.Words()))
	case want.Kind() == schema.List && value.Type == gjson.String:
		return "[" + strings.Join(jsondoc.QuoteAll(splitRules(value.Str)), ",") + "]"
	case want.Kind() == schema.List && value.Raw == "{}":
		return "[]"
	case want.Kind() == schema.Boolean || want.Kind() == schema.Number:
		if value.Type == gjson.String && gjson.Valid(text) {
			return text
		}
	case slices.Equal(want.Required(), []string{"type", "command"}):
		if command := cmp.Or(value.Str, jsondoc.Find(value, "command").Str); command != "" && len(value.Map()) < 2 {
			return `{"type":"command","command":` + jsondoc.Quote(command) + `}`
		}
	case slices.Equal(key, []string{settings.KeyPermissions}) && isTextList(value):
		return `{"allow":` + value.Raw + `}`
	}
	return ""
}

// IsLock reports whether a type takes nothing but the text "disable".
func IsLock(t schema.Type) bool { return slices.Equal(t.Words(), []string{"disable"}) }

func isTextList(value gjson.Result) bool {
	isOther := func(item gjson.Result) bool { return item.Type != gjson.String }
	return value.IsArray() && !slices.ContainsFunc(value.Array(), isOther)
}

// splitRules separates "Bash(a), Read(b)" at the commas outside parentheses.
func splitRules(text string) (rules []string) {
	depth := 0
	for piece := range strings.FieldsFuncSeq(text, func(r rune) bool {
		depth += strings.Count(string(r), "(") - strings.Count(string(r), ")")
		return r == ',' && depth == 0
	}) {
		rules = append(rules, strings.TrimSpace(piece))
	}
	return rules
}
