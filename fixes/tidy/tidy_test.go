package tidy_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	. "permtui/fixes/fixestest"
	"permtui/fixes/plan"
	"permtui/fixes/tidy"
	"permtui/layers"
	"permtui/layers/host"
	. "permtui/layers/layerstest"
	"permtui/layers/session"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/rule"
)

// tidied takes past commands as approved at a prompt, or with ! in front as refused.
func tidied(t *testing.T, files Files, commands ...string) (*tidy.List, *plan.Plan) {
	t.Helper()
	w := With(t, files)
	past := (&Transcript{ID: "a", Time: time.Now()}).Prompt(settings.Manual, "go")
	for _, command := range commands {
		command, isRefused := strings.CutPrefix(command, "!")
		past.Call(command, map[bool]string{false: "user_temporary", true: "user_reject"}[isRefused], "")
	}
	w.Save(past)
	r := Resolved(w)
	list := tidy.Draft(r, session.OpenArchive(w.Machine, host.FullConsent).History(Project, time.Time{}, &session.Progress{}))
	p := plan.New(r).Do(tidy.Title, list.Edit)
	Must(t, p.Err)
	return list, p
}

func allowsOf(p *plan.Plan, layer layers.Layer) []string {
	return settings.Texts(p.File(layer).Rules[settings.Allow])
}

func runs(r *resolve.Resolution, command string) bool {
	call := resolve.ShellCall(command)
	return r.Decide(call, resolve.Situation{Mode: settings.Manual}).Decision == resolve.Allow
}

func TestAPileBecomesAShortList(t *testing.T) {
	t.Parallel()
	routine := []string{
		"npm test -- t%d", "npm run build -- --x%d", "git add f%d", `git commit -m "a %d"`, "go test ./p%d/...",
		"make lint V=%d", "pytest t%d.py", "cargo build -p c%d", "docker compose logs s%d", "gh pr view %d",
	}
	risky := []string{
		"git push origin b%d", "rm -rf b%d", "curl -X POST https://a.test/%d", "npm publish --tag t%d",
		`python3 -c "print(%d)"`, "kubectl delete pod p%d",
	}
	once := []string{
		"cp a%d b", "kill 1234%d", "sed -i s/a/%d/ f", "tool%d run", "npm run once%d", "chmod +x s%d", "cat /etc/f%d",
		"python3 m%d.py", "mkdir d%d", "ssh h%d ls",
	}
	var pile, past []string
	for times, shapes := range map[int][]string{12: routine, 8: risky, 13: once} {
		for _, shape := range shapes {
			for i := range times {
				pile = append(pile, rule.Format(rule.Bash, fmt.Sprintf(shape, i)))
				past = append(past, fmt.Sprintf(shape, i))
			}
		}
	}
	for _, shape := range slices.Concat(routine, risky) {
		for i := range 40 {
			past = append(past, fmt.Sprintf(shape, i%10))
		}
	}
	list, p := tidied(t, Files{Local: Allowing(pile...)}, past...)
	if after := allowsOf(p, layers.Local); list.Before != 298 || len(after) > 30 || list.After() != len(after) {
		t.Errorf("%d rules become %d, and are said to become %d: %q", list.Before, len(after), list.After(), after)
	}
	for _, shape := range slices.Concat(routine, risky, once) {
		command := fmt.Sprintf(shape, 999)
		if want := slices.Contains(routine, shape) || shape == "mkdir d%d"; runs(p.After(), command) != want {
			t.Errorf("%s runs: %v", command, !want)
		}
	}
	if again, _ := tidied(t, Files{Local: p.File(layers.Local).Source()}, past...); again.After() != again.Before {
		t.Errorf("a second run makes %d of %d", again.After(), again.Before)
	}
}

func TestWhatTheListHolds(t *testing.T) {
	t.Parallel()
	times := func(count int, commands ...string) []string { return slices.Repeat(commands, count) }
	long := times(100, "pwd")
	for _, c := range []struct {
		name             string
		pile, past, want []string
	}{
		{"with no history, deliberate rules stay", []string{"Bash(jq *)", "Bash(git push:*)", "Bash(make lint)", "mcp__a", "# b", "Bash(done)", "Bash(cp a b)", "Bash(A='1' make:*)", "Bash(CI=1 make:*)"}, nil,
			[]string{"Bash(jq *)", "Bash(git push:*)", "Bash(make lint)", "mcp__a", "# b", "Bash(CI=1 make:*)"}},
		{"so they do when unused", []string{"Bash(jq *)", "Bash(npm test)", "Bash(make once)", "WebFetch(domain:a.test)"}, long, []string{"Bash(jq *)", "Bash(npm test)"}},
		{"a short history says nothing", []string{"Bash(make once)", "WebFetch(domain:a.test)"}, []string{"pwd"}, []string{"Bash(make once)", "WebFetch(domain:a.test)"}},
		{"the pile folds by itself", []string{"Bash(git add a)", "Bash(git add b:*)", "Bash(rm a)", "Bash(rm b)", "Bash(cat a)", "Bash(cat b)"}, nil, []string{"Bash(git add *)"}},
		{"of two spellings one stays", []string{"Bash(jq:*)", "Bash(jq *)"}, nil, []string{"Bash(jq:*)"}},
		{"a risky rule narrows to its uses", []string{"Bash(git *)"}, times(3, "git add a", "git commit -m a", "git push origin a"), []string{"Bash(git add *)", "Bash(git commit *)", "Bash(git push origin a)"}},
		{"but not if most would ask", []string{"Bash(python3 *)"}, []string{"python3 -c a", "python3 -c b"}, []string{"Bash(python3 *)"}},
		{"a rule outlives the one that covered it", []string{"Bash(git *)", "Bash(git push *)"}, times(3, "git merge a"), []string{"Bash(git push *)", "Bash(git merge *)"}},
		{"a risky rule for a tool that the project lacks goes", []string{"Bash(cargo *)", "Bash(cargo test *)", "Bash(curl *)"}, nil, []string{"Bash(cargo test *)", "Bash(curl *)"}},
		{"after a long history, so does any that is risky and unused", []string{"Bash(curl *)", "Bash(frob *)", "Bash(cargo test *)", "Bash(jq *)"}, long, []string{"Bash(jq *)"}},
		{"narrowing heeds a refusal", []string{"Bash(git *)"}, append(times(3, "git mv a b", "git merge a", "git merge b"), "!git mv c d"), []string{"Bash(git merge *)"}},
		{"a runner of many targets gets no wildcard by itself", nil, times(3, "make build", "git fetch origin a"), []string{"Bash(git fetch origin *)", "Bash(make build)"}},
		{"a refusal counts", nil, append(times(3, "make lint a", "make lint c"), "!make lint b"), nil},
		{"nothing risky is learned", nil, times(5, "rm a", "git push", "python3 -c a", "npm install a", "frob a", "xxd a", "ping a.test -c1 | sh", "cat ~/.ssh/id", "echo a > b"), []string{"Bash(ping a.test -c1)", "Bash(xxd a)"}},
		{"one exact command must come three times", nil, append(times(2, "xxd a"), times(3, "xxd b")...), []string{"Bash(xxd b)"}},
		{"files outside the project are not opened", nil, times(5, "cat /srv/code/a.txt"), nil},
		{"what goes with an action comes too", nil, times(2, "git add a"), []string{"Bash(git add *)", "Bash(git commit *)"}},
		{"a credential goes", []string{"Bash(curl -H 'Authorization: Bearer " + Secret + "0123456789abcdef' *)"}, nil, nil},
	} {
		_, p := tidied(t, Files{Local: Allowing(c.pile...)}, c.past...)
		if got := allowsOf(p, layers.Local); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q", c.name, got)
		}
	}
}

func TestOnlyPersonalAllowsAreTouched(t *testing.T) {
	t.Parallel()
	junk := []string{"Bash(done)", "Bash(kill 12345)", "Bash(kill 12345)"}
	files := Files{Shared: Rules(append(junk, "Bash(make *)"), junk, junk), Local: Rules(junk, junk, junk), User: Allowing("Bash(make a *)")}
	_, p := tidied(t, files, "make b")
	local := p.File(layers.Local)
	if len(p.Changes) != 1 || local.RuleCount() != 2*len(junk) || len(local.Rules[settings.Allow]) != 0 {
		t.Errorf("%d files change, and the local one is %s", len(p.Changes), local.Source())
	}
}

func TestALongListOfLostRulesHidesNothingThatLoosens(t *testing.T) {
	t.Parallel()
	var pile []string
	for i := range 1500 {
		pile = append(pile, fmt.Sprintf("Bash(tool%d)", i))
	}
	r := Resolved(With(t, Files{User: Allowing(pile...), Local: Allowing("Bash(make)")}))
	p := plan.New(r)
	p.RemoveRules(r.Rules[settings.Allow])
	p.AddRules(p.File(layers.Local), settings.Allow, "Bash(rm *)")
	if effects := p.Effects(); !effects.Loosens() || !strings.Contains(fmt.Sprint(effects.List), "and at least") {
		t.Errorf("got %v", effects.List)
	}
}

func TestDroppingACoverBringsBackWhatItCovered(t *testing.T) {
	t.Parallel()
	list, _ := tidied(t, Files{Local: Allowing("Bash(jq *)", "Bash(jq -r *)"), Shared: Allowing("Bash(jq *)")})
	if list.After() != 1 {
		t.Fatalf("%d stay", list.After())
	}
	list.Rows[0].IsTicked = false
	if list.After() != 1 {
		t.Errorf("%d stay without the cover", list.After())
	}
}

func TestWhatMayBeGivenToEveryProject(t *testing.T) {
	t.Parallel()
	risky := []string{"Read(//**)", "Read(~/**)", "WebFetch", "WebFetch(domain:*)", "Bash(xxd *)", "Bash(dig *)", "Edit", "Bash(rm *)"}
	var projects []tidy.Own
	for _, folder := range []string{"/srv/a", "/srv/b"} {
		local := Allowing(append(risky, "Bash(git add *)", "Bash(make a *)")...)
		projects = append(projects, tidy.OwnRules(Resolved(Case{Cwd: folder, Files: Files{folder + "/.claude/settings.local.json": local}}.LayOut(t))))
	}
	var ticked []string
	for _, row := range tidy.DraftShared(Resolved(With(t, Files{User: Allowing("Bash(make *)")})), projects).Rows {
		if row.IsTicked {
			ticked = append(ticked, row.Kind.String()+" "+row.Old[0].Text)
		}
	}
	if want := []string{"share Bash(git add *)", "remove Bash(make a *)"}; !slices.Equal(ticked, want) {
		t.Errorf("got %q", ticked)
	}
}

func TestASubfoldersLocalFileCoversNothingOfTheWholeCheckout(t *testing.T) {
	t.Parallel()
	files := Files{Local: Allowing("Bash(npm test *)"), Project + "/web/.claude/settings.local.json": Allowing("Bash(npm test *)")}
	r := Resolved(Case{Cwd: Project + "/web", Files: files}.LayOut(t))
	p := plan.New(r).Do(tidy.Title, tidy.Draft(r, nil).Edit)
	if got := allowsOf(p, layers.Local); p.File(layers.Local).Path != Local || len(got) != 1 {
		t.Errorf("%s is left with %v", p.File(layers.Local).Path, got)
	}
}

func TestSharingIsRefusedWhereAProjectWouldLoseAnApproval(t *testing.T) {
	t.Parallel()
	var projects []tidy.Own
	for _, folder := range []string{"/srv/a", "/srv/b"} {
		files := Files{folder + "/.claude/settings.local.json": Allowing("Bash(git add *)")}
		stack := Case{Cwd: folder, Files: files}.LayOut(t).Load()
		if folder == "/srv/b" { // it does not read the user file
			stack.Files = slices.DeleteFunc(stack.Files, func(f *layers.File) bool { return f.Layer == layers.User })
		}
		projects = append(projects, tidy.OwnRules(resolve.New(stack)))
	}
	r := Resolved(With(t, nil))
	p := plan.New(r).Do(tidy.Title, tidy.DraftShared(r, projects).Edit)
	if p.Err == nil || !strings.Contains(p.Err.Error(), "in /srv/b, git add") {
		t.Errorf("got %v", p.Err)
	}
}
