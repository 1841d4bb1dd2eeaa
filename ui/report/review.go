package report

import (
	"permtui/fixes"
	"permtui/fixes/review"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/advise"
	"permtui/resolve/compare"
	"permtui/resolve/reach"
	"permtui/ui/view"
)

// ReviewFormats lists the formats of a review.
var ReviewFormats = []Format{Text, JSON, Markdown, GitHub, SVG, PNG}

// Review prints the effect of a change.
func (s Style) Review(r view.Review) ([]byte, error) {
	switch s.Format {
	case JSON:
		return indented(reviewJSONOf(r))
	case GitHub:
		return reviewAnnotations(r, s.hider(r.Stack.UserNames)), nil
	}
	return s.print(r.Stack, r.Document())
}

func reviewAnnotations(r view.Review, names redact.NameHider) (out []byte) {
	for _, c := range r.Changes {
		severity, title := fixes.Note, "Permissions change"
		switch c.Verdict {
		case review.Loosens:
			severity, title = fixes.Error, "Claude can do more without asking"
		case review.NotJudged:
			severity, title = fixes.Warning, "Effect unknown"
		}
		text := view.Statement(c).Text()
		if evidence := r.Evidence(c); evidence != "" {
			text += " " + evidence
		}
		text += view.WasLine(c)
		out = append(out, annotation(severity, r.Path(c.File), c.Line, title, names.Hide(string(text)))...)
	}
	return append(out, releaseNotices(r.Stack)...)
}

type reviewJSON struct {
	Schema   int               `json:"schema"`
	Base     redact.Text       `json:"base"`
	Head     redact.Text       `json:"head"`
	Loosens  bool              `json:"loosens"`
	Unjudged bool              `json:"unjudged"`
	Changes  []changeJSON      `json:"changes"`
	Reach    []reachChangeJSON `json:"reach"`
	Caveats  []redact.Text     `json:"caveats,omitempty"`
}

type changeJSON struct {
	Loosens  bool        `json:"loosens"`
	Unjudged bool        `json:"unjudged"`
	Message  redact.Text `json:"message"`
	Warning  redact.Text `json:"warning,omitempty"`
	Project  string      `json:"project"`
	Launch   redact.Text `json:"launch,omitempty"`
	placeJSON
	OldLine int `json:"oldLine,omitempty"`
	*exampleJSON
	From string `json:"from,omitempty"`
}

type exampleJSON struct {
	Call    callJSON         `json:"call"`
	Before  resolve.Decision `json:"before"`
	After   resolve.Decision `json:"after"`
	Surface string           `json:"surface"`
	situationJSON
	Mode settings.Mode `json:"mode,omitzero"`
}

type reachChangeJSON struct {
	Project string        `json:"project"`
	Target  redact.Text   `json:"target"`
	Mode    settings.Mode `json:"mode"`
	Before  reach.Level   `json:"before"`
	After   reach.Level   `json:"after"`
}

func reviewJSONOf(r view.Review) reviewJSON {
	spell := r.Stack.OS.Spell
	return reviewJSON{
		Schema:   schema,
		Base:     redact.Show(r.Base),
		Head:     redact.Show(r.Head),
		Loosens:  r.Has(review.Loosens),
		Unjudged: r.Has(review.NotJudged),
		Caveats:  advise.ReleaseCaveats(r.Stack),
		Changes: mapped(r.Changes, func(c *review.Change) changeJSON {
			out := changeJSON{
				Loosens:   c.Verdict == review.Loosens,
				Unjudged:  c.Verdict == review.NotJudged,
				Message:   c.Message,
				Warning:   c.Warning,
				Project:   spell(c.Project),
				Launch:    c.Launch,
				placeJSON: placeJSON{spell(c.File), c.Line},
				OldLine:   c.OldLine,
			}
			if w := c.Example; w != nil {
				call := callOf(w.Stack, w.Call)
				out.exampleJSON = &exampleJSON{call, w.Before, w.After, w.In.Surface.ID(), situationOf(w.In), w.In.Mode}
			}
			if c.From != compare.Here {
				out.From = c.From.String()
			}
			return out
		}),
		Reach: mapped(r.Reach, func(c review.ReachChange) reachChangeJSON {
			return reachChangeJSON{spell(c.Project), c.Target.Shown(), c.Mode, c.Before, c.After}
		}),
	}
}
