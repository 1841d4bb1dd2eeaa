package guess

import (
	"strings"

	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/compare"
	"permtui/resolve/powershell"
	"permtui/resolve/rule"
)

// unapprovable finds a PowerShell allow for what Claude Code lets no narrow rule approve.
func unapprovable(r *resolve.Resolution, of *resolve.Rule) (why redact.Text, meant []string) {
	if of.List != settings.Allow || of.Form == rule.WholeTool {
		return "", nil
	}
	call := compare.MatchingCall(r, of)
	alone := r.WithOnly(settings.Deny, nil).WithOnly(settings.Ask, nil)
	if verdict := alone.Decide(call, resolve.Situation{Mode: settings.Manual}); verdict.Cause == resolve.Compound {
		return redact.PartsOf(call.Subject)(verdict.Obstacle), nil
	}
	file := powershell.FileNamedBy(of.Spec)
	switch {
	case of.Form == rule.Exact || r.RunsBy(of, call):
		return "", nil
	case strings.HasPrefix(of.Spec, "& "):
		return "only an exact rule can approve a script that is run with &", nil
	case strings.Contains(file, "*"):
		return "a wildcard does not work in the name of a script or program", nil
	case powershell.IsTakenForModule(file):
		return `a relative path needs .\ at its start`, one(rule.Format(of.Tool, `.\`+of.Spec))
	}
	return "", nil
}
