package view

import (
	"slices"

	"permtui/fixes"
	"permtui/fixes/phrase"
	"permtui/layers"
	"permtui/layers/expectation"
	"permtui/layers/host"
	"permtui/layers/redact"
	"permtui/resolve"
	"permtui/resolve/advise"
	"permtui/ui/styled"
)

// Where is a finding's place, as path:line.
func (p *Project) Where(f *fixes.Finding) redact.Text { return p.Stack.Where(f.File, f.Offset) }

// ItemLine is one of a finding's rules, with what is wrong with it.
func ItemLine(r *resolve.Resolution, item *fixes.Item) styled.Line {
	const longest = 200
	line := styled.Plain.Of(item.Shown()).Cut(longest)
	if item.Why != "" || item.Evidence != "" {
		line = line.Add(styled.Faint, ":")
	}
	return line.Join(styled.Faint.Of(" " + item.Detail(r)).Cut(2 * longest))
}

// Items lists a finding's rules, at most most of them.
func Items(r *resolve.Resolution, f *fixes.Finding, most int) (list List) {
	for i := range AtMost(f.Items, most) {
		line := ItemLine(r, &f.Items[i])
		if file := f.FileOf(&f.Items[i]); file != f.File {
			line = line.Add(styled.Faint, " ("+r.Stack.Where(file, f.Items[i].Offset())+")")
		}
		list.add(styled.Faint.Of("- "), line)
	}
	list.add(nil, andMore(len(f.Items)-most)...)
	return list
}

// FixCommand is the command that takes a fix.
func FixCommand(f *fixes.Finding, fix fixes.Fix) redact.Text {
	if fix.Edit == nil {
		return fix.Command
	}
	return "permtui fix " + f.Check.ID.Shown() + ":" + fix.ID.Shown()
}

// FixCommands gives the command for each of a finding's fixes, with the consent that it was found under.
func FixCommands(stack *layers.Stack, f *fixes.Finding) (list List) {
	for _, fix := range f.Fixes {
		command := FixCommand(f, fix)
		if fix.Edit != nil && stack.Consent == host.FullConsent {
			command += " --host"
		}
		// The command comes first, so that it is never broken across lines.
		list.add(styled.Faint.Of("  → "), styled.Key.Of(command).Add(styled.Faint, "  # "+fix.Label))
	}
	return list
}

func (p *Project) findingList(findings []*fixes.Finding) (list List) {
	for _, f := range findings {
		if list != nil {
			list = append(list, Entry{})
		}
		place := styled.Strong.Of(p.Where(f)).Add(styled.Faint, " ["+f.Check.ID.Shown()+"]")
		list.add(Severity(f.Severity).Add(styled.Plain, " "), place)
		list.add(styled.Indent(2), styled.Plain.Of(f.Message))
		most := mostItems
		if f.HasLinesToCopy {
			most = len(f.Items)
		}
		list.addIndented(Items(p.Resolution, f, most))
		list = append(list, FixCommands(p.Stack, f)...)
	}
	return list
}

// countBySeverity counts each severity that occurs, worst first and in its tone.
func countBySeverity(findings []*fixes.Finding) (counted []styled.Span) {
	counts := map[fixes.Severity]int{}
	for _, finding := range findings {
		counts[finding.Severity]++
	}
	for _, severity := range fixes.Severities {
		if counts[severity] > 0 {
			counted = append(counted, ToneOf(severity).Of(phrase.Count(counts[severity], redact.Name(severity)))...)
		}
	}
	return counted
}

// Tally counts findings by severity, as in "1 error and 2 notes".
func Tally(findings []*fixes.Finding) redact.Text {
	var parts []redact.Text
	for _, each := range countBySeverity(findings) {
		parts = append(parts, redact.Verbatim(each.Text))
	}
	return phrase.Listed(parts, len(parts))
}

// Verdict sums up the findings. Nothing says "no drift" until every layer is read.
func (p *Project) Verdict() styled.Line {
	const noDrift = "No layer drift detected."
	var verdict styled.Line
	switch {
	case len(p.Findings) > 0:
		verdict = styled.Strong.Of("permtui found " + Tally(p.Findings) + ".")
	case p.Accepted != nil:
		verdict = styled.Plain.Of("There is nothing left to fix.")
	case p.Provisional():
		verdict = styled.Plain.Of("permtui found no mistake in the files that it read.")
	case !p.HasSettings():
		verdict = styled.Plain.Of(noDrift + " There are no permission settings, so Claude Code's defaults apply.")
	default:
		verdict = styled.Plain.Of(noDrift + " Your settings agree about the mode, and permtui has nothing to fix in them.")
	}
	if p.Intended != nil {
		verdict = verdict.Add(styled.Faint, " You have marked "+phrase.Count(len(p.Intended), "finding")+" as intended.")
	}
	if p.Accepted != nil {
		// A stranger's repository can accept its own findings, so the reader is told of what kind they are.
		var ids []redact.Text
		for _, f := range p.Accepted {
			ids = append(ids, f.Check.ID.Shown())
		}
		kinds := redact.Join(slices.Compact(slices.Sorted(slices.Values(ids))), ", ")
		accepts := " " + expectation.FileName + " accepts " + phrase.Count(len(ids), "finding") + " (" + kinds + ")."
		verdict = verdict.Add(styled.Plain, accepts)
	}
	return verdict
}

// OtherCauses says what else makes Claude Code ask, for when no setting is at fault.
const OtherCauses = `If Claude still asks, the cause may be one of these:
- The conversation is older than the settings. The mode is read only at the start.
- The VS Code extension is old, or its panel remembers another mode.
- Claude Desktop has its own setting for Bypass, and remembers a mode for each folder.
- A hook asks.
- Claude Code always checks some things, such as a protected path or a command that it cannot read beforehand. ` +
	"Run permtui why 'COMMAND' to find out."

// limits says what the answer leaves out, and how to get it in.
func (p *Project) limits() Prose {
	var limits []redact.Text
	if len(p.Stack.Unread()) > 0 {
		limits = append(limits,
			"permtui has not read your own settings, which could change this answer. Add --host to read them.")
	}
	if p.Stack.BelowGitRoot() {
		limits = append(limits,
			"This is the answer for Claude Code started here, below the git root "+p.Stack.Tilde(p.Stack.Checkout.Root)+".")
	}
	limits = slices.Concat(limits, advise.StartCaveats(p.Resolution, p.Source.Surface), advise.ReleaseCaveats(p.Stack))
	return prose(styled.Faint, limits...)
}
