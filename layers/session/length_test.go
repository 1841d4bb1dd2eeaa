package session

import (
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestAStringIsMeasuredAsTheLibraryWroteIt(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{`"`, `"`, `\`, `#`, `]`, "é", "word ", strings.Repeat("x", 20)}
	endings := []string{"", "}", `,"a":"b\"\\"}`, strings.Repeat("}", 600) + `,"a"`}
	for range 20_000 {
		var text strings.Builder
		for range random.IntN(1 << random.IntN(9)) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		quoted, _ := json.Marshal(text.String())
		if line := string(quoted) + endings[random.IntN(len(endings))]; stringLength(line) != len(quoted) {
			t.Fatalf("%s has %d bytes, not %d", line, len(quoted), stringLength(line))
		}
		if cut := string(quoted[:1+random.IntN(len(quoted)-1)]); stringLength(cut) != 0 {
			t.Fatalf("%s is taken for whole", cut)
		}
	}
}
