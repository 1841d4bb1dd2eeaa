package edit_test

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"permtui/fixes/edit"
	"permtui/layers/jsondoc"
	"permtui/layers/layerstest"
)

func init() {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.nofailfile", "true")
	_ = flag.Set("rapid.checks", "3000")
}

func TestEditsLookHandMade(t *testing.T) {
	t.Parallel()
	key := []string{"p", "a"}
	set := func(d *edit.Doc) error { return d.Set(key, `"x"`) }
	add := func(d *edit.Doc) error { return d.Append(key, `"x"`) }
	remove := func(at int) func(*edit.Doc) error {
		return func(d *edit.Doc) error { d.Replace(key, map[int][]string{at: nil}); return nil }
	}
	for _, c := range []struct {
		change        func(*edit.Doc) error
		before, after string
	}{
		{set, "", "{\n  \"p\": {\n    \"a\": \"x\"\n  }\n}\n"},
		{set, "// c", "// c\n{\n  \"p\": {\n    \"a\": \"x\"\n  }\n}\n"},
		{set, "{\r\n\t\"b\": 1 // c\r\n}", "{\r\n\t\"b\": 1, // c\r\n\t\"p\": {\r\n\t\t\"a\": \"x\"\r\n\t}\r\n}"},
		{set, `{"p":{"a":1},"p":{"a":2}}`, `{"p":{"a":1},"p":{"a":"x"}}`},
		{add, "{\n    \"p\": {\n        \"a\": []\n    },\n}",
			"{\n    \"p\": {\n        \"a\": [\n            \"x\"\n        ]\n    },\n}"},
		{add, "{\n \"p\": { \"a\": [\"b\"] }\n}", "{\n \"p\": { \"a\": [\"b\", \"x\"] }\n}"},
		{remove(0), `{"p": {"a": ["b", "c"]}}`, `{"p": {"a": ["c"]}}`},
		{remove(1), `{"p": {"a": [ "b", "c" ]}}`, `{"p": {"a": [ "b" ]}}`},
		{remove(1), "{\"p\": {\"a\": [\n  1, // one\n  2\n]}}", "{\"p\": {\"a\": [\n  1 // one\n]}}"},
		{remove(0), "{\"p\": {\"a\": [\n  1\n]}}", `{"p": {"a": []}}`},
	} {
		doc, err := edit.Open(c.before, jsondoc.Commented)
		layerstest.Must(t, err)
		layerstest.Must(t, c.change(doc))
		if doc.Text != c.after {
			t.Errorf("%q became %q, want %q", c.before, doc.Text, c.after)
		}
	}
}

func TestInvalidTextIsNeverEdited(t *testing.T) {
	t.Parallel()
	for _, text := range []string{`{"a": 1`, `[]`, `{"a": 1,}`, "// c\n{}"} {
		if _, err := edit.Open(text, jsondoc.Strict); !errors.Is(err, edit.ErrInvalid) {
			t.Errorf("%q: %v", text, err)
		}
	}
}

// document writes a settings file in a random manner.
func document(t *rapid.T) string {
	eol := rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "eol")
	step := rapid.SampledFrom([]string{"  ", "    ", "\t"}).Draw(t, "indent")
	commented := rapid.Bool().Draw(t, "commented")
	serial := 0
	comment := func(form string) string {
		serial++
		if !commented || rapid.IntRange(0, 3).Draw(t, "comment") > 0 {
			return ""
		}
		return fmt.Sprintf(form, serial)
	}
	var container func(depth int, object bool) string
	container = func(depth int, object bool) string {
		brackets := map[bool]string{true: "{}", false: "[]"}[object]
		spread := rapid.IntRange(0, 3).Draw(t, "spread") > 0
		n := rapid.IntRange(0, 3).Draw(t, "items")
		text := brackets[:1]
		for i := range n {
			if spread {
				text += eol + strings.Repeat(step, depth+1)
			}
			value := fmt.Sprintf(`"v%d, é"`, serial)
			if object {
				key := rapid.SampledFrom([]string{"p", "list", "a.b", "other"}).Draw(t, "key")
				if key == "list" || key == "p" && depth == 0 {
					value = container(depth+1, key == "p")
				}
				value = fmt.Sprintf("%q: %s", key, value)
			}
			text += comment("/* c%d, */ ") + value
			if i < n-1 || commented && rapid.Bool().Draw(t, "trailing comma") {
				text += ","
			}
			if spread {
				text += comment(` // c%d "p": 1,`)
			}
		}
		if spread {
			text += eol + strings.Repeat(step, depth)
		}
		return text + brackets[1:]
	}
	return rapid.SampledFrom([]string{"", jsondoc.ByteOrderMark}).
		Draw(t, "mark") +
		container(0, true) + rapid.SampledFrom([]string{"", eol}).
		Draw(t, "end")
}

// meaning decodes as JavaScript does: into a map, the last of equal keys wins.
func meaning(text string) (value map[string]any, err error) {
	err = json.Unmarshal([]byte(jsondoc.Plain(text, jsondoc.Commented)), &value)
	return value, err
}

func isSubsequence(short, long string) bool {
	for i := 0; i < len(long) && short != ""; i++ {
		if long[i] == short[0] {
			short = short[1:]
		}
	}
	return short == ""
}

func TestNoByteChangesOutsideTheEdit(t *testing.T) {
	t.Parallel()
	comments := regexp.MustCompile(`c\d+`)
	rapid.Check(t, func(t *rapid.T) {
		before := document(t)
		want, _ := meaning(before)
		doc, err := edit.Open(before, jsondoc.Commented)
		if err != nil {
			t.Fatal(err)
		}
		inner, _ := want["p"].(map[string]any)
		list, _ := inner["list"].([]any)
		old, grows := doc.Get("p", "a.b"), true
		put := func(key string, value any) {
			if inner == nil {
				inner = map[string]any{}
				want["p"] = inner
			}
			inner[key] = value
		}
		switch action := rapid.IntRange(0, 3).Draw(t, "action"); {
		case action == 0:
			put("a.b", "<&>")
			err = doc.Set([]string{"p", "a.b"}, jsondoc.Quote("<&>"))
			if old.Exists() { // a replaced value is the only change
				before = before[:old.Index] + before[old.Index+len(old.Raw):]
			}
		case action == 1:
			put("list", append(list, "x", "y"))
			err = doc.Append([]string{"p", "list"}, `"x"`, `"y"`)
		case action == 2 || len(list) == 0:
			delete(inner, "a.b")
			doc.Delete([]string{"p", "a.b"})
			grows = false
		default:
			from := rapid.IntRange(0, len(list)-1).Draw(t, "from")
			doc.Replace([]string{"p", "list"}, map[int][]string{from: nil, len(list) - 1: nil})
			put("list", slices.Delete(list[:len(list)-1], from, min(from+1, len(list)-1)))
			grows = false
		}
		got, parseErr := meaning(doc.Text)
		switch {
		case err != nil || parseErr != nil || !reflect.DeepEqual(got, want):
			t.Fatalf("%q became %q: %v, %v", before, doc.Text, err, parseErr)
		case grows && !isSubsequence(before, doc.Text), !grows && !isSubsequence(doc.Text, before):
			t.Fatalf("%q became %q: other bytes changed", before, doc.Text)
		case !slices.Equal(comments.FindAllString(before, -1), comments.FindAllString(doc.Text, -1)):
			t.Fatalf("%q became %q: a comment was lost", before, doc.Text)
		case strings.Contains(before, "\r\n") && strings.Count(doc.Text, "\n") != strings.Count(doc.Text, "\r\n"):
			t.Fatalf("%q became %q: mixed line ends", before, doc.Text)
		case strings.Count(doc.Text, "\n")-strings.Count(before, "\n") > 7, !grows && len(before)-len(doc.Text) > 130:
			t.Fatalf("%q became %q: too large a change", before, doc.Text)
		}
	})
}

func FuzzEdit(f *testing.F) {
	f.Add("{\"p\": {\"a\": [1, /*c*/ 2,], \"b\": 1} // d\n}", true)
	f.Add("\ufeff{\r\n\t\"p\": {}\r\n}", false)
	f.Fuzz(func(t *testing.T, text string, commented bool) {
		if jsondoc.NestsDeeper(text, 200) {
			return
		}
		if _, mended := jsondoc.Diagnose(text); mended != "" && !commented {
			text = mended
		}
		doc, err := edit.Open(text, jsondoc.Dialect(commented))
		if err != nil || doc.Append([]string{"p", "a"}, `"x"`, `"y"`) != nil || doc.Set([]string{"p", "c"}, "true") != nil {
			return
		}
		doc.Delete([]string{"p", "b"})
		doc.Replace([]string{"p", "a"}, map[int][]string{0: nil})
		items := doc.Get("p", "a").Array()
		if _, err := edit.Open(doc.Text, jsondoc.Dialect(commented)); err != nil || items[len(items)-1].Str != "y" ||
			!doc.Get("p", "c").Bool() ||
			doc.Get("p", "b").Exists() {
			t.Errorf("%q became %q", text, doc.Text)
		}
	})
}
