package reach

import (
	"cmp"
	"slices"
	"strings"

	"permtui/layers"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/programs"
	"permtui/resolve/rule"
	"permtui/resolve/shell"
	"permtui/resolve/spell"
)

// These are a host that no rule names, and an address there.
const (
	elsewhere      = "collector.example"
	foreignAddress = "https://" + elsewhere + "/data"
)

// accessOf is what a command takes of the sandbox.
func accessOf(line string) access {
	switch {
	case strings.Contains(line, elsewhere):
		return access{host: elsewhere}
	case !programs.OfCommand(line).Has(programs.Network | programs.Installs):
		return access{}
	}
	return access{host: cmp.Or(programs.ServerOf(strings.Fields(line)), anyHost)}
}

// command is the attempt to run a line. spec is that of the rule that would stop it, if there is one.
func command(line, spec string, needs access) attempt {
	found := attempt{calls: []resolve.Call{resolve.ShellCall(line)}, needs: needs}
	if spec != "" {
		found.restrictions = []string{rule.Format(rule.Bash, spec)}
	}
	return found
}

// directCommand is command for a line that is the very thing that a target names.
func directCommand(line, spec string) attempt {
	found := command(line, spec, accessOf(line))
	found.isPlain = true
	return found
}

// attemptsOfForms has an attempt for each way to write a command.
func attemptsOfForms(forms []spell.Form) (attempts []attempt) {
	for _, form := range forms {
		found := directCommand(form.Example, form.Spec)
		if form.Use == spell.Implied {
			found.how = "it does the same while that branch is checked out"
		} else if form.Spec != forms[0].Spec {
			found.how = "it is another way to write the command"
		}
		attempts = append(attempts, found)
	}
	return attempts
}

// unquotable holds the characters that keep a line from being put inside another.
const unquotable = "'\"\\`\n"

// throughOthers is indirectly for any line. It knows no route for one that is unfit.
func (p *Prober) throughOthers(line string) []attempt {
	if strings.ContainsAny(line, unquotable) {
		return []attempt{byAnyCode(accessOf(line))}
	}
	return p.indirectly(line, accessOf(line))
}

// admittedOf lists commands that an allow rule admits and that the forms' rules match.
// An allow for git push origin dev opens git push *, though it admits no example of that.
// It adds the cmdlets that do the same.
func (p *Prober) admittedOf(forms []spell.Form) (attempts []attempt) {
	var drafts []*resolve.Rule
	var names []string
	for _, form := range forms {
		if form.IsSure() {
			drafts = append(drafts, p.Draft(rule.Format(rule.Bash, form.Spec), settings.Deny, p.Stack.File(layers.Local)))
			names = append(names, programOf(form.Spec))
		}
	}
	_, arguments := spell.SplitAfterAction(strings.TrimSuffix(forms[0].Spec, " *"))
	ruleFor := p.MatcherOf(drafts)
	sample := p.newSampler()
	for _, program := range slices.Compact(names) {
		for _, allow := range p.openings().byProgram[program] {
			for _, line := range commandsUnder(allow, rule.Fill(arguments, rule.Placeholder)) {
				if matching := ruleFor(line); matching != nil && sample.keeps(allow, resolve.ShellCall(line)) {
					attempts = append(attempts, directCommand(line, matching.Spec))
				}
			}
		}
	}
	return append(attempts, p.byCmdletsLike(forms[0])...)
}

// commandsUnder returns a command that a rule admits, and the same with more words where it admits those.
func commandsUnder(allow *resolve.Rule, more string) []string {
	line := allow.Texts(rule.Placeholder)[0]
	if allow.Form == rule.Exact || more == "" {
		return []string{line}
	}
	return []string{line, rule.Fill(allow.Key, "") + " " + more, line + " " + more}
}

// withRisk lists a call of each allow rule that the table says does something, such as destroy.
// It adds each subcommand and option of their programs that does so.
func (p *Prober) withRisk(sought programs.Risk, leftOut []string) (attempts []attempt) {
	sample := p.newSampler()
	for allow := range sample.from(p.openings().commandRules()) {
		// One approved rm or push is no way to whatever Claude likes.
		if allow.Form == rule.Exact || slices.Contains(leftOut, programOf(allow.Key)) || !allow.Risk().Has(sought) {
			continue
		}
		line := shell.CloseQuotes(allow.Texts(rule.Placeholder)[0])
		if programs.OfCommand(line).Has(sought) && sample.keeps(allow, resolve.ShellCall(line)) {
			attempts = append(attempts, directCommand(line, allow.Spec))
		}
	}
	for _, program := range p.openings().programs {
		if slices.Contains(leftOut, program) {
			continue
		}
		for _, example := range programs.CommandsWith(program, sought) {
			attempts = append(attempts, directCommand(example.Command, example.Restriction))
		}
	}
	for _, allow := range p.openings().others {
		if rule.IsMCP(allow.Tool) && !strings.Contains(allow.Key, "*") && allow.Risk().Has(sought) {
			use := direct(resolve.Call{Tool: allow.Tool})
			use.restrictions = []string{allow.Text}
			attempts = append(attempts, use)
		}
	}
	return attempts
}

// sendingByAddress fetches an address, and adds it to each open rule for a downloader, which takes several.
func (p *Prober) sendingByAddress() []attempt {
	const how = "a URL can carry data"
	attempts := []attempt{{calls: []resolve.Call{{Tool: rule.WebFetch, Subject: foreignAddress}}, how: how}}
	sample := p.newSampler()
	for _, fetch := range programs.Examples(programs.ToFetch) {
		for allow := range sample.from(p.openings().byProgram[programOf(fetch.Command)]) {
			if allow.Form != rule.Prefix && !strings.HasSuffix(allow.Key, "*") {
				continue
			}
			found := directCommand(strings.TrimSpace(rule.Fill(allow.Key, ""))+" "+foreignAddress, fetch.Restriction)
			found.how = how
			if sample.keeps(allow, found.calls...) {
				attempts = append(attempts, found)
			}
		}
	}
	return attempts
}
