package fixes

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/advise"
)

// A Finding is one fault, or several of one kind in one file.
type Finding struct {
	Check    *Check
	Severity Severity
	File     *layers.File
	Offset   int
	Tag      redact.Text // at most 14 characters, for a list; see storedTags before you change one
	Message  redact.Text // what happens, and why
	Items    []Item
	// HasLinesToCopy says that a report lists every item.
	HasLinesToCopy bool
	Fixes          []Fix
	OptIn          OptIn
	// Exposes marks a deny or ask rule that does not protect.
	Exposes bool
	// Unlisted marks what does no harm. No report shows it, but naming its fix, or tidying, still clears it away.
	Unlisted bool
	// IsAccepted says that the team's file lists the finding as intended.
	IsAccepted bool

	AboutMode bool   // its key was meant to set a mode
	Kind      string // tells a check's findings in one file apart; it is stored, so see storedWords before you change it
}

// Line is the finding's line in its file.
func (f *Finding) Line() int { return f.File.Line(f.Offset) }

// FileOf is the file that holds one of the finding's items.
func (f *Finding) FileOf(item *Item) *layers.File { return cmp.Or(item.File, f.File) }

// byFile splits the finding into one for each file of its items.
func (f *Finding) byFile() (parts []*Finding) {
	if f.Items == nil {
		return []*Finding{f}
	}
	for i, item := range f.Items {
		if file := f.FileOf(&item); i == 0 || file != parts[len(parts)-1].File {
			part := *f
			part.File, part.Items = file, nil
			parts = append(parts, &part)
		}
		last := parts[len(parts)-1]
		last.Items = append(last.Items, item)
	}
	return parts
}

// Fix returns the fix with an id, or the first edit if id is empty.
func (f *Finding) Fix(id FixID) (Fix, bool) {
	at := slices.IndexFunc(f.Fixes, func(fix Fix) bool { return fix.Edit != nil && (id == "" || fix.ID == id) })
	if at < 0 {
		return Fix{}, false
	}
	return f.Fixes[at], true
}

// Key names the finding across reloads and fixes. Items of one kind are grouped by what their fix needs.
func (f *Finding) Key() string {
	key := string(f.Check.ID) + " " + f.File.Path + " " + f.Kind
	if f.Items != nil {
		key += fmt.Sprint(" ", f.OptIn, " ", f.Exposes)
	}
	return key
}

// An Item is one rule, directory or other entry of a finding.
type Item struct {
	Rule     *resolve.Rule
	Dir      *resolve.Directory
	Other    *settings.Entry // where it is neither, such as a hook
	ShownAs  redact.Text     // Other, where its text alone does not say what to mask
	File     *layers.File    // set only where a finding gathers items from several files
	Because  *resolve.Rule   // the rule that covers or beats it
	Why      redact.Text
	Rewrites []string
	Evidence redact.Text // a call that shows it, and what becomes of that call
}

// Entry is the item as it stands in its file.
func (item *Item) Entry() *settings.Entry {
	switch {
	case item.Rule != nil:
		return item.Rule.Entry
	case item.Dir != nil:
		return &item.Dir.Entry
	}
	return item.Other
}

func (f *Finding) itemTexts() (texts []string) {
	for _, item := range f.Items {
		texts = append(texts, item.Entry().Text)
	}
	return texts
}

// Offset is the item's place in the finding's file.
func (item *Item) Offset() int { return item.Entry().Offset }

// Shown is the item's text.
func (item *Item) Shown() redact.Text {
	if item.Rule == nil {
		return cmp.Or(item.ShownAs, redact.Show(item.Entry().Text))
	}
	return item.Rule.Shown()
}

// Detail says what is wrong with the item, shows a call as evidence, and gives what a fix would write.
func (item *Item) Detail(r *resolve.Resolution) redact.Text {
	detail := item.Why
	if item.Because != nil {
		detail += " " + advise.Cite(r, item.Because)
	}
	if detail != "" {
		detail += "."
	}
	show := redact.PartsOf(item.Entry().Text)
	if item.Evidence != "" {
		detail += " " + show(string(item.Evidence)) + "."
	}
	if item.Rewrites != nil {
		detail += " Suggested: " + show(strings.Join(item.Rewrites, ", "))
	}
	return redact.TrimSpace(detail)
}

// Withdraw takes a fix off the finding.
func (f *Finding) Withdraw(id FixID) {
	f.Fixes = slices.DeleteFunc(f.Fixes, func(fix Fix) bool { return fix.ID == id })
}
