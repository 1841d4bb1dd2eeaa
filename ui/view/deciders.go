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
	StartRow
	Details []Detail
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
		names = append(names, redact.ToLower(decider.Name))
	}
	return phrase.Capitalised(phrase.Listed(names, len(names)))
}

// DecidersInShort counts the deciders, in a sentence or two.
func (p *Project) DecidersInShort() redact.Text {
	var sentences, counts []redact.Text
	for _, decider := range p.Deciders {
		if decider.Name == sandboxName {
			sentences = append(sentences, "The sandbox is "+decider.Value.Text()+".")
		} else {
			counts = append(counts, decider.Value.Text())
		}
	}
	if counts != nil {
		sentences = append(sentences, phrase.Listed(counts, len(counts))+" can change what runs.")
	}
	return redact.Join(sentences, " ")
}

// findDeciders lists those that exist in this project.
func (p *Project) findDeciders() []Decider {
	all := []Decider{p.sandboxDecider(), p.hooksDecider(), p.skillsDecider(), p.subagentsDecider(), p.launchesDecider()}
	return slices.DeleteFunc(all, func(each Decider) bool { return each.Value == nil })
}

func (p *Project) hooksDecider() Decider {
	decider := Decider{StartRow: StartRow{Name: "Hooks"}}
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
	decider.count("hook")
	return decider
}

func (p *Project) skillsDecider() Decider {
	decider := Decider{StartRow: StartRow{Name: "Skills"}}
	for _, skill := range p.Skills() {
		decider.add(skill, skillSummary(p.Resolution, skill))
	}
	decider.count("skill")
	return decider
}

func (p *Project) subagentsDecider() Decider {
	decider := Decider{StartRow: StartRow{Name: "Subagents"}}
	for _, subagent := range p.Subagents() {
		if subagent.File.Layer != layers.NoLayer || subagent == p.MainAgent {
			decider.add(subagent, subagentSummary(p.Resolution, subagent))
		}
	}
	for _, broken := range typed.BrokenSubagents(p.Resolution) {
		decider.add(broken, "does not load: "+broken.Fault)
	}
	decider.count("subagent")
	if p.MainAgent != nil {
		decider.Why = "conversations run as " + p.MainAgent.Shown()
	}
	return decider
}

func (d *Decider) add(e *layers.Extension, summary redact.Text) {
	if summary != "" {
		d.Details = append(d.Details, Detail{e.Shown(), summary, &resolve.Place{File: e.File, Offset: e.FirstOffset()}})
	}
}

func (d *Decider) count(noun redact.Text) {
	if d.Details != nil {
		d.Value = styled.Strong.Of(phrase.Count(len(d.Details), noun))
	}
}

// DeciderList has the deciders, each with at most most of its details.
func (p *Project) DeciderList(most int) (list List) {
	const labelWidth, widestLabel = 14, 38
	for _, decider := range p.Deciders {
		list.add(decider.label(), styled.Faint.Of(decider.Why))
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
