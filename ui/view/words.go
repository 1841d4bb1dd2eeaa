package view

import (
	"slices"
	"time"

	"permtui/fixes/phrase"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/ui/styled"
)

// AtMost keeps the first items. The limit may be negative.
func AtMost[T any](items []T, limit int) []T { return items[:max(min(len(items), limit), 0)] }

// andMore ends a list that leaves some out. It is nil unless count is above 0.
func andMore(count int) []styled.Line {
	if count <= 0 {
		return nil
	}
	return []styled.Line{styled.Faint.Of("  and " + phrase.Number(count) + " more")}
}

// ago writes how long ago something was, in one unit.
func ago(since time.Duration) redact.Text {
	switch {
	case since < 5*time.Second:
		return "now"
	case since < 2*time.Minute:
		return redact.Sprintf("%ds ago", since/time.Second)
	case since < 2*time.Hour:
		return redact.Sprintf("%dm ago", since/time.Minute)
	case since < 48*time.Hour:
		return redact.Sprintf("%dh ago", since/time.Hour)
	}
	return redact.Sprintf("%dd ago", since/(24*time.Hour))
}

func justNowOrAgo(since time.Duration) redact.Text {
	if words := ago(since); words != ago(0) {
		return words
	}
	return "just now"
}

// Fact draws one row of a table of facts. It is nil where there is nothing to say.
func Fact(label redact.Text, body styled.Line, width int) []styled.Line {
	const labelWidth = 10
	if body.Width() == 0 {
		return nil
	}
	return styled.Hang(styled.Faint.Of(label).Fit(labelWidth), body, width)
}

// Reading counts the things that have been read.
func Reading(things redact.Text, progress *layers.Progress) styled.Line {
	return styled.Faint.Of(redact.Sprintf("Reading %s: %d of %d", things, progress.Done.Load(), progress.Total.Load()))
}

// TickBox shows whether a choice is taken.
func TickBox(isTicked bool) styled.Line {
	if isTicked {
		return styled.Key.Of("[x] ")
	}
	return styled.Plain.Of("[ ] ")
}

// withoutRepeats keeps the first of each text.
func withoutRepeats(texts []redact.Text) []redact.Text {
	seen := map[redact.Text]bool{}
	return slices.DeleteFunc(texts, func(text redact.Text) bool {
		isRepeat := seen[text]
		seen[text] = true
		return isRepeat
	})
}
