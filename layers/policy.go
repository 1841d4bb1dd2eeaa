package layers

import (
	"encoding/json"
	"path"
	"slices"
	"strings"

	"howett.net/plist"

	"permtui/layers/host"
	"permtui/layers/redact"
	"permtui/layers/settings"
)

// readPolicy returns the managed settings, weakest first, and names the sources that permtui cannot interpret.
// The strongest source that says anything is the whole policy, unless it asks for a merge.
func (g *Reader) readPolicy(tryOut string) (files []*File, other []redact.Text) {
	files = g.readPolicyFiles(g.PolicyDir(), tryOut)
	if inherited := g.readInheritedPolicy(); inherited != nil {
		other = append(other, "the managed settings in the Windows registry, which WSL inherits too")
		if slices.ContainsFunc(inherited, hasPolicy) {
			leaveOut(files)
		}
		files = append(files, inherited...)
	}
	if device := g.readDevicePolicy(); device != nil {
		if device.State == Loaded && !device.MergesPolicy {
			leaveOut(files)
		}
		files = append(files, device)
	}
	if g.OS == host.Windows && !slices.ContainsFunc(files, mayHavePolicy) {
		if own := g.readRegistry(host.UserHive); own != nil {
			files = append(files, own)
		}
	}
	if slices.ContainsFunc(files, func(f *File) bool { return f.HasPolicyHelper }) {
		other = append(other, "the managed settings that the policyHelper program gives")
	}
	cached := g.read(host.Under(g.ConfigDir(), "remote-settings.json"), host.OnHost)
	if strings.Contains(cached.text, ":") {
		other = append(other, "the managed settings on your organisation's server")
	}
	return files, other
}

func leaveOut(files []*File) {
	for i, f := range files {
		files[i] = f.leftOut()
	}
}

// keyInheritance makes WSL take the policy of Windows.
const keyInheritance = "wslInheritsWindowsSettings"

// hasPolicy reports whether a source has a key besides those that only say how the sources combine.
func hasPolicy(f *File) bool {
	if f.State != Loaded {
		return false
	}
	for key := range f.Document().Map() {
		if key != keyInheritance && key != settings.KeyPolicySources {
			return true
		}
	}
	return false
}

func mayHavePolicy(f *File) bool { return f.State != Loaded && f.State != Absent || hasPolicy(f) }

// readInheritedPolicy returns the policy files of Windows, if this is WSL and one of them says that it inherits them.
// Recorded: "wsl".
func (g *Reader) readInheritedPolicy() []*File {
	if !host.IsWSL(g.OS, g.Env) {
		return nil
	}
	files := g.readPolicyFiles(host.WSLDrives+host.WindowsPolicyDir, "")
	mayBeInherited := func(f *File) bool { return f.State == NotRead || f.Document().Get(keyInheritance).Bool() }
	if !slices.ContainsFunc(files, mayBeInherited) {
		return nil
	}
	return files
}

// readPolicyFiles takes tryOut, unless that is empty, in the place of the main file.
func (g *Reader) readPolicyFiles(dir, tryOut string) (files []*File) {
	dropIns := g.List(dir+"/managed-settings.d", ".json", host.OnHost)
	paths := append([]string{dir + "/managed-settings.json"}, dropIns...)
	if tryOut != "" {
		files, paths = []*File{g.read(tryOut, host.Named).as(Managed, ClaudeJSON)}, dropIns
	}
	for _, p := range paths {
		f := g.read(p, host.OnHost).as(Managed, ClaudeJSON)
		if f.State != Absent && (f.State != NotRead || g.Exists(dir)) {
			files = append(files, f)
		}
	}
	return files
}

// readDevicePolicy returns what an administrator's tools have set on Windows or macOS, or nil.
func (g *Reader) readDevicePolicy() *File {
	if g.OS == host.Windows {
		return g.readRegistry(host.MachineHive)
	}
	if g.OS != host.MacOS {
		return nil
	}
	const profiles, name = "/Library/Managed Preferences", "com.anthropic.claudecode.plist"
	for _, p := range []string{path.Join(profiles, path.Base(g.Home), name), path.Join(profiles, name)} {
		if g.Exists(p) {
			return asDevicePolicy(convertProfile(g.read(p, host.OnHost)))
		}
	}
	return nil
}

func (g *Reader) readRegistry(hive host.Hive) *File {
	found := g.ReadRegistry(hive, `SOFTWARE\Policies\ClaudeCode`, "Settings")
	f := fileOf(found)
	f.Name = redact.Show(found.Path)
	f.Path = ""
	return asDevicePolicy(f)
}

// asDevicePolicy is nil for a source that says nothing.
func asDevicePolicy(f *File) *File {
	f.FromDevice = true
	f.as(Managed, ClaudeJSON)
	if !mayHavePolicy(f) {
		return nil
	}
	return f
}

// convertProfile gives a property list, in any of its forms, the text that it would have as JSON.
func convertProfile(f *File) *File {
	if f.State != Loaded {
		return f
	}
	var values map[string]any
	_, err := plist.Unmarshal([]byte(f.raw), &values)
	text, unwritable := json.Marshal(values)
	if err != nil || unwritable != nil {
		f.refuse("it is not a property list of settings")
		return f
	}
	f.setBytes(string(text))
	return f
}

// IsMandatory reports whether Claude Code refuses to start if it cannot parse the file.
// The user's own key of the registry is only left out. Recorded: "windows policy damaged HKCU".
func (f *File) IsMandatory() bool {
	return f.Layer == Managed && !strings.HasPrefix(string(f.Name), string(host.UserHive))
}
