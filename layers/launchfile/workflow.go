package launchfile

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v4"

	"permtui/layers/redact"
)

var (
	namesClaude    = regexp.MustCompile(`(?i)claude`)
	mayStartClaude = regexp.MustCompile(`(?i)claude|allowed_tools|\./|\.sh\b`)
)

// ParseWorkflow finds the sites of a GitHub workflow. It follows the repository's own actions, reusable workflows
// and shell scripts. A file that does not parse is an error only if it names Claude.
func ParseWorkflow(text string, read ReadFunc) ([]*Site, error) {
	if !mayStartClaude.MatchString(text) {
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
