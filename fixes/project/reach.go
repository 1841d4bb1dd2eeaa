package project

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/history"
	"permtui/resolve/programs"
	"permtui/resolve/reach"
)

// A Reach is the answers for some targets.
type Reach struct {
	Prober  *reach.Prober
	Answers []*reach.Answer
	// ByMode has each answer's level in every mode. It is nil in a summary, and where hooks were run.
	ByMode     [][len(settings.Modes)]reach.Level
	IsSummary  bool // of the usual targets
	IsCutShort bool // not every folder was searched for files

	// Unasked holds what ran without asking in the latest conversations, of which PastConversations were read.
	Unasked           []*history.Unasked
	PastConversations int
}

// AddLatestHistory looks for the routes that were really taken. A workflow or a container has no past here.
func (s Source) AddLatestHistory(found *Reach) {
	if r := found.Prober.Resolution; r.Stack.Consent.Conversations && r.Stack.Site == nil {
		past := s.LatestHistory(r)
		found.Unasked, found.PastConversations = history.UnaskedIn(r.ForReplay(), past), past.Conversations
	}
}

// UsualReach answers for the usual targets, in one mode.
func UsualReach(prober *reach.Prober) *Reach {
	r := prober.Resolution
	secrets := reach.FindSecrets(r, reach.Thorough)
	secrets.Targets = reach.WithoutStandIn(secrets.Targets)
	found := askAll(prober, reach.Usual(r, secrets))
	found.IsSummary = true
	found.IsCutShort = found.IsCutShort || secrets.IsCutShort
	return found
}

// ReachOf answers for some targets, in every mode. Hooks take too long for that.
func ReachOf(prober *reach.Prober, targets []*reach.Target) *Reach {
	found := askAll(prober, targets)
	if prober.RunsHooks() {
		return found
	}
	for _, target := range targets {
		found.ByMode = append(found.ByMode, found.Prober.InEveryMode(target))
	}
	return found
}

// HookRunner is [Source.RunHooks] for a prober. It gives the hooks each call once, and none after ctx is done.
func (s Source) HookRunner(ctx context.Context) reach.HookRunner {
	type question struct {
		call resolve.Call
		in   resolve.Situation
	}
	var mutex sync.Mutex // hooks expect one call at a time
	heard := map[question]resolve.Situation{}
	return func(r *resolve.Resolution, call resolve.Call, in resolve.Situation) resolve.Situation {
		mutex.Lock()
		defer mutex.Unlock()
		if ctx.Err() != nil {
			return in
		}
		asked := question{call, in}
		if _, isKnown := heard[asked]; !isKnown {
			heard[asked], _ = s.RunHooks(ctx, r, call, in) // where hooks may not run, they stay without an answer
		}
		return heard[asked]
	}
}

func askAll(prober *reach.Prober, targets []*reach.Target) *Reach {
	isCutShort := func(target *reach.Target) bool { return target.Files != nil && target.Files.IsCutShort }
	return &Reach{Prober: prober, Answers: prober.AskAll(targets), IsCutShort: slices.ContainsFunc(targets, isCutShort)}
}

// ParseTargets reads targets as the user typed them.
func ParseTargets(r *resolve.Resolution, typed []string) (targets []*reach.Target, err error) {
	for i, text := range typed {
		if i+1 < len(typed) && isSplitCommand(r, text, typed[i+1]) {
			return nil, fmt.Errorf("put a command in quotes, as in '%s'", redact.ShowWords(typed[i:]...))
		}
		parsed, err := reach.Parse(r, text)
		if err != nil {
			return nil, err
		}
		targets = append(targets, parsed...)
	}
	return targets, nil
}

// isSplitCommand finds "git push" without its quotes, which would else stand for all of git.
func isSplitCommand(r *resolve.Resolution, first, second string) bool {
	isLoneWord := func(text string) bool {
		return !strings.ContainsAny(text, " (./*") && r.Stack.Disk.Stat(r.Absolute(r.Stack.Project, text)) == nil
	}
	return isLoneWord(first) && programs.Knows(first) && isLoneWord(second) && !programs.Knows(second)
}
