package programs

import (
	"slices"
	"strings"
)

// Abilities are a set of things that some argument can make a program do.
type Abilities uint16

// The abilities. programs.txt explains each.
const (
	RunAnyCode Abilities = 1 << iota
	RunProjectCode
	ReadFile     // shows or copies what a file holds
	ReadHistory  // shows what git has stored of a file
	ShowSecret   // shows a credential or the environment, from no file that the command names
	WriteFile    // or deletes one
	WriteTracked // changes files that git tracks, and no others
	SendData
	Push
	Publish
	Destroy
	ChangeSettings // Claude Code's
)

// abilityIDs are the names in the table, in the order of the constants.
var abilityIDs = []string{
	"any-code", "project-code", "read", "history", "secret", "write", "tracked", "send", "push", "publish", "destroy",
	"settings",
}

// Has reports whether the two have anything in common.
func (a Abilities) Has(other Abilities) bool { return a&other != 0 }

// String lists the names that the table uses.
func (a Abilities) String() string {
	var ids []string
	for i, id := range abilityIDs {
		if a.Has(1 << i) {
			ids = append(ids, id)
		}
	}
	return strings.Join(ids, " ")
}

// parseAbility reads one name, and returns 0 for anything else.
func parseAbility(id string) Abilities {
	if at := slices.Index(abilityIDs, id); at >= 0 {
		return 1 << at
	}
	return 0
}

// A Worst is the most that the commands of a rule can do. The zero value is harmless.
type Worst struct {
	// Can is what they can do, to a file or host of Claude's choice. Running code stands for all that code can do:
	// the other abilities are then not listed in full.
	Can Abilities
	// Fixed is ReadFile, WriteFile and SendData where Claude has no choice: the files and hosts are those that the
	// rule's own words name, or the program's usual ones, such as git's index.
	Fixed Abilities
	// Doubt is a clause that says why the table does not vouch for the rule, such as "permtui does not know mytool".
	// It quotes the rule, so mask it. With a doubt, the commands may do more than Can says.
	Doubt string
	// IsScript says that the doubt is about a script of the project.
	IsScript bool
}

// IsVouchedFor reports whether the commands can do nothing but what Can and Fixed say.
func (w Worst) IsVouchedFor() bool { return w.Doubt == "" }

// and joins two, and keeps the first doubt.
func (w Worst) and(other Worst) Worst {
	w.Can |= other.Can
	w.Fixed |= other.Fixed
	if w.Doubt == "" {
		w.Doubt, w.IsScript = other.Doubt, other.IsScript
	}
	return w
}
