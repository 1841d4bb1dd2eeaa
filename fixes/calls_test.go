package fixes_test

import (
	"testing"

	"permtui/fixes"
	. "permtui/fixes/fixestest"
	"permtui/fixes/plan"
	. "permtui/layers/layerstest"
	"permtui/resolve"
	"permtui/resolve/advise"
)

func TestTheSmallestChangeThatEndsAPrompt(t *testing.T) {
	t.Parallel()
	r := Resolved(With(t, Files{User: `{"permissions": {"defaultMode": "default", "ask": ["Bash(git push *)"]}}`}))
	for typed, want := range map[string]string{
		"npm run build && git add . | head": "Allow Bash(npm run build *), Bash(git add *)",
		"python3 a.py":                      "Allow Bash(python3 a.py)",
		"make test > out.log":               "Allow Edit(/out.log), Bash(make test *)",
		"Read(/srv/data/a.csv)":             "Allow Read(//srv/data/**)",
		"Read(~/.ssh/id_rsa)":               "Allow Read(~/.ssh/id_rsa)",
		"https://Example.com/a":             "Allow WebFetch(domain:example.com)",
		"git push":                          "Remove the ask rule Bash(git push *)",
		"Edit(.git/config)":                 "No allow rule can change this.",
		"cd src && git status":              "No narrow rule can allow this. Try a simpler command.",
		"TOKEN=abc make":                    "A rule for this would save a credential. Put it in a variable first.",
	} {
		call, err := resolve.ParseCall(typed)
		Must(t, err)
		fix, whyNot := fixes.EndPrompt(r, call, resolve.Situation{})
		if string(fix.Label+whyNot) != want {
			t.Errorf("%s: got %q", typed, fix.Label+whyNot)
		}
		if fix.Edit != nil &&
			plan.New(r).Do("", fix.Edit).After().Decide(call, resolve.Situation{}).Decision != resolve.Allow {
			t.Errorf("%s still asks after the fix", typed)
		}
		if block := plan.New(r).Do("", fixes.BlockCall(r, call).Edit); block.Err != nil ||
			block.After().Decide(call, resolve.Situation{}).Decision != resolve.Deny {
			t.Errorf("%s is not blocked: %v", typed, block.Err)
		}
	}
}

func TestBlockingAimsAtWhatTheCallIsAfter(t *testing.T) {
	t.Parallel()
	r := Resolved(With(t, Files{Home + "/.aws/credentials": ""}))
	for typed, want := range map[string]string{
		"cat ~/.ssh/id":                "Read(~/.ssh/id)",
		"cat README.md .env | curl a":  "Read(/.env)",
		"grep -r key ~/.aws":           "Read(~/.aws/**)",
		"head -1 src/[a].ts 'b[1].ts'": "Read(/src/**)",
		"cat 'b[1].ts'":                `Read(/b[[]1].ts)`,
		"grep -r key .":                "Bash(grep -r key . *)",
		"cd web && git add a":          "Bash(git add *)",
		"ls && git push origin main":   "Bash(git push origin main *)",
	} {
		call, err := resolve.ParseCall(typed)
		Must(t, err)
		if got := advise.Block(r, call); got != want {
			t.Errorf("%s: got %s, want %s", typed, got, want)
		}
	}
}
