package view

import (
	"slices"

	"permtui/fixes/phrase"
	"permtui/layers/expectation"
	"permtui/layers/redact"
	"permtui/resolve/advise"
	"permtui/ui/styled"
)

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
const OtherCauses = `If Claude asks when you do not expect it to, the cause may be one of these:
- You changed the starting mode after the conversation began.
- The VS Code extension is out of date, or its panel remembers another mode.
- Claude Desktop has its own setting for Bypass, and remembers a mode for each folder.
- One of your hooks tells Claude Code to ask.
- Claude Code asks about some things whatever the rules say, such as a protected path or a command that it cannot ` +
	"parse. Run permtui why 'COMMAND' to find out."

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

func otherCauses() (list List) {
	for i, cause := range redact.Split(OtherCauses, "\n- ") {
		var label styled.Line
		if i > 0 {
			label = styled.Plain.Of("- ")
		}
		list.add(label, styled.Plain.Of(cause))
	}
	return list
}
