package session

import (
	"strings"
	"time"
	"unicode"

	"permtui/layers/host"
	"permtui/layers/settings"
)

// A Sighting is evidence of a conversation's mode. Mode is NoMode where there is none.
type Sighting struct {
	Mode   settings.Mode
	Source Evidence
	Time   time.Time
}

// Evidence is where a live mode was seen.
type Evidence string

// The sources of a live mode.
const (
	FromHook       Evidence = "hook"
	FromTranscript Evidence = "transcript"
	FromFooter     Evidence = "tmux footer"
)

func freshest(sightings ...Sighting) (best Sighting) {
	for _, sighting := range sightings {
		if sighting.Mode != settings.NoMode && (best.Mode == settings.NoMode || sighting.Time.After(best.Time)) {
			best = sighting
		}
	}
	return best
}

// A LiveRecord is what permtui hook stores.
type LiveRecord struct {
	host.Versioned
	Conversation string        `json:"conversation"`
	Mode         settings.Mode `json:"mode"`
	Time         time.Time     `json:"time"`
}

func isID(id string) bool {
	return id != "" && len(id) <= 100 &&
		!strings.ContainsFunc(id, func(r rune) bool { return !isAlphanumeric(r) && r != '-' && r != '_' })
}

// LiveFile is where a conversation's record lies in permtui's own folder. It is empty for a malformed id.
func LiveFile(own, conversation string) string {
	if !isID(conversation) {
		return ""
	}
	return host.Under(own, "live/"+conversation+".json")
}

func (g reader) hookSighting(conversation string) Sighting {
	var record LiveRecord
	if name := LiveFile(g.StateDir(), conversation); name == "" || host.ReadOwn(g.Machine, name, &record) != nil {
		return Sighting{}
	}
	return Sighting{record.Mode, FromHook, record.Time}
}

// LiveMode is the freshest of the hook's record and, with consent, the end of the transcript.
func LiveMode(m *host.Machine, consent host.Consent, conversation, transcript string) Sighting {
	g := reader{&host.Gate{Machine: m, Consent: consent}}
	return freshest(g.hookSighting(conversation), g.readEnding(transcript, 1<<20).seen)
}

func isAlphanumeric(r rune) bool {
	return r <= unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r))
}
