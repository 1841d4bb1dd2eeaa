package app

import (
	"slices"

	"permtui/fixes/phrase"
	"permtui/layers/redact"
	"permtui/ui/styled"
	"permtui/ui/view"
)

// A previewScroll is a preview's effects and diffs, and a record of which files have been in view.
//
// One that is too long opens as a summary, with the start of the effects and of every file. Scrolling shows it whole.
type previewScroll struct {
	scroll
	isOpened   bool // the user has scrolled, so the summary is not shown
	isSummary  bool
	files      []previewFile
	linesToSee int // how many of the effects' first lines reach to the end of what loosens
	width      int // for which files were wrapped
}

// A previewFile is one file's heading and wrapped diff.
type previewFile struct {
	title   styled.Line
	lines   []styled.Line
	changes []bool // for each line, whether it shows what is added or removed
	wasSeen bool   // one of its changed lines has been in view
}

func (s *previewScroll) wrap(diffs []view.FileDiff, width int) {
	if s.files == nil {
		s.files = make([]previewFile, len(diffs))
	}
	s.width = width
	if s.read < s.linesToSee { // the lines are no longer those that were counted
		s.read = 0
	}
	for i, diff := range diffs {
		f := previewFile{title: diff.Title, wasSeen: s.files[i].wasSeen}
		for _, line := range diff.Lines {
			for _, wrapped := range view.DiffLines(line, width) {
				f.lines = append(f.lines, wrapped)
				f.changes = append(f.changes, line.Changes() && !line.IsOnlyComma)
			}
		}
		if f.lines == nil { // an empty file comes or goes
			f.lines, f.changes = []styled.Line{styled.Faint.Of("It has no text.")}, []bool{true}
		}
		s.files[i] = f
	}
}

// show returns the rows in view. room counts cells of text.
func (s *previewScroll) show(effects []styled.Line, diffs []view.FileDiff, room size) []styled.Row {
	if room.width != s.width {
		s.wrap(diffs, room.width)
	}
	count := len(effects)
	for _, f := range s.files {
		count += 1 + len(f.lines)
	}
	s.fit(count, room.height)
	const fewestEffects, fewestForFile = 2, 2
	s.isSummary = !s.isOpened && count > room.height && room.height >= fewestEffects+fewestForFile*len(s.files)
	if s.isSummary {
		return s.summary(effects, room.height)
	}
	return s.rows(func(i int) styled.Row { return s.row(effects, i) })
}

// row is a row of the whole preview, which is about to be in view.
func (s *previewScroll) row(effects []styled.Line, i int) styled.Row {
	if i < len(effects) {
		return styled.Row{Line: effects[i]}
	}
	i -= len(effects)
	at := 0
	for ; i > len(s.files[at].lines); at++ {
		i -= 1 + len(s.files[at].lines)
	}
	f := &s.files[at]
	if i == 0 {
		return styled.Heading(f.title)
	}
	f.wasSeen = f.wasSeen || f.changes[i-1]
	return styled.Row{Line: f.lines[i-1]}
}

// summary gives the effects the rows that they need, up to half unless the files leave more, and each file its share.
// What loosens gives way only to the one row that each file must have.
func (s *previewScroll) summary(effects []styled.Line, height int) []styled.Row {
	forLines := height - len(s.files) // each has a heading
	wanted := make([]int, len(s.files))
	sum := 0
	for i, f := range s.files {
		wanted[i] = len(f.lines)
		sum += wanted[i]
	}
	forEffects := min(len(effects), max(height/2, forLines-sum, s.linesToSee+1), forLines-len(s.files))
	// No sentence is cut off, unless it is one that the user must see.
	for forEffects < len(effects) && forEffects > max(s.linesToSee+1, 2) && continuesSentence(effects[forEffects-1]) {
		forEffects--
	}
	rows := styled.Rows(shortened(effects, forEffects, "effects")...)
	if forEffects < len(effects) {
		s.read = max(s.read, forEffects-1) // the last row only counts the rest
	} else {
		s.read = max(s.read, forEffects)
	}
	for i, share := range fairShares(wanted, forLines-forEffects) {
		f := &s.files[i]
		lines := f.lines
		if share < len(lines) {
			lines = lines[slices.Index(f.changes, true):]
		}
		f.wasSeen = true
		rows = append(append(rows, styled.Heading(f.title)), styled.Rows(shortened(lines, share, "this file")...)...)
	}
	return rows
}

// shortened cuts lines to a height, and counts the rest where there is a row for that.
func shortened(lines []styled.Line, height int, what redact.Text) []styled.Line {
	if len(lines) <= height || height < 2 {
		return view.AtMost(lines, height)
	}
	rest := styled.Faint.Of("   … " + phrase.Number(len(lines)-height+1) + " more lines of " + what)
	return append(slices.Clone(lines[:height-1]), rest)
}

// fairShares deals out rows one at a time to those who want more.
func fairShares(wanted []int, rows int) []int {
	shares := make([]int, len(wanted))
	for dealt := true; dealt; {
		dealt = false
		for i := range shares {
			if rows > 0 && shares[i] < wanted[i] {
				shares[i]++
				rows--
				dealt = true
			}
		}
	}
	return shares
}

// whatIsUnseen says what must still be shown before anything is written, or is empty.
func (s *previewScroll) whatIsUnseen() redact.Text {
	switch {
	case s.unseen() > 0:
		return phrase.Count(s.unseen(), "more file")
	case s.read < s.linesToSee:
		return "the whole warning"
	}
	return ""
}

func (s *previewScroll) hasSkippedLoosening() bool { return s.read < s.linesToSee && s.top > s.read }

// unseen counts the files of which no changed line has been in view.
func (s *previewScroll) unseen() (count int) {
	for _, f := range s.files {
		if !f.wasSeen {
			count++
		}
	}
	return count
}

// moving opens the whole preview. From the summary, the first step down shows its top.
func (s *previewScroll) moving() binding {
	return bindMoves("scroll", s.height, s.count, func(rows int) {
		if !s.isSummary || rows == s.count {
			s.move(rows)
		}
		s.isOpened = true
	}).hintedIf(s.count > s.height)
}

func (s *previewScroll) foot() styled.Line {
	if s.isSummary {
		return styled.Key.Of("↓ ").Add(styled.Faint, "see all "+phrase.Number(s.count)+" lines")
	}
	return s.more()
}
