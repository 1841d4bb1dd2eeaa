package layers

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
)

func (g *Gate) readKimi(s *Stack, args []string) *AgentStack {
	stack := &AgentStack{Agent: Kimi, Home: g.envPath("KIMI_CODE_HOME", g.inHome(".kimi-code"))}
	root := cmp.Or(s.Checkout.Root, s.Project)
	project := g.readTOML("Project", Project, path.Join(root, ".kimi-code/local.toml"), InRepository)
	stack.Files = []*File{g.readTOML("User", User, under(stack.Home, "config.toml"), OnHost), project}
	var flags []string
	for _, arg := range args {
		switch arg {
		case "-y", "--yolo":
			flags = append(flags, `default_permission_mode="yolo"`)
		case "--auto", "-p":
			flags = append(flags, `default_permission_mode="auto"`)
		case "--plan":
			flags = append(flags, "default_plan_mode=true")
		}
	}
	stack.Files = append(stack.Files, tomlFlags("Flags", flags)...)
	managed := g.pick("/etc/kimi/code", "/Library/Application Support/Kimi/Code", "/c/Program Files/Kimi/Code")
	for _, p := range append([]string{managed + "/config.toml"}, g.list(managed+"/config.d", ".toml", OnHost)...) {
		stack.Files = append(stack.Files, g.readKimiPolicy("Managed", p))
	}
	stack.Limits = []*File{g.readKimiPolicy("Policy", managed+"/policy.toml")}
	if project.present {
		stack.Trust = g.kimiTrust(stack.Home, root, s.Project)
	}
	return stack
}

func (g *Gate) kimiTrust(home string, dirs ...string) Trust {
	entries := g.kimiEntries(home, "workspace-trust", OnHost, dirs...)
	always, _ := strconv.ParseBool(g.Env("KIMI_CODE_TRUST_WORKSPACE"))
	switch {
	case !g.Consent.Settings:
		return TrustUnknown
	case always || entries != nil:
		return Trusted
	}
	return Untrusted
}

// readKimiPolicy passes over a file that someone other than root could have written, as Kimi Code does.
func (g *Gate) readKimiPolicy(name, p string) *File {
	f := g.readTOML(name, Managed, p, OnHost)
	if f.present && g.OS != Windows {
		if info, err := os.Lstat(g.OnDisk(p)); err != nil || !info.Mode().IsRegular() || info.Mode().Perm()&0o022 != 0 || !ownedByRoot(info) {
			f.State, f.Values, f.Faults = Skipped, nil, nil
		}
	}
	return f
}

// kimiEntries lists what a folder of Kimi's holds for any of dirs. Entries are named with a hash of the path.
func (g *Gate) kimiEntries(home, folder string, scope Scope, dirs ...string) (entries []string) {
	for _, entry := range g.list(under(home, folder), "", scope) {
		if slices.ContainsFunc(dirs, func(dir string) bool {
			hash := sha256.Sum256([]byte(strings.ReplaceAll(g.OS.Spell(dir), `\`, "/")))
			return strings.Contains(path.Base(entry), fmt.Sprintf("_%x", hash[:6]))
		}) {
			entries = append(entries, entry)
		}
	}
	return entries
}

func (g *Gate) lastKimiRecording(home, project string) (recording *Recording) {
	var newest string
	for _, folder := range g.kimiEntries(home, "sessions", InConversation, project) {
		for _, session := range g.list(folder, "", InConversation) {
			wire := session + "/agents/main/wire.jsonl"
			if info := g.Stat(wire); info != nil && (recording == nil || info.ModTime().After(recording.Time)) {
				newest, recording = wire, &Recording{Values: map[string]string{"default_permission_mode": "manual"}, Time: info.ModTime()}
			}
		}
	}
	g.eachRecord(newest, []string{"permission.set_mode", "plan_mode."}, func(record gjson.Result) bool {
		switch kind := record.Get("type").Str; kind {
		case "permission.set_mode":
			recording.Values["default_permission_mode"] = record.Get("mode").Str
		case "plan_mode.enter", "plan_mode.exit", "plan_mode.cancel":
			recording.Values["default_plan_mode"] = strconv.FormatBool(kind == "plan_mode.enter")
		}
		return true
	})
	return recording
}
