package expectation_test

import (
	"encoding/json"
	"strings"
	"testing"

	"permtui/layers/expectation"
)

func FuzzParse(f *testing.F) {
	f.Add(`{"version": 1, "never": ["Read(/.env)"], "runs": ["npm test"]}`)
	f.Add("\ufeff{\"version\": 1,\r\n\"denies\": [\"a\", 1], \"asks\": [\"b\",]}")
	f.Fuzz(func(t *testing.T, text string) {
		set := expectation.Parse(text)
		if set.Faults == nil && !json.Valid([]byte(strings.TrimPrefix(text, "\ufeff"))) {
			t.Error("a broken file passes in silence")
		}
		for _, fault := range set.Faults {
			if fault.Offset < 0 || fault.Offset > len(text) || fault.Cause == "" {
				t.Errorf("got %+v", fault)
			}
		}
	})
}
