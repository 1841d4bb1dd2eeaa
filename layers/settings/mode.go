package settings

import (
	"slices"

	"permtui/layers/redact"
)

// A Mode is one of Claude Code's permission modes. The zero value is none.
type Mode uint8

// The modes.
const (
	NoMode Mode = iota
	Bypass
	Auto
	AcceptEdits
	Manual
	DontAsk
	Plan
)

// Modes lists every mode, loosest first.
var Modes = [...]Mode{Bypass, Auto, AcceptEdits, Manual, DontAsk, Plan}

var modeFacts = [...]struct {
	value string
	label string
	badge redact.Text
	// looserThan lists the modes that stop some call which this one lets further.
	// Plan and don't-ask each list the other: plan asks where don't-ask refuses.
	looserThan []Mode
}{
	NoMode:      {"unknown", "unknown", "", nil},
	Bypass:      {"bypassPermissions", "Bypass", "[BYPASS]", []Mode{Auto, AcceptEdits, Manual, DontAsk, Plan}},
	Auto:        {"auto", "Auto", "[AUTO]", []Mode{AcceptEdits, Manual, DontAsk, Plan}},
	AcceptEdits: {"acceptEdits", "Accept edits", "[AUTO-EDIT]", []Mode{Manual, DontAsk, Plan}},
	Manual:      {"default", "Manual", "[PROMPT]", []Mode{DontAsk, Plan}},
	DontAsk:     {"dontAsk", "Don't ask", "[DONT-ASK]", []Mode{Plan}},
	Plan:        {"plan", "Plan", "[PLAN]", []Mode{DontAsk}},
}

// ParseMode reads a mode as Claude Code spells it, and returns NoMode for anything else.
func ParseMode(value string) Mode {
	if value == "manual" {
		return Manual
	}
	for _, mode := range Modes {
		if mode.Value() == value {
			return mode
		}
	}
	return NoMode
}

// Value is the mode's spelling in a settings file.
func (m Mode) Value() string { return modeFacts[m].value }

// String is the mode's name for people.
func (m Mode) String() string { return modeFacts[m].label }

// Badge is the mode's mark in a status line.
func (m Mode) Badge() redact.Text { return modeFacts[m].badge }

// MarshalText writes the mode's Value.
func (m Mode) MarshalText() ([]byte, error) { return []byte(m.Value()), nil }

// UnmarshalText reads a mode's Value.
func (m *Mode) UnmarshalText(text []byte) error {
	*m = ParseMode(string(text))
	return nil
}

// Elevated reports whether the mode acts without asking.
func (m Mode) Elevated() bool { return m == Bypass || m == Auto }

// LooserThan reports whether m, whatever the rules, can run something that other would not.
func (m Mode) LooserThan(other Mode) bool { return slices.Contains(modeFacts[m].looserThan, other) }

// Next is the mode after m in [Modes], going round the end.
func (m Mode) Next() Mode { return Modes[(slices.Index(Modes[:], m)+1)%len(Modes)] }

// ModeValues lists what a mode can be set to, for people.
func ModeValues() redact.Text {
	return "default, acceptEdits, plan, auto, dontAsk or bypassPermissions"
}
