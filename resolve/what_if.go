package resolve

import (
	"slices"
	"sync"

	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/settings"
)

// AsTrusted is the resolution as it will be once the folder is trusted.
func (r *Resolution) AsTrusted() *Resolution {
	if r.Stack.Trust != layers.Untrusted {
		return r
	}
	return r.trusted()
}

// WithoutSizeLimit judges a file that is off only for its size as if it were on, since tidying fixes that.
func (r *Resolution) WithoutSizeLimit() *Resolution {
	if !slices.ContainsFunc(r.Stack.Files, (*layers.File).OnlyTooLarge) {
		return r
	}
	return r.unlimited()
}

// Without is the resolution in which some rules do not count. They stay in its lists.
func (r *Resolution) Without(isLeftOut func(*Rule) bool) *Resolution {
	fewer := *r
	fewer.isLeftOut = func(of *Rule) bool { return r.leftOut(of) || isLeftOut(of) }
	fewer.trusted = sync.OnceValue(func() *Resolution { return r.trusted().Without(isLeftOut) })
	return &fewer
}

// Adding is the resolution with more rules of one list, for [Resolution.Decide] alone.
// It shares r's indexes, so it costs only what it adds.
func (r *Resolution) Adding(list settings.List, added []*Rule) *Resolution {
	more := *r
	more.lists[list] = slices.Clone(r.lists[list])
	for len(added) > 0 {
		f := added[0].File
		end := slices.IndexFunc(added, func(other *Rule) bool { return other.File != f })
		if end < 0 {
			end = len(added)
		}
		more.lists[list] = append(more.lists[list], newFileList(f, added[0].Status, added[:end]))
		added = added[end:]
	}
	return &more
}

// WithOnly is [Resolution.Adding] to an empty list.
func (r *Resolution) WithOnly(list settings.List, rules []*Rule) *Resolution {
	without := *r
	without.lists[list] = nil
	return without.Adding(list, rules)
}

// Allowing is the resolution with more allow rules in the local file, for [Resolution.Decide] alone.
func (r *Resolution) Allowing(rules ...string) *Resolution {
	local := r.Stack.File(layers.Local).Gone()
	added := make([]*Rule, len(rules))
	for i, text := range rules {
		added[i] = r.Draft(text, settings.Allow, local)
		added[i].Index, added[i].Status = i, r.StatusOnceAdded(local, settings.Allow)
	}
	return r.Adding(settings.Allow, added)
}

// WithoutSandbox is the resolution on a machine that lacks what the sandbox needs.
func (r *Resolution) WithoutSandbox() *Resolution { return r.withObstacle("it is not installed") }

// WhereSandboxStarts is the resolution on a machine that has what the sandbox needs. Call it after AsTrusted.
func (r *Resolution) WhereSandboxStarts() *Resolution {
	if r.Sandbox.Obstacle == "" {
		return r
	}
	return r.withObstacle("")
}

func (r *Resolution) withObstacle(obstacle redact.Text) *Resolution {
	there := *r
	changed := *r.Sandbox
	changed.Obstacle = obstacle
	there.Sandbox = &changed
	return &there
}

// RepositoryAlone is the resolution for a teammate with no files of their own, on a machine fit for the sandbox.
func (r *Resolution) RepositoryAlone() *Resolution {
	return r.Again(r.Stack.RepositoryAlone()).WhereSandboxStarts()
}
