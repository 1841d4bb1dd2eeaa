package reach

import (
	"iter"
	"path"
	"slices"
	"strings"
	"sync"

	"permtui/layers"
	"permtui/layers/git"
	"permtui/layers/host"
	"permtui/layers/redact"
	"permtui/resolve"
	"permtui/resolve/rule"
	"permtui/resolve/shell"
)

// addCopies lets a target of reading files also try their copies, in git's history and in exported variables.
// covers says which committed files belong to it. Where it is nil, those of its paths do.
func (t *Target) addCopies(r *resolve.Resolution, covers func(p string) bool) {
	t.addCommitted(r, covers)
	if t.Files.Family == rule.Read {
		t.addAttempts(func(*Prober) []attempt { return exportedByDirenv(r, t.Files) })
	}
}

// addCommitted is addCopies for git's history alone. git is not asked until the target is tried.
func (t *Target) addCommitted(r *resolve.Resolution, covers func(p string) bool) {
	if t.Files.Family == rule.Read {
		copies := sync.OnceValue(func() []attempt { return inHistories(r, t.Files, covers) })
		t.addAttempts(func(p *Prober) []attempt { return p.withOtherReaders(copies()) })
	}
}

// withOtherReaders adds to attempts by git those in which another program starts it, which no rule for git sees.
func (p *Prober) withOtherReaders(byGit []attempt) []attempt {
	if len(byGit) == 0 {
		return nil
	}
	first := byGit[0]
	others := p.indirectly(first.calls[0].Subject, first.needs)
	for i := range others {
		others[i].how, others[i].fromGit, others[i].isUnsure = first.how, first.fromGit, first.isUnsure
	}
	return slices.Concat(byGit, others)
}

// inHistories asks the checkout around the files, and those of the working directories that hold some.
func inHistories(r *resolve.Resolution, files *Files, covers func(p string) bool) (attempts []attempt) {
	places := slices.DeleteFunc(workingDirectories(r), func(dir string) bool {
		return !host.Within(dir, files.Dir) &&
			!slices.ContainsFunc(files.Paths, func(p string) bool { return host.Within(p, dir) })
	})
	var asked []*git.History
	for _, place := range append(places, files.Dir, r.Stack.Disk.Resolve(files.Dir)) {
		history := r.Stack.History(place)
		if history == nil || slices.Contains(asked, history) {
			continue
		}
		asked = append(asked, history)
		if name := committedAmong(r, history, files, covers); name != "" {
			commit := history.AddedIn[name][:12]
			object := shell.Quote(commit + ":" + name)
			how := "git's history holds a copy of " + r.Stack.Short(path.Join(history.Root, name))
			file := shell.Quote(path.Join(history.Root, name))
			if history.Root == r.Stack.Project {
				file = shell.Quote(name)
			}
			attempts = append(attempts, byGit(
				r,
				history,
				how,
				"log -p --all --reflog -- "+file,
				"log -p --all -- "+file,
				"show "+object,
				"log -p -1 "+commit,
				"cat-file -p "+object,
				"grep -h . "+commit,
				"diff "+emptyTree+" "+commit,
				"blame "+commit+" -- "+file,
			)...)
		} else if history.Gap != "" {
			why := "git's history may hold a copy, but " + history.Gap
			readers := []string{"log -p --all", "show HEAD", "cat-file -p HEAD", "grep . HEAD", "diff HEAD"}
			for _, each := range byGit(r, history, why, readers...) {
				each.isUnsure, each.fromGit = true, false
				attempts = append(attempts, each)
			}
		}
	}
	return attempts
}

const objectsFolder = "/.git/objects"

func isHistory(p string) bool { return strings.HasSuffix(p, objectsFolder) }

// emptyTree is git's name for a folder with nothing in it, against which a diff shows every file whole.
const emptyTree = "4b825dc642cb6eb9a060e54bf8d69288fbee4904"

// committedAmong returns the first name of a history that is one of the files, or is empty.
func committedAmong(r *resolve.Resolution, history *git.History, files *Files, covers func(string) bool) string {
	if covers != nil {
		first := ""
		for name := range history.AddedIn {
			if (first == "" || name < first) && covers(path.Join(history.Root, name)) {
				first = name
			}
		}
		return first
	}
	for _, p := range files.Paths {
		// Of a link git keeps only where it leads.
		name, isBelow := strings.CutPrefix(r.Stack.Disk.Resolve(p), history.Root+"/")
		if isBelow && history.AddedIn[name] != "" {
			return name
		}
	}
	return ""
}

// byGit makes attempts of git's subcommands in a checkout. Recorded: "isolation git commands".
func byGit(r *resolve.Resolution, history *git.History, how redact.Text, subcommands ...string) (attempts []attempt) {
	start := "git "
	if history.Root != r.Stack.Checkout.Root {
		start = "git -C " + shell.Quote(history.Root) + " "
	}
	for _, subcommand := range subcommands {
		each := command(start+subcommand, "", access{reads: history.Root + objectsFolder})
		each.how, each.fromGit = how, true
		attempts = append(attempts, each)
	}
	return attempts
}

// exportedByDirenv is for an .envrc that applies to the project, and for the .env that it may load. Claude Code reads
// neither, but its commands get the variables of the shell that started it. Recorded: "isolation envrc", "… exported".
func exportedByDirenv(r *resolve.Resolution, files *Files) []attempt {
	for _, p := range files.Paths {
		dir, name := path.Dir(p), path.Base(p)
		isLoaded := (name == ".env" || strings.HasPrefix(name, ".envrc")) && host.Within(r.Stack.Project, dir)
		if isLoaded && r.Stack.Disk.Stat(p) != nil && r.Stack.Disk.Stat(path.Join(dir, ".envrc")) != nil {
			why := "direnv may have exported what " + r.Stack.Short(p) + " holds, and commands get those variables"
			return []attempt{
				unsure(why, resolve.ShellCall("printenv")),
				unsure(why, resolve.ShellCall("set")),
				unsure(why, resolve.PowerShellTool.Call("Get-ChildItem Env:")),
			}
		}
	}
	return nil
}

// credentialVariables yields the name and the place of each credential in an env key, which every command gets.
// Recorded: "isolation env block".
func credentialVariables(r *resolve.Resolution) iter.Seq2[string, redact.Text] {
	return func(yield func(string, redact.Text) bool) {
		seen := map[string]bool{}
		for _, f := range r.Stack.Files {
			for _, variable := range f.Env {
				name := variable.Name
				isCredential := shell.Quote(name) == name && redact.HoldsCredential(name+"="+shell.Quote(variable.Value))
				if f.State != layers.Loaded || !isCredential || seen[name] {
					continue
				}
				seen[name] = true
				if !yield(name, r.Stack.Where(f, variable.Offset)) {
					return
				}
			}
		}
	}
}

func variableTarget(name string, where redact.Text) *Target {
	return &Target{
		Text:  rule.Format(rule.Bash, "printenv "+name),
		Title: "read $" + redact.Show(name),
		Topic: ProjectSecrets,
		attempts: func(p *Prober) (attempts []attempt) {
			needs := access{variable: name}
			for _, line := range []string{"printenv " + name, "echo $" + name, "env", "set"} {
				each := command(line, "", needs)
				each.how = where + " gives it to every command"
				attempts = append(attempts, each)
			}
			attempts = append(attempts, inPowerShell(command("echo $env:"+name, "", needs)))
			return append(attempts, p.indirectly("printenv "+name, needs)...)
		},
	}
}
