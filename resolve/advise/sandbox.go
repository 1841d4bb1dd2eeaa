package advise

import (
	"slices"

	"permtui/layers/redact"
	"permtui/resolve"
	"permtui/resolve/rule"
	"permtui/resolve/shell"
)

// sandboxCaveats says what the sandbox does to a command beyond the decision on it.
func sandboxCaveats(r *resolve.Resolution, call resolve.Call, verdict resolve.Verdict) (caveats []string) {
	show := redact.PartsOf(call.Subject)
	switch {
	case verdict.Parts == nil || call.Tool == rule.PowerShell || verdict.Cause.Refuses() || !r.Sandbox.Enabled.On:
		return nil
	case r.Sandbox.Obstacle != "":
		return []string{"The sandbox is switched on, but cannot start here: " + r.Sandbox.Obstacle + "."}
	case verdict.Placement == resolve.Excluded:
		return []string{"excludedCommands takes it out of the sandbox."}
	case verdict.Placement != resolve.Sandboxed:
		return nil
	}
	if verdict.NotContained != "" && verdict.Decision != resolve.Allow {
		caveats = append(caveats, "The sandbox's auto-allow passes it by: "+show(verdict.NotContained)+".")
	}
	return append(caveats, filesOutOfReach(r, verdict.Parts, show)...)
}

// filesOutOfReach names the first few files of a line that the sandbox keeps it from.
func filesOutOfReach(r *resolve.Resolution, parts []resolve.Part, show func(string) string) (caveats []string) {
	const most = 3
	for _, part := range parts {
		if how, _ := part.Command.Move(); how != shell.Stays {
			break // what the later names mean is not sure
		}
		for _, operand := range part.Command.FilesUsed() {
			if len(caveats) == most {
				return caveats
			}
			if caveat := outOfReach(r, operand, show); caveat != "" && !slices.Contains(caveats, caveat) {
				caveats = append(caveats, caveat)
			}
		}
	}
	return caveats
}

func outOfReach(r *resolve.Resolution, operand shell.Operand, show func(string) string) string {
	if operand.Unknown || operand.Glob {
		return ""
	}
	p := r.Absolute(r.Stack.Project, operand.Value)
	verb := "read "
	by, stops := r.SandboxHides(p)
	if operand.Use&shell.Changes != 0 {
		verb = "change "
		by, stops = r.SandboxStopsWrite(p)
	}
	if !stops {
		return ""
	}
	caveat := "In the sandbox it cannot " + verb + show(r.Stack.Short(p))
	if by != nil && by.File != nil {
		caveat += " (" + r.Stack.Where(by.File, by.Offset) + ")"
	}
	return caveat + "."
}
