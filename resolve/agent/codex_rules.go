package agent

import (
	"maps"
	"path"
	"slices"
	"strings"

	"permtui/layers"
	"permtui/layers/execpolicy"
	"permtui/layers/jsondoc"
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
	r.Claude = rule.Format(rule.Bash, r.Example()+" *")
	return r
}

// Example is the shortest command that one of Codex's rules is for.
func (r *Rule) Example() string {
	words := make([]string, len(r.prefix))
	for i, alternatives := range r.prefix {
		words[i] = shell.Quote(alternatives[0])
	}
	return strings.Join(words, " ")
}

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
			a.Losses = append(a.Losses, Loss{Refusal: Refusal{File: f, Why: "it is a link; copy the file here"}})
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
		loss.Exposes = loss.Exposes || strings.Contains(broken.Source(), "forbid") ||
			strings.Contains(broken.Source(), "deny")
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
		a.refuse(
			Source{f, &table[0]},
			"a required rule needs a pattern of { token = … }, and the decision prompt or forbidden",
		)
		return
	}
	a.Rules = append(a.Rules, codexRule(declared, resolve.Place{File: f, Offset: table[0].Offset}))
}

// Guard implements [Agent].
func (Codex) Guard(a *Resolved, r *resolve.Resolution, deny *resolve.Rule) (line, where string) {
	home := r.Stack.Tilde(a.Stack.Home)
	switch {
	case deny.Tool == rule.Bash && (deny.Form == rule.Prefix || deny.Form == rule.Exact):
		words, isPlain := plainCommands(deny.Words())
		if !isPlain || len(words) != 1 {
			return "", ""
		}
		pattern := strings.Join(jsondoc.QuoteAll(words[0].Values()), ", ")
		return "prefix_rule(pattern = [" + pattern + `], decision = "forbidden")`, "to " + home + "/rules/default.rules"
	case deny.Tool == rule.Read && deny.Form == rule.Path:
		place := strings.TrimSuffix(path.Join(r.Base(deny), deny.Words()), "/**")
		return jsondoc.Quote(place) + ` = "deny"`,
			"to the [permissions.NAME.filesystem] table of the profile that default_permissions names in " + home + "/config.toml"
	}
	return "", ""
}
