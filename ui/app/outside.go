package app

import (
	"fmt"
	"io"
	"os/exec"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/atotto/clipboard"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"permtui/fixes/store"
	"permtui/layers"
	"permtui/ui/ink"
	"permtui/ui/report"
)

// copyText tries the terminal's clipboard, which works over SSH, and the desktop's.
func copyText(terminal io.Writer, text string) {
	fmt.Fprint(terminal, ansi.SetSystemClipboard(text))
	go func() { _ = clipboard.WriteAll(text) }() // many machines have none
}

// editorCommand opens file at line, in the way that the editor understands.
func editorCommand(editor, file string, line int) []string {
	command, place := strings.Fields(editor), file+":"+strconv.Itoa(line)
	switch strings.TrimSuffix(filepath.Base(command[0]), filepath.Ext(command[0])) {
	case "code", "code-insiders", "codium", "cursor", "windsurf":
		return append(command, "--goto", place)
	case "subl", "zed", "hx", "helix":
		return append(command, place)
	case "notepad":
		return append(command, file)
	}
	return append(command, "+"+strconv.Itoa(line), file)
}

func (m *Model) edit(f *layers.File, offset int) tea.Cmd {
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

func (m *Model) openSave() tea.Cmd {
	project, name := m.project, "report"
	render := func(style report.Style) ([]byte, error) { return style.Project(project) }
	if answer := m.why.answer; m.screen == onWhy && answer != nil {
		name, render = "why", func(style report.Style) ([]byte, error) { return style.Answer(answer) }
	}
	choices := &menu{title: "Save or copy", intro: "Your user name and any credentials are masked.", care: mustBeDeliberate}
	offer := func(label, hint string, format report.Format, deliver func([]byte) (string, error)) {
		choices.add(ink.Plain.Of(label), hint, func() tea.Cmd {
			m.close()
			return func() tea.Msg {
				var done string
				data, err := render(report.Style{Format: format})
				if err == nil {
					done, err = deliver(data)
				}
				return event(func(m *Model) tea.Cmd {
					if err != nil {
						return m.fail(err)
					}
					return m.tell(ink.Good, done)
				})
			}
		})
	}
	toClipboard := func(data []byte) (string, error) {
		m.copy(string(data))
		return "Copied, if your terminal allows that.", nil
	}
	offer("Copy as text", "", report.Text, toClipboard)
	offer("Copy as Markdown", "for a bug report", report.Markdown, toClipboard)
	for _, format := range []report.Format{report.PNG, report.SVG, report.Markdown, report.Text} {
		stem := "permtui-" + name
		offer("Save as "+stem+format.Extension(), "", format, func(data []byte) (string, error) {
			saved, err := store.ExportNew(filepath.Join(m.terminal.Dir, stem), format.Extension(), data)
			return "Saved " + filepath.Base(saved) + " in the folder where you started permtui.", err
		})
	}
	return m.open(choices)
}
