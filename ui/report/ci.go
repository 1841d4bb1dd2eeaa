package report

import (
	"cmp"
	"fmt"
	"net/url"
	"strings"

	"permtui/fixes"
	"permtui/fixes/checks"
	"permtui/layers"
	"permtui/layers/host"
	"permtui/layers/redact"
	"permtui/resolve/advise"
	"permtui/ui/view"
)

// A location is one line to point at: a finding, or one of its rules.
type location struct {
	*fixes.Finding
	file         string // relative to the repository, if it lies in it
	inRepository bool
	line         int
	text         string
}

func locationsOf(p *view.Project, names redact.NameHider) (locations []location) {
	root := cmp.Or(p.Stack.Checkout.Root, p.Stack.Project)
	add := func(f *fixes.Finding, file *layers.File, offset int, text redact.Text) {
		at := location{
			Finding: f,
			file:    names.Hide(string(p.Stack.NameOf(file))),
			line:    file.Line(offset),
			text:    names.Hide(string(redact.TrimSpace(text))),
		}
		at.inRepository = file.Scope == host.InRepository && host.Within(file.Real, root)
		if at.inRepository { // git keeps a link as a link, so only its target has lines
			at.file = strings.TrimPrefix(file.Real, root+"/")
		}
		locations = append(locations, at)
	}
	for _, f := range p.Findings {
		if f.Items == nil || f.File.State == layers.Rejected {
			add(f, f.File, f.Offset, f.Message)
			continue
		}
		for _, item := range f.Items {
			add(f, f.FileOf(&item), item.Offset(), f.Message+" "+item.Shown()+" "+item.Detail(p.Resolution))
		}
	}
	return locations
}

func annotations(p *view.Project, names redact.NameHider) (out []byte) {
	for _, at := range locationsOf(p, names) {
		out = append(out, annotation(at.Severity, at.file, at.line, string(at.Check.ID), at.text)...)
	}
	return append(out, releaseNotices(p.Stack)...)
}

// releaseNotices are annotations that point at no file.
func releaseNotices(stack *layers.Stack) (out []byte) {
	for _, caveat := range advise.ReleaseCaveats(stack) {
		out = append(out, "::notice title=permtui::"+escapeData.Replace(string(caveat))+"\n"...)
	}
	return out
}

var (
	escapeData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	escapeProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// annotation is one of GitHub's workflow commands. Its escapes keep a file's text from starting another.
func annotation(severity fixes.Severity, file string, line int, title, text string) string {
	level := [...]string{fixes.Note: "notice", fixes.Warning: "warning", fixes.Error: "error"}[severity]
	return fmt.Sprintf("::%s file=%s,line=%d,title=%s::%s\n",
		level, escapeProperty.Replace(redact.Printable(file)), line, title, escapeData.Replace(text))
}

// The few parts of SARIF 2.1.0 that code scanning needs.
type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver struct {
				Name    string      `json:"name"`
				Version string      `json:"version"`
				Rules   []sarifRule `json:"rules"`
			} `json:"driver"`
		} `json:"tool"`
		Invocations []sarifInvocation `json:"invocations,omitempty"`
		Results     []sarifResult     `json:"results"`
	}
	sarifInvocation struct {
		Successful    bool                `json:"executionSuccessful"`
		Notifications []sarifNotification `json:"toolExecutionNotifications"`
	}
	sarifNotification struct {
		Level   fixes.Severity `json:"level"`
		Message sarifText      `json:"message"`
	}
	sarifRule struct {
		ID    fixes.CheckID `json:"id"`
		Short sarifText     `json:"shortDescription"`
		Full  sarifText     `json:"fullDescription"`
		Help  sarifText     `json:"help"`
	}
	sarifText struct {
		Text string `json:"text"`
	}
	sarifResult struct {
		RuleID    fixes.CheckID    `json:"ruleId"`
		Level     fixes.Severity   `json:"level"`
		Message   sarifText        `json:"message"`
		Locations [1]sarifLocation `json:"locations"`
	}
	sarifLocation struct {
		Physical struct {
			Artifact struct {
				URI string `json:"uri"`
			} `json:"artifactLocation"`
			Region struct {
				StartLine int `json:"startLine"`
			} `json:"region"`
		} `json:"physicalLocation"`
	}
)

func sarifOf(p *view.Project, names redact.NameHider, version string) sarifLog {
	run := sarifRun{Results: []sarifResult{}}
	run.Tool.Driver.Name = "permtui"
	run.Tool.Driver.Version = version
	run.Tool.Driver.Rules = mapped(checks.All(), func(check *fixes.Check) sarifRule {
		first, _, _ := strings.Cut(string(check.Paragraphs()), "\n") // GitHub takes 1,024 characters here
		return sarifRule{check.ID, sarifText{string(check.Title)}, sarifText{first}, sarifText{string(check.Paragraphs())}}
	})
	if caveats := advise.ReleaseCaveats(p.Stack); caveats != nil {
		asNote := func(caveat redact.Text) sarifNotification {
			return sarifNotification{fixes.Note, sarifText{string(caveat)}}
		}
		run.Invocations = []sarifInvocation{{Successful: true, Notifications: mapped(caveats, asNote)}}
	}
	// In a SARIF message [text](target) is a link and {0} a placeholder.
	plain := strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}")
	for _, at := range locationsOf(p, names) {
		result := sarifResult{RuleID: at.Check.ID, Level: at.Severity, Message: sarifText{plain.Replace(at.text)}}
		address := url.URL{Path: at.file}
		if !at.inRepository && at.File.Path != "" {
			address = url.URL{Scheme: "file", Path: names.Hide(p.Stack.OS.InURL(at.File.Real))}
		}
		result.Locations[0].Physical.Artifact.URI, result.Locations[0].Physical.Region.StartLine = address.String(), at.line
		run.Results = append(run.Results, result)
	}
	return sarifLog{"https://json.schemastore.org/sarif-2.1.0.json", "2.1.0", []sarifRun{run}}
}
