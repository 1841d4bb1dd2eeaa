package agent

import (
	"cmp"
	"slices"
	"strings"

	"permtui/layers"
	"permtui/layers/execpolicy"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/layers/tomldoc"
	"permtui/resolve"
	"permtui/resolve/programs"
	"permtui/resolve/rule"
)

// Resolved is an agent's stack, resolved. Its values are in that agent's own words.
type Resolved struct {
	Agent    Agent
	Stack    *layers.AgentStack
	Mode     redact.Text // as the agent's own picker names it
	Elevated bool
	Choices  []Choice
	Rules    []*Rule
	Ignored  map[*layers.File]redact.Text // the files that are not loaded, and why
	Refusal  *Refusal
	// Losses holds what the agent drops or passes over, and starts without.
	Losses []Loss

	project    *layers.Stack
	isHeadless bool
	codex      codexState
	kimi       kimiState
}

// A Choice is one resolved setting.
type Choice struct {
	Name     redact.Text
	Value    string
	IsSwitch bool   // Value is true or false
	Source   Source // the zero value for a default
	Why      redact.Text
	Switches map[string]bool // of a granular approval policy
	Replaced string          // what the source asked for, where requirements forbid it
}

// IsOn reports whether a switch is on.
func (c Choice) IsOn() bool { return c.Value == "true" }

// A Source is a value in a file.
type Source struct {
	File *layers.File
	*tomldoc.Value
}

// A Refusal is what stops an agent from starting.
type Refusal struct {
	File   *layers.File
	Offset int
	Why    redact.Text // says what to change
}

// A Loss is a mistake that an agent goes on without.
type Loss struct {
	Refusal
	Rules int // how many go with it
	// Exposes says that a deny or ask rule is among them.
	Exposes bool
}

// A Rule is one of another agent's rules.
type Rule struct {
	List    settings.List
	Pattern string
	resolve.Place
	Status resolve.Status
	// Claude is the rule as Claude Code would write it, which gives its risk.
	Claude string

	prefix      execpolicy.Pattern // Codex's
	example     []string
	needsPerson bool
	tool, spec  string // Kimi Code's
}

// Shown is the rule.
func (r *Rule) Shown() redact.Text {
	if r.prefix != nil {
		return redact.Verbatim(maskPattern(r.prefix).String())
	}
	return redact.Show(r.Pattern)
}

// Risk is the worst that the rule admits, or restricts.
func (r *Rule) Risk() programs.Risk {
	pattern := rule.Parse(r.Claude, settings.Allow)
	return programs.OfRule(&pattern)
}

// Choice returns a setting by name.
func (a *Resolved) Choice(name redact.Text) Choice {
	if at := slices.IndexFunc(a.Choices, func(c Choice) bool { return c.Name == name }); at >= 0 {
		return a.Choices[at]
	}
	return Choice{Name: name}
}

// Provisional reports whether a file that was not read could change the answer.
func (a *Resolved) Provisional() bool {
	isUnknown := func(f *layers.File) bool { return f.State == layers.NotRead || f.State == layers.Unreadable }
	return slices.ContainsFunc(a.Stack.AllFiles(), isUnknown)
}

func (a *Resolved) absolute(p string) string { return a.project.Absolute(a.project.Project, p) }

// loaded returns the files that count, weakest first.
func (a *Resolved) loaded() []*layers.File {
	return a.filesWhere(func(f *layers.File) bool { return a.Ignored[f] == "" })
}

func (a *Resolved) outsideProject() []*layers.File {
	return a.filesWhere(func(f *layers.File) bool { return f.Layer != layers.Project })
}

func (a *Resolved) filesWhere(keeps func(*layers.File) bool) []*layers.File {
	return slices.DeleteFunc(slices.Clone(a.Stack.Files), func(f *layers.File) bool { return !keeps(f) })
}

// strongest finds key in the last of files that sets it.
func strongest(files []*layers.File, key ...string) Source {
	for _, f := range slices.Backward(files) {
		if value := f.Values.At(key...); value != nil {
			return Source{f, value}
		}
	}
	return Source{}
}

func (a *Resolved) refuse(source Source, why redact.Text) {
	a.Refusal = cmp.Or(a.Refusal, &Refusal{source.File, source.Offset, why})
}

func (a *Resolved) refuseBroken(files []*layers.File) {
	for _, f := range files {
		if f.State == layers.Rejected && f.Format == layers.TOML {
			why := "this line has " + f.Faults[0].Cause + " (text must be in quotes)"
			a.Refusal = cmp.Or(a.Refusal, &Refusal{f, f.Faults[0].Offset, why})
		}
	}
}

// mayHoldRestriction goes by the words of a file that does not parse.
func mayHoldRestriction(f *layers.File) bool {
	isThere := func(word string) bool { return strings.Contains(f.Source(), word) }
	return slices.ContainsFunc([]string{"deny", "ask", "forbid", "prompt"}, isThere)
}

// lose drops some rules for a mistake.
func (a *Resolved) lose(cause Refusal, rules []*Rule) {
	loss := Loss{Refusal: cause, Rules: len(rules)}
	for _, each := range rules {
		each.Status = resolve.Lost
		loss.Exposes = loss.Exposes || each.List != settings.Allow
	}
	a.Losses = append(a.Losses, loss)
}

// choose takes the source's value if there is one, and refuses one that is not among valid.
func (a *Resolved) choose(name redact.Text, source Source, fallback string, why redact.Text, valid ...string) Choice {
	if source.Value == nil {
		return Choice{Name: name, Value: fallback, Why: why}
	}
	if !slices.Contains(valid, source.Text) {
		a.refuse(source, source.Name()+" must be "+redact.Show(strings.Join(valid, " or ")))
		return Choice{Name: name, Value: "invalid", Source: source}
	}
	return Choice{Name: name, Value: source.Text, Source: source}
}
