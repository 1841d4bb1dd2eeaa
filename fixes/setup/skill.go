package setup

import (
	_ "embed" // for the skill's text

	"permtui/fixes/plan"
	"permtui/layers/redact"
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
	p.Lead = []redact.Text{
		`In every project, Claude will use permtui to answer "why do you keep asking me?"`,
		"The skill only reads, and it adds no allow rule.",
	}
	p.InstallSkill("permtui", skillText)
}
