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

const untestedInVSCode = "For VS Code, permtui follows the docs, and has not been tested against the real extension."

// Caveats names what else could change the answer for one call, starting with [NoStart].
// Hooks are apart: see package hooks.
func Caveats(r *resolve.Resolution, call resolve.Call, verdict resolve.Verdict, in resolve.Situation) []redact.Text {
	caveats := slices.Concat(NoStart(r, in.Surface), SiteCaveats(r), unreadCaveats(r), withinCaveats(r, verdict, in))
	caveats = append(caveats, sandboxCaveats(r, call, verdict, in)...)
	if verdict.Decision == resolve.Classifier {
		caveats = append(caveats, "The classifier is a model that answers in your place, so permtui cannot predict it.")
	}
	if verdict.Decision == resolve.Allow {
		caveats = append(caveats, firstCommandCaveats(r, call, in)...)
	} else {
		caveats = append(caveats, grantCaveats(r, call, in)...)
	}
	if in.Surface == resolve.VSCode {
		caveats = append(caveats, untestedInVSCode)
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
	return []redact.Text{"In Claude Desktop it may still ask. The docs say that Desktop has a switch of its own, " +
		"\"Allow bypass permissions mode\", and that a mode picked there for a folder overrides defaultMode."}
}

// NoStart has one entry that says why Claude Code does not start on a surface. It is nil if it does start.
func NoStart(r *resolve.Resolution, surface resolve.Surface) []redact.Text {
	refusal := r.Starts[surface].Refusal
	sentence := "Claude Code does not start: " + refusal + "."
	switch refusal {
	case "":
		return nil
	case resolve.RefusedToRoot:
		sentence += " Start it as another user or without Bypass, or set IS_SANDBOX=1 if this is a throwaway container."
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
			", the last release that permtui was tested with, so some answers may differ.",
	}
}

// withinCaveats names what the running skill or subagent sets with no effect.
func withinCaveats(r *resolve.Resolution, verdict resolve.Verdict, in resolve.Situation) (caveats []redact.Text) {
	if in.Skill != nil && in.Skill.Fault != "" {
		caveats = append(caveats, "The rules in "+r.Stack.NameOf(in.Skill.File)+" do not count: "+in.Skill.Fault+".")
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
			because := Explain(r, call, trusted.Reason)
			caveats = append(caveats, "Once you trust this folder, it runs without asking, because "+because+".")
		}
	}
	if skill, verdict := r.SkillThatApproves(call, in); skill != nil && in.Skill == nil {
		caveats = append(caveats, "While the "+redact.Name(skill.Kind)+" "+skill.Shown()+
			" is in use, it runs without asking, because "+Explain(r, call, verdict.Reason)+".")
	}
	return caveats
}

// OwnSettingsUnread is the caveat of an answer that was worked out from the repository alone.
const OwnSettingsUnread = "permtui has not read your own settings, which could change this answer. " +
	"Add --host, or press g in the app, to read them."

func unreadCaveats(r *resolve.Resolution) (caveats []redact.Text) {
	if len(r.Stack.Unread()) > 0 {
		caveats = append(caveats, OwnSettingsUnread)
	}
	for _, f := range UnreadExtras(r) {
		why := redact.Text("it lies outside this repository")
		if f.Faults != nil {
			why = f.Faults[0].Cause
		}
		caveats = append(caveats, r.Stack.NameOf(f)+" could change this answer, but was not read: "+why+".")
	}
	for _, f := range r.Stack.Files {
		if f.State == layers.Unreadable && f.Layer.IsClaudes() {
			caveats = append(caveats, r.Stack.NameOf(f)+" could change this answer, but cannot be read.")
		}
	}
	return caveats
}

// StartCaveats names what else could change a surface's starting mode.
func StartCaveats(r *resolve.Resolution, surface resolve.Surface) (caveats []redact.Text) {
	if editor := r.Stack.File(layers.EditorUser); surface == resolve.VSCode {
		caveats = append(caveats, untestedInVSCode)
		if editor.IsRemoteHalf {
			caveats = append(caveats,
				"Over SSH or in WSL, your editor's own settings are on the other machine, where permtui cannot read them.")
		}
		if editor.Editor.MovesConfig {
			caveats = append(caveats, "VS Code gives Claude Code its own CLAUDE_CONFIG_DIR. Run permtui with the same one.")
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
		caveats = append(caveats, "For managed settings from a device profile, permtui can only follow the docs.")
	}
	for _, source := range r.Stack.OtherPolicy {
		caveats = append(caveats, "This answer leaves out "+source+".")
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
