package resolve

import (
	"cmp"
	"slices"
	"strconv"

	"permtui/layers"
)

// The names of Kimi Code's choices.
const (
	KimiMode = "mode"
	KimiPlan = "plan"
)

const (
	keyKimiMode = "default_permission_mode"
	keyKimiPlan = "default_plan_mode"
)

func kimiName(mode string, plan bool) string {
	name := map[string]string{"manual": "Always Ask", "yolo": "Ask When Needed", "auto": "Never Ask"}[mode]
	if name == "" {
		name = "unknown"
	}
	if plan {
		name += ", plan"
	}
	return name
}

// resolveKimi rests on Kimi Code's docs: no recording covers it.
func (a *Agent) resolveKimi() {
	a.DocsOnly = true
	for _, f := range a.Stack.Files {
		if f.Layer == layers.Project && a.Stack.Trust == layers.Untrusted {
			a.Ignored[f] = "the workspace is not trusted"
		}
	}
	a.refuseBrokenFiles()
	// A project file cannot set the mode. A managed one, which comes last, pins it.
	files := slices.DeleteFunc(a.loaded(), func(f *layers.File) bool { return f.Layer == layers.Project })
	mode := a.choose(KimiMode, strongest(files, keyKimiMode), "manual", "the default", "manual", "yolo", "auto")
	a.limit(&mode, "", "permission", "allowed_modes")
	switched := strongest(files, keyKimiPlan)
	plan := Choice{Name: KimiPlan, Value: strconv.FormatBool(switched.On()), Source: switched}
	if switched.Value == nil {
		plan.Why = "the default"
	} else if !switched.IsBool {
		a.refuse(switched, keyKimiPlan+" must be true or false, without quotes")
	}
	a.Choices, a.Name, a.Elevated = []Choice{mode, plan}, kimiName(mode.Value, switched.On()), mode.Value != "manual"
	for _, f := range a.Stack.Files {
		a.mergeKimiRules(f)
	}
}

// mergeKimiRules reads [[permission.rules]], and in the user file also [[permission.allow]] and its like.
func (a *Agent) mergeKimiRules(f *layers.File) {
	type ruleKey struct{ table, item string }
	var order []ruleKey
	fields := map[ruleKey]map[string]*layers.Value{}
	for _, value := range f.ValuesUnder("permission") {
		if len(value.Key) == 4 {
			key := ruleKey{value.Key[1], value.Key[2]}
			if fields[key] == nil {
				order, fields[key] = append(order, key), map[string]*layers.Value{}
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
		decision, next := cmp.Or(text("decision"), key.table), AgentRule{Pattern: cmp.Or(text("pattern"), text("tool"))}
		at := slices.IndexFunc(layers.Lists[:], func(list layers.List) bool { return list.String() == decision })
		if at < 0 || next.Pattern == "" {
			continue
		}
		if next.List, next.Source = layers.List(at), (Source{f, cmp.Or(fields[key]["pattern"], fields[key]["tool"])}); text("match") != "" {
			next.Pattern += "(" + text("match") + ")"
		}
		switch scope := cmp.Or(text("scope"), "user"); {
		case f.Layer == layers.Project && (key.table != "rules" || text("pattern") == ""), scope != "user" && scope != "project":
			next.Status = Inert
		case a.Ignored[f] != "":
			next.Status = Held
		case managedOnly && f.Layer != layers.Managed && next.List == layers.Allow:
			next.Status = PolicyOnly
		}
		a.Rules = append(a.Rules, next)
	}
}
