package programs

import (
	"strings"
	"testing"

	"permtui/layers/settings"
	"permtui/resolve/rule"
)

func worstOfSpec(spec string) Worst {
	pattern := rule.Parse("Bash("+spec+")", settings.Allow)
	return WorstOf(&pattern)
}

func TestWhatARuleAdmitsAtWorst(t *testing.T) {
	t.Parallel()
	for want, specs := range map[string][]string{
		"": {
			"git status", "gh api rate_limit", "ls *", "git -C web rev-parse *", "timeout 5 ls *", "sort a", "rg a",
			"git fetch", "node --version *", "/bin/ls *", "pip3 list",
		},
		"read":                              {"cat *", "wc *", "xargs grep a", "git add *"},
		"read write":                        {"uniq *", "tree *"},
		"history":                           {"git status *", "git status*", "git status -sv", "git log -p"},
		"history write":                     {"git --no-pager log *"},
		"secret send":                       {"gh pr view *"},
		"project-code":                      {"npm test", "gradle build"},
		"secret write send publish destroy": {"gh run *"},
		"settings":                          {"permtui tidy --yes"},
	} {
		for _, spec := range specs {
			got := worstOfSpec(spec)
			if got.Can.String() != want || !got.IsVouchedFor() {
				t.Errorf("%s: got %+v, want %s", spec, got, want)
			}
		}
	}
}

func TestOptionsThatRunAnyCode(t *testing.T) {
	t.Parallel()
	for _, spec := range []string{
		"git fetch *", "git -C web fetch origin *", "rg *", "sort *", "go list *", "nice sort -u *", "git * status", "* -h",
		"git diff*", "git -C web diff*", "sort --compress-prog=sh a", "env -S ls", "xargs sort", "xargs fd", "npm create *", "permtui *",
	} {
		if got := worstOfSpec(spec); !got.Can.Has(RunAnyCode) {
			t.Errorf("%s: got %+v", spec, got)
		}
	}
}

func TestWhyARuleIsNotVouchedFor(t *testing.T) {
	t.Parallel()
	for spec, want := range map[string]string{
		"mytool *":           "does not know the program mytool",
		"timeout 5 mytool":   "does not know the program mytool",
		"id3 *":              "does not know the program id3",
		"./build.sh":         "runs ./build.sh",
		"python3 a.py":       "runs a.py",
		"/tmp/bin/ls":        "runs /tmp/bin/ls",
		"git frobnicate *":   "options of git frobnicate",
		"git --git-dir=a ls": "options of git",
		"ls*":                "every program whose name starts with ls",
		"LD_PRELOAD=a ls":    "sets a variable",
		"cat $A":             "only known when it runs",
		"npx ls":             "package",
	} {
		if got := worstOfSpec(spec).Doubt; !strings.Contains(got, want) {
			t.Errorf("%s: got %q", spec, got)
		}
	}
}

func TestTheWorstIsNeverCalmerThanTheEverydayRisk(t *testing.T) {
	t.Parallel()
	implied := map[Risk]Abilities{RunsAnything: RunAnyCode, RunsProject: RunProjectCode, Publishes: Publish, Destroys: Destroy}
	eachEntry(func(words string, _ *entry) {
		for _, spec := range []string{words, words + " *", words + "*", words + " a *", "nice " + words + " *"} {
			pattern := rule.Parse("Bash("+spec+")", settings.Allow)
			risk, worst := OfRule(&pattern), WorstOf(&pattern)
			for each, ability := range implied {
				if risk.Has(each) && !worst.Can.Has(ability) {
					t.Errorf("%s lacks %s", spec, ability)
				}
			}
			if risk.Has(Unknown|Installs) && worst.IsVouchedFor() && !worst.Can.Has(RunAnyCode) {
				t.Errorf("%s is vouched for", spec)
			}
		}
	})
}

// A misspelt ability would make a program look harmless.
func TestEveryAbilityInTheTableIsKnown(t *testing.T) {
	t.Parallel()
	for _, items := range append(Lists(atWorst), Lists(atWorstBelow)...) {
		for _, item := range items {
			if id, _, _ := strings.Cut(item, " by "); parseAbility(id) == 0 && item != "nothing" {
				t.Errorf("%q means nothing", item)
			}
		}
	}
}
