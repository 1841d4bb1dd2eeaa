package git

import (
	"context"
	"path"
	"slices"
	"strings"
	"time"

	"permtui/layers/host"
)

// ExcludeFile is git's private ignore file. It is empty outside git.
func (c Checkout) ExcludeFile(g *host.Gate) string {
	if c.Root == "" || !g.Exists(c.dir+"/HEAD") {
		return ""
	}
	return c.sharedDir(g) + "/info/exclude"
}

// sharedDir is the git directory that all worktrees have in common.
func (c Checkout) sharedDir(g *host.Gate) string {
	if at := strings.LastIndex(c.dir, "/worktrees/"); at >= 0 && !g.IsDir(c.dir+"/objects") {
		return c.dir[:at]
	}
	return c.dir
}

var escapePattern = strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`, "\n", "?", "\r", "?")

// PatternFor is the line of an ignore file at the top of the checkout that names one of its files.
func (c Checkout) PatternFor(file string) string {
	return escapePattern.Replace(strings.TrimPrefix(file, c.Root))
}

// Ignoring returns, for each of the files that the repository has git ignore, the file whose pattern does it.
// Tracked files are not among them. Where git cannot say, it returns none.
func (c Checkout) Ignoring(g *host.Gate, files []string) map[string]string {
	const patience, fieldsOfAFile = 5 * time.Second, 4
	ctx, stop := context.WithTimeout(context.Background(), patience)
	defer stop()
	var names strings.Builder
	for _, file := range files {
		if name, isBelow := strings.CutPrefix(file, c.Root+"/"); isBelow {
			names.WriteString("./" + name + "\x00") // so that a colon at its start is no magic
		}
	}
	command := Command(ctx, g.OnDisk(c.Root), "check-ignore", "--stdin", "-z", "--verbose")
	command.Stdin = strings.NewReader(names.String())
	output, _ := command.Output() // it exits 1 if none is ignored
	ignoring := map[string]string{}
	for fields := strings.Split(string(output), "\x00"); len(fields) > fieldsOfAFile; fields = fields[fieldsOfAFile:] {
		if source, pattern, name := fields[0], fields[2], fields[3]; !strings.HasPrefix(pattern, "!") {
			ignoring[c.Root+strings.TrimPrefix(name, ".")] = source
		}
	}
	return ignoring
}

// Worktrees lists the top folders of the repository's checkouts, this one's first.
func (c Checkout) Worktrees(g *host.Gate) []string {
	roots := []string{c.Root, c.Main}
	folder := c.sharedDir(g) + "/worktrees"
	for _, name := range g.Names(folder) {
		if back := g.Read(host.Under(folder, name)+"/gitdir", host.InRepository); back.Err == nil {
			roots = append(roots, path.Dir(g.PathFrom(host.Under(folder, name), strings.TrimSpace(back.Bytes))))
		}
	}
	return slices.Compact(roots)
}
