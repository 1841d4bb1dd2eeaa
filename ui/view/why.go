package view

import (
	"slices"
	"strings"

	"permtui/fixes"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/resolve"
	"permtui/resolve/risk"
	"permtui/ui/ink"
)

// An Answer is all that permtui can say about one call.
type Answer struct {
	*resolve.Resolution
	Call    resolve.Call
	In      resolve.Situation
	Verdict resolve.Verdict
	ByMode  [len(layers.Modes)]resolve.Decision
	Caveats []string
	Missed  string    // a deny or ask that was meant to stop the call
	Fix     fixes.Fix // ends the prompt; its Edit is nil if nothing does, or nothing need
	NoFix   string

	// Show is for any text made from the call: a part alone may give no sign that it holds a credential.
	Show func(string) string
}

// Ask decides a call.
func Ask(r *resolve.Resolution, call resolve.Call, in resolve.Situation) *Answer {
	a := &Answer{Resolution: r, Call: call, In: in, Verdict: r.Decide(call, in), ByMode: r.InEveryMode(call, in)}
	a.Show = redact.PartsOf(call.Subject)
	a.Caveats = r.Caveats(call, a.Verdict, in.Surface)
	if a.Verdict.Cause < resolve.DenyRule {
		a.Missed = fixes.MissedGuard(r, call, in)
	}
	a.Fix, a.NoFix = fixes.EndPrompt(r, call, in)
	return a
}

// Explain puts the reason for the call, or for one of its parts, into words.
func (a *Answer) Explain(reason resolve.Reason) string { return a.ExplainFor(a.Show, reason) }

// NearMiss names an allow rule that almost matches a part.
func (a *Answer) NearMiss(part resolve.Part) string { return a.Resolution.NearMiss(part, a.In, a.Show) }

// FixLine names the change that lets the call run, with its risk if that is a danger.
func (a *Answer) FixLine() ink.Line { return ink.Plain.Of(a.Fix.Label).Join(dangerOf(a.Fix.Risk)) }

// dangerOf is a remark on a risk that permtui would not recommend, and else nothing.
func dangerOf(admitted risk.Risk) ink.Line {
	if !admitted.Dangerous() {
		return nil
	}
	return ink.Danger.Of(" (risk: " + admitted.String() + ")")
}

// Word is a decision for people.
func Word(decision resolve.Decision) ink.Line {
	tones := [...]ink.Tone{resolve.Allow: ink.Good, resolve.Classifier: ink.Key, resolve.Ask: ink.Caution, resolve.Deny: ink.Danger}
	return tones[decision].Of(decision.Word())
}

// Headline says what happens, and in which mode.
func (a *Answer) Headline() ink.Line {
	what := [...]string{"Runs without asking", "Goes to auto mode's review", "Asks you", "Denied"}[a.Verdict.Decision]
	if a.Verdict.Unanswered {
		what = "Denied, since nobody is asked,"
	}
	return Word(a.Verdict.Decision)[0].Tone.Of(what).Add(ink.Plain, " in ").Join(Mode(a.Verdict.Mode)).Add(ink.Faint, " ("+a.In.Surface.String()+")")
}

// MaxParts is how many parts of a command are shown.
const MaxParts = 40

// Parts returns the parts to show: in a huge command, those that hold it up come first.
func (a *Answer) Parts() []resolve.Part {
	parts := a.Verdict.Parts
	if len(parts) > MaxParts {
		parts = slices.Clone(parts)
		slices.SortStableFunc(parts, func(x, y resolve.Part) int { return int(y.Decision) - int(x.Decision) })
	}
	return parts[:min(len(parts), MaxParts)]
}

// Lines draws the answer, less its fix.
func (a *Answer) Lines(width int) []ink.Line {
	const indent, longest = 8, 300
	lines, parts := append(ink.Hang(nil, a.Headline(), width), nil), a.Parts()
	reason := func(decision resolve.Decision, subject, why, near string) {
		lines = append(lines, ink.Hang(Word(decision).Fit(indent), ink.Strong.Of(subject).Cut(longest), width)...)
		lines = append(lines, ink.Hang(ink.Indent(indent), ink.Plain.Of(why).Cut(2*longest), width)...)
		if near != "" {
			lines = append(lines, ink.Hang(ink.Indent(indent), ink.Faint.Of("Near miss: ").Add(ink.Plain, near).Cut(2*longest), width)...)
		}
	}
	for _, part := range parts {
		reason(part.Decision, a.Show(part.Text), a.Explain(part.Reason), a.NearMiss(part))
	}
	if more := len(a.Verdict.Parts) - len(parts); more > 0 {
		lines = append(lines, ink.Faint.Of("and "+fixes.Count(more, "more command")))
	}
	if subject := "the line as a whole"; !slices.ContainsFunc(parts, func(part resolve.Part) bool { return part.Reason == a.Verdict.Reason }) {
		if parts == nil {
			subject = a.Call.Shown(a.Stack)
		}
		reason(a.Verdict.Decision, subject, a.Explain(a.Verdict.Reason), "")
	}
	if a.Missed != "" {
		lines = append(append(lines, nil), ink.Hang(nil, ink.Caution.Of(a.Missed).Cut(2*longest), width)...)
	}
	lines = append(append(lines, nil), modeGrid(width, 0, []resolve.TableRow{{Decisions: a.ByMode}})...)
	for i, caveat := range a.Caveats {
		if i == 0 {
			lines = append(lines, nil)
		}
		lines = append(lines, ink.Faint.Wrap(caveat, width)...)
	}
	return lines
}

// modeGrid draws decisions under the six modes, after labels of labelWidth cells.
func modeGrid(width, labelWidth int, rows []resolve.TableRow) []ink.Line {
	grid := func(label ink.Line, cell func(i int) ink.Line) ink.Line {
		line := label.Fit(labelWidth)
		for i, mode := range layers.Modes {
			line = line.Join(cell(i).Fit(max(Mode(mode).Width(), 6) + 2))
		}
		return line
	}
	lines := []ink.Line{grid(nil, func(i int) ink.Line { return Mode(layers.Modes[i]) })}
	for _, row := range rows {
		lines = append(lines, grid(ink.Plain.Of(row.Action), func(i int) ink.Line { return Word(row.Decisions[i]) }))
	}
	for i := range lines {
		lines[i] = trimmed(lines[i]).Cut(width)
	}
	return lines
}

func trimmed(line ink.Line) ink.Line {
	for len(line) > 0 && strings.TrimSpace(line[len(line)-1].Text) == "" {
		line = line[:len(line)-1]
	}
	return line
}

// ModeTable draws what each mode does with each kind of action, under the user's own rules.
func ModeTable(r *resolve.Resolution, surface resolve.Surface, width int) []ink.Line {
	return append(modeGrid(width, 21, r.ModeTable(surface)),
		ink.Faint.Wrap(Elevated+" acts without asking: elevated risk. review: auto mode's model decides. Deny rules, ask rules and critical removals hold even in bypass.", width)...)
}
