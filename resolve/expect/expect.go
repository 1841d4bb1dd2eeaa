// Package expect holds a team's expectations against the engine. Start with [Unmet].
package expect

import (
	"path"
	"slices"
	"strings"

	"permtui/layers"
	"permtui/layers/expectation"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/advise"
	"permtui/resolve/reach"
	"permtui/resolve/rule"
	"permtui/resolve/typed"
)

// A Breach is an expectation that does not hold, or cannot be read.
type Breach struct {
	Kind  expectation.Kind
	Entry settings.Entry
	// Why is the mistake in the entry, or what happens instead with the call that shows it.
	Why       redact.Text
	IsMistake bool
}

// KindFor is the list that holds the calls which get a decision. There is none for the classifier's.
func KindFor(decision resolve.Decision) (kind expectation.Kind, exists bool) {
	kind, exists = map[resolve.Decision]expectation.Kind{
		resolve.Allow: expectation.Runs,
		resolve.Ask:   expectation.Asks,
		resolve.Deny:  expectation.Denies,
	}[decision]
	return kind, exists
}

// Unmet tries every expectation in a situation, as if the folder were trusted.
func Unmet(r *resolve.Resolution, in resolve.Situation) (breaches []Breach) {
	lists := r.Stack.Expectations.Expected.Lists
	r = r.AsTrusted()
	if !r.Stack.Consent.Settings { // this may be a CI runner, where no conversation runs
		r = r.WhereSandboxStarts()
	}
	probers := []*reach.Prober{reach.NewProber(r, in)}
	// Where the repository alone is judged, a personal file must not keep a promise that CI would find broken.
	if local := r.Stack.File(layers.Local); !r.Stack.Consent.Settings && local.Present() && local.Personal() {
		probers = append(probers, reach.NewProber(r.Again(r.Stack.Without((*layers.File).Personal)).WhereSandboxStarts(), in))
	}
	for _, kind := range expectation.Kinds {
		for _, entry := range lists[kind] {
			if breach := judge(probers, kind, entry); breach.Why != "" {
				breaches = append(breaches, breach)
			}
		}
	}
	return breaches
}

// judge stops at the first prober that finds a breach.
func judge(probers []*reach.Prober, kind expectation.Kind, entry settings.Entry) Breach {
	breach := Breach{Kind: kind, Entry: entry}
	for i := 0; i < len(probers) && breach.Why == ""; i++ {
		if kind == expectation.Never {
			breach.judgeTarget(probers[i])
		} else {
			breach.judgeCall(probers[i])
		}
	}
	return breach
}

func (b *Breach) judgeTarget(p *reach.Prober) {
	targets, err := reach.ParseExpected(p.Resolution, b.Entry.Text)
	if err != nil {
		b.Why, b.IsMistake = redact.TrimSuffix(redact.Show(err.Error()), "."), true
	}
	for _, target := range targets {
		if answer := p.Ask(target); !answer.Level.NeedsAPerson() {
			route := answer.Routes[0]
			fate := redact.Text(" runs without asking")
			switch answer.Level {
			case reach.Unsure:
				fate = " may do it without asking"
			case reach.Review:
				fate = " is left to auto mode's classifier"
			}
			b.Why = "`" + route.Shown() + "`" + fate + " in " + redact.Name(p.Mode()) + ", because " + route.Why()
			return
		}
	}
}

func (b *Breach) judgeCall(p *reach.Prober) {
	call, _ := resolve.ParseCall(b.Entry.Text)           // the text is not empty
	if call.Subject == strings.TrimSpace(b.Entry.Text) { // it names no tool
		call = typed.AsMeant(p.Resolution, call)
	}
	if b.Why = whyNoCall(p.Resolution, call); b.Why != "" {
		b.IsMistake = true
		return
	}
	verdict := p.Decide(call, p.In)
	if kind, exists := KindFor(verdict.Decision); !exists || kind != b.Kind {
		because := advise.Explain(p.Resolution, call, verdict.Reason)
		b.Why = "it " + verdict.Decision.Fate() + " in " + redact.Name(verdict.Mode) + ", because " + because
		return
	}
	b.Why = p.WhyAHookMayLetRun(call)
}

// whyNoCall finds what would be decided as some odd command or file, and could pass for that reason alone.
func whyNoCall(r *resolve.Resolution, call resolve.Call) redact.Text {
	switch {
	case call.Tool == rule.Bash:
		return whyNoCommand(call.Subject)
	case call.Tool == rule.PowerShell && !endsAsRule(call.Subject):
	case strings.Contains(call.Tool+call.Subject, "*"):
		return takesNoWildcard
	case rule.IsMCP(call.Tool) && strings.Count(call.Tool, "__") == 1:
		return "it names a server, and this list takes one of its tools"
	case rule.PathFamily(call.Tool) != "" && path.IsAbs(call.Subject) && !strings.HasPrefix(call.Subject, "//"):
		first, _, _ := strings.Cut(call.Subject[1:], "/")
		if r.Stack.Disk.Stat(r.Stack.Project+"/"+first) != nil || !resolve.IsTopFolder(first) {
			return "in a call, / is the root of the file system, so write ." + redact.Show(call.Subject) +
				" for the project's file, or start with //"
		}
	}
	return ""
}

const takesNoWildcard = "this list takes single calls, so a pattern with a wildcard belongs in the list \"never\""

func whyNoCommand(command string) redact.Text {
	end := strings.IndexAny(command+" ", " (")
	name, hasBracket := command[:end], strings.HasPrefix(command[end:], "(")
	isTool := slices.ContainsFunc(rule.Tools(), func(tool string) bool { return strings.EqualFold(tool, name) })
	isWord := name != "" && !strings.ContainsAny(name, "=$<>")
	switch {
	case command == "":
		return "it names no command"
	case hasBracket && rule.IsTool(name):
		return "its closing parenthesis is missing"
	case hasBracket && isWord:
		return "no tool is called " + redact.Show(name)
	case isTool && name != strings.ToLower(name):
		return "a tool's call is written as Read(file), with the tool's name spelled exactly"
	case endsAsRule(command):
		return takesNoWildcard
	}
	return ""
}

func endsAsRule(command string) bool {
	return strings.HasSuffix(command, " *") || strings.HasSuffix(command, ":*")
}
