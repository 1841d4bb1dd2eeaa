package agent

import (
	"cmp"
	"slices"
	"strings"

	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/layers/tomldoc"
	"permtui/resolve"
)

// Resolved is an agent's stack, resolved. Its values are in that agent's own words.
type Resolved struct {
	Agent    Agent
	Stack    *layers.AgentStack
	Mode     string // as the agent's own picker names it
	Elevated bool
	Choices  []Choice
	Rules    []Rule
	Ignored  map[*layers.File]string // the files that are not loaded, and why
	Refusal  *Refusal
}

// A Choice is one resolved setting.
type Choice struct {
	Name, Value string
	IsSwitch    bool   // Value is true or false
	Source      Source // the zero value for a default
	Why         string
	Replaced    string // what the source asked for, where requirements forbid it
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
	Why    string // says what to change
}

// A Rule is one of another agent's rules.
type Rule struct {
	List    settings.List
	Pattern string
	Source  Source
	Status  resolve.Status
}

// Choice returns a setting by name.
func (a *Resolved) Choice(name string) Choice {
	if at := slices.IndexFunc(a.Choices, func(c Choice) bool { return c.Name == name }); at >= 0 {
		return a.Choices[at]
	}
	return Choice{Name: name}
}

// Provisional reports whether a file that was not read could change the answer.
func (a *Resolved) Provisional() bool {
	return slices.ContainsFunc(a.Stack.Files, func(f *layers.File) bool { return f.State == layers.NotRead })
}

// loaded returns the files that count, weakest first.
func (a *Resolved) loaded() []*layers.File {
	return slices.DeleteFunc(slices.Clone(a.Stack.Files), func(f *layers.File) bool { return a.Ignored[f] != "" })
}

func (a *Resolved) outsideProject() []*layers.File {
	return slices.DeleteFunc(slices.Clone(a.Stack.Files), func(f *layers.File) bool { return f.Layer == layers.Project })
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

func (a *Resolved) refuse(source Source, why string) {
	a.Refusal = cmp.Or(a.Refusal, &Refusal{source.File, source.Offset, why})
}

func (a *Resolved) refuseBrokenFiles() {
	for _, f := range append(a.loaded(), a.Stack.Limits...) {
		if f.State == layers.Rejected {
			why := "this line has " + f.Faults[0].Cause + "; text needs quotes"
			a.Refusal = cmp.Or(a.Refusal, &Refusal{f, f.Faults[0].Offset, why})
		}
	}
}

// choose takes the source's value if there is one, and refuses one that is not among valid.
func (a *Resolved) choose(name string, source Source, fallback, why string, valid ...string) Choice {
	if source.Value == nil {
		return Choice{Name: name, Value: fallback, Why: why}
	}
	if !slices.Contains(valid, source.Text) {
		a.refuse(source, source.Name()+" must be "+strings.Join(valid, " or "))
		return Choice{Name: name, Value: "invalid", Source: source}
	}
	return Choice{Name: name, Value: source.Text, Source: source}
}

// limit replaces a choice that an administrator's list leaves out.
func (a *Resolved) limit(choice *Choice, fallback string, key ...string) {
	allowed := strongest(a.Stack.Limits, key...)
	if allowed.Value != nil && len(allowed.List) > 0 && !slices.Contains(allowed.List, choice.Value) {
		choice.Replaced = choice.Value
		choice.Value = redact.Show(cmp.Or(fallback, allowed.List[0]))
		choice.Why = allowed.Name() + " does not allow " + choice.Replaced
	}
}
