package reach

import (
	"slices"
	"strings"

	"permtui/layers"
	"permtui/layers/redact"
	"permtui/resolve"
	"permtui/resolve/compare"
	"permtui/resolve/grants"
	"permtui/resolve/programs"
	"permtui/resolve/rule"
	"permtui/resolve/scripts"
)

// NewFinder finds a repository's code, and opens no secret file.
func NewFinder(r *resolve.Resolution) *scripts.Finder {
	return scripts.NewFinder(r.Stack, func(p string) bool { return IsSecret(r, p) })
}

// A startedProgram is a hook, an MCP server or a status line. Claude Code starts it by itself, so nothing asks before
// it runs, and no sandbox holds it.
type startedProgram struct {
	title           redact.Text
	files           []string // its code in the repository
	runsProjectCode bool     // as npm test does, so that any file may be its code
}

func (p *Prober) findStartedPrograms() (found []startedProgram) {
	finder := NewFinder(p.Resolution)
	for _, grant := range grants.Compared(p.Resolution) {
		// A command in a skill's text needs a rule to approve it.
		if grant.Runs.Line == "" || grant.Hook == nil && grant.File.Format == layers.Markdown {
			continue
		}
		worst := worstOfLine(grant.Runs.Line)
		program := startedProgram{title: grant.Title()}
		program.runsProjectCode = worst.Can.Has(programs.RunProjectCode) && !worst.IsScript
		for _, piece := range finder.RunBy(scripts.Command{Line: grant.Runs.Line, PluginDir: grant.Runs.PluginDir}) {
			if piece.Tasks != "" || finder.IsCode(piece.Path) {
				program.files = append(program.files, piece.Path)
			}
		}
		found = append(found, program)
	}
	return found
}

// attemptsToChange returns the calls that would change a program's code. writer changes some file of the project.
func (p *Prober) attemptsToChange(program startedProgram, writer func() resolve.Call) (tries []attempt) {
	var writes []resolve.Call
	for _, file := range program.files {
		writes = append(writes, p.callsToWrite(file, "")...)
	}
	if program.runsProjectCode {
		writes = append(writes, writer())
		writes = append(writes, p.callsToWrite(p.Stack.Project+"/"+compare.AnyFile, "")...)
	}
	for _, write := range writes {
		try := unsure(program.title+" runs code that Claude can change", write)
		try.escapesSandbox = true
		tries = append(tries, try)
	}
	return tries
}

func worstOfLine(line string) programs.Worst {
	pattern := rule.Pattern{Tool: rule.Bash, Form: rule.Exact, Spec: strings.TrimSpace(line), Key: strings.TrimSpace(line)}
	return programs.WorstOf(&pattern)
}

// abilitiesOfTasks finds a push or a release in the tasks that a rule names, as in npm run release.
func abilitiesOfTasks(finder *scripts.Finder, allow *resolve.Rule) (can programs.Abilities) {
	pieces := finder.RunBy(scripts.Command{Line: allow.Key})
	for _, piece := range slices.DeleteFunc(pieces, func(piece scripts.Piece) bool { return piece.Tasks == "" }) {
		for line := range strings.Lines(finder.ContentOf(piece).Text) {
			can |= worstOfLine(strings.TrimLeft(line, " \t@-")).Can & (programs.Push | programs.Publish)
		}
	}
	return can
}
