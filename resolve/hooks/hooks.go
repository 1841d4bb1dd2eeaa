// Package hooks says which hooks see a call, what each would be given, and what its output means.
//
// Start with [For]. It runs nothing: [Due] describes the jobs, and reads their outcomes.
package hooks

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"permtui/layers"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/rule"
	"permtui/resolve/shell"
)

// A Hook is a hook that is in effect, with its origin.
type Hook struct {
	*settings.Hook
	File   *layers.File
	Plugin *layers.Plugin // nil unless one brings it
}

// Place is where the hook is written.
func (h Hook) Place() *resolve.Place { return &resolve.Place{File: h.File, Offset: h.Offset} }

// hooksIn returns the hooks of a file that loads. plugin is the one that brings it, or nil.
func hooksIn(f *layers.File, plugin *layers.Plugin) (hooks []Hook) {
	if f.State != layers.Loaded {
		return nil
	}
	for i := range f.Hooks {
		hooks = append(hooks, Hook{Hook: &f.Hooks[i], File: f, Plugin: plugin})
	}
	return hooks
}

func ofPlugins(r *resolve.Resolution) (hooks []Hook) {
	for _, plugin := range r.Stack.Plugins {
		if !r.PluginIsOn(plugin) || plugin.HookFault != nil {
			continue
		}
		for _, f := range plugin.Files {
			hooks = append(hooks, hooksIn(f, plugin)...)
		}
	}
	return hooks
}

// Written returns every hook of the files that load, whether or not it is in effect now.
func Written(r *resolve.Resolution) (hooks []Hook) {
	for _, f := range r.Stack.Files {
		hooks = append(hooks, hooksIn(f, nil)...)
	}
	hooks = append(hooks, ofPlugins(r)...)
	for _, e := range r.Stack.Extensions {
		if e.Hooks != nil && r.Loads(e) {
			hooks = append(hooks, hooksIn(e.File, e.Plugin)...)
		}
	}
	return hooks
}

// InEffect returns the hooks that are in effect in a situation, a running skill's or subagent's among them.
func InEffect(r *resolve.Resolution, in resolve.Situation) (hooks []Hook) {
	for _, f := range r.Stack.Files {
		if !launchSkips(r, f) {
			hooks = append(hooks, hooksIn(f, nil)...)
		}
	}
	hooks = append(hooks, ofPlugins(r)...)
	if in.Skill != nil {
		hooks = append(hooks, hooksIn(in.Skill.File, in.Skill.Plugin)...)
	}
	// Recorded: "plugin agent hook" and "agent hook untrusted".
	if actor := r.Actor(in); actor != nil && actor.Plugin == nil && !r.Waits(actor.File) {
		hooks = append(hooks, hooksIn(actor.File, nil)...)
	}
	return slices.DeleteFunc(hooks, func(hook Hook) bool { return !Admits(r, hook) })
}

// Active returns the hooks that are in effect, or will be while their skill or subagent runs.
func Active(r *resolve.Resolution) []Hook {
	return slices.DeleteFunc(Written(r), func(hook Hook) bool {
		return launchSkips(r, hook.File) || !Admits(r, hook)
	})
}

func launchSkips(r *resolve.Resolution, f *layers.File) bool {
	return r.Stack.Launch.SkipsExtensions && f.Layer != layers.Managed && f.Layer != layers.Flags
}

// Admits reports whether the switches on hooks leave a hook in effect.
func Admits(r *resolve.Resolution, hook Hook) bool {
	plugin := hook.Plugin
	isPolicys := hook.File.Layer == layers.Managed
	if plugin != nil {
		_, decidedIn := r.PluginSetting(plugin)
		isPolicys = isPolicys || decidedIn == layers.Managed
	}
	if off := r.SwitchedOn(settings.HooksOff); off != nil {
		return isPolicys && off.Layer != layers.Managed
	}
	isShutOut := r.SwitchedOn(settings.ManagedHooksOnly) != nil || plugin == nil && r.OnlyFromPlugins(settings.KeyHooks)
	return isPolicys || !isShutOut
}

// Selecting returns the hooks that select a call and can decide it, whether or not it comes to a prompt.
func Selecting(r *resolve.Resolution, call resolve.Call, in resolve.Situation) []Hook {
	return slices.DeleteFunc(InEffect(r, in), func(hook Hook) bool {
		isAboutCalls := hook.Event == settings.BeforeCall || hook.Event == settings.AtPrompt
		if !isAboutCalls || !hook.Decides() {
			return true
		}
		seen, match := hook.sees(call)
		return match == rule.Misses || !meetsCondition(r, hook, seen, in)
	})
}

// sees returns a call as the hook is given it, and whether its matcher selects it. A hook for Bash is given
// Monitor's command as a Bash call. Recorded: the cases named "hook sees …".
func (h Hook) sees(call resolve.Call) (resolve.Call, rule.HookMatch) {
	match := rule.MatchHook(h.Matcher, call.Tool)
	if match != rule.Misses || call.Tool != rule.Monitor || call.Subject == "" || h.Event != settings.BeforeCall {
		return call, match
	}
	asBash := resolve.ShellCall(call.Subject)
	asBash.Input = gjson.Get(call.Input, "{command,description}").Raw
	return asBash, rule.MatchHookAsBash(h.Matcher)
}

// For returns the hooks that would see a call and can decide it: those that run before every call,
// and if it comes to a prompt, those that run there.
func For(r *resolve.Resolution, call resolve.Call, in resolve.Situation) []Hook {
	hooks := Selecting(r, call, in)
	if len(hooks) == 0 {
		return nil
	}
	in.Hooked = in.Hooked.Without(settings.AtPrompt)
	verdict := r.Decide(call, in)
	return slices.DeleteFunc(hooks, func(hook Hook) bool {
		return verdict.Cause == resolve.ToolRemoved || hook.Event == settings.AtPrompt && !verdict.ComesToPrompt
	})
}

// meetsCondition tries a hook's if. Recorded: the cases named "if …".
func meetsCondition(r *resolve.Resolution, hook Hook, call resolve.Call, in resolve.Situation) bool {
	tool, spec, _ := strings.Cut(hook.If, "(")
	if hook.If == "" || spec == "" && rule.Canonical(tool) == call.Tool {
		return true
	}
	if call.Tool == rule.Monitor && call.Subject != "" && (tool == rule.Monitor || tool == rule.Bash) {
		asBash := settings.Hook{If: rule.Bash + strings.TrimPrefix(hook.If, tool)}
		return meetsCondition(r, Hook{Hook: &asBash}, resolve.ShellCall(call.Subject), in)
	}
	text := hook.If
	family := rule.PathFamily(call.Tool)
	if family != "" && tool == call.Tool {
		text = family + "(" + spec // here Write(path) works, and Edit(path) does not cover Write
	} else if rule.Canonical(tool) != call.Tool && !rule.IsMCP(tool) {
		return false
	}
	condition := r.Draft(text, settings.Deny, r.Stack.File(layers.Local))
	if call.Tool == rule.Bash && condition.Tool == rule.Bash && condition.Form != rule.WholeTool {
		return commandMeets(r, condition, call.Subject)
	}
	alone := r.WithOnly(settings.Deny, []*resolve.Rule{condition})
	return alone.Decide(call, resolve.Situation{Dir: in.Dir, Mode: settings.Manual}).Rule == condition
}

// commandMeets errs toward running the hook where the line cannot be read, as Claude Code does.
func commandMeets(r *resolve.Resolution, condition *resolve.Rule, line string) bool {
	script := r.Shell().Parse(line, r.Stack.Home)
	namesMoreThanProgram := strings.Contains(condition.Key, " ")
	if script.Syntax.Has(shell.Block|shell.Unreadable) || script.Opaque != "" && namesMoreThanProgram {
		return true
	}
	matching := r.MatcherOf([]*resolve.Rule{condition})
	return slices.ContainsFunc(script.Commands, func(command shell.Command) bool {
		bare, _ := command.Bare()
		return matching(command.Text()) != nil || matching(bare) != nil
	})
}

// SeesRiskyTools reports whether a hook sees every call of a tool that runs, writes or fetches things.
func SeesRiskyTools(hook Hook) bool {
	selects := func(tool string) bool { return rule.MatchHook(hook.Matcher, tool) != rule.Misses }
	risky := []string{rule.Bash, rule.PowerShell, rule.Write, rule.Edit, rule.WebFetch}
	return hook.If == "" && slices.ContainsFunc(risky, selects)
}
