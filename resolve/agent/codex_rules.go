package agent

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"permtui/layers"
	"permtui/layers/execpolicy"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/layers/tomldoc"
	"permtui/resolve"
	"permtui/resolve/rule"
	"permtui/resolve/shell"
)

var codexLists = map[execpolicy.Decision]settings.List{
	execpolicy.Allow:      settings.Allow,
	execpolicy.Prompt:     settings.Ask,
	execpolicy.PromptUser: settings.Ask,
	execpolicy.Forbidden:  settings.Deny,
}

func codexRule(declared execpolicy.Rule, place resolve.Place) *Rule {
	r := &Rule{
		List:        codexLists[declared.Decision],
		Pattern:     declared.Pattern.String(),
		Place:       place,
		prefix:      declared.Pattern,
		needsPerson: declared.Decision == execpolicy.PromptUser,
	}
	commands := commandsOf(declared.Pattern)
	r.example = slices.MaxFunc(commands, func(a, b []string) int { return riskRank(lineOf(a)) - riskRank(lineOf(b)) })
	r.Claude = rule.Format(rule.Bash, r.Example()+" *")
	return r
}

// maskPattern masks each word as it stands in the commands that the pattern is for.
func maskPattern(pattern execpolicy.Pattern) execpolicy.Pattern {
	hidden := make([]map[string]string, len(pattern))
	commands := commandsOf(pattern)
	for _, words := range commands[:min(len(commands), mostCommands)] {
		for i, masked := range redact.MaskWords(words) {
			if masked == words[i] {
				continue
			}
			if hidden[i] == nil {
				hidden[i] = map[string]string{}
			}
			hidden[i][words[i]] = masked
		}
	}
	masked := make(execpolicy.Pattern, len(pattern))
	for i, alternatives := range pattern {
		isPassword := hidden[i][alternatives[0]] == redact.Masked // so are the others, though they may not be spelt out
		for _, word := range alternatives {
			if isPassword {
				word = redact.Masked
			}
			masked[i] = append(masked[i], cmp.Or(hidden[i][word], redact.MaskWords([]string{word})[0]))
		}
	}
	return masked
}

const mostCommands = 64

// commandsOf spells out a pattern's alternatives: every program, and the later words while they stay few.
func commandsOf(pattern execpolicy.Pattern) [][]string {
	commands := [][]string{nil}
	for i, alternatives := range pattern {
		if i > 0 && len(commands)*len(alternatives) > mostCommands {
			alternatives = alternatives[:1]
		}
		var longer [][]string
		for _, words := range commands {
			for n, word := range alternatives {
				if n > 0 {
					words = slices.Clone(words)
				}
				longer = append(longer, append(words, word))
			}
		}
		commands = longer
	}
	return commands
}

func lineOf(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = shell.Quote(word)
	}
	return strings.Join(quoted, " ")
}

// riskRank orders commands by their risk, with a known danger above an unknown program.
func riskRank(command string) int {
	const aboveAnyRank = 100
	worst := (&Rule{Claude: rule.Format(rule.Bash, command+" *")}).Risk()
	if worst.IsKnownDanger() {
		return aboveAnyRank + worst.Rank()
	}
	return worst.Rank()
}

// Example is the riskiest of the shortest commands that one of Codex's rules is for.
func (r *Rule) Example() string { return lineOf(r.example) }

// ShownExample is that command.
func (r *Rule) ShownExample() redact.Text { return redact.ShowWords(r.example...) }

// Words returns every word of one of Codex's rules.
func (r *Rule) Words() []string { return slices.Concat(r.prefix...) }

// mergeCodexRules drops every .rules file if one is broken. The rules of requirements stay.
func (a *Resolved) mergeCodexRules() {
	a.codex.executables = map[string][]string{}
	var broken *layers.File
	var loaded []*Rule
	for _, f := range a.Stack.Files {
		if f.Format != layers.Starlark {
			continue
		}
		isLoaded := a.Ignored[f] == ""
		switch {
		case f.State == layers.Skipped:
			a.Losses = append(a.Losses, Loss{Refusal: Refusal{File: f, Why: "it is a link, so copy the file here instead"}})
		case f.State == layers.Rejected && isLoaded && !utf8.ValidString(f.Bytes()):
			a.Refusal = cmp.Or(a.Refusal, &Refusal{f, 0, f.Faults[0].Cause})
		case f.State == layers.Rejected && isLoaded && broken == nil:
			broken = f
		case isLoaded:
			maps.Copy(a.codex.executables, f.Policy.Executables)
		}
		for _, declared := range f.Policy.Rules {
			each := codexRule(declared, resolve.Place{File: f, Offset: f.OffsetOfLine(declared.Line)})
			a.Rules = append(a.Rules, each)
			if isLoaded {
				loaded = append(loaded, each)
			} else {
				each.Status = resolve.Held
			}
		}
	}
	if broken != nil {
		a.lose(Refusal{broken, broken.Faults[0].Offset, broken.Faults[0].Cause}, loaded)
		loss := &a.Losses[len(a.Losses)-1]
		loss.Rules += strings.Count(broken.Source(), "prefix_rule(")
		loss.Exposes = loss.Exposes || mayHoldRestriction(broken)
		clear(a.codex.executables)
	}
	for _, f := range a.Stack.Limits {
		for _, table := range f.Values.Tables("rules", "prefix_rules") {
			a.requireRule(f, table)
		}
	}
}

func (a *Resolved) requireRule(f *layers.File, table tomldoc.Values) {
	declared := execpolicy.Rule{Decision: execpolicy.Decision(table.TextAt("decision"))}
	for _, item := range table.Tables("pattern") {
		if token := item.At("token"); token != nil {
			declared.Pattern = append(declared.Pattern, []string{token.Text})
		} else if words := item.At("any_of"); words != nil && words.List != nil {
			declared.Pattern = append(declared.Pattern, words.List)
		}
	}
	_, isKnown := codexLists[declared.Decision]
	if !isKnown || declared.Decision == execpolicy.Allow || declared.Pattern == nil {
		const why = "a required rule needs a pattern of { token = … }, and the decision prompt or forbidden"
		a.refuse(Source{f, &table[0]}, why)
		return
	}
	a.Rules = append(a.Rules, codexRule(declared, resolve.Place{File: f, Offset: table[0].Offset}))
}
