package view

import (
	"slices"

	"permtui/fixes"
	"permtui/fixes/phrase"
	"permtui/fixes/project"
	"permtui/layers"
	"permtui/layers/host"
	"permtui/layers/redact"
	"permtui/resolve/reach"
	"permtui/ui/styled"
)

// HeadlineText says in one sentence how things are.
func (p *Project) HeadlineText(h project.Headline) styled.Line {
	switch h.Concern {
	case project.PromptIsOpen:
		return p.AskingLine()
	case project.NotSetUp:
		return p.notSetUpLine(h.Exposure)
	case project.SecretIsReadable, project.RiskyActionsRun:
		if len(p.Stack.Unread()) > 0 {
			return styled.Strong.Of("Going by the files read so far, ").Join(mainExposure(h.Exposure, 1, styled.Strong))
		}
		return mainExposure(h.Exposure, 1, styled.Strong)
	case project.OwnSettingsUnread:
		return styled.Strong.Of("permtui has not read your own settings, and they could change what you see.")
	case project.ManyApprovals:
		return styled.Strong.Of(p.ApprovalsSentence())
	case project.InOrder:
		return inOrderLine(h.Exposure)
	}
	return ToneOf(h.Finding.Severity).Of(p.findingHeadline(h))
}

func (p *Project) findingHeadline(h project.Headline) redact.Text {
	f := h.Finding.File
	file := p.Stack.NameOf(f)
	switch h.Concern {
	case project.DoesNotStart:
		if f.State == layers.Rejected {
			return "Claude Code does not start, because of a mistake in " + file + "."
		}
		return "Claude Code does not start, because " + p.Start().Refusal + "."
	case project.FileIsRejected:
		return "Claude Code ignores all of " + file + ", because of a mistake in it."
	case project.RiskyRepository:
		return "You have not trusted this repository yet, and it adds risky settings."
	case project.ProtectionFails:
		return "A protection in " + file + " does not work, because of a mistake."
	case project.ModeIsIgnored:
		if f.Layer.InProject() && p.ProjectCannotSet(f) && h.Finding.Offset == f.Mode.Offset {
			return "Claude Code ignores the " + redact.Name(f.Mode.Mode) + " mode that " + file + " sets."
		}
		return "Claude Code ignores a setting about the mode in " + file + "."
	case project.ModeIsDisabled:
		return "Claude Code cannot start in the mode that is set in " + file + "."
	case project.BypassIsNotEnabled:
		return "Bypass is not enabled in " + f.Name + ", so Claude keeps asking there."
	case project.ModeIsOverridden:
		return "The settings disagree about the mode, and " + redact.Name(f.Mode.Mode) + " in " + file + " wins."
	}
	isNote := func(f *fixes.Finding) bool { return f.Severity == fixes.Note }
	serious := slices.DeleteFunc(slices.Clone(p.Findings), isNote)
	return "permtui found " + Tally(serious) + " in this project's permissions."
}

// ApprovalsSentence is for a user with very many allow rules.
func (p *Project) ApprovalsSentence() redact.Text {
	return "You have " + phrase.Count(p.Approvals(), "allow rule") + ", too many to keep track of."
}

// AskingLine tells of the prompt that is open now.
func (p *Project) AskingLine() styled.Line {
	const longestCall = 100
	call, _ := p.AskingNow()
	if styled.Width(string(call)) > longestCall {
		call = "a long command"
	}
	return styled.Caution.Of("Claude is asking right now about " + call + ".")
}

func (p *Project) notSetUpLine(e *project.Exposure) styled.Line {
	lead := styled.Strong.Of("This project has no permission settings")
	switch {
	case len(p.Stack.Unread()) > 0:
		return lead.Add(styled.Strong, ", and permtui has not read your own.")
	case e.TopicsAt(reach.Open) != nil:
		return lead.Add(styled.Strong, ", and ").Join(mainExposure(e, 1, styled.Strong))
	case p.HasSettings():
		return lead.Add(styled.Strong, ", so only the settings outside it apply.")
	}
	return lead.Add(styled.Strong, ", so Claude Code's defaults apply.")
}

// inOrderLine gives an all-clear only with its reason.
func inOrderLine(e *project.Exposure) styled.Line {
	if e.IsCutShort {
		return styled.Strong.Of("permtui has found nothing wrong so far, but it has not searched every folder for secrets.")
	}
	fate := redact.Text("asks first or is refused")
	if e.TopicsAt(reach.Review) != nil {
		fate = "asks first, is refused or goes to auto mode's classifier"
	}
	reason := redact.Sprintf(" In %s, each risky action that it tried %s.", e.Prober.Mode(), fate)
	return styled.Good.Of("permtui found nothing wrong.").Add(styled.Strong, reason)
}

// A Step is the best thing to do about a headline: a key in the app, or a command.
type Step struct {
	Key          redact.Text
	Command      redact.Text // empty where the report itself has the answer
	Purpose      redact.Text // follows "to"
	NeedsConsent bool        // it reads the user's own settings
}

// NextStep is the step for a headline.
func (p *Project) NextStep(h project.Headline) Step {
	switch h.Concern {
	case project.PromptIsOpen:
		return Step{Key: "A", Command: "permtui why 'COMMAND'", Purpose: "see why, and how to stop it from asking again"}
	case project.RiskyRepository:
		return Step{Key: "W", Purpose: "see what it adds, before you trust it"}
	case project.NotSetUp:
		const purpose = "choose a setup that prompts you less and protects your secrets"
		return Step{Key: "S", Command: "permtui setup", Purpose: purpose, NeedsConsent: true}
	case project.SecretIsReadable, project.RiskyActionsRun:
		return Step{Key: "X", Command: "permtui reach", Purpose: "see how, and whether you can prevent it"}
	case project.OwnSettingsUnread:
		return Step{Key: "g", Command: "permtui report --host", Purpose: "let permtui read them", NeedsConsent: true}
	case project.ManyApprovals:
		return Step{Key: "T", Command: "permtui tidy", Purpose: "shorten the list to the rules that you really use"}
	case project.InOrder:
		return Step{Key: "w", Command: "permtui why 'COMMAND'", Purpose: "find the cause if Claude still asks too often"}
	case project.HasErrors, project.HasWarnings:
		return Step{Key: "N", Purpose: "see what is wrong, and how to fix it"}
	}
	return Step{Key: "N", Purpose: "see why, and how to fix it"}
}

// KeyOffer is the sentence that offers a key. purpose follows "to".
func KeyOffer(key, purpose redact.Text) styled.Line {
	return styled.Plain.Of("Press ").Add(styled.Key, key).Add(styled.Plain, " to "+purpose+".")
}

// stepLine offers the step in a report.
func (p *Project) stepLine(h project.Headline) styled.Line {
	step := p.NextStep(h)
	if step.Command == "" {
		return styled.Plain.Of("Read on to " + step.Purpose + ".")
	}
	command := WithConsent(p.Stack, step.Command)
	return styled.Plain.Of("Run ").Add(styled.Key, command).Add(styled.Plain, " to "+step.Purpose+".")
}

// WithConsent makes a command read as much as was read for the report that offers it.
func WithConsent(stack *layers.Stack, command redact.Text) redact.Text {
	if stack.Consent == host.FullConsent {
		return command + " --host"
	}
	return command
}
