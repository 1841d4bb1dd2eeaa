package app

import (
	"fmt"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/layers"
	"permtui/ui/styled"
)

// redrawWhile keeps a count on screen moving until long work is over.
func redrawWhile(isBusy func() bool) tea.Cmd {
	return tea.Tick(100*time.Millisecond, func(time.Time) tea.Msg {
		return event(func(*Model) tea.Cmd {
			if !isBusy() {
				return nil
			}
			return redrawWhile(isBusy)
		})
	})
}

func reading(things string, progress *layers.Progress) styled.Line {
	return styled.Faint.Of(fmt.Sprintf("Reading %s: %d of %d", things, progress.Done.Load(), progress.Total.Load()))
}
