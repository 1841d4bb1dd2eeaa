package fixes

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"permtui/layers"
	"permtui/resolve"
	"permtui/resolve/rule"
)

// An Effect is one difference that a plan makes to what Claude Code does.
type Effect struct {
	Text    string
	Reach   string // how far it reaches, such as "in every project"
	Loosens bool

	outcome string // what holds afterwards; effects with the same one are one effect
}

func (e Effect) String() string { return e.Text + ", " + e.Reach }

// Effects is all that a plan changes, found by resolving again.
type Effects struct {
	List      []Effect
	Unchanged string // the surfaces whose mode stays as it was, where another's changes
	Notes     []string
}

// Loosens reports whether anything may run afterwards that could not before.
func (e Effects) Loosens() bool {
	return slices.ContainsFunc(e.List, func(effect Effect) bool { return effect.Loosens })
}

// NeedsConsent reports whether the plan must not be shown or written until the user's own settings are read.
func (p *Plan) NeedsConsent() bool {
	return errors.Is(p.Err, ErrNeedsConsent) || p.Err == nil && len(p.Changes) > 0 && len(p.stack.Unread()) > 0
}

// Effects compares before and after. A change to the user's files is also judged
// with no project, and one to the team's file with no personal files, each without
// launch flags. Both sides count as trusted, since the folder soon may be.
func (p *Plan) Effects() Effects {
	effects := Effects{Notes: slices.Clone(p.Notes)}
	touches := func(test func(*layers.File) bool) bool {
		return slices.ContainsFunc(p.Changes, func(c Change) bool { return test(c.Old) })
	}
	without := func(absent func(*layers.File) bool) []Effect {
		return compare(resolve.New(p.Before.Stack.WithoutLaunch().WithTrust().Without(absent)), resolve.New(p.stack.WithoutLaunch().WithTrust().Without(absent)))
	}
	ofProject := func(f *layers.File) bool {
		return f.Layer.InProject() || f.Layer == layers.EditorWorkspace
	}
	effects.add(compare(p.Before.AsTrusted(), p.After().AsTrusted()), "in this project", "")
	if p.stack.File(layers.Flags) != nil {
		effects.add(without(func(*layers.File) bool { return false }), "without your launch flags", "in this project")
	}
	if touches(func(f *layers.File) bool { return f.Layer == layers.User || f.Layer == layers.EditorUser }) {
		effects.add(without(ofProject), "in other projects", "in every project")
	}
	if touches((*layers.File).FromRepository) {
		effects.add(without((*layers.File).Personal), "for your team", "for you and your team")
	}
	slices.SortStableFunc(effects.List, func(a, b Effect) int { return compareTrueFirst(a.Loosens, b.Loosens) })
	effects.noteModes(p.Before, p.After())
	return effects
}

// add merges one view's effects. One that is already listed gets the wider reach.
func (e *Effects) add(found []Effect, reach, together string) {
	for _, effect := range found {
		if at := slices.IndexFunc(e.List, func(other Effect) bool { return other.outcome == effect.outcome }); at >= 0 {
			e.List[at].Reach = together
		} else {
			effect.Reach = reach
			e.List = append(e.List, effect)
		}
	}
}

func (e *Effects) noteModes(before, after *resolve.Resolution) {
	var same []string
	for _, surface := range resolve.Surfaces {
		if mode := after.Starts[surface].Mode; mode == before.Starts[surface].Mode {
			same = append(same, fmt.Sprintf("%s stays %s", surface, mode))
		}
	}
	if len(same) == len(resolve.Surfaces) {
		return
	}
	if after.Starts[resolve.VSCode].NeedsSwitch() && !before.Starts[resolve.VSCode].NeedsSwitch() {
		same = append(same, "VS Code's bypass switch stays off, so its panel asks")
	}
	e.Unchanged = strings.Join(same, ", ")
	if after.Starts[resolve.VSCode].Mode != before.Starts[resolve.VSCode].Mode {
		e.Notes = append(e.Notes, "It takes a new conversation; in VS Code, Reload Window first.")
	} else {
		e.Notes = append(e.Notes, "It takes a new conversation.")
	}
}

type comparison struct {
	before, after *resolve.Resolution
	effects       []Effect
}

func (c *comparison) add(loosens bool, text string) {
	c.effects = append(c.effects, Effect{Text: text, Loosens: loosens, outcome: text})
}

func compare(before, after *resolve.Resolution) []Effect {
	c := comparison{before: before, after: after}
	c.modes()
	for _, list := range layers.Lists {
		c.rules(list)
	}
	c.switches()
	c.extras()
	return c.effects
}

func (c *comparison) modes() {
	change := func(name string, from, to layers.Mode) {
		if from != to {
			loosens := to.LooserThan(from)
			c.effects = append(c.effects, Effect{Text: fmt.Sprintf("%s: %s → %s", name, from, to), Loosens: loosens, outcome: fmt.Sprint(name, to, loosens)})
		}
	}
	for _, surface := range resolve.Surfaces {
		change(surface.String(), c.before.Starts[surface].Mode, c.after.Starts[surface].Mode)
	}
	editors := c.after.Stack.FilesOf(layers.EditorUser)
	for i, old := range c.before.Stack.FilesOf(layers.EditorUser) {
		if i > 0 && editors[i].Editor.Configured {
			change(old.Name, c.before.PanelStart(old).Mode, c.after.PanelStart(editors[i]).Mode)
		}
		if was, is := c.before.PanelSwitch(old) != nil, c.after.PanelSwitch(editors[i]) != nil; was != is {
			c.add(is, old.Name+"'s bypass switch: "+onOff(was)+" → "+onOff(is))
		}
	}
}

func onOff(on bool) string {
	if on {
		return "on"
	}
	return "off"
}

func (c *comparison) rules(list layers.List) {
	verbs := [...][2]string{
		layers.Deny:  {"Now denied: ", "No longer denied: "},
		layers.Ask:   {"Now asks: ", "No longer asks: "},
		layers.Allow: {"Now allowed: ", "No longer allowed: "},
	}[list]
	for side, only := range [][]*resolve.Rule{onlyIn(c.after, c.before, list), onlyIn(c.before, c.after, list)} {
		var exceptions, plain []*resolve.Rule
		for _, r := range only {
			if r.Negated() {
				exceptions = append(exceptions, r)
			} else {
				plain = append(plain, r)
			}
		}
		loosens := (side == 0) == (list == layers.Allow)
		if plain != nil {
			c.add(loosens, verbs[side]+listRules(plain))
		}
		if exceptions != nil {
			c.add(!loosens, [...]string{"New exception: ", "Exception gone: "}[side]+listRules(exceptions))
		}
	}
}

func listRules(rules []*resolve.Rule) string {
	const most = 3
	var names []string
	for _, r := range rules[:min(len(rules), most)] {
		names = append(names, r.Shown())
	}
	if len(rules) > most {
		return strings.Join(names, ", ") + " and " + Number(len(rules)-most) + " more"
	}
	return strings.Join(names, ", ")
}

// onlyIn returns the rules in effect in one whose work no rule of other does.
func onlyIn(one, other *resolve.Resolution, list layers.List) (only []*resolve.Rule) {
	type place struct {
		path  string
		layer layers.Layer
		text  string
	}
	kept := map[place]struct{}{}
	var untouched []*layers.File // the very same file on both sides, with its rules in effect
	for _, r := range other.Rules[list] {
		switch {
		case r.Status != resolve.InEffect || slices.Contains(untouched, r.File):
		case slices.Contains(one.Stack.Files, r.File):
			untouched = append(untouched, r.File)
		default:
			kept[place{r.File.Path, r.File.Layer, r.Text}] = struct{}{}
		}
	}
	for _, r := range one.Rules[list] {
		if r.Status != resolve.InEffect || slices.Contains(untouched, r.File) {
			continue
		}
		if _, same := kept[place{r.File.Path, r.File.Layer, r.Text}]; !same && !pointless(one, r) && !superseded(other, r) && !overruled(one, r) {
			only = append(only, r)
		}
	}
	return only
}

// pointless reports whether a rule that is in effect never meets a real call.
func pointless(r *resolve.Resolution, of *resolve.Rule) bool {
	why, _ := misspelling(of)
	anchoring, _ := misanchoring(r, of)
	return why != "" || anchoring != "" || isFragment(of)
}

// overruled reports whether an allow has no say even where it is in effect.
func overruled(r *resolve.Resolution, of *resolve.Rule) bool {
	by := shadowOf(r, of)
	return of.List == layers.Allow && by != nil && of.Form != rule.Path && by.File == of.File
}

// superseded reports whether a rule of other does r's work. A deny does an ask's.
func superseded(other *resolve.Resolution, r *resolve.Rule) bool {
	inEffect := func(wide *resolve.Rule) bool { return wide.Status == resolve.InEffect }
	return other.Covering(r, r.List, inEffect) != nil || r.List == layers.Ask && other.Covering(r, layers.Deny, inEffect) != nil
}

func (c *comparison) switches() {
	for _, key := range []layers.SwitchKey{
		layers.BypassLock, layers.AutoLock, layers.BlockReads, layers.BlockWrites, layers.DenyPrompts, layers.ClassifyAllShell, layers.Sandbox,
		layers.HooksOff, layers.SandboxAutoAllow, layers.AllMCPServers,
	} {
		if was, is := c.before.SwitchedOn(key) != nil, c.after.SwitchedOn(key) != nil; was != is {
			permits := key == layers.HooksOff || key == layers.SandboxAutoAllow || key == layers.AllMCPServers
			c.add(is == permits, key.String()+": "+onOff(was)+" → "+onOff(is))
		}
	}
}

// extras lists what is in effect besides modes and rules.
func extras(r *resolve.Resolution) (grants, guards []string) {
	if r.SandboxApproves() {
		grants = append(grants, "the sandbox's approval of commands")
	}
	for _, dir := range r.Directories {
		if dir.Status == resolve.InEffect {
			grants = append(grants, "the working directory "+r.Stack.Tilde(dir.Path))
		}
	}
	for f, hook := range r.Hooks {
		name := "a " + layers.Show(hook.Event) + " hook in " + r.Stack.NameOf(f)
		if hook.Own {
			name = "permtui's " + layers.Show(hook.Event) + " hook"
		}
		if grants = append(grants, name); hook.Decides() {
			guards = append(guards, name)
		}
	}
	for _, f := range r.Stack.Files {
		if f.State != layers.Loaded {
			continue
		}
		for _, name := range f.EnvNames {
			grants = append(grants, "the variable "+layers.Show(name))
		}
		for _, key := range f.Programs {
			grants = append(grants, "what "+key+" runs")
		}
	}
	return grants, guards
}

func (c *comparison) extras() {
	had, guarded := extras(c.before)
	has, _ := extras(c.after)
	if gained := beyond(has, had); gained != nil {
		c.add(true, "Now in effect: "+strings.Join(gained, ", "))
	}
	if lost := beyond(had, has); lost != nil {
		c.add(len(beyond(guarded, has)) > 0, "No longer in effect: "+strings.Join(lost, ", "))
	}
}

// beyond returns what a holds more often than b.
func beyond(a, b []string) (more []string) {
	counts := map[string]int{}
	for _, name := range b {
		counts[name]++
	}
	for _, name := range a {
		if counts[name]--; counts[name] == -1 {
			more = append(more, name)
		}
	}
	return more
}
