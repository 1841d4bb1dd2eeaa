package checks

import (
	"iter"
	"slices"
	"strings"
	"sync"

	"permtui/fixes"
	"permtui/fixes/guess"
	"permtui/fixes/plan"
	"permtui/layers"
	"permtui/layers/extension"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/compare"
	"permtui/resolve/rule"
)

// What the checks on rules need for those in frontmatter, which count only while their skill or subagent runs.

// A skillList is one of a skill's lists of rules.
type skillList struct {
	*layers.Extension
	// alone has only these rules in that list: a skill must work for teammates too, whatever this user's rules say.
	alone func() *resolve.Resolution
}

// skillRules yields the rules of the skills and commands that the user or the team can fix.
func skillRules(a *fixes.Audit, lists ...settings.List) iter.Seq2[skillList, *resolve.Rule] {
	return func(yield func(skillList, *resolve.Rule) bool) {
		for skill := range ownExtensions(a) {
			for _, list := range lists {
				rules := a.SkillRules(skill, list)
				of := skillList{skill, sync.OnceValue(func() *resolve.Resolution { return a.WithOnly(list, rules) })}
				for _, r := range rules {
					if !yield(of, r) {
						return
					}
				}
			}
		}
	}
}

// missedInSkill makes an item of a skill's rule. Its Rewrites are those of meant that the skill's rules do not cover.
func missedInSkill(a *fixes.Audit, skill skillList, r *resolve.Rule, meant []string) fixes.Item {
	item := fixes.Item{Rule: r}
	for _, text := range meant {
		draft := a.Draft(text, r.List, r.File)
		call, in := compare.MatchingCall(a.Resolution, draft), resolve.Situation{Mode: settings.Manual}
		asItIs, asMeant := skill.alone(), a.WithOnly(r.List, []*resolve.Rule{draft})
		before, after := asItIs.Decide(call, in).Decision, asMeant.Decide(call, in).Decision
		if after == before || after.LooserThan(before) != (r.List == settings.Allow) {
			continue
		}
		item.Rewrites = append(item.Rewrites, text)
		if item.Evidence == "" {
			call = compare.Natural(a.Stack, call, func(natural resolve.Call) bool {
				return asItIs.Decide(natural, in).Decision == before && asMeant.Decide(natural, in).Decision == after
			})
			item.Evidence = "Today `" + call.Shown(a.Stack) + "` " + before.Fate()
		}
	}
	return item
}

// A mistakeFinder says why a rule misses what its author meant, and the rules that would not.
type mistakeFinder func(*resolve.Resolution, *resolve.Rule) (why redact.Text, meant []string)

// faultySkillRules groups the rules of skills that lose something by a mistake.
func faultySkillRules(a *fixes.Audit, findMistake mistakeFinder) (found groups) {
	for skill, r := range skillRules(a, settings.Deny, settings.Allow) {
		why, meant := findMistake(a.Resolution, r)
		// Claude Code fills in the variables of a skill's rule, and a correction would keep one machine's folders.
		hasVariable := strings.Contains(r.Text, "${")
		if why == "" || isRetired(r) || r.Text == "*" || r.Text == redact.Masked {
			continue
		}
		item := missedInSkill(a, skill, r, meant)
		item.Why = why
		key := groupKey{kind: "frontmatter", optIn: fixes.NeedsCheckName}
		switch {
		case item.Rewrites != nil && hasVariable:
			item.Rewrites = nil
		case item.Rewrites != nil:
		case meant != nil:
			continue // it loses nothing
		case r.Flaw == rule.UnknownTool:
			key.kind = kindUnknown
		}
		found.add(key, item)
	}
	return found
}

func findFaultyFrontmatter(a *fixes.Audit) {
	found := faultySkillRules(a, guess.WhyRuleFails)
	for e := range ownExtensions(a) {
		if e.Kind != extension.Subagent {
			continue
		}
		for _, item := range faultySubagentEntries(e) {
			found.addAcrossFiles(a, groupKey{file: e.File, kind: "frontmatter"}, item)
		}
		for _, item := range misnamedTools(e) {
			if item.Rewrites == nil {
				found.addAcrossFiles(a, groupKey{file: e.File, kind: kindUnknown}, item)
			} else {
				found.add(groupKey{file: e.File, kind: "frontmatter", optIn: fixes.NeedsCheckName}, item)
			}
		}
	}
	for _, g := range found {
		if g.kind == kindUnknown {
			message := g.plural("This entry names", "These entries name") + " a tool that permtui does not know."
			a.Report(g.finding(fixes.Note, "UNKNOWN TOOL", message))
			continue
		}
		message := g.plural("This entry", "These entries") + " in the frontmatter will not work as written."
		a.Report(g.finding(fixes.Warning, "FAULTY", message, g.frontmatterFixes()...))
	}
}

// frontmatterFixes offers to rewrite those of the items that have Rewrites.
func (g *group) frontmatterFixes() []fixes.Fix {
	if !g.hasRewrites() {
		return nil
	}
	return []fixes.Fix{g.rewriteFix(fixes.FixRewrite, "Correct "+g.them())}
}

// replaceInFrontmatter leaves alone an item that has no texts to stand in its place.
func replaceInFrontmatter(p *plan.Plan, f *layers.File, items []fixes.Item, texts func(*fixes.Item) []string) {
	with := map[settings.Entry][]string{}
	for i := range items {
		if replacement := texts(&items[i]); replacement != nil {
			with[*items[i].Entry()] = replacement
		}
	}
	p.ReplaceTools(f, with)
}

func faultySubagentEntries(subagent *layers.Extension) (items []fixes.Item) {
	add := func(entries []settings.Entry, result redact.Text) {
		for _, entry := range entries {
			tool, spec, _ := strings.Cut(entry.Text, "(")
			// Agent(a, b) does choose among subagents.
			if spec != "" && spec != "*)" && rule.Canonical(tool) != rule.Agent {
				items = append(items, other(entry.Text, entry.Offset, "only the tool's name counts, so "+result+redact.Show(tool)))
			}
		}
	}
	add(subagent.Tools, "the subagent has all of ")
	add(subagent.Denied, "the subagent has none of ")
	if mode := subagent.Mode; mode.Set && mode.Mode == settings.Bypass {
		text := "permissionMode: " + mode.Mode.Value()
		items = append(items, other(text, mode.Offset, "a subagent cannot put itself in Bypass mode"))
	} else if mode.Set && mode.Mode == settings.NoMode {
		items = append(items, other("permissionMode", mode.Offset, "it must be "+settings.ModeValues()))
	}
	return items
}

// misnamedTools finds the entries of a subagent's lists that name no tool.
// Recorded: the cases named "subagent tools: …".
func misnamedTools(subagent *layers.Extension) (items []fixes.Item) {
	add := func(entries []settings.Entry, result redact.Text) {
		for _, entry := range entries {
			name, _, _ := strings.Cut(entry.Text, "(")
			isPattern := strings.Contains(name, "*") || name == redact.Masked || name == ""
			if rule.IsTool(rule.Canonical(name)) || rule.IsMCP(name) || isPattern || slices.Contains(formerTools, name) {
				continue
			}
			item := other(entry.Text, entry.Offset, "no tool has this name")
			if meant := guess.ToolMeant(name); slices.Contains(settings.Texts(entries), meant) {
				continue
			} else if meant != "" {
				item.Why += ", so the subagent " + result + redact.Show(meant)
				item.Rewrites = []string{meant}
			}
			items = append(items, item)
		}
	}
	add(subagent.Tools, "lacks ")
	add(subagent.Denied, "still has ")
	return items
}

// formerTools have been merged into others, or have gone.
var formerTools = append([]string{"MultiEdit", "SlashCommand"}, retiredTools...)
