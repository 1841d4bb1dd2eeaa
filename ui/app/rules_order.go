package app

import (
	"maps"
	"math"
	"slices"
	"time"

	"permtui/fixes/phrase"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve/history"
	"permtui/ui/view"
)

// A ruleOrder sorts the rules, and parts them into groups. It changes no file.
type ruleOrder struct {
	name         redact.Text
	needsHistory bool
	// rank is higher for a rule that comes earlier. Rules of one group stand together.
	rank  func(r *view.RuleRow, use history.Use) int64
	group func(r *view.RuleRow, use history.Use, now time.Time) redact.Text
}

// ruleOrders starts with the order of the files.
var ruleOrders = []ruleOrder{
	{rank: func(*view.RuleRow, history.Use) int64 { return 0 }},
	{
		name:         "uses",
		needsHistory: true,
		rank:         func(_ *view.RuleRow, use history.Use) int64 { return int64(use.Count) },
		group: func(_ *view.RuleRow, use history.Use, _ time.Time) redact.Text {
			return []redact.Text{neverUsed, "Used once", "Used more than once"}[min(use.Count, 2)]
		},
	},
	{
		name:         byLastUse,
		needsHistory: true,
		rank:         func(_ *view.RuleRow, use history.Use) int64 { return use.Last },
		group:        lastUseGroup,
	},
	{
		name: "risk",
		rank: func(r *view.RuleRow, _ history.Use) int64 {
			if r.List != settings.Allow {
				return -1
			}
			return int64(r.Risk.Rank())
		},
		group: func(r *view.RuleRow, _ history.Use, _ time.Time) redact.Text {
			if r.List != settings.Allow {
				return "Deny and ask rules"
			}
			return phrase.Capitalised(redact.Name(r.Risk))
		},
	},
}

const (
	byLastUse = "last use"
	neverUsed = "Never used"
)

func lastUseGroup(_ *view.RuleRow, use history.Use, now time.Time) redact.Text {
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

// sorted keeps rules of one rank in the order of their files, and other agents' rules at the end.
func (o ruleOrder) sorted(rows []view.RuleRow, usage history.Usage) (sorted []view.RuleRow) {
	byRank := map[int64][]view.RuleRow{}
	for _, row := range rows {
		rank := int64(math.MinInt64)
		if row.Rule != nil {
			rank = o.rank(&row, usage[row.Rule])
		}
		byRank[rank] = append(byRank[rank], row)
	}
	for _, rank := range slices.Backward(slices.Sorted(maps.Keys(byRank))) {
		sorted = append(sorted, byRank[rank]...)
	}
	return sorted
}
