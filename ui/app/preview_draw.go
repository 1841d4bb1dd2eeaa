package app

import (
	"slices"

	"permtui/fixes/phrase"
	"permtui/ui/styled"
)

const tooSmall = "Enlarge the terminal to see this change."

// A previewLayout shares a preview's height among its parts.
type previewLayout struct {
	diff              []styled.Row
	effects, question []styled.Line
	overflow          []styled.Line // all the effects again, to follow the diff
	showsAChange      bool          // there is room for the first changed line
}

func (d *preview) arrange(_ *Model, room size) {
	if d.shown == nil {
		return
	}
	const narrowest, fewestEffects = 30, 2
	width := room.inside()
	parts := previewLayout{question: d.question(width)}
	parts.effects = d.shown.EffectLines(width)
	if d.replay != "" {
		parts.effects = append(parts.effects, styled.Plain.Wrap(d.replay, width)...)
	}
	// Effects get up to half the room. If they need more, they follow the diff in full as well.
	if most := max(room.height/2-len(parts.question), fewestEffects); len(parts.effects) > most {
		parts.overflow = slices.Concat(blank, parts.effects)
		parts.effects = slices.Concat(
			parts.effects[:most-1],
			[]styled.Line{styled.Caution.Of("More effects follow the diff.")},
		)
	}
	forDiff := room.height - borders - 1 - len(parts.effects) - len(parts.question)
	parts.showsAChange = room.width >= narrowest && forDiff >= d.heightOfFirstChange(width)
	d.layout = parts
	if parts.showsAChange {
		d.arrangeDiff(size{width, forDiff})
	}
}

// heightOfFirstChange is how many lines the diff needs to show that something changes.
func (d *preview) heightOfFirstChange(width int) int {
	height := 2 // the start of the changed line, and the count of those below
	for _, row := range d.shown.Diff {
		if row.Mark == '+' || row.Mark == '-' {
			break
		}
		height += len(row.Lines(width))
	}
	return height
}

// arrangeDiff wraps only the rows in view. Since they wrap, a page is however many of them fit.
func (d *preview) arrangeDiff(room size) {
	count := len(d.shown.Diff) + len(d.layout.overflow)
	top := clamp(d.diff.top, count)
	var rows []styled.Row
	next := top
	for ; next < count && len(rows) < room.height; next++ {
		rows = append(rows, styled.Rows(d.diffLines(next, room.width)...)...)
	}
	d.diff = scroll{top: top, count: count, height: next - top}
	if next < count || len(rows) > room.height {
		d.diff.height = max(d.diff.height-1, 1)
		rows = append(rows[:room.height-1], moreBelow(count-next+1))
	}
	d.layout.diff = padded(rows, room.height)
}

func (d *preview) diffLines(i, width int) []styled.Line {
	if i < len(d.shown.Diff) {
		return d.shown.Diff[i].Lines(width)
	}
	return []styled.Line{d.layout.overflow[i-len(d.shown.Diff)]}
}

func (d *preview) draw(_ *Model, room size) []styled.Line {
	width := room.inside()
	switch {
	case d.stage == working:
		return box(room, heading("Preview"), styled.Rows(styled.Faint.Of("Working it out…")))
	case d.stage == outdated:
		lines := slices.Concat(
			styled.Caution.Wrap(d.changed.Error()+".", width),
			blank,
			keyLine("r", "Preview again, on the file as it is now", width),
		)
		return box(room, heading("Nothing was written"), styled.Rows(lines...))
	case !d.layout.showsAChange:
		return box(room, heading("Preview"), styled.Rows(styled.Caution.Wrap(tooSmall, width)...))
	}
	return box(room,
		heading(d.title()),
		d.layout.diff,
		heading("In effect"),
		styled.Rows(d.layout.effects...),
		styled.Rows(d.layout.question...),
	)
}

func (d *preview) title() string {
	if titles := d.shown.Plan.Titles; len(titles) > 1 {
		return phrase.Count(len(titles), "change") + " to " + phrase.Count(len(d.shown.Plan.Changes), "file")
	}
	return d.shown.Plan.Title()
}

func (d *preview) question(width int) []styled.Line {
	switch d.stage {
	case loosening:
		yes := styled.Danger.Of("Yes, let more run unasked.").Add(styled.Plain, "  Escape leaves everything as it is.")
		return styled.Hang(styled.Key.Of("!  "), yes, width)
	case writing:
		return []styled.Line{styled.Faint.Of("Writing…")}
	}
	return keyLine("y", "Write "+phrase.Count(len(d.shown.Plan.Changes), "file"), width)
}
