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

// DecidersTitle heads the deciders.
const DecidersTitle = "Also decides"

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
	decider.Why = "on calls"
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
	decider := Decider{StartRow: StartRow{Name: "Subagent"}}
	for _, subagent := range p.Subagents() {
		if subagent.File.Layer != layers.NoLayer || subagent == p.MainAgent {
			decider.add(subagent, subagentSummary(p.Resolution, subagent))
		}
	}
	for _, broken := range typed.BrokenSubagents(p.Resolution) {
		decider.add(broken, "does not load: "+broken.Fault)
	}
	decider.count("file")
	if p.MainAgent != nil {
		decider.Why = "runs as " + p.MainAgent.Shown()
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
			list.add(label.Fit(max(label.Width(), labelWidth)+1), text)
		}
		list.add(nil, andMore(len(decider.Details)-most)...)
	}
	return list
}
