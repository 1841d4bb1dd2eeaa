// Package tidy rebuilds the personal allow lists from what is really used.
//
// Start with [Draft], let the user change the [List], and put [List.Edit] into a plan. [DraftShared] does the same for
// what many projects have in common. Denies, asks and the team's file are never touched.
package tidy

import (
	"cmp"
	"slices"

	"permtui/fixes/plan"
	"permtui/layers"
	"permtui/layers/session"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/history"
	"permtui/resolve/risk"
)

// A List is the proposed allow rules, and what becomes of each old one.
type List struct {
	Rows []*Row // by kind, and within a kind the most used first
	// Before is how many personal allow rules there are now.
	Before int
	Past   *session.History // never nil
}

// A Kind says what a row proposes.
type Kind uint8

// The kinds, in the order of the list.
const (
	Add    Kind = iota // a rule for routine calls, in the place of any approvals that it covers
	Narrow             // a risky rule gives way to the uses seen
	Keep
	Remove
	Share // a rule of many projects moves to the user file
)

func (k Kind) String() string { return [...]string{"add", "narrow", "keep", "remove", "share"}[k] }

// A Row is one proposal. Unticked, it leaves its old rules as they are; but an unticked Keep drops its rule.
type Row struct {
	Kind Kind
	// Old holds the rules that the row replaces, keeps or removes.
	Old []*resolve.Rule
	// Options are the ways to write it, each narrower than the one before. Keep and Remove have none.
	Options [][]*resolve.Rule
	Chosen  int
	history.Use
	Why      string // ready for display
	IsTicked bool
}

// New returns the rules that the row writes if it is ticked.
func (r *Row) New() []*resolve.Rule {
	if r.Options == nil {
		return nil
	}
	return r.Options[r.Chosen]
}

// Subject returns the rules that the row is about: the new ones, or else its old one.
func (r *Row) Subject() []*resolve.Rule {
	if r.Kind == Add || r.Kind == Share {
		return r.New()
	}
	return r.Old
}

// Risk is all that the row's subject admits.
func (r *Row) Risk() (admitted risk.Risk) {
	for _, each := range r.Subject() {
		admitted |= each.Risk()
	}
	return admitted
}

// Narrower goes on to the next option, and after the last back to the first. It reports whether there is another.
func (r *Row) Narrower() bool {
	if len(r.Options) < 2 {
		return false
	}
	r.Chosen = (r.Chosen + 1) % len(r.Options)
	r.IsTicked = true
	return true
}

// dropsOld reports whether the row's old rules go.
func (r *Row) dropsOld() bool { return r.IsTicked != (r.Kind == Keep) }

// Clone returns a list whose ticks and choices no longer follow l's.
func (l *List) Clone() *List {
	clone := *l
	clone.Rows = make([]*Row, len(l.Rows))
	for i, row := range l.Rows {
		same := *row
		clone.Rows[i] = &same
	}
	return &clone
}

// Proposes reports whether any row would change something, ticked or not.
func (l *List) Proposes() bool {
	return slices.ContainsFunc(l.Rows, func(row *Row) bool { return row.Kind != Keep })
}

// After is how many personal allow rules there will be.
func (l *List) After() int {
	added, dropped := l.changes()
	return l.Before + len(added) - len(dropped)
}

// changes leaves an old rule where it is if a ticked row would write the same again.
func (l *List) changes() (added, dropped []*resolve.Rule) {
	type written struct{ file, text string }
	isWanted := map[written]bool{}
	for _, row := range l.Rows {
		for _, each := range row.New() {
			if key := (written{each.File.Path, each.Text}); row.IsTicked && !isWanted[key] {
				isWanted[key] = true
				added = append(added, each)
			}
		}
	}
	for _, row := range l.Rows {
		for _, old := range row.Old {
			if key := (written{old.File.Path, old.Text}); isWanted[key] {
				delete(isWanted, key)
			} else if row.dropsOld() {
				dropped = append(dropped, old)
			}
		}
	}
	return slices.DeleteFunc(added, func(each *resolve.Rule) bool {
		return !isWanted[written{each.File.Path, each.Text}]
	}), dropped
}

// Title names the change.
const Title = "Tidy the allow rules"

// Edit makes the change that the ticks stand for. It fails if a file is no longer as the list found it.
func (l *List) Edit(p *plan.Plan) {
	added, dropped := l.changes()
	var files []*layers.File
	texts := map[*layers.File][]string{}
	for _, each := range added {
		if texts[each.File] == nil {
			files = append(files, each.File)
		}
		texts[each.File] = append(texts[each.File], each.Text)
	}
	for _, f := range files {
		p.AddRules(p.Again(f), settings.Allow, texts[f]...)
	}
	p.RemoveRules(p.SameRules(dropped))
}

func (l *List) sort() {
	slices.SortStableFunc(l.Rows, func(a, b *Row) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), b.Count-a.Count, len(b.Old)-len(a.Old))
	})
}
