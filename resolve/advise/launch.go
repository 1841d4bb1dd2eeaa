package advise

import (
	"slices"
	"strings"

	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/hooks"
)

// ReplayCaveats names what else could change the fate of past calls in a run that nobody watches.
func ReplayCaveats(r *resolve.Resolution) (caveats []redact.Text) {
	if hasHeldAllows(r) && r.Stack.Site == nil {
		caveats = append(caveats, "The repository's own allow rules do not count, since the folder is not trusted.")
	}
	seesCalls := func(hook hooks.Hook) bool { return hook.Event == settings.BeforeCall && hook.Decides() }
	if slices.ContainsFunc(hooks.InEffect(r, resolve.Situation{}), seesCalls) {
		caveats = append(caveats, "permtui did not run your hooks, which could approve or deny more calls.")
	}
	return slices.Concat(SiteCaveats(r), caveats, unreadCaveats(r), ReleaseCaveats(r.Stack))
}

// SiteCaveats says which launch an answer is for, and what permtui could not make out of it. It is nil for none.
func SiteCaveats(r *resolve.Resolution) (caveats []redact.Text) {
	site := r.Stack.Site
	if site == nil {
		return nil
	}
	for _, doubt := range site.Doubts {
		where := r.Stack.Where(site.File, doubt.Offset)
		caveats = append(caveats, "This answer is not certain, because "+doubt.Text+" ("+where+").")
	}
	caveats = append(caveats, "This is the answer for "+site.Shown()+", from the repository's files alone.")
	if hasHeldAllows(r) {
		caveats = append(caveats, "A CI runner does not trust the folder, so the repository's own allow rules do not count.")
	}
	if r.Sandbox.Enabled.On {
		caveats = append(caveats, "It assumes that the sandbox can start there, which on Linux needs bubblewrap and socat.")
	}
	for _, loaded := range site.Loads {
		caveats = append(caveats, "This answer leaves out "+loaded.Text+".")
	}
	return caveats
}

// SiteRemedy says what to add to a launch's flags so that a call runs. It is empty where no allow rule helps.
func SiteRemedy(r *resolve.Resolution, call resolve.Call, verdict resolve.Verdict, in resolve.Situation) redact.Text {
	if verdict.Decision == resolve.Allow || !r.Stack.Site.Kind.IsUnattended() {
		return ""
	}
	rules := ProvenRemedy(r, call, in).Rules
	if rules == nil {
		return ""
	}
	return "To let it run, add " + redact.PartsOf(call.Subject)(strings.Join(rules, ", ")) + " to --allowedTools in " +
		r.Stack.Where(r.Stack.Site.File, r.Stack.Site.Offset) + "."
}
