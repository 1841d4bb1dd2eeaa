package resolve

import (
	"cmp"
	"encoding/json"
	"errors"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"permtui/layers"
	"permtui/layers/jsondoc"
	"permtui/layers/redact"
	"permtui/layers/session"
	"permtui/layers/settings"
	"permtui/resolve/rule"
)

// A Call is one use of a tool.
type Call struct {
	Tool    string
	Subject string // the command, path, URL or name that rules are matched against
	Input   string // the tool's input as JSON, for parameter rules; may be empty
	// NamesNoTool says that a person typed the subject alone, so that the tool is a guess.
	NamesNoTool bool
}

// NewCall reads a call as Claude Code records it.
func NewCall(tool string, input json.RawMessage) Call {
	return Call{
		Tool:    rule.Canonical(tool),
		Subject: settings.SubjectOf(tool, gjson.ParseBytes(input)),
		Input:   string(input),
	}
}

// ShellCall is the call that runs a command line.
func ShellCall(command string) Call { return Call{Tool: rule.Bash, Subject: command} }

// CallOf is a call from a transcript.
func CallOf(past *session.PastCall) Call {
	call := Call{Tool: rule.Canonical(past.Tool), Subject: past.Subject}
	if past.IsRetry {
		return call.Retrying()
	}
	return call
}

// ParseCall reads a call as a person types it:
// Edit(src/a.ts), a URL, a tool's name, a file to read, or else a shell command.
func ParseCall(text string) (Call, error) {
	text = strings.TrimSpace(text)
	name, subject, specified := strings.Cut(text, "(")
	subject, closed := strings.CutSuffix(subject, ")")
	switch tool := rule.Canonical(name); {
	case text == "":
		return Call{}, errors.New("name a call: a shell command, 'Edit(src/a.ts)', a URL or an MCP tool")
	case specified && rule.IsTool(tool) && !strings.Contains(text, ")"):
		return Call{}, errors.New("the call lacks its closing )")
	case specified == closed && (rule.IsTool(tool) || rule.IsMCP(tool) && !strings.Contains(tool, " ")):
		host, isDomain := strings.CutPrefix(subject, "domain:")
		if tool == rule.WebFetch && (isDomain || !strings.Contains(subject, "://")) {
			subject = "https://" + host
		}
		return Call{Tool: tool, Subject: subject}, nil
	case (strings.HasPrefix(text, "https://") || strings.HasPrefix(text, "http://")) && !strings.Contains(text, " "):
		return Call{Tool: rule.WebFetch, Subject: text}, nil
	case NamesFile(text):
		return Call{Tool: rule.Read, Subject: text}, nil
	}
	return Call{Tool: rule.Bash, Subject: text, NamesNoTool: true}, nil
}

// NamesFile tells a lone path such as .env or secrets/key.pem from a program such as bin/rails or ./run.
func NamesFile(text string) bool {
	is := func(extensions string) bool { return slices.Contains(strings.Fields(extensions), path.Ext(text)) }
	switch base := path.Base(text); {
	case strings.ContainsAny(text, " \t\n;|&<>$`'\"=") || strings.Contains(text, "bin/") || base == "." ||
		is(".sh .bash .exe .bat .cmd .ps1"):
		return false
	case base[0] == '.' || strings.HasPrefix(text, "~/.") || strings.HasSuffix(text, "/") ||
		is(".md .json .yml .yaml .toml .txt .pem .key .env .lock .log .csv"):
		return true
	}
	return strings.Contains(text, "/") && !strings.HasPrefix(text, "./") && path.Ext(text) != "" && !is(".py .rb .pl")
}

// Typed is the call as ParseCall reads it. It is not masked.
func (c Call) Typed() string {
	switch {
	case c.Subject == "":
		return c.Tool
	case c.Tool == rule.Bash || c.Tool == rule.WebFetch:
		return c.Subject
	}
	return c.Tool + "(" + c.Subject + ")"
}

// Shown is the call.
func (c Call) Shown(stack *layers.Stack) redact.Text {
	if rule.PathFamily(c.Tool) != "" && strings.HasPrefix(c.Subject, "/") {
		return redact.Show(c.Tool) + "(" + stack.Short(c.Subject) + ")"
	}
	return redact.Show(c.Typed())
}

func (c *Call) matchesParameter(key string) bool {
	name, pattern, _ := strings.Cut(key, ":")
	value := c.input(name)
	return value.Exists() && value.Type != gjson.JSON && rule.Glob(pattern, value.String())
}

func (c *Call) input(name string) gjson.Result { return jsondoc.Find(gjson.Parse(c.Input), name) }

// Host is the lower-case host of a WebFetch call, or empty.
func (c Call) Host() string {
	address, err := url.Parse(c.Subject)
	if err != nil {
		return ""
	}
	return strings.ToLower(strings.TrimSuffix(address.Hostname(), "."))
}

// InputIn is the call's input as compact JSON. For a call that was typed, it holds what was typed and no more.
func (c Call) InputIn(stack *layers.Stack) string {
	input := cmp.Or(gjson.Get(c.Input, "@ugly").Raw, "{}")
	name, subject := settings.MainParameter(c.Tool), c.Subject
	switch {
	case c.Tool == rule.Agent:
		name = "subagent_type"
	case c.Tool == rule.Skill:
		name = "skill"
	case rule.PathFamily(c.Tool) != "":
		subject = stack.OS.Spell(stack.Absolute(stack.Project, subject))
	}
	if name != "" && !c.input(name).Exists() {
		input, _ = sjson.SetRaw(input, name, jsondoc.Quote(subject)) // the name is a plain one
	}
	return input
}

// neededInputs are what each tool takes besides its subject, with values that do little.
var neededInputs = map[string]string{
	rule.Write:        `{"content":"example"}`,
	rule.Edit:         `{"old_string":"","new_string":"example"}`,
	rule.NotebookEdit: `{"new_source":"example","cell_type":"code","edit_mode":"insert"}`,
	rule.WebFetch:     `{"prompt":"example"}`,
	rule.WebSearch:    `{"query":"example"}`,
	rule.Agent:        `{"description":"example","prompt":"example"}`,
}

// Completed returns a made-up call with the inputs that Claude Code would refuse it without.
func (c Call) Completed() Call {
	for name, value := range jsondoc.Members(gjson.Parse(neededInputs[c.Tool])) {
		if !c.input(name.Str).Exists() {
			c.Input, _ = sjson.SetRaw(c.Input, name.Str, value.Raw) // the name is a plain one
		}
	}
	return c
}
