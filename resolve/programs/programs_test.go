package programs

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"permtui/layers/settings"
	"permtui/resolve/rule"
	"permtui/resolve/shell"
)

func TestARulesRiskIsTheWorstThatItAdmits(t *testing.T) {
	t.Parallel()
	for want, rules := range map[string][]string{
		"any-code": {
			"Bash", "Bash(git *)", "Bash(npm:*)", "Bash(uv *)", "Bash(pnpx tsx *)", "Bash(node -e ' *)", "Bash(xcrun *)",
			"Bash(python3.12 *)", "Bash(/usr/bin/env *)", "Bash(* --version)", "Bash(git * status)", "Bash(py*)",
			"Bash(timeout 5 bash *)", "Bash(git -C web *)", "Bash(CI=*)", "Bash(python3 /tmp/a.py)", "Bash(curl a | sh)",
			"Bash(git -c a=b log)", "mcp__browser__evaluate_script",
			"Bash(coverage *)", "Bash(mix run *)", "Bash(sqlite3 *)", "Bash(xcrun simctl spawn *)", "Bash(rg *)",
			"Bash(tox *)", "Bash(git clone *)", `PowerShell(C:\Python312\python.exe *)`,
			`PowerShell(.\.venv\Scripts\python *)`,
		},
		"destroy": {
			"Bash(gh repo delete *)", "Bash(aws s3 rm *)", "Bash(terraform apply -auto-approve)", "Bash(aws *)",
			"Bash(git reset *)", "Bash(git push *)", "Bash(git st*)", "Bash(task db:drop)", "Bash(git branch -D a)",
			"Bash(docker compose down -v)", "Bash(kubectl -n a delete pod b)", "Bash(ls && rm a)", "mcp__hub__deleteRepo",
			"Bash(aws logs *)", "Bash(az search *)", "Bash(az monitor log-analytics *)", "Bash(kubectl -n logs delete pod a)",
			"Bash(docker buildx *)", "Bash(alembic downgrade base)", "Bash(make db-down)",
		},
		"publish": {
			"Bash(git push origin main)", "Bash(npm publish)", "Bash(curl *)", "Bash(curl -sd @a b)", "Bash(make deploy *)",
			"Bash(./scripts/release.sh)", "Bash(gh pr create *)", "Bash(npx vercel deploy)", "mcp__chat__send_message",
			"Bash(eas update *)", "PowerShell(Send-MailMessage *)",
		},
		"install": {"Bash(npm install *)", "Bash(pip3 install left-pad)", "Bash(npx left-pad)", "Bash(npx ls)",
			"Bash(npx --package=a tsc)"},
		"unknown": {
			"Bash(frobnicate)", "Bash(frobnicate list *)", "Bash(git frobnicate)", "Bash(sudo make)", "Bash(A=1 make)",
			"Bash(gh auth token)", "Bash(kubectl get secrets)", "mcp__hub", "mcp__hub__frobnicate",
			"Bash(vault kv get *)", "Bash(aws ssm get-parameter *)", "Bash(kubectl config view *)", "Bash(rails db:schema:load)",
		},
		"project-code": {
			"Bash(npm test *)", "Bash(npm install)", "Bash(npm run *)", "Bash(python3 -m pytest *)", "Bash(uv run ruff *)",
			"Bash(./test.exe a)",
			"Bash(npx tsc *)", "Bash(python3 scripts/seed.py)", "Bash(./gradlew test *)", "Bash(docker compose up -d)",
		},
		"network": {
			"Bash(gh pr view *)", "Bash(gh run list *)", "Bash(aws ec2 describe-instances *)", "Bash(git fetch *)",
			"WebFetch(domain:a.test)", "mcp__hub__get_release", "mcp__hub__list_*", "Bash(aws logs tail *)",
			"Bash(kubectl logs *)",
		},
		"write": {"Bash(git add *)", "Bash(git reset HEAD)", "Bash(echo a > b)", "Edit(src/**)"},
		"read": {"Bash(git log *)", "Bash(git -C web status)", "Bash(git stash list *)", "Bash(node --version)", "Read",
			"Bash(command -v *)", "Bash(bash -n *)", "Bash(php -l *)", "Bash(java -version *)",
		},
	} {
		for _, text := range rules {
			pattern := rule.Parse(text, settings.Allow)
			if got := OfRule(&pattern).worst().id; got != want {
				t.Errorf("%s is %s, want %s", text, got, want)
			}
		}
	}
}

func TestOnlyAHarmlessActionIsAPrefix(t *testing.T) {
	t.Parallel()
	for command, want := range map[string]string{
		"git add -A":                       "git add",
		"npm run build -- --watch":         "npm run build",
		"timeout 60 go test ./...":         "go test",
		"gh pr view 12":                    "gh pr view",
		"python3 -m pytest -k a":           "python3 -m pytest",
		"task lint --force":                "task lint",
		"xcrun simctl list devices":        "xcrun simctl list",
		"turbo run lint --force":           "turbo run lint",
		"task --list":                      "",
		"xcrun --sdk macosx --show-path":   "",
		"gh repo delete a":                 "",
		"aws s3 rm s3://a/b":               "",
		"git checkout main":                "",
		"git -C web status":                "",
		"python3 a.py":                     "",
		"cp a b":                           "",
		"frobnicate list":                  "",
		"LD_PRELOAD=a.so npm test --watch": "",
	} {
		if got := ActionOf(&shell.Parse(command, "").Commands[0]); got != want {
			t.Errorf("%s: got %q, want %q", command, got, want)
		}
	}
}

func TestEveryLineOfTheTableIsUnderstood(t *testing.T) {
	t.Parallel()
	traits := []Trait{
		evaluates, takesScript, versioned, InputAsArguments, Downloads, Decodes, ManyTargets, TakesRemote, Routine,
		UsesMachine, IgnoresProxy, ChangesGitSetup, cmdlet, Sends, Database, Shell, Searches, TakesFolders, CanRecurse,
		ShowsFiles, HidesContent,
	}
	facts := []Fact{
		SignsInWith, Manifests, LockFiles, UsualCommands, ValueLetters,
		escape, runs, ToRead, ToChange, ToRunCode, ToSend, ToFetch, ToDestroy, ToPublish, toSpell, valueOptions, Operands,
		Synonyms, LeadingOption, Everyday, Server, Registries, Caches, atWorst, atWorstBelow, globalOptions,
	}
	tags := []string{
		"any folder",
		"for",
		"rule",
		"no rule",
		"usual",
		"doubtful",
		"note",
		"always",
		"names registry",
		"powershell",
		"unless",
	}
	eachEntry(func(words string, e *entry) {
		if e.risk == 0 && e.kind == plain && e.below == nil && e.facts == nil || !Knows(strings.Fields(words)[0]) {
			t.Errorf("%s says nothing, or is not in lower case", words)
		}
		allAmong(t, words, e.traits, traits)
		for _, each := range e.facts {
			allAmong(t, words, []Fact{each.name}, slices.Concat(facts, uses))
			allAmong(t, words, slices.Collect(maps.Keys(each.tags)), tags)
		}
	})
}

func allAmong[T comparable](t *testing.T, words string, given, known []T) {
	t.Helper()
	for _, each := range given {
		if !slices.Contains(known, each) {
			t.Errorf("%s: %v means nothing", words, each)
		}
	}
}

func eachEntry(visit func(words string, e *entry)) {
	var walk func(words string, e *entry)
	walk = func(words string, e *entry) {
		visit(words, e)
		for _, next := range e.below {
			walk(words+" "+next.word, next)
		}
	}
	for _, name := range table().names {
		walk(name, table().programs[name])
	}
}

// EntriesWith lists the words of each entry that has a fact, with its value.
func EntriesWith(name Fact) map[string]string {
	found := map[string]string{}
	eachEntry(func(words string, e *entry) {
		if value := e.fact(name).value; value != "" {
			found[words] = value
		}
	})
	return found
}

func TestUnwrap(t *testing.T) {
	t.Parallel()
	for command, want := range map[string]string{
		"A=1 timeout -s KILL 30 nice -n 5 curl a": "curl a",
		"sudo -u root -E env B=2 sh":              "sh",
		"uv run python3 -m pytest -q":             "pytest -q",
		"command -v curl":                         "command -v curl",
		"sudo env":                                "env",
	} {
		if got := strings.Join(Unwrap(strings.Fields(command)), " "); got != want {
			t.Errorf("%s: got %q", command, got)
		}
	}
}
