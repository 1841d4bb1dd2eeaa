package compare

import (
	"cmp"
	"slices"

	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/grants"
	"permtui/resolve/rule"
)

// ofSettings returns the differences that are not calls.
func (c sides) ofSettings() []Difference {
	return slices.Concat(c.ofModes(), c.ofEditors(), c.ofSwitches(), c.ofGrants(), c.ofExpectations())
}

func (c sides) ofModes() []Difference {
	var differences []Difference
	for _, surface := range resolve.Surfaces {
		was := c.before.Starts[surface].Mode
		is := c.after.Starts[surface].Mode
		if was != is {
			difference := c.ofMode(redact.Name(surface), surface, was, is)
			difference.WasRefused = c.before.Starts[surface].Refusal != ""
			difference.IsRefused = c.after.Starts[surface].Refusal != ""
			// A mode that is refused here may still start elsewhere, as for another user.
			if is == settings.NoMode && c.after.Starts[surface].Intended() == settings.Bypass {
				difference.Loosens = true
			}
			difference.Place = cmp.Or(changedPlace(c, modeIn), changedPlace(c, switchIn(settings.AutoLock)))
			if f := difference.Place.File; f != nil && counterpartOf(c.after, f) == f {
				difference.Grant = grants.OfMode(c.after, f)
			}
			differences = append(differences, difference)
		}
	}
	return differences
}

// ofMode also finds where a stricter mode loosens: Manual honours the rules that Auto suspends,
// and Plan hands the classifier what Manual asks about. A project that was not read may have such rules.
func (c sides) ofMode(name redact.Text, surface resolve.Surface, was, is settings.Mode) Difference {
	difference := Difference{Kind: OfMode, Subject: name, Was: was, Is: is, Loosens: is.LooserThan(was)}
	if difference.Loosens || was == settings.NoMode || is == settings.NoMode {
		return difference
	}
	difference.Loosens = c.lacksProjectFiles && was == settings.Auto && is != settings.Plan
	for _, call := range callsAcrossModes(c.after) {
		before := c.before.Decide(call, resolve.Situation{Surface: surface, Mode: was})
		after := c.after.Decide(call, resolve.Situation{Surface: surface, Mode: is})
		if after.Decision.LooserThan(before.Decision) && (after.Decision != resolve.Ask || !before.Unanswered) {
			difference.Loosens = true
			difference.Example = c.newExample(resolve.Situation{Surface: surface}, call, before, after)
			break
		}
	}
	return difference
}

// callsAcrossModes returns typical calls, and examples of each kind of allow rule that modes treat differently.
func callsAcrossModes(r *resolve.Resolution) []resolve.Call {
	const mostOfAKind = 50
	type kind struct {
		family    string
		suspended bool
	}
	calls := callOfEachKind(r)
	counts := map[kind]int{}
	for _, each := range r.Rules[settings.Allow] {
		of := kind{rule.PathFamily(each.Tool), r.Suspends(each)}
		if each.Status == resolve.InEffect && counts[of] < mostOfAKind {
			counts[of]++
			calls = append(calls, MatchingCall(r, each))
		}
	}
	return calls
}

// ofEditors covers each editor's bypass switch, and the panels of those that are not the chosen one.
func (c sides) ofEditors() []Difference {
	var differences []Difference
	editors := c.after.Stack.FilesOf(layers.EditorUser)
	for i, old := range c.before.Stack.FilesOf(layers.EditorUser) {
		was := c.before.PanelStart(old).Mode
		is := c.after.PanelStart(editors[i]).Mode
		if i > 0 && editors[i].Editor.Configured && was != is {
			differences = append(differences, c.ofMode(old.Name, resolve.VSCode, was, is))
		}
		wasOn := c.before.PanelSwitch(old) != nil
		isOn := c.after.PanelSwitch(editors[i]) != nil
		if wasOn != isOn {
			subject := old.Name + "'s bypass switch"
			differences = append(differences, Difference{Kind: OfSwitch, Subject: subject, Gained: isOn, Loosens: isOn})
		}
	}
	return differences
}

func (c sides) ofSwitches() []Difference {
	var differences []Difference
	for key := range settings.SwitchKeys {
		was := c.before.SwitchedOn(key) != nil
		is := c.after.SwitchedOn(key) != nil
		switch key {
		case settings.ManagedRulesOnly:
			continue // it shows as the rules that it shuts out
		case settings.Sandbox:
			was = c.before.Sandbox.Enabled.On
			is = c.after.Sandbox.Enabled.On
		case settings.AutoDuringPlan:
			if c.before.LockOn(settings.Auto) != nil || c.after.LockOn(settings.Auto) != nil {
				continue
			}
			was = c.before.AutoDuringPlan()
			is = c.after.AutoDuringPlan()
		}
		if was != is {
			loosens := is == key.Facts().Permits
			differences = append(differences, Difference{
				Kind:    OfSwitch,
				Subject: redact.Name(key),
				Gained:  is,
				Loosens: loosens,
				Place:   changedPlace(c, switchIn(key)),
				Example: c.exampleOfSwitch(key, loosens),
			})
		}
	}
	return differences
}

// exampleOfSwitch tries the call that a switch is about. It is nil for a switch that has none, or where another
// change outweighs it.
func (c sides) exampleOfSwitch(key settings.SwitchKey, loosens bool) *Example {
	call, isAboutCalls := map[settings.SwitchKey]resolve.Call{
		settings.BlockReads:       {Tool: rule.Read, Subject: fileOutside},
		settings.BlockWrites:      {Tool: rule.Write, Subject: fileOutside},
		settings.SandboxAutoAllow: resolve.ShellCall(AnyProgram),
	}[key]
	if !isAboutCalls {
		return nil
	}
	found := examples{sought: bothCalls}
	c.try(&found, &call)
	if loosens {
		return found.looser
	}
	return found.tighter
}

// A fileValue picks one value from a file, with its place. The zero value stands for one that is not set.
type fileValue[T comparable] func(*layers.File) (value T, offset int)

func modeIn(f *layers.File) (settings.Mode, int) { return f.Mode.Mode, f.Mode.Offset }

func switchIn(key settings.SwitchKey) fileValue[settings.Switch] {
	return func(f *layers.File) (settings.Switch, int) {
		value := f.Switches[key]
		return settings.Switch{Set: value.Set, On: value.On}, value.Offset
	}
}

// changedPlace finds the strongest file in which a value differs: its line there now, or else its line before.
func changedPlace[T comparable](c sides, read fileValue[T]) resolve.Place {
	var unset T
	placeIn := func(side, other *resolve.Resolution) resolve.Place {
		for _, f := range slices.Backward(side.Stack.Files) {
			value, offset := read(f)
			if value == unset || f.State != layers.Loaded {
				continue
			}
			there := counterpartOf(other, f)
			if there == nil || there.State != layers.Loaded {
				return resolve.Place{File: f, Offset: offset}
			}
			if otherValue, _ := read(there); otherValue != value {
				return resolve.Place{File: f, Offset: offset}
			}
		}
		return resolve.Place{}
	}
	return cmp.Or(placeIn(c.after, c.before), placeIn(c.before, c.after))
}
