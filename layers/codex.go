package layers

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"permtui/layers/jsondoc"
)

// The names of Codex's layers.
const (
	CodexProfile = "Profile"
	CodexFlags   = "Flags"
	CodexLegacy  = "Legacy managed"
)

func (g *Gate) readCodex(s *Stack, args []string) *AgentStack {
	stack := &AgentStack{Agent: Codex, Home: g.envPath("CODEX_HOME", g.inHome(".codex"))}
	system := g.pick("/etc/codex", "/etc/codex", g.envPath("ProgramData", "/c/ProgramData")+"/OpenAI/Codex")
	profile, overrides, flags := parseCodexArgs(args)
	stack.Files = []*File{
		g.readTOML("System", System, system+"/config.toml", OnHost),
		g.readTOML("User", User, under(stack.Home, "config.toml"), OnHost),
	}
	if profile != "" {
		stack.Files = append(stack.Files, g.readTOML(CodexProfile, User, under(stack.Home, path.Base(profile)+".config.toml"), OnHost))
	}
	var projects []*File
	for dir, root := s.Project, g.codexRoot(s, stack.Files); ; dir = path.Dir(dir) {
		if folder := path.Join(dir, ".codex"); folder != stack.Home && (dir == root || g.Exists(folder)) {
			projects = append(projects, g.readTOML("Project", Project, folder+"/config.toml", InRepository))
		}
		if dir == root {
			break
		}
	}
	slices.Reverse(projects)
	stack.Files = slices.Concat(stack.Files, projects, tomlFlags("Flags -c", overrides), tomlFlags(CodexFlags, flags),
		[]*File{g.readTOML(CodexLegacy, Managed, system+"/managed_config.toml", OnHost)})
	stack.Limits = []*File{g.readTOML("Requirements", Managed, system+"/requirements.toml", OnHost)}
	return stack
}

// codexRoot is the nearest folder that holds one of project_root_markers, by default .git.
func (g *Gate) codexRoot(s *Stack, files []*File) string {
	for _, f := range slices.Backward(files) {
		if markers := f.Value("project_root_markers"); markers != nil {
			return cmp.Or(g.findAbove(s.Project, markers.List...), s.Project)
		}
	}
	return cmp.Or(s.Checkout.Root, s.Project)
}

// parseCodexArgs turns Codex's flags into lines of TOML. Its own flags beat those given with -c.
func parseCodexArgs(args []string) (profile string, overrides, flags []string) {
	set := map[string]string{}
	for i := 0; i < len(args); i++ {
		flag, value, joined := strings.Cut(args[i], "=")
		if !joined && i+1 < len(args) {
			value = args[i+1]
		}
		switch flag {
		case "-p", "--profile":
			profile = value
		case "-s", "--sandbox":
			set["sandbox_mode"] = value
		case "-a", "--ask-for-approval":
			set["approval_policy"] = value
		case "--approve-for-me":
			set["approvals_reviewer"], set["sandbox_mode"] = "auto_review", "workspace-write"
		case "--yolo", "--dangerously-bypass-approvals-and-sandbox":
			set["approval_policy"], set["sandbox_mode"] = "never", "danger-full-access"
		case "-c", "--config":
			key, text, _ := strings.Cut(value, "=")
			if text != "true" && text != "false" && !strings.ContainsAny(text, `"'[{`) {
				text = jsondoc.Quote(text)
			}
			overrides = append(slices.DeleteFunc(overrides, func(line string) bool { return strings.HasPrefix(line, key+"=") }), key+"="+text)
		}
	}
	for _, key := range TopKeys {
		if value, given := set[key]; given {
			flags = append(flags, key+"="+jsondoc.Quote(value))
		}
	}
	return profile, overrides, flags
}

// lastCodexRecording looks through the newest rollouts for one that began in project.
func (g *Gate) lastCodexRecording(home, project string) *Recording {
	const mostRollouts = 500
	paths := []string{under(home, "sessions")}
	for _, suffix := range []string{"", "", "", ".jsonl"} { // year, month, day, file: all sort by time
		var below []string
		for _, dir := range slices.Backward(paths) {
			if len(below) < mostRollouts {
				below = append(g.list(dir, suffix, InConversation), below...)
			}
		}
		paths = below
	}
	for _, rollout := range slices.Backward(paths) {
		var recording *Recording
		g.eachRecord(rollout, []string{"session_meta", "turn_context", "thread_settings_applied"}, func(record gjson.Result) bool {
			settings := record.Get("payload")
			switch record.Get("type").Str {
			case "session_meta":
				return g.Path(settings.Get("cwd").Str) == project
			case "event_msg":
				settings = settings.Get("thread_settings")
				fallthrough
			case "turn_context":
				if settings.Exists() {
					recording = mergeCodexRecord(recording, settings, record.Get("timestamp").Str)
				}
			}
			return true
		})
		if recording != nil {
			return recording
		}
	}
	return nil
}

func mergeCodexRecord(recording *Recording, settings gjson.Result, stamp string) *Recording {
	recording = cmp.Or(recording, &Recording{Values: map[string]string{}})
	recording.Time, _ = time.Parse(time.RFC3339, stamp)
	approval, sandbox := settings.Get("approval_policy"), settings.Get("sandbox_policy.type").Str
	switch profile := settings.Get("permission_profile"); profile.Get("type").Str {
	case "disabled":
		sandbox = "danger-full-access"
	case "managed":
		if sandbox = "read-only"; strings.Contains(profile.Raw, `"write"`) {
			sandbox = "workspace-write"
		}
	}
	if approval.IsObject() {
		approval.Str = "granular"
	}
	for key, value := range map[string]string{"approval_policy": approval.Str, "sandbox_mode": sandbox, "approvals_reviewer": settings.Get("approvals_reviewer").Str} {
		recording.Values[key] = cmp.Or(value, recording.Values[key])
	}
	return recording
}
