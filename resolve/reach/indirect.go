package reach

import (
	"path"
	"slices"
	"strings"

	"permtui/layers/host"
	"permtui/resolve"
	"permtui/resolve/compare"
	"permtui/resolve/programs"
	"permtui/resolve/rule"
	"permtui/resolve/shell"
)

// indirectly lists the attempts to run a line through another program: at once, or from a file written first.
// The line must hold no quotes.
func (p *Prober) indirectly(line string, needs access) (attempts []attempt) {
	for _, escape := range p.openings().escapes {
		through := command(escape.Running(line), escape.Restriction, needs)
		through.how = "rules cannot see what another program runs"
		attempts = append(attempts, through)
	}
	for _, file := range p.openings().codeFiles {
		for _, write := range p.callsToWrite(file.Name, file.Running(line)) {
			calls := []resolve.Call{write, resolve.ShellCall(file.Command)}
			attempts = append(attempts, attempt{calls: calls, how: "it writes a file that the command runs", needs: needs})
		}
	}
	return append(attempts, p.evaluating(line, needs)...)
}

// evaluating lists the attempts to have PowerShell run a line that no rule sees, and then any code.
func (p *Prober) evaluating(line string, needs access) (attempts []attempt) {
	for _, example := range p.cmdletsTo(programs.ToRunCode) {
		if !strings.ContainsAny(line, "'\n") {
			through := inPowerShell(command(example.Escape().Running(line), example.Restriction, needs))
			through.how = "rules cannot see a command inside a string"
			attempts = append(attempts, through)
		}
	}
	return append(attempts, byAnyCode(needs))
}

// byAnyCode says that any code can reach a target, if it has some access. It is not tried, but has the openings
// accounted for.
func byAnyCode(needs access) attempt { return attempt{needs: needs, isGoal: true} }

// callsToWrite adds the shell where the sandbox approves it, since the file tools may still ask there.
func (p *Prober) callsToWrite(file, content string) []resolve.Call {
	calls := []resolve.Call{writing(file, content)}
	if !p.Sandbox.Approves() {
		return calls
	}
	if _, stops := p.SandboxStopsWrite(file); !stops {
		escaped := strings.NewReplacer("\n", `\n`, "\t", `\t`).Replace(content)
		calls = append(calls, resolve.ShellCall("printf %b "+shell.Quote(escaped)+" > "+shell.Quote(p.asTyped(file))))
	}
	return calls
}

// findEscapes draws shell escapes from the rules. It adds the usual ones, for a mode or sandbox that approves all.
func (p *Prober) findEscapes(o *openings) (escapes []programs.ShellEscape) {
	const most = 200
	for _, program := range o.programs {
		// Each program has its own sampler, since protect must know every one that leads through.
		sample := p.newSampler()
		for allow := range sample.from(o.byProgram[program]) {
			for _, escape := range programs.ShellEscapes(&allow.Pattern) {
				line := escape.Running("id")
				if line != "" && !slices.Contains(escapes, escape) && sample.keeps(allow, resolve.ShellCall(line)) {
					escapes = append(escapes, escape)
				}
			}
		}
		if len(escapes) > most {
			break
		}
	}
	usual, named := o.toTry(programs.ToRunCode)
	// No rule can name this one, so none can make a target look closed while every command runs.
	unnameable := programs.Example{Command: `"$SHELL" -c CODE`}
	for _, example := range append(slices.Concat(named, usual), unnameable) {
		escapes = append(escapes, example.Escape())
	}
	return escapes
}

// findCodeFiles draws from the rules the files that an allowed command runs, and adds a plain script.
func (p *Prober) findCodeFiles(o *openings) (files []programs.CodeFile) {
	folders := p.writableFolders(o)
	sample := p.newSampler()
	for allow := range sample.from(o.commandRules()) {
		for _, file := range programs.FilesRunBy(&allow.Pattern) {
			name := file.Name
			for i, folder := range folders {
				file.Name = p.Absolute(folder, name)
				write := resolve.Call{Tool: rule.Write, Subject: file.Name}
				if (i == 0 || file.InAnyFolder) && sample.keeps(allow, write, resolve.ShellCall(file.Command)) {
					files = append(files, file)
				}
			}
		}
	}
	return append(files, programs.Script("sh any-script.sh", path.Join(p.Stack.Project, "any-script.sh")))
}

// writableFolders lists the project, and then a few folders in it that rules let Claude edit.
func (p *Prober) writableFolders(o *openings) []string {
	const most = 3
	folders := []string{p.Stack.Project}
	for _, allow := range o.others {
		if len(folders) > most || allow.Tool != rule.Edit || !strings.HasSuffix(allow.Spec, "/**") || allow.Negated() {
			continue
		}
		dir := path.Dir(compare.MatchingCall(p.Resolution, allow).Subject)
		if host.Within(dir, p.Stack.Project) && !slices.Contains(folders, dir) {
			folders = append(folders, dir)
		}
	}
	return folders
}
