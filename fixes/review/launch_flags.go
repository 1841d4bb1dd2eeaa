package review

import (
	"slices"
	"strings"

	"permtui/fixes/phrase"
	"permtui/layers"
	"permtui/layers/launchfile"
	"permtui/layers/redact"
	"permtui/layers/settings"
)

// ofFlags covers the flags that package compare leaves alone, and the skill that the prompt starts.
func (p launchPair) ofFlags() (changes []*Change) {
	was, is := &p.was.Site.Launch, &p.is.Site.Launch
	add := func(verdict Verdict, message redact.Text) {
		changes = append(changes, p.changeAt(p.is.Site, p.is.Site.Offset, verdict, message))
	}
	isNewTool := func(tool string) bool { return !slices.Contains(was.Tools, tool) }
	switch {
	case was.Tools != nil && is.Tools == nil:
		add(Loosens, "Claude will no longer be limited by --tools")
	case was.Tools != nil && slices.ContainsFunc(is.Tools, isNewTool):
		add(Loosens, "Claude will have more tools: "+redact.Show(strings.Join(is.Tools, ", ")))
	case !p.isNew && is.Tools != nil && (was.Tools == nil || len(is.Tools) < len(was.Tools)):
		add(DoesNotLoosen, "Claude will be limited to "+phrase.Count(len(is.Tools), "tool"))
	}
	if is.OffersSkip && !was.OffersSkip && !p.is.Site.Kind.IsUnattended() {
		add(Loosens, "Bypass mode will be available")
	}
	if !p.isNew && (was.Restricted && !is.Restricted || was.Bare && !is.Bare) {
		add(Loosens, "Claude will have the tools that --restricted or --bare left out")
	}
	// The action's own scrub comes and goes with the strangers that it admits.
	wentWithStrangers := p.was.Site.AddsScrub && p.is.Site.Env[settings.ScrubVariable] == ""
	if p.was.Scrubs() && !p.is.Scrubs() && !wentWithStrangers {
		add(Loosens, "Commands will see the job's secrets, since "+settings.ScrubVariable+" is off")
	}
	if mode := p.is.Asked().Mode; mode.Elevated() && mode != p.was.Asked().Mode && mode != p.is.Start().Intended() {
		add(NotJudged, "The flags ask for "+redact.Name(mode)+" mode, which has no effect for now: "+p.is.Asked().Why)
	}
	if skill := p.was.In.Skill; skill != nil && skill.Denied != nil && skill != p.is.In.Skill {
		add(Loosens, "Claude will no longer run the "+redact.Name(skill.Kind)+" "+skill.Shown()+", whose deny rules counted")
	}
	if skill := p.is.In.Skill; skill != nil && skill.Allowed != nil && skill != p.was.In.Skill {
		rules := phrase.Count(len(skill.Allowed), "allow rule")
		add(Loosens, "Claude will run the "+redact.Name(skill.Kind)+" "+skill.Shown()+", which brings "+rules)
	}
	return changes
}

// ofNotes names what has changed among the things that permtui cannot evaluate or does not interpret.
func (p launchPair) ofNotes() (changes []*Change) {
	was, is := p.was.Site, p.is.Site
	add := func(site *layers.Site, notes, others []launchfile.Note, lead redact.Text) {
		isOld := map[launchfile.Note]bool{}
		for _, note := range others {
			isOld[launchfile.Note{Text: note.Text, Value: note.Value}] = true
		}
		for _, note := range notes {
			if id := (launchfile.Note{Text: note.Text, Value: note.Value}); !isOld[id] {
				isOld[id] = true
				changes = append(changes, p.changeAt(site, note.Offset, NotJudged, lead+note.Text))
			}
		}
	}
	add(is, is.Doubts, was.Doubts, "The effect is unknown, because ")
	if changes == nil {
		add(was, was.Doubts, is.Doubts, "permtui cannot compare this with the old version, where ")
	}
	add(is, is.Faults, was.Faults, "There is a mistake: ")
	add(is, is.Loads, was.Loads, "This adds or changes ")
	isKept := func(old launchfile.Note) bool {
		return slices.ContainsFunc(is.Loads, func(note launchfile.Note) bool { return note.Text == old.Text })
	}
	add(was, slices.DeleteFunc(slices.Clone(was.Loads), isKept), nil, "This removes ")
	if !p.isNew {
		add(is, is.Access, was.Access, "This adds ")
	}
	return changes
}
