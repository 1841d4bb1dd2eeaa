package project

import (
	"slices"

	"permtui/layers/redact"
	"permtui/resolve"
	"permtui/resolve/reach"
)

// An Exposure is the level of each usual target.
type Exposure struct {
	Prober     *reach.Prober
	Targets    []*reach.Target
	Levels     []reach.Level
	IsCutShort bool // not every folder was searched for secret files
	IsIndirect bool // the usual calls are stopped for every target that is open
}

// Exposure is what Claude can do without asking in the starting mode.
func (c *Checked) Exposure(effort reach.Effort) *Exposure {
	prober := reach.NewProber(c.Resolution, resolve.Situation{Surface: c.Source.Surface})
	return exposureOf(prober, reach.FindSecrets(c.Resolution, effort))
}

func exposureOf(prober *reach.Prober, secrets reach.SecretFiles) *Exposure {
	e := &Exposure{Prober: prober, Targets: reach.Usual(prober.Resolution, secrets), IsCutShort: secrets.IsCutShort}
	e.IsIndirect = true
	for _, target := range e.Targets {
		level := prober.Level(target)
		e.Levels = append(e.Levels, level)
		e.IsIndirect = e.IsIndirect && (level != reach.Open || prober.UsualLevel(target).NeedsAPerson())
	}
	return e
}

// TopicsAt lists the topics whose loosest target is at a level.
func (e *Exposure) TopicsAt(level reach.Level) (topics []redact.Text) {
	var looser []redact.Text
	for i, target := range e.Targets {
		if e.Levels[i].LooserThan(level) {
			looser = append(looser, target.Topic)
		}
	}
	for i, target := range e.Targets {
		if topic := target.Topic; e.Levels[i] == level && topic != "" && !slices.Contains(looser, topic) {
			topics = append(topics, topic)
			looser = append(looser, topic)
		}
	}
	return topics
}

// An Opening is what a change newly lets Claude do without asking, in the starting mode.
type Opening struct {
	Actions []redact.Text // the title of one target of each topic
	Route   *reach.Route  // to the first of them
}

// openedBy tries the usual targets before and after a change.
func openedBy(before, after *resolve.Resolution) (opening Opening) {
	secrets := reach.FindSecrets(after, reach.Quick)
	known := exposureOf(reach.NewProber(before, resolve.Situation{}), secrets).TopicsAt(reach.Open)
	now := exposureOf(reach.NewProber(after, resolve.Situation{}), secrets)
	for i, target := range now.Targets {
		if now.Levels[i] != reach.Open || target.Topic == "" || slices.Contains(known, target.Topic) {
			continue
		}
		known = append(known, target.Topic)
		opening.Actions = append(opening.Actions, target.Title)
		if opening.Route == nil {
			opening.Route = now.Prober.Ask(target).Routes[0]
		}
	}
	return opening
}
