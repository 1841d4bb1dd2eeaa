package resolve

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"permtui/layers"
	"permtui/layers/release"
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
}

// A judge decides one call.
type judge struct {
	matcher
	Situation
	call      *Call
	consulted []*Rule

	// reviewed means that auto mode's classifier answers in place of a person.
	reviewed bool
	// dependsOnSituation says that examining the call asked about the mode or the surface.
	// If it did not, its cause holds in every mode. So examine asks only through the methods that set this.
	dependsOnSituation bool
}

// Decide follows Claude Code's chain for one call.
func (r *Resolution) Decide(call Call, in Situation) Verdict {
	j := r.newJudge(&call, in)
	verdict := Verdict{Mode: cmp.Or(in.Mode, j.Mode)}
	verdict.Reason, verdict.Parts = j.examine()
	verdict.Rules = j.consulted
	verdict.Decision, verdict.Unanswered = j.settle(verdict.Cause)
	if verdict.Decision == Allow && !verdict.Cause.Runs() {
		verdict.Reason = Reason{Cause: ByMode}
	}
	for i := range verdict.Parts {
		part := &verdict.Parts[i]
		part.Decision, _ = j.settle(part.Cause)
		if part.Decision == Allow && !part.Cause.Runs() {
			part.Reason = Reason{Cause: ByMode}
		}
	}
	return verdict
}

func (r *Resolution) newJudge(call *Call, in Situation) *judge {
	j := &judge{call: call}
	j.matcher = matcher{r, j.inForce, &j.consulted}
	j.enter(in)
	return j
}

// enter puts the judge in a situation, with its defaults filled in.
func (j *judge) enter(in Situation) {
	start := j.Starts[in.Surface].Mode
	in.Mode = cmp.Or(in.Mode, start, settings.Manual)
	in.Dir = cmp.Or(in.Dir, j.Stack.Project)
	bypassOnOffer := j.Stack.Launch.OffersSkip || start == settings.Bypass
	if in.Mode == settings.Plan && in.Surface == Terminal && bypassOnOffer && j.LockOn(settings.Bypass) == nil {
		in.Mode = settings.Bypass // with bypass on offer, a terminal's plan mode enforces nothing
	}
	j.Situation = in
	j.reviewed = in.Mode == settings.Auto || in.Mode == settings.Plan && j.autoDuringPlan()
}

func (j *judge) isReviewed() bool {
	j.dependsOnSituation = true
	return j.reviewed
}

func (j *judge) inPlan() bool {
	j.dependsOnSituation = true
	return j.Mode == settings.Plan
}

func (j *judge) acceptsEdits() bool {
	j.dependsOnSituation = true
	return j.Mode == settings.AcceptEdits || j.Mode == settings.Auto
}

func (j *judge) inForce(candidate *Rule) bool {
	return j.Resolution.counts(candidate) && (!j.suspends(candidate) || !j.isReviewed())
}

// InForce reports whether a rule counts in a situation.
func (r *Resolution) InForce(of *Rule, in Situation) bool { return r.newJudge(&Call{}, in).inForce(of) }

// suspends reports whether a rule is set aside wherever the classifier reviews calls.
func (r *Resolution) suspends(of *Rule) bool {
	if of.List != settings.Allow {
		return false
	}
	return of.Suspended() || of.Tool == rule.Bash && r.SwitchedOn(settings.ClassifyAllShell) != nil
}

// hosted reports whether prompts go to someone's app through the SDK, where
// recent releases are stricter. Anthropic's own apps are exempt.
func (j *judge) hosted() bool {
	j.dependsOnSituation = true
	attended := !j.Unattended && !j.Stack.Launch.Unattended()
	return j.Surface == Headless && attended && j.Stack.Release >= release.HostsApproveSyntax
}

func (r *Resolution) autoDuringPlan() bool {
	return r.LockOn(settings.Auto) == nil && !slices.ContainsFunc(r.Stack.Files, func(f *layers.File) bool {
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
	case reviewerCannotAsk, j.nobodyAnswers():
		return Deny, true
	}
	return Ask, false
}

func (j *judge) classifierJudges(cause Cause) bool {
	if cause == Critical {
		return j.Stack.Release < release.CriticalRemovalAsks
	}
	return !cause.HoldsInBypass() && cause != PlanHolds && cause != HostSyntax
}

func (j *judge) nobodyAnswers() bool {
	unattended := j.Unattended || j.Stack.Launch.Unattended()
	return unattended || j.Mode == settings.DontAsk || j.SwitchedOn(settings.DenyPrompts) != nil
}

// launchRemoves reports whether the launch flags leave a tool out.
func (j *judge) launchRemoves(tool string) bool {
	launch := &j.Stack.Launch
	if launch.Tools != nil {
		return !rule.IsMCP(tool) && !slices.Contains(launch.Tools, tool)
	}
	return launch.Restricted && (tool == rule.Bash || tool == rule.PowerShell || tool == rule.WebFetch)
}

func (j *judge) examine() (Reason, []Part) {
	tool := j.call.Tool
	if j.launchRemoves(tool) {
		return Reason{Cause: ToolRemoved}, nil
	}
	if denied := j.tool(settings.Deny, j.call); denied != nil && tool != "EndConversation" {
		if denied.Form == rule.WholeTool {
			return Reason{Cause: ToolRemoved, Rule: denied}, nil
		}
		return Reason{Cause: DenyRule, Rule: denied}, nil
	}
	var reason Reason
	var parts []Part
	switch {
	case tool == rule.Bash || tool == rule.Monitor:
		reason, parts = j.newShellJudge().examine()
	case tool == rule.PowerShell:
		reason, parts = j.examinePowerShell()
	case rule.PathFamily(tool) == rule.Read:
		reason = j.examineRead(j.Absolute(j.Dir, j.call.Subject))
	case rule.PathFamily(tool) == rule.Edit:
		reason = j.examineEdit(j.Absolute(j.Dir, j.call.Subject))
	case tool == rule.WebFetch:
		reason = j.examineFetch()
	default:
		reason = j.examineNamed()
	}
	return j.withWholeTool(reason), parts
}

// withWholeTool lets a rule for the whole tool count, after the tool's own checks.
func (j *judge) withWholeTool(reason Reason) Reason {
	if reason.Cause.Refuses() {
		return reason
	}
	if asked := j.tool(settings.Ask, j.call); asked != nil {
		return Reason{Cause: AskRule, Rule: asked}
	}
	if reason.Cause.Runs() || reason.Cause.OutranksAllows() {
		return reason
	}
	allows := j.matcher
	if reason.Cause == Outside && rule.PathFamily(j.call.Tool) != "" {
		// For a file tool, allow reads (*) as a path, which reaches no further than the project.
		allows = j.only(func(r *Rule) bool { return r.Spec == "" })
	}
	if allowed := allows.tool(settings.Allow, j.call); allowed != nil {
		return Reason{Cause: AllowRule, Rule: allowed}
	}
	return reason
}

// byRule asks the three lists in order.
func byRule(find func(settings.List) *Rule) (Reason, bool) {
	causes := [...]Cause{settings.Deny: DenyRule, settings.Ask: AskRule, settings.Allow: AllowRule}
	for _, list := range settings.Lists {
		if found := find(list); found != nil {
			return Reason{Cause: causes[list], Rule: found}, true
		}
	}
	return Reason{Cause: NoRule}, false
}

// Host is the lower-case host of a WebFetch call, or empty.
func (c Call) Host() string {
	address, err := url.Parse(c.Subject)
	if err != nil {
		return ""
	}
	return strings.ToLower(strings.TrimSuffix(address.Hostname(), "."))
}

func (j *judge) examineFetch() Reason {
	host := j.call.Host()
	reason, ruled := byRule(func(list settings.List) *Rule { return j.host(list, host) })
	if !ruled && isDocsSite(host, j.call.Subject) {
		return Reason{Cause: DocsSite}
	}
	return reason
}

func (j *judge) examineNamed() Reason {
	tool := j.call.Tool
	name, _, _ := strings.Cut(j.call.Subject, " ")
	reason, ruled := byRule(
		func(list settings.List) *Rule { return j.anyForm(list, tool, []string{name, j.call.Subject}) })
	switch {
	case ruled:
		return reason
	case tool == "AskUserQuestion" || tool == "ExitPlanMode":
		return Reason{Cause: NeedsPerson}
	case rule.IsFree(tool):
		return Reason{Cause: FreeTool}
	case rule.IsMCP(tool) && j.inPlan():
		return Reason{Cause: PlanHolds}
	}
	return reason
}
