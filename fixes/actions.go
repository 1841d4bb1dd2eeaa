package fixes

import (
	"errors"
	"slices"
	"strings"

	"permtui/fixes/edit"
	"permtui/layers"
	"permtui/layers/jsondoc"
	"permtui/resolve"
	"permtui/resolve/rule"
)

// SetMode writes f's starting mode, or removes it if mode is NoMode. For the
// panel it also turns on the switch that bypass needs.
func (p *Plan) SetMode(f *layers.File, mode layers.Mode) {
	f = p.current(f)
	if mode == layers.NoMode {
		p.delete(f, f.ModeKey())
		return
	}
	if p.fail(p.refusal(f)); f.Mode.Mode != mode {
		p.set(f, f.ModeKey(), jsondoc.Quote(mode.Value()))
	}
	if f.Layer == layers.EditorUser && mode == layers.Bypass {
		p.set(f, f.EditorKey(layers.KeyEditorSwitch), "true")
	}
}

// ModesFor lists the modes that work in f.
func ModesFor(r *resolve.Resolution, f *layers.File) []layers.Mode {
	return slices.DeleteFunc(slices.Clone(layers.Modes[:]), func(mode layers.Mode) bool {
		switch {
		case r.LockOn(mode) != nil || !editable(f):
			return true
		case f.Layer == layers.EditorWorkspace && r.Stack.Release >= resolve.WorkspaceModeIgnored:
			return true
		case f.Layer.InProject():
			return !resolve.WorksInProject(mode, r.Stack.Release)
		}
		return f.Layer != layers.User && !resolve.WorksInPanel(mode)
	})
}

// StartTerminalIn makes every project's terminal start in mode, clearing what this project's local file says against it.
func (p *Plan) StartTerminalIn(mode layers.Mode) {
	p.SetMode(p.file(layers.User), mode)
	for _, f := range p.stack.FilesOf(layers.Local) {
		if f.Mode.Set && f.State == layers.Loaded && (f.Mode.Mode != mode || p.Before.ProjectCannotSet(f)) {
			p.SetMode(f, layers.NoMode)
		}
	}
	if p.Err != nil || p.After().Starts[resolve.Terminal].Mode == mode {
		return
	}
	if shared := p.file(layers.Project); shared.Mode.Set && shared.State == layers.Loaded {
		// The local file can outrank the team's value without touching it, even with bypass, given the user file agrees.
		p.SetMode(p.file(layers.Local), mode)
	}
}

// StartPanelIn makes the editor's panel start in mode.
func (p *Plan) StartPanelIn(editor *layers.File, mode layers.Mode) {
	if resolve.WorksInPanel(mode) {
		p.SetMode(editor, mode)
		return
	}
	// The extension's own key does not take this mode; with none set, the panel follows the user file.
	p.SetMode(editor, layers.NoMode)
	if p.Err == nil && p.After().PanelStart(p.current(editor)).Mode != mode {
		p.SetMode(p.file(layers.User), mode)
	}
}

// AddRules appends rules to a list.
func (p *Plan) AddRules(f *layers.File, list layers.List, texts ...string) {
	p.add(f, list.Key(), texts...)
}

func itemsOf(rules []*resolve.Rule) []Item {
	items := make([]Item, len(rules))
	for i, r := range rules {
		items[i].Rule = r
	}
	return items
}

// RemoveRules deletes rules from their files.
func (p *Plan) RemoveRules(rules []*resolve.Rule) {
	p.replaceRules(itemsOf(rules), func(Item) []string { return nil })
}

// MoveRules puts each rule into the file and list that to gives for it. A path
// rule is re-anchored so that it still means the same files.
func (p *Plan) MoveRules(rules []*resolve.Rule, to func(*resolve.Rule) (*layers.File, layers.List)) {
	type place struct {
		file *layers.File
		list layers.List
	}
	var places []place
	var moved []*resolve.Rule
	texts := map[place][]string{}
	for _, r := range rules {
		f, list := to(r)
		if f.State == layers.Repeated {
			f = p.After().Stack.File(f.SameAs)
		}
		if f == r.File && list == r.List {
			continue
		}
		if r.Negated() && list != layers.Allow && f != r.File || r.NotText {
			p.fail(errors.New(r.Shown() + " means nothing anywhere else: it cannot be moved"))
		}
		target := place{f, list}
		if texts[target] == nil {
			places = append(places, target)
		}
		texts[target], moved = append(texts[target], reanchored(p.Before, r, f)), append(moved, r)
	}
	for _, target := range places {
		p.AddRules(target.file, target.list, texts[target]...)
	}
	p.RemoveRules(moved)
}

// reanchored is a rule's text as it must read in another file.
func reanchored(r *resolve.Resolution, of *resolve.Rule, to *layers.File) string {
	anchor, pattern := rule.SplitAnchor(of.Spec)
	if of.Form != rule.Path || anchor != rule.AtSource || r.SourceDir(to) == r.Base(of) {
		return of.Text
	}
	return rule.Format(of.Tool, r.SpellPath(r.Base(of)+"/"+pattern, r.SourceDir(to)))
}

// Vet says what is wrong with a rule that the user is typing, and what they may mean. It is empty for a sound rule.
func Vet(r *resolve.Resolution, draft *resolve.Rule) (why string, meant []string) {
	if why, meant = inertness(r, draft); why == "" {
		why, meant = misanchoring(r, draft)
	}
	if why == "" && layers.HoldsSecret(draft.Text) {
		why = "it holds a credential"
	}
	return why, meant
}

// Caution says what a sound rule's author should know before adding it, or is empty.
func Caution(r *resolve.Resolution, draft *resolve.Rule) string {
	if by := shadowOf(r, draft); by != nil {
		return "It will have no effect: " + by.List.String() + " rule " + r.Cite(by) + " always wins."
	}
	if by := r.Covering(draft, draft.List, func(wide *resolve.Rule) bool { return works(wide, draft) }); by != nil {
		return "Already covered by " + r.Cite(by) + "."
	}
	if why := isBroad(draft); why != "" {
		return "Broad: " + why + "."
	}
	return ""
}

// hookEvents are enough to see each change of mode at the next prompt or call.
var hookEvents = []string{"UserPromptSubmit", "PreToolUse"}

const onPathNote = "Claude Code must find permtui on its PATH: install it with `go install .`"

// InstallHook has Claude Code report its live mode, beside any hooks that are there.
func (p *Plan) InstallHook() {
	user := p.file(layers.User)
	for _, event := range hookEvents {
		if !slices.ContainsFunc(user.Hooks, func(hook layers.Hook) bool { return hook.Own && hook.Event == event }) {
			p.edit(user, func(doc *edit.Doc) error {
				return doc.Append([]string{layers.KeyHooks, event}, `{"hooks":[{"type":"command","command":"`+layers.HookCommand+`"}]}`)
			})
		}
	}
	p.note(onPathNote)
}

// InstallStatusLine puts the mode's badge in the status line, in front of whatever is there.
func (p *Plan) InstallStatusLine() {
	p.edit(p.file(layers.User), func(doc *edit.Doc) error {
		key := []string{layers.KeyStatusLine, "command"}
		switch own := doc.Get(key...).Str; {
		case strings.Contains(own, "permtui statusline"):
			return nil
		case own != "":
			return doc.Set(key, jsondoc.Quote(layers.StatusLineBefore+"'"+strings.ReplaceAll(own, "'", `'\''`)+"'"))
		}
		return doc.Set(key[:1], `{"type":"command","command":"`+layers.StatusLineCommand+`"}`)
	})
	p.note(onPathNote)
}

// EndPrompt returns the smallest change that makes a call run unasked, proved by
// deciding again. If there is none, it says why.
func EndPrompt(r *resolve.Resolution, call resolve.Call, in resolve.Situation) (fix Fix, whyNot string) {
	verdict := r.Decide(call, in)
	switch {
	case verdict.Decision == resolve.Allow:
		return Fix{}, ""
	case verdict.Rule != nil && !editable(verdict.Rule.File):
		return Fix{}, "Only a change to " + r.Stack.NameOf(verdict.Rule.File) + " can lift that rule."
	case verdict.Rule != nil:
		return Fix{ID: FixRemove, Label: "Remove the " + verdict.Rule.List.String() + " rule " + verdict.Rule.Shown(), Edit: func(p *Plan) {
			p.RemoveRules([]*resolve.Rule{verdict.Rule})
			if p.Err != nil {
				return
			}
			if rules := p.After().ProvenRemedy(call, in).Rules; rules != nil {
				p.AddRules(p.file(layers.Local), layers.Allow, rules...)
			}
		}}, ""
	}
	rules := r.ProvenRemedy(call, in).Rules
	if rules == nil {
		return Fix{}, whyNoRule(r, call, verdict)
	}
	return Fix{ID: "allow", Label: "Allow " + layers.Show(strings.Join(rules, ", ")), Edit: func(p *Plan) {
		p.AddRules(p.file(layers.Local), layers.Allow, rules...)
	}}, ""
}

func whyNoRule(r *resolve.Resolution, call resolve.Call, verdict resolve.Verdict) string {
	switch {
	case r.SwitchedOn(layers.ManagedRulesOnly) != nil:
		return "No rule of yours can end this: policy admits only its own."
	case layers.HoldsSecret(call.Subject):
		return "A rule for this would save a credential. Put it in a variable first."
	case verdict.Cause >= resolve.Background:
		return "No rule can end this."
	}
	return "No narrow rule can end this; a simpler command would."
}

// BlockCall returns the change that denies a call.
func BlockCall(r *resolve.Resolution, call resolve.Call) Fix {
	text := r.Block(call)
	return Fix{ID: "block", Label: "Deny " + layers.Show(text), Edit: func(p *Plan) {
		if layers.HoldsSecret(text) {
			p.fail(errors.New("a rule for this would save a credential"))
		}
		p.AddRules(p.file(layers.Local), layers.Deny, text)
	}}
}
