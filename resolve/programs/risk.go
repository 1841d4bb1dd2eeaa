// Package programs says what programs can do, and so what a call does and what a rule admits.
//
// It all rests on one table, programs.txt, and on the verbs in a name. Start with [OfRule] or [OfCommand].
// A risk is that of a program's everyday options, not of every way to abuse it.
// A program that is not in the table is [Unknown], never safe.
package programs

import (
	"math/bits"

	"permtui/layers/redact"
)

// A Risk is a set of things that a call can do.
type Risk uint16

// What a call can do.
const (
	Reads Risk = 1 << iota
	Writes
	Network
	RunsProject // the project's own scripts, tests and build
	Unknown
	Installs // fetches packages by name, and runs their code
	Publishes
	Destroys
	RunsAnything
)

// dangers are the risks that a person should look at first, unknown ones included.
const dangers = Unknown | Installs | Publishes | Destroys | RunsAnything

// riskNames are what one risk is called: in JSON and the table, in a column, and in a sentence.
type riskNames struct {
	risk             Risk
	id, label, words string
}

// risks names each risk, worst first.
var risks = []riskNames{
	{RunsAnything, "any-code", "any code", "runs any code"},
	{Destroys, "destroy", "destroys", "destroys data"},
	{Publishes, "publish", "publishes", "publishes or sends data"},
	{Installs, "install", "installs", "installs any package"},
	{Unknown, "unknown", "unknown", "has unknown effects"},
	{RunsProject, "project-code", "project code", "runs the project's code"},
	{Network, "network", "network", "uses the network"},
	{Writes, "write", "writes", "writes files"},
	{Reads, "read", "reads", "only reads"},
}

// Has reports whether the two have anything in common.
func (r Risk) Has(other Risk) bool { return r&other != 0 }

// Dangerous reports whether permtui must not recommend, or widen a rule to, what has this risk.
func (r Risk) Dangerous() bool { return r.Has(dangers) }

// IsKnownDanger is Dangerous, but not for a program that is merely unknown.
func (r Risk) IsKnownDanger() bool { return r.Has(dangers &^ Unknown) }

// Label is the worst of the set in a word or two. It is empty for the empty set.
func (r Risk) Label() redact.Text { return redact.Verbatim(r.worst().label) }

// Rank orders sets by the worst in each.
func (r Risk) Rank() int { return bits.Len16(uint16(r)) }

func (r Risk) worst() riskNames {
	for _, each := range risks {
		if r.Has(each.risk) {
			return each
		}
	}
	return riskNames{id: "none", words: "has no risk of its own"}
}

// String is the worst of the set, for people.
func (r Risk) String() string { return r.worst().words }

// MarshalText writes the id of the worst of the set.
func (r Risk) MarshalText() ([]byte, error) { return []byte(r.worst().id), nil }

// parseRisk reads one id, and returns 0 for anything else.
func parseRisk(id string) Risk {
	for _, each := range risks {
		if each.id == id {
			return each.risk
		}
	}
	return 0
}
