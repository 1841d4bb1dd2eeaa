package advise

import (
	"cmp"
	"iter"
	"strings"

	"permtui/layers"
	"permtui/layers/redact"
	"permtui/resolve"
	"permtui/resolve/shell"
)

// NearMiss names an allow rule that almost matches a part, and what keeps it from matching.
// show is [redact.PartsOf] the whole call.
func NearMiss(
	r *resolve.Resolution,
	part resolve.Part,
	in resolve.Situation,
	show func(string) redact.Text,
) redact.Text {
	if part.Cause.Runs() || part.Cause.HoldsInBypass() {
		return ""
	}
	if in.Skill != nil {
		r = r.InSkill(in.Skill)
	}
	forms := []string{part.Text}
	if part.Shell == resolve.BashTool {
		forms = part.Program.AllowForms()
	}
	if near := r.AllowWrittenFor(part.Shell, forms...); near != nil {
		return CiteFor(r, show, near) + whyItDoesNotCount(r, near, in)
	}
	for shorter, removed := range shortenings(part.Program) {
		if near := r.AllowWrittenFor(part.Shell, shorter); near != nil {
			return CiteFor(r, show, near) + " would match without " + show(cmp.Or(removed, "what surrounds the command"))
		}
	}
	if near := r.AllowWrittenFor(part.Shell.Other(), part.Text); near != nil {
		return CiteFor(r, show, near) + " is for the other shell"
	}
	return ""
}

func whyItDoesNotCount(r *resolve.Resolution, matching *resolve.Rule, in resolve.Situation) redact.Text {
	switch {
	case matching.Status == resolve.Lost:
		return " would match, but Claude Code rejects that file"
	case matching.Status == resolve.Held:
		return " would match, but it does not count until you trust this folder"
	case matching.Status == resolve.PolicyOnly:
		return " would match, but managed settings allow only their own rules"
	case matching.Status != resolve.InEffect:
		return " would match, but it has no effect"
	case !r.InForce(matching, in) && matching.File.Format == layers.Markdown:
		return " matches, but Auto and Plan ignore a skill's rules for commands"
	case !r.InForce(matching, in):
		return " matches, but auto mode ignores it because it is too broad"
	}
	return " matches, but does not override this check"
}

// shortenings yields a command with ever more of it taken away, and what was taken.
func shortenings(command *shell.Command) iter.Seq2[string, string] {
	const mostWords = 12
	return func(yield func(shorter, removed string) bool) {
		bare, removed := command.Bare()
		if !yield(bare, removed) {
			return
		}
		words := strings.SplitN(bare, " ", mostWords)
		for n := len(words) - 1; n > 0; n-- {
			rest := strings.Join(words[n:], " ")
			if !yield(strings.Join(words[:n], " "), rest) {
				return
			}
			// Options before the subcommand, as in git -C src status.
			startsWithOption := n > 1 && strings.HasPrefix(words[1], "-")
			if startsWithOption && !yield(words[0]+" "+rest, strings.Join(words[1:n], " ")) {
				return
			}
		}
	}
}
