// Package checks holds every check, each complete in a file of its own: its explanation, its wizard topics,
// how it finds and what it offers. To add one, write its file and name it in [All].
package checks

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"permtui/fixes"
	"permtui/layers/settings"
)

// All lists every check. The order is the order of fixing: a file is
// repaired before its keys are moved, and rules are corrected before they are tidied.
func All() []*fixes.Check {
	return []*fixes.Check{
		&rejectedFile,
		&misplacedKey,
		&unloadedFile,
		&ignoredMode,
		&modeDisabled,
		&bypassRefused,
		&modeDrift,
		&editorIgnoredValue,
		&editorBypassSwitch,
		&surfaceDrift,
		&emptyAllowList,
		&staleSession,
		&sessionOverride,
		&untrustedFolder,
		&trackedLocalFile,
		&hiddenFromGit,
		&secretInRule,
		&committedSecret,
		&inertRule,
		&wrongAnchor,
		&lockedOut,
		&deadHook,
		&sandboxGap,
		&repoGrant,
		&unmetExpectation,
		&shadowedRule,
		&redundantRule,
		&leftoverRule,
		&otherShell,
		&leakyDeny,
		&broadAllow,
		&askInBypass,
		&launchFault,
		&openWorkflow,
		&askInWorkflow,
		&allowAsLimit,
		&agentRefuses,
		&agentDropped,
		&agentStrayKey,
		&agentUntrusted,
		&agentReplacedValue,
		&codexFullAccess,
		&codexRule,
		&kimiRule,
		&kimiGuardOff,
		&agentGap,
	}
}

// Lookup returns the check with an id.
func Lookup(id fixes.CheckID) (*fixes.Check, error) {
	var ids []string
	for _, check := range All() {
		if check.ID == id {
			return check, nil
		}
		ids = append(ids, string(check.ID))
	}
	if near := settings.Nearest(string(id), ids); near != "" {
		return nil, fmt.Errorf("there is no check %q. Did you mean %s?", id, near)
	}
	return nil, fmt.Errorf("there is no check %q. Run permtui explain to list them", id)
}

// ParseRequest reads CHECK or CHECK:FIX.
func ParseRequest(text string) (fixes.Request, error) {
	id, fix, _ := strings.Cut(text, ":")
	check, err := Lookup(fixes.CheckID(id))
	if err == nil && fix != "" && !slices.Contains(check.Fixes, fixes.FixID(fix)) {
		err = fmt.Errorf("%s has no fix called %q (its fixes: %s)", id, fix, cmp.Or(fixes.JoinIDs(check.Fixes), "none"))
	}
	return fixes.Request{Check: check, Fix: fixes.FixID(fix)}, err
}
