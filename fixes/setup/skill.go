package setup

import (
	"crypto/sha256"
	_ "embed" // for the skill's text
	"fmt"
	"slices"

	"permtui/fixes/plan"
	"permtui/layers/redact"
)

// skillText has no allowed-tools. A skill that has some asks each time Claude loads it, and a wildcard there would
// also approve --host.
//
//go:embed SKILL.md
var skillText string

// shippedSkills has the SHA-256 of every text that the skill has had, the present one last. A file with one of them
// holds nothing of the user's, so it may be replaced.
var shippedSkills = []string{
	"367a02100d741d42593ba55f0d79086ef0abeed9e924e18dd5f3a426435faa0e",
	"5aea86626ec1b7b52c17aa7155064a5ff55e13db4329246a472019df5a833ced",
	"6a0bad92e74024cbe595de36e9d428e024601dce7b8212e523e5efbf958379e4",
}

func isShipped(text string) bool {
	return slices.Contains(shippedSkills, fmt.Sprintf("%x", sha256.Sum256([]byte(text))))
}

// SkillTitle names the change that [InstallSkill] makes.
const SkillTitle = "Install the permtui skill"

// InstallSkill adds the personal skill with which Claude answers questions about its permissions, or updates it.
func InstallSkill(p *plan.Plan) {
	p.Lead = []redact.Text{
		`In every project, Claude will use permtui to answer "why do you keep asking me?"`,
		"The skill only reads, and it adds no allow rule.",
	}
	p.InstallSkill("permtui", skillText, isShipped)
}
