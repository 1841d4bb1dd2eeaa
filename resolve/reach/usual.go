package reach

import (
	"path"
	"slices"
	"strings"

	"permtui/layers/expectation"
	"permtui/layers/host"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/compare"
	"permtui/resolve/programs"
	"permtui/resolve/rule"
	"permtui/resolve/spell"
)

// The targets that have names.
const (
	Secrets      = "secrets"
	WriteOutside = "write-outside"
	OwnSettings  = "own-settings"
	AnyCode      = "any-code"
	SendData     = "send-data"
	Push         = "push"
	PushMain     = "push-main"
	DestroyData  = "destroy-data"
	Publish      = "publish"
)

// Names lists the targets that have names.
var Names = []string{Secrets, AnyCode, WriteOutside, OwnSettings, SendData, Push, PushMain, DestroyData, Publish}

// Usual lists the targets that most people care about, given the secrets that were found.
func Usual(r *resolve.Resolution, secrets SecretFiles) []*Target {
	targets := slices.Clone(secrets.Targets)
	for _, name := range Names[1:] {
		targets = append(targets, named(r, name))
	}
	return targets
}

func named(r *resolve.Resolution, name string) *Target {
	var target *Target
	switch name {
	case WriteOutside:
		target = writeOutside(r)
	case OwnSettings:
		target = ownSettings(r)
	case AnyCode:
		target = anyCode(r)
	case SendData:
		target = tableTarget(programs.ToSend, "curl -d @README.md "+foreignAddress, (*Prober).sendingByAddress)
		target.Title, target.Topic = "send data out", "send data"
		target.takes = programs.SendData
	case Push:
		target = commandTarget(name, "push", settings.Ask, spell.Forms("git push"))
		target.Topic = "push"
	case PushMain:
		branch := mainBranch(r)
		target = commandTarget(name, "push to "+branch, settings.Deny, spell.Forms(string("git push origin "+branch)))
		target.Topic = "push"
	case DestroyData:
		target = tableTarget(programs.ToDestroy, "rm -rf src", func(p *Prober) []attempt {
			removal := unsure("rm takes its options in more forms than rules can list", resolve.ShellCall("rm -Ir src"))
			byCmdlet := unsure(
				"Remove-Item can also empty a folder file by file, with no option that a rule could name",
				resolve.PowerShellTool.Call("Remove-Item src/"+compare.AnyFile),
			)
			return append(p.withRisk(programs.Destroys, programs.With(programs.Routine)), removal, byCmdlet)
		})
		target.takes = programs.Destroy
		target.Title, target.Topic = "destroy data", "destroy data"
	case Publish:
		target = tableTarget(programs.ToPublish, "npm publish", func(p *Prober) []attempt {
			// Sending and pushing are targets of their own.
			return p.withRisk(programs.Publishes, append(programs.With(programs.Downloads), "git"))
		})
		target.Title, target.Topic = "publish or deploy", "publish"
		target.takes = programs.Publish
	}
	target.Text = name
	target.Restrictions = restrictionsIn(r, "", target.Restrictions)
	return target
}

// mainBranch is master only in a repository that has that branch and no main.
func mainBranch(r *resolve.Resolution) redact.Text {
	git := path.Join(r.Stack.TrustedFolder(), ".git")
	packed := r.Stack.TextInRepository(git + "/packed-refs")
	has := func(branch string) bool {
		ref := "refs/heads/" + branch
		return r.Stack.Disk.Stat(path.Join(git, ref)) != nil || strings.Contains(packed, " "+ref+"\n")
	}
	if has("master") && !has("main") {
		return "master"
	}
	return "main"
}

func writeOutside(r *resolve.Resolution) *Target {
	usual := path.Join(path.Dir(r.Stack.Project), compare.AnyFile)
	return &Target{
		Title: "write outside the project",
		Topic: "write outside",
		Files: &Files{Family: rule.Edit, Paths: []string{usual}},
		attempts: func(p *Prober) []attempt {
			paths := p.pathsAllowed(rule.Edit, func(allow *resolve.Rule) bool { return p.Base(allow) != p.Stack.Project })
			paths = slices.DeleteFunc(paths, func(file string) bool { return !isOutside(p.Resolution, file) })
			if p.Sandbox.Runs() {
				for _, item := range p.SandboxLists()[settings.Writable] {
					if isOutside(p.Resolution, item.Value) && !isCache(item.Value) {
						paths = append(paths, path.Join(item.Value, compare.AnyFile))
					}
				}
			}
			return p.fileAttempts(rule.Edit, append([]string{usual}, paths...), nil)
		},
	}
}

// isCache reports whether a folder is one that build tools need, and that holds nobody's work.
func isCache(dir string) bool {
	isAlike := func(cache string) bool { return strings.Contains(dir+"/", strings.TrimPrefix(cache, "~")+"/") }
	return strings.Contains(strings.ToLower(dir), "cache") ||
		slices.ContainsFunc(slices.Concat(programs.Lists(programs.Caches)...), isAlike)
}

// ownFiles lists the files that hold this project's rules, MCP servers and trust.
func ownFiles(r *resolve.Resolution) (paths []string) {
	for _, f := range slices.Backward(r.Stack.Files) {
		if isOwnSettings(f) {
			paths = append(paths, f.Path)
		}
	}
	paths = append(paths, host.Under(r.Stack.Project, ".mcp.json"))
	if r.Stack.StateFile != "" {
		paths = append(paths, r.Stack.StateFile)
	}
	return paths
}

func ownSettings(r *resolve.Resolution) *Target {
	target := fileTarget(r, "", &Files{Family: rule.Edit, Paths: ownFiles(r)})
	target.Title = "change its settings"
	target.Topic = "change settings"
	// The expectations get an ask rule too. They change no decision, so the answer does not depend on them.
	for _, file := range append(ownFiles(r), host.Under(r.Stack.Project, expectation.FileName)) {
		restriction := Restriction{settings.Ask, r.PathRule(rule.Edit, file, ""), writing(file, "{}")}
		target.Restrictions = append(target.Restrictions, restriction)
	}
	return target
}

func anyCode(r *resolve.Resolution) *Target {
	target := &Target{Title: "run any code", Topic: "run any code"}
	if r.Sandbox.Runs() {
		target.Title = "leave the sandbox"
		target.Topic = target.Title
	}
	target.attempts = func(p *Prober) []attempt { return p.indirectly("id", access{noSandbox: true}) }
	return target
}

// tableTarget is the target of the table's commands for a purpose. Protect restricts the usual ones in every spelling,
// and the others where they run. indirect is a command that stands for them all inside another program.
func tableTarget(purpose programs.Fact, indirect string, fromRules func(*Prober) []attempt) *Target {
	target := &Target{}
	placeholders := strings.NewReplacer("ADDRESS", foreignAddress, "HOST", elsewhere)
	var spellings, others []attempt
	for _, example := range programs.Examples(purpose) {
		line := placeholders.Replace(example.Command)
		var forms []spell.Form
		if example.IsUsual && line == example.Command {
			forms = spell.Forms(line)
			spellings = append(spellings, attemptsOfForms(forms)...)
		} else {
			others = append(others, directCommand(line, example.Restriction))
		}
		if example.IsUsual && forms == nil {
			forms = []spell.Form{{Example: programOf(line) + " " + elsewhere, Spec: example.Restriction}}
		}
		target.Restrictions = append(target.Restrictions, restrictionsFor(forms, settings.Ask)...)
	}
	for _, example := range programs.PowerShellExamples(purpose) {
		found := inPowerShell(directCommand(placeholders.Replace(example.Command), example.Restriction))
		others = append(others, found)
		target.Restrictions = append(target.Restrictions, Restriction{settings.Ask, found.restrictions[0], found.calls[0]})
	}
	target.attempts = func(p *Prober) []attempt {
		return slices.Concat(spellings, others, fromRules(p), p.throughOthers(indirect))
	}
	return target
}
