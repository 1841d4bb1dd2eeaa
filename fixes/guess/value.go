package guess

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"permtui/layers/jsondoc"
	"permtui/layers/settings"
)

// RightValue is the JSON that a wrong value clearly stands for, or empty.
func RightValue(value gjson.Result, fault settings.Fault) string {
	text := strings.ToLower(value.String())
	switch fault.Want {
	case settings.ModeShape:
		if mode := settings.GuessMode(value.Str); mode != settings.NoMode {
			return jsondoc.Quote(mode.Value())
		}
	case settings.LockShape:
		if slices.Contains([]string{"true", "disable", "disabled", "enforce"}, text) {
			return `"disable"`
		}
	case settings.ListShape, settings.TextListShape:
		if value.Type == gjson.String {
			return "[" + strings.Join(jsondoc.QuoteAll(splitRules(value.Str)), ",") + "]"
		}
		if value.Raw == "{}" {
			return "[]"
		}
	case settings.BoolShape:
		if text == "true" || text == "false" {
			return text
		}
	case settings.CountShape:
		if n, err := strconv.Atoi(value.Str); err == nil && n > 0 {
			return strconv.Itoa(n)
		}
	case settings.CommandShape:
		if command := cmp.Or(value.Str, jsondoc.Find(value, "command").Str); command != "" && len(value.Map()) < 2 {
			return `{"type":"command","command":` + jsondoc.Quote(command) + `}`
		}
	case settings.ObjectShape:
		if fault.Key[0] == settings.KeyPermissions && settings.TextListShape.Fits(value) {
			return `{"allow":` + value.Raw + `}`
		}
	}
	return ""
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
