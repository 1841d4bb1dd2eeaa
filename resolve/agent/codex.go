package agent

import (
	"path"
	"slices"

	"permtui/layers"
	"permtui/layers/codex"
	"permtui/layers/jsondoc"
)

// Codex is OpenAI's coding agent.
type Codex struct{ codex.Reader }

// Traits implements [Agent].
func (Codex) Traits() Traits {
	return Traits{
		ProjectSetsMode: true,
		TopKeys:         []string{keyApproval, keyReviewer, keySandbox, "default_permissions"},
		RetiredTable:    "profiles",
	}
}

// ModeOf implements [Agent].
func (Codex) ModeOf(recording *layers.Recording) string {
	values := recording.Values
	return codexName(values[keyApproval], values[keySandbox], values[keyReviewer])
}

// HowToTrust implements [Agent].
func (Codex) HowToTrust(s *layers.Stack, own *layers.AgentStack) string {
	table := "[projects." + jsondoc.Quote(s.Tilde(s.TrustedFolder())) + "]"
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
)

func codexName(approval, sandbox, reviewer string) string {
	switch {
	case approval == never && sandbox == FullAccess:
		return "Full Access"
	case approval == onRequest && sandbox == workspaceWrite && reviewer == autoReview:
		return "Approve for me"
	case approval == onRequest && sandbox == workspaceWrite:
		return "Default"
	case approval == onRequest && sandbox == readOnly:
		return "Read Only"
	}
	return "custom"
}

func (Codex) resolve(a *Resolved, s *layers.Stack) {
	for _, f := range a.Stack.Files {
		// Unread trust counts as trust, so that a repository never looks safer than it is.
		needsTrust := f.Layer == layers.Project && f.Present() && !a.Provisional()
		if needsTrust && a.codexTrust(s, path.Dir(path.Dir(f.Path)), s.Checkout.Root, s.Checkout.Main) != trusted {
			a.Ignored[f] = "the project is not trusted"
		}
	}
	a.refuseBrokenFiles()
	if profile := strongest(a.outsideProject(), "profile"); profile.Value != nil {
		a.refuse(profile, "the profile key is retired; remove it, and start with --profile")
	}
	files := a.loaded()
	trust := a.codexTrust(s, s.Project, s.Checkout.Main)
	approval := a.codexApproval(files, trust)
	reviewer := a.codexReviewer(files)
	sandbox, network := a.codexSandbox(files, trust)
	a.limit(&approval, "", "allowed_approval_policies")
	a.limit(&reviewer, "", "allowed_approvals_reviewers")
	a.limitSandbox(&sandbox, approval)
	if sandbox.Replaced != "" {
		network = Choice{Name: Network, Value: "false", Why: "off inside the sandbox"}
	}
	network.IsSwitch = true
	a.Choices = []Choice{approval, sandbox, network, reviewer}
	a.Mode = codexName(approval.Value, sandbox.Value, reviewer.Value)

	writesUnasked := sandbox.Value == workspaceWrite && approval.Value == never
	modelApproves := reviewer.Value == autoReview && approval.Value != never
	a.Elevated = sandbox.Value == FullAccess || writesUnasked || modelApproves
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

func (a *Resolved) codexReviewer(files []*layers.File) Choice {
	const formerName = "guardian_subagent"
	reviewer := a.choose(Reviewer, strongest(files, keyReviewer), "user", "the default", "user", autoReview, formerName)
	if reviewer.Value == formerName {
		reviewer.Value = autoReview
	}
	return reviewer
}

func (a *Resolved) codexApproval(files []*layers.File, trust string) Choice {
	for _, f := range slices.Backward(files) {
		if switches := f.Values.Under(keyApproval, "granular"); switches != nil {
			return Choice{Name: Approval, Value: "granular", Source: Source{f, switches[0]}}
		}
		if value := f.Values.At(keyApproval); value != nil && value.Text == "on-failure" {
			return Choice{Name: Approval, Value: onRequest, Source: Source{f, value}, Why: "on-failure is an old name for it"}
		} else if value != nil {
			return a.choose(Approval, Source{f, value}, "", "", onRequest, never)
		}
	}
	if trust == untrusted {
		return Choice{Name: Approval, Value: untrusted, Why: "the default for a project marked untrusted"}
	}
	return Choice{Name: Approval, Value: onRequest, Why: "the default"}
}
