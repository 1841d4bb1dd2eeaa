package view_test

import (
	"testing"

	"permtui/ui/styled"
	"permtui/ui/view"
)

func TestATableDoesNotBreakALongPath(t *testing.T) {
	t.Parallel()
	const path = "/etc/claude-code/managed-settings.json"
	row := []styled.Line{styled.Plain.Of("Managed"), styled.Plain.Of(path)}
	table := view.Table{Titles: []string{"Layer", "File"}, Rows: [][]styled.Line{row}}
	if got := styled.NoColour().Paint(table.Lines(40)); got != "Managed\n  "+path+"\n" {
		t.Errorf("got %q", got)
	}
}
