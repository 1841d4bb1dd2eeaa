package resolve

import (
	"cmp"
	"slices"
	"strings"

	"permtui/layers"
	"permtui/resolve/rule"
	"permtui/resolve/shell"
)

// A shellJudge decides one Bash call.
type shellJudge struct {
	*judge
	*shell.Script
	moves   int    // how many commands change the directory
	movedTo string // where the last cd so far leads
}

// gravest is the reason of the part that is furthest from running.
func gravest(parts []Part) Reason {
	if len(parts) == 0 {
		return Reason{Cause: NoRule}
	}
	return slices.MaxFunc(parts, func(a, b Part) int {
		if a.Cause.Runs() && b.Cause.Runs() {
			return cmp.Compare(b.Cause, a.Cause) // where all run, a rule is the telling reason
		}
		return cmp.Compare(a.Cause, b.Cause)
	}).Reason
}

func (j *judge) examineShell() (Reason, []Part) {
	source := strings.TrimSpace(j.call.Subject)
	s := &shellJudge{judge: j, Script: shell.Parse(source, j.Stack.Home)}
	for i := range s.Commands {
		if s.changesDirectory(&s.Commands[i]) {
			s.moves++
		}
	}
	parts := make([]Part, len(s.Commands))
	for i := range s.Commands {
		command := &s.Commands[i]
		parts[i] = Part{Text: command.Text(), Reason: s.examineCommand(command)}
		if words := command.Core(); len(words) == 2 && words[0].Value == "cd" {
			s.movedTo = j.absolute(cmp.Or(s.movedTo, j.Dir), words[1].Value)
		}
	}
	return s.combine(source, parts), parts
}

// combine weighs the parts against what holds for the command as a whole.
func (s *shellJudge) combine(source string, parts []Part) Reason {
	reason := gravest(parts)
	// Claude Code tries exact rules on the whole line first, so there an ask beats a wildcard deny.
	if reason.Cause == DenyRule && s.Opaque == "" && s.command(layers.Deny, rule.Bash, source, true) == nil {
		if asked := s.command(layers.Ask, rule.Bash, source, true); asked != nil {
			parts[slices.IndexFunc(parts, func(p Part) bool { return p.Cause == DenyRule })].Reason = Reason{Cause: AskRule, Rule: asked}
			return Reason{Cause: AskRule, Rule: asked}
		}
	}
	whole, ruled := byRule(func(list layers.List) *Rule { return s.wholeCommand(list, source, parts) })
	switch {
	case ruled && whole.Cause > reason.Cause && whole.Cause != AllowRule:
		return whole
	case reason.Cause >= Protected:
		return reason
	case s.Opaque != "" || reason.Cause == Unchecked:
		if s.SwitchedOn(layers.BlockReads) != nil {
			return Reason{Cause: BlockedRead, Detail: layers.BlockReads.String()}
		}
		if ruled {
			return whole
		}
		return Reason{Cause: Unchecked, Detail: cmp.Or(s.Opaque, reason.Detail)}
	}
	if trouble := s.compoundTrouble(); trouble != "" {
		return Reason{Cause: Compound, Detail: trouble}
	}
	if ruled && (reason.Cause <= NotReadOnly || len(parts) > 1 && reason.Cause == Outside && !s.redirects()) && !s.piped(source) {
		reason = whole
	}
	if s.Background && reason.Cause.Runs() {
		return Reason{Cause: Background}
	}
	return reason
}

func (s *shellJudge) piped(source string) bool {
	return len(s.Commands) > 1 && strings.Contains(strings.ReplaceAll(source, "||", ""), "|")
}

func (s *shellJudge) redirects() bool {
	return slices.ContainsFunc(s.Commands, func(c shell.Command) bool { return len(c.Redirects) > 0 })
}

// wholeCommand matches the whole line: exact rules always, and for deny and ask also wildcards over one pipeline.
func (s *shellJudge) wholeCommand(list layers.List, source string, parts []Part) *Rule {
	if len(parts) == 1 && parts[0].Text == source && s.Opaque == "" && parts[0].Cause != Unchecked {
		return nil // the one part has had its say
	}
	found := s.command(list, rule.Bash, source, true)
	if found != nil || list == layers.Allow || !s.Pipeline {
		return found
	}
	texts := make([]string, len(parts))
	for i, part := range parts {
		texts[i] = part.Text
	}
	return s.command(list, rule.Bash, strings.Join(texts, " | "), false)
}

func (s *shellJudge) changesDirectory(command *shell.Command) bool {
	switch words := command.Core(); shellName(words) {
	case "cd":
		return len(words) != 2 || words[1].Value == "-" || s.absolute(s.Dir, words[1].Value) != s.Dir || strings.Contains(words[1].Value, "..")
	case "pushd", "popd":
		return true
	}
	return false
}

func shellName(words []shell.Word) string { return (&shell.Command{Words: words}).Name() }

// compoundTrouble names a combination of commands that needs approval although each is allowed.
func (s *shellJudge) compoundTrouble() string {
	if s.Grouped {
		return "commands in parentheses always need approval"
	}
	if len(s.Commands) < 2 {
		return ""
	}
	runsGit := slices.ContainsFunc(s.Commands, func(c shell.Command) bool { return shellName(c.Core()) == "git" })
	switch {
	case s.moves > 1:
		return "it changes folder more than once"
	case s.moves > 0 && runsGit:
		return "it changes folder and runs git, which could run that folder's hooks"
	case runsGit && slices.ContainsFunc(s.Commands, makesGitInternals):
		return "it makes files that git would take for a repository, and runs git"
	}
	return ""
}

func makesGitInternals(command shell.Command) bool {
	return slices.ContainsFunc(command.Operands(), func(operand shell.Operand) bool {
		top, _, _ := strings.Cut(strings.TrimPrefix(operand.Value, "./"), "/")
		return operand.Use == shell.Changes && !strings.HasPrefix(command.Name(), "rm") && slices.Contains([]string{"HEAD", "objects", "refs", "hooks"}, top)
	})
}

func (s *shellJudge) examineCommand(command *shell.Command) Reason {
	forms := command.DenyForms()
	if denied := s.anyForm(layers.Deny, rule.Bash, forms); denied != nil {
		return Reason{Cause: DenyRule, Rule: denied}
	}
	files := Reason{}
	if s.Opaque == "" {
		if files = s.examineFiles(command); files.Cause == DenyRule {
			return files
		}
	}
	if asked := s.anyForm(layers.Ask, rule.Bash, forms); asked != nil {
		return Reason{Cause: AskRule, Rule: asked}
	}
	if what := s.criticalRemoval(command); what != "" {
		return Reason{Cause: Critical, Detail: what}
	}
	if doubt := cmp.Or(s.Opaque, command.Doubt()); doubt != "" {
		return Reason{Cause: Unchecked, Detail: doubt}
	}
	if !files.Cause.Runs() {
		return files
	}
	return s.approval(command)
}

// approval looks for anything that lets a command run, once its files have passed.
func (s *shellJudge) approval(command *shell.Command) Reason {
	if allowed := s.anyForm(layers.Allow, rule.Bash, command.AllowForms()); allowed != nil {
		return Reason{Cause: AllowRule, Rule: allowed}
	}
	switch readOnly := command.ReadOnly(); {
	case readOnly && s.Fancy == "":
		return Reason{Cause: ReadOnly}
	case s.acceptsEdits() && command.IsEdit():
		return Reason{Cause: ByMode}
	case readOnly:
		return Reason{Cause: NotReadOnly, Detail: s.Fancy}
	case len(command.Words) == 0 && len(command.Assigns) == 1 && !strings.ContainsAny(command.Assigns[0].Raw, `"'`):
		return Reason{Cause: Assignment}
	}
	return Reason{Cause: NoRule}
}
