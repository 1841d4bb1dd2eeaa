package setup

import (
	_ "embed" // for the skill's text

	"permtui/fixes/plan"
)

// skillText has no allowed-tools. A skill that has some asks each time Claude loads it, and a wildcard there would
// also approve --host.
//
//go:embed SKILL.md
var skillText string

// SkillTitle names the change that [InstallSkill] makes.
const SkillTitle = "Install the permtui skill"

// InstallSkill adds the personal skill with which Claude answers questions about its permissions.
func InstallSkill(p *plan.Plan) {
	p.Lead = "Claude will ask permtui when you say \"why do you keep asking me?\", in every project.\n" +
		"The skill only reads, and brings no allow rule."
	p.InstallSkill("permtui", skillText)
}
