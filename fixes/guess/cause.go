package guess

import (
	"cmp"
	"slices"
	"strings"

	"permtui/layers"
	"permtui/layers/host"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/advise"
	"permtui/resolve/hooks"
	"permtui/resolve/rule"
)

// Causes names what in the settings was meant to give a call another answer, and why it does not.
// For a faulty deny or ask rule, see [MissedRestriction].
func Causes(r *resolve.Resolution, call resolve.Call, verdict resolve.Verdict, in resolve.Situation) []redact.Text {
	causes := []redact.Text{
		leftOutFile(r, call, verdict, in),
		renamedServer(r, call, verdict, in),
		FaultyAllow(r, call, verdict, in),
		ruleForAnotherFolder(r, call, verdict, in),
		missedExclusion(r, call, verdict),
		onlyForCommands(r, call, verdict),
		forcedMode(r, verdict, in),
		faultyHook(r, call, in),
		droppedPlugin(r, call),
		hookForAnotherTool(r, call, verdict, in),
		hookThatBlocksTooLate(r, call, verdict, in),
	}
	return slices.DeleteFunc(causes, func(cause redact.Text) bool { return cause == "" })
}

// leftOutFile finds a file that would change the answer if the launch flags let Claude Code read it.
func leftOutFile(r *resolve.Resolution, call resolve.Call, verdict resolve.Verdict, in resolve.Situation) redact.Text {
	flag := redact.Text("--setting-sources")
	if r.Stack.Launch.Restricted {
		flag = "--restricted"
	}
	for _, f := range r.Stack.Files {
		if f.IfRead == nil || f.IfRead.State != layers.Loaded {
			continue
		}
		with := r.Again(r.Stack.With(f.IfRead))
		if other := with.Decide(call, in); other.Decision != verdict.Decision {
			return flag + " leaves out " + r.Stack.NameOf(f) + ". With that file it " + other.Decision.Fate() + " (" +
				advise.Explain(with, call, other.Reason) + ")."
		}
	}
	return ""
}

// renamedServer finds a rule that would decide an MCP call, except that it names a server which no file defines.
func renamedServer(
	r *resolve.Resolution, call resolve.Call, verdict resolve.Verdict, in resolve.Situation,
) redact.Text {
	if !rule.IsMCP(call.Tool) {
		return ""
	}
	servers := ServerNames(r)
	called, _ := splitServer(call.Tool)
	for _, list := range settings.Lists {
		for _, of := range r.Rules[list] {
			name, rest := splitServer(of.Tool)
			if !rule.IsMCP(of.Tool) || of.Status != resolve.InEffect || name == called {
				continue
			}
			// With no server in sight, only a like name shows that the two are one.
			why, _ := WhyServerIsUnknown(of, servers)
			_, alike := WhyServerIsUnknown(of, []string{called})
			if why == "" && (alike == nil || slices.Contains(servers, name)) {
				continue
			}
			draft := r.Draft("mcp__"+called+rest, list, of.File)
			if r.Adding(list, []*resolve.Rule{draft}).Decide(call, in).Decision != verdict.Decision {
				return "The " + redact.Name(list) + " rule " + advise.Cite(r, of) + " names a server that no file defines. " +
					"If it is now called " + redact.Show(called) + ", the rule must be " + draft.Shown() + "."
			}
		}
	}
	return ""
}

// splitServer parts the name of an MCP tool into its server, and the rest from the next __ on.
func splitServer(tool string) (server, rest string) {
	tool = strings.TrimPrefix(tool, "mcp__")
	server, _, _ = strings.Cut(tool, "__")
	return server, tool[len(server):]
}

// FaultyAllow finds an allow rule that would approve the call if it had no mistake.
func FaultyAllow(r *resolve.Resolution, call resolve.Call, verdict resolve.Verdict, in resolve.Situation) redact.Text {
	if !verdict.Cause.YieldsToNarrowAllow() {
		return ""
	}
	allows := r.Rules[settings.Allow]
	if in.Skill != nil {
		allows = slices.Concat(allows, r.SkillRules(in.Skill, settings.Allow))
	}
	program, _, _ := strings.Cut(call.Subject, " ")
	for _, allow := range allows {
		// To judge every sound rule for every call would take too long.
		isForAnother := allow.Flaw == rule.Sound && rule.IsShell(allow.Tool) &&
			(call.Tool != allow.Tool || !strings.Contains(allow.Spec, program))
		if isForAnother || allow.Status == resolve.Lost {
			continue
		}
		why, meant := Mistake(r, allow)
		var drafts []*resolve.Rule
		for _, text := range meant {
			drafts = append(drafts, r.Draft(text, settings.Allow, allow.File))
		}
		isFaulty := func(other *resolve.Rule) bool { return other == allow }
		if drafts != nil && r.Without(isFaulty).Adding(settings.Allow, drafts).Decide(call, in).Decision == resolve.Allow {
			show := redact.PartsOf(call.Subject)
			return "The allow rule " + advise.CiteFor(r, show, allow) + " was meant for this, but " + why +
				". Write " + show(strings.Join(meant, ", ")) + " in its place."
		}
	}
	return ""
}

// ruleForAnotherFolder finds a rule such as Read(**/*.pem) that would decide the call if it held outside the project.
func ruleForAnotherFolder(
	r *resolve.Resolution, call resolve.Call, verdict resolve.Verdict, in resolve.Situation,
) redact.Text {
	family := rule.PathFamily(call.Tool)
	if family == "" || call.Subject == "" || host.Within(r.Absolute(r.Stack.Project, call.Subject), r.Stack.Project) {
		return ""
	}
	for _, list := range settings.Lists {
		for _, of := range r.Rules[list] {
			isAtAnyDepth := of.Form == rule.Path && of.Anchor == rule.AtCurrent && strings.HasPrefix(of.Key, "**")
			if !isAtAnyDepth || of.Tool != family || of.Negated() || of.Status != resolve.InEffect {
				continue
			}
			draft := r.Draft(rule.Format(family, "//**/"+strings.TrimPrefix(of.Spec, "**/")), list, of.File)
			if r.Adding(list, []*resolve.Rule{draft}).Decide(call, in).Decision != verdict.Decision {
				return "The " + redact.Name(list) + " rule " + advise.Cite(r, of) + " works only in the project, so it misses " +
					"this file. For the whole disk, write " + draft.Shown() + "."
			}
		}
	}
	return ""
}

// onlyForCommands finds a file tool's call for a path that the sandbox keeps from commands.
func onlyForCommands(r *resolve.Resolution, call resolve.Call, verdict resolve.Verdict) redact.Text {
	family := rule.PathFamily(call.Tool)
	if family == "" || call.Subject == "" || verdict.Decision == resolve.Deny || !r.Sandbox.Enabled.On {
		return ""
	}
	p := r.Absolute(r.Stack.Project, call.Subject)
	by, stops := r.SandboxHides(p)
	if family == rule.Edit {
		by, stops = r.SandboxStopsWrite(p)
	}
	if !stops || by == nil || by.File == nil || by.ByRule {
		return ""
	}
	return "The sandbox's entry for this path (" + r.Stack.Where(by.File, by.Offset) + ") applies only to shell " +
		"commands. To stop this tool, add a deny rule for " + redact.Show(family) + "."
}

// faultyHook names the first hook that sees the call and has a known fault.
func faultyHook(r *resolve.Resolution, call resolve.Call, in resolve.Situation) redact.Text {
	for _, hook := range hooks.For(r, call, in) {
		if fault := WhyHookFails(r, hook); fault.Why != "" {
			return "The hook at " + r.Where(hook.Place()) + " " + fault.Why + "."
		}
	}
	return ""
}

// droppedPlugin finds a plugin that has a hook for this tool, and whose hooks Claude Code drops.
func droppedPlugin(r *resolve.Resolution, call resolve.Call) redact.Text {
	isForTheTool := func(hook settings.Hook) bool {
		return hook.Decides() && rule.MatchHook(hook.Matcher, call.Tool) == rule.Matches
	}
	hasHook := func(f *layers.File) bool { return slices.ContainsFunc(f.Hooks, isForTheTool) }
	for _, plugin := range r.Stack.Plugins {
		if fault := plugin.HookFault; fault != nil && r.PluginIsOn(plugin) && slices.ContainsFunc(plugin.Files, hasHook) {
			return "No hook of the plugin " + redact.Show(plugin.Name) + " runs, because " + fault.Cause + " (" +
				r.Stack.Where(fault.File, fault.Offset) + ")."
		}
	}
	return ""
}

// hookThatBlocksTooLate finds a hook that objects to a call only once it has run. That is right for a linter, so no
// check reports it. Recorded: "hook answer: exit 2 after the call".
func hookThatBlocksTooLate(
	r *resolve.Resolution, call resolve.Call, verdict resolve.Verdict, in resolve.Situation,
) redact.Text {
	if !verdict.Cause.Runs() {
		return ""
	}
	for _, hook := range hooks.InEffect(r, in) {
		seesTheCall := hook.Event == "PostToolUse" && hook.If == "" && rule.MatchHook(hook.Matcher, call.Tool) == rule.Matches
		if seesTheCall && refusalInCode().MatchString(unquoted(hooks.CodeOf(r, hook))) {
			return "The PostToolUse hook at " + r.Where(hook.Place()) + " can object only after the call has run, " +
				"and undoes nothing. To stop a call, a hook must be under PreToolUse."
		}
	}
	return ""
}

// hookForAnotherTool finds a blocking hook whose matcher lacks this tool, and has one that does the same job.
func hookForAnotherTool(
	r *resolve.Resolution, call resolve.Call, verdict resolve.Verdict, in resolve.Situation,
) redact.Text {
	alike := map[string]string{
		rule.Write: rule.Edit, rule.Edit: rule.Write, rule.NotebookEdit: rule.Edit,
		rule.Grep: rule.Read, rule.PowerShell: rule.Bash,
	}[call.Tool]
	if alike == "" || verdict.Cause.Refuses() {
		return ""
	}
	for _, hook := range hooks.InEffect(r, in) {
		seesOnlyTheOther := rule.MatchHook(hook.Matcher, alike) == rule.Matches &&
			rule.MatchHook(hook.Matcher, call.Tool) == rule.Misses
		if seesOnlyTheOther && hook.Event == settings.BeforeCall && hook.Decides() {
			return "The hook at " + r.Where(hook.Place()) + " sees " + redact.Show(alike) + ", but its matcher leaves out " +
				redact.Show(call.Tool) + "."
		}
	}
	return ""
}

// forcedMode says that [settings.ScrubVariable] replaces the mode that the settings or flags chose with Manual.
func forcedMode(r *resolve.Resolution, verdict resolve.Verdict, in resolve.Situation) redact.Text {
	if !r.Scrubs() || in.Mode != settings.NoMode || verdict.Cause.Runs() || verdict.Cause.HoldsInBypass() {
		return ""
	}
	where := redact.Text("")
	if _, from := r.Variable(settings.ScrubVariable, layers.Layer.IsBeyondProject); from != nil {
		where = r.Where(from)
	}
	return settings.ScrubVariable + " (" + cmp.Or(where, "in your environment") + ") forces Manual mode, " +
		"and keeps the sandbox from approving commands."
}
