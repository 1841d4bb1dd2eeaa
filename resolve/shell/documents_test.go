package shell_test

import (
	"testing"

	"permtui/resolve/shell"
)

func TestTheTextOfAHereDocumentIsLeftOut(t *testing.T) {
	t.Parallel()
	for line, want := range map[string]string{
		"cat > .env <<EOF\nA=$B c\nEOF\ngit push":          "cat > .env <<EOF\n…\ngit push",
		"git commit -m \"$(cat <<'A'\nwords\nA\n)\" && ls": "git commit -m \"$(cat <<'A'\n…\n)\" && ls",
		"cat <<A; cat <<B\na\nA\nb\nB":                     "cat <<A; cat <<B\n…\n…",
		"cat <<A\ncut short":                               "cat <<A …",
		"echo $((1<<2))\nls":                               "echo $((1<<2))\nls",
	} {
		if got := shell.WithoutDocuments(line); got != want {
			t.Errorf("%q becomes %q", line, got)
		}
	}
}
