package plan

import (
	"strings"

	"permtui/layers"
	"permtui/layers/settings"
)

// RenameKey changes the name of one key of a skill's or subagent's frontmatter.
func (p *Plan) RenameKey(f *layers.File, key settings.Entry, name string) {
	text := p.Current(f).Source()
	if text != f.Source() || !strings.HasPrefix(text[key.Offset:], key.Text) {
		p.Fail(ErrGone)
		return
	}
	p.SetText(f, text[:key.Offset]+name+text[key.Offset+len(key.Text):])
}
