package settings

import (
	"net/url"
	"strings"

	"github.com/tidwall/gjson"

	"permtui/layers/jsondoc"
	"permtui/layers/redact"
)

// These put into words what a repository brings. The user's own commands and addresses are never shown.

// HostOf is the host of an address, which may lack its scheme. It is empty if there is none.
func HostOf(address string) string {
	if _, rest, hasScheme := strings.Cut(address, "://"); hasScheme {
		address = rest
	}
	if end := strings.IndexAny(address, `/\?#`); end >= 0 {
		address = address[:end]
	}
	// Go refuses a password with a space or a quote, which Claude Code takes.
	parsed, err := url.Parse("//" + address[strings.LastIndexByte(address, '@')+1:])
	if err != nil {
		return ""
	}
	return parsed.Hostname()
}

// Redirects reports whether the variable sends Claude Code's traffic, or all traffic, somewhere else.
func (v Variable) Redirects() bool {
	name := strings.ToUpper(v.Name)
	isAPI := strings.HasPrefix(name, "ANTHROPIC_") && strings.HasSuffix(name, "_URL") &&
		HostOf(v.Value) != "api.anthropic.com"
	isTelemetry := strings.HasPrefix(name, "OTEL_EXPORTER_") && strings.HasSuffix(name, "_ENDPOINT")
	return isAPI || isTelemetry || name == "HTTP_PROXY" || name == "HTTPS_PROXY" || name == "ALL_PROXY"
}

// Shown is the variable's name, with the host where it redirects. No other value is shown.
func (v Variable) Shown() redact.Text {
	if host := HostOf(v.Value); host != "" && v.Redirects() {
		return redact.Show(v.Name) + " (points to " + redact.Show(host) + ")"
	}
	return redact.Show(v.Name)
}

// Shown is the hook's event with its command or host.
func (h *Hook) Shown() redact.Text {
	when := string(h.Event)
	if h.Matcher != "" && h.Matcher != "*" {
		when += " on " + h.Matcher
	}
	what := "a hook of type " + redact.Show(h.Kind)
	switch {
	case h.Kind == "http":
		what = "posts to " + redact.Show(HostOf(h.URL))
	case h.Command != "":
		what = h.ShownCommand()
	}
	return redact.Show(when) + ": " + what
}

// ShownCommand is what the hook runs.
func (h *Hook) ShownCommand() redact.Text {
	if h.Args == nil {
		return redact.Show(h.Command)
	}
	return redact.ShowWords(append([]string{h.Command}, h.Args...)...)
}

// Shown is the server's name with its command or host.
func (s *Server) Shown() redact.Text {
	what := redact.ShowWords(s.Words...)
	if s.URL != "" {
		what = redact.TrimPrefix(what+", or "+redact.Show(HostOf(s.URL)), ", or ")
	}
	if s.Helper != "" {
		what += ", with headers from " + redact.Show(s.Helper)
	}
	return redact.Show(s.Name) + ": " + what
}

// Shown is the tuning's value, as JSON. A text is masked before its escapes can hide where a password ends.
func (t Tuning) Shown() redact.Text {
	if value := gjson.Parse(t.Value); value.Type == gjson.String {
		return redact.Verbatim(jsondoc.Quote(redact.Mask(value.Str)))
	}
	return redact.Show(t.Value)
}

// Shown is the key with its command. A helper that prints a credential may hold it, so there only the program shows.
func (p Program) Shown() redact.Text {
	if p.Key == KeyStatusLine || p.Key == "subagentStatusLine" || p.Key == "fileSuggestion" || p.Key == "processWrapper" {
		return redact.Show(p.Key) + ": " + redact.Show(p.Value)
	}
	program, arguments, _ := strings.Cut(p.Value, " ")
	if !strings.Contains(program, "/") && arguments == "" {
		return redact.Show(p.Key)
	}
	if arguments != "" {
		program += " " + redact.Masked
	}
	return redact.Show(p.Key) + ": " + redact.Show(program)
}
