package resolve

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"permtui/layers"
	"permtui/layers/redact"
)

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

func (a *Agent) resolveCodex(s *layers.Stack) {
	// A project cannot trust itself.
	outer := slices.DeleteFunc(slices.Clone(a.Stack.Files), func(f *layers.File) bool { return f.Layer == layers.Project })
	trustOf := func(dirs ...string) string {
		for _, dir := range dirs {
			if level := strongest(outer, "projects", s.OS.Spell(dir), "trust_level"); level.Value != nil {
				return a.choose("", level, "", "", trusted, untrusted).Value
			}
		}
		return ""
	}
	for _, f := range a.Stack.Files {
		// Unread trust counts as trust, so that a repository never looks safer than it is.
		if f.Layer == layers.Project && f.Present() && !a.Provisional() && trustOf(path.Dir(path.Dir(f.Path)), s.Checkout.Root, s.Checkout.Main) != trusted {
			a.Ignored[f] = "the project is not trusted"
		}
	}
	a.refuseBrokenFiles()
	if profile := strongest(outer, "profile"); profile.Value != nil {
		a.refuse(profile, "the profile key is retired; remove it, and start with --profile")
	}
	files, trust := a.loaded(), trustOf(s.Project, s.Checkout.Main)
	approval, reviewer := a.codexApproval(files, trust), a.choose(Reviewer, strongest(files, keyReviewer), "user", "the default", "user", autoReview, "guardian_subagent")
	if reviewer.Value == "guardian_subagent" {
		reviewer.Value = autoReview
	}
	sandbox, network := a.codexSandbox(files, trust)
	a.limit(&approval, "", "allowed_approval_policies")
	a.limit(&reviewer, "", "allowed_approvals_reviewers")
	a.limitSandbox(&sandbox, approval)
	if sandbox.Replaced != "" {
		network = Choice{Name: Network, Value: "false", Why: "off inside the sandbox"}
	}
	a.Choices, a.Name = []Choice{approval, sandbox, network, reviewer}, codexName(approval.Value, sandbox.Value, reviewer.Value)
	a.Elevated = sandbox.Value == FullAccess || sandbox.Value == workspaceWrite && approval.Value == never || reviewer.Value == autoReview && approval.Value != never
}

func (a *Agent) codexApproval(files []*layers.File, trust string) Choice {
	for _, f := range slices.Backward(files) {
		if switches := f.ValuesUnder(keyApproval, "granular"); switches != nil {
			return Choice{Name: Approval, Value: "granular", Source: Source{f, switches[0]}}
		}
		if value := f.Value(keyApproval); value != nil && value.Text == "on-failure" {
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

// codexSandbox follows the strongest layer that uses either syntax; within one, default_permissions wins.
func (a *Agent) codexSandbox(files []*layers.File, trust string) (sandbox, network Choice) {
	var source Source
	for _, f := range files {
		if value := cmp.Or(f.Value(keyProfile), f.Value(keySandbox)); value != nil {
			source = Source{f, value}
		}
	}
	if source.Value != nil && source.Name() == keyProfile {
		return a.codexProfile(files, source)
	}
	for _, f := range files {
		if defined := f.ValuesUnder("permissions"); defined != nil && source.Value == nil {
			a.refuse(Source{f, defined[0]}, "[permissions] profiles need default_permissions to choose one")
		}
	}
	sandbox = a.choose(Sandbox, source, readOnly, "the default for a project with no trust entry", readOnly, workspaceWrite, FullAccess)
	if source.Value == nil && trust != "" {
		sandbox.Value, sandbox.Why = workspaceWrite, "the default for a project marked "+trust
	}
	return sandbox, a.codexNetwork(sandbox.Value, strongest(files, "sandbox_workspace_write", "network_access"))
}

func (a *Agent) codexNetwork(sandbox string, access Source) Choice {
	if access.Value != nil && !access.IsBool {
		a.refuse(access, access.Name()+" must be true or false, without quotes")
	}
	switch {
	case sandbox == FullAccess:
		return Choice{Name: Network, Value: "true", Why: "there is no sandbox"}
	case access.Value != nil && (sandbox == workspaceWrite || access.Key[0] == "permissions"):
		return Choice{Name: Network, Value: strconv.FormatBool(access.On()), Source: access}
	}
	return Choice{Name: Network, Value: "false", Why: "off inside the sandbox"}
}

var builtInProfiles = map[string]string{":read-only": readOnly, ":workspace": workspaceWrite, ":danger-full-access": FullAccess}

func (a *Agent) codexProfile(files []*layers.File, source Source) (sandbox, network Choice) {
	sandbox = Choice{Name: Sandbox, Source: source, Why: "permission profile " + redact.Show(source.Text)}
	var access Source
	name := source.Text
	for depth := 0; builtInProfiles[name] == ""; depth++ {
		var values []*layers.Value
		for _, f := range files {
			values = append(values, f.ValuesUnder("permissions", name)...)
		}
		if values == nil || depth > 16 {
			a.refuse(source, "default_permissions must name :read-only, :workspace, :danger-full-access or a [permissions] table")
			break
		}
		if slices.ContainsFunc(values, func(v *layers.Value) bool { return v.Key[2] == "filesystem" && v.Text == "write" }) {
			sandbox.Value = workspaceWrite
		}
		access = cmp.Or(access, strongest(files, "permissions", name, "network", "enabled"))
		if parent := strongest(files, "permissions", name, "extends"); parent.Value != nil {
			name = parent.Text
		} else {
			name = ":read-only"
		}
	}
	sandbox.Value = cmp.Or(sandbox.Value, builtInProfiles[name], "invalid")
	return sandbox, a.codexNetwork(sandbox.Value, access)
}

func (a *Agent) limitSandbox(sandbox *Choice, approval Choice) {
	if allowed := strongest(a.Stack.Limits, "allowed_sandbox_modes"); allowed.Value != nil && !slices.Contains(allowed.List, readOnly) {
		a.refuse(allowed, "allowed_sandbox_modes must include read-only")
	}
	if a.limit(sandbox, readOnly, "allowed_sandbox_modes"); sandbox.Replaced == FullAccess && approval.Value == never {
		a.refuse(sandbox.Source, "requirements forbid danger-full-access, and approval_policy never cannot fall back; change either")
	}
	for _, f := range a.Stack.Limits {
		const key = "allowed_permission_profiles"
		name := ":" + strings.TrimSuffix(sandbox.Value, "-write")
		if sandbox.Source.Value != nil && sandbox.Source.Name() == keyProfile {
			name = sandbox.Source.Text
		}
		if f.ValuesUnder(key) == nil || f.Value(key, name).On() {
			continue
		}
		sandbox.Replaced, sandbox.Value, sandbox.Why = sandbox.Value, readOnly, key+" does not allow "+redact.Show(name)
		if fallback := f.Value(keyProfile); fallback != nil {
			sandbox.Value = cmp.Or(builtInProfiles[fallback.Text], readOnly)
		} else if f.Value(key, ":workspace").On() {
			sandbox.Value = workspaceWrite
		}
	}
}
