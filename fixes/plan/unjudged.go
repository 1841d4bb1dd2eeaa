package plan

import (
	"slices"
	"strings"

	"permtui/layers"
	"permtui/layers/jsondoc"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
)

// WhyMayLoosen makes the plan's writes on another look at the project, and says why they are not known to be safe
// there: they loosen, or permtui cannot judge them. It is empty for a change that only tightens, or has no effect.
func (p *Plan) WhyMayLoosen(r *resolve.Resolution) redact.Text {
	const cannotJudge = "permtui cannot tell what this change does "
	there := New(r)
	var unjudged redact.Text
	for _, change := range p.Changes {
		files := p.counterpartsIn(r.Stack, change.Old)
		if files == nil && !strings.HasSuffix(change.Old.Real, "/info/exclude") {
			unjudged = cannotJudge + "in " + r.Stack.Short(change.Old.Real)
		}
		for _, old := range files {
			changed := old.Gone()
			if change.New.Present() {
				changed = old.WithBytes(change.New.Bytes())
			}
			there.stack = there.stack.With(changed)
			if key := p.changedUnknownKey(old, changed); key != "" {
				unjudged = cannotJudge + "with the key " + redact.Show(key)
			}
		}
	}
	for d := range there.DifferencesFrom(r) {
		if d.Loosens {
			return Loosening(Describe(&d))
		}
		if d.Grant != nil && d.Grant.IsUnknown {
			unjudged = cannotJudge + "with " + d.Subject
		}
	}
	if unjudged == "" && len(r.Stack.Unread()) > 0 && p.bearsOnCalls() {
		return cannotJudge + "without the user's own settings, which --host reads"
	}
	return unjudged
}

// Loosening says that a change loosens, and by which effect.
func Loosening(effect redact.Text) redact.Text {
	return "this change lets Claude do more without asking (" + effect + ")"
}

// counterpartsIn returns the files of a stack that a write to f changes.
func (p *Plan) counterpartsIn(stack *layers.Stack, f *layers.File) (files []*layers.File) {
	if f.Format == layers.Markdown && !f.Present() && p.undoes == nil {
		return []*layers.File{f} // a new skill
	}
	for _, other := range stack.EditableFiles() {
		if other.Real == f.Real && other.State != layers.Repeated {
			files = append(files, other)
		}
	}
	return files
}

// changedUnknownKey names a key that takes effect or ceases to, and that permtui does not know. A fix removes such a
// key only where it is a mistake, so there a loss does not count.
func (p *Plan) changedUnknownKey(old, changed *layers.File) string {
	had, has := unknownKeys(old), unknownKeys(changed)
	for _, member := range has {
		if !slices.Contains(had, member) {
			return member.Key
		}
	}
	for _, member := range had {
		if p.undoes != nil && !slices.Contains(has, member) {
			return member.Key
		}
	}
	return ""
}

func unknownKeys(f *layers.File) (members []settings.Member) {
	if f.State != layers.Loaded || !Editable(f) {
		return nil
	}
	for _, member := range f.UnknownKeys() {
		members = append(members, settings.Member{Key: member.Key, Raw: jsondoc.Canonical(member.Raw)})
	}
	return members
}
