package resolve

import (
	"cmp"
	"slices"
	"strings"

	"permtui/layers"
	"permtui/layers/host"
	"permtui/layers/redact"
	"permtui/layers/settings"
)

// Variable is an environment variable as Claude Code sees it, and the file that sets it, if one does.
// reads says which layers may set it.
func (r *Resolution) Variable(name string, reads func(layers.Layer) bool) (value string, from *Place) {
	for _, f := range slices.Backward(r.Stack.Files) {
		if set, isSet := f.Variable(name); isSet && f.State == layers.Loaded && reads(f.Layer) {
			return set.Value, &Place{f, set.Offset}
		}
	}
	return r.Stack.Env(name), nil
}

// Scrubs reports whether CLAUDE_CODE_SUBPROCESS_ENV_SCRUB is on. A project cannot set it.
func (r *Resolution) Scrubs() bool {
	value, _ := r.Variable(settings.ScrubVariable, layers.Layer.IsBeyondProject)
	return settings.MeansYes(value)
}

// Model is the model that the conversation is told to use, or is empty. An alias gives way to what it is pinned to.
func (r *Resolution) Model() string {
	model, _ := r.Variable("ANTHROPIC_MODEL", layers.Layer.IsClaudes)
	if r.MainAgent != nil && r.MainAgent.Model != "inherit" {
		model = cmp.Or(r.MainAgent.Model, model)
	}
	model = cmp.Or(r.Stack.Launch.Model, model)
	for _, f := range slices.Backward(r.Stack.Files) {
		if f.State == layers.Loaded {
			model = cmp.Or(model, f.Model.Text)
		}
	}
	if model == "haiku" || model == "sonnet" || model == "opus" {
		pinned, _ := r.Variable("ANTHROPIC_DEFAULT_"+strings.ToUpper(model)+"_MODEL", layers.Layer.IsClaudes)
		return cmp.Or(pinned, model)
	}
	return model
}

// whyOff says what keeps a mode from being used, or is empty.
func (r *Resolution) whyOff(mode settings.Mode) redact.Text {
	if lock := r.LockOn(mode); lock != nil {
		return r.Stack.NameOf(lock) + " turns " + redact.Name(mode) + " off"
	}
	if mode == settings.Auto && r.modelLacksAuto {
		return "the model " + redact.Show(r.Model()) + " has no auto mode"
	}
	return ""
}

// refusal says why Claude Code does not start in a mode, or is empty.
func (r *Resolution) refusal(mode settings.Mode, surface Surface) redact.Text {
	s := r.Stack
	for _, f := range s.Files {
		if f.IsMandatory() && f.State == layers.Rejected {
			return s.NameOf(f) + " cannot be parsed"
		}
	}
	switch {
	case s.OS == host.Windows && r.Shells() == nil:
		return "Git Bash is not installed, and " + PowerShellVariable + " switches the PowerShell tool off"
	case r.Sandbox.StopsTheStart():
		return "the sandbox is required, and " + r.Sandbox.Obstacle
	case mode == settings.Bypass && s.Launch.Restricted:
		return RefusedWhenRestricted
	case r.refusesRoot(mode, surface):
		return RefusedToRoot
	}
	return ""
}

// These are the values of [Start.Refusal] for bypass.
const (
	RefusedToRoot         = "it refuses Bypass for the root user"
	RefusedWhenRestricted = "--restricted does not allow Bypass"
)

// refusesRoot also holds where bypass is only on offer. A project cannot set either variable. Recorded: "as root".
func (r *Resolution) refusesRoot(mode settings.Mode, surface Surface) bool {
	isOnOffer := r.Stack.Launch.OffersSkip && surface != VSCode
	// Where the repository alone is read this may be a CI runner, whose user says nothing about anybody's machine.
	isOwnMachine := r.Stack.Consent.Settings || r.Stack.Launch.Given()
	if !r.Stack.IsRoot || !isOwnMachine || mode != settings.Bypass && !isOnOffer {
		return false
	}
	inSandbox, _ := r.Variable("IS_SANDBOX", layers.Layer.IsBeyondProject)
	inBubblewrap, _ := r.Variable("CLAUDE_CODE_BUBBLEWRAP", layers.Layer.IsBeyondProject)
	return inSandbox != "1" && !settings.MeansYes(inBubblewrap)
}
