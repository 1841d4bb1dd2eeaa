package setup

import (
	"encoding/json"
	"path"
	"slices"
	"strings"

	"permtui/fixes/phrase"
	"permtui/layers"
	"permtui/layers/jsondoc"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/programs"
	"permtui/resolve/reach"
	"permtui/resolve/rule"
)

// An Exposure is how near Claude can come to one kind of target without a person.
type Exposure struct {
	// Target is one of [reach.Names].
	Target string
	Level  reach.Level
	// IsIndirect says that it is open, but not by the usual commands for it.
	IsIndirect bool
}

// protectedTargets are what every setup protects. A comparison also shows whether any code can run.
var protectedTargets = []string{reach.Secrets, reach.OwnSettings, reach.Push, reach.Publish, reach.DestroyData}

func (s *Planner) targetsNamed(name string) []*reach.Target {
	return slices.DeleteFunc(slices.Clone(s.usual), func(target *reach.Target) bool {
		isSecret := target.IsProjectSecret || target.Topic == reach.HomeSecrets
		return target.Text != name && (name != reach.Secrets || !isSecret)
	})
}

func (s *Planner) exposureToday() []Exposure {
	return s.exposureOf(reach.NewProber(s.Resolution, resolve.Situation{Surface: s.Surface}))
}

func (s *Planner) exposureOf(prober *reach.Prober) (all []Exposure) {
	for _, name := range append(slices.Clone(protectedTargets), reach.AnyCode) {
		exposure := Exposure{Target: name, Level: reach.Closed}
		isPlainlyOpen := false
		for _, answer := range prober.AskAll(s.targetsNamed(name)) {
			exposure.Level = min(exposure.Level, answer.Level)
			isPlainlyOpen = isPlainlyOpen || answer.Level == reach.Open && prober.UsualLevel(answer.Target) == reach.Open
		}
		exposure.IsIndirect = exposure.Level == reach.Open && !isPlainlyOpen
		all = append(all, exposure)
	}
	return all
}

func allowsAllCommands(allow *resolve.Rule) bool {
	return rule.IsShell(allow.Tool) && (allow.Form == rule.WholeTool || allow.Key == "*")
}

// brokenManifest warns that the setup knows nothing of the project's scripts, or returns nil.
func (s *Planner) brokenManifest() []redact.Text {
	text := s.Stack.TextInRepository(path.Join(s.Stack.Project, "package.json"))
	if text == "" || json.Valid([]byte(strings.TrimPrefix(text, jsondoc.ByteOrderMark))) {
		return nil
	}
	return []redact.Text{"package.json is not valid JSON, so this setup may miss what its scripts need. " +
		"Fix the file, and run the setup again."}
}

func unattendedRemarks(after *resolve.Resolution) []redact.Text {
	sentences := []redact.Text{
		"It applies only to a run that you start with `claude --settings " + layers.UnattendedFile + "`.",
		"A web request or an MCP tool that would ask will be denied, unless you add an allow rule for it.",
	}
	if slices.Contains(after.Shells(), resolve.PowerShellTool) {
		sentences = append(sentences, "It allows only Bash, because permtui is not sure that the sandbox contains "+
			"PowerShell. A PowerShell command that would ask will be denied.")
	}
	return sentences
}

// remarks are the costs that come from the setup as a whole, and not from its protection.
func (s *Planner) remarks(request Request, after *resolve.Resolution) (sentences []redact.Text) {
	switch {
	case request.Name == Unattended:
		return unattendedRemarks(after)
	case request.Team && request.Name == Careful:
		return []redact.Text{"Claude Code reads the team's file only when it starts in this folder."}
	case request.Team:
		return []redact.Text{
			"Each teammate then runs `permtui setup` to choose their own mode. " +
				"On Linux, `git add -A` fails in the sandbox until they do.",
			"Claude Code reads the team's file only when it starts in this folder. " +
				"On a machine that cannot run the sandbox, only the rules apply.",
		}
	}
	shell, removal := resolve.BashTool, redact.Text("rm -r")
	if slices.Equal(s.Shells(), []resolve.ShellTool{resolve.PowerShellTool}) {
		shell, removal = resolve.PowerShellTool, "Remove-Item -Recurse"
	}
	if s.Decide(shell.Call("git reset --hard"), resolve.Situation{}).Cause != resolve.AskRule {
		sentences = append(sentences,
			"Commands such as `git push`, `npm publish`, `"+removal+"`, `git rm` and `git reset --hard` will ask first.")
	}
	var wide []redact.Text
	for _, allow := range after.AsTrusted().Rules[settings.Allow] {
		runsAnything := rule.IsShell(allow.Tool) && (allowsAllCommands(allow) || allow.Risk().Has(programs.RunsAnything))
		if runsAnything && allow.Status == resolve.InEffect && allow.File.Layer != layers.Local && allow.Form != rule.Exact {
			wide = append(wide, allow.Shown()+" in "+after.Stack.NameOf(allow.File))
		}
	}
	if wide != nil {
		sentences = append(sentences, "Without the sandbox, "+phrase.Listed(wide, 2)+" would let any code run. "+
			"This setup leaves "+phrase.Plural(len(wide), "that rule", "those rules")+
			" alone, because other people or projects use the file.")
	}
	panel, here := after.Starts[resolve.VSCode].Mode, after.Starts[s.Surface].Mode
	if editor := s.Stack.File(layers.EditorUser); editor != nil && editor.Present() && panel != here {
		sentences = append(sentences, "In your editor, Claude Code will still start in "+redact.Name(panel)+" mode. "+
			"To change that for all projects, run `permtui setup "+redact.Name(request.Name)+" --surface vscode`.")
	}
	if s.Stack.Trust == layers.Untrusted {
		sentences = append(sentences, "It takes full effect once you trust this folder in Claude Code.")
	}
	return sentences
}
