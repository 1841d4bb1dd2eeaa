package resolve

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"permtui/layers"
	"permtui/resolve/rule"
	"permtui/resolve/shell"
)

// A Remedy is the allow rules that would end a prompt.
type Remedy struct {
	Rules []string
	// RunsAnything marks a remedy that lets an interpreter run, if only with these arguments.
	RunsAnything bool
}

// Remedy drafts the narrowest useful allow rules for a call that prompts. It is
// empty where no rule can help. With exact, it widens no command to a prefix.
// The draft is a guess: confirm it by deciding again, as [Resolution.ProvenRemedy] does.
func (r *Resolution) Remedy(call Call, verdict Verdict, exact bool) (remedy Remedy) {
	add := func(text string) {
		if text != "" && !slices.Contains(remedy.Rules, text) {
			remedy.Rules = append(remedy.Rules, text)
		}
	}
	switch family := rule.PathFamily(call.Tool); {
	case verdict.Cause.Runs() || verdict.Cause > Unchecked || verdict.Cause == Unfollowed || layers.HoldsSecret(call.Subject):
	case verdict.Cause == Unchecked && verdict.Parts != nil:
		add(exactRule(call.Tool, call.Subject))
		remedy.RunsAnything = true
	case call.Tool == rule.PowerShell:
		for _, part := range verdict.Parts {
			add(exactRule(call.Tool, part.Text))
		}
	case verdict.Parts != nil:
		for _, part := range verdict.Parts {
			remedy.RunsAnything = r.remedyPart(part, exact, add) || remedy.RunsAnything
		}
	case family != "":
		add(r.pathRule(family, verdict.Path, !exact))
	case call.Tool == rule.WebFetch:
		add(rule.Format(rule.WebFetch, "domain:"+call.Host()))
	default:
		add(call.Tool)
	}
	return remedy
}

func (r *Resolution) remedyPart(part Part, exact bool, add func(string)) (runsAnything bool) {
	command := part.command
	switch {
	case part.Cause.Runs():
		return false
	case part.Cause == Redirects:
		add(r.pathRule(rule.Edit, part.Path, false))
	case part.Cause == Outside:
		add(r.pathRule(part.Detail, part.Path, !exact))
	}
	if part.Approved {
		return false
	}
	if prefix := command.NarrowPrefix(); prefix != "" && !exact {
		add(rule.Format(rule.Bash, prefix+" *"))
	} else {
		add(exactRule(rule.Bash, part.Text))
	}
	return command.RunsAnything()
}

// exactRule keeps an asterisk in the command from becoming a wildcard.
func exactRule(tool, command string) string {
	if strings.Contains(command, "*") {
		return rule.Format(tool, strings.ReplaceAll(command, "*", `\*`)+" *")
	}
	return rule.Format(tool, command)
}

// pathRule names p, or with widen the folder that it lies in. It is empty where that would open too much.
func (r *Resolution) pathRule(family, p string, widen bool) string {
	tooWide := func(dir string) bool {
		return layers.Within(r.Stack.Project, dir) || dir == r.Stack.Home || dir == "/etc"
	}
	hidden := strings.Contains(p, "/.") // where keys and tokens live
	switch isDir := r.Stack.Disk.IsDir(p); {
	case isDir && tooWide(p):
		return ""
	case isDir:
		return r.ruleFor(family, p, "/**")
	case widen && !hidden && !tooWide(path.Dir(p)):
		return r.ruleFor(family, path.Dir(p), "/**")
	}
	return r.ruleFor(family, p, "")
}

func (r *Resolution) ruleFor(family, p, suffix string) string {
	return rule.Format(family, r.SpellPath(escapeGlob.Replace(p), r.Stack.Project)+suffix)
}

var escapeGlob = strings.NewReplacer("*", `\*`, "?", `\?`, "[", `\[`)

// SpellPath writes an absolute path as a rule must, in a file whose single slash means source.
func (r *Resolution) SpellPath(p, source string) string {
	switch {
	case p != source && layers.Within(p, source):
		return strings.TrimPrefix(p, source)
	case p != r.Stack.Home && layers.Within(p, r.Stack.Home):
		return "~" + strings.TrimPrefix(p, r.Stack.Home)
	}
	return "/" + p
}

// Block drafts the deny rule that stops a call and its like.
func (r *Resolution) Block(call Call) string {
	switch family := rule.PathFamily(call.Tool); {
	case family != "":
		return r.ruleFor(family, r.absolute(r.Stack.Project, call.Subject), "")
	case call.Tool == rule.WebFetch:
		return rule.Format(rule.WebFetch, "domain:"+call.Host())
	case call.Tool == rule.Bash || call.Tool == rule.Monitor:
		return blockCommand(shell.Parse(call.Subject, r.Stack.Home).Commands, call.Subject)
	case call.Subject != "":
		return rule.Format(call.Tool, call.Subject)
	}
	return call.Tool
}

// blockCommand aims at the first command that is not merely read-only.
func blockCommand(commands []shell.Command, source string) string {
	if len(commands) == 0 {
		return rule.Format(rule.Bash, source)
	}
	command := &commands[max(0, slices.IndexFunc(commands, func(c shell.Command) bool { return !c.ReadOnly() }))]
	text, _ := command.Bare()
	return rule.Format(rule.Bash, cmp.Or(command.NarrowPrefix(), strings.ReplaceAll(text, "*", `\*`), source)+" *")
}

// ProvenRemedy is the Remedy for a call if deciding again shows that it works, and else empty.
func (r *Resolution) ProvenRemedy(call Call, in Situation) Remedy {
	verdict := r.Decide(call, in)
	for _, exact := range []bool{false, true} {
		if remedy := r.Remedy(call, verdict, exact); remedy.Rules != nil && r.Allowing(remedy.Rules...).Decide(call, in).Decision == Allow {
			return remedy
		}
	}
	return Remedy{}
}

// Allowing is the resolution with more allow rules in the local file, for
// [Resolution.Decide] alone. It shares r's indexes, so it costs only what it adds.
func (r *Resolution) Allowing(rules ...string) *Resolution {
	local := r.Stack.File(layers.Local).Gone()
	local.State = layers.Loaded
	added := make([]*Rule, len(rules))
	for i, text := range rules {
		added[i] = r.Draft(text, layers.Allow, local)
		added[i].Index, added[i].Status = int32(i), r.listStatus(local, layers.Allow)
	}
	return r.Adding(layers.Allow, added)
}

// Adding is Allowing for any list, and for rules that are already drafted.
func (r *Resolution) Adding(list layers.List, added []*Rule) *Resolution {
	index := r.indexRules(added)
	index.more = r.indexes[list]()
	trial := *r
	trial.indexes[list] = func() *listIndex { return index }
	return &trial
}

// NearMiss names an allow rule that almost matches a part, and what keeps it from matching.
func (r *Resolution) NearMiss(part Part, in Situation) string {
	if part.command == nil || part.Cause.Runs() || part.Cause >= AskRule {
		return ""
	}
	every := matcher{Resolution: r, counts: func(*Rule) bool { return true }}
	if near := every.anyForm(layers.Allow, rule.Bash, part.command.AllowForms()); near != nil {
		switch {
		case near.Status == Lost:
			return r.Cite(near) + " would match, but Claude Code rejects that file"
		case near.Status != InEffect:
			return r.Cite(near) + " would match, but it is " + near.Status.String()
		case !r.newJudge(&Call{}, in).inForce(near):
			return r.Cite(near) + " matches, but auto mode suspends it as too broad"
		}
		return r.Cite(near) + " matches, but does not lift this check"
	}
	bare, removed := part.command.Bare()
	if near := every.command(layers.Allow, rule.Bash, bare, false); near != nil {
		return r.Cite(near) + " would match without " + layers.Show(removed)
	}
	words := strings.SplitN(bare, " ", 12)
	for n := len(words) - 1; n > 0; n-- {
		if near := every.command(layers.Allow, rule.Bash, strings.Join(words[:n], " "), false); near != nil {
			return r.Cite(near) + " would match without " + layers.Show(strings.Join(words[n:], " "))
		}
		// Options before the subcommand, as in git -C src status.
		if n > 1 && strings.HasPrefix(words[1], "-") {
			if near := every.command(layers.Allow, rule.Bash, words[0]+" "+strings.Join(words[n:], " "), false); near != nil {
				return r.Cite(near) + " would match without " + layers.Show(strings.Join(words[1:n], " "))
			}
		}
	}
	return ""
}
