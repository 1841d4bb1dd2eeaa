// Package tidy rebuilds the personal allow lists from what is really used.
//
// Start with [Draft], let the user change the [List], and put [List.Edit] into a plan. [DraftShared] does the same for
// what many projects have in common. Deny rules, ask rules and the team's file are never touched.
package tidy

import (
	"cmp"
	"slices"

	"permtui/fixes/plan"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/session"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/history"
	"permtui/resolve/programs"
)

// A List is the proposed allow rules, and what becomes of each old one.
type List struct {
	Rows []*Row // by kind, and within a kind the most used first
	// Before is how many personal allow rules there are now.
	Before int
	Past   *session.History // never nil

	projects   []*layers.Stack  // whose rules are shared; nil for one project's list
	changeable *changeableCalls // nil where all the past calls must be replayed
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
	// Beside holds the rules of other rows that take over some uses of a narrowed one.
	Beside []*resolve.Rule
	history.Use
	Why      redact.Text
	IsTicked bool

	chosen int // among the Options
	// cover is the rule that makes a removed one needless. If that goes, the removed one stays after all.
	cover  *resolve.Rule
	danger int // of a rule that is kept, which puts it first
}

// New returns the rules that the row writes if it is ticked.
func (r *Row) New() []*resolve.Rule {
	if r.Options == nil {
		return nil
	}
	return r.Options[r.chosen]
}

// Subject returns the rules that the row is about: the new ones, or else its old one.
func (r *Row) Subject() []*resolve.Rule {
	if r.Kind == Add || r.Kind == Share {
		return r.New()
	}
	return r.Old
}

// Risk is all that the row's subject admits.
func (r *Row) Risk() (admitted programs.Risk) {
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
	r.chosen = (r.chosen + 1) % len(r.Options)
	r.IsTicked = true
	return true
}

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

// After is how many personal allow rules there will be.
func (l *List) After() int {
	added, dropped := l.changes()
	return l.Before + len(added) - len(dropped)
}

// A ruleKey is a rule's text in a file.
type ruleKey struct{ file, text string }

func keyOf(r *resolve.Rule) ruleKey { return ruleKey{r.File.Path, r.Text} }

// changes works out what is written and what goes. An old rule that a row would write again stays where it is.
func (l *List) changes() (added, dropped []*resolve.Rule) {
	isWanted, isStaying := map[ruleKey]bool{}, map[ruleKey]bool{}
	for _, row := range l.Rows {
		for _, each := range row.New() {
			isWanted[keyOf(each)] = isWanted[keyOf(each)] || row.IsTicked
		}
	}
	isLost := l.lostCovers(isWanted)
	for _, row := range l.Rows {
		for _, old := range row.Old {
			isWrittenAgain := isWanted[keyOf(old)] && !isStaying[keyOf(old)]
			if row.dropsOld() && !isLost[row.cover] && !isWrittenAgain {
				dropped = append(dropped, old)
			} else {
				isStaying[keyOf(old)] = true
			}
		}
	}
	for _, row := range l.Rows {
		for _, each := range row.New() {
			if row.IsTicked && !isStaying[keyOf(each)] {
				isStaying[keyOf(each)] = true
				added = append(added, each)
			}
		}
	}
	return added, dropped
}

// lostCovers finds the rules that will not be there, and that have no cover of their own.
func (l *List) lostCovers(isWanted map[ruleKey]bool) map[*resolve.Rule]bool {
	isLost := map[*resolve.Rule]bool{}
	for _, row := range l.Rows {
		for _, each := range slices.Concat(row.Options...) {
			isLost[each] = !isWanted[keyOf(each)]
		}
		if row.Kind == Keep || row.Kind == Narrow {
			isLost[row.Old[0]] = row.dropsOld()
		}
	}
	return isLost
}

// dropsOld is true of a ticked row, but for one that keeps: that drops its rule once it is unticked.
func (r *Row) dropsOld() bool {
	if r.Kind == Keep {
		return !r.IsTicked
	}
	return r.IsTicked
}

// Title names the change.
const Title = "Tidy the allow rules"

// Edit makes the change that the ticks stand for. It fails if a file is no longer as the list found it.
func (l *List) Edit(p *plan.Plan) {
	added, dropped := l.changes()
	if len(l.Rows) == 0 && l.projects == nil {
		p.Fail(p.WhyOwnRulesAreIgnored())
	}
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
	if l.projects != nil {
		p.Touch(l.projects...)
		p.Require(keepsApprovals)
	}
}

// Drop has the unwanted rules of the local file go, whatever their uses. One that is narrowed keeps its harmless uses.
func (l *List) Drop(isUnwanted func(*resolve.Rule) bool) {
	for _, row := range l.Rows {
		if row.Kind == Add || row.Old[0].File.Layer != layers.Local || !isUnwanted(row.Old[0]) {
			continue
		}
		row.IsTicked, row.cover = row.Kind != Keep, nil
		row.chosen = max(len(row.Options)-1, 0)
	}
}

// RiskyLeft counts the dangerous rules that stay.
func (l *List) RiskyLeft() (count int) {
	for _, row := range l.Rows {
		if (row.Kind == Keep || row.Kind == Narrow) && !row.dropsOld() && row.Risk().IsKnownDanger() {
			count++
		}
	}
	return count
}

func (l *List) sort() {
	for _, row := range l.Rows {
		if row.Kind == Keep && row.Risk().IsKnownDanger() {
			row.danger = row.Risk().Rank()
		}
	}
	slices.SortStableFunc(l.Rows, func(a, b *Row) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), b.danger-a.danger, b.Count-a.Count, len(b.Old)-len(a.Old))
	})
}
