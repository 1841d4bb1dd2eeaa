package compare

import (
	"iter"
	"path"
	"strings"

	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/rule"
	"permtui/resolve/shell"
)

// These bound the search for a path that both a rule and an exception select.
const (
	mostExceptionsTried = 50     // for one rule
	mostRulesTried      = 20_000 // shared among the exceptions of a list
)

// pathsOf yields absolute paths that a path rule can affect, the plainest first. exhaustive is false if there are
// too many exceptions, or rules under an exception, to try them all.
func pathsOf(r *resolve.Resolution, of *resolve.Rule, filler string) (paths iter.Seq[string], exhaustive bool) {
	partners, exhaustive := partnersOf(r, of)
	return func(yield func(string) bool) {
		for _, base := range basesOfPaths(r, of) {
			for _, below := range of.Paths(filler) {
				if !yield(path.Join(base, below)) {
					return
				}
			}
			for candidate := range furtherPaths(r, of, base, partners, filler) {
				below, inside := resolve.PathBelow(strings.ToLower(candidate), base)
				if inside && of.Covers(below, nil) && !yield(candidate) {
					return
				}
			}
		}
	}, exhaustive
}

// basesOfPaths is [Resolution.Bases], but an exception acts on relative rules however it is anchored.
func basesOfPaths(r *resolve.Resolution, of *resolve.Rule) []string {
	if of.Negated() {
		return r.RelativeBases(of.List)
	}
	return r.Bases(of)
}

// partnersOf returns the exceptions that may meet a rule, or the rules that an exception may meet.
func partnersOf(r *resolve.Resolution, of *resolve.Rule) (partners []*resolve.Rule, exhaustive bool) {
	partners = r.Exceptions(of.List)
	most := mostExceptionsTried
	if of.Negated() {
		most = mostRulesTried / max(len(partners), 1)
		partners = rulesUnder(r, of, most+1)
	}
	return partners[:min(len(partners), most)], len(partners) <= most
}

// furtherPaths yields paths on which a rule may decide differently than on its plainest ones, if it selects them.
func furtherPaths(
	r *resolve.Resolution,
	of *resolve.Rule,
	base string,
	partners []*resolve.Rule,
	filler string,
) iter.Seq[string] {
	partnerBases := []string{base}
	if of.Anchor != rule.AtCurrent && !of.Negated() {
		partnerBases = r.RelativeBases(of.List)
	}
	return func(yield func(string) bool) {
		// All of .claude is protected from an allow, but for its worktrees.
		if strings.Contains(of.Key, ".claude") && !yield(path.Join(base, ".claude/worktrees", filler, filler)) {
			return
		}
		met := map[rule.Pattern]bool{} // a repeated partner would only give the same paths
		for _, partner := range partners {
			if met[partner.Pattern] {
				continue
			}
			met[partner.Pattern] = true
			for _, below := range of.PathsAlsoIn(&partner.Pattern, filler) {
				if !yield(path.Join(base, below)) {
					return
				}
			}
			// An anchored rule has no exceptions, so it may be all that covers what one takes from the others.
			for _, below := range partner.Paths(filler) {
				for _, partnerBase := range partnerBases {
					if !yield(path.Join(partnerBase, below)) {
						return
					}
				}
			}
		}
	}
}

// rulesUnder returns the first rules, at most most, that an exception can take something away from.
func rulesUnder(r *resolve.Resolution, exception *resolve.Rule, most int) []*resolve.Rule {
	var under []*resolve.Rule
	for _, each := range r.Rules[exception.List] {
		if len(under) == most {
			break
		}
		relative := each.Form == rule.Path && each.Anchor == rule.AtCurrent && !each.Negated()
		inScope := each.List == settings.Allow || each.File.Path == exception.File.Path
		if relative && inScope && each.Tool == exception.Tool && r.Counts(each) {
			under = append(under, each)
		}
	}
	return under
}

// callsOnPath returns each way in which the rules of a family bear on a path.
func callsOnPath(family, p, filler string) []resolve.Call {
	quoted := shell.Quote(p)
	switch family {
	case rule.Read:
		return []resolve.Call{
			{Tool: rule.Read, Subject: p},
			resolve.ShellCall("cat " + quoted),
			{Tool: rule.Edit, Subject: p},
		}
	case rule.Edit:
		return []resolve.Call{
			{Tool: rule.Edit, Subject: p},
			{Tool: rule.NotebookEdit, Subject: p},
			{Tool: rule.Write, Subject: p},
			{Tool: rule.Read, Subject: p},
			resolve.ShellCall("echo > " + quoted),
			resolve.ShellCall("cp " + quoted + " " + filler),
		}
	}
	return []resolve.Call{{Tool: family, Subject: p}}
}
