package plan

import (
	"errors"
	"iter"
	"slices"

	"permtui/fixes/phrase"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/compare"
	"permtui/resolve/programs"
	"permtui/resolve/rule"
)

// An Effect is one kind of difference that a plan makes to what Claude Code does.
type Effect struct {
	Text    redact.Text
	Reach   redact.Text // how far it reaches, such as "in every project"
	Example redact.Text // a call that shows it, where that says more than Text does
	Loosens bool
	Risk    programs.Risk // of the allow rules that it puts into effect
}

func (e Effect) String() string { return string(e.Text + ", " + e.Reach) }

// Effects is all that a plan changes, as package compare finds it.
type Effects struct {
	List      []Effect
	Unchanged redact.Text // the surfaces whose mode stays as it was, where another's changes
	Notes     []redact.Text
}

// Loosens reports whether anything may run afterwards that could not before.
func (e Effects) Loosens() bool {
	return slices.ContainsFunc(e.List, func(effect Effect) bool { return effect.Loosens })
}

// NeedsConsent reports whether the plan must not be shown or written until the user's own settings are read.
func (p *Plan) NeedsConsent() bool {
	if p.Err != nil {
		return errors.Is(p.Err, ErrNeedsConsent)
	}
	return p.undoes == nil && p.bearsOnCalls() && len(p.stack.Unread()) > 0
}

func (p *Plan) bearsOnCalls() bool {
	return slices.ContainsFunc(p.Changes, func(change Change) bool { return change.New.Format != layers.ExpectationsJSON })
}

// Effects compares before and after, and puts the differences into words. Those that loosen come first.
func (p *Plan) Effects() Effects {
	var loosening, others []Effect
	for _, effect := range summarise(gather(p.DifferencesFrom(p.Before))) {
		if effect.Loosens {
			loosening = append(loosening, effect)
		} else {
			others = append(others, effect)
		}
	}
	effects := Effects{Notes: slices.Clone(p.Notes), List: append(loosening, others...)}
	effects.noteModes(p.Before, p.After())
	return effects
}

func (e *Effects) noteModes(before, after *resolve.Resolution) {
	var same []redact.Text
	for _, surface := range resolve.Surfaces {
		switch start := after.Starts[surface]; {
		case start.Mode != before.Starts[surface].Mode:
		case start.Refusal != "":
			same = append(same, redact.Sprintf("%s still does not start", surface))
		default:
			same = append(same, redact.Sprintf("%s stays %s", surface, start.Mode))
		}
	}
	if len(same) == len(resolve.Surfaces) {
		return
	}
	if after.Starts[resolve.VSCode].NeedsSwitch() && !before.Starts[resolve.VSCode].NeedsSwitch() {
		same = append(same, "VS Code's bypass switch stays off, so its panel asks")
	}
	e.Unchanged = redact.Join(same, ", ")
	if after.Starts[resolve.VSCode].Mode != before.Starts[resolve.VSCode].Mode {
		e.Notes = append(e.Notes, "It takes a new conversation; in VS Code, Reload Window first.")
	} else {
		e.Notes = append(e.Notes, "It takes a new conversation.")
	}
}

// A seenDifference is one difference, with every viewpoint from which it shows.
type seenDifference struct {
	compare.Difference
	seenFrom []compare.Viewpoint
}

func gather(differences iter.Seq[compare.Difference]) []*seenDifference {
	type identity struct {
		kind            compare.DifferenceKind
		entry           *settings.Entry
		subject         redact.Text
		command         string
		mode            settings.Mode
		gained, loosens bool
	}
	var all []*seenDifference
	known := map[identity]*seenDifference{}
	for d := range differences {
		id := identity{kind: d.Kind, subject: d.Subject, mode: d.Is, gained: d.Gained, loosens: d.Loosens}
		if d.Rule != nil && d.Rule.Negated() && d.Witness != nil && d.Witness.Call.Tool == rule.Bash {
			id.command = d.Witness.Call.Subject // many exceptions can share one such call
		} else if d.Rule != nil {
			id.entry = d.Rule.Entry
		}
		if known[id] == nil {
			known[id] = &seenDifference{Difference: d}
			all = append(all, known[id])
		}
		known[id].seenFrom = append(known[id].seenFrom, d.From)
	}
	return all
}

// reach names the widest places from which a difference shows.
func (s *seenDifference) reach() redact.Text {
	from := func(viewpoint compare.Viewpoint) bool { return slices.Contains(s.seenFrom, viewpoint) }
	switch here, others, team := from(compare.Here), from(compare.OtherProject), from(compare.Teammate); {
	case here && others:
		return "in every project"
	case here && team:
		return "for you and your team"
	case others:
		return redact.Name(compare.OtherProject)
	case team && s.From != compare.Here:
		return redact.Name(compare.Teammate)
	}
	return redact.Name(s.From)
}

// summarise makes one effect of the differences that share their opening words and their reach.
func summarise(all []*seenDifference) []Effect {
	const mostNames = 3
	type heading struct {
		opening, reach redact.Text
		loosens        bool
	}
	var headings []heading
	members := map[heading][]*seenDifference{}
	isCutShort := false
	for _, s := range all {
		if s.Kind == compare.MoreLost {
			isCutShort = true
			continue
		}
		h := heading{opening(&s.Difference), s.reach(), s.Loosens}
		if members[h] == nil {
			headings = append(headings, h)
		}
		members[h] = append(members[h], s)
	}
	var effects []Effect
	for _, h := range headings {
		effect := Effect{Reach: h.reach, Loosens: h.loosens}
		var names []redact.Text
		for _, s := range members[h] {
			if len(names) < mostNames {
				names = append(names, nameOf(&s.Difference))
			}
			if effect.Example == "" {
				effect.Example = exampleOf(&s.Difference)
			}
			if s.Rule != nil && s.Rule.List == settings.Allow && s.Gained && s.Loosens {
				effect.Risk |= s.Rule.Risk()
			}
		}
		effect.Text = h.opening + redact.Join(names, ", ")
		if more := len(members[h]) - len(names); more > 0 && isCutShort && !h.loosens {
			effect.Text += " and at least " + phrase.Number(more) + " more"
		} else if more > 0 {
			effect.Text += " and " + phrase.Number(more) + " more"
		}
		effects = append(effects, effect)
	}
	return effects
}
