package shell

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func randomText(random *rand.Rand, most int, pieces ...string) string {
	var text strings.Builder
	for range random.IntN(most + 1) {
		text.WriteString(pieces[random.IntN(len(pieces))])
	}
	return text.String()
}

func TestHasFindsOnlyWholeWords(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		list, word := randomText(random, 10, "-", "a", " "), randomText(random, 3, "-", "a", " ")
		if want := slices.Contains(strings.Fields(list), word); has(list, word) != want {
			t.Fatalf("has(%q, %q) should be %v", list, word, want)
		}
	}
}

func TestAnAwkEscapeIsFoundAnywhere(t *testing.T) {
	t.Parallel()
	anywhere := regexp.MustCompile(`\b(system|extension)\s*\(|@(load|include)\b|\|&?\s*getline\b|\|&?\s*"`)
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		text := randomText(random, 6,
			"system", "extension", "(", "@", "load", "include", "|", "&", "getline", `"`, " ", "\n", "_", "1", "é")
		if want := anywhere.MatchString(text); mayEscapeAwk(text) != want {
			t.Fatalf("mayEscapeAwk(%q) should be %v", text, want)
		}
	}
}
