package review

import (
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
)

// ofBrokenFiles names each file that is newly rejected, or that permtui cannot judge.
func (s *sides) ofBrokenFiles() (changes []*Change) {
	filesBefore := filesByPath(s.before.Stack)
	unparsed := map[*layers.File]redact.Text{}
	for _, e := range s.after.Stack.Extensions {
		if e.LosesPermissions {
			unparsed[e.File] = e.Unparsed
		}
	}
	for _, f := range filesOf(s.after.Stack) {
		old := filesBefore[f.Path]
		change := &Change{Verdict: NotJudged, gravity: ofLostFile}
		offset := 0
		switch {
		case old != nil && isAsBroken(old, f), s.isAbove(f):
			continue
		case f.State == layers.NotRead:
			change.Message = "This is now a submodule or a link out of the repository, so permtui cannot see what it holds"
		case f.State == layers.Unreadable:
			change.Message = "permtui cannot read this file: " + f.Faults[0].Cause
		case unparsed[f] != "":
			change.Message = "permtui cannot read what this file says about permissions: " + unparsed[f]
		case f.State == layers.Rejected:
			change.Message, offset = "Claude Code will reject the whole file, because of "+f.Faults[0].Cause, f.Faults[0].Offset
			change.Verdict = DoesNotLoosen
			if old != nil && len(old.Rules[settings.Deny])+len(old.Rules[settings.Ask]) > 0 {
				change.Verdict = Loosens
			}
		case f.Expected.Faults != nil:
			change.Message, offset = "The expectations have a mistake: "+f.Expected.Faults[0].Cause, f.Expected.Faults[0].Offset
			change.Verdict = DoesNotLoosen // each one that is lost says so
		default:
			continue
		}
		s.locate(change, resolve.Place{File: f, Offset: offset})
		changes = append(changes, change)
	}
	return changes
}

// isAsBroken reports whether nothing new is wrong with a file. One too large to load may always have changed.
func isAsBroken(old, now *layers.File) bool {
	switch {
	case old.State != now.State:
		return false
	case now.State == layers.Unreadable:
		return now.Source() != "" && old.Source() == now.Source()
	case now.State == layers.NotRead:
		return old.Real == now.Real
	}
	return now.State != layers.Loaded || old.Source() == now.Source()
}
