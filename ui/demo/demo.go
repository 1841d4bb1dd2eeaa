// Package demo makes a small machine with the troubles that people really have.
package demo

import (
	"fmt"
	"os"
	"strings"
	"time"

	"permtui/fixes/store"
	"permtui/layers/git"
	"permtui/layers/jsondoc"
)

// The demo machine's places.
const (
	Home    = "/home/dev"
	Project = Home + "/app"
)

const (
	user = `{
  "model": "opus",
  "permissions": {
    "allow": [
      "Bash(gh pr view *)"
    ]
  }
}
`
	shared = `{
  "permissions": {
    "deny": [
      "Read(.env)"
    ],
    "ask": [
      "Bash(git push *)"
    ],
    "allow": [
      "Bash(npm run *)",
      "Bash(npm test *)",
      "Bash(git checkout *)",
      "WebFetch(domain:github.com)"
    ]
  },
  "hooks": {
    "PreToolUse": [
      {
        "matcher": "Bash(git commit*)",
        "hooks": [{"type": "command", "command": "npm run lint || exit 2"}]
      }
    ]
  }
}
`
	local = `{
  "permissions": {
    "defaultMode": "bypassPermissions",
    "allow": [
      "Bash(git push origin dev)",
      "Write(docs/**)",
      "Bash(make lint)",
      "Bash(npm test -- --watch)",
      "Bash(aws s3 ls *)",
      "Bash(do echo \"$f\")",
      "Bash(done)",
      "Bash(git commit -m 'Fix the login form')"
    ]
  }
}
`
	release = `---
description: Cut a release.
allowed-tools: Bash
---
Tag and publish.
`
	servers = `{"mcpServers": {"docs": {"command": "npx", "args": ["-y", "docs-server"]}}}
`
	codex = `approval_policy = "on-request"

[projects."/home/dev/app"]
trust_level = "trusted"
`
)

// Plant writes the machine below root.
func Plant(root string) error {
	return store.Plant(root, map[string]string{
		Project + "/.git/HEAD":                       "ref: refs/heads/main\n",
		Project + "/.git/info/exclude":               git.ExcludeLocal + "\n",
		Project + "/.claude/settings.json":           shared,
		Project + "/.claude/settings.local.json":     local,
		Project + "/.claude/skills/release/SKILL.md": release,
		Project + "/.mcp.json":                       servers,
		Project + "/.env":                            "",
		Project + "/README.md":                       "",
		Home + "/.ssh/id_ed25519":                    "",
		Home + "/.claude/settings.json":              user,
		Home + "/.claude.json": `{"projects": {"` + Project +
			`": {"hasTrustDialogAccepted": true}}}`,
		Home + "/.config/Code/User/settings.json":           "{\n  // Larger text\n  \"editor.fontSize\": 15,\n}\n",
		Home + "/.codex/config.toml":                        codex,
		Home + "/.claude/projects/-home-dev-app/demo.jsonl": transcript(time.Now()),
		// This process stands in for the running conversation.
		Home + "/.claude/sessions/demo.json": fmt.Sprintf(
			`{"pid":%d,"sessionId":"demo","cwd":%q,"startedAt":%d,"entrypoint":"cli"}`,
			os.Getpid(), Project, time.Now().UnixMilli()),
	})
}

func transcript(now time.Time) string {
	var out strings.Builder
	record := func(kind, fields string) {
		fmt.Fprintf(&out, `{"type":%q,"cwd":%q,"timestamp":%q,%s}`+"\n", kind, Project, now.Format(time.RFC3339), fields)
	}
	record("user", `"permissionMode":"default"`)
	for i, past := range []struct {
		times           int
		source, command string
	}{
		{31, "config", "npm test"}, {18, "config", "git status"}, {9, "config", "npm run build"},
		{14, "user_temporary", "git add -A"},
		{11, "user_temporary", "npx tsc --noEmit"}, {6, "user_temporary", "docker compose up -d"},
		{5, "user_temporary", "git push origin dev"},
		{4, "user_temporary", "python3 scripts/seed.py"}, {3, "user_temporary", "cd web && git stash"},
		{3, "user_temporary", "npm install"}, {2, "user_reject", "rm -rf node_modules"},
	} {
		for n := range past.times {
			id := fmt.Sprintf("toolu_%d_%d", i, n)
			record(
				"assistant",
				fmt.Sprintf(`"message":{"content":[{"type":"tool_use","id":%q,"name":"Bash","input":{"command":%s}}]}`, id,
					jsondoc.Quote(past.command)),
			)
			record(
				"user",
				fmt.Sprintf(`"message":{"content":[{"type":"tool_result","tool_use_id":%q}]},"permissionDecision":{"source":%q}`,
					id, past.source),
			)
		}
	}
	return out.String()
}
