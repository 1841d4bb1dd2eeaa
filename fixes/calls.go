package fixes

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"permtui/fixes/guess"
	"permtui/fixes/phrase"
	"permtui/fixes/plan"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/advise"
	"permtui/resolve/expect"
	"permtui/resolve/reach"
	"permtui/resolve/rule"
)

// EndPrompt returns the smallest change that makes a call run without asking, proved by
// deciding again. If there is none, it says why.
func EndPrompt(r *resolve.Resolution, call resolve.Call, in resolve.Situation) (fix Fix, whyNot redact.Text) {
	verdict := r.Decide(call, in)
	switch {
	case verdict.Decision == resolve.Allow:
		return Fix{}, ""
	case verdict.Place != nil && verdict.Place.File.Path == "":
		return Fix{}, "No rule can give a subagent a tool that it lacks."
	case verdict.Place != nil && verdict.Cause != resolve.SkillGrants:
		return Fix{}, "No rule can change this, because it is decided in " + r.Stack.NameOf(verdict.Place.File) + "."
	case verdict.Rule != nil && !plan.Editable(verdict.Rule.File):
		return Fix{}, "Only a change to " + r.Stack.NameOf(verdict.Rule.File) + " can remove that rule."
	case verdict.Rule != nil:
		return Fix{
			ID:    FixRemove,
			Label: "Remove the " + redact.Name(verdict.Rule.List) + " rule " + verdict.Rule.Shown(),
			Edit: func(p *plan.Plan) {
				p.RemoveRules([]*resolve.Rule{verdict.Rule})
				if p.Err != nil {
					return
				}
				if rules := advise.ProvenRemedy(p.After(), call, in).Rules; rules != nil {
					p.AddRules(p.File(layers.Local), settings.Allow, rules...)
				}
			},
		}, ""
	}
	if r.AsTrusted() != r && r.AsTrusted().Decide(call, in).Decision == resolve.Allow {
		return Fix{}, "A rule already allows this, once you accept Claude Code's trust dialog for this folder."
	}
	if at := slices.IndexFunc(r.Stack.Files, func(f *layers.File) bool {
		return f.State == layers.Rejected && (f.Layer == layers.Local || len(f.Rules[settings.Allow]) > 0)
	}); at >= 0 {
		return Fix{}, "First repair " + r.Stack.NameOf(r.Stack.Files[at]) +
			", which Claude Code ignores because of a mistake. Run: permtui fix rejected-file"
	}
	if local := r.Stack.File(layers.Local); local.State == layers.Skipped && !verdict.Cause.OutranksAllows() {
		return Fix{}, "With these flags, Claude Code does not read " + r.Stack.NameOf(local) +
			". Change them, or add --allowedTools."
	}
	remedy := advise.ProvenRemedy(r, call, in)
	if remedy.Rules == nil && guess.FaultyAllow(r, call, verdict, in) != "" {
		return Fix{}, "First correct the rule that was meant for it. Run permtui check to see how."
	}
	if remedy.Rules == nil {
		return Fix{}, whyNoRule(r, call, verdict)
	}
	label := "Allow " + redact.PartsOf(call.Subject)(strings.Join(remedy.Rules, ", "))
	return Fix{
		ID:    "allow",
		Label: label,
		Risk:  remedy.Risk,
		Rules: remedy.Rules,
		Edit: func(p *plan.Plan) {
			p.AddRules(p.File(layers.Local), settings.Allow, remedy.Rules...)
			p.Require(deciding(call, in, resolve.Allow))
		},
	}, ""
}

// deciding is the goal that a call gets a decision.
func deciding(call resolve.Call, in resolve.Situation, want resolve.Decision) plan.Goal {
	return func(_, after *resolve.Resolution) error {
		verdict := after.Decide(call, in)
		if verdict.Decision == want {
			return nil
		}
		why := advise.Explain(after, call, verdict.Reason)
		return fmt.Errorf("this would not work, because afterwards the call %s (%s)", verdict.Decision.Fate(), why)
	}
}

func whyNoRule(r *resolve.Resolution, call resolve.Call, verdict resolve.Verdict) redact.Text {
	switch {
	case r.SwitchedOn(settings.ManagedRulesOnly) != nil:
		return "No rule of yours can allow this, because only the rules in managed settings count."
	case redact.HoldsCredential(call.Subject):
		return "A rule for this would save a credential. Put it in a variable first."
	case verdict.Cause.OutranksAllows():
		return "No allow rule can change this."
	}
	return "No narrow rule can allow this. Try a simpler command."
}

// BlockCall returns the change that denies a call, and for a command the usual other ways to write it.
func BlockCall(r *resolve.Resolution, call resolve.Call) Fix {
	text := advise.Block(r, call)
	shown := redact.PartsOf(call.Subject)(text)
	others := rulesForOtherForms(r, text)
	label := "Deny " + shown
	if others != nil {
		label += ", and cover " + phrase.Count(len(others), "other way") + " to write it"
	}
	return Fix{
		ID:    "block",
		Label: label,
		Edit: func(p *plan.Plan) {
			switch {
			case text == "":
				p.Fail(errors.New("no rule can deny this call"))
			case redact.HoldsCredential(call.Subject) && string(shown) != redact.Printable(text):
				p.Fail(errors.New("a rule for this would save a credential"))
			}
			p.AddRules(p.File(layers.Local), settings.Deny, text)
			p.Require(deciding(call, resolve.Situation{}, resolve.Deny))
			for _, other := range others {
				p.AddRules(p.File(layers.Local), other.List, other.Rule)
			}
		},
	}
}

// rulesForOtherForms returns the restrictions that a deny rule for a command's first words still needs beside it.
func rulesForOtherForms(r *resolve.Resolution, text string) []reach.Restriction {
	deny := r.Draft(text, settings.Deny, r.Stack.File(layers.Local).Gone())
	if !rule.IsShell(deny.Tool) || deny.Form != rule.Prefix {
		return nil
	}
	return reach.Missing(r.Adding(settings.Deny, []*resolve.Rule{deny}), reach.OfRule(r, deny).Restrictions)
}

// ExpectAnswer returns the change that makes a call's present answer the team's expectation, or says why not.
func ExpectAnswer(r *resolve.Resolution, call resolve.Call, in resolve.Situation) (fix Fix, whyNot redact.Text) {
	decision := r.AsTrusted().Decide(call, in).Decision
	kind, exists := expect.KindFor(decision)
	if rule.PathFamily(call.Tool) != "" { // the team's checkouts lie elsewhere
		call.Subject = r.Stack.Portable(r.Absolute(r.Stack.Project, call.Subject))
	}
	text := call.Typed()
	if again, _ := resolve.ParseCall(text); again.Tool != call.Tool {
		text = call.Tool + "(" + call.Subject + ")"
	}
	recorded, _ := resolve.ParseCall(text)
	forTeam := r.RepositoryAlone().Decide(recorded, resolve.Situation{Surface: in.Surface})
	switch {
	case !exists:
		return fix, "Auto mode's classifier decides this, so there is no fixed answer to expect."
	case redact.HoldsCredential(text):
		return fix, "This would save a credential in the team's file. Put it in a variable first."
	case forTeam.Decision != decision:
		return fix, "With the team's files alone it " + forTeam.Decision.Fate() + " in " + redact.Name(forTeam.Mode) +
			", so CI would fail. Put the rule in the team's file first."
	}
	return Fix{
		ID:    "expect",
		Label: "Expect that " + recorded.Shown(r.Stack) + " " + decision.Fate(),
		Edit:  func(p *plan.Plan) { p.Expect(kind, text) },
	}, ""
}
