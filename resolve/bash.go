package resolve

import (
	"cmp"
	"slices"
	"strings"

	"permtui/layers/host"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve/rule"
	"permtui/resolve/shell"
)

// Shell is how the stack's release reads commands.
func (r *Resolution) Shell() *shell.Facts { return shell.FactsIn(r.Stack.Release) }

// A shellJudge decides one Bash call.
type shellJudge struct {
	*judge
	*shell.Script
	source string
	folder folderChanges
}

func (j *judge) newShellJudge() *shellJudge {
	// Claude Code drops a cd to where it already is, before any rule sees it.
	untrimmed := strings.TrimPrefix(strings.TrimLeft(j.call.Subject, " \t\n"), "cd "+j.Dir+" && ")
	if j.isOnWindows() {
		untrimmed = strings.TrimPrefix(untrimmed, "cd "+host.Windows.Spell(j.Dir)+" && ")
	}
	source := strings.TrimSpace(untrimmed)
	s := &shellJudge{judge: j, Script: j.parse(source), source: source}
	s.folder = s.findFolderChanges(untrimmed)
	return s
}

func (s *shellJudge) examine() (Reason, []Part) {
	s.placement = s.place()
	parts := make([]Part, len(s.Commands))
	for i := range s.Commands {
		command := &s.Commands[i]
		parts[i] = s.examineCommand(command)
		if _, to := command.Move(); to != nil && s.Opaque == "" {
			s.moveTo(to.Value)
		}
	}
	return s.withSandbox(s.combine(parts), parts), parts
}

// combine weighs the parts against what holds for the command as a whole.
func (s *shellJudge) combine(parts []Part) Reason {
	s.approveSegments(parts)
	reason := gravest(parts)
	whole, ruled := byRule(func(list settings.List) *Rule { return s.wholeCommand(list, s.source, parts) })
	switch {
	case ruled && whole.Cause.graverThan(reason.Cause) && whole.Cause != AllowRule:
		return whole
	case reason.Cause.HoldsInBypass():
		return reason
	case s.Misread:
		return Reason{Cause: Critical, Obstacle: "the line is not valid shell syntax, so it may hide one"}
	case s.Opaque != "" || reason.Cause == Unchecked:
		isJudgedBySegment := s.HasPipe() && (s.SetsSpecialVariable || s.ExportsAll || s.Opaque == "")
		if ruled && !isJudgedBySegment && !s.onlyReadsOutsideByVariable() {
			return s.unanalysed(reason, &whole)
		}
		return s.unanalysed(reason, nil)
	}
	if trouble := s.compoundTrouble(); trouble != "" && reason.Cause != Protected {
		return Reason{Cause: Compound, Obstacle: trouble}
	}
	if ruled && !s.HasPipe() && exactRuleOutweighs(parts) {
		reason = whole
	}
	switch {
	case s.SetsVariable && s.whyVariablesAreUnknown() != "" && !reason.Cause.OutranksAllows():
		return Reason{Cause: Unchecked, Obstacle: "it sets a variable, " + s.whyVariablesAreUnknown()}
	case s.Background && reason.Cause.Runs():
		return Reason{Cause: Background}
	}
	return reason
}

// whyVariablesAreUnknown says why Claude Code cannot tell what setting a variable does to the shell, or is empty.
func (s *shellJudge) whyVariablesAreUnknown() string {
	switch {
	case !s.Shell().DoubtsVariables:
		return ""
	case s.placement == Sandboxed:
		return "inside the sandbox"
	case s.FirstCommand:
		return "and the conversation has run no command yet"
	}
	return ""
}

// unanalysed is the reason for a line that cannot be checked. exact is the allow for this very line, or nil.
func (s *shellJudge) unanalysed(gravest Reason, exact *Reason) Reason {
	switch {
	case gravest.Cause == Protected:
		return gravest
	case s.SwitchedOn(settings.BlockReads) != nil:
		return Reason{Cause: BlockedRead, Blocker: redact.Name(settings.BlockReads)}
	case exact != nil:
		return *exact
	}
	return Reason{Cause: Unchecked, Obstacle: cmp.Or(s.Opaque, gravest.Obstacle)}
}

// onlyReadsOutsideByVariable reports whether nothing is in question but one file outside, which a variable of the line
// names. An allow for the line does not approve that. Recorded: "exact rule for a line with a variable".
func (s *shellJudge) onlyReadsOutsideByVariable() bool {
	if !s.SetsVariable {
		return false
	}
	outside := 0
	for i := range s.Commands {
		command := &s.Commands[i]
		files, _ := s.examineFiles(command)
		if files.Cause == Outside {
			outside++
		} else if len(command.Words) > 0 && !command.ReadOnly() && s.approval(command).Cause != AllowRule {
			return false
		}
	}
	return outside == 1
}

// exactRuleOutweighs reports whether an allow for a whole line approves it. It does unless just one command
// is in question, and that for its files. Recorded: cp a .claude/b && make, in "exact rule, protected or unfollowed".
func exactRuleOutweighs(parts []Part) bool {
	var stopped []Part
	for _, part := range parts {
		if !part.Cause.Runs() {
			stopped = append(stopped, part)
		}
	}
	if len(stopped) != 1 {
		return true
	}
	return stopped[0].Cause.liftedBy() == commandRule || len(parts) > 1 && stopped[0].byRedirect
}

// approveSegments applies the exact allows for whole segments of a pipeline.
func (s *shellJudge) approveSegments(parts []Part) {
	if !s.HasPipe() || s.Opaque != "" || len(parts) == len(s.Segments) {
		return
	}
	for i, segment := range s.Segments {
		allowed := s.exactCommand(settings.Allow, segment)
		if allowed == nil || allowed.Form != rule.Exact {
			continue
		}
		for at, part := range parts {
			isLifted := part.Cause.liftedBy() == commandRule || part.Cause == Unchecked && s.ExportsAll
			if part.Command.Segment == i && isLifted {
				parts[at].Reason = Reason{Cause: AllowRule, Rule: allowed}
			}
		}
	}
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

// wholeCommand matches the whole line: exact rules, and for deny and ask also rules that span a pipe.
func (s *shellJudge) wholeCommand(list settings.List, source string, parts []Part) *Rule {
	analysed := s.Opaque == ""
	if len(parts) == 1 && parts[0].Text == source && analysed && !s.Commands[0].SpansLines && parts[0].Cause != Unchecked {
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
	case found != nil && s.missesForRedirect(found), list == settings.Allow && found != nil && found.Form != rule.Exact:
		return nil
	case found != nil || list == settings.Allow || !s.hasRuleAcrossPipe(list) || !s.HasPipe():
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

// compoundTrouble names a combination of commands that needs approval although each is allowed.
func (s *shellJudge) compoundTrouble() string {
	if s.Grouped != "" {
		return "only a rule for the whole tool can allow " + s.Grouped
	}
	if len(s.Commands) < 2 {
		return ""
	}
	runsGit := slices.ContainsFunc(s.Commands, isGit)
	switch {
	case s.folder.count > 1:
		return "it changes folder more than once"
	case s.folder.count > 0 && runsGit:
		return "it changes folder and runs git, which could run that folder's hooks"
	case runsGit && slices.ContainsFunc(s.Commands, makesGitInternals):
		return "it makes files that git would take for a repository, and runs git"
	}
	return ""
}

func isGit(command shell.Command) bool {
	words := command.Core()
	return len(words) > 0 && words[0].Value == "git"
}

func makesGitInternals(command shell.Command) bool {
	return slices.ContainsFunc(command.Operands(), func(operand shell.Operand) bool {
		return operand.Use == shell.Changes && command.MakesFiles() && isGitInternal(operand.Value)
	})
}

func isGitInternal(name string) bool {
	top, _, _ := strings.Cut(strings.TrimPrefix(name, "./"), "/")
	return slices.Contains([]string{"HEAD", "objects", "refs", "hooks"}, top)
}
