package layers

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"permtui/layers/host"
	"permtui/layers/launchfile"
	"permtui/layers/redact"
	"permtui/layers/settings"
)

// A Site is a place in the repository that starts Claude Code: a step of a workflow, or a dev container.
type Site struct {
	launchfile.Site
	File *File
	// Name is FILE or FILE:JOB, from the top of the repository. It is not masked.
	Name   string
	Launch Launch
	// Allowed has the rules of --allowedTools, less those that the action adds by itself.
	Allowed []settings.Entry
	// Added counts the rules that the action adds to each list. They come first.
	Added [len(settings.Lists)]int
	// Files are the settings that the site itself gives, weakest first. Those that stand in File have its path and
	// its line numbers.
	Files []*File
}

// Shown is the site's name.
func (site *Site) Shown() redact.Text { return redact.Show(site.Name) }

// OffsetOf is the place in File of a value from one of Files. For a value in a file of its own, it is the site's.
func (site *Site) OffsetOf(f *File, offset int) int {
	if f == nil || f.Path != site.File.Path {
		return site.Offset
	}
	return site.File.OffsetOfLine(f.Line(offset))
}

// maxSiteFile is the most that is read of a workflow, a script or a dev container's file.
const maxSiteFile = 1 << 20

// readSites finds the sites of a project that is the top of its repository.
func (g *Reader) readSites(project string) (sites []*Site) {
	read := g.readerBelow(project)
	for _, p := range g.List(path.Join(project, ".github/workflows"), "", host.InRepository) {
		if path.Ext(p) == ".yml" || path.Ext(p) == ".yaml" {
			parse := func(text string) ([]*launchfile.Site, error) { return launchfile.ParseWorkflow(text, read) }
			sites = append(sites, g.sitesIn(project, p, launchfile.Command, parse)...)
		}
	}
	home := path.Join(project, ".devcontainer")
	containers := []string{home + ".json", home + "/devcontainer.json"}
	for _, dir := range g.List(home, "", host.InRepository) {
		containers = append(containers, dir+"/devcontainer.json")
	}
	for _, p := range slices.DeleteFunc(containers, func(p string) bool { return !g.Exists(p) }) {
		var beside []string
		for _, other := range g.ListWithHidden(path.Dir(p), "", host.InRepository) {
			if launchfile.IsBuildFile(other) && path.Dir(p) != project {
				beside = append(beside, strings.TrimPrefix(other, project+"/"))
			}
		}
		folder := path.Dir(strings.TrimPrefix(p, project+"/"))
		parse := func(text string) ([]*launchfile.Site, error) {
			return launchfile.ParseDevContainer(text, folder, beside, read)
		}
		sites = append(sites, g.sitesIn(project, p, launchfile.Panel, parse)...)
	}
	return sites
}

// readInRepository opens nothing outside, even with consent: any other path means the runner's disk, not this one.
func (g *Reader) readInRepository(p string) *File {
	if !g.InRepository(g.Resolve(p)) {
		f := &File{Path: p, Real: p}
		f.refuse("it is outside the repository")
		return f
	}
	return fileOf(g.ReadUpTo(p, host.InRepository, maxSiteFile))
}

func (g *Reader) readerBelow(project string) launchfile.ReadFunc {
	return func(name string) (string, bool) {
		f := g.readInRepository(g.PathFrom(project, name))
		return f.text, f.State == Loaded
	}
}

// sitesIn gives a file that cannot be read one site of a kind, which is in doubt.
func (g *Reader) sitesIn(
	project, p string, kind launchfile.Kind, parse func(string) ([]*launchfile.Site, error),
) (sites []*Site) {
	f := g.readInRepository(p)
	f.Layer, f.Tracked = Flags, true
	found, err := parse(f.text)
	if err != nil {
		f.refuse(redact.Show(err.Error()))
	}
	if f.Faults != nil {
		doubt := launchfile.Note{Text: "permtui cannot read the file: " + f.Faults[0].Cause, Value: f.text}
		found = []*launchfile.Site{{Kind: kind, Doubts: []launchfile.Note{doubt}}}
	}
	seen := map[string]int{}
	for _, each := range found {
		site := &Site{Site: *each, File: f, Name: strings.TrimSuffix(strings.TrimPrefix(p, project+"/")+":"+each.Job, ":")}
		if seen[each.Job]++; seen[each.Job] > 1 {
			site.Name += fmt.Sprint("#", seen[each.Job])
		}
		g.readArguments(project, site)
		sites = append(sites, site)
	}
	return sites
}

// AtSite returns the stack as Claude Code finds it at a site: the repository's files, and what the site gives.
// Nobody has trusted a runner's checkout. Recorded: the cases named "runner: …".
func (s *Stack) AtSite(site *Site) *Stack {
	there := s.RepositoryAlone()
	there.Site, there.Launch, there.Disk = site, site.Launch, otherMachine{s.Disk}
	there.Env = func(name string) string { return site.Env[name] }
	there.Unloaded, there.Conversations, there.OtherPolicy, there.Agents = nil, nil, nil, nil
	there.ServerFiles = slices.DeleteFunc(slices.Clone(s.ServerFiles), func(f *File) bool { return !f.FromRepository() })
	there.Extras = there.extrasIn(func(f *File) bool {
		return !site.Launch.SkipsExtensions && !site.Launch.leavesOut(f.Layer)
	})
	if site.Kind.IsUnattended() {
		there.Trust = Untrusted
	}
	var files []*File
	for _, layer := range []Layer{EditorUser, EditorWorkspace, User, Project, Local, Flags} {
		own := slices.DeleteFunc(slices.Clone(site.Files), func(f *File) bool { return f.Layer != layer })
		switch {
		case len(own) > 0 || layer == Flags:
		case layer == EditorUser:
			own = []*File{{Layer: layer, Format: EditorJSON, Name: panelName}}
		default:
			own = there.FilesOf(layer)
		}
		for _, f := range own {
			if site.Launch.leavesOut(layer) {
				f = f.leftOut()
			}
			files = append(files, f)
		}
	}
	there.Files = files
	return there
}

const panelName = "VS Code"

// otherMachine has the repository's files, but may have programs that this machine lacks.
type otherMachine struct{ Lookup }

func (otherMachine) LacksProgram(string) bool { return false }
