package shell

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
)

func TestPlainWordsAgreeWithTheParser(t *testing.T) {
	t.Parallel()
	pieces := []string{"git", "-m", "a", " ", " ", " ", "'a b'", `"a b"`, "'-x'", "'", `"`, "=", "a=b", "../c", "if", "time", "export", "%", "1,2", "''"}
	random, plain := rand.New(rand.NewPCG(1, 2)), 0
	for range 100_000 {
		var source strings.Builder
		for range 1 + random.IntN(7) {
			source.WriteString(pieces[random.IntN(len(pieces))])
		}
		if _, simple := PlainWords(source.String(), nil); !simple {
			continue
		}
		plain++
		if fast, full := Parse(source.String(), "/h"), parseSyntax(source.String(), "/h"); !reflect.DeepEqual(fast, full) {
			t.Fatalf("%q: %+v, but the parser gives %+v", source.String(), fast, full)
		}
	}
	if plain < 5000 {
		t.Errorf("only %d plain commands, which proves little", plain)
	}
}
