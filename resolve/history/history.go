// Package history replays past calls: which prompted and why, which rules would
// have saved the most prompts, and what a change of rules would have done.
package history

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"permtui/layers/redact"
	"permtui/layers/session"
	"permtui/resolve"
	"permtui/resolve/advise"
	"permtui/resolve/programs"
	"permtui/resolve/rule"
)

// A Summary is a project's history, judged by its present rules.
type Summary struct {
	Calls         int
	Conversations int
	Prompts       int      // calls that asked
	Inferred      int      // of those, the ones that only a replay shows to have asked
	Groups        []*Group // the commonest first, but those that no longer ask last
	Usage         Usage
	// Days is how long the history is.
	Days      int
	Proposals []Proposal
	Unused    []*resolve.Rule // in effect, but decided no call
	// Unattended is nil unless launch flags were given.
	Unattended *Unattended
}

// A Group is the prompts of one kind.
type Group struct {
	Label    redact.Text
	Count    int
	Refused  int
	Inferred int
	Outlook  Outlook
	Risk     programs.Risk  // of the rules that would end it
	Reason   resolve.Reason // why the example asks today

	Example resolve.Call
	In      resolve.Situation
}

// An Outlook says what can be done about a group of prompts.
type Outlook uint8

// The outlooks.
const (
	RuleHelps    Outlook = iota
	Ended                // the present rules no longer ask
	Wanted               // an ask rule wants the prompt
	NoRuleHelps          // a built-in check
	RunsAnything         // a rule would have to allow an interpreter
	Risky                // a rule would admit something else that permtui does not recommend
	WasRefused
)

func (o Outlook) String() string {
	return [...]string{
		RuleHelps:    "a rule can end it",
		Ended:        "no longer asks",
		Wanted:       "an ask rule wants it",
		NoRuleHelps:  "no rule can end it",
		RunsAnything: "runs any code",
		Risky:        "too risky to propose",
		WasRefused:   "you refused it",
	}[o]
}

type groupKey struct {
	label   redact.Text
	outlook Outlook
}

// groups holds the prompts by their label and outlook.
type groups map[groupKey]*Group

// A judged is what Summarize makes of one call. Its group is nil unless it prompted.
type judged struct {
	verdict resolve.Verdict
	group   *Group
	remedy  advise.Remedy
}

// Summarize replays every call in the mode and directory that its transcript recorded.
func Summarize(r *resolve.Resolution, past *session.History) *Summary {
	s := &Summary{Calls: past.Total, Conversations: past.Conversations, Usage: Usage{}, Days: DaysOf(past)}
	all := groups{}
	wanted := map[string]int{}   // by rule, the prompts that it bears on
	var asked []session.PastCall // the prompts that a rule may end
	for call, found := range replay(past.Calls, func(call *session.PastCall) judged { return judge(r, call) }) {
		s.Usage.note(found.verdict, call)
		if found.group == nil {
			continue
		}
		all.add(*found.group)
		if found.group.Outlook == RuleHelps {
			asked = append(asked, *call)
			for _, text := range found.remedy.Rules {
				wanted[text] += int(call.Count)
			}
		}
	}
	s.setGroups(all)
	for _, own := range slices.Concat(r.Rules[:]...) {
		if past.Total > 0 && own.Status == resolve.InEffect && s.Usage[own].Count == 0 && !own.Negated() {
			s.Unused = append(s.Unused, own)
		}
	}
	s.Proposals = propose(r, past, wanted, asked)
	if r.Stack.Launch.Given() {
		s.Unattended = replayUnattended(r, past)
	}
	return s
}

func judge(r *resolve.Resolution, past *session.PastCall) judged {
	call, verdict := resolve.CallOf(past), decide(r, past)
	isInferred := past.Outcome == session.Unrecorded && verdict.Decision == resolve.Ask
	if !past.Outcome.Prompted() && !isInferred || verdict.Cause == resolve.NeedsPerson {
		return judged{verdict: verdict}
	}
	remedy := advise.DraftRemedy(r, call, verdict, advise.AndItsLike)
	group := &Group{
		Label:   label(r, call, verdict, remedy),
		Outlook: outlookOf(past, verdict, remedy),
		Risk:    remedy.Risk,
		Count:   int(past.Count),
		Reason:  verdict.Reason,
		Example: call,
		In:      SituationOf(r, past),
	}
	switch {
	case isInferred:
		group.Inferred = group.Count
	case past.Outcome == session.Refused:
		group.Refused = group.Count
	}
	return judged{verdict, group, remedy}
}

func outlookOf(past *session.PastCall, verdict resolve.Verdict, remedy advise.Remedy) Outlook {
	switch {
	case past.Outcome == session.Refused:
		return WasRefused
	case verdict.Decision != resolve.Ask:
		return Ended
	case verdict.Cause == resolve.AskRule:
		return Wanted
	case remedy.Rules == nil || verdict.Cause == resolve.Unchecked:
		return NoRuleHelps
	case remedy.Risk.Has(programs.RunsAnything):
		return RunsAnything
	case !remedy.Recommendable():
		return Risky
	}
	return RuleHelps
}

// label names a kind of call: by the rule that settles it or would, else by its tool and cause.
func label(r *resolve.Resolution, call resolve.Call, verdict resolve.Verdict, remedy advise.Remedy) redact.Text {
	switch {
	case verdict.Rule != nil:
		return verdict.Rule.Shown()
	case remedy.Recommendable() && verdict.Cause != resolve.Unchecked:
		return redact.Show(remedy.Rules[0])
	case rule.PathFamily(call.Tool) != "" || verdict.Parts == nil || verdict.Cause == resolve.Compound:
		return call.Shown(r.Stack)
	}
	at := slices.IndexFunc(verdict.Parts, func(part resolve.Part) bool { return part.Cause == verdict.Cause })
	return firstWords(redact.PartsOf(call.Subject)(verdict.Parts[max(at, 0)].Text))
}

// firstWords is a command's program with its subcommands, if the table knows them.
func firstWords(command redact.Text) redact.Text {
	const mostWords = 3
	words := strings.SplitN(string(command), " ", mostWords+1)
	count := min(len(words), mostWords)
	for count > 1 && (strings.HasPrefix(words[count-1], "-") || !programs.EndsWithAction(words[:count])) {
		count--
	}
	if count < len(words) {
		return redact.Verbatim(strings.Join(words[:count], " ")) + " …"
	}
	return command
}

func (g groups) add(group Group) {
	key := groupKey{group.Label, group.Outlook}
	known := g[key]
	if known == nil {
		g[key] = &group
		return
	}
	known.Risk |= group.Risk
	known.Count += group.Count
	known.Refused += group.Refused
	known.Inferred += group.Inferred
	if group.Example.Subject < known.Example.Subject { // the same example in whatever order the calls come
		known.Example = group.Example
		known.In = group.In
		known.Reason = group.Reason
	}
}

// DaysOf is the length of a history, in days that are begun.
func DaysOf(past *session.History) int {
	return int((past.Last-past.First)/(24*time.Hour).Milliseconds()) + 1
}

// setGroups sorts the groups into the summary, and counts their prompts.
func (s *Summary) setGroups(all groups) {
	for _, group := range all {
		s.Prompts += group.Count
		s.Inferred += group.Inferred
	}
	weight := func(g *Group) int {
		if g.Outlook == Ended {
			return g.Count - math.MaxInt32
		}
		return g.Count
	}
	s.Groups = slices.SortedFunc(maps.Values(all), func(a, b *Group) int {
		return cmp.Or(weight(b)-weight(a), cmp.Compare(a.Label, b.Label), cmp.Compare(a.Outlook, b.Outlook))
	})
}

// Combine sums up the histories of several projects.
func Combine(summaries []*Summary) *Summary {
	all := &Summary{Unattended: combineUnattended(summaries)}
	joined := groups{}
	saves := map[string]int{}
	for _, s := range summaries {
		all.Calls += s.Calls
		all.Conversations += s.Conversations
		all.Days = max(all.Days, s.Days)
		for _, group := range s.Groups {
			joined.add(*group)
		}
		for _, proposal := range s.Proposals {
			saves[proposal.Rule] += proposal.Saves
		}
	}
	all.setGroups(joined)
	all.Proposals = ranked(slices.Sorted(maps.Keys(saves)), saves)
	return all
}
