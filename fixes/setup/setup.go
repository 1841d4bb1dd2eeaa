// Package setup plans a whole configuration as one change: a mode, the sandbox, a tidy allow list and protection.
//
// It holds no advice of its own: packages tidy and protect supply that. Start with [NewPlanner].
package setup

import (
	"fmt"
	"slices"
	"strings"

	"permtui/fixes/plan"
	"permtui/fixes/protect"
	"permtui/fixes/tidy"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/session"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/history"
	"permtui/resolve/needs"
	"permtui/resolve/programs"
	"permtui/resolve/reach"
	"permtui/resolve/rule"
)

// A Name is one of the setups.
type Name uint8

// The setups.
const (
	NoName Name = iota
	Quiet
	Auto
	Careful
	Unattended
)

// Daily lists the setups for everyday work, and Names all of them.
var (
	Daily = []Name{Quiet, Auto, Careful}
	Names = []Name{Quiet, Auto, Careful, Unattended}
)

func (n Name) String() string { return [...]string{"", "quiet", "auto", "careful", "unattended"}[n] }

// MarshalText writes the setup's name.
func (n Name) MarshalText() ([]byte, error) { return []byte(n.String()), nil }

// ParseName reads a name as it is typed.
func ParseName(text string) (Name, error) {
	for _, name := range Names {
		if name.String() == text {
			return name, nil
		}
	}
	return NoName, fmt.Errorf("there is no setup %q. Choose quiet, auto, careful, unattended or skill", redact.Show(text))
}

// Summary says in one line how life is under the setup.
func (n Name) Summary() redact.Text {
	return [...]redact.Text{
		Quiet:      "Claude edits files and runs sandboxed commands without asking.",
		Auto:       "Auto mode's classifier decides on commands, which are sandboxed.",
		Careful:    "There is no sandbox. Rules allow this project's usual commands.",
		Unattended: "Claude never asks. Commands are sandboxed, and whatever would ask is denied.",
	}[n]
}

// A Request says which setup to plan.
type Request struct {
	Name Name
	// Team writes the shared rules and the expectations, and nothing personal.
	Team bool
	// Strict lets no command leave the sandbox, not even with a prompt.
	Strict bool
	// Choices and InsistsOnChoices are as in [protect.Request]. [AcceptEdits] is a choice too.
	Choices          map[string]bool
	InsistsOnChoices bool
}

// A Planner holds what all setups of one project start from.
type Planner struct {
	*resolve.Resolution
	Past  *session.History // never nil
	Today *history.Forecast

	base    *plan.Plan
	project *needs.Project
	// usual is all that a setup is scored on, and protected those of them that it protects.
	usual, protected []*reach.Target
	ownFolder        string
}

// NewPlanner reads the project once, as a plan leaves it. Every setup goes on from that plan.
// past may be nil. ownFolder is where permtui keeps its journal and consent.
func NewPlanner(base *plan.Plan, past *session.History, ownFolder string) *Planner {
	r := base.After()
	if past == nil {
		past = &session.History{}
	}
	s := &Planner{Resolution: r, Past: past, base: base, project: needs.Read(r), ownFolder: ownFolder}
	s.Today = history.ForecastOf(r, settings.NoMode, s.project, past)
	s.usual = reach.Usual(r, reach.FindSecrets(r, reach.Thorough))
	for _, name := range protectedTargets {
		s.protected = append(s.protected, s.targetsNamed(name)...)
	}
	return s
}

// A Setup is one request, planned and scored. If Plan.Err is set, it has nothing else.
type Setup struct {
	Request
	Plan *plan.Plan
	*protect.Outcome
	Exposure []Exposure
	// RulesBefore and RulesAfter count the personal allow rules.
	RulesBefore, RulesAfter int
	// OffersEdits says that accepting edits is the user's choice.
	OffersEdits bool
}

// Summary says how life is under the setup, as it was planned.
func (s *Setup) Summary() redact.Text {
	const asks = " Claude asks before it pushes, publishes or destroys data."
	switch {
	case s.Team && s.Name == Careful:
		return "For the whole team, deny rules protect the secrets." + asks
	case s.Team:
		return "For the whole team, commands run in a sandbox that hides the secrets." + asks
	case s.Name == Careful && s.Outcome != nil && s.Is.Sandbox.Runs():
		return "Rules allow this project's usual commands. Your sandbox stays on."
	}
	return s.Name.Summary()
}

// AcceptsEdits reports whether the setup starts in the mode that does.
func (s *Setup) AcceptsEdits() bool { return s.Is.Mode() == settings.AcceptEdits }

// Plan works out one setup.
func (s *Planner) Plan(request Request) *Setup {
	result := &Setup{Request: request, Plan: s.base.Clone()}
	p := result.Plan
	protection := s.protectionFor(request)
	p.Fail(s.whyImpossible(request))
	p.Do("", func(p *plan.Plan) { s.setModeAndSandbox(p, request, protection.Layer(p)) })
	if p.Err == nil && !request.Team && request.Name != Unattended {
		list := s.tidyList(p.After(), request.Name)
		result.RulesBefore, result.RulesAfter = list.Before, list.After()
		p.Do("", list.Edit)
	}
	p.Do("", func(p *plan.Plan) { s.protectPermtui(p, protection) })
	if p.Err != nil {
		return result
	}
	result.Outcome = protection.ApplyAfter(s.Resolution, s.Today, p, s.Past)
	p.Do("", s.dropShadowedAdditions)
	p.Titles = append(slices.Clone(s.base.Titles), request.title())
	if p.Err != nil {
		return result
	}
	result.Exposure = s.exposureOf(result.Is)
	result.OffersEdits = request.Name == Careful && !request.Team
	result.Costs = slices.Concat(s.brokenManifest(), s.remarks(request, p.After()), result.Costs)
	return result
}

// dropShadowedAdditions removes each new allow rule that one of the new ask rules overrides.
func (s *Planner) dropShadowedAdditions(p *plan.Plan) {
	after := p.After()
	had := settings.Texts(s.Stack.File(layers.Local).Rules[settings.Allow])
	p.RemoveRules(slices.DeleteFunc(slices.Clone(after.Rules[settings.Allow]), func(allow *resolve.Rule) bool {
		return allow.File != p.File(layers.Local) || slices.Contains(had, allow.Text) ||
			after.MatchingAll(allow, settings.Ask, func(*resolve.Rule) bool { return true }) == nil
	}))
}

func (r Request) title() redact.Text {
	if r.Team {
		return "Use the " + redact.Name(r.Name) + " setup for the team"
	}
	return "Use the " + redact.Name(r.Name) + " setup"
}

func (s *Planner) protectionFor(request Request) protect.Request {
	protection := protect.Request{
		Targets:          s.protected,
		In:               resolve.Situation{Surface: s.Surface},
		Team:             request.Team,
		Unattended:       request.Name == Unattended,
		Strict:           request.Strict || request.Name == Unattended,
		WithoutSandbox:   request.Name == Careful,
		IsForSetup:       true,
		Project:          s.project,
		Choices:          map[string]bool{},
		InsistsOnChoices: request.InsistsOnChoices,
	}
	for value, isTicked := range request.Choices {
		if value != AcceptEdits || request.Name != Careful {
			protection.Choices[value] = isTicked
		}
	}
	return protection
}

// gitCommands are part of all work. The sandbox does not approve a message with an = in it by itself.
var gitCommands = []string{"git add -A", "git commit -m 'Set a=1'"}

// tidyList lets tidy see the project's own commands beside the past ones, so that it is of use with no history.
func (s *Planner) tidyList(r *resolve.Resolution, name Name) *tidy.List {
	expected := slices.Clone(gitCommands)
	for _, command := range s.project.Commands {
		// A build often clears its own output first.
		destroys := command.Risk.Has(programs.Destroys) && !strings.Contains(command.Line, "build")
		if !destroys && !command.Risk.Has(programs.Publishes) {
			expected = append(expected, command.Line)
		}
	}
	list := tidy.DraftFor(r, s.Past, s.project, expected)
	// If the sandbox is switched off later, prompts must come back.
	list.Drop(func(old *resolve.Rule) bool {
		return allowsAllCommands(old) || name != Careful && rule.IsShell(old.Tool) && old.Risk().IsKnownDanger()
	})
	return list
}
