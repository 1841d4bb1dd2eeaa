package history

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"permtui/layers/redact"
	"permtui/layers/session"
	"permtui/resolve"
	"permtui/resolve/advise"
	"permtui/resolve/parallel"
	"permtui/resolve/programs"
	"permtui/resolve/rule"
)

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
	Ended                // it runs today
	Wanted               // an ask rule wants the prompt
	NoRuleHelps          // a built-in check
	RunsAnything         // a rule would have to allow an interpreter
	Risky                // a rule would admit something else that permtui does not recommend
	WasRefused
	Denied   // by a rule, or because today's mode asks nobody
	Reviewed // by auto mode's classifier, in the place of a person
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
		Denied:       "is denied today",
		Reviewed:     "goes to review today",
	}[o]
}

// A kind is the calls that are stopped in the same way. Drafting a rule and masking take far longer than deciding,
// so they are done for one example of each kind.
type kind struct {
	Group
	example *session.PastCall
	verdict *resolve.Verdict // on the example
}

type kinds map[likeness]*kind

// A likeness is the same for calls that would get the same label and advice.
type likeness struct {
	tool     string
	outcome  session.Outcome
	decision resolve.Decision
	cause    resolve.Cause
	rule     *resolve.Rule
	// subject is that of a call that has no commands, or else the action of the first that is stopped.
	subject, decisive string
	files             string // that stop the commands
	risk              programs.Risk
}

func likenessOf(call *Replayed, verdict *resolve.Verdict) likeness {
	like := likeness{
		tool: call.Tool, outcome: call.Outcome, decision: verdict.Decision, cause: verdict.Cause, rule: verdict.Rule,
	}
	switch {
	case verdict.Rule != nil:
		return like
	case len(verdict.Parts) == 0:
		like.subject = call.Subject
		return like
	}
	like.decisive = actionWords(decisivePart(verdict).Text)
	for _, part := range verdict.Parts {
		if part.Cause.Runs() || !verdict.Cause.YieldsToNarrowAllow() && verdict.Cause != resolve.LeavesSandbox {
			continue
		}
		if like.subject == "" {
			like.subject = cmp.Or(programs.ActionOf(part.Program), "…")
		}
		if like.files += part.Path; !part.Approved {
			like.risk |= programs.OfSimpleCommand(part.Program)
		}
	}
	return like
}

// decisivePart is the first command that is stopped for the same cause as its line, or else the first of all.
func decisivePart(verdict *resolve.Verdict) *resolve.Part {
	at := slices.IndexFunc(verdict.Parts, func(part resolve.Part) bool { return part.Cause == verdict.Cause })
	return &verdict.Parts[max(at, 0)]
}

func (k kinds) add(key likeness, call *session.PastCall, verdict *resolve.Verdict) *kind {
	if k[key] == nil {
		k[key] = &kind{example: call, verdict: verdict}
	}
	found := k[key]
	found.Count += int(call.Count)
	if isPlainer(call.Subject, found.example.Subject) {
		found.example, found.verdict = call, verdict
	}
	return found
}

// isPlainer picks the same example in whatever order the calls come.
func isPlainer(subject, other string) bool {
	return cmp.Or(len(subject)-len(other), strings.Compare(subject, other)) < 0
}

// groups drafts the rules for each kind's example, and joins those that come to the same label and outlook.
func (k kinds) groups(r *resolve.Resolution, situation func(*session.PastCall) resolve.Situation) groups {
	all := groups{}
	for _, group := range parallel.Map(slices.Collect(maps.Values(k)), func(each *kind) Group {
		group := each.Group
		group.Example, group.In = resolve.CallOf(each.example), situation(each.example)
		verdict := *each.verdict
		remedy := advise.DraftRemedy(r, group.Example, verdict, advise.AndSimilar)
		group.Label, group.Outlook = label(r, group.Example, verdict, remedy), outlookOf(each.example, verdict, remedy)
		group.Risk, group.Reason = remedy.Risk, verdict.Reason
		return group
	}) {
		all.add(group)
	}
	return all
}

// A promptLog gathers the calls that asked.
type promptLog struct {
	*resolve.Resolution
	kinds kinds
}

func newPromptLog(r *resolve.Resolution) *promptLog { return &promptLog{r, kinds{}} }

func (l *promptLog) observe(call *Replayed) func() {
	isInferred := call.Outcome == session.Unrecorded && call.Then(l.Resolution).Decision == resolve.Ask
	verdict := call.Today(l.Resolution)
	if !call.Outcome.Prompted() && !isInferred || verdict.Cause == resolve.NeedsPerson {
		return nil
	}
	key := likenessOf(call, verdict)
	return func() {
		switch found := l.kinds.add(key, call.PastCall, verdict); {
		case isInferred:
			found.Inferred += int(call.Count)
		case call.Outcome == session.Refused:
			found.Refused += int(call.Count)
		}
	}
}

func (l *promptLog) groups() groups {
	return l.kinds.groups(l.Resolution, func(call *session.PastCall) resolve.Situation {
		return SituationToday(l.Resolution, call)
	})
}

func outlookOf(past *session.PastCall, verdict resolve.Verdict, remedy advise.Remedy) Outlook {
	switch {
	case past.Outcome == session.Refused:
		return WasRefused
	case verdict.Decision == resolve.Allow:
		return Ended
	case verdict.Decision == resolve.Deny:
		return Denied
	case verdict.Decision == resolve.Classifier:
		return Reviewed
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
	// A rule for one very command says nothing of the others of its kind.
	namesKind := remedy.Recommendable() && (verdict.Parts == nil || strings.HasSuffix(remedy.Rules[0], "*)"))
	switch {
	case verdict.Rule != nil:
		return verdict.Rule.Shown()
	case verdict.Cause == resolve.ToolRemoved:
		return redact.Show(call.Tool)
	case namesKind && verdict.Cause != resolve.Unchecked:
		return redact.Show(remedy.Rules[0])
	case rule.PathFamily(call.Tool) == rule.Edit && verdict.Cause == resolve.ByMode:
		return "edits"
	case len(verdict.Parts) == 0:
		return call.Shown(r.Stack)
	}
	command := redact.PartsOf(call.Subject)(decisivePart(&verdict).Text)
	if words := actionWords(string(command)); words != string(command) || verdict.Cause == resolve.Compound {
		return redact.Verbatim(words) + " …"
	}
	return command
}

// actionWords is a command's program with its subcommands, if the table knows them.
func actionWords(command string) string {
	const mostWords = 3
	words := strings.SplitN(command, " ", mostWords+1)
	count := min(len(words), mostWords)
	for count > 1 && (strings.HasPrefix(words[count-1], "-") || !programs.EndsWithAction(words[:count])) {
		count--
	}
	return strings.Join(words[:count], " ")
}

type groupKey struct {
	label   redact.Text
	outlook Outlook
}

// groups holds the prompts by their label and outlook.
type groups map[groupKey]*Group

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
	if isPlainer(group.Example.Subject, known.Example.Subject) {
		known.Example = group.Example
		known.In = group.In
		known.Reason = group.Reason
	}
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
