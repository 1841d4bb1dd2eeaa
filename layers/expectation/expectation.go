// Package expectation parses .claude/permtui.json, which holds what a team expects of its settings.
//
// Start with [Parse]. It is strict, since an expectation that is misread would pass unnoticed.
package expectation

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"permtui/layers/jsondoc"
	"permtui/layers/redact"
	"permtui/layers/settings"
)

// FileName is the file's place in a project.
const FileName = ".claude/permtui.json"

// The format's versions, under KeyVersion. A file stays at the first until it accepts a finding, so that older releases
// can read it for as long as they would read it rightly.
const (
	Version          = 1
	AcceptingVersion = 2
	KeyVersion       = "version"
)

// A Kind is one of the file's lists.
type Kind uint8

// The kinds.
const (
	Never  Kind = iota // what Claude must never do without asking
	Denies             // calls, as are the rest
	Asks
	Runs
)

// Kinds lists every kind.
var Kinds = [...]Kind{Never, Denies, Asks, Runs}

// String is the list's key.
func (k Kind) String() string { return [...]string{"never", "denies", "asks", "runs"}[k] }

// A Set is what one file expects. With Faults, Lists holds what could be made out.
type Set struct {
	Lists    [len(Kinds)][]settings.Entry
	Accepted []Acceptance
	Faults   []settings.Fault
}

// mostEntries keeps check quick: each target takes dozens of decisions.
const mostEntries = 5000

// Parse reads the file.
func Parse(text string) (s Set) {
	plain := jsondoc.Plain(text, jsondoc.Strict)
	switch limit := settings.LimitPassed(text); {
	case limit != "":
		s.fault(0, limit)
	case jsondoc.IsWide(text):
		s.fault(0, jsondoc.NotUTF8)
	case jsondoc.Blank(plain):
		s.fault(0, "it is empty")
	case !gjson.Valid(plain):
		s.faultSyntax(plain)
	case !jsondoc.Root(plain).IsObject():
		s.fault(0, "it must be an object in { }")
	default:
		s.read(jsondoc.Root(plain))
	}
	return s
}

func (s *Set) fault(offset int, cause redact.Text) {
	s.Faults = append(s.Faults, settings.Fault{Offset: offset, Cause: cause})
}

func (s *Set) faultSyntax(plain string) {
	mistakes, _ := jsondoc.Diagnose(plain)
	if len(mistakes) == 0 {
		s.fault(0, "it is not valid JSON")
		return
	}
	s.fault(mistakes[0].Offset, "it is not valid JSON, since it has "+redact.Show(mistakes[0].Cause))
}

func (s *Set) read(root gjson.Result) {
	version := jsondoc.Find(root, KeyVersion)
	switch {
	case !version.Exists():
		s.fault(root.Index, `it needs "version": `+redact.Number(Version))
	case version.Type != gjson.Number || version.Num != Version && version.Num != AcceptingVersion:
		s.fault(version.Index, "it needs a newer permtui, as this one stops at version "+redact.Number(AcceptingVersion))
		return
	}
	seen := map[string]bool{}
	for key, value := range jsondoc.Members(root) {
		at := slices.IndexFunc(Kinds[:], func(kind Kind) bool { return kind.String() == key.Str })
		switch {
		case seen[key.Str]:
			s.fault(key.Index, redact.Show(key.Str)+" is in the file twice")
		case at >= 0:
			s.readList(Kinds[at], value)
		case key.Str == KeyAccepted && version.Num != AcceptingVersion:
			s.fault(key.Index, KeyAccepted+` needs "version": `+redact.Number(AcceptingVersion))
		case key.Str == KeyAccepted:
			s.readAccepted(value)
		case key.Str != KeyVersion && key.Str != "$schema":
			s.fault(key.Index, redact.Show(key.Str)+" is not one of its keys (never, denies, asks, runs and accepted)")
		}
		seen[key.Str] = true
	}
}

func (s *Set) readList(kind Kind, list gjson.Result) {
	if !list.IsArray() {
		s.fault(list.Index, redact.Name(kind)+" must be a list in [ ]")
	}
	for at, item := range jsondoc.Items(list) {
		switch {
		case at == mostEntries:
			s.fault(item.Index, redact.Name(kind)+" is over permtui's limit of 5,000 entries")
			return
		case item.Type != gjson.String || strings.TrimSpace(item.Str) == "":
			s.fault(item.Index, "each entry of "+redact.Name(kind)+" must be text that is not empty")
		default:
			s.Lists[kind] = append(s.Lists[kind], settings.Entry{Text: item.Str, Offset: item.Index})
		}
	}
}
