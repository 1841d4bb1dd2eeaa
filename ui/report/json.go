package report

import (
	"bytes"
	"encoding/json"
	"time"

	"permtui/fixes"
	"permtui/fixes/project"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/session"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/advise"
	"permtui/resolve/agent"
	"permtui/resolve/history"
	"permtui/resolve/programs"
	"permtui/ui/view"
)

// schema is the version of every JSON output. Within it, fields are only ever added.
const schema = 1

func oneLine[T any](value T) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return redact.PrintableJSON(out.Bytes()), err
}

func indented[T any](value T) ([]byte, error) {
	line, err := oneLine(value)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = json.Indent(&out, line, "", "  ")
	return out.Bytes(), err
}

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
	Rule  redact.Text   `json:"rule"`
	List  settings.List `json:"list"`
	Layer layers.Layer  `json:"layer"`
	placeJSON
	Status string        `json:"status"`
	Risk   programs.Risk `json:"risk"`
}

func ruleOf(s *layers.Stack, r *resolve.Rule) *ruleJSON {
	if r == nil {
		return nil
	}
	return &ruleJSON{r.Shown(), r.List, r.File.Layer, placeOf(s, r.File, r.Offset), r.Status.String(), r.Risk()}
}

func agentRuleOf(s *layers.Stack, r *agent.Rule) *ruleJSON {
	if r == nil {
		return nil
	}
	return &ruleJSON{r.Shown(), r.List, r.File.Layer, placeOf(s, r.File, r.Offset), r.Status.String(), r.Risk()}
}

type findingJSON struct {
	Check    fixes.CheckID  `json:"check"`
	Severity fixes.Severity `json:"severity"`
	placeJSON
	Message redact.Text `json:"message"`
	Fixes   []fixJSON   `json:"fixes"`
	Items   []itemJSON  `json:"items,omitempty"`
}

type fixJSON struct {
	ID      fixes.FixID `json:"id"`
	Label   redact.Text `json:"label"`
	Default bool        `json:"default"`
	Command redact.Text `json:"command"`
}

type itemJSON struct {
	Rule   redact.Text `json:"rule"`
	File   string      `json:"file,omitempty"` // where the finding gathers several files
	Line   int         `json:"line"`
	Detail redact.Text `json:"detail,omitempty"`
}

// findingOf leaves out the finding's items.
func findingOf(r *resolve.Resolution, f *fixes.Finding) findingJSON {
	first, skip := fixes.Recommended(r, f)
	return findingJSON{
		Check:     f.Check.ID,
		Severity:  f.Severity,
		placeJSON: placeOf(r.Stack, f.File, f.Offset),
		Message:   f.Message,
		Fixes: mapped(f.Fixes, func(fix fixes.Fix) fixJSON {
			return fixJSON{fix.ID, fix.Label, skip == nil && fix.ID == first.ID, view.FixCommand(f, fix)}
		}),
	}
}

func findingsJSON(p *view.Project, findings []*fixes.Finding) []findingJSON {
	return mapped(findings, func(f *fixes.Finding) findingJSON {
		out := findingOf(p.Resolution, f)
		out.Items = mapped(f.Items, func(item fixes.Item) itemJSON {
			line := f.FileOf(&item).Line(item.Offset())
			return itemJSON{item.Shown(), placeOf(p.Stack, item.File, 0).File, line, item.Detail(p.Resolution)}
		})
		return out
	})
}

type checkJSON struct {
	Schema      int           `json:"schema"`
	Provisional bool          `json:"provisional"`
	Findings    []findingJSON `json:"findings"`
	Accepted    []findingJSON `json:"accepted,omitempty"`
	Caveats     []redact.Text `json:"caveats,omitempty"`
}

type startJSON struct {
	Value       settings.Mode   `json:"value"`
	Label       string          `json:"label"`
	Elevated    bool            `json:"elevated"`
	Provisional bool            `json:"provisional"`
	Layer       layers.Layer    `json:"layer"`
	Refused     redact.Text     `json:"refused,omitempty"`
	Trace       []candidateJSON `json:"trace"`
	Caveats     []redact.Text   `json:"caveats"`
}

type candidateJSON struct {
	Layer layers.Layer `json:"layer"`
	placeJSON
	Value settings.Mode `json:"value"`
	Fate  string        `json:"fate"`
	Why   redact.Text   `json:"why"`
}

func startsJSON(r *resolve.Resolution) map[string]startJSON {
	starts := map[string]startJSON{}
	for _, surface := range resolve.Surfaces {
		start := &r.Starts[surface]
		starts[surface.ID()] = startJSON{
			Value:       start.Mode,
			Label:       start.Mode.String(),
			Elevated:    start.Mode.Elevated(),
			Provisional: start.Provisional,
			Layer:       start.Winner().Layer(),
			Refused:     start.Refusal,
			Caveats:     orEmpty(advise.StartCaveats(r, surface)),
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
	Layer layers.Layer  `json:"layer"`
	Name  redact.Text   `json:"name"`
	File  string        `json:"file,omitempty"`
	State string        `json:"state"`
	Mode  settings.Mode `json:"mode,omitzero"`
}

func layersJSON(p *view.Project, overview *view.Overview) []layerJSON {
	return mapped(overview.Layers, func(row view.LayerRow) layerJSON {
		layer := layerJSON{Layer: row.Layer, Name: row.Name}
		if row.File == nil {
			layer.State, layer.Mode = sessionState(p)
			return layer
		}
		layer.File = placeOf(p.Stack, row.File, 0).File
		layer.Mode = row.File.Mode.Mode
		switch {
		case row.File.State != layers.Loaded:
			layer.State = row.File.State.String()
		case row.SetsSomething:
			layer.State = "set"
		default:
			layer.State = "not set"
		}
		return layer
	})
}

func sessionState(p *view.Project) (state string, mode settings.Mode) {
	switch running := p.Running(); {
	case running != nil:
		return "running", running[0].Live.Mode
	case p.Stack.Consent.Conversations:
		return "none running", settings.NoMode
	}
	return layers.NotRead.String(), settings.NoMode
}

type conversationJSON struct {
	ID        string           `json:"id"`
	Running   bool             `json:"running"`
	PID       int              `json:"pid,omitempty"`
	Mode      settings.Mode    `json:"mode,omitzero"`
	Elevated  bool             `json:"elevated"`
	Source    session.Evidence `json:"source,omitempty"`
	Seen      time.Time        `json:"seen,omitzero"`
	Continues settings.Mode    `json:"continues,omitzero"`
	Asking    *verdictJSON     `json:"asking,omitempty"`
}

func conversationsJSON(p *view.Project) []conversationJSON {
	return mapped(p.Stack.Conversations, func(c session.Conversation) conversationJSON {
		out := conversationJSON{
			ID:       redact.Printable(c.ID),
			Running:  c.Running,
			PID:      c.PID,
			Mode:     c.Live.Mode,
			Elevated: c.Live.Mode.Elevated(),
			Source:   c.Live.Source,
			Seen:     c.Live.Time,
		}
		if !c.Running {
			out.Continues = p.Continued(c.Live.Mode)
		} else if c.Waiting != nil && c.Waiting.Tool != "" {
			call, in := history.Prompt(p.Resolution, &c)
			out.Asking = answerJSON(project.Ask(p.Resolution, call, in))
		}
		return out
	})
}

type reportJSON struct {
	Schema        int                           `json:"schema"`
	Project       string                        `json:"project"`
	Release       string                        `json:"release"`
	ReleaseSource layers.ReleaseSource          `json:"releaseSource"`
	Trust         string                        `json:"trust"`
	Provisional   bool                          `json:"provisional"`
	Mode          map[string]startJSON          `json:"mode"`
	Layers        []layerJSON                   `json:"layers"`
	Rules         map[settings.List][]*ruleJSON `json:"rules"`
	Sandbox       *sandboxJSON                  `json:"sandbox"`
	Hooks         []hookJSON                    `json:"hooks"`
	Extensions    []extensionJSON               `json:"extensions"`
	Launches      []launchJSON                  `json:"launches"`
	Grants        []grantGroupJSON              `json:"brings"`
	Reach         []targetJSON                  `json:"reach"`
	Conversations []conversationJSON            `json:"conversations"`
	Findings      []findingJSON                 `json:"findings"`
	Intended      []findingJSON                 `json:"intended"`
	Accepted      []findingJSON                 `json:"accepted,omitempty"`
	Caveats       []redact.Text                 `json:"caveats,omitempty"`
}

func projectJSON(p *view.Project, exposure *project.Exposure) reportJSON {
	s := p.Stack
	out := reportJSON{
		Schema:        schema,
		Project:       s.OS.Spell(s.Project),
		Release:       s.Release.String(),
		ReleaseSource: s.ReleaseSource,
		Trust:         s.Trust.String(),
		Provisional:   p.Provisional(),
		Mode:          startsJSON(p.Resolution),
		Layers:        layersJSON(p, p.Overview()),
		Rules:         map[settings.List][]*ruleJSON{},
		Sandbox:       sandboxOf(p.Resolution),
		Hooks:         hooksJSON(p.Resolution),
		Extensions:    extensionsJSON(p.Resolution),
		Launches:      mapped(p.Launches, launchOf),
		Grants:        grantsJSON(p),
		Reach:         exposureJSON(exposure),
		Conversations: conversationsJSON(p),
		Findings:      findingsJSON(p, p.Findings),
		Intended:      findingsJSON(p, p.Intended),
		Accepted:      findingsJSON(p, p.Accepted),
		Caveats:       advise.ReleaseCaveats(s),
	}
	for _, list := range settings.Lists {
		out.Rules[list] = mapped(p.Rules[list], func(r *resolve.Rule) *ruleJSON { return ruleOf(s, r) })
	}
	return out
}
