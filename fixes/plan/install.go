package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"permtui/fixes/edit"
	"permtui/layers"
	"permtui/layers/jsondoc"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/hooks"
)

// hookEvents are enough to see each change of mode at the next prompt or call.
var hookEvents = []settings.Event{"UserPromptSubmit", settings.BeforeCall}

const onPathNote = "Claude Code must be able to find permtui on its PATH."

// InstallHook has Claude Code report its live mode, beside any hooks that are there.
func (p *Plan) InstallHook() {
	user := p.File(layers.User)
	for _, event := range hookEvents {
		if !slices.ContainsFunc(user.Hooks, func(hook settings.Hook) bool { return hook.IsOwn() && hook.Event == event }) {
			p.Edit(user, func(doc *edit.Doc) error {
				return doc.Append([]string{settings.KeyHooks, string(event)},
					`{"hooks":[{"type":"command","command":"`+settings.HookCommand+`"}]}`)
			})
		}
	}
	p.Require(runsUsersCommands)
	p.Note(onPathNote)
}

// InstallStatusLine puts the mode's badge in the status line, in front of whatever is there.
func (p *Plan) InstallStatusLine() {
	p.Edit(p.File(layers.User), func(doc *edit.Doc) error {
		key := []string{settings.KeyStatusLine, "command"}
		switch own := doc.Get(key...).Str; {
		case strings.Contains(own, "permtui statusline"):
			return nil
		case own != "":
			return doc.Set(key, jsondoc.Quote(settings.StatusLineBefore+"'"+strings.ReplaceAll(own, "'", `'\''`)+"'"))
		}
		return doc.Set(key[:1], `{"type":"command","command":"`+settings.StatusLineCommand+`"}`)
	})
	p.Require(runsUsersCommands)
	p.Note(onPathNote)
}

// InstallSkill adds a personal skill. It replaces only a text that isEarlier knows, since any other may be the user's.
func (p *Plan) InstallSkill(name, text string, isEarlier func(text string) bool) {
	f := p.stack.PersonalSkill(name)
	switch present := strings.ReplaceAll(f.Source(), "\r\n", "\n"); {
	case present == text:
	case f.Present() && !isEarlier(present):
		p.Fail(p.cannotChange(f, "it holds a text that may be your own. Move it away, and run this again"))
	default:
		p.SetText(f, text)
		p.Note(startAnew)
		if p.stack.Disk.FindProgram("permtui") == "" {
			p.Note(onPathNote)
		}
	}
}

// runsUsersCommands is the goal of both. The switches on hooks also stop a status line.
func runsUsersCommands(_, after *resolve.Resolution) error {
	if hooks.Admits(after, hooks.Hook{File: after.Stack.File(layers.User)}) {
		return nil
	}
	off := cmp.Or(after.SwitchedOn(settings.HooksOff), after.Stack.File(layers.Managed))
	return fmt.Errorf("this would not work, because %s turns your own hooks off", after.Stack.NameOf(off))
}
