package layers_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"permtui/layers"
	"permtui/layers/host"
	. "permtui/layers/layerstest"
	"permtui/layers/redact"
	"permtui/layers/settings"
)

func parse(format layers.Format, text string) *layers.File {
	return (&layers.File{Layer: layers.User, Format: format}).WithBytes(text)
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	t.Parallel()
	clean := Rules([]string{"Bash(é)"}, nil, []string{"Read(.env)"})
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	Must(t, err)
	for name, text := range map[string]string{
		"clean": clean, "byte-order mark": "\ufeff" + clean, "CRLF": strings.ReplaceAll(clean, "\n", "\r\n"),
		"tabs": strings.ReplaceAll(clean, "  ", "\t"), "UTF-16": wide,
	} {
		f := parse(layers.ClaudeJSON, text)
		if f.State != layers.Loaded || f.Rules[settings.Allow][0].Text != "Bash(é)" ||
			f.Line(f.Rules[settings.Deny][0].Offset) != 7 {
			t.Errorf("%s: %s, %+v", name, f.State, f.Rules)
		}
		if f.WithSource(f.Source()).Bytes() != text {
			t.Errorf("%s: the bytes do not survive an edit", name)
		}
	}
}

func TestFaultsAreLocated(t *testing.T) {
	t.Parallel()
	bigEndian, err := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String("{}")
	Must(t, err)
	for text, want := range map[string]string{
		"{\n  \"a\": [1,]\n}":          "2:10 a trailing comma",
		"{\n  \"a\": 1\n  \"b\": 2\n}": "2:9 a missing comma",
		"\ufeff// x\n{}":               "1:1 a comment",
		"{\n\t“é”: 1}":                 "2:2 curly quotes",
		"{\"a\": \"b}":                 "1:7 a string with no closing quote",
		"{\"a\": {}\n":                 "1:9 a bracket that is never closed",
		"{\"model\": 5}":               "1:11 model must be text in quotes",
		bigEndian:                      "1:1 the wrong encoding, so save it as UTF-8",
		"{}" + strings.Repeat(" ", settings.ClaudeMaxSize-1): "1:1 a size over Claude Code's limit of 2 MiB",
	} {
		f := parse(layers.ClaudeJSON, text)
		if f.State != layers.Rejected {
			t.Fatalf("%.40q is %s", text, f.State)
		}
		if fault := f.Faults[0]; fmt.Sprintf("%d:%d %s", f.Line(fault.Offset), f.Column(fault.Offset), string(fault.Cause)) != want {
			t.Errorf("%.40q: got %d:%d %s, want %s", text, f.Line(fault.Offset), f.Column(fault.Offset), fault.Cause, want)
		}
	}
}

func TestEditorsAndProfiles(t *testing.T) {
	t.Parallel()
	const cursor = Home + "/.config/Cursor/User"
	s := With(t, Files{
		Editor:                                              "{\n  // \"claudeCode.initialPermissionMode\": \"plan\",\n}",
		cursor + "/globalStorage/storage.json":              `{"profileAssociations":{"workspaces":{"file:///home/dev/app":"-1a"}},"userDataProfiles":[{"location":"-1a","name":"Work"}]}`,
		cursor + "/profiles/-1a/settings.json":              `{"claudeCode.initialPermissionMode": "acceptEdits",} // end`,
		Home + "/.vscode-server/data/Machine/settings.json": "",
		Project + "/app.code-workspace":                     `{"settings": {"claudeCode.initialPermissionMode": "plan"}}`,
	}).Load()
	var got []redact.Text
	for _, f := range s.Files[:5] {
		got = append(got, f.Name+":"+redact.Name(f.Mode.Mode))
	}
	if want := []redact.Text{"Cursor (Work):Accept edits", "VS Code:unknown", "VS Code remote:unknown", ":unknown",
		":Plan"}; !slices.Equal(
		got,
		want,
	) {
		t.Errorf("got %q", got)
	}
}

func TestPathsOfEachSystem(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		system       host.OS
		env          map[string]string
		dir, trusted string
		files, shown []string // the editor's, the user's and the policy
	}{
		{
			host.MacOS, map[string]string{"HOME": "/Users/ann"}, "/Users/ann/app", "/Users/ann/app",
			[]string{"/Users/ann/Library/Application Support/Code/User/settings.json", "/Users/ann/.claude/settings.json",
				"/Library/Application Support/ClaudeCode/managed-settings.json"},
			[]string{"~/Library/Application Support/Code/User/settings.json", "~/.claude/settings.json",
				"/Library/Application Support/ClaudeCode/managed-settings.json"},
		},
		{
			host.Windows, map[string]string{"USERPROFILE": `C:\Users\ann`, "APPDATA": `D:\Roaming`}, `C:\Users\ann\app`,
			"C:/Users/ann/app",
			[]string{"/d/Roaming/Code/User/settings.json", "/c/Users/ann/.claude/settings.json",
				"/c/Program Files/ClaudeCode/managed-settings.json"},
			[]string{`D:\Roaming\Code\User\settings.json`, "~/.claude/settings.json",
				`C:\Program Files\ClaudeCode\managed-settings.json`},
		},
	} {
		w := With(t, nil)
		m, err := host.NewMachine(c.system, w.Root, c.dir, func(name string) string { return c.env[name] })
		Must(t, err)
		for _, name := range append(c.files, m.Dir+"/.claude/settings.json") {
			w.Write(name, "{}")
		}
		w.Write(m.StateFile(), `{"projects":{"`+c.trusted+`":{"hasTrustDialogAccepted":true}}}`)
		s, err := layers.Load(m, layers.Request{Project: m.Dir, Consent: host.FullConsent})
		Must(t, err)
		for i, layer := range []layers.Layer{layers.EditorUser, layers.User, layers.Managed} {
			if f := s.File(layer); f.State != layers.Loaded || string(s.NameOf(f)) != c.shown[i] {
				t.Errorf("%s: %s is %s at %s", c.system, layer, f.State, s.NameOf(f))
			}
		}
		if s.Trust != layers.Trusted || s.File(layers.Project).State != layers.Loaded {
			t.Errorf("%s: the project is %s and its file %s", c.system, s.Trust, s.File(layers.Project).State)
		}
	}
	for _, native := range []string{`C:\a b\c`, `\\server\share\x`} {
		if back := host.Windows.Spell(host.Windows.Join("/", native)); back != native {
			t.Errorf("%s came back as %s", native, back)
		}
	}
}

func TestTrackedInEachIndexVersion(t *testing.T) {
	t.Parallel()
	for _, start := range []string{"init -q", "init -q --object-format=sha256"} {
		for _, version := range []string{"2", "4"} {
			w := Case{
				Git:   []string{start, "add .a -f .claude/settings.json", "add -N .b"},
				Files: Files{Local: "{}", Shared: "{}", Project + "/.a": "", Project + "/.b": "x"},
			}.LayOut(
				t)
			w.Git("update-index --index-version " + version)
			before := w.Load().File(layers.Local).Tracked
			w.Git("add -f .claude")
			if before || !w.Load().File(layers.Local).Tracked {
				t.Errorf("%s, index %s: tracked before is %v", start, version, before)
			}
		}
	}
}

func TestLaunchFlags(t *testing.T) {
	t.Parallel()
	launch, err := layers.ParseLaunch(
		[]string{"claude", "--model", "x", "--allowedTools", "Bash(a, b),Read", "Edit", "--permission-mode=plan", "-p"})
	if err != nil || launch.Mode != settings.Plan || !launch.Unattended() ||
		!slices.Equal(launch.Rules[settings.Allow], []string{"Bash(a, b)", "Read", "Edit"}) {
		t.Errorf("got %+v, %v", launch, err)
	}
	for _, bad := range [][]string{{"--permission-mode", "yolo"}, {"--settings"}, {"--setting-sources", "all"}} {
		if _, err := layers.ParseLaunch(bad); err == nil || !strings.Contains(err.Error(), bad[0]) {
			t.Errorf("%v: %v", bad, err)
		}
	}
}

func masked(f *layers.File) redact.Text {
	var numbers []int
	for range strings.Lines(f.Source()) {
		numbers = append(numbers, len(numbers)+1)
	}
	return redact.Join(f.MaskedLines(numbers), "\n")
}

func TestOnlyPermissionValuesAreShown(t *testing.T) {
	t.Parallel()
	for _, text := range []string{
		`{"env":{"A":"CANARY","allow":"CANARY"},"permissions":{"allow":["Bash(ok)"],"other":"CANARY"},"n":[CANARY]}`,
		"{\"permissions\":{\"allow\":[\"Bash(ok)\"\n\"env\": {\"A\": \"CANARY\"}}",
		"{\"permissions\":{\"allow\":[\"Bash(ok)\"]},\n\"a\": \"CANARY,\n\"b\": 'CANARY' \"CANARY\" // CANARY\n/* x\nCANARY */ \"c: \"CANARY\"",
		`{"hooks":{"permissions":{"allow":["CANARY"]}},"allow":["Bash(ok)","Bash(TOKEN=CANARY x)"]}`,
	} {
		if shown := masked(parse(layers.ClaudeJSON, text)); strings.Contains(string(shown), Secret) ||
			!strings.Contains(string(shown), "Bash(ok)") {
			t.Errorf("%s\nshows as\n%s", text, shown)
		}
	}
}

func FuzzSettings(f *testing.F) {
	for _, seed := range []string{Rules([]string{"Bash(a)"}, nil, nil), "\ufeff{'a':[1,],/*c*/b:“x” \"c\":\"\\U\"}",
		"\xff\xfe{\x00}\x00", "a = [{b = 1}]\n[[permission.rules]]\npattern='x'"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, format := range []layers.Format{layers.ClaudeJSON, layers.EditorJSON, layers.WorkspaceJSON, layers.TOML} {
			file := parse(format, text)
			if file.State != layers.Loaded && len(file.Faults) == 0 {
				t.Errorf("%s with no fault", file.State)
			}
			for _, fault := range file.Faults {
				if file.Line(fault.Offset) < 1 || file.Column(fault.Offset) < 1 {
					t.Errorf("a fault at offset %d", fault.Offset)
				}
			}
			if shown := masked(file); strings.ContainsAny(string(shown), "\x1b\r\x00") {
				t.Errorf("a control character in %q", shown)
			}
		}
		if shown := redact.Show(text); strings.ContainsAny(string(shown), "\x1b\r\n") {
			t.Errorf("a control character in %q", shown)
		}
	})
}
