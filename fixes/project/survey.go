package project

import (
	"cmp"
	"slices"
	"strings"

	"permtui/fixes/tidy"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/reach"
)

// A Survey is many projects, side by side.
type Survey struct {
	Common   *resolve.Resolution // see [Scan]
	Projects []*Surveyed
	Shared   []*tidy.Shared // by two projects or more
}

// Surveyed is one project of a survey.
type Surveyed struct {
	*Checked
	Name    redact.Text
	Counts  [len(settings.Lists)]int // of the rules that work
	Exposes []redact.Text            // the topics that are open
	Unsure  []redact.Text            // and those that are unsure
	Own     tidy.Own
}

// Survey checks every project.
func (scan *Scan) Survey() (*Survey, error) {
	projects, err := Each(scan, func(r *resolve.Resolution) *Surveyed {
		p := &Surveyed{Checked: scan.Check(r), Name: scan.NameOf(r), Own: tidy.OwnRules(r)}
		exposure := p.Exposure(reach.Quick)
		p.Exposes, p.Unsure = exposure.TopicsAt(reach.Open), exposure.TopicsAt(reach.Unsure)
		for _, list := range settings.Lists {
			p.Counts[list] = r.Working(list)
		}
		return p
	})
	if err != nil {
		return nil, err
	}
	s := &Survey{Common: scan.Common, Projects: projects}
	shared, _ := tidy.FindShared(s.OwnRules())
	s.Shared = slices.DeleteFunc(shared, func(each *tidy.Shared) bool { return each.Files < 2 })
	return s, nil
}

// OwnRules lists each project's [tidy.OwnRules].
func (s *Survey) OwnRules() []tidy.Own {
	own := make([]tidy.Own, len(s.Projects))
	for i, each := range s.Projects {
		own[i] = each.Own
	}
	return own
}

// NameOf names a project of a scan: from the folder that was searched, or else from home.
func (scan *Scan) NameOf(r *resolve.Resolution) redact.Text {
	if scan.Which != layers.BelowTheFolder {
		return r.Stack.Tilde(r.Stack.Project)
	}
	top := scan.Machine.Resolve(scan.Request.Project)
	return redact.Show(cmp.Or(strings.TrimLeft(strings.TrimPrefix(r.Stack.Project, top), "/"), "."))
}
