package checks_test

import (
	"strings"
	"testing"

	. "permtui/fixes/fixestest"
	. "permtui/layers/layerstest"
)

const token = Secret + "a1B2c3D4e5F6g7H8i9"

func committed(t *testing.T, files Files) *World {
	return Case{Files: files, Git: []string{"init -q", "add -A"}}.LayOut(t)
}

func withServer(definition string) Files {
	return Files{serversFile: `{"mcpServers": {"db": {` + definition + `}}}`}
}

func TestACommittedCredentialIsNamedAndNotShown(t *testing.T) {
	t.Parallel()
	for want, files := range map[string]Files{
		"DEPLOY_TOKEN":                          {Shared: `{"env": {"PORT": "80", "DEPLOY_TOKEN": "` + token + `"}}`},
		"DATABASE_URL":                          {Local: `{"env": {"DATABASE_URL": "postgres://app:` + token + `@db.test/a"}}`},
		"the variable API_KEY of the server db": withServer(`"command": "srv", "env": {"API_KEY": "` + token + `"}`),
		"the header Authorization of":           withServer(`"type": "http", "headers": {"Authorization": "Bearer ` + token + `"}`),
		"the header X-API-Key of":               withServer(`"type": "http", "headers": {"X-API-Key": "` + token + `"}`),
		"the command of the server db":          withServer(`"command": "srv", "args": ["--api-key", "` + token + `"]`),
		"the address of the server db":          withServer(`"type": "http", "url": "https://a.test/mcp?apiKey=` + token + `"`),
		"the command of a Stop hook":            {Shared: hook("Stop", "", "curl -u a:"+token+" a.test")},
	} {
		w := committed(t, files)
		found := findingsOf(Resolved(w), "committed-secret")
		if len(found) != 1 || len(found[0].Items) != 1 {
			t.Errorf("%s: %d findings", want, len(found))
			continue
		}
		if said := string(found[0].Message + found[0].Items[0].Shown()); !strings.Contains(said, want) || strings.Contains(said, Secret) {
			t.Errorf("want %s in %s", want, said)
		}
		prove(t, w, "committed-secret")
	}
}

func TestMovingACredentialKeepsItInEffect(t *testing.T) {
	t.Parallel()
	p := Fixed(t, committed(t, Files{Shared: `{"env": {"PORT": "80", "DEPLOY_TOKEN": "` + token + `"}}`}), "committed-secret")
	for _, f := range p.Stack().Files {
		if strings.Contains(f.Source(), token) != (f.Path == Local) {
			t.Errorf("%s holds %s", f.Path, f.Source())
		}
	}
}

func TestWhatOnlyStandsForACredentialIsNoAlarm(t *testing.T) {
	t.Parallel()
	worlds := []*World{With(t, withServer(`"command": "srv", "env": {"API_KEY": "`+token+`"}`))} // git does not track it
	for _, value := range []string{
		"${API_KEY}", "${API_KEY:-}", "$API_KEY_OF_THE_TEAM1", "<your key goes here>", "your-api-key-here-123", "YOUR_API_KEY",
		"ghp_xxxxxxxxxxxxxxxxxxxx", "postgres", "changeme12345678", "op://vault/item/Field1", "~/.config/Tool1/key", "32000", "",
	} {
		worlds = append(worlds, committed(t, withServer(`"command": "srv", "env": {"API_KEY": "`+value+`"}`)))
	}
	worlds = append(worlds, committed(t, Files{Shared: `{"env": {"DATABASE_URL": "postgres://app:app@localhost/a",
		"ANTHROPIC_MODEL": "claude-sonnet-4-5-20250929", "COMMIT": "9f2a98e09e5c98582dc3cac31d6dea865aa5bd49"}}`}))
	for _, w := range worlds {
		if found := findingsOf(Resolved(w), "committed-secret"); len(found) > 0 {
			t.Errorf("%v: %s", w.Case.Files, found[0].Items[0].Shown())
		}
	}
}
