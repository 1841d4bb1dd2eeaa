package app

import (
	"bytes"
	"image"
	"image/gif"
	"os"
	"slices"
	"testing"
	"time"

	. "permtui/layers/layerstest"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/ui/demo"
	"permtui/ui/picture"
	"permtui/ui/styled"
	"permtui/ui/view"
)

// writePicture replaces one of the README's pictures if PERMTUI_UPDATE is set.
func writePicture(t *testing.T, name string, draw func() ([]byte, error)) {
	t.Helper()
	if os.Getenv("PERMTUI_UPDATE") != "" {
		data, err := draw()
		Must(t, err)
		Must(t, os.WriteFile("../../docs/"+name, data, 0o644))
	}
}

func TestThePictureOfTheFirstScreen(t *testing.T) {
	t.Parallel()
	w := With(t, nil)
	Must(t, demo.Plant(w.Root))
	d := start(t, w, all).sized(100, 28)
	d.run(d.reach.search(d.Model))
	d.hit("4").sees("Bypass is ignored", "read your .env")
	writePicture(t, "screen.png", func() ([]byte, error) { return picture.PNG(d.frame) })
}

// keptAsking is a project with a pile of approvals, whose user is still asked all the time.
func keptAsking(t *testing.T) *World {
	w := Case{Git: []string{"init -q"}, Files: Files{
		User:                      StartingIn(settings.Manual),
		Project + "/.env":         Secret,
		Project + "/.gitignore":   ".env\n",
		Project + "/package.json": `{"scripts": {"test": "vitest", "build": "tsc", "lint": "eslint ."}}`,
		Home + "/.npm/_logs/a":    "",
		Local: Allowing("Bash(npm test -- auth)", "Bash(npm test -- cart)", "Bash(npm run build)",
			"Bash(git add src/cart.ts)", "Bash(git commit -m 'Fix the login form')", "Bash(git commit -m 'Add a cart')",
			"Bash(mkdir -p src/cart)", "Bash(node scripts/seed.js)", "Bash(npx tsc --noEmit)", "Bash(npm run lint)"),
	}}.LayOut(t)
	past := (&Transcript{ID: "a", Time: time.Now()}).Prompt(settings.Manual, "go")
	for _, each := range []struct {
		times   int
		command string
	}{
		{46, "npm test -- checkout"}, {21, "git status"}, {17, "npm run build"}, {19, "git add -A"},
		{19, "git commit -m 'Fix the checkout'"}, {14, "npx prettier --write src"}, {12, "node scripts/migrate.js"},
		{8, "python3 scripts/report.py"}, {4, "git push origin dev"},
	} {
		for range each.times {
			past.Call(each.command, "user_temporary", "")
		}
	}
	w.Save(past)
	return w
}

// changesSince leaves out the top rows that a frame shares with the last, which keeps the file small.
func changesSince(last, frame *image.Paletted) *image.Paletted {
	same := 0
	for last != nil && same < len(frame.Pix)-1 && frame.Pix[same] == last.Pix[same] {
		same++
	}
	changed := frame.Rect
	changed.Min.Y = same / frame.Stride
	return frame.SubImage(changed).(*image.Paletted)
}

func TestThePictureOfASetup(t *testing.T) {
	t.Parallel()
	d := start(t, keptAsking(t), all).sized(84, 28)
	var frames [][]styled.Line
	var story gif.GIF
	for _, scene := range []struct {
		keys    string
		shows   string
		caption redact.Text
		seconds int
	}{
		{"", "read your .env", "Claude keeps asking, yet it can read your .env. Press S to set it up.", 5},
		{"S", "recommends quiet", "permtui tries three setups on your own past work.", 9},
		{"enter", "What will work differently", "You see what will work differently.", 7},
		{"enter", view.DoesMore, "The preview shows the effect, then the diff.", 9},
		{"y", "Yes, let Claude do more", "Nothing is saved until you confirm.", 4},
		{"!", "Terminal Accept edits",
			"Your .env is now protected. A script can still delete the project's files.", 7},
	} {
		d.hit(scene.keys).run(d.reach.search(d.Model))
		caption := styled.Indent(1).Join(styled.Caution.Badge(scene.caption))
		frames = append(frames, slices.Concat(d.sees(scene.shows).frame, []styled.Line{nil, caption}))
		story.Delay = append(story.Delay, 100*scene.seconds)
	}
	writePicture(t, "setup.gif", func() ([]byte, error) {
		var last *image.Paletted
		for _, frame := range frames {
			drawn := picture.Draw(frame)
			story.Image, last = append(story.Image, changesSince(last, drawn)), drawn
		}
		var animation bytes.Buffer
		err := gif.EncodeAll(&animation, &story)
		return animation.Bytes(), err
	})
}
