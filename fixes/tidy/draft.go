package tidy

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"permtui/fixes/guess"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/session"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/history"
	"permtui/resolve/needs"
	"permtui/resolve/programs"
	"permtui/resolve/rule"
	"permtui/resolve/shell"
)

// How much evidence each proposal takes.
const (
	// routine is how many uses, or approvals, show that a kind of call comes again.
	routine = 2
	// exactRoutine is the same for adding a rule for one exact command, or for keeping one that is dangerous.
	exactRoutine = 3
	// mostRiskyVariants of one action are kept. With more, its arguments vary, and exact rules cannot keep up.
	mostRiskyVariants = 2
	// longHistory is how many calls it takes before an approval's absence from them says anything.
	longHistory = 100
)

// A drafter makes one list.
type drafter struct {
	*resolve.Resolution
	*List
	local   *layers.File // where new rules go
	usage   history.Usage
	project *needs.Project

	junk       []*resolve.Rule
	approvals  []*resolve.Rule // for one call each
	deliberate []*resolve.Rule // for a kind of call
	// baseline has only the rules that stay whatever happens, so it shows what each call still needs.
	baseline     *resolve.Resolution
	isInBaseline map[*resolve.Rule]bool
	candidates   candidates
	wideRules    sync.Map         // by shell and action
	fileRules    sync.Map         // by the reason that a file stops a command
	refused      *session.History // only the calls that the user refused
}

// Draft proposes the list for a project. past may be nil.
func Draft(r *resolve.Resolution, past *session.History) *List {
	return DraftFor(r, past, needs.Read(r), nil)
}

// DraftFor is Draft that also proposes rules for some commands which are expected to come.
func DraftFor(r *resolve.Resolution, past *session.History, project *needs.Project, expected []string) *List {
	d := newDrafter(r, past)
	d.project = project
	observers := []history.Observer{d.countUses, d.learnFrom}
	// A file that is off for its size, or a folder that is not trusted, has rules that the drafter counts too early.
	if d.Stack == r.Stack {
		d.changeable = &changeableCalls{of: d.Resolution, calls: map[resolve.Call][]*session.PastCall{}}
		observers = append(observers, d.changeable.observe)
	}
	history.Observe(d.Past, observers...)
	for _, old := range d.junk {
		d.remove(old, whyJunk(old))
	}
	d.learnFromRules()
	for _, tool := range d.Shells() {
		d.expect(tool, expected)
	}
	d.proposeNew()
	d.judgeDeliberate()
	// Those in the user file come first, since what stays of them covers their copies in this project.
	d.judgeApprovals(layers.User)
	d.judgeApprovals(layers.Local)
	d.sort()
	return d.List
}

// NewRules returns the rows of [Draft] that add a rule, for a caller that replays the past calls anyway. They are
// ready once the observer has seen all the calls.
func NewRules(r *resolve.Resolution, past *session.History) (observer history.Observer, rows func() []*Row) {
	d := newDrafter(r, past)
	return d.learnFrom, func() []*Row {
		d.learnFromRules()
		d.proposeNew()
		d.sort()
		return d.Rows
	}
}

func newDrafter(r *resolve.Resolution, past *session.History) *drafter {
	r = r.WithoutSizeLimit().AsTrusted().ForReplay()
	d := &drafter{
		Resolution: r,
		List:       &List{Past: cmp.Or(past, &session.History{})},
		local:      r.Stack.File(layers.Local),
		usage:      history.Usage{},
		candidates: candidates{},
		refused:    &session.History{},
	}
	if !d.local.Personal() {
		d.local = r.Stack.File(layers.User)
	}
	for _, call := range d.Past.Calls {
		if call.Outcome == session.Refused {
			d.refused.Calls = append(d.refused.Calls, call)
		}
	}
	d.classify()
	return d
}

// classify parts the personal allow rules into junk, approvals and deliberate rules.
func (d *drafter) classify() {
	var staying []*resolve.Rule
	for _, each := range d.Rules[settings.Allow] {
		if !each.File.Personal() || each.Status != resolve.InEffect && each.Status != resolve.Inert {
			staying = append(staying, each)
			continue
		}
		d.Before++
		switch {
		case whyJunk(each) != "":
			d.junk = append(d.junk, each)
		case isApproval(each):
			d.approvals = append(d.approvals, each)
		default:
			d.deliberate = append(d.deliberate, each)
			if !isTooWide(each) {
				staying = append(staying, each)
			}
		}
	}
	d.baseline = d.WithOnly(settings.Allow, staying)
	d.isInBaseline = map[*resolve.Rule]bool{}
	for _, each := range staying {
		d.isInBaseline[each] = true
	}
}

func (d *drafter) remove(old *resolve.Rule, why redact.Text) *Row {
	row := &Row{Kind: Remove, Old: []*resolve.Rule{old}, Use: d.usage[old], Why: why, IsTicked: true}
	d.Rows = append(d.Rows, row)
	return row
}

func (d *drafter) keep(old *resolve.Rule, why redact.Text) {
	d.Rows = append(d.Rows, &Row{Kind: Keep, Old: []*resolve.Rule{old}, Use: d.usage[old], Why: why, IsTicked: true})
}

// whyJunk leaves a remark or a misspelt rule to the user, and to the check that can correct it.
func whyJunk(old *resolve.Rule) redact.Text {
	switch {
	case redact.HoldsCredential(old.Text):
		return "it holds a credential, which you should revoke"
	case old.Twin != nil && old.Flaw == rule.Sound:
		return "it is listed twice"
	case old.Flaw == rule.Sound && guess.IsFragment(old):
		return "part of a shell loop or condition"
	}
	return ""
}

// isApproval tells what "don't ask again" saved for one call from what someone meant for a kind of call.
func isApproval(old *resolve.Rule) bool {
	switch {
	case old.Flaw != rule.Sound:
		return false
	case old.Form == rule.Path:
		return guess.OneOff(old) != ""
	case !rule.IsShell(old.Tool) || old.Form == rule.WholeTool || old.Form == rule.Parameter:
		return false
	}
	return old.Form == rule.Exact || old.Form == rule.Prefix && isCutFromOneCommand(old.Key)
}

// isCutFromOneCommand finds a prefix with a quote, a variable, a temporary file or many words in it.
func isCutFromOneCommand(prefix string) bool {
	const mostWords = 6
	return strings.ContainsAny(prefix, "\"'$\n") || strings.Contains(prefix, "/tmp/") ||
		strings.Count(prefix, " ") >= mostWords
}

// isTooWide reports whether a rule for commands admits more than anyone should approve unread.
func isTooWide(old *resolve.Rule) bool {
	return rule.IsShell(old.Tool) && old.Risk().IsKnownDanger()
}

// judgeDeliberate first settles which rules give way, so that none of those counts as the cover of another.
func (d *drafter) judgeDeliberate() {
	narrowing := d.newNarrowing()
	var standing, undecided []*resolve.Rule
	for _, old := range d.deliberate {
		if row := narrowing.rowFor(old); row != nil {
			d.Rows = append(d.Rows, row)
			if !row.IsTicked {
				standing = append(standing, old)
			}
		} else if why := d.whyNeedless(old); why != "" {
			d.remove(old, why)
		} else {
			undecided = append(undecided, old)
		}
	}
	covers, earlier := d.newCoverage(append(standing, undecided...)), len(d.Rows)
	for _, old := range slices.Backward(undecided) { // so that of two equal rules the first stays
		switch {
		case covers.absorbs(old):
		case old.Status == resolve.Inert:
			d.keep(old, "it can never match, and permtui fix inert-rule corrects it")
		default:
			d.keep(old, "")
		}
	}
	slices.Reverse(d.Rows[earlier:])
}

// whyNeedless is for a deliberate rule that no past call needed. A harmless one stays while the project has its tool.
func (d *drafter) whyNeedless(old *resolve.Rule) redact.Text {
	if d.usage[old].Count > 0 || old.File.Layer != layers.Local || old.Status != resolve.InEffect {
		return ""
	}
	program, _, _ := strings.Cut(strings.TrimRight(old.Key, ":* "), " ")
	isRisky := rule.IsShell(old.Tool) && old.Risk().Dangerous()
	switch hasLongHistory := d.hasLongHistoryFor(old); {
	case rule.IsShell(old.Tool) && d.project.Lacks(program) && (hasLongHistory || isRisky):
		return "this project does not use " + redact.Show(program)
	case hasLongHistory && isRisky:
		return "risky, and no past call needed it"
	case hasLongHistory && old.Form == rule.Domain:
		return "never used"
	}
	return ""
}

// hasLongHistoryFor is false for the user file, which serves projects whose history was not read.
func (d *drafter) hasLongHistoryFor(old *resolve.Rule) bool {
	return d.Past.Total >= longHistory && old.File.Layer == layers.Local
}

// judgeApprovals keeps the few exact commands that come again, and that no wider rule may stand for.
func (d *drafter) judgeApprovals(layer layers.Layer) {
	isElsewhere := func(old *resolve.Rule) bool { return old.File.Layer != layer }
	approvals := slices.DeleteFunc(slices.Clone(d.approvals), isElsewhere)
	var staying []*resolve.Rule
	for _, row := range d.Rows {
		if row.Kind == Keep || row.Kind == Narrow && !row.IsTicked {
			staying = append(staying, row.Old[0])
		}
	}
	covers := d.newCoverage(staying)
	slices.SortStableFunc(approvals, func(a, b *resolve.Rule) int { return d.usage[b].Count - d.usage[a].Count })
	variants := map[string]int{}
	for _, old := range approvals {
		uses := d.usage[old].Count
		switch {
		case covers.absorbs(old):
		case uses >= exactRoutine && variants[firstWords(old)] < mostRiskyVariants,
			uses >= routine && !old.Risk().Dangerous():
			variants[firstWords(old)]++
			d.keep(old, "")
		case d.isWrittenByHand(old):
			d.keep(old, "")
		default:
			d.remove(old, d.whyItGoes(old))
		}
	}
}

func firstWords(old *resolve.Rule) string {
	words := strings.SplitN(old.Key, " ", 3)
	return strings.Join(words[:min(len(words), 2)], " ")
}

// isWrittenByHand finds a harmless action with no arguments, such as npm test. One that names a script of the
// project goes if a history speaks against it.
func (d *drafter) isWrittenByHand(old *resolve.Rule) bool {
	const mostWords = 4
	if old.Form != rule.Exact || strings.Count(old.Key, " ") >= mostWords ||
		!strings.EqualFold(programs.ActionOfLine(old.Key), old.Key) {
		return false
	}
	isAgainstIt := d.usage[old].Count > 0 || d.hasLongHistoryFor(old)
	return (!isAgainstIt || programs.EndsWithAction(strings.Fields(old.Key))) && d.needsARule(old.Tool, old.Key)
}

func (d *drafter) needsARule(tool, command string) bool {
	return !shell.IsFragment(command) && inManual(d.baseline, tool, command) == resolve.Ask
}

func inManual(r *resolve.Resolution, tool, command string) resolve.Decision {
	return r.Decide(resolve.Call{Tool: tool, Subject: command}, resolve.Situation{Mode: settings.Manual}).Decision
}

func (d *drafter) whyItGoes(old *resolve.Rule) redact.Text {
	switch uses := d.usage[old].Count; {
	case guess.OneOff(old) != "":
		return guess.OneOff(old)
	case uses >= routine:
		return "risky, and its arguments vary"
	case uses > 0:
		return "used once"
	case d.hasLongHistoryFor(old):
		return "never used"
	}
	return "a one-off approval"
}
