package agent

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/tomldoc"
)

// codexSandbox follows the strongest layer that uses either syntax; within one, default_permissions wins.
func (a *Resolved) codexSandbox(files []*layers.File, trust string) (sandbox, network Choice) {
	var source Source
	for _, f := range files {
		if value := cmp.Or(f.Values.At(keyProfile), f.Values.At(keySandbox)); value != nil {
			source = Source{f, value}
		}
	}
	if source.Value != nil && source.Name() == keyProfile {
		return a.codexProfile(files, source)
	}
	for _, f := range files {
		if defined := f.Values.Under("permissions"); defined != nil && source.Value == nil {
			a.refuse(Source{f, defined[0]}, "[permissions] profiles need default_permissions to choose one")
		}
	}
	sandbox = a.choose(Sandbox, source, readOnly, "the default for a project with no trust entry", readOnly,
		workspaceWrite, FullAccess)
	if source.Value == nil && trust != "" {
		sandbox.Value = workspaceWrite
		sandbox.Why = "the default for a project marked " + trust
	}
	return sandbox, a.codexNetwork(sandbox.Value, strongest(files, "sandbox_workspace_write", "network_access"))
}

func (a *Resolved) codexNetwork(sandbox string, access Source) Choice {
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

var builtInProfiles = map[string]string{
	":read-only":          readOnly,
	":workspace":          workspaceWrite,
	":danger-full-access": FullAccess,
}

func (a *Resolved) codexProfile(files []*layers.File, source Source) (sandbox, network Choice) {
	sandbox = Choice{Name: Sandbox, Source: source, Why: "permission profile " + redact.Show(source.Text)}
	var access Source
	name := source.Text
	for depth := 0; builtInProfiles[name] == ""; depth++ {
		var values []*tomldoc.Value
		for _, f := range files {
			values = append(values, f.Values.Under("permissions", name)...)
		}
		if values == nil || depth > 16 {
			a.refuse(source,
				"default_permissions must name :read-only, :workspace, :danger-full-access or a [permissions] table")
			break
		}
		if slices.ContainsFunc(values, func(v *tomldoc.Value) bool { return v.Key[2] == "filesystem" && v.Text == "write" }) {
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

func (a *Resolved) limitSandbox(sandbox *Choice, approval Choice) {
	if allowed := strongest(a.Stack.Limits, "allowed_sandbox_modes"); allowed.Value != nil &&
		!slices.Contains(allowed.List, readOnly) {
		a.refuse(allowed, "allowed_sandbox_modes must include read-only")
	}
	a.limit(sandbox, readOnly, "allowed_sandbox_modes")
	if sandbox.Replaced == FullAccess && approval.Value == never {
		a.refuse(sandbox.Source,
			"requirements forbid danger-full-access, and approval_policy never cannot fall back; change either")
	}
	for _, f := range a.Stack.Limits {
		const key = "allowed_permission_profiles"
		name := ":" + strings.TrimSuffix(sandbox.Value, "-write")
		if sandbox.Source.Value != nil && sandbox.Source.Name() == keyProfile {
			name = sandbox.Source.Text
		}
		if f.Values.Under(key) == nil || f.Values.At(key, name).On() {
			continue
		}
		sandbox.Replaced = sandbox.Value
		sandbox.Value = readOnly
		sandbox.Why = key + " does not allow " + redact.Show(name)
		if fallback := f.Values.At(keyProfile); fallback != nil {
			sandbox.Value = cmp.Or(builtInProfiles[fallback.Text], readOnly)
		} else if f.Values.At(key, ":workspace").On() {
			sandbox.Value = workspaceWrite
		}
	}
}
