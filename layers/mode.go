package layers

// A Mode is one of Claude Code's permission modes. The zero value is none.
type Mode uint8

// The modes, loosest first.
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

var modeWords = [...]struct{ value, label, badge string }{
	NoMode:      {"unknown", "unknown", ""},
	Bypass:      {"bypassPermissions", "Bypass", "[BYPASS]"},
	Auto:        {"auto", "Auto", "[AUTO]"},
	AcceptEdits: {"acceptEdits", "Auto-edit", "[AUTO-EDIT]"},
	Manual:      {"default", "Manual", "[PROMPT]"},
	DontAsk:     {"dontAsk", "Don't ask", "[DONT-ASK]"},
	Plan:        {"plan", "Plan", "[PLAN]"},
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
func (m Mode) Value() string { return modeWords[m].value }

// String is the mode's name for people.
func (m Mode) String() string { return modeWords[m].label }

// Badge is the mode's mark in a status line.
func (m Mode) Badge() string { return modeWords[m].badge }

// MarshalText writes the mode's Value.
func (m Mode) MarshalText() ([]byte, error) { return []byte(m.Value()), nil }

// UnmarshalText reads a mode's Value.
func (m *Mode) UnmarshalText(text []byte) error {
	*m = ParseMode(string(text))
	return nil
}

// Elevated reports whether the mode acts without asking.
func (m Mode) Elevated() bool { return m == Bypass || m == Auto }

// LooserThan reports whether m can run something that other would not. Plan
// and don't-ask are each looser than the other: plan asks where don't-ask refuses.
func (m Mode) LooserThan(other Mode) bool {
	return m != NoMode && other != NoMode && (m < other || m == Plan && other == DontAsk)
}
