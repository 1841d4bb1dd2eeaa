package app

import (
	"cmp"
	"slices"
	"time"

	"permtui/fixes/phrase"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/history"
)

// A ruleOrder sorts the rules, and parts them into groups. It changes no file.
type ruleOrder struct {
	name         string
	needsHistory bool
	// rank is higher for a rule that comes earlier. Rules of one group stand together.
	rank  func(r *resolve.Rule, use history.Use) int64
	group func(r *resolve.Rule, use history.Use, now time.Time) string
}

// ruleOrders starts with the order of the files, which needs no sorting.
var ruleOrders = []ruleOrder{
	{},
	{
		name:         "uses",
		needsHistory: true,
		rank:         func(_ *resolve.Rule, use history.Use) int64 { return int64(use.Count) },
		group: func(_ *resolve.Rule, use history.Use, _ time.Time) string {
			return []string{neverUsed, "Used once", "Used again and again"}[min(use.Count, 2)]
		},
	},
	{
		name:         byLastUse,
		needsHistory: true,
		rank:         func(_ *resolve.Rule, use history.Use) int64 { return use.Last },
		group:        lastUseGroup,
	},
	{
		name: "risk",
		rank: func(r *resolve.Rule, _ history.Use) int64 {
			if r.List != settings.Allow {
				return -1
			}
			return int64(r.Risk().Rank())
		},
		group: func(r *resolve.Rule, _ history.Use, _ time.Time) string {
			if r.List != settings.Allow {
				return "Denies and asks"
			}
			return phrase.Capitalised(r.Risk().String())
		},
	},
}

const (
	byLastUse = "last use"
	neverUsed = "Never used"
)

func lastUseGroup(_ *resolve.Rule, use history.Use, now time.Time) string {
	const day = 24 * time.Hour
	switch since := now.Sub(time.UnixMilli(use.Last)); {
	case use.Count == 0:
		return neverUsed
	case since < 7*day:
		return "Used in the last 7 days"
	case since < 30*day:
		return "Used in the last 30 days"
	}
	return "Used longer ago"
}

// sort ranks each rule once, since a risk takes time to work out.
func (o ruleOrder) sort(rules []*resolve.Rule, usage history.Usage) {
	if o.rank == nil {
		return
	}
	type ranked struct {
		rule *resolve.Rule
		rank int64
		at   int
	}
	all := make([]ranked, len(rules))
	for i, r := range rules {
		all[i] = ranked{r, o.rank(r, usage[r]), i}
	}
	slices.SortFunc(all, func(a, b ranked) int { return cmp.Or(cmp.Compare(b.rank, a.rank), a.at-b.at) })
	for i, each := range all {
		rules[i] = each.rule
	}
}
