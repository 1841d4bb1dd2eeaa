// Package project is the one sequence that the app and the commands share: recover, load, check,
// and then for a change consent, confirm and write.
//
// Start with [Source.Load] to look, and [Source.Propose] to change. Recovering writes, so it is a step of its own:
// call [Source.Recover] before anything that may write, and not for a look or a dry run.
package project

import (
	"strings"
	"time"

	"permtui/fixes/store"
	"permtui/layers"
	"permtui/layers/host"
	"permtui/layers/redact"
	"permtui/layers/session"
	"permtui/resolve"
	"permtui/resolve/launch"
)

// A Source says where to look, and can look again.
type Source struct {
	Machine *host.Machine
	Request layers.Request
	Surface resolve.Surface
	Editor  string    // the chosen one of several; empty for the first
	Launch  string    // the workflow or dev container to answer for, as FILE or FILE:JOB; empty for none
	Since   time.Time // past calls before it are left out; zero for none

	// IsForClaude says that Claude Code is the caller. Whatever may loosen is then refused.
	IsForClaude bool
}

// Store opens permtui's own folder.
func (s Source) Store() (*store.Store, error) { return store.Open(s.Machine, s.Request.Project) }

// Recover finishes the runs that a crash cut short, as far as consent reaches. Nothing judges their writes again,
// so they wait for a person.
func (s Source) Recover() (outcomes []redact.Text, err error) {
	if own, unusable := s.Store(); unusable == nil && !s.IsForClaude {
		return own.Recover(s.Request.Consent)
	}
	return nil, nil
}

// Remember stores consent for every later run.
func (s Source) Remember(consent host.Consent) error {
	if err := s.requirePerson("consent would be remembered"); err != nil && consent != (host.Consent{}) {
		return err
	}
	own, err := s.Store()
	if err != nil {
		return err
	}
	return own.Remember(consent)
}

// Withheld names what more consent would let permtui open.
func (s Source) Withheld(stack *layers.Stack) (files, conversations []redact.Text) {
	name := func(paths []string) (names []redact.Text) {
		for _, p := range paths {
			if folder, isFolder := strings.CutSuffix(p, "/"); isFolder {
				names = append(names, stack.Tilde(folder)+"/*")
			} else {
				names = append(names, stack.Tilde(p))
			}
		}
		return names
	}
	withheld := layers.FindWithheld(s.Machine, s.Request)
	return name(withheld.Settings), name(withheld.Conversations)
}

// Resolve reads and resolves the project, without checking it.
func (s Source) Resolve() (*resolve.Resolution, error) {
	stack, err := layers.Load(s.Machine, s.Request)
	if err != nil {
		return nil, err
	}
	r := s.ResolveStack(stack.WithEditor(s.Editor))
	if s.Launch == "" {
		return r, nil
	}
	chosen, err := launch.Named(r, s.Launch)
	if err != nil {
		return nil, err
	}
	return chosen.Resolution, nil
}

// ResolveStack resolves a stack for the source's surface.
func (s Source) ResolveStack(stack *layers.Stack) *resolve.Resolution {
	r := resolve.New(stack)
	r.Surface = s.Surface
	return r
}

// Marks lists the findings marked as intended. With no folder of its own, or a damaged one, permtui hides none.
func (s Source) Marks() []string {
	if !s.Machine.Exists(s.Machine.StateDir()) {
		return nil
	}
	own, err := s.Store()
	if err != nil {
		return nil
	}
	marks, _ := own.Intended()
	return marks
}

// History reads the past calls of a project that was resolved from this source. Without consent there are none.
func (s Source) History(r *resolve.Resolution, progress *layers.Progress) *session.History {
	return session.OpenArchive(s.Machine, r.Stack.Consent).History(r.Stack.Project, s.Since, progress)
}
