// Package advise turns the engine's answers into help: the rule that would end a prompt or stop a call, the rule
// that nearly matches, what each mode does, and what else could change an answer. It proves a rule by deciding again.
package advise

import (
	"path"
	"slices"
	"strings"

	"permtui/layers"
	"permtui/layers/host"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/programs"
	"permtui/resolve/rule"
	"permtui/resolve/shell"
)

// A Remedy is the allow rules that would end a prompt.
type Remedy struct {
	Rules []string
	Risk  programs.Risk // all that they admit
	// Sensitive marks a rule for a hidden file, for changes outside the project, or with what may be a credential.
	Sensitive bool
}

// A Width says how much more than one call a drafted rule may admit.
type Width uint8

// The widths.
const (
	JustThis   Width = iota
	WholeLine        // one rule for the very line, where its commands cannot be named apart
	AndSimilar       // other arguments of a harmless action, or other files of the folder
)

// Recommendable reports whether permtui may propose the rules without being asked about this very call.
func (r Remedy) Recommendable() bool { return r.Rules != nil && !r.Risk.Dangerous() && !r.Sensitive }

// DraftRemedy drafts the narrowest useful allow rules for a call that prompts. It is empty where no rule can help.
// The draft is a guess: confirm it by deciding again, as [ProvenRemedy] does.
func DraftRemedy(r *resolve.Resolution, call resolve.Call, verdict resolve.Verdict, width Width) Remedy {
	var remedy Remedy
	ruleCanHelp := verdict.Cause.YieldsToNarrowAllow() || verdict.Cause == resolve.LeavesSandbox
	if !ruleCanHelp || redact.HoldsCredential(call.Subject) {
		return remedy
	}
	show := redact.PartsOf(call.Subject)
	for _, text := range draftAllows(r, call, verdict, width) {
		if text == "" || slices.Contains(remedy.Rules, text) {
			continue
		}
		draft := r.Draft(text, settings.Allow, r.Stack.File(layers.Local))
		remedy.Rules = append(remedy.Rules, text)
		remedy.Risk |= draft.Risk()
		remedy.Sensitive = remedy.Sensitive || OpensSensitivePath(draft) || string(show(text)) != redact.Printable(text)
	}
	return remedy
}

// OpensSensitivePath reports whether a rule is for a hidden file, or for changes outside the project.
func OpensSensitivePath(draft *resolve.Rule) bool {
	outside := draft.Anchor != rule.AtSource
	return draft.Form == rule.Path && (strings.Contains(draft.Spec, "/.") || outside && draft.Tool == rule.Edit)
}

func draftAllows(r *resolve.Resolution, call resolve.Call, verdict resolve.Verdict, width Width) (texts []string) {
	switch family := rule.PathFamily(call.Tool); {
	case (verdict.Cause == resolve.Unchecked || width == WholeLine) && verdict.Parts != nil:
		return []string{exactRule(call.Tool, call.Subject)}
	case call.Tool == rule.Skill:
		name, _, _ := strings.Cut(call.Subject, " ")
		return []string{rule.Format(rule.Skill, name)}
	case verdict.Parts != nil:
		for _, part := range verdict.Parts {
			if verdict.Cause == resolve.LeavesSandbox && part.Cause != resolve.AllowRule && part.Cause.Runs() {
				part.Cause, part.Approved = resolve.NoRule, false // out there, even reading takes a rule
			}
			texts = append(texts, draftForPart(r, part, width)...)
		}
	case family != "":
		return []string{pathRule(r, family, verdict.Path, width)}
	case call.Tool == rule.WebFetch:
		return []string{rule.Format(rule.WebFetch, "domain:"+call.Host())}
	default:
		return []string{call.Tool}
	}
	return texts
}

func draftForPart(r *resolve.Resolution, part resolve.Part, width Width) (texts []string) {
	switch {
	case part.Cause.Runs():
		return nil
	case part.Cause == resolve.Redirects:
		texts = append(texts, pathRule(r, rule.Edit, part.Path, JustThis))
	case part.Cause == resolve.Outside:
		texts = append(texts, pathRule(r, part.Family, part.Path, width))
	}
	if part.Approved {
		return texts
	}
	if action := programs.ActionOf(part.Program); action != "" && width == AndSimilar {
		return append(texts, part.Shell.Rule(action+" *"))
	}
	return append(texts, exactRule(string(part.Shell), part.Text))
}

// exactRule keeps an asterisk in the command from becoming a wildcard.
func exactRule(tool, command string) string {
	if strings.Contains(command, "*") {
		return rule.Format(tool, strings.ReplaceAll(command, "*", `\*`)+" *")
	}
	return rule.Format(tool, command)
}

// pathRule names p, or with AndSimilar its folder. It is empty where that would open too much.
func pathRule(r *resolve.Resolution, family, p string, width Width) string {
	tooWide := func(dir string) bool {
		return host.Within(r.Stack.Project, dir) || dir == r.Stack.Home || dir == "/etc"
	}
	hidden := strings.Contains(p, "/.") // where keys and tokens live
	switch isDir := r.IsDir(p); {
	case isDir && tooWide(p):
		return ""
	case isDir:
		return r.PathRule(family, p, "**")
	case width == AndSimilar && !hidden && !tooWide(path.Dir(p)):
		return r.PathRule(family, path.Dir(p), "**")
	}
	return r.PathRule(family, p, "")
}

// ProvenRemedy is the Remedy for a call if deciding again shows that it works, and else empty.
func ProvenRemedy(r *resolve.Resolution, call resolve.Call, in resolve.Situation) Remedy {
	if len(call.Subject) > shell.LongestAnalysed {
		return Remedy{} // only a rule as long as the line could allow it
	}
	verdict := r.Decide(call, in)
	for _, width := range []Width{AndSimilar, JustThis, WholeLine} {
		remedy := DraftRemedy(r, call, verdict, width)
		if remedy.Rules != nil && r.Allowing(remedy.Rules...).Decide(call, in).Decision == resolve.Allow {
			return remedy
		}
	}
	return Remedy{}
}
