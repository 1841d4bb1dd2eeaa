// Package guess works out what an author meant by a rule, key, path or value that does not work.
//
// All of it is guesswork about intent. What a rule matches, before or after, only the engine says.
// Start with [Mistake] for a rule, [Intent] for a key and [RightValue] for a value.
package guess

import (
	"regexp"
	"sync"

	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/advise"
)

// Mistake says why a rule misses what its author meant, and the rules that would not.
func Mistake(r *resolve.Resolution, of *resolve.Rule) (why redact.Text, meant []string) {
	why, meant = WhyRuleFails(r, of)
	if why == "" {
		return WhyPathIsWrong(r, of)
	}
	return why, meant
}

// MissedRestriction names a deny or ask rule that was meant to stop a call but does not, and why.
// It is empty if there is none.
func MissedRestriction(r *resolve.Resolution, call resolve.Call, in resolve.Situation) redact.Text {
	for _, list := range settings.Restrictions {
		var drafts []*resolve.Rule
		reasons := map[*resolve.Rule]redact.Text{}
		for _, restriction := range r.Rules[list] {
			why := redact.Text("Claude Code ignores that whole file")
			meant := one(restriction.Text)
			if restriction.Status != resolve.Lost {
				why, meant = Mistake(r, restriction)
			}
			for _, text := range meant {
				draft := r.Draft(text, list, restriction.File)
				drafts = append(drafts, draft)
				reasons[draft] = redact.Name(list) + " rule " + advise.Cite(r, restriction) + " was meant to stop this, but " + why
			}
		}
		if drafts != nil {
			if reason := reasons[r.Adding(list, drafts).Decide(call, in).Rule]; reason != "" {
				return "The " + reason + "."
			}
		}
	}
	return ""
}

func one(text string) []string { return []string{text} }

// pattern compiles a regular expression when it is first used, since most runs need none of them.
func pattern(text string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(text) })
}
