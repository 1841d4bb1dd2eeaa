package advise

import (
	"cmp"
	"slices"
	"strings"

	"permtui/layers"
	"permtui/layers/host"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/powershell"
	"permtui/resolve/programs"
	"permtui/resolve/rule"
	"permtui/resolve/shell"
)

// Block returns the deny rule that stops a call and its like, proved by deciding again. It is empty if there is none.
func Block(r *resolve.Resolution, call resolve.Call) string {
	for _, text := range draftBlocks(r, call) {
		draft := r.Draft(text, settings.Deny, r.Stack.File(layers.Local))
		verdict := r.Adding(settings.Deny, []*resolve.Rule{draft}).Decide(call, resolve.Situation{Mode: settings.Manual})
		if verdict.Decision == resolve.Deny && !verdict.Unanswered {
			return text
		}
	}
	return ""
}

// draftBlocks lists the rules that may stop a call, the most fitting first.
func draftBlocks(r *resolve.Resolution, call resolve.Call) []string {
	switch family := rule.PathFamily(call.Tool); {
	case family != "" && call.Subject != "":
		return []string{r.PathRule(family, r.Absolute(r.Stack.Project, call.Subject), ""), call.Tool}
	case call.Tool == rule.WebFetch:
		return []string{rule.Format(rule.WebFetch, "domain:"+call.Host())}
	case call.Tool == rule.Bash || call.Tool == rule.Monitor:
		return draftCommandBlocks(r, call.Subject)
	case call.Tool == rule.PowerShell:
		return draftPowerShellBlocks(r, call)
	case call.Subject != "":
		return []string{rule.Format(call.Tool, call.Subject)}
	}
	return []string{call.Tool}
}

// draftCommandBlocks aims at what the line is after: a private file that it reads, else its riskiest command,
// else any file that it reads. Denying cat itself would stop every use of cat, and no other reader.
func draftCommandBlocks(r *resolve.Resolution, source string) []string {
	commands := shell.Parse(source, r.Stack.Home).Commands
	if len(commands) == 0 {
		return []string{exactRule(rule.Bash, source)}
	}
	private, ordinary := draftFileBlocks(r, commands)
	riskiest := slices.MaxFunc(commands, func(a, b shell.Command) int {
		return cmp.Compare(programs.OfSimpleCommand(&a), programs.OfSimpleCommand(&b))
	})
	text, _ := riskiest.Bare()
	words := strings.ReplaceAll(text, "*", `\*`)
	if !riskiest.ReadOnly() {
		words = cmp.Or(programs.ActionOf(&riskiest), words)
		ordinary = nil
	}
	return slices.Concat(private, ordinary, []string{rule.Format(rule.Bash, words+" *"), exactRule(rule.Bash, source)})
}

// draftPowerShellBlocks aims at a file that the line reads, else at its riskiest command.
func draftPowerShellBlocks(r *resolve.Resolution, call resolve.Call) (texts []string) {
	commands := powershell.Parse(call.Subject).Commands
	if len(commands) > 0 {
		riskiest := slices.MaxFunc(commands, func(a, b powershell.Command) int {
			return cmp.Compare(programs.OfSimpleCommand(a.AsProgram()), programs.OfSimpleCommand(b.AsProgram()))
		})
		if files := riskiest.Files(r.Stack.OS == host.Windows); files.Use == powershell.Reads && files.Names != nil {
			file := r.Absolute(r.Stack.Project, strings.ReplaceAll(files.Names[0].Value, `\`, "/"))
			if !r.Stack.Disk.IsDir(file) {
				texts = append(texts, r.PathRule(rule.Read, file, ""))
			}
		}
		words := cmp.Or(programs.ActionOf(riskiest.AsProgram()), strings.ReplaceAll(riskiest.Text, "*", `\*`))
		texts = append(texts, resolve.PowerShellTool.Rule(words+" *"))
	}
	return append(texts, exactRule(call.Tool, call.Subject))
}

// draftFileBlocks denies each file that the commands read. A private one is hidden, or outside the project.
func draftFileBlocks(r *resolve.Resolution, commands []shell.Command) (private, ordinary []string) {
	dir := r.Stack.Project
	for i := range commands {
		for _, operand := range commands[i].FilesRead() {
			name, pattern := operand.Value, ""
			if operand.Glob {
				name, pattern = shell.CutAtWildcard(name)
			}
			p := r.Absolute(dir, name)
			if how, _ := commands[i].Move(); how == shell.ToOperand {
				dir = p
				continue
			}
			if operand.Unknown || host.Within(r.Stack.Project, p) || p == r.Stack.Home {
				continue // denying these would stop all work
			}
			if pattern != "" || r.Stack.Disk.IsDir(p) {
				pattern = "**" // Claude Code checks a wildcard's folder, not its files
			}
			below, inside := strings.CutPrefix(p, r.Stack.Project+"/")
			if text := r.PathRule(rule.Read, p, pattern); !inside || strings.Contains("/"+below, "/.") {
				private = append(private, text)
			} else {
				ordinary = append(ordinary, text)
			}
		}
	}
	return private, ordinary
}
