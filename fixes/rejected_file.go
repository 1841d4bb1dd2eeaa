package fixes

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"permtui/layers"
	"permtui/layers/jsondoc"
	"permtui/resolve"
)

const fixRepair FixID = "repair"

var rejectedFile = Check{
	ID:    "rejected-file",
	Title: "A fault that switches a whole file off",
	Explanation: `Claude Code reads strict JSON. A comment, a trailing comma, an unknown mode or one value of the wrong type, even "model": 5, switches the whole file off, its deny rules included. So does a size over 2 MiB. With -p nothing tells you. A byte-order mark, CRLF, unknown keys and single bad rules do no harm.

Managed policy is different: a bad value is dropped or made strict, and bad syntax stops Claude Code from starting.

permtui repairs the file where only one reading is possible. Otherwise it gives the line, column and cause.`,
	Fixes: []FixID{fixRepair, FixRemove},
	find:  findRejectedFiles,
}

func findRejectedFiles(a *audit) {
	for _, f := range a.Stack.Files {
		if len(f.Faults) == 0 || f.Layer < layers.User && f.State == layers.Rejected && !f.Editor.Configured {
			continue
		}
		fault := f.Faults[0]
		_, repairable := repairs(f)
		if !repairable {
			fault = f.Faults[max(0, slices.IndexFunc(f.Faults, func(fault layers.Fault) bool { return fault.Key != nil && repairOf(f, fault) == nil }))]
			if fault.Key == nil {
				fault = f.Faults[len(f.Faults)-1]
			}
		}
		finding := Finding{Severity: Error, File: f, Offset: fault.Offset, Tag: "REJECTED", Message: rejection(f, fault)}
		if f.State == layers.Loaded || f.Layer < layers.User {
			finding.Severity = Warning
		}
		for _, r := range slices.Concat(a.Rules[layers.Deny], a.Rules[layers.Ask]) {
			if r.File == f && r.Status == resolve.Lost {
				finding.Items, finding.Exposes = append(finding.Items, Item{Rule: r, Why: "this " + r.List.String() + " is lost"}), true
			}
		}
		if n := len(finding.Items); n > 0 {
			finding.Message += fmt.Sprintf(" Its %s %s nothing.", Count(n, "deny or ask rule"), by(n, "protects", "protect"))
		}
		finding.Fixes, finding.Naming = rejectionFixes(f, fault, repairable)
		a.report(finding)
	}
}

func rejection(f *layers.File, fault layers.Fault) string {
	place := fmt.Sprintf("line %d, column %d", f.Line(fault.Offset), f.Column(fault.Offset))
	switch {
	case f.State == layers.Unreadable:
		return "permtui cannot read this file, so its answers may be wrong: " + fault.Cause + "."
	case f.State == layers.Loaded:
		return "Claude Code drops or tightens a value of this policy: " + fault.Cause + "."
	case f.Layer == layers.Managed:
		return "Claude Code does not start: this policy has " + fault.Cause + " (" + place + ")."
	case f.Layer < layers.User:
		return "The editor's settings do not parse: " + fault.Cause + " (" + place + ")."
	case fault.Size:
		return "Claude Code ignores this whole file: it has " + fault.Cause + "."
	case fault.Key != nil:
		return "Claude Code ignores this whole file: " + fault.Cause + " (" + place + ")."
	}
	return "Claude Code ignores this whole file: it has " + fault.Cause + " (" + place + ")."
}

func rejectionFixes(f *layers.File, fault layers.Fault, repairable bool) ([]Fix, Naming) {
	switch {
	case repairable:
		return []Fix{{ID: fixRepair, Label: "Repair it", Edit: func(p *Plan) { p.repair(f) }}}, Unnamed
	case dispensable(fault):
		return []Fix{{ID: FixRemove, Label: "Remove that value, so that the rest counts", Edit: func(p *Plan) {
			for _, fault := range f.Faults {
				if dispensable(fault) && repairOf(f, fault) == nil {
					p.delete(f, fault.Key)
				}
			}
			p.repair(f)
		}}}, ByCheck
	}
	return nil, Unnamed
}

// dispensable reports whether a wrong value may be removed: it holds nothing that was meant to protect.
func dispensable(fault layers.Fault) bool {
	return fault.Key != nil && fault.Key[0] != layers.KeyHooks && !slices.Contains([]string{"deny", "ask", layers.KeyPermissions}, fault.Key[len(fault.Key)-1])
}

// repairs reports whether the file's syntax, or else every wrong value, has one clear reading.
func repairs(f *layers.File) (mended string, repairable bool) {
	if f.State != layers.Rejected || f.Format != layers.ClaudeJSON {
		return "", false
	}
	if !f.Document().Exists() {
		_, mended = jsondoc.Diagnose(f.Source())
		return mended, mended != "" && !strings.Contains(mended, "\x00")
	}
	return "", !slices.ContainsFunc(f.Faults, func(fault layers.Fault) bool { return repairOf(f, fault) == nil })
}

// repair mends the syntax, and then the values that this brings to light.
func (p *Plan) repair(f *layers.File) {
	if mended, _ := repairs(p.current(f)); mended != "" {
		p.setText(f, mended)
	}
	f = p.current(f)
	for _, fault := range f.Faults {
		if repair := repairOf(f, fault); repair != nil {
			repair(p)
		}
	}
}

// repairOf returns the edit for a wrong value, or nil if its meaning is not clear.
func repairOf(f *layers.File, fault layers.Fault) func(*Plan) {
	if fault.Key == nil {
		return nil
	}
	value := jsondoc.Find(f.Document(), fault.Key...)
	switch raw := rightValue(value, fault); {
	case value.Type == gjson.Null, fault.Want == layers.LockShape && value.Type == gjson.False, fault.Want == layers.ModeShape && value.Raw == `""`:
		return func(p *Plan) { p.delete(f, fault.Key) }
	case raw != "":
		return func(p *Plan) { p.set(f, fault.Key, raw) }
	case fault.Want == layers.AnyShape && layers.HookListShape.Fits(value) && !jsondoc.Find(f.Document(), layers.KeyHooks, fault.Key[0]).Exists():
		return func(p *Plan) {
			p.set(f, []string{layers.KeyHooks, fault.Key[0]}, value.Raw)
			p.delete(f, fault.Key)
		}
	}
	return nil
}

// rightValue is the JSON that a wrong value clearly stands for, or empty.
func rightValue(value gjson.Result, fault layers.Fault) string {
	text := strings.ToLower(value.String())
	switch fault.Want {
	case layers.ModeShape:
		if mode := layers.GuessMode(value.Str); mode != layers.NoMode {
			return jsondoc.Quote(mode.Value())
		}
	case layers.LockShape:
		if slices.Contains([]string{"true", "disable", "disabled", "enforce"}, text) {
			return `"disable"`
		}
	case layers.ListShape, layers.TextListShape:
		if value.Type == gjson.String {
			return "[" + strings.Join(quoteAll(splitRules(value.Str)), ",") + "]"
		}
		if value.Raw == "{}" {
			return "[]"
		}
	case layers.BoolShape:
		if text == "true" || text == "false" {
			return text
		}
	case layers.CountShape:
		if n, err := strconv.Atoi(value.Str); err == nil && n > 0 {
			return strconv.Itoa(n)
		}
	case layers.CommandShape:
		if command := cmp.Or(value.Str, jsondoc.Find(value, "command").Str); command != "" && len(value.Map()) < 2 {
			return `{"type":"command","command":` + jsondoc.Quote(command) + `}`
		}
	case layers.ObjectShape:
		if fault.Key[0] == layers.KeyPermissions && layers.TextListShape.Fits(value) {
			return `{"allow":` + value.Raw + `}`
		}
	}
	return ""
}

// splitRules separates "Bash(a), Read(b)" at the commas outside parentheses.
func splitRules(text string) (rules []string) {
	depth := 0
	for piece := range strings.FieldsFuncSeq(text, func(r rune) bool {
		depth += strings.Count(string(r), "(") - strings.Count(string(r), ")")
		return r == ',' && depth == 0
	}) {
		rules = append(rules, strings.TrimSpace(piece))
	}
	return rules
}
