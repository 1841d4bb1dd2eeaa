package plan

import (
	"maps"
	"slices"
	"strings"

	"permtui/fixes/phrase"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/compare"
	"permtui/resolve/grants"
	"permtui/resolve/needs"
)

// Describe puts one difference into a sentence, without the full stop.
func Describe(d *compare.Difference) redact.Text { return asSentence(wordingOf(d).around(nameOf(d))) }

// A wording is a sentence with a gap for names. Differences with the same wording can share one sentence.
type wording struct{ before, after redact.Text }

func (w wording) around(names redact.Text) redact.Text { return w.before + names + w.after }

// asSentence gives a capital only to an ordinary word, since a rule or a key must stay as it is written.
func asSentence(text redact.Text) redact.Text {
	ordinary := slices.AppendSeq([]redact.Text{"the", "a", "an", "sandboxed"}, maps.Values(verbs))
	if first, _, _ := redact.Cut(text, " "); slices.Contains(ordinary, first) {
		return phrase.Capitalised(text)
	}
	return text
}

func wordingOf(d *compare.Difference) wording {
	either := func(gained, lost redact.Text) wording {
		if d.Gained {
			return wording{after: gained}
		}
		return wording{after: lost}
	}
	verb, _, isOfSandbox := sandboxAccess(d)
	switch {
	case isOfSandbox && d.Gained:
		return wording{before: "sandboxed commands will be able to " + verb}
	case isOfSandbox:
		return wording{before: "sandboxed commands will no longer be able to " + verb}
	case d.Subject == grants.SandboxApproval:
		return either(" will run without asking first", " will no longer be approved by the sandbox")
	case d.Kind == compare.OfMode:
		return wording{before: NewStart(d) + " "}
	case d.Kind == compare.OfSwitch:
		return either(" will be turned on", " will be turned off")
	case d.Kind == compare.Untested:
		return wording{before: d.Subject + ": "}
	case d.Replaced != nil:
		return wording{after: " will change"}
	case !namesItsCause(d):
		return wording{after: newDecision(d.Example)}
	case d.Kind == compare.OfDirectory:
		return either(" will be added to the working directories", " will be removed from the working directories")
	case d.Rule == nil:
		return either(" will take effect", " will no longer apply")
	case d.Rule.List == settings.Deny:
		return either(" will be denied", " will no longer be denied")
	case d.Rule.List == settings.Ask:
		return either(" will ask first", " will no longer ask first")
	}
	return either(" will be allowed", " will no longer be allowed")
}

// sandboxAccess finds a host or a path that the sandbox's lists give to commands, and says what they may do with it.
func sandboxAccess(d *compare.Difference) (verb, value redact.Text, found bool) {
	for list, verb := range needs.Verbs {
		key, value, _ := redact.Cut(d.Subject, ": ")
		if d.Replaced == nil && string(key) == strings.Join(list.Key(), ".") {
			return verb, value, true
		}
	}
	return "", "", false
}

// NewStart describes a change of the starting mode, without saying where Claude Code starts.
func NewStart(d *compare.Difference) redact.Text {
	switch {
	case d.IsRefused:
		return "Claude Code will no longer start"
	case d.WasRefused:
		return redact.Sprintf("Claude Code will be able to start, and will use %s mode", d.Is)
	}
	return redact.Sprintf("Claude Code will start in %s mode instead of %s", d.Is, d.Was)
}

// namesItsCause reports whether naming what came or went tells what happens. It does not for an exception, nor
// where the effect runs the other way, as when an exact ask beats a deny. There only the call does.
func namesItsCause(d *compare.Difference) bool {
	switch d.Kind {
	case compare.OfSubagent:
		return false
	case compare.OfDirectory:
		return d.Gained == d.Loosens
	case compare.OfRule:
		grants := d.Gained == (d.Rule.List == settings.Allow)
		return !d.Rule.Negated() && grants == d.Loosens
	}
	return true
}

// nameOf fills the gap in a difference's wording.
func nameOf(d *compare.Difference) redact.Text {
	switch _, value, isOfSandbox := sandboxAccess(d); {
	case isOfSandbox:
		return value
	case d.Subject == grants.SandboxApproval:
		return "sandboxed commands"
	case d.Subject == redact.Name(settings.Sandbox):
		return "the sandbox"
	case d.Kind == compare.OfMode:
		return inSurface(d.Subject)
	case d.Kind == compare.OfSwitch:
		return d.Subject
	case !namesItsCause(d):
		return callOf(d.Example)
	case d.Rule != nil && d.Kind != compare.OfDirectory:
		return d.Rule.Shown()
	}
	return d.Subject
}

// inSurface takes the name of a surface or of an editor.
func inSurface(name redact.Text) redact.Text {
	switch name {
	case redact.Name(resolve.Terminal):
		return "in the terminal"
	case redact.Name(resolve.Headless):
		return "in headless runs"
	}
	return "in " + name
}
