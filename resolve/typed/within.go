// Package typed finds what a person means by a name or a path: a skill, a subagent, a file with an odd name.
package typed

import (
	"fmt"
	"slices"
	"strings"

	"permtui/layers"
	"permtui/layers/redact"
	"permtui/resolve"
)

// Within returns the situation inside a skill and a subagent, either of whose names may be empty.
func Within(r *resolve.Resolution, in resolve.Situation, skill, subagent string) (resolve.Situation, error) {
	in.Skill, in.Subagent = nil, nil
	if skill != "" {
		in.Skill = r.Skill(skill)
		if err := whyUnusable(r, in.Skill, "skill or command", skill, r.Skills()); err != nil {
			return in, err
		}
	}
	if subagent != "" {
		in.Subagent = r.Subagent(subagent)
		return in, whyUnusable(r, in.Subagent, "subagent", subagent, r.Subagents())
	}
	return in, nil
}

// An UnknownNameError says that no skill or subagent of a name loads here.
type UnknownNameError struct {
	Kind, Name string
	Known      []redact.Text
}

func (e *UnknownNameError) Error() string {
	return fmt.Sprintf("there is no %s named %q in this project", e.Kind, redact.Show(e.Name))
}

func whyUnusable(r *resolve.Resolution, found *layers.Extension, kind, name string, all []*layers.Extension) error {
	switch {
	case found == nil && brokenSubagent(r, name) != nil:
		broken := brokenSubagent(r, name)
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
func BrokenSubagents(r *resolve.Resolution) []*layers.Extension {
	isSound := func(e *layers.Extension) bool { return !resolve.IsBroken(e) }
	return slices.DeleteFunc(slices.Clone(r.Stack.Extensions), isSound)
}

func brokenSubagent(r *resolve.Resolution, name string) *layers.Extension {
	isName := func(other string) bool { return strings.EqualFold(other, name) }
	for _, subagent := range BrokenSubagents(r) {
		if slices.ContainsFunc(subagent.Names, isName) {
			return subagent
		}
	}
	return nil
}
