// Package launch resolves the places in a repository that start Claude Code: workflows and dev containers.
//
// Start with [All], or with [Named] for the one that the user asks about.
package launch

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"permtui/layers"
	"permtui/layers/launchfile"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
)

// A Launch is Claude Code as one site starts it.
type Launch struct {
	*resolve.Resolution
	Site *layers.Site
	In   resolve.Situation
}

// All resolves every site of a project.
func All(r *resolve.Resolution) (launches []*Launch) {
	for _, site := range r.Stack.Sites {
		launches = append(launches, At(r, site))
	}
	return launches
}

// At resolves a site together with the repository's files in r. The site may be from another revision.
func At(r *resolve.Resolution, site *layers.Site) *Launch {
	there := r.Again(r.Stack.AtSite(site)).WhereSandboxStarts()
	there.Surface = surfaceOf(site.Kind)
	return &Launch{Resolution: there, Site: site, In: SituationOf(there)}
}

func surfaceOf(kind launchfile.Kind) resolve.Surface {
	switch kind {
	case launchfile.Panel:
		return resolve.VSCode
	case launchfile.Alias:
		return resolve.Terminal
	}
	return resolve.Headless
}

// SituationOf is the one in which a resolution's calls are made. A site's prompt may start a skill, as in /review.
func SituationOf(r *resolve.Resolution) resolve.Situation {
	in := resolve.Situation{Surface: r.Surface}
	if r.Stack.Site == nil {
		return in
	}
	if command, isCommand := strings.CutPrefix(strings.TrimSpace(r.Stack.Site.Prompt), "/"); isCommand {
		in.Skill = r.Skill(strings.Fields(command + " /")[0])
	}
	return in
}

// Named resolves the site called FILE or FILE:JOB, with FILE from the top of the repository.
func Named(r *resolve.Resolution, name string) (*Launch, error) {
	var names []redact.Text
	var inFile []*layers.Site
	for _, site := range r.Stack.Sites {
		if site.Name == name {
			return At(r, site), nil
		}
		if strings.HasPrefix(site.Name, name+":") {
			inFile = append(inFile, site)
		}
		names = append(names, site.Shown())
	}
	switch {
	case len(inFile) == 1:
		return At(r, inFile[0]), nil
	case names == nil:
		return nil, errors.New("--launch needs a workflow or dev container that starts Claude Code, and there is none here")
	case inFile != nil:
		names = slices.DeleteFunc(names, func(other redact.Text) bool { return !strings.HasPrefix(string(other), name+":") })
		list := redact.Join(names, "\n")
		return nil, fmt.Errorf("that file starts Claude Code in several places, so give --launch one of these:\n%s", list)
	}
	list := redact.Join(names, "\n")
	return nil, fmt.Errorf("%s does not start Claude Code, so give --launch one of these:\n%s", redact.Show(name), list)
}

// Start is how the launch starts.
func (l *Launch) Start() *resolve.Start { return &l.Starts[l.In.Surface] }

// IsJudged reports whether all of its flags and settings are known.
func (l *Launch) IsJudged() bool { return len(l.Site.Doubts) == 0 }

// Asked is the strongest bid for the mode that the site's flags or settings make, whether or not it wins.
// Its Mode is NoMode where they make none.
func (l *Launch) Asked() resolve.Candidate {
	for _, candidate := range l.Start().Trace {
		if slices.Contains(l.Site.Files, candidate.File) && candidate.Fate != resolve.FileOff {
			return candidate
		}
	}
	return resolve.Candidate{}
}

// ModeOffset is where the site's own file sets the mode, or else where the site stands.
func (l *Launch) ModeOffset() int {
	if f := l.Asked().File; f != nil {
		return l.Site.OffsetOf(f, f.Mode.Offset)
	}
	return l.Site.Offset
}

// OwnRules returns the rules of a list that the site itself gives, the action's among them.
func (l *Launch) OwnRules(list settings.List) []*resolve.Rule {
	isOthers := func(each *resolve.Rule) bool { return !slices.Contains(l.Site.Files, each.File) }
	return slices.DeleteFunc(slices.Clone(l.Rules[list]), isOthers)
}

// IsAdded reports whether the action adds a rule by itself.
func (l *Launch) IsAdded(each *resolve.Rule) bool {
	return each.File.FromArguments && each.Index < l.Site.Added[each.List]
}
