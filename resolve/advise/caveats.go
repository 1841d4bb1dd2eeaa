package advise

import (
	"slices"

	"permtui/layers"
	"permtui/layers/host"
	"permtui/layers/redact"
	"permtui/layers/release"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/rule"
)

// Caveats names what else could change the answer for one call, starting with [NoStart].
// Hooks are apart: see package hooks.
func Caveats(r *resolve.Resolution, call resolve.Call, verdict resolve.Verdict, in resolve.Situation) []redact.Text {
	caveats := slices.Concat(NoStart(r, in.Surface), SiteCaveats(r), unreadCaveats(r), withinCaveats(r, verdict, in))
	caveats = append(caveats, sandboxCaveats(r, call, verdict, in)...)
	if verdict.Decision == resolve.Classifier {
		caveats = append(caveats, "Auto mode's classifier is a model; its answer cannot be known beforehand.")
	}
	if verdict.Decision == resolve.Allow {
		caveats = append(caveats, firstCommandCaveats(r, call, in)...)
	} else {
		caveats = append(caveats, grantCaveats(r, call, in)...)
	}
	if in.Surface == resolve.VSCode {
		caveats = append(caveats, "This rests on the docs: no recording covers the VS Code panel.")
	}
	return slices.Concat(caveats, desktopCaveats(r, call, verdict, in), policyCaveats(r), ReleaseCaveats(r.Stack))
}

// desktopCaveats is for a call that runs only because a file chooses bypass. Claude Desktop reads the same files.
func desktopCaveats(
	r *resolve.Resolution,
	call resolve.Call,
	verdict resolve.Verdict,
	in resolve.Situation,
) []redact.Text {
	chosenIn := r.Starts[resolve.Terminal].Winner().File
	isFromSettings := in.Mode == settings.NoMode && chosenIn != nil && chosenIn.Layer != layers.Flags
	if verdict.Mode != settings.Bypass || verdict.Decision != resolve.Allow || !isFromSettings ||
		in.Surface == resolve.VSCode {
		return nil
	}
	if in.Mode = settings.Manual; r.Decide(call, in).Decision == resolve.Allow {
		return nil
	}
	return []redact.Text{"In Claude Desktop it may still ask. By the docs, Desktop has its own switch in its settings, " +
		"\"Allow bypass permissions mode\", and a mode picked there for a folder wins over defaultMode."}
}

// NoStart has one entry that says why Claude Code does not start on a surface. It is nil if it does start.
func NoStart(r *resolve.Resolution, surface resolve.Surface) []redact.Text {
	refusal := r.Starts[surface].Refusal
	sentence := "Claude Code does not start: " + refusal + "."
	switch refusal {
	case "":
		return nil
	case resolve.RefusedToRoot:
		sentence += " Start it as another user or without bypass, or set IS_SANDBOX=1 if this is a throwaway container."
	}
	return []redact.Text{sentence}
}

// ReleaseCaveats says that the release is newer than the recordings, and is else nil. Every answer shows it once.
func ReleaseCaveats(s *layers.Stack) []redact.Text {
	if s.Release <= release.NewestRecorded {
		return nil
	}
	return []redact.Text{
		"Claude Code " + redact.Name(s.Release) + " is newer than " + redact.Name(release.NewestRecorded) +
			", the last release that permtui was tested with, so it may differ in places.",
	}
}

// withinCaveats names what the running skill or subagent says in vain.
func withinCaveats(r *resolve.Resolution, verdict resolve.Verdict, in resolve.Situation) (caveats []redact.Text) {
	if in.Skill != nil && in.Skill.Fault != "" {
		caveats = append(caveats, r.Stack.NameOf(in.Skill.File)+" brings no rules: "+in.Skill.Fault+".")
	}
	if agent := in.Subagent; agent != nil && agent.Mode.Set && agent.Mode.Mode != verdict.Mode {
		where := r.Stack.Where(agent.File, agent.Mode.Offset)
		caveats = append(caveats, "The subagent's permissionMode ("+where+") is ignored here.")
	}
	return caveats
}

func firstCommandCaveats(r *resolve.Resolution, call resolve.Call, in resolve.Situation) []redact.Text {
	in.FirstCommand = true
	if call.Tool != rule.Bash || r.Decide(call, in).Decision == resolve.Allow {
		return nil
	}
	return []redact.Text{"It sets a variable, so it needs approval if the conversation has run no command yet."}
}

// grantCaveats names what would let a stopped call run: trust, or a skill.
func grantCaveats(r *resolve.Resolution, call resolve.Call, in resolve.Situation) (caveats []redact.Text) {
	if hasHeldAllows(r) && r.Stack.Site == nil {
		if trusted := r.AsTrusted().Decide(call, in); trusted.Decision == resolve.Allow {
			caveats = append(caveats, "Once you trust this folder it runs unasked: "+Explain(r, call, trusted.Reason)+".")
		}
	}
	if skill, verdict := r.SkillThatApproves(call, in); skill != nil && in.Skill == nil {
		caveats = append(caveats,
			"Under the "+redact.Name(skill.Kind)+" "+skill.Shown()+" it runs unasked: "+Explain(r, call, verdict.Reason)+".")
	}
	return caveats
}

func unreadCaveats(r *resolve.Resolution) (caveats []redact.Text) {
	if len(r.Stack.Unread()) > 0 {
		caveats = append(caveats, "Provisional: settings outside this repository were not read.")
	}
	for _, f := range UnreadExtras(r) {
		why := redact.Text("it lies outside this repository")
		if f.Faults != nil {
			why = f.Faults[0].Cause
		}
		caveats = append(caveats, "Provisional: "+r.Stack.NameOf(f)+" was not read: "+why+".")
	}
	for _, f := range r.Stack.Files {
		if f.State == layers.Unreadable && f.Layer.IsClaudes() {
			caveats = append(caveats, "Provisional: "+r.Stack.NameOf(f)+" cannot be read.")
		}
	}
	return caveats
}

// StartCaveats names what else could change a surface's starting mode.
func StartCaveats(r *resolve.Resolution, surface resolve.Surface) (caveats []redact.Text) {
	if editor := r.Stack.File(layers.EditorUser); surface == resolve.VSCode {
		caveats = append(caveats, "The panel's behaviour is known from the docs only.")
		if editor.IsRemoteHalf {
			caveats = append(caveats,
				"Provisional: over SSH or in WSL, your editor's own settings lie on the other side, out of sight.")
		}
		if editor.Editor.MovesConfig {
			caveats = append(caveats, "The editor gives the panel its own CLAUDE_CONFIG_DIR; run permtui with the same one.")
		}
	}
	for _, f := range r.Stack.FilesOf(layers.Managed) {
		if f.State == layers.Rejected {
			caveats = append(caveats, "Claude Code would not start: "+r.Stack.NameOf(f)+" has "+f.Faults[0].Cause+".")
		}
	}
	return append(caveats, policyCaveats(r)...)
}

func policyCaveats(r *resolve.Resolution) (caveats []redact.Text) {
	for _, f := range r.Stack.FilesOf(layers.Managed) {
		if f.Scope == host.Named {
			caveats = append(caveats, "This is the answer as if "+r.Stack.NameOf(f)+" were the managed settings.")
		}
	}
	if r.Stack.OS == host.MacOS && slices.ContainsFunc(r.Stack.Files, func(f *layers.File) bool { return f.FromDevice }) {
		caveats = append(caveats, "How policy from a profile applies is known from the docs only.")
	}
	for _, source := range r.Stack.OtherPolicy {
		caveats = append(caveats, "Not taken into account: "+source+".")
	}
	return caveats
}

// UnreadExtras returns the files of plugins and extensions that load, and whose contents permtui does not know.
func UnreadExtras(r *resolve.Resolution) (unread []*layers.File) {
	add := func(f *layers.File) {
		if f.State == layers.NotRead || f.State == layers.Unreadable {
			unread = append(unread, f)
		}
	}
	for _, f := range r.Stack.ServerFiles {
		add(f)
	}
	for _, plugin := range r.Stack.Plugins {
		for _, f := range plugin.Files {
			if r.PluginIsOn(plugin) {
				add(f)
			}
		}
	}
	if r.MainAgent != nil {
		add(r.MainAgent.File)
	}
	return unread
}

// hasHeldAllows reports whether some allow rules wait for the folder to be trusted.
func hasHeldAllows(r *resolve.Resolution) bool {
	return slices.ContainsFunc(r.Rules[settings.Allow], func(allow *resolve.Rule) bool {
		return allow.Status == resolve.Held
	})
}
