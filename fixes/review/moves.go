package review

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"permtui/fixes/phrase"
	"permtui/layers"
	"permtui/layers/extension"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/layers/snapshot"
	"permtui/resolve"
	"permtui/resolve/compare"
	"permtui/resolve/rule"
)

// inManual is where rules show best.
var inManual = resolve.Situation{Surface: resolve.Headless, Mode: settings.Manual}

func isRestriction(each *resolve.Rule) bool { return each.List != settings.Allow }

// ofMoves names each deny or ask rule that no longer covers a file, because the file has moved.
func (s *sides) ofMoves(moves []snapshot.Move) (changes []*Change) {
	if moves == nil || len(s.after.Rules[settings.Deny])+len(s.after.Rules[settings.Ask]) == 0 {
		return nil
	}
	type escape struct {
		change *Change
		files  map[string]bool
	}
	escapes := map[*settings.Entry]escape{}
	for _, move := range slices.Concat(moves, s.unseenMoves(moves)) {
		for _, tool := range []string{rule.Read, rule.Write} {
			old := resolve.Call{Tool: tool, Subject: path.Join(s.top, move.From)}
			now := resolve.Call{Tool: tool, Subject: path.Join(s.top, move.To)}
			change, escaped := s.ofEscape(old, now)
			if change == nil {
				continue
			}
			if escapes[escaped.Entry].change == nil {
				lead := "After a move, " + escaped.Shown() + " will no longer cover "
				if move.IsGuess {
					change.Verdict = NotJudged
					lead = "After what looks like a move, " + escaped.Shown() + " may no longer cover "
				}
				change.Message = lead + redact.Show(move.From)
				escapes[escaped.Entry] = escape{change, map[string]bool{}}
				changes = append(changes, change)
			}
			if s.before.files.ID(move.From) != "" || move.IsGuess {
				escapes[escaped.Entry].files[move.From] = true
			}
		}
	}
	for _, each := range escapes {
		if more := len(each.files) - 1; more > 0 {
			each.change.Message += " and " + phrase.Count(more, "other file")
		}
	}
	return changes
}

// unseenMoves covers what git ignores, such as an .env, in a folder that has moved whole.
func (s *sides) unseenMoves(moves []snapshot.Move) (unseen []snapshot.Move) {
	folders := map[string]snapshot.Move{}
	for _, move := range moves {
		for _, folder := range move.Folders() {
			if _, isKnown := folders[folder.From]; !isKnown && !s.after.files.Has(folder.From) {
				folders[folder.From] = folder
			}
		}
	}
	for _, each := range slices.Concat(s.after.Rules[settings.Deny], s.after.Rules[settings.Ask]) {
		if each.Form != rule.Path || each.Status != resolve.InEffect {
			continue
		}
		name := s.nameOf(compare.MatchingCall(s.after.Resolution, each).Subject)
		for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
			if later, isMoved := folders[dir].Apply(name); isMoved {
				unseen = append(unseen, snapshot.Move{From: name, To: later})
			}
		}
	}
	return unseen
}

// ofEscape compares two calls that do the same, where a rule still stops only the old one.
func (s *sides) ofEscape(old, now resolve.Call) (change *Change, escaped *resolve.Rule) {
	held := s.after.Decide(old, inManual)
	at := slices.IndexFunc(held.Rules, isRestriction)
	if at < 0 {
		return nil, nil
	}
	was, is := s.before.Decide(old, inManual), s.after.Decide(now, inManual)
	isStillHeld := slices.ContainsFunc(is.Rules, isRestriction) && !is.Decision.LooserThan(was.Decision)
	if isStillHeld || !slices.ContainsFunc(was.Rules, isRestriction) {
		return nil, nil
	}
	change = &Change{Verdict: Loosens, gravity: ofLostRestriction}
	if was.Decision != is.Decision {
		change.Example = &compare.Example{
			Call: now, In: inManual, Before: was.Decision, After: is.Decision, Stack: s.after.Stack,
		}
	}
	s.locate(change, *held.Rules[at].Place())
	return change, held.Rules[at]
}

// movedProject finds where a nested project was before, if it has moved there.
func movedProject(dir string, moves []snapshot.Move, base, head *snapshot.Snapshot) (snapshot.Move, bool) {
	for _, move := range moves {
		for _, folder := range move.Folders() {
			if folder.To == dir && !head.Has(folder.From) && base.Has(folder.From+"/.claude") && !base.Has(dir+"/.claude") {
				return folder, true
			}
		}
	}
	return snapshot.Move{}, false
}

// A renaming is a skill or command that is gone, and a new one with its rules.
type renaming struct{ old, now *layers.Extension }

func (s *sides) renamings() (found []renaming) {
	filesBefore := filesByPath(s.before.Stack)
	gone := map[string][]*layers.Extension{}
	for _, skill := range s.before.Skills() {
		if s.filesAfter[skill.File.Path] == nil && skill.Plugin == nil {
			gone[fingerprintOf(skill)] = append(gone[fingerprintOf(skill)], skill)
		}
	}
	for _, skill := range s.after.Skills() {
		if alike := gone[fingerprintOf(skill)]; len(alike) > 0 && filesBefore[skill.File.Path] == nil && skill.Plugin == nil {
			found = append(found, renaming{alike[0], skill})
			gone[fingerprintOf(skill)] = alike[1:]
		}
	}
	return found
}

// fingerprintOf is the same for a skill under any name. One with no rules is known by its text.
func fingerprintOf(skill *layers.Extension) string {
	if skill.Allowed != nil {
		return fmt.Sprint(skill.Kind, settings.Texts(skill.Allowed))
	}
	_, body, _ := strings.Cut(skill.File.Source(), "\n---")
	return fmt.Sprint(skill.Kind, cmp.Or(body, skill.File.Source()))
}

func (s *sides) movesOf(all []renaming) (moves []snapshot.Move) {
	for _, renamed := range all {
		from, to := renamed.old.File.Path, renamed.now.File.Path
		if renamed.now.Kind == extension.Skill {
			from, to = path.Dir(from), path.Dir(to)
		}
		moves = append(moves, snapshot.Move{From: s.nameOf(from), To: s.nameOf(to)})
	}
	return moves
}

// ofRenamings names each deny or ask rule that a skill escapes by its new name.
func (s *sides) ofRenamings(all []renaming) (changes []*Change) {
	for _, renamed := range all {
		old := resolve.Call{Tool: rule.Skill, Subject: renamed.old.Names[0]}
		now := resolve.Call{Tool: rule.Skill, Subject: renamed.now.Names[0]}
		if change, escaped := s.ofEscape(old, now); change != nil {
			change.Message = escaped.Shown() + " will no longer cover the skill that was renamed to " + renamed.now.Shown()
			changes = append(changes, change)
		}
	}
	return changes
}
