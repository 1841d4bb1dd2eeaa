package agent

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync/atomic"

	"permtui/layers"
	"permtui/layers/host"
	"permtui/layers/kimi"
	"permtui/layers/redact"
	"permtui/layers/tomldoc"
)

// Kimi is Moonshot's Kimi Code.
type Kimi struct{ kimi.Reader }

// Traits implements [Agent].
func (Kimi) Traits() Traits {
	return Traits{TopKeys: []redact.Text{keyKimiMode, keyKimiPlan}}
}

// ModeOf implements [Agent].
func (Kimi) ModeOf(recording *layers.Recording) redact.Text {
	return kimiName(recording.Values[keyKimiMode], recording.Values[keyKimiPlan])
}

// HowToTrust implements [Agent].
func (Kimi) HowToTrust(*layers.Stack, *layers.AgentStack) redact.Text {
	return "Start kimi here and accept its trust prompt."
}

// The names of Kimi Code's choices.
const (
	kimiMode = "mode"
	kimiPlan = "plan"
)

const (
	keyKimiMode = "default_permission_mode"
	keyKimiPlan = "default_plan_mode"
)

func kimiName(mode, plan string) redact.Text {
	name := map[string]redact.Text{"manual": "Always Ask", "yolo": "Ask When Needed", "auto": "Never Ask"}[mode]
	if name == "" {
		name = "unknown"
	}
	if plan == "true" {
		name += ", plan"
	}
	return name
}

// kimiState is what deciding a call needs, beside the choices and the rules.
type kimiState struct {
	folders        []string // where it may write
	disabled       []string // tools
	dangerCheckOff *Source
	asksTrust      bool
	// tooSlow is the first rule whose pattern ran out of time. Its file's rules are not tried again.
	tooSlow atomic.Pointer[Rule]
}

func (Kimi) resolve(a *Resolved, s *layers.Stack) {
	user, project := a.Stack.Files[0], a.Stack.Files[1]
	flags := a.kimiFlags()
	// In a terminal it starts only once the folder is trusted.
	a.kimi.asksTrust = a.Stack.Trust == layers.Untrusted && !a.isHeadless && !flagged(flags, kimi.KeyPrompt).On()
	if a.Stack.Trust == layers.Untrusted && !a.kimi.asksTrust {
		a.Ignored[project] = "the workspace is not trusted"
	}
	if user.State == layers.Rejected {
		cause := Refusal{user, user.Faults[0].Offset, "this line has " + user.Faults[0].Cause}
		a.Losses = append(a.Losses, Loss{cause, strings.Count(user.Source(), "[[permission."), mayHoldRestriction(user)})
	}
	a.refuseBroken(slices.Concat(a.Stack.Files[1:], a.Stack.Limits))
	managed := a.filesWhere(func(f *layers.File) bool { return f.Layer == layers.Managed })
	mode, plan := a.kimiMode(user, flags, managed), a.kimiPlan(user, flags, managed)
	a.Choices = []Choice{mode, plan}
	a.Mode = kimiName(mode.Value, plan.Value)
	a.Elevated = mode.Value != manual
	a.mergeKimiRules(managed, user, project)
	a.kimi.folders = slices.Concat([]string{s.Project}, a.kimiFolders(project), a.kimiFolders(flags))
	if tools := strongest(append([]*layers.File{user}, managed...), "tools", "disabled"); tools.Value != nil {
		a.kimi.disabled = tools.List
	}
}

// Kimi Code's modes.
const (
	manual = "manual"
	yolo   = "yolo"
	auto   = "auto"
)

// kimiFlags is a file with no values where there are no flags, or where they do not count: kimi acp takes none.
func (a *Resolved) kimiFlags() *layers.File {
	for _, f := range a.Stack.Files {
		if f.Layer != layers.Flags {
			continue
		}
		if !a.isHeadless || flagged(f, kimi.KeyPrompt).On() {
			return f
		}
		a.Ignored[f] = "kimi acp takes no such flags"
	}
	return &layers.File{}
}

func flagged(flags *layers.File, key string) Source {
	return Source{flags, flags.Values.At(strings.Split(key, ".")...)}
}

// kimiValue also takes a key in camel case, as Kimi Code does.
func kimiValue(files []*layers.File, key ...string) Source {
	last := len(key) - 1
	inCamelCase := append(slices.Clone(key[:last]), camelCase(key[last]))
	return cmp.Or(strongest(files, key...), strongest(files, inCamelCase...))
}

// camelCase turns default_plan_mode into defaultPlanMode.
func camelCase(name string) string {
	first, rest, hasMore := strings.Cut(name, "_")
	if !hasMore {
		return name
	}
	return first + camelCase(strings.ToUpper(rest[:1])+rest[1:])
}

func (a *Resolved) kimiMode(user, flags *layers.File, managed []*layers.File) Choice {
	modes := []string{manual, yolo, auto}
	mode := Choice{Name: kimiMode, Value: manual, Why: "the default"}
	if own := kimiValue([]*layers.File{user}, keyKimiMode); own.Value != nil && slices.Contains(modes, own.Text) {
		mode = Choice{Name: kimiMode, Value: own.Text, Source: own}
	} else if own.Value != nil {
		a.lose(Refusal{user, own.Offset, keyKimiMode + " must be manual, yolo or auto"}, nil)
	}
	pin := a.choose(kimiMode, kimiValue(managed, keyKimiMode), "", "", modes...)
	if pin.Value != "" {
		mode = pin
	}
	if flag := a.modeOfFlags(flags); flag.Value != "" {
		if pin.Value != "" && pin.Value != flag.Value {
			a.refuse(pin.Source, redact.Sprintf("managed settings require %s, but a flag asks for %s", pin.Value, flag.Value))
		}
		mode = flag
	}
	list := strongest(a.Stack.Limits, "permission", "allowed_modes")
	switch allowed := a.allowed(list, modes...); {
	case allowed == nil || slices.Contains(allowed, mode.Value):
	case a.isHeadless && pin.Value == "" && mode.Source.File != flags:
		return replaced(mode, allowed[0], list.Name())
	default:
		why := redact.Sprintf("allowed_modes does not allow %s, so choose %s", mode.Value, allowed[0])
		a.refuse(cmp.Or(mode.Source, list), why)
	}
	return mode
}

// modeOfFlags has an empty Value where no flag names a mode.
func (a *Resolved) modeOfFlags(flags *layers.File) (mode Choice) {
	for _, each := range []struct{ key, mode string }{{kimi.KeyYolo, yolo}, {kimi.KeyAuto, auto}, {kimi.KeyPrompt, auto}} {
		flag := flagged(flags, each.key)
		if !flag.On() {
			continue
		}
		if mode.Value != "" || each.key == kimi.KeyPrompt && flagged(flags, kimi.KeyPlan).On() {
			a.refuse(flag, "--yolo and --auto cannot be combined, and -p does not go with either of them or with --plan")
		}
		mode = Choice{Name: kimiMode, Value: each.mode, Source: flag}
	}
	return mode
}

func (a *Resolved) kimiPlan(user, flags *layers.File, managed []*layers.File) Choice {
	plan := Choice{Name: kimiPlan, IsSwitch: true, Value: "false", Why: "the default"}
	source := kimiValue(slices.Concat([]*layers.File{user}, managed, []*layers.File{flags}), keyKimiPlan)
	switch wrong := keyKimiPlan + " must be " + redact.Name(tomldoc.Bool); {
	case source.Value == nil || flagged(flags, kimi.KeyPrompt).On():
	case source.Kind == tomldoc.Bool:
		plan.Value, plan.Source, plan.Why = source.Text, source, ""
	case source.File == user:
		a.lose(Refusal{user, source.Offset, wrong}, nil)
	default:
		a.refuse(source, wrong)
	}
	return plan
}

// kimiFolders returns the folders that a file adds. They count even where it is not trusted.
func (a *Resolved) kimiFolders(f *layers.File) (folders []string) {
	list := flagged(f, kimi.KeyFolders)
	if list.Value == nil {
		return nil
	}
	for _, name := range list.List {
		folder := a.absolute(name)
		if f.Layer == layers.Project && !strings.HasPrefix(name, "~") {
			folder = a.project.OS.Join(path.Dir(path.Dir(f.Path)), name)
		}
		mayLook := a.project.Consent.Settings || host.Within(folder, a.project.Project)
		if mayLook && !a.project.Disk.IsDir(folder) {
			a.refuse(list, "the folder "+redact.Show(name)+" does not exist")
		}
		folders = append(folders, folder)
	}
	return folders
}

// DangerCheckOff returns what switches off Kimi Code's check for dangerous commands, or nil.
// A variable has no File.
func (a *Resolved) DangerCheckOff() *Source { return a.kimi.dangerCheckOff }

// SkipsAsks reports whether Kimi Code starts in the mode that ignores the user's ask rules.
func (a *Resolved) SkipsAsks() bool { return a.Choice(kimiMode).Value == auto }

// TooSlow returns the rule of Kimi Code's that ran out of time on a call so far, or nil.
func (a *Resolved) TooSlow() *Rule { return a.kimi.tooSlow.Load() }
