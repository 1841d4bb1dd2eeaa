package view

import (
	"fmt"
	"strings"
	"time"

	"permtui/fixes"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/resolve"
	"permtui/ui/ink"
)

// NoConversation is layer 6 where nothing is running.
const NoConversation = "no running conversation seen"

// Running returns the conversations that are running, newest first.
func (p *Project) Running() (running []layers.Conversation) {
	for _, c := range p.Stack.Conversations {
		if c.Running {
			running = append(running, c)
		}
	}
	return running
}

func (p *Project) sessionRow() LayerRow {
	row := LayerRow{Layer: layers.Session, Mark: layers.Session.Mark(), Name: layers.Session.String(), About: p.Runtime(time.Now())}
	for _, finding := range p.Findings {
		if finding.AboutConversation() {
			row.Findings = append(row.Findings, finding)
		}
	}
	switch running := p.Running(); {
	case !p.Stack.Consent.Conversations:
		row.State = ink.Caution.Of("not read")
	case running == nil:
		row.State = ink.Faint.Of("none running")
	case running[0].Live.Mode == layers.NoMode:
		row.State, row.Extra = ink.Plain.Of("running"), ink.Faint.Of("no mode yet")
	default:
		row.State, row.Extra = Mode(running[0].Live.Mode), ink.Faint.Of(age(running[0].Live, time.Now()))
	}
	if p.Asking() != nil {
		row.Extra = ink.Caution.Of("ASKING")
	} else if row.Findings != nil && row.Findings[0].Tag != "" {
		row.Extra = ToneOf(row.Findings[0].Severity).Of(row.Findings[0].Tag)
	}
	return row
}

// Runtime describes the project's conversations, a sentence each.
func (p *Project) Runtime(now time.Time) (sentences []string) {
	if !p.Stack.Consent.Conversations {
		return []string{"Conversations were not read."}
	}
	if p.Running() == nil {
		sentences = []string{"No running conversation was seen."}
	}
	for i := range p.Stack.Conversations {
		switch c := &p.Stack.Conversations[i]; {
		case !c.Running && c.Live.Mode != layers.NoMode:
			sentences = append(sentences, fmt.Sprintf("The last one ended in %s; --continue would bring back %s.", c.Live.Mode, p.Continued(c.Live.Mode)))
		case !c.Running:
		case c.Live.Mode == layers.NoMode:
			sentences = append(sentences, fmt.Sprintf("Process %d is running; nothing shows its mode yet.", c.PID))
		default:
			risk := ""
			if c.Live.Mode.Elevated() {
				risk = ", elevated risk"
			}
			sentences = append(sentences, fmt.Sprintf("Process %d is in %s %s%s (%s, %s).", c.PID, c.Live.Mode, c.Live.Mode.Badge(), risk, c.Live.Source, age(c.Live, now)))
		}
	}
	return sentences
}

// age is how old a sighting is. A footer is read afresh all the time.
func age(seen layers.Sighting, now time.Time) string {
	if seen.Source == layers.FromFooter {
		return layers.Age(0)
	}
	return layers.Age(now.Sub(seen.Time))
}

// AskingNow is the call at an open prompt with the reason for it, or empty.
func (p *Project) AskingNow() (call, why string) {
	c := p.Asking()
	if c == nil {
		return "", ""
	}
	asked, in := p.Prompt(c)
	if asked.Tool == "" {
		return "a call that the transcript does not show yet", ""
	}
	verdict := p.Decide(asked, in)
	if verdict.Decision != resolve.Ask {
		return asked.Shown(p.Stack), "the present settings would not ask; a hook or an older setting may have"
	}
	return asked.Shown(p.Stack), p.Explain(asked, verdict.Reason)
}

// Brings lists what the repository's own files put into effect once the folder is trusted.
func (p *Project) Brings() (things []Thing) {
	add := func(label string, names []string) {
		if len(names) > 0 {
			things = append(things, Thing{label, names})
		}
	}
	var modes, allows, directories, hooks, variables, programs, servers []string
	for _, f := range p.Stack.Files {
		if !f.FromRepository() || f.State != layers.Loaded {
			continue
		}
		if f.Mode.Set && !p.ProjectCannotSet(f) {
			modes = append(modes, f.Mode.Mode.String())
		}
		for _, hook := range f.Hooks {
			hooks = append(hooks, redact.Show(hook.Event)+" ("+p.Stack.Where(f, hook.Offset)+")")
		}
		variables, programs = append(variables, showAll(f.EnvNames)...), append(programs, f.Programs...)
	}
	for _, r := range p.Rules[layers.Allow] {
		if r.File.FromRepository() && (r.Status == resolve.InEffect || r.Status == resolve.Held) {
			allows = append(allows, r.Shown())
		}
	}
	for _, dir := range p.Directories {
		if dir.File.FromRepository() && dir.Status != resolve.Lost {
			directories = append(directories, p.Stack.Tilde(dir.Path))
		}
	}
	if servers = showAll(p.Stack.MCPServers); servers != nil && p.SwitchedOn(layers.AllMCPServers) != nil {
		servers[len(servers)-1] += " (all approved beforehand)"
	}
	add("start in", modes)
	add("use unasked", allows)
	add("work in", directories)
	add("run hooks", hooks)
	add("run programs", programs)
	add("start MCP", servers)
	add("set variables", variables)
	return things
}

// A Thing is one kind of what a repository brings.
type Thing struct {
	Label string   `json:"may"`
	Names []string `json:"names"`
}

func showAll(texts []string) (shown []string) {
	for _, text := range texts {
		shown = append(shown, redact.Show(text))
	}
	return shown
}

// BringsLead opens the list of what a repository brings.
func (p *Project) BringsLead() string {
	if p.Stack.Trust == layers.Trusted {
		return "You have trusted this folder, so it may:"
	}
	return "Once you trust this folder it may:"
}

// BringsInShort counts what a repository brings, in one sentence.
func (p *Project) BringsInShort() string {
	var kinds []string
	for _, thing := range p.Brings() {
		kinds = append(kinds, thing.Label+" ("+fixes.Number(len(thing.Names))+")")
	}
	return strings.TrimSuffix(p.BringsLead(), ":") + " " + Some(kinds, len(kinds)) + "."
}

// BringsLines draws Brings, with at most most names of each kind.
func (p *Project) BringsLines(width, most int) []ink.Line {
	things := p.Brings()
	if things == nil {
		return ink.Good.Wrap("This repository brings no allow rule, hook, server or variable of its own.", width)
	}
	lines := ink.Strong.Wrap(p.BringsLead(), width)
	for _, thing := range things {
		lines = append(lines, ink.Hang(ink.Faint.Of("  "+thing.Label).Fit(17), ink.Plain.Of(Some(thing.Names, most)), width)...)
	}
	return lines
}

// Some lists the first few names, and counts the rest.
func Some(names []string, most int) string {
	if len(names) > most {
		return strings.Join(names[:most], ", ") + " and " + fixes.Number(len(names)-most) + " more"
	}
	return strings.Join(names, ", ")
}
