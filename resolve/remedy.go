package resolve

import (
	"path"
	"slices"
	"strings"

	"permtui/layers"
	"permtui/layers/redact"
	"permtui/resolve/risk"
	"permtui/resolve/rule"
)

// A Remedy is the allow rules that would end a prompt.
type Remedy struct {
	Rules []string
	Risk  risk.Risk // all that they admit
	// Sensitive marks a rule for a hidden file, for changes outside the project, or with what may be a credential.
	Sensitive bool
}

// Recommendable reports whether permtui may propose the rules without being asked about this very call.
func (r Remedy) Recommendable() bool { return r.Rules != nil && !r.Risk.Dangerous() && !r.Sensitive }

// Remedy drafts the narrowest useful allow rules for a call that prompts. It is
// empty where no rule can help. With exact, it widens no command to a prefix.
// The draft is a guess: confirm it by deciding again, as [Resolution.ProvenRemedy] does.
func (r *Resolution) Remedy(call Call, verdict Verdict, exact bool) Remedy {
	var remedy Remedy
	if verdict.Cause.Runs() || verdict.Cause > Unchecked || verdict.Cause == Unfollowed || redact.HoldsCredential(call.Subject) {
		return remedy
	}
	show := redact.PartsOf(call.Subject)
	for _, text := range r.draftRemedy(call, verdict, exact) {
		if text == "" || slices.Contains(remedy.Rules, text) {
			continue
		}
		draft := r.Draft(text, layers.Allow, r.Stack.File(layers.Local))
		remedy.Rules = append(remedy.Rules, text)
		remedy.Risk |= draft.Risk()
		remedy.Sensitive = remedy.Sensitive || r.opensSensitivePath(draft) || show(text) != redact.Printable(text)
	}
	return remedy
}

func (r *Resolution) opensSensitivePath(draft *Rule) bool {
	outside := draft.Anchor != rule.AtSource
	return draft.Form == rule.Path && (strings.Contains(draft.Spec, "/.") || outside && draft.Tool == rule.Edit)
}

func (r *Resolution) draftRemedy(call Call, verdict Verdict, exact bool) (texts []string) {
	switch family := rule.PathFamily(call.Tool); {
	case verdict.Cause == Unchecked && verdict.Parts != nil:
		return []string{exactRule(call.Tool, call.Subject)}
	case call.Tool == rule.PowerShell:
		for _, part := range verdict.Parts {
			texts = append(texts, exactRule(call.Tool, part.Text))
		}
	case verdict.Parts != nil:
		for _, part := range verdict.Parts {
			texts = append(texts, r.draftForPart(part, exact)...)
		}
	case family != "":
		return []string{r.pathRule(family, verdict.Path, !exact)}
	case call.Tool == rule.WebFetch:
		return []string{rule.Format(rule.WebFetch, "domain:"+call.Host())}
	default:
		return []string{call.Tool}
	}
	return texts
}

func (r *Resolution) draftForPart(part Part, exact bool) (texts []string) {
	switch {
	case part.Cause.Runs():
		return nil
	case part.Cause == Redirects:
		texts = append(texts, r.pathRule(rule.Edit, part.Path, false))
	case part.Cause == Outside:
		texts = append(texts, r.pathRule(part.Detail, part.Path, !exact))
	}
	if part.Approved {
		return texts
	}
	if action := risk.ActionOf(part.command); action != "" && !exact {
		return append(texts, rule.Format(rule.Bash, action+" *"))
	}
	return append(texts, exactRule(rule.Bash, part.Text))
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
		return r.ruleFor(family, p, "**")
	case widen && !hidden && !tooWide(path.Dir(p)):
		return r.ruleFor(family, path.Dir(p), "**")
	}
	return r.ruleFor(family, p, "")
}

func (r *Resolution) ruleFor(family, p, pattern string) string {
	return rule.Format(family, r.SpellPath(p, pattern, r.Stack.Project))
}

// SpellPath writes an absolute path, and a pattern below it if there is one, as a rule must.
// source is what a single slash means in the rule's file.
func (r *Resolution) SpellPath(p, pattern, source string) string {
	if pattern != "" {
		pattern = "/" + pattern
	}
	startsAt := func(anchor string) bool {
		return layers.Within(p, anchor) && (p != anchor || pattern != "") && anchor != "/"
	}
	switch {
	case startsAt(source):
		return rule.EscapePath(strings.TrimPrefix(p, source)) + pattern
	case startsAt(r.Stack.Home):
		return "~" + rule.EscapePath(strings.TrimPrefix(p, r.Stack.Home)) + pattern
	}
	return "/" + rule.EscapePath(strings.TrimSuffix(p, "/")) + pattern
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

// Allowing is the resolution with more allow rules in the local file, for [Resolution.Decide] alone.
func (r *Resolution) Allowing(rules ...string) *Resolution {
	local := r.Stack.File(layers.Local).Gone()
	added := make([]*Rule, len(rules))
	for i, text := range rules {
		added[i] = r.Draft(text, layers.Allow, local)
		added[i].Index, added[i].Status = int32(i), r.statusOnceAdded(local, layers.Allow)
	}
	return r.Adding(layers.Allow, added)
}

// NearMiss names an allow rule that almost matches a part, and what keeps it from matching.
// show is [redact.PartsOf] the whole call.
func (r *Resolution) NearMiss(part Part, in Situation, show func(string) string) string {
	if part.command == nil || part.Cause.Runs() || part.Cause >= AskRule {
		return ""
	}
	every := matcher{Resolution: r, counts: func(*Rule) bool { return true }}
	if near := every.anyForm(layers.Allow, rule.Bash, part.command.AllowForms()); near != nil {
		switch {
		case near.Status == Lost:
			return r.citeFor(show, near) + " would match, but Claude Code rejects that file"
		case near.Status != InEffect:
			return r.citeFor(show, near) + " would match, but it is " + near.Status.String()
		case !r.newJudge(&Call{}, in).inForce(near):
			return r.citeFor(show, near) + " matches, but auto mode suspends it as too broad"
		}
		return r.citeFor(show, near) + " matches, but does not lift this check"
	}
	bare, removed := part.command.Bare()
	if near := every.command(layers.Allow, rule.Bash, bare, false); near != nil {
		return r.citeFor(show, near) + " would match without " + show(removed)
	}
	words := strings.SplitN(bare, " ", 12)
	for n := len(words) - 1; n > 0; n-- {
		if near := every.command(layers.Allow, rule.Bash, strings.Join(words[:n], " "), false); near != nil {
			return r.citeFor(show, near) + " would match without " + show(strings.Join(words[n:], " "))
		}
		// Options before the subcommand, as in git -C src status.
		if n > 1 && strings.HasPrefix(words[1], "-") {
			if near := every.command(layers.Allow, rule.Bash, words[0]+" "+strings.Join(words[n:], " "), false); near != nil {
				return r.citeFor(show, near) + " would match without " + show(strings.Join(words[1:n], " "))
			}
		}
	}
	return ""
}
