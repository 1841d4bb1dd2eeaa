package history

import (
	"cmp"
	"maps"
	"slices"

	"permtui/layers/redact"
	"permtui/layers/session"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/needs"
	"permtui/resolve/rule"
)

// A Forecast is what the past calls would bring if they were made again under some settings.
type Forecast struct {
	// The prompts: about the calls themselves, about the hosts that they reach, and to try them outside the sandbox.
	Calls, Hosts, Retries int
	// Reviews go to auto mode's classifier.
	Reviews int
	// Stopped are denied, or fail in the sandbox with no way out.
	Stopped int
	// Causes counts the prompts and the stopped calls by what brings them about.
	Causes map[redact.Text]int
	// Needs counts the calls that lack each.
	Needs map[needs.Need]int
}

// Prompts is all that a person would be asked.
func (f *Forecast) Prompts() int { return f.Calls + f.Hosts + f.Retries }

// A fate is what becomes of one call.
type fate struct {
	decision resolve.Decision
	cause    redact.Text
	lack     needs.Lack
	retry    resolve.Decision // if it fails in the sandbox
}

// ForecastOf replays the past calls in a mode, or with NoMode as [SituationToday] says.
// It counts a retry only where the command shows what it lacks.
func ForecastOf(r *resolve.Resolution, mode settings.Mode, project *needs.Project, past *session.History) *Forecast {
	r = r.AsTrusted().ForReplay()
	situationOf := func(call *session.PastCall) resolve.Situation {
		in := SituationToday(r, call)
		in.Mode = cmp.Or(mode, in.Mode)
		return in
	}
	judge := func(call *session.PastCall) fate { return fateOf(r, project, call, situationOf(call)) }
	f := &Forecast{Causes: map[redact.Text]int{}, Needs: map[needs.Need]int{}}
	hosts := map[string][]*session.PastCall{}
	replay(past.Calls, judge, func(call *session.PastCall, each fate) {
		count := int(call.Count)
		f.count(each.decision, &f.Calls, each.cause, count)
		if each.decision == resolve.Deny || call.Outcome == session.Refused {
			return
		}
		for _, need := range each.lack.Needs {
			f.Needs[need] += count
			if need.List == settings.Domains && each.lack.WhyItFails() == "" {
				hosts[need.Value] = append(hosts[need.Value], call)
			}
		}
		if why := each.lack.WhyItFails(); why != "" {
			f.count(each.retry, &f.Retries, why, count)
		}
	})
	// A yes to a host lasts for the conversation. Recorded: "network …".
	for name, calls := range hosts {
		decision := r.DecideHost(name, situationOf(calls[0]).Mode)
		f.count(decision, &f.Hosts, "reaching "+redact.Show(name), session.CountConversations(calls))
	}
	return f
}

func (f *Forecast) count(decision resolve.Decision, prompts *int, cause redact.Text, count int) {
	switch decision {
	case resolve.Allow:
		return
	case resolve.Classifier:
		f.Reviews += count
		return
	case resolve.Ask:
		*prompts += count
	case resolve.Deny:
		f.Stopped += count
	}
	f.Causes[cause] += count
}

func fateOf(r *resolve.Resolution, project *needs.Project, past *session.PastCall, in resolve.Situation) fate {
	call := resolve.CallOf(past)
	call.Input = "" // a retry is first judged as the attempt before it
	verdict := r.Decide(call, in)
	if verdict.Cause == resolve.NeedsPerson { // a question to the user, which no setting ends
		return fate{}
	}
	found := fate{decision: verdict.Decision, lack: project.Lacking(r, &verdict, in.Dir), retry: resolve.Deny}
	if past.IsRetry { // its first attempt is among the calls too
		return retryFate(r, call, in, &found.lack)
	}
	if verdict.Decision == resolve.Ask || verdict.Decision == resolve.Deny {
		found.cause = causeOf(call, &verdict)
	}
	if found.lack.WhyItFails() != "" && r.Sandbox.AllowsRetry.On {
		found.retry = r.Decide(call.Retrying(), in).Decision
	}
	return found
}

// retryFate counts a retry that was really made, unless its first attempt already accounts for one.
func retryFate(r *resolve.Resolution, call resolve.Call, in resolve.Situation, lack *needs.Lack) fate {
	if lack.WhyItFails() != "" || !r.Sandbox.Runs() {
		return fate{}
	}
	found := fate{lack: needs.Lack{Obstacle: "commands that left the sandbox before"}, retry: resolve.Deny}
	if r.Sandbox.AllowsRetry.On {
		found.retry = r.Decide(call.Retrying(), in).Decision
	}
	return found
}

func causeOf(call resolve.Call, verdict *resolve.Verdict) redact.Text {
	switch {
	case verdict.Rule != nil && verdict.Rule.List != settings.Allow:
		return verdict.Rule.Shown()
	case verdict.NotContained != "":
		return "commands that Claude Code cannot read with certainty"
	case verdict.Parts != nil:
		return "commands"
	case rule.PathFamily(call.Tool) == rule.Edit:
		return "edits"
	}
	return redact.Show(call.Tool)
}

// Commonest lists the causes that are more frequent than in another forecast, by that difference. other may be nil.
func (f *Forecast) Commonest(other *Forecast) []redact.Text {
	excess := func(cause redact.Text) int {
		if other == nil {
			return f.Causes[cause]
		}
		return f.Causes[cause] - other.Causes[cause]
	}
	causes := slices.SortedFunc(maps.Keys(f.Causes), func(a, b redact.Text) int {
		return cmp.Or(excess(b)-excess(a), cmp.Compare(a, b))
	})
	return slices.DeleteFunc(causes, func(cause redact.Text) bool { return excess(cause) <= 0 })
}
