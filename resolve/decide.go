package resolve

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"permtui/layers"
	"permtui/resolve/rule"
)

// A Situation is the state of the conversation that makes a call.
type Situation struct {
	Surface    Surface
	Mode       layers.Mode // NoMode for the surface's starting mode
	Dir        string      // where the shell is; empty for the project
	Unattended bool        // nobody is there to answer a prompt
}

// A judge decides one call.
type judge struct {
	matcher
	Situation
	call      *Call
	consulted []*Rule

	// reviewed means that auto mode's classifier answers in place of a person.
	reviewed bool
	// askedSituation says that examining the call asked about the mode or the surface.
	// If it did not, its cause holds in every mode. So examine asks only through the methods that set this.
	askedSituation bool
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
		if part.Decision, _ = j.settle(part.Cause); part.Decision == Allow && !part.Cause.Runs() {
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
	in.Mode = cmp.Or(in.Mode, start, layers.Manual)
	in.Dir = cmp.Or(in.Dir, j.Stack.Project)
	bypassOnOffer := j.Stack.Launch.OffersSkip || start == layers.Bypass
	if in.Mode == layers.Plan && in.Surface == Terminal && bypassOnOffer && j.LockOn(layers.Bypass) == nil {
		in.Mode = layers.Bypass // with bypass on offer, a terminal's plan mode enforces nothing
	}
	j.Situation = in
	j.reviewed = in.Mode == layers.Auto || in.Mode == layers.Plan && j.autoDuringPlan()
}

func (j *judge) isReviewed() bool {
	j.askedSituation = true
	return j.reviewed
}

func (j *judge) inPlan() bool {
	j.askedSituation = true
	return j.Mode == layers.Plan
}

func (j *judge) acceptsEdits() bool {
	j.askedSituation = true
	return j.Mode == layers.AcceptEdits || j.Mode == layers.Auto
}

func (j *judge) inForce(candidate *Rule) bool {
	return j.Resolution.counts(candidate) && (!j.suspends(candidate) || !j.isReviewed())
}

// suspends reports whether a rule is set aside wherever the classifier reviews calls.
func (r *Resolution) suspends(of *Rule) bool {
	if of.List != layers.Allow {
		return false
	}
	return of.Suspended() || of.Tool == rule.Bash && r.SwitchedOn(layers.ClassifyAllShell) != nil
}

// hosted reports whether prompts go to someone's app through the SDK, where
// recent releases are stricter. Anthropic's own apps are exempt.
func (j *judge) hosted() bool {
	j.askedSituation = true
	return j.Surface == Headless && !j.Unattended && !j.Stack.Launch.Unattended() && j.Stack.Release >= hostsApproveFancySyntax
}

func (r *Resolution) autoDuringPlan() bool {
	return r.LockOn(layers.Auto) == nil && !slices.ContainsFunc(r.Stack.Files, func(f *layers.File) bool {
		setting := f.Switches[layers.AutoDuringPlan]
		return f.State == layers.Loaded && f.Layer != layers.Project && setting.Set && !setting.On
	})
}

// settle is the mode's answer to a cause.
func (j *judge) settle(cause Cause) (decision Decision, unanswered bool) {
	switch insists := cause >= AskRule; {
	case cause.Runs(), j.Mode == layers.Bypass && !insists:
		return Allow, false
	case cause >= DenyRule:
		return Deny, false
	case j.reviewed && cause == HostSyntax:
		return Deny, true
	case j.reviewed && cause == Critical && j.Stack.Release < criticalRemovalTimed, j.reviewed && !insists && cause != PlanHolds:
		return Classifier, false
	case j.reviewed && cause == Critical && j.Surface == Headless:
		return Deny, true
	case j.Mode == layers.DontAsk || j.Unattended || j.Stack.Launch.Unattended() || j.SwitchedOn(layers.DenyPrompts) != nil:
		return Deny, true
	}
	return Ask, false
}

func (j *judge) examine() (Reason, []Part) {
	tool := j.call.Tool
	if launch := &j.Stack.Launch; launch.Tools != nil && !rule.IsMCP(tool) && !slices.Contains(launch.Tools, tool) ||
		launch.Restricted && launch.Tools == nil && (tool == rule.Bash || tool == rule.PowerShell || tool == rule.WebFetch) {
		return Reason{Cause: ToolRemoved}, nil
	}
	if denied := j.tool(layers.Deny, j.call); denied != nil && tool != "EndConversation" {
		if denied.Form == rule.WholeTool {
			return Reason{Cause: ToolRemoved, Rule: denied}, nil
		}
		return Reason{Cause: DenyRule, Rule: denied}, nil
	}
	var reason Reason
	var parts []Part
	switch {
	case tool == rule.Bash || tool == rule.Monitor:
		reason, parts = j.examineShell()
	case tool == rule.PowerShell:
		reason, parts = j.examinePowerShell()
	case rule.PathFamily(tool) == rule.Read:
		reason = j.examineRead(j.absolute(j.Dir, j.call.Subject))
	case rule.PathFamily(tool) == rule.Edit:
		reason = j.examineEdit(j.absolute(j.Dir, j.call.Subject))
	case tool == rule.WebFetch:
		reason = j.examineFetch()
	default:
		reason = j.examineNamed()
	}
	return j.withWholeTool(reason), parts
}

// withWholeTool lets a rule for the whole tool have its say, after the tool's own checks.
func (j *judge) withWholeTool(reason Reason) Reason {
	if reason.Cause >= DenyRule {
		return reason
	}
	if asked := j.tool(layers.Ask, j.call); asked != nil {
		return Reason{Cause: AskRule, Rule: asked}
	}
	if reason.Cause.Runs() || reason.Cause >= Background {
		return reason
	}
	allows := j.matcher
	if reason.Cause == Outside && rule.PathFamily(j.call.Tool) != "" {
		// For a file tool, allow reads (*) as a path, which reaches no further than the project.
		allows = j.only(func(r *Rule) bool { return r.Spec == "" })
	}
	if allowed := allows.tool(layers.Allow, j.call); allowed != nil {
		return Reason{Cause: AllowRule, Rule: allowed}
	}
	return reason
}

// byRule asks the three lists in order.
func byRule(find func(layers.List) *Rule) (Reason, bool) {
	for list, cause := range [...]Cause{layers.Deny: DenyRule, layers.Ask: AskRule, layers.Allow: AllowRule} {
		if found := find(layers.List(list)); found != nil {
			return Reason{Cause: cause, Rule: found}, true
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
	reason, ruled := byRule(func(list layers.List) *Rule { return j.host(list, host) })
	if !ruled && isDocsSite(host, j.call.Subject) {
		return Reason{Cause: DocsSite}
	}
	return reason
}

func (j *judge) examineNamed() Reason {
	tool := j.call.Tool
	name, _, _ := strings.Cut(j.call.Subject, " ")
	reason, ruled := byRule(func(list layers.List) *Rule { return j.anyForm(list, tool, []string{name, j.call.Subject}) })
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
