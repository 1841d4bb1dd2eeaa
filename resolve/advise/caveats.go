package advise

import (
	"regexp"
	"slices"

	"permtui/layers"
	"permtui/layers/host"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/rule"
)

// Caveats names what else could change the answer for one call.
func Caveats(r *resolve.Resolution, call resolve.Call, verdict resolve.Verdict, surface resolve.Surface) []string {
	caveats := slices.Concat(unreadCaveats(r), hookCaveats(r, call, verdict), sandboxCaveats(r, call, verdict))
	if verdict.Decision == resolve.Classifier {
		caveats = append(caveats, "Auto mode's classifier is a model; its answer cannot be known beforehand.")
	}
	isHeld := func(allow *resolve.Rule) bool { return allow.Status == resolve.Held }
	if verdict.Decision != resolve.Allow && slices.ContainsFunc(r.Rules[settings.Allow], isHeld) {
		trusted := r.AsTrusted().Decide(call, resolve.Situation{Surface: surface, Mode: verdict.Mode})
		if trusted.Decision == resolve.Allow {
			caveats = append(caveats, "Once you trust this folder it runs unasked: "+r.Explain(call, trusted.Reason)+".")
		}
	}
	if call.Tool == rule.PowerShell || r.Stack.OS == host.Windows || surface == resolve.VSCode {
		caveats = append(caveats, "This rests on the docs: no recording covers PowerShell, Windows or the VS Code panel.")
	}
	return append(caveats, policyCaveats(r)...)
}

func unreadCaveats(r *resolve.Resolution) (caveats []string) {
	if len(r.Stack.Unread()) > 0 {
		caveats = append(caveats, "Provisional: settings outside this repository were not read.")
	}
	for _, f := range r.Stack.Files {
		if f.State == layers.Unreadable && f.Layer.IsClaudes() {
			caveats = append(caveats, "Provisional: "+r.Stack.NameOf(f)+" cannot be read.")
		}
	}
	return caveats
}

func hookCaveats(r *resolve.Resolution, call resolve.Call, verdict resolve.Verdict) (caveats []string) {
	for f, hook := range r.Hooks {
		seesIt := hook.Event == "PreToolUse" && verdict.Decision != resolve.Deny || verdict.Decision == resolve.Ask
		if hook.Decides() && seesIt && hookMatches(hook.Matcher, call.Tool) {
			caveats = append(caveats, "A "+hook.Event+" hook ("+r.Stack.Where(f, hook.Offset)+") can change this.")
		}
	}
	return caveats
}

func sandboxCaveats(r *resolve.Resolution, call resolve.Call, verdict resolve.Verdict) []string {
	switch {
	case call.Tool != rule.Bash || verdict.Decision == resolve.Deny || r.SwitchedOn(settings.Sandbox) == nil:
		return nil
	case verdict.Decision == resolve.Allow:
		return []string{"The sandbox is on, and may still stop what the command reaches for."}
	case r.SandboxApproves() && !verdict.Cause.HoldsInBypass() && verdict.Mode != settings.Plan:
		return []string{"The sandbox is on with auto-allow: if the command fits inside it, it runs unasked."}
	}
	return nil
}

// StartCaveats names what else could change a surface's starting mode.
func StartCaveats(r *resolve.Resolution, surface resolve.Surface) (caveats []string) {
	if editor := r.Stack.File(layers.EditorUser); surface == resolve.VSCode {
		caveats = append(caveats, "The panel's behaviour is known from the docs only.")
		if editor.Editor.MovesConfig {
			caveats = append(caveats, "The editor gives the panel its own CLAUDE_CONFIG_DIR; run permtui with the same one.")
		}
	}
	return append(caveats, policyCaveats(r)...)
}

func policyCaveats(r *resolve.Resolution) (caveats []string) {
	for _, source := range r.Stack.OtherPolicy {
		caveats = append(caveats, "Not taken into account: "+source+".")
	}
	return caveats
}

func hookMatches(matcher, tool string) bool {
	if matcher == "" || matcher == "*" {
		return true
	}
	matched, err := regexp.MatchString("^(?:"+matcher+")$", tool)
	return matched || err != nil
}
