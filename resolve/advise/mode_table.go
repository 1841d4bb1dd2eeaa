package advise

import (
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/compare"
	"permtui/resolve/rule"
)

// A TableRow is one kind of action, decided in every mode.
type TableRow struct {
	Action    redact.Text
	Decisions [len(settings.Modes)]resolve.Decision // in the order of settings.Modes
}

// ModeTable decides a typical call of each kind under the user's own rules.
// The last two rows use the user's first ask and deny rule, where there are any.
func ModeTable(r *resolve.Resolution, surface resolve.Surface) []TableRow {
	actions := compare.TypicalActions(r)
	for _, list := range []settings.List{settings.Ask, settings.Deny} {
		for _, own := range r.Rules[list] {
			if own.Status == resolve.InEffect && !own.Negated() && own.Form != rule.Parameter {
				name := "Your " + redact.Name(list) + " rules"
				actions = append(actions, compare.Action{Name: name, Call: compare.MatchingCall(r, own)})
				break
			}
		}
	}
	rows := make([]TableRow, len(actions))
	for i, each := range actions {
		rows[i] = TableRow{each.Name, r.InEveryMode(each.Call, resolve.Situation{Surface: surface})}
	}
	return rows
}
