package resolve

import (
	"cmp"
	"slices"
	"strings"

	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve/rule"
	"permtui/resolve/shell"
)

func (s *shellJudge) examineCommand(command *shell.Command) Part {
	part := Part{Text: command.Text(), Command: command, Shell: BashTool, Program: command}
	if s.isDropped(command) {
		part.Reason = Reason{Cause: ReadOnly}
		part.Approved = true
		return part
	}
	forms := s.restrictedForms(command)
	if denied := s.anyForm(settings.Deny, rule.Bash, forms); denied != nil && !s.exactAskComesFirst(forms) {
		part.Reason = Reason{Cause: DenyRule, Rule: denied}
		return part
	}
	if s.Opaque == "" {
		part.Reason, part.byRedirect = s.examineFiles(command)
		if part.Cause == DenyRule {
			return part
		}
	}
	if objection, objects := s.objection(command, forms); objects {
		part.Reason = objection
		return part
	}
	approval := s.approval(command)
	part.Approved = approval.Cause.Runs()
	if part.Cause.Runs() || approval.Cause.graverThan(part.Cause) {
		part.Reason = approval
	}
	return part
}

// restrictedForms lists the spellings of a command that the deny and ask rules are held against.
func (s *shellJudge) restrictedForms(command *shell.Command) []string {
	if !s.hasRuleFor(settings.Deny, rule.Bash) && !s.hasRuleFor(settings.Ask, rule.Bash) {
		return nil
	}
	if s.Opaque == "" && len(s.Commands) > 1 && !s.HasPipe() && len(command.Words) == 0 && command.Redirects == nil {
		return nil // an assignment is no command to a rule. Recorded: VERSION=$(cat VERSION), in "random 2/145".
	}
	forms := s.denyForms(command)
	namesHome := len(forms) > 1 && strings.Contains(forms[0], "$HOME") && !strings.Contains(forms[len(forms)-1], "$HOME")
	if namesHome && s.exactCommand(settings.Deny, forms[0]) == nil {
		forms = forms[1:] // a wildcard rule sees only the folder. Recorded: "home in a denied command".
	}
	return command.WithTime(forms)
}

// objection finds a reason to ask that no allow rule for the command answers.
func (s *shellJudge) objection(command *shell.Command, forms []string) (Reason, bool) {
	if asked := s.anyForm(settings.Ask, rule.Bash, forms); asked != nil {
		return Reason{Cause: AskRule, Rule: asked}, true
	}
	if what := s.criticalRemoval(command); what != "" {
		return Reason{Cause: Critical, Obstacle: what}, true
	}
	if s.SwitchedOn(settings.BlockReads) != nil && command.HidesReads() {
		return Reason{Cause: BlockedRead, Blocker: redact.Name(settings.BlockReads)}, true
	}
	unchecked := cmp.Or(s.Opaque, command.WhyUnchecked())
	return Reason{Cause: Unchecked, Obstacle: unchecked}, unchecked != ""
}

// exactAskComesFirst reports whether an ask rule beats the deny: Claude Code tries all exact rules before any wildcard.
func (s *shellJudge) exactAskComesFirst(forms []string) bool {
	exactly := func(list settings.List) bool {
		return slices.ContainsFunc(forms, func(form string) bool { return s.exactCommand(list, form) != nil })
	}
	deniesComeFirst := s.placement == Sandboxed                     // Recorded: "exact ask against a deny, sandbox".
	isFed := slices.ContainsFunc(forms, s.Shell().StartsWithFeeder) // Recorded: "exact ask behind xargs with options".
	return s.Opaque == "" && !deniesComeFirst && !isFed && exactly(settings.Ask) && !exactly(settings.Deny)
}

// approval looks for anything that lets a command run, once its files have passed.
func (s *shellJudge) approval(command *shell.Command) Reason {
	if command.FeedsReader() && (s.restrictsReads(settings.Deny) || s.restrictsReads(settings.Ask)) {
		namesXargs := s.only(func(r *Rule) bool { return s.Shell().StartsWithFeeder(r.Key) })
		if allowed := namesXargs.anyForm(settings.Allow, rule.Bash, command.AllowForms()); allowed != nil {
			return Reason{Cause: AllowRule, Rule: allowed}
		}
		return Reason{Cause: NoRule, Obstacle: "what xargs reads cannot be checked against the Read rules"}
	}
	if allowed := s.allowRuleFor(command); allowed != nil {
		return Reason{Cause: AllowRule, Rule: allowed}
	}
	assigns := len(command.Words) == 0 && len(command.Assigns) == 1
	if assigns && (len(s.Commands) > 1 || !strings.ContainsAny(command.Assigns[0].Raw, `"'`)) {
		return Reason{Cause: Assignment}
	}
	switch readOnly, edit := s.isReadOnly(command) || assigns, command.IsEdit() && s.acceptsEdits(); {
	case (readOnly || edit) && s.HostMustApprove != "" && s.hosted():
		return Reason{Cause: HostSyntax, Obstacle: s.HostMustApprove}
	case readOnly:
		return Reason{Cause: ReadOnly}
	case edit:
		return Reason{Cause: ByMode}
	}
	return Reason{Cause: NoRule}
}

func (s *shellJudge) allowRuleFor(command *shell.Command) *Rule {
	if !s.hasRuleFor(settings.Allow, rule.Bash) {
		return nil
	}
	forms := command.AllowForms()
	if len(s.Commands) == 1 && len(command.Assigns) == 0 {
		forms = command.WithTime(forms)
	}
	return s.anyForm(settings.Allow, rule.Bash, forms)
}
