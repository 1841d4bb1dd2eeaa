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
	call := compare.Example(r, of)
	alone := r.WithOnly(settings.Deny, nil).WithOnly(settings.Ask, nil)
	if verdict := alone.Decide(call, resolve.Situation{Mode: settings.Manual}); verdict.Cause == resolve.Compound {
		return redact.PartsOf(call.Subject)(verdict.Obstacle), nil
	}
	file := powershell.FileNamedBy(of.Spec)
	switch {
	case of.Form == rule.Exact || r.RunsBy(of, call):
		return "", nil
	case strings.HasPrefix(of.Spec, "& "):
		return "after &, only an exact rule approves a file", nil
	case strings.Contains(file, "*"):
		return "a wildcard in a file's name approves no file", nil
	case powershell.IsTakenForModule(file):
		return `before a backslash, a folder counts only if the path starts with .\`, one(rule.Format(of.Tool, `.\`+of.Spec))
	}
	return "", nil
}
