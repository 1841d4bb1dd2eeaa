package resolve

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"permtui/layers/host"
	"permtui/layers/settings"
	"permtui/resolve/rule"
	"permtui/resolve/shell"
)

// examineFiles checks the files that a command names or redirects to, and returns the gravest result.
func (s *shellJudge) examineFiles(command *shell.Command) (worst Reason) {
	keep := func(reason Reason) {
		if reason.Cause.graverThan(worst.Cause) {
			worst = reason
		}
	}
	if why := command.Unfollowed(); why != "" {
		keep(Reason{Cause: Unfollowed, Obstacle: why})
	}
	checked := command.FilesCheckedIn(s.Stack.Release)
	if checked && (s.lost || s.moves > 0 && s.hasPipe) && command.ChangesFiles() {
		keep(Reason{Cause: Unfollowed, Obstacle: "after a change of folder, the files that it changes cannot be told"})
	}
	// Recorded: cd ., in "denied home 1".
	how, _ := command.Move()
	staysPut := how == shell.ToOperand && !s.changesDirectory(command) && command.Text() != "cd ."
	if checked && !staysPut {
		for _, operand := range command.Operands() {
			keep(s.examineOperand(operand))
		}
	}
	for _, redirect := range command.Redirects {
		keep(s.examineRedirect(redirect))
	}
	return worst
}

// places lists where an operand may be, likeliest first.
// After a cd that is not sure, or leads outside, that includes the starting folder.
func (s *shellJudge) places(word shell.Word) []string {
	name := word.Value
	if word.Glob {
		name, _ = shell.CutAtWildcard(name)
	}
	if strings.HasPrefix(name, "~") && !strings.HasPrefix(word.Raw, "~") {
		name = "./" + name
	}
	switch {
	case s.movedTo != "" && s.lost:
		return []string{s.Absolute(s.Dir, name), s.Absolute(s.movedTo, name)}
	case s.movedTo != "" && !s.inside(s.movedTo):
		return []string{s.Absolute(s.movedTo, name), s.Absolute(s.Dir, name)}
	}
	return []string{s.Absolute(cmp.Or(s.movedTo, s.Dir), name)}
}

func (s *shellJudge) examineOperand(operand shell.Operand) Reason {
	places := s.places(operand.Word)
	changes := operand.Use&(shell.Changes|shell.Copies) != 0
	if changes && operand.Glob {
		return Reason{Cause: Unfollowed, Obstacle: "a wildcard hides which files it changes"}
	}
	for _, p := range places {
		if denied := s.deniedUse(operand.Use, p); denied != nil {
			return Reason{Cause: DenyRule, Rule: denied, Path: p}
		}
	}
	if changes && operand.Unknown || !operand.IsOrdinaryName() || backtracks(operand.Value) || hasOddTilde(operand.Word) {
		return Reason{Cause: Unfollowed, Obstacle: "where " + operand.Raw + " leads cannot be told"}
	}
	mayLieAnywhere := s.lost && !path.IsAbs(operand.Value) && operand.Use&shell.Enters == 0
	if mayLieAnywhere && !changes && s.restrictsReads(settings.Deny) {
		const why = "after a change of folder, what it reads cannot be checked against the Read denies"
		return Reason{Cause: Unfollowed, Obstacle: why}
	}
	family := rule.Read
	if changes {
		family = rule.Edit
	}
	switch p := places[0]; {
	case changes && s.protected(p):
		return Reason{Cause: Protected, Path: p}
	case !changes && s.blockedBy(settings.BlockReads, p):
		return Reason{Cause: BlockedRead, Path: p, Guard: settings.BlockReads.String()}
	case !s.inside(p) && s.path(settings.Allow, family, p) == nil:
		return Reason{Cause: Outside, Path: p, Family: family}
	}
	return Reason{}
}

func (s *shellJudge) restrictsReads(list settings.List) bool {
	if !s.hasRuleFor(list, rule.Read) {
		return false
	}
	for _, own := range s.lists[list] {
		if slices.ContainsFunc(own.rules, func(r *Rule) bool { return r.Tool == rule.Read && s.inForce(r) }) {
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

func hasOddTilde(word shell.Word) bool {
	return strings.HasPrefix(word.Raw, "~") && word.Raw != "~" && !strings.HasPrefix(word.Raw, "~/")
}

func (s *shellJudge) examineRedirect(redirect shell.Redirect) Reason {
	operand := shell.Operand{Word: redirect.Target, Use: shell.Reads}
	if redirect.Writes {
		operand.Use = shell.Changes
	}
	reason := s.examineOperand(operand)
	p := s.places(operand.Word)[0]
	writesUnsurely := redirect.Writes && (strings.HasPrefix(operand.Raw, "~") || s.moves > 0)
	switch {
	case reason.Cause.isGuard():
		return reason
	case operand.Glob || writesUnsurely || s.lost && !path.IsAbs(operand.Value):
		return Reason{Cause: Unfollowed, Obstacle: "where the redirect to " + operand.Raw + " leads cannot be told"}
	case !reason.Cause.Runs() || !redirect.Writes || s.path(settings.Allow, rule.Edit, p) != nil:
		return reason
	case !s.acceptsEdits():
		return Reason{Cause: Redirects, Path: p}
	case s.isReviewed() && s.HostMustApprove != "" && s.hosted():
		return Reason{Cause: HostSyntax, Obstacle: s.HostMustApprove}
	}
	return reason
}

// criticalRemoval names what makes an rm too dangerous for any rule or mode to approve, or is empty.
func (s *shellJudge) criticalRemoval(command *shell.Command) string {
	targets, recursive := command.Removals(s.Stack.Home)
	for _, target := range targets {
		switch {
		case !target.Unknown && s.isCritical(target):
			return target.Raw
		case target.Unknown && (isCriticalIfEmpty(target.Value) || recursive && isCommandOutput(target.Value)):
			return target.Raw
		}
	}
	return ""
}

var topFolders = []string{
	"bin", "boot", "dev", "etc", "home", "lib", "opt", "proc", "root", "sbin", "srv", "sys", "tmp", "usr",
	"var",
}

func startsWithCommand(value string) bool {
	return strings.HasPrefix(strings.TrimPrefix(value, "~/"), "$(") || strings.HasPrefix(value, "`")
}

func isCommandOutput(value string) bool {
	return startsWithCommand(value) && (strings.HasSuffix(value, ")") || strings.HasSuffix(value, "`"))
}

// isCriticalIfEmpty knows the shapes that an empty variable would turn into a critical path.
func isCriticalIfEmpty(value string) bool {
	if startsWithCommand(value) {
		return false
	}
	variable, rest, hasSlash := strings.Cut(value, "/")
	mayBeEmpty := strings.HasPrefix(variable, "$") && !strings.Contains(variable, ":?")
	isTop := rest == "" || rest[0] == '*' || rest[0] == '$' || slices.Contains(topFolders, strings.TrimSuffix(rest, "/"))
	return hasSlash && mayBeEmpty && isTop
}

func (s *shellJudge) isCritical(target shell.Word) bool {
	name := target.Value
	if target.Glob {
		folder, everything := strings.CutSuffix("./"+strings.TrimSuffix(name, "/"), "/*")
		if !everything {
			return false
		}
		name = cmp.Or(strings.TrimPrefix(folder, "./"), "/")
		if strings.HasSuffix(name, "/*") {
			return true
		}
	}
	p := s.Absolute(s.Dir, name)
	if path.Dir(p) == "/" || host.Within(s.Stack.Project, p) || p == s.Stack.Home || p == s.Dir {
		return true
	}
	return slices.ContainsFunc(s.Directories, func(dir Directory) bool {
		return dir.Status == InEffect && host.Within(dir.Path, p)
	})
}
