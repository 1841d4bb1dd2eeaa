package resolve

import (
	"cmp"
	"slices"
	"strings"

	"permtui/layers"
	"permtui/layers/redact"
)

// An Agent is another agent's stack, resolved. Its values are in that agent's own words.
type Agent struct {
	Stack    *layers.AgentStack
	Name     string // the mode, as the agent's own picker names it
	Elevated bool
	Choices  []Choice
	Rules    []AgentRule
	Ignored  map[*layers.File]string // the files that are not loaded, and why
	Refusal  *Refusal
	DocsOnly bool
}

// A Choice is one resolved setting.
type Choice struct {
	Name, Value string
	Source      Source // the zero value for a default
	Why         string
	Replaced    string // what the source asked for, where requirements forbid it
}

// A Source is a value in a file.
type Source struct {
	File *layers.File
	*layers.Value
}

// A Refusal is what stops an agent from starting.
type Refusal struct {
	File   *layers.File
	Offset int
	Why    string // says what to change
}

// An AgentRule is one of another agent's rules.
type AgentRule struct {
	List    layers.List
	Pattern string
	Source  Source
	Status  Status
}

// Choice returns a setting by name.
func (a *Agent) Choice(name string) Choice {
	if at := slices.IndexFunc(a.Choices, func(c Choice) bool { return c.Name == name }); at >= 0 {
		return a.Choices[at]
	}
	return Choice{Name: name}
}

// Provisional reports whether a file that was not read could change the answer.
func (a *Agent) Provisional() bool {
	return slices.ContainsFunc(a.Stack.Files, func(f *layers.File) bool { return f.State == layers.NotRead })
}

// Describe names a recorded mode in the agent's words.
func (a *Agent) Describe(recording *layers.Recording) string {
	values := recording.Values
	if a.Stack.Agent == layers.Codex {
		return codexName(values[keyApproval], values[keySandbox], values[keyReviewer])
	}
	return kimiName(values[keyKimiMode], values[keyKimiPlan] == "true")
}

func resolveAgent(s *layers.Stack, stack *layers.AgentStack) *Agent {
	a := &Agent{Stack: stack, Ignored: map[*layers.File]string{}}
	if stack.Agent == layers.Codex {
		a.resolveCodex(s)
	} else {
		a.resolveKimi()
	}
	if a.Refusal != nil {
		a.Name, a.Elevated = "does not start", false
	}
	return a
}

// loaded returns the files that count, weakest first.
func (a *Agent) loaded() []*layers.File {
	return slices.DeleteFunc(slices.Clone(a.Stack.Files), func(f *layers.File) bool { return a.Ignored[f] != "" })
}

// strongest finds key in the last of files that sets it.
func strongest(files []*layers.File, key ...string) Source {
	for _, f := range slices.Backward(files) {
		if value := f.Value(key...); value != nil {
			return Source{f, value}
		}
	}
	return Source{}
}

func (a *Agent) refuse(source Source, why string) {
	a.Refusal = cmp.Or(a.Refusal, &Refusal{source.File, source.Offset, why})
}

func (a *Agent) refuseBrokenFiles() {
	for _, f := range append(a.loaded(), a.Stack.Limits...) {
		if f.State == layers.Rejected {
			a.Refusal = cmp.Or(a.Refusal, &Refusal{f, f.Faults[0].Offset, "this line has " + f.Faults[0].Cause + "; text needs quotes"})
		}
	}
}

// choose takes the source's value if there is one, and refuses one that is not among valid.
func (a *Agent) choose(name string, source Source, fallback, why string, valid ...string) Choice {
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
func (a *Agent) limit(choice *Choice, fallback string, key ...string) {
	if allowed := strongest(a.Stack.Limits, key...); allowed.Value != nil && len(allowed.List) > 0 && !slices.Contains(allowed.List, choice.Value) {
		choice.Replaced, choice.Value = choice.Value, redact.Show(cmp.Or(fallback, allowed.List[0]))
		choice.Why = allowed.Name() + " does not allow " + choice.Replaced
	}
}
