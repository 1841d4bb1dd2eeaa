package grants

import (
	"slices"

	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/hooks"
)

// ofPermissions lists the grants whose effect calls show: modes, rules, directories and switches.
func ofPermissions(r *resolve.Resolution) (found []*Grant) {
	for _, f := range r.Stack.Files {
		if mode := OfMode(r, f); mode != nil {
			found = append(found, mode)
		}
	}
	if f := r.SwitchedOn(settings.HooksOff); f != nil {
		off := newGrant(SwitchOff, f, f.Switches[settings.HooksOff].Offset, "all hooks")
		found = append(found, off.judgedBy(func() redact.Text { return judgeHooksOff(r) }))
	}
	for _, allow := range r.Rules[settings.Allow] {
		if allow.Status == resolve.InEffect && allow.File.FromRepository() {
			found = append(found, OfRule(r, allow))
		}
	}
	for _, dir := range r.Directories {
		if dir.Status == resolve.InEffect {
			found = append(found, OfDirectory(r, dir))
		}
	}
	if enabled := r.Sandbox.Enabled; !enabled.On {
		found = append(found, newGrant(SetSandbox, enabled.File, enabled.Offset, "off"))
	}
	return append(found, ofSkillsAndSubagents(r)...)
}

// OfMode is the grant of a file's starting mode, or nil if it sets none that works.
func OfMode(r *resolve.Resolution, f *layers.File) *Grant {
	if f.State != layers.Loaded || !f.Mode.Set || r.ProjectCannotSet(f) {
		return nil
	}
	grant := newGrant(StartIn, f, f.Mode.Offset, redact.Name(f.Mode.Mode))
	if f.Mode.Mode == settings.Bypass {
		grant.judgedBy(func() redact.Text { return "nothing asks in that mode" })
	}
	return grant
}

// OfRule is the grant of an allow rule.
func OfRule(r *resolve.Resolution, allow *resolve.Rule) *Grant {
	grant := newGrant(AllowRules, allow.File, allow.Offset, allow.Shown())
	return grant.judgedBy(func() redact.Text { return judgeRule(r, allow) })
}

// OfDirectory is the grant of an additional directory.
func OfDirectory(r *resolve.Resolution, dir resolve.Directory) *Grant {
	grant := newGrant(WorkIn, dir.File, dir.Entry.Offset, r.Stack.Tilde(dir.Path))
	return grant.judgedBy(func() redact.Text { return judgeDirectory(r, dir.Path) })
}

func ofSkillsAndSubagents(r *resolve.Resolution) (found []*Grant) {
	for _, skill := range r.Skills() {
		for _, allow := range r.SkillRules(skill, settings.Allow) {
			if allow.Status == resolve.InEffect {
				grant := OfRule(r, allow)
				grant.Kind = AllowInExtensions
				grant.Shown += " in the " + redact.Name(skill.Kind) + " " + skill.Shown()
				found = append(found, grant)
			}
		}
	}
	for _, subagent := range r.Subagents() {
		if mode := r.ModeIn(subagent, settings.Manual); mode.LooserThan(settings.Manual) {
			shown := redact.Name(mode) + " in the subagent " + subagent.Shown()
			found = append(found, newGrant(AllowInExtensions, subagent.File, subagent.Mode.Offset, shown))
		}
	}
	return found
}

func judgeHooksOff(r *resolve.Resolution) redact.Text {
	isOwnGuardHook := func(hook hooks.Hook) bool { return hook.Decides() && hook.File.Personal() }
	if slices.ContainsFunc(hooks.Written(r), isOwnGuardHook) {
		return "your own hooks no longer run, so they cannot stop a call"
	}
	return ""
}
