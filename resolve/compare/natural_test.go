package compare_test

import (
	"testing"

	"permtui/layers"
	. "permtui/layers/layerstest"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/compare"
)

func TestShowsACallThatPeopleRecognise(t *testing.T) {
	t.Parallel()
	const allow, deny = settings.Allow, settings.Deny
	for _, c := range []struct {
		name  string
		files Files
		list  settings.List
		added string
		want  string
	}{
		{"the usual arguments", nil, allow, "Bash(git commit *)", `git commit -m "…"`},
		{"a wildcard inside a word", nil, allow, "Bash(git comm*)", `git commit -m "…"`},
		{"a wildcard in the middle", nil, deny, "Bash(git push * main)", "git push origin main"},
		{"words that are a whole command", nil, allow, "Bash(npm run lint:*)", "npm run lint"},
		{"an unknown program", nil, allow, "Bash(mytool *)", "mytool ANYTHING"},
		{"an option that needs a value", nil, allow, "Bash(mytool --out *)", "mytool --out ANYTHING"},
		{"every command", nil, allow, "Bash", "any-program"},
		{"every site", nil, allow, "WebFetch", "https://example.com"},
		{"a usual name", nil, deny, "Read(.env*.local)", "Read(.env.local)"},
		{"a usual name in a folder", nil, deny, "Read(secrets/**)", "Read(secrets/key.pem)"},
		{"no usual name", nil, allow, "Edit(dist/**)", "Edit(dist/any-file.txt)"},
		{
			"a real file", Files{Project + "/secrets/.keep": "", Project + "/secrets/db.txt": ""},
			deny, "Read(secrets/**)", "Read(secrets/db.txt)",
		},
		{
			"a natural call that another rule decides", Files{Local: Denying("Bash(git commit -m *)", "Bash(git commit)")},
			allow, "Bash(git commit *)", "git commit ANYTHING",
		},
		{
			"a real file that another rule decides", Files{Local: Denying("Read(a.pem)"), Project + "/a.pem": ""},
			deny, "Read(*.pem)", "Read(key.pem)",
		},
	} {
		r := resolve.New(With(t, c.files).Load())
		draft := r.Draft(c.added, c.list, r.Stack.File(layers.Local))
		difference := compare.From(r).First(compare.Change{Added: draft})
		if difference == nil {
			t.Errorf("%s: no difference", c.name)
			continue
		}
		shown := difference.Example
		if string(shown.Shown()) != c.want {
			t.Errorf("%s: got %s, want %s", c.name, shown.Shown(), c.want)
		}
		if got := r.Decide(shown.Call, shown.In).Decision; got != shown.Before {
			t.Errorf("%s: %s is decided as %v, not as %v", c.name, shown.Shown(), got, shown.Before)
		}
	}
}

func TestShowsAReviewACallThatStandsAlone(t *testing.T) {
	t.Parallel()
	r := resolve.New(With(t, Files{Project + "/.env.local": ""}).Load())
	for added, want := range map[string]string{
		"Edit(.env*)":          Project + "/.env.production",
		"Bash(git checkout *)": "git checkout -- .",
		"Bash(gh api *)":       "gh api -X DELETE repos/my-org/my-repo",
	} {
		draft := r.Draft(added, settings.Allow, r.Stack.File(layers.Local))
		difference := compare.From(r).First(compare.Change{Added: draft, IsForReview: true})
		if got := difference.Example.Call.Subject; got != want {
			t.Errorf("%s: got %s, want %s", added, got, want)
		}
	}
}
