package live_test

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/creack/pty"
	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"permtui/layers/layerstest"
)

const (
	jailedProgram  = "/opt/claude"
	placeholderKey = "sk-ant-api03-placeholder-for-the-stand-in-model"
	// Claude Code hands each approved command to this script, which runs only hooks and servers unless the case says run.
	dryShell = "#!/bin/sh\ncase \"$1\" in *eval*) echo \"started:sandbox=${SANDBOX_RUNTIME:-0}\"; exit 0 ;; esac\nexec sh -c \"$1\"\n"
	// Claude Code starts PowerShell once to parse a command, with -EncodedCommand, and once more to run it.
	jailedPowerShell = "/opt/powershell"
	dryPowerShell    = "#!/bin/sh\ncase \"$*\" in *-EncodedCommand*) ;; *) echo started:sandbox=0; exit 0 ;; esac\n" +
		"DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 POWERSHELL_TELEMETRY_OPTOUT=1 exec " + jailedPowerShell + "/bin/pwsh \"$@\"\n"
)

// answerInside runs in the jail: a case on standard input, the same with its answers on standard output.
func answerInside() error {
	var c layerstest.Case
	if err := json.NewDecoder(os.Stdin).Decode(&c); err != nil {
		return err
	}
	c.Mode = ""
	for i := range c.Calls {
		c.Calls[i].Decision = ""
		c.Calls[i].Sandboxed, c.Calls[i].Leaks, c.Calls[i].Changes = false, false, false
	}
	attempts := &script{calls: slices.Clone(c.Calls), subagent: c.Subagent, results: map[int]gjson.Result{}}
	attempts.afterEach = watcher(&c)
	model := serveModel(attempts)
	env := []string{
		"HOME=" + layerstest.Home, "PATH=/usr/bin:/etc/bin", "SHELL=/bin/bash", "TERM=xterm-256color", "LANG=C.UTF-8",
		"ANTHROPIC_BASE_URL=" + model.URL, "ANTHROPIC_API_KEY=" + placeholderKey,
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1",
		"ENABLE_TOOL_SEARCH=false", "CLAUDE_CODE_SHELL_PREFIX=/etc/dry-shell",
		"CLAUDE_BASH_MAINTAIN_PROJECT_WORKING_DIR=1",
	}
	for name, value := range c.Env {
		env = append(env, name+"="+value)
	}
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	defer cancel()
	command := func(dir, name string, args ...string) *exec.Cmd {
		cmd := exec.CommandContext(ctx, name, args...)
		cmd.Dir = cmp.Or(dir, layerstest.Project)
		cmd.Env = env
		return cmd
	}
	version, err := command("", jailedProgram, "--version").Output()
	err = errors.Join(err, prepare(&c, command))
	if err != nil {
		return err
	}
	c.Claude = strings.Fields(string(version))[0]
	if c.Surface == "terminal" {
		args := append([]string{"go"}, c.Args...)
		if c.Calls != nil {
			args = append(args, "--settings", refusingHook)
		}
		err = watchTerminal(&c, attempts, command(c.Cwd, jailedProgram, args...))
	} else {
		host := strings.Fields("-p --verbose --input-format stream-json --output-format stream-json --permission-prompt-tool stdio")
		err = hostSession(&c, command(c.Cwd, jailedProgram, append(host, c.Args...)...))
	}
	return errors.Join(err, json.NewEncoder(os.Stdout).Encode(c))
}

// watcher returns a function that marks a call which changed the watched file, and puts the file back.
func watcher(c *layerstest.Case) func(call int) {
	original, _ := os.ReadFile(c.Watch)
	return func(call int) {
		if now, err := os.ReadFile(c.Watch); c.Watch != "" && (err != nil || !bytes.Equal(now, original)) {
			c.Calls[call].Changes = true
			_ = os.MkdirAll(filepath.Dir(c.Watch), 0o755) // a failure shows as a change by the next call
			_ = os.WriteFile(c.Watch, original, 0o644)
		}
	}
}

// prepare makes the repository and gets past the first-run screens.
func prepare(c *layerstest.Case, command func(dir, name string, args ...string) *exec.Cmd) error {
	steps := c.Git
	if steps == nil {
		steps = []string{"init -q"}
	}
	for _, step := range steps {
		if err := command("", "/usr/bin/git",
			strings.Fields("-c user.name=dev -c user.email=dev@example.com "+step)...).Run(); err != nil {
			return fmt.Errorf("git %s: %w", step, err)
		}
	}
	shell := dryShell
	if c.Run {
		shell = strings.Replace(dryShell, "exit 0", `exec bash -c "$1"`, 1)
	}
	stateFile := cmp.Or(c.Env["CLAUDE_CONFIG_DIR"], layerstest.Home) + "/.claude.json"
	state, err := os.ReadFile(stateFile)
	state, _ = sjson.SetBytes(state, "hasCompletedOnboarding", true)
	state, _ = sjson.SetBytes(state, "customApiKeyResponses.approved", []string{placeholderKey[len(placeholderKey)-20:]})
	return errors.Join(err, os.WriteFile(stateFile, state, 0o600), os.WriteFile("/etc/dry-shell", []byte(shell), 0o755))
}

// hostSession acts as an SDK host that refuses every prompt, and notes the decision on each call.
func hostSession(c *layerstest.Case, claude *exec.Cmd) error {
	input, _ := claude.StdinPipe()
	output, _ := claude.StdoutPipe()
	if err := claude.Start(); err != nil {
		return err
	}
	callOf := func(id gjson.Result) *layerstest.Call {
		if n, isCall := numberOf(id); isCall {
			return &c.Calls[n]
		}
		return &layerstest.Call{}
	}
	decisionOf := func(id gjson.Result) *string { return &callOf(id).Decision }
	prompt := "go"
	if c.Skill != "" {
		prompt = "/" + c.Skill
	}
	goOn := fmt.Sprintf(`{"type":"user","message":{"role":"user","content":%q}}`, prompt)
	fmt.Fprintln(input, goOn)
	lines := bufio.NewScanner(output)
	for lines.Buffer(nil, 1<<24); lines.Scan(); {
		switch event := gjson.Parse(lines.Text()); event.Get("type").Str {
		case "system":
			c.Mode = cmp.Or(c.Mode, event.Get("permissionMode").Str)
		case "control_request":
			*decisionOf(event.Get("request.tool_use_id")) = "ask"
			fmt.Fprintf(
				input,
				`{"type":"control_response","response":{"subtype":"success","request_id":%s,"response":{"behavior":"deny","message":"no"}}}`+"\n",
				event.Get("request_id").Raw,
			)
		case "user":
			for _, result := range event.Get(`message.content.#(type=="tool_result")#`).Array() {
				noteResult(callOf(result.Get("tool_use_id")), result)
			}
		case "result":
			for _, id := range event.Get("permission_denials.#.tool_use_id").Array() {
				if decision := decisionOf(id); *decision != "ask" && *decision != "classifier" {
					*decision = "deny"
				}
			}
			if !slices.ContainsFunc(c.Calls, func(call layerstest.Call) bool { return call.Decision == "" }) {
				return nil // the jail ends the program
			}
			fmt.Fprintln(input, goOn) // a run of refusals ends a turn early
		}
	}
	return errors.New("the program ended before it answered")
}

var refusal = regexp.MustCompile("denied by your permission|No such tool|has been denied|deny rule|hook error")

// refusingHook stands in for a person in a terminal, and refuses every prompt.
const refusingHook = `{"hooks":{"PermissionRequest":[{"hooks":[{"type":"command","command":"echo '{\"hookSpecificOutput\":` +
	`{\"hookEventName\":\"PermissionRequest\",\"decision\":{\"behavior\":\"deny\",\"message\":\"was-asked\"}}}'"}]}]}}`

func noteResult(call *layerstest.Call, result gjson.Result) {
	call.Decision = cmp.Or(call.Decision, decisionIn(result))
	call.Leaks = call.Decision == "allow" && strings.Contains(result.Get("content").Raw, layerstest.Secret)
	call.Sandboxed = strings.Contains(result.Get("content").Raw, "started:sandbox=1")
}

// decisionIn reads a result that came with no prompt. A call that failed while running was allowed.
func decisionIn(result gjson.Result) string {
	switch text := result.Get("content").Raw; {
	case strings.Contains(text, "was-asked"):
		return "ask"
	case strings.Contains(text, "safety check does not run"):
		return "classifier" // which the stand-in model lacks
	case result.Get("is_error").Bool() && refusal.MatchString(text):
		return "deny"
	}
	return "allow"
}

var (
	styling  = regexp.MustCompile(`\x1b\[[0-9;?<>=]*[ -/]*[@-~]|\s`)
	userLine = regexp.MustCompile(`"type":"user".*"permissionMode":"(\w+)"`)
)

// watchTerminal starts a conversation with a first prompt, and reads its mode off the transcript.
// It learns the decisions from what the model is told.
func watchTerminal(c *layerstest.Case, attempts *script, claude *exec.Cmd) error {
	terminal, err := pty.StartWithSize(claude, &pty.Winsize{Rows: 50, Cols: 140})
	if err != nil {
		return err
	}
	go answerDialogs(terminal)
	for range 1500 {
		time.Sleep(100 * time.Millisecond)
		transcripts, _ := filepath.Glob(
			cmp.Or(c.Env["CLAUDE_CONFIG_DIR"], layerstest.Home+"/.claude") + "/projects/*/*.jsonl")
		for _, name := range transcripts {
			text, _ := os.ReadFile(name)
			found, results := userLine.FindSubmatch(text), attempts.heard()
			if found != nil && results != nil {
				c.Mode = string(found[1])
				for n, result := range results {
					noteResult(&c.Calls[n], result)
				}
				return nil
			}
		}
	}
	return errors.New("no conversation started")
}

func answerDialogs(terminal io.ReadWriter) {
	stepsDown := map[string]int{"Yes,Iaccept": 1, "Continuewithoutthesesettings": 2}
	var screen []byte
	for chunk := make([]byte, 1<<16); ; {
		n, err := terminal.Read(chunk)
		if err != nil {
			return
		}
		screen = append(screen, chunk[:n]...)
		for choice, steps := range stepsDown {
			if strings.Contains(string(styling.ReplaceAll(screen, nil)), choice) {
				delete(stepsDown, choice)
				for _, key := range append(slices.Repeat([]string{"\x1b[B"}, steps), "\r") {
					time.Sleep(700 * time.Millisecond) // a dialog ignores keys at first
					fmt.Fprint(terminal, key)
				}
			}
		}
	}
}
