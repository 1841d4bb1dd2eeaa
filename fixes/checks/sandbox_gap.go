package checks

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"permtui/fixes"
	"permtui/layers"
	"permtui/layers/host"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/compare"
	"permtui/resolve/programs"
	"permtui/resolve/rule"
	"permtui/resolve/sandbox"
)

var sandboxGap = fixes.Check{
	ID:    "sandbox-gap",
	Title: "A gap in the sandbox",
	Explanation: `
The sandbox limits a command whatever that command does. It fails to protect you when:
- a project's file switches it off;
- it cannot start, as on Linux without bubblewrap and socat. Commands then run without it, unless failIfUnavailable
	is set;
- excludedCommands lets a shell or an interpreter out, or commands may reach every domain, write your home
	directory, or use Docker's socket.
An allow rule for all of Bash is then reported too.
The sandbox also reads deny rules more narrowly than the file tools do. Read(.env) counts only at the top of the
	project, and Read(**/.env) at any depth. Neither counts in an additional directory. A bracket must be written
	[[], and on Linux a wildcard does nothing for writes. These are notes. permtui reach says whether they expose a
	file.`,
	Fixes:  []fixes.FixID{fixes.FixRemove, fixes.FixAdd},
	Topics: []fixes.TopicLink{{Topic: fixes.Exposure}},
	Find:   findSandboxGaps,
}

func findSandboxGaps(a *fixes.Audit) {
	switch s := a.Sandbox; {
	case s.Configured == nil:
	case !s.Enabled.On:
		reportSandboxOff(a)
		reportAllOfBash(a, "")
	case s.Obstacle == sandbox.NotOnWindows:
		reportObstacle(a) // what it would let through does not matter
		reportAllOfBash(a, "")
	default:
		reportObstacle(a)
		reportAllOfBash(a, reportGaps(a))
		reportUnenforcedDenies(a)
	}
}

func reportSandboxOff(a *fixes.Audit) {
	off := a.Sandbox.Enabled
	at := slices.IndexFunc(a.Stack.Files, func(f *layers.File) bool {
		return f.State == layers.Loaded && f.Switches[settings.Sandbox].On
	})
	if at < 0 || !off.File.Layer.InProject() {
		return
	}
	a.Report(fixes.Finding{
		Severity: fixes.Warning,
		File:     off.File,
		Offset:   off.Offset,
		Tag:      "NO SANDBOX",
		Kind:     "off",
		OptIn:    fixes.NeedsCheckName,
		Message:  "This switches off the sandbox that " + a.Stack.NameOf(a.Stack.Files[at]) + " switches on.",
		Fixes:    []fixes.Fix{removeKeyFix(off.File, settings.Sandbox.Facts().Key)},
	})
}

// reportObstacle speaks only of the user's own machine, which consent stands for. A CI runner needs no sandbox.
func reportObstacle(a *fixes.Audit) {
	s := a.Sandbox
	if s.Obstacle == "" || !a.Stack.Consent.Settings {
		return
	}
	result := redact.Text("Commands run without it.")
	if s.Required.On {
		result = "It is required, so Claude Code does not start."
	}
	var offered []fixes.Fix
	if strings.HasPrefix(string(s.Obstacle), sandbox.NotOnPath) {
		offered = append(offered, advice("Install what the sandbox needs", "On Debian and Ubuntu:", sandbox.InstallCommand))
	}
	a.Report(fixes.Finding{
		Severity: fixes.Warning,
		File:     s.Enabled.File,
		Offset:   s.Enabled.Offset,
		Tag:      "NO SANDBOX",
		Kind:     "cannot start",
		Message:  "The sandbox cannot start, since " + s.Obstacle + ". " + result,
		Fixes:    offered,
	})
}

// reportGaps returns the first gap in words, or is empty.
func reportGaps(a *fixes.Audit) (first redact.Text) {
	var found groups
	add := func(f *layers.File, shown redact.Text, offset int, why redact.Text) {
		if why != "" {
			first = cmp.Or(first, why)
			found.add(groupKey{file: f, kind: "hole", optIn: fixes.NeedsCheckName}, shownItem(shown, offset, why))
		}
	}
	for _, list := range []settings.SandboxList{settings.Excluded, settings.Domains, settings.Writable} {
		for _, item := range a.SandboxLists()[list] {
			if item.File != nil {
				add(item.File, redact.Name(list)+" "+a.Stack.Tilde(item.Value), item.Offset, whyAGap(a, list, item))
			}
		}
	}
	if skips := a.Sandbox.SkipsFiles; skips.On {
		add(skips.File, "filesystem.disabled", skips.Offset, "commands may read and write every file")
	}
	for _, f := range a.Stack.Files {
		if !a.Sandbox.Heeds(settings.Excluded, f) {
			continue
		}
		if all := f.Sandbox.AllSockets; all.On {
			add(f, "allowAllUnixSockets", all.Offset, "a socket such as Docker's can start programs outside the sandbox")
		}
		for _, socket := range f.Sandbox.Sockets {
			if name := path.Base(socket.Text); name == "docker.sock" || name == "podman.sock" || name == "containerd.sock" {
				add(f, "allowUnixSockets "+redact.Show(socket.Text), socket.Offset, "it can start containers that see every file")
			}
		}
	}
	for _, g := range found {
		message := g.plural("This setting lets", "These settings let") + " commands get around the sandbox."
		a.Report(g.finding(fixes.Warning, "SANDBOX GAP", message, g.removeValuesFix()))
	}
	return first
}

// reportAllOfBash finds an allow rule for every command, which is safe only while the sandbox holds them all.
func reportAllOfBash(a *fixes.Audit, gap redact.Text) {
	for allow := range written(a, settings.Allow) {
		if allow.Tool != rule.Bash || allow.Form != rule.WholeTool || allow.Status != resolve.InEffect {
			continue
		}
		why := cmp.Or(wayOutOfSandbox(a, allow), gap)
		if why == "" {
			continue
		}
		key := groupKey{file: allow.File, kind: "all of Bash", optIn: fixes.NeedsCheckName}
		g := &group{key, []fixes.Item{{Rule: allow, Why: why}}}
		const message = "This rule lets every command run without asking, and the sandbox does not contain them all."
		a.Report(g.finding(fixes.Warning, "TOO BROAD", message, g.removeFix()))
	}
}

// wayOutOfSandbox shows a call that a rule lets run outside the sandbox, or is empty.
func wayOutOfSandbox(a *fixes.Audit, allow *resolve.Rule) redact.Text {
	r := a.Resolution
	if !a.Stack.Consent.Settings || a.Sandbox.StopsTheStart() { // as in reportObstacle
		r = r.WhereSandboxStarts()
	}
	calls := []resolve.Call{resolve.ShellCall("sh any-script.sh")} // such a rule approves no retry outside the sandbox
	for _, item := range r.SandboxLists()[settings.Excluded] {
		excluded := a.Draft(rule.Format(rule.Bash, item.Value), settings.Allow, item.File)
		if worst := programs.WorstOf(&excluded.Pattern); worst.Can != 0 || !worst.IsVouchedFor() {
			calls = append(calls, compare.MatchingCall(r, excluded))
		}
	}
	for _, call := range calls {
		verdict := r.Decide(call, resolve.Situation{Mode: settings.Manual})
		if verdict.Decision != resolve.Allow || !slices.Contains(verdict.Rules, allow) {
			continue
		}
		call = compare.DecidedAlike(r, call, resolve.Situation{Mode: settings.Manual})
		shown := "`" + call.Shown(a.Stack) + "` runs without asking"
		switch verdict.Placement {
		case resolve.NoSandbox:
			return shown + ", and the sandbox is off"
		case resolve.Excluded:
			return shown + " outside the sandbox, because of excludedCommands"
		case resolve.Sandboxed, resolve.Retried:
		}
	}
	return ""
}

func whyAGap(a *fixes.Audit, list settings.SandboxList, item sandbox.Item) redact.Text {
	switch {
	case list == settings.Domains && item.Value == "*":
		return "commands may reach every host"
	case list == settings.Writable && host.Within(a.Stack.Home, item.Value) && item.Value != a.Stack.Project:
		return "commands may write your whole home directory"
	case list != settings.Excluded:
		return ""
	}
	program, _, _ := strings.Cut(strings.TrimRight(item.Value, ":* "), " ")
	if program != "" && !programs.IsInterpreter(program) && !programs.IsLauncher(program) {
		return ""
	}
	excluded := a.Draft(rule.Format(rule.Bash, item.Value), settings.Allow, item.File)
	commands := []string{"sh any-script.sh"}
	for _, escape := range programs.ShellEscapes(&excluded.Pattern) {
		commands = append(commands, escape.Command)
	}
	for _, command := range commands {
		call := resolve.ShellCall(command)
		if a.MatcherOf([]*resolve.Rule{excluded})(command) == nil && excluded.Form != rule.WholeTool {
			continue
		}
		if a.Decide(call, resolve.Situation{}).Placement == resolve.Excluded {
			return "`" + call.Shown(a.Stack) + "` runs outside the sandbox"
		}
	}
	return ""
}

func reportUnenforcedDenies(a *fixes.Audit) {
	var found groups
	for r := range written(a, settings.Deny) {
		// Whoever writes ./.env means the one at the top.
		if r.Form != rule.Path || r.Status != resolve.InEffect || r.Negated() || strings.HasPrefix(r.Spec, "./") {
			continue
		}
		if item := unenforcedItem(a, r); item.Why != "" {
			found.add(groupKey{kind: "unenforced " + r.Tool, optIn: fixes.NeedsCheckName}, item)
		}
	}
	for _, g := range found {
		message := g.says("is", "are", "only partly enforced by the sandbox.")
		finding := g.finding(fixes.Note, "SANDBOX GAP", message)
		if g.items[0].Rewrites != nil {
			finding.Fixes = []fixes.Fix{g.addFix("Add a rule that it enforces in full")}
		}
		a.Report(finding)
	}
}

// unenforcedItem has no Why if the sandbox enforces all of the rule.
func unenforcedItem(a *fixes.Audit, r *resolve.Rule) fixes.Item {
	item := fixes.Item{Rule: r}
	for _, base := range a.Bases(r) {
		missed := missedBySandbox(a.Resolution, r, base)
		if missed == "" {
			continue
		}
		if r.Tool == rule.Edit {
			item.Why = "a command can still write " + a.Stack.Short(missed) + ". Name each file or folder"
			break
		}
		item.Why = cmp.Or(item.Why, "a command can still read "+a.Stack.Short(missed))
		if spec := enforcedSpec(a, r, base); spec != r.Spec {
			item.Rewrites = append(item.Rewrites, rule.Format(rule.Read, spec))
		}
	}
	return item
}

// enforcedSpec writes a deny rule so that the sandbox enforces it below one of its bases.
func enforcedSpec(a *fixes.Audit, r *resolve.Rule, base string) string {
	spec := strings.NewReplacer(`\[`, "[[]", `\]`, "]").Replace(r.Spec)
	if r.Anchor == rule.AtCurrent && strings.HasPrefix(r.Key, "**/") && !strings.HasPrefix(spec, "**/") {
		spec = "**/" + spec
	}
	if base != a.Base(r) {
		return a.SpellPath(base, spec, "")
	}
	return spec
}

// missedBySandbox returns a path below base that a deny rule covers and the sandbox leaves open, or is empty.
func missedBySandbox(r *resolve.Resolution, deny *resolve.Rule, base string) string {
	isAnyDepth := strings.HasPrefix(deny.Key, "**/") && !strings.HasPrefix(deny.Spec, "**/")
	isReadOtherwise := isAnyDepth || base != r.Base(deny) || strings.Contains(deny.Spec, `\[`) ||
		deny.Tool == rule.Edit && rule.HasWildcard(deny.Key)
	if !isReadOtherwise || r.Sandbox.SkipsFiles.On {
		return ""
	}
	isMissed := func(call resolve.Call) bool {
		p := call.Subject
		return r.CoversPath(deny, p) && !r.SandboxTakesAny(deny, p) && !r.SandboxHolds(deny.Tool, p)
	}
	for _, below := range deny.Paths(rule.Placeholder) {
		if call := (resolve.Call{Tool: deny.Tool, Subject: path.Join(base, below)}); isMissed(call) {
			return compare.Natural(r.Stack, call, isMissed).Subject
		}
	}
	return ""
}
