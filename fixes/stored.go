package fixes

import (
	"regexp"
	"slices"
	"strings"

	"permtui/layers/redact"
)

// Marks and a team's accepted findings name a finding by words that are also shown. When those words change, the
// stored name must not, or the finding would come back.

// storedTags gives the stored names of findings that have only their tag to go by.
var storedTags = map[redact.Text]redact.Text{
	"CANNOT START": "FATAL",
	"NOT TRUSTED":  "HELD",
	"NOT ENABLED":  "NO SWITCH",
	"CHECK IS OFF": "UNGUARDED",
}

// storedJSONFaults pairs the shown and stored words for faults of syntax, which two checks quote.
var storedJSONFaults = []string{
	"text that is not valid JSON", "text that is not JSON",
	", perhaps after a missing bracket or quote", "; a bracket or quote may be missing before it",
	", perhaps because a quote inside a string lacks its backslash", "; a quote inside a string needs a backslash",
}

// storedWords pairs the words that a check shows with those that are stored. Of two that start alike, the longer one
// must come first.
var storedWords = map[CheckID]*strings.Replacer{
	"repo-grant": strings.NewReplacer(
		" (starts without asking)", " (with no question)",
		", with headers from ", ", after ",
	),
	"open-workflow": strings.NewReplacer("Bypass mode in ", "bypass mode in "),
	"agent-dropped": strings.NewReplacer(
		"it is a link, so copy the file here instead", "it is a link; copy the file here",
		"not_match disagrees with the pattern", "not_match does not hold",
		"a program's name, and absolute paths that end in that name", "a bare name, and whole paths that end in it",
		"it calls print, which Codex does not have", "Codex has no print",
		"a TOML syntax error, or a key that is given twice", "TOML that does not parse, or a key given twice",
	),
	"unmet-expectation": strings.NewReplacer(slices.Concat(storedJSONFaults, []string{
		"it must be an object in { }", "it must hold an object in { }",
		"it is not valid JSON, since it has ", "it is not JSON: ",
		"it is not valid JSON", "it is not JSON",
		"it needs a newer permtui, as this one stops at version ", "this release of permtui reads only versions up to ",
		" is in the file twice", " stands here twice",
	})...),
	"launch-fault": strings.NewReplacer(slices.Concat(storedJSONFaults, []string{
		" passes on to Claude Code", " passes on",
		"of the action, so use claude_args or settings", "of the action; claude_args and settings take its place",
		"below it, so move it to its own line", "below it; give it a line of its own",

		" do not load because of a mistake: ", " do not load, for ",
		"the wrong encoding, so save it as UTF-8", "an encoding that is not read; save it as UTF-8",
		"an object in { } at its top", "an object in { }",
		"a list of strings", "a list of texts",
		"a full URL, such as", "a whole address, such as",

		"permtui cannot read the file: ", "the file cannot be read: ",
		"it is outside the repository", "it lies outside the repository",
		"its symbolic links form a loop", "its links go round in a loop",
		"it is past permtui's limit of 200 starts of Claude Code, 1 MiB of arguments or 64 MiB once expanded",
		"it has over 200 launches or 1 MiB of arguments, or expands to over 64 MiB, which is past permtui's limit",

		"Bypass is not enabled in VS Code", "the extension's bypass switch is off",
		"the VS Code extension's setting", "the extension's setting",
		"VS Code falls back to Manual until Bypass is enabled there", "built-in default comes first",
		"start: auto mode is turned off", "start: built-in default comes first",
	})...),
}

// storedOrders has the names whose words were moved around a value.
var storedOrders = map[CheckID][]struct {
	shown  *regexp.Regexp
	stored string
}{
	"repo-grant": {{regexp.MustCompile(`^(\S+) \(points to (.*)\)$`), "$1 → $2"}},
	"unmet-expectation": {
		{regexp.MustCompile(`^(.*) is not one of its keys \((.*)\)$`), "there is no key $1; the lists are $2"},
	},
	"launch-fault": {
		{regexp.MustCompile(`: ([^:]+) comes first, even though its mode is ignored$`),
			": hidden by $1, even though that has no effect"},
	},
}

// storedName is the name under which the kind or an item of a check's finding is stored.
func (id CheckID) storedName(shown string) string {
	for _, order := range storedOrders[id] {
		shown = order.shown.ReplaceAllString(shown, order.stored)
	}
	if words := storedWords[id]; words != nil {
		return words.Replace(shown)
	}
	return shown
}
