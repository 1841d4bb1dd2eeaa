package tidy

import (
	"slices"
	"strings"

	"permtui/layers/session"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/advise"
	"permtui/resolve/history"
	"permtui/resolve/programs"
	"permtui/resolve/rule"
)

func wasWanted(call *history.Replayed) bool {
	return call.Outcome != session.Refused && call.Outcome != session.Blocked
}

// countUses decides a call as Manual would, where every rule counts.
func (d *drafter) countUses(call *history.Replayed) func() {
	if !wasWanted(call) || d.Before == 0 {
		return nil
	}
	in := history.SituationToday(d.Resolution, call.PastCall)
	in.Mode = settings.Manual
	used := call.Decide(d.Resolution, in).Rules
	if used == nil {
		return nil
	}
	return func() { d.usage.Note(used, call.PastCall) }
}

// learnFrom notes the rules that a past call lacks, beyond those that stay. Where today's mode accepts edits, they
// lack none.
func (d *drafter) learnFrom(call *history.Replayed) func() {
	if !wasWanted(call) {
		return nil
	}
	in := history.SituationToday(d.Resolution, call.PastCall)
	if in.Mode.LooserThan(settings.Manual) {
		in.Mode = settings.AcceptEdits
	} else {
		in.Mode = settings.Manual
	}
	verdict := call.Decide(d.Resolution, in)
	mayGo := func(used *resolve.Rule) bool { return used.List == settings.Allow && !d.isInBaseline[used] }
	if slices.ContainsFunc(verdict.Rules, mayGo) {
		verdict = call.Decide(d.baseline, in)
	}
	if verdict.Decision != resolve.Ask || !verdict.Cause.YieldsToNarrowAllow() || verdict.Cause == resolve.Unchecked {
		return nil
	}
	lacks := d.missingRulesOf(call, verdict)
	return func() {
		for _, each := range lacks {
			found := d.candidates.of(each.text, d.local)
			found.Use = found.Plus(history.UseOf(call.PastCall))
			found.isWide, found.isRisky, found.isUnwritable = each.isWide, each.isRisky, each.isUnwritable
			found.commands[each.command] += int(call.Count)
			found.lines[each.command] = call.Subject
		}
	}
}

// A missingRule is a rule that one call needs.
type missingRule struct {
	text, command                 string
	isWide, isRisky, isUnwritable bool // as in a candidate
}

func (d *drafter) missingRulesOf(call *history.Replayed, verdict *resolve.Verdict) (lacks []missingRule) {
	add := func(found missingRule) {
		if !slices.ContainsFunc(lacks, func(other missingRule) bool { return other.text == found.text }) {
			lacks = append(lacks, found)
		}
	}
	for _, part := range verdict.Parts {
		if part.Cause.Runs() || part.Approved {
			continue
		}
		if wide := d.wideRuleFor(part.Shell, withRemote(programs.ActionOf(part.Program), part.Text)); wide != "" {
			add(missingRule{text: wide, command: part.Text, isWide: true})
			continue
		}
		start, _, _ := strings.Cut(part.Text, "\n")
		start, _, _ = strings.Cut(start, "*")
		add(missingRule{
			text:         part.Shell.Rule(start),
			command:      part.Text,
			isRisky:      programs.OfSimpleCommand(part.Program).Dangerous(),
			isUnwritable: start != part.Text,
		})
	}
	if verdict.Cause == resolve.NoRule && verdict.Parts != nil {
		return lacks
	}
	for _, text := range d.otherRules(call.Call(), *verdict) {
		tool, _, _ := strings.Cut(text, "(")
		if !rule.IsShell(tool) && !strings.Contains(text, "/tmp/claude-") { // each session has its own
			add(missingRule{text: text})
		}
	}
	return lacks
}

// otherRules drafts the rules for a call's files, its site or its tool.
func (d *drafter) otherRules(call resolve.Call, verdict resolve.Verdict) []string {
	if !rule.IsShell(call.Tool) {
		return advise.DraftRemedy(d.baseline, call, verdict, advise.AndSimilar).Rules
	}
	var texts []string
	for _, part := range verdict.Parts {
		if part.Cause != resolve.Outside && part.Cause != resolve.Redirects {
			continue
		}
		// Many commands share a file, and what is drafted for it depends on nothing else.
		known, isKnown := d.fileRules.Load(part.Reason)
		if !isKnown {
			part.Approved = true
			verdict := resolve.Verdict{Reason: part.Reason, Parts: []resolve.Part{part}}
			known = advise.DraftRemedy(d.baseline, resolve.ShellCall(""), verdict, advise.AndSimilar).Rules
			d.fileRules.Store(part.Reason, known)
		}
		texts = append(texts, known.([]string)...)
	}
	return texts
}
