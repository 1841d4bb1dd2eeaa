package tidy

import (
	"slices"
	"strings"

	"permtui/fixes/plan"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/history"
	"permtui/resolve/programs"
	"permtui/resolve/rule"
)

// proposeNew adds a row for each routine candidate.
func (d *drafter) proposeNew() {
	routines := d.routines()
	texts := make([]string, len(routines))
	for i, each := range routines {
		texts[i] = each.text
	}
	unwanted := history.ApprovingRefused(d.baseline, texts, d.refused)
	for _, each := range routines {
		row := &Row{Kind: Add, Options: d.optionsFor(each), Use: each.Use, Why: each.why, IsTicked: true}
		switch {
		case slices.Contains(unwanted, each.text):
			row.IsTicked, row.Why = false, "it would approve a call that you refused"
		case each.file.Layer == layers.User && each.approvals < routine:
			row.IsTicked, row.Why = false, "it would apply in every project, because your local settings are in git"
		case row.New()[0].Tool == rule.Edit:
			row.IsTicked, row.Why = false, "Claude could edit a test and then run it, and so run any code"
		case row.New()[0].Tool == rule.Read && row.New()[0].Anchor != rule.AtSource:
			row.IsTicked, row.Why = false, "Claude could read any secret that is kept there, outside this project"
		}
		d.Rows = append(d.Rows, row)
	}
}

// routines picks the candidates that deserve a rule. While the list is short, one use of a common action is enough.
func (d *drafter) routines() (routines []*candidate) {
	const shortList = 24
	isWritten := map[ruleKey]bool{}
	for _, old := range d.approvals {
		isWritten[keyOf(old)] = true // and is judged as an approval
	}
	for _, shell := range d.ShellsInUse() {
		d.pair(shell, "git add", "git commit")
		d.pair(shell, "git commit", "git add")
	}
	var drafts []*resolve.Rule
	for _, each := range d.candidates.byWeight() {
		isRare := each.weight() < routine && (each.Count == 0 || len(routines)+len(d.deliberate) >= shortList)
		if isRare || each.isUnwritable || each.isRisky {
			continue
		}
		draft := d.draft(each.text, each.file)
		isRoutine := each.weight() >= routine || draft.Form == rule.Prefix && isCommonAction(draft.Key)
		if rule.IsShell(draft.Tool) && draft.Form == rule.Exact {
			isRoutine = each.weight() >= exactRoutine
		}
		isNew := !isWritten[ruleKey{each.file.Path, each.text}]
		if isRoutine && isNew && mayPropose(d.Resolution, draft) && !each.quotesCredential() && d.helps(each) {
			routines, drafts = append(routines, each), append(drafts, draft)
		}
	}
	all := d.WithOnly(settings.Allow, drafts)
	var widest []*candidate
	for i, draft := range drafts {
		isBeside := func(wide *resolve.Rule) bool { return wide.File == draft.File && wide.Tool != rule.Edit }
		if all.MatchingAll(draft, settings.Allow, isBeside) == nil {
			widest = append(widest, routines[i])
		}
	}
	return widest
}

// isCommonAction leaves out a script whose name may have been made up for one occasion.
func isCommonAction(action string) bool {
	words := strings.Fields(action)
	common := []string{"test", "lint", "build", "check", "typecheck", "format", "fmt"}
	return programs.EndsWithAction(words) || slices.Contains(common, words[len(words)-1])
}

func (d *drafter) draft(text string, f *layers.File) *resolve.Rule {
	draft := d.Draft(text, settings.Allow, d.Stack.File(layers.Local))
	if f.Layer == layers.User && draft.Form == rule.Path {
		text = plan.Reanchored(d.Resolution, draft, f)
	}
	return d.Draft(text, settings.Allow, f)
}

// helps reports whether a rule that only approvals speak for lets one of them run, which would ask without it.
func (d *drafter) helps(c *candidate) bool {
	const mostTried = 5
	if c.Count > 0 {
		return true
	}
	draft := d.draft(c.text, c.file)
	with := d.baseline.Adding(settings.Allow, []*resolve.Rule{draft})
	commands := c.commonest()
	return slices.ContainsFunc(commands[:min(len(commands), mostTried)], func(command string) bool {
		return d.needsARule(draft.Tool, command) && inManual(with, draft.Tool, command) == resolve.Allow
	})
}

// optionsFor starts with the rule for the whole action. Then comes the longest start that all its commands share,
// and then the commonest of them, exactly.
func (d *drafter) optionsFor(c *candidate) [][]*resolve.Rule {
	const mostExact = 3
	wide := d.draft(c.text, c.file)
	options := [][]*resolve.Rule{{wide}}
	if !rule.IsShell(wide.Tool) || wide.Form != rule.Prefix {
		return options
	}
	commands := slices.DeleteFunc(c.commonest(), func(command string) bool { return strings.ContainsAny(command, "*\n") })
	var exact []*resolve.Rule
	for _, command := range commands {
		if len(exact) < mostExact && string(redact.Show(command)) == command && !c.holdsCredential(command) {
			exact = append(exact, d.draft(rule.Format(wide.Tool, command), c.file))
		}
	}
	// Where one of the commands is fit to be written, so is the start that it shares.
	start := sharedStart(commands)
	if exact != nil && len(start) > len(wide.Key) && strings.HasPrefix(start, wide.Words()) {
		options = append(options, []*resolve.Rule{d.draft(rule.Format(wide.Tool, start+" *"), c.file)})
	}
	if exact != nil {
		options = append(options, exact)
	}
	program, _, _ := strings.Cut(wide.Key, " ")
	// make build * admits make build deploy, so it takes arguments that were seen to vary.
	if len(exact) == 1 && programs.Has(program, programs.ManyTargets) {
		return [][]*resolve.Rule{exact}
	}
	return options
}

// sharedStart is the plain words that all commands begin with.
func sharedStart(commands []string) string {
	if len(commands) == 0 {
		return ""
	}
	shared := strings.Fields(commands[0])
	for _, command := range commands {
		words := strings.Fields(command)
		for at, word := range shared {
			if at == len(words) || words[at] != word || strings.ContainsAny(word, `"'$`) {
				shared = shared[:at]
				break
			}
		}
	}
	return strings.Join(shared, " ")
}

// pair speaks for a second action that whoever does the first does too.
func (d *drafter) pair(shell resolve.ShellTool, first, second string) {
	seen := d.candidates[ruleKey{d.local.Path, d.wideRuleFor(shell, first)}]
	isKnown := d.candidates[ruleKey{d.local.Path, d.wideRuleFor(shell, second)}] != nil
	if seen == nil || seen.Count < routine || isKnown {
		return
	}
	companion := d.candidates.of(d.wideRuleFor(shell, second), d.local)
	companion.why = "it goes with " + redact.Show(first)
	companion.commands[second] = 0
}
