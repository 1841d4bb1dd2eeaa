package shell

import "strings"

// subcommandDepth is how many words name one action of a program, as in "gh pr view".
func subcommandDepth(program, second string) int {
	switch {
	case has("npm yarn pnpm bun deno uv poetry bundle", program) && has("run exec dlx", second),
		has("gh aws gcloud az", program), program == "docker" && has("compose image container volume network", second),
		program == "go" && second == "mod", program == "git" && has("stash remote worktree submodule", second):
		return 3
	case has("git npm yarn pnpm bun deno go cargo docker kubectl helm terraform make just pip pip3 uv poetry bundle dotnet mvn gradle "+
		"./gradlew swift brew apt apt-get composer mix flutter rails systemctl npx bunx pnpx", program):
		return 2
	case second != "" && strings.Trim(second, "abcdefghijklmnopqrstuvwxyz-") == "" && !isFlag(second) && !has("mkdir touch echo ls which "+fileReaders, program):
		return 2 // in an unknown program, a plain word is most likely a subcommand
	}
	return 1
}

// neverWidened lists the programs and actions where one approval says nothing about the next.
const neverWidened = "rm rmdir mv cp dd chmod chown kill pkill killall curl wget scp rsync nc psql mysql sqlite3 awk sed find tee open " +
	"git:push git:reset git:clean git:config docker:run docker:exec kubectl:exec kubectl:delete kubectl:apply terraform:apply " +
	"terraform:destroy gh:api npm:publish go:run"

// RunsAnything reports whether the command's program runs whatever it is given.
// A package runner followed by a tool's name does not.
func (c *Command) RunsAnything() bool {
	words := c.Core()
	if program := nameOf(words); has("npx bunx pnpx bun deno", program) {
		return len(words) < 2 || isFlag(words[1].Value) || words[1].Value == "eval" || IsInterpreter(words[1].Value)
	}
	return IsInterpreter(nameOf(words)) || len(words) > 2 && has("run exec", words[1].Value) && IsInterpreter(words[2].Value)
}

// NarrowPrefix is the first words that name what a command does, such as "git add"
// or "npm run build". It is empty where no prefix is narrow enough to allow.
func (c *Command) NarrowPrefix() string {
	words := c.Core()
	if len(words) == 0 || !c.onlyHarmlessNames() || c.Name() == "env" || c.RunsAnything() {
		return ""
	}
	program, second := words[0].Value, nameOf(words[1:])
	depth := subcommandDepth(program, second)
	if len(words) < depth || has(neverWidened, program) || depth > 1 && has(neverWidened, program+":"+second) {
		return ""
	}
	for _, word := range words[:depth] {
		if word.Raw != word.Value || word.Glob || isFlag(word.Value) || strings.ContainsAny(word.Value, "=$") {
			return ""
		}
	}
	return values(words[:depth], false)
}

// WildcardCanApprove reports whether command is a single one that a wildcard rule matches as it is written.
func WildcardCanApprove(command string) bool {
	var buffer [16]Word
	return approvable(command, buffer[:0]) != nil
}

// approvable returns the words of such a command, and else nil.
func approvable(command string, buffer []Word) []Word {
	words, plain := PlainWords(command, buffer)
	if !plain {
		script := Parse(command, "$HOME")
		if script.Opaque != "" || len(script.Commands) != 1 || script.Commands[0].Text() != command {
			return nil
		}
		words = script.Commands[0].Words
	}
	if (&Command{Words: words}).Doubt() != "" {
		return nil
	}
	return words
}

// IsFragment reports whether a rule's text is a piece of a loop or condition,
// which is never a command by itself. open says that the rule has a wildcard.
func IsFragment(text string, open bool) bool {
	first, _, _ := strings.Cut(text, " ")
	switch strings.TrimSuffix(first, ";") {
	case "do", "done", "then", "else", "elif", "fi", "esac", "}", "EOF", "#":
		return true
	case "for", "while", "until", "if", "case":
		return open || Parse(text, "").Opaque == unparsable
	}
	return strings.HasPrefix(first, "__NEW_LINE")
}

// PrefixOf is the NarrowPrefix of a command that a wildcard rule can approve, and else empty.
func PrefixOf(command string) string {
	var buffer [16]Word
	whole := Command{Words: approvable(command, buffer[:0])}
	if prefix := whole.NarrowPrefix(); prefix != "" && strings.HasPrefix(command, prefix) {
		return command[:len(prefix)]
	}
	return ""
}

// OpensToAnything reports whether these first words, followed by any others, can run any code.
func OpensToAnything(words string) bool {
	program, rest, _ := strings.Cut(words, " ")
	switch next, after, _ := strings.Cut(rest, " "); {
	case strings.Contains(program, "="):
		return rest == "" || OpensToAnything(rest)
	case has("uv poetry pipenv bundle npm pnpm yarn", program) && has("run exec dlx", next):
		// "npm run" starts only the project's own scripts.
		return (after == "" || OpensToAnything(after)) && (next != "run" || !has("npm pnpm yarn", program))
	case !IsInterpreter(program) || program == "eval" || program == "exec": // no wildcard approves those two
		return words == "uvx"
	case has("timeout nice nohup time env sudo xargs", program) && rest != "":
		if isDuration(next) || isFlag(next) {
			rest = after
		}
		return rest == "" || OpensToAnything(rest)
	}
	return rest == "" || has("-c -e -m -p -r - -y --eval -Command", rest)
}
