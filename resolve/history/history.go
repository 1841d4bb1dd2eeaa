// Package history replays past calls: which prompted and why, which rules would
// have saved the most prompts, and what a change of rules would have done.
package history

import (
	"cmp"
	"maps"
	"runtime"
	"slices"
	"strings"
	"sync"

	"permtui/layers/redact"
	"permtui/layers/session"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/advise"
	"permtui/resolve/risk"
	"permtui/resolve/rule"
)

// A Summary is a project's history, judged by its present rules.
type Summary struct {
	Calls         int
	Conversations int
	Prompts       int // calls that asked
	Inferred      int // of those, the ones that only a replay shows to have asked
	Groups        []*Group
	Proposals     []Proposal
	Unused        []*resolve.Rule // in effect, but decided no call
}

// A Group is the prompts of one kind.
type Group struct {
	Label    string // ready for display
	Count    int
	Refused  int
	Inferred int
	Outlook  Outlook
	Risk     risk.Risk      // of the rules that would end it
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

// A Proposal is an allow rule, and how many past prompts it would have saved.
type Proposal struct {
	Rule  string
	Saves int
}

// maxProposals keeps the advice short enough to read.
const maxProposals = 8

// inParallel splits calls among the processors, and returns each one's tally.
func inParallel[T any](calls []session.PastCall, work func(tally *T, call *session.PastCall)) []T {
	tallies := make([]T, runtime.GOMAXPROCS(0))
	var workers sync.WaitGroup
	for worker := range tallies {
		workers.Go(func() {
			for i := worker; i < len(calls); i += len(tallies) {
				work(&tallies[worker], &calls[i])
			}
		})
	}
	workers.Wait()
	return tallies
}

type groupKey struct {
	label   string
	outlook Outlook
}

type tally struct {
	groups  map[groupKey]*Group
	fired   map[*resolve.Rule]bool
	wanted  map[string]int     // by rule, the prompts that it bears on
	prompts []session.PastCall // those that a rule may end
	refused []*session.PastCall
}

// Summarize replays every call in the mode and directory that its transcript recorded.
func Summarize(r *resolve.Resolution, past *session.History) *Summary {
	all := tally{groups: map[groupKey]*Group{}, fired: map[*resolve.Rule]bool{}, wanted: map[string]int{}}
	for _, part := range inParallel(past.Calls, func(t *tally, call *session.PastCall) { t.take(r, call) }) {
		all.merge(&part)
	}
	s := &Summary{Calls: past.Total, Conversations: past.Conversations, Groups: slices.Collect(maps.Values(all.groups))}
	slices.SortFunc(s.Groups, func(a, b *Group) int {
		return cmp.Or(b.Count-a.Count, cmp.Compare(a.Label, b.Label), cmp.Compare(a.Outlook, b.Outlook))
	})
	for _, group := range s.Groups {
		s.Prompts = s.Prompts + group.Count
		s.Inferred = s.Inferred + group.Inferred
	}
	for _, list := range r.Rules {
		for _, own := range list {
			if past.Total > 0 && own.Status == resolve.InEffect && !all.fired[own] && !own.Negated() {
				s.Unused = append(s.Unused, own)
			}
		}
	}
	s.Proposals = all.propose(r)
	return s
}

func (t *tally) take(r *resolve.Resolution, past *session.PastCall) {
	if t.groups == nil {
		*t = tally{groups: map[groupKey]*Group{}, fired: map[*resolve.Rule]bool{}, wanted: map[string]int{}}
	}
	call := resolve.CallOf(past)
	in := r.SituationOf(past)
	verdict := r.Decide(call, in)
	for _, used := range verdict.Rules {
		t.fired[used] = true
	}
	inferred := past.Outcome == session.Unrecorded && verdict.Decision == resolve.Ask
	if !past.Outcome.Prompted() && !inferred || verdict.Cause == resolve.NeedsPerson {
		return
	}
	remedy := advise.DraftRemedy(r, call, verdict, advise.AndItsLike)
	key := groupKey{label(r, call, verdict, remedy), outlookOf(past, verdict, remedy)}
	group := Group{
		Label:   key.label,
		Outlook: key.outlook,
		Risk:    remedy.Risk,
		Count:   int(past.Count),
		Reason:  verdict.Reason,
		Example: call,
		In:      in,
	}
	switch {
	case inferred:
		group.Inferred = group.Count
	case past.Outcome == session.Refused:
		group.Refused = group.Count
		t.refused = append(t.refused, past)
	}
	t.add(key, &group)
	if key.outlook == RuleHelps {
		t.prompts = append(t.prompts, *past)
		for _, text := range remedy.Rules {
			t.wanted[text] += group.Count
		}
	}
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
	case remedy.Risk.Has(risk.RunsAnything):
		return RunsAnything
	case !remedy.Recommendable():
		return Risky
	}
	return RuleHelps
}

// label names a kind of call: by the rule that settles it or would, else by its tool and cause.
func label(r *resolve.Resolution, call resolve.Call, verdict resolve.Verdict, remedy advise.Remedy) string {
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
func firstWords(command string) string {
	const mostWords = 3
	words := strings.SplitN(command, " ", mostWords+1)
	count := min(len(words), mostWords)
	for count > 1 && (strings.HasPrefix(words[count-1], "-") || !risk.EndsWithAction(words[:count])) {
		count--
	}
	if count < len(words) {
		return strings.Join(words[:count], " ") + " …"
	}
	return command
}

func (t *tally) add(key groupKey, group *Group) {
	known := t.groups[key]
	if known == nil {
		kept := *group
		t.groups[key] = &kept
		return
	}
	known.Risk |= group.Risk
	known.Count = known.Count + group.Count
	known.Refused = known.Refused + group.Refused
	known.Inferred = known.Inferred + group.Inferred
	if group.Example.Subject < known.Example.Subject { // the same example whichever worker came first
		known.Example = group.Example
		known.In = group.In
		known.Reason = group.Reason
	}
}

func (t *tally) merge(other *tally) {
	for key, group := range other.groups {
		t.add(key, group)
	}
	for text, count := range other.wanted {
		t.wanted[text] += count
	}
	maps.Copy(t.fired, other.fired)
	t.prompts = append(t.prompts, other.prompts...)
	t.refused = append(t.refused, other.refused...)
}

// propose takes the most wanted rules, drops any that would have approved part
// of a refused call, and counts by deciding again what the rest would have saved.
func (t *tally) propose(r *resolve.Resolution) (proposals []Proposal) {
	texts := slices.SortedFunc(maps.Keys(t.wanted),
		func(a, b string) int { return cmp.Or(t.wanted[b]-t.wanted[a], cmp.Compare(a, b)) })
	texts = texts[:min(len(texts), 8*maxProposals)]
	for settled := false; !settled; { // again, since one rule can hide another that also matches
		trial := r.Allowing(texts...)
		before := len(texts)
		for _, past := range t.refused {
			used := rulesUsed(trial.Decide(resolve.CallOf(past), r.SituationOf(past)))
			texts = slices.DeleteFunc(texts, func(text string) bool { return slices.Contains(used, text) })
		}
		settled = len(texts) == before
	}
	texts = texts[:min(len(texts), maxProposals)]
	trial := r.Allowing(texts...)
	saves := map[string]int{}
	for _, saved := range inParallel(t.prompts, func(saved *[]Proposal, past *session.PastCall) {
		if verdict := trial.Decide(resolve.CallOf(past), r.SituationOf(past)); verdict.Decision == resolve.Allow {
			for _, text := range rulesUsed(verdict) {
				*saved = append(*saved, Proposal{text, int(past.Count)})
			}
		}
	}) {
		for _, each := range saved {
			saves[each.Rule] += each.Saves
		}
	}
	for _, text := range texts {
		if saves[text] > 0 {
			proposals = append(proposals, Proposal{text, saves[text]})
		}
	}
	slices.SortStableFunc(proposals, func(a, b Proposal) int { return b.Saves - a.Saves })
	return proposals
}

func rulesUsed(verdict resolve.Verdict) (texts []string) {
	for _, used := range verdict.Rules {
		if used.List == settings.Allow && !slices.Contains(texts, used.Text) {
			texts = append(texts, used.Text)
		}
	}
	return texts
}

// A Replay is what a change would have done to past calls.
type Replay struct {
	Calls        int
	NoLongerAsk  int
	RunsRefused  int // calls that the user refused and that would now run unasked
	NewlyStopped int // calls that ran and would now ask or be denied
}

// Compare decides every past call before and after a change.
func Compare(before, after *resolve.Resolution, past *session.History) Replay {
	total := Replay{Calls: past.Total}
	for _, part := range inParallel(past.Calls, func(replay *Replay, past *session.PastCall) {
		call := resolve.CallOf(past)
		in := before.SituationOf(past)
		switch was, is := before.Decide(call, in).Decision, after.Decide(call, in).Decision; {
		case was == is:
		case is == resolve.Allow && past.Outcome == session.Refused:
			replay.RunsRefused += int(past.Count)
		case is == resolve.Allow && was == resolve.Ask:
			replay.NoLongerAsk += int(past.Count)
		case was == resolve.Allow:
			replay.NewlyStopped += int(past.Count)
		}
	}) {
		total.NoLongerAsk = total.NoLongerAsk + part.NoLongerAsk
		total.RunsRefused = total.RunsRefused + part.RunsRefused
		total.NewlyStopped = total.NewlyStopped + part.NewlyStopped
	}
	return total
}
