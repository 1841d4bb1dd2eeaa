package compare

import (
	"cmp"
	"slices"
	"strings"

	"permtui/layers"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/rule"
)

// An extensionPair is what one name calls on both sides. Either is nil where there is none.
type extensionPair struct{ before, after *layers.Extension }

// pairExtensions leaves out the names that call the same text on both sides. spell is as the lookup spells a name.
func pairExtensions(before, after []*layers.Extension, spell func(string) string) (pairs []extensionPair) {
	var names []string
	byName := func(all []*layers.Extension) map[string]*layers.Extension {
		first := map[string]*layers.Extension{} // of two with one name, the first counts
		for _, e := range all {
			for _, name := range e.Names {
				name = spell(name)
				first[name] = cmp.Or(first[name], e)
				names = append(names, name)
			}
		}
		return first
	}
	had, has := byName(before), byName(after)
	isOnBoth := map[*layers.Extension]bool{}
	for name, e := range had {
		if has[name] != nil {
			isOnBoth[e], isOnBoth[has[name]] = true, true
		}
	}
	isKnown := map[extensionPair]bool{}
	for _, name := range names {
		pair := extensionPair{had[name], has[name]}
		if (pair.before == nil || pair.after == nil) && isOnBoth[cmp.Or(pair.before, pair.after)] {
			continue // only a second name of it comes or goes
		}
		isSame := pair.before != nil && pair.after != nil && sameFile(pair.before.File, pair.after.File)
		if !isSame && !isKnown[pair] {
			isKnown[pair] = true
			pairs = append(pairs, pair)
		}
	}
	return pairs
}

// ofExtensions returns what changed skills and subagents do differently.
func (c sides) ofExtensions() (differences []Difference) {
	asWritten := func(name string) string { return name }
	for _, pair := range pairExtensions(c.before.Skills(), c.after.Skills(), asWritten) {
		differences = append(differences, c.ofSkill(pair)...)
	}
	for _, pair := range pairExtensions(c.before.Subagents(), c.after.Subagents(), strings.ToLower) {
		differences = append(differences, c.ofSubagent(pair)...)
	}
	return differences
}

// ofSkill compares both sides while the skill runs. Its deny rules count only where it is on both.
func (c sides) ofSkill(pair extensionPair) (differences []Difference) {
	within := c
	if pair.before != nil {
		within.before = c.before.InSkill(pair.before)
	}
	if pair.after != nil {
		within.after = c.after.InSkill(pair.after)
	}
	isOnBoth := pair.before != nil && pair.after != nil
	lists := []settings.List{settings.Allow}
	if isOnBoth {
		lists = append(lists, settings.Deny)
	}
	for _, list := range lists {
		own := listPair{skillList(c.before, pair.before, list), skillList(c.after, pair.after, list)}
		differences = append(differences, within.ofRules(own.changedRules())...)
	}
	for _, difference := range differences {
		if difference.Example != nil {
			difference.Example.In.Skill = cmp.Or(pair.after, pair.before)
		}
	}
	if skill := pair.after; isOnBoth && skill.Allowed != nil && skill.OnlyByHand != pair.before.OnlyByHand {
		differences = append(differences, Difference{
			Kind:    OfGrant,
			Gained:  !skill.OnlyByHand,
			Loosens: !skill.OnlyByHand,
			Subject: "permission for Claude to start " + skill.Shown() + " by itself, with its allow rules",
			Place:   resolve.Place{File: skill.File, Offset: skill.FirstOffset()},
		})
	}
	return differences
}

func skillList(r *resolve.Resolution, skill *layers.Extension, list settings.List) *resolve.FileList {
	if skill == nil {
		return nil
	}
	return &resolve.FileList{File: skill.File, Rules: r.SkillRules(skill, list)}
}

// ofSubagent tries each kind of call, and each tool that either side names. Where a side lacks the subagent,
// the general one stands in, so that only what a mode adds counts.
func (c sides) ofSubagent(pair extensionPair) []Difference {
	was := cmp.Or(pair.before, resolve.GeneralPurpose)
	is := cmp.Or(pair.after, resolve.GeneralPurpose)
	calls := callOfEachKind(c.after)
	for _, entry := range slices.Concat(was.Tools, was.Denied, is.Tools, is.Denied) {
		name, _, _ := strings.Cut(entry.Text, "(")
		if rule.IsMCP(name) && strings.Count(name, "__") == 1 {
			name += "__*"
		}
		tool := rule.Canonical(rule.Fill(name, rule.Placeholder))
		calls = append(calls, typicalCalls(c.after, tool, rule.Placeholder)...)
	}
	subagent := cmp.Or(pair.after, pair.before)
	found := examples{sought: bothCalls}
	for _, mode := range modesByUse {
		for _, call := range calls {
			before := c.before.Decide(call, resolve.Situation{Mode: mode, Subagent: was})
			after := c.after.Decide(call, resolve.Situation{Mode: mode, Subagent: is})
			isNoLoss := pair.after == nil && before.Cause == resolve.ToolRemoved ||
				pair.before == nil && after.Cause == resolve.ToolRemoved
			// A subagent's own mode may also be stricter than the conversation's, which is no restriction on the conversation.
			isNoGain := (pair.after == nil && after.Decision.LooserThan(before.Decision)) ||
				(pair.before == nil && before.Decision.LooserThan(after.Decision))
			if before.Decision == after.Decision || isNoLoss || isNoGain {
				continue
			}
			in := resolve.Situation{Mode: mode, Subagent: subagent}
			found.add(&Example{Call: call, In: in, Before: before.Decision, After: after.Decision, Stack: c.after.Stack})
		}
	}
	return found.differences(Difference{
		Kind:    OfSubagent,
		Gained:  pair.after != nil,
		Subject: subagent.Shown(),
		Place:   resolve.Place{File: subagent.File, Offset: subagent.FirstOffset()},
	})
}
