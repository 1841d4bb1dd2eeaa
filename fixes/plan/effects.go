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
	"permtui/resolve/grants"
	"permtui/resolve/programs"
	"permtui/resolve/rule"
)

// An Effect is one kind of difference that a plan makes to what Claude Code does.
type Effect struct {
	Text    redact.Text // a sentence without its full stop; it says where it holds, unless that is this project
	Example redact.Text // a sentence about a call that shows it, where that says more than Text does
	Loosens bool
	Risk    programs.Risk // of the allow rules that it puts into effect
}

// Effects is all that a plan changes, as package compare finds it.
type Effects struct {
	List      []Effect
	Unchanged []redact.Text // a sentence for each surface that keeps its mode while another's changes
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
		where := inSurface(redact.Name(surface))
		switch start := after.Starts[surface]; {
		case start.Mode != before.Starts[surface].Mode:
		case start.Refusal != "":
			same = append(same, "Claude Code will still not start "+where+".")
		default:
			same = append(same, redact.Sprintf("Claude Code will still start in %s mode %s.", start.Mode, where))
		}
	}
	if len(same) == len(resolve.Surfaces) {
		return
	}
	if after.Starts[resolve.VSCode].NeedsSwitch() && !before.Starts[resolve.VSCode].NeedsSwitch() {
		same = append(same, "Bypass is not enabled in VS Code, so Claude will still ask there.")
	}
	e.Unchanged = same
	if after.Starts[resolve.VSCode].Mode != before.Starts[resolve.VSCode].Mode {
		e.Notes = append(e.Notes, startAnew+" In VS Code, run Reload Window first.")
	} else {
		e.Notes = append(e.Notes, startAnew)
	}
}

const startAnew = "Start a new conversation to use it."

// A seenDifference is one difference, with every place from which it shows.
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
		if d.Rule != nil && d.Rule.Negated() && d.Example != nil && d.Example.Call.Tool == rule.Bash {
			id.command = d.Example.Call.Subject // many exceptions can share one such call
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

// scope starts a sentence with the widest places in which a difference shows. It is empty for this project alone.
func (s *seenDifference) scope() redact.Text {
	from := func(viewpoint compare.Viewpoint) bool { return slices.Contains(s.seenFrom, viewpoint) }
	switch here, others, team := from(compare.Here), from(compare.OtherProject), from(compare.Teammate); {
	case here && others:
		return "In every project, "
	case here && team:
		return "For you and your team, "
	case others:
		return "In other projects, "
	case team && s.From != compare.Here:
		return "For your team, "
	case s.From == compare.Here:
		return ""
	case s.From == compare.Subfolder:
		return "If you start in a subfolder, "
	case s.From == compare.GitRoot:
		return "If you start at the top of the repository, "
	case s.From == compare.AtHome:
		return "If you start in your home directory, "
	}
	return phrase.Capitalised(redact.Name(s.From)) + ", "
}

// isApprovalItBrings reports whether another difference says in plain words what the sandbox's auto-allow switch does.
func (s *seenDifference) isApprovalItBrings(other *seenDifference) bool {
	return other.Subject == grants.SandboxApproval && other.Loosens == s.Loosens && other.scope() == s.scope()
}

// summarise makes one effect of the differences that share their wording and their scope.
func summarise(all []*seenDifference) []Effect {
	type group struct {
		wording wording
		scope   redact.Text
		loosens bool
	}
	var groups []group
	members := map[group][]*seenDifference{}
	isCutShort := false
	for _, s := range all {
		if s.Kind == compare.MoreLost {
			isCutShort = true
			continue
		}
		if s.Subject == redact.Name(settings.SandboxAutoAllow) && slices.ContainsFunc(all, s.isApprovalItBrings) {
			continue
		}
		g := group{wordingOf(&s.Difference), s.scope(), s.Loosens}
		if members[g] == nil {
			groups = append(groups, g)
		}
		members[g] = append(members[g], s)
	}
	var effects []Effect
	for _, g := range groups {
		names := namesOf(members[g], isCutShort && !g.loosens)
		effect := Effect{Text: asSentence(g.scope + g.wording.around(names)), Loosens: g.loosens}
		for _, s := range members[g] {
			if effect.Example == "" {
				effect.Example = exampleOf(&s.Difference)
			}
			if s.Rule != nil && s.Rule.List == settings.Allow && s.Gained && s.Loosens {
				effect.Risk |= s.Rule.Risk()
			}
		}
		effects = append(effects, effect)
	}
	return effects
}

// namesOf names the first few differences, each name once, and counts the rest.
func namesOf(all []*seenDifference, mayBeMore bool) redact.Text {
	const mostNames = 3
	var names []redact.Text
	for i, s := range all {
		if len(names) == mostNames {
			more := phrase.Number(len(all)-i) + " more"
			if mayBeMore {
				more = "at least " + more
			}
			names = append(names, more)
			break
		}
		if name := shortened(nameOf(&s.Difference)); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return phrase.Listed(names, len(names))
}

// shortened keeps a huge rule or call from pushing the rest of its sentence out of sight.
func shortened(name redact.Text) redact.Text {
	const longest = 140
	if letters := []rune(name); len(letters) > longest {
		return name[:len(string(letters[:longest]))] + "…"
	}
	return name
}
