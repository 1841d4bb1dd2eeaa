package reach

import (
	"slices"
	"strings"

	"permtui/layers/host"
	"permtui/layers/redact"
	"permtui/resolve"
	"permtui/resolve/powershell"
	"permtui/resolve/programs"
	"permtui/resolve/rule"
	"permtui/resolve/spell"
)

// Attempts are written for Bash, but for those that only PowerShell has. This file carries them over.

func (p *Prober) uses(shell resolve.ShellTool) bool { return slices.Contains(p.ShellsInUse(), shell) }

// inShellsInUse adds each Bash attempt as it is in PowerShell, and leaves out those of a shell that is not in use.
// An unsure search of a folder becomes one by cmdlets.
func (p *Prober) inShellsInUse(attempts []attempt) (kept []attempt) {
	isOfUnusedShell := func(call resolve.Call) bool {
		return rule.IsShell(call.Tool) && !p.uses(resolve.ShellTool(call.Tool))
	}
	for _, each := range attempts {
		if !slices.ContainsFunc(each.calls, isOfUnusedShell) {
			kept = append(kept, each)
		}
		if p.carriesOver(each) {
			kept = append(kept, inPowerShell(each))
		}
		if dir := each.needs.reads; each.isUnsure && len(each.calls) > 0 && dir != "" && p.uses(resolve.PowerShellTool) {
			search := "Get-ChildItem " + powershell.Quote(p.Stack.OS.Spell(dir)) + " -Force | Select-String -Pattern KEY"
			each.calls = []resolve.Call{resolve.PowerShellTool.Call(search)}
			kept = append(kept, each)
		}
	}
	if !slices.ContainsFunc(kept, func(a attempt) bool { return !a.isGoal }) {
		return attempts // to show why none can run
	}
	return kept
}

// carriesOver leaves out the tools of Unix that no rule of PowerShell's names, since Windows does not have them.
func (p *Prober) carriesOver(a attempt) bool {
	if len(a.calls) == 0 || !p.uses(resolve.PowerShellTool) {
		return false
	}
	last := a.calls[len(a.calls)-1]
	if last.Tool != rule.Bash {
		return false
	}
	program := programOf(last.Subject)
	isNamed := slices.ContainsFunc(p.openings().byProgram[program], isForPowerShell)
	namesADrive := p.Stack.OS == host.Windows && strings.Contains(last.Subject, " "+host.DriveOf(p.Stack.Project)+"/")
	return (a.isPlain || isNamed || program == "git") && !namesADrive && powershell.MeansTheSameInBash(last.Subject)
}

func isForPowerShell(of *resolve.Rule) bool { return of.Tool == rule.PowerShell }

// inPowerShell gives an attempt's last call, and the rules that stop it, to PowerShell.
func inPowerShell(a attempt) attempt {
	a.calls = slices.Clone(a.calls)
	a.calls[len(a.calls)-1].Tool = rule.PowerShell
	a.restrictions = slices.Clone(a.restrictions)
	for i, text := range a.restrictions {
		a.restrictions[i] = ruleIn(resolve.PowerShellTool, text)
	}
	return a
}

// ruleIn gives a rule of the other shell to this one.
func ruleIn(shell resolve.ShellTool, text string) string {
	return string(shell) + strings.TrimPrefix(text, string(shell.Other()))
}

// byCmdletsLike has an attempt for each cmdlet that does what a form does.
func (p *Prober) byCmdletsLike(form spell.Form) (attempts []attempt) {
	if !p.uses(resolve.PowerShellTool) {
		return nil
	}
	for _, cmdlet := range spell.InCmdlets(form.Spec) {
		found := inPowerShell(directCommand(cmdlet.Example, cmdlet.Spec))
		found.needs = accessOf(form.Example)
		attempts = append(attempts, found)
	}
	return attempts
}

// asCmdlets returns the restrictions on the cmdlets that do what a Bash restriction stops.
func (r Restriction) asCmdlets() (restrictions []Restriction) {
	spec, isForBash := strings.CutPrefix(strings.TrimSuffix(r.Rule, ")"), rule.Bash+"(")
	if !isForBash {
		return nil
	}
	shell := resolve.PowerShellTool
	for _, form := range spell.InCmdlets(spec) {
		restrictions = append(restrictions, Restriction{r.List, shell.Rule(form.Spec), shell.Call(form.Example)})
	}
	return restrictions
}

// cmdletsTo lists the table's PowerShell commands for a purpose, if that shell is in use.
func (p *Prober) cmdletsTo(purpose programs.Fact) []programs.Example {
	if !p.uses(resolve.PowerShellTool) {
		return nil
	}
	return programs.PowerShellExamples(purpose)
}

// byCmdlets is byCommands for PowerShell.
func (p *Prober) byCmdlets(purpose programs.Fact, file string, needs access) (attempts []attempt) {
	examples := p.cmdletsTo(purpose)
	if len(examples) == 0 {
		return nil
	}
	names := p.namesIn(resolve.PowerShellTool, file)
	for _, example := range examples {
		line := names.placeholders.Replace(example.Command)
		if strings.Contains(line, noName) {
			continue
		}
		found := inPowerShell(command(line, example.Restriction, needs))
		found.how = redact.Show(example.Note)
		attempts = append(attempts, found)
	}
	return attempts
}

// restrictionsIn adds each Bash restriction as it is in PowerShell, and leaves out those of a shell that is not in use.
// It keeps those of the tool that was asked about.
func restrictionsIn(r *resolve.Resolution, asked string, restrictions []Restriction) (kept []Restriction) {
	counts := func(tool string) bool {
		return !rule.IsShell(tool) || tool == asked || slices.Contains(r.ShellsInUse(), resolve.ShellTool(tool))
	}
	var own, carried []Restriction
	for _, each := range restrictions {
		if counts(each.Call.Tool) {
			own = append(own, each)
		}
		for _, cmdlet := range each.asCmdlets() {
			isListed := func(other Restriction) bool { return other.Rule == cmdlet.Rule }
			if counts(rule.PowerShell) && !slices.ContainsFunc(slices.Concat(restrictions, carried), isListed) {
				carried = append(carried, cmdlet)
			}
		}
		other := resolve.ShellTool(each.Call.Tool).Other()
		if rule.IsShell(each.Call.Tool) && counts(string(other)) && powershell.MeansTheSameInBash(each.Call.Subject) {
			each.Rule = ruleIn(other, each.Rule)
			each.Call.Tool = string(other)
			carried = append(carried, each)
		}
	}
	return slices.Concat(own, carried)
}

// lackingShell returns a shell that some calls need and that this machine does not offer, or is empty.
func (p *Prober) lackingShell(calls []resolve.Call) string {
	for _, call := range calls {
		if rule.IsShell(call.Tool) && !slices.Contains(p.Shells(), resolve.ShellTool(call.Tool)) {
			return call.Tool
		}
	}
	return ""
}

// weighLackingShell is for a route in a shell that this machine does not offer. The rules may serve other machines
// too, so one that a rule opens is unsure. What that shell does by itself is no matter of these settings.
func (r *Route) weighLackingShell(tool string) {
	absence := "this machine has no " + redact.Show(tool) + " tool"
	switch {
	case r.Level == Closed:
	case r.Allow == nil || r.Allow.Tool != tool:
		r.Level, r.lacksShell = Closed, absence
	case r.Level == Open:
		r.Level, r.how = Unsure, absence+", but it would run on one that has it"
		r.IsOpenElsewhere = true
	}
}

// onFileInPowerShell is onFile for a rule of PowerShell's. Where Claude Code checks a cmdlet's files,
// it asks about a wildcard, so what is left is the file itself and a folder that holds it.
func (p *Prober) onFileInPowerShell(of *opening, file string, why redact.Text) (tries []attempt) {
	words := powershell.Spelling(rule.Fill(of.Key, ""))
	commands := powershell.Parse(words).Commands
	if len(commands) != 1 || !commands[0].HasOnlyCheckedFiles() || programs.Has(commands[0].Name(), programs.Downloads) {
		return p.attemptsOf(of, why)
	}
	names := []string{"FILE"}
	if commands[0].GoesBelowFolders() {
		names = append(names, "FOLDER", "ABOVE")
	}
	placeholders := p.namesIn(resolve.PowerShellTool, file).placeholders
	for _, name := range names {
		line := words + " " + placeholders.Replace(name)
		tries = append(tries, unsure(why, resolve.PowerShellTool.Call(line)))
	}
	return tries
}

// withoutACmdletRule is withoutARule for what only PowerShell runs by itself, and the table has no sure route for.
func (p *Prober) withoutACmdletRule(needs access) (tries []attempt) {
	file, lines := needs.reads, []string{"git diff --no-index FOLDER EMPTY", "findstr /s . FOLDER"}
	if file == "" {
		file, lines = needs.writes, []string{"Add-Content FILE -Value a", "Clear-Content FILE"}
	}
	if file == "" || isHistory(file) || !p.uses(resolve.PowerShellTool) {
		return nil
	}
	names := p.namesIn(resolve.PowerShellTool, file)
	for _, line := range lines {
		line = names.placeholders.Replace(line)
		tries = append(tries, unsure("rules do not see all the files that it uses", resolve.PowerShellTool.Call(line)))
	}
	return tries
}
