package layers

import (
	"permtui/layers/host"
	"permtui/layers/redact"
	"permtui/layers/release"
	"permtui/layers/settings"
)

// commonFiles are the files that are the same for every project.
type commonFiles struct {
	release       release.Version
	releaseSource ReleaseSource
	user          *File
	managed       []*File
	otherPolicy   []redact.Text
	state         *File
	trust         *settings.State
	misplaced     []*File

	managedExtras, userExtras Extras
}

// maxStateSize is generous because .claude.json grows with use.
const maxStateSize = 128 << 20

func (g *Reader) readCommon(request Request) *commonFiles {
	common := &commonFiles{release: request.Release, releaseSource: ReleaseGiven}
	if common.release == 0 {
		common.release, common.releaseSource = g.installedRelease(), ReleaseInstalled
	}
	if common.release == 0 {
		common.release, common.releaseSource = release.NewestRecorded, ReleaseAssumed
	}
	common.user = g.read(host.Under(g.ConfigDir(), "settings.json"), host.OnHost).as(User, ClaudeJSON)
	common.managed, common.otherPolicy = g.readPolicy(request.Policy)
	common.state = fileOf(g.ReadUpTo(g.StateFile(), host.OnHost, maxStateSize)).as(NoLayer, StateJSON)
	common.trust = settings.ParseState(common.state.text)
	common.misplaced = g.readMisplaced(host.OnHost, g.hostMisplaced())
	managed := sourceFolder{dir: g.PolicyDir() + "/.claude", layer: Managed, scope: host.OnHost}
	common.managedExtras = g.readExtensions(managed)
	common.userExtras = g.readExtensions(sourceFolder{dir: g.ConfigDir(), layer: User, scope: host.OnHost})
	return common
}

func (common *commonFiles) trustOf(s *Stack) Trust {
	switch {
	case common.state.State == NotRead || common.state.State == Unreadable:
		return TrustUnknown
	case common.trust.Trusts(s.OS.Spell(s.TrustedFolder())):
		return Trusted
	}
	return Untrusted
}
