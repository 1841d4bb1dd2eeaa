package resolve

import (
	"regexp"
	"slices"

	"permtui/layers"
	"permtui/resolve/rule"
)

// Caveats names what else could change the answer for one call.
func (r *Resolution) Caveats(call Call, verdict Verdict, surface Surface) (caveats []string) {
	if len(r.Stack.Unread()) > 0 {
		caveats = append(caveats, "Provisional: settings outside this repository were not read.")
	}
	for _, f := range r.Stack.Files {
		if f.State == layers.Unreadable && f.Layer >= layers.User {
			caveats = append(caveats, "Provisional: "+r.Stack.NameOf(f)+" cannot be read.")
		}
	}
	for f, hook := range r.Hooks {
		relevant := hook.Event == "PreToolUse" && verdict.Decision != Deny || verdict.Decision == Ask
		if hook.Decides() && relevant && hookMatches(hook.Matcher, call.Tool) {
			caveats = append(caveats, "A "+hook.Event+" hook ("+r.Stack.Where(f, hook.Offset)+") can change this.")
		}
	}
	if call.Tool == rule.Bash && verdict.Decision != Deny && r.SwitchedOn(layers.Sandbox) != nil {
		if r.SandboxApproves() && verdict.Decision != Allow && verdict.Cause < AskRule && verdict.Mode != layers.Plan {
			caveats = append(caveats, "The sandbox is on with auto-allow: if the command fits inside it, it runs unasked.")
		} else if verdict.Decision == Allow {
			caveats = append(caveats, "The sandbox is on, and may still stop what the command reaches for.")
		}
	}
	if verdict.Decision == Classifier {
		caveats = append(caveats, "Auto mode's classifier is a model; its answer cannot be known beforehand.")
	}
	if r.Stack.Trust == layers.Untrusted && slices.ContainsFunc(r.Rules[layers.Allow], func(held *Rule) bool { return held.Status == Held }) {
		in := Situation{Surface: surface, Mode: verdict.Mode}
		if trusted := r.AsTrusted().Decide(call, in); trusted.Decision == Allow && verdict.Decision != Allow {
			caveats = append(caveats, "Once you trust this folder it runs unasked: "+r.Explain(call, trusted.Reason)+".")
		}
	}
	if call.Tool == rule.PowerShell || r.Stack.OS == layers.Windows || surface == VSCode {
		caveats = append(caveats, "This rests on the docs: no recording covers PowerShell, Windows or the VS Code panel.")
	}
	return append(caveats, r.policyCaveats()...)
}

// StartCaveats names what else could change a surface's starting mode.
func (r *Resolution) StartCaveats(surface Surface) (caveats []string) {
	if editor := r.Stack.File(layers.EditorUser); surface == VSCode {
		caveats = append(caveats, "The panel's behaviour is known from the docs only.")
		if editor.Editor.MovesConfig {
			caveats = append(caveats, "The editor gives the panel its own CLAUDE_CONFIG_DIR; run permtui with the same one.")
		}
	}
	return append(caveats, r.policyCaveats()...)
}

func (r *Resolution) policyCaveats() (caveats []string) {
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

// SandboxApproves reports whether shell commands that fit inside the sandbox run unasked.
func (r *Resolution) SandboxApproves() bool {
	stated := slices.ContainsFunc(r.Stack.Files, func(f *layers.File) bool { return f.Switches[layers.SandboxAutoAllow].Set })
	return r.SwitchedOn(layers.Sandbox) != nil && (r.SwitchedOn(layers.SandboxAutoAllow) != nil || !stated && r.Stack.Release < sandboxAutoAllowOptIn)
}
