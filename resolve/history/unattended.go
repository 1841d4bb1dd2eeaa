package history

import (
	"cmp"
	"maps"
	"slices"

	"permtui/layers"
	"permtui/layers/session"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/launch"
)

// Unattended is what would become of the past calls in a run that nobody watches.
type Unattended struct {
	Mode     settings.Mode // the one that the run starts in; NoMode for many projects
	Refused  int
	Reviewed int      // left to auto mode's classifier
	Groups   []*Group // of the refused calls, the commonest first
}

// An unattendedLog decides every call in the mode that the launch starts in, whatever mode it was made in.
type unattendedLog struct {
	*resolve.Resolution
	skill    *layers.Extension // the one that the launch runs, or nil
	refused  kinds
	reviewed int
}

func newUnattendedLog(r *resolve.Resolution) *unattendedLog {
	return &unattendedLog{Resolution: r, skill: launch.SituationOf(r).Skill, refused: kinds{}}
}

func (l *unattendedLog) situation(past *session.PastCall) resolve.Situation {
	dir := SituationOf(l.Resolution, past).Dir
	return resolve.Situation{Surface: resolve.Headless, Dir: dir, Unattended: true, Skill: l.skill}
}

func (l *unattendedLog) observe(call *Replayed) func() {
	switch verdict := call.Decide(l.Resolution, l.situation(call.PastCall)); verdict.Decision {
	case resolve.Deny:
		key := likenessOf(call, verdict)
		return func() { l.refused.add(key, call.PastCall, verdict) }
	case resolve.Classifier:
		return func() { l.reviewed += int(call.Count) }
	}
	return nil
}

func (l *unattendedLog) result() *Unattended {
	run := &Unattended{Mode: l.Starts[resolve.Headless].Intended(), Reviewed: l.reviewed}
	refused := groups{}
	for _, group := range l.refused.groups(l.Resolution, l.situation) {
		group.Outlook = Denied // whether or not the user once refused it
		refused.add(*group)
	}
	run.setGroups(refused)
	return run
}

func (u *Unattended) setGroups(refused groups) {
	u.Groups = slices.SortedFunc(maps.Values(refused), func(a, b *Group) int {
		return cmp.Or(b.Count-a.Count, cmp.Compare(a.Label, b.Label))
	})
	for _, group := range u.Groups {
		u.Refused += group.Count
	}
}

// combineUnattended sums up several projects. It is nil where no launch was asked about.
func combineUnattended(summaries []*Summary) *Unattended {
	if len(summaries) == 0 || summaries[0].Unattended == nil {
		return nil
	}
	all, refused := &Unattended{}, groups{}
	for _, s := range summaries {
		all.Reviewed += s.Unattended.Reviewed
		for _, group := range s.Unattended.Groups {
			refused.add(*group)
		}
	}
	all.setGroups(refused)
	return all
}
