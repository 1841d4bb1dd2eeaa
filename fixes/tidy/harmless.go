package tidy

import (
	"path"
	"strings"

	"permtui/fixes/guess"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/advise"
	"permtui/resolve/programs"
	"permtui/resolve/rule"
)

// mayPropose reports whether permtui may write a rule where nobody has approved it.
func mayPropose(r *resolve.Resolution, draft *resolve.Rule) bool {
	isPlain := draft.Flaw == rule.Sound && guess.OneOff(draft) == "" && string(draft.Shown()) == draft.Text
	return isPlain && !draft.Risk().Dangerous() && !takesAnyAddress(draft) && !opensFiles(r, draft)
}

// takesAnyAddress finds a way to send data out, since any data fits into an address.
func takesAnyAddress(draft *resolve.Rule) bool {
	if draft.Tool == rule.WebFetch {
		return draft.Form != rule.Domain || strings.Contains(draft.Key, "*")
	}
	asksOneService := draft.Risk().Has(programs.Reads) || strings.HasSuffix(draft.Key, " origin")
	return rule.IsShell(draft.Tool) && draft.Form != rule.Exact && draft.Risk().Has(programs.Network) && !asksOneService
}

// opensFiles finds a rule that reaches a private key, or a hidden file, or that changes files outside the project.
// A reader whose files Claude Code does not check, such as xxd, gets round every Read rule.
func opensFiles(r *resolve.Resolution, draft *resolve.Rule) bool {
	key := path.Join(r.Stack.Home, ".ssh/id_rsa")
	switch {
	case rule.PathFamily(draft.Tool) != "":
		return draft.Form != rule.Path || advise.OpensSensitivePath(draft) || r.CoversPath(draft, key)
	case !rule.IsShell(draft.Tool), draft.Form == rule.Exact, strings.Contains(draft.Key, " "):
		return false
	case draft.Risk() != programs.Reads:
		return false
	case draft.Tool == rule.PowerShell && programs.WorstOf(&draft.Pattern) == programs.Worst{}:
		return false // as Get-Process, whose arguments are no files
	}
	command := rule.Fill(draft.Key, "") + " " + key
	return inManual(r.WithOnly(settings.Allow, nil), draft.Tool, command) == resolve.Ask &&
		r.RunsBy(draft, resolve.Call{Tool: draft.Tool, Subject: command})
}
