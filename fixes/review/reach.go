package review

import (
	"sync"

	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/reach"
)

// A ReachChange is a target whose level differs.
type ReachChange struct {
	Project       string
	Target        *reach.Target
	Mode          settings.Mode // afterwards
	Before, After reach.Level
	Route         *reach.Route // the plainest afterwards
}

// surfaces has first the one that starts in Manual when no mode is set, since rules show best there.
var surfaces = [...]resolve.Surface{resolve.Headless, resolve.Terminal}

// reachChanges tries the usual targets, and names the first surface on which each differs.
func (s *sides) reachChanges() (changes []ReachChange) {
	targets := reach.Usual(s.after.Resolution, reach.FindSecrets(s.after.Resolution, reach.Quick))
	was := reach.NewProber(s.before.Resolution, resolve.Situation{})
	is := reach.NewProber(s.after.Resolution, resolve.Situation{})
	var before [][len(surfaces)]reach.Level
	var probing sync.WaitGroup
	probing.Go(func() { before = levelsOf(was, targets) })
	after := levelsOf(is, targets)
	probing.Wait()
	for i, target := range targets {
		for at, surface := range surfaces {
			if before[i][at] != after[i][at] {
				there := is.On(surface)
				changes = append(changes, ReachChange{
					Project: s.after.Stack.Project,
					Target:  target,
					Mode:    there.Mode(),
					Before:  before[i][at],
					After:   after[i][at],
					Route:   there.Ask(target).Routes[0],
				})
				break
			}
		}
	}
	return changes
}

func levelsOf(p *reach.Prober, targets []*reach.Target) [][len(surfaces)]reach.Level {
	levels := make([][len(surfaces)]reach.Level, len(targets))
	for i, target := range targets {
		for at, surface := range surfaces {
			levels[i][at] = p.On(surface).Level(target)
		}
	}
	return levels
}
