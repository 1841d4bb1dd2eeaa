package resolve

import (
	"path"
	"slices"
	"strings"

	"permtui/layers"
	"permtui/layers/host"
	"permtui/layers/redact"
	"permtui/layers/release"
	"permtui/layers/settings"
	"permtui/resolve/rule"
)

// inside reports whether p, and wherever its links lead, lies in a working directory.
func (j *judge) inside(p string) bool { return j.insideOf(p, func(*layers.File) bool { return true }) }

func (j *judge) insideOf(p string, counts func(*layers.File) bool) bool {
	within := func(p string) bool {
		if host.Within(p, j.Stack.Project) {
			return true
		}
		for dir := range upwardFrom(p) {
			if slices.ContainsFunc(j.directories().addedBy[dir], counts) {
				return true
			}
		}
		return false
	}
	return within(p) && within(j.target(p))
}

// blockedBy applies one of the two block keys. Directories that a repository adds do not count for them.
func (j *judge) blockedBy(key settings.SwitchKey, p string) bool {
	return j.SwitchedOn(key) != nil && (key != settings.BlockReads || !j.isExempt(p)) &&
		!j.insideOf(p, func(f *layers.File) bool { return f.Layer != layers.Project && !f.Tracked })
}

// isExempt reports whether --settings lets a path through the block on reads. No other file can.
func (j *judge) isExempt(p string) bool {
	return slices.ContainsFunc(j.Stack.FilesOf(layers.Flags), func(f *layers.File) bool {
		return f.State == layers.Loaded && slices.ContainsFunc(f.ReadExempt, func(exempt settings.Entry) bool {
			return exempt.Text != "/" && host.Within(p, strings.TrimSuffix(exempt.Text, "/"))
		})
	})
}

func (j *judge) examineRead(p string) Reason {
	reason, ruled := byRule(func(list settings.List) *Rule { return j.path(list, rule.Read, p) })
	reason.Path = p
	switch {
	case reason.Cause == DenyRule:
		return reason
	case reason.Cause != AskRule && j.isOwn(rule.Read, p):
		return Reason{Cause: OwnFolder, Path: p}
	case j.blockedBy(settings.BlockReads, p):
		return Reason{Cause: Blocked, Path: p, Blocker: redact.Name(settings.BlockReads)}
	case reason.Cause == AskRule:
		return reason
	case j.isOnShare(p):
		return Reason{Cause: NetworkShare, Path: p}
	case j.WhyAmbiguous(p) != "" && !j.reviewed:
		return Reason{Cause: Unfollowed, Path: p, Obstacle: "the file " + string(j.WhyAmbiguous(p))}
	case j.inside(p):
		return Reason{Cause: InsideRead, Path: p}
	case ruled:
		return reason
	case j.reviewed:
		return Reason{Cause: ByMode, Path: p}
	}
	if editable := j.path(settings.Allow, rule.Edit, p); editable != nil && !j.protected(p) &&
		j.path(settings.Deny, rule.Edit, p) == nil && j.path(settings.Ask, rule.Edit, p) == nil {
		return Reason{Cause: AllowRule, Rule: editable, Path: p}
	}
	return Reason{Cause: Outside, Path: p}
}

func (j *judge) examineEdit(p string) Reason {
	reason, ruled := byRule(func(list settings.List) *Rule { return j.path(list, rule.Edit, p) })
	reason.Path = p
	if unreadable := j.readDenyOnEdit(p); unreadable != nil {
		return Reason{Cause: DenyRule, Rule: unreadable, Path: p}
	}
	switch {
	case reason.Cause == DenyRule:
		return reason
	case reason.Cause != AskRule && j.isOwn(rule.Edit, p):
		return Reason{Cause: OwnFolder, Path: p}
	case j.blockedBy(settings.BlockWrites, p), j.SwitchedOn(settings.BlockWrites) != nil && j.isSettingsFile(p):
		return Reason{Cause: Blocked, Path: p, Blocker: redact.Name(settings.BlockWrites)}
	case reason.Cause == AskRule:
		return reason
	case j.protected(p):
		return Reason{Cause: Protected, Path: p}
	case j.inPlan():
		return Reason{Cause: PlanHolds, Path: p}
	case ruled:
		return reason
	case !j.inside(p):
		return Reason{Cause: Outside, Path: p}
	case j.acceptsEdits():
		return Reason{Cause: ByMode, Path: p}
	}
	return reason
}

func (j *judge) readDenyOnEdit(p string) *Rule {
	if j.call.Tool == rule.NotebookEdit || j.call.Tool == rule.Write && j.Stack.Release < release.ReadDenyCoversWrite {
		return nil
	}
	// A skill's deny of Read only takes the tool away.
	whole := j.tool(settings.Deny, &Call{Tool: rule.Read})
	if whole != nil && whole.Tool == rule.Read && whole.File.Format != layers.Markdown {
		return whole
	}
	return j.path(settings.Deny, rule.Read, p)
}

func (r *Resolution) isSettingsFile(p string) bool {
	return slices.ContainsFunc(r.Stack.Files,
		func(f *layers.File) bool { return f.Layer.IsClaudes() && (p == f.Path || p == f.Real) })
}

func (m matcher) protected(p string) bool {
	if isProtectedName(p) || m.isSettingsFile(p) || m.WhyAmbiguous(p) != "" {
		return true
	}
	target := m.target(p)
	return target != p && (isProtectedName(target) || m.isSettingsFile(target))
}

func isProtectedName(p string) bool {
	p = strings.ReplaceAll(strings.ToLower(p), "/.claude/worktrees/", "/")
	for name := range strings.SplitSeq(p, "/") {
		if strings.HasPrefix(name, ".") && slices.Contains(protectedFolders, name) {
			return true
		}
	}
	return slices.Contains(protectedFiles, path.Base(p)) || strings.Contains(p+"/", "/.config/git/")
}
