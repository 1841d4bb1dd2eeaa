package protect

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"permtui/layers/expectation"
	"permtui/layers/host"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/reach"
)

// narrowTargets keeps the rules for a kind of secret to the folders that have one.
func (p *planner) narrowTargets() {
	var narrowed []*reach.Target
	for _, target := range p.request.Targets {
		if target.Files == nil {
			narrowed = append(narrowed, target)
		} else {
			narrowed = append(narrowed, target.Narrowed(p.After(), p.catchesVirtualenv(target.Files))...)
		}
	}
	p.request.Targets = narrowed
}

var inVirtualenv = regexp.MustCompile(`/\.env/(pyvenv\.cfg$|bin/|[Ll]ib/|Scripts/)`)

// catchesVirtualenv reports whether the pattern for .env files would hide a Python environment of that name.
func (p *planner) catchesVirtualenv(files *reach.Files) bool {
	return files.Pattern == "**/.env" && slices.ContainsFunc(p.request.Project.Files(), func(file string) bool {
		return strings.Contains(file, "/.env/") && inVirtualenv.MatchString(file)
	})
}

// futureSecrets is the .env files that may come in some folders. It is empty unless secrets are to be protected.
func (p *planner) futureSecrets(dirs ...string) []*reach.Files {
	if !slices.ContainsFunc(p.request.Targets, func(target *reach.Target) bool { return target.IsProjectSecret }) {
		return nil
	}
	return slices.DeleteFunc(reach.FutureSecrets(dirs...), p.catchesVirtualenv)
}

// addFutureSecrets denies .env files wherever they may come, if secrets are to be protected.
// For a team it also takes on all that the expectation secrets stands for, and returns those targets.
func (p *planner) addFutureSecrets() (usual []*reach.Target) {
	future := p.futureSecrets(p.After().AsTrusted().RelativeBases(settings.Deny)...)
	for _, files := range future {
		p.denyFutureFiles(files)
	}
	if future == nil || !p.request.Team {
		return nil
	}
	usual = reach.UsualSecrets(p.After())
	taken := slices.DeleteFunc(
		slices.Clone(usual),
		func(target *reach.Target) bool { return p.catchesVirtualenv(target.Files) },
	)
	p.request.Targets = slices.Concat(taken, p.request.Targets)
	for _, target := range taken {
		if target.IsProjectSecret && target.Files.Dir != p.Stack().Project {
			p.denyFutureFiles(target.Files)
		}
	}
	return usual
}

func (p *planner) denyFutureFiles(files *reach.Files) {
	r := p.After()
	text := files.RuleIn(r, r.Stack.Project)
	if files.Dir != r.Stack.Project {
		// The relative rule counts there too, but not for the sandbox.
		if len(p.uncontained(files)) == 0 {
			return
		}
		if name := relativeName(r, files.Dir); p.request.Team && name != "" { // teammates clone to other places
			p.Add(p.file(), settings.Hidden.Key(), path.Join(name, files.Pattern))
			return
		}
		text = files.RuleIn(r, r.SourceDir(p.file()))
	}
	isThere := func(deny *resolve.Rule) bool { return deny.Text == text && deny.Status == resolve.InEffect }
	if !slices.ContainsFunc(r.Rules[settings.Deny], isThere) {
		p.AddRules(p.file(), settings.Deny, text)
	}
}

// relativeName is how the settings name an additional directory, if that starts at the project.
func relativeName(r *resolve.Resolution, dir string) string {
	for _, each := range r.Directories {
		if each.Path == dir && strings.HasPrefix(each.Entry.Text, "../") {
			return each.Entry.Text
		}
	}
	return ""
}

// expectSecrets records the expectation secrets if it holds. It leaves the request with the targets that need one of
// their own: those that were asked for, less the files that the usual names cover.
func (p *planner) expectSecrets(usual, asked []*reach.Target) {
	p.request.Targets = asked
	prober := p.probers()[0]
	isUnmet := func(each *reach.Target) bool { return !prober.Level(each).NeedsAPerson() }
	if usual == nil || slices.ContainsFunc(usual, isUnmet) {
		return
	}
	p.Expect(expectation.Never, reach.Secrets)
	r := p.After()
	var denies []*resolve.Rule
	for _, each := range usual {
		denies = append(denies, r.Draft(each.Text, settings.Deny, p.file()))
	}
	isLeftOut := func(file string) bool {
		return !slices.ContainsFunc(denies, func(deny *resolve.Rule) bool { return r.CoversPath(deny, file) })
	}
	p.request.Targets = slices.DeleteFunc(slices.Clone(p.request.Targets), func(target *reach.Target) bool {
		if target.Files == nil || target.Files.Family != usual[0].Files.Family {
			return false
		}
		isElsewhere := target.IsProjectSecret && !host.Within(target.Files.Dir, r.Stack.Project)
		return isElsewhere || !slices.ContainsFunc(target.Files.Paths, isLeftOut)
	})
}
