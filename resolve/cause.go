package resolve

// A Cause is the step of Claude Code's chain that settles a call or a part of it.
type Cause uint8

// The causes. What each means for a call is in causeFacts.
const (
	AllowRule Cause = iota
	ReadOnly
	InsideRead
	OwnFolder // its memory, tasks and transcripts
	FreeTool
	DocsSite
	Assignment
	ByMode
	BySandbox
	HookAllows
	HostSyntax // it would run, but an SDK host must approve this syntax
	NoRule
	SkillGrants // using the skill changes what runs without asking
	Redirects
	Outside
	Unfollowed
	Unchecked
	Compound
	Background
	LeavesSandbox
	SkillAskRule // unlike other ask rules, it gives way to bypass
	PlanHolds
	Protected
	NetworkShare
	AskRule
	HookAsks
	NeedsPerson
	BlockedRead
	Critical
	DenyRule
	ToolRemoved
	Blocked
	HookDenies
)

// A lifter is the least that it takes to get a call past a cause.
type lifter uint8

const (
	nothingNeeded lifter = iota
	commandRule          // an allow for the command itself
	narrowRule           // an allow for its file, or for this very line
	wholeToolRule
	bypassMode
	person
	nothingLifts
)

var causeFacts = [...]struct {
	id       string
	liftedBy lifter
	// gravity says which cause speaks for a call that has several. Among those that run, a rule tells the most.
	gravity int
}{
	ByMode:        {"mode", nothingNeeded, 1},
	Assignment:    {"assignment", nothingNeeded, 2},
	DocsSite:      {"docs-site", nothingNeeded, 3},
	FreeTool:      {"free-tool", nothingNeeded, 4},
	OwnFolder:     {"own-folder", nothingNeeded, 5},
	InsideRead:    {"inside-read", nothingNeeded, 5},
	ReadOnly:      {"read-only", nothingNeeded, 6},
	AllowRule:     {"allow-rule", nothingNeeded, 7},
	BySandbox:     {"sandbox", nothingNeeded, 8},
	HookAllows:    {"hook-allows", nothingNeeded, 9},
	HostSyntax:    {"host-syntax", commandRule, 10},
	NoRule:        {"no-rule", commandRule, 11},
	SkillGrants:   {"skill-grants", commandRule, 11},
	Redirects:     {"redirect", narrowRule, 12},
	Outside:       {"outside", narrowRule, 13},
	Unfollowed:    {"unfollowed", wholeToolRule, 14},
	Unchecked:     {"unchecked", narrowRule, 15},
	Compound:      {"compound", wholeToolRule, 16},
	Background:    {"background", bypassMode, 20},
	LeavesSandbox: {"leaves-sandbox", bypassMode, 20},
	SkillAskRule:  {"ask-rule", bypassMode, 20},
	PlanHolds:     {"plan", bypassMode, 21},
	Protected:     {"protected-path", bypassMode, 22},
	NetworkShare:  {"network-share", bypassMode, 22},
	AskRule:       {"ask-rule", person, 30},
	HookAsks:      {"hook-asks", person, 30},
	NeedsPerson:   {"needs-person", person, 31},
	BlockedRead:   {"blocked-read", person, 32},
	Critical:      {"critical-removal", person, 33},
	DenyRule:      {"deny-rule", nothingLifts, 40},
	ToolRemoved:   {"tool-removed", nothingLifts, 41},
	Blocked:       {"blocked", nothingLifts, 42},
	HookDenies:    {"hook-denies", nothingLifts, 43},
}

// MarshalText writes the cause's id.
func (c Cause) MarshalText() ([]byte, error) { return []byte(causeFacts[c].id), nil }

func (c Cause) liftedBy() lifter { return causeFacts[c].liftedBy }

func (c Cause) gravity() int { return causeFacts[c].gravity }

func (c Cause) graverThan(other Cause) bool { return c.gravity() > other.gravity() }

// Runs reports whether the cause lets a call through.
func (c Cause) Runs() bool { return c.liftedBy() == nothingNeeded }

// Refuses reports whether the call is denied, whoever is there to ask.
func (c Cause) Refuses() bool { return c.liftedBy() == nothingLifts }

// HoldsInBypass reports whether the cause stops a call in every mode.
func (c Cause) HoldsInBypass() bool { return c.liftedBy() == person || c.Refuses() }

// OutranksAllows reports whether the cause stops a call whatever the allow list says.
func (c Cause) OutranksAllows() bool { return c.liftedBy() == bypassMode || c.HoldsInBypass() }

// YieldsToNarrowAllow reports whether an allow for less than the whole tool can lift the cause.
func (c Cause) YieldsToNarrowAllow() bool {
	return c.liftedBy() == commandRule || c.liftedBy() == narrowRule
}

// isFirm reports whether the cause stands even where the rest of the line cannot be analysed.
func (c Cause) isFirm() bool { return c == Protected || c.HoldsInBypass() }
