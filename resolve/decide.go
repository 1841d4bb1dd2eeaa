package resolve

import (
	"cmp"
	"slices"

	"permtui/layers"
	"permtui/layers/settings"
	"permtui/resolve/rule"
)

// A Situation is the state of the conversation that makes a call.
type Situation struct {
	Surface Surface
	Mode    settings.Mode // NoMode for the surface's starting mode
	Dir     string        // where the shell is; empty for the project
	// FirstCommand says that the conversation has run no shell command yet, so that its variables are not known.
	FirstCommand bool
	Unattended   bool // nobody is there to answer a prompt
	// OnThisMachine refuses a call to a shell that is not among [Resolution.Shells]. A question about rules leaves it
	// off, since their files may serve other machines too.
	OnThisMachine bool

	Skill    *layers.Extension // the skill or command that is running, or nil
	Subagent *layers.Extension // the subagent that makes the call, or nil
	Hooked   *HookAnswers      // what the hooks said, if they were run
}

// A judge decides one call.
type judge struct {
	matcher
	Situation
	call      *Call
	parsed    *parsedScript
	consulted []*Rule // the matcher fills it in

	// reviewed means that auto mode's classifier answers in place of a person.
	reviewed bool

	placement         Placement
	approvedBySandbox bool
	notContained      string
}

// Decide follows Claude Code's chain for one call.
func (r *Resolution) Decide(call Call, in Situation) Verdict {
	return r.Decider(in.Hooked.Rewriting(call))(in)
}

// Decider is Decide for one call in several situations, in which no hook rewrites it. It parses a command once.
func (r *Resolution) Decider(call Call) func(Situation) Verdict {
	parsed := &ParsedCall{Call: call}
	return func(in Situation) Verdict { return parsed.Decide(r, in) }
}

func (j *judge) decide(in Situation) Verdict {
	verdict := Verdict{Mode: cmp.Or(in.Mode, j.Mode)}
	if in.Subagent != nil {
		verdict.Mode = j.Mode
	}
	verdict.Reason, verdict.Parts = j.examine()
	verdict.Placement = j.placement
	verdict.NotContained = j.notContained
	verdict.Rules = j.consulted
	verdict.Decision, verdict.Unanswered = j.settle(verdict.Cause)
	verdict.ComesToPrompt = j.comesToPrompt(verdict.Cause)
	verdict.Reason = reasonGiven(verdict.Decision, verdict.Reason)
	for i := range verdict.Parts {
		part := &verdict.Parts[i]
		part.Decision, _ = j.settle(part.Cause)
		part.Reason = reasonGiven(part.Decision, part.Reason)
	}
	return verdict
}

// reasonGiven credits the mode where a call runs in spite of the reason that was found.
func reasonGiven(decision Decision, found Reason) Reason {
	if decision == Allow && !found.Cause.Runs() {
		return Reason{Cause: ByMode}
	}
	return found
}

func (r *Resolution) newJudge(call *Call, in Situation) *judge {
	if in.Skill != nil {
		r = r.InSkill(in.Skill)
	}
	j := &judge{call: call}
	j.matcher = matcher{Resolution: r, counts: j.inForce, matched: &j.consulted}
	j.enter(in)
	return j
}

// enter puts the judge in a situation, with its defaults filled in.
func (j *judge) enter(in Situation) {
	start := j.Starts[in.Surface].Intended()
	in.Mode = cmp.Or(in.Mode, start, settings.Manual)
	in.Dir = cmp.Or(in.Dir, j.Stack.Project)
	bypassOnOffer := j.Stack.Launch.OffersSkip || start == settings.Bypass
	if in.Mode == settings.Plan && in.Surface == Terminal && bypassOnOffer && j.LockOn(settings.Bypass) == nil {
		in.Mode = settings.Bypass // with bypass on offer, a terminal's plan mode enforces nothing
	}
	conversation := in.Mode
	if in.Subagent != nil {
		in.Mode = j.ModeIn(in.Subagent, conversation)
	}
	j.Situation = in
	// A subagent's own plan mode has no classifier. Recorded: "A mode plan".
	plansThroughout := in.Mode == settings.Plan && conversation == settings.Plan
	j.reviewed = in.Mode == settings.Auto || plansThroughout && j.AutoDuringPlan()
}

func (j *judge) inForce(candidate *Rule) bool {
	return j.Counts(candidate) && (!j.Suspends(candidate) || !j.reviewed)
}

// InForce reports whether a rule counts in a situation.
func (r *Resolution) InForce(of *Rule, in Situation) bool { return r.newJudge(&Call{}, in).inForce(of) }

// Suspends reports whether a rule is set aside wherever the classifier reviews calls.
func (r *Resolution) Suspends(of *Rule) bool {
	if of.List != settings.Allow {
		return false
	}
	isSkills := of.File.Format == layers.Markdown // Recorded: "skill rule in auto".
	return of.Suspended() || rule.IsShell(of.Tool) && (isSkills || r.SwitchedOn(settings.ClassifyAllShell) != nil)
}

// hosted reports whether prompts go to someone's app through the SDK, where
// recent releases are stricter. Anthropic's own apps are exempt.
func (j *judge) hosted() bool {
	return j.hasHost() && j.placement != Sandboxed && j.Shell().HostsApproveSyntax
}

func (j *judge) inPlan() bool { return j.Mode == settings.Plan }

func (j *judge) acceptsEdits() bool { return j.Mode == settings.AcceptEdits || j.Mode == settings.Auto }

func (j *judge) hasHost() bool { return j.Surface == Headless && !j.isUnattended() }

func (j *judge) isUnattended() bool { return j.Unattended || j.Stack.Launch.Unattended() }

// AutoDuringPlan reports whether the classifier also reviews calls in plan mode.
func (r *Resolution) AutoDuringPlan() bool {
	hasAuto := r.LockOn(settings.Auto) == nil && !r.modelLacksAuto
	return hasAuto && !slices.ContainsFunc(r.Stack.Files, func(f *layers.File) bool {
		setting := f.Switches[settings.AutoDuringPlan]
		return f.State == layers.Loaded && f.Layer != layers.Project && setting.Set && !setting.On
	})
}

// settle is the mode's answer to a cause.
func (j *judge) settle(cause Cause) (decision Decision, unanswered bool) {
	// Where the classifier stands in for a person, these two causes leave nobody to ask.
	reviewerCannotAsk := j.reviewed && (cause == HostSyntax || cause == Critical && j.Surface == Headless)
	switch {
	case cause.Runs(), j.Mode == settings.Bypass && !cause.HoldsInBypass():
		return Allow, false
	case cause.Refuses():
		return Deny, false
	case j.reviewed && j.classifierJudges(cause):
		return Classifier, false
	case cause == HookAsks && !j.isUnattended(): // even in don't-ask mode
		return Ask, false
	case reviewerCannotAsk, j.nobodyAnswers():
		return Deny, true
	}
	return Ask, false
}

func (j *judge) classifierJudges(cause Cause) bool {
	if cause == Critical {
		return !j.Shell().CriticalRemovalAsks
	}
	return !cause.HoldsInBypass() && cause != PlanHolds && cause != HostSyntax && cause != NetworkShare
}

func (j *judge) nobodyAnswers() bool {
	return j.isUnattended() || j.Mode == settings.DontAsk || j.SwitchedOn(settings.DenyPrompts) != nil
}

// InEveryMode decides a call once in each mode, loosest first.
func (r *Resolution) InEveryMode(call Call, in Situation) (decisions [len(settings.Modes)]Decision) {
	decide := r.Decider(in.Hooked.Rewriting(call))
	for i, mode := range settings.Modes {
		in.Mode = mode
		decisions[i] = decide(in).Decision
	}
	return decisions
}
