package guess

import (
	"cmp"
	"slices"
	"strings"

	"permtui/layers"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/rule"
)

// CorrectionIsPlain reports whether the author of a rule that [WhyRuleFails] faults can have meant nothing narrower.
func CorrectionIsPlain(r *resolve.Resolution, of *resolve.Rule, meant []string) bool {
	tool := cmp.Or(ToolMeant(of.Tool), of.Tool)
	switch {
	case of.Flaw == rule.NotDomain:
		return namesWholeSite(of.Spec)
	case of.Spec != "" && (tool == rule.GlobTool || tool == rule.Grep || tool == rule.NotebookEdit):
		return false // their corrections also govern reading, or every other edit
	case of.Flaw == rule.Sound && rule.IsShell(of.Tool) && hasColonBeforeArgument(of):
		return false
	case of.Flaw == rule.UnknownTool && !rule.IsMCP(of.Text) && !strings.EqualFold(of.Tool, "mcp") &&
		slices.ContainsFunc(meant, rule.IsMCP):
		return false
	case of.Tool == "SlashCommand" || of.Flaw == rule.EmptySpecifier:
		return false
	case of.Flaw == rule.MisplacedColon && strings.HasSuffix(of.Spec, " :*") && !strings.HasSuffix(of.Spec, "* :*"):
		// After an operand the colon may be part of the command, as in git push origin :branch.
		return colonIsMisplaced(strings.TrimSuffix(of.Spec, ":*"))
	}
	return !slices.ContainsFunc(meant, func(text string) bool {
		corrected := r.Draft(text, of.List, of.File)
		return corrected.Form == rule.WholeTool && !namesWholeTool(of, corrected.Tool)
	})
}

// namesWholeSite tells https://a.test from a page of it, from one of its ports, and from http://*.
func namesWholeSite(address string) bool {
	_, afterScheme, hasScheme := strings.Cut(address, "//")
	if hasScheme {
		address = afterScheme
	}
	site, page, _ := strings.Cut(address, "/")
	_, port, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(site, "domain:"), "url:"), ":")
	return strings.Trim(page, "/*") == "" && strings.Trim(port, "*") == "" && (!hasScheme || site != "*")
}

// namesWholeTool reports whether a faulty rule is no more than a tool's own name, mistyped.
func namesWholeTool(of *resolve.Rule, tool string) bool {
	if rule.IsMCP(tool) {
		return strings.Trim(of.Spec, "*:") == "" || strings.EqualFold(of.Tool, "mcp")
	}
	if of.Spec != "" && of.Spec != "*" {
		return false
	}
	name := strings.Trim(of.Tool, ":* ")
	if settings.Spelling(name) == settings.Spelling(tool) {
		return true
	}
	// In lower case, a word one letter from a tool's name is more likely a command: kill is no Skill.
	return name != strings.ToLower(name) && settings.Nearest(name, []string{tool}) != ""
}

// AnchorIsPlain reports whether a misanchored rule can have meant only one thing.
func AnchorIsPlain(of *resolve.Rule) bool {
	top := topOf(of.Spec)
	switch {
	case strings.HasPrefix(of.Spec, "../"):
		return of.File.Layer == layers.Local // the correction holds only for where this checkout lies
	case of.Anchor != rule.AtSource:
		return true
	case of.File.Layer == layers.User:
		isPattern := strings.ContainsAny(top, "*?[") // /*.log may be meant for the logs beside the settings
		return !isPattern && !hasTwoReadings(top)
	}
	return !hasTwoReadings(top)
}
