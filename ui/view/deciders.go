package view

import (
	"cmp"
	"slices"

	"permtui/fixes/phrase"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/resolve"
	"permtui/resolve/hooks"
	"permtui/resolve/typed"
	"permtui/ui/styled"
)

// A Decider is something beside the rule lists that decides calls: the sandbox, hooks, skills or subagents.
type Decider struct {
	Name     redact.Text // for a title that names several
	Sentence styled.Line // how it stands; nil where a count of its details says enough
	Noun     redact.Text // counts its details
	Details  []Detail
}

// A Detail is one labelled fact about a decider.
type Detail struct {
	Label, Text redact.Text
	Place       *resolve.Place // nil where no one file says it
}

// DecidersTitle names the deciders that the project has, as in "Hooks and skills".
func (p *Project) DecidersTitle() redact.Text {
	var names []redact.Text
	for _, decider := range p.Deciders {
		names = append(names, decider.Name)
	}
	return phrase.Capitalised(phrase.Listed(names, len(names)))
}

// DecidersInShort sums up the deciders in a few sentences.
func (p *Project) DecidersInShort() redact.Text {
	var sentences, counts []redact.Text
	for _, decider := range p.Deciders {
		if decider.Sentence != nil {
			sentences = append(sentences, decider.Sentence.Text())
		} else {
			counts = append(counts, decider.count())
		}
	}
	if counts != nil {
		sentences = append(sentences, phrase.Listed(counts, len(counts))+" can also allow or block what Claude does.")
	}
	return redact.Join(sentences, " ")
}

// findDeciders lists those that exist in this project.
func (p *Project) findDeciders() []Decider {
	all := []Decider{p.sandboxDecider(), p.hooksDecider(), p.skillsDecider(), p.subagentsDecider(), p.launchesDecider()}
	return slices.DeleteFunc(all, func(each Decider) bool { return each.Sentence == nil && each.Details == nil })
}

func (p *Project) hooksDecider() Decider {
	decider := Decider{Name: "hooks", Noun: "hook"}
	for _, hook := range hooks.InEffect(p.Resolution, resolve.Situation{}) {
		if !hook.Decides() {
			continue
		}
		text := "for " + cmp.Or(redact.Show(hook.Matcher), "every tool")
		if hook.If != "" {
			text += ", if " + redact.Show(hook.If)
		}
		if hook.Plugin != nil {
			text += ", from the plugin " + redact.Show(hook.Plugin.Name)
		}
		event := redact.Show(string(hook.Event))
		decider.Details = append(decider.Details, Detail{event, text, hook.Place()})
	}
	for _, plugin := range p.Stack.Plugins {
		for _, f := range plugin.Files {
			if f.Faults != nil && p.PluginIsOn(plugin) {
				text := redact.Name(f.State) + ": " + f.Faults[0].Cause
				decider.Details = append(decider.Details, Detail{redact.Show(plugin.Name), text, &resolve.Place{File: f}})
			}
		}
	}
	return decider
}

func (p *Project) skillsDecider() Decider {
	decider := Decider{Name: "skills", Noun: "skill"}
	for _, skill := range p.Skills() {
		decider.add(skill, skillSummary(p.Resolution, skill))
	}
	return decider
}

func (p *Project) subagentsDecider() Decider {
	decider := Decider{Name: "subagents", Noun: "subagent"}
	for _, subagent := range p.Subagents() {
		if subagent.File.Layer != layers.NoLayer || subagent == p.MainAgent {
			decider.add(subagent, subagentSummary(p.Resolution, subagent))
		}
	}
	for _, broken := range typed.BrokenSubagents(p.Resolution) {
		decider.add(broken, "does not load, because "+broken.Fault)
	}
	if p.MainAgent != nil {
		decider.Sentence = styled.Strong.Of("Conversations run as the subagent " + p.MainAgent.Shown() + ".")
	}
	return decider
}

func (d *Decider) add(e *layers.Extension, summary redact.Text) {
	if summary != "" {
		d.Details = append(d.Details, Detail{e.Shown(), summary, &resolve.Place{File: e.File, Offset: e.FirstOffset()}})
	}
}

func (d *Decider) count() redact.Text { return phrase.Count(len(d.Details), d.Noun) }

// DeciderList has the deciders, each with at most most of its details.
func (p *Project) DeciderList(most int) (list List) {
	const labelWidth, widestLabel = 14, 38
	for _, decider := range p.Deciders {
		title := decider.Sentence
		if title == nil {
			title = styled.Strong.Of(decider.count())
		}
		list.add(nil, title)
		for _, detail := range AtMost(decider.Details, most) {
			text := styled.Plain.Of(detail.Text)
			if detail.Place != nil {
				text = text.Add(styled.Faint, " ("+p.Resolution.Where(detail.Place)+")")
			}
			label := styled.Faint.Of("  " + detail.Label).Cut(widestLabel)
			list.add(label.Pad(labelWidth).Join(styled.Indent(1)), text)
		}
		list.add(nil, andMore(len(decider.Details)-most)...)
	}
	return list
}
