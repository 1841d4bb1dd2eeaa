package review

import (
	"slices"

	"permtui/fixes/plan"
	"permtui/layers"
	"permtui/layers/launchfile"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/compare"
	"permtui/resolve/grants"
	"permtui/resolve/launch"
)

// A launchPair is one launch before and after.
type launchPair struct {
	*sides
	was, is *launch.Launch
	isNew   bool
}

// ofLaunch takes nil for what a new site was.
func (s *sides) ofLaunch(was, is *layers.Site) (changes []*Change) {
	pair := launchPair{is: launch.At(s.after.Resolution, is), isNew: was == nil}
	if pair.isNew {
		was = bare(is)
	}
	pair.was = launch.At(s.after.Resolution, was)
	sideOf := func(of *side, l *launch.Launch) *side {
		isProjects := func(grant *grants.Grant) bool { return !slices.Contains(l.Site.Files, grant.File) }
		own := slices.DeleteFunc(grants.Compared(l.Resolution), isProjects)
		return &side{Resolution: l.Resolution, files: of.files, grants: own, code: of.code}
	}
	pair.sides = newSides(sideOf(s.before, pair.was), sideOf(s.after, pair.is), s.top)
	for _, f := range is.Files {
		if !f.FromArguments {
			pair.filesAfter[f.Path] = f
		}
	}
	ofKeys := pair.ofKeys() // these are placed in the settings, and all else in the file that holds them
	pair.filesAfter[is.File.Path] = is.File
	changes = slices.Concat(pair.ofStart(), pair.ofCalls(), pair.ofFlags(), pair.ofNotes(), ofKeys, pair.ofCodeWith(nil))
	for _, change := range changes {
		change.Launch = is.Shown()
	}
	return changes
}

func (s *sides) changeAt(site *layers.Site, offset int, verdict Verdict, message redact.Text) *Change {
	change := &Change{Verdict: verdict, Message: message, gravity: ofSetting}
	s.locate(change, resolve.Place{File: site.File, Offset: offset})
	return change
}

// ofStart says that a launch is new, or that others can trigger it.
func (p launchPair) ofStart() []*Change {
	was, is := p.was.Site, p.is.Site
	var change *Change
	switch {
	case p.isNew && is.Kind.IsUnattended() && is.File.State == layers.Loaded:
		message := "Claude Code will start with nobody watching, in " + redact.Name(p.is.Start().Intended()) + " mode"
		change = p.changeAt(is, is.Offset, Loosens, message)
	case p.isNew || is.File.State != layers.Loaded:
		return nil
	case is.Audience > was.Audience && is.Audience == launchfile.Anyone:
		change = p.changeAt(is, is.Offset, Loosens, "People outside your team will be able to start Claude Code")
	case is.Audience == launchfile.Screened && (was.Audience != is.Audience || was.Condition != is.Condition) &&
		was.Audience != launchfile.Anyone:
		change = p.changeAt(is, is.Offset, NotJudged, "The condition that limits who can start Claude Code has changed")
	case is.Audience < was.Audience && was.Audience == launchfile.Anyone:
		change = p.changeAt(is, is.Offset, DoesNotLoosen, "Fewer people will be able to start Claude Code")
	default:
		return nil
	}
	if is.Audience == launchfile.Anyone {
		change.Warning, change.gravity = "anyone can trigger it with the event "+is.Event, ofSweeping
	}
	return []*Change{change}
}

// ofCalls puts into words what package compare finds on the launch's own surface.
func (p launchPair) ofCalls() (changes []*Change) {
	asked := compare.Change{After: p.is.Resolution, IsForReview: true}
	own := compare.Here
	if p.isUnattended() { // nobody can switch its mode, or trust its folder
		asked.Only, own = &resolve.Situation{Surface: resolve.Headless}, compare.Untrusted
	}
	asked.From = func(from compare.Viewpoint) bool { return from == own }
	isListed := map[redact.Text]bool{}
	for d := range compare.From(p.was.Resolution).Differences(asked) {
		if !p.isWorthListing(&d) {
			continue
		}
		d.From, d.Place = compare.Here, p.placeOf(&d)
		change := p.changeOf(&d)
		switch {
		case d.Kind == compare.OfMode:
			p.rewordMode(change, &d)
		case p.isAdded(&d):
			change.Message, change.Warning = "The GitHub action will add more allow rules of its own", ""
		}
		if !isListed[change.Message] {
			isListed[change.Message] = true
			changes = append(changes, change)
		}
	}
	return changes
}

func (p launchPair) isUnattended() bool { return p.is.Site.Kind.IsUnattended() }

// isAdded reports whether a difference comes from a rule that the action adds by itself.
func (p launchPair) isAdded(d *compare.Difference) bool {
	return d.Rule != nil && (d.Gained && p.is.IsAdded(d.Rule) || !d.Gained && p.was.IsAdded(d.Rule))
}

func (p launchPair) rewordMode(change *Change, d *compare.Difference) {
	change.Message = plan.NewStart(d)
	// With nobody to ask, these two modes refuse the same calls. A call that a new rule lets run is listed with it.
	isStrictest := d.Is == settings.Manual || d.Is == settings.DontAsk
	switch {
	case d.Is == settings.Bypass:
		change.Warning, change.gravity = "every command runs in that mode", ofSweeping
	case p.isUnattended() && isStrictest && d.Was != settings.Auto && d.Was != settings.Plan:
		change.Verdict, change.Example = DoesNotLoosen, nil
	}
}

func (p launchPair) isWorthListing(d *compare.Difference) bool {
	switch {
	case d.Kind == compare.OfMode && d.Subject != redact.Name(p.is.In.Surface), p.isHarmless(d):
		return false
	case p.isUnattended() && p.wasAllowedAlready(d):
		return false
	case d.Subject == redact.Name(settings.AutoDuringPlan): // it follows the model
		return p.is.Start().Mode == settings.Plan
	case p.isNew && p.isUnattended(): // its first line gives the mode
		return d.Loosens && !p.isAdded(d) && (d.Kind != compare.OfMode || d.Is.Elevated())
	}
	return d.Loosens || !p.isAdded(d)
}

// wasAllowedAlready finds a new allow rule that only narrows an old one. Its example is from another mode, such as
// Auto, which sets a broad rule aside, and nobody can switch the launch to that.
func (p launchPair) wasAllowedAlready(d *compare.Difference) bool {
	if d.Kind != compare.OfRule || !d.Loosens || d.Example == nil || d.Example.In.Mode == settings.NoMode {
		return false
	}
	before := p.was.Decide(d.Example.Call, p.was.In)
	return before.Decision == resolve.Allow && before.Rule != nil
}

// placeOf moves a place in the flags or the settings of a site to the same line of its file.
func (p launchPair) placeOf(d *compare.Difference) resolve.Place {
	for _, site := range []*layers.Site{p.is.Site, p.was.Site} {
		if f := d.Place.File; slices.Contains(site.Files, f) && f.Path == site.File.Path {
			return resolve.Place{File: site.File, Offset: site.OffsetOf(f, d.Place.Offset)}
		}
	}
	if slices.Contains(p.is.Site.Files, d.Place.File) || slices.Contains(p.was.Site.Files, d.Place.File) {
		return d.Place
	}
	if d.Kind == compare.OfMode {
		return resolve.Place{File: p.is.Site.File, Offset: p.is.ModeOffset()}
	}
	return resolve.Place{File: p.is.Site.File, Offset: p.is.Site.Offset}
}
