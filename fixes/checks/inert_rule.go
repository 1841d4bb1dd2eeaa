package checks

import (
	"slices"
	"strings"

	"permtui/fixes"
	"permtui/fixes/guess"
	"permtui/fixes/plan"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/compare"
	"permtui/resolve/rule"
)

var inertRule = fixes.Check{
	ID:    "inert-rule",
	Title: "A rule that does not match what it should",
	Explanation: `
Claude Code keeps going when one rule is wrong, so a deny rule can protect nothing for months. The usual causes are:
- Write, MultiEdit, NotebookEdit, Glob and Grep rules with a path are ignored. Edit(path) and Read(path) cover those
	tools.
- "allow": ["*"] approves nothing. In an allow rule, a tool's name takes a wildcard only after mcp__server__.
- :* is a wildcard only at the very end. Elsewhere write a plain *.
- Tool names are case-sensitive. Search, List and Fetch are labels, not names.
- WebFetch needs domain:host. MCP rules take no parentheses, and must spell the server's name exactly.
- A colon does not stand for a space, so Bash(git push:main) misses git push main.
- In a path, {a,b} is not expanded, and [!a] does not mean "not a".
- No allow rule covers a protected path, such as .claude or .git.
- In a subagent's tools, Bash(git log *) means all of Bash.
- In excludedCommands, "gh" matches only gh with no arguments. Write "gh *".
- The sandbox's lists take no rule syntax, and do nothing until sandbox.enabled is set. On Linux they take no
	wildcard for writes.
- Only an exact rule approves source, eval, watch and the like, since they run other commands.
- Each command of a line is matched by itself, so a wildcard never spans && or ;.
- In PowerShell, only the bare rule PowerShell approves &&, a block, cd with another command, or cmdlets such as
	Import-Module.
- additionalDirectories takes no wildcards.
- According to the docs, autoMode's soft_deny or hard_deny replaces the built-in rules unless it lists "$defaults".
Rules in a skill's or subagent's frontmatter are checked too. For a deny or ask rule in settings, the recommended
	fix adds the corrected rule and keeps the old one. If a correction would change nothing, the rule is listed only
	if Claude Code warns about it, but permtui fix inert-rule:remove still removes it.`,
	Fixes:  []fixes.FixID{fixes.FixAdd, fixes.FixRewrite, fixes.FixRemove},
	Topics: []fixes.TopicLink{{Topic: fixes.Prompts, If: breaksAllows}, {Topic: fixes.Clutter, If: isNote}},
	Find:   findInertRules,
}

const (
	kindRewritable = "rewritable"
	kindHarmless   = "harmless"
	kindUnclear    = "unclear"
	kindUnknown    = "unknown" // a rule for a tool or server that may exist elsewhere
	kindNegated    = "negated"
)

func findInertRules(a *fixes.Audit) {
	var found groups
	servers := guess.ServerNames(a.Resolution)
	for r := range written(a, settings.Lists[:]...) {
		key, item := judgeRule(a, r)
		if rule.IsMCP(r.Tool) && r.Flaw == rule.Sound {
			key, item = judgeServer(a, r, servers)
		}
		if item.Why != "" {
			found.add(key, item)
		}
	}
	for _, g := range withoutRecommendingClashes(a, found) {
		a.Report(faultyRuleFinding(g))
	}
	findGlobDirectories(a)
	findFaultyFrontmatter(a)
	findFaultySandboxEntries(a)
	findExactExclusions(a)
	findUnusedSandboxSettings(a)
	findSandboxForcedOn(a)
	findSkippedWildcards(a)
	findLocalDomains(a)
	findReplacedAutoRules(a)
}

// judgeRule returns an item with no Why for a rule that does its job.
func judgeRule(a *fixes.Audit, r *resolve.Rule) (groupKey, fixes.Item) {
	if r.Negated() && r.Flaw == rule.Sound {
		return judgeException(a, r)
	}
	why, meant := guess.WhyRuleFails(a.Resolution, r)
	item := fixes.Item{Rule: r, Why: why}
	switch {
	case why == "":
		return judgeProtected(a, r)
	case isRemark(r.Text):
		return groupKey{kind: kindHarmless, optIn: max(fixes.NeedsCheckName, optInForRemoval(a, r))}, item
	case isRetired(r) || r.Text == "" && !r.NotText:
		return groupKey{kind: kindHarmless, optIn: optInForRemoval(a, r)}, item
	case meant == nil && looksLikeNewTool(r):
		return groupKey{kind: kindUnknown, optIn: fixes.NeedsFixName}, item
	case meant == nil && r.Flaw == rule.Sound && a.Baseline.First(compare.Change{Removed: r}) != nil:
		return groupKey{}, fixes.Item{} // it does decide some call
	case meant == nil:
		return groupKey{kind: kindUnclear, optIn: optInForRemoval(a, r), exposes: r.List != settings.Allow}, item
	}
	c := testCorrection(a, r, meant)
	if c.needed == nil {
		item.Why += noCallChanges
		return groupKey{kind: kindHarmless, optIn: optInForRemoval(a, r)}, item
	}
	key := c.groupKey(r)
	key.kind = kindRewritable
	if !guess.CorrectionIsPlain(a.Resolution, r, meant) {
		key.optIn = fixes.NeedsCheckName
	}
	item.Rewrites = c.needed
	item.Evidence = c.evidence
	return key, item
}

func judgeException(a *fixes.Audit, r *resolve.Rule) (groupKey, fixes.Item) {
	// Any Read restriction at all makes some uses of xargs ask, which is not what an exception is written for.
	effect := a.Baseline.First(compare.Change{Removed: r})
	exceptsAFile := effect != nil && (effect.Example == nil || effect.Example.Call.Tool != rule.Bash)
	if r.Status == resolve.PolicyOnly || exceptsAFile {
		return groupKey{}, fixes.Item{}
	}
	item := fixes.Item{Rule: r, Why: whyNoException}
	if r.List != settings.Allow {
		return groupKey{kind: kindUnclear, optIn: fixes.NeedsCheckName}, item
	}
	item.Rewrites = []string{rule.Format(r.Tool, r.Spec[1:])}
	return groupKey{kind: kindNegated, optIn: fixes.NeedsCheckName}, item
}

const whyNoException = "this ! makes no exception. It works only after a rule with a relative path, " +
	"and not inside a folder that a rule covers as a whole"

// judgeProtected finds an allow rule for edits that no rule can approve.
func judgeProtected(a *fixes.Audit, r *resolve.Rule) (groupKey, fixes.Item) {
	mayBeProtected := r.List == settings.Allow && r.Form == rule.Path && r.Tool == rule.Edit &&
		strings.Contains("/"+r.Key, "/.")
	if !mayBeProtected || r.Status == resolve.PolicyOnly {
		return groupKey{}, fixes.Item{}
	}
	in := resolve.Situation{Mode: settings.Manual}
	call := compare.DecidedAlike(a.Resolution, compare.MatchingCall(a.Resolution, r), in)
	if a.Decide(call, in).Cause != resolve.Protected {
		return groupKey{}, fixes.Item{}
	}
	item := fixes.Item{Rule: r, Why: "Claude Code protects this path, whatever the allow rules say"}
	item.Evidence = "`" + call.Shown(a.Stack) + "` still asks"
	if a.Baseline.First(compare.Change{Removed: r}) != nil { // it still serves a corner, such as .claude/worktrees
		return groupKey{kind: kindUnclear, optIn: fixes.NeedsFixName}, item
	}
	return groupKey{kind: kindUnclear, optIn: fixes.NeedsCheckName}, item
}

// judgeServer finds a rule for an MCP server that is known under another name.
func judgeServer(a *fixes.Audit, r *resolve.Rule, servers []string) (groupKey, fixes.Item) {
	why, meant := guess.WhyServerIsUnknown(r, servers)
	if why == "" {
		return groupKey{}, fixes.Item{}
	}
	if meant == nil {
		// Only with the user's own servers read, and only where a restriction is at stake, is that worth saying.
		if r.List == settings.Allow || !r.File.Layer.InProject() || !a.Stack.Consent.Settings {
			return groupKey{}, fixes.Item{}
		}
		return groupKey{kind: kindUnknown, optIn: fixes.NeedsFixName}, fixes.Item{Rule: r, Why: why}
	}
	c := testCorrection(a, r, meant)
	if c.needed == nil {
		return groupKey{}, fixes.Item{}
	}
	key := c.groupKey(r)
	key.kind, key.optIn = kindRewritable, fixes.NeedsCheckName
	return key, fixes.Item{Rule: r, Why: why, Rewrites: c.needed, Evidence: c.evidence}
}

func faultyRuleFinding(g *group) fixes.Finding {
	tag, message := redact.Text("NO EFFECT"), g.subject()+" can never match"
	// A sound rule does match something, if only its own odd text.
	canMatch := slices.ContainsFunc(g.items, func(item fixes.Item) bool { return item.Rule.Flaw == rule.Sound })
	if canMatch {
		tag, message = "FAULTY", g.says("does", "do", "not work as intended")
	}
	switch {
	case canMatch && g.kind != kindHarmless:
		message += "."
	case g.exposes:
		message += ", so " + g.plural("it protects", "they protect") + " nothing."
	case g.kind == kindHarmless:
		message += ", but that does no harm."
	default:
		message += ", so " + g.plural("it does", "they do") + " nothing."
	}
	switch g.kind {
	case kindHarmless:
		finding := g.finding(fixes.Note, tag, message, g.removeFix())
		if finding.Unlisted = !slices.ContainsFunc(g.items, isWarnedAbout); !finding.Unlisted {
			finding.Message += " Claude Code warns about such a rule at every start."
		}
		return finding
	case kindUnknown:
		message = g.says("names", "name", "a tool that permtui does not know.")
		return g.finding(fixes.Note, "UNKNOWN TOOL", message, g.removeFix())
	case kindUnclear:
		return g.finding(fixes.Warning, tag, message, g.removeFix())
	case kindNegated:
		ask := g.fixOfEach(fixes.FixRewrite, g.plural("Make it an ask rule", "Make them ask rules"), askInstead)
		return g.finding(fixes.Warning, tag, message, ask, g.removeFix())
	}
	return g.finding(fixes.Warning, tag, message, g.correctionFixes()...)
}

// isWarnedAbout reports whether Claude Code warns about a rule at every start, so that people look for it.
func isWarnedAbout(item fixes.Item) bool {
	return item.Rule.Flaw == rule.WrongPathTool && item.Rule.List != settings.Allow
}

// askInstead replaces each allow rule with its Rewrites, as ask rules.
func askInstead(p *plan.Plan, items []fixes.Item) {
	for _, item := range items {
		p.AddRules(item.Rule.File, settings.Ask, item.Rewrites...)
	}
	removeItems(p, items)
}

// isRemark recognises the strings and keys that people write because JSON has no comments.
func isRemark(text string) bool {
	starts := []string{"#", "// ", "--", "==", "_"}
	return slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(text, start) })
}

var retiredTools = strings.Fields("LS NotebookRead TodoRead BashOutput TaskOutput AgentOutputTool BashOutputTool")

func isRetired(r *resolve.Rule) bool {
	return slices.Contains(retiredTools, r.Tool) && (r.List == settings.Allow || r.Spec == "")
}

// looksLikeNewTool gives a well-formed name the benefit of the doubt: a later release may have the tool.
func looksLikeNewTool(r *resolve.Rule) bool {
	return r.Flaw == rule.UnknownTool && r.Tool[0] >= 'A' && r.Tool[0] <= 'Z' && !strings.ContainsAny(r.Tool, " :./*")
}
