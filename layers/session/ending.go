package session

import (
	"io"
	"time"

	"permtui/layers/host"
	"permtui/layers/release"
	"permtui/layers/settings"
)

// maxEnding bounds the search back through a transcript whose last lines are huge.
const maxEnding = 32 << 20

// An ending is what the last lines of a transcript show.
type ending struct {
	seen    Sighting
	release release.Version
	pending []PastCall // calls with no result yet, oldest first
}

// readEnding looks at ever more of a transcript's end until it finds a mode.
func (g reader) readEnding(transcript string, most int64) (end ending) {
	file, err := g.Open(transcript, host.InConversation)
	if err != nil {
		return end
	}
	defer file.Close()
	seekable, canSeek := file.(io.ReaderAt)
	info, err := file.Stat()
	if err != nil || !canSeek {
		return end
	}
	size := info.Size()
	for window := int64(32 << 10); ; window *= 32 {
		t := transcriptReader{lines: &host.LineReader{}}
		// The first line may be cut, and then does not parse; the rest are whole.
		t.read(io.NewSectionReader(seekable, max(size-window, 0), window), nil)
		end = ending{release: t.release, pending: t.unanswered()}
		if t.mode != settings.NoMode {
			end.seen = Sighting{t.mode, FromTranscript, time.UnixMilli(t.modeTime)}
		}
		if t.mode != settings.NoMode && t.modeTime != 0 || window >= min(size, most) {
			return end
		}
	}
}
