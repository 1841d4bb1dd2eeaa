package shell

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
)

func TestPlainLinesAgreeWithTheParser(t *testing.T) {
	t.Parallel()
	pieces := []string{
		"git",
		"-m",
		"a",
		" ",
		" ",
		" ",
		"'a b'",
		`"a b"`,
		"'-x'",
		"'",
		`"`,
		"=",
		"a=b",
		"../c",
		"if",
		"time",
		"export",
		"%",
		"1,2",
		"''",
		" | ",
		" && ",
		" 2>&1",
	}
	random := rand.New(rand.NewPCG(1, 2))
	plain := 0
	for range 200_000 {
		var source strings.Builder
		for range 1 + random.IntN(7) {
			source.WriteString(pieces[random.IntN(len(pieces))])
		}
		if parsePlain(source.String()) == nil {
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
