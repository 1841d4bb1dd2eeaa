package setup

import (
	"errors"
	"fmt"

	"permtui/fixes/plan"
	"permtui/fixes/protect"
	"permtui/layers"
	"permtui/layers/host"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/rule"
)

// AcceptEdits is the choice, in the careful setup, to have edits accepted.
const AcceptEdits = "edits"

const tryCareful = "You can use permtui setup careful, which needs no sandbox"

func (s *Planner) whyImpossible(request Request) error {
	switch unavailable := s.Sandbox.WhyUnavailable(); {
	case request.Team && request.Name == Unattended:
		return errors.New("the file for unattended runs holds this machine's paths, so it cannot be shared with the team")
	case !request.Team && request.Name != Unattended && s.Stack.File(layers.Local).Tracked:
		return errors.New("git tracks your local settings file, so everyone would get your setup. " +
			"First run `git rm --cached .claude/settings.local.json`, and commit that")
	case request.Name == Careful || request.Team:
		return nil
	case unavailable != "":
		return fmt.Errorf("the sandbox cannot run here: %s. %s %s",
			unavailable, s.Sandbox.HowToGetIt(), tryCareful)
	case s.Sandbox.Enabled.File != nil && !s.Sandbox.Enabled.On && !plan.Owned(s.Sandbox.Enabled.File):
		return fmt.Errorf("%s keeps the sandbox off. %s", s.Stack.NameOf(s.Sandbox.Enabled.File), tryCareful)
	}
	return nil
}

func (s *Planner) setModeAndSandbox(p *plan.Plan, request Request, layer layers.Layer) {
	f := p.File(layer)
	switch {
	case request.Team: // the mode and the auto-allow are each person's own
		if request.Name != Careful {
			setSwitch(p, f, settings.Sandbox, true)
		}
	case request.Name == Quiet:
		s.startIn(p, f, settings.AcceptEdits)
		switchSandboxOn(p, f, withAutoAllow)
	case request.Name == Auto:
		s.startIn(p, f, settings.Auto)
		switchSandboxOn(p, f, withoutAutoAllow)
	case request.Name == Careful:
		s.startIn(p, f, s.carefulMode(request))
		leaveSandbox(p, f)
	case request.Name == Unattended:
		p.SetMode(f, settings.DontAsk)
		switchSandboxOn(p, f, withAutoAllow)
		p.AddRules(f, settings.Allow, rule.Bash) // that the sandbox holds PowerShell is not recorded
		p.AddRules(f, settings.Allow, rule.Format(rule.Edit, p.After().SpellPath(s.Stack.Project, "**", "")))
	}
}

// carefulMode accepts edits for those whose edits run without asking today.
func (s *Planner) carefulMode(request Request) settings.Mode {
	acceptsEdits, isChosen := request.Choices[AcceptEdits]
	if !isChosen {
		acceptsEdits = s.Starts[s.Surface].Intended().LooserThan(settings.Manual)
	}
	if acceptsEdits {
		return settings.AcceptEdits
	}
	return settings.Manual
}

// startIn keeps to this project where it can. Only the user file can set Auto.
func (s *Planner) startIn(p *plan.Plan, f *layers.File, mode settings.Mode) {
	startsInIt := func() bool { return p.After().Starts[s.Surface].Intended() == mode }
	if resolve.WorksInProject(mode, s.Stack.Release) {
		p.SetMode(f, mode)
	} else if !startsInIt() && f.Layer == layers.Local {
		p.SetMode(f, settings.NoMode)
	}
	switch {
	case startsInIt():
	case s.Surface == resolve.VSCode:
		p.StartPanelIn(p.File(layers.EditorUser), mode)
	default:
		p.StartTerminalIn(mode)
	}
}

func setSwitch(p *plan.Plan, f *layers.File, key settings.SwitchKey, isOn bool) {
	p.Set(f, key.Facts().Key, fmt.Sprint(isOn))
}

// An autoAllow says whether the sandbox approves the commands that run in it.
type autoAllow bool

const (
	withAutoAllow    autoAllow = true
	withoutAutoAllow autoAllow = false
)

func switchSandboxOn(p *plan.Plan, f *layers.File, wanted autoAllow) {
	approves := wanted == withAutoAllow
	setSwitch(p, f, settings.Sandbox, true)
	if approves || p.After().Sandbox.Approves() {
		setSwitch(p, f, settings.SandboxAutoAllow, approves)
	}
	if p.Stack().OS == host.MacOS { // by the docs, a test could not open a port otherwise
		p.Set(f, []string{settings.KeySandbox, "network", "allowLocalBinding"}, "true")
	}
	p.Require(func(_, after *resolve.Resolution) error {
		stopper := after.Sandbox.Enabled.File
		switch {
		case approves && after.Sandbox.Runs() && !after.Sandbox.Approves():
			stopper = after.Sandbox.AutoAllow.File
		case after.Sandbox.Runs():
			return nil
		}
		return fmt.Errorf("%s keeps commands from running in the sandbox. %s", after.Stack.NameOf(stopper), tryCareful)
	})
}

// leaveSandbox takes back what this file says of the sandbox. One that another file wants stays, but approves nothing.
func leaveSandbox(p *plan.Plan, f *layers.File) {
	if p.Current(f).Switches[settings.Sandbox].On {
		for _, key := range []string{"enabled", "autoAllowBashIfSandboxed", "failIfUnavailable"} {
			p.Delete(f, []string{settings.KeySandbox, key})
		}
	}
	switch now := p.After().Sandbox; {
	case now.Approves():
		setSwitch(p, f, settings.SandboxAutoAllow, false)
	case now.StopsTheStart():
		setSwitch(p, f, settings.Sandbox, false)
	}
}

// protectPermtui does for permtui's own files what the target own-settings does for Claude Code's.
func (s *Planner) protectPermtui(p *plan.Plan, protection protect.Request) {
	f := p.File(protection.Layer(p))
	var inProject []string
	for _, name := range []string{s.Stack.Expectations.Path, host.Under(s.Stack.Project, layers.UnattendedFile)} {
		isWritten := protection.Team && name == s.Stack.Expectations.Path || name == f.Path
		if s.Stack.Disk.Stat(name) != nil || isWritten {
			inProject = append(inProject, name)
		}
	}
	for _, file := range inProject {
		p.AddAsInProject(f, settings.Ask, s.PathRule(rule.Edit, file, ""))
		if !protection.WithoutSandbox {
			p.Add(f, settings.Unwritable.Key(), protection.SandboxPath(s.Stack, file))
		}
	}
	if s.ownFolder != "" && !protection.Team {
		p.AddAsInProject(f, settings.Ask, s.PathRule(rule.Edit, s.ownFolder, "**"))
	}
}
