package resolve

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"permtui/layers"
	"permtui/layers/settings"
	"permtui/resolve/rule"
)

// SkillRules parses what a skill adds to a list while it runs.
func (r *Resolution) SkillRules(skill *layers.Extension, list settings.List) []*Rule {
	f := skill.File
	variables := []string{"${CLAUDE_SKILL_DIR}", path.Dir(f.Path), "${CLAUDE_PROJECT_DIR}", r.Stack.Project}
	if skill.Plugin != nil {
		variables = append(variables, "${CLAUDE_PLUGIN_ROOT}", skill.Plugin.Dir)
	}
	rules := make([]*Rule, len(f.Rules[list]))
	for i := range rules {
		entry := &f.Rules[list][i]
		rules[i] = r.newRule(entry, list, f, i)
		if strings.Contains(entry.Text, "${") {
			rules[i].Pattern = r.parse(strings.NewReplacer(variables...).Replace(entry.Text), list)
		}
		switch {
		case rules[i].Flaw != rule.Sound:
			rules[i].Status = Inert
		case list == settings.Allow && f.Layer != layers.Managed && r.SwitchedOn(settings.ManagedRulesOnly) != nil:
			rules[i].Status = PolicyOnly
		}
	}
	return rules
}

// InSkill is the resolution with a skill's rules. They do not wait for trust.
func (r *Resolution) InSkill(skill *layers.Extension) *Resolution {
	for _, list := range []settings.List{settings.Deny, settings.Allow} {
		r = r.Adding(list, r.SkillRules(skill, list))
	}
	return r
}

// ModeIn is the mode of a subagent that a conversation in some mode starts. It is never bypass of its own accord.
func (r *Resolution) ModeIn(subagent *layers.Extension, conversation settings.Mode) settings.Mode {
	own := subagent.Mode.Mode
	parentDecides := conversation.Elevated() || conversation == settings.AcceptEdits
	isIgnored := own == settings.NoMode || own == settings.Bypass || subagent.Plugin != nil || r.whyOff(own) != ""
	if parentDecides || isIgnored {
		return conversation
	}
	return own
}

// Actor is the subagent whose tools the call must be among, or nil.
func (r *Resolution) Actor(in Situation) *layers.Extension { return cmp.Or(in.Subagent, r.MainAgent) }

// withheldBy returns the line that keeps a tool from a subagent, or nil. Only an entry's tool name counts.
func withheldBy(subagent *layers.Extension, tool string) *Place {
	names := func(entry settings.Entry) bool {
		name, _, _ := strings.Cut(entry.Text, "(")
		server := strings.TrimSuffix(name, "__*")
		return rule.Canonical(name) == tool || rule.IsMCP(name) && strings.HasPrefix(tool, server+"__")
	}
	if at := slices.IndexFunc(subagent.Denied, names); at >= 0 {
		return &Place{subagent.File, subagent.Denied[at].Offset}
	}
	if !subagent.SelectsTools || slices.ContainsFunc(subagent.Tools, names) {
		return nil
	}
	place := &Place{File: subagent.File}
	if subagent.Tools != nil {
		place.Offset = subagent.Tools[0].Offset
	}
	return place
}

// examineSkill decides the use of a skill. One that changes nothing runs even under an ask rule for it,
// and no such rule holds in bypass. Recorded: "invoke ask default".
func (j *judge) examineSkill(byRule Reason) Reason {
	name, _, _ := strings.Cut(j.call.Subject, " ")
	skill := j.Resolution.Skill(name)
	switch {
	case byRule.Cause == DenyRule || byRule.Cause == AllowRule:
		return byRule
	case skill != nil && isPlain(skill):
		return Reason{Cause: FreeTool}
	case byRule.Cause == AskRule:
		return Reason{Cause: SkillAskRule, Rule: byRule.Rule}
	case skill == nil:
		return Reason{Cause: NoRule, Obstacle: "permtui cannot find this skill. One that allows no tools would run"}
	}
	return Reason{Cause: SkillGrants, Place: &Place{File: skill.File}}
}

func isPlain(skill *layers.Extension) bool {
	return skill.File.State == layers.Loaded && len(skill.Allowed)+len(skill.Denied)+len(skill.Hooks) == 0
}

// withEverySkill is the resolution with the allow rules of all skills at once.
func (r *Resolution) withEverySkill() *Resolution {
	var rules []*Rule
	for _, skill := range r.skills() {
		rules = append(rules, r.SkillRules(skill, settings.Allow)...)
	}
	if rules == nil {
		return nil
	}
	return r.Adding(settings.Allow, rules)
}

// SkillThatApproves returns a skill under which a call runs without asking, and the verdict there.
// It is nil if none is found.
func (r *Resolution) SkillThatApproves(call Call, in Situation) (*layers.Extension, Verdict) {
	all := r.everySkill()
	if all == nil {
		return nil, Verdict{}
	}
	for _, lead := range all.Decide(call, in).Rules {
		at := slices.IndexFunc(r.skills(), func(skill *layers.Extension) bool { return skill.File == lead.File })
		if at < 0 {
			continue
		}
		in.Skill = r.skills()[at]
		if verdict := r.Decide(call, in); verdict.Decision == Allow && r.Skill(in.Skill.Names[0]) == in.Skill {
			return in.Skill, verdict
		}
	}
	return nil, Verdict{}
}
