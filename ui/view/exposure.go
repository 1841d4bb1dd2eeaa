package view

import (
	"slices"
	"sync"

	"permtui/fixes/phrase"
	"permtui/resolve"
	"permtui/resolve/reach"
	"permtui/ui/styled"
)

// An Exposure is the level of each usual target.
type Exposure struct {
	Prober  *reach.Prober
	Targets []*reach.Target
	Levels  []reach.Level
}

// ExposureOf tries the usual targets.
func ExposureOf(prober *reach.Prober, secrets reach.SecretFiles) *Exposure {
	e := &Exposure{Prober: prober, Targets: reach.Usual(prober.Resolution, secrets)}
	for _, target := range e.Targets {
		e.Levels = append(e.Levels, e.Prober.Level(target))
	}
	return e
}

// Thoroughly returns the project with an Exposure that searches every folder for secret files. It is else quick.
func (p *Project) Thoroughly() *Project {
	thorough := *p
	thorough.exposure = p.searching(reach.Thorough)
	return &thorough
}

func (p *Project) searching(effort reach.Effort) func() *Exposure {
	return sync.OnceValue(func() *Exposure {
		prober := reach.NewProber(p.Resolution, resolve.Situation{Surface: p.Source.Surface})
		return ExposureOf(prober, reach.FindSecrets(p.Resolution, effort))
	})
}

// Exposure is what Claude can do unasked in the starting mode.
func (p *Project) Exposure() *Exposure { return p.exposure() }

// topicsAt lists the topics whose loosest target is at a level.
func (e *Exposure) topicsAt(level reach.Level) (topics []string) {
	var looser []string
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

// Line says in one sentence what runs unasked.
func (e *Exposure) Line() styled.Line { return e.lineNaming(len(e.Targets)) }

// LineWithin is Line with as many topics as fit in width cells.
func (e *Exposure) LineWithin(width int) styled.Line {
	most := len(e.Targets)
	for most > 1 && e.lineNaming(most).Width() > width {
		most--
	}
	return e.lineNaming(most).Cut(width)
}

func (e *Exposure) lineNaming(most int) styled.Line {
	open, reviewed := e.topicsAt(reach.Open), e.topicsAt(reach.Review)
	line := styled.Strong.Of("Unasked in " + e.Prober.Mode().String() + ": ")
	if open == nil {
		line = line.Add(styled.Plain, "none of the risky actions that were tried")
	} else {
		line = line.Add(styled.Danger, FirstFew(open, most))
	}
	if reviewed != nil {
		line = line.Add(styled.Plain, "; ").Add(styled.Caution, phrase.Number(len(reviewed))+" more up to the classifier")
	}
	return line.Add(styled.Plain, ".")
}

// An Opening is what a change newly lets Claude do unasked, in the starting mode.
type Opening struct {
	Topics []string
	Route  *reach.Route // to the first of them
}

// OpenedBy tries the usual targets before and after a change.
func OpenedBy(before, after *resolve.Resolution) (opening Opening) {
	secrets := reach.FindSecrets(after, reach.Quick)
	was := ExposureOf(reach.NewProber(before, resolve.Situation{}), secrets).topicsAt(reach.Open)
	now := ExposureOf(reach.NewProber(after, resolve.Situation{}), secrets)
	opening.Topics = slices.DeleteFunc(
		now.topicsAt(reach.Open),
		func(topic string) bool { return slices.Contains(was, topic) },
	)
	for i, target := range now.Targets {
		if now.Levels[i] == reach.Open && slices.Contains(opening.Topics, target.Topic) {
			opening.Route = now.Prober.Ask(target).Routes[0]
			break
		}
	}
	return opening
}
