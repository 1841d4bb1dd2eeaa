package report

import (
	"permtui/layers/launchfile"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/launch"
)

type launchJSON struct {
	Name redact.Text `json:"name"`
	placeJSON
	Job       redact.Text                        `json:"job"`
	Kind      string                             `json:"kind"`
	Surface   string                             `json:"surface"`
	Mode      settings.Mode                      `json:"mode"`
	Audience  string                             `json:"audience"`
	Rules     map[settings.List][]launchRuleJSON `json:"rules"`
	Judged    bool                               `json:"judged"`
	NotJudged []redact.Text                      `json:"unjudged"`
	Loads     []redact.Text                      `json:"loads"`
}

type launchRuleJSON struct {
	*ruleJSON
	Added bool `json:"added"`
}

func launchOf(l *launch.Launch) launchJSON {
	site := l.Site
	textOf := func(note launchfile.Note) redact.Text { return note.Text }
	out := launchJSON{
		Name:      site.Shown(),
		placeJSON: placeOf(l.Stack, site.File, site.Offset),
		Job:       redact.Show(site.Job),
		Kind:      site.Kind.String(),
		Surface:   l.In.Surface.ID(),
		Mode:      l.Start().Mode,
		Audience:  site.Audience.String(),
		Rules:     map[settings.List][]launchRuleJSON{},
		Judged:    l.IsJudged(),
		NotJudged: mapped(site.Doubts, textOf),
		Loads:     mapped(site.Loads, textOf),
	}
	for _, list := range settings.Lists {
		out.Rules[list] = mapped(l.OwnRules(list), func(each *resolve.Rule) launchRuleJSON {
			return launchRuleJSON{ruleOf(l.Stack, each), l.IsAdded(each)}
		})
	}
	return out
}
