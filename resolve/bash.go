package resolve

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"permtui/layers/settings"
	"permtui/resolve/rule"
	"permtui/resolve/shell"
)

// A shellJudge decides one Bash call.
type shellJudge struct {
	*judge
	*shell.Script
	moves   int  // how many commands change the directory
	lost    bool // one of them leads where Claude Code does not follow
	hasPipe bool
	movedTo string // where the last cd so far leads
}

// gravest is the reason of the part that is furthest from running.
func gravest(parts []Part) Reason {
	if len(parts) == 0 {
		return Reason{Cause: NoRule}
	}
	return slices.MaxFunc(parts, func(a, b Part) int {
		return cmp.Compare(a.Cause.gravity(), b.Cause.gravity())
	}).Reason
}

func (j *judge) examineShell() (Reason, []Part) {
	source := strings.TrimSpace(j.call.Subject)
	// Claude Code drops a cd to where it already is, before any rule sees it.
	if rest, stays := strings.CutPrefix(source, "cd "+j.Dir+" && "); stays {
		source = rest
	}
	s := &shellJudge{judge: j, Script: shell.Parse(source, j.Stack.Home)}
	s.hasPipe = len(s.Commands) > 1 && strings.Contains(strings.ReplaceAll(source, "||", ""), "|")
	for i := range s.Commands {
		if s.changesDirectory(&s.Commands[i]) {
			s.moves++
			s.lost = s.lost || !leadsSomewhereSure(&s.Commands[i])
		}
	}
	parts := make([]Part, len(s.Commands))
	for i := range s.Commands {
		command := &s.Commands[i]
		parts[i] = s.examineCommand(command)
		if _, to := command.Move(); to != nil {
			s.movedTo = j.Absolute(cmp.Or(s.movedTo, j.Dir), to.Value)
		}
	}
	return s.combine(source, parts), parts
}

// combine weighs the parts against what holds for the command as a whole.
func (s *shellJudge) combine(source string, parts []Part) Reason {
	reason := gravest(parts)
	whole, ruled := byRule(func(list settings.List) *Rule { return s.wholeCommand(list, source, parts) })
	switch {
	case ruled && whole.Cause.graverThan(reason.Cause) && whole.Cause != AllowRule:
		return whole
	case reason.Cause.isGuard():
		return reason
	case s.Opaque != "" || reason.Cause == Unchecked:
		if s.SwitchedOn(settings.BlockReads) != nil {
			return Reason{Cause: BlockedRead, Guard: settings.BlockReads.String()}
		}
		if ruled {
			return whole
		}
		return Reason{Cause: Unchecked, Obstacle: cmp.Or(s.Opaque, reason.Obstacle)}
	}
	if trouble := s.compoundTrouble(); trouble != "" {
		return Reason{Cause: Compound, Obstacle: trouble}
	}
	needsOnlyARule := reason.Cause.Runs() || reason.Cause.liftedBy() == commandRule
	namesOutsideFile := len(parts) > 1 && reason.Cause == Outside && !s.redirects()
	if ruled && !s.hasPipe && (needsOnlyARule || namesOutsideFile) {
		reason = whole
	}
	if s.Background && reason.Cause.Runs() {
		return Reason{Cause: Background}
	}
	return reason
}

func (s *shellJudge) redirects() bool {
	return slices.ContainsFunc(s.Commands, func(c shell.Command) bool { return len(c.Redirects) > 0 })
}

// wholeCommand matches the whole line: exact rules, and for deny and ask also rules that span a pipe.
func (s *shellJudge) wholeCommand(list settings.List, source string, parts []Part) *Rule {
	analysed := s.Opaque == ""
	if len(parts) == 1 && parts[0].Text == source && analysed && parts[0].Cause != Unchecked {
		return nil // the one part was judged by itself
	}
	var found *Rule
	if list != settings.Ask || !analysed {
		found = s.exactCommand(list, source)
	}
	if found == nil && list == settings.Deny && len(parts) > 0 {
		_, prefix := s.Commands[0].Bare()
		found = s.exactCommand(list, strings.TrimPrefix(source, prefix+" "))
	}
	switch {
	case list == settings.Allow && found != nil && found.Form != rule.Exact:
		return nil
	case found != nil || list == settings.Allow || !s.hasRuleAcrossPipe(list) || !s.hasPipe:
		return found
	}
	return s.acrossPipe(list, source, parts)
}

// acrossPipe matches a deny or ask that holds a pipe.
// Where every part may run, only a deny without a wildcard is tried.
func (s *shellJudge) acrossPipe(list settings.List, source string, parts []Part) *Rule {
	lone := s.Pipeline && !s.Background
	allRun := gravest(parts).Cause.Runs()
	text := strings.ReplaceAll(source, ";", " ;")
	if lone {
		texts := make([]string, len(parts))
		for i, part := range parts {
			texts[i] = part.Text
		}
		text = strings.Join(texts, " | ")
	}
	return s.only(func(r *Rule) bool {
		if allRun && (list != settings.Deny || !r.CountsAsExact()) {
			return false
		}
		// A pipeline within a longer line meets only the rules that end in :* or a space and *.
		return strings.Contains(r.Key, "|") && (lone || r.Form == rule.Prefix)
	}).command(list, rule.Bash, text)
}

func (s *shellJudge) changesDirectory(command *shell.Command) bool {
	how, to := command.Move()
	if to == nil {
		return how != shell.Stays
	}
	return to.Value == "-" || s.Absolute(s.Dir, to.Value) != s.Dir || strings.Contains(to.Value, "..")
}

// leadsSomewhereSure reports whether a cd is one that CDPATH cannot redirect.
func leadsSomewhereSure(command *shell.Command) bool {
	_, to := command.Move()
	return to != nil && (path.IsAbs(to.Value) || strings.HasPrefix(to.Value, "./"))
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
		makes := operand.Use == shell.Changes && command.MakesFiles()
		return makes && slices.Contains([]string{"HEAD", "objects", "refs", "hooks"}, top)
	})
}

func (s *shellJudge) examineCommand(command *shell.Command) Part {
	forms := command.DenyForms()
	part := Part{Text: forms[0], Command: command}
	if denied := s.anyForm(settings.Deny, rule.Bash, forms); denied != nil && !s.exactAskComesFirst(forms) {
		part.Reason = Reason{Cause: DenyRule, Rule: denied}
		return part
	}
	if s.Opaque == "" {
		part.Reason = s.examineFiles(command)
		if part.Cause == DenyRule {
			return part
		}
	}
	if objection, objects := s.objection(command, forms); objects {
		part.Reason = objection
		return part
	}
	approval := s.approval(command)
	part.Approved = approval.Cause.Runs()
	if part.Cause.Runs() || approval.Cause.graverThan(part.Cause) {
		part.Reason = approval
	}
	return part
}

// objection finds a reason to ask that no allow rule for the command answers.
func (s *shellJudge) objection(command *shell.Command, forms []string) (Reason, bool) {
	if asked := s.anyForm(settings.Ask, rule.Bash, forms); asked != nil {
		return Reason{Cause: AskRule, Rule: asked}, true
	}
	if what := s.criticalRemoval(command); what != "" {
		return Reason{Cause: Critical, Obstacle: what}, true
	}
	unchecked := cmp.Or(s.Opaque, command.WhyUnchecked())
	return Reason{Cause: Unchecked, Obstacle: unchecked}, unchecked != ""
}

// exactAskComesFirst reports whether an ask rule beats the deny: Claude Code tries all exact rules before any wildcard.
func (s *shellJudge) exactAskComesFirst(forms []string) bool {
	exactly := func(list settings.List) bool {
		return slices.ContainsFunc(forms, func(form string) bool { return s.exactCommand(list, form) != nil })
	}
	return s.Opaque == "" && exactly(settings.Ask) && !exactly(settings.Deny)
}

// approval looks for anything that lets a command run, once its files have passed.
func (s *shellJudge) approval(command *shell.Command) Reason {
	if command.FeedsReader() && (s.restrictsReads(settings.Deny) || s.restrictsReads(settings.Ask)) {
		namesXargs := s.only(func(r *Rule) bool { return shell.StartsWithFeeder(r.Key) })
		if allowed := namesXargs.anyForm(settings.Allow, rule.Bash, command.AllowForms()); allowed != nil {
			return Reason{Cause: AllowRule, Rule: allowed}
		}
		return Reason{Cause: NoRule, Obstacle: "what xargs reads cannot be checked against the Read rules"}
	}
	if allowed := s.anyForm(settings.Allow, rule.Bash, command.AllowForms()); allowed != nil {
		return Reason{Cause: AllowRule, Rule: allowed}
	}
	assigns := len(command.Words) == 0 && len(command.Assigns) == 1
	if assigns && (len(s.Commands) > 1 || !strings.ContainsAny(command.Assigns[0].Raw, `"'`)) {
		return Reason{Cause: Assignment}
	}
	switch readOnly, edit := command.ReadOnly() || assigns, command.IsEdit() && s.acceptsEdits(); {
	case (readOnly || edit) && s.HostMustApprove != "" && s.hosted():
		return Reason{Cause: HostSyntax, Obstacle: s.HostMustApprove}
	case readOnly:
		return Reason{Cause: ReadOnly}
	case edit:
		return Reason{Cause: ByMode}
	}
	return Reason{Cause: NoRule}
}
