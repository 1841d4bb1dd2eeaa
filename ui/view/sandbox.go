package view

import (
	"slices"

	"permtui/fixes/phrase"
	"permtui/fixes/project"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/sandbox"
	"permtui/ui/styled"
)

var sandboxListLabels = [len(settings.SandboxLists)]redact.Text{
	settings.Excluded:      "runs outside",
	settings.Writable:      "may write",
	settings.Unwritable:    "cannot write",
	settings.Hidden:        "cannot read",
	settings.Readable:      "may read",
	settings.Domains:       "may reach",
	settings.DeniedDomains: "cannot reach",
}

func (p *Project) sandboxDecider() Decider {
	s := p.Sandbox
	decider := Decider{Name: "sandbox"}
	switch {
	case s.Configured == nil:
		return decider
	case !s.Enabled.On:
		decider.Sentence = styled.Caution.Of("The sandbox is off.")
		if s.Enabled.File != nil {
			decider.Details = []Detail{p.settingDetail("enabled", "false", s.Enabled)}
		}
		return decider
	case s.Obstacle != "":
		decider.Sentence = styled.Danger.Of("The sandbox cannot start.")
		consequence := redact.Text(", so commands run without it")
		if s.Required.On {
			consequence = ", so Claude Code does not start"
		}
		decider.Details = []Detail{p.settingDetail("enabled", "but "+s.Obstacle+consequence, s.Enabled)}
		return decider
	}
	decider.Sentence = styled.Strong.Of("The sandbox is on.")
	decider.Details = append(p.sandboxSettings(), p.sandboxLists()...)
	return decider
}

func (p *Project) settingDetail(label, text redact.Text, setting sandbox.Setting) Detail {
	detail := Detail{Label: label, Text: text}
	if setting.File != nil {
		detail.Place = &resolve.Place{File: setting.File, Offset: setting.Offset}
	}
	return detail
}

func (p *Project) sandboxSettings() []Detail {
	s := p.Sandbox
	approval := redact.Text("commands inside it still need approval")
	if s.Approves() {
		approval = "commands inside it run without asking, except in Auto and Plan"
	}
	retry := redact.Text("a command cannot leave it")
	if s.AllowsRetry.On {
		retry = "a blocked command may be tried again outside it, and an allow rule can approve that"
	}
	details := []Detail{
		p.settingDetail("enabled", "for shell commands, but not for the tools that read and edit files", s.Enabled),
		p.settingDetail("auto-allow", approval, s.AutoAllow),
		p.settingDetail("retry", retry, s.AllowsRetry),
	}
	if s.SkipsFiles.On {
		details = append(details, p.settingDetail("files", "not limited at all", s.SkipsFiles))
	}
	return details
}

func (p *Project) sandboxLists() (details []Detail) {
	for _, list := range settings.SandboxLists {
		if names := namesIn(p.Resolution, list); names != "" {
			details = append(details, Detail{Label: sandboxListLabels[list], Text: names})
		}
	}
	return details
}

// sandboxRemark says what a call that runs in the sandbox still cannot read.
func sandboxRemark(a *project.Answer) Prose {
	if !a.Verdict.IsSandboxed() || a.Sandbox.SkipsFiles.On {
		return nil
	}
	if hidden := namesIn(a.Resolution, settings.Hidden); hidden != "" {
		return prose(styled.Plain, "In the sandbox it cannot read "+hidden+".")
	}
	return nil
}

// namesIn names the first few items of one of the sandbox's lists.
func namesIn(r *resolve.Resolution, list settings.SandboxList) redact.Text {
	const most = 8
	var names []redact.Text
	builtIn := map[string]bool{}
	for _, item := range r.SandboxLists()[list] {
		switch {
		case item.Value == r.Stack.Project:
			names = append(names, "the project")
		case item.File == nil:
			builtIn[item.Value] = true
		case builtIn[item.Value]:
		case list.HoldsPaths():
			names = append(names, r.Stack.Short(item.Value))
		default:
			names = append(names, redact.Show(item.Value))
		}
	}
	if len(builtIn) > 0 {
		names = slices.Insert(names, 0, builtInLabels[list])
	}
	return phrase.Listed(withoutRepeats(names), most)
}

var builtInLabels = map[settings.SandboxList]redact.Text{
	settings.Unwritable: "the project's settings and git hooks",
	settings.Hidden:     "credential stores (such as ~/.ssh)",
}
