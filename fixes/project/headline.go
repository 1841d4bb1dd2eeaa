package project

import (
	"slices"

	"permtui/fixes"
	"permtui/fixes/checks"
	"permtui/layers"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/history"
	"permtui/resolve/reach"
)

// A Concern is something that the user should hear of first.
type Concern uint8

// The concerns, the most pressing first.
const (
	PromptIsOpen Concern = iota
	DoesNotStart
	FileIsRejected
	RiskyRepository // the user has not trusted it, and it adds something sweeping
	ProtectionFails // a deny rule, an ask rule or a guard hook has a mistake in it
	ModeIsIgnored
	ModeIsDisabled
	BypassIsNotEnabled
	ModeIsOverridden
	HasErrors
	NotSetUp
	SecretIsReadable
	OwnSettingsUnread
	ManyApprovals
	HasWarnings
	RiskyActionsRun // or permtui cannot rule that out
	InOrder
)

// A Headline is the one thing that matters most in a project. The first screen and the report open with it.
type Headline struct {
	Concern  Concern
	Finding  *fixes.Finding // the one behind the concern, if there is any
	Exposure *Exposure
}

// Headline chooses the most pressing concern.
func (c *Checked) Headline(e *Exposure) Headline {
	h := Headline{Concern: c.concernBesideFindings(e), Exposure: e}
	for _, f := range c.Findings {
		if concern := c.concernOf(f); concern < h.Concern {
			h.Concern, h.Finding = concern, f
		}
	}
	return h
}

var modeConcerns = map[fixes.CheckID]Concern{
	"ignored-mode":         ModeIsIgnored,
	"vscode-ignored-value": ModeIsIgnored,
	"mode-disabled":        ModeIsDisabled,
	"vscode-bypass-switch": BypassIsNotEnabled,
	"mode-drift":           ModeIsOverridden,
}

func (c *Checked) concernOf(f *fixes.Finding) Concern {
	modeConcern, isAboutMode := modeConcerns[f.Check.ID]
	switch {
	case f.Severity == fixes.Note:
		return InOrder
	case f.Check.ID == "bypass-refused" && c.Start().Refusal != "":
		return DoesNotStart
	case f.File.State == layers.Rejected && f.File.IsMandatory():
		return DoesNotStart
	case f.File.State == layers.Rejected && f.File.Layer.IsClaudes() && slices.Contains(c.Stack.Files, f.File):
		return FileIsRejected
	case f.Check.ID == checks.RepoGrant && c.Stack.Trust == layers.Untrusted:
		return RiskyRepository
	case f.Exposes && f.Severity == fixes.Error:
		return ProtectionFails
	case isAboutMode:
		return modeConcern
	case f.AboutMode:
		return ModeIsIgnored
	case f.Severity == fixes.Error:
		return HasErrors
	}
	return HasWarnings
}

func (c *Checked) concernBesideFindings(e *Exposure) Concern {
	open := e.TopicsAt(reach.Open)
	mayRun := open != nil || e.TopicsAt(reach.Unsure) != nil
	isUnread := len(c.Stack.Unread()) > 0
	// A project needs no settings of its own where the user's already protect it.
	needsSettings := !c.ProjectHasSettings() && (mayRun || isUnread || !c.HasSettings())
	switch {
	case history.Asking(c.Resolution) != nil:
		return PromptIsOpen
	case needsSettings && !c.HasManyApprovals():
		return NotSetUp
	case slices.Contains(open, reach.ProjectSecrets):
		return SecretIsReadable
	case isUnread: // then the secrets at home are only a guess
		return OwnSettingsUnread
	case slices.Contains(open, reach.HomeSecrets):
		return SecretIsReadable
	case c.HasManyApprovals():
		return ManyApprovals
	case mayRun:
		return RiskyActionsRun
	}
	return InOrder
}

// HasSettings reports whether any file that was read says something about permissions.
func (c *Checked) HasSettings() bool { return slices.ContainsFunc(c.Stack.Files, c.setsPermissions) }

// ProjectHasSettings is HasSettings for the project's own two files.
func (c *Checked) ProjectHasSettings() bool {
	return c.setsPermissions(c.Stack.File(layers.Project)) || c.setsPermissions(c.Stack.File(layers.Local))
}

// setsPermissions also holds for a file that is there, but whose content is not known.
func (c *Checked) setsPermissions(f *layers.File) bool {
	isBroken := f.State == layers.Rejected || f.State == layers.Unreadable
	decides := f.RuleCount() > 0 || f.Mode.Set || f == c.Sandbox.Enabled.File
	return isBroken || decides || slices.ContainsFunc(f.Hooks, func(hook settings.Hook) bool { return hook.Decides() })
}

// Approvals counts the allow rules in the user's own files, which is where "don't ask again" saves them.
func (c *Checked) Approvals() (count int) {
	for _, allow := range c.Rules[settings.Allow] {
		if allow.File.Personal() && allow.Status != resolve.Lost {
			count++
		}
	}
	return count
}

// HasManyApprovals reports whether tidying is worth it. A list of middling length must have something to clear away.
func (c *Checked) HasManyApprovals() bool {
	const many, tooManyToRead = 30, 100
	isClutter := func(f *fixes.Finding) bool { return f.BearsOn(fixes.Clutter) }
	count := c.Approvals()
	return count >= tooManyToRead || count >= many && slices.ContainsFunc(c.Findings, isClutter)
}
