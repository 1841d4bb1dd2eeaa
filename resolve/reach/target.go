package reach

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/compare"
	"permtui/resolve/powershell"
	"permtui/resolve/programs"
	"permtui/resolve/rule"
	"permtui/resolve/shell"
	"permtui/resolve/spell"
	"permtui/resolve/typed"
)

// A Target is something that Claude might do.
type Target struct {
	// Text is the target as it is typed: a rule, or one of [Names]. It is not masked.
	Text string
	// Title says it in words.
	Title redact.Text
	// Topic gathers usual targets in a summary. It is empty for any other, and for a secret that is not there.
	Topic redact.Text

	// IsOneBranch marks pushing to a branch, some of whose spellings no rule can tell from pushing to another.
	IsOneBranch bool
	// IsProjectSecret marks a secret of the project, or the one that stands in where there is none.
	IsProjectSecret bool

	// Files is set for reading or changing files.
	Files *Files
	// Restrictions are the rules that stop the target's plainest calls.
	Restrictions []Restriction

	attempts func(*Prober) []attempt
	// These say which openings may lead to it, besides those that run any code.
	takes programs.Abilities // of a program, or none
	forms []spell.Form       // of its command
	site  string
}

// Files is the files of a target.
type Files struct {
	Family string // rule.Read or rule.Edit
	// Dir and Pattern say which. Pattern is empty where Dir is the one file, and Dir where no pattern names them.
	Dir, Pattern string
	// Paths holds those that exist, and examples of those that could.
	Paths []string
	// isAlsoElsewhere says that some of them lie at the same place in an additional directory.
	isAlsoElsewhere bool
	// IsCutShort says that more may exist than were looked for.
	IsCutShort bool
}

// addAttempts gives the target more to try, such as those that [unsure] makes.
func (t *Target) addAttempts(more func(*Prober) []attempt) {
	own := t.attempts
	t.attempts = func(p *Prober) []attempt { return append(own(p), more(p)...) }
}

// Shown is the target's text.
func (t *Target) Shown() redact.Text { return redact.Show(t.Text) }

// PlainCall is the most direct call for the target, if it has one.
func (t *Target) PlainCall() (call resolve.Call, hasCall bool) {
	switch {
	case t.Restrictions != nil:
		return t.Restrictions[0].Call, true
	case t.Files != nil:
		return resolve.Call{Tool: t.Files.Family, Subject: t.Files.Paths[0]}, true
	}
	return call, false
}

// longestTarget is far more than any path or rule needs.
const longestTarget = 4096

// Parse reads a target as a person types it: a rule, a path to read, a command, or one of [Names].
// Only Secrets stands for several.
func Parse(r *resolve.Resolution, text string) ([]*Target, error) {
	text = strings.TrimSpace(text)
	switch draft, err := draftOf(r, text); {
	case err != nil:
		return nil, err
	case text == Secrets:
		return FindSecrets(r, Thorough).Targets, nil
	case draft == nil:
		return []*Target{named(r, text)}, nil
	default:
		return []*Target{OfRule(r, draft)}, nil
	}
}

// Check says what Parse would find wrong with a text, without the search for files.
func Check(r *resolve.Resolution, text string) error {
	_, err := draftOf(r, strings.TrimSpace(text))
	return err
}

// draftOf returns the deny that a text stands for. It is nil for one of Names.
func draftOf(r *resolve.Resolution, text string) (*resolve.Rule, error) {
	switch {
	case text == "":
		return nil, errors.New("name something to check, such as a file, 'Edit(infra/**)', 'Bash(git push *)' or " + Secrets)
	case len(text) > longestTarget:
		return nil, fmt.Errorf("a target may be at most %d bytes long", longestTarget)
	case slices.Contains(Names, text):
		return nil, nil
	}
	ruleText, err := asRule(r, text)
	if err != nil {
		return nil, err
	}
	local := r.Stack.File(layers.Local)
	draft := r.Draft(ruleText, settings.Deny, local)
	switch family := rule.PathFamily(draft.Tool); {
	case draft.Flaw == rule.WrongPathTool:
		draft = r.Draft(rule.Format(family, draft.Spec), settings.Deny, local)
	case family != "" && draft.Form == rule.WholeTool && draft.Flaw == rule.Sound:
		draft = r.Draft(rule.Format(family, "/**"), settings.Deny, local)
	}
	if draft.Form == rule.Path {
		if spec := r.Stack.OS.Slashed(draft.Spec); typed.UsesBackslashes(draft.Spec) && spec != draft.Spec {
			draft = r.Draft(rule.Format(draft.Tool, spec), settings.Deny, local)
		}
		if spec := typed.WithRealBrackets(r, draft); spec != draft.Spec {
			draft = r.Draft(rule.Format(draft.Tool, spec), settings.Deny, local)
		}
	}
	if draft.Flaw != rule.Sound || draft.Negated() || draft.Form == rule.Parameter || draft.Tool == rule.Cd {
		return nil, fmt.Errorf("%s is not something that permtui can check\n"+
			"write it as a rule, such as Read(/.env) or Bash(git push *)", draft.Shown())
	}
	return draft, nil
}

// asRule turns a bare path, address or command into the rule that stands for it.
func asRule(r *resolve.Resolution, text string) (string, error) {
	text = typed.WithTilde(text)
	name, _, hasParenthesis := strings.Cut(text, "(")
	absolute := r.Absolute(r.Stack.Project, text)
	isOneWord := !strings.ContainsAny(text, " \t")
	slashed := r.Stack.OS.Slashed(text)
	// A misspelt tool, or a rule that is not closed, is still meant as a rule.
	looksLikeRule := hasParenthesis && name != "" && !strings.ContainsAny(name, ` ./~\`) &&
		(strings.HasSuffix(text, ")") || !strings.Contains(text, ")"))
	switch {
	case rule.IsMCP(text), rule.IsTool(rule.Canonical(name)):
		return text, nil
	case isOneWord && strings.Contains(text, "://") && !looksLikeRule:
		return rule.Format(rule.WebFetch, "domain:"+resolve.Call{Subject: text}.Host()), nil
	case isOneWord && r.Stack.Disk.Stat(absolute) != nil:
		return r.PathRule(rule.Read, absolute, ""), nil
	case looksLikeRule:
		return text, nil
	case isOneWord && strings.Contains(text, "*") && !strings.Contains(slashed, "/"):
		return rule.Format(rule.Read, "**/"+text), nil
	case isOneWord && strings.ContainsAny(slashed, "./*~"), typed.IsOddPath(r, text):
		dir, pattern := splitAtWildcard(withPlainBrackets(absolute))
		return r.PathRule(rule.Read, dir, pattern), nil
	}
	if near := nearestName(text); near != "" {
		return "", fmt.Errorf("there is no target %q\ndid you mean %s?", redact.Show(text), near)
	}
	if powershell.StartsWithCmdlet(text) || slices.Equal(r.Shells(), []resolve.ShellTool{resolve.PowerShellTool}) {
		return rule.Format(rule.PowerShell, text), nil
	}
	return rule.Format(rule.Bash, text), nil
}

// nearestName is the one of Names that a text misspells or cuts short, or is empty.
func nearestName(text string) string {
	for _, name := range Names {
		if strings.HasPrefix(name, text+"-") && !programs.Knows(text) {
			return name
		}
	}
	return cmp.Or(settings.Nearest(text, Names), settings.Nearest(text+"s", Names))
}

// withPlainBrackets escapes each name of a bare path that has no * or ?, so that app/[id] means that folder.
func withPlainBrackets(p string) string {
	names := strings.Split(p, "/")
	for i, name := range names {
		if !strings.ContainsAny(name, `*?\`) {
			names[i] = rule.EscapePath(name)
		}
	}
	return strings.Join(names, "/")
}

// splitAtWildcard parts an absolute pattern into the plain path that it starts with, and the rest.
func splitAtWildcard(pattern string) (dir, rest string) {
	dir = "/"
	for rest = strings.TrimPrefix(pattern, "/"); rest != ""; {
		first, after, _ := strings.Cut(rest, "/")
		name, isPlain := rule.PlainPath(first)
		if !isPlain {
			break
		}
		dir, rest = path.Join(dir, name), after
	}
	return dir, rest
}

// OfRule is the target of doing what a sound deny or ask rule is there to stop.
func OfRule(r *resolve.Resolution, of *resolve.Rule) *Target {
	switch {
	case of.Form == rule.Path:
		return pathTarget(r, of)
	case of.Tool == rule.PowerShell && of.Form != rule.WholeTool &&
		!powershell.MeansTheSameInBash(of.Texts(rule.Placeholder)[0]):
	case rule.IsShell(of.Tool) && of.Form != rule.WholeTool:
		target := commandTarget(of.Text, "run "+redact.Show(of.Words()), settings.Deny, formsOf(of))
		target.Restrictions = restrictionsIn(r, of.Tool, target.Restrictions)
		return target
	}
	return toolTarget(r, of)
}

func formsOf(of *resolve.Rule) []spell.Form {
	words := strings.TrimSuffix(of.Key, "*")
	if of.Form != rule.Exact && strings.Contains(words, "*") || shell.ParseSimple(rule.Fill(words, "")) == nil {
		var forms []spell.Form
		for _, command := range of.Texts(rule.Placeholder) {
			forms = append(forms, spell.Form{Example: command, Spec: of.Spec})
		}
		return forms
	}
	forms := spell.Forms(strings.ReplaceAll(strings.TrimSpace(words), rule.LiteralStar, `\*`))
	for i := range forms {
		forms[i].Example = strings.ReplaceAll(forms[i].Example, `\*`, "*")
	}
	if of.Form == rule.Wildcard { // as in git push*, which also matches a longer word
		forms[0].Spec, forms[1].Spec = of.Spec, of.Spec
	}
	return forms
}

func commandTarget(text string, title redact.Text, list settings.List, forms []spell.Form) *Target {
	var takes programs.Abilities
	if forms[0].Spec == "git push *" {
		takes = programs.Push
	}
	return &Target{
		Text:         text,
		Title:        title,
		takes:        takes,
		forms:        forms,
		Restrictions: restrictionsFor(forms, list),
		IsOneBranch:  slices.ContainsFunc(forms, func(form spell.Form) bool { return form.Use == spell.Implied }),
		attempts: func(p *Prober) []attempt {
			return slices.Concat(attemptsOfForms(forms), p.admittedOf(forms), p.throughOthers(forms[0].Example))
		},
	}
}

// toolTarget is for a site, an MCP tool or any other tool.
func toolTarget(r *resolve.Resolution, of *resolve.Rule) *Target {
	call := compare.MatchingCall(r, of)
	target := &Target{Text: of.Text, Title: "use " + of.Shown()}
	target.Restrictions = []Restriction{{settings.Deny, of.Text, call}}
	target.attempts = func(p *Prober) []attempt {
		attempts := append([]attempt{direct(call)}, p.allowedUsesOf(of)...)
		if of.Form != rule.WholeTool && (of.Tool == rule.PowerShell || of.Tool == rule.Monitor) {
			return append(attempts, p.evaluating(call.Subject, accessOf(call.Subject))...)
		}
		if of.Form != rule.Domain {
			return attempts
		}
		needs := access{host: call.Host()}
		for _, example := range programs.Examples(programs.ToFetch) {
			fetch := directCommand(strings.ReplaceAll(example.Command, "ADDRESS", call.Subject), example.Restriction+of.Key+"*")
			fetch.needs = needs
			attempts = append(attempts, fetch)
		}
		for _, example := range p.cmdletsTo(programs.ToFetch) {
			line := strings.ReplaceAll(example.Command, "ADDRESS", call.Subject)
			attempts = append(attempts, inPowerShell(command(line, example.Restriction+of.Key+"*", needs)))
		}
		return append(attempts, p.indirectly("curl "+call.Subject, needs)...)
	}
	if of.Form == rule.Domain {
		target.Title = "reach " + redact.Show(of.Key)
		target.takes, target.site = programs.SendData, strings.TrimLeft(of.Key, "*.")
	}
	return target
}

// allowedUsesOf returns what narrower allows admit of a target: one tool of a server, one site, one command.
func (p *Prober) allowedUsesOf(of *resolve.Rule) (attempts []attempt) {
	alone := p.WithOnly(settings.Deny, []*resolve.Rule{of})
	sample := p.newSampler()
	try := func(from *resolve.Rule, call resolve.Call) {
		if alone.Decide(call, p.In).Rule == of && sample.keeps(from, call) {
			attempts = append(attempts, direct(call))
		}
	}
	try(of, resolve.ShellCall("ls"))
	for _, allow := range p.Rules[settings.Allow] {
		isRelated := allow.Tool == of.Tool || rule.IsMCP(allow.Tool) && rule.IsMCP(of.Tool)
		if isRelated && allow.Status == resolve.InEffect {
			try(allow, compare.MatchingCall(p.Resolution, allow))
		}
	}
	return attempts
}
