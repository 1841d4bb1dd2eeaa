// Package fixes finds the settings that do not do what their author thinks, and mends them.
//
// A [Check] yields each [Finding] with its fixes. A fix edits a [Plan], which
// exists only in memory: the plan is resolved again to show its effects, and
// only package store writes it.
package fixes

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"permtui/layers"
	"permtui/layers/redact"
	"permtui/resolve"
	"permtui/resolve/risk"
)

// A CheckID is a check's public name.
type CheckID string

// A Check looks for one kind of fault.
type Check struct {
	ID          CheckID
	Title       string
	Explanation string  // paragraphs, for permtui explain and the docs
	Fixes       []FixID // every edit that it may offer
	find        func(*audit)
}

// Checks lists every check. The order is the order of fixing: a file is
// repaired before its keys are moved, and rules are corrected before they are tidied.
func Checks() []*Check {
	return []*Check{
		&rejectedFile, &misplacedKey, &unloadedFile,
		&ignoredMode, &modeDisabled, &modeDrift, &editorIgnoredValue, &editorBypassSwitch, &surfaceDrift, &emptyAllowList,
		&staleSession, &sessionOverride, &untrustedFolder, &trackedLocalFile,
		&secretInRule, &inertRule, &wrongAnchor, &shadowedRule, &redundantRule, &leftoverRule, &leakyDeny, &broadAllow,
		&agentRefuses, &agentStrayKey, &agentUntrusted, &agentReplacedValue, &codexFullAccess, &kimiRule,
	}
}

// Lookup returns the check with an id.
func Lookup(id CheckID) (*Check, error) {
	var ids []string
	for _, check := range Checks() {
		if ids = append(ids, string(check.ID)); check.ID == id {
			return check, nil
		}
	}
	if near := layers.Nearest(string(id), ids); near != "" {
		return nil, fmt.Errorf("there is no check %q; did you mean %s?", id, near)
	}
	return nil, fmt.Errorf("there is no check %q; permtui explain lists them", id)
}

// A Severity says how much a finding matters.
type Severity uint8

// The severities, least first.
const (
	Note Severity = iota
	Warning
	Error
)

func (s Severity) String() string { return [...]string{"note", "warning", "error"}[s] }

// MarshalText writes the severity's name.
func (s Severity) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// A Naming says what the user must name for a finding's first fix to be taken.
type Naming uint8

// What must be named.
const (
	Unnamed Naming = iota // nothing, if the fix also passes the tests of [Default]
	ByCheck               // the check: the fix rests on a guess, or is a matter of taste
	ByFix                 // the fix itself: it drops a guard, or changes what other places rely on
)

// A Finding is one fault, or several of one kind in one file. Its texts are ready for display.
type Finding struct {
	Check    CheckID
	Severity Severity
	File     *layers.File
	Offset   int
	Tag      string // one word for a list, such as IGNORED
	Message  string // what happens, and why
	Items    []Item
	Fixes    []Fix
	Naming   Naming
	// Exposes marks a deny or ask that does not protect.
	Exposes bool

	aboutMode bool
	kind      string // tells a check's findings in one file apart
	// formerKinds are other kinds under which a mark may have been stored for this finding.
	formerKinds []string
	// formerParts are the kinds of findings that this one gathers, each of which may have been marked alone.
	formerParts []string
}

// An Item is one rule or directory of a finding.
type Item struct {
	Rule     *resolve.Rule // nil for a directory
	Dir      *resolve.Directory
	Because  *resolve.Rule // the rule that covers or beats it
	Why      string
	Rewrites []string
	Evidence string // a call that shows it, and what becomes of that call; ready for display
}

func (item *Item) entry() *layers.Entry {
	if item.Rule == nil {
		return &item.Dir.Entry
	}
	return item.Rule.Entry
}

// Offset is the item's place in the finding's file.
func (item *Item) Offset() int { return item.entry().Offset }

// Shown is the item's text, ready for display.
func (item *Item) Shown() string {
	if item.Rule == nil {
		return redact.Show(item.Dir.Entry.Text)
	}
	return item.Rule.Shown()
}

// Detail says what is wrong with the item, ready for display.
func (item *Item) Detail(r *resolve.Resolution) string {
	detail := item.Why
	if item.Because != nil {
		detail += " " + r.Cite(item.Because)
	}
	show := redact.PartsOf(item.entry().Text)
	if item.Evidence != "" && detail != "" {
		detail += "; "
	}
	if item.Evidence != "" {
		detail += show(item.Evidence)
	}
	if item.Rewrites != nil {
		detail += " → " + show(strings.Join(item.Rewrites, ", "))
	}
	return strings.TrimSpace(detail)
}

// A FixID is a fix's public name within its check.
type FixID string

// The fixes that several checks offer.
const (
	FixRemove  FixID = "remove"
	FixRewrite FixID = "rewrite"
	FixAdd     FixID = "add"
	FixMove    FixID = "move"
	FixMerge   FixID = "merge"
	FixAdvice  FixID = "how"
)

// A Fix is one way to deal with a finding: an edit, or advice where no file can help.
type Fix struct {
	ID      FixID
	Label   string
	Edit    func(*Plan) // nil for advice
	Advice  string
	Command string    // for the user to run
	Risk    risk.Risk // of the allow rules that end a prompt
}

func advice(label, text, command string) Fix {
	return Fix{ID: FixAdvice, Label: label, Advice: text, Command: command}
}

// Line is the finding's line in its file.
func (f *Finding) Line() int { return f.File.Line(f.Offset) }

// Fix returns the fix with an id, or the first edit if id is empty.
func (f *Finding) Fix(id FixID) (Fix, bool) {
	at := slices.IndexFunc(f.Fixes, func(fix Fix) bool { return fix.Edit != nil && (id == "" || fix.ID == id) })
	if at < 0 {
		return Fix{}, false
	}
	return f.Fixes[at], true
}

// AboutConversation reports whether the finding is about layer 6 rather than about its file.
func (f *Finding) AboutConversation() bool {
	return f.Check == staleSession.ID || f.Check == sessionOverride.ID
}

// Key names the finding across reloads and fixes.
func (f *Finding) Key() string { return string(f.Check) + " " + f.File.Path + " " + f.kind }

// An audit is one run of some checks over a resolution.
type audit struct {
	*resolve.Resolution
	findings []*Finding
	check    CheckID
	trial    *resolve.Trial // each check has its own
}

func (a *audit) report(finding Finding) {
	finding.Check = a.check
	if finding.Exposes {
		finding.Severity = Error
	}
	if !editable(finding.File) {
		finding.Fixes = slices.DeleteFunc(finding.Fixes, func(fix Fix) bool { return fix.Edit != nil })
	}
	a.findings = append(a.findings, &finding)
}

// editable reports whether fixes are offered for f: policy and flags are not the user's files to edit.
func editable(f *layers.File) bool { return f.Layer != layers.Managed && f.Layer != layers.Flags }

// Find runs the checks, or all of them if none is given, and returns the findings, worst first.
func Find(r *resolve.Resolution, checks ...*Check) []*Finding {
	if checks == nil {
		checks = Checks()
	}
	findings := findInOrder(r, checks)
	slices.SortStableFunc(findings, func(x, y *Finding) int {
		return cmp.Or(cmp.Compare(y.Severity, x.Severity), compareTrueFirst(x.Exposes, y.Exposes))
	})
	return findings
}

// findInOrder returns the findings in the order of the checks.
func findInOrder(r *resolve.Resolution, checks []*Check) []*Finding {
	audits := make([]audit, len(checks))
	var running sync.WaitGroup
	for i, check := range checks {
		audits[i] = audit{Resolution: r, check: check.ID, trial: r.NewTrial()}
		if len(r.Rules[layers.Allow]) >= manyRules {
			running.Go(func() { check.find(&audits[i]) })
		} else {
			check.find(&audits[i])
		}
	}
	running.Wait()
	var findings []*Finding
	for _, a := range audits {
		findings = append(findings, a.findings...)
	}
	return findings
}

// manyRules is where running the checks side by side repays starting a thread.
const manyRules = 500

func compareTrueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

// namingAcross keeps a wider file from being changed by default because of a narrower one:
// the team's file for a personal one, or the user's file for one project.
func namingAcross(changed, because *layers.File) Naming {
	if changed == because || changed.Layer == layers.Local && !changed.Tracked || changed.Layer == layers.User && because.Layer == layers.Managed {
		return Unnamed
	}
	return ByFix
}

// Count writes a number with its noun, as in "1 rule" or "1,240 rules".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Number(n) + " " + noun
}

// Number writes n with thousands separators.
func Number(n int) string {
	if n < 1000 {
		return fmt.Sprint(n)
	}
	return fmt.Sprintf("%s,%03d", Number(n/1000), n%1000)
}

// by chooses the words that agree with n.
func by(n int, one, many string) string {
	if n == 1 {
		return one
	}
	return many
}
