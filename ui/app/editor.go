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
)

// editorCommand opens file at line, in the way that the editor understands.
func editorCommand(editor, file string, line int) []string {
	command := strings.Fields(editor)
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

// A place is a spot in a file. The zero value is nowhere.
type place struct {
	file   *layers.File
	offset int
}

func (m *Model) edit(at place) tea.Cmd {
	f, offset := at.file, at.offset
	switch {
	case f == nil || f.Path == "":
		return m.cannot("There is no file to open here.")
	case f.State == layers.NotRead:
		return m.cannot("This file has not been read; g offers to.")
	case !m.project.Source.Machine.IsDir(path.Dir(f.Real)):
		return m.cannot("Neither the file nor its folder exists yet.")
	case strings.TrimSpace(m.terminal.Editor) == "":
		return m.cannot("Set $EDITOR to open " + m.project.Stack.Where(f, offset) + ".")
	}
	command := editorCommand(m.terminal.Editor, m.project.Source.Machine.OnDisk(f.Real), f.Line(offset))
	return tea.ExecProcess(exec.Command(command[0], command[1:]...), func(err error) tea.Msg {
		return event(func(m *Model) tea.Cmd {
			if err != nil {
				m.fail(fmt.Errorf("the editor failed: %w", err))
			}
			return tea.Batch(tea.EnableMouseCellMotion, m.reload(m.project.Source, nil))
		})
	})
}
