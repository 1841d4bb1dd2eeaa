package layers

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"permtui/layers/jsondoc"
	"permtui/layers/launchfile"
	"permtui/layers/redact"
	"permtui/layers/settings"
)

// addSettings takes JSON, or the path of a file that holds it.
func (r *siteReader) addSettings(value launchfile.Word, layer Layer) {
	text := strings.TrimSpace(value.Text)
	var f *File
	switch {
	case text == "":
		return
	case strings.HasPrefix(text, "{") && r.areSettingsKnown(value):
		value.Text = launchfile.AsWritten(text, func(written string) string { return jsondoc.Inside(jsondoc.Quote(written)) })
		f = r.embedded(value, layer, ClaudeJSON)
	case !launchfile.IsKnown(text):
		r.doubt(value)
		return
	default:
		f = r.named(text).as(layer, ClaudeJSON)
	}
	note := launchfile.Note{Offset: value.Offset, Value: cmp.Or(f.text, text)}
	switch {
	case f.State == Rejected:
		note.Text = "its settings do not load because of a mistake: " + f.Faults[0].Cause
		r.Faults = append(r.Faults, note)
	case f.State != Loaded:
		note.Text = "its settings file " + redact.Show(text) + " is not one that permtui can read from the repository"
		r.Doubts = append(r.Doubts, note)
		return
	}
	r.Files = append(slices.DeleteFunc(r.Files, func(other *File) bool { return other.Layer == layer }), f)
}

// areSettingsKnown lets a model or a variable, such as a token, come from an expression.
func (r *siteReader) areSettingsKnown(value launchfile.Word) bool {
	if launchfile.IsKnown(value.Text) || settings.LimitPassed(value.Text) != "" {
		return true
	}
	if value.MayBeHijacked() {
		return false
	}
	for key, member := range jsondoc.Members(jsondoc.Root(value.Text)) {
		if key.Str != "env" && key.Str != "model" && !launchfile.IsKnown(key.Raw+member.Raw) {
			return false
		}
	}
	return gjson.Valid(value.Text)
}

// embedded makes a file of JSON that stands within the site's own file, and keeps its line numbers.
func (r *siteReader) embedded(value launchfile.Word, layer Layer, format Format) *File {
	start := r.entriesAt(value, []string{"{"})[0].Offset
	f := &File{Layer: layer, Format: format, Path: r.File.Path, Real: r.File.Real}
	return f.WithBytes(strings.Repeat("\n", r.File.Line(start)-1) + value.Text)
}
