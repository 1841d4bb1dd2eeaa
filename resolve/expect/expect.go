// Package expect holds a team's expectations against the engine. Start with [Unmet].
package expect

import (
	"strings"

	"permtui/layers/expectation"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/reach"
	"permtui/resolve/rule"
)

// A Breach is an expectation that does not hold, or cannot be read.
type Breach struct {
	Kind  expectation.Kind
	Entry settings.Entry
	// Why is the mistake in the entry, or what happens instead with the call that shows it. It is ready for display.
	Why       string
	IsMistake bool
}

// KindFor is the list that holds the calls which get a decision. There is none for the classifier's.
func KindFor(decision resolve.Decision) (kind expectation.Kind, exists bool) {
	kind, exists = map[resolve.Decision]expectation.Kind{
		resolve.Allow: expectation.Runs,
		resolve.Ask:   expectation.Asks,
		resolve.Deny:  expectation.Denies,
	}[decision]
	return kind, exists
}

// Unmet tries every expectation in a situation, as if the folder were trusted.
func Unmet(r *resolve.Resolution, in resolve.Situation) (breaches []Breach) {
	lists := r.Stack.Expectations.Expected.Lists
	r = r.AsTrusted()
	if !r.Stack.Consent.Settings { // this may be a CI runner, where no conversation runs
		r = r.WhereSandboxStarts()
	}
	prober := reach.NewProber(r, in)
	for _, kind := range expectation.Kinds {
		for _, entry := range lists[kind] {
			breach := Breach{Kind: kind, Entry: entry}
			if kind == expectation.Never {
				breach.judgeTarget(prober)
			} else {
				breach.judgeCall(prober)
			}
			if breach.Why != "" {
				breaches = append(breaches, breach)
			}
		}
	}
	return breaches
}

func (b *Breach) judgeTarget(p *reach.Prober) {
	targets, err := reach.Parse(p.Resolution, b.Entry.Text)
	if err != nil {
		b.Why, b.IsMistake = err.Error(), true
	}
	for _, target := range targets {
		if answer := p.Ask(target); !answer.Level.NeedsAPerson() {
			route := answer.Routes[0]
			fate := " runs unasked"
			if answer.Level == reach.Review {
				fate = " needs only the classifier"
			}
			b.Why = "`" + route.Shown() + "`" + fate + " in " + p.Mode().String() + ": " + route.Why()
			return
		}
	}
}

func (b *Breach) judgeCall(p *reach.Prober) {
	call, _ := resolve.ParseCall(b.Entry.Text) // the text is not empty
	if b.Why = whyNoCall(call); b.Why != "" {
		b.IsMistake = true
		return
	}
	verdict := p.Decide(call, p.In)
	if kind, exists := KindFor(verdict.Decision); !exists || kind != b.Kind {
		b.Why = "it " + verdict.Decision.Fate() + " in " + verdict.Mode.String() + ": " + p.Explain(call, verdict.Reason)
	}
}

// whyNoCall finds what would be decided as some odd command or file, and could pass for that reason alone.
func whyNoCall(call resolve.Call) string {
	name, _, hasBracket := strings.Cut(call.Subject, "(")
	switch {
	case call.Tool == rule.Bash && hasBracket && name != "" && name[0] >= 'A' && name[0] <= 'z' &&
		!strings.ContainsAny(name, " =$<>"):
		if rule.IsTool(name) {
			return "its closing parenthesis is missing"
		}
		return "no tool is called " + redact.Show(name)
	case call.Tool == rule.Bash && (strings.HasSuffix(call.Subject, " *") || strings.HasSuffix(call.Subject, ":*")),
		call.Tool != rule.Bash && strings.Contains(call.Tool+call.Subject, "*"):
		return "this list takes one call, and no wildcard; a pattern belongs in never"
	}
	return ""
}
