package reach

import (
	"slices"
	"strings"
	"sync"

	"permtui/layers"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/rule"
)

// A Common makes probers for many projects. It sifts the user's rules once, and not again for each.
type Common struct {
	in      resolve.Situation
	telling func() *sync.Map // the user's rules from which routes are worth drawing
}

// NewCommon takes a project that has no files of its own.
func NewCommon(r *resolve.Resolution, in resolve.Situation) *Common {
	return &Common{in: in, telling: sync.OnceValue(func() *sync.Map {
		p := NewProber(r, in)
		p.admitted = &sync.Map{}
		p.AskAll(Usual(r, SecretFiles{}))
		for _, rules := range p.means().byProgram {
			for _, allow := range rules[:min(len(rules), mostAlike)] {
				p.admitted.Store(allow.Entry, true)
			}
		}
		return p.admitted
	})}
}

// ProberFor is NewProber. Where a project's own files could tell apart what the sieve found alike, it sifts again.
func (c *Common) ProberFor(r *resolve.Resolution) *Prober {
	const worthSifting = 100
	p := NewProber(r, c.in)
	user := r.Stack.File(layers.User)
	if len(user.Rules[settings.Allow]) < worthSifting || slices.ContainsFunc(r.Stack.Files, tellsRulesApart) {
		return p
	}
	telling := c.telling()
	p.skips = func(allow *resolve.Rule) bool {
		if allow.File != user || allow.Tool != rule.Bash || allow.Form == rule.WholeTool {
			return false
		}
		_, isTelling := telling.Load(allow.Entry)
		return !isTelling
	}
	return p
}

func tellsRulesApart(f *layers.File) bool {
	opensEdits := func(entry settings.Entry) bool { return strings.HasPrefix(entry.Text, rule.Edit+"(") }
	return f.Layer.InProject() && (holdsGuards(f) || slices.ContainsFunc(f.Rules[settings.Allow], opensEdits))
}
