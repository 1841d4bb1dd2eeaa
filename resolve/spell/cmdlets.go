package spell

import (
	"regexp"
	"slices"
	"strings"

	"permtui/resolve/powershell"
	"permtui/resolve/programs"
)

// InCmdlets returns the PowerShell forms of what a rule's spec says in the words of Unix or cmd, as rm -rf *, del /s *
// and curl * do. It has none for a spec that names a file or an address.
func InCmdlets(spec string) (forms []Form) {
	words := strings.Fields(strings.ToLower(strings.TrimRight(spec, ":* ")))
	if len(words) == 0 {
		return nil
	}
	program, options := words[0], words[1:]
	isRemoval := powershell.Fold(program) == "remove-item"
	isDownload := slices.ContainsFunc(programs.Examples(programs.ToFetch), func(fetch programs.Example) bool {
		return strings.HasPrefix(fetch.Command, program+" ")
	})
	var examples []programs.Example
	switch {
	case program == "rm" && len(options) == 0:
		examples = []programs.Example{{Command: "Remove-Item notes.txt", Restriction: "Remove-Item *"}}
	case isRemoval && removesFolders(options):
		examples = programs.PowerShellExamples(programs.ToDestroy)
	case isDownload && len(options) == 0:
		examples = programs.PowerShellExamples(programs.ToFetch)
	}
	for _, example := range examples {
		line := strings.ReplaceAll(example.Command, "ADDRESS", "https://example.com")
		forms = append(forms, Form{line, example.Restriction, Common})
	}
	return forms
}

// These are the options of rm, and of cmd's del and rmdir, in lower case.
var (
	removalOption   = regexp.MustCompile(`^(-[dfirv]+|--[a-z-]+|(/[fqs])+)$`)
	recursiveOption = regexp.MustCompile(`^(-[dfiv]*r|--recursive|(/[fq])*/s)`)
)

// removesFolders reports whether words are all options, and one of them takes whole folders.
func removesFolders(words []string) bool {
	isOperand := func(word string) bool { return !removalOption.MatchString(word) }
	return !slices.ContainsFunc(words, isOperand) && slices.ContainsFunc(words, recursiveOption.MatchString)
}
