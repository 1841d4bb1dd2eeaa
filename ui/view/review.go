package view

import (
	"slices"
	"strings"

	"permtui/fixes/phrase"
	"permtui/fixes/plan"
	"permtui/fixes/review"
	"permtui/layers/redact"
	"permtui/resolve"
	"permtui/resolve/advise"
	"permtui/resolve/compare"
	"permtui/resolve/reach"
	"permtui/ui/styled"
)

// A Review is the effect of a change, ready to be put into words.
type Review struct{ *review.Review }

// Span names both sides.
func (r Review) Span() redact.Text {
	return "from " + redact.Show(r.Base) + " to " + redact.Show(r.Head)
}

// verdict sums up the review.
func (r Review) verdict() styled.Line {
	loosening, unjudged := len(r.With(review.Loosens)), len(r.With(review.NotJudged))
	others := len(r.With(review.DoesNotLoosen))
	var verdict styled.Line
	switch {
	case len(r.Changes) == 0 && r.IsEmpty:
		return styled.Plain.Of("Claude Code loads nothing here, as there is no .claude folder, .mcp.json or CLAUDE.md.")
	case len(r.Changes) == 0:
		return styled.Plain.Of("No change to Claude Code's settings, or to the code that they run, affects what it may do.")
	case loosening+unjudged == 0:
		return styled.Good.Of("Claude cannot do more without asking than before. ").
			Add(styled.Plain, "permtui found "+phrase.Count(others, "other change")+".")
	case loosening > 0:
		lets := phrase.Plural(loosening, " lets", " let")
		verdict = styled.Danger.Of(phrase.Count(loosening, "change") + lets + " Claude do more without asking. ")
	}
	if unjudged > 0 {
		verdict = verdict.Add(styled.Caution, "permtui cannot tell the effect of "+phrase.Count(unjudged, "change")+". ")
	}
	if others > 0 {
		thereAre := phrase.Plural(others, "There is ", "There are ")
		verdict = verdict.Add(styled.Plain, thereAre+phrase.Count(others, "other change")+".")
	}
	return verdict
}

// Path is a file or folder from the top of the repository. It is not masked.
func (r Review) Path(p string) string {
	return strings.TrimPrefix(strings.TrimPrefix(p, r.Root), "/")
}

// WasLine goes after a change's place or text. It is empty unless the cause stood on another line before.
func WasLine(c *review.Change) redact.Text {
	if c.OldLine == 0 || c.OldLine == c.Line {
		return ""
	}
	return " (was line " + redact.Number(c.OldLine) + ")"
}

// circumstances says where and in which mode a change shows. It is empty if it does so right away.
func (r Review) circumstances(c *review.Change) (words redact.Text) {
	if c.Example != nil {
		words = plan.InMode(c.Example)
	}
	if c.From != compare.Here {
		words += " " + redact.Name(c.From)
	}
	return words
}

// Evidence is the call that shows a change, with both decisions, or else where it applies. It may be empty.
func (r Review) Evidence(c *review.Change) redact.Text {
	w, where := c.Example, r.circumstances(c)
	switch {
	case w != nil:
		return plan.BeforeAndAfter(w, where)
	case where != "":
		return "This applies" + where + "."
	}
	return ""
}

// Statement is a change's message with its warning.
func Statement(c *review.Change) styled.Line {
	const longest = 400
	line := styled.Strong.Of(c.Message).Cut(longest)
	if c.Launch != "" {
		line = line.Add(styled.Plain, " (in "+c.Launch+")")
	}
	line = line.Add(styled.Plain, ".")
	if c.Warning != "" {
		line = line.Add(styled.Danger, " Warning: "+c.Warning+".")
	}
	return line
}

// reachTarget names a changed target, with its mode and its project.
func (r Review) reachTarget(c review.ReachChange) redact.Text {
	name := c.Target.Title + ", in " + redact.Name(c.Mode) + " mode"
	if dir := r.Path(c.Project); dir != "" {
		name += ", in " + redact.Show(dir)
	}
	return name
}

// Document is the whole review.
func (r Review) Document() *Document {
	const mostChanges = 40 // it keeps a comment within GitHub's limit
	scope := redact.Text("permtui compared only the repository's files, and assumed that you trust the folder.")
	if r.mentionsClassifier() {
		scope += " The classifier is auto mode's model, which answers in your place."
	}
	blocks := append(r.Blocks(mostChanges), prose(styled.Faint, scope))
	d := &Document{Command: "permtui diff", Subject: r.Span(), Sections: []Section{{Blocks: blocks}}}
	if r.Has(review.Loosens) {
		d.Badges = styled.Danger.Badge("Claude can do more")
	} else if r.Has(review.NotJudged) {
		d.Badges = styled.Caution.Badge("effect unknown")
	}
	return d
}

func (r Review) mentionsClassifier() bool {
	inCall := func(c *review.Change) bool {
		return c.Example != nil && (c.Example.Before == resolve.Classifier || c.Example.After == resolve.Classifier)
	}
	inLevel := func(c review.ReachChange) bool { return c.Before == reach.Review || c.After == reach.Review }
	return slices.ContainsFunc(r.Changes, inCall) || slices.ContainsFunc(r.Reach, inLevel)
}

// Blocks is the review, with at most most changes of each part.
func (r Review) Blocks(most int) []Block {
	verdict := Prose{r.verdict()}
	if len(r.Changes) == 0 && r.Base == "HEAD" {
		const onlyUncommitted = "This covers only uncommitted changes. For a whole branch, run permtui diff main..."
		verdict = append(verdict, styled.Faint.Of(onlyUncommitted))
	}
	blocks := []Block{verdict}
	part := func(title Heading, count int, shown Block) {
		if count > 0 {
			blocks = append(blocks, title, shown, Prose(andMore(count-most)))
		}
	}
	titles := [...]Heading{
		review.Loosens:       Heading(styled.Danger.Of("Changes that let Claude do more")),
		review.NotJudged:     Heading(styled.Caution.Of("Changes that you need to read yourself")),
		review.DoesNotLoosen: heading("Other changes"),
	}
	for verdict, title := range titles {
		changes := r.With(review.Verdict(verdict))
		part(title, len(changes), r.changeTable(AtMost(changes, most)))
	}
	part(heading("Effect on risky actions"), len(r.Reach), r.reachList(AtMost(r.Reach, most)))
	return append(blocks, prose(styled.Faint, advise.ReleaseCaveats(r.Stack)...))
}

func (r Review) changeTable(changes []*review.Change) Table {
	table := Table{Titles: []string{"Change", "For example", "Where"}, Layout: Stacked}
	for _, c := range changes {
		evidence := styled.Plain.Of(r.Evidence(c))
		place := styled.Faint.Of(redact.Show(r.Path(c.File)) + ":" + redact.Number(c.Line) + WasLine(c))
		table.Rows = append(table.Rows, []styled.Line{Statement(c), evidence, place})
	}
	return table
}

func (r Review) reachList(changes []review.ReachChange) (list List) {
	for _, c := range changes {
		before := styled.Faint.Of(" (before: ").Join(Level(c.Before)).Add(styled.Faint, ")")
		texts := []styled.Line{styled.Strong.Of(r.reachTarget(c)).Join(before)}
		if c.After.LooserThan(reach.Review) && c.Route.Calls != nil {
			texts = append(texts, styled.Faint.Of("for example with ").Add(styled.Plain, c.Route.Shown()))
		}
		list.add(styled.Indent(2).Join(Level(c.After).Fit(LevelWidth)), texts...)
	}
	return list
}
