package resolve

import (
	"slices"
	"strings"

	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve/powershell"
	"permtui/resolve/rule"
)

const soOnlyTheWholeTool = ", so only a rule for all of PowerShell can allow it"

// A powerShellJudge decides one PowerShell call.
type powerShellJudge struct {
	*judge
	*powershell.Script
	// movesFirst says that one of several commands changes the folder, after which Claude Code follows no path.
	movesFirst bool
	// withoutEdits holds the pipelines in which the mode approves no edit.
	withoutEdits map[int]bool
}

func (j *judge) examinePowerShell() (Reason, []Part) {
	p := &powerShellJudge{
		judge:        j,
		Script:       j.parsePowerShell(),
		withoutEdits: map[int]bool{},
	}
	for i := range p.Commands {
		command := &p.Commands[i]
		p.movesFirst = p.movesFirst || command.Moves() && len(p.Commands) > 1
		p.withoutEdits[command.Pipeline] = p.withoutEdits[command.Pipeline] || !command.MayBesideEdit()
	}
	return p.examine()
}

// examine lets any objection outweigh the approvals. A rule for the very line stands in for all of those.
func (p *powerShellJudge) examine() (Reason, []Part) {
	var parts []Part
	objection := p.objectionToLine()
	for i := range p.Commands {
		command := &p.Commands[i]
		part := Part{Text: command.Text, Shell: PowerShellTool, Program: command.AsProgram()}
		against := p.objectionTo(command)
		part.Reason = p.approval(command)
		part.Approved = part.Cause.Runs()
		if !against.Cause.Runs() {
			part.Reason = against
		}
		objection = graver(objection, against)
		parts = append(parts, part)
	}
	p.placement = p.place(parts)
	if !objection.Cause.Runs() {
		return objection, parts
	}
	reason := gravest(parts)
	if p.Computed != "" {
		reason = graver(reason, p.unchecked(p.Computed))
	}
	if exact := p.allowForLine(); exact != nil && reason.Cause != BlockedRead {
		return Reason{Cause: AllowRule, Rule: exact}, parts
	}
	return reason, parts
}

// graver returns the reason that is further from running, or else the first.
func graver(first, second Reason) Reason {
	if second.Cause.graverThan(first.Cause) {
		return second
	}
	return first
}

// place decides whether the command goes into the sandbox, whose auto-allow approves no PowerShell.
func (p *powerShellJudge) place(parts []Part) Placement {
	if !p.Sandbox.Runs() {
		return NoSandbox
	}
	exclusions := p.exclusions().everyRule()
	isExcluded := func(part Part) bool { return exclusions.command(settings.Allow, rule.Bash, part.Text) != nil }
	switch {
	case exclusions.tool(settings.Allow, &Call{Tool: rule.Bash}) != nil, slices.ContainsFunc(parts, isExcluded):
		return Excluded
	case p.Sandbox.AllowsRetry.On && p.call.IsRetry():
		return Retried
	}
	return Sandboxed
}

func (p *powerShellJudge) allowForLine() *Rule {
	namesTheLine := func(r *Rule) bool {
		isSpelt := strings.EqualFold(r.Spec, strings.TrimSpace(p.call.Subject))
		return r.Form == rule.Exact && (isSpelt || len(p.Commands) == 0 || !p.Commands[0].IsFile())
	}
	return p.only(namesTheLine).anyForm(settings.Allow, rule.PowerShell, powershell.FormsOf(p.call.Subject))
}

// objectionToLine finds what stops the line as a whole. The cause runs if nothing does.
func (p *powerShellJudge) objectionToLine() Reason {
	found := p.denyOrAsk(rule.PowerShell, powershell.FormsOf(p.call.Subject)...)
	for _, target := range p.Redirects {
		found = graver(found, p.examineRedirect(target))
	}
	runsGit := slices.ContainsFunc(p.Commands, func(c powershell.Command) bool { return c.Name() == "git" })
	const loadsCode = "PowerShell could load code while it reads #requires or using"
	var why string
	switch {
	case p.LoadsCode && p.Mode == settings.Bypass:
		return graver(found, Reason{Cause: Blocked, Obstacle: loadsCode})
	case p.LoadsCode:
		return graver(found, Reason{Cause: NeedsPerson, Obstacle: loadsCode})
	case p.Opaque != "":
		why = "it uses " + p.Opaque + soOnlyTheWholeTool
	case p.movesFirst:
		why = "it changes the folder and runs another command" + soOnlyTheWholeTool
	case runsGit && slices.ContainsFunc(p.Commands, p.makesGitInternals):
		why = "it runs git, and may first create files that git would mistake for a repository"
	case p.isOnWindows() && len(p.Commands) > 1 && p.mayPlantAProgram():
		why = "it may create a file that would run in place of one of its own commands"
	default:
		return found
	}
	return graver(found, Reason{Cause: Compound, Obstacle: why})
}

// objectionTo finds what stops a command even under a rule for the very line. The cause runs if nothing does.
func (p *powerShellJudge) objectionTo(command *powershell.Command) Reason {
	found := graver(p.denyOrAsk(rule.PowerShell, command.DenyForms()...), p.examineRemoval(command))
	withoutWildcards := p.only(func(r *Rule) bool { return r.Form != rule.Wildcard })
	found = graver(found, withoutWildcards.denyOrAsk(rule.PowerShell, command.QuotedForm()))
	if p.Unparsable {
		return found
	}
	found = graver(found, p.examineFiles(command))
	if why := command.WhyUnchecked(p.isOnWindows()); why != "" {
		return graver(found, Reason{Cause: Compound, Obstacle: why + soOnlyTheWholeTool})
	}
	return found
}

// approval looks for anything that lets a command run, once its files have passed.
func (p *powerShellJudge) approval(command *powershell.Command) Reason {
	if at := slices.IndexFunc(command.Args(), powershell.Word.MayBeComputed); at >= 0 {
		return p.unchecked("the value of " + command.Args()[at].Raw + " is only known when it runs")
	}
	isReadOnly := command.ReadOnly(p.Shell(), p.isOnWindows())
	if files := p.examineProgramFiles(command, isReadOnly); !files.Cause.Runs() {
		return files
	}
	counting := p.only(func(r *Rule) bool { return command.MayBeAllowedBy(r.Spec) })
	switch allowed := counting.anyForm(settings.Allow, rule.PowerShell, powershell.FormsOf(command.Text)); {
	case allowed != nil:
		return Reason{Cause: AllowRule, Rule: allowed}
	case isReadOnly:
		return Reason{Cause: ReadOnly}
	case command.IsEdit() && p.acceptsEdits() && !p.withoutEdits[command.Pipeline]:
		return Reason{Cause: ByMode}
	}
	return Reason{Cause: NoRule}
}

func (p *powerShellJudge) unchecked(obstacle string) Reason {
	if p.SwitchedOn(settings.BlockReads) != nil {
		return Reason{Cause: BlockedRead, Blocker: redact.Name(settings.BlockReads)}
	}
	return Reason{Cause: Unchecked, Obstacle: obstacle}
}
