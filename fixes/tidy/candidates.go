package tidy

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"permtui/fixes/guess"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/session"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/advise"
	"permtui/resolve/history"
	"permtui/resolve/programs"
	"permtui/resolve/rule"
)

// A candidate is a rule that past calls, or old approvals, speak for.
type candidate struct {
	text string
	file *layers.File
	history.Use
	approvals int
	// isUnwritable marks a command that no exact rule can name. Its text is only the start of it.
	isUnwritable bool
	why          redact.Text    // where neither uses nor approvals speak for it
	commands     map[string]int // how often each was seen
}

type candidates map[ruleKey]*candidate

func (c candidates) of(text string, f *layers.File) *candidate {
	key := ruleKey{f.Path, text}
	if c[key] == nil {
		c[key] = &candidate{text: text, file: f, commands: map[string]int{}}
	}
	return c[key]
}

// weight counts a call that was made once, and approved for good, as one.
func (c *candidate) weight() int {
	if c.why != "" {
		return routine
	}
	return max(c.Count, c.approvals)
}

// byWeight lists the candidates, the weightiest first.
func (c candidates) byWeight() []*candidate {
	return slices.SortedFunc(maps.Values(c), func(a, b *candidate) int {
		return cmp.Or(b.weight()-a.weight(), cmp.Compare(a.text, b.text), cmp.Compare(a.file.Path, b.file.Path))
	})
}

// learn gathers what the past calls and the approvals need, beyond the rules that stay.
func (d *drafter) learn() {
	for past, verdict := range history.InManual(d.baseline, d.Past) {
		if verdict.Decision == resolve.Ask {
			d.note(past, verdict)
		}
	}
	for _, old := range slices.Concat(d.approvals, d.deliberate) {
		if !rule.IsShell(old.Tool) || old.Flaw != rule.Sound || old.Form == rule.WholeTool {
			continue
		}
		if wide := d.wideRuleFor(resolve.ShellTool(old.Tool), guess.FoldPrefix(old)); wide != "" {
			found := d.candidates.of(wide, old.File)
			found.approvals++
			found.commands[old.Words()]++
		}
	}
}

// expect speaks for the action of each command that would ask in a shell.
func (d *drafter) expect(shell resolve.ShellTool, commands []string) {
	for _, command := range commands {
		verdict := d.baseline.Decide(shell.Call(command), resolve.Situation{Mode: settings.Manual})
		if verdict.Decision != resolve.Ask || !verdict.Cause.YieldsToNarrowAllow() || len(verdict.Parts) == 0 {
			continue
		}
		if wide := d.wideRuleFor(shell, programs.ActionOf(verdict.Parts[0].Program)); wide != "" {
			found := d.candidates.of(wide, d.local)
			found.commands[command] += 0
			if found.weight() < routine {
				found.why = "it is part of this project's ordinary work"
			}
		}
	}
}

// note adds the rules that one past call lacks.
func (d *drafter) note(past *session.PastCall, verdict resolve.Verdict) {
	call := resolve.CallOf(past)
	ruleCanHelp := verdict.Cause.YieldsToNarrowAllow() && verdict.Cause != resolve.Unchecked
	if !ruleCanHelp || redact.HoldsCredential(call.Subject) {
		return
	}
	wanted := map[string]string{} // each rule once, with its command
	for _, part := range verdict.Parts {
		if part.Cause.Runs() || part.Approved {
			continue
		}
		if wide := d.wideRuleFor(part.Shell, withRemote(programs.ActionOf(part.Program), part.Text)); wide != "" {
			wanted[wide] = part.Text
		} else {
			start := part.Text[:strings.IndexAny(part.Text+"*", "*\n")]
			wanted[part.Shell.Rule(start)] = part.Text
			d.candidates.of(part.Shell.Rule(start), d.local).isUnwritable = start != part.Text
		}
	}
	if verdict.Cause != resolve.NoRule || verdict.Parts == nil {
		for _, text := range advise.DraftRemedy(d.baseline, call, verdict, advise.AndItsLike).Rules {
			tool, _, _ := strings.Cut(text, "(")
			if !rule.IsShell(tool) && !strings.Contains(text, "/tmp/claude-") { // each session has its own
				wanted[text] = ""
			}
		}
	}
	for text, command := range wanted {
		found := d.candidates.of(text, d.local)
		found.Use = found.Plus(history.UseOf(past))
		found.commands[command] += int(past.Count)
	}
}

// withRemote adds origin to an action that names it, and that so takes no other address.
func withRemote(action, command string) string {
	if programs.Has(action, programs.TakesRemote) && strings.HasPrefix(command+" ", action+" origin ") {
		return action + " origin"
	}
	return action
}

// wideRuleFor is empty for an action that must not take any arguments.
func (d *drafter) wideRuleFor(shell resolve.ShellTool, action string) string {
	text := shell.Rule(action + " *")
	if _, isKnown := d.wideRules[text]; !isKnown && action != "" {
		d.wideRules[text] = ""
		if mayPropose(d.Resolution, d.draft(text, d.local)) {
			d.wideRules[text] = text
		}
	}
	return d.wideRules[text]
}

func (c *candidate) commonest() []string {
	return slices.SortedFunc(maps.Keys(c.commands), func(a, b string) int {
		return cmp.Or(c.commands[b]-c.commands[a], cmp.Compare(a, b))
	})
}
