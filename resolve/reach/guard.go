package reach

import (
	"slices"

	"permtui/layers"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/rule"
	"permtui/resolve/spell"
)

// A Guard is a rule for a command or a tool, with a call that it is there to stop.
type Guard struct {
	List settings.List
	Rule string
	Call resolve.Call
}

// guardsFor returns a rule of a list for each spelling. One that may mean something else only gets an ask.
func guardsFor(forms []spell.Form, list settings.List) []Guard {
	guards := make([]Guard, len(forms))
	for i, form := range forms {
		guards[i] = Guard{list, rule.Format(rule.Bash, form.Spec), resolve.ShellCall(form.Example)}
		if !form.IsSure() {
			guards[i].List = settings.Ask
		}
	}
	return guards
}

// Missing returns the guards whose calls the rules do not stop yet, each counting those before it.
func Missing(r *resolve.Resolution, guards []Guard) (missing []Guard) {
	local := r.Stack.File(layers.Local).Gone()
	for _, guard := range guards {
		cause := r.Decide(guard.Call, resolve.Situation{Mode: settings.Manual}).Cause
		if cause.Refuses() || guard.List == settings.Ask && cause.HoldsInBypass() {
			continue
		}
		if !slices.ContainsFunc(missing, func(earlier Guard) bool { return earlier.Rule == guard.Rule }) {
			missing = append(missing, guard)
			r = r.Adding(guard.List, []*resolve.Rule{r.Draft(guard.Rule, guard.List, local)})
		}
	}
	return missing
}
