package checks

import (
	"path"

	"permtui/fixes"
	"permtui/fixes/phrase"
	"permtui/layers"
	"permtui/layers/expectation"
	"permtui/layers/redact"
	"permtui/resolve"
	"permtui/resolve/expect"
	"permtui/resolve/shell"
)

var unmetExpectation = fixes.Check{
	ID:    "unmet-expectation",
	Title: "The settings do not do what the team expects",
	Explanation: `
.claude/permtui.json says what the team expects of its settings. "never" lists files and actions, as permtui reach
	takes them, that Claude must not get to without asking. Such an entry also fails if permtui cannot tell.
	"denies", "asks" and "runs" list calls, as permtui why takes them. An expectation fails if a hook may approve
	the call.
Each is tried in the starting mode, as if the folder were trusted. With --host your own settings count too. A
	mistake in the file is also an error.`,
	Topics: []fixes.TopicLink{{Topic: fixes.Exposure, If: exposes}},
	Find:   findUnmetExpectations,
}

func findUnmetExpectations(a *fixes.Audit) {
	f := a.Stack.Expectations
	unmet := func(offset int, kind, message redact.Text) fixes.Finding {
		return fixes.Finding{
			Severity: fixes.Error,
			File:     f,
			Offset:   offset,
			Tag:      "NOT MET",
			Kind:     string(kind),
			Message:  phrase.Sentence(message),
		}
	}
	switch f.State {
	case layers.Absent:
		if a.Stack.Disk.Resolve(f.Path) != path.Join(a.Stack.Disk.Resolve(path.Dir(f.Path)), path.Base(f.Path)) {
			a.Report(unmet(0, "unread", "The team's expectations were not read, because this file is a broken link"))
		}
		return
	case layers.NotRead:
		a.Report(unmet(0, "unread", "The team's expectations were not read, because this file links out of the repository"))
	case layers.Unreadable:
		a.Report(unmet(0, "unread", "The team's expectations cannot be read: "+f.Faults[0].Cause))
	}
	for _, fault := range f.Expected.Faults {
		a.Report(unmet(fault.Offset, fault.Cause, "The team's expectations have a mistake: "+fault.Cause))
	}
	for _, breach := range expect.Unmet(a.Resolution, resolve.Situation{Surface: a.Surface}) {
		text := redact.Show(breach.Entry.Text)
		lead := "The team expects `" + text + "` " + expectedWords[breach.Kind] + ", but "
		if breach.IsMistake {
			lead = "`" + text + "` does not work in the " + redact.Name(breach.Kind) + " list: "
		}
		finding := unmet(breach.Entry.Offset, redact.Name(breach.Kind)+" "+text, lead+breach.Why)
		finding.Exposes = breach.Kind != expectation.Runs && !breach.IsMistake
		if breach.Kind == expectation.Never && !breach.IsMistake {
			command := "permtui protect --team " + shell.Quote(string(text))
			finding.Fixes = []fixes.Fix{advice("Protect it", "This previews the change:", redact.Show(command))}
		}
		a.Report(finding)
	}
}

var expectedWords = [...]redact.Text{
	expectation.Never:  "never to happen without approval",
	expectation.Denies: "to be denied",
	expectation.Asks:   "to ask",
	expectation.Runs:   "to run",
}
