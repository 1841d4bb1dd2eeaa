package history

import (
	"cmp"
	"maps"
	"slices"

	"permtui/layers/redact"
	"permtui/layers/session"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/advise"
	"permtui/resolve/launch"
)

// Unattended is what would become of the past calls in a run that nobody watches.
type Unattended struct {
	Mode     settings.Mode // the one that the run starts in; NoMode for many projects
	Refused  int
	Reviewed int      // left to auto mode's classifier
	Groups   []*Group // of the refused calls, the commonest first
}

// replayUnattended decides every call in the mode that the launch starts in, whatever mode it was made in.
func replayUnattended(r *resolve.Resolution, past *session.History) *Unattended {
	run := &Unattended{Mode: r.Starts[resolve.Headless].Intended()}
	refused := groups{}
	for call, found := range replay(past.Calls, func(call *session.PastCall) judged { return judgeUnattended(r, call) }) {
		switch found.verdict.Decision {
		case resolve.Deny:
			refused.add(*found.group)
		case resolve.Classifier:
			run.Reviewed += int(call.Count)
		}
	}
	run.setGroups(refused)
	return run
}

func judgeUnattended(r *resolve.Resolution, past *session.PastCall) judged {
	call := resolve.CallOf(past)
	in := resolve.Situation{Surface: resolve.Headless, Dir: SituationOf(r, past).Dir, Unattended: true}
	in.Skill = launch.SituationOf(r).Skill
	verdict := r.Decide(call, in)
	if verdict.Decision != resolve.Deny {
		return judged{verdict: verdict}
	}
	var name redact.Text
	if verdict.Cause == resolve.ToolRemoved {
		name = redact.Show(call.Tool)
	} else {
		name = label(r, call, verdict, advise.DraftRemedy(r, call, verdict, advise.AndItsLike))
	}
	group := &Group{Label: name, Count: int(past.Count), Reason: verdict.Reason, Example: call, In: in}
	return judged{verdict: verdict, group: group}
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
