package app

import (
	"bytes"
	"image/gif"
	"os"
	"slices"
	"testing"

	. "permtui/layers/layerstest"
	"permtui/layers/redact"
	"permtui/ui/demo"
	"permtui/ui/picture"
	"permtui/ui/styled"
)

// With PERMTUI_UPDATE set, the test also writes the README's pictures.
func TestTheDemoFindsAndClosesALeak(t *testing.T) {
	t.Parallel()
	w := With(t, nil)
	Must(t, demo.Plant(w.Root))
	d := start(t, w, all)
	d.sized(100, 28)
	d.run(d.reach.search(d.Model))
	first := d.hit("5").sees("Bypass is ignored", "read your .env").frame

	var story gif.GIF
	for _, scene := range []struct {
		keys    string
		shows   string
		caption redact.Text
		seconds int
	}{
		{"X", "allowed    read .env", "A deny guards .env, yet Claude can read it unasked", 4},
		{"enter enter", "It runs without asking", "The route is a call that the rules let through", 3},
		{"X esc p", "allowed → asks", "p plans the smallest change that closes it", 4},
		{"enter", "Read .env: allowed → asks.", "You see the effect, then the diff", 4},
		{"y", "asks       read .env", "Now it takes your approval; u would undo it", 4},
	} {
		d.hit(scene.keys).sees(scene.shows)
		caption := styled.Indent(1).Join(styled.Caution.Badge(scene.caption))
		story.Image = append(story.Image, picture.Draw(slices.Concat(d.frame, []styled.Line{nil, caption})))
		story.Delay = append(story.Delay, 100*scene.seconds)
	}
	if os.Getenv("PERMTUI_UPDATE") == "" {
		return
	}
	still, err := picture.PNG(first)
	Must(t, err)
	Must(t, os.WriteFile("../../docs/screen.png", still, 0o644))
	var animation bytes.Buffer
	Must(t, gif.EncodeAll(&animation, &story))
	Must(t, os.WriteFile("../../docs/leak.gif", animation.Bytes(), 0o644))
}
