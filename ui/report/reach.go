package report

import (
	"encoding/json"

	"github.com/tidwall/gjson"

	"permtui/fixes/project"
	"permtui/layers"
	"permtui/layers/jsondoc"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/history"
	"permtui/resolve/reach"
	"permtui/ui/view"
)

type targetJSON struct {
	Target redact.Text `json:"target"`
	Title  redact.Text `json:"title"`
	Reach  reach.Level `json:"reach"`
}

type reachJSON struct {
	Schema int `json:"schema"`
	targetJSON
	Mode    settings.Mode `json:"mode"`
	Routes  []routeJSON   `json:"routes"`
	Taken   []unaskedJSON `json:"taken,omitempty"`
	Tried   int           `json:"tried"`
	Caveats []redact.Text `json:"caveats"`
}

type routeJSON struct {
	Calls []callJSON  `json:"calls"`
	Why   redact.Text `json:"why"`
	Taken int         `json:"taken,omitzero"` // how often
	situationJSON
}

type situationJSON struct {
	Skill    redact.Text `json:"skill,omitempty"`
	Subagent redact.Text `json:"subagent,omitempty"`
}

func situationOf(in resolve.Situation) (out situationJSON) {
	if in.Skill != nil {
		out.Skill = in.Skill.Shown()
	}
	if in.Subagent != nil {
		out.Subagent = in.Subagent.Shown()
	}
	return out
}

type callJSON struct {
	Tool  redact.Text     `json:"tool_name"`
	Input json.RawMessage `json:"tool_input"`
}

// callOf is a call as Claude Code takes it, masked.
func callOf(stack *layers.Stack, call resolve.Call) callJSON {
	input := call.Completed().InputIn(stack)
	var splices []jsondoc.Splice
	for token := range jsondoc.Tokens(input) {
		if text := gjson.Parse(input[token.Start:token.End]).Str; redact.MayHoldCredential(text) {
			splices = append(splices, jsondoc.Splice{Start: token.Start, End: token.End, Text: jsondoc.Quote(redact.Mask(text))})
		}
	}
	return callJSON{redact.Show(call.Tool), json.RawMessage(jsondoc.Apply(input, splices...))}
}

func reachLinesJSON(r *project.Reach) (out []byte, err error) {
	for _, answer := range r.Answers {
		taken := history.Taken(r.Unasked, answer.Target)
		line, err := oneLine(reachJSON{
			Schema:     schema,
			targetJSON: targetJSON{answer.Target.Shown(), answer.Target.Title, answer.Level},
			Mode:       r.Prober.Mode(),
			Routes:     routesJSON(r.Prober, answer, taken),
			Taken:      mapped(taken, func(past *history.Unasked) unaskedJSON { return unaskedOf(r.Prober.Resolution, past) }),
			Tried:      len(answer.Routes),
			Caveats:    view.ReachLimits(r, answer),
		})
		if err != nil {
			return nil, err
		}
		out = append(out, line...)
	}
	return out, nil
}

// routesJSON lists the routes at the answer's level. A closed target has none.
func routesJSON(p *reach.Prober, answer *reach.Answer, taken []*history.Unasked) []routeJSON {
	if answer.Level == reach.Closed {
		return []routeJSON{}
	}
	return mapped(answer.Deciding(), func(route *reach.Route) routeJSON {
		calls := mapped(route.Calls, func(call resolve.Call) callJSON { return callOf(p.Stack, call) })
		out := routeJSON{Calls: calls, Why: route.Why(), situationJSON: situationOf(route.In)}
		if past := history.TakenBy(p.Resolution, taken, route); past != nil {
			out.Taken = past.Count
		}
		return out
	})
}

func exposureJSON(e *project.Exposure) []targetJSON {
	targets := make([]targetJSON, len(e.Targets))
	for i, target := range e.Targets {
		targets[i] = targetJSON{target.Shown(), target.Title, e.Levels[i]}
	}
	return targets
}
