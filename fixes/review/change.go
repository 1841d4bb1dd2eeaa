package review

import (
	"maps"
	"path"
	"slices"

	"permtui/fixes/plan"
	"permtui/layers"
	"permtui/layers/host"
	"permtui/layers/jsondoc"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/advise"
	"permtui/resolve/compare"
	"permtui/resolve/programs"
	"permtui/resolve/rule"
)

// A Verdict is what a review makes of one change.
type Verdict uint8

// The verdicts, in the order in which they are shown.
const (
	Loosens Verdict = iota
	// NotJudged says that Claude Code loads or runs something else, and that permtui cannot tell the effect.
	NotJudged
	DoesNotLoosen
)

// A Change is one thing that Claude Code does otherwise.
type Change struct {
	Verdict Verdict
	// Message says what, and Warning why that is grave, if it is.
	Message, Warning redact.Text
	// Launch names the workflow or dev container that is meant. It is empty for Claude Code as a person starts it.
	Launch redact.Text
	// Example is nil where no call shows it. Its mode is NoMode where each side's starting mode does.
	Example *compare.Example
	From    compare.Viewpoint
	// Project is the folder whose Claude Code is meant. It and File are absolute.
	Project, File string
	// Line is in the file as it is afterwards. OldLine is set where the cause is a line that is gone.
	Line, OldLine int

	gravity int
}

// How grave each kind of loosening is, beside a rule's risk, which is worth 10 to 90.
const (
	ofOtherGrant      = 45
	ofLostRestriction = 65 // at least
	ofSetting         = 95
	ofSweeping        = 100
	ofLostFile        = 110
)

func filesByPath(stack *layers.Stack) map[string]*layers.File {
	byPath := map[string]*layers.File{}
	for _, f := range filesOf(stack) {
		byPath[f.Path] = f
	}
	return byPath
}

func filesOf(stack *layers.Stack) []*layers.File {
	files := stack.EditableFiles()
	for _, plugin := range stack.Plugins {
		files = append(files, plugin.Files...)
		if plugin.Listing.File != nil {
			files = append(files, plugin.Listing.File)
		}
	}
	return slices.DeleteFunc(files, func(f *layers.File) bool { return !f.ComesWithClone() })
}

// ofDifferences puts into words what package compare finds.
func (s *sides) ofDifferences() (changes []*Change) {
	type identity struct {
		message redact.Text
		file    string
		line    int
		verdict Verdict
	}
	isKnown := map[identity]bool{}
	var ofMode *Change
	asked := compare.Change{After: s.after.Resolution, From: s.matters(), IsForReview: true}
	for difference := range compare.From(s.before.Resolution).Differences(asked) {
		if s.isAbove(difference.Place.File) || s.isHarmless(&difference) {
			continue
		}
		change := s.changeOf(&difference)
		id := identity{change.Message, change.File, change.Line, change.Verdict}
		if isKnown[id] {
			continue
		}
		isKnown[id] = true
		switch {
		case difference.Kind != compare.OfMode:
			changes = append(changes, change)
		case ofMode == nil:
			ofMode = change
			changes = append(changes, ofMode)
		default:
			ofMode.join(change)
		}
	}
	return changes
}

// isAbove finds the local file of the checkout's top, which a nested project loads too. It is judged at the top.
func (s *sides) isAbove(f *layers.File) bool {
	return f != nil && f.Layer == layers.Local && !host.Within(f.Path, s.after.Stack.Project)
}

// join makes one change of a mode's on several surfaces.
func (c *Change) join(other *Change) {
	message := c.Message + ". " + other.Message
	if other.Verdict == Loosens && (c.Verdict != Loosens || other.Example != nil) {
		*c = *other
	}
	c.Message = message
}

// matters leaves out a teammate's checkout, which differs from this one only for a rule with a whole path in it.
func (s *sides) matters() func(compare.Viewpoint) bool {
	hasWholePath := func(r *side) bool {
		isWhole := func(each *resolve.Rule) bool { return each.Anchor == rule.AtRoot || each.Anchor == rule.AtHome }
		return slices.ContainsFunc(r.Rules[:], func(list []*resolve.Rule) bool { return slices.ContainsFunc(list, isWhole) })
	}
	teammateDiffers := hasWholePath(s.before) || hasWholePath(s.after)
	return func(from compare.Viewpoint) bool {
		isWithinRepository := from == compare.Here || from == compare.WithoutSandbox || from == compare.Subfolder
		return isWithinRepository || from == compare.Teammate && teammateDiffers
	}
}

func (s *sides) changeOf(d *compare.Difference) *Change {
	message := plan.Describe(d)
	if d.Kind == compare.OfSubagent {
		message = "The subagent " + d.Subject + " will be able to do less"
		if d.Loosens {
			message = "The subagent " + d.Subject + " will be able to do more"
		}
	}
	if fields := changedFields(d); fields != nil {
		message += " (in " + redact.Join(fields, ", ") + ")"
	}
	change := &Change{Verdict: verdictOn(d), Message: message, From: d.From, Example: d.Example}
	s.locate(change, d.Place)
	if change.Verdict != Loosens {
		return change
	}
	var admitted programs.Risk
	if d.Rule != nil {
		admitted = d.Rule.Risk()
	}
	change.gravity = gravityOf(d, admitted)
	if d.Grant != nil && (d.Gained || d.Kind == compare.OfMode) && d.Grant.Sweeping() != "" {
		change.Warning, change.gravity = d.Grant.Sweeping(), ofSweeping
	} else if d.Gained {
		change.Warning = advise.Danger(admitted)
	}
	return change
}

// changedFields names what differs in a hook or an MCP server that has changed.
func changedFields(d *compare.Difference) (names []redact.Text) {
	if d.Replaced == nil {
		return nil
	}
	had, has := jsondoc.LastMembers(jsondoc.Root(d.Replaced.JSON)), jsondoc.LastMembers(jsondoc.Root(d.Grant.JSON))
	all := slices.Concat(slices.Collect(maps.Keys(had)), slices.Collect(maps.Keys(has)))
	for _, name := range slices.Compact(slices.Sorted(slices.Values(all))) {
		if jsondoc.Canonical(had[name].Raw) != jsondoc.Canonical(has[name].Raw) {
			names = append(names, redact.Show(name))
		}
	}
	return names
}

func verdictOn(d *compare.Difference) Verdict {
	switch {
	case d.Grant != nil && (d.Grant.IsUnknown || isHarmlessVariable(d.Grant)):
		return NotJudged
	case d.Loosens:
		return Loosens
	}
	return DoesNotLoosen
}

// gravityOf takes the risk of the difference's rule, if it has one.
func gravityOf(d *compare.Difference, admitted programs.Risk) int {
	switch {
	case d.Rule != nil && d.Rule.List != settings.Allow:
		return max(gravityOfRisk(admitted), ofLostRestriction)
	case d.Rule != nil:
		return gravityOfRisk(admitted)
	case d.Kind == compare.OfMode || d.Kind == compare.OfSwitch:
		return ofSetting
	case !d.Gained:
		return ofLostRestriction
	}
	return ofOtherGrant
}

func gravityOfRisk(admitted programs.Risk) int { return 10 * admitted.Rank() }

// locate points a change at the line of the new file that causes it.
func (s *sides) locate(change *Change, place resolve.Place) {
	change.Project = s.after.Stack.Project
	change.File, change.Line = path.Join(change.Project, ".claude/settings.json"), 1
	if place.File == nil || place.File.Path == "" {
		return
	}
	change.File = place.File.Path
	now := s.filesAfter[place.File.Path]
	line := place.File.Line(place.Offset)
	switch {
	case now == nil || !now.Present():
		change.OldLine = line
		return
	case now.Source() == place.File.Source():
		change.Line = line
	case now.State == layers.Rejected && now.Faults != nil:
		change.Line, change.OldLine = now.Line(now.Faults[0].Offset), line
	default:
		if s.linesAfter[place.File] == nil {
			s.linesAfter[place.File] = plan.Change{Old: place.File, New: now}.LinesAfter()
		}
		change.Line, change.OldLine = s.linesAfter[place.File](line), line
	}
	if host.Within(now.Real, s.top) {
		change.File = now.Real
	}
}
