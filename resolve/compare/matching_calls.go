package compare

import (
	"cmp"
	"encoding/json"
	"path"
	"slices"
	"strings"

	"permtui/layers/jsondoc"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/programs"
	"permtui/resolve/rule"
	"permtui/resolve/shell"
)

// freshFiller is a word of one letter that no rule holds, so that only a wildcard can match it.
func freshFiller(resolutions ...*resolve.Resolution) string {
	var uses [256]int
	for _, r := range resolutions {
		for _, rules := range r.Rules {
			for _, each := range rules {
				for i := range len(each.Key) {
					uses[each.Key[i]]++
				}
			}
		}
	}
	// These mean nothing to a shell, a host name or a path, and have no upper case.
	rarest := slices.MinFunc([]byte("_+9876543210"), func(a, b byte) int { return uses[a] - uses[b] })
	return strings.Repeat(string(rarest), 3)
}

// callsOf returns the calls that a rule other than a path rule can affect, the plainest first.
func callsOf(r *resolve.Resolution, of *resolve.Rule, filler string) []resolve.Call {
	switch {
	case of.Form == rule.WholeTool:
		return callsOfTools(r, of, filler)
	case of.Form == rule.Parameter:
		return callsWithParameter(r, of, filler)
	case of.Form == rule.Domain:
		return callsOn(of.Tool, "https://", of.Texts(filler))
	case of.Tool == rule.Bash:
		return withRetries(r, callsOn(of.Tool, "", commandsOf(r, of, filler)))
	case of.Tool == rule.PowerShell:
		return callsOn(of.Tool, "", powerShellCommandsOf(of, filler))
	}
	return callsOn(of.Tool, "", of.Texts(filler))
}

// powerShellCommandsOf gives the commands as the rule spells them, since an allow for npm.cmd covers that very file.
func powerShellCommandsOf(of *resolve.Rule, filler string) []string {
	if of.Form == rule.Exact {
		return []string{of.Spec}
	}
	asSpelt := rule.Parse(rule.Format(rule.Bash, of.Spec), of.List)
	plain := asSpelt.Texts(filler)
	commands := withQuotesClosed(slices.Clone(plain), filler)
	if of.List != settings.Allow {
		return append(commands, plain[0]+" (") // where a line does not parse, no deny of its files hides the rule
	}
	// A read-only cmdlet needs the rule only with other parameters, an edit only in a pipeline, and each needs its files.
	for _, command := range plain {
		for _, more := range []string{filler, "-Credential a", "-Unusual", "| Write-Output", filler + " | Write-Output"} {
			commands = append(commands, command+" "+more)
		}
	}
	return append(commands, rule.Fill(asSpelt.Key, filler+" -OutVariable")) // the word after the wildcard is no file
}

// withQuotesClosed is for a rule that holds one quote of a pair. The other then lies in its wildcard.
func withQuotesClosed(commands []string, filler string) []string {
	for i, command := range commands {
		if closed := shell.CloseQuotes(command); closed != command {
			quote := closed[len(command):]
			commands[i] = closed
			commands = append(commands, strings.Replace(command, filler, quote+filler, 1),
				strings.Replace(command, filler, filler+quote, 1))
		}
	}
	return commands
}

// withRetries adds each command as it is tried again outside the sandbox, where a rule counts that the sandbox hides.
func withRetries(r *resolve.Resolution, calls []resolve.Call) []resolve.Call {
	if r.Sandbox.Runs() {
		for _, call := range calls {
			calls = append(calls, call.Retrying())
		}
	}
	return calls
}

func callsOn(tool, prefix string, subjects []string) []resolve.Call {
	calls := make([]resolve.Call, len(subjects))
	for i, subject := range subjects {
		calls[i] = resolve.Call{Tool: tool, Subject: prefix + subject}
	}
	return calls
}

func commandsOf(r *resolve.Resolution, of *resolve.Rule, filler string) []string {
	commands := of.Texts(filler)
	if of.Form != rule.Exact {
		commands = withQuotesClosed(append(commands, commandsInWorkingDirectories(r, of, filler)...), filler)
	}
	if of.List != settings.Allow {
		// Behind sudo a command's files are not checked, so a deny of those cannot hide what the rule does.
		commands = append(commands, "sudo "+commands[0])
		if of.CountsAsExact() {
			// A deny sees through some of these. Behind one, an exact ask can beat a deny of the launcher itself.
			for _, launcher := range append(programs.Launchers(), "A=1") {
				commands = append(commands, launcher+" "+of.Words())
			}
			for _, folder := range []string{"/usr/bin/", "/bin/", "./"} {
				commands = append(commands, folder+of.Words())
			}
		}
		return commands
	}
	commands = slices.DeleteFunc(commands, shell.IsFragment)
	for _, command := range commands {
		commands = append(commands, r.Shell().FormsThatNeedARule(command, filler)...)
	}
	return commands
}

// commandsInWorkingDirectories aims each wildcard that follows a folder at the working directories below it.
// Anywhere else the command may ask for its files, whatever the rule says.
func commandsInWorkingDirectories(r *resolve.Resolution, of *resolve.Rule, filler string) []string {
	const mostDirectories = 20
	if of.Form != rule.Wildcard || !strings.Contains(of.Key, "/") {
		return nil
	}
	dirs := []string{r.Stack.Project}
	for _, dir := range r.Directories[:min(len(r.Directories), mostDirectories)] {
		dirs = append(dirs, dir.Path)
	}
	var commands []string
	for _, dir := range dirs {
		words := strings.Split(of.Key, " ")
		for i, word := range words {
			words[i] = aimedAt(r, dir, word)
		}
		if aimed := strings.Join(words, " "); aimed != of.Key {
			commands = append(commands, rule.Fill(aimed, filler))
		}
	}
	return commands
}

// aimedAt turns a word such as /home/* into /home/dev/app/*, if its folder leads to dir.
func aimedAt(r *resolve.Resolution, dir, word string) string {
	head, tail, wild := strings.Cut(word, "*")
	folder, start := path.Split(head)
	if !wild || folder == "" {
		return word
	}
	below, leadsThere := strings.CutPrefix(dir+"/", strings.TrimSuffix(r.Absolute(r.Stack.Project, folder), "/")+"/"+start)
	if !leadsThere {
		return word
	}
	return head + below + "*" + tail
}

// callsOfTools tries each tool that a whole-tool rule names.
func callsOfTools(r *resolve.Resolution, of *resolve.Rule, filler string) []resolve.Call {
	tools := of.Texts(filler)[:1]
	if strings.Contains(of.Key, "*") {
		for _, tool := range append(rule.Tools(), "mcp__"+filler+"__"+filler) {
			if rule.Glob(of.Key, tool) {
				tools = append(tools, tool)
			}
		}
	}
	if !rule.IsTool(tools[0]) && !rule.IsMCP(tools[0]) {
		tools = append(tools[1:], tools[0]) // a call of a real tool says more
	}
	var calls []resolve.Call
	for _, tool := range tools {
		calls = append(calls, typicalCalls(r, tool, filler)...)
	}
	return calls
}

// madeUpDomain ends the name of a host that cannot exist.
const madeUpDomain = ".test"

func typicalCalls(r *resolve.Resolution, tool, filler string) []resolve.Call {
	inside := path.Join(r.Stack.Project, filler)
	outside := path.Join("/", filler, filler)
	switch {
	case tool == rule.Bash || tool == rule.Monitor || tool == rule.PowerShell:
		return callsOn(tool, "", []string{filler, filler + " " + filler, "cat " + outside, filler + " $(" + filler + ")"})
	case tool == rule.Read:
		// A deny of Read also stops edits.
		return append(callsOn(tool, "", []string{outside, inside}), resolve.Call{Tool: rule.Edit, Subject: inside})
	case rule.PathFamily(tool) != "":
		return callsOn(tool, "", []string{inside, outside})
	case tool == rule.WebFetch:
		return callsOn(tool, "https://", []string{filler + madeUpDomain})
	case tool == rule.Agent || tool == rule.Skill:
		return callsOn(tool, "", []string{filler})
	}
	return []resolve.Call{{Tool: tool}}
}

func callsWithParameter(r *resolve.Resolution, of *resolve.Rule, filler string) []resolve.Call {
	name, pattern, _ := strings.Cut(of.Key, ":")
	value := rule.Fill(pattern, filler)
	if !json.Valid([]byte(value)) || strings.ContainsAny(value, `"[{n`) {
		value = jsondoc.Quote(value) // it is no number and no switch
	}
	calls := typicalCalls(r, of.Tool, filler)
	for i := range calls {
		calls[i].Input = "{" + jsondoc.Quote(name) + ":" + value + "}"
	}
	return calls
}

// MatchingCall is a call that a sound rule matches, with [rule.Placeholder] for its wildcards.
// Pass it through [Natural] or [DecidedAlike] before it is shown.
func MatchingCall(r *resolve.Resolution, of *resolve.Rule) resolve.Call {
	if of.Form == rule.Path {
		paths, _ := pathsOf(r, of, rule.Placeholder)
		for p := range paths {
			return resolve.Call{Tool: of.Tool, Subject: p}
		}
	} else if calls := callsOf(r, of, rule.Placeholder); len(calls) > 0 {
		return calls[0]
	}
	return resolve.Call{Tool: of.Tool, Subject: cmp.Or(of.Spec, rule.Placeholder)}
}
