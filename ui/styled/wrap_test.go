package styled

import "testing"

func TestAFullStopStaysWithAWordOfAnotherTone(t *testing.T) {
	lines := Hang(nil, Danger.Of("it will run").Add(Plain, ". Why?"), len("it will run"))
	if len(lines) != 2 || lines[0].String() != "it will" || lines[1].String() != "run. Why?" {
		t.Errorf("the lines are %q", lines)
	}
}
