package project

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"permtui/fixes"
	"permtui/fixes/checks"
	"permtui/layers"
	"permtui/layers/session"
	"permtui/resolve"
	"permtui/resolve/agent"
)

// Checked is one look at a project: resolved and checked.
type Checked struct {
	*resolve.Resolution
	Source   Source
	Agents   []*agent.Resolved
	Findings []*fixes.Finding
	Intended []*fixes.Finding // set aside by the user
	Accepted []*fixes.Finding // by the team
	Marks    []string
}

// Load reads, resolves and checks the project.
func (s Source) Load() (*Checked, error) {
	r, err := s.Resolve()
	if err != nil {
		return nil, err
	}
	return s.Check(r, s.Marks()), nil
}

// Check finds a resolution's faults.
func (s Source) Check(r *resolve.Resolution, marks []string) *Checked {
	c := &Checked{Resolution: r, Source: s, Agents: agent.Resolve(r), Marks: marks}
	found := fixes.FindWithAgents(r, c.Agents, checks.All()...)
	c.Findings, c.Intended = fixes.SetAside(found, r.Stack.Project, marks)
	c.Accepted = fixes.Accepted(found)
	return c
}

// Start is how a new conversation starts on the source's surface.
func (c *Checked) Start() *resolve.Start { return &c.Starts[c.Source.Surface] }

// ToggleIntended marks a finding as intended, or takes the mark away if it has one. It reports which it did.
func (c *Checked) ToggleIntended(finding *fixes.Finding) (marked bool, err error) {
	own, err := c.Source.Store()
	if err != nil {
		return false, err
	}
	marked = !slices.Contains(c.Intended, finding)
	if err := c.Source.requirePerson("a mark hides the finding"); err != nil && marked {
		return false, err
	}
	return marked, own.ChangeIntended(func(marks []string) []string {
		marks = fixes.MigrateMarks(marks, c.Intended, c.Stack.Project)
		its := finding.Marks(c.Stack.Project)
		marks = slices.DeleteFunc(marks, func(mark string) bool { return slices.Contains(its, mark) })
		if marked {
			marks = append(marks, its...)
		}
		return marks
	})
}

// Stamp changes whenever a file that was looked for does.
func (c *Checked) Stamp() string {
	var stamp strings.Builder
	for _, name := range c.Stack.Looked {
		if info := c.Source.Machine.Stat(name); info != nil {
			fmt.Fprintln(&stamp, name, info.Size(), info.Mode(), info.ModTime().UnixNano())
		}
	}
	return stamp.String()
}

// WithConversationsNow reads the conversations again, and checks again. It is nil if they are as they were.
func (c *Checked) WithConversationsNow() *Checked {
	stack := *c.Stack
	stack.Conversations = session.Read(c.Stack.Gate(c.Source.Machine), c.Stack.Project)
	if sameConversations(stack.Conversations, c.Stack.Conversations) {
		return nil
	}
	return c.Source.Check(c.Again(&stack), c.Marks)
}

func sameConversations(a, b []session.Conversation) bool {
	return slices.EqualFunc(a, b, func(x, y session.Conversation) bool {
		if x.Live.Source == session.FromFooter {
			x.Live.Time = y.Live.Time // a footer is always seen just now
		}
		return reflect.DeepEqual(x, y)
	})
}

// Recordings reads the mode that each of Agents last recorded here. An entry is nil where there is none.
func (c *Checked) Recordings() []*layers.Recording {
	gate := c.Stack.Gate(c.Source.Machine)
	recordings := make([]*layers.Recording, len(c.Agents))
	for i, other := range c.Agents {
		recordings[i] = other.Agent.LastRecording(gate, other.Stack.Home, c.Stack.Project)
	}
	return recordings
}
