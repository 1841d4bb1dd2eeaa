package fixes

import (
	"strings"

	"permtui/layers/redact"
)

// Marks and a team's accepted findings name a finding by words that are also shown. When those words change, the
// stored name must not, or the finding would come back.

// storedTags gives the stored names of findings that have only their tag to go by.
var storedTags = map[redact.Text]redact.Text{
	"CANNOT START": "FATAL",
	"NOT TRUSTED":  "HELD",
	"CHECK IS OFF": "UNGUARDED",
}

// storedWords pairs the words that a check shows with those that are stored.
var storedWords = map[CheckID]*strings.Replacer{
	"repo-grant":    strings.NewReplacer(" (starts without asking)", " (with no question)"),
	"open-workflow": strings.NewReplacer("Bypass mode in ", "bypass mode in "),
	"launch-fault": strings.NewReplacer(
		" passes on to Claude Code", " passes on",
		" do not load because of a mistake: ", " do not load, for ",
		"of the action, so use claude_args or settings", "of the action; claude_args and settings take its place",
		"below it, so move it to its own line", "below it; give it a line of its own",
		"it is past permtui's limit of 200 starts of Claude Code, 1 MiB of arguments or 64 MiB once expanded",
		"it has over 200 launches or 1 MiB of arguments, or expands to over 64 MiB, which is past permtui's limit",
	),
}

// storedName is the name under which the kind or an item of a check's finding is stored.
func (id CheckID) storedName(shown string) string {
	if variable, host, redirects := strings.Cut(shown, " (points to "); redirects && id == "repo-grant" {
		return variable + " → " + strings.TrimSuffix(host, ")")
	}
	if words := storedWords[id]; words != nil {
		return words.Replace(shown)
	}
	return shown
}
