package report

import (
	"bytes"
	"encoding/json"
	"time"

	"permtui/fixes"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/resolve"
	"permtui/resolve/risk"
	"permtui/ui/view"
)

// schema is the version of every JSON output. Within it, fields are only ever added.
const schema = 1

func encode[T any](value T, indent string) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	err := encoder.Encode(value)
	return out.Bytes(), err
}

func indented[T any](value T) ([]byte, error) { return encode(value, "  ") }
func oneLine[T any](value T) ([]byte, error)  { return encode(value, "") }

// mapped is never nil, so that an empty list prints as [].
func mapped[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

func orEmpty[T any](items []T) []T { return append([]T{}, items...) }

type placeJSON struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

func placeOf(s *layers.Stack, f *layers.File, offset int) placeJSON {
	if f == nil || f.Path == "" {
		return placeJSON{}
	}
	return placeJSON{s.OS.Spell(f.Path), f.Line(offset)}
}

type ruleJSON struct {
	Rule  string       `json:"rule"`
	List  layers.List  `json:"list"`
	Layer layers.Layer `json:"layer"`
	placeJSON
	Status string    `json:"status"`
	Risk   risk.Risk `json:"risk"`
}

func ruleOf(s *layers.Stack, r *resolve.Rule) *ruleJSON {
	if r == nil {
		return nil
	}
	return &ruleJSON{r.Shown(), r.List, r.File.Layer, placeOf(s, r.File, r.Offset), r.Status.String(), r.Risk()}
}

type findingJSON struct {
	Check    fixes.CheckID  `json:"check"`
	Severity fixes.Severity `json:"severity"`
	placeJSON
	Message string     `json:"message"`
	Fixes   []fixJSON  `json:"fixes"`
	Items   []itemJSON `json:"items,omitempty"`
}

type fixJSON struct {
	ID      fixes.FixID `json:"id"`
	Label   string      `json:"label"`
	Default bool        `json:"default"`
	Command string      `json:"command"`
}

type itemJSON struct {
	Rule   string `json:"rule"`
	Line   int    `json:"line"`
	Detail string `json:"detail,omitempty"`
}

func findingsJSON(p *view.Project, findings []*fixes.Finding) []findingJSON {
	return mapped(findings, func(f *fixes.Finding) findingJSON {
		first, skip := fixes.Default(p.Resolution, f)
		return findingJSON{
			Check: f.Check, Severity: f.Severity, placeJSON: placeOf(p.Stack, f.File, f.Offset), Message: f.Message,
			Fixes: mapped(f.Fixes, func(fix fixes.Fix) fixJSON {
				return fixJSON{fix.ID, fix.Label, skip == nil && fix.ID == first.ID, view.FixCommand(f, fix)}
			}),
			Items: mapped(f.Items, func(item fixes.Item) itemJSON {
				return itemJSON{item.Shown(), f.File.Line(item.Offset()), item.Detail(p.Resolution)}
			}),
		}
	})
}

type checkJSON struct {
	Schema      int           `json:"schema"`
	Provisional bool          `json:"provisional"`
	Findings    []findingJSON `json:"findings"`
}

type startJSON struct {
	Value       layers.Mode     `json:"value"`
	Label       string          `json:"label"`
	Elevated    bool            `json:"elevated"`
	Provisional bool            `json:"provisional"`
	Layer       layers.Layer    `json:"layer"`
	Refused     string          `json:"refused,omitempty"`
	Trace       []candidateJSON `json:"trace"`
	Caveats     []string        `json:"caveats"`
}

type candidateJSON struct {
	Layer layers.Layer `json:"layer"`
	placeJSON
	Value layers.Mode `json:"value"`
	Fate  string      `json:"fate"`
	Why   string      `json:"why"`
}

func startsJSON(r *resolve.Resolution) map[string]startJSON {
	starts := map[string]startJSON{}
	for _, surface := range resolve.Surfaces {
		start := &r.Starts[surface]
		starts[surface.ID()] = startJSON{
			Value: start.Mode, Label: start.Mode.String(), Elevated: start.Mode.Elevated(), Provisional: start.Provisional,
			Layer: start.Winner().Layer(), Refused: start.Refusal, Caveats: orEmpty(r.StartCaveats(surface)),
			Trace: mapped(start.Trace, func(c resolve.Candidate) candidateJSON {
				candidate := candidateJSON{Layer: c.Layer(), Value: c.Mode, Fate: c.Fate.String(), Why: c.Why}
				if c.File != nil {
					candidate.placeJSON = placeOf(r.Stack, c.File, c.File.Mode.Offset)
				}
				return candidate
			}),
		}
	}
	return starts
}

type layerJSON struct {
	Layer layers.Layer `json:"layer"`
	Name  string       `json:"name"`
	File  string       `json:"file,omitempty"`
	State string       `json:"state"`
	Mode  layers.Mode  `json:"mode,omitzero"`
}

func layersJSON(p *view.Project, agent layers.Agent) []layerJSON {
	return mapped(p.Board(agent).Layers, func(row view.LayerRow) layerJSON {
		layer := layerJSON{Layer: row.Layer, Name: row.Name, State: row.State.String()}
		if f := row.File; f != nil {
			layer.File, layer.Mode = placeOf(p.Stack, f, 0).File, f.Mode.Mode
			if layer.State = f.State.String(); f.State == layers.Loaded {
				layer.State = map[bool]string{true: "not set", false: "set"}[row.State.String() == "not set"]
			}
		} else if running := p.Running(); running != nil {
			layer.State, layer.Mode = "running", running[0].Live.Mode
		}
		return layer
	})
}

type conversationJSON struct {
	ID        string          `json:"id"`
	Running   bool            `json:"running"`
	PID       int             `json:"pid,omitempty"`
	Mode      layers.Mode     `json:"mode,omitzero"`
	Elevated  bool            `json:"elevated"`
	Source    layers.Evidence `json:"source,omitempty"`
	Seen      time.Time       `json:"seen,omitzero"`
	Continues layers.Mode     `json:"continues,omitzero"`
	Asking    *verdictJSON    `json:"asking,omitempty"`
}

func conversationsJSON(p *view.Project) []conversationJSON {
	return mapped(p.Stack.Conversations, func(c layers.Conversation) conversationJSON {
		out := conversationJSON{ID: redact.Printable(c.ID), Running: c.Running, PID: c.PID, Mode: c.Live.Mode, Elevated: c.Live.Mode.Elevated(), Source: c.Live.Source, Seen: c.Live.Time}
		if !c.Running {
			out.Continues = p.Continued(c.Live.Mode)
		} else if c.Waiting != nil && c.Waiting.Tool != "" {
			call, in := p.Prompt(&c)
			out.Asking = answerJSON(view.Ask(p.Resolution, call, in))
		}
		return out
	})
}

type reportJSON struct {
	Schema        int                         `json:"schema"`
	Project       string                      `json:"project"`
	Release       string                      `json:"release"`
	ReleaseSource layers.ReleaseSource        `json:"releaseSource"`
	Trust         string                      `json:"trust"`
	Provisional   bool                        `json:"provisional"`
	Mode          map[string]startJSON        `json:"mode"`
	Layers        []layerJSON                 `json:"layers"`
	Rules         map[layers.List][]*ruleJSON `json:"rules"`
	Brings        []view.Thing                `json:"brings"`
	Conversations []conversationJSON          `json:"conversations"`
	Findings      []findingJSON               `json:"findings"`
	Intended      []findingJSON               `json:"intended"`
}

func projectJSON(p *view.Project) reportJSON {
	s := p.Stack
	out := reportJSON{
		Schema: schema, Project: s.OS.Spell(s.Project), Release: s.Release.String(), ReleaseSource: s.ReleaseSource, Trust: s.Trust.String(),
		Provisional: p.Provisional(), Mode: startsJSON(p.Resolution), Layers: layersJSON(p, layers.Claude), Rules: map[layers.List][]*ruleJSON{},
		Brings: orEmpty(p.Brings()), Conversations: conversationsJSON(p), Findings: findingsJSON(p, p.Findings), Intended: findingsJSON(p, p.Intended),
	}
	for _, list := range layers.Lists {
		out.Rules[list] = mapped(p.Rules[list], func(r *resolve.Rule) *ruleJSON { return ruleOf(s, r) })
	}
	return out
}

type reasonJSON struct {
	Decision resolve.Decision `json:"decision"`
	Call     string           `json:"call"`
	Cause    resolve.Cause    `json:"cause"`
	Reason   string           `json:"reason"`
	Rule     *ruleJSON        `json:"rule,omitempty"`
	NearMiss string           `json:"nearMiss,omitempty"`
}

type verdictJSON struct {
	Schema int `json:"schema"`
	reasonJSON
	Mode    layers.Mode                      `json:"mode"`
	Parts   []reasonJSON                     `json:"parts"`
	ByMode  map[layers.Mode]resolve.Decision `json:"byMode"`
	Caveats []string                         `json:"caveats"`
	Missed  string                           `json:"missed,omitempty"`
	Fix     string                           `json:"fix,omitempty"`
	FixRisk risk.Risk                        `json:"fixRisk,omitzero"`
	NoFix   string                           `json:"noFix,omitempty"`
}

func answerJSON(a *view.Answer) *verdictJSON {
	shownRule := func(r *resolve.Rule) *ruleJSON {
		shown := ruleOf(a.Stack, r)
		if shown != nil {
			shown.Rule = a.Show(shown.Rule)
		}
		return shown
	}
	reason := func(decision resolve.Decision, call string, why resolve.Reason) reasonJSON {
		return reasonJSON{Decision: decision, Call: call, Cause: why.Cause, Reason: a.Explain(why), Rule: shownRule(why.Rule)}
	}
	out := &verdictJSON{
		Schema: schema, reasonJSON: reason(a.Verdict.Decision, a.Call.Shown(a.Stack), a.Verdict.Reason), Mode: a.Verdict.Mode,
		ByMode: map[layers.Mode]resolve.Decision{}, Caveats: orEmpty(a.Caveats), Missed: a.Missed, Fix: a.Fix.Label, FixRisk: a.Fix.Risk, NoFix: a.NoFix,
		Parts: mapped(a.Verdict.Parts, func(part resolve.Part) reasonJSON {
			shown := reason(part.Decision, a.Show(part.Text), part.Reason)
			shown.NearMiss = a.NearMiss(part)
			return shown
		}),
	}
	for i, mode := range layers.Modes {
		out.ByMode[mode] = a.ByMode[i]
	}
	return out
}
