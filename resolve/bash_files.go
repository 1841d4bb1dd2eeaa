package resolve

import (
	"cmp"
	"slices"
	"strings"

	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve/rule"
	"permtui/resolve/shell"
)

// examineFiles checks the files that a command names or redirects to, and returns the gravest result.
func (s *shellJudge) examineFiles(command *shell.Command) (worst Reason, byRedirect bool) {
	keep := func(reason Reason) { worst = graver(worst, reason) }
	if why := command.Unfollowed(); why != "" {
		keep(Reason{Cause: Unfollowed, Obstacle: why})
	}
	if (s.folder.hidesWrites || s.hasLeft()) && command.ChangesFiles() {
		keep(Reason{Cause: Unfollowed, Obstacle: "Claude Code cannot tell which files it changes after a change of folder"})
	}
	// Recorded: cd ., in "denied home 1".
	how, to := command.Move()
	staysPut := how == shell.ToOperand && !s.leadsElsewhere(command) && command.Text() != "cd ." && !s.isRespelt(to)
	if !staysPut {
		for _, operand := range command.Operands() {
			keep(s.examineOperand(operand))
		}
	}
	operandsPass := worst.Cause.Runs()
	for _, redirect := range command.Redirects {
		keep(s.examineRedirect(redirect))
	}
	return worst, operandsPass && !worst.Cause.Runs()
}

// places lists where an operand may be, likeliest first.
// After a cd that is not sure, or leads outside, that includes the starting folder.
func (s *shellJudge) places(word shell.Word) []string {
	name := word.Value
	if word.Glob {
		name, _ = shell.CutAtWildcard(name)
	}
	name = s.withDrive(name)
	switch {
	case s.folder.now != "" && s.folder.hidesReads:
		return []string{s.Absolute(s.Dir, name), s.Absolute(s.folder.now, name)}
	case s.hasLeft():
		return []string{s.Absolute(s.folder.now, name), s.Absolute(s.Dir, name)}
	}
	return []string{s.Absolute(cmp.Or(s.folder.now, s.Dir), name)}
}

func (s *shellJudge) examineOperand(operand shell.Operand) Reason {
	changes := operand.Use&(shell.Changes|shell.Copies) != 0
	if !changes && slices.Contains([]string{"/dev/stdin", "/dev/stdout", "/dev/fd/0"}, operand.Value) {
		return Reason{} // Recorded: "standard streams".
	}
	places := s.places(operand.Word)
	// Recorded: rm -rf 'a/[...b]', in "manual, brackets".
	if changes && strings.ContainsAny(operand.Value, "*?[") {
		return Reason{Cause: Unfollowed, Obstacle: "a wildcard hides which files it changes"}
	}
	for _, p := range places {
		if denied := s.deniedUse(operand.Use, p); denied != nil {
			return Reason{Cause: DenyRule, Rule: denied, Path: p}
		}
	}
	if s.mayNameShare(operand.Value) && s.mayNameShare(operand.Raw) {
		return Reason{Cause: Unfollowed, Obstacle: operand.Raw + " may lie on a network share"}
	}
	if changes && operand.Unknown || !operand.IsOrdinaryName() || backtracks(s.Stack.OS.Slashed(operand.Value)) ||
		operand.HasOddTilde() {
		return Reason{Cause: Unfollowed, Obstacle: "Claude Code cannot tell where " + operand.Raw + " leads"}
	}
	isHidden := s.folder.hidesReads || s.hasLeft() || operand.Glob && s.folder.hidesGlobs
	mayLieAnywhere := isHidden && !s.isAbsolute(operand.Value) && operand.Use&shell.Enters == 0
	if mayLieAnywhere && !changes && s.restrictsReads(settings.Deny) {
		const why = "after a change of folder, Claude Code cannot check what it reads against the deny rules"
		return Reason{Cause: Unfollowed, Obstacle: why}
	}
	if changes {
		return s.examinePlace(rule.Edit, places[0])
	}
	return s.examinePlace(rule.Read, places[0])
}

// examinePlace checks where a command of either shell reads or changes a file that no rule denies.
func (j *judge) examinePlace(family, p string) Reason {
	switch {
	case j.isOwn(family, p):
		return Reason{Cause: OwnFolder, Path: p}
	case family == rule.Edit && j.protected(p):
		return Reason{Cause: Protected, Path: p}
	case family == rule.Read && j.blockedBy(settings.BlockReads, p):
		return Reason{Cause: BlockedRead, Path: p, Blocker: redact.Name(settings.BlockReads)}
	case !j.inside(p) && j.path(settings.Allow, family, p) == nil:
		return Reason{Cause: Outside, Path: p, Family: family}
	}
	return Reason{}
}

func (s *shellJudge) restrictsReads(list settings.List) bool {
	// Even an exception that stands alone counts. Recorded: "only an exception".
	if !s.hasRuleFor(list, rule.Read) && !s.hasExceptions(list) {
		return false
	}
	for _, own := range s.lists[list] {
		restrictsAPath := func(r *Rule) bool { return r.Tool == rule.Read && r.Form == rule.Path && s.inForce(r) }
		if slices.ContainsFunc(own.Rules, restrictsAPath) {
			return true
		}
	}
	return false
}

func (s *shellJudge) deniedUse(use shell.Use, p string) *Rule {
	if use&shell.Reads != 0 {
		if denied := s.path(settings.Deny, rule.Read, p); denied != nil {
			return denied
		}
	}
	if use&shell.Changes != 0 {
		return s.path(settings.Deny, rule.Edit, p)
	}
	return nil
}

// backtracks reports whether .. follows a folder's name, which a link could turn anywhere.
func backtracks(name string) bool {
	descended := false
	for part := range strings.SplitSeq(name, "/") {
		if part == ".." && descended {
			return true
		}
		descended = descended || part != ".." && part != "." && part != ""
	}
	return false
}

func (s *shellJudge) examineRedirect(redirect shell.Redirect) Reason {
	operand := redirect.Operand()
	reason := s.examineOperand(operand)
	p := s.places(operand.Word)[0]
	changesFolder := s.folder.count > 0 || s.folder.hidesWrites
	writesUnsurely := redirect.Writes && (strings.HasPrefix(operand.Raw, "~") || changesFolder)
	switch {
	case reason.Cause.isFirm():
		return reason
	case operand.Glob || writesUnsurely || s.folder.hidesReads && !s.isAbsolute(operand.Value):
		return Reason{Cause: Unfollowed, Obstacle: "Claude Code cannot tell where the redirect to " + operand.Raw + " leads"}
	case !reason.Cause.Runs() || reason.Cause == OwnFolder || !redirect.Writes:
		return reason
	case s.path(settings.Allow, rule.Edit, p) != nil:
		return reason
	case !s.acceptsEdits():
		return Reason{Cause: Redirects, Path: p}
	case s.reviewed && s.HostMustApprove != "" && s.hosted():
		return Reason{Cause: HostSyntax, Obstacle: s.HostMustApprove}
	}
	return reason
}
