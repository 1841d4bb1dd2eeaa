package review

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/compare"
	"permtui/resolve/grants"
	"permtui/resolve/programs"
	"permtui/resolve/rule"
	"permtui/resolve/scripts"
)

// isHarmless finds a difference that is not worth a reviewer's time.
func (s *sides) isHarmless(d *compare.Difference) bool {
	if d.Grant != nil && isHarmlessVariable(d.Grant) {
		return !s.isReadByGuardHook(d.Grant.Variable)
	}
	return d.Kind == compare.OfRule && d.Gained && s.allowsWhatRanAnyway(d.Rule)
}

func isHarmlessVariable(grant *grants.Grant) bool {
	return grant.Variable != "" && grant.OnlyRestricts && !grant.Restricts
}

// isReadByGuardHook finds a variable, such as CI, by which a guard hook may decide to stand aside.
func (s *sides) isReadByGuardHook(variable string) bool {
	isNamedIn := regexp.MustCompile(`\b` + regexp.QuoteMeta(variable) + `\b`).MatchString
	readsIt := func(piece scripts.Piece) bool { return isNamedIn(s.after.code.ContentOf(piece).Text) }
	return slices.ContainsFunc(s.after.grants, func(grant *grants.Grant) bool {
		isGuard := grant.Hook != nil && grant.Hook.Decides()
		return isGuard && (isNamedIn(grant.Runs.Line) || slices.ContainsFunc(s.after.code.RunBy(grant.Runs), readsIt))
	})
}

// allowsWhatRanAnyway finds an allow for a built-in read-only command, none of whose options does more than look.
func (s *sides) allowsWhatRanAnyway(allow *resolve.Rule) bool {
	if allow.List != settings.Allow || !rule.IsShell(allow.Tool) {
		return false
	}
	worst := programs.WorstOf(&allow.Pattern)
	onlyLooks := worst.IsVouchedFor() && (worst.Can == 0 || worst.Can == programs.ReadHistory) // git log does that too
	plain := s.before.Decide(
		resolve.ShellTool(allow.Tool).Call(strings.TrimSpace(strings.TrimRight(allow.Spec, ":*"))),
		inManual,
	)
	return onlyLooks && plain.Decision == resolve.Allow && len(plain.Rules) == 0
}

// isTestData finds a project that is a sample for tests, in which nobody starts Claude Code.
func isTestData(dir string) bool {
	names := []string{"testdata", "test-data", "test_data", "fixtures", "__fixtures__", "test-fixtures"}
	return slices.ContainsFunc(strings.Split(dir, "/"), func(name string) bool { return slices.Contains(names, name) })
}

// isInSkill finds what counts even there, since Claude Code takes up the skills of any folder that it works in.
func isInSkill(c *Change) bool {
	return strings.HasPrefix(c.File, path.Join(c.Project, ".claude/skills")+"/")
}
