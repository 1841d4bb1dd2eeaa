package settings

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"permtui/layers/jsondoc"
	"permtui/layers/redact"
)

// ClaudeMaxSize is the size beyond which Claude Code ignores a settings file.
const ClaudeMaxSize = 2 << 20

// ParseClaude reads one of Claude Code's settings files. size is how many bytes it takes on disk.
func ParseClaude(text string, size int) Settings {
	s, _ := parseClaude(text, size)
	if s.ParseResult == Accepted && s.Faults != nil {
		s.ParseResult = Rejected
	}
	return s
}

// ParsePolicy reads managed settings, where a wrong value does not switch the file off.
func ParsePolicy(text string, size int) Settings {
	s, permissions := parseClaude(text, size)
	if s.ParseResult == Accepted {
		s.enforceWhatIsValid(permissions)
	}
	return s
}

func parseClaude(text string, size int) (s Settings, permissions object) {
	top := objectOf(s.parseJSON(text, jsondoc.Strict))
	permissions = objectOf(top[KeyPermissions])
	s.readPermissions(permissions)
	s.readSwitches(top)
	s.readTunings(top)
	s.readExtras(top)
	if s.ParseResult == Accepted {
		s.validate(top, size)
	}
	return s, permissions
}

// ReadAsMeant takes the permissions from a file that is not read anyway, under whatever keys its author invented.
func (s *Settings) ReadAsMeant() {
	meant := object{}
	for key, value := range jsondoc.Members(s.document) {
		meant[string(MeaningOf(key.Str))] = value
	}
	s.readPermissions(meant)
}

// HasPermissions reports whether the file says anything of modes, rules or directories.
func (s *Settings) HasPermissions() bool { return s.RuleCount()+len(s.Directories) > 0 || s.Mode.Set }

// LimitPassed names the limit that text is past, or is empty. Such text would take far more memory or stack
// than its size suggests.
func LimitPassed(text string) redact.Text {
	const deepest, mostCommas = 200, 500_000
	switch {
	case jsondoc.NestsDeeper(text, deepest):
		return "it nests deeper than permtui's limit of 200 levels"
	case strings.Count(text, ",") > mostCommas:
		return "it has more than permtui's limit of 500,000 values"
	}
	return ""
}

// parseJSON rejects the text unless it is blank or holds an object. Where the
// syntax has a clear repair, it returns the repaired reading.
func (s *Settings) parseJSON(text string, dialect jsondoc.Dialect) gjson.Result {
	if limit := LimitPassed(text); limit != "" {
		s.ParseResult = PastLimits
		s.Faults = []Fault{{Cause: limit}}
		return gjson.Result{}
	}
	plain := jsondoc.Plain(text, dialect)
	switch {
	case jsondoc.Blank(plain):
		return gjson.Result{}
	case jsondoc.IsWide(plain):
		s.reject(Fault{Cause: "the wrong encoding, so save it as UTF-8"})
		return gjson.Result{}
	case !gjson.Valid(plain):
		mistakes, repaired := jsondoc.Diagnose(plain)
		s.ParseResult = Rejected
		for _, mistake := range mistakes {
			s.reject(Fault{Offset: mistake.Offset, Cause: redact.Show(mistake.Cause)})
		}
		return jsondoc.Root(cmp.Or(repaired, plain)) // gjson makes out what it can
	}
	s.document = jsondoc.Root(plain)
	if !s.document.IsObject() {
		s.reject(Fault{Offset: s.document.Index, Cause: "something other than an object in { } at its top"})
	}
	return s.document
}

func (s *Settings) reject(fault Fault) {
	s.ParseResult = Rejected
	s.Faults = append(s.Faults, fault)
}

// An object holds each key's last value, which is the one that counts.
type object map[string]gjson.Result

func objectOf(value gjson.Result) object { return jsondoc.LastMembers(value) }

func (s *Settings) readPermissions(permissions object) {
	s.Mode = modeOf(permissions[KeyMode])
	for _, list := range Lists {
		s.Rules[list] = entriesOf(permissions[list.String()])
	}
	s.Directories = entriesOf(permissions[KeyDirectories])
	s.ReadExempt = entriesOf(permissions["blockReadsExemptPaths"])
}

func (s *Settings) readExtras(top object) {
	for name, value := range jsondoc.Members(top["env"]) {
		s.Env = append(s.Env, Variable{Name: name.Str, Value: value.String(), Offset: name.Index})
	}
	for _, key := range programKeys {
		if value := top[key]; value.Exists() {
			command := cmp.Or(value.Str, jsondoc.Find(value, "command").Str)
			s.Programs = append(s.Programs, Program{Key: key, Value: command, Offset: value.Index})
		}
	}
	s.ApprovedServers = entriesOf(top["enabledMcpjsonServers"])
	s.DisabledServers = entriesOf(top[keyDisabledServers])
	s.Hooks = ParseHooks(top[KeyHooks])
	s.Sandbox = sandboxOf(top[KeySandbox])
	s.Agent = Entry{Text: top["agent"].Str, Offset: top["agent"].Index}
	s.Model = Entry{Text: top["model"].Str, Offset: top["model"].Index}
	s.MemoryFolder = top["autoMemoryDirectory"].Str
	s.HasPolicyHelper = top["policyHelper"].Exists()
	s.MergesPolicy = top[KeyPolicySources].Str == "merge"
	s.readPlugins(top)
}

func (s *Settings) readPlugins(top object) {
	for id, value := range jsondoc.Members(top["enabledPlugins"]) {
		if s.Plugins == nil {
			s.Plugins = map[string]Switch{}
		}
		s.Plugins[id.Str] = switchOf(value)
	}
	for name, marketplace := range jsondoc.Members(top["extraKnownMarketplaces"]) {
		whole := jsondoc.Find(marketplace, "source")
		source := objectOf(whole)
		origin := cmp.Or(source["repo"].Str, source["url"].Str, source["package"].Str, source["path"].Str)
		s.Marketplaces = append(s.Marketplaces, Program{Key: name.Str, Value: origin, Offset: name.Index, Raw: whole.Raw})
	}
	only := top["strictPluginOnlyCustomization"]
	s.PluginsOnly = Texts(entriesOf(only))
	if only.Type == gjson.True {
		s.PluginsOnly = []string{"skills", "agents", KeyHooks}
	}
}

func modeOf(value gjson.Result) ModeValue {
	return ModeValue{Set: value.Exists(), Mode: ParseMode(value.Str), Offset: value.Index}
}

func entriesOf(list gjson.Result) (entries []Entry) {
	if list.Type == gjson.String { // rejected, but its author meant one entry
		return []Entry{{Text: list.Str, Offset: list.Index}}
	}
	for _, item := range jsondoc.Items(list) {
		entries = append(entries, Entry{Text: item.Str, Offset: item.Index, NotText: item.Type != gjson.String})
	}
	return entries
}
