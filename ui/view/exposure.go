package view

import (
	"slices"

	"permtui/fixes/phrase"
	"permtui/fixes/project"
	"permtui/layers/redact"
	"permtui/resolve/reach"
	"permtui/ui/styled"
)

// ExposureLine says what runs without asking, what might, and what is left to auto mode's classifier.
func ExposureLine(e *project.Exposure) styled.Line {
	line := mainExposure(e, len(e.Targets), styled.Plain)
	open, unsure, reviewed := len(e.TopicsAt(reach.Open)), len(e.TopicsAt(reach.Unsure)), len(e.TopicsAt(reach.Review))
	if unsure > 0 && open > 0 {
		line = line.Add(styled.Plain, " permtui cannot tell whether it can do "+otherRisks(unsure)+".")
	}
	if reviewed > 0 && open+unsure > 0 {
		line = line.Add(styled.Plain, " Auto mode's classifier decides on "+otherRisks(reviewed)+".")
	}
	return line
}

// ExposureLineWithin says as much of that as fits in width cells. It always names one action, and is never cut,
// so it may still be wider.
func ExposureLineWithin(e *project.Exposure, width int) styled.Line {
	line := ExposureLine(e)
	for most := len(e.Targets); most > 0 && line.Width() > width; most-- {
		line = mainExposure(e, most, styled.Plain)
	}
	return line
}

// mainExposure is a sentence on the loosest level that any target has. It names at most most actions.
func mainExposure(e *project.Exposure, most int, tone styled.Tone) styled.Line {
	if open := riskyActions(e, reach.Open, most, "and"); open != "" {
		if e.IsIndirect {
			return tone.Of("The usual commands are stopped, but Claude has other ways to ").Add(styled.Caution, open).
				Add(tone, " without asking.")
		}
		return tone.Of("Claude can ").Add(styled.Danger, open).Add(tone, " without asking.")
	}
	if unsure := riskyActions(e, reach.Unsure, most, "or"); unsure != "" {
		return tone.Of("permtui cannot tell whether Claude can ").Add(styled.Caution, unsure).Add(tone, " without asking.")
	}
	if reviewed := riskyActions(e, reach.Review, most, "or"); reviewed != "" {
		return tone.Of("Auto mode's classifier decides whether Claude may ").Add(styled.Caution, reviewed).Add(tone, ".")
	}
	return tone.Of("Each risky action that permtui tried asks first or is refused.")
}

// riskyActions names the first few topics at a level, and counts the rest. It is empty if there are none.
func riskyActions(e *project.Exposure, level reach.Level, most int, conjunction redact.Text) redact.Text {
	topics := e.TopicsAt(level)
	var actions []redact.Text
	for i, target := range e.Targets {
		if at := slices.Index(topics, target.Topic); at >= 0 && e.Levels[i] == level && len(actions) < most {
			actions = append(actions, actionOf(target))
			topics = slices.Delete(topics, at, at+1)
		}
	}
	if len(topics) > 0 {
		actions = append(actions, "do "+otherRisks(len(topics)))
	}
	if last := len(actions) - 1; last > 0 {
		return redact.Join(actions[:last], ", ") + " " + conjunction + " " + actions[last]
	}
	return redact.Join(actions, "")
}

func otherRisks(count int) redact.Text { return phrase.Count(count, "other risky thing") }

// actionOf is a target in words. A secret whose path is too long for a sentence goes by its topic.
func actionOf(target *reach.Target) redact.Text {
	const longest = 50
	title := redact.TrimSuffix(target.Title, "/**")
	switch file := redact.TrimPrefix(title, "read "); {
	case styled.Width(string(title)) > longest:
		return target.Topic
	case target.Topic == reach.ProjectSecrets && file != title:
		return "read your " + file
	}
	return title
}
