package layerstest

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"time"

	"permtui/layers/jsondoc"
	"permtui/layers/settings"
)

// Transcripts is the folder of the test project's conversations.
const Transcripts = Home + "/.claude/projects/-home-dev-app"

// A Transcript builds a conversation's records, in the shape that Claude Code writes them.
type Transcript struct {
	strings.Builder
	ID    string
	Time  time.Time
	calls int
}

func (t *Transcript) record(kind, fields string) {
	t.Time = t.Time.Add(time.Second)
	const form = `{"parentUuid":"9faafa83-f7a8-4b16-b43a-6ff2102dceda","isSidechain":false,%s,"type":%q,` +
		`"uuid":"2eb993d3-bc8c-4f40-898e-8250f7a70417","timestamp":%q,"userType":"external","entrypoint":"cli",` +
		`"cwd":%q,"sessionId":%q,"version":"2.1.340","gitBranch":"main"}` + "\n"
	fmt.Fprintf(t, form, fields, kind, t.Time.UTC().Format("2006-01-02T15:04:05.000Z"), Project, t.ID)
}

// Prompt adds what the user typed, in a mode.
func (t *Transcript) Prompt(mode settings.Mode, text string) *Transcript {
	t.record("user",
		fmt.Sprintf(`"message":{"role":"user","content":%s},"permissionMode":%q`, jsondoc.Quote(text), mode.Value()))
	return t
}

// Attempt adds a shell call that has no result yet.
func (t *Transcript) Attempt(command string) *Transcript {
	t.calls++
	const form = `"message":{"id":"msg_%s_%d","role":"assistant","content":[{"type":"tool_use",` +
		`"id":"toolu_%[1]s_%[2]d","name":"Bash","input":{"command":%s,"description":%q}}]}`
	t.record("assistant", fmt.Sprintf(form, t.ID, t.calls, jsondoc.Quote(command), Secret))
	return t
}

// Call adds a shell call and its result. source is who decided:
// config, user_temporary, user_reject, or empty as in old transcripts.
func (t *Transcript) Call(command, source, output string) *Transcript {
	t.Attempt(command)
	fields := fmt.Sprintf(
		`"message":{"role":"user","content":[{"tool_use_id":"toolu_%s_%d","type":"tool_result","content":%s}]}`,
		t.ID, t.calls, jsondoc.Quote(output))
	if source != "" {
		fields += fmt.Sprintf(`,"permissionDecision":{"source":%q}`, source)
	}
	t.record("user", fields)
	return t
}

// Save writes the transcript where Claude Code would.
func (w *World) Save(t *Transcript) { w.Write(Transcripts+"/"+t.ID+".jsonl", t.String()) }

// Register lists a conversation as running, with this process standing in for Claude Code. more adds fields.
func (w *World) Register(id string, started time.Time, more string) {
	stat, _ := os.ReadFile("/proc/self/stat")
	stamp := ""
	if fields := strings.Fields(string(stat)); len(fields) > 21 {
		stamp = fields[21]
	}
	entry := fmt.Sprintf(`{%s"pid":%d,"sessionId":%q,"cwd":%q,"startedAt":%d,"procStart":%q}`,
		more, os.Getpid(), id, Project, started.UnixMilli(), stamp)
	w.Write(Home+"/.claude/sessions/"+id+".json", entry)
}

// RuleShapes names the kinds of rule list that benchmarks use.
var RuleShapes = []string{"mixed", "shared-prefix", "leading-wildcard", "paths"}

// ManyRules makes n rules of one shape, spread over the three files so that each stays
// below Claude Code's size limit where it can.
func ManyRules(shape string, n int) Files {
	random := rand.New(rand.NewPCG(1, 2))
	word := func() string { return strconv.FormatUint(random.Uint64N(36*36*36*36*36), 36) }
	programs := strings.Fields("git npm go make docker cargo kubectl pytest gh ./run.sh")
	one := func() string {
		switch kind := random.IntN(20); {
		case shape == "shared-prefix":
			return "Bash(docker compose -f dev.yml " + word() + " *)"
		case shape == "leading-wildcard":
			return "Bash(* --" + word() + "*)"
		case shape == "paths" || kind < 2:
			return "Edit(" + []string{"src/", "/", "**/", "~/"}[kind%4] + word() + []string{"/**", "/*.go", ".md"}[kind%3] + ")"
		case kind == 2:
			return "WebFetch(domain:" + word() + ".com)"
		case kind == 3:
			return "mcp__" + programs[random.IntN(5)] + "__" + word()
		default:
			return "Bash(" + programs[random.IntN(len(programs))] + " " + word() +
				[]string{" *", ":*", "", " --all", " -m 'a b'"}[kind%5] + ")"
		}
	}
	some := func(n int) (rules []string) {
		for range n {
			rules = append(rules, one())
		}
		return rules
	}
	return Files{
		User:   Rules(some(n*3/10), nil, some(n/30)),
		Shared: Rules(some(n*3/10), some(n/30), nil),
		Local:  Allowing(some(n - 2*(n*3/10) - 2*(n/30))...),
	}
}
