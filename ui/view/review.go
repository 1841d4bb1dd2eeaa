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
func (r Review) Span() redact.Text { return redact.Show(r.Base) + " → " + redact.Show(r.Head) }

// verdict sums up the review.
func (r Review) verdict() styled.Line {
	loosening := len(r.With(review.Loosens))
	unjudged := len(r.With(review.NotJudged))
	others := len(r.With(review.DoesNotLoosen))
	var verdict styled.Line
	switch {
	case len(r.Changes) == 0 && r.IsEmpty:
		return styled.Plain.Of("Claude Code loads nothing here: there is no .claude folder, .mcp.json or CLAUDE.md.")
	case len(r.Changes) == 0:
		return styled.Plain.Of(
			"No change to what Claude Code may do, in its settings or in the code that they name.",
		)
	case loosening+unjudged == 0:
		return styled.Good.Of("Nothing loosens.").Add(styled.Plain, " "+phrase.Count(others, "other change")+".")
	case loosening > 0:
		verdict = styled.Danger.Of(phrase.Count(loosening, "change") + phrase.Plural(loosening, " loosens. ", " loosen. "))
	}
	if unjudged > 0 {
		verdict = verdict.Add(styled.Caution, phrase.Count(unjudged, "change")+" could not be judged. ")
	}
	if others > 0 {
		verdict = verdict.Add(
			styled.Plain,
			phrase.Count(others, "other change")+phrase.Plural(others, " does", " do")+" not loosen.",
		)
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
	if c.Witness != nil {
		words = plan.InMode(c.Witness)
	}
	if c.From != compare.Here {
		words += " " + redact.Name(c.From)
	}
	return words
}

// Evidence is the call that shows a change, with both decisions. It is empty where there is none.
func (r Review) Evidence(c *review.Change) redact.Text {
	if c.Witness == nil {
		return redact.TrimSpace(r.circumstances(c))
	}
	return c.Witness.Shown() + r.circumstances(c) + ": " + c.Witness.Before.Word() + " → " + c.Witness.After.Word()
}

// Statement is a change's message with its warning.
func Statement(c *review.Change) styled.Line {
	const longest = 400
	line := styled.Strong.Of(c.Message).Cut(longest)
	if c.Launch != "" {
		line = line.Add(styled.Plain, " (in "+c.Launch+")")
	}
	if c.Warning != "" {
		line = line.Add(styled.Danger, " ← "+c.Warning)
	}
	return line
}

// reachTarget names a changed target, with its mode and its project.
func (r Review) reachTarget(c review.ReachChange) redact.Text {
	name := c.Target.Title + ", in " + redact.Name(c.Mode)
	if dir := r.Path(c.Project); dir != "" {
		name += ", in " + redact.Show(dir)
	}
	return name
}

// Document is the whole review.
func (r Review) Document() *Document {
	const mostChanges = 40 // it keeps a comment within GitHub's limit
	scope := redact.Text("This judges the repository's files alone, as if trusted.")
	if r.mentionsClassifier() {
		scope += " “Review” means that auto mode's classifier decides, and no person."
	}
	blocks := append(r.Blocks(mostChanges), prose(styled.Faint, scope))
	d := &Document{Command: "permtui diff", Subject: r.Span(), Sections: []Section{{Blocks: blocks}}}
	if r.Has(review.Loosens) {
		d.Badges = styled.Danger.Badge("loosens")
	} else if r.Has(review.NotJudged) {
		d.Badges = styled.Caution.Badge("not judged")
	}
	return d
}

func (r Review) mentionsClassifier() bool {
	inCall := func(c *review.Change) bool {
		return c.Witness != nil && (c.Witness.Before == resolve.Classifier || c.Witness.After == resolve.Classifier)
	}
	inLevel := func(c review.ReachChange) bool { return c.Before == reach.Review || c.After == reach.Review }
	return slices.ContainsFunc(r.Changes, inCall) || slices.ContainsFunc(r.Reach, inLevel)
}

// Blocks is the review, with at most most changes of each part.
func (r Review) Blocks(most int) []Block {
	verdict := Prose{r.verdict()}
	if len(r.Changes) == 0 && r.Base == "HEAD" {
		const onlyUncommitted = "That is only what is not committed yet; permtui diff main... covers a whole branch."
		verdict = append(verdict, styled.Faint.Of(onlyUncommitted))
	}
	blocks := []Block{verdict}
	part := func(title Heading, count int, shown Block) {
		if count > 0 {
			blocks = append(blocks, title, shown, Prose(andMore(count-most)))
		}
	}
	titles := [...]Heading{
		review.Loosens:       Heading(styled.Danger.Of("Loosens")),
		review.NotJudged:     Heading(styled.Caution.Of("Not judged: read these yourself")),
		review.DoesNotLoosen: heading("Does not loosen"),
	}
	for verdict, title := range titles {
		changes := r.With(review.Verdict(verdict))
		part(title, len(changes), r.changeTable(AtMost(changes, most)))
	}
	part(heading("What Claude can do without you"), len(r.Reach), r.reachList(AtMost(r.Reach, most)))
	return append(blocks, prose(styled.Faint, advise.ReleaseCaveats(r.Stack)...))
}

func (r Review) changeTable(changes []*review.Change) Table {
	const longest = 200
	table := Table{Titles: []string{"Change", "For example", "Where"}, Layout: Stacked}
	for _, c := range changes {
		evidence := styled.Plain.Of(r.Evidence(c)).Cut(longest)
		place := styled.Faint.Of(redact.Show(r.Path(c.File)) + ":" + redact.Number(c.Line) + WasLine(c))
		table.Rows = append(table.Rows, []styled.Line{Statement(c), evidence, place})
	}
	return table
}

func (r Review) reachList(changes []review.ReachChange) (list List) {
	for _, c := range changes {
		texts := []styled.Line{styled.Strong.Of(r.reachTarget(c))}
		if c.After.LooserThan(reach.Review) {
			texts = append(texts, styled.Plain.Of(c.Route.Shown()))
		}
		list.add(styled.Indent(2).Join(Change(c.Before, c.After).Fit(changeWidth)), texts...)
	}
	return list
}
