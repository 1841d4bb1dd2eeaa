//go:build linux

package cli_test

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"

	"permtui/layers/host"
	. "permtui/layers/layerstest"
	"permtui/layers/settings"
)

var programs string

func TestMain(m *testing.M) {
	programs, _ = os.MkdirTemp("", "permtui-test-")
	defer os.RemoveAll(programs)
	_ = os.Chmod(programs, 0o755) // some tests run permtui as nobody
	m.Run()
}

var build = sync.OnceValues(func() ([]byte, error) {
	return exec.Command("go", "build", "-o", programs+"/", "permtui", "permtui/ui/cli/testdata/empty",
		"permtui/ui/cli/testdata/peak").
		CombinedOutput()
})

// process is the real program in the world, with nothing of this machine's environment.
func process(tb testing.TB, w *World, args ...string) *exec.Cmd {
	tb.Helper()
	if output, err := build(); err != nil {
		tb.Fatalf("%v: %s", err, output)
	}
	command := exec.Command(programs+"/permtui", append([]string{"--root", w.Root}, args...)...)
	command.Dir = w.OnDisk(w.Dir)
	command.Env = []string{"HOME=" + Home, "TERM=xterm-256color"}
	return command
}

// A terminal is a pty that never answers a query.
type terminal struct {
	*os.File
	seen bytes.Buffer
}

func onTerminal(tb testing.TB, command *exec.Cmd) *terminal {
	tb.Helper()
	file, err := pty.StartWithSize(command, &pty.Winsize{Rows: 24, Cols: 80})
	Must(tb, err)
	// Without an end to the program, a test would wait for ever for a text that never comes.
	deadline := time.AfterFunc(2*time.Minute, func() { _ = command.Process.Kill() })
	tb.Cleanup(func() { deadline.Stop() })
	return &terminal{File: file}
}

// until reads up to text, or to the program's end if text is empty.
func (t *terminal) until(tb testing.TB, text string) {
	tb.Helper()
	for chunk := make([]byte, 1<<16); text == "" || !strings.Contains(t.seen.String(), text); {
		n, err := t.Read(chunk)
		t.seen.Write(chunk[:n])
		if err != nil && text != "" {
			tb.Fatalf("no %q in %q", text, t.seen.String())
		} else if err != nil {
			return
		}
	}
}

func TestNoCommandWaitsForTheTerminal(t *testing.T) {
	t.Parallel()
	command := process(t, With(t, nil), "check")
	screen := onTerminal(t, command)
	defer screen.Close()
	screen.until(t, "")
	if command.Wait() != nil || strings.Contains(screen.seen.String(), "\x1b]11;?") ||
		!strings.Contains(screen.seen.String(), "\x1b[2m") {
		t.Errorf("it asked for the background colour, or lost its own: %q", screen.seen.String())
	}
}

func TestTheTerminalIsAlwaysRestored(t *testing.T) {
	t.Parallel()
	for name, end := range map[string]func(*terminal, *os.Process){
		"q":       func(s *terminal, _ *os.Process) { fmt.Fprint(s, "q") },
		"ctrl+c":  func(s *terminal, _ *os.Process) { fmt.Fprint(s, "\x03") },
		"SIGTERM": func(_ *terminal, p *os.Process) { _ = p.Signal(syscall.SIGTERM) },
		"SIGHUP":  func(_ *terminal, p *os.Process) { _ = p.Signal(syscall.SIGHUP) },
	} {
		command := process(
			t,
			Case{
				Links: map[string]string{Local: "settings.local.json"},
				Files: Files{Shared: strings.Repeat("[", 5_000_000)},
			}.LayOut(
				t),
		)
		screen := onTerminal(t, command)
		screen.until(t, "unreadable")
		end(screen, command.Process)
		screen.until(t, "\x1b[?1049l")
		err := command.Wait()
		if modes, _ := unix.IoctlGetTermios(int(screen.Fd()), unix.TCGETS); err != nil || modes.Lflag&unix.ECHO == 0 {
			t.Errorf("%s: %v, or echo is still off", name, err)
		}
		screen.Close()
	}
}

func TestFixAsksOnATerminal(t *testing.T) {
	t.Parallel()
	questions := []string{"[once/always/No]", "[y/N]", "type loosen"}
	for answers, written := range map[string]bool{
		"no":                       false,
		"once,n":                   false,
		"once,y,y":                 false,
		"once,y,loosen":            true,
		"once,y,loosen\nthe bolts": false, // pasted
	} {
		w := With(t, Files{Local: StartingIn(settings.Bypass)})
		command := process(t, w, "fix", "ignored-mode")
		screen := onTerminal(t, command)
		for i, answer := range strings.Split(answers, ",") {
			screen.until(t, questions[i])
			fmt.Fprintln(screen, answer)
		}
		screen.until(t, "")
		err := command.Wait()
		if (err == nil) != written || w.Exists(User) != written {
			t.Errorf("%q: %s", answers, screen.seen.String())
		}
		screen.Close()
	}
}

func TestDemoLeavesTheRealHomeAlone(t *testing.T) {
	t.Parallel()
	w := With(t, Files{User: Allowing("Bash(CANARY)"), "/tmp/keep": ""})
	before := w.Snapshot()
	command := process(t, w)
	command.Args = []string{"permtui", "demo"}
	command.Env = []string{
		"TERM=xterm", "HOME=" + w.OnDisk(Home), "XDG_STATE_HOME=" + w.OnDisk(Home+"/state"),
		"CLAUDE_CONFIG_DIR=" + w.OnDisk(Home+"/.claude"), "TMPDIR=" + w.OnDisk("/tmp"),
	}
	screen := onTerminal(t, command)
	defer screen.Close()
	for _, step := range [][2]string{{"IGNORED", "f"}, {"Read files outside", "r"}, {"This lets Claude do more", "y"},
		{"Yes, let Claude do more", "!"},
		{"Saved", "q"}} {
		screen.until(t, step[0])
		fmt.Fprint(screen, step[1])
	}
	screen.until(t, "")
	if command.Wait() != nil || !maps.Equal(w.Snapshot(), before) || strings.Contains(screen.seen.String(), Secret) {
		t.Errorf("it left %v", w.Snapshot())
	}
}

const nobody = 65534

// asUser gives up root's powers, which would pass every permission check.
func asUser(t *testing.T, w *World, command *exec.Cmd) {
	if os.Geteuid() != 0 {
		return
	}
	Must(t, os.Chmod(filepath.Dir(w.Root), 0o755))
	Must(t,
		filepath.Walk(w.Root, func(name string, _ os.FileInfo, _ error) error { return os.Lchown(name, nobody, nobody) }))
	command.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
}

func TestHostileFilesGetAMessageUnderAMemoryCap(t *testing.T) {
	t.Parallel()
	const capKiB = 80 << 10
	for want, plant := range map[string]func(name string) error{
		"it is a pipe":      func(name string) error { return unix.Mkfifo(name, 0o644) },
		"it is a folder":    func(name string) error { return os.Mkdir(name, 0o755) },
		"links form a loop": func(name string) error { return os.Symlink(filepath.Base(name), name) },
		"limit of 16 MiB": func(name string) error {
			return errors.Join(os.WriteFile(name, nil, 0o644), os.Truncate(name, 300<<20))
		},
		"200 levels": func(name string) error { return os.WriteFile(name, bytes.Repeat([]byte("["), 5_000_000), 0o644) },
		"500,000 values": func(name string) error {
			return os.WriteFile(name, []byte(`{"a":1`+strings.Repeat(",", 5_000_000)+"}"), 0o644)
		},
		"save it as UTF-8":  func(name string) error { return os.WriteFile(name, []byte("\xfe\xff\x00{\x00}"), 0o644) },
		"permission denied": func(name string) error { return os.WriteFile(name, nil, 0) },
	} {
		w := With(t, Files{Shared: "{}"})
		Must(t, plant(w.OnDisk(Local)))
		command := process(t, w, "check", "--format", "json")
		asUser(t, w, command)
		output, _ := command.Output()
		if got := (result{text: string(output)}); command.ProcessState.ExitCode() != 1 ||
			got.json("findings.0.file").Str != Local ||
			!strings.Contains(got.text, want) {
			t.Errorf("want %q, got %s", want, output)
		}
		if used := peakKiB(t, w, "check"); used > capKiB {
			t.Errorf("%s: %d MiB", want, used>>10)
		}
	}
}

// peakKiB runs permtui from a small program, since a child of this large process would count its memory too.
func peakKiB(tb testing.TB, w *World, args ...string) int64 {
	inner := process(tb, w, args...)
	command := exec.Command(programs+"/peak", inner.Args...)
	command.Dir = inner.Dir
	command.Env = inner.Env
	output, err := command.Output()
	Must(tb, err)
	peak, err := strconv.ParseInt(strings.TrimSpace(string(output)), 10, 64)
	Must(tb, err)
	return peak
}

func TestADeviceIsRefusedByName(t *testing.T) {
	t.Parallel()
	// The device must be the real one, so this Machine has no root. It is asked for nothing else.
	m, err := host.NewMachine(host.Linux, "", "/", func(string) string { return "" })
	Must(t, err)
	f := host.NewGate(m, "/", host.FullConsent).Read("/dev/zero", host.OnHost)
	if f.Err == nil || !strings.Contains(f.Err.Error(), "a device") {
		t.Errorf("got %v", f.Err)
	}
}

func TestAWriteThatFailsChangesNothing(t *testing.T) {
	t.Parallel()
	troubles := map[string]func(*World, *exec.Cmd){
		"settings.local.json: it is read-only": func(w *World, _ *exec.Cmd) { Must(t, os.Chmod(w.OnDisk(Local), 0o444)) },
		"settings.local.json: permission denied": func(w *World,
			_ *exec.Cmd) {
			Must(t, os.Chmod(w.OnDisk(Project+"/.claude"), 0o555))
		},
		"no home directory": func(_ *World, command *exec.Cmd) { command.Env = []string{"A=1"} },
		// A limit on file size fails a write as a full disk does.
		"file too large": func(_ *World, command *exec.Cmd) {
			command.Path = "/bin/sh"
			command.Args = append([]string{"sh", "-c", `trap '' XFSZ; ulimit -f 0; exec "$@"`, "sh"}, command.Args...)
		},
	}
	if os.Geteuid() == 0 {
		troubles["it belongs to another user"] = func(w *World,
			_ *exec.Cmd) {
			Must(t, os.Chown(w.OnDisk(Local), 1234, 1234))
		}
	}
	for want, trouble := range troubles {
		w := Case{Git: []string{}, Files: Files{Local: StartingIn(settings.Bypass)}}.LayOut(t)
		command := process(t, w, "fix", "ignored-mode", "--host", "--yes", "--allow-loosening")
		asUser(t, w, command)
		trouble(w, command)
		before := w.Snapshot()
		output, _ := command.CombinedOutput()
		code := 2 // permtui's own folder fails first
		if want != "file too large" {
			code = 1
		}
		said := strings.Join(strings.Fields(string(output)), " ")
		if command.ProcessState.ExitCode() != code || !strings.Contains(said, want) || !maps.Equal(w.Snapshot(), before) {
			t.Errorf("want %q, got %s, leaving %v", want, output, w.Snapshot())
		}
		Must(t, os.Chmod(w.OnDisk(Project+"/.claude"), 0o755))
	}
}

func TestRootKeepsTheOwner(t *testing.T) {
	t.Parallel()
	if os.Geteuid() != 0 {
		t.Skip("only root can write another's file")
	}
	w := Case{Links: map[string]string{User: "dangling.json"}, Files: Files{Local: StartingIn(settings.Bypass)}}.LayOut(t)
	Must(t, os.Chown(w.OnDisk(Local), 1234, 5678))
	Must(t, process(t, w, "fix", "ignored-mode", "--host", "--yes", "--allow-loosening").Run())
	if owner := w.Stat(Local).Sys().(*syscall.Stat_t); owner.Uid != 1234 || owner.Gid != 5678 ||
		w.Text(Home+"/.claude/dangling.json") == "" {
		t.Errorf("the owner is %d:%d, leaving %v", owner.Uid, owner.Gid, w.Snapshot())
	}
}

func TestATerminalMakesNoPersonOfClaude(t *testing.T) {
	t.Parallel()
	for variables, isPerson := range map[string]bool{
		"CLAUDECODE=1":                     false,
		"CLAUDECODE=1 TERM_PROGRAM=vscode": true,
		"CLAUDECODE=1 TERM_PROGRAM=vscode CLAUDE_CODE_CHILD_SESSION=1": false,
	} {
		w := With(t, Files{})
		command := process(t, w, "history")
		command.Env = append(command.Env, strings.Fields(variables)...)
		screen := onTerminal(t, command)
		screen.until(t, "[once/always/No]")
		fmt.Fprintln(screen, "always")
		screen.until(t, "")
		err := command.Wait()
		if (err == nil) != isPerson || w.Exists(Home+"/.local/state/permtui/consent.json") != isPerson {
			t.Errorf("%s: %s", variables, screen.seen.String())
		}
		screen.Close()
	}
}
