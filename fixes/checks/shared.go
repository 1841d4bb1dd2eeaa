package checks

import (
	"iter"
	"slices"
	"strings"

	"permtui/fixes"
	"permtui/fixes/plan"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
)

// isWritten reports whether a rule stands in a loaded file, whether or not it can match.
// A file that is off only for its size counts too: tidying fixes that.
func isWritten(r *resolve.Rule) bool { return r.Status != resolve.Lost || r.File.OnlyTooLarge() }

// written yields the rules of some lists that isWritten accepts.
func written(a *fixes.Audit, lists ...settings.List) iter.Seq[*resolve.Rule] {
	return func(yield func(*resolve.Rule) bool) {
		for _, list := range lists {
			for _, r := range a.RulesToCheck(list) {
				if isWritten(r) && !yield(r) {
					return
				}
			}
		}
	}
}

// countsBeside returns a test for the rules that are read along with of.
func countsBeside(of *resolve.Rule) func(*resolve.Rule) bool {
	return func(other *resolve.Rule) bool {
		return other.File == of.File || other.Status == resolve.InEffect && other.File.Layer != layers.Flags
	}
}

// ifEditable returns the fixes only for a settings file that is the user's or the team's.
func ifEditable(f *layers.File, offered ...fixes.Fix) []fixes.Fix {
	if !plan.Editable(f) {
		return nil
	}
	return offered
}

// optInForWiderFile keeps a wider file from being changed by default because of a narrower one:
// the team's file for a personal one, or the user's file for one project.
func optInForWiderFile(changed, because *layers.File) fixes.OptIn {
	isOwnLocal := changed.Layer == layers.Local && !changed.Tracked
	yieldsToPolicy := changed.Layer == layers.User && because.Layer == layers.Managed
	if changed == because || isOwnLocal || yieldsToPolicy {
		return fixes.Automatic
	}
	return fixes.NeedsFixName
}

const (
	moveToUserLabel = "Move it to your user settings (all projects)"
	keepAskingLabel = "Start in Manual, so that Claude keeps asking"
)

func removeKeyFix(f *layers.File, key []string) fixes.Fix {
	return fixes.Fix{ID: fixes.FixRemove, Label: "Remove it", Edit: func(p *plan.Plan) { p.Delete(f, key) }}
}

func advice(label, text, command redact.Text) fixes.Fix {
	return fixes.Fix{ID: fixes.FixAdvice, Label: label, Advice: text, Command: command}
}

// These narrow a topic to some of a check's findings.

func isNote(f *fixes.Finding) bool { return f.Severity == fixes.Note }

func isWarningOrError(f *fixes.Finding) bool { return f.Severity != fixes.Note }

func exposes(f *fixes.Finding) bool { return f.Exposes }

func isAboutMode(f *fixes.Finding) bool { return f.AboutMode }

func hasAllowRules(f *fixes.Finding) bool {
	return slices.ContainsFunc(f.Items,
		func(item fixes.Item) bool { return item.Rule != nil && item.Rule.List == settings.Allow })
}

// breaksAllows reports whether an allow rule that was meant to end a prompt does not.
func breaksAllows(f *fixes.Finding) bool { return hasAllowRules(f) && !isNote(f) }

// mayHaveAllowed leaves out a finding that is about restrictions alone.
func mayHaveAllowed(f *fixes.Finding) bool { return hasAllowRules(f) || !f.Exposes }

// isComment knows the keys that people add to explain the others.
func isComment(key string) bool {
	words := []string{"description", "note", "notes", "reason", "doc", "docs", "version"}
	return strings.HasPrefix(key, "$") || strings.HasPrefix(key, "//") ||
		strings.Contains(strings.ToLower(key), "comment") ||
		slices.Contains(words, strings.ToLower(key))
}
