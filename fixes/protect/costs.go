package protect

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"permtui/fixes/phrase"
	"permtui/fixes/plan"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/needs"
	"permtui/resolve/programs"
	"permtui/resolve/reach"
	"permtui/resolve/rule"
	"permtui/resolve/shell"
)

const mostNamed = 3

// A costing says in the user's terms what will work differently.
type costing struct {
	Request
	plan          *plan.Plan
	before, after *resolve.Resolution
	// onFailure is what becomes of a command that fails in the sandbox.
	onFailure redact.Text
	sentences []redact.Text
}

func (r Request) costs(before *resolve.Resolution, p *plan.Plan) []redact.Text {
	c := &costing{
		Request:   r,
		plan:      p,
		before:    before,
		after:     r.planner(p).After(),
		onFailure: "will ask to run outside the sandbox",
	}
	if !c.after.Sandbox.AllowsRetry.On {
		c.onFailure = "will fail"
	}
	if c.after.Sandbox.Runs() && !before.Sandbox.Runs() && !r.IsForSetup {
		c.add("All commands will run in Claude Code's sandbox, because rules alone cannot stop every one of them.")
	}
	c.ofTrackedSecrets()
	if c.after.Sandbox.Runs() && p.Changes != nil {
		c.ofScripts()
		c.ofSignIns()
		c.ofExclusions()
		c.ofTheSandbox()
		c.ofOtherDenyRules()
		c.ofTools()
		c.ofPlaceholders()
	}
	return c.sentences
}

func (c *costing) add(sentence redact.Text) { c.sentences = append(c.sentences, sentence) }

// newlyHides is false for a file that the sandbox hid already.
func (c *costing) newlyHides(file string) bool {
	return c.after.SandboxHolds(rule.Read, file) && (!c.before.Sandbox.Runs() || !c.before.SandboxHolds(rule.Read, file))
}

func (c *costing) ofTrackedSecrets() {
	var names []redact.Text
	var first string
	for _, target := range c.Targets {
		if target.Files == nil || target.Files.Family != rule.Read {
			continue
		}
		for _, file := range c.after.Stack.InGit(target.Files.Paths...) {
			if name := c.after.Stack.Short(file); reach.IsSecret(c.after, file) && !slices.Contains(names, name) {
				names, first = append(names, name), cmp.Or(first, c.after.Stack.Portable(file))
			}
		}
	}
	if names != nil {
		c.add(phrase.Listed(names, mostNamed) + phrase.Plural(len(names), " is", " are") + " in git, so commands can " +
			"still read " + phrase.Plural(len(names), "it", "them") + " from there. " +
			"Change the secret, run `git rm --cached -- " + redact.Show(shell.Quote(first)) + "`, and do this again.")
	}
}

func (c *costing) ofScripts() {
	var files []string
	readers := map[string][]redact.Text{}
	for _, command := range c.Project.Commands {
		if command.Loads == "" || !c.newlyHides(command.Loads) {
			continue
		}
		if readers[command.Loads] == nil {
			files = append(files, command.Loads)
		}
		readers[command.Loads] = append(readers[command.Loads], "`"+redact.Show(command.Line)+"`")
	}
	for _, file := range files {
		count := len(readers[file])
		c.add(phrase.Listed(readers[file], mostNamed) + phrase.Plural(count, " reads ", " read ") +
			c.after.Stack.Short(file) + ", so " + phrase.Plural(count, "it ", "they ") + c.onFailure + ".")
	}
	env := path.Join(c.after.Stack.Project, ".env")
	if files == nil && c.after.Stack.Disk.Stat(env) != nil && c.newlyHides(env) {
		c.add("A test or a server that needs .env " + c.onFailure + ".")
	}
}

func (c *costing) ofSignIns() {
	var seen []string
	var signingIn []redact.Text
	for _, program := range slices.Concat(c.Project.Tools, programs.Having(programs.SignsInWith)) {
		file := needs.HiddenSignIn(c.after, program)
		if file == "" || slices.Contains(seen, file) || !c.newlyHides(c.after.Absolute("/", file)) {
			continue
		}
		seen = append(seen, file)
		if !programs.SignInNamesRegistry(program) {
			signingIn = append(signingIn, redact.Show(program))
			continue
		}
		sentence := redact.Show(program) + " cannot read " + redact.Show(file) +
			", so it will not use a private registry that you set there."
		registry, _, _ := strings.Cut(programs.Value(program, programs.Registries), ",")
		if registry != "" && c.after.DecideHost(registry, settings.Manual) == resolve.Ask && c.after.Sandbox.AllowsRetry.On {
			sentence += " If you have one, say no when it asks for " + redact.Show(registry) +
				", and let it run outside the sandbox."
		}
		c.add(sentence)
	}
	if c.Project.UsesSSH && c.newlyHides(path.Join(c.after.Stack.Home, ".ssh/id_rsa")) {
		signingIn = append(signingIn, "git over SSH")
	}
	if count := len(signingIn); count > 0 {
		c.add(phrase.Listed(signingIn, count) + " cannot sign in, so " +
			phrase.Plural(count, "it ", "they ") + c.onFailure + ".")
	}
}

func (c *costing) ofExclusions() {
	var names []redact.Text
	for _, item := range c.before.SandboxLists()[settings.Excluded] {
		exclusion := needs.Need{List: settings.Excluded, Value: item.Value}
		if asksAnyway(c.after, exclusion) && !asksAnyway(c.before, exclusion) {
			names = append(names, "`"+redact.Show(item.Value)+"`")
		}
	}
	if names != nil {
		c.add(phrase.Listed(names, mostNamed) + " will ask every time, because excludedCommands lets it out of the sandbox.")
	}
}

func (c *costing) ofTheSandbox() {
	was, is := c.before.Sandbox, c.after.Sandbox
	switch {
	case !was.Runs() || was.AllowsRetry.On && !is.AllowsRetry.On:
		c.add("`git config`, `git worktree add`, Docker and anything that uses localhost or writes outside the project " +
			c.onFailure + ".")
	case !is.AllowsRetry.On && !c.Strict:
		c.add("A command that fails in the sandbox cannot be tried outside it, because of allowUnsandboxedCommands in " +
			c.after.Stack.NameOf(is.AllowsRetry.File) + ".")
	}
	if !was.Runs() && c.after.DecideHost("example.com", c.after.Starts[c.In.Surface].Intended()) == resolve.Ask {
		c.add("Claude will ask once per conversation for each new host that a command needs.")
	}
	if !was.Runs() && c.after.Stack.BelowGitRoot() {
		c.add("If you start Claude Code in this subfolder, `git add` and `git commit` " + c.onFailure +
			". To avoid that, start it at the top of the repository.")
	}
	if is.Approves() && !was.Approves() {
		c.add("Commands can read the files of your other projects without asking.")
		c.add("A secret that you add later is hidden only if it is named .env or .env*.local. " +
			"For any other, run this again.")
	}
	if is.Required.On && !was.Required.On {
		c.add("If the sandbox cannot start, Claude Code will not start either.")
	}
}

// ofOtherDenyRules is for the rules that kept only Claude's own tools from some files, and now keep commands from them.
func (c *costing) ofOtherDenyRules() {
	var patterns, secrets, others []redact.Text
	base := c.planner(c.plan)
	hidden := base.hiddenFiles()
	for _, file := range hidden {
		name := c.after.Stack.Short(file.by.Value)
		if !file.isProtected && !slices.Contains(patterns, name) && c.newlyHides(file.path) {
			patterns = append(patterns, name)
		}
	}
	for _, file := range base.unignored(hidden) {
		if file.isProtected {
			secrets = append(secrets, c.after.Stack.Short(file.path))
		} else {
			others = append(others, c.after.Stack.Short(file.path))
		}
	}
	if patterns != nil {
		c.add("Deny rules will also hide " + phrase.Listed(patterns, mostNamed) + " from builds and tests.")
	}
	if others != nil {
		c.add("`git add -A` " + c.onFailure + " until you commit or ignore " + phrase.Listed(others, mostNamed) + ".")
	}
	if secrets != nil {
		c.add("Git will ignore " + phrase.Listed(secrets, mostNamed) + ", which your .gitignore does not list.")
	}
}

func (c *costing) ofTools() {
	if c.before.Sandbox.Runs() {
		return
	}
	for _, tool := range c.Project.Tools {
		if programs.Has(tool, programs.IgnoresProxy) {
			c.add(redact.Show(tool) + " has no network in the sandbox, so a build that must download " + c.onFailure + ".")
		} else if cache := needs.MissingCache(c.after, tool); cache != "" && !c.Team {
			c.add(redact.Show(cache) + " does not exist yet, so the first use of " + redact.Show(tool) + " " + c.onFailure + ".")
		}
	}
}

func (c *costing) ofPlaceholders() {
	was, is := c.before.Stack.GitExclude(), c.plan.Stack().GitExclude()
	if is == nil {
		return
	}
	lines := plan.PlaceholderLines(is)
	if len(lines) <= len(plan.PlaceholderLines(was)) {
		return
	}
	var names []redact.Text
	for _, name := range []string{".mcp.json", ".claude/settings.json", ".gitmodules", ".vscode", ".bashrc"} {
		pattern := c.after.Stack.Checkout.PatternFor(path.Join(c.after.Stack.Project, name))
		if _, isHidden := lines[pattern]; isHidden {
			names = append(names, redact.Show(name))
		}
	}
	if names != nil {
		c.add("The sandbox makes empty files such as " + phrase.Listed(names, len(names)) + ", so git will ignore those " +
			"names. If you add a real one, `permtui check` warns you.")
	}
}
