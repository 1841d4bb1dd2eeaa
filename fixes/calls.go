package fixes

import (
	"errors"
	"slices"
	"strings"

	"permtui/layers"
	"permtui/layers/redact"
	"permtui/resolve"
)

// EndPrompt returns the smallest change that makes a call run unasked, proved by
// deciding again. If there is none, it says why.
func EndPrompt(r *resolve.Resolution, call resolve.Call, in resolve.Situation) (fix Fix, whyNot string) {
	verdict := r.Decide(call, in)
	switch {
	case verdict.Decision == resolve.Allow:
		return Fix{}, ""
	case verdict.Rule != nil && !editable(verdict.Rule.File):
		return Fix{}, "Only a change to " + r.Stack.NameOf(verdict.Rule.File) + " can lift that rule."
	case verdict.Rule != nil:
		return Fix{ID: FixRemove, Label: "Remove the " + verdict.Rule.List.String() + " rule " + verdict.Rule.Shown(), Edit: func(p *Plan) {
			p.RemoveRules([]*resolve.Rule{verdict.Rule})
			if p.Err != nil {
				return
			}
			if rules := p.After().ProvenRemedy(call, in).Rules; rules != nil {
				p.AddRules(p.file(layers.Local), layers.Allow, rules...)
			}
		}}, ""
	}
	if r.AsTrusted() != r && r.AsTrusted().Decide(call, in).Decision == resolve.Allow {
		return Fix{}, "No rule is missing: accept Claude Code's trust dialog for this folder."
	}
	if at := slices.IndexFunc(r.Stack.Files, func(f *layers.File) bool {
		return f.State == layers.Rejected && (f.Layer == layers.Local || len(f.Rules[layers.Allow]) > 0)
	}); at >= 0 {
		return Fix{}, "First mend " + r.Stack.NameOf(r.Stack.Files[at]) + ", which Claude Code rejects: permtui fix rejected-file"
	}
	remedy := r.ProvenRemedy(call, in)
	if remedy.Rules == nil {
		return Fix{}, whyNoRule(r, call, verdict)
	}
	label := "Allow " + redact.PartsOf(call.Subject)(strings.Join(remedy.Rules, ", "))
	return Fix{ID: "allow", Label: label, Risk: remedy.Risk, Edit: func(p *Plan) {
		p.AddRules(p.file(layers.Local), layers.Allow, remedy.Rules...)
	}}, ""
}

func whyNoRule(r *resolve.Resolution, call resolve.Call, verdict resolve.Verdict) string {
	switch {
	case r.SwitchedOn(layers.ManagedRulesOnly) != nil:
		return "No rule of yours can end this: policy admits only its own."
	case redact.HoldsCredential(call.Subject):
		return "A rule for this would save a credential. Put it in a variable first."
	case verdict.Cause >= resolve.Background:
		return "No rule can end this."
	}
	return "No narrow rule can end this; a simpler command would."
}

// MissedGuard names a deny or ask that was meant to stop a call but does not, and why. It is empty if there is none.
func MissedGuard(r *resolve.Resolution, call resolve.Call, in resolve.Situation) string {
	for _, list := range layers.Lists[:layers.Allow] {
		var drafts []*resolve.Rule
		excuses := map[*resolve.Rule]string{}
		for _, guard := range r.Rules[list] {
			why, meant := "Claude Code rejects that file", one(guard.Text)
			if guard.Status != resolve.Lost {
				why, meant = slip(r, guard)
			}
			for _, text := range meant {
				draft := r.Draft(text, list, guard.File)
				drafts, excuses[draft] = append(drafts, draft), list.String()+" rule "+r.Cite(guard)+" was meant to stop this, but "+why
			}
		}
		if drafts != nil {
			if excuse := excuses[r.Adding(list, drafts).Decide(call, in).Rule]; excuse != "" {
				return "The " + excuse + "."
			}
		}
	}
	return ""
}

// BlockCall returns the change that denies a call.
func BlockCall(r *resolve.Resolution, call resolve.Call) Fix {
	text := r.Block(call)
	shown := redact.PartsOf(call.Subject)(text)
	return Fix{ID: "block", Label: "Deny " + shown, Edit: func(p *Plan) {
		switch {
		case text == "":
			p.fail(errors.New("no rule can deny this call"))
		case redact.HoldsCredential(call.Subject) && shown != redact.Printable(text):
			p.fail(errors.New("a rule for this would save a credential"))
		}
		p.AddRules(p.file(layers.Local), layers.Deny, text)
	}}
}
