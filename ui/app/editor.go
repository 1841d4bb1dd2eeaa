package app

import (
	"fmt"
	"os/exec"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/layers"
	"permtui/layers/host"
	"permtui/layers/redact"
	"permtui/resolve"
	"permtui/resolve/shell"
)

// editorCommand opens file at line, in the way that the editor understands.
func editorCommand(command []string, file string, line int) []string {
	fileAndLine := file + ":" + strconv.Itoa(line)
	switch strings.TrimSuffix(filepath.Base(command[0]), filepath.Ext(command[0])) {
	case "code", "code-insiders", "codium", "cursor", "windsurf":
		return append(command, "--goto", fileAndLine)
	case "subl", "zed", "hx", "helix":
		return append(command, fileAndLine)
	case "notepad":
		return append(command, file)
	}
	return append(command, "+"+strconv.Itoa(line), file)
}

// editorWords splits $EDITOR as a shell would, so that quotes keep a path with spaces together.
func editorWords(editor string, stack *layers.Stack) ([]string, error) {
	if stack.OS == host.Windows { // a backslash there escapes nothing
		editor = strings.ReplaceAll(editor, `\`, "/")
	}
	commands := shell.Parse(editor, stack.Home).Commands
	if len(commands) != 1 || len(commands[0].Words) == 0 {
		return nil, fmt.Errorf("$EDITOR is not one command: %s", redact.Show(editor))
	}
	var words []string
	for _, word := range commands[0].Words {
		words = append(words, word.Value)
	}
	return words, nil
}

func (m *Model) edit(at resolve.Place) tea.Cmd {
	f, offset := at.File, at.Offset
	switch {
	case f == nil || f.Path == "":
		return m.cannot("There is no file to open here.")
	case f.State == layers.NotRead:
		return m.cannot("permtui has not read this file. Press g to let it.")
	case !m.project.Source.Machine.IsDir(path.Dir(f.Real)):
		return m.cannot("Neither the file nor its folder exists yet.")
	case strings.TrimSpace(m.terminal.Editor) == "":
		return m.cannot("Set $EDITOR to open " + m.project.Stack.Where(f, offset) + ".")
	}
	editor, err := editorWords(m.terminal.Editor, m.project.Stack)
	if err != nil {
		return m.fail(err)
	}
	command := editorCommand(editor, m.project.Source.Machine.OnDisk(f.Real), f.Line(offset))
	return tea.ExecProcess(exec.Command(command[0], command[1:]...), func(err error) tea.Msg {
		return event(func(m *Model) tea.Cmd {
			if err != nil {
				m.fail(fmt.Errorf("the editor failed: %w", err))
			}
			return tea.Batch(tea.EnableMouseCellMotion, m.reload(m.project.Source, nil))
		})
	})
}
