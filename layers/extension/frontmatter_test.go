package extension_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"permtui/layers/extension"
	"permtui/layers/settings"
)

func TestFilesAsPeopleSaveThem(t *testing.T) {
	t.Parallel()
	const clean = "---\nname: a\ndescription: Use when: asked\nallowed-tools:\n  - Read\n  - Bash(git *)\n---\nText.\n"
	for name, text := range map[string]string{
		"clean": clean, "mark": "\ufeff" + clean, "crlf": strings.ReplaceAll(clean, "\n", "\r\n"),
		"tabs": strings.ReplaceAll(clean, "  ", "\t"), "comment": strings.Replace(clean, "- Read", "- Read # b", 1),
		"windows-1252":   strings.Replace(clean, "asked", "pr\xe9vu \x92\x85", 1),
		"line separator": strings.Replace(clean, "Use when: ", "Use\u2028", 1),
	} {
		got := extension.Parse(text, extension.Skill)
		if !slices.Equal(settings.Texts(got.Allowed), []string{"Read", "Bash(git *)"}) || got.Name != "a" {
			t.Fatalf("%s: %+v", name, got)
		}
		if line := strings.Count(text[:got.Allowed[1].Offset], "\n") + 1; line != 6 {
			t.Errorf("%s: line %d", name, line)
		}
	}
}

func TestFrontmatterThatCountsForNothingSaysWhy(t *testing.T) {
	t.Parallel()
	bomb := "---\na0: &a0 [x, x, x, x, x, x, x, x]\n"
	for i := range 30 {
		bomb += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d, *a%[2]d]\n", i+1, i)
	}
	for text, want := range map[string]string{
		"\n---\nallowed-tools: Bash\n---\n":                  "first line",
		"---\nallowed-tools: Bash\n":                         "no closing",
		"---\na: b\n  c: d\n- e\n---\n":                      "not valid YAML",
		"---\na: " + strings.Repeat("x", 70_000) + "\n---\n": "65,536",
		"---\na: &a " + strings.Repeat("x ", 1000) + "\nallowed-tools: [" + strings.Repeat("*a,", 1000) + "]\n---\n": "aliases",
		"---\na: &a {" + strings.Repeat("k: v,", 1000) + "}\n<<: [" + strings.Repeat("*a,", 1000) + "]\n---\n":       "aliases",
		"---\nallowed-tools: Bash\n---\n" + strings.Repeat("x", 1_000_000):                                           "1 MB",
		bomb + "hooks: *a30\n---\n":  "10,000 values",
		"---\nhooks: &a [*a]\n---\n": "10,000 values",
	} {
		if got := extension.Parse(text, extension.Skill); !strings.Contains(string(got.Fault), want) || got.Allowed != nil {
			t.Errorf("%.30q: %q", text, got.Fault)
		}
	}
}

func TestWhatIsNotParsedCannotHideAGrant(t *testing.T) {
	t.Parallel()
	for front, want := range map[string]bool{
		"description: \"a\" b\nallowed-tools: Bash":   true,
		"description: a --- b\nallowed-tools: Bash":   true,
		"a: &x.é Bash\nallowed-tools: *x.é":           true,
		"stray\n\"allowed-\\x74ools\": Bash":          true,
		"description: \"a\" b":                        false,
		"allowed-tools: Bash\ndescription: a --- b":   false,
		"description: a: b\nallowed-tools: [Bash(a)]": false,
	} {
		if got := extension.Parse("---\n"+front+"\n---\nUse the tools.\n", extension.Skill); got.LosesPermissions != want {
			t.Errorf("%q: %+v", front, got)
		}
	}
}

func TestFrontmatterIsMeasuredInCharacters(t *testing.T) {
	t.Parallel()
	text := "---\na: " + strings.Repeat("é", 40_000) + "\nallowed-tools: Bash\n---\n"
	if got := extension.Parse(text, extension.Skill); len(got.Allowed) != 1 {
		t.Errorf("got %q", got.Fault)
	}
}

func TestDashesInTheAgentsFlagEndNothing(t *testing.T) {
	t.Parallel()
	agents := extension.ParseAgents(`{"a": {"prompt": "one ---- two", "tools": ["Read"]}}`)
	if !slices.Equal(settings.Texts(agents[0].Tools), []string{"Read"}) {
		t.Errorf("got %+v", agents)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("---\nname: a\nallowed-tools: Bash(a *), Read\ntools: [Edit]\npermissionMode: plan\n---\ntext")
	f.Add("\ufeff---\r\na: &x {hooks: [{type: command, command: b}]}\r\nhooks:\r\n  Stop: [*x]\r\nmcpServers: [a]\r\n---")
	f.Fuzz(func(t *testing.T, text string) {
		for _, kind := range []extension.Kind{extension.Skill, extension.Subagent} {
			d := extension.Parse(text, kind)
			for _, entry := range slices.Concat(d.Allowed, d.Denied, d.Tools, d.Keys) {
				if entry.Offset < 0 || entry.Offset > len(text) {
					t.Errorf("%q lies outside the file, at %d", entry.Text, entry.Offset)
				}
			}
		}
	})
}
