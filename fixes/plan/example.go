package plan

import (
	"cmp"
	"strings"

	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/compare"
	"permtui/resolve/rule"
)

// outcomes says what a decision will do with a call, and what it did.
var outcomes = [...]struct{ will, did redact.Text }{
	resolve.Allow:      {" will run without asking", " ran without asking"},
	resolve.Classifier: {" will be left to the classifier", " was left to the classifier"},
	resolve.Ask:        {" will ask first", " asked first"},
	resolve.Deny:       {" will be denied", " was denied"},
}

// BeforeAndAfter says what will become of an example call in some circumstances, and what became of it.
func BeforeAndAfter(w *compare.Example, circumstances redact.Text) redact.Text {
	return asSentence(callOf(w)) + outcomes[w.After].will + circumstances + ". Before, it" + outcomes[w.Before].did + "."
}

// newDecision says what will become of an example call. It follows the call's name.
func newDecision(w *compare.Example) redact.Text {
	will := outcomes[w.After].will
	switch {
	case w.After == resolve.Classifier:
		return will + cmp.Or(InMode(w), " in Auto")
	case w.After == resolve.Ask && w.Before == resolve.Deny:
		return will + " instead of being denied" + InMode(w)
	}
	return will + InMode(w)
}

var verbs = map[string]redact.Text{
	rule.Read: "reading", rule.Edit: "editing", rule.Write: "writing", rule.WebFetch: "fetching",
}

// callOf names an example's call. One that only stands for many is put into words.
func callOf(w *compare.Example) redact.Text {
	call := w.Call
	switch verb := verbs[call.Tool]; {
	case call.Subject == compare.AnyProgram && call.IsRetry():
		return "a command that leaves the sandbox"
	case call.Input != "":
	case call.Subject == compare.AnyProgram:
		return "a command with no rule of its own"
	case verb != "" && strings.HasPrefix(call.Subject, "/"):
		return verb + " `" + shortened(w.Stack.Short(call.Subject)) + "`"
	case call.Tool == rule.WebFetch && call.Subject != "":
		return verb + " `" + shortened(w.Shown()) + "`"
	}
	return "`" + shortened(w.Shown()) + "`"
}

// exampleOf is a sentence about one call. It is empty where a call would only repeat the rule.
func exampleOf(d *compare.Difference) redact.Text {
	w := d.Example
	if d.Kind == compare.OfMode && d.Is == settings.Bypass && d.Loosens {
		return "In Bypass, Claude runs nearly everything without asking."
	}
	if w == nil && d.Kind == compare.OfMode && d.Loosens && !d.Is.LooserThan(d.Was) {
		return "Auto mode ignores a project's broad allow rules, and they will count again."
	}
	if w == nil || !namesItsCause(d) || d.Kind == compare.OfSwitch && w.Call.Subject == compare.AnyProgram {
		return ""
	}
	if d.Rule != nil && InMode(w) == "" && (w.Call.Subject == d.Rule.Spec || w.Shown() == d.Rule.Shown()) {
		return ""
	}
	if newDecision(w) == wordingOf(d).after {
		return "That includes " + callOf(w) + "."
	}
	return "For example, " + callOf(w) + newDecision(w) + "."
}

// InMode names an example's mode, unless that is Manual, and the skill or subagent in which it is made.
func InMode(w *compare.Example) (words redact.Text) {
	if w.In.Mode != settings.Manual && w.In.Mode != settings.NoMode {
		words = " in " + redact.Name(w.In.Mode)
	}
	if skill := w.In.Skill; skill != nil {
		words += " under the " + redact.Name(skill.Kind) + " " + skill.Shown()
	}
	if subagent := w.In.Subagent; subagent != nil && subagent.File.Path != "" {
		words += " as the subagent " + subagent.Shown()
	}
	return words
}
