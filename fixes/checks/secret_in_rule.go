package checks

import (
	"permtui/fixes"
	"permtui/fixes/plan"
	"permtui/layers"
	"permtui/layers/redact"
	"permtui/layers/settings"
)

var secretInRule = fixes.Check{
	ID:    "secret-in-rule",
	Title: "A credential saved in a rule",
	Explanation: `
"Don't ask again" saves the whole command as plain text, with any password or token in it. permtui masks whatever
	may be one. It reports only a value under a name such as PASSWORD, in a program's password option, or in the
	form of a known token.
Remove the rule and rotate the credential. If the file was ever committed, git's history still has it. permtui also
	keeps a private copy of the old file for 30 days, for undo.`,
	Fixes:  []fixes.FixID{fixes.FixRemove},
	Topics: []fixes.TopicLink{{Topic: fixes.Clutter}},
	Find:   findSecrets,
}

func findSecrets(a *fixes.Audit) {
	var found groups
	for _, list := range settings.Lists {
		for _, r := range a.RulesToCheck(list) {
			if r.File.Layer == layers.Flags || !redact.HoldsCredential(r.Text) {
				continue
			}
			key := groupKey{optIn: fixes.NeedsCheckName} // the call that it approves would ask again
			if list != settings.Allow {
				key.optIn = fixes.NeedsFixName // never drop a working deny in bulk
			}
			found.add(key, fixes.Item{Rule: r})
		}
	}
	for _, r := range skillRules(a, settings.Deny, settings.Allow) {
		if redact.HoldsCredential(r.Text) {
			found.add(groupKey{optIn: fixes.NeedsCheckName}, fixes.Item{Rule: r})
		}
	}
	for _, g := range found {
		severity := fixes.Warning
		place := redact.Text("in plain text")
		if !g.file.Personal() {
			severity = fixes.Error
			place = "in a file that others can read"
		}
		holds := g.plural(" holds a credential ", " hold credentials ")
		finding := g.finding(severity, "SECRET", g.subject()+holds+place+". Rotate "+g.plural("it.", "them."))
		if g.file.Document().Exists() {
			finding.Fixes = []fixes.Fix{g.removingFix(removeSecrets)}
		}
		a.Report(finding)
	}
}

func removeSecrets(p *plan.Plan, items []fixes.Item) {
	removeItems(p, items)
	p.Note("Rotate the credential. Removing the rule does not make it safe again.")
}
