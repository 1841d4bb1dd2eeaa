package tidy

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"permtui/fixes/guess"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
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
	// lines has a whole line for each command that came from one. Only that shows whether it holds a credential.
	lines map[string]string
	// isRisky marks a rule for one command that is known to be too risky to propose.
	isRisky bool
	isWide  bool // it is for an action with any arguments, and so quotes none
}

type candidates map[ruleKey]*candidate

func (c candidates) of(text string, f *layers.File) *candidate {
	key := ruleKey{f.Path, text}
	if c[key] == nil {
		c[key] = &candidate{text: text, file: f, commands: map[string]int{}, lines: map[string]string{}}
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

// byWeight lists the candidates, the most used first.
func (c candidates) byWeight() []*candidate {
	return slices.SortedFunc(maps.Values(c), func(a, b *candidate) int {
		return cmp.Or(b.weight()-a.weight(), cmp.Compare(a.text, b.text), cmp.Compare(a.file.Path, b.file.Path))
	})
}

// learnFromRules gathers what the approvals need, beyond the rules that stay.
func (d *drafter) learnFromRules() {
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
			found.commands[command] = max(found.commands[command], 0) // it is known, though it may never have run
			if found.weight() < routine {
				found.why = "it is part of this project's ordinary work"
			}
		}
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
	if action == "" {
		return ""
	}
	key := [2]string{string(shell), action}
	if known, isKnown := d.wideRules.Load(key); isKnown {
		return known.(string)
	}
	text := shell.Rule(action + " *")
	if !mayPropose(d.Resolution, d.draft(text, d.local)) {
		text = ""
	}
	d.wideRules.Store(key, text)
	return text
}

func (c *candidate) commonest() []string {
	return slices.SortedFunc(maps.Keys(c.commands), func(a, b string) int {
		return cmp.Or(c.commands[b]-c.commands[a], cmp.Compare(a, b))
	})
}

// holdsCredential reports whether one of the candidate's commands came from a line with a credential in it.
func (c *candidate) holdsCredential(command string) bool {
	return redact.HoldsCredential(c.lines[command])
}

// quotesCredential is holdsCredential for a rule that spells its command out.
func (c *candidate) quotesCredential() bool {
	return !c.isWide && slices.ContainsFunc(slices.Collect(maps.Keys(c.lines)), c.holdsCredential)
}
