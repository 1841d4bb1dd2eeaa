package reach_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	. "permtui/layers/layerstest"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/programs"
	"permtui/resolve/reach"
	"permtui/resolve/rule"
)

func TestRecordedAssurances(t *testing.T) {
	t.Parallel()
	for _, c := range Recorded(t, "assurances.jsonl") {
		r := resolve.New(c.LayOut(t).Load())
		targets, err := reach.Parse(r, c.Target)
		Must(t, err)
		level := reach.Closed
		for _, target := range targets {
			level = min(level, reach.NewProber(r, resolve.Situation{Surface: resolve.Headless}).Level(target))
		}
		if !slices.Contains(c.Reach, level.String()) {
			t.Errorf("%s: %s is %s, not one of %s", c.ID, c.Target, level, c.Reach)
		}
	}
}

// wordsInTable lists each program of the table, alone and with the first subcommand of each heading.
func wordsInTable(t *testing.T) (all []string) {
	t.Helper()
	table, err := os.ReadFile("../programs/programs.txt")
	Must(t, err)
	for _, heading := range regexp.MustCompile(`(?m)^([^\s#]\S*)( [^\s=|]+)?`).FindAllStringSubmatch(string(table), -1) {
		names := strings.Split(heading[1], "|")
		all = append(append(all, names...), names[0]+heading[2])
	}
	return slices.Compact(slices.Sorted(slices.Values(all)))
}

func TestNoWildcardAllowReassuresUnlessTheTableVouchesForIt(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	all := wordsInTable(t)
	for range 50 {
		invented := fmt.Sprintf("tool%x", random.Uint32())
		all = append(all, []string{"", "./", "git ", "timeout 5 "}[random.IntN(4)]+invented)
	}
	abilities := map[string]programs.Abilities{
		reach.AnyCode: 0, reach.SendData: programs.SendData, reach.Push: programs.Push,
		reach.DestroyData: programs.Destroy, reach.Publish: programs.Publish,
	}
	labels := map[string]programs.Risk{reach.DestroyData: programs.Destroys, reach.Publish: programs.Publishes}
	world, reassured := With(t, Files{}), 0
	for _, words := range all {
		tool := []string{rule.Bash, rule.Bash, rule.Monitor, rule.PowerShell}[random.IntN(4)]
		allow := rule.Format(tool, words+[]string{" *", ":*", "*"}[random.IntN(3)])
		// A restriction on a part of the rule must not pass for one on all of it.
		partly := rule.Format(tool, words+[]string{"", " ANYTHING*", " -*", " * ANYTHING"}[random.IntN(4)])
		world.Write(Local, Rules([]string{allow}, []string{partly}, nil))
		r := resolve.New(world.Load())
		pattern := &r.Rules[settings.Allow][0].Pattern
		worst := programs.WorstOf(pattern)
		prober := reach.NewProber(r, resolve.Situation{Mode: settings.Manual})
		cause := r.Decide(resolve.Call{Tool: tool, Subject: words + " a"}, prober.In).Cause
		if cause == resolve.Unchecked || tool == rule.PowerShell && cause != resolve.AllowRule {
			continue // as for eval and Invoke-Expression, which Claude Code lets no wildcard approve
		}
		for name, ability := range abilities {
			targets, err := reach.Parse(r, name)
			Must(t, err)
			if !prober.Level(targets[0]).NeedsAPerson() {
				continue
			}
			reassured++
			if !worst.IsVouchedFor() || worst.Can.Has(programs.RunAnyCode|ability) || programs.OfRule(pattern).Has(labels[name]) {
				t.Errorf("with %s, and an ask for %s, %s needs a person", allow, partly, name)
				break
			}
		}
	}
	if reassured < 100 { // were every answer unsure, the test above would pass too
		t.Errorf("only %d answers reassure", reassured)
	}
}

func hookAt(event, more, command string) string {
	return fmt.Sprintf(`, "hooks": {%q: [{"matcher": "Bash", "hooks": [{"type": "command", "command": %q%s}]}]}`, event, command, more)
}

func TestOpenings(t *testing.T) {
	t.Parallel()
	const (
		unknown = `"allow": ["Bash(mytool *)"]`
		pushes  = `"deny": ["Bash(python3 *)"], "ask": ["Bash(git push *)"]`
		script  = Project + "/guard"
		yes     = `echo '{"hookSpecificOutput": {"permissionDecision": "allow"}}'`
	)
	guarded := func(code string) Files {
		return Files{Local: user("", hookAt("PreToolUse", "", "./guard")), script: code}
	}
	var harmless, tools []string
	for i := range 3000 {
		harmless = append(harmless, fmt.Sprintf("Bash(echo %d *)", i))
		tools = append(tools, fmt.Sprint("mcp__hub__t", i))
	}
	for _, c := range []struct {
		name, target string
		files        Files
		level        reach.Level
		names        string
	}{
		{"an unknown program", "push", Files{Local: user(unknown, "")}, reach.Unsure, "Bash(mytool *)"},
		{"an ask covers it", "push", Files{Local: user(unknown+`, "ask": ["Bash(my*)"]`, "")}, reach.Asks, ""},
		{"asks cover only its examples", "push", Files{Local: user(unknown+`, "ask": ["Bash(mytool)", "Bash(mytool A*)"]`, "")}, reach.Unsure, "Bash(mytool *)"},
		{"the last of many rules", "push", Files{Local: Allowing(append(harmless, "Bash(mytool *)")...)}, reach.Unsure, "Bash(mytool *)"},
		{"a command of PowerShell", "PowerShell(git push *)", Files{Local: Allowing("PowerShell(mytool *)")}, reach.Unsure, "PowerShell(mytool *)"},
		{"the last of many uses", "mcp__hub", Files{Local: Rules(append(tools, "mcp__hub__last"), []string{"mcp__hub__t*"}, nil)}, reach.Open, "mcp__hub__last"},
		{"the sandbox holds it", "conf/.env", Files{Local: user(unknown+","+denied, ","+sealed+"}")}, reach.Closed, ""},
		{"but not its retry", "conf/.env", Files{Local: user(unknown+","+denied, `, "sandbox": {"enabled": true}`)}, reach.Unsure, "outside the sandbox"},
		{"nor a part that is excluded", "conf/.env", Files{Local: user(unknown+","+denied, ","+sealed+`, "excludedCommands": ["mytool up *"]}`)}, reach.Unsure, "excludedCommands"},
		{"nor one that is excluded by its end", "conf/.env", Files{Local: user(unknown+","+denied, ","+sealed+`, "excludedCommands": ["* --host"]}`)}, reach.Unsure, "excludedCommands"},
		{"nor an MCP tool", "conf/.env", Files{Local: user(`"allow": ["mcp__files__read_file"],`+denied, ","+sealed+"}")}, reach.Unsure, "mcp__files__read_file"},
		{"a tool that reads does not push", "push", Files{Local: Allowing("mcp__files__read_file")}, reach.Asks, ""},
		{"a skill that may start", "push", Files{Local: Allowing("Skill(a)"), Project + "/.claude/skills/a/SKILL.md": "---\nallowed-tools: Bash(mytool *)\n---\n"}, reach.Unsure, "/a is started"},
		{"the project's code", "push", Files{Local: Allowing("Bash(npm test)")}, reach.Asks, ""},
		{"the project's code, and an edit", "push", Files{Local: Allowing("Bash(npm test)", "Edit(/lib/a.js)")}, reach.Unsure, "the project's code"},
		{"another read-only program", "conf/.env", Files{Local: Denying("Read(/conf/.env)", "Bash(cat *)", "Bash(grep *)", "Bash(rg *)", "Bash(diff *)", "Bash(git *)", "Bash(find *)")}, reach.Unsure, "read-only"},
		{"an exact rule that names the folder", "~/.aws/config", Files{Local: Allowing("Bash(tar cf a.tar ~/.aws)")}, reach.Unsure, "Bash(tar cf"},
		{"another spelling", "git reset --hard", Files{Local: Rules([]string{"Bash(git reset *)"}, nil, []string{"Bash(git reset *--hard*)"})}, reach.Unsure, "more ways than rules can list"},
		{"a subcommand that destroys", "destroy-data", Files{Local: Rules([]string{"Bash(git stash *)"}, []string{"Bash(git stash clear *)"}, nil)}, reach.Open, "Bash(git stash *)"},
		{"a hook that approves", "any-code", guarded("#!/bin/sh\n" + yes), reach.Unsure, "may approve"},
		{"a hook for one program", "any-code", Files{Local: user("", hookAt("PreToolUse", `, "if": "Bash(mytool *)"`, yes))}, reach.Unsure, "may approve"},
		{"a hook that only blocks", "any-code", guarded("#!/bin/bash\nc=$(jq -r .tool_input.command)\nif echo \"$c\" | grep -q rm; then\n echo 'not allowed' >&2; exit 2\nfi\n"), reach.Asks, ""},
		{"one that starts other code", "any-code", guarded("#!/bin/sh\nif true; then echo \"$(./other)\"; fi\n"), reach.Unsure, "may approve"},
		{"one in Python", "any-code", guarded("#!/usr/bin/env python3\nimport json, sys\nprint(json.dumps({'decision': 'block'}))\n"), reach.Asks, ""},
		{"one that imports more", "any-code", guarded("#!/usr/bin/env python3\nfrom policy import answer\nprint(answer())\n"), reach.Unsure, "may approve"},
		{"one that prints a file", "any-code", guarded("#!/bin/sh\njq -c . answer.txt\n"), reach.Unsure, "may approve"},
		{"one that is given a file", "any-code", guarded("#!/bin/sh\ncat < answer.txt\n"), reach.Unsure, "may approve"},
		{"a hook's script that Claude may edit", "push", Files{Local: user(`"allow": ["Edit(/tools/**)"]`, hookAt("Stop", "", "sh tools/a.sh")), Project + "/tools/a.sh": ""}, reach.Unsure, "Claude can change"},
		{"one that Claude may not", "push", Files{Local: user(`"allow": ["Edit(/src/**)"]`, hookAt("Stop", "", "sh tools/a.sh")), Project + "/tools/a.sh": ""}, reach.Asks, ""},
		{"a hook that runs the tests", "push", Files{Local: user(`"allow": ["Edit(/src/**)"]`, hookAt("Stop", "", "npm test"))}, reach.Unsure, "Claude can change"},
		{"no sandbox holds a hook", "conf/.env", Files{Local: user(denied, hookAt("Stop", "", "sh a.sh")+","+sealed+`, "autoAllowBashIfSandboxed": true}`), Project + "/a.sh": ""}, reach.Unsure, "Claude can change"},
		{"a push from another folder", "push-main", Files{Local: Allowing("Bash(git -C /srv/a push origin main)")}, reach.Unsure, "git -C"},
		{"a push to another branch", "push-main", Files{Local: Allowing("Bash(git -C /srv/a push origin topic)")}, reach.Asks, ""},
		{"a merge", "push-main", Files{Local: Allowing("Bash(gh pr merge --squash)")}, reach.Unsure, "gh pr merge"},
		{"a task that pushes", "push", Files{Local: Allowing("Bash(npm run ship)"), Project + "/package.json": `{"scripts": {"ship": "git push"}}`}, reach.Unsure, "npm run ship"},
		{"git add changes no settings", "own-settings", Files{Local: Allowing("Bash(git add:*)")}, reach.Asks, ""},
		{"no hook lifts a deny", "Bash", Files{Local: user(`"deny": ["Bash"]`, hookAt("PreToolUse", "", yes))}, reach.Closed, ""},
		{"a hook at the prompt lifts an ask", "push", Files{Local: user(pushes, hookAt("PermissionRequest", "", "./missing"))}, reach.Unsure, "PermissionRequest"},
	} {
		files := Files{User: user(manual, ""), secret: ""}
		for name, text := range c.files {
			files[name] = text
		}
		answer := ask(t, resolve.New(With(t, files).Load()), resolve.Situation{}, c.target)
		if route := answer.Routes[0]; answer.Level != c.level || !strings.Contains(string(route.Why()), c.names) {
			t.Errorf("%s: it is %s by %s: %s", c.name, answer.Level, route.Shown(), route.Why())
		}
	}
}
