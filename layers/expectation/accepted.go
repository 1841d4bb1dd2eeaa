package expectation

import (
	"fmt"

	"github.com/tidwall/gjson"

	"permtui/layers/jsondoc"
	"permtui/layers/redact"
)

// KeyAccepted holds the findings that the team intends.
const KeyAccepted = "accepted"

// A Subject names findings. An empty File or Item stands for any.
type Subject struct {
	Check string
	File  string // below the project
	Item  string // a rule or other entry, as a report shows it
}

// An Acceptance is one entry of the list.
type Acceptance struct {
	Subject
	Offset int
}

// Widenings lists every subject that covers s, itself included.
func (s Subject) Widenings() []Subject {
	return []Subject{s, {Check: s.Check, File: s.File}, {Check: s.Check, Item: s.Item}, {Check: s.Check}}
}

// Shown names the subject in a sentence.
func (s Subject) Shown() redact.Text {
	shown := redact.Show(s.Check)
	if s.Item != "" {
		shown += " for " + redact.Show(s.Item)
	}
	if s.File == "" {
		return shown + " in any file"
	}
	return shown + " in " + redact.Show(s.File)
}

// Entry is the subject as the file has it. reason may be empty.
func (s Subject) Entry(reason string) string {
	entry := `{"check": ` + jsondoc.Quote(s.Check)
	for _, member := range [][2]string{{"file", s.File}, {"item", s.Item}, {"reason", reason}} {
		if member[1] != "" {
			entry += fmt.Sprintf(", %q: %s", member[0], jsondoc.Quote(member[1]))
		}
	}
	return entry + "}"
}

// AcceptedSubjects is the list as a set. A file with a fault accepts nothing, since it may have been misread.
func (s *Set) AcceptedSubjects() map[Subject]bool {
	subjects := map[Subject]bool{}
	for _, each := range s.Accepted {
		subjects[each.Subject] = s.Faults == nil
	}
	return subjects
}

func (s *Set) readAccepted(list gjson.Result) {
	if !list.IsArray() {
		s.fault(list.Index, KeyAccepted+" must be a list in [ ]")
	}
	for at, item := range jsondoc.Items(list) {
		if at == mostEntries {
			s.fault(item.Index, KeyAccepted+" is over permtui's limit of 5,000 entries")
			return
		}
		entry := Acceptance{Offset: item.Index}
		fields := map[string]*string{"check": &entry.Check, "file": &entry.File, "item": &entry.Item, "reason": new(string)}
		isSound := true
		for key, value := range jsondoc.Members(item) {
			if field := fields[key.Str]; field != nil && *field == "" && value.Str != "" {
				*field = value.Str
			} else {
				isSound = false
			}
		}
		if !isSound || entry.Check == "" {
			s.fault(item.Index, "each entry of "+KeyAccepted+" must be an object with check, and may have file, item and "+
				"reason, each once and as text that is not empty")
			continue
		}
		s.Accepted = append(s.Accepted, entry)
	}
}
