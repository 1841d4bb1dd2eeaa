package project

import (
	"cmp"
	"context"

	"permtui/resolve"
	"permtui/resolve/hooks"
)

// RunHooks gives a call to the hooks that would see it, as Claude Code does, and returns the situation with their
// answers. It ends them when ctx is done.
func (s Source) RunHooks(
	ctx context.Context, r *resolve.Resolution, call resolve.Call, in resolve.Situation,
) (resolve.Situation, error) {
	err := cmp.Or(s.WhyNoHooks(), hooks.WhyOff(r))
	if err != nil {
		return in, err
	}
	for _, event := range hooks.Events {
		round := hooks.Due(r, event, call, in)
		in = round.Answered(s.Machine.RunAll(ctx, round.Jobs))
	}
	return in, nil
}

// WhyNoHooks says why this caller may not run hooks, or returns nil. With --settings, it could bring its own.
func (s Source) WhyNoHooks() error { return s.requirePerson("a hook can run any code") }
