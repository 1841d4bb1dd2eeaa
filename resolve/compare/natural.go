package compare

import (
	_ "embed"
	"path"
	"slices"
	"strings"
	"sync"

	"permtui/layers"
	"permtui/layers/host"
	"permtui/resolve"
	"permtui/resolve/rule"
)

// Natural turns a call that holds [rule.Placeholder] into one that a person would recognise, if accepts takes one.
// Otherwise it returns the call as it is.
//
// Search with the placeholder, and use this only on what is found: a natural call may meet another rule.
func Natural(stack *layers.Stack, call resolve.Call, accepts func(resolve.Call) bool) resolve.Call {
	return new(chooser).natural(stack, call, accepts)
}

// A chooser finds natural calls, and lists each folder only once. It is safe for concurrent use.
type chooser struct {
	listings sync.Map // the names of the files, by folder
}

func (c *chooser) natural(stack *layers.Stack, call resolve.Call, accepts func(resolve.Call) bool) resolve.Call {
	const mostTried = 4
	if !strings.Contains(call.Subject, rule.Placeholder) {
		return call
	}
	subjects := c.subjectsLike(stack, call)
	for _, subject := range subjects[:min(len(subjects), mostTried)] {
		natural := call
		natural.Subject = subject
		if accepts(natural) {
			return natural
		}
	}
	return call
}

// DecidedAlike is the [Natural] form of a call that has the same decision, for the same reason.
func DecidedAlike(r *resolve.Resolution, call resolve.Call, in resolve.Situation) resolve.Call {
	return Natural(r.Stack, call, func(natural resolve.Call) bool {
		return outcomeOf(r.Decide(natural, in)) == outcomeOf(r.Decide(call, in))
	})
}

// An outcome is what two calls must share for one to be shown in place of the other.
type outcome struct {
	decision  resolve.Decision
	cause     resolve.Cause
	rule      *resolve.Rule
	placement resolve.Placement
}

func outcomeOf(v resolve.Verdict) outcome { return outcome{v.Decision, v.Cause, v.Rule, v.Placement} }

//go:embed natural.txt
var naturalText string

// usualSubjects holds the lines of natural.txt, by kind.
var usualSubjects = sync.OnceValue(func() map[string][]string {
	subjects := map[string][]string{}
	for line := range strings.Lines(naturalText) {
		if kind, subject, _ := strings.Cut(strings.TrimSpace(line), " "); kind != "" && kind != "#" {
			subjects[kind] = append(subjects[kind], subject)
		}
	}
	return subjects
})

// subjectsLike lists what could stand for a call's subject, the best first.
func (c *chooser) subjectsLike(stack *layers.Stack, call resolve.Call) []string {
	switch {
	case rule.IsShell(call.Tool) || call.Tool == rule.Monitor:
		return commandsLike(call.Subject)
	case call.Tool == rule.Write: // Claude Code overwrites only a file that it has read, so the call could not stand alone
		return slices.DeleteFunc(usualPathsLike(call.Subject), func(p string) bool { return stack.Disk.Stat(p) != nil })
	case rule.PathFamily(call.Tool) != "":
		return append(c.filesLike(stack, call.Subject), usualPathsLike(call.Subject)...)
	case call.Tool == rule.WebFetch:
		return fitting(usualSubjects()["fetch"], strings.TrimSuffix(call.Subject, madeUpDomain))
	}
	return nil
}

// keyFor gives the key that matches a text with any other text in place of its placeholders.
func keyFor(madeUp string) string {
	return strings.ReplaceAll(rule.Literal(madeUp), rule.Placeholder, "*")
}

func fitting(subjects []string, madeUp string) (found []string) {
	key, bare := keyFor(madeUp), strings.TrimSuffix(madeUp, " "+rule.Placeholder)
	for _, subject := range subjects {
		if rule.Glob(key, subject) || subject == bare {
			found = append(found, subject)
		}
	}
	return found
}

func commandsLike(madeUp string) []string {
	commands := fitting(usualSubjects()["run"], madeUp)
	words := strings.Fields(strings.TrimSuffix(madeUp, rule.Placeholder))
	bare := strings.Join(words, " ")
	// Words such as "npm run lint" are a whole command. A lone program, an option or a folder needs more.
	isWhole := len(words) > 1 && !strings.HasPrefix(words[len(words)-1], "-") && !strings.HasSuffix(bare, "/")
	if isWhole && !strings.Contains(bare, rule.Placeholder) && strings.HasPrefix(madeUp, bare) {
		commands = append(commands, bare)
	}
	return commands
}

// filesLike returns the first few files of the project that fit a made-up path.
func (c *chooser) filesLike(stack *layers.Stack, madeUp string) (files []string) {
	const mostFiles = 2
	dir, name := path.Split(madeUp)
	if strings.Contains(dir, rule.Placeholder) || !host.Within(madeUp, stack.Project) || stack.Project == stack.Home {
		return nil
	}
	key := keyFor(name)
	for _, each := range c.namesIn(stack, dir) {
		isHidden := each[0] == '.' && key[0] != '.'
		if len(files) < mostFiles && !isHidden && rule.Glob(key, each) {
			files = append(files, dir+each)
		}
	}
	return files
}

func (c *chooser) namesIn(stack *layers.Stack, dir string) (names []string) {
	if known, isKnown := c.listings.Load(dir); isKnown {
		return known.([]string)
	}
	stack.FindFiles(path.Clean(dir), 1, func(_, name string) bool {
		names = append(names, name)
		return false
	})
	c.listings.Store(dir, names)
	return names
}

// usualPathsLike gives a made-up path each usual ending that fits it, and last a plain one.
func usualPathsLike(madeUp string) (paths []string) {
	dir, name := path.Split(madeUp)
	key := keyFor(name)
	for _, usual := range usualSubjects()["path"] {
		usualDir, usualName := path.Split(usual)
		// Where any name fits, only the folder can say which one is usual.
		isTelling := usualDir != "" || name != rule.Placeholder
		if isTelling && strings.HasSuffix(dir, "/"+usualDir) && rule.Glob(key, usualName) {
			paths = append(paths, strings.ReplaceAll(dir, rule.Placeholder, AnyFolder)+usualName)
		}
	}
	return append(paths, strings.ReplaceAll(dir, rule.Placeholder, AnyFolder)+plainName(name))
}

// plainName fills the start of a made-up name as [AnyFile] does, and leaves its other placeholders empty.
func plainName(madeUp string) string {
	if madeUp == rule.Placeholder {
		return AnyFile
	}
	if ending, isOpen := strings.CutPrefix(madeUp, rule.Placeholder); isOpen {
		madeUp = strings.TrimSuffix(AnyFile, path.Ext(AnyFile)) + ending
	}
	return strings.ReplaceAll(madeUp, rule.Placeholder, "")
}
