package plan

import (
	"cmp"
	"fmt"
	"slices"

	"permtui/layers"
	"permtui/layers/jsondoc"
	"permtui/layers/settings"
	"permtui/resolve"
)

// A Goal is the stated effect of a step. It gets one project before and after, and says how the step misses it there.
type Goal func(before, after *resolve.Resolution) error

// Require makes the present step fail unless it meets a goal in every project that the plan touches.
func (p *Plan) Require(goal Goal) { p.goals = append(slices.Clip(p.goals), goal) }

// Touch names further projects whose files the present step changes.
func (p *Plan) Touch(projects ...*layers.Stack) { p.touched = slices.Concat(p.touched, projects) }

// verify says why the step that led from start to p must not be written, or returns nil.
func (p *Plan) verify(start *Plan) error {
	for _, change := range p.Changes {
		err := p.whyIgnored(start.Current(change.Old), change.New)
		if err != nil {
			return err
		}
	}
	if p.goals == nil || p.stack == start.stack && len(p.Changes) == len(start.Changes) {
		return nil
	}
	before, after := start.After(), p.After()
	err := p.whyMissed(before, after)
	for _, project := range p.touched {
		before = before.Again(project.Map(start.Current))
		after = after.Again(project.Map(p.Current))
		err = cmp.Or(err, p.whyMissed(before, after))
	}
	return err
}

func (p *Plan) whyMissed(before, after *resolve.Resolution) error {
	for _, goal := range p.goals {
		err := goal(before, after)
		if err != nil {
			return err
		}
	}
	return nil
}

// whyIgnored says why Claude Code would not heed what a step puts into a file, or returns nil.
func (p *Plan) whyIgnored(old, changed *layers.File) error {
	if old == changed {
		return nil
	}
	if changed.State == layers.Rejected && !isRepair(old, changed) && gainsValue(old, changed) {
		return p.rejection(changed)
	}
	lock := p.After().SwitchedOn(settings.ManagedRulesOnly)
	if lock != nil && old.State != layers.Rejected && changed.RuleCount() > old.RuleCount() {
		return p.lockedOut(changed, lock)
	}
	return nil
}

// WhyOwnRulesAreIgnored says why the allow rules of a personal file do not count, or returns nil.
func (p *Plan) WhyOwnRulesAreIgnored() error {
	for _, allow := range p.After().Rules[settings.Allow] {
		switch {
		case !allow.File.Personal():
		case allow.File.State == layers.Rejected:
			return p.rejection(allow.File)
		case allow.Status == resolve.PolicyOnly:
			return p.lockedOut(allow.File, p.After().SwitchedOn(settings.ManagedRulesOnly))
		}
	}
	return nil
}

func (p *Plan) lockedOut(f, lock *layers.File) error {
	return fmt.Errorf("a rule in %s would have no effect, because %s allows only its own rules",
		p.stack.NameOf(f), p.stack.NameOf(lock))
}

// rejection names a file that must be repaired first.
func (p *Plan) rejection(f *layers.File) error {
	fault := f.Faults[0]
	return fmt.Errorf("this would not work, because Claude Code ignores all of %s (line %d: %s). "+
		"Fix that file first, with permtui fix rejected-file",
		p.stack.NameOf(f), f.Line(fault.Offset), fault.Cause)
}

// isRepair reports whether a rejected file has come nearer to being accepted.
func isRepair(old, changed *layers.File) bool {
	if old.OnlyTooLarge() {
		return len(changed.Bytes()) < len(old.Bytes())
	}
	return !old.Document().Exists() || len(changed.Faults) < len(old.Faults)
}

// gainsValue reports whether a file holds something new. Taking a value out, such as a credential, is of use anywhere.
func gainsValue(old, changed *layers.File) bool {
	return !jsondoc.Holds(old.Document(), changed.Document())
}
