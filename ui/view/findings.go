package view

import (
	"strings"

	"permtui/fixes"
	"permtui/ui/ink"
)

// Where is a finding's place, as path:line.
func (p *Project) Where(f *fixes.Finding) string { return p.Stack.Where(f.File, f.Offset) }

// ItemLine is one of a finding's rules, with what is wrong with it.
func (p *Project) ItemLine(item *fixes.Item) ink.Line {
	const longest = 200
	line := ink.Plain.Of(item.Shown()).Cut(longest)
	if item.Why != "" || item.Evidence != "" {
		line = line.Add(ink.Faint, ":")
	}
	return line.Join(ink.Faint.Of(" " + item.Detail(p.Resolution)).Cut(2 * longest))
}

// ItemLines lists a finding's rules, at most most of them.
func (p *Project) ItemLines(f *fixes.Finding, width, most int) (lines []ink.Line) {
	for i := range f.Items[:min(len(f.Items), most)] {
		lines = append(lines, ink.Hang(ink.Faint.Of("- "), p.ItemLine(&f.Items[i]), width)...)
	}
	if more := len(f.Items) - most; more > 0 {
		lines = append(lines, ink.Faint.Of("  and "+fixes.Number(more)+" more"))
	}
	return lines
}

// FixCommand is the command that takes a fix.
func FixCommand(f *fixes.Finding, fix fixes.Fix) string {
	if fix.Edit == nil {
		return fix.Command
	}
	return "permtui fix " + string(f.Check) + ":" + string(fix.ID)
}

// FindingLines draws a finding for a report.
func (p *Project) FindingLines(f *fixes.Finding, width, items int) []ink.Line {
	lines := ink.Hang(ToneOf(f.Severity).Of(f.Severity.String()+" "), ink.Strong.Of(p.Where(f)).Add(ink.Faint, " ["+string(f.Check)+"]"), width)
	body := append(ink.Plain.Wrap(f.Message, width-2), p.ItemLines(f, width-2, items)...)
	for _, fix := range f.Fixes {
		// The command comes first, so that it is never broken across lines.
		body = append(body, ink.Hang(ink.Faint.Of("→ "), ink.Key.Of(FixCommand(f, fix)).Add(ink.Faint, "  # "+fix.Label), width-2)...)
	}
	for _, line := range body {
		lines = append(lines, ink.Indent(2).Join(line))
	}
	return lines
}

// Tally counts findings by severity, as in "1 error, 2 notes".
func Tally(findings []*fixes.Finding) string {
	var counts [fixes.Error + 1]int
	for _, finding := range findings {
		counts[finding.Severity]++
	}
	var parts []string
	for _, severity := range []fixes.Severity{fixes.Error, fixes.Warning, fixes.Note} {
		if counts[severity] > 0 {
			parts = append(parts, fixes.Count(counts[severity], severity.String()))
		}
	}
	return strings.Join(parts, ", ")
}

// Verdict sums up the findings. Nothing says "no drift" until every layer is read.
func (p *Project) Verdict() ink.Line {
	var verdict ink.Line
	switch {
	case p.Findings != nil:
		verdict = ink.Strong.Of(Tally(p.Findings) + ".")
	case p.Provisional():
		verdict = ink.Plain.Of("Nothing is wrong in the files that were read.")
	default:
		verdict = ink.Good.Of("No layer drift detected.")
	}
	if p.Intended != nil {
		verdict = verdict.Add(ink.Faint, " "+fixes.Count(len(p.Intended), "finding")+" marked as intended.")
	}
	return verdict
}

// OtherCauses says what else makes Claude Code ask, for when no setting is at fault.
const OtherCauses = `If it still asks, the cause may be:
- a conversation older than the settings: the mode is read only at the start;
- an old VS Code extension, or the mode that its panel remembers;
- a hook that asks;
- a built-in check, such as a protected path or a command that cannot be checked beforehand. permtui why 'COMMAND' names it.`

// Limits says what the answer leaves out, and how to get it in.
func (p *Project) Limits() (limits []string) {
	if len(p.Stack.Unread()) > 0 {
		limits = append(limits, "Provisional: your own settings were not read, and could change this answer. Add --host to read them.")
	}
	if p.Stack.BelowGitRoot() {
		limits = append(limits, "This is the answer for Claude Code started here, below the git root "+p.Stack.Tilde(p.Stack.Checkout.Root)+".")
	}
	return append(limits, p.StartCaveats(p.Source.Surface)...)
}
