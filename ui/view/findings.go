package view

import (
	"permtui/fixes"
	"permtui/fixes/phrase"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/resolve"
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
	lead := redact.Text("  Fix: ")
	for _, fix := range f.Fixes {
		command := FixCommand(f, fix)
		if fix.Edit != nil {
			command = WithConsent(stack, command)
		}
		// The command has a line to itself, so that it can be copied.
		list.add(styled.Faint.Of(lead), styled.Plain.Of(fix.Label), styled.Key.Of(command))
		lead = "  Or:  "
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
