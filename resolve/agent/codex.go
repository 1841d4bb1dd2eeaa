package agent

import (
	"cmp"
	"slices"
	"strings"

	"permtui/layers"
	"permtui/layers/codex"
	"permtui/layers/jsondoc"
	"permtui/layers/redact"
	"permtui/layers/tomldoc"
)

// Codex is OpenAI's coding agent.
type Codex struct{ codex.Reader }

// Traits implements [Agent].
func (Codex) Traits() Traits {
	return Traits{
		ProjectSetsMode: true,
		TopKeys:         []redact.Text{keyApproval, keyReviewer, keySandbox, keyProfile},
		RetiredTable:    "profiles",
	}
}

// ModeOf implements [Agent].
func (Codex) ModeOf(recording *layers.Recording) redact.Text {
	values := recording.Values
	return codexName(values[keyApproval], values[keySandbox], values[keyReviewer])
}

// HowToTrust implements [Agent].
func (Codex) HowToTrust(s *layers.Stack, own *layers.AgentStack) redact.Text {
	table := "[projects." + redact.Verbatim(jsondoc.Quote(string(s.Tilde(s.TrustedFolder())))) + "]"
	config := s.Tilde(own.Home) + "/config.toml"
	return `To load it, set trust_level = "trusted" under ` + table + ", with the path in full, in " + config + "."
}

// The names of Codex's choices.
const (
	Approval = "approval"
	Reviewer = "reviewer"
	Sandbox  = "sandbox"
	Network  = "network"
)

// FullAccess is Codex's sandbox mode that is no sandbox.
const FullAccess = "danger-full-access"

const (
	keyApproval = "approval_policy"
	keyReviewer = "approvals_reviewer"
	keySandbox  = "sandbox_mode"
	keyProfile  = "default_permissions"

	readOnly       = "read-only"
	workspaceWrite = "workspace-write"
	onRequest      = "on-request"
	never          = "never"
	autoReview     = "auto_review"
	trusted        = "trusted"
	untrusted      = "untrusted"
	granular       = "granular"
	// external is the sandbox of a profile that may write everywhere, but has no network.
	external   = "external-sandbox"
	restricted = "restricted"
)

func codexName(approval, sandbox, reviewer string) redact.Text {
	switch {
	case approval == never && sandbox == FullAccess:
		return "Full Access"
	case sandbox == FullAccess || sandbox == external:
		return "No sandbox"
	case approval == onRequest && sandbox == workspaceWrite && reviewer == autoReview:
		return "Approve for me"
	case approval == onRequest && sandbox == workspaceWrite:
		return "Default"
	case approval == onRequest && sandbox == readOnly:
		return "Read Only"
	}
	return "custom"
}

// codexState is what deciding a call needs, beside the choices and the rules.
type codexState struct {
	executables map[string][]string
	hidden      []string // the paths that the sandbox does not let be read
	unwritable  []string // those that it lets only be read
}

func (Codex) resolve(a *Resolved, s *layers.Stack) {
	for _, f := range a.Stack.Files {
		folder, _, _ := strings.Cut(f.Path, "/.codex/")
		// Unread trust counts as trust, so that a repository never looks safer than it is.
		needsTrust := f.Layer == layers.Project && f.Present() && s.Consent.Settings
		if needsTrust && a.codexTrust(s, folder, s.Checkout.Root, s.Checkout.Main) != trusted {
			a.Ignored[f] = "the project is not trusted"
		}
	}
	files := a.loaded()
	a.refuseRetiredFlag(files)
	a.refuseBroken(slices.Concat(files, a.Stack.Limits))
	a.refuseWrongKinds(files)
	if profile := strongest(a.outsideProject(), "profile"); profile.Value != nil {
		a.refuse(profile, "the profile key is no longer supported, so remove it and start with --profile")
	}
	trust := a.codexTrust(s, s.Project, s.Checkout.Main)
	approval := a.limitApproval(a.codexApproval(files, trust))
	reviewer := a.limitReviewer(a.codexReviewer(files))
	sandbox, network := a.limitedSandbox(files, trust, approval)
	network.IsSwitch = network.Value != restricted
	a.Choices = []Choice{approval, sandbox, network, reviewer}
	a.Mode = codexName(approval.Value, sandbox.Value, reviewer.Value)
	writesWithoutAsking := sandbox.Value == workspaceWrite && approval.Value == never
	modelApproves := reviewer.Value == autoReview && approval.Value != never
	a.Elevated = !a.HasSandbox() || writesWithoutAsking || modelApproves
	a.mergeCodexRules()
}

func (a *Resolved) refuseRetiredFlag(files []*layers.File) {
	for _, f := range files {
		if flag := flagged(f, codex.KeyFullAuto); f.Layer == layers.Flags && flag.On() {
			a.refuse(flag, "--full-auto is no longer supported, so start with --sandbox workspace-write")
		}
	}
}

// HasSandbox reports whether Codex keeps commands from writing wherever they like.
func (a *Resolved) HasSandbox() bool {
	return a.Choice(Sandbox).Value == readOnly || a.Choice(Sandbox).Value == workspaceWrite
}

// codexTrust is the level of the first of dirs that has one. A project cannot trust itself.
func (a *Resolved) codexTrust(s *layers.Stack, dirs ...string) string {
	for _, dir := range dirs {
		if level := strongest(a.outsideProject(), "projects", s.OS.Spell(dir), "trust_level"); level.Value != nil {
			return a.choose("", level, "", "", trusted, untrusted).Value
		}
	}
	return ""
}

// formerNames are the old names of some values.
var formerNames = map[string]string{"guardian_subagent": autoReview, "on-failure": onRequest}

func currentName(name string) string { return cmp.Or(formerNames[name], name) }

func (a *Resolved) codexReviewer(files []*layers.File) Choice {
	valid := []string{"user", autoReview, "guardian_subagent"}
	reviewer := a.choose(Reviewer, strongest(files, keyReviewer), "user", "the default", valid...)
	reviewer.Value = currentName(reviewer.Value)
	return reviewer
}

func (a *Resolved) codexApproval(files []*layers.File, trust string) Choice {
	for _, f := range slices.Backward(files) {
		if switches := f.Values.Under(keyApproval); switches != nil {
			return a.granularIn(Source{f, switches[0]}, func(name string) *tomldoc.Value {
				return strongest(files, keyApproval, granular, name).Value
			})
		}
		value := f.Values.At(keyApproval)
		if value == nil {
			continue
		}
		if value.Text == "on-failure" {
			return Choice{Name: Approval, Value: onRequest, Source: Source{f, value}, Why: "on-failure is an old name for it"}
		}
		return a.choose(Approval, Source{f, value}, "", "", onRequest, never)
	}
	if trust == untrusted {
		return Choice{Name: Approval, Value: untrusted, Why: "the default for a project marked untrusted"}
	}
	return Choice{Name: Approval, Value: onRequest, Why: "the default"}
}

// The switches of a granular policy that decide commands.
const (
	asksToLeave = "sandbox_approval"
	asksByRule  = "rules"
)

func (a *Resolved) granularIn(source Source, valueOf func(name string) *tomldoc.Value) Choice {
	choice := Choice{Name: Approval, Value: granular, Source: source, Switches: map[string]bool{}}
	const required = 3
	names := []string{asksToLeave, asksByRule, "mcp_elicitations", "skill_approval", "request_permissions"}
	for i, name := range names {
		value := valueOf(name)
		if value == nil && i < required || value != nil && value.Kind != tomldoc.Bool {
			a.refuse(source, "a table for approval_policy must be granular, with true or false for "+redact.Show(name))
		}
		choice.Switches[name] = value.On()
	}
	return choice
}
