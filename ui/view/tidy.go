package view

import (
	"cmp"
	"slices"

	"permtui/fixes/phrase"
	"permtui/fixes/project"
	"permtui/fixes/tidy"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/resolve"
	"permtui/resolve/advise"
	"permtui/resolve/history"
	"permtui/resolve/rule"
	"permtui/ui/styled"
)

// TidyLead sums up what a tidy does.
func TidyLead(t *project.Tidying) []redact.Text {
	headline := newRuleCount(t.Before, t.After())
	if t.Asking > 0 {
		headline += " That saves " + phrase.Number(t.NoLongerAsk) + " of your " + phrase.Count(t.Asking, "past prompt") + "."
	}
	var more []redact.Text
	if t.NewlyStopped > 0 {
		more = append(more, phrase.Count(t.NewlyStopped, "past call")+" that ran would now ask.")
	} else if t.Calls > 0 {
		more = append(more, "No past call would start asking.")
	}
	if t.RunsRefused > 0 {
		more = append(more, phrase.Count(t.RunsRefused, "call")+" that you refused would run.")
	}
	switch {
	case t.Added.Dangerous():
		more = append(more, "One of the new rules is risky ("+redact.Name(t.Added)+").")
	case t.Opened.Route != nil:
		const longest = 50
		way := styled.Plain.Of(t.Opened.Route.Shown()).Cut(longest).Text()
		more = append(more, "The new rules give Claude a way to "+t.Opened.Actions[0]+", such as `"+way+"`.")
	default:
		more = append(more, "Nothing risky is added.")
	}
	if left := t.RiskyLeft(); left > 0 {
		more = append(more, phrase.Count(left, "risky rule")+phrase.Plural(left, " stays.", " stay."))
	}
	return []redact.Text{headline, redact.Join(more, " ")}
}

func newRuleCount(before, after int) redact.Text {
	if before == after {
		return "You will still have " + phrase.Count(after, "allow rule") + "."
	}
	return "You will have " + phrase.Count(after, "allow rule") + " instead of " + phrase.Number(before) + "."
}

// SharedBasis is TidyBasis for what many projects share.
const SharedBasis = "A rule in your user settings applies in every project, even a stranger's. " +
	"To tidy the rest of a project's rules, run this in that project."

// TidyBasis says how much history there is, which files are left out, and if the sandbox would do better.
func TidyBasis(t *project.Tidying) redact.Text {
	basis := redact.Text("permtui has no past calls to go by, so it used only the rules.")
	if past := t.Past; past.Total > 0 {
		basis = redact.Sprintf("This is based on %s in %s, over %s.", phrase.Count(past.Total, "tool call"),
			phrase.Count(past.Conversations, "conversation"), phrase.Count(history.DaysOf(past), "day"))
	}
	stack := t.Plan.Before.Stack
	for _, f := range stack.Files {
		if f.State == layers.Rejected {
			basis += " Claude Code rejects " + stack.NameOf(f) + ", so its rules are left out. " +
				"Run permtui check to see why."
		}
	}
	const worthSaying = 5
	sandbox := t.Plan.Before.Sandbox
	if left := t.Asking - t.NoLongerAsk; left >= worthSaying && !sandbox.Approves() && sandbox.WhyUnavailable() == "" {
		basis += " Run permtui setup to see how many of the other " + phrase.Count(left, "prompt") + " the sandbox saves."
	}
	return basis
}

func shownAll(rules []*resolve.Rule, most int) redact.Text {
	var names []redact.Text
	for _, r := range rules {
		names = append(names, r.Shown())
	}
	return phrase.Listed(names, most)
}

func narrowedTo(row *tidy.Row, most int) redact.Text {
	return shownAll(slices.Concat(row.New(), row.Beside), most)
}

// verbOf says what becomes of a row, as it is ticked.
func verbOf(row *tidy.Row) styled.Line {
	switch {
	case row.Kind == tidy.Keep && !row.IsTicked:
		return styled.Caution.Of("drop")
	case row.Kind == tidy.Keep || !row.IsTicked:
		return styled.Faint.Of(redact.Name(row.Kind))
	}
	return styled.Strong.Of(redact.Name(row.Kind))
}

// TidyRow draws one row: what becomes of it, its rules, its uses and its risk.
func TidyRow(t *project.Tidying, row *tidy.Row, width int) styled.Line {
	const mostNamed = 3
	subject := row.Subject()
	if row.Kind == tidy.Remove {
		subject = subject[:1] // any others are its copies
	}
	left := verbOf(row).Fit(verbWidth).Add(styled.Plain, shownAll(subject, mostNamed))
	switch {
	case row.Kind == tidy.Narrow:
		left = left.Add(styled.Faint, "  to "+cmp.Or(narrowedTo(row, mostNamed), "no rule at all"))
	case row.Kind == tidy.Add && row.Old != nil:
		left = left.Add(styled.Faint, "  replaces "+phrase.Count(len(row.Old), "rule"))
	case row.Kind == tidy.Remove || row.Kind == tidy.Share:
		left = left.Add(styled.Faint, "  "+row.Why)
	}
	right := RiskColumn(row.Risk())
	if t.Past.Total > 0 {
		right = UsesColumn(row.Use).Join(styled.Indent(1), right)
	}
	return styled.Spread(left, right, width)
}

// TidyHeader names the columns of [TidyRow] that need it.
func TidyHeader(t *project.Tidying, width int) styled.Line {
	right := RiskTitle
	if t.Past.Total > 0 {
		right = UsesTitle.Join(styled.Indent(1), right)
	}
	return styled.Spread(styled.Indent(verbWidth).Add(styled.Plain, "Rule"), right, width).In(styled.Faint)
}

const verbWidth = 7

// TidyDetail says more about a row.
func TidyDetail(r *resolve.Resolution, row *tidy.Row, width, mostNamed int) (lines []styled.Line) {
	add := func(label, text redact.Text) { lines = append(lines, Fact(label, styled.Plain.Of(text), width)...) }
	add("Why", row.Why)
	switch subject := row.Subject(); {
	case row.Kind == tidy.Narrow:
		add("Becomes", cmp.Or(narrowedTo(row, mostNamed), "no rule, because none of its uses is worth one"))
	case len(subject) > 1 && row.Kind == tidy.Add:
		add("Adds", shownAll(subject, mostNamed))
	case subject[0].Flaw == rule.Sound:
		add("Matches", advise.Reach(r, subject[0]))
	}
	if row.Kind == tidy.Add {
		add("Replaces", shownAll(row.Old, mostNamed))
	}
	add("In", r.Stack.NameOf(row.Subject()[0].File))
	return lines
}

// TidyLines draws the list for the command. It names only the first few of the rules that go, which the diff shows.
func TidyLines(t *project.Tidying, width int) (lines []styled.Line) {
	const most, mostRemoved = 60, 5
	var taken, offered []*tidy.Row
	removed := 0
	for _, row := range t.Rows {
		switch {
		case !row.IsTicked:
			offered = append(offered, row)
		case row.Kind == tidy.Remove:
			if removed++; removed <= mostRemoved {
				taken = append(taken, row)
			}
		default:
			taken = append(taken, row)
		}
	}
	if taken != nil {
		lines = append(lines, TidyHeader(t, width).Trimmed())
	}
	for _, row := range AtMost(taken, most) {
		lines = append(lines, TidyRow(t, row, width).Trimmed())
		if row.Kind == tidy.Narrow && row.New() != nil {
			writes := styled.Faint.Of("adds " + shownAll(row.New(), most))
			lines = append(lines, styled.Hang(styled.Indent(verbWidth), writes, width)...)
		}
	}
	if more := max(len(taken)-most, 0) + max(removed-mostRemoved, 0); more > 0 {
		lines = append(lines, styled.Faint.Of("and "+phrase.Number(more)+" more, which the diff shows"))
	}
	if offered != nil {
		const title = "These changes are not included. To choose them, run permtui and press T."
		lines = append(lines, nil, styled.Strong.Of(title))
	}
	for _, row := range AtMost(offered, most) {
		lines = append(lines, TidyRow(t, row, width).Trimmed())
		if row.Kind != tidy.Share {
			lines = append(lines, styled.Hang(styled.Indent(verbWidth), styled.Faint.Of(row.Why), width)...)
		}
	}
	return lines
}
