package view

import (
	"slices"
	"time"

	"permtui/fixes/phrase"
	"permtui/fixes/project"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/ui/styled"
)

// How many of each a report names. JSON has them all.
const (
	mostGrants  = 12 // of one kind
	mostDetails = 20 // hooks, skills or subagents
	mostItems   = 5  // of a finding's rules
)

// Report is the whole report on a project.
func (p *Project) Report(exposure *project.Exposure) *Document {
	headline := p.Headline(exposure)
	d := &Document{
		Command: "permtui",
		Subject: p.Stack.Tilde(p.Stack.Project),
		Aside:   styled.Faint.Of(Release(p.Stack)),
		Sections: []Section{
			{"", []Block{Prose{p.HeadlineText(headline), p.stepLine(headline)}}},
			{"Permission state", p.state()},
			{"Runtime", []Block{p.runtime()}},
			{"Diagnosis", p.diagnosis(exposure)},
		},
	}
	for _, each := range countBySeverity(p.Findings) {
		d.Badges = d.Badges.Join(each.Tone.Badge(redact.Show(each.Text)))
	}
	return d
}

func (p *Project) state() []Block {
	blocks := p.overviewBlocks(p.Overview())
	if p.leadsWithGrants() {
		blocks = append(p.GrantBlocks(mostGrants), blocks...)
	} else if p.Grants != nil {
		blocks = append(blocks, p.GrantBlocks(mostGrants)...)
	}
	for _, other := range p.OtherAgents() {
		blocks = append(blocks, Heading(styled.Key.Of(other.Agent.Name())))
		blocks = append(blocks, p.overviewBlocks(p.AgentOverview(other))...)
	}
	return blocks
}

func (p *Project) overviewBlocks(overview *Overview) []Block {
	starts := Table{Titles: []string{"Where", "Mode", "Why"}, Layout: IndentedColumns}
	if overview.Agent != ClaudeCode {
		starts.Titles = []string{"Setting", "Value", "Why"}
	}
	for _, row := range overview.Starts {
		starts.Rows = append(starts.Rows, []styled.Line{styled.Plain.Of(row.Name), row.Value, styled.Faint.Of(row.Why)})
	}
	blocks := []Block{p.layersTable(overview), heading(overview.startsTitle()), starts}
	if overview.Remark != "" {
		blocks = append(blocks, prose(styled.Caution, overview.Remark))
	}
	if len(overview.Deciders) > 0 {
		var deciders List
		deciders.addIndented(p.DeciderList(mostDetails))
		blocks = append(blocks, heading(p.DecidersTitle()), deciders)
	}
	for _, list := range settings.Lists {
		if overview.counts[list] > 0 {
			blocks = append(blocks, heading(overview.ListTitle(list)), ruleList(overview, list))
		}
	}
	if overview.Rules == nil {
		blocks = append(blocks, prose(styled.Plain, overview.NoRules()))
	}
	return blocks
}

func (p *Project) layersTable(overview *Overview) Table {
	table := Table{Titles: []string{"Layer", "State", "Note", "File"}}
	for _, row := range overview.Layers {
		cells := []styled.Line{styled.Faint.Of(row.Key).Fit(2).Add(styled.Plain, row.Name), row.State, row.Extra}
		if row.File != nil {
			cells = append(cells, styled.Faint.Of(p.Stack.NameOf(row.File)))
		} else if row.Extra == nil {
			cells = cells[:2]
		}
		table.Rows = append(table.Rows, cells)
	}
	return table
}

func ruleList(overview *Overview, list settings.List) Block {
	const longFrom = 15
	var rules List
	for _, row := range overview.Rules {
		if row.List == list {
			layer := styled.Faint.Of("  " + row.File.Layer.Short()).Fit(LayerWidth + 3)
			text := styled.Plain.Of(row.Text)
			if row.Tag != nil {
				text = text.Join(styled.Indent(2), row.Tag)
			}
			rules.add(layer, text)
		}
	}
	if len(rules) >= longFrom {
		return LongList{rules, phrase.Count(len(rules), "rule")}
	}
	return rules
}

func (p *Project) runtime() Prose {
	sentences := p.conversations(time.Now())
	if call, why := p.AskingNow(); call != "" {
		sentences = append(sentences, "Claude is asking right now about "+call+".")
		if why != "" {
			sentences = append(sentences, phrase.Sentence(why))
		}
	}
	if mode := p.Start().Mode; mode != settings.NoMode {
		will := redact.Text("will")
		if p.Start().Provisional {
			will = "will probably"
		}
		subject := "A new conversation " + onSurface[p.Source.Surface]
		sentences = append(sentences, redact.Sprintf("%s %s start in %s %s.", subject, will, mode, mode.Badge()))
	}
	return prose(styled.Plain, sentences...)
}

func (p *Project) diagnosis(exposure *project.Exposure) []Block {
	if len(p.Findings) == 0 {
		return []Block{p.summary(exposure), otherCauses()}
	}
	return []Block{p.findingList(p.Findings), p.summary(exposure)}
}

// summary is the verdict, what it leaves out, and what runs without asking.
func (p *Project) summary(exposure *project.Exposure) Prose {
	risks := ExposureLine(exposure).Add(styled.Faint, " Run "+WithConsent(p.Stack, "permtui reach")+" to see why.")
	return slices.Concat(Prose{p.Verdict()}, p.limits(), Prose{risks})
}

// Check is the findings alone, and last what runs without asking.
func (p *Project) Check(exposure *project.Exposure) []Block {
	var grants []Block
	summary := p.summary(exposure)
	switch {
	case p.Stack.Trust == layers.Untrusted && p.leadsWithGrants():
		grants = p.GrantBlocks(mostGrants)
	case p.leadsWithGrants():
		summary = slices.Insert(summary, 1, styled.Plain.Of(p.GrantsInShort()+" Run permtui report for the list."))
	}
	if headline := p.Headline(exposure); headline.Concern == project.NotSetUp {
		summary = append(summary, p.stepLine(headline))
	}
	return append(grants, p.findingList(p.Findings), summary)
}
