package layers

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"permtui/layers/host"
	"permtui/layers/settings"
)

// A Launch is what Claude Code's own command line says about permissions.
type Launch struct {
	Mode        settings.Mode
	SkipPrompts bool // --dangerously-skip-permissions
	OffersSkip  bool // --allow-dangerously-skip-permissions
	Restricted  bool
	Print       bool
	PromptTool  bool
	NoPrompts   bool
	Settings    string // a path, or JSON
	LeftOut     []Layer
	Tools       []string // nil for all of them
	Rules       [len(settings.Lists)][]string
	Directories []string
	PluginDirs  []string
	Agent       string // the subagent that the conversation runs as
	Agents      string // JSON that defines subagents
	Model       string
	Bare        bool // few tools
	// SkipsExtensions says that hooks, skills, subagents and plugins count only if a flag or policy gives them.
	SkipsExtensions bool
}

// ParseLaunch reads Claude Code's arguments, passing over those that do not bear on permissions.
func ParseLaunch(args []string) (Launch, error) {
	var launch Launch
	for i := 0; i < len(args); i++ {
		flag, inline, hasInline := strings.Cut(args[i], "=")
		limit := valueLimit(flag, len(args))
		var values []string
		if hasInline {
			values = []string{inline}
		}
		for !hasInline && len(values) < limit && i+1 < len(args) && !strings.HasPrefix(args[i+1], "-") {
			i++
			values = append(values, args[i])
		}
		if limit > 0 && values == nil {
			return launch, fmt.Errorf("the flag %s needs a value after it", flag)
		}
		err := launch.take(flag, values)
		if err != nil {
			return launch, err
		}
	}
	return launch, nil
}

// IsLaunchFlag reports whether a flag is one of Claude Code's that bear on permissions.
func IsLaunchFlag(flag string) bool {
	launch, lacksValue := ParseLaunch([]string{flag})
	return lacksValue != nil || launch.Given()
}

func valueLimit(flag string, many int) int {
	switch flag {
	case "--permission-mode", "--settings", "--setting-sources", "--permission-prompts", "--permission-prompt-tool",
		"--plugin-dir", "--agent", "--agents", "--model":
		return 1
	case "--allowedTools", "--allowed-tools", "--disallowedTools", "--disallowed-tools", "--add-dir", "--tools":
		return many
	}
	return 0
}

func (l *Launch) take(flag string, values []string) error {
	switch flag {
	case "--permission-mode":
		l.Mode = settings.ParseMode(values[0])
		if l.Mode == settings.NoMode {
			return fmt.Errorf("--permission-mode takes %s, not %q", settings.ModeValues(), values[0])
		}
	case "--dangerously-skip-permissions":
		l.SkipPrompts = true
	case "--allow-dangerously-skip-permissions":
		l.OffersSkip = true
	case "--restricted":
		l.Restricted = true
	case "-p", "--print":
		l.Print = true
	case "--permission-prompt-tool":
		l.PromptTool = true
	case "--permission-prompts":
		l.NoPrompts = values[0] == "none"
	case "--settings":
		l.Settings = values[0]
	case "--setting-sources":
		return l.takeSources(settings.SplitList(values...))
	case "--allowedTools", "--allowed-tools":
		l.Rules[settings.Allow] = append(l.Rules[settings.Allow], splitRules(values)...)
	case "--disallowedTools", "--disallowed-tools":
		l.Rules[settings.Deny] = append(l.Rules[settings.Deny], splitRules(values)...)
	case "--add-dir":
		l.Directories = append(l.Directories, values...)
	case "--plugin-dir":
		l.PluginDirs = append(l.PluginDirs, values[0])
	case "--agent":
		l.Agent = values[0]
	case "--agents":
		l.Agents = values[0]
	case "--model":
		l.Model = values[0]
	case "--bare":
		l.Bare = true
		l.SkipsExtensions = true
	case "--safe-mode":
		l.SkipsExtensions = true
	case "--tools":
		l.Tools = settings.SplitList(values...)
		if slices.Contains(l.Tools, "default") {
			l.Tools = nil
		}
	}
	return nil
}

// splitRules masks any piece of a password, as in frontmatter.
func splitRules(values []string) (rules []string) {
	for _, value := range values {
		var entries []settings.Entry
		for _, text := range settings.SplitList(value) {
			if text = strings.TrimSpace(text); text != "" { // Recorded: "runner: commas and lines".
				entries = append(entries, settings.Entry{Text: text})
			}
		}
		maskPieces(value, entries)
		rules = append(rules, settings.Texts(entries)...)
	}
	return rules
}

func (l *Launch) takeSources(names []string) error {
	l.LeftOut = []Layer{User, Project, Local}
	for _, name := range names {
		if name != "user" && name != "project" && name != "local" {
			return fmt.Errorf("--setting-sources takes user, project and local, not %q", name)
		}
		l.LeftOut = slices.DeleteFunc(l.LeftOut, func(layer Layer) bool { return layerFacts[layer].id == name })
	}
	return nil
}

// Unattended reports whether nobody will be there to answer a prompt.
func (l *Launch) Unattended() bool { return l.NoPrompts || l.Print && !l.PromptTool }

func (l *Launch) leavesOut(layer Layer) bool {
	return slices.Contains(l.LeftOut, layer) || l.Restricted && (layer == User || layer.InProject())
}

// SettingsFile is the file that --settings names. It is empty if that flag gives the JSON itself.
func (l *Launch) SettingsFile() string {
	if strings.HasPrefix(strings.TrimSpace(l.Settings), "{") {
		return ""
	}
	return l.Settings
}

func (g *Reader) readLaunch(launch *Launch, project string) (files []*File) {
	if name := launch.SettingsFile(); name != "" {
		files = append(files, g.read(g.PathFrom(project, name), host.InRepository).as(Flags, ClaudeJSON))
	} else if launch.Settings != "" {
		inline := &File{Layer: Flags, Format: ClaudeJSON, Name: "inline --settings"}
		files = append(files, inline.WithBytes(launch.Settings))
	}
	flags := &File{Layer: Flags, State: Loaded, Name: "launch flags", FromArguments: true}
	entries := func(texts []string) (list []settings.Entry) {
		for _, text := range texts {
			list = append(list, settings.Entry{Text: text})
		}
		return list
	}
	for _, list := range settings.Lists {
		flags.Rules[list] = entries(launch.Rules[list])
	}
	flags.Directories = entries(launch.Directories)
	choosesMode := launch.Mode != settings.NoMode || launch.SkipPrompts || launch.OffersSkip || launch.Restricted
	if flags.HasPermissions() || choosesMode {
		files = append(files, flags)
	}
	return files
}

// Given reports whether any flag bears on permissions.
func (l *Launch) Given() bool { return !reflect.DeepEqual(*l, Launch{}) }

// UnattendedFile is where a project keeps the settings that permtui writes for `claude --settings`.
const UnattendedFile = ".claude/unattended.json"
