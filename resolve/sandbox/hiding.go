package sandbox

import (
	"slices"

	"permtui/layers/host"
	"permtui/layers/release"
	"permtui/layers/settings"
)

// Settle takes from the merged lists what this sandbox does not act on. Recorded: the cases named "isolation …".
func (s *Sandbox) Settle(lists *Lists) {
	if s.isOnLinux() {
		lists[settings.Hidden] = withoutStoresOfMasks(lists[settings.Hidden])
	}
	for _, list := range settings.SandboxLists {
		lists[list] = slices.DeleteFunc(lists[list], func(item Item) bool { return !s.Enforces(list, item) })
	}
	// A project never reopens a store of credentials. Once policy hides anything, it reopens only what it hides itself.
	isFromPolicy := func(item Item) bool { return item.File != nil && fromAbove(item.File.Layer) }
	isLocked := s.shutsOutProject || s.stack.Release >= release.SandboxShutsOutProject &&
		slices.ContainsFunc(lists[settings.Hidden], isFromPolicy)
	kept := IndexPaths(slices.DeleteFunc(slices.Clone(lists[settings.Hidden]), func(item Item) bool {
		return item.File != nil && (!isLocked || item.isFromProject())
	}))
	isIgnored := func(item Item) bool {
		return item.isFromProject() && (isLocked && item.Pattern != "" || kept.Covering(item.Value) != nil)
	}
	lists[settings.Readable] = slices.DeleteFunc(lists[settings.Readable], isIgnored)
	lists[settings.Writable] = slices.DeleteFunc(lists[settings.Writable], func(item Item) bool {
		return !item.ByRule && isIgnored(item)
	})
}

func (item Item) isFromProject() bool { return item.File != nil && item.File.Layer.InProject() }

// withoutStoresOfMasks drops each built-in store in which a file is masked, since the rest of it is then readable.
func withoutStoresOfMasks(hidden []Item) []Item {
	masks := slices.DeleteFunc(slices.Clone(hidden), func(item Item) bool { return item.Mask == settings.NoMask })
	return slices.DeleteFunc(hidden, func(store Item) bool {
		return store.File == nil &&
			slices.ContainsFunc(masks, func(mask Item) bool { return host.Within(mask.Value, store.Value) })
	})
}

// Hiding returns the entry that keeps commands from reading p, or nil. The nearest entry decides, and on Linux what
// commands may write they may also read. isReopened says that such an entry, or one of allowRead, decides.
func (s *Sandbox) Hiding(paths map[settings.SandboxList]*Paths, p string) (by *Item, isReopened bool) {
	by, hiddenAt := paths[settings.Hidden].nearest(p)
	readable, readableAt := paths[settings.Readable].nearest(p)
	if by == nil {
		return nil, readable != nil
	}
	isStore := by.File == nil
	if readable != nil && host.Within(readableAt, hiddenAt) && (!isStore || !readable.isFromProject()) {
		return nil, true
	}
	writable, writableAt := paths[settings.Writable].nearest(p)
	isInside := writable != nil && host.Within(writableAt, hiddenAt) && hiddenAt != p
	if isInside && s.isOnLinux() && !by.HidesWritable {
		return nil, true
	}
	return by, false
}
