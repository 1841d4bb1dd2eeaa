package resolve

import (
	"cmp"
	"path"
	"strings"

	"permtui/layers"
	"permtui/layers/host"
	"permtui/resolve/rule"
)

// SourceDir is the folder that a path rule with one leading slash is measured from in f.
func (r *Resolution) SourceDir(f *layers.File) string {
	switch {
	case f.Format == layers.Markdown:
		return r.Stack.Project
	case f.Layer == layers.User:
		return r.Stack.ConfigDir
	case f.Layer == layers.Flags && f.Format == layers.ClaudeJSON:
		return path.Dir(cmp.Or(f.Path, "/tmp/inline")) // Claude Code keeps inline settings in a temporary file
	}
	return r.Stack.Project
}

// Base is the folder that a path rule is measured from, or the first of its [Resolution.Bases].
func (r *Resolution) Base(of *Rule) string { return r.anchorDir(of.Anchor, of.File) }

func (r *Resolution) anchorDir(anchor rule.Anchor, f *layers.File) string {
	switch anchor {
	case rule.AtRoot:
		return "/"
	case rule.AtHome:
		return r.Stack.Home
	case rule.AtSource:
		return r.SourceDir(f)
	}
	return r.Stack.Project
}

// SpellPath writes an absolute path, and a pattern below it if there is one, as a rule must.
// source is what a single slash means in the rule's file.
func (r *Resolution) SpellPath(p, pattern, source string) string {
	if pattern != "" {
		pattern = "/" + pattern
	}
	startsAt := func(anchor string) bool {
		return host.Within(p, anchor) && (p != anchor || pattern != "") && anchor != "/"
	}
	switch {
	case startsAt(source):
		return rule.EscapePath(strings.TrimPrefix(p, source)) + pattern
	case startsAt(r.Stack.Home):
		return "~" + rule.EscapePath(strings.TrimPrefix(p, r.Stack.Home)) + pattern
	}
	p, _ = r.Stack.OS.WithoutUNC(p)
	return "/" + rule.EscapePath(strings.TrimSuffix(p, "/")) + pattern
}

// PathRule is the rule of a family for an absolute path, and a pattern below it, as a project's file spells it.
func (r *Resolution) PathRule(family, p, pattern string) string {
	return rule.Format(family, r.SpellPath(p, pattern, r.Stack.Project))
}
