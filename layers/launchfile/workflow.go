package launchfile

import (
	"cmp"
	"errors"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"permtui/layers/redact"
)

// Aliases, variables and actions that call each other can multiply a small file, so all work counts against a limit.
const (
	mostWork      = 64 << 20 // in bytes
	stepCost      = 1 << 10  // also that of looking for a file
	keyCost       = 16
	mostSites     = 200
	mostArguments = 1 << 20 // in bytes, of all sites together
	mostNested    = 10
)

var errTooLarge = errors.New(
	"it is past permtui's limit of 200 starts of Claude Code, 1 MiB of arguments or 64 MiB once expanded",
)

// A parser gathers the sites of one file.
type parser struct {
	read      ReadFunc
	sites     []*Site
	work      int
	arguments int
}

// spend reports false once the limit is passed.
func (p *parser) spend(bytes int) bool {
	p.work += bytes
	return p.work <= mostWork && len(p.sites) <= mostSites && p.arguments <= mostArguments
}

func (p *parser) add(site *Site) {
	p.sites = append(p.sites, site)
	p.arguments += len(site.Settings.Text)
	for _, word := range site.Words {
		p.arguments += len(word.Text)
	}
}

// open reads a file of the repository, within the limit.
func (p *parser) open(name string) (text string, isRead bool) {
	if p.spend(stepCost) {
		text, isRead = p.read(path.Clean("./" + name))
	}
	return text, isRead && p.spend(len(text))
}

func (p *parser) result() ([]*Site, error) {
	if !p.spend(0) {
		return nil, errTooLarge
	}
	return p.sites, nil
}

var (
	namesClaude  = regexp.MustCompile(`(?i)claude`)
	mayLeadThere = regexp.MustCompile(`(?i)claude|allowed_tools|\./|\.sh\b`)
)

// ParseWorkflow finds the sites of a GitHub workflow. It follows the repository's own actions, reusable workflows
// and shell scripts. A file that does not parse is an error only if it names Claude.
func ParseWorkflow(text string, read ReadFunc) ([]*Site, error) {
	if !mayLeadThere.MatchString(text) {
		return nil, nil
	}
	doc, err := parseDocument(text)
	if err != nil && namesClaude.MatchString(text) {
		return nil, err
	}
	p := &parser{read: read}
	if doc != nil {
		top := &scope{parser: p, doc: doc, env: map[string]string{}}
		base := Site{Event: publicEvent(find(doc.root, "on"))}
		base.Access = []Note{{Text: "the repository's default access for the job's token, which may be write access"}}
		if base.Event != "" {
			base.Audience = Anyone
		}
		top.addJobs(base)
	}
	return p.result()
}

// addJobs takes in base what all the sites will share.
func (s *scope) addJobs(base Site) {
	root := s.doc.root
	s = s.within(root)
	for _, each := range membersOf(find(root, "jobs")) {
		job := each.value
		inJob := s.within(job)
		if !s.spend(0) {
			return
		}
		if isSwitchedOff(job) {
			continue
		}
		inJob.sources = map[string]string{
			"inputs": s.doc.digest(find(root, "on")),
			"matrix": s.doc.digest(find(job, "strategy")),
		}
		site := base
		site.Job = cmp.Or(base.Job, each.key.Value)
		inJob.screen(&site, job)
		for _, name := range itemsOf(find(job, "needs")) {
			if !s.spend(len(find(root, "jobs").Content)) {
				return
			}
			needed := find(root, "jobs", name.Value)
			inJob.sources["needs."+name.Value] = s.doc.digest(needed)
			inJob.screen(&site, needed)
		}
		if granted := cmp.Or(find(job, "permissions"), find(root, "permissions")); granted != nil {
			site.Access = s.writeAccess(granted)
		}
		inJob.addUsed(site, job)
		folder := []string{"defaults", "run", "working-directory"}
		inJob.addSteps(site, find(job, "steps"), cmp.Or(find(job, folder...), find(root, folder...)))
	}
}

func isSwitchedOff(node *yaml.Node) bool {
	condition := textOf(find(node, "if"))
	return condition == "false" || condition == "${{ false }}"
}

// addSteps takes the folder in which scripts start by default, or nil.
func (s *scope) addSteps(base Site, steps, folder *yaml.Node) {
	for _, step := range itemsOf(steps) {
		inStep := s.within(step)
		if !s.spend(0) {
			return
		}
		if isSwitchedOff(step) {
			continue
		}
		site := base
		site.Env = inStep.env
		inStep.screen(&site, step)
		inStep.addUsed(site, step)
		if run := find(step, "run"); run != nil {
			script := inStep.word(run)
			dir := inStep.word(cmp.Or(find(step, "working-directory"), folder))
			if path.Clean(dir.Text) != "." {
				site.doubt(dir.Offset, startsElsewhere, dir.Text)
			}
			s.addScript(site, script, s.filesRunBy(script.Text, dir.Text, s.actionFolder))
			s.noteChanges(&base, script)
		}
		if id := textOf(find(step, "id")); id != "" {
			s.sources["steps."+id] = s.doc.digest(step)
		}
	}
}

var (
	setsVariable = regexp.MustCompile(`(\w+)(?:=|<<)`)
	setsClaudeUp = regexp.MustCompile(
		`(?m)(>|\b(tee|cp|mv|ln|rm|sed|install)\b).*(\.claude/settings|\.claude\.json|managed-settings)` +
			`|\bclaude (mcp add|plugin|config)`)
)

// noteChanges notes what a script changes for the steps after it.
func (s *scope) noteChanges(later *Site, script Word) {
	if strings.Contains(script.Text, "GITHUB_ENV") {
		source := digestOf(script.Text)
		s.sources["env"] = digestOf(s.sources["env"], source)
		for _, match := range setsVariable.FindAllStringSubmatch(script.Text, -1) {
			s.env[match[1]] = unknown("$"+match[1], source)
		}
	}
	if setsClaudeUp.MatchString(script.Text) {
		later.doubt(script.Offset, "an earlier step changes Claude Code's settings", digestOf(script.Text))
	}
}

// addUsed follows the action of a step, or the reusable workflow of a job.
func (s *scope) addUsed(site Site, user *yaml.Node) {
	uses := s.word(find(user, "uses"))
	isLocal := strings.HasPrefix(uses.Text, "./")
	takesFlags := find(user, "with", "claude_args") != nil || find(user, "with", "allowed_tools") != nil
	if !isLocal && !namesClaude.MatchString(uses.Text) && !takesFlags {
		return
	}
	inputs := inputs{}
	for _, input := range membersOf(find(user, "with")) {
		s.spend(keyCost)
		inputs[strings.ToLower(input.key.Value)] = s.word(input.value)
	}
	site.Offset = uses.Offset
	if isLocal {
		s.addLocal(site, uses.Text, inputs, s.placeOf(user))
	} else if site.takeAction(uses.Text, find(user, "uses"), inputs) {
		s.add(&site)
	}
}

func (s *scope) addLocal(site Site, name string, given inputs, caller Word) {
	var doc *document
	for _, file := range []string{path.Join(name, "action.yml"), path.Join(name, "action.yaml"), path.Clean(name)} {
		if text, isRead := s.open(file); isRead && doc == nil {
			doc, _ = parseDocument(text) // GitHub runs no file that does not parse
		}
	}
	if doc == nil || s.depth >= mostNested {
		return
	}
	inner := &scope{parser: s.parser, doc: doc, env: maps.Clone(s.env), caller: &caller, depth: s.depth + 1}
	inner.actionFolder = name
	inner.inputs, inner.sources = map[string]string{}, map[string]string{}
	for _, input := range membersOf(cmp.Or(find(doc.root, "inputs"), find(doc.root, "on", "workflow_call", "inputs"))) {
		inner.inputs[strings.ToLower(input.key.Value)] = s.expand(textOf(find(input.value, "default")))
	}
	for key, value := range given {
		inner.inputs[key] = value.Text
	}
	inner.addSteps(site, find(doc.root, "runs", "steps"), nil)
	inner.env = map[string]string{} // a reusable workflow does not inherit them
	inner.addJobs(site)
}

// writeAccess lists what the permissions of a job let its token change.
func (s *scope) writeAccess(granted *yaml.Node) (notes []Note) {
	if granted.Value == "write-all" {
		return []Note{{Offset: s.placeOf(granted).Offset, Text: "write access to everything for the job's token"}}
	}
	for _, each := range membersOf(granted) {
		if each.value.Value == "write" && each.key.Value != "id-token" { // that one is for signing in
			text := "write access to " + redact.Show(each.key.Value) + " for the job's token"
			notes = append(notes, Note{Offset: s.placeOf(each.value).Offset, Text: text})
		}
	}
	return notes
}

const startsElsewhere = "it starts in another folder, whose settings were not read"

// doubt never writes to a list that another site shares.
func (site *Site) doubt(offset int, why redact.Text, value string) {
	isSame := func(note Note) bool { return note.Text == why }
	site.Doubts = slices.Clone(site.Doubts)
	if at := slices.IndexFunc(site.Doubts, isSame); at >= 0 {
		site.Doubts[at].Value = digestOf(site.Doubts[at].Value, value)
		return
	}
	site.Doubts = append(site.Doubts, Note{offset, why, value})
}
