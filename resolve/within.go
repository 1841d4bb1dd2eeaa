package resolve

import (
	"fmt"
	"slices"
	"strings"

	"permtui/layers"
	"permtui/layers/extension"
	"permtui/layers/redact"
)

// Within returns the situation inside a skill and a subagent, either of whose names may be empty.
func (r *Resolution) Within(in Situation, skill, subagent string) (Situation, error) {
	in.Skill, in.Subagent = nil, nil
	if skill != "" {
		in.Skill = r.Skill(skill)
		if err := r.whyUnusable(in.Skill, "skill or command", skill, r.skills()); err != nil {
			return in, err
		}
	}
	if subagent != "" {
		in.Subagent = r.Subagent(subagent)
		return in, r.whyUnusable(in.Subagent, "subagent", subagent, r.Subagents())
	}
	return in, nil
}

// An UnknownNameError says that no skill or subagent of a name loads here.
type UnknownNameError struct {
	Kind, Name string
	Known      []string // ready for display
}

func (e *UnknownNameError) Error() string {
	return fmt.Sprintf("no %s named %q loads here", e.Kind, redact.Show(e.Name))
}

func (r *Resolution) whyUnusable(found *layers.Extension, kind, name string, all []*layers.Extension) error {
	switch {
	case found == nil && r.brokenSubagent(name) != nil:
		broken := r.brokenSubagent(name)
		return fmt.Errorf("%s does not load: %s", r.Stack.NameOf(broken.File), broken.Fault)
	case found == nil:
		unknown := &UnknownNameError{Kind: kind, Name: name}
		for _, other := range all {
			unknown.Known = append(unknown.Known, other.Shown())
		}
		return unknown
	case found.File.State == layers.NotRead:
		return fmt.Errorf("%s leads outside this repository, and was not read", r.Stack.NameOf(found.File))
	case found.File.State == layers.Unreadable:
		return fmt.Errorf("%s cannot be read: %s", r.Stack.NameOf(found.File), found.File.Faults[0].Cause)
	}
	return nil
}

// BrokenSubagents lists the files that were meant as subagents, and that Claude Code passes over.
func (r *Resolution) BrokenSubagents() []*layers.Extension {
	return slices.DeleteFunc(slices.Clone(r.Stack.Extensions), func(e *layers.Extension) bool { return !isBroken(e) })
}

func (r *Resolution) brokenSubagent(name string) *layers.Extension {
	return firstNamed(r.BrokenSubagents(), func(other string) bool { return strings.EqualFold(other, name) })
}

func isBroken(e *layers.Extension) bool {
	return e.Kind == extension.Subagent && e.Plugin == nil && e.Fault != "" && e.File.State == layers.Loaded
}
