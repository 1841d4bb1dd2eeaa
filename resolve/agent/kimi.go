package agent

import (
	"cmp"
	"slices"
	"strconv"

	"permtui/layers"
	"permtui/layers/kimi"
	"permtui/layers/settings"
	"permtui/layers/tomldoc"
	"permtui/resolve"
)

// Kimi is Moonshot's Kimi Code.
type Kimi struct{ kimi.Reader }

// Traits implements [Agent].
func (Kimi) Traits() Traits {
	return Traits{HasRules: true, DocsOnly: true, TopKeys: []string{keyKimiMode, keyKimiPlan}}
}

// ModeOf implements [Agent].
func (Kimi) ModeOf(recording *layers.Recording) string {
	return kimiName(recording.Values[keyKimiMode], recording.Values[keyKimiPlan])
}

// HowToTrust implements [Agent].
func (Kimi) HowToTrust(*layers.Stack, *layers.AgentStack) string {
	return "Start kimi here and accept its trust prompt."
}

// The names of Kimi Code's choices.
const (
	kimiMode = "mode"
	kimiPlan = "plan"
)

const (
	keyKimiMode = "default_permission_mode"
	keyKimiPlan = "default_plan_mode"
)

func kimiName(mode, plan string) string {
	name := map[string]string{"manual": "Always Ask", "yolo": "Ask When Needed", "auto": "Never Ask"}[mode]
	if name == "" {
		name = "unknown"
	}
	if plan == "true" {
		name += ", plan"
	}
	return name
}

func (Kimi) resolve(a *Resolved, _ *layers.Stack) {
	for _, f := range a.Stack.Files {
		if f.Layer == layers.Project && a.Stack.Trust == layers.Untrusted {
			a.Ignored[f] = "the workspace is not trusted"
		}
	}
	a.refuseBrokenFiles()
	// A project file cannot set the mode. A managed one, which comes last, pins it.
	files := a.outsideProject()
	mode := a.choose(kimiMode, strongest(files, keyKimiMode), "manual", "the default", "manual", "yolo", "auto")
	a.limit(&mode, "", "permission", "allowed_modes")
	switched := strongest(files, keyKimiPlan)
	plan := Choice{Name: kimiPlan, IsSwitch: true, Value: strconv.FormatBool(switched.On()), Source: switched}
	if switched.Value == nil {
		plan.Why = "the default"
	} else if !switched.IsBool {
		a.refuse(switched, keyKimiPlan+" must be true or false, without quotes")
	}
	a.Choices = []Choice{mode, plan}
	a.Mode = kimiName(mode.Value, plan.Value)
	a.Elevated = mode.Value != "manual"
	for _, f := range a.Stack.Files {
		a.mergeKimiRules(f)
	}
}

// mergeKimiRules reads [[permission.rules]], and in the user file also [[permission.allow]] and its like.
func (a *Resolved) mergeKimiRules(f *layers.File) {
	type ruleKey struct{ table, item string }
	var order []ruleKey
	fields := map[ruleKey]map[string]*tomldoc.Value{}
	for _, value := range f.Values.Under("permission") {
		if len(value.Key) == 4 {
			key := ruleKey{value.Key[1], value.Key[2]}
			if fields[key] == nil {
				order = append(order, key)
				fields[key] = map[string]*tomldoc.Value{}
			}
			fields[key][value.Name()] = value
		}
	}
	managedOnly := strongest(a.Stack.Limits, "permission", "allow_managed_rules_only").On()
	for _, key := range order {
		text := func(name string) string {
			if value := fields[key][name]; value != nil {
				return value.Text
			}
			return ""
		}
		decision := cmp.Or(text("decision"), key.table)
		next := Rule{Pattern: cmp.Or(text("pattern"), text("tool"))}
		at := slices.IndexFunc(settings.Lists[:], func(list settings.List) bool { return list.String() == decision })
		if at < 0 || next.Pattern == "" {
			continue
		}
		next.List = settings.List(at)
		next.Source = (Source{f, cmp.Or(fields[key]["pattern"], fields[key]["tool"])})
		if text("match") != "" {
			next.Pattern += "(" + text("match") + ")"
		}
		switch scope := cmp.Or(text("scope"), "user"); {
		case f.Layer == layers.Project && (key.table != "rules" || text("pattern") == ""),
			scope != "user" && scope != "project":
			next.Status = resolve.Inert
		case a.Ignored[f] != "":
			next.Status = resolve.Held
		case managedOnly && f.Layer != layers.Managed && next.List == settings.Allow:
			next.Status = resolve.PolicyOnly
		}
		a.Rules = append(a.Rules, next)
	}
}
