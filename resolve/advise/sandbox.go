package advise

import (
	"slices"
	"strings"

	"permtui/layers/host"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/rule"
	"permtui/resolve/sandbox"
	"permtui/resolve/shell"
)

// sandboxCaveats says what the sandbox does to a command beyond the decision on it.
func sandboxCaveats(
	r *resolve.Resolution,
	call resolve.Call,
	verdict resolve.Verdict,
	in resolve.Situation,
) (caveats []redact.Text) {
	show := redact.PartsOf(call.Subject)
	switch {
	case verdict.Parts == nil || call.Tool == rule.PowerShell || verdict.Cause.Refuses() || !r.Sandbox.Enabled.On:
		return nil
	case r.Sandbox.Obstacle != "":
		return []redact.Text{"The sandbox is switched on, but cannot start here: " + r.Sandbox.Obstacle + "."}
	case verdict.Placement == resolve.Excluded:
		return []redact.Text{"It runs outside the sandbox, because it is listed in excludedCommands."}
	case verdict.Placement != resolve.Sandboxed:
		return nil
	}
	if verdict.NotContained != "" && verdict.Decision != resolve.Allow {
		caveats = append(caveats, "The sandbox's auto-allow does not approve it: "+show(verdict.NotContained)+".")
	}
	if verdict.Decision == resolve.Ask && !r.Sandbox.AutoAllow.On && !verdict.Cause.HoldsInBypass() {
		caveats = append(caveats, "The sandbox's auto-allow is off. If you approve it, it still runs inside the sandbox.")
	}
	limits := slices.Concat(filesOutOfReach(r, verdict.Parts, show), hostOutOfReach(r, verdict.Parts, show))
	return slices.Concat(caveats, limits, retryCaveats(r, call, in, limits != nil))
}

// retryCaveats says that the sandbox is not the last word, where a limit is in the way or no person sees the retry.
func retryCaveats(r *resolve.Resolution, call resolve.Call, in resolve.Situation, meetsLimit bool) []redact.Text {
	retry := r.Decide(call.Retrying(), in)
	isWorthSaying := retry.Decision.LooserThan(resolve.Ask) || retry.Decision == resolve.Ask && meetsLimit
	if retry.Placement != resolve.Retried || !isWorthSaying {
		return nil
	}
	return []redact.Text{
		"If it fails in the sandbox, Claude may try it again outside, and that call " + retry.Decision.Fate() +
			`. To prevent that, set "allowUnsandboxedCommands" to false.`,
	}
}

// hostOutOfReach names the first address in a line that the sandbox does not let it reach without asking.
func hostOutOfReach(r *resolve.Resolution, parts []resolve.Part, show func(string) redact.Text) []redact.Text {
	for _, part := range parts {
		for _, word := range part.Command.Words {
			if !strings.HasPrefix(word.Value, "http") || word.Unknown {
				continue
			}
			switch name := (resolve.Call{Subject: word.Value}).Host(); {
			case name == "":
			case r.Stack.OS == host.Linux && settings.IsThisMachine(name):
				return []redact.Text{"On Linux the sandbox has a localhost of its own, so it cannot reach a server that " +
					"runs outside, whatever allowedDomains says. To let it, add the command to excludedCommands."}
			case r.SandboxLists().HasHost(settings.DeniedDomains, name):
				return []redact.Text{"The docs say that the sandbox blocks " + show(name) + "."}
			case !r.SandboxLists().HasHost(settings.Domains, name) && r.Sandbox.RefusesHosts:
				return []redact.Text{"The docs say that the sandbox blocks " + show(name) + ", as it is not in allowedDomains."}
			case !r.SandboxLists().HasHost(settings.Domains, name):
				return []redact.Text{"The docs say that reaching " + show(name) + " from the sandbox needs its own approval. " +
					"allowedDomains approves hosts in advance, and blocks the others only if strictAllowlist is on."}
			case ruleThatOpens(r, name) != nil:
				by := ruleThatOpens(r, name)
				return []redact.Text{"The docs say that the sandbox lets it reach " + show(name) + " because of an allow " +
					"rule for WebFetch (" + r.Stack.Where(by.File, by.Offset) + "), which counts for commands too."}
			}
		}
	}
	return nil
}

// ruleThatOpens returns the entry that a rule puts among the sandbox's domains for a host, if allowedDomains lacks it.
func ruleThatOpens(r *resolve.Resolution, name string) (found *sandbox.Item) {
	for _, item := range r.SandboxLists()[settings.Domains] {
		var alone sandbox.Lists
		alone[settings.Domains] = []sandbox.Item{item}
		if !alone.HasHost(settings.Domains, name) {
			continue
		}
		if !item.ByRule {
			return nil
		}
		found = &item
	}
	return found
}

// filesOutOfReach names the first few files of a line that the sandbox keeps it from.
func filesOutOfReach(
	r *resolve.Resolution,
	parts []resolve.Part,
	show func(string) redact.Text,
) (caveats []redact.Text) {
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

func outOfReach(r *resolve.Resolution, operand shell.Operand, show func(string) redact.Text) redact.Text {
	if operand.Unknown || operand.Glob {
		return ""
	}
	p := r.Absolute(r.Stack.Project, operand.Value)
	verb := redact.Text("read ")
	by, stops := r.SandboxHides(p)
	if operand.Use&shell.Changes != 0 {
		verb = "change "
		by, stops = r.SandboxStopsWrite(p)
	}
	if !stops {
		return ""
	}
	caveat := "In the sandbox it cannot " + verb + show(string(r.Stack.Short(p)))
	switch changes := operand.Use&shell.Changes != 0; {
	case by != nil && by.File != nil:
		caveat += " (" + r.Stack.Where(by.File, by.Offset) + ")"
	case changes && by != nil:
		caveat += ", which the sandbox always protects, whatever allowWrite says"
	case changes:
		caveat += ", which is not in a working directory and not in sandbox.filesystem.allowWrite"
	}
	return caveat + "."
}
