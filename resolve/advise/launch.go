package advise

import (
	"slices"

	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/hooks"
)

// ReplayCaveats names what else could change the fate of past calls in a run that nobody watches.
func ReplayCaveats(r *resolve.Resolution) (caveats []redact.Text) {
	isHeld := func(allow *resolve.Rule) bool { return allow.Status == resolve.Held }
	if slices.ContainsFunc(r.Rules[settings.Allow], isHeld) {
		caveats = append(caveats, "The repository's own allow rules do not count, since the folder is not trusted.")
	}
	seesCalls := func(hook hooks.Hook) bool { return hook.Event == settings.BeforeCall && hook.Decides() }
	if slices.ContainsFunc(hooks.InEffect(r, resolve.Situation{}), seesCalls) {
		caveats = append(caveats, "Hooks were not run. They could approve or refuse more.")
	}
	return slices.Concat(caveats, unreadCaveats(r), ReleaseCaveats(r.Stack))
}
