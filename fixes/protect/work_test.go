package protect_test

import (
	"fmt"
	"strings"
	"testing"

	. "permtui/fixes/fixestest"
	"permtui/fixes/plan"
	"permtui/fixes/protect"
	. "permtui/layers/layerstest"
	"permtui/layers/redact"
	"permtui/resolve"
	"permtui/resolve/compare"
	"permtui/resolve/reach"
)

// protectSecrets writes the change into the world.
func protectSecrets(t *testing.T, w *World) (*resolve.Resolution, string) {
	t.Helper()
	p := plan.New(Resolved(w))
	outcome := protect.Request{Targets: reach.FindSecrets(p.Before, reach.Thorough).Targets}.Apply(p, nil)
	Must(t, p.Err)
	for _, change := range p.Changes {
		w.Write(change.New.Path, change.New.Source())
	}
	return Resolved(w), string(redact.Join(outcome.Costs, "\n"))
}

func expectHidden(t *testing.T, r *resolve.Resolution, want map[string]bool) {
	t.Helper()
	for name, isHidden := range want {
		if _, hides := r.SandboxHides(Project + "/" + name); hides != isHidden {
			t.Errorf("%s is hidden: %v, under %s", name, hides, Summary(r))
		}
	}
}

func TestWhatWorkNeedsIsNotHidden(t *testing.T) {
	t.Parallel()
	files := Files{
		Shared:                         Denying("Read(**/.env*)", "Read(**/secrets/**)", "Read(dist/**)"),
		Project + "/.env.example":      "",
		Project + "/deploy/server.key": Secret,
	}
	w := Case{Files: files, Git: []string{"init -q", "add -A"}}.LayOut(t)
	for _, name := range strings.Fields(`.env dist/a.js .venv/lib/certifi/cacert.pem node_modules/a/.env
		node_modules/a/secrets/index.js keys/1.pem keys/2.pem keys/3.pem keys/4.pem keys/5.pem keys/6.pem`) {
		w.Write(Project+"/"+name, "")
	}
	after, costs := protectSecrets(t, w)
	expectHidden(t, after, map[string]bool{
		".env": true, "keys/1.pem": true, "keys/new.pem": true, "secrets/a": true,
		".env.example": false, "deploy/server.key": false, ".venv/lib/certifi/cacert.pem": false, "vendor/later.pem": false,
		"node_modules/a/.env": false, "node_modules/a/secrets/index.js": false,
	})
	if !strings.Contains(costs, "git rm --cached -- deploy/server.key") || !strings.Contains(costs, "hide dist from") {
		t.Errorf("the costs are: %s", costs)
	}
	if status := w.Git("status --short --untracked-files=all"); strings.Contains(status, "?? .env") {
		t.Errorf("git add -A would fail on a hidden file:\n%s", status)
	}
}

func TestAVirtualenvNamedEnvStaysUsable(t *testing.T) {
	t.Parallel()
	after, _ := protectSecrets(t, With(t, Files{Project + "/.env/pyvenv.cfg": "", Project + "/api/.env": Secret}))
	expectHidden(t, after, map[string]bool{".env/bin/python": false, "api/.env": true, ".env.local": true})
	if decide(after, "Read(.env/pyvenv.cfg)") != resolve.Allow {
		t.Errorf("it is denied under %s", Summary(after))
	}
}

func TestSecretsStayHiddenFromASubfolder(t *testing.T) {
	t.Parallel()
	files := Files{Project + "/.env": Secret, Project + "/api/a.tfvars": Secret, Project + "/app/[id]/.env.prod": Secret}
	for _, cwd := range []string{Project, Project + "/api"} {
		w := Case{Files: files, Cwd: cwd}.LayOut(t)
		after, _ := protectSecrets(t, w)
		expectHidden(t, compare.Subfolder.Of(after), map[string]bool{
			".env": true, "api/a.tfvars": true, "app/[id]/.env.prod": true, "later/.env": true,
		})
	}
}

func TestPlaceholdersAreIgnoredAndRealFilesAreNot(t *testing.T) {
	t.Parallel()
	w := Case{Files: Files{Project + "/.env": Secret, Project + "/.gitmodules": "a"}, Git: []string{"init -q -b main"}}.LayOut(t)
	protectSecrets(t, w)
	for _, name := range []string{".bashrc", ".claude/agents", ".claude/skills/a/SKILL.md"} {
		w.Write(Project+"/"+name, "")
	}
	w.Write(Project+"/.mcp.json", "{}")
	status := func() string { return strings.Join(strings.Fields(w.Git("status --short --untracked-files=all")), " ") }
	if got := status(); got != "?? .claude/skills/a/SKILL.md ?? .gitmodules" {
		t.Errorf("git shows %s", got)
	}
	fixed := Fixed(t, w, "hidden-from-git")
	Must(t, fixed.Err)
	for _, change := range fixed.Changes {
		w.Write(change.New.Path, change.New.Source())
	}
	if got := status(); !strings.Contains(got, ".mcp.json") || strings.Contains(got, ".bashrc") {
		t.Errorf("after the fix, git shows %s", got)
	}
}

func TestSparingReopensNothingButTheFilesThemselves(t *testing.T) {
	t.Parallel()
	files := Files{Shared: Denying("Read(~/**/id_*)", "Read(big/**)", "Read(node_modules/**)", "Read(**/*.ts)")}
	for i := range 21 {
		files[fmt.Sprint(Project, "/t/id_", i, ".txt")], files[fmt.Sprint(Project, "/big/", i)] = "", ""
	}
	w := Case{Files: files, Git: []string{"init -q", "add -A"}}.LayOut(t)
	for _, name := range []string{"../.ssh/id_rsa", "target/classes/.env", "node_modules/a/index.js", "mine.ts"} {
		w.Write(Project+"/"+name, "")
	}
	after, costs := protectSecrets(t, w)
	expectHidden(t, after, map[string]bool{
		"t/id_0.txt": false, "big/0": false, "node_modules/a/index.js": false,
		"t/id_later": true, "big/.env": true, "target/classes/.env": true,
	})
	if !strings.Contains(w.Git("status --short"), "mine.ts") || !strings.Contains(costs, "commit or ignore mine.ts") {
		t.Errorf("a file of the user's is hidden from git, or the costs do not name it: %s", costs)
	}
}
