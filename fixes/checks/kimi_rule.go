package checks

import (
	"strconv"
	"strings"

	"permtui/fixes"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/agent"
)

var kimiRule = fixes.Check{
	ID:    "kimi-rule",
	Title: "A Kimi Code rule that does not match what it seems to",
	Explanation: `
Kimi Code's rules look like Claude Code's but are file globs, matched against the whole command. The git:*
	form does not work, WebFetch is called FetchURL, and * does not cross a slash: Bash(rm -rf *) misses rm -rf
	/srv/x. Add a second rule that ends in */** for commands with a path in them.

This rests on Kimi Code's docs, not on recordings.`,
	Find: findKimiRules,
}

func findKimiRules(a *fixes.Audit) {
	kimi := agent.ResolveOne(agent.Kimi{}, a.Stack)
	if kimi == nil {
		return
	}
	rules := kimi.Rules
	patterns := map[string]bool{}
	for _, r := range rules {
		patterns[r.List.String()+r.Pattern] = true
	}
	for _, r := range rules {
		tool, spec, _ := strings.Cut(strings.TrimSuffix(r.Pattern, ")"), "(")
		finding := fixes.Finding{
			Severity: fixes.Warning,
			File:     r.Source.File,
			Offset:   r.Source.Offset,
			Tag:      "INERT",
			Exposes:  r.List != settings.Allow,
			Kind:     strconv.Itoa(r.Source.Offset),
		}
		var why string
		switch withPath := tool + "(" + spec + "/**)"; {
		case r.Status == resolve.Inert:
			why = "has a scope or form that this file does not take. Write it as [[permission.rules]] with pattern and no scope."
		case strings.HasSuffix(spec, ":*"):
			why = "is Claude Code's syntax. Write " + redact.Show(tool+"("+strings.TrimSuffix(spec, ":*")+" *)") + "."
		case tool == "WebFetch" || strings.HasPrefix(spec, "domain:"):
			why = "is Claude Code's syntax. Kimi Code's tool is FetchURL, and it has no domain: form."
		case tool == "Bash" && strings.HasSuffix(spec, "*") && !strings.HasSuffix(spec, "**") && spec != "*" &&
			!patterns[r.List.String()+withPath]:
			why = "misses any command with a slash in it, since * does not cross one. Add " + redact.Show(withPath) + "."
			finding.Tag = "LEAKY"
			if r.List == settings.Allow {
				finding.Severity = fixes.Note
			}
		default:
			continue
		}
		finding.Message = "The Kimi Code " + r.List.String() + " rule " + redact.Show(r.Pattern) + " " + why
		a.Report(finding)
	}
}
