// Package edit changes JSON text by splicing, so that comments, order,
// indentation, line ends and a byte-order mark all survive.
//
// sjson would be the library for this, but it corrupts a file that has comments, as an editor's settings do.
package edit

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"permtui/layers/jsondoc"
)

// A Doc is JSON text under edit. Of equal keys, every method means the last.
type Doc struct {
	Text    string
	dialect jsondoc.Dialect
}

// ErrInvalid refuses text that is not a JSON object: splicing it could destroy it.
var ErrInvalid = errors.New("it does not parse, so it must be repaired first")

// Open starts editing text. Blank text becomes an empty object.
func Open(text string, dialect jsondoc.Dialect) (*Doc, error) {
	d := &Doc{text, dialect}
	plain := jsondoc.Plain(text, dialect)
	if jsondoc.Blank(plain) {
		if rest := strings.TrimPrefix(text, jsondoc.ByteOrderMark); rest != "" && !strings.HasSuffix(rest, "\n") {
			d.Text += d.lineEnd()
		}
		d.Text += "{}" + d.lineEnd()
	} else if !gjson.Valid(plain) || !jsondoc.Root(plain).IsObject() ||
		dialect == jsondoc.Commented && hasLoneComma(text) {
		return nil, ErrInvalid
	}
	return d, nil
}

// hasLoneComma finds [,] and {,}, which pass for a trailing comma until a value is added.
func hasLoneComma(text string) bool {
	var last jsondoc.Kind
	for token := range jsondoc.Tokens(text) {
		if token.Kind == jsondoc.Comma && last == jsondoc.Open {
			return true
		} else if token.Kind != jsondoc.Comment {
			last = token.Kind
		}
	}
	return false
}

// Get returns the value at path.
func (d *Doc) Get(path ...string) gjson.Result {
	return jsondoc.Find(jsondoc.Root(jsondoc.Plain(d.Text, d.dialect)), path...)
}

// Set puts raw JSON at path, making any objects on the way.
func (d *Doc) Set(path []string, raw string) error {
	parent := d.Get()
	for i, key := range path {
		if !parent.IsObject() {
			return fmt.Errorf("%s is not an object", strings.Join(path[:i], "."))
		}
		value := jsondoc.Find(parent, key)
		if !value.Exists() {
			for _, inner := range slices.Backward(path[i+1:]) {
				raw, _ = sjson.SetRaw("{}", gjson.Escape(inner), raw) // it fails only for an empty key
			}
			d.insert(parent, jsondoc.Quote(key)+": ", raw)
			return nil
		}
		parent = value
	}
	text := d.layOut(raw, d.indentAt(parent.Index))
	d.splice(jsondoc.Splice{Start: parent.Index, End: parent.Index + len(parent.Raw), Text: text})
	return nil
}

// Append adds raw JSON values to the list at path, making it if need be.
func (d *Doc) Append(path []string, raws ...string) error {
	switch list := d.Get(path...); {
	case len(raws) == 0:
	case !list.Exists():
		return d.Set(path, "["+strings.Join(raws, ",")+"]")
	case !list.IsArray():
		return fmt.Errorf("%s is not a list", strings.Join(path, "."))
	default:
		d.insert(list, "", raws...)
	}
	return nil
}

// Delete removes the key at path, with any duplicates that would otherwise take its place.
func (d *Doc) Delete(path []string) { d.DeleteKeys(path[:len(path)-1], path[len(path)-1:]) }

// DeleteKeys removes several keys of the object at path in one pass.
func (d *Doc) DeleteKeys(path, names []string) {
	parent := d.Get(path...)
	d.remove(parent, placesOfKeys(parent, names...))
}

// DeleteDuplicates removes all but the last of the keys at path.
func (d *Doc) DeleteDuplicates(path []string) {
	parent := d.Get(path[:len(path)-1]...)
	if places := placesOfKeys(parent, path[len(path)-1]); places != nil {
		d.remove(parent, places[:len(places)-1])
	}
}

// placesOfKeys gives the position of each member of an object that has one of names.
func placesOfKeys(object gjson.Result, names ...string) (places []int) {
	isNamed := map[string]bool{}
	for _, name := range names {
		isNamed[name] = true
	}
	at := 0
	for key := range jsondoc.Members(object) {
		if isNamed[key.Str] {
			places = append(places, at)
		}
		at++
	}
	return places
}

func (d *Doc) remove(container gjson.Result, places []int) {
	with := map[int][]string{}
	for _, at := range places {
		with[at] = nil
	}
	d.replace(container, with)
}

// Replace changes items of the list at path, by position: each becomes its raw
// JSON values, so none removes it.
func (d *Doc) Replace(path []string, with map[int][]string) { d.replace(d.Get(path...), with) }

func (d *Doc) splice(splices ...jsondoc.Splice) { d.Text = jsondoc.Apply(d.Text, splices...) }

// Merge puts a value at path. It joins two lists, merges two objects, and refuses to overwrite any other value.
func (d *Doc) Merge(path []string, value gjson.Result) error {
	switch there := d.Get(path...); {
	case there.IsArray() && value.IsArray():
		var items []string
		for _, item := range jsondoc.Items(value) {
			items = append(items, item.Raw)
		}
		return d.Append(path, items...)
	case there.IsObject() && value.IsObject():
		for key, member := range jsondoc.Members(value) {
			if err := d.Merge(append(slices.Clip(path), key.Str), member); err != nil {
				return err
			}
		}
		return nil
	case there.Exists() && there.Raw != value.Raw:
		return errors.New(strings.Join(path, ".") + " is set twice, to different values. Choose one in an editor")
	}
	return d.Set(path, value.Raw)
}

// Move puts the value at one path at another.
func (d *Doc) Move(from, to []string) error {
	err := d.Merge(to, d.Get(from...))
	d.Delete(from)
	return err
}
